/* Stress tests of a function in this process: which functions pass, which mistakes are found, and what
 * the report says. They all run on the smallest stack that the library promises to work on. */
#include "small_stack.h"

static char said[1 << 12];

/* Reads the report into `said` and closes it. Returns whether the report contains this text. */
static int32_t says(FILE *report, const char *text) {
    rewind(report);
    said[fread(said, 1, sizeof said - 1, report)] = 0;
    fclose(report);
    return strstr(said, text) != NULL;
}

struct field_habits {
    /* A place outside the field at which the function also writes. A negative number counts from the
     * field's first cell, and a positive number from its last. */
    ptrdiff_t row, col;
    size_t calls, first_cells, most_rows;
};

static void annotate(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    struct field_habits *habits = user;
    CHECK(stride > cols);
    CHECK_OK(gridsolve_minesweeper_annotate(field, rows, cols, stride));
    if (!habits->calls++) habits->first_cells = rows * cols;
    if (rows > habits->most_rows) habits->most_rows = rows;
    const ptrdiff_t row = habits->row + (habits->row > 0 ? (ptrdiff_t)rows - 1 : 0);
    const ptrdiff_t col = habits->col + (habits->col > 0 ? (ptrdiff_t)cols - 1 : 0);
    if (habits->row || habits->col) field[row * (ptrdiff_t)stride + col] = 0;
}

static void reads_above(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    (void)user;
    gridsolve_minesweeper_annotate(field, rows, cols, stride);
    if (field[0] != '*') field[0] += *(field - stride) == '*';
}

/* Goes wrong for good in the first run whose margin holds mines, so the margin is not to blame. */
static void wrong_when_marked_or_not(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    static int is_broken;
    (void)user;
    is_broken |= field[-1] == '*';
    gridsolve_minesweeper_annotate(field, rows, cols, stride);
    if (is_broken) field[0] = '9';
}

static void gives_numbers(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    (void)rows, (void)cols, (void)stride, (void)user;
    field[0] = 0;
}

