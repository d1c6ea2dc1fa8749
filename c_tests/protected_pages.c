/* Tests that the library touches no byte outside the rows of a matrix, at every width. Each row
 * starts or ends right next to a protected page of memory, so such an access crashes the test. */
#include "check.h"

/* WIDEST is enough to cover every code path, because each of the library's vector loops handles all
 * rows of more than 1,088 bytes in the same way. */
enum { ROWS = 9, WIDEST = 1200 };

/* fenced_pages returns the first of ROWS usable pages. Each usable page has a protected page before
 * it and after it. */
#ifdef _WIN32
#include <windows.h>
static const size_t page = 4096;

static char *fenced_pages(void) {
    char *all = VirtualAlloc(NULL, (2 * ROWS + 1) * page, MEM_RESERVE, PAGE_NOACCESS);
    for (size_t row = 0; row < ROWS; row++) CHECK(all && VirtualAlloc(all + (2 * row + 1) * page, page, MEM_COMMIT, PAGE_READWRITE));
    return all + page;
}
#else
#include <sys/mman.h>
#include <unistd.h>
static size_t page;

static char *fenced_pages(void) {
    page = sysconf(_SC_PAGESIZE);
    char *all = mmap(NULL, (2 * ROWS + 1) * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(all != MAP_FAILED);
    for (size_t row = 0; row < ROWS; row++)
        CHECK(!mprotect(all + (2 * row + 1) * page, page, PROT_READ | PROT_WRITE));
    return all + page;
}
#endif

/* A matrix of ROWS rows, described in both ways that the library accepts: by its first cell and a
 * stride, and by a pointer to each row. */
typedef struct {
    char *first, *pointers[ROWS];
    size_t stride;
} fenced_rows;

/* Returns rows of `bytes` bytes, filled with `filler`. Each row is at the end of its page if
 * `at_end` is set, and otherwise at the start. */
static fenced_rows rows_in(char *pages, int at_end, size_t bytes, char filler) {
    fenced_rows rows = {pages + (at_end ? page - bytes : 0), {NULL}, 2 * page};
    for (size_t row = 0; row < ROWS; row++) rows.pointers[row] = memset(rows.first + row * rows.stride, filler, bytes);
    return rows;
}

static char *input_pages, *output_pages;

static void minesweeper(int at_end, size_t cols) {
    const fenced_rows field = rows_in(input_pages, at_end, cols, 0), counts = rows_in(output_pages, at_end, cols, 9);
    const char at_edge = cols > 1 ? 2 : 1;
    memset(field.pointers[1], '*', cols);
    CHECK_OK(gridsolve_minesweeper_count((uint8_t *)field.first, ROWS, cols, field.stride, (uint8_t *)counts.first, counts.stride));
    CHECK(counts.first[0] == at_edge && counts.first[cols - 1] == at_edge);
    counts.first[cols - 1] = 9;
    CHECK_OK(gridsolve_minesweeper_count_rows(field.pointers, ROWS, cols, (uint8_t *const *)counts.pointers));
    CHECK(counts.first[cols - 1] == at_edge);

    CHECK_OK(gridsolve_check_text(GRIDSOLVE_TEXT_FIELD, field.first, ROWS, cols, field.stride, NULL));
    CHECK_OK(gridsolve_minesweeper_annotate(field.first, ROWS, cols, field.stride));
    CHECK(field.first[0] == '0' + at_edge && field.first[cols - 1] == '0' + at_edge);
    field.first[cols - 1] = '.';
    CHECK_OK(gridsolve_minesweeper_annotate_rows(field.pointers, ROWS, cols, NULL));
    CHECK(field.first[cols - 1] == '0' + at_edge);
}

/* Tests the parity functions on rows of `elements` elements, each of `size` bytes. A row of packed
 * bits leaves the last 5 bits of its last word unused. */
static void parity(int at_end, int32_t type, size_t size, size_t elements) {
    const size_t cols = type == GRIDSOLVE_CELLS_BITS ? 64 * elements - 5 : elements;
    const fenced_rows rows = rows_in(input_pages, at_end, size * elements, '1');
    gridsolve_parity_result result;
    CHECK_OK(gridsolve_parity_encode(rows.first, type, ROWS, cols, rows.stride / size));
    CHECK_OK(gridsolve_parity_check_rows(rows.pointers, type, ROWS, cols, &result));
    CHECK(result.verdict == GRIDSOLVE_PARITY_EVEN);
    rows.pointers[3][size * (elements - 1)] ^= 1;
    CHECK_OK(gridsolve_parity_repair(rows.first, type, ROWS, cols, rows.stride / size, &result));
    CHECK(result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT && result.row == 3);
    rows.first[0] ^= 1;
    CHECK_OK(gridsolve_parity_encode_rows(rows.pointers, type, ROWS, cols));
    CHECK_OK(gridsolve_parity_repair_rows(rows.pointers, type, ROWS, cols, &result));
    CHECK(result.verdict == GRIDSOLVE_PARITY_EVEN);
}

static void sudoku_rows(int at_end, int32_t type, size_t size) {
    const fenced_rows grid = rows_in(input_pages, at_end, 9 * size, type == GRIDSOLVE_CELLS_TEXT ? '.' : 0);
    CHECK_OK(gridsolve_sudoku_solve_rows(grid.pointers, type, 1, grid.pointers, NULL, NULL));
    CHECK_OK(gridsolve_sudoku_check_rows(grid.pointers, type));
}

static void sudoku(int at_end) {
    const fenced_rows puzzles = rows_in(input_pages, at_end, 81, '.'), solutions = rows_in(output_pages, at_end, 81, '.');
    for (size_t row = 0; row < ROWS; row++) memcpy(puzzles.pointers[row], PUZZLE, 81);
    CHECK_OK(gridsolve_sudoku_parse(puzzles.first, 81, solutions.first, NULL, NULL));
    CHECK_OK(gridsolve_sudoku_solve_batch(puzzles.first, ROWS, puzzles.stride, 2, solutions.first, NULL, NULL, NULL));
    CHECK_OK(gridsolve_sudoku_solve(puzzles.first, 2, puzzles.first, NULL, NULL));
    CHECK(!memcmp(puzzles.first, SOLUTION, 81) && !memcmp(solutions.pointers[8], SOLUTION, 81));

    int32_t *const grid = (int32_t *)rows_in(input_pages, at_end, 36, 0).first;
    const size_t stride = puzzles.stride / 4;
    uint16_t masks[81];
    CHECK_OK(gridsolve_sudoku_generate(grid, 3, stride, 1, 0, 0, NULL));
    CHECK_OK(gridsolve_sudoku_candidates(grid, 3, stride, masks));
    CHECK_OK(gridsolve_sudoku_solve_i32(grid, stride));
    CHECK_OK(gridsolve_sudoku_verify(grid, grid, 3, stride, NULL));
}

int main(void) {
    const int32_t types[] = {GRIDSOLVE_CELLS_TEXT, GRIDSOLVE_CELLS_BYTE, GRIDSOLVE_CELLS_I16,
                             GRIDSOLVE_CELLS_I32,  GRIDSOLVE_CELLS_I64,  GRIDSOLVE_CELLS_BITS};
    const size_t sizes[] = {1, 1, 2, 4, 8, 8};
    input_pages = fenced_pages();
    output_pages = fenced_pages();
    for (int at_end = 0; at_end < 2; at_end++) {
        for (size_t cols = 1; cols <= WIDEST; cols++) minesweeper(at_end, cols);
        for (size_t kind = 0; kind < sizeof types / sizeof *types; kind++) {
            for (size_t elements = 1; elements * sizes[kind] <= WIDEST; elements++) parity(at_end, types[kind], sizes[kind], elements);
            if (types[kind] != GRIDSOLVE_CELLS_BITS) sudoku_rows(at_end, types[kind], sizes[kind]);
        }
        sudoku(at_end);
    }
    return 0;
}
