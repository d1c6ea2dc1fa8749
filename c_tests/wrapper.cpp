// Tests gridsolve.hpp with the containers that contest code uses. Like much contest code, this file
// has `using namespace std` and defines short macros before it includes the header.
#include <array>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <vector>
using namespace std;
#define int long long
#define N 105
#define n 1
#define row 2
#define cols 3
#define line cout << endl
#define flip(set, bit) set ^= 1 << bit
#define read freopen("in", "r", stdin)
#define write freopen("out", "w", stdout)
#define all(part) part.begin(), part.end()
#include <gridsolve.hpp>

static_assert(N + n + row + cols == 111, "the headers must put the macros back");
#undef row
#undef line
#undef read
#undef write

#include "check.hpp"

static_assert(sizeof(int) == 8, "the headers must put the macro back");

template <class M> static void solves(M &grid, int blank, int before_one) {
    for (int cell = 0; cell < 81; cell++)
        grid[cell / 9][cell % 9] = PUZZLE[cell] == '.' ? blank : PUZZLE[cell] - '0' + before_one;
    CHECK(gridsolve::count_solutions(grid, 2) == 1);
    CHECK(gridsolve::for_each_solution(grid, [&](const M &solution) {
        CHECK(solution[8][8] == SOLUTION[80] - '0' + before_one);
    }) == 1);
    CHECK(gridsolve::solve(grid));
    for (int cell = 0; cell < 81; cell++) CHECK(grid[cell / 9][cell % 9] == SOLUTION[cell] - '0' + before_one);
    grid[0][0] = grid[0][1];
    CHECK(!gridsolve::solve(grid) && gridsolve::count_solutions(grid, 2) == 0);
}

static void sudoku() {
    int wide[9][9], from_one[10][10] = {};
    int32_t narrow[9][9];
    char text[12][16] = {};
    vector<string> strings(9, string(9, ' ')), letters(16, string(16, '-'));
    vector<vector<int>> numbers(9, vector<int>(9)), small(4, vector<int>(4));
    vector<vector<char>> board(9, vector<char>(9));
    array<array<int, 9>, 9> nested;
    string line = PUZZLE;
    solves(wide, 0, 0), solves(narrow, 0, 0), solves(numbers, 0, 0), solves(nested, 0, 0);
    solves(text, '0', '0'), solves(strings, '.', '0'), solves(board, '.', '0');
    CHECK(gridsolve::solve(line) && line == SOLUTION);
    CHECK(gridsolve::solve(letters) && letters[1] == "EFGHABCDMNOPIJKL");
    CHECK(gridsolve::solve(from_one, {9, 9, 1}) && from_one[2][1] == 4 && from_one[0][0] == 0);
    CHECK(thrown_by([&] { gridsolve::solve(from_one); }) == GRIDSOLVE_BAD_ARGUMENT);
    wide[0][0] = (1LL << 32) + 1;
    CHECK(thrown_by([&] { gridsolve::solve(wide); }) == GRIDSOLVE_BAD_CELL);

    int calls = 0;
    CHECK(gridsolve::for_each_solution(small, [&](const vector<vector<int>> &) { return ++calls < 5; }) == 5);
    CHECK(thrown_by([&] {
        gridsolve::for_each_solution(small, [&](const vector<vector<int>> &) {
            calls++;
            throw gridsolve::error(-99);
        });
    }) == -99 && calls == 6);
}

