/* Makes each allocation of every library function fail in turn. The call must then return
 * GRIDSOLVE_NO_MEMORY, or give exactly the same results as with enough memory. */
#include "check.h"
#include <errno.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);

/* The allocation to fail, counted from 1 while armed, and whether all later ones fail too. */
static long victim, allocations, is_armed, stays_out;

static int fails(void) {
    if (!__atomic_load_n(&is_armed, __ATOMIC_RELAXED)) return 0;
    const long number = __atomic_add_fetch(&allocations, 1, __ATOMIC_RELAXED);
    return (number == victim || (stays_out && number > victim)) && (errno = ENOMEM);
}

void *malloc(size_t size) { return fails() ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return fails() ? NULL : __libc_calloc(count, size); }
void *realloc(void *old, size_t size) { return fails() ? NULL : __libc_realloc(old, size); }
int posix_memalign(void **block, size_t alignment, size_t size) {
    return fails() || !(*block = __libc_memalign(alignment, size)) ? ENOMEM : 0;
}

/* All that a call gives. It is zeroed before each. */
static struct {
    gridsolve_status status, statuses[32];
    gridsolve_diagnostic error;
    gridsolve_parity_result parity;
    uint64_t count, heard;
    int32_t grid[256];
    uint16_t masks[256];
    char text[1 << 16];
} got, expected;

static void hear(const char *text) {
    while (*text) got.heard = got.heard * 31 + (unsigned char)*text++;
}

static void on_warning(const gridsolve_diagnostic *warning, void *user) { (void)user, hear(warning->message); }
static int32_t on_step(const gridsolve_sudoku_step *step, void *user) { return (void)user, hear(step->text), 0; }
static int32_t on_solution(const int32_t *grid, void *user) { return (void)user, (got.heard += grid[80]) > 200; }

static int batch_ran_out(void) {
    for (int i = 0; i < 32; i++)
        if (got.statuses[i] == GRIDSOLVE_NO_MEMORY) return 1;
    return 0;
}

/* The first round has memory enough, and shows what is right. */
#define SURVIVES(right_status, set_up, call, clean_up)                                             \
    for (long round = 0, is_done = 0; !is_done; round++) {                                         \
        memset(&got, 0, sizeof got);                                                               \
        set_up;                                                                                    \
        victim = (round + 1) / 2, stays_out = round % 2, allocations = 0, is_armed = 1;            \
        got.status = (call);                                                                       \
        is_armed = 0;                                                                              \
        clean_up;                                                                                  \
        if (round == 0) memcpy(&expected, &got, sizeof got);                                       \
        CHECK(expected.status == (right_status));                                                  \
        CHECK(got.status == GRIDSOLVE_NO_MEMORY || batch_ran_out() || !memcmp(&got, &expected, sizeof got)); \
        refusals += got.status == GRIDSOLVE_NO_MEMORY;                                             \
        is_done = allocations < victim;                                                            \
    }

static long refusals;
static FILE *files[3];

static void open_files(const char *first, const char *second) {
    files[0] = file_with(first), files[1] = file_with(second), files[2] = file_with(second);
}

static void close_files(void) {
    rewind(files[1]);
    CHECK(fread(got.text, 1, sizeof got.text, files[1]) < sizeof got.text);
    for (int i = 0; i < 3; i++) fclose(files[i]);
}

static void arrays(void) {
    static char wide[2][4000], puzzles[32][81];
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .threads = 2, .smallest = 1};
    int32_t grid[81], large[256];
    size_t cells[2];
    to_grid(PUZZLE, grid);
    for (int i = 0; i < 32; i++) memcpy(puzzles[i], i % 8 ? PUZZLE : EMPTY, 81);
