/* Tests every status that a bad argument or a stopped search can give, and that the call then
 * leaves its output buffers unchanged. */
#include "check.h"

static int32_t go_on(const int32_t *solution, void *user) {
    (void)solution, (void)user;
    return 0;
}

static void matrices(void) {
    char field[8] = "*......";
    uint8_t bytes[8] = {0};
    int32_t cells[4] = {0};
    gridsolve_parity_result result;
    CHECK_OK(gridsolve_minesweeper_annotate(NULL, 0, 5, 5));
    CHECK_OK(gridsolve_minesweeper_annotate(NULL, SIZE_MAX, 0, 0));
    CHECK(gridsolve_minesweeper_annotate(NULL, 1, 1, 1) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_minesweeper_annotate(field, 2, 3, 2) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_minesweeper_annotate(field, SIZE_MAX / 2, 2, 2) == GRIDSOLVE_TOO_LARGE);
    CHECK(!strcmp(field, "*......"));
    CHECK(gridsolve_minesweeper_count(bytes, 2, 2, 2, NULL, 2) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_minesweeper_count(bytes, 2, 2, 2, bytes, 2) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK_OK(gridsolve_parity_check_i32(NULL, 0, SIZE_MAX, 0, &result));
    CHECK(result.verdict == GRIDSOLVE_PARITY_EVEN);
    CHECK(gridsolve_parity_check_i32(cells, 2, 2, 2, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_parity_check_i32(cells, 2, 2, SIZE_MAX / 8, &result) == GRIDSOLVE_TOO_LARGE);
    CHECK(gridsolve_parity_check(cells, 0, 2, 2, 2, &result) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_parity_encode((char *)cells + 1, GRIDSOLVE_CELLS_I32, 1, 1, 1) == GRIDSOLVE_BAD_ARGUMENT);
}

static void answers_of_no(void) {
    char out[82] = EMPTY, bad[82] = PUZZLE;
    uint64_t count = 7;
    int32_t grid[81];
    CHECK(gridsolve_sudoku_solve(UNSOLVABLE, 2, out, &count, NULL) == GRIDSOLVE_NO_SOLUTION && count == 0);
    CHECK(gridsolve_sudoku_solve(CLASHING, 2, out, NULL, NULL) == GRIDSOLVE_CONFLICT);
    CHECK(gridsolve_sudoku_solve(NULL, 2, out, NULL, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_sudoku_solve(PUZZLE, 0, out, NULL, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    bad[80] = ':';
    CHECK(gridsolve_sudoku_solve(bad, 1, out, NULL, NULL) == GRIDSOLVE_BAD_CELL);
    CHECK(gridsolve_sudoku_solve_batch(PUZZLE, 1, 80, 1, out, NULL, NULL, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_sudoku_solve_batch(PUZZLE, SIZE_MAX, 81, 1, out, NULL, NULL, NULL) == GRIDSOLVE_TOO_LARGE);
    CHECK_OK(gridsolve_sudoku_solve_batch(NULL, 0, 81, 1, NULL, NULL, NULL, NULL));
    CHECK(!strcmp(out, EMPTY));
    to_grid(CLASHING, grid);
    CHECK(gridsolve_sudoku_solve_i32(grid, 9) == GRIDSOLVE_CONFLICT && grid_is(grid, CLASHING));
    CHECK(gridsolve_sudoku_solve_i32(grid, 8) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_sudoku_solve_grid(grid, 5, 25, 1, NULL, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_sudoku_enumerate(grid, 3, 9, NULL, NULL, NULL, NULL) == GRIDSOLVE_NULL_POINTER);
    for (int32_t value = -256; value <= 256; value += 256) {
        grid[0] = value + (value ? 1 : 10);
        CHECK(gridsolve_sudoku_solve_i32(grid, 9) == GRIDSOLVE_BAD_CELL);
    }
}

static void stopped_searches(void) {
    gridsolve_cancel_flag raised = 1;
    gridsolve_sudoku_options options = {.struct_size = sizeof options, .budget = 2000};
    gridsolve_status statuses[9];
    char puzzles[9][81];
    int32_t grid[256] = {0};
    uint64_t count;
    CHECK(gridsolve_sudoku_solve(EMPTY, UINT64_MAX, NULL, &count, &options) == GRIDSOLVE_BUDGET_SPENT && count > 100);
    CHECK(gridsolve_sudoku_solve_grid(grid, 4, 16, UINT64_MAX, &count, &options) == GRIDSOLVE_BUDGET_SPENT && count > 10);
    CHECK(gridsolve_sudoku_enumerate(grid, 3, 9, go_on, NULL, &count, &options) == GRIDSOLVE_BUDGET_SPENT && count > 100);
    for (int i = 0; i < 9; i++) memcpy(puzzles[i], i == 4 ? EMPTY : PUZZLE, 81);
    CHECK_OK(gridsolve_sudoku_solve_batch(puzzles[0], 9, 81, UINT64_MAX, NULL, NULL, statuses, &options));
    for (int i = 0; i < 9; i++) CHECK(statuses[i] == (i == 4 ? GRIDSOLVE_BUDGET_SPENT : GRIDSOLVE_OK));
    options.cancel = &raised;
    CHECK_OK(gridsolve_sudoku_solve_batch(puzzles[0], 9, 81, 1, NULL, NULL, statuses, &options));
    CHECK(statuses[8] == GRIDSOLVE_CANCELLED && grid[0] == 0);
}

static void options_of_other_releases(void) {
    struct {
        gridsolve_sudoku_options known;
        uint64_t newer;
    } options = {{.struct_size = offsetof(gridsolve_sudoku_options, budget), .budget = 1}, 0};
    CHECK_OK(gridsolve_sudoku_solve(EMPTY, 1, NULL, NULL, &options.known));
    options.known.struct_size = sizeof options;
    CHECK(gridsolve_sudoku_solve(EMPTY, 1, NULL, NULL, &options.known) == GRIDSOLVE_BUDGET_SPENT);
    options.newer = 1;
    CHECK(gridsolve_sudoku_solve(EMPTY, 1, NULL, NULL, &options.known) == GRIDSOLVE_BAD_ARGUMENT);
}

static void a_forgotten_size_is_refused(void) {
    const gridsolve_sudoku_rules rules = {.diagonals = 1};
    const gridsolve_sudoku_options bounded = {.budget = 1}, ruled = {.struct_size = sizeof ruled, .rules = &rules};
    const gridsolve_run_options judged = {.judge = "uva541"}, ruled_run = {.struct_size = sizeof ruled_run, .rules = &rules};
    gridsolve_diagnostic error;
    int32_t grid[81] = {0};
    FILE *out = tmpfile();
    CHECK(gridsolve_sudoku_solve(PUZZLE, 1, NULL, NULL, &bounded) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_sudoku_solve_grid(grid, 0, 9, 1, NULL, &ruled) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, out, &judged, &error) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(strstr(error.message, "struct_size"));
    CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_SUDOKU, out, &ruled_run, &error) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(strstr(error.message, "struct_size") && ftell(out) == 0);
    fclose(out);
}

/* gridsolve_validate must obey the rules and limits in its options. If it ignored them, it would
 * check the input against another problem than the caller means. */
static void validating_follows_rules_and_limits(void) {
    const gridsolve_sudoku_rules rules = {.struct_size = sizeof rules, .diagonals = 1};
    gridsolve_run_options options = {.struct_size = sizeof options, .rules = &rules, .max_cases = 2};
    gridsolve_diagnostic error;
    FILE *file = tmpfile();
    CHECK_OK(gridsolve_generate(GRIDSOLVE_PROBLEM_SUDOKU, file, &options, NULL));
    rewind(file);
    CHECK_OK(gridsolve_validate(GRIDSOLVE_PROBLEM_SUDOKU, file, &options, NULL));
    rewind(file), options.max_cases = 1;
    CHECK(gridsolve_validate(GRIDSOLVE_PROBLEM_SUDOKU, file, &options, &error) == GRIDSOLVE_INVALID_INPUT);
    CHECK(error.line == 2 && !strcmp(error.message, "case 2 is past the limit of 1"));
    fclose(file);
}

static void a_size_inside_a_field_is_refused(void) {
    gridsolve_cancel_flag lowered = 0;
    gridsolve_sudoku_options options = GRIDSOLVE_SUDOKU_OPTIONS_INIT;
    gridsolve_run_options run = GRIDSOLVE_RUN_OPTIONS_INIT;
    FILE *out = tmpfile();
    CHECK(options.struct_size == sizeof options && run.struct_size == sizeof run);
    options.cancel = run.cancel = &lowered, run.judge = "uva541", run.cases = 1;
    for (size_t size = 1; size < offsetof(gridsolve_run_options, min_size); size++) {
        const gridsolve_status right = size % 8 ? GRIDSOLVE_BAD_ARGUMENT : GRIDSOLVE_OK;
        options.struct_size = run.struct_size = size;
        CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, out, &run, NULL) == right);
        if (size < offsetof(gridsolve_sudoku_options, threads))
            CHECK(gridsolve_sudoku_solve(PUZZLE, 1, NULL, NULL, &options) == right);
    }
    fclose(out);
}

static void fields_that_do_not_apply_are_ignored(void) {
    const gridsolve_sudoku_options odd = {.struct_size = sizeof odd, .smallest = 99};
    gridsolve_run_options run = {.struct_size = sizeof run, .density = 999, .symmetry = 99, .difficulty = 99,
                                 .task = 99, .format = 99, .pencil_marks = 99};
    FILE *empty = tmpfile(), *out = tmpfile();
    int32_t grid[16];
    CHECK_OK(gridsolve_sudoku_generate(grid, 2, 4, 1, 0, 0, &odd));
    CHECK(gridsolve_sudoku_solve_grid(grid, 2, 4, 1, NULL, &odd) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK_OK(gridsolve_minesweeper_run(empty, out, &run, NULL));
    CHECK_OK(gridsolve_parity_run(empty, out, &run, NULL));
    CHECK_OK(gridsolve_check(GRIDSOLVE_PROBLEM_PARITY, empty, out, NULL, &run, NULL));
    CHECK(gridsolve_validate(GRIDSOLVE_PROBLEM_SUDOKU, empty, &run, NULL) == GRIDSOLVE_INVALID_INPUT);
    CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, out, &run, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    run.task = GRIDSOLVE_TASK_RATE, run.pencil_marks = 0;
    CHECK_OK(gridsolve_sudoku_run(empty, out, &run, NULL));
    run.density = 0, run.task = 99;
    CHECK_OK(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, out, &run, NULL));
    CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_SUDOKU, out, &run, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    fclose(empty), fclose(out);
}

static int backend_is_expected(void) {
    const char *name = gridsolve_backend(), *forced = getenv("GRIDSOLVE_BACKEND");
    if (!forced) forced = "";
    if (!strcmp(forced, "portable")) return !strcmp(name, forced);
#if defined __x86_64__
    /* The library chooses AVX-512 by more CPU features than __builtin_cpu_supports can test. So
     * this checks only one of those features, and that AVX2 was not forced. */
    if (!strcmp(name, "avx512")) return __builtin_cpu_supports("avx512vbmi2") && strcmp(forced, "avx2");
    return !strcmp(name, __builtin_cpu_supports("avx2") ? "avx2" : "portable");
#elif defined __aarch64__
    return !strcmp(name, "neon");
#else
    return !strcmp(name, "portable");
#endif
}

int main(void) {
    char version[32];
    matrices();
    answers_of_no();
    stopped_searches();
    options_of_other_releases();
    a_size_inside_a_field_is_refused();
    a_forgotten_size_is_refused();
    validating_follows_rules_and_limits();
    fields_that_do_not_apply_are_ignored();
    CHECK(gridsolve_cancel(NULL) == GRIDSOLVE_NULL_POINTER);
    for (gridsolve_status a = GRIDSOLVE_BAD_RULES - 1; a <= GRIDSOLVE_INVALID_ANSWER; a++)
        for (gridsolve_status b = a + 1; b <= GRIDSOLVE_INVALID_ANSWER; b++)
            CHECK(strcmp(gridsolve_status_message(a), gridsolve_status_message(b)));
    sprintf(version, "%d.%d.%d", GRIDSOLVE_VERSION_MAJOR, GRIDSOLVE_VERSION_MINOR, GRIDSOLVE_VERSION_PATCH);
    CHECK(!strcmp(version, gridsolve_version()) && !strcmp(version, GRIDSOLVE_VERSION));
    CHECK(backend_is_expected());
    return 0;
}
