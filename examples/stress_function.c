/* Tests your Minesweeper function on every kind of field, and shows the smallest field that it gets
 * wrong. Replace annotate with your own function. To see a report, build with -DFIRST_ROW=1, which
 * plants a bug. */
#include <gridsolve.h>

#ifndef FIRST_ROW
#define FIRST_ROW 0
#endif

static void annotate(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    (void)user;
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++) {
            char count = '0';
            for (size_t r = row > FIRST_ROW ? row - 1 : FIRST_ROW; r <= row + 1 && r < rows; r++)
                for (size_t c = col > 0 ? col - 1 : 0; c <= col + 1 && c < cols; c++) count += field[r * stride + c] == '*';
            if (field[row * stride + col] != '*') field[row * stride + col] = count;
        }
}

int main(void) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
#ifndef _WIN32
    /* The function runs in a child process, so a crash or a hang is reported with its input too. */
    options.isolate = 1;
#endif
    return gridsolve_minesweeper_stress(annotate, NULL, stdout, &options, NULL) != GRIDSOLVE_OK;
}