#define WORKS(set_up, call) SURVIVES(GRIDSOLVE_OK, set_up, call, )
    WORKS(, gridsolve_minesweeper_annotate(got.text, 2, 4000, 4000));
    WORKS(, gridsolve_minesweeper_count((uint8_t *)wide, 2, 4000, 4000, (uint8_t *)got.text, 4000));
    WORKS(, gridsolve_parity_check_i32(got.grid, 1, 256, 256, &got.parity));
    WORKS(, gridsolve_parity_check(wide, GRIDSOLVE_CELLS_BYTE, 2, 4000, 4000, &got.parity));
    WORKS(got.text[7] = 1, gridsolve_parity_repair(got.text, GRIDSOLVE_CELLS_BYTE, 2, 4000, 4000, NULL));
    WORKS(got.text[7] = 1, gridsolve_parity_encode(got.text, GRIDSOLVE_CELLS_BYTE, 2, 4000, 4000));
    char *const two_rows[2] = {got.text, got.text + 4000}, *board[9];
    for (int row = 0; row < 9; row++) board[row] = got.text + 9 * row;
    WORKS(memset(got.text, '.', 8000), gridsolve_minesweeper_annotate_rows(two_rows, 2, 4000, &got.error));
    SURVIVES(GRIDSOLVE_BAD_CELL, , gridsolve_minesweeper_annotate_rows(two_rows, 2, 4000, &got.error), );
    WORKS(, gridsolve_parity_check_rows(two_rows, GRIDSOLVE_CELLS_BYTE, 2, 4000, &got.parity));
    WORKS(got.text[7] = 1, gridsolve_parity_repair_rows(two_rows, GRIDSOLVE_CELLS_BYTE, 2, 4000, NULL));
    WORKS(got.text[7] = 1, gridsolve_parity_encode_rows(two_rows, GRIDSOLVE_CELLS_BYTE, 2, 4000));
    WORKS(, gridsolve_sudoku_solve_rows(board, GRIDSOLVE_CELLS_BYTE, 1000, board, &got.count, &options));
    WORKS(, gridsolve_sudoku_solve(EMPTY, 1000, got.text, &got.count, &options));
    WORKS(, gridsolve_sudoku_solve_batch(puzzles[0], 32, 81, 2, got.text, NULL, got.statuses, &options));
    WORKS(, gridsolve_sudoku_solve_i32(got.grid, 9));
    WORKS(, gridsolve_sudoku_solve_grid(got.grid, 4, 16, 3, &got.count, &options));
    WORKS(memset(got.masks, 0xff, sizeof got.masks),
          gridsolve_sudoku_solve_candidates(got.masks, 4, 2, got.grid, 16, &got.count, &options));
    WORKS(, gridsolve_sudoku_enumerate(got.grid, 3, 9, on_solution, NULL, &got.count, NULL));
    WORKS(, gridsolve_sudoku_verify(grid, NULL, 3, 9, cells));
    WORKS(, gridsolve_sudoku_candidates(grid, 3, 9, got.masks));
    WORKS(, gridsolve_sudoku_generate(got.grid, 3, 9, 1, 0, GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES, NULL));
    WORKS(, gridsolve_sudoku_generate(got.grid, 2, 4, 1, 0, 0, NULL));
    WORKS(to_grid(SOLUTION, got.grid), gridsolve_sudoku_minimize(got.grid, 3, 9, 0, NULL));
    WORKS(, gridsolve_sudoku_rate(grid, 3, 9, got.grid, on_step, NULL, NULL));
    WORKS(, gridsolve_sudoku_solve(EMPTY, 9000, NULL, &got.count, NULL));
    WORKS(, gridsolve_sudoku_hint(PUZZLE, NULL, on_step, NULL, NULL));
    WORKS((memcpy(got.text, SOLUTION, 81), got.text[0] = '3'), gridsolve_sudoku_hint(got.text, NULL, on_step, NULL, NULL));
    WORKS(, gridsolve_sudoku_canonical(PUZZLE, got.text));
    CHECK_OK(gridsolve_sudoku_generate(large, 2, 4, 1, 0, 0, NULL));
    WORKS(, gridsolve_sudoku_rate(large, 2, 4, got.grid, on_step, NULL, NULL));
    const uint16_t unit[6] = {5, 4, 3, 2, 1, 0};
    const gridsolve_sudoku_rules rules = {sizeof rules, "aaabbb aacbbd acccbd eccddd eeefdf eeffff", unit, 1, 0, 0, 0};
    const gridsolve_sudoku_options ruled = {.struct_size = sizeof ruled, .smallest = 1, .rules = &rules};
    WORKS(, gridsolve_sudoku_solve_grid(got.grid, 0, 6, 100, &got.count, &ruled));
    WORKS(, gridsolve_sudoku_generate(got.grid, 0, 6, 1, 0, 0, &ruled));
    WORKS(, gridsolve_sudoku_verify_grid(got.grid, NULL, 0, 6, cells, &ruled));
    CHECK_OK(gridsolve_sudoku_generate(large, 0, 6, 1, 0, GRIDSOLVE_DIFFICULTY_SEARCH, &ruled));
    gridsolve_sudoku_options all = ruled;
    all.techniques = GRIDSOLVE_TECHNIQUES_ALL;
    WORKS(, gridsolve_sudoku_generate(got.grid, 0, 6, 1, 0, GRIDSOLVE_DIFFICULTY_SEARCH, &ruled));
    WORKS(, gridsolve_sudoku_rate(large, 0, 6, got.grid, on_step, NULL, &all));
    WORKS(, gridsolve_sudoku_marks(large, 0, 6, (uint32_t *)got.grid, &ruled));
    WORKS(, gridsolve_sudoku_read_text(PUZZLE, 9, 9, NULL, got.grid, got.text, &got.error));
    SURVIVES(GRIDSOLVE_BAD_CELL, , gridsolve_sudoku_read_text("1..A", 2, 2, NULL, got.grid, got.text, &got.error), );
    SURVIVES(GRIDSOLVE_BAD_CELL, , gridsolve_check_text(GRIDSOLVE_TEXT_FIELD, "#.", 1, 2, 2, &got.error), );
    WORKS(, gridsolve_sudoku_parse("Title\n" PUZZLE, 87, got.text, NULL, &got.error));
    SURVIVES(GRIDSOLVE_BAD_TEXT, , gridsolve_sudoku_parse("12 3", 4, got.text, NULL, &got.error), );
}

