/* Compares the library's counts with a simple loop, on random fields from a fixed seed. The gaps
 * between rows are left uninitialised, so that valgrind reports it if a result depends on them. */
#include "check.h"

static int plain_count(const uint8_t *mines, int rows, int cols, int stride, int row, int col) {
    int count = -mines[row * stride + col];
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++)
            if (r >= 0 && r < rows && c >= 0 && c < cols) count += mines[r * stride + c];
    return count;
}

int main(void) {
    for (int round = 0; round < 3000; round++) {
        const int rows = 1 + below(6), cols = 1 + below(130), stride = cols + below(5);
        const size_t size = (rows - 1) * stride + cols, density = below(101);
        uint8_t *mines = malloc(size), *counts = malloc(size);
        char *field = malloc(size);
        CHECK(mines && counts && field);
        for (int cell = 0; cell < rows * cols; cell++) {
            const int at = cell / cols * stride + cell % cols;
            mines[at] = below(100) < density;
            field[at] = mines[at] ? '*' : '.';
        }
        CHECK_OK(gridsolve_minesweeper_annotate(field, rows, cols, stride));
        CHECK_OK(gridsolve_minesweeper_count(mines, rows, cols, stride, counts, stride));
        for (int cell = 0; cell < rows * cols; cell++) {
            const int at = cell / cols * stride + cell % cols;
            const int count = plain_count(mines, rows, cols, stride, cell / cols, cell % cols);
            CHECK(counts[at] == count && field[at] == (mines[at] ? '*' : '0' + count));
        }
        free(mines), free(counts), free(field);
    }
    return 0;
}
