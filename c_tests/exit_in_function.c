/* A function that calls exit(0) during a stress test without isolation. The process must end with
 * another status, and what it has printed must not be lost. With an argument, two threads do this at the
 * same time. */
#include "small_stack.h"
#include <sched.h>

static int threads = 1, threads_in_function;

static void gives_up(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    (void)field, (void)rows, (void)cols, (void)stride, (void)user;
    __atomic_add_fetch(&threads_in_function, 1, __ATOMIC_RELAXED);
    while (__atomic_load_n(&threads_in_function, __ATOMIC_RELAXED) < threads) sched_yield();
    exit(0);
}

static void *run_test(void *unused) {
    gridsolve_minesweeper_stress(gives_up, NULL, NULL, NULL, NULL);
    return unused;
}

int main(int argc, char **argv) {
    (void)argv;
    printf("before");
    if (argc > 1) {
        threads = 2;
        start_on_small_stack(run_test, NULL);
    }
    run_test(NULL);
    return 0;
}
