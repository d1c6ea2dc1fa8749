/* Tests the Sudoku tools on puzzles that are not the standard 9x9: generating with a difficulty,
 * rating, pencil marks, hints and verifying. They run on a thread with the smallest stack that
 * gridsolve.h says is enough. The argument "light" leaves out the 25x25 puzzle. */
#include "small_stack.h"

static gridsolve_sudoku_options options;
static int32_t puzzle[625], solution[625], grid[625];
static uint32_t marks[625];
static int32_t side, steps, placements, last_technique;
static int is_light;

static void spell(const int32_t *digits, char *text) {
    for (int32_t cell = 0; cell < side * side; cell++) text[cell] = ".123456789ABCDEFGHIJKLMNOP"[digits[cell]];
    text[side * side] = 0;
}

/* Checks that a step agrees with the solution, and applies the step to `grid` and `marks`. */
static int32_t take(const gridsolve_sudoku_step *step, void *user) {
    (void)user, steps++, last_technique = step->technique;
    for (int32_t cell = 0; cell < side * side; cell++) {
        CHECK(!(step->removed_marks[cell] >> (solution[cell] - 1) & 1));
        CHECK(step->removed[cell] == (uint16_t)step->removed_marks[cell]);
        marks[cell] &= ~step->removed_marks[cell];
    }
    if (step->cell < 0) return 0;
    CHECK(step->digit == solution[step->cell]);
    grid[step->cell] = step->digit, placements++;
    return 0;
}

static int is_solved(void) { return !memcmp(grid, solution, sizeof(int32_t) * side * side); }

static void start_game(void) {
    memcpy(grid, puzzle, sizeof grid);
    CHECK_OK(gridsolve_sudoku_marks(puzzle, 0, side, marks, &options));
}

static void rates(int32_t level) {
    gridsolve_sudoku_options marked = options;
    int32_t difficulty, blank[625] = {0};
    for (marked.techniques = 0; marked.techniques <= GRIDSOLVE_TECHNIQUES_ALL; marked.techniques++) {
        start_game();
        CHECK_OK(gridsolve_sudoku_rate(puzzle, 0, side, &difficulty, take, NULL, &marked));
        CHECK(difficulty == level && is_solved());
    }
    start_game();
    marked.techniques = 0, marked.marks = marks;
    CHECK(gridsolve_sudoku_rate(blank, 0, side, &difficulty, NULL, NULL, &marked) == GRIDSOLVE_OK && difficulty == level);
    CHECK(gridsolve_sudoku_solve_candidates(NULL, 0, 2, grid, side, NULL, &marked) == GRIDSOLVE_OK && is_solved());
}

static void hints(void) {
    gridsolve_sudoku_options marked = options;
    char givens[626], entries[626];
    spell(puzzle, givens);
    for (start_game(); !is_solved();) {
        spell(grid, entries), placements = 0;
        CHECK(gridsolve_sudoku_hint(entries, NULL, take, NULL, &options) == GRIDSOLVE_OK && placements == 1);
    }
    marked.marks = marks, marked.entries = entries;
    for (start_game(); !is_solved();) {
        spell(grid, entries), steps = 0;
        CHECK(gridsolve_sudoku_hint(NULL, NULL, take, NULL, &marked) == GRIDSOLVE_OK && steps == 1);
    }

    const int32_t blank = (int32_t)strcspn(givens, ".");
    start_game();
    grid[blank] = solution[blank] % side + 1, spell(grid, entries);
    CHECK_OK(gridsolve_sudoku_hint(givens, NULL, take, NULL, &marked));
    CHECK(last_technique == GRIDSOLVE_TECHNIQUE_MISTAKE && grid[blank] == solution[blank]);
    entries[0] = 'Q';
    CHECK(gridsolve_sudoku_hint(givens, NULL, take, NULL, &marked) == GRIDSOLVE_BAD_CELL);
}

static int32_t keep_text(const gridsolve_sudoku_step *step, void *text) {
    strcpy(text, step->text);
    return 1;
}

