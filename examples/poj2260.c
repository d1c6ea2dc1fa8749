/* POJ 2260, Error Correction: your own reading and printing, on a part of a large array. */
#include <gridsolve.h>

int main(void) {
    static int a[100][100];
    gridsolve_parity_result result;
    for (int n; scanf("%d", &n) == 1 && n > 0 && n < 100;) {
        for (int i = 0; i < n * n; i++)
            if (scanf("%d", &a[i / n][i % n]) != 1) return 1;
        if (gridsolve_parity_check_i32(a[0], n, n, 100, &result) != GRIDSOLVE_OK) return 1;
        if (result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT)
            printf("Change bit (%zu,%zu)\n", result.row + 1, result.col + 1);
        else
            puts(result.verdict == GRIDSOLVE_PARITY_EVEN ? "OK" : "Corrupt");
    }
    return 0;
}
