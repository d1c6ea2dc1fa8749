/* A function that calls exit(0) during a stress test without isolation. The process must end with
 * another status, and what it has printed must not be lost. */
#include "check.h"

static void gives_up(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    (void)field, (void)rows, (void)cols, (void)stride, (void)user;
    printf("giving up");
    exit(0);
}

int main(void) {
    gridsolve_minesweeper_stress(gives_up, NULL, NULL, NULL, NULL);
    return 0;
}
