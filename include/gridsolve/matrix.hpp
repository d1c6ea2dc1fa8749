/* Errors, areas and views. A part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

class error : public std::runtime_error {
public:
    explicit error(gridsolve_status status)
        : std::runtime_error(gridsolve_status_message(status)), status_(status) {}
    error(gridsolve_status status, const std::string &message)
        : std::runtime_error(message), status_(status) {}

    gridsolve_status status() const { return status_; }

private:
    gridsolve_status status_;
};

/* A part of a matrix: area(n, m, 1) is s[1..n][1..m], and area(n, m, 1, 0) is s[1..n][0..m-1]. */
struct area {
    area(std::size_t row_count, std::size_t col_count, std::size_t first_index = 0)
        : rows(row_count), cols(col_count), first(first_index), col_shift_(0) {}
    area(std::size_t row_count, std::size_t col_count, std::size_t first_row, std::size_t first_column)
        : rows(row_count), cols(col_count), first(first_row), col_shift_(first_column - first_row) {}

    std::size_t first_col() const { return first + col_shift_; }

    std::size_t rows, cols, first;

private:
    std::size_t col_shift_;
};

namespace detail {

template <class Cell> struct row_view {
    Cell *start;
    std::size_t cols;

    Cell &operator[](std::size_t col) const { return start[col]; }
    std::size_t size() const { return cols; }
};

template <class Cell> struct rows_view {
    Cell *start;
    std::size_t rows, cols;

    row_view<Cell> operator[](std::size_t row) const { return row_view<Cell>{start + row * cols, cols}; }
    std::size_t size() const { return rows; }
};

} // namespace detail

/* Rows that follow one another in memory, as in a variable-length array: for `int a[n][m]`, pass
 * matrix_view(&a[0][0], n, m). It is const so that it can be passed as it is; its cells are not. */
template <class Cell>
const detail::rows_view<Cell> matrix_view(Cell *first_cell, std::size_t rows, std::size_t cols) {
    return detail::rows_view<Cell>{first_cell, rows, cols};
}

namespace detail {

/* The errors are thrown from functions of their own, which keeps their callers small enough to inline. */
[[noreturn]] inline void refuse(gridsolve_status status) { throw error(status); }
[[noreturn]] inline void refuse(gridsolve_status status, const char *message) { throw error(status, message); }

inline bool is_yes(gridsolve_status status) {
    if (status < 0) refuse(status);
    return status == GRIDSOLVE_OK;
}

inline void require(bool holds, const char *otherwise, gridsolve_status status = GRIDSOLVE_BAD_ARGUMENT) {
    if (!holds) refuse(status, otherwise);
}

/* The message, after the line and column if there are any. */
inline std::string message_of(const gridsolve_diagnostic &diagnostic) {
    if (!diagnostic.line) return diagnostic.message;
    return std::to_string(diagnostic.line) + ":" + std::to_string(diagnostic.column) + ": " + diagnostic.message;
}

/* An exception must not pass through the library, so a callback's waits here until the call has returned. */
class callback_guard {
public:
    /* Runs a callback's work, or gives the fallback if that throws or earlier work has. */
    template <class Result, class Action> Result guarded(Result fallback, Action action) {
        try {
            return thrown_ ? fallback : action();
        } catch (...) {
            thrown_ = std::current_exception();
            return fallback;
        }
    }

    void rethrow() const {
        if (thrown_) std::rethrow_exception(thrown_);
    }

private:
    std::exception_ptr thrown_;
};

} // namespace detail

} // namespace gridsolve
