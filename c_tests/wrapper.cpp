// gridsolve.hpp on the containers of contest code, under its habits.
#include <array>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>
using namespace std;
#define int long long
#include <gridsolve.hpp>

#include "check.h"

static_assert(sizeof(int) == 8, "the headers must put the macro back");

template <class F> static gridsolve_status thrown_by(F call) {
    try {
        call();
    } catch (const gridsolve::error &error) {
        return error.status();
    }
    return GRIDSOLVE_OK;
}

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

signed main() {
    int wide[2][3] = {{1}};
    short shorts[2][3] = {{1}};
    char text[4][5] = {"100", "000"};
    vector<string> strings = {"100", "000"};
    vector<vector<bool>> bits = {{true, false, false}, {false, false, false}};
    corrects(wide), corrects(shorts), corrects(text), corrects(strings), corrects(bits);
    CHECK(strings[1] == "101" && !strcmp(text[1], "101"));
    sudoku();
    minesweeper();
}
