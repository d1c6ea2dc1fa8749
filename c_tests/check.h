/* What the C tests share. Include it first. */
#ifndef CHECK_H
#define CHECK_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <gridsolve.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                   \
    do {                                                                                   \
        if (!(condition)) {                                                                \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);        \
            exit(1);                                                                       \
        }                                                                                  \
    } while (0)
#define CHECK_OK(call) CHECK((call) == GRIDSOLVE_OK)

#define PUZZLE ".37....2.65.....7.......14.71..35.......9..3....6.......68.2..75....3..4.894..3.."
#define SOLUTION "137549628654128973892376145718235469465791832923684751346812597571963284289457316"
#define TWO_SOLUTIONS "137..9628654128973892376145718235469465791832923684751346812597571963284289..7316"
#define UNSOLVABLE "12345678.........9..............................................................."
#define CLASHING "1...............................1...1............................................"
#define EMPTY "................................................................................."

/* The same numbers at every run. */
static inline size_t below(size_t bound) {
    static uint64_t state = 2026;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(state >> 33) % bound;
}

static inline void to_grid(const char *text, int32_t grid[81]) {
    for (size_t cell = 0; cell < 81; cell++) grid[cell] = text[cell] == '.' ? 0 : text[cell] - '0';
}

static inline int32_t grid_is(const int32_t grid[81], const char *text) {
    int32_t expected[81];
    to_grid(text, expected);
    return memcmp(grid, expected, sizeof expected) == 0;
}

/* A file that holds text, ready to be read. */
static inline FILE *file_with(const char *text) {
    FILE *file = tmpfile();
    CHECK(file && fputs(text, file) >= 0);
    rewind(file);
    return file;
}

/* Whether the rest of file is text. Closes it. */
static inline int32_t rest_is(FILE *file, const char *text) {
    char rest[4096];
    rest[fread(rest, 1, sizeof rest - 1, file)] = 0;
    fclose(file);
    return strcmp(rest, text) == 0;
}

#endif
