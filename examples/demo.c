/* One sample of each problem. `make run` builds and runs this. */
#include <gridsolve.h>

int main(void) {
    char field[3][6] = {"**...", ".....", ".*..."};
    char puzzle[] = ".37....2.65.....7.......14.71..35.......9..3....6.......68.2..75....3..4.894..3..";
    int matrix[3][3] = {{1, 0, 1}, {0, 1, 0}, {1, 0, 1}};
    gridsolve_parity_result result;

    printf("gridsolve %s (%s)\n", gridsolve_version(), gridsolve_backend());

    if (gridsolve_minesweeper_annotate(field[0], 3, 5, 6) != GRIDSOLVE_OK) return 1;
    printf("\nMinesweeper\n%s\n%s\n%s\n", field[0], field[1], field[2]);

    if (gridsolve_sudoku_solve(puzzle, 1, puzzle, NULL, NULL) != GRIDSOLVE_OK) return 1;
    puts("\nSudoku");
    for (int row = 0; row < 9; row++) printf("%.9s\n", puzzle + 9 * row);

    if (gridsolve_parity_check_i32(matrix[0], 3, 3, 3, &result) != GRIDSOLVE_OK) return 1;
    printf("\nParity\nChange bit (%zu,%zu)\n", result.row + 1, result.col + 1);
    return 0;
}
