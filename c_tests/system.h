/* The functions beyond standard C that the tests need, for both Unix and Windows. Include this file
 * after check.h. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#define NULL_DEVICE "NUL"
#define pipe(ends) _pipe(ends, 1 << 16, _O_BINARY)
#define alarm(seconds) (void)(seconds)

static inline FILE *fmemopen(const char *bytes, size_t length, const char *mode) {
    FILE *file = tmpfile();
    CHECK(*mode == 'r' && file && fwrite(bytes, 1, length, file) == length);
    rewind(file);
    return file;
}
#else
#define NULL_DEVICE "/dev/null"
#endif

/* Returns the reading end of a pipe that holds `text`, and stores the writing end in `writer`. The
 * writing end stays open, so a call that tries to read past the text hangs. */
static inline FILE *pipe_with(const char *text, size_t length, int *writer) {
    int ends[2];
    CHECK(!pipe(ends) && write(ends[1], text, length) == (ssize_t)length);
    *writer = ends[1];
    return fdopen(ends[0], "r");
}

#endif
