/* Stress tests of your own function or lambda. This file is a part of gridsolve.hpp: include that
 * header. */

namespace gridsolve {

namespace detail {

/* These templates find the type of a function's first parameter, which is its matrix. */
template <class Parameter>
struct plain : std::remove_cv<typename std::remove_reference<Parameter>::type> {};
template <class Result, class First, class... Rest>
plain<First> first_of(Result (*)(First, Rest...));
template <class Result, class Owner, class First, class... Rest>
plain<First> first_of(Result (Owner::*)(First, Rest...));
template <class Result, class Owner, class First, class... Rest>
plain<First> first_of(Result (Owner::*)(First, Rest...) const);
template <class Lambda>
auto first_of(const Lambda &) -> decltype(detail::first_of(&Lambda::operator()));

template <class Named, class Function> struct matrix_for : plain<Named> {};
template <class Function>
struct matrix_for<void, Function> : decltype(detail::first_of(std::declval<Function>())){};

/* A tag that orders overloads. Of those that compile, the one with the highest rank is chosen. */
template <int Rank> struct rank : rank<Rank - 1> {};
template <> struct rank<0> {};

template <class Part>
auto resize(Part &part, std::size_t length, rank<1>) -> decltype(part.resize(length)) {
    part.resize(length);
}
template <class Part> void resize(Part &, std::size_t, rank<0>) {}

/* Makes a new matrix to pass to the user's function. A matrix that can be resized gets the size of
 * the area. One of a fixed size is filled with zeros. */
template <class Matrix> struct own_matrix {
    std::vector<holder<Matrix>> store;
    Matrix &matrix;

    explicit own_matrix(area part) : store(1), matrix(store[0].matrix) {
        detail::resize(matrix, part.rows, rank<1>());
        for (std::size_t row = 0; row < detail::room_in(matrix); row++)
            detail::resize(matrix[row], part.cols, rank<1>());
    }
};
template <class Cell, std::size_t Width> struct own_matrix<Cell (*)[Width]> {
    typedef typename std::remove_const<Cell>::type row_type[Width];
    std::vector<holder<row_type>> store;
    row_type *matrix;

    explicit own_matrix(area part) : store(part.rows + 2), matrix(&store[0].matrix) {}
};
template <class Cell> struct own_matrix<Cell **> {
    std::vector<Cell> store;
    std::vector<Cell *> starts;
    Cell **matrix;

    explicit own_matrix(area part)
        : store(part.rows * (part.cols + 1)), starts(part.rows), matrix(starts.data()) {
        for (std::size_t row = 0; row < part.rows; row++)
            starts[row] = &store[row * (part.cols + 1)];
    }
};
template <> struct own_matrix<std::string> {
    std::string matrix;

    explicit own_matrix(area part) : matrix(part.rows * part.cols, '.') {}
};
template <> struct own_matrix<char *> {
    own_matrix<std::string> text;
    char *matrix;

    explicit own_matrix(area part) : text(part), matrix(&text.matrix[0]) {}
};

/* One case of a stress test. It copies the cells into the user's matrix and back, and calls the
 * function with as many arguments as the function takes. */
struct test_case {
    area part;
    std::size_t stride;
    const uint8_t *regions;

    template <class Matrix, class Value, class Convert>
    void fill(Matrix &&matrix, const Value *values, Convert convert) const {
        require(detail::spans(matrix, 0, part.rows) && detail::spans(matrix[0], 0, part.cols),
                "a case does not fit the array: set max_size in the options");
        detail::scatter(matrix, part, values, stride, convert);
    }
    template <class Matrix, class Value, class Convert>
    void read_back(const Matrix &matrix, Value *values, Convert convert) const {
        const std::vector<Value> cells = detail::gather<Value>(matrix, part, convert);
        for (std::size_t cell = 0; cell < cells.size(); cell++)
            values[cell / part.cols * stride + cell % part.cols] = cells[cell];
    }

