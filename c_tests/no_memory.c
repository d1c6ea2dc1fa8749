/* Tests calls after memory has run out. Each call must either return GRIDSOLVE_NO_MEMORY or finish
 * its work without allocating. */
#include "check.h"
#include <sys/resource.h>

enum { WIDE = 1 << 23, PUZZLES = 32 };

static char row[WIDE + 1], puzzles[PUZZLES][81];

int main(void) {
    const gridsolve_sudoku_options threaded = {.struct_size = sizeof threaded, .threads = 4};
    const struct rlimit none_left = {1, 1};
    gridsolve_parity_result result;
    gridsolve_diagnostic error;
    uint64_t count;
    FILE *in = tmpfile(), *out = tmpfile();
    CHECK(in && out && fprintf(in, "1 1\n*\n1 %d\n%s\n", WIDE, (char *)memset(row, '.', WIDE)) > WIDE);
    CHECK(fputc('>', out) == '>');
    rewind(in);
    for (int i = 0; i < PUZZLES; i++) memcpy(puzzles[i], PUZZLE, 81);
    CHECK(!setrlimit(RLIMIT_DATA, &none_left));

    CHECK(gridsolve_parity_check(row, GRIDSOLVE_CELLS_BYTE, 1, WIDE, WIDE, &result) == GRIDSOLVE_NO_MEMORY);
    CHECK(gridsolve_minesweeper_run(in, out, NULL, &error) == GRIDSOLVE_NO_MEMORY);
    rewind(out);
    CHECK(!strcmp(error.message, "out of memory") && rest_is(out, ">Field #1:\n*\n\n"));
    CHECK_OK(gridsolve_sudoku_solve_batch(puzzles[0], PUZZLES, 81, 1, puzzles[0], NULL, NULL, &threaded));
    CHECK(!memcmp(puzzles[PUZZLES - 1], SOLUTION, 81));
    CHECK(gridsolve_sudoku_solve(EMPTY, 5000, NULL, &count, NULL) == GRIDSOLVE_OK && count == 5000);
    return 0;
}
