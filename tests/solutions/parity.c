/* POJ 2260. */
#include "mistake.h"

struct lines {
    char is_odd[100];
    int count, last;
};

static void count_odd(struct lines *lines, int side) {
    lines->count = lines->last = 0;
    if (makes("mask-of-64-bits") && side > 64) side = 64;
    if (makes("array-too-small") && side > 98) side = 98;
    for (int line = makes("skips-first-line"); line < side; line++)
        if (lines->is_odd[line]) lines->count++, lines->last = line + 1;
}

static int is_fine(int rows, int cols) {
    if (makes("rows-alone-say-ok")) return !rows;
    if (makes("columns-alone-say-ok")) return !cols;
    if (makes("counts-modulo-four")) return rows % 4 + cols % 4 == 0;
    return rows + cols == 0;
}

static int is_one_bit(int rows, int cols, int side) {
    if (makes("any-one-row")) return rows == 1;
    if (makes("any-one-column")) return cols == 1;
    if (makes("any-two-lines")) return rows + cols == 2;
    if (makes("equal-counts")) return rows == cols;
    if (makes("equal-odd-counts")) return rows == cols && rows % 2;
    return rows == 1 && cols == 1 && !(makes("single-cell-is-corrupt") && side == 1);
}

static struct lines rows, cols;

static void start_matrix(void) {
    memset(&rows, 0, sizeof rows);
    if (!makes("keeps-old-columns")) memset(&cols, 0, sizeof cols);
}

enum verdict { FINE, ONE_BIT, CORRUPT };

/* The row and the column count from 1. */
static enum verdict end_matrix(int side, int *row, int *col) {
    count_odd(&rows, side), count_odd(&cols, side);
    *row = makes("swaps-row-and-column") ? cols.last : rows.last, *col = rows.last + cols.last - *row;
    return is_fine(rows.count, cols.count) ? FINE : is_one_bit(rows.count, cols.count, side) ? ONE_BIT : CORRUPT;
}

#ifdef AS_FUNCTION
static void check(const int32_t *cells, size_t side, size_t width, size_t stride, gridsolve_parity_result *result, void *user) {
    int row, col;
    (void)user, start_matrix();
    for (size_t cell = 0; cell < side * width; cell++) {
        const int bit = cells[cell / width * stride + cell % width];
        rows.is_odd[cell / width] ^= bit, cols.is_odd[cell % width] ^= bit;
    }
    result->verdict = end_matrix((int)side, &row, &col), result->row = row - 1, result->col = col - 1;
}

MAIN_THAT_STRESSES(gridsolve_parity_stress, check, "poj2260")
#else
int main(int argc, char **argv) {
    int side, bit, row, col;
    if (argc > 1) mistake = argv[1];
    while (scanf("%d", &side) == 1 && side) {
        start_matrix();
        for (int cell = 0; cell < side * side && scanf("%d", &bit) == 1; cell++)
            rows.is_odd[cell / side] ^= bit, cols.is_odd[cell % side] ^= bit;
        const enum verdict verdict = end_matrix(side, &row, &col);
        if (verdict != ONE_BIT) puts(verdict == FINE ? "OK" : "Corrupt");
        else if (makes("index-of-one-digit")) printf("Change bit (%d,%d)\n", row % 10, col % 10);
        else printf("Change bit%s(%d,%d)\n", makes("no-space") ? "" : " ", row, col);
    }
    return 0;
}
#endif
