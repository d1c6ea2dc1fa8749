/* Stress tests with the option isolate: each way in which a function can go wrong becomes a verdict,
 * and the calling program is left as it was.
 *
 * With the argument "bare", it also runs the tests that measure time, memory or the stack. Those need
 * a real CPU, without an emulator or a sanitizer. */
#include "small_stack.h"

#ifdef _WIN32

static void never_called(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    (void)field, (void)rows, (void)cols, (void)stride, (void)user;
    CHECK(0);
}

int main(void) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    options.isolate = 1;
    CHECK(gridsolve_minesweeper_stress(never_called, NULL, NULL, &options, &error) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(strstr(error.message, "fork"));
    return 0;
}

#else

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum mishap { NONE, SEGFAULT, OVERFLOW, ABORT, EXIT, QUIET_EXIT, SPIN, HOARD, LEAK, TIRE, HOARD_LATER, SLEEP_ONCE, LEAVE_CHILD, CANCEL };

/* Memory that the children share with this process, so that it can see what they have done. */
static struct {
    pid_t last_process;
    int processes;
    int has_slept;
    gridsolve_cancel_flag cancel;
} *shared;

static char *protected_page;
static FILE *log_file;
static char report_text[1 << 13];

static int recurse(volatile char *above, int depth) {
    volatile char room[1000] = {0};
    return depth == INT32_MAX ? 0 : recurse(room, depth + 1) + *above;
}

static void fill_memory(size_t bytes) {
    volatile char *block = malloc(bytes);
    for (size_t at = 0; at < bytes; at += 1024) block[at] = 1;
}

/* A right function, except that it has the mishap on any field that has a mine in its second row. */
static void annotate(char *field, size_t rows, size_t cols, size_t stride, void *user) {
    static int calls;
    const enum mishap mishap = *(const enum mishap *)user;
    if (shared->last_process != getpid()) shared->processes++;
    shared->last_process = getpid();
    if (log_file) fflush(log_file);
    if (mishap == LEAK) fill_memory(200 << 10);
    if (mishap == TIRE && ++calls > 20) abort();
    if (mishap == HOARD_LATER && ++calls > 1)
        for (;;) fill_memory(1 << 20);
    if (mishap == SLEEP_ONCE && !shared->has_slept++) sleep(100);
    if (mishap == CANCEL) gridsolve_cancel(&shared->cancel);
    while (mishap == CANCEL) sleep(1);
    if (rows > 1 && memchr(field + stride, '*', cols)) {
        if (mishap == SEGFAULT) *protected_page = 1;
        if (mishap == OVERFLOW) recurse(field, 0);
        if (mishap == ABORT) fputs("last words\n", stderr);
        if (mishap == ABORT) abort();
        if (mishap == EXIT) exit(0);
        if (mishap == QUIET_EXIT) _exit(0);
        if (mishap == LEAVE_CHILD && fork() == 0) sleep(100), _exit(0);
        for (volatile int turns = 0; mishap == SPIN; turns = 1 - turns) {}
        while (mishap == HOARD) fill_memory(1 << 20);
    }
    gridsolve_minesweeper_annotate(field, rows, cols, stride);
}

static gridsolve_run_options small_tests(const char *judge) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    options.isolate = 1;
    options.judge = judge;
    options.runs = 30;
    options.max_size = 3;
    options.max_cases = 3;
    return options;
}

/* Runs a stress test, and leaves its report in report_text. */
static gridsolve_status stress(enum mishap mishap, gridsolve_run_options options) {
    FILE *report = tmpfile();
    gridsolve_diagnostic error;
    shared->processes = 0;
    const gridsolve_status status = gridsolve_minesweeper_stress(annotate, &mishap, report, &options, &error);
    rewind(report);
    report_text[fread(report_text, 1, sizeof report_text - 1, report)] = 0;
    fclose(report);
    CHECK(status != GRIDSOLVE_WRONG_ANSWER || strstr(report_text, error.message));
    return status;
}

/* Whether the mishap gets this verdict, and the smallest input that has it. */
static int is_caught(enum mishap mishap, const char *judge, const char *verdict) {
    return stress(mishap, small_tests(judge)) == GRIDSOLVE_WRONG_ANSWER && strstr(report_text, verdict) &&
           strstr(report_text, "input:\n    2 1\n    .\n    *\n    0 0\n");
}

/* Emulators are slow, so most tests leave the function plenty of time. */
#define PATIENT "seconds = 60"

static void *crashes_are_verdicts(void *unused) {
    CHECK(is_caught(SEGFAULT, PATIENT, "\ncrashed: signal: "));
    CHECK(is_caught(EXIT, PATIENT, "\ncrashed: the function called exit"));
    return unused;
}

static void other_endings_are_verdicts(void) {
    CHECK(is_caught(ABORT, PATIENT, "standard error:\n    last words\ncrashed: signal: 6"));
    CHECK(is_caught(QUIET_EXIT, PATIENT, "\ncrashed: exit status: 0"));
    CHECK(is_caught(OVERFLOW, "seconds = 60\nmegabytes = 32", "\ncrashed: signal: "));
    CHECK(is_caught(SPIN, "seconds = 0.05", "\ntime limit: more than 0.05 s of CPU time (the key 'seconds'"));
    CHECK(is_caught(HOARD, "seconds = 60\nmegabytes = 8", "\nmemory limit: more than 8 MB in use (the key 'megabytes'"));

    gridsolve_run_options one_cell = small_tests("seconds = 0.05");
    one_cell.max_size = one_cell.max_cases = 1;
    CHECK(stress(SLEEP_ONCE, one_cell) == GRIDSOLVE_WRONG_ANSWER && strstr(report_text, "still running after 1.1 s"));
    CHECK(strstr(report_text, "\nhint: this failure did not come again"));

    /* Each run has one call, so each run passes when it is tried alone. */
    one_cell.judge = "seconds = 60\nmegabytes = 8";
    CHECK(stress(HOARD_LATER, one_cell) == GRIDSOLVE_WRONG_ANSWER && strstr(report_text, "earlier calls\nmemory limit"));

    /* The leak passes the limit only over many tests, and a judge would start afresh for each. */
    CHECK_OK(stress(LEAK, small_tests("seconds = 60\nmegabytes = 6")));
    CHECK(shared->processes > 1);
}

