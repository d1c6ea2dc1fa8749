/* UVa 10189. */
#include "mistake.h"

static char mines[100][100];
static int rows, cols;

static int is_mine(int row, int col) {
    if (makes("wraps-around") && (col < 0 || col == cols)) row += col < 0 ? -1 : 1, col = (col + cols) % cols;
    if (row < makes("skips-first-row") || col < makes("skips-first-column") || row > 99 || col > 99) return 0;
    if (row >= rows && !makes("keeps-old-rows")) return 0;
    if (col >= (makes("mixes-up-sides") ? rows : cols) && !makes("keeps-old-columns")) return 0;
    if (makes("array-too-short") && row == 99) return 0;
    if (makes("array-too-narrow") && col == 99) return 0;
    if (makes("misses-far-corner") && row == 99 && col == 99) return 0;
    return mines[row][col] == '*';
}

static int symbol(int row, int col) {
    int count = 0;
    if (mines[row][col] == '*') return '*';
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
            if (!(makes("forgets-a-direction") && down == 1 && right == -1)) count += is_mine(row + down, col + right);
    if (makes("no-eight") && count == 8) return '7';
    return makes("dot-for-zero") && !count ? '.' : '0' + count;
}

#ifdef AS_FUNCTION
static void annotate(char *field, size_t height, size_t width, size_t stride, void *user) {
    (void)user, rows = (int)height, cols = (int)width;
    for (int row = 0; row < rows; row++) memcpy(mines[row], field + row * stride, width);
    for (int cell = 0; cell < rows * cols; cell++) field[cell / cols * stride + cell % cols] = (char)symbol(cell / cols, cell % cols);
}

MAIN_THAT_STRESSES(gridsolve_minesweeper_stress, annotate, "uva10189")
#else
int main(int argc, char **argv) {
    if (argc > 1) mistake = argv[1];
    for (int field = 1; scanf("%d%d", &rows, &cols) == 2 && rows; field++) {
        for (int cell = 0; cell < rows * cols; cell++)
            if (scanf(" %c", &mines[cell / cols][cell % cols]) != 1) return 1;
        if (field > 1 && !makes("no-blank-line") && !makes("blank-line-after-each")) putchar('\n');
        if (makes("title-of-one-digit")) printf("Field #%c:\n", '0' + field);
        else printf("Field #%d:\n", field);
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) putchar(symbol(row, col));
            putchar('\n');
        }
        if (makes("blank-line-after-each")) putchar('\n');
    }
    return 0;
}
#endif
