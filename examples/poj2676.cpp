// POJ 2676, Sudoku.
#include <gridsolve.hpp>
#include <iostream>

int main() {
    int puzzles = 0;
    std::vector<std::string> grid(9);
    for (std::cin >> puzzles; puzzles > 0; puzzles--) {
        for (auto &row : grid) std::cin >> row;
        gridsolve::solve(grid);
        for (auto &row : grid) std::cout << row << '\n';
    }
}
