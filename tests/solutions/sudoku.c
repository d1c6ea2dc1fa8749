/* UVa 989. */
#include "mistake.h"

static int box, side, grid[81];
/* How often each row, column and box has each digit. */
static int seen[3][9][10];
static long steps;

static int *tally(int kind, int cell, int digit) {
    const int row = cell / side, col = cell % side, size = makes("boxes-are-3x3") ? 3 : box;
    return &seen[kind][kind == 0 ? row : kind == 1 ? col : row / size * size + col / size][digit];
}

static void put(int cell, int digit, int change) {
    for (int kind = 0; kind < 3; kind++) *tally(kind, cell, digit) += change;
    grid[cell] = change > 0 ? digit : 0;
}

static int fits(int cell, int digit) { return !*tally(0, cell, digit) && !*tally(1, cell, digit) && !*tally(2, cell, digit); }

/* Copies a solution out, if there is one, and leaves the grid as it was. */
static int search(int *solution) {
    if (++steps > 1000000) return memcpy(solution, grid, sizeof grid), 1; /* Lost, since a clash was missed. */
    int chosen = -1, fewest = 10;
    for (int cell = 0; cell < side * side && fewest > 1; cell++) {
        int choices = 0;
        for (int digit = 1; digit <= side && !grid[cell]; digit++) choices += fits(cell, digit);
        if (!grid[cell] && choices < fewest) chosen = cell, fewest = choices;
    }
    if (chosen < 0) return memcpy(solution, grid, sizeof grid), 1;
    int found = 0;
    for (int digit = 1; digit <= side && !found && !(makes("never-guesses") && fewest > 1 && side == 9); digit++)
        if (fits(chosen, digit)) put(chosen, digit, 1), found = search(solution), put(chosen, digit, -1);
    return found;
}

static int solve(int *solution) {
    if (!search(solution)) return makes("trusts-the-search");
    for (int cell = 0; cell < side * side && !makes("any-solution"); cell++)
        for (int step = 0; step < side && !grid[cell]; step++) {
            const int digit = makes("largest-solution") ? side - step : step + 1;
            if (!fits(cell, digit)) continue;
            put(cell, digit, 1);
            if (digit != solution[cell] && !search(solution)) put(cell, digit, -1);
        }
    return 1;
}

/* Fills in the puzzle, and says whether that could be done. */
static int answer(int *puzzle) {
    static const char *unchecked[] = {"rows-unchecked", "columns-unchecked", "boxes-unchecked"};
    int clashes = 0, givens = 0;
    steps = 0, memset(seen, 0, sizeof seen);
    for (int cell = 0; cell < side * side; cell++) {
        const int digit = puzzle[cell];
        for (int kind = 0; kind < 3; kind++) clashes += digit && *tally(kind, cell, digit) && !makes(unchecked[kind]);
        put(cell, digit, 1), givens += digit > 0;
    }
    const int is_full = givens == side * side;
    if ((is_full && makes("needs-a-blank")) || (!givens && makes("needs-a-given"))) return 0;
    return (is_full && makes("trusts-a-full-grid")) || (!clashes && solve(puzzle));
}

#ifdef AS_FUNCTION
static gridsolve_status fill(int32_t *cells, size_t width, size_t stride, const uint8_t *regions, void *user) {
    int puzzle[81];
    (void)regions, (void)user, side = (int)width, box = side == 9 ? 3 : side == 4 ? 2 : 1;
    if (side == 1 && makes("skips-single-cell")) return GRIDSOLVE_OK;
    for (int cell = 0; cell < side * side; cell++) puzzle[cell] = cells[cell / side * stride + cell % side];
    if (!answer(puzzle)) return GRIDSOLVE_NO_SOLUTION;
    for (int cell = 0; cell < side * side; cell++) cells[cell / side * stride + cell % side] = puzzle[cell];
    return GRIDSOLVE_OK;
}

MAIN_THAT_STRESSES(gridsolve_sudoku_stress, fill, "uva989")
#else
int main(int argc, char **argv) {
    if (argc > 1) mistake = argv[1];
    for (int needs_gap = 0; scanf("%d", &box) == 1;) {
        int puzzle[81];
        side = box * box;
        for (int cell = 0; cell < side * side; cell++)
            if (scanf("%d", &puzzle[cell]) != 1) return 1;
        const int is_solved = answer(puzzle);
        if (side == 1 && makes("skips-single-cell")) continue;
        if (needs_gap) putchar('\n');
        needs_gap = is_solved || !makes("no-gap-after-failure");
        if (!is_solved) puts("NO SOLUTION");
        for (int cell = 0; is_solved && cell < side * side; cell++)
            printf("%d%s", puzzle[cell], (cell + 1) % side ? " " : makes("trailing-space") ? " \n" : "\n");
    }
    return 0;
}
#endif