typedef gridsolve_status run_function(FILE *, FILE *, const gridsolve_run_options *, gridsolve_diagnostic *);

static void runs(gridsolve_status status, run_function *run, gridsolve_run_options options, const char *input) {
    options.struct_size = sizeof options, options.on_warning = on_warning;
    SURVIVES(status, open_files(input, ""), run(files[0], files[1], &options, &got.error), close_files());
}

static ptrdiff_t fails_to_read(char *buffer, size_t room, void *user) { return (void)buffer, (void)room, (void)user, -1; }

static void programs(void) {
    const gridsolve_run_options plain = GRIDSOLVE_RUN_OPTIONS_INIT;
    const char *collections[] = {
        "id,puzzle\n1," PUZZLE "\n2," CLASHING "\n3," TWO_SOLUTIONS "\n4,12\n",
        "Week 1\n" PUZZLE " 7.2\n\xc3\xa9 and more\n" UNSOLVABLE "\n1 2 3\n",
        ",,,,,,,,\n1,,,,,,,,\n,,,,,,,,\n2,N/A,,,,,,,\n",
        "Title, week\n1," PUZZLE "\nHard ones\n2,\n",
        "id,puzzle\n1,1..4..1..1..4.2.\n2,11..............\n3,12\n",
        "Grid 1\n1..4\n..1.\n.1..\n4.2.\nGrid 2\n1..5\n",
        "0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n",
        "Grid 1\n1........\n\n.........\nGrid 2\n",
        "Puzzle: " PUZZLE "\nSolution: " SOLUTION "\nSolution: " SOLUTION "\n",
        "puzzle,type,note\n" PUZZLE ",a,\"\n" CLASHING ",b,\"\n" PUZZLE ",killer,\n",
        "[{\"id\": \"\\u00e9\", \"grid\": \"" PUZZLE "\"}, [[1, 2]], {\"grid\": 7}]",
    };
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_minesweeper_run, plain, "2 2\n*?\n?\n?\n1 1\n*\n2 two\n");
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_minesweeper_run, plain, "1 2\n#.\n");
    runs(GRIDSOLVE_BAD_ARGUMENT, gridsolve_minesweeper_run, (gridsolve_run_options){.mine = '1'}, "");
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_parity_run, plain, "2 3\n");
    runs(GRIDSOLVE_OK, gridsolve_parity_run, plain, "2\n0 3\n3 0\n2\n01\n10\n0\n");
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_parity_run, plain, "1\n99999999999\n");
    runs(GRIDSOLVE_BAD_ARGUMENT, gridsolve_parity_run, (gridsolve_run_options){.judge = "POJ"}, "");
    const char *bad_descriptions[] = {"titel = 'x'", "title = \"x", "cases = [1]", "cases = 'many'", "base = 'poj'", "symbols = '0-F'"};
    for (size_t i = 0; i < sizeof bad_descriptions / sizeof *bad_descriptions; i++)
        runs(GRIDSOLVE_BAD_ARGUMENT, gridsolve_sudoku_run, (gridsolve_run_options){.judge = bad_descriptions[i]}, "");
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_parity_run, (gridsolve_run_options){.judge = "cases = 'counted'"}, "2\n1\n0\n");
    runs(GRIDSOLVE_OK, gridsolve_sudoku_run, (gridsolve_run_options){.judge = "box = '2x2'", .threads = 2},
         "2\n1 0 0 4 0 0 1 0 0 1 0 0 4 0 2 0\n1 2 3 4 0 0 0 0 0 0 0 0 0 0 0 0\n");
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_sudoku_run, (gridsolve_run_options){.judge = "poj3076"}, "AZ");
    runs(GRIDSOLVE_OK, gridsolve_sudoku_run, (gridsolve_run_options){.judge = "uva989"}, "2\n1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0");
    const gridsolve_sudoku_rules bad = {.struct_size = sizeof bad, .regions = "aaab"};
    runs(GRIDSOLVE_BAD_RULES, gridsolve_sudoku_run, (gridsolve_run_options){.rules = &bad}, "");
    runs(GRIDSOLVE_BAD_ARGUMENT, gridsolve_sudoku_run, (gridsolve_run_options){.symbols = "AA"}, "");
    runs(GRIDSOLVE_OK, gridsolve_sudoku_run, (gridsolve_run_options){.threads = 2, .symbols = "A-D"}, "A...............\n");
    runs(GRIDSOLVE_BUDGET_SPENT, gridsolve_sudoku_run, (gridsolve_run_options){.budget = 1}, EMPTY);
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_sudoku_run, (gridsolve_run_options){.pencil_marks = 1}, "123456789x");
    for (int32_t task = GRIDSOLVE_TASK_SCORE; task <= GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM; task++)
        runs(GRIDSOLVE_OK, gridsolve_sudoku_run, (gridsolve_run_options){.task = task, .threads = 2}, PUZZLE "\n");
    runs(GRIDSOLVE_WRONG_ANSWER, gridsolve_sudoku_run, (gridsolve_run_options){.task = GRIDSOLVE_TASK_VERIFY},
         "a,b\n" PUZZLE "," SOLUTION "\n" PUZZLE ",12\n");
    runs(GRIDSOLVE_OK, gridsolve_sudoku_run, (gridsolve_run_options){.task = GRIDSOLVE_TASK_VERIFY},
         "{\"puzzle\": \"1..4..1..1..4.2.\", \"reply\": \"So:\\n1234\\n3412\\n2143\\n4321\"}");
    runs(GRIDSOLVE_NO_SOLUTION, gridsolve_sudoku_run, (gridsolve_run_options){.judge = "poj3074"}, CLASHING "\n");
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_parity_run, plain, "2\n0 0\n0\n0\n");
    runs(GRIDSOLVE_BAD_ARGUMENT, gridsolve_sudoku_run, (gridsolve_run_options){.task = GRIDSOLVE_TASK_HINT, .givens = "12"}, PUZZLE);
    for (int32_t task = GRIDSOLVE_TASK_SOLVE; task <= GRIDSOLVE_TASK_MINIMIZE; task++)
        for (size_t i = 0; i < sizeof collections / sizeof *collections; i++) {
            const gridsolve_run_options options = {.task = task, .format = GRIDSOLVE_FORMAT_PRETTY};
            runs(GRIDSOLVE_BAD_TEXT, gridsolve_sudoku_run, options, collections[i]);
        }
    for (size_t i = 0; i < sizeof collections / sizeof *collections; i++) {
        const gridsolve_run_options options = {.keep = GRIDSOLVE_KEEP_RECORDS | GRIDSOLVE_KEEP_GOING};
        runs(GRIDSOLVE_BAD_TEXT, gridsolve_sudoku_run, options, collections[i]);
    }
    runs(GRIDSOLVE_BAD_TEXT, gridsolve_sudoku_run, (gridsolve_run_options){.column = "c"}, collections[0]);
    FILE *in = file_with("1\n0\n0\n"), *read_only = fopen("/dev/null", "r");
    SURVIVES(GRIDSOLVE_IO_ERROR, rewind(in), gridsolve_parity_run(in, read_only, NULL, &got.error), );
    const gridsolve_stream broken = {.on_read = fails_to_read};
    const gridsolve_run_options options = {.struct_size = sizeof options, .input_stream = &broken};
    SURVIVES(GRIDSOLVE_IO_ERROR, , gridsolve_parity_run(NULL, read_only, &options, &got.error), );
    fclose(in), fclose(read_only);
}

