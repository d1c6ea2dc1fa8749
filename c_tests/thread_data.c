/* Tests that the library's threads work in a program that has much thread-local data. glibc takes
 * the space for that data out of every thread's stack. Compile with -DKIB=n for n KiB of data. */
#include "check.h"

enum { PUZZLES = 4000 };

static __thread volatile char thread_data[KIB << 10];

int main(void) {
    static char puzzles[PUZZLES][81];
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .threads = 2};
    thread_data[0] = 1;
    for (int i = 0; i < PUZZLES; i++) memcpy(puzzles[i], PUZZLE, 81);
    CHECK_OK(gridsolve_sudoku_solve_batch(*puzzles, PUZZLES, 81, 1, *puzzles, NULL, NULL, &options));
    for (int i = 0; i < PUZZLES; i++) CHECK(!memcmp(puzzles[i], SOLUTION, 81));
    return thread_data[0] != 1;
}
