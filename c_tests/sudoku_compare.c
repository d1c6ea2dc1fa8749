/* Compares the Sudoku solvers with simple backtracking, on random puzzles from a fixed seed. The
 * puzzles are solved both one at a time and as a batch. */
#include "check.h"

enum { PUZZLES = 2000, LIMIT = 5, STRIDE = 83 };

static int fits(const char *cells, int cell, char digit) {
    const int row = cell / 9, col = cell % 9, corner = row / 3 * 27 + col / 3 * 3;
    for (int i = 0; i < 9; i++)
        if (cells[row * 9 + i] == digit || cells[i * 9 + col] == digit || cells[corner + i / 3 * 9 + i % 3] == digit)
            return 0;
    return 1;
}

/* Adds the solutions of `cells` to `count`, and stops when the count reaches LIMIT. Copies the
 * first solution, which is the smallest, to `first`. */
static void backtrack(char *cells, uint64_t *count, char *first) {
    char *blank = memchr(cells, '.', 81);
    if (!blank) {
        if (++*count == 1) memcpy(first, cells, 81);
        return;
    }
    for (char digit = '1'; digit <= '9' && *count < LIMIT; digit++)
        if (fits(cells, blank - cells, digit)) {
            *blank = digit;
            backtrack(cells, count, first);
            *blank = '.';
        }
}

static void make_puzzle(char *cells) {
    const size_t shift = below(9), givens = 38 + below(20), odd_cell = below(81);
    for (size_t cell = 0; cell < 81; cell++)
        cells[cell] = below(81) < givens ? (char)('1' + (SOLUTION[cell] + shift) % 9) : '.';
    const char odd_digit = '1' + below(9);
    if (fits(cells, odd_cell, odd_digit)) cells[odd_cell] = odd_digit;
}

int main(void) {
    const gridsolve_sudoku_options smallest = {.struct_size = sizeof smallest, .smallest = 1};
    char *puzzles = malloc(PUZZLES * STRIDE), *solutions = malloc(PUZZLES * STRIDE);
    uint64_t counts[PUZZLES];
    gridsolve_status statuses[PUZZLES];
    int seen[LIMIT + 1] = {0};
    CHECK(puzzles && solutions);
    for (int i = 0; i < PUZZLES; i++) make_puzzle(puzzles + i * STRIDE);
    CHECK_OK(gridsolve_sudoku_solve_batch(puzzles, PUZZLES, STRIDE, LIMIT, solutions, counts, statuses, &smallest));

    for (int i = 0; i < PUZZLES; i++) {
        char *puzzle = puzzles + i * STRIDE, first[81], found[81];
        uint64_t expected = 0, count;
        int32_t grid[81];
        backtrack(puzzle, &expected, first);
        seen[expected]++;
        to_grid(puzzle, grid);
        const gridsolve_status status = expected ? GRIDSOLVE_OK : GRIDSOLVE_NO_SOLUTION;
        CHECK(statuses[i] == status && counts[i] == expected);
        CHECK(gridsolve_sudoku_solve(puzzle, LIMIT, found, &count, &smallest) == status && count == expected);
        CHECK(gridsolve_sudoku_solve_i32(grid, 9) == status && grid_is(grid, expected ? first : puzzle));
        CHECK(!expected || (!memcmp(found, first, 81) && !memcmp(solutions + i * STRIDE, first, 81)));
    }
    CHECK(seen[0] && seen[1] && seen[2] && seen[LIMIT]);
    free(puzzles), free(solutions);
    return 0;
}
