/* Calls the library from several threads with small stacks, forks while they run, and cancels their calls.
 * The first argument is "full", or "light" to make the longest calls on only one thread. The second
 * argument is the number of forks. */
#include "small_stack.h"
#include <limits.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

#define NEEDS_CHAINS "8...91....14........3....42.38.17..5...32......6.8.7..3..1..4.66....2.51.81....7."

enum { THREADS = 4, PUZZLES = 200, COLS = 45 };

/* Each thread annotates its own columns. The gaps between its rows are the cells of the other threads. */
static char field[50][THREADS * COLS];
static gridsolve_cancel_flag cancel;
static int is_light;

/* Wine's C runtime cannot open and close files on several threads at once. */
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

static FILE *open_file(void) {
    pthread_mutex_lock(&opening);
    FILE *file = tmpfile();
    CHECK(file && !pthread_mutex_unlock(&opening));
    return file;
}

static void close_file(FILE *file) { CHECK(!pthread_mutex_lock(&opening) && !fclose(file) && !pthread_mutex_unlock(&opening)); }

static void solve_threaded_batch(void) {
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .threads = 3, .smallest = 1};
    char *puzzles = malloc(PUZZLES * 81);
    CHECK(puzzles);
    for (int i = 0; i < PUZZLES; i++) memcpy(puzzles + 81 * i, i % 50 ? PUZZLE : EMPTY, 81);
    CHECK_OK(gridsolve_sudoku_solve_batch(puzzles, PUZZLES, 81, 2, puzzles, NULL, NULL, &options));
    for (int i = 0; i < PUZZLES; i++)
        CHECK(i % 50 ? !memcmp(puzzles + 81 * i, SOLUTION, 81) : !memcmp(puzzles + 81 * i, "123456789456", 12));
    free(puzzles);
}

/* Returns a hash of everything in a file, and closes the file. An empty file gives 0. */
static uint64_t hash_and_close(FILE *file) {
    uint64_t hash = 0;
    rewind(file);
    for (int byte; (byte = getc(file)) != EOF;) hash = hash * 1000003 + (uint64_t)byte;
    close_file(file);
    return hash;
}

/* The same puzzles as plain lines, and inside JSON of the greatest depth. The text "no solution" at the
 * bottom of the JSON makes the library answer the earlier puzzles while its stack is at its deepest. */
static void write_puzzles(FILE *file, int is_json) {
    const char *puzzles[21] = {PUZZLE, NEEDS_CHAINS, EMPTY, "no solution"};
    for (int i = 4; i < 21; i++) puzzles[i] = i < 20 ? EMPTY : "no solution";
    for (int depth = 1; is_json && depth < 32; depth++) fputs("{\"a\":", file);
    for (int i = 0; i < 21; i++) {
        if (is_json) fprintf(file, "%s\"%s\"", i == 0 ? "[" : ", ", puzzles[i]);
        else fprintf(file, "%s\n", puzzles[i]);
    }
    if (is_json) fputc(']', file);
    for (int depth = 1; is_json && depth < 32; depth++) fputc('}', file);
    rewind(file);
}

/* Runs a task on those puzzles, and returns the hash of its output. */
static uint64_t answer_puzzles(int32_t task, size_t threads, int is_json) {
    const gridsolve_run_options options = {.struct_size = sizeof options, .task = task, .limit = 9000, .threads = threads};
    FILE *in = open_file(), *out = open_file();
    write_puzzles(in, is_json);
    CHECK_OK(gridsolve_sudoku_run(in, out, &options, NULL));
    close_file(in);
    return hash_and_close(out);
}

/* The hash of each task's output, from plain lines on the main thread's large stack. */
static uint64_t expected_hashes[GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM + 1];

static void generate_test(const char *judge, uint32_t cases, uint32_t min_score) {
    const gridsolve_run_options options = {
        .struct_size = sizeof options, .judge = judge, .cases = cases, .min_score = min_score};
    FILE *out = open_file();
    CHECK_OK(gridsolve_generate(GRIDSOLVE_PROBLEM_SUDOKU, out, &options, NULL));
    rewind(out);
    CHECK_OK(gridsolve_validate(GRIDSOLVE_PROBLEM_SUDOKU, out, &options, NULL));
    close_file(out);
}

