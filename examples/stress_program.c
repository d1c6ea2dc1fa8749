/* A harness of your own, where the `stress` subcommand does not fit: generates a test, runs a program
 * on it, checks the output, and shrinks the first test that fails into fail.in. It does not start
 * while an earlier fail.in is there. stress.in, stress.out and stress.large are its scratch files.
 *
 *     stress_program minesweeper uva10189 ./my_solution [SEEDS]
 */
#define _POSIX_C_SOURCE 200809L
#include <gridsolve.h>
#include <stdlib.h>
#include <string.h>

enum { SECONDS = 10 };

/* Runs the program from stress.in to stress.out. Returns whether it ended well, and in time. */
#ifdef _WIN32
#include <windows.h>
static int run(char *program) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    STARTUPINFOA start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION child;
    DWORD status = 1;
    start.hStdInput = CreateFileA("stress.in", GENERIC_READ, 0, &inherited, OPEN_EXISTING, 0, NULL);
    start.hStdOutput = CreateFileA("stress.out", GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, NULL);
    start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    if (CreateProcessA(program, NULL, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        if (WaitForSingleObject(child.hProcess, SECONDS * 1000)) TerminateProcess(child.hProcess, 1);
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        CloseHandle(child.hProcess), CloseHandle(child.hThread);
    }
    CloseHandle(start.hStdInput), CloseHandle(start.hStdOutput);
    return status == 0;
}
#else
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
static int run(char *program) {
    int status = 1;
    const pid_t child = fork();
    if (child == 0) {
        const struct rlimit output = {64 << 20, 64 << 20};
        alarm(SECONDS), setrlimit(RLIMIT_FSIZE, &output);
        if (freopen("stress.in", "r", stdin) && freopen("stress.out", "w", stdout)) execl(program, program, (char *)0);
        perror(program), _exit(127);
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}
#endif

static int32_t problem;
static gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
static gridsolve_diagnostic error;

static FILE *open_or_exit(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    if (!file) perror(name), exit(2);
    return file;
}

static void succeed(gridsolve_status status) {
    if (status != GRIDSOLVE_OK) fprintf(stderr, "%s\n", error.message), exit(2);
}

/* Tries the program on stress.in, which is closed meanwhile. */
static gridsolve_status verdict(char *program) {
    if (!run(program)) return GRIDSOLVE_IO_ERROR;
    FILE *input = open_or_exit("stress.in", "r"), *output = open_or_exit("stress.out", "rb");
    const gridsolve_status status = gridsolve_check(problem, input, output, NULL, &options, &error);
    fclose(input), fclose(output);
    return status;
}

static int32_t is_still_wrong(const char *text, size_t length, void *program) {
    FILE *input = open_or_exit("stress.in", "w");
    fwrite(text, 1, length, input), fclose(input);
    return verdict(program) > 0;
}

int main(int argc, char **argv) {
    problem = argc < 4                          ? 0
              : !strcmp(argv[1], "minesweeper") ? GRIDSOLVE_PROBLEM_MINESWEEPER
              : !strcmp(argv[1], "sudoku")      ? GRIDSOLVE_PROBLEM_SUDOKU
              : !strcmp(argv[1], "parity")      ? GRIDSOLVE_PROBLEM_PARITY
                                                : 0;
    if (!problem) {
        fputs("usage: stress_program minesweeper|sudoku|parity JUDGE PROGRAM [SEEDS]\n", stderr);
        return 2;
    }
    if (fopen("fail.in", "r")) {
        fputs("move the earlier fail.in away first\n", stderr);
        return 2;
    }
    const unsigned long seeds = argc > 4 ? strtoul(argv[4], NULL, 10) : 100;
    options.judge = argv[2];
    for (unsigned long seed = 1; seed <= seeds; seed++) {
        FILE *input = open_or_exit("stress.in", "w");
        options.seed = seed;
        succeed(gridsolve_generate(problem, input, &options, &error));
        fclose(input);
        const gridsolve_status status = verdict(argv[3]);
        if (status == GRIDSOLVE_OK) continue;
        if (status < 0) {
            printf("seed %lu: the program failed or took %d s on stress.in\n", seed, SECONDS);
            return 1;
        }
        printf("seed %lu: %s: %s\n", seed, gridsolve_status_message(status), error.message), fflush(stdout);
        remove("stress.large"), rename("stress.in", "stress.large");
        input = open_or_exit("stress.large", "r");
        succeed(gridsolve_shrink(problem, input, open_or_exit("fail.in", "w"), is_still_wrong, argv[3], &options, &error));
        return 1;
    }
    printf("passed %lu seeds\n", seeds);
    return 0;
}
