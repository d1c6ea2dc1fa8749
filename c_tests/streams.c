/* Tests the stream functions on files and on pipes, mixed with the caller's own scanf and printf on
 * the same streams. */
#include "check.h"
#include "system.h"

typedef gridsolve_status run_function(FILE *, FILE *, const gridsolve_run_options *, gridsolve_diagnostic *);

static void mixes(run_function *run, const char *judge, const char *cases, const char *answers) {
    const gridsolve_run_options options = {.struct_size = sizeof options, .judge = judge};
    for (int kind = 0; kind < 6; kind++) {
        const char *rest = kind < 3 ? "the rest\n0 0\n" : "";
        char text[1024], expected[1024];
        int number, writer = -1;
        sprintf(text, "42\n%s%s", cases, rest);
        sprintf(expected, "before\n%safter\n", answers);
        FILE *out = tmpfile(), *in = kind % 3 == 0   ? file_with(text)
                                     : kind % 3 == 1 ? fmemopen(text, strlen(text), "r")
                                                     : pipe_with(text, strlen(text), &writer);
        CHECK(fscanf(in, "%d", &number) == 1 && fprintf(out, "before\n") > 0);
        CHECK_OK(run(in, out, &options, NULL));
        CHECK(fprintf(out, "after\n") > 0 && (writer < 0 || !close(writer)));
        rewind(out);
        CHECK(rest_is(in, rest) && rest_is(out, expected));
    }
}

#ifndef _WIN32
#include <sys/wait.h>

/* The caller of an unbuffered stream may go on to read its file descriptor directly. So the library
 * must not take any byte past the last line of its input from the descriptor. */
static void leaves_the_rest_in_an_unbuffered_pipe(void) {
    const char text[] = PUZZLE "\n" PUZZLE "\nend\nthe rest\n";
    char rest[32];
    int writer;
    FILE *in = pipe_with(text, sizeof text - 1, &writer), *out = tmpfile();
    CHECK(!setvbuf(in, NULL, _IONBF, 0));
    CHECK_OK(gridsolve_sudoku_run(in, out, NULL, NULL));
    CHECK(!close(writer) && read(fileno(in), rest, sizeof rest) == 9 && !memcmp(rest, "the rest\n", 9));
    rewind(out);
    CHECK(rest_is(out, SOLUTION "\n" SOLUTION "\n") && !fclose(in));
}

/* On a long input, the library reads larger pieces than stdio's buffer holds. It must put back any
 * bytes that it has read past the end of that input. */
static void leaves_the_rest_after_a_long_job(int buffering) {
    enum { CASES = 150, SIDE = 99, NUMBERS = 20000 };
    int ends[2], number;
    CHECK(!pipe(ends) && !fflush(NULL));
    const pid_t writer = fork();
    FILE *end = fdopen(ends[!writer], writer ? "r" : "w");
    CHECK(writer >= 0 && end && !close(ends[!!writer]));
    if (!writer) {
        for (int row = 0; row < CASES * SIDE; row++) {
            if (row % SIDE == 0) fprintf(end, "%d\n", SIDE);
            fprintf(end, "%0*d\n", SIDE, 0);
        }
        for (number = 0; number < NUMBERS; number++) fprintf(end, "%d\n", number);
        exit(fclose(end));
    }
    FILE *out = tmpfile();
    CHECK(!setvbuf(end, NULL, buffering, 0));
    CHECK_OK(gridsolve_parity_run(end, out, NULL, NULL));
    CHECK(ftell(out) == 3 * CASES && !fclose(out));
    /* If the stream is unbuffered, the unread numbers must still be in the pipe itself, so we read
     * them through a second stream. */
    FILE *rest = buffering == _IONBF ? fdopen(dup(ends[0]), "r") : end;
    for (int expected = 1; expected < NUMBERS; expected++) CHECK(fscanf(rest, "%d", &number) == 1 && number == expected);
    CHECK(waitpid(writer, &number, 0) == writer && number == 0);
    CHECK((rest == end || !fclose(rest)) && !fclose(end));
}
#endif

static void leaves_the_rest_of_utf16(void) {
    char text[] = "\xff\xfe" "\x00\x30" "0\0\r\0\n\0" "AB";
    int writer;
    FILE *file = fmemopen(text, sizeof text - 1, "r"), *piped = pipe_with(text, sizeof text - 1, &writer);
    CHECK_OK(gridsolve_parity_run(file, stdout, NULL, NULL));
    CHECK_OK(gridsolve_parity_run(piped, stdout, NULL, NULL));
    CHECK(!close(writer) && rest_is(file, "AB") && rest_is(piped, "AB"));
}

static void leaves_undecodable_bytes_as_they_came(void) {
    FILE *file = file_with("\xef\xbb\xbf" "0\r\xff\xe2\x80 rest");
    CHECK_OK(gridsolve_parity_run(file, stdout, NULL, NULL));
    CHECK(rest_is(file, "\xff\xe2\x80 rest"));
}

