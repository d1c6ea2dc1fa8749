/* Tests the C functions for standard Sudokus: parsing, verifying, candidates, generating, rating,
 * hints and equivalent puzzles. */
#include "check.h"

static void parses(void) {
    const char text[] = "puzzle,solution\r\n" PUZZLE "," SOLUTION "\r\n" CLASHING "\r\n# the end\r\n";
    char puzzle[81];
    size_t first, second;
    gridsolve_diagnostic error;
    CHECK_OK(gridsolve_sudoku_parse(text, strlen(text), puzzle, &first, &error));
    CHECK(!memcmp(puzzle, PUZZLE, 81) && first == 17 + 165 && !error.message[0]);
    CHECK_OK(gridsolve_sudoku_parse(text + first, strlen(text + first), puzzle, &second, NULL));
    CHECK(!memcmp(puzzle, CLASHING, 81) && second == 83);
    CHECK(gridsolve_sudoku_parse(text + first + second, 11, puzzle, NULL, NULL) == GRIDSOLVE_BAD_TEXT);
    CHECK(gridsolve_sudoku_parse(PUZZLE, 80, puzzle, NULL, &error) == GRIDSOLVE_BAD_TEXT);
    CHECK(error.line == 1 && strstr(error.message, "found 80"));
    CHECK(gridsolve_sudoku_parse("no solution\n1", 13, puzzle, &first, NULL) == GRIDSOLVE_NO_SOLUTION && first == 12);
}

static void verifies(void) {
    int32_t puzzle[81], filled[81];
    size_t cells[2];
    to_grid(CLASHING, puzzle);
    CHECK(gridsolve_sudoku_verify(puzzle, NULL, 3, 9, cells) == GRIDSOLVE_CONFLICT && cells[0] == 0 && cells[1] == 36);
    to_grid(PUZZLE, puzzle), to_grid(SOLUTION, filled);
    CHECK_OK(gridsolve_sudoku_verify(puzzle, filled, 3, 9, NULL));
    filled[0] = filled[2];
    CHECK(gridsolve_sudoku_verify(puzzle, filled, 3, 9, cells) == GRIDSOLVE_CONFLICT && cells[0] == 0 && cells[1] == 2);
    filled[1] = filled[3];
    CHECK(gridsolve_sudoku_verify(puzzle, filled, 3, 9, cells) == GRIDSOLVE_WRONG_ANSWER && cells[0] == 1);
}

static void solves_from_candidates(void) {
    const int32_t small[16] = {1, 0, 0, 0, 0, 0, 0, 2};
    int32_t grid[81];
    uint16_t masks[81];
    uint64_t count;
    CHECK_OK(gridsolve_sudoku_candidates(small, 2, 4, masks));
    CHECK(masks[0] == 1 && masks[1] == 14 && masks[2] == 12 && masks[8] == 14 && masks[10] == 15);
    to_grid(PUZZLE, grid);
    CHECK_OK(gridsolve_sudoku_candidates(grid, 3, 9, masks));
    CHECK_OK(gridsolve_sudoku_solve_candidates(masks, 3, 9, grid, 9, &count, NULL));
    CHECK(count == 1 && grid_is(grid, SOLUTION));
    for (int cell = 0; cell < 81; cell++) masks[cell] = cell == 80 ? 0 : 511;
    CHECK(gridsolve_sudoku_solve_candidates(masks, 3, 9, NULL, 0, &count, NULL) == GRIDSOLVE_NO_SOLUTION && !count);
    masks[80] = 512;
    CHECK(gridsolve_sudoku_solve_candidates(masks, 3, 9, NULL, 0, NULL, NULL) == GRIDSOLVE_BAD_CELL);
}

static int fish_seen;

static int32_t apply(const gridsolve_sudoku_step *step, void *grid) {
    if (step->cell >= 0) ((int32_t *)grid)[step->cell] = step->digit;
    if (step->technique == GRIDSOLVE_TECHNIQUE_FISH) {
        unsigned removed = 0;
        for (int cell = 0; cell < 81; cell++) removed |= step->removed[cell];
        CHECK(removed == step->digits && (strstr(step->text, "x-wing") || strstr(step->text, "fish")));
        fish_seen++;
    }
    return 0;
}

