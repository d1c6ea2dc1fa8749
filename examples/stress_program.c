/* Generates a test, runs your program on it, checks the output, and stops at the first failing
 * seed. The failing test stays in stress.in and stress.out, in the current directory.
 *
 *     stress_program minesweeper uva10189 ./my_solution [SEEDS]
 */
#include <gridsolve.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_or_exit(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    if (!file) perror(name), exit(2);
    return file;
}

int main(int argc, char **argv) {
    const int32_t problem = argc < 4                          ? 0
                            : !strcmp(argv[1], "minesweeper") ? GRIDSOLVE_PROBLEM_MINESWEEPER
                            : !strcmp(argv[1], "sudoku")      ? GRIDSOLVE_PROBLEM_SUDOKU
                            : !strcmp(argv[1], "parity")      ? GRIDSOLVE_PROBLEM_PARITY
                                                              : 0;
    char command[4096];
    if (!problem || snprintf(command, sizeof command, "(%s) <stress.in >stress.out", argv[3]) >= (int)sizeof command) {
        fputs("usage: stress_program minesweeper|sudoku|parity JUDGE COMMAND [SEEDS]\n", stderr);
        return 2;
    }
    const unsigned long seeds = argc > 4 ? strtoul(argv[4], NULL, 10) : 1000;
    for (unsigned long seed = 1; seed <= seeds; seed++) {
        const gridsolve_run_options options = {.struct_size = sizeof options, .judge = argv[2], .seed = seed};
        gridsolve_diagnostic error;
        FILE *input = open_or_exit("stress.in", "w+");
        if (gridsolve_generate(problem, input, &options, &error) != GRIDSOLVE_OK) {
            fprintf(stderr, "%s\n", error.message);
            return 2;
        }
        if (system(command) != 0) {
            printf("seed %lu: the program failed\n", seed);
            return 1;
        }
        FILE *output = open_or_exit("stress.out", "r");
        rewind(input);
        const gridsolve_status verdict = gridsolve_check(problem, input, output, NULL, &options, &error);
        fclose(input), fclose(output);
        if (verdict != GRIDSOLVE_OK) {
            printf("seed %lu: %s: %s\n", seed, gridsolve_status_message(verdict), error.message);
            return 1;
        }
    }
    printf("passed %lu seeds\n", seeds);
    return 0;
}