static void state_between_calls_shows(void) {
    CHECK(stress(TIRE, small_tests(PATIENT)) == GRIDSOLVE_WRONG_ANSWER);
    CHECK(strstr(report_text, "\nhint: the test of this run passed when it was tried alone"));
    CHECK(strstr(report_text, "\ninput:\n    1 1\n    .\n"));
}

static void cancelling_kills_the_child(void) {
    gridsolve_run_options options = small_tests(PATIENT);
    options.cancel = &shared->cancel;
    CHECK(stress(CANCEL, options) == GRIDSOLVE_CANCELLED);
    CHECK(kill(shared->last_process, 0) == -1 && errno == ESRCH);
}

static void on_segfault(int signal_number) { _exit(signal_number); }

static void on_exit_of_caller(void) {
    if (log_file) fputs("the caller's handler has run in a child\n", log_file);
}

#ifdef __GLIBC__
static void *read_a_line(void *file) {
    char line[8];
    return fgets(line, sizeof line, file) ? file : NULL;
}

/* A thread that waits for input holds the lock of its stream. */
static void a_waiting_reader_does_not_block_the_test(void) {
    int ends[2];
    CHECK(!pipe(ends));
    FILE *input = fdopen(ends[0], "r");
    const pthread_t reader = start_on_small_stack(read_a_line, input);
    while (!ftrylockfile(input)) {
        funlockfile(input);
        usleep(1000);
    }
    alarm(50);
    CHECK(is_caught(EXIT, PATIENT, "\ncrashed: "));
    alarm(0);
    CHECK(write(ends[1], "\n", 1) == 1 && !pthread_join(reader, NULL));
}
#endif

static gridsolve_status never_solves(int32_t *grid, size_t side, size_t stride, const uint8_t *regions, void *user) {
    (void)grid, (void)side, (void)stride, (void)regions, (void)user;
    abort();
}

static void an_error_of_the_harness_is_not_a_verdict(void) {
    const gridsolve_sudoku_rules rules = {.struct_size = sizeof rules, .box_rows = 5, .box_columns = 5, .diagonals = 1};
    const gridsolve_run_options options = {.struct_size = sizeof options, .isolate = 1, .budget = 1, .rules = &rules};
    CHECK(gridsolve_sudoku_stress(never_solves, NULL, NULL, &options, NULL) == GRIDSOLVE_BUDGET_SPENT);
}

static void the_caller_is_left_alone(void) {
    struct sigaction action;
    int status, ends[2];
    char byte;
    const pid_t other_child = fork();
    if (other_child == 0) _exit(7);
    signal(SIGSEGV, on_segfault);
    atexit(on_exit_of_caller);
    log_file = tmpfile();
    fputs("buffered\n", log_file);

    crashes_are_verdicts(NULL);
    CHECK(!sigaction(SIGSEGV, NULL, &action) && action.sa_handler == on_segfault);
    CHECK(waitpid(other_child, &status, 0) == other_child && WEXITSTATUS(status) == 7);
    CHECK(waitpid(-1, &status, WNOHANG) == -1 && errno == ECHILD);
    rewind(log_file);
    CHECK(rest_is(log_file, "buffered\n"));
    log_file = NULL;

    /* The pipe reaches its end only when every process that has inherited it is gone. */
    CHECK(!pipe(ends));
    CHECK_OK(stress(LEAVE_CHILD, small_tests(PATIENT)));
    alarm(50);
    CHECK(!close(ends[1]) && read(ends[0], &byte, 1) == 0);
    alarm(0);

    signal(SIGCHLD, SIG_IGN);
    crashes_are_verdicts(NULL);
    CHECK(is_caught(QUIET_EXIT, PATIENT, "\ncrashed: "));
}

int main(int argc, char **argv) {
    const int is_bare = argc > 1 && !strcmp(argv[1], "bare");
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    protected_page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(shared != MAP_FAILED && protected_page != MAP_FAILED);

    CHECK_OK(stress(NONE, small_tests(PATIENT)));
    CHECK(!strcmp(report_text, "passed 30 of 30 runs\n") && shared->processes == 1 && shared->last_process != getpid());
    gridsolve_run_options unknown_value = small_tests(PATIENT);
    unknown_value.isolate = 2;
    CHECK(stress(NONE, unknown_value) == GRIDSOLVE_BAD_ARGUMENT);
    CHECK(!pthread_join(start_on_small_stack(crashes_are_verdicts, NULL), NULL));
    cancelling_kills_the_child();
    if (!is_bare) return 0;

    other_endings_are_verdicts();
    state_between_calls_shows();
    an_error_of_the_harness_is_not_a_verdict();
#ifdef __GLIBC__
    a_waiting_reader_does_not_block_the_test();
#endif
    the_caller_is_left_alone();
    return 0;
}

#endif