static void keeps_records_and_goes_on(void) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    FILE *in = file_with("puzzle,mine\n" EMPTY ",\n" EMPTY "," PUZZLE "\n"), *out = tmpfile();
    options.input = GRIDSOLVE_INPUT_TABLE, options.column = "mine";
    options.keep = GRIDSOLVE_KEEP_RECORDS | GRIDSOLVE_KEEP_GOING;
    CHECK(gridsolve_sudoku_run(in, out, &options, &error) == GRIDSOLVE_BAD_TEXT && error.line == 2);
    rewind(out);
    CHECK(rest_is(out, "puzzle,mine,solution\n" EMPTY ",,error\n" EMPTY "," PUZZLE "," SOLUTION "\n") && !fclose(in));
}

/* If any case does not get its right answer, the status must say so. A warning is not enough,
 * because a caller may not ask for warnings. */
static void fails_where_an_answer_is_missing(void) {
    const struct {
        run_function *run;
        const char *judge, *input;
        gridsolve_status status;
    } cases[] = {
        {gridsolve_minesweeper_run, NULL, "3 2\n*..\n..*\n0 0\n", GRIDSOLVE_BAD_TEXT},
        {gridsolve_parity_run, NULL, "3\n1 0 1\n0 0\n1 0 1\n0\n", GRIDSOLVE_BAD_TEXT},
        {gridsolve_sudoku_run, NULL, "{\"puzzle\": \"" PUZZLE "\", \"diagonal\": true}", GRIDSOLVE_BAD_TEXT},
        {gridsolve_sudoku_run, "poj3074", CLASHING "\n" PUZZLE "\nend\n", GRIDSOLVE_NO_SOLUTION},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const gridsolve_run_options options = {.struct_size = sizeof options, .judge = cases[i].judge};
        gridsolve_diagnostic error;
        FILE *in = file_with(cases[i].input), *out = tmpfile();
        CHECK(cases[i].run(in, out, &options, &error) == cases[i].status && error.line > 0);
        CHECK(!fclose(in) && !fclose(out));
    }
}

static void keep_warning(const gridsolve_diagnostic *warning, void *kept) {
    *(gridsolve_diagnostic *)kept = *warning;
}

