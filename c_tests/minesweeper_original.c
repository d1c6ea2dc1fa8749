/* The published Minesweeper solution, rewritten to call the library. It keeps that solution's kind
 * of array, which is indexed from 1 and has a border on all sides. */
#include "check.h"

int main(void) {
    int rows, cols;
    for (int number = 1; scanf("%d %d", &rows, &cols) == 2 && (rows || cols); number++) {
        char field[rows + 2][cols + 2];
        for (int r = 1; r <= rows; r++)
            for (int c = 1; c <= cols; c++) CHECK(scanf(" %c", &field[r][c]) == 1);
        CHECK_OK(gridsolve_minesweeper_annotate(&field[1][1], rows, cols, cols + 2));
        printf("Field #%d:\n", number);
        for (int r = 1; r <= rows; r++) printf("%.*s\n", cols, &field[r][1]);
        putchar('\n');
    }
    return 0;
}