static int32_t is_long(const char *text, size_t length, void *user) { return (void)user, hear(text), length > 12; }

static void test_data(int32_t problem, const char *judge, run_function *run, int32_t suite) {
    const gridsolve_run_options options = {
        .struct_size = sizeof options, .judge = judge, .cases = 2, .max_size = 3, .suite = suite};
    static char input[1 << 12], output[1 << 12];
#define GIVES(status, first, second, call) SURVIVES(status, open_files(first, second), call, close_files())
    GIVES(GRIDSOLVE_OK, "", "", gridsolve_generate(problem, files[1], &options, &got.error));
    memcpy(input, got.text, sizeof input - 1);
    GIVES(GRIDSOLVE_OK, input, "", run(files[0], files[1], &options, &got.error));
    memcpy(output, got.text, sizeof output - 1);
    GIVES(GRIDSOLVE_OK, input, "", gridsolve_validate(problem, files[0], &options, &got.error));
    GIVES(GRIDSOLVE_INVALID_INPUT, output, "", gridsolve_validate(problem, files[0], &options, &got.error));
#define JUDGED(answer) gridsolve_check(problem, files[0], files[1], answer, &options, &got.error)
    GIVES(GRIDSOLVE_OK, input, output, JUDGED(files[2]));
    GIVES(GRIDSOLVE_WRONG_ANSWER, input, "no\n", JUDGED(NULL));
    GIVES(GRIDSOLVE_INVALID_ANSWER, input, "no\n", JUDGED(files[2]));
    GIVES(GRIDSOLVE_OK, input, "", gridsolve_shrink(problem, files[0], files[1], is_long, NULL, &options, &got.error));
    *strchr(output, '\n') = ' ';
    GIVES(GRIDSOLVE_PRESENTATION_ERROR, input, output, JUDGED(files[2]));
}

