/* The command-line programs and the tools for test data, as functions on istream and ostream. Do
 * not include this file directly: include gridsolve.hpp. */

namespace gridsolve {

/* Returns options that select an online judge's format. `judge` is the name of a built-in judge,
 * such as "uva10189", or the text of a judge's description. You may set other fields afterwards. */
inline gridsolve_run_options options_for(const char *judge = nullptr) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    options.judge = judge;
    return options;
}

/* The result of validating, checking, shrinking or stress testing. It converts to true for
 * GRIDSOLVE_OK. Otherwise the message says what is wrong, after "line:column: " if there is a
 * position. */
struct test_verdict {
    gridsolve_status status;
    std::string message;

    explicit operator bool() const { return status == GRIDSOLVE_OK; }
};

namespace detail {

/* The state of one call of a C stream function. It connects up to three C++ streams to the
 * library's callbacks, and stores any exception that a stream throws. */
class stream_call : public callback_guard {
public:
    gridsolve_run_options options;
    gridsolve_diagnostic diagnostic;

    explicit stream_call(const gridsolve_run_options &given)
        : options(given), diagnostic(), links_(), linked_(0) {
        options.struct_size = sizeof options;
    }

    /* Returns callbacks that read the stream. They are valid as long as this object is. */
    template <class Traits>
    const gridsolve_stream *reading(std::basic_istream<char, Traits> &stream) {
        typedef std::basic_istream<char, Traits> Stream;
        if (stream.good()) {
            const typename Stream::sentry flushes_the_tied_stream(stream, true);
        }
        return link_to(&stream,
                       gridsolve_stream{read_line<Stream>, has_input<Stream>, nullptr, nullptr});
    }

    /* Returns callbacks that write to the stream. They are valid as long as this object is. */
    template <class Traits>
    const gridsolve_stream *writing(std::basic_ostream<char, Traits> &stream) {
        return link_to(&stream,
                       gridsolve_stream{nullptr, nullptr,
                                        write_all<std::basic_ostream<char, Traits>>, nullptr});
    }

    /* Finishes the call. Throws a stream's stored exception, or an error for a negative status. */
    test_verdict verdict(gridsolve_status status) const {
        rethrow();
        if (status < 0) throw error(status, message_of(diagnostic));
        return test_verdict{status, message_of(diagnostic)};
    }

private:
    /* The data that a callback's `user` pointer points to. */
    struct stream_link {
        stream_call *call;
        void *stream;
        gridsolve_stream callbacks;
    };

    const gridsolve_stream *link_to(void *stream, gridsolve_stream callbacks) {
        callbacks.user = &links_[linked_];
        links_[linked_] = stream_link{this, stream, callbacks};
        return &links_[linked_++].callbacks;
    }

    template <class Stream> static Stream &stream_of(void *user) {
        return *static_cast<Stream *>(static_cast<stream_link *>(user)->stream);
    }
    static stream_call &call_of(void *user) { return *static_cast<stream_link *>(user)->call; }

    /* Reads at most one line, so that any text after the problem's input stays in the stream. */
    template <class Stream>
    static std::ptrdiff_t read_line(char *buffer, std::size_t room, void *user) {
        Stream &stream = stream_of<Stream>(user);
        return call_of(user).guarded<std::ptrdiff_t>(-1, [&]() -> std::ptrdiff_t {
            if (!stream.good()) return stream.rdstate() & Stream::eofbit ? 0 : -1;
            auto &source = *stream.rdbuf();
            const auto arrived = source.in_avail();
            const std::size_t most = arrived > 0 && static_cast<std::size_t>(arrived) < room
                                         ? static_cast<std::size_t>(arrived)
                                         : room;
            std::size_t length = 0;
            while (length < most) {
                const int byte = source.sbumpc();
                if (byte < 0) {
                    stream.setstate(Stream::eofbit);
                    break;
                }
                buffer[length++] = static_cast<char>(byte);
                if (byte == '\n') break;
            }
            return static_cast<std::ptrdiff_t>(length);
        });
    }

    template <class Stream> static int32_t has_input(void *user) {
        Stream &stream = stream_of<Stream>(user);
        return call_of(user).guarded(
            true, [&] { return !stream.good() || stream.rdbuf()->in_avail() != 0; });
    }

