/* Tests the functions that take Sudoku rules, on a thread with the smallest stack that gridsolve.h
 * says is enough. The argument "light" leaves out generating a 25x25 puzzle, which takes minutes
 * under valgrind. */
#include "small_stack.h"

static gridsolve_sudoku_rules rules;
static gridsolve_sudoku_options options;
static int32_t grid[25][30], solved[25][30];
static int is_light;

static void start(uint32_t box_rows, uint32_t box_columns) {
    rules = (gridsolve_sudoku_rules)GRIDSOLVE_SUDOKU_RULES_INIT;
    options = (gridsolve_sudoku_options)GRIDSOLVE_SUDOKU_OPTIONS_INIT;
    rules.box_rows = box_rows, rules.box_columns = box_columns, options.rules = &rules;
    memset(grid, 0, sizeof grid);
}

static gridsolve_status solve(uint64_t limit, uint64_t *count) {
    memcpy(solved, grid, sizeof grid);
    return gridsolve_sudoku_solve_grid(solved[0], 0, 30, limit, count, &options);
}

static int32_t sum_corner(const int32_t *solution, void *sum) { return *(int32_t *)sum += solution[15], 0; }

static void counts(void) {
    uint64_t count;
    uint16_t masks[16];
    int32_t sum = 0;
    start(2, 2);
    CHECK(solve(1000, &count) == GRIDSOLVE_OK && count == 288);
    rules.diagonals = 1;
    CHECK_OK(gridsolve_sudoku_enumerate(grid[0], 0, 30, sum_corner, &sum, &count, &options));
    CHECK(count == 48 && sum == 12 * (1 + 2 + 3 + 4));
    for (int cell = 0; cell < 16; cell++) masks[cell] = cell ? 15 : 3;
    CHECK(gridsolve_sudoku_solve_candidates(masks, 0, 1000, NULL, 0, &count, &options) == GRIDSOLVE_OK && count == 24);

    const uint16_t diagonals[] = {0, 5, 10, 15, 3, 6, 9, 12};
    start(0, 0);
    rules.regions = "aabb aabb\nccdd ccdd", rules.extra_units = diagonals, rules.extra_unit_count = 2;
    CHECK(solve(1000, &count) == GRIDSOLVE_OK && count == 48);
    start(1, 3), rules.diagonals = 1;
    CHECK(solve(1, &count) == GRIDSOLVE_NO_SOLUTION && count == 0);
    CHECK(gridsolve_sudoku_generate(grid[0], 0, 30, 1, 0, 0, &options) == GRIDSOLVE_NO_SOLUTION);
}

static void largest(void) {
    uint64_t count;
    size_t cells[2];
    start(5, 5);
    if (is_light) {
        for (int row = 0; row < 25; row++)
            for (int col = 0; col < 25; col++) grid[row][col] = row == col ? 0 : (row * 5 + row / 5 + col) % 25 + 1;
    } else {
        CHECK_OK(gridsolve_sudoku_generate(grid[0], 0, 30, 7, GRIDSOLVE_SYMMETRY_ROTATE_90, 0, &options));
    }
    CHECK(solve(2, &count) == GRIDSOLVE_OK && count == 1);
    CHECK_OK(gridsolve_sudoku_verify_grid(grid[0], solved[0], 0, 30, cells, &options));
    solved[24][24] = 0;
    CHECK(gridsolve_sudoku_verify_grid(grid[0], solved[0], 0, 30, cells, &options) == GRIDSOLVE_WRONG_ANSWER && cells[1] == 624);
    start(5, 5), rules.diagonals = 1;
    grid[12][12] = grid[24][0] = 25;
    CHECK(solve(1, NULL) == GRIDSOLVE_CONFLICT);
    CHECK(gridsolve_sudoku_verify_grid(grid[0], NULL, 0, 30, cells, &options) == GRIDSOLVE_CONFLICT);
    CHECK(cells[0] == 312 && cells[1] == 600);
    grid[24][0] = 26;
    CHECK(solve(1, NULL) == GRIDSOLVE_BAD_CELL);
    grid[24][0] = 0, options.budget = 20;
    CHECK(solve(1, NULL) == GRIDSOLVE_BUDGET_SPENT);
}

