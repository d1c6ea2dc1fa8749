/* Tests the functions that take an array of row pointers. They must give the same results as the
 * functions that take a stride, and must refuse bad arguments. Each row is allocated separately, so
 * that valgrind reports any access past its end. */
#include "check.h"

enum { MOST_ROWS = 11 };

/* Copies each row of a dense matrix (one without gaps between its rows) into a separate
 * allocation. */
static void split(const void *dense, size_t rows, size_t bytes, char **pointers) {
    for (size_t row = 0; row < rows; row++) {
        CHECK((pointers[row] = malloc(bytes)));
        memcpy(pointers[row], (const char *)dense + row * bytes, bytes);
    }
}

/* Checks that the rows equal those of a dense matrix, and frees them. */
static void compare_and_free(char **pointers, size_t rows, size_t bytes, const void *dense) {
    for (size_t row = 0; row < rows; row++) {
        CHECK(!memcmp(pointers[row], (const char *)dense + row * bytes, bytes));
        free(pointers[row]);
    }
}

static void minesweeper(size_t rows, size_t cols) {
    char field[MOST_ROWS * 200], *field_rows[MOST_ROWS], *mine_rows[MOST_ROWS], *count_rows[MOST_ROWS];
    uint8_t mines[sizeof field] = {0}, counts[sizeof field];
    const char safe = ".?-x"[below(4)];
    for (size_t cell = 0; cell < rows * cols; cell++) {
        mines[cell] = below(4) == 0;
        field[cell] = mines[cell] ? '*' : safe;
    }
    split(field, rows, cols, field_rows);
    CHECK_OK(gridsolve_minesweeper_annotate_rows(field_rows, rows, cols, NULL));
    CHECK_OK(gridsolve_minesweeper_annotate(field, rows, cols, cols));
    compare_and_free(field_rows, rows, cols, field);

    split(mines, rows, cols, mine_rows);
    split(field, rows, cols, count_rows);
    CHECK_OK(gridsolve_minesweeper_count_rows(mine_rows, rows, cols, (uint8_t **)count_rows));
    CHECK_OK(gridsolve_minesweeper_count(mines, rows, cols, cols, counts, cols));
    compare_and_free(mine_rows, rows, cols, mines);
    compare_and_free(count_rows, rows, cols, counts);

    gridsolve_diagnostic error;
    const size_t spoilt = below(rows * cols);
    field[spoilt] = "\0\n\r\x7f"[below(4)];
    split(field, rows, cols, field_rows);
    CHECK(gridsolve_minesweeper_annotate_rows(field_rows, rows, cols, &error) == GRIDSOLVE_BAD_CELL);
    CHECK(error.line == spoilt / cols + 1 && error.column == spoilt % cols + 1);
    compare_and_free(field_rows, rows, cols, field);
}

static void parity(int32_t type, size_t size, size_t rows, size_t cols) {
    uint64_t dense[MOST_ROWS * 200];
    char *const bytes = (char *)dense, *pointers[MOST_ROWS];
    const size_t width = type == GRIDSOLVE_CELLS_BITS ? (cols + 63) / 64 : cols;
    for (size_t at = 0; at < rows * width * size; at++) bytes[at] = (char)(type == GRIDSOLVE_CELLS_TEXT ? '0' + below(2) : below(256));
    split(dense, rows, width * size, pointers);
    CHECK_OK(gridsolve_parity_encode_rows(pointers, type, rows, cols));
    CHECK_OK(gridsolve_parity_encode(dense, type, rows, cols, width));
    for (size_t flips = below(3); flips > 0; flips--) {
        const size_t row = below(rows), offset = below(width) * size;
        pointers[row][offset] ^= 1;
        bytes[row * width * size + offset] ^= 1;
    }
    gridsolve_parity_result checked, repaired, expected;
    CHECK_OK(gridsolve_parity_check_rows(pointers, type, rows, cols, &checked));
    CHECK_OK(gridsolve_parity_repair_rows(pointers, type, rows, cols, &repaired));
    CHECK_OK(gridsolve_parity_repair(dense, type, rows, cols, width, &expected));
    CHECK(checked.verdict == expected.verdict && checked.row == expected.row && checked.col == expected.col);
    CHECK(repaired.verdict == expected.verdict && repaired.row == expected.row && repaired.col == expected.col);
    compare_and_free(pointers, rows, width * size, dense);
}

/* Solves a puzzle of 81 characters in place. Checks the status, the number of solutions, and what
 * the cells hold afterwards. */
static void solves(const char *puzzle, gridsolve_status status, uint64_t count, const char *afterwards) {
    char *board[9];
    uint64_t found = 7;
    split(puzzle, 9, 9, board);
    const gridsolve_status givens = gridsolve_sudoku_check_rows(board, GRIDSOLVE_CELLS_TEXT);
    CHECK(givens == (status == GRIDSOLVE_NO_SOLUTION ? GRIDSOLVE_OK : status));
    CHECK(gridsolve_sudoku_solve_rows(board, GRIDSOLVE_CELLS_TEXT, 2, board, &found, NULL) == status && found == count);
    compare_and_free(board, 9, 9, afterwards);
}

