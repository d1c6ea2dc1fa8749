/* The exception type, and the types that describe a part of a matrix. Do not include this file
 * directly: include gridsolve.hpp. */

namespace gridsolve {

/* The exception that gridsolve throws. status() is one of the negative statuses in gridsolve.h. */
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

/* A rectangular part of a matrix. For a matrix s, area(n, m) is s[0..n-1][0..m-1], area(n, m, 1) is
 * s[1..n][1..m], and area(n, m, 1, 0) is s[1..n][0..m-1]. */
struct area {
    area(std::size_t row_count, std::size_t col_count, std::size_t first_index = 0)
        : rows(row_count), cols(col_count), first(first_index), col_shift_(0) {}
    area(std::size_t row_count, std::size_t col_count, std::size_t first_row,
         std::size_t first_column)
        : rows(row_count), cols(col_count), first(first_row), col_shift_(first_column - first_row) {
    }

    std::size_t first_col() const { return first + col_shift_; }

    /* The numbers of rows and columns, and the index of the first row. */
    std::size_t rows, cols, first;

private:
    /* The index of the first column minus that of the first row. The subtraction may wrap
     * around. */
    std::size_t col_shift_;
};

namespace detail {

/* One row of a rows_view. */
template <class Cell> struct row_view {
    Cell *start;
    std::size_t cols;

    Cell &operator[](std::size_t col) const { return start[col]; }
    std::size_t size() const { return cols; }
};

/* The type that matrix_view returns. It points to cells that it does not own. */
template <class Cell> struct rows_view {
    Cell *start;
    std::size_t rows, cols;

    row_view<Cell> operator[](std::size_t row) const {
        return row_view<Cell>{start + row * cols, cols};
    }
    std::size_t size() const { return rows; }
};

} // namespace detail

/* Returns a matrix that refers to rows stored one after another, as in a variable-length array. For
 * `int a[n][m]`, pass matrix_view(&a[0][0], n, m). The cells can be changed through the view. The
 * view itself is const, which lets you pass it as a temporary to a function that takes a
 * reference. */
template <class Cell>
const detail::rows_view<Cell> matrix_view(Cell *first_cell, std::size_t rows, std::size_t cols) {
    return detail::rows_view<Cell>{first_cell, rows, cols};
}

namespace detail {

/* Throws an error. Throwing from a separate function keeps the callers small enough to inline. */
[[noreturn]] inline void refuse(gridsolve_status status) { throw error(status); }
[[noreturn]] inline void refuse(gridsolve_status status, const char *message) {
    throw error(status, message);
}

/* Returns true for GRIDSOLVE_OK and false for a positive status. Throws for a negative status. */
inline bool is_yes(gridsolve_status status) {
    if (status < 0) refuse(status);
    return status == GRIDSOLVE_OK;
}

/* Throws an error with the message unless the condition is true. */
inline void require(bool condition, const char *message,
                    gridsolve_status status = GRIDSOLVE_BAD_ARGUMENT) {
    if (!condition) refuse(status, message);
}

/* Returns the diagnostic's message, with "line:column: " before it if it has a position. */
inline std::string message_of(const gridsolve_diagnostic &diagnostic) {
    if (!diagnostic.line) return diagnostic.message;
    return std::to_string(diagnostic.line) + ":" + std::to_string(diagnostic.column) + ": " +
           diagnostic.message;
}

/* Catches an exception in a callback and stores it, because an exception must not unwind through
 * the C library. Call rethrow() after the C function has returned. */
class callback_guard {
public:
    /* Returns action(). Returns the fallback instead if the action throws. Once an action has
     * thrown, later actions are not run, and also give the fallback. */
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
