/* Compares the parity functions with simple sums, on random matrices from a fixed seed, with cells
 * of four types. The gaps between rows are left uninitialised, for valgrind to watch. */
#include "check.h"

typedef struct {
    void *cells;
    int32_t type;
    size_t rows, cols, stride;
} matrix;

/* Flips the bit of a cell if `flip` is 1. Returns the bit that the cell then has. */
static int touch(matrix m, size_t row, size_t col, int flip) {
    const size_t at = row * m.stride + (m.type == GRIDSOLVE_CELLS_BITS ? col / 64 : col);
    const int bit = m.type == GRIDSOLVE_CELLS_BITS ? col % 64 : 0;
    if (m.type == GRIDSOLVE_CELLS_BYTE) return (((uint8_t *)m.cells)[at] ^= flip) & 1;
    if (m.type == GRIDSOLVE_CELLS_I32) return (((int32_t *)m.cells)[at] ^= flip) & 1;
    return (((uint64_t *)m.cells)[at] ^= (uint64_t)flip << bit) >> bit & 1;
}

static gridsolve_parity_result plain_check(matrix m) {
    size_t odd[2] = {0, 0}, last[2] = {0, 0};
    for (int down = 0; down < 2; down++)
        for (size_t line = 0; line < (down ? m.cols : m.rows); line++) {
            int sum = 0;
            for (size_t i = 0; i < (down ? m.rows : m.cols); i++)
                sum += down ? touch(m, i, line, 0) : touch(m, line, i, 0);
            if (sum % 2) odd[down]++, last[down] = line;
        }
    if (odd[0] == 1 && odd[1] == 1)
        return (gridsolve_parity_result){last[0], last[1], GRIDSOLVE_PARITY_CHANGE_BIT};
    return (gridsolve_parity_result){0, 0, odd[0] + odd[1] ? GRIDSOLVE_PARITY_CORRUPT : GRIDSOLVE_PARITY_EVEN};
}

static int same(gridsolve_parity_result a, gridsolve_parity_result b) {
    return a.verdict == b.verdict && a.row == b.row && a.col == b.col;
}

int main(void) {
    const int32_t types[] = {GRIDSOLVE_CELLS_BYTE, GRIDSOLVE_CELLS_I32, GRIDSOLVE_CELLS_I64, GRIDSOLVE_CELLS_BITS};
    const size_t sizes[] = {1, 4, 8, 8};
    for (int round = 0; round < 4000; round++) {
        matrix m = {NULL, types[round % 4], 1 + below(6), 1 + below(200), 0};
        const size_t size = sizes[round % 4];
        const size_t width = m.type == GRIDSOLVE_CELLS_BITS ? (m.cols + 63) / 64 : m.cols;
        m.stride = width + below(3);
        CHECK((m.cells = malloc(((m.rows - 1) * m.stride + width) * size)));
        for (size_t row = 0; row < m.rows; row++)
            for (size_t i = 0; i < width * size; i++)
                ((uint8_t *)m.cells)[row * m.stride * size + i] = below(256);

        CHECK_OK(gridsolve_parity_encode(m.cells, m.type, m.rows, m.cols, m.stride));
        CHECK(plain_check(m).verdict == GRIDSOLVE_PARITY_EVEN);
        for (size_t flips = below(4); flips > 0; flips--) touch(m, below(m.rows), below(m.cols), 1);

        gridsolve_parity_result expected = plain_check(m), checked, repaired;
        CHECK_OK(gridsolve_parity_check(m.cells, m.type, m.rows, m.cols, m.stride, &checked));
        CHECK_OK(gridsolve_parity_repair(m.cells, m.type, m.rows, m.cols, m.stride, &repaired));
        CHECK(same(checked, expected) && same(repaired, expected));
        CHECK((plain_check(m).verdict == GRIDSOLVE_PARITY_EVEN) == (expected.verdict != GRIDSOLVE_PARITY_CORRUPT));
        free(m.cells);
    }
    return 0;
}
