/* Tests streams in text mode. On Windows, that mode turns LF into CRLF when writing, and CRLF into
 * LF when reading. This program writes test.txt in the current folder. */
#include "check.h"
#include "system.h"

static const char *const NAME = "test.txt";

/* Runs the parity program twice on one file. Before each of its two inputs is a number that the
 * caller reads with fscanf. Depending on `cases`, the first input ends inside stdio's first buffer
 * of data, or far past it. */
static void mixes(const char *line_end, int cases) {
    FILE *in = fopen(NAME, "wb"), *out = tmpfile();
    int number;
    char word[8];
    for (int part = 0; part < 2; part++) {
        fprintf(in, "4%d%s", part, line_end);
        for (int at = 0; at < cases; at++) fprintf(in, "2%s0 0%s0 0%s", line_end, line_end, line_end);
        fprintf(in, "0%s", line_end);
    }
    for (int line = 0; line < 3000; line++) fprintf(in, "rest%s", line_end);
    CHECK((in = freopen(NAME, "r", in)));
    for (int part = 0; part < 2; part++) {
        CHECK(fscanf(in, "%d", &number) == 1 && number == 40 + part);
        CHECK_OK(gridsolve_parity_run(in, out, NULL, NULL));
    }
    CHECK(ftell(out) == 6 * cases);
#ifdef _WIN32
    line_end = "\n";
#endif
    for (int line = 0; line < 3000; line++) CHECK(fgets(word, sizeof word, in) && !strcmp(word + 4, line_end));
    CHECK(fgetc(in) == EOF && !fclose(in) && !fclose(out));
}

static void validates_what_it_generates(int32_t problem) {
    FILE *file = fopen(NAME, "w");
    CHECK_OK(gridsolve_generate(problem, file, NULL, NULL));
    CHECK((file = freopen(NAME, "r", file)));
    CHECK_OK(gridsolve_validate(problem, file, NULL, NULL));
    fclose(file);
}

static void reads_a_pipe(void) {
    const char text[] = "2 2\r\n*.\r\n..\r\n1 1\r\n\0\r\n0 0\r\n7 ";
    int writer, number;
    FILE *in = pipe_with(text, sizeof text - 1, &writer), *out = tmpfile();
#ifdef _WIN32
    _setmode(fileno(in), _O_TEXT);
#endif
    CHECK_OK(gridsolve_minesweeper_run(in, out, NULL, NULL));
    CHECK(fscanf(in, "%d", &number) == 1 && number == 7 && !close(writer) && !fclose(in));
    rewind(out);
    CHECK(rest_is(out, "Field #1:\n*1\n11\n\nField #2:\n0\n\n"));
}

int main(void) {
    alarm(120);
    for (int cases = 1; cases < 40000; cases = cases < 300 ? 3 * cases : cases < 480 ? cases + 7 : 8 * cases)
        mixes("\n", cases), mixes("\r\n", cases);
    for (int32_t problem = 1; problem <= 3; problem++) validates_what_it_generates(problem);
    reads_a_pipe();
    return 0;
}