static void minesweeper(void) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    struct field_habits right = {0, 0, 0, 0, 0};
    FILE *report = tmpfile();
    options.runs = 9, options.max_size = 30;
    CHECK_OK(gridsolve_minesweeper_stress(annotate, &right, report, &options, &error));
    CHECK(says(report, "passed 9 of 9 runs") && right.first_cells <= 4 && right.most_rows == 30);
    CHECK(right.calls == 3 * 15 + 6 * 28);

    const struct {
        struct field_habits habits;
        const char *says;
    } strays[] = {
        {{-1, 0, 0, 0, 0}, "[-1][0]"}, {{0, -1, 0, 0, 0}, "[0][-1]"}, {{0, 1, 0, 0, 0}, "[0][1]"},
        {{1, 0, 0, 0, 0}, "[1][0]"},   {{2, 2, 0, 0, 0}, "[2][2]"},   {{-2, -1, 0, 0, 0}, "[-2][-1]"},
    };
    for (size_t i = 0; i < sizeof strays / sizeof *strays; i++) {
        struct field_habits habits = strays[i].habits;
        CHECK(gridsolve_minesweeper_stress(annotate, &habits, NULL, &options, &error) == GRIDSOLVE_WRONG_ANSWER);
        CHECK(strstr(error.message, "stray write: case 1: ") && strstr(error.message, strays[i].says));
    }
    report = tmpfile();
    CHECK(gridsolve_minesweeper_stress(reads_above, NULL, report, &options, &error) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(says(report, "so the function reads outside the field\nwrong answer"));
    CHECK(!strcmp(error.message, "wrong answer: case 1, row 1, column 1: expected '0', found '1'"));
    report = tmpfile();
    CHECK(gridsolve_minesweeper_stress(wrong_when_marked_or_not, &right, report, &options, NULL) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(says(report, "run 2 of 9") && !strstr(said, "hint"));
    CHECK(gridsolve_minesweeper_stress(gives_numbers, NULL, NULL, &options, &error) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(strstr(error.message, "found the value 0"));

    /* The library's own function knows only '*' as a mine, so it fails with another character. */
    options.mine = '#', report = tmpfile();
    CHECK(gridsolve_minesweeper_stress(annotate, &right, report, &options, NULL) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(says(report, "expected '#', found '0'") && strstr(said, "kind: ") && strstr(said, "shrunk to 10 bytes"));
    options.mine = 0, options.max_size = 8193;
    CHECK(gridsolve_minesweeper_stress(annotate, &right, NULL, &options, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_minesweeper_stress(NULL, NULL, NULL, NULL, NULL) == GRIDSOLVE_NULL_POINTER);
}

/* A right parity function. But if `user` is set, it raises that flag and gives no result. */
static void check(const int32_t *cells, size_t rows, size_t cols, size_t stride, gridsolve_parity_result *result, void *user) {
    if (user) *(int32_t *)user = 1;
    else CHECK_OK(gridsolve_parity_check_i32(cells, rows, cols, stride, result));
}

static void parity(void) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    int32_t flag = 0;
    options.runs = 6, options.max_size = 20;
    CHECK_OK(gridsolve_parity_stress(check, NULL, NULL, &options, NULL));
    options.judge = "original-single";
    CHECK_OK(gridsolve_parity_stress(check, NULL, NULL, &options, NULL));
    CHECK(gridsolve_parity_stress(check, &flag, NULL, &options, &error) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(strstr(error.message, "none of the three verdicts"));

    /* A failure that was found is reported, though it can no longer be shrunk. */
    FILE *report = tmpfile();
    flag = 0, options.cancel = &flag;
    CHECK(gridsolve_parity_stress(check, &flag, report, &options, NULL) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(says(report, "stopped shrinking at"));
    CHECK(gridsolve_parity_stress(check, NULL, NULL, &options, NULL) == GRIDSOLVE_CANCELLED);
}

struct grid_habits {
    uint32_t diagonals;
    /* Whether the function finds the largest solution instead of the smallest. */
    int32_t mirrors_digits;
    /* Unless this is 0, the function writes it to the first cell after solving. */
    int32_t scribble;
};

static void mirror_digits(int32_t *grid, size_t side, size_t stride) {
    for (size_t cell = 0; cell < side * side; cell++) {
        int32_t *digit = &grid[cell / side * stride + cell % side];
        if (*digit) *digit = (int32_t)side + 1 - *digit;
    }
}

static gridsolve_status solve(int32_t *grid, size_t side, size_t stride, const uint8_t *regions, void *user) {
    const struct grid_habits *habits = user;
    char names[25 * 25 + 1] = "";
    for (size_t cell = 0; cell < side * side; cell++) names[cell] = (char)('A' + regions[cell]);
    const gridsolve_sudoku_rules rules = {.struct_size = sizeof rules, .regions = names, .diagonals = habits->diagonals};
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .smallest = 1, .rules = &rules};
    uint64_t count = 0;
    if (habits->mirrors_digits) mirror_digits(grid, side, stride);
    const gridsolve_status status = gridsolve_sudoku_solve_grid(grid, 0, stride, 2, &count, &options);
    if (habits->mirrors_digits) mirror_digits(grid, side, stride);
    if (habits->scribble) grid[0] = habits->scribble;
    return count > 1 ? GRIDSOLVE_SEVERAL_SOLUTIONS : status;
}

static gridsolve_status says_too_much(int32_t *grid, size_t side, size_t stride, const uint8_t *regions, void *user) {
    return (void)grid, (void)side, (void)stride, (void)regions, (void)user, 77;
}

static void sudoku(void) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    struct grid_habits right = {0, 0, 0}, largest = {0, 1, 0}, scribbles = {0, 0, 10}, diagonal = {1, 0, 0};
    options.runs = 2, options.suite = 1, options.judge = "poj2676";
    CHECK_OK(gridsolve_sudoku_stress(solve, &largest, NULL, &options, NULL));
    CHECK(gridsolve_sudoku_stress(solve, &scribbles, NULL, &options, &error) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(strstr(error.message, "row 1, column 1: expected a digit, found the value 10"));
    CHECK(gridsolve_sudoku_stress(says_too_much, NULL, NULL, &options, &error) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(strstr(error.message, "returned 77"));
    options.judge = "hdu4069";
    CHECK_OK(gridsolve_sudoku_stress(solve, &right, NULL, &options, NULL));
    options.judge = "uva989", options.suite = 2, options.max_size = 2;
    CHECK_OK(gridsolve_sudoku_stress(solve, &right, NULL, &options, NULL));
    CHECK(gridsolve_sudoku_stress(solve, &largest, NULL, &options, NULL) == GRIDSOLVE_WRONG_ANSWER);

    options.judge = "box = '2x2'\ntitle = 'Case {case}: '\npromise = 'nothing'\n"
                    "unique = 'One.'\nseveral = 'Many.'\nnone = 'None.'\nclash = 'Illegal.'";
    options.runs = 6;
    CHECK_OK(gridsolve_sudoku_stress(solve, &right, NULL, &options, NULL));
    options.runs = 2;

    const gridsolve_sudoku_rules rules = {.struct_size = sizeof rules, .box_rows = 2, .box_columns = 3, .diagonals = 1};
    options.judge = NULL, options.max_size = 0, options.rules = &rules;
    CHECK_OK(gridsolve_sudoku_stress(solve, &diagonal, NULL, &options, NULL));
    CHECK(gridsolve_sudoku_stress(solve, &right, NULL, &options, NULL) == GRIDSOLVE_WRONG_ANSWER);
}

static int32_t has_several_lines(const char *text, size_t length, void *user) {
    (void)user;
    return memchr(text, '\n', length - 1) != NULL;
}

/* Shrinks a generated test of each problem, under the judges whose shrinking needs the most stack. */
static void shrinking(void) {
    const struct {
        int32_t problem;
        const char *judge;
    } tests[] = {
        {GRIDSOLVE_PROBLEM_MINESWEEPER, NULL}, {GRIDSOLVE_PROBLEM_PARITY, "cases = 'counted'"},
        {GRIDSOLVE_PROBLEM_SUDOKU, NULL},      {GRIDSOLVE_PROBLEM_SUDOKU, "hdu4069"},
        {GRIDSOLVE_PROBLEM_SUDOKU, "box = '2x3'"}, {GRIDSOLVE_PROBLEM_SUDOKU, "uva989"},
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        const gridsolve_run_options options = {.struct_size = sizeof options, .judge = tests[i].judge, .cases = 2, .suite = 1};
        FILE *input = tmpfile(), *shrunk = tmpfile();
        CHECK_OK(gridsolve_generate(tests[i].problem, input, &options, NULL));
        const long input_length = ftell(input);
        rewind(input);
        CHECK_OK(gridsolve_shrink(tests[i].problem, input, shrunk, has_several_lines, NULL, &options, NULL));
        CHECK(ftell(shrunk) < input_length);
        rewind(shrunk);
        CHECK_OK(gridsolve_validate(tests[i].problem, shrunk, &options, NULL));
        fclose(input);
        fclose(shrunk);
    }
}

static void *run_all(void *unused) {
    minesweeper();
    parity();
    sudoku();
    shrinking();
    return unused;
}

int main(void) { return pthread_join(start_on_small_stack(run_all, NULL), NULL); }
