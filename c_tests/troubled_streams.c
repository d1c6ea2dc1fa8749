/* Tests the stream functions on streams that fail, block, are interrupted by signals or never
 * end. */
#include "check.h"
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

static gridsolve_cancel_flag flag;
static const gridsolve_run_options watching = {.struct_size = sizeof watching, .cancel = &flag};
static gridsolve_diagnostic error;
static FILE *null;
static int ends[2];

static void cancel(int signal) { (void)signal, gridsolve_cancel(&flag); }
static void ignore(int signal) { (void)signal; }

/* Calls `handler` from a signal every 10 ms, or stops the signals if `handler` is NULL. The signal
 * repeats so that a call which is slow to start still gets one. */
static void every_10_ms(void (*handler)(int)) {
    const struct sigaction action = {.sa_handler = handler ? handler : ignore};
    const struct itimerval timer = {{0, handler ? 10000 : 0}, {0, handler ? 10000 : 0}};
    CHECK(!sigaction(SIGALRM, &action, NULL) && !setitimer(ITIMER_REAL, &timer, NULL));
}

#define CHECK_CANCELLED(call)                                                                      \
    do {                                                                                           \
        flag = 0;                                                                                  \
        every_10_ms(cancel);                                                                       \
        CHECK((call) == GRIDSOLVE_CANCELLED);                                                      \
        every_10_ms(NULL);                                                                         \
    } while (0)

static FILE *pipe_end(int end, int flags) {
    CHECK(!pipe(ends) && !fcntl(ends[end], F_SETFL, flags));
    return fdopen(ends[end], end ? "w" : "r");
}

static ssize_t endless_spaces(void *cookie, char *buffer, size_t size) {
    return (void)cookie, memset(buffer, ' ', size), (ssize_t)size;
}

static void every_long_wait_is_cancelled(void) {
    FILE *endless = fopencookie(NULL, "r", (cookie_io_functions_t){.read = endless_spaces});
    FILE *matrix = file_with("1\n0\n0\n"), *right = file_with("OK\n"), *rows = file_with("2000000000 0\n");
    gridsolve_run_options huge = watching;
    huge.cases = 1, huge.min_size = huge.max_size = 1000000;
    for (int flags = 0; flags <= O_NONBLOCK; flags += O_NONBLOCK) {
        FILE *silent = pipe_end(0, flags);
        CHECK_CANCELLED(gridsolve_parity_run(silent, null, &watching, NULL));
        CHECK(!ferror(silent) && !fclose(silent) && !close(ends[1]));
        FILE *unread = pipe_end(1, flags);
        CHECK(!setvbuf(unread, NULL, _IONBF, 0));
        CHECK_CANCELLED(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, unread, &huge, NULL));
        fclose(unread), close(ends[0]);
    }
    CHECK_CANCELLED(gridsolve_generate(GRIDSOLVE_PROBLEM_MINESWEEPER, null, &huge, NULL));
    CHECK_CANCELLED(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, null, &huge, NULL));
    CHECK_CANCELLED(gridsolve_minesweeper_run(rows, null, &watching, NULL));
    CHECK_CANCELLED(gridsolve_sudoku_run(endless, null, &watching, NULL));
    CHECK_CANCELLED(gridsolve_check(GRIDSOLVE_PROBLEM_PARITY, matrix, endless, NULL, &watching, NULL));
    rewind(matrix);
    CHECK_CANCELLED(gridsolve_check(GRIDSOLVE_PROBLEM_PARITY, matrix, right, endless, &watching, NULL));
    fclose(endless), fclose(matrix), fclose(right), fclose(rows);
}

/* A child process writes the input slowly, one byte at a time, so that the library's reads end in
 * the middle of lines. */
static void slow_input_is_waited_for(int flags) {
    FILE *in = pipe_end(0, flags), *out = tmpfile();
    int status;
    const pid_t child = fork();
    for (const char *byte = "2\n0 0\n0 1\n0\n"; child == 0; byte++)
        if (!*byte || usleep(15000) || write(ends[1], byte, 1) != 1) _exit(*byte);
    every_10_ms(ignore);
    CHECK_OK(gridsolve_parity_run(in, out, NULL, NULL));
    every_10_ms(NULL);
    rewind(out);
    CHECK(!ferror(in) && rest_is(out, "Change bit (2,2)\n"));
    CHECK(waitpid(child, &status, 0) == child && status == 0 && !fclose(in) && !close(ends[1]));
}

static void *drain_late(void *total) {
    char buffer[4096];
    usleep(50000);
    for (ssize_t length; (length = read(ends[0], buffer, sizeof buffer)) > 0;) *(size_t *)total += length;
    return NULL;
}

static void a_full_nonblocking_pipe_loses_nothing(void) {
    const gridsolve_run_options large = {.struct_size = sizeof large, .cases = 1, .min_size = 1000};
    FILE *out = pipe_end(1, O_NONBLOCK);
    pthread_t reader;
    size_t total = 0;
    CHECK(!pthread_create(&reader, NULL, drain_late, &total) && fputs("mine\n", out) >= 0);
    CHECK_OK(gridsolve_generate(GRIDSOLVE_PROBLEM_MINESWEEPER, out, &large, NULL));
    CHECK(!fclose(out) && !pthread_join(reader, NULL) && !close(ends[0]));
    CHECK(total == strlen("mine\n1000 1000\n0 0\n") + 1000 * 1001);
}

/* Checks that writing answers to `out` fails with a message that contains `reason`. Closes
 * `out`. */
static void write_fails(FILE *out, const char *reason) {
    FILE *in = file_with("1\n0\n0\n");
    CHECK(gridsolve_parity_run(in, out, NULL, &error) == GRIDSOLVE_IO_ERROR && strstr(error.message, reason));
    fclose(in), fclose(out);
}

static ssize_t refuse_without_errno(void *cookie, const char *buffer, size_t size) {
    return (void)cookie, (void)buffer, (void)size, 0;
}

static void failures_name_their_cause(void) {
    const int modes[] = {_IOFBF, _IOLBF, _IONBF};
    for (int i = 0; i < 3; i++) {
        FILE *full = fopen("/dev/full", "w");
        CHECK(full && !setvbuf(full, NULL, modes[i], 0));
        fputs("answers: ", full);
        write_fails(full, "No space");
    }
    write_fails(fopencookie(NULL, "w", (cookie_io_functions_t){.write = refuse_without_errno}), "Input/output");
    FILE *wide = tmpfile();
    CHECK(fwide(wide, 1) > 0);
    CHECK(gridsolve_parity_run(wide, null, NULL, &error) == GRIDSOLVE_IO_ERROR && strstr(error.message, "wide"));
    write_fails(wide, "wide");
    FILE *closed = pipe_end(1, 0);
    CHECK(signal(SIGPIPE, SIG_IGN) != SIG_ERR && !close(ends[0]));
    write_fails(closed, "Broken pipe");
}

int main(void) {
    CHECK((null = fopen("/dev/null", "w")) != NULL);
    slow_input_is_waited_for(0);
    slow_input_is_waited_for(O_NONBLOCK);
    a_full_nonblocking_pipe_loses_nothing();
    every_long_wait_is_cancelled();
    failures_name_their_cause();
    return fclose(null);
}
