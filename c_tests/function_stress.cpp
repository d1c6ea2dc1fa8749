/* The stress tests of a function, on each kind of matrix that the C++ header knows. */
#include "check.h"

#include <array>
#include <gridsolve.hpp>
#include <sstream>

using std::string;
using std::vector;

/* As LeetCode 37 is usually answered. */
class Solution {
public:
    bool checks_boxes = true;

    void solveSudoku(vector<vector<char>> &board) { fill(board, 0); }

private:
    bool fits(const vector<vector<char>> &board, int row, int col, char digit) const {
        for (int at = 0; at < 9; at++) {
            const bool is_in_box = board[row / 3 * 3 + at / 3][col / 3 * 3 + at % 3] == digit;
            if (board[row][at] == digit || board[at][col] == digit || (checks_boxes && is_in_box)) return false;
        }
        return true;
    }

    bool fill(vector<vector<char>> &board, int cell) {
        if (cell == 81) return true;
        char &here = board[cell / 9][cell % 9];
        if (here != '.') return fill(board, cell + 1);
        for (char digit = '1'; digit <= '9'; digit++) {
            if (!fits(board, cell / 9, cell % 9, digit)) continue;
            here = digit;
            if (fill(board, cell + 1)) return true;
            here = '.';
        }
        return false;
    }
};

static bool solve_numbers(int grid[9][9], int side) { return gridsolve::solve(grid, gridsolve::area(side, side)); }

struct any_matrix {
    template <class Matrix> void operator()(Matrix &field) const { gridsolve::annotate(field); }
};

static void sudoku() {
    std::ostringstream report;
    gridsolve_run_options options = gridsolve::options_for();
    options.runs = 2, options.suite = 1;
    Solution solution;
    const auto leetcode = [&](vector<vector<char>> &board) { solution.solveSudoku(board); };
    CHECK(gridsolve::stress_sudoku(leetcode, report, options) && report.str() == "passed 2 of 2 runs\n");
    solution.checks_boxes = false;
    const gridsolve::test_verdict verdict = gridsolve::stress_sudoku(leetcode, report, options);
    CHECK(verdict.status == GRIDSOLVE_WRONG_ANSWER && report.str().find(verdict.message) != string::npos);

    CHECK(gridsolve::stress_sudoku([](string &text) { return gridsolve::solve(text); }, report, options));
    CHECK(gridsolve::stress_sudoku([](char *text) { gridsolve_sudoku_solve(text, 1, text, NULL, NULL); }, report, options));
    CHECK(gridsolve::stress_sudoku([](char **board) { gridsolve::solve(board, gridsolve::area(9, 9)); }, report, options));

    options.judge = "hdu4069";
    const auto jigsaw = [](vector<vector<int>> &grid, const vector<vector<int>> &regions) -> uint64_t {
        const gridsolve::sudoku_rules rules = gridsolve::sudoku_rules().regions(regions);
        const uint64_t count = gridsolve::count_solutions(grid, rules, 2);
        gridsolve::solve(grid, rules);
        return count;
    };
    CHECK(gridsolve::stress_sudoku(jigsaw, report, options));

    options.judge = "poj3076", options.max_cases = 1;
    const auto letters = [](vector<string> &grid) {
        for (const string &text : grid) CHECK(text.find_first_not_of("-ABCDEFGHIJKLMNOP") == string::npos);
        gridsolve::solve(grid);
    };
    CHECK(gridsolve::stress_sudoku(letters, report, options));

    options = gridsolve::options_for("uva989");
    options.runs = 3, options.max_size = 2;
    CHECK(gridsolve::stress_sudoku(solve_numbers, report, options));
}

template <class Call> static bool throws(Call call, const char *says) {
    try {
        call();
    } catch (const std::exception &thrown) {
        return strstr(thrown.what(), says) != NULL;
    }
    return false;
}

static void minesweeper_and_parity() {
    std::ostringstream report;
    gridsolve_run_options options = gridsolve::options_for();
    options.runs = 3, options.max_size = 12;
    const auto in_array = [](char (&field)[12][13], int rows, int cols) { gridsolve::annotate(field, gridsolve::area(rows, cols)); };
    CHECK(gridsolve::stress_minesweeper(in_array, report, options));
    CHECK(gridsolve::stress_minesweeper<vector<string>>(any_matrix(), report, options));
    CHECK(!gridsolve::stress_minesweeper([](vector<string> &) {}, report, options));

    const auto on_bits = [](const vector<vector<bool>> &bits) { return gridsolve::check_parity(bits); };
    const auto on_text = [](vector<string> bits) { return gridsolve::check_parity(bits); };
    const auto on_array = [](const std::array<std::array<int, 12>, 12> &bits, int side) {
        return gridsolve::check_parity(bits, gridsolve::area(side, side));
    };
    const auto on_rows = [](const int bits[][12], int side) { return gridsolve::check_parity(bits, gridsolve::area(side - 1, side)); };
    CHECK(gridsolve::stress_parity(on_bits, report, options) && gridsolve::stress_parity(on_text, report, options));
    CHECK(gridsolve::stress_parity(on_array, report, options) && !gridsolve::stress_parity(on_rows, report, options));

    report.str("");
    CHECK(throws([&] { gridsolve::stress_minesweeper([](vector<string> &) { throw std::runtime_error("mine"); }, report); }, "mine"));
    CHECK(throws([&] { gridsolve::stress_minesweeper(in_array, report); }, "set max_size") && report.str().empty());
}

#ifndef _WIN32
static void throws_from_callback(char *, size_t, size_t, size_t, void *) { throw std::runtime_error("raw"); }

static void isolated() {
    std::ostringstream report;
    gridsolve_run_options options = gridsolve::options_for("seconds = 60");
    options.isolate = 1;
    options.runs = 3;
    options.max_size = options.max_cases = 1;
    CHECK(gridsolve::stress_minesweeper<vector<string>>(any_matrix(), report, options));
    const auto thrower = [](vector<string> &) { throw std::runtime_error("my own words"); };
    const gridsolve::test_verdict verdict = gridsolve::stress_minesweeper(thrower, report, options);
    CHECK(verdict.status == GRIDSOLVE_WRONG_ANSWER && verdict.message.find("crashed") == 0);
    CHECK(report.str().find("my own words") != string::npos);

    gridsolve_diagnostic error;
    CHECK(gridsolve_minesweeper_stress(throws_from_callback, nullptr, nullptr, &options, &error) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(!strcmp(error.message, "crashed: the function threw an exception"));
}
#endif

int main() {
    sudoku();
    minesweeper_and_parity();
#ifndef _WIN32
    isolated();
#endif
}
