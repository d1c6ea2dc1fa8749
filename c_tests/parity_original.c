/* The two published parity solutions, rewritten to call the library on their own kind of array. The
 * optional argument is the judge whose output to print: "original" or "original-single". */
#include "check.h"

static int matrix[512][512];

int main(int argc, char **argv) {
    const int single = argc > 1 && !strcmp(argv[1], "original-single");
    const char *space = argc > 1 ? "" : " ";
    int side;
    while (scanf("%d", &side) == 1 && (side || single)) {
        gridsolve_parity_result result;
        for (int cell = 0; cell < side * side; cell++)
            CHECK(scanf("%d", &matrix[cell / side][cell % side]) == 1);
        CHECK_OK(gridsolve_parity_check_i32(&matrix[0][0], side, side, 512, &result));
        if (result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT)
            printf("Change bit%s(%zu,%zu)\n", space, result.row + 1, result.col + 1);
        else
            puts(result.verdict == GRIDSOLVE_PARITY_EVEN ? "OK" : "Corrupt");
        if (single) break;
    }
    return 0;
}