static void generates_and_rates(void) {
    int32_t puzzle[81], filled[81], difficulty;
    CHECK_OK(gridsolve_sudoku_generate(puzzle, 3, 9, 1, GRIDSOLVE_SYMMETRY_MIRROR, GRIDSOLVE_DIFFICULTY_FISH, NULL));
    for (int cell = 0; cell < 81; cell++) CHECK(!puzzle[cell] == !puzzle[cell / 9 * 9 + 8 - cell % 9]);
    memcpy(filled, puzzle, sizeof filled);
    CHECK_OK(gridsolve_sudoku_rate(puzzle, 3, 9, &difficulty, apply, filled, NULL));
    CHECK(difficulty == GRIDSOLVE_DIFFICULTY_FISH && fish_seen);
    CHECK_OK(gridsolve_sudoku_verify(puzzle, filled, 3, 9, NULL));
    CHECK(gridsolve_sudoku_generate(puzzle, 1, 1, 1, 0, GRIDSOLVE_DIFFICULTY_FISH, NULL) == GRIDSOLVE_BUDGET_SPENT);
    CHECK(gridsolve_sudoku_generate(puzzle, 3, 9, 1, -1, 0, NULL) == GRIDSOLVE_BAD_ARGUMENT);

    to_grid(PUZZLE, puzzle);
    puzzle[0] = SOLUTION[0] - '0';
    CHECK(gridsolve_sudoku_minimize(puzzle, 3, 9, 0, NULL) == GRIDSOLVE_OK && grid_is(puzzle, PUZZLE));
    to_grid(TWO_SOLUTIONS, puzzle);
    CHECK(gridsolve_sudoku_minimize(puzzle, 3, 9, 0, NULL) == GRIDSOLVE_SEVERAL_SOLUTIONS);
    CHECK(gridsolve_sudoku_rate(puzzle, 3, 9, NULL, NULL, NULL, NULL) == GRIDSOLVE_SEVERAL_SOLUTIONS);
}

static int32_t hardest, links_seen, mistake_at;

static int32_t follow(const gridsolve_sudoku_step *step, void *user) {
    (void)user;
    CHECK(step->pattern_length > 0);
    for (int32_t i = 0; i < (int32_t)step->pattern_length; i++) {
        const gridsolve_sudoku_mark mark = step->pattern[i];
        CHECK(mark.cell < 81 && mark.digit >= 1 && mark.digit <= 9 && mark.cause < i);
        if (mark.cause >= 0) CHECK(++links_seen && step->pattern[mark.cause].role != mark.role);
    }
    if (step->score > hardest) hardest = step->score;
    mistake_at = step->technique == GRIDSOLVE_TECHNIQUE_MISTAKE ? step->cell : -1;
    return 0;
}

static void scores_and_hints(void) {
    gridsolve_sudoku_options options = {.struct_size = sizeof options, .techniques = GRIDSOLVE_TECHNIQUES_ALL};
    int32_t grid[81], score, again;
    uint16_t marks[81];
    to_grid(PUZZLE, grid);
    CHECK_OK(gridsolve_sudoku_rate(grid, 3, 9, &score, follow, NULL, &options));
    CHECK_OK(gridsolve_sudoku_rate(grid, 3, 9, &again, NULL, NULL, &options));
    CHECK(score == hardest && again == score && score > 40 && links_seen);
    CHECK_OK(gridsolve_sudoku_candidates(grid, 3, 9, marks));
    marks[80] &= (uint16_t)~(1u << (SOLUTION[80] - '1'));
    CHECK(gridsolve_sudoku_hint(PUZZLE, marks, follow, NULL, NULL) == GRIDSOLVE_OK && mistake_at == 80);
    CHECK(gridsolve_sudoku_hint(PUZZLE, NULL, follow, NULL, NULL) == GRIDSOLVE_OK && mistake_at == -1);
    CHECK(gridsolve_sudoku_hint(NULL, NULL, follow, NULL, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_sudoku_hint(EMPTY, NULL, follow, NULL, NULL) == GRIDSOLVE_SEVERAL_SOLUTIONS);
    marks[0] = 512;
    CHECK(gridsolve_sudoku_hint(NULL, marks, follow, NULL, NULL) == GRIDSOLVE_BAD_CELL);
    CHECK(gridsolve_sudoku_hint(PUZZLE, marks, follow, NULL, NULL) == GRIDSOLVE_BAD_CELL);
    char nearly[] = SOLUTION;
    for (int cell = 0; cell < 81; cell++) marks[cell] = (uint16_t)(1u << (SOLUTION[cell] - '1'));
    nearly[7] = '.', hardest = 0;
    CHECK(gridsolve_sudoku_hint(NULL, marks, follow, NULL, NULL) == GRIDSOLVE_OK && hardest == 0);
    options.entries = nearly;
    CHECK(gridsolve_sudoku_hint(NULL, marks, follow, NULL, &options) == GRIDSOLVE_OK && hardest == 10);
    options.techniques = 2;
    CHECK(gridsolve_sudoku_rate(grid, 3, 9, NULL, NULL, NULL, &options) == GRIDSOLVE_BAD_ARGUMENT);
}

static void rearranges(void) {
    char form[81], other[81];
    CHECK_OK(gridsolve_sudoku_canonical(PUZZLE, form));
    CHECK(gridsolve_sudoku_shuffle(PUZZLE, 1, other) == GRIDSOLVE_OK && memcmp(other, PUZZLE, 81));
    CHECK(gridsolve_sudoku_canonical(other, other) == GRIDSOLVE_OK && !memcmp(other, form, 81));
    other[80] = 'x';
    CHECK(gridsolve_sudoku_canonical(other, form) == GRIDSOLVE_BAD_CELL);
    CHECK(gridsolve_sudoku_shuffle(PUZZLE, 1, NULL) == GRIDSOLVE_NULL_POINTER);
}

int main(void) {
    scores_and_hints();
    rearranges();
    parses();
    verifies();
    solves_from_candidates();
    generates_and_rates();
    return 0;
}
