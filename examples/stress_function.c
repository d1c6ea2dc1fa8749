/* Compares your function with the library on small random fields, and prints the first input on
 * which they differ. Replace my_annotate. Build with -DWITH_BUG to see a report. */
#include <gridsolve.h>
#include <stdlib.h>
#include <string.h>

enum { MAX = 12, ROUNDS = 20000 };

static void my_annotate(char field[MAX][MAX + 1], int rows, int cols) {
#ifdef WITH_BUG
    const int first_row = 1;
#else
    const int first_row = 0;
#endif
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            char count = '0';
            for (int r = row - 1; r <= row + 1; r++)
                for (int c = col - 1; c <= col + 1; c++)
                    count += r >= first_row && r < rows && c >= 0 && c < cols && field[r][c] == '*';
            if (field[row][col] != '*') field[row][col] = count;
        }
}

static void show(const char *title, char field[MAX][MAX + 1], int rows) {
    puts(title);
    for (int row = 0; row < rows; row++) puts(field[row]);
}

int main(void) {
    for (int round = 0; round < ROUNDS; round++) {
        /* Small fields come first, so that a failing one is easy to read. */
        const int largest = 1 + round * MAX / ROUNDS, density = rand() % 101;
        const int rows = 1 + rand() % largest, cols = 1 + rand() % largest;
        char input[MAX][MAX + 1] = {{0}}, mine[MAX][MAX + 1], right[MAX][MAX + 1];
        for (int i = 0; i < rows * cols; i++) input[i / cols][i % cols] = rand() % 100 < density ? '*' : '.';
        my_annotate(memcpy(mine, input, sizeof input), rows, cols);
        gridsolve_minesweeper_annotate(memcpy(right, input, sizeof input), rows, cols, MAX + 1);
        if (memcmp(mine, right, sizeof mine) != 0) {
            printf("difference on a %d x %d field\n", rows, cols);
            show("input:", input, rows), show("expected:", right, rows), show("found:", mine, rows);
            return 1;
        }
    }
    printf("no difference in %d fields\n", ROUNDS);
    return 0;
}
