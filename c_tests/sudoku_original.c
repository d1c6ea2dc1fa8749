/* The published Sudoku solution, rewritten to call the library on its own kind of array. It prints
 * every solution of each puzzle. */
#include "check.h"

static int32_t print(const int32_t *solution, void *user) {
    for (int cell = 0; cell < 81; cell++)
        fprintf(user, "%d%c", solution[cell], cell % 9 == 8 ? '\n' : ' ');
    return 0;
}

int main(void) {
    int grid[9][9], puzzles;
    CHECK(scanf("%d", &puzzles) == 1);
    while (puzzles--) {
        for (int cell = 0; cell < 81; cell++) CHECK(scanf("%d", &grid[cell / 9][cell % 9]) == 1);
        CHECK(gridsolve_sudoku_enumerate(&grid[0][0], 3, 9, print, stdout, NULL, NULL) >= 0);
    }
    return 0;
}