static void writes_steps_in_any_symbols(void) {
    gridsolve_sudoku_options small = GRIDSOLVE_SUDOKU_OPTIONS_INIT;
    char text[64];
    small.side = 4, small.step_symbols = "0-3";
    CHECK_OK(gridsolve_sudoku_hint("123434122143432.", NULL, keep_text, text, &small));
    CHECK(!strcmp(text, "full house in row 4: r4c4=0"));
    small.step_symbols = "ABC";
    CHECK(gridsolve_sudoku_hint("123434122143432.", NULL, keep_text, text, &small) == GRIDSOLVE_BAD_ARGUMENT);
}

static void verifies(void) {
    gridsolve_run_options run = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    char cells[626], answer[626];
    FILE *input = tmpfile(), *output = tmpfile();
    CHECK(input && output);
    spell(puzzle, cells), spell(solution, answer);
    fprintf(input, "puzzle,solution,mine\n%s,%s,%s\n%s,%s,%s\n", cells, answer, answer, cells, answer, cells);
    fprintf(input, "%s,%s,%c%s\n", cells, answer, answer[1], answer + 1);
    rewind(input);
    run.task = GRIDSOLVE_TASK_VERIFY, run.rules = options.rules, run.answer_column = "mine";
    CHECK(gridsolve_sudoku_run(input, output, &run, &error) == GRIDSOLVE_WRONG_ANSWER && error.line == 3);
    rewind(output);
    CHECK(rest_is(output, "right\nunfinished\nwrong\n") && !fclose(input));
}

static void tools(int32_t size, const gridsolve_sudoku_rules *rules, int32_t level) {
    options = (gridsolve_sudoku_options)GRIDSOLVE_SUDOKU_OPTIONS_INIT;
    side = size, options.side = (size_t)size, options.rules = rules;
    CHECK_OK(gridsolve_sudoku_generate(puzzle, 0, side, 1, 0, level, &options));
    memcpy(solution, puzzle, sizeof solution);
    CHECK_OK(gridsolve_sudoku_solve_grid(solution, 0, side, 1, NULL, &options));
    rates(level), hints(), verifies();
}

static void *work(void *unused) {
    uint16_t windows[36];
    for (int at = 0; at < 36; at++) windows[at] = (uint16_t)(10 + at / 18 * 36 + at / 9 % 2 * 4 + at % 9 / 3 * 9 + at % 3);
    const gridsolve_sudoku_rules windoku = {.struct_size = sizeof windoku, .extra_units = windows, .extra_unit_count = 4};
    const gridsolve_sudoku_rules diagonal = {.struct_size = sizeof diagonal, .diagonals = 1};
    const gridsolve_sudoku_rules jigsaw = {.struct_size = sizeof jigsaw, .regions = "aaabbb aacbbd acccbd eccddd eeefdf eeffff"};
    tools(6, NULL, GRIDSOLVE_DIFFICULTY_SEARCH);
    tools(6, &jigsaw, GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES);
    tools(9, &diagonal, GRIDSOLVE_DIFFICULTY_SEARCH);
    tools(9, &windoku, GRIDSOLVE_DIFFICULTY_SUBSETS);
    if (!is_light) tools(25, NULL, GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES);

    /* Computing a score needs more stack than the other tools, so it is tested here too. */
    gridsolve_sudoku_options all = {.struct_size = sizeof all, .techniques = GRIDSOLVE_TECHNIQUES_ALL};
    int32_t score;
    to_grid(PUZZLE, puzzle);
    CHECK(gridsolve_sudoku_rate(puzzle, 3, 9, &score, NULL, NULL, &all) == GRIDSOLVE_OK && score == 45);
    return unused;
}

int main(int argc, char **argv) {
    writes_steps_in_any_symbols();
    is_light = argc > 1 && !strcmp(argv[1], "light");
    CHECK(!pthread_join(start_on_small_stack(work, NULL), NULL));
    return 0;
}
