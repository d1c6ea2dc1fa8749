/* LeetCode 37, Sudoku Solver. */
#include <gridsolve.h>

void solveSudoku(char **board, int boardSize, int *boardColSize) {
    (void)boardSize, (void)boardColSize; /* The board is always 9x9. */
    gridsolve_sudoku_solve_rows(board, GRIDSOLVE_CELLS_TEXT, 1, board, NULL, NULL);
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