    template <class Function, class Matrix>
    auto call(Function &function, Matrix &matrix, rank<3>) const
        -> decltype(function(matrix, 1, 1)) {
        return function(matrix, static_cast<int>(part.rows), static_cast<int>(part.cols));
    }
    template <class Function, class Matrix>
    auto call(Function &function, Matrix &matrix, rank<2>) const -> decltype(function(matrix, 1)) {
        return function(matrix, static_cast<int>(part.rows));
    }
    template <class Function, class Matrix>
    auto call(Function &function, Matrix &matrix, rank<1>) const
        -> decltype(function(matrix, std::declval<std::vector<std::vector<int>> &>())) {
        require(regions, "only a Sudoku has regions");
        own_matrix<std::vector<std::vector<int>>> names(part);
        detail::scatter(names.matrix, part, regions);
        return function(matrix, names.matrix);
    }
    template <class Function, class Matrix>
    auto call(Function &function, Matrix &matrix, rank<0>) const -> decltype(function(matrix)) {
        return function(matrix);
    }
};

/* Returns the number of solutions that a call reports. A function that returns nothing reports one.
 */
template <class Call> long long solutions_by(Call call, std::true_type /* returns void */) {
    call();
    return 1;
}
template <class Call> long long solutions_by(Call call, std::false_type) {
    return static_cast<long long>(call());
}

/* The callbacks that the C stress functions get. Each runs the user's function on a Matrix. */
template <class Matrix, class Function> struct stressing {
    stream_call &call;
    Function &function;

    /* Runs a callback's work. Without isolation, an exception is kept and thrown again to the
     * caller. In a child process it could not reach the caller, so it ends the child instead. The
     * C++ runtime then prints the exception's message, which the report shows. */
    template <class Result, class Action> Result attempt(Result fallback, Action action) {
        if (!call.options.isolate) return call.guarded(fallback, action);
        const Result result = terminate_if_thrown(action);
        /* The child ends without flushing C++ streams, and the function may have printed to the
         * report's stream. Writing nothing to that stream flushes it. */
        const gridsolve_stream &report = *call.options.output_stream;
        report.on_write("", 0, report.user);
        return result;
    }
    template <class Action>
    static auto terminate_if_thrown(Action &action) noexcept -> decltype(action()) {
        return action();
    }

    static void on_field(char *field, std::size_t rows, std::size_t cols, std::size_t stride,
                         void *user) {
        stressing &self = *static_cast<stressing *>(user);
        const test_case task = {area(rows, cols), stride, nullptr};
        self.attempt(false, [&]() -> bool {
            own_matrix<Matrix> made(task.part);
            task.fill(made.matrix, field, unchanged());
            task.call(self.function, made.matrix, rank<3>());
            task.read_back(made.matrix, field, to_character());
            return true;
        });
    }

    static void on_bits(const int32_t *bits, std::size_t rows, std::size_t cols, std::size_t stride,
                        gridsolve_parity_result *result, void *user) {
        stressing &self = *static_cast<stressing *>(user);
        const test_case task = {area(rows, cols), stride, nullptr};
        *result = self.attempt(*result, [&]() -> gridsolve_parity_result {
            own_matrix<Matrix> made(task.part);
            task.fill(made.matrix, bits,
                      [](long long cell) { return is_text<Matrix>::value ? '0' + cell : cell; });
            return task.call(self.function, made.matrix, rank<3>());
        });
    }

    static gridsolve_status on_grid(int32_t *grid, std::size_t side, std::size_t stride,
                                    const uint8_t *regions, void *user) {
        stressing &self = *static_cast<stressing *>(user);
        const test_case task = {area(side, side), stride, regions};
        return self.template attempt<gridsolve_status>(
            GRIDSOLVE_NO_SOLUTION, [&]() -> gridsolve_status {
                own_matrix<Matrix> made(task.part);
                const bool has_characters =
                    is_text<typename plain<decltype(detail::as_matrix(made.matrix))>::type>::value;
                const std::string blanks(side * side,
                                         self.call.options.judge && side > 9 ? '-' : '.');
                const std::string alphabet =
                    grid_digits(gridsolve::matrix_view(blanks.data(), side, side), task.part, "")
                        .alphabet();
                task.fill(detail::as_matrix(made.matrix), grid, [&](long long digit) {
                    return has_characters ? alphabet[digit] : digit;
                });
                const auto solve = [&] { return task.call(self.function, made.matrix, rank<3>()); };
                const long long count =
                    detail::solutions_by(solve, std::is_void<decltype(solve())>());
                task.read_back(
                    detail::as_matrix(made.matrix), grid, [&](long long cell) -> long long {
                        return has_characters
                                   ? static_cast<long long>(alphabet.find(to_character()(cell)))
                                   : to_character()(cell);
                    });
                return count > 1   ? GRIDSOLVE_SEVERAL_SOLUTIONS
                       : count > 0 ? GRIDSOLVE_OK
                                   : GRIDSOLVE_NO_SOLUTION;
            });
    }
};

template <class State, class Harness, class Callback, class Function, class Output>
test_verdict stress(Harness harness, Callback callback, Function &function, Output &report,
                    const gridsolve_run_options &options) {
    stream_call call(options);
    State state = {call, function};
    call.options.output_stream = call.writing(report);
    /* A child process would print a copy of the stream's buffer a second time. And without
     * isolation, the buffer would be lost if the function calls exit. */
    report.flush();
    return call.verdict(harness(callback, &state, nullptr, &call.options, &call.diagnostic));
}

} // namespace detail

/* Tests a function that annotates a Minesweeper field in place, as gridsolve_minesweeper_stress
 * does. The function takes the matrix, and may also take the numbers of rows and of columns. For a
 * lambda whose parameter is `auto`, name the Matrix type.
 *
 * The function gets a matrix of its own with no margin, so this test does not detect writes outside
 * the field. An exception from the function reaches the caller. With the option isolate, it is the
 * verdict "crashed" instead. */
template <class Matrix = void, class Function, class Output>
test_verdict stress_minesweeper(Function function, Output &report,
                                const gridsolve_run_options &options = options_for()) {
    typedef detail::stressing<typename detail::matrix_for<Matrix, Function>::type, Function> state;
    return detail::stress<state>(gridsolve_minesweeper_stress, state::on_field, function, report,
                                 options);
}

/* Like stress_minesweeper, for a function that checks a parity matrix and returns a
 * gridsolve_parity_result. A matrix of characters holds '0' and '1'. */
template <class Matrix = void, class Function, class Output>
test_verdict stress_parity(Function function, Output &report,
                           const gridsolve_run_options &options = options_for()) {
    typedef detail::stressing<typename detail::matrix_for<Matrix, Function>::type, Function> state;
    return detail::stress<state>(gridsolve_parity_stress, state::on_bits, function, report,
                                 options);
}

/* Like stress_minesweeper, for a function that solves a Sudoku in place. It may return nothing, a
 * bool that says whether there is a solution, or the number of solutions. After the grid, it may
 * take the side, or each cell's region as a vector<vector<int>>.
 *
 * A matrix of characters holds '1' to '9' and then letters, with '.' for a blank. For a judge whose
 * side is above 9, it holds letters from 'A', with '-' for a blank. */
template <class Matrix = void, class Function, class Output>
test_verdict stress_sudoku(Function function, Output &report,
                           const gridsolve_run_options &options = options_for()) {
    typedef detail::stressing<typename detail::matrix_for<Matrix, Function>::type, Function> state;
    return detail::stress<state>(gridsolve_sudoku_stress, state::on_grid, function, report,
                                 options);
}

} // namespace gridsolve
