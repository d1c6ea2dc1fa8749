/* Calls from several threads with small stacks, after fork, and cancelled from another thread. */
#include "check.h"
#include <limits.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, PUZZLES = 200, COLS = 45 };

/* Each thread has some columns, so its gaps between rows are the others' cells. */
static char field[50][THREADS * COLS];
static gridsolve_cancel_flag cancel;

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

static void *work(void *columns) {
    int32_t grid[256], difficulty;
    uint64_t count;
    const gridsolve_run_options options = {.struct_size = sizeof options, .cases = 1, .difficulty = GRIDSOLVE_DIFFICULTY_SEARCH};
    FILE *puzzles = tmpfile(), *answers = tmpfile();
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
    fclose(puzzles), fclose(answers);
    return NULL;
}

static void *count_for_ever(void *status) {
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .cancel = &cancel};
    *(gridsolve_status *)status = gridsolve_sudoku_solve(EMPTY, UINT64_MAX, NULL, NULL, &options);
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    pthread_attr_t small;
    gridsolve_status status;
    int exit_status;
    memset(field, '.', sizeof field);
    for (int t = 0; t < THREADS; t++) field[1][t * COLS] = '*';
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 128 << 10));
    for (int t = 0; t < THREADS; t++) CHECK(!pthread_create(&threads[t], &small, work, &field[0][t * COLS]));
    for (int t = 0; t < THREADS; t++) CHECK(!pthread_join(threads[t], NULL));
    for (int t = 0; t < THREADS; t++) CHECK(field[1][t * COLS + 1] == '1' && field[1][t * COLS + COLS - 1] == '0');

    const pid_t child = fork();
    solve_threaded_batch();
    if (child == 0) _exit(0);
    CHECK(waitpid(child, &exit_status, 0) == child && exit_status == 0);

    CHECK(!pthread_create(&threads[0], &small, count_for_ever, &status));
    usleep(20000);
    cancel = 1;
    CHECK(!pthread_join(threads[0], NULL) && status == GRIDSOLVE_CANCELLED);
    return 0;
}