static void *work(void *columns) {
    int32_t grid[256], difficulty;
    uint64_t count;
    const gridsolve_run_options options = {.struct_size = sizeof options, .cases = 1, .difficulty = GRIDSOLVE_DIFFICULTY_SEARCH};
    FILE *puzzles = open_file(), *answers = open_file();
    CHECK_OK(gridsolve_minesweeper_annotate(columns, 50, COLS, sizeof field[0]));
    solve_threaded_batch();
    CHECK(gridsolve_sudoku_solve(EMPTY, 5000, NULL, &count, NULL) == GRIDSOLVE_OK && count == 5000);
    CHECK_OK(gridsolve_sudoku_generate(grid, 4, 16, 1, GRIDSOLVE_SYMMETRY_ROTATE_90, 0, NULL));
    CHECK_OK(gridsolve_sudoku_rate(grid, 4, 16, &difficulty, NULL, NULL, NULL));
    CHECK_OK(gridsolve_generate(GRIDSOLVE_PROBLEM_SUDOKU, puzzles, &options, NULL));
    rewind(puzzles);
    CHECK_OK(gridsolve_sudoku_run(puzzles, answers, NULL, NULL));
    rewind(puzzles), rewind(answers);
    CHECK_OK(gridsolve_check(GRIDSOLVE_PROBLEM_SUDOKU, puzzles, answers, NULL, NULL, NULL));
    close_file(puzzles), close_file(answers);
    if (is_light && columns != field[0]) return NULL;
    generate_test("uva989", 5, 0), generate_test("poj3076", 5, 0), generate_test(NULL, 1, 70);
    generate_test("box = '3x4'", 2, 0);
    for (int32_t task = GRIDSOLVE_TASK_SOLVE; task <= GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM; task++)
        for (size_t threads = 1; threads <= 2; threads++) CHECK(answer_puzzles(task, threads, 1) == expected_hashes[task]);
    return NULL;
}

static void *count_for_ever(void *status) {
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .cancel = &cancel};
    *(gridsolve_status *)status = gridsolve_sudoku_solve(EMPTY, UINT64_MAX, NULL, NULL, &options);
    return NULL;
}

/* Keeps the library and its helpers busy until the flag is raised. */
static void *solve_until_cancelled(void *batches) {
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .cancel = &cancel};
    do {
        solve_threaded_batch();
        __atomic_add_fetch((int *)batches, 1, __ATOMIC_RELAXED);
    } while (gridsolve_sudoku_solve(PUZZLE, 1, NULL, NULL, &options) == GRIDSOLVE_OK);
    return NULL;
}

static void fork_and_solve(void) {
#ifndef _WIN32
    int status;
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        solve_threaded_batch();
        /* The other threads are gone here, and a leak check at exit would miss their memory. */
        execl("/bin/true", "true", (char *)NULL);
        _exit(1);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);
#endif
}

int main(int argc, char **argv) {
    pthread_t threads[THREADS];
    gridsolve_status status;
    int batches = 0;
    is_light = argc > 1 && !strcmp(argv[1], "light");
    for (int32_t task = GRIDSOLVE_TASK_SOLVE; task <= GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM; task++) {
        expected_hashes[task] = answer_puzzles(task, 1, 0);
        CHECK(expected_hashes[task] != 0);
    }
    memset(field, '.', sizeof field);
    for (int t = 0; t < THREADS; t++) field[1][t * COLS] = '*';
    for (int t = 0; t < THREADS; t++) threads[t] = start_on_small_stack(work, &field[0][t * COLS]);
    for (int t = 0; t < THREADS; t++) CHECK(!pthread_join(threads[t], NULL));
    for (int t = 0; t < THREADS; t++) CHECK(field[1][t * COLS + 1] == '1' && field[1][t * COLS + COLS - 1] == '0');

    threads[0] = start_on_small_stack(count_for_ever, &status);
    threads[1] = start_on_small_stack(solve_until_cancelled, &batches);
    while (!__atomic_load_n(&batches, __ATOMIC_RELAXED)) usleep(1000);
    for (int forks = argc > 2 ? atoi(argv[2]) : 0; forks > 0; forks--) fork_and_solve();
    CHECK_OK(gridsolve_cancel(&cancel));
    CHECK(!pthread_join(threads[1], NULL));
    CHECK(!pthread_join(threads[0], NULL) && status == GRIDSOLVE_CANCELLED);
    return 0;
}
