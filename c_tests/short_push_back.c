/* Tests that a stream function leaves the rest of a pipe to its caller when ungetc can push back
 * only one byte. The C standard promises no more than that, so this file replaces glibc's ungetc
 * with such a version. */
#include "check.h"
#include "system.h"

int _IO_ungetc(int, FILE *);

static int pushed, warnings;

int ungetc(int byte, FILE *file) { return pushed++ ? EOF : _IO_ungetc(byte, file); }

static void count_warning(const gridsolve_diagnostic *warning, void *user) { (void)warning, (void)user, warnings++; }

static void leaves(int buffering, const char *text, const char *rest, int expected_warnings) {
    const gridsolve_run_options options = {.struct_size = sizeof options, .on_warning = count_warning};
    int writer;
    FILE *in = pipe_with(text, strlen(text), &writer), *out = tmpfile();
    pushed = warnings = 0;
    CHECK(!setvbuf(in, NULL, buffering, 0));
    CHECK_OK(gridsolve_minesweeper_run(in, out, &options, NULL));
    CHECK(!close(writer) && rest_is(in, rest) && warnings == expected_warnings && !fclose(out));
}

int main(void) {
    const int bufferings[] = {_IONBF, _IOFBF};
    alarm(120);
    for (int i = 0; i < 2; i++) {
        leaves(bufferings[i], "3 3\n*..\n...\n...\n0 0\nthe rest\n", "the rest\n", 0);
        leaves(bufferings[i], "3 3\r*..\r...\r...\r0 0\rthe rest\r", "the rest\r", 0);
        leaves(bufferings[i], "0 0 \r\nthe rest", "the rest", 0);
    }
    leaves(_IONBF, "0 0 on its line\nthe rest", "the rest", 1);
    /* With a buffered stream, the rest of the line is still in glibc's buffer. The library can
     * leave it there without calling ungetc, so nothing is lost. */
    leaves(_IOFBF, "0 0 on its line\nthe rest", "on its line\nthe rest", 0);
    return 0;
}
