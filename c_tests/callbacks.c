/* Tests the stream functions when they read and write through callbacks instead of a FILE. */
#include "check.h"

/* A stream in memory. Each read returns at most `piece` bytes of `text`, and each write is added to
 * `written`. A '!' at the start of a read makes the read return -1 if `piece` is 1, and otherwise
 * more bytes than the buffer has room for. */
struct memory {
    const char *text;
    size_t piece;
    char written[256];
    /* The number of bytes that `written` held at the time of the last read. */
    size_t answered;
};

static ptrdiff_t on_read(char *buffer, size_t room, void *user) {
    struct memory *memory = user;
    size_t length = 0;
    if (*memory->text == '!') return memory->piece == 1 ? -1 : (ptrdiff_t)room + 1;
    while (length < room && length < memory->piece && *memory->text) buffer[length++] = *memory->text++;
    memory->answered = strlen(memory->written);
    return (ptrdiff_t)length;
}

static int32_t always(void *user) { return user != NULL; }

static int32_t on_write(const char *bytes, size_t length, void *user) {
    char *written = ((struct memory *)user)->written;
    const size_t before = strlen(written);
    if (before + length >= 256) return 1;
    memcpy(written + before, bytes, length);
    return 0;
}

static void count_warning(const gridsolve_diagnostic *warning, void *count) {
    *(int *)count += strstr(warning->message, "cannot be put back") != NULL;
}

static gridsolve_status run(struct memory *memory, gridsolve_ready_callback is_ready, int warnings) {
    const gridsolve_stream stream = {on_read, is_ready, on_write, memory};
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    int count = 0;
    options.input_stream = options.output_stream = &stream;
    options.on_warning = count_warning, options.user = &count;
    const gridsolve_status status = gridsolve_parity_run(NULL, NULL, &options, NULL);
    CHECK(count == warnings);
    return status;
}

static void runs(void) {
    const char *text = "1\n0\n1\n1\n0\nrest\n", *answers = "OK\nChange bit (1,1)\n";
    struct memory lines = {.text = text, .piece = 2}, ready = lines, block = {.text = text, .piece = 100};
    struct memory failing = {.text = "1 0 !", .piece = 1}, overrunning = {.text = "!"};
    CHECK(run(&lines, NULL, 0) == GRIDSOLVE_OK && !strcmp(lines.written, answers));
    CHECK(!strcmp(lines.text, "rest\n") && lines.answered == strlen(answers));
    CHECK(run(&ready, always, 0) == GRIDSOLVE_OK && !strcmp(ready.text, "rest\n") && ready.answered == 0);
    CHECK(run(&block, NULL, 1) == GRIDSOLVE_OK && !strcmp(block.written, answers));
    CHECK(run(&failing, NULL, 0) == GRIDSOLVE_IO_ERROR && !strcmp(failing.written, "OK\n"));
    CHECK(run(&overrunning, NULL, 0) == GRIDSOLVE_IO_ERROR);
}

/* The library cannot give unread text back to a callback. A Sudoku that the callback delivered
 * after the word "end" would be lost, so the call must fail. */
static void refuses_to_drop_a_puzzle(void) {
    struct memory block = {.text = "1..4..1..1..4.2.\nend\n1..4..1..1..4.2.\n", .piece = 100};
    const gridsolve_stream stream = {on_read, NULL, on_write, &block};
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    options.input_stream = options.output_stream = &stream;
    CHECK(gridsolve_sudoku_run(NULL, NULL, &options, &error) == GRIDSOLVE_BAD_TEXT && error.line == 3);
    CHECK(!strcmp(block.written, "1234341221434321\n"));
}

static void mixes_with_files(void) {
    struct memory output = {.text = "OK\n", .piece = 9}, answer = {.text = "Corrupt\n", .piece = 9};
    const gridsolve_stream reader = {on_read, NULL, NULL, &output}, writer = {NULL, NULL, on_write, &output};
    const gridsolve_stream answer_reader = {on_read, NULL, NULL, &answer};
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    gridsolve_diagnostic error;
    FILE *in = file_with("1\n0\n0\n");
    options.output_stream = &reader;
    CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, NULL, &options, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK(gridsolve_validate(GRIDSOLVE_PROBLEM_PARITY, NULL, &options, NULL) == GRIDSOLVE_NULL_POINTER);
    CHECK_OK(gridsolve_check(GRIDSOLVE_PROBLEM_PARITY, in, NULL, NULL, &options, NULL));
    options.answer_stream = &answer_reader, rewind(in);
    CHECK(gridsolve_check(GRIDSOLVE_PROBLEM_PARITY, in, NULL, NULL, &options, NULL) == GRIDSOLVE_INVALID_ANSWER);
    options.output_stream = &writer;
    CHECK(gridsolve_generate(GRIDSOLVE_PROBLEM_PARITY, NULL, &options, &error) == GRIDSOLVE_IO_ERROR);
    CHECK(strstr(error.message, "callback") && !fclose(in));
}

int main(void) {
    runs();
    refuses_to_drop_a_puzzle();
    mixes_with_files();
    return 0;
}
