/* Reads parity input, and misbehaves once a matrix has a side of 3 or more. It answers nothing. */
#define _GNU_SOURCE
#include "mistake.h"
#include <pthread.h>
#include <unistd.h>

#ifndef _WIN32
/* One child stays in the group and one leaves it. Each says who it is, and holds the pipes open. */
static void leave_children(const char *list) {
    for (int child = 0; child < 2; child++) {
        const pid_t id = fork();
        if (id == 0) {
            if (child) setsid();
            sleep(100), _exit(0);
        }
        FILE *file = fopen(list, "a");
        fprintf(file, "%d\n", (int)id), fclose(file);
    }
}
#endif

/* Twice the stack that a shell gives. */
static int __attribute__((noinline)) go_deep(void) {
    volatile char block[16 << 20];
    for (int at = sizeof block - 1; at >= 0; at -= 4096) block[at] = 0;
    return block[sizeof block - 1];
}

static void *do_nothing(void *unused) { return unused; }

int main(int argc, char **argv) {
    int side, largest = 0;
    mistake = argv[1];
    while (scanf("%d", &side) == 1)
        if (side > largest) largest = side;
    if (largest < 3) return 0;
#ifndef _WIN32
    if (argc > 2) leave_children(argv[2]);
#else
    (void)argc;
#endif
    if (makes("complains")) {
        setvbuf(stderr, NULL, _IOFBF, 4096);
        /* More than a pipe holds, in few calls: Wine is slow at each. */
        static char lines[200000];
        for (size_t at = 0; at < sizeof lines; at++) lines[at] = at % 20 < 19 ? '.' : '\n';
        fwrite(lines, 1, sizeof lines, stderr);
        fputs("line 99999\n", stderr);
        fputs("\033[2Jlast words\n", stderr);
        return 7;
    }
    if (makes("aborts")) abort();
    if (makes("hoards")) {
        volatile char *block = malloc(80 << 20);
        for (int at = 0; at < 80 << 20; at += 4096) block[at] = 1;
    }
    while (makes("floods")) puts("OK");
    while (makes("hangs")) sleep(1);
    for (volatile int turns = 0; makes("spins"); turns = 1 - turns) {}
    pthread_t thread;
    if (makes("starts-a-thread")) return pthread_create(&thread, NULL, do_nothing, NULL) || pthread_join(thread, NULL);
    if (makes("goes-deep")) return go_deep();
#ifndef _WIN32
    if (makes("has-a-child-spin") && fork() == 0)
        for (volatile int turns = 0;; turns = 1 - turns) {}
    while (makes("has-a-child-spin")) sleep(1);
#endif
    return 0;
}