static void windoku(void) {
    uint16_t windows[36];
    uint64_t count;
    for (int at = 0; at < 36; at++) windows[at] = (uint16_t)(10 + at / 18 * 36 + at / 9 % 2 * 4 + at % 9 / 3 * 9 + at % 3);
    start(0, 0), rules.extra_units = windows, rules.extra_unit_count = 4;
    CHECK_OK(solve(1, NULL));
    memcpy(grid, solved, sizeof grid);
    CHECK_OK(gridsolve_sudoku_minimize(grid[0], 0, 30, 0, &options));
    CHECK(solve(2, &count) == GRIDSOLVE_OK && count == 1);
    rules.extra_unit_count = 0;
    CHECK(solve(2, &count) == GRIDSOLVE_OK && count == 2);
}

static void refusals(void) {
    const uint16_t units[4] = {0, 1, 2, 2};
    char text[82] = EMPTY;
#define REFUSED(status, rows, columns, change) (start(rows, columns), change, solve(1, NULL) == status)
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 2, 13, (void)0) && REFUSED(GRIDSOLVE_BAD_RULES, 3, 0, (void)0));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 65536, 65536, (void)0));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 2, 2, rules.regions = "aabbaabbccddccdd"));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 0, 0, rules.regions = "aabbaabbccddccdc"));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 0, 0, rules.regions = "") && REFUSED(GRIDSOLVE_BAD_RULES, 0, 0, rules.regions = "\xff"));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 2, 2, rules.extra_unit_count = 1));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 2, 2, (rules.extra_units = units, rules.extra_unit_count = 1)));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 2, 2, (rules.extra_units = units, rules.extra_unit_count = 101)));
    CHECK(REFUSED(GRIDSOLVE_BAD_ARGUMENT, 2, 2, rules.diagonals = 2) && REFUSED(GRIDSOLVE_BAD_ARGUMENT, 2, 2, options.rules = NULL));
    start(3, 3), rules.diagonals = 1;
    CHECK(gridsolve_sudoku_solve_grid(grid[0], 3, 30, 1, NULL, &options) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_sudoku_solve(text, 1, text, NULL, &options) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_sudoku_rate(grid[0], 3, 30, NULL, NULL, NULL, &options) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 2, 3, options.side = 9) && REFUSED(GRIDSOLVE_BAD_RULES, 0, 0, options.side = 7));
    CHECK(REFUSED(GRIDSOLVE_BAD_RULES, 0, 0, options.side = SIZE_MAX));
    start(3, 6);
    CHECK(gridsolve_sudoku_solve_candidates(units, 0, 1, NULL, 0, NULL, &options) == GRIDSOLVE_BAD_ARGUMENT);
}

static void streams(void) {
    gridsolve_run_options run = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    FILE *input = tmpfile(), *output = tmpfile();
    CHECK(input && output);
    start(3, 4);
    run.rules = &rules, run.symbols = "1-12", run.cases = 3, run.format = GRIDSOLVE_FORMAT_PRETTY;
    CHECK_OK(gridsolve_generate(GRIDSOLVE_PROBLEM_SUDOKU, input, &run, &error));
    rewind(input);
    run.rules = NULL, run.symbols = NULL, run.task = GRIDSOLVE_TASK_COUNT, run.threads = 2;
    CHECK_OK(gridsolve_sudoku_run(input, output, &run, &error));
    rules.box_rows = 7, run.rules = &rules;
    CHECK(gridsolve_sudoku_run(input, output, &run, &error) == GRIDSOLVE_BAD_RULES && strstr(error.message, "25 cells"));
    rewind(output);
    CHECK(rest_is(output, "1\n1\n1\n") && !fclose(input));
}

static void *work(void *unused) { return counts(), largest(), windoku(), refusals(), streams(), unused; }

int main(int argc, char **argv) {
    is_light = argc > 1 && !strcmp(argv[1], "light");
    CHECK(!pthread_join(start_on_small_stack(work, NULL), NULL));
    return 0;
}
