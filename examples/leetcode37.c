/* LeetCode 37, Sudoku Solver. The rows of a char ** need not lie together, so they are copied. */
#include <gridsolve.h>
#include <string.h>

void solveSudoku(char **board, int boardSize, int *boardColSize) {
    char cells[81] = {0};
    for (int row = 0; row < boardSize; row++) memcpy(cells + 9 * row, board[row], boardColSize[row]);
    gridsolve_sudoku_solve(cells, 1, cells, NULL, NULL);
    for (int row = 0; row < boardSize; row++) memcpy(board[row], cells + 9 * row, boardColSize[row]);
}

/* In place of LeetCode's driver: nine rows in, nine rows out. */
int main(void) {
    char rows[9][10], *board[9];
    int sizes[9];
    for (int row = 0; row < 9; row++) {
        board[row] = rows[row], sizes[row] = 9;
        if (scanf("%9s", rows[row]) != 1) return 1;
    }
    solveSudoku(board, 9, sizes);
    for (int row = 0; row < 9; row++) puts(board[row]);
    return 0;
}
