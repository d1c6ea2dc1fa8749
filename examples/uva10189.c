/* UVa 10189, Minesweeper: the whole program in one call. */
#include <gridsolve.h>

int main(void) {
    gridsolve_run_options options = {.struct_size = sizeof options, .judge = "uva10189"};
    gridsolve_diagnostic error;
    if (gridsolve_minesweeper_run(stdin, stdout, &options, &error) == GRIDSOLVE_OK) return 0;
    fprintf(stderr, "line %llu: %s\n", (unsigned long long)error.line, error.message);
    return 1;
}