static void sudoku(void) {
    char zeros[82] = PUZZLE, mixed[82] = PUZZLE;
    for (size_t cell = 0; cell < 81; cell++) zeros[cell] = zeros[cell] == '.' ? '0' : zeros[cell];
    mixed[80] = '0';
    solves(PUZZLE, GRIDSOLVE_OK, 1, SOLUTION);
    solves(zeros, GRIDSOLVE_OK, 1, SOLUTION);
    solves(mixed, GRIDSOLVE_BAD_CELL, 0, mixed);
    solves(UNSOLVABLE, GRIDSOLVE_NO_SOLUTION, 0, UNSOLVABLE);
    solves(CLASHING, GRIDSOLVE_CONFLICT, 0, CLASHING);

    int32_t puzzle[81], solution[81], *puzzle_rows[9], *solution_rows[9];
    uint64_t count;
    for (size_t row = 0; row < 9; row++) {
        puzzle_rows[row] = puzzle + 9 * row;
        solution_rows[row] = solution + 9 * row;
    }
    to_grid(PUZZLE, puzzle);
    CHECK_OK(gridsolve_sudoku_solve_rows(puzzle_rows, GRIDSOLVE_CELLS_I32, 1, solution_rows, NULL, NULL));
    CHECK(grid_is(puzzle, PUZZLE) && grid_is(solution, SOLUTION));
    to_grid(TWO_SOLUTIONS, puzzle);
    CHECK(gridsolve_sudoku_solve_rows(puzzle_rows, GRIDSOLVE_CELLS_I32, 9, NULL, &count, NULL) == GRIDSOLVE_OK && count == 2);
    CHECK(gridsolve_sudoku_solve_rows(puzzle_rows, GRIDSOLVE_CELLS_I32, 0, NULL, NULL, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_sudoku_check_rows(puzzle_rows, GRIDSOLVE_CELLS_BITS) == GRIDSOLVE_BAD_ARGUMENT);
    solution_rows[8] = NULL;
    CHECK(gridsolve_sudoku_solve_rows(puzzle_rows, GRIDSOLVE_CELLS_I32, 1, solution_rows, NULL, NULL) == GRIDSOLVE_NULL_POINTER);
}

static void bad_arguments(void) {
    char cells[MOST_ROWS][2] = {{0}}, *pointers[MOST_ROWS];
    gridsolve_parity_result result;
    for (size_t rows = 1; rows <= MOST_ROWS; rows++)
        for (size_t missing = 0; missing < rows; missing++) {
            for (size_t row = 0; row < rows; row++) pointers[row] = row == missing ? NULL : cells[row];
            CHECK(gridsolve_parity_encode_rows(pointers, GRIDSOLVE_CELLS_BYTE, rows, 2) == GRIDSOLVE_NULL_POINTER);
        }
    CHECK_OK(gridsolve_minesweeper_annotate_rows(NULL, 0, 5, NULL));
    CHECK_OK(gridsolve_minesweeper_count_rows(NULL, SIZE_MAX, 0, NULL));
    CHECK(gridsolve_minesweeper_annotate_rows(NULL, 1, 1, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_minesweeper_annotate_rows(pointers, SIZE_MAX / 4, 1, NULL) == GRIDSOLVE_TOO_LARGE);
    CHECK(gridsolve_minesweeper_count_rows(pointers, 2, 2, (uint8_t **)pointers) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_parity_check_rows(pointers, GRIDSOLVE_CELLS_I64, 1, SIZE_MAX / 8, &result) == GRIDSOLVE_TOO_LARGE);
    CHECK(gridsolve_parity_check_rows(pointers, 0, 1, 1, &result) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(gridsolve_parity_check_rows(pointers, GRIDSOLVE_CELLS_BYTE, 1, 1, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_parity_check_rows(pointers, GRIDSOLVE_CELLS_TEXT, 1, 1, &result) == GRIDSOLVE_BAD_CELL);
    CHECK(gridsolve_sudoku_check_rows(NULL, GRIDSOLVE_CELLS_TEXT) == GRIDSOLVE_NULL_POINTER);
}

int main(void) {
    const int32_t types[] = {GRIDSOLVE_CELLS_TEXT, GRIDSOLVE_CELLS_BYTE, GRIDSOLVE_CELLS_I16,
                             GRIDSOLVE_CELLS_I32,  GRIDSOLVE_CELLS_I64,  GRIDSOLVE_CELLS_BITS};
    const size_t sizes[] = {1, 1, 2, 4, 8, 8};
    for (size_t cols = 1; cols <= 200; cols++) {
        minesweeper(1 + below(MOST_ROWS), cols);
        for (size_t kind = 0; kind < sizeof types / sizeof *types; kind++) parity(types[kind], sizes[kind], 1 + below(MOST_ROWS), cols);
    }
    sudoku();
    bad_arguments();
    return 0;
}