    template <class Stream>
    static int32_t write_all(const char *bytes, std::size_t length, void *user) {
        Stream &stream = stream_of<Stream>(user);
        return call_of(user).guarded(true, [&] {
            return !stream.write(bytes, static_cast<std::ptrdiff_t>(length)).flush();
        });
    }

    stream_link links_[3];
    std::size_t linked_;
};

template <class Function, class Input, class Output>
void run_program(Function function, Input &input, Output &output,
                 const gridsolve_run_options &options) {
    stream_call call(options);
    call.options.input_stream = call.reading(input);
    call.options.output_stream = call.writing(output);
    call.verdict(function(nullptr, nullptr, &call.options, &call.diagnostic));
}

template <class Input, class Output>
test_verdict judge_output(stream_call &call, int32_t problem, Input &input, Output &output) {
    call.options.input_stream = call.reading(input);
    call.options.output_stream = call.reading(output);
    return call.verdict(
        gridsolve_check(problem, nullptr, nullptr, nullptr, &call.options, &call.diagnostic));
}

/* Adapts the caller's still_fails to the C callback of gridsolve_shrink. */
template <class Test> struct shrinking {
    stream_call &call;
    Test &still_fails;

    static int32_t on_text(const char *text, std::size_t length, void *user) {
        shrinking &self = *static_cast<shrinking *>(user);
        return self.call.guarded(
            false, [&]() -> bool { return self.still_fails(std::string(text, length)); });
    }
};

} // namespace detail

/* The next three functions do the work of the command-line programs: they read cases from the
 * input, print the answers, and flush the output. You may use >> and << on the same streams before
 * and after the call.
 *
 * If you read with cin, call these functions, as in run_parity(cin, cout). After
 * sync_with_stdio(false) and `cin >> t`, cin has taken the input into its own buffer, so a C
 * function such as gridsolve_parity_run(stdin, ...) sees none of that input. */
template <class Input, class Output>
void run_minesweeper(Input &input, Output &output,
                     const gridsolve_run_options &options = options_for()) {
    detail::run_program(gridsolve_minesweeper_run, input, output, options);
}
template <class Input, class Output>
void run_sudoku(Input &input, Output &output,
                const gridsolve_run_options &options = options_for()) {
    detail::run_program(gridsolve_sudoku_run, input, output, options);
}
template <class Input, class Output>
void run_parity(Input &input, Output &output,
                const gridsolve_run_options &options = options_for()) {
    detail::run_program(gridsolve_parity_run, input, output, options);
}

/* Writes the input of one test, as gridsolve_generate does. Here and below, `problem` is a
 * GRIDSOLVE_PROBLEM_ constant. */
template <class Output>
void generate_test(int32_t problem, Output &output,
                   const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    call.options.output_stream = call.writing(output);
    call.verdict(gridsolve_generate(problem, nullptr, &call.options, &call.diagnostic));
}

/* Checks that the input follows the problem statement exactly, as gridsolve_validate does. */
template <class Input>
test_verdict validate_test(int32_t problem, Input &input,
                           const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    call.options.input_stream = call.reading(input);
    return call.verdict(gridsolve_validate(problem, nullptr, &call.options, &call.diagnostic));
}

/* Checks that a program's output is a correct answer to the input, as gridsolve_check does. The
 * second overload also checks a reference answer. */
template <class Input, class Output>
test_verdict check_output(int32_t problem, Input &input, Output &output,
                          const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    return detail::judge_output(call, problem, input, output);
}
template <class Input, class Output, class Traits>
test_verdict check_output(int32_t problem, Input &input, Output &output,
                          std::basic_istream<char, Traits> &answer,
                          const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    call.options.answer_stream = call.reading(answer);
    return detail::judge_output(call, problem, input, output);
}

/* Makes a failing test smaller, as gridsolve_shrink does. still_fails takes a test's input as a
 * std::string, and returns true if your solution fails on it. If still_fails throws, the exception
 * reaches the caller of shrink_test. */
template <class Input, class Output, class Test>
test_verdict shrink_test(int32_t problem, Input &input, Output &output, Test still_fails,
                         const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    detail::shrinking<Test> state = {call, still_fails};
    call.options.input_stream = call.reading(input);
    call.options.output_stream = call.writing(output);
    return call.verdict(gridsolve_shrink(problem, nullptr, nullptr, state.on_text, &state,
                                         &call.options, &call.diagnostic));
}

} // namespace gridsolve