static void reports(void) {
    gridsolve_diagnostic error, warning;
    gridsolve_run_options options = {.struct_size = sizeof options, .on_warning = keep_warning, .user = &warning};
    FILE *in = file_with("1\n2\n2\n0 x\n"), *out = tmpfile(), *read_only = fopen(NULL_DEVICE, "r");
    FILE *write_only = fopen(NULL_DEVICE, "w");
    CHECK(gridsolve_parity_run(in, out, &options, &error) == GRIDSOLVE_BAD_TEXT);
    CHECK(error.line == 4 && error.column == 3 && strstr(error.message, "found 'x'"));
    CHECK(warning.line == 2 && warning.column == 1 && strstr(warning.message, "neither 0 nor 1"));
    rewind(in);
    CHECK(gridsolve_parity_run(in, read_only, NULL, &error) == GRIDSOLVE_IO_ERROR && strstr(error.message, "write"));
    CHECK(gridsolve_parity_run(write_only, out, NULL, &error) == GRIDSOLVE_IO_ERROR && strstr(error.message, "read"));
    CHECK(gridsolve_sudoku_run(NULL, out, NULL, &error) == GRIDSOLVE_NULL_POINTER && strstr(error.message, "NULL"));
    options.judge = "uva54";
    CHECK(gridsolve_parity_run(in, out, &options, &error) == GRIDSOLVE_BAD_ARGUMENT && strstr(error.message, "uva541"));
    options.judge = NULL, options.task = 99;
    CHECK(gridsolve_sudoku_run(in, out, &options, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    rewind(out);
    CHECK(rest_is(out, "OK\n"));
    fclose(in), fclose(read_only), fclose(write_only);
}

static gridsolve_status judge(const char *input, const char *output, const char *answer) {
    FILE *files[] = {file_with(input), file_with(output), file_with(answer)};
    const gridsolve_status status = gridsolve_check(GRIDSOLVE_PROBLEM_PARITY, files[0], files[1], files[2], NULL, NULL);
    for (int i = 0; i < 3; i++) fclose(files[i]);
    return status;
}

static void makes_and_judges_tests(void) {
    const gridsolve_run_options options = {
        .struct_size = sizeof options, .cases = 1, .min_size = 2, .max_size = 2, .density = GRIDSOLVE_DENSITY_NONE};
    gridsolve_diagnostic error;
    FILE *made = tmpfile(), *spaced = file_with("1 1\n* \n0 0\n");
    CHECK_OK(gridsolve_generate(GRIDSOLVE_PROBLEM_MINESWEEPER, made, &options, NULL));
    rewind(made);
    CHECK_OK(gridsolve_validate(GRIDSOLVE_PROBLEM_MINESWEEPER, made, NULL, NULL));
    CHECK(gridsolve_validate(0, made, NULL, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    rewind(made);
    CHECK(rest_is(made, "2 2\n..\n..\n0 0\n"));
    CHECK(gridsolve_validate(GRIDSOLVE_PROBLEM_MINESWEEPER, spaced, NULL, &error) == GRIDSOLVE_INVALID_INPUT);
    CHECK(error.line == 2 && error.column == 2 && !fclose(spaced));
    CHECK_OK(judge("1\n0\n0\n", "OK\n", "OK\n"));
    CHECK_OK(judge("1\n0\n0\n", "\xef\xbb\xbfOK \n", "OK\n"));
    CHECK(judge("1\n0\n0\n", "Corrupt\n", "OK\n") == GRIDSOLVE_WRONG_ANSWER);
    CHECK(judge("1\n0\n0\n", " OK\n", "OK\n") == GRIDSOLVE_PRESENTATION_ERROR);
    CHECK(judge("1\n0\n0\n", "OK\n", "Corrupt\n") == GRIDSOLVE_INVALID_ANSWER);
    CHECK(judge("1\n", "OK\n", "OK\n") == GRIDSOLVE_INVALID_INPUT);
}

static int32_t has_a_mine(const char *text, size_t length, void *cancel) {
    CHECK(strlen(text) == length);
    if (cancel) gridsolve_cancel(cancel);
    return strchr(text, '*') != NULL;
}

static void shrinks(const char *input, int is_cancelled, gridsolve_status status, const char *output) {
    gridsolve_cancel_flag cancel = 0;
    const gridsolve_run_options options = {.struct_size = sizeof options, .cancel = &cancel};
    FILE *in = file_with(input), *out = tmpfile();
    void *user = is_cancelled ? (void *)&cancel : NULL;
    CHECK(gridsolve_shrink(GRIDSOLVE_PROBLEM_MINESWEEPER, in, out, NULL, user, NULL, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_shrink(GRIDSOLVE_PROBLEM_MINESWEEPER, in, out, has_a_mine, user, &options, NULL) == status);
    rewind(out);
    CHECK(rest_is(out, output) && !fclose(in));
}

static void takes_suites_and_rules(void) {
    gridsolve_run_options options = {.struct_size = sizeof options, .suite = 3, .cases = 1};
    FILE *in = file_with("1\n0\n0\n"), *out = file_with(" OK");
    CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, out, &options, NULL) == GRIDSOLVE_BAD_ARGUMENT);
    for (options.whitespace = 0; options.whitespace < 5; options.whitespace++) {
        rewind(in), rewind(out);
        CHECK(gridsolve_check(GRIDSOLVE_PROBLEM_PARITY, in, out, NULL, &options, NULL) ==
              (options.whitespace == GRIDSOLVE_WHITESPACE_TOKENS ? GRIDSOLVE_OK
               : options.whitespace == 4                         ? GRIDSOLVE_BAD_ARGUMENT
                                                                 : GRIDSOLVE_PRESENTATION_ERROR));
    }
    fclose(in), fclose(out);
}

int main(void) {
    alarm(120);
    mixes(gridsolve_minesweeper_run, NULL, "1 2\n*.\n0 0\n", "Field #1:\n*1\n\n");
    mixes(gridsolve_minesweeper_run, "uva10189", "1 2\r\n*.\r\n0 0 \r\n", "Field #1:\n*1\n");
    mixes(gridsolve_parity_run, NULL, "4\n0000\n0100\n0000\n0000\n0\n", "Change bit (2,2)\n");
    mixes(gridsolve_parity_run, "original-single", "2\n0 0\n1 0\n", "Change bit(2,1)\n");
    mixes(gridsolve_sudoku_run, NULL, "0\n", "");
    mixes(gridsolve_sudoku_run, "poj3074", PUZZLE "\nend\n", SOLUTION "\n");
    mixes(gridsolve_sudoku_run, NULL, "id,puzzle\n1," PUZZLE "\nend\n", SOLUTION "\n");
#ifndef _WIN32
    leaves_the_rest_in_an_unbuffered_pipe();
    leaves_the_rest_after_a_long_job(_IOFBF);
    leaves_the_rest_after_a_long_job(_IONBF);
#endif
    leaves_the_rest_of_utf16();
    leaves_undecodable_bytes_as_they_came();
    keeps_records_and_goes_on();
    fails_where_an_answer_is_missing();
    reports();
    makes_and_judges_tests();
    takes_suites_and_rules();
    shrinks("1 1\n.\n2 3\n.*.\n..*\n", 0, GRIDSOLVE_OK, "1 1\n*\n0 0\n");
    shrinks("1 2\n.*\n", 1, GRIDSOLVE_CANCELLED, "1 2\n.*\n0 0\n");
    shrinks("1 2\n..\n", 0, GRIDSOLVE_BAD_ARGUMENT, "");
    return 0;
}
