// Tests how gridsolve.hpp reads matrices of characters. Each call must either give the right answer
// or throw.
#include "check.hpp"

using gridsolve::area;
using std::string;
using std::vector;

static void fields_and_bits() {
    for (vector<string> field : {vector<string>{"#.", ".."}, {"##"}, {"*.", "-."}, {"*x?"}, {"9."}}) {
        const vector<string> before = field;
        char array[2][4] = {};
        for (size_t row = 0; row < field.size(); row++) field[row].copy(array[row], 4);
        CHECK(thrown_by([&] { gridsolve::annotate(field); }) == GRIDSOLVE_BAD_CELL && field == before);
        REFUSES(gridsolve::annotate(array, area(field.size(), field[0].size())));
    }
    vector<string> dashes = {"*--", "--*"}, walls = {"*#"};
    gridsolve::annotate(dashes), gridsolve::annotate(walls);
    dashes[1][1] = '*', gridsolve::annotate(dashes);
    CHECK(dashes == vector<string>({"*32", "2**"}) && walls[0] == "*1");
    REFUSES(gridsolve::neighbour_counts(vector<string>{"*10"}));

    char letters[2][3] = {"10", "0x"}, numbers[2][2] = {{1, 0}, {0, 0}};
    vector<string> stars = {"*.", ".."};
    REFUSES(gridsolve::check_parity(letters, area(2, 2)));
    REFUSES(gridsolve::repair_parity(stars));
    REFUSES(gridsolve::encode_parity(stars, area(2, 2)));
    CHECK(gridsolve::check_parity(numbers).verdict == GRIDSOLVE_PARITY_CHANGE_BIT);
    try {
        gridsolve::check_parity(letters);
        CHECK(false);
    } catch (const gridsolve::error &error) {
        CHECK(string(error.what()) == "2:2: expected a bit (0 or 1), found 'x'");
    }
}

/* Solves a grid whose first cells are `start` and whose other cells are `blank`. Returns the first
 * row of the smallest solution. */
static string first_row(size_t side, const string &start, char blank, const gridsolve::sudoku_options &options = {}) {
    string cells = start + string(side * side - start.size(), blank);
    CHECK(gridsolve::solve(cells, options));
    return cells.substr(0, side);
}

static void symbols() {
    for (const char blank : string(".0?_-*xX")) CHECK(first_row(9, "9", blank) == "912345678");
    CHECK(first_row(16, "0123456789ABCDE", '.') == "0123456789ABCDEF");
    CHECK(first_row(16, "A0", '.') == "A0123456789BCDEF");
    CHECK(first_row(16, "", '-') == "ABCDEFGHIJKLMNOP" && first_row(16, "C", '-') == "CABDEFGHIJKLMNOP");
    CHECK(first_row(16, "", '.') == "123456789ABCDEFG" && first_row(16, "p", '.') == "pabcdefghijklmno");
    CHECK(first_row(12, "1c", '0') == "1c23456789ab" && first_row(4, "D", '.') == "DABC");
    CHECK(first_row(9, "0", '.', gridsolve::sudoku_options().symbols("0-8")) == "012345678");
    CHECK(first_row(4, "", '.', gridsolve::sudoku_options().symbols("WORD")) == "WORD");
    CHECK(thrown_by([] { first_row(9, "0", '.'); }) == GRIDSOLVE_BAD_CELL);
    CHECK(thrown_by([] { first_row(9, "1A", '.'); }) == GRIDSOLVE_BAD_CELL);
    REFUSES(first_row(9, "", '.', gridsolve::sudoku_options().symbols("ABCD")));
}

static int board[9][9];

/* Contest code may name a variable `array`. After `using namespace std`, that name would be
 * ambiguous if gridsolve.hpp included <array>. */
namespace contest {
int array[9][9];
}
static void a_global_may_be_named_array() {
    using namespace std;
    using namespace contest;
    CHECK(gridsolve::solve(array) && array[0][8] == 9);
}

static void arrays() {
    int large[16][16] = {}, sparse[16][16] = {{1}}, six[6][6] = {{1, 2}, {3, 4}}, ten[10][10] = {{5, 3}}, one[1][1] = {};
    vector<vector<int>> twelve(12, vector<int>(12));
    for (int at = 0; at < 9; at++) large[at][at] = at + 1;
    REFUSES(gridsolve::solve(large));
    REFUSES(gridsolve::solve(large, gridsolve::sudoku_options().budget(1000)));
    REFUSES(gridsolve::solve(ten));
    CHECK(gridsolve::solve(large, gridsolve::sudoku_rules().boxes(4, 4)) && large[15][15]);
    CHECK(gridsolve::solve(sparse) && gridsolve::solve(six) && gridsolve::solve(twelve) && gridsolve::solve(one));
    CHECK(sparse[0][15] == 16 && six[0][5] == 6 && twelve[0][11] == 12 && one[0][0] == 1);

    int seen = 0;
    board[0][0] = 9;
    gridsolve::for_each_solution(board, [&](const int(&)[9][9]) { return seen = board[0][1], false; });
    CHECK(seen == 1 && board[0][0] == 9 && !board[0][1]);
    REFUSES(gridsolve::for_each_solution(board, [](const int(&)[9][9]) { throw gridsolve::error(-99); }));
    CHECK(!board[8][8]);
    string line = TWO_SOLUTIONS;
    CHECK(gridsolve::for_each_solution(line, [&](const string &) { CHECK(line.find('.') == string::npos); }) == 2);
    CHECK(line == TWO_SOLUTIONS);
}

int main() { fields_and_bits(), symbols(), arrays(), a_global_may_be_named_array(); }