/* Three wrong functions for the stress tests. Each is right only on the most trivial cases. */
static void counts_no_mine(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    (void)user;
    for (size_t cell = 0; cell < rows * cols; cell++)
        if (field[cell / cols * stride + cell % cols] == '.') field[cell / cols * stride + cell % cols] = '0';
}

static void says_even(const int32_t *cells, size_t rows, size_t cols, size_t stride, gridsolve_parity_result *result, void *user) {
    (void)cells, (void)rows, (void)cols, (void)stride, (void)user;
    result->verdict = GRIDSOLVE_PARITY_EVEN;
}

static gridsolve_status fills_nothing(int32_t *grid, size_t side, size_t stride, const uint8_t *regions, void *user) {
    return (void)grid, (void)side, (void)stride, (void)regions, (void)user, GRIDSOLVE_OK;
}

static void functions(void) {
    gridsolve_run_options options = {.struct_size = sizeof options, .max_size = 2, .max_cases = 3, .runs = 6};
#define CATCHES(harness, function) GIVES(GRIDSOLVE_WRONG_ANSWER, "", "", harness(function, NULL, files[1], &options, &got.error))
    CATCHES(gridsolve_minesweeper_stress, counts_no_mine);
    CATCHES(gridsolve_parity_stress, says_even);
    options.judge = "uva989";
    CATCHES(gridsolve_sudoku_stress, fills_nothing);
    options.judge = "seconds = 60";
    options.isolate = 1;
    options.max_size = options.max_cases = 1;
    CATCHES(gridsolve_parity_stress, says_even);
}

int main(void) {
    /* The first call reads the environment. */
    stays_out = is_armed = 1;
    CHECK(*gridsolve_backend() && *gridsolve_version() && *gridsolve_status_message(0));
    is_armed = 0;
    arrays();
    programs();
    functions();
    for (int32_t suite = 1; suite <= 2; suite++) {
        test_data(GRIDSOLVE_PROBLEM_MINESWEEPER, NULL, gridsolve_minesweeper_run, suite);
        test_data(GRIDSOLVE_PROBLEM_PARITY, NULL, gridsolve_parity_run, suite);
        test_data(GRIDSOLVE_PROBLEM_SUDOKU, "poj2676", gridsolve_sudoku_run, suite);
        test_data(GRIDSOLVE_PROBLEM_SUDOKU, "uva989", gridsolve_sudoku_run, suite);
    }
    test_data(GRIDSOLVE_PROBLEM_PARITY, "cases = 'counted'\ntitle = 'Case {case}: '", gridsolve_parity_run, 1);
    test_data(GRIDSOLVE_PROBLEM_SUDOKU, "hdu4069", gridsolve_sudoku_run, 1);
    /* Otherwise the library has not been using the functions above. */
    CHECK(refusals > 100);
    return 0;
}