static void minesweeper() {
    char text[8][8] = {"*..", "..."}, bordered[3][4] = {"***", "**.", "***"};
    vector<string> strings = {"*..", "..."}, ragged = {"*..", "."}, none;
    gridsolve::annotate(text), gridsolve::annotate(strings), gridsolve::annotate(none);
    gridsolve::annotate(bordered, {1, 2, 1});
    CHECK(!strcmp(text[0], "*10") && !text[2][0] && strings[1] == "110" && !strcmp(bordered[1], "**1"));
    CHECK(thrown_by([&] { gridsolve::annotate(ragged); }) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(thrown_by([&] { gridsolve::annotate(text, {8, 8, 1}); }) == GRIDSOLVE_BAD_ARGUMENT);
}

template <class M> static void corrects(M &matrix) {
    gridsolve::encode_parity(matrix);
    CHECK(gridsolve::check_parity(matrix).verdict == GRIDSOLVE_PARITY_EVEN && (matrix[1][2] & 1));
    matrix[1][0] = matrix[1][0] ^ 1;
    const gridsolve_parity_result result = gridsolve::repair_parity(matrix);
    CHECK(result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT && result.row == 1 && result.col == 0);
    CHECK(gridsolve::check_parity(matrix).verdict == GRIDSOLVE_PARITY_EVEN);
}

static void doubtful_arrays() {
    static char a[N][N];
    const auto holding = [](vector<string> lines, size_t first_row, size_t first_col) -> char(&)[N][N] {
        memset(a, 0, sizeof a);
        for (const string &line : lines) strcpy(a[first_row++] + first_col, line.c_str());
        return a;
    };
    REFUSES(gridsolve::annotate(holding({"..", "***"}, 0, 0)));
    REFUSES(gridsolve::annotate(holding({"*..", "1*1"}, 0, 0)));
    REFUSES(gridsolve::annotate(holding({"*.1", "..*"}, 0, 0)));
    REFUSES(gridsolve::annotate(holding({"*.", ".."}, 1, 1)));
    REFUSES(gridsolve::annotate(holding({"*.", ".."}, 1, 0)));
    REFUSES(gridsolve::annotate(holding({".*", ".."}, 1, 1), {2, 2}));
    REFUSES(gridsolve::check_parity(holding({"10", "00"}, 0, 1)));
    REFUSES(gridsolve::check_parity(holding({"1 0", "0 0"}, 0, 0)));
    gridsolve::annotate(holding({"*..\r\n", "..*"}, 0, 0));
    CHECK(!strcmp(a[0], "*21\r\n") && !strcmp(a[1], "12*"));
    gridsolve::annotate(holding({"*..", "..*"}, 1, 0), {2, 3, 1, 0});
    CHECK(!a[0][0] && !strcmp(a[1], "*21") && !strcmp(a[2], "12*"));
    gridsolve::annotate(holding({"1.*", "*2."}, 0, 0));
    CHECK(!strcmp(a[0], "12*"));

    vector<string> gapped = {"*.", "", ".."};
    int32_t ones[2][3] = {{0, 1}}, roomy[16][16] = {};
    const bool bits[2][3] = {{false, true}};
    const vector<vector<int32_t>> counts = {{1, 0, 1}, {1, 1, 1}};
    REFUSES(gridsolve::annotate(gapped));
    REFUSES(gridsolve::annotate(ones));
    CHECK(gridsolve::neighbour_counts(ones) == counts && gridsolve::neighbour_counts(bits) == counts);
    CHECK(gridsolve::neighbour_counts(holding({"010", "000"}, 1, 1), {2, 3, 1}) == counts);
    REFUSES(gridsolve::neighbour_counts(holding({".#."}, 0, 0)));
    for (int cell = 0; cell < 81; cell++) roomy[cell / 9][cell % 9] = SOLUTION[cell] - '0';
    REFUSES(gridsolve::solve(roomy));

    __extension__ typedef __int128 huge;
    const huge high = huge(1) << 100;
    huge wide[2][2] = {{0, 0}, {0, high + 1}}, cell[1][1] = {{high + 1}};
    CHECK(gridsolve::repair_parity(wide).col == 1 && wide[1][1] == high);
    wide[0][0] = 1, gridsolve::encode_parity(wide);
    CHECK(wide[1][1] == high + 1 && wide[0][1] == 1);
    REFUSES(gridsolve::solve(cell));
}

static void other_sizes_and_regions() {
    using gridsolve::sudoku_rules;
    int32_t six[6][6] = {{6, 5, 4, 3, 2}}, ten[10][10] = {}, seven[7][7] = {}, four[4][4] = {};
    CHECK(gridsolve::count_solutions(six, 100000) == 39168 && gridsolve::solve(six) && six[1][0] == 1);
    CHECK(gridsolve::is_valid_sudoku(six) && !gridsolve::is_valid_sudoku(six, sudoku_rules().boxes(3, 2)));
    for (int cell = 0; cell < 81; cell++) ten[1 + cell / 9][1 + cell % 9] = SOLUTION[cell] - '0';
    REFUSES(gridsolve::solve(ten));
    REFUSES(gridsolve::solve(seven));
    CHECK(gridsolve::solve(seven, sudoku_rules().boxes(1, 7)) && seven[1][0] == 2);
    CHECK(thrown_by([&] { gridsolve::solve(four, sudoku_rules().boxes(2, 3)); }) == GRIDSOLVE_BAD_RULES);

    const vector<vector<short>> names = {{7, 7, 0, 0}, {7, 7, 0, 0}, {300, 300, 1, 1}, {300, 300, 1, 1}};
    CHECK(gridsolve::count_solutions(four, sudoku_rules().regions(names).diagonals(), 1000) == 48);
    const sudoku_rules crossed = sudoku_rules().regions("aabb aabb ccdd ccdd").unit({0, 5, 10, 15}).unit({3, 6, 9, 12});
    CHECK(gridsolve::for_each_solution(four, crossed, [](const int32_t(&grid)[4][4]) { CHECK(grid[0][0] != grid[3][3]); }) == 48);

    string mixed = "1C" + string(142, '.'), letters = "L" + string(143, '.');
    CHECK(gridsolve::solve(mixed) && mixed.substr(0, 12) == "1C23456789AB");
    CHECK(gridsolve::solve(letters) && letters.substr(0, 12) == "LABCDEFGHIJK");
}

static void pointers_and_lines(int board[9][9]) {
    char line[100] = PUZZLE "\n", exact[81], *lines[9], **rows = lines;
    for (int at = 0; at < 81; at++) exact[at] = PUZZLE[at] == '.' ? '?' : PUZZLE[at], lines[at / 9] = exact + at / 9 * 9;
    CHECK(gridsolve::solve(board, {9, 9}) && board[1][0] == 4);
    CHECK(gridsolve::for_each_solution(rows, {9, 9}, [](char **solved) { CHECK(solved[0][0] == '1'); }) == 1);
    CHECK(exact[0] == '?' && gridsolve::count_solutions(exact, 2) == 1);
    CHECK(gridsolve::solve(rows, {9, 9}) && !memcmp(exact, SOLUTION, 81));
    CHECK(gridsolve::solve(line) && !strcmp(line, SOLUTION "\n"));
    CHECK(gridsolve::is_valid_sudoku(UNSOLVABLE) && !gridsolve::is_valid_sudoku(string(CLASHING)));
    line[80] = 0;
    REFUSES(gridsolve::solve(line));

    vector<short> flat = {0, 0, 0, 0, 0, 1};
    CHECK(gridsolve::repair_parity(gridsolve::matrix_view(flat.data(), 2, 3)).col == 2 && !flat[5]);
}

static void streams() {
    istringstream input("7\n1 2\n*.\n0 0\nrest\n"), broken("1\n0\n2\nx"), unopened;
    ostringstream output, full;
    string word;
    input >> word, gridsolve::run_minesweeper(input, output, gridsolve::options_for("uva10189"));
    CHECK(input >> word && word == "rest" && output.str() == "Field #1:\n*1\n");
    try {
        gridsolve::run_parity(broken, output);
        CHECK(false);
    } catch (const gridsolve::error &error) {
        CHECK(error.status() == GRIDSOLVE_BAD_TEXT && !strncmp(error.what(), "4:1: expected a cell", 20));
    }
    unopened.setstate(ios::failbit), full.setstate(ios::badbit);
    CHECK(thrown_by([&] { gridsolve::run_sudoku(unopened, output); }) == GRIDSOLVE_IO_ERROR);
    CHECK(thrown_by([&] { gridsolve::generate_test(GRIDSOLVE_PROBLEM_PARITY, full); }) == GRIDSOLVE_IO_ERROR);

    stringstream test, right, wrong("Maybe\n");
    const auto again = [&]() -> istream & { return test.clear(), test.seekg(0); };
    gridsolve::generate_test(GRIDSOLVE_PROBLEM_PARITY, test);
    CHECK(gridsolve::validate_test(GRIDSOLVE_PROBLEM_PARITY, again()));
    gridsolve::run_parity(again(), right);
    const gridsolve::test_verdict verdict = gridsolve::check_output(GRIDSOLVE_PROBLEM_PARITY, again(), wrong, right);
    CHECK(!verdict && verdict.status == GRIDSOLVE_WRONG_ANSWER && verdict.message.find("'Maybe'") != string::npos);
    right.clear(), right.seekg(0), output.str("");
    CHECK(gridsolve::check_output(GRIDSOLVE_PROBLEM_PARITY, again(), right));
    CHECK(gridsolve::shrink_test(GRIDSOLVE_PROBLEM_PARITY, again(), output, [](const string &) { return true; }));
    CHECK(output.str() == "1\n0\n0\n");
    const auto throws = [](const string &) -> bool { throw gridsolve::error(-99); };
    CHECK(thrown_by([&] { gridsolve::shrink_test(GRIDSOLVE_PROBLEM_PARITY, again(), output, throws); }) == -99);
}

signed main() {
    int board[9][9] = {};
    doubtful_arrays();
    pointers_and_lines(board);
    streams();
    int wide[2][3] = {{1}};
    short shorts[2][3] = {{1}};
    char text[4][5] = {"100", "000"};
    vector<string> strings = {"100", "000"};
    vector<vector<bool>> bits = {{true, false, false}, {false, false, false}};
    corrects(wide), corrects(shorts), corrects(text), corrects(strings), corrects(bits);
    CHECK(strings[1] == "101" && !strcmp(text[1], "101"));
    sudoku();
    other_sizes_and_regions();
    minesweeper();
}
