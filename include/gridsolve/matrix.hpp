/* Errors, areas, and reading any matrix. A part of gridsolve.hpp, which is the one to include. */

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

inline bool is_yes(gridsolve_status status) {
    if (status < 0) throw error(status);
    return status == GRIDSOLVE_OK;
}

inline void require(bool holds, const char *otherwise, gridsolve_status status = GRIDSOLVE_BAD_ARGUMENT) {
    if (!holds) throw error(status, otherwise);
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

/* ---- The size of a matrix ---- */

template <class Item, std::size_t Length> std::size_t length_of(const Item (&)[Length]) { return Length; }
template <class Part> auto length_of(const Part &part) -> decltype(static_cast<std::size_t>(part.size())) {
    return static_cast<std::size_t>(part.size());
}

template <class Part, class = void> struct has_length : std::false_type {};
template <class Part>
struct has_length<Part, decltype(void(detail::length_of(std::declval<const Part &>())))> : std::true_type {};

/* A pointer is trusted to have room for any area. */
template <class Part> std::size_t room_in(const Part &part, std::true_type) { return detail::length_of(part); }
template <class Part> std::size_t room_in(const Part &, std::false_type) { return ~std::size_t(); }
template <class Part> std::size_t room_in(const Part &part) { return detail::room_in(part, has_length<Part>()); }

template <class Part> struct item_of {
    typedef typename std::remove_reference<decltype(std::declval<const Part &>()[0])>::type type;
};
template <class Matrix> struct cell_of : std::decay<decltype(std::declval<const Matrix &>()[0][0])> {};
template <class Matrix> struct is_text : std::is_same<typename cell_of<Matrix>::type, char> {};

/* A cell too wide for the result keeps its lowest bit, and is no digit or character. */
template <class Cell> long long number_in(const Cell &cell, std::true_type /* is wide */) {
    const long long narrow = static_cast<long long>(cell);
    return static_cast<Cell>(narrow) == cell ? narrow : (1LL << 62) + (narrow & 1);
}
template <class Cell> long long number_in(const Cell &cell, std::false_type) { return static_cast<long long>(cell); }

/* The cell in this row and column of the part, both from 0. */
template <class Matrix> long long number_at(const Matrix &matrix, area part, std::size_t row, std::size_t col) {
    typedef typename cell_of<Matrix>::type Cell;
    typedef std::integral_constant<bool, (sizeof(Cell) > sizeof(long long)) && !std::is_class<Cell>::value> is_wide;
    return detail::number_in<Cell>(matrix[part.first + row][part.first_col() + col], is_wide());
}

template <class Matrix, class Test> bool any_cell(const Matrix &matrix, area part, Test passes) {
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++)
            if (passes(detail::number_at(matrix, part, row, col))) return true;
    return false;
}

/* Characters may also hold small numbers. */
template <class Matrix> bool holds_text(const Matrix &matrix, area part) {
    return is_text<Matrix>::value && part.rows && part.cols && detail::number_at(matrix, part, 0, 0) >= ' ';
}

inline bool ends_text(long long cell) { return cell == 0 || cell == '\n' || cell == '\r'; }

template <class Text> std::size_t text_length(const Text &text) {
    std::size_t length = 0;
    while (length < detail::room_in(text) && !ends_text(static_cast<long long>(text[length]))) length++;
    return length;
}

template <class Matrix> area text_area(const Matrix &matrix) {
    area text(0, detail::text_length(matrix[0]));
    for (std::size_t row = 0; row < detail::room_in(matrix); row++) {
        if (detail::room_in(matrix[row]) && static_cast<long long>(matrix[row][0]) == 0) break;
        const std::size_t length = detail::text_length(matrix[row]);
        if (length) require(length == text.cols && row == text.rows++,
                            "the rows differ in length: if some are left from earlier input, pass an area");
    }
    return text;
}

/* Whether there is text, but none in row 0 or none in column 0. Mines among NULs are no text. */
template <class Matrix> bool starts_further_in(const Matrix &matrix, area part) {
    const auto is_used = [](long long cell) { return cell != 0; };
    return detail::any_cell(matrix, part, [](long long cell) { return cell >= ' ' && cell != '*'; }) &&
           !detail::any_cell(matrix, part, [](long long cell) { return cell < ' ' && !ends_text(cell); }) &&
           !(detail::any_cell(matrix, area(1, part.cols), is_used) && detail::any_cell(matrix, area(part.rows, 1), is_used));
}

template <class Matrix> area whole(const Matrix &matrix) {
    static_assert(has_length<Matrix>::value && has_length<typename item_of<Matrix>::type>::value,
                  "gridsolve cannot tell the size of a matrix behind a pointer, so pass an area.");
    const area extent(detail::room_in(matrix), detail::room_in(matrix) ? detail::room_in(matrix[0]) : 0);
    if (detail::holds_text(matrix, extent)) return detail::text_area(matrix);
    for (std::size_t row = 0; row < extent.rows; row++)
        require(detail::room_in(matrix[row]) == extent.cols, "the rows differ in length");
    require(!is_text<Matrix>::value || !detail::starts_further_in(matrix, extent),
            "the text does not start at [0][0]: pass an area");
    return extent;
}

template <class Part> bool spans(const Part &part, std::size_t first, std::size_t count) {
    return first <= detail::room_in(part) && count <= detail::room_in(part) - first;
}

template <class Matrix> void check_bounds(const Matrix &matrix, area part) {
    bool fits = detail::spans(matrix, part.first, part.rows);
    for (std::size_t row = 0; fits && row < part.rows; row++)
        fits = detail::spans(matrix[part.first + row], part.first_col(), part.cols);
    require(fits, "the area reaches outside the matrix");
}

/* ---- Copying cells in and out ---- */

template <class Value, class Matrix, class Convert>
std::vector<Value> gather(const Matrix &matrix, area part, Convert convert) {
    detail::check_bounds(matrix, part);
    std::vector<Value> values(part.rows * part.cols);
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++)
            values[row * part.cols + col] = static_cast<Value>(convert(detail::number_at(matrix, part, row, col)));
    return values;
}

template <class Matrix, class Value, class Convert>
void scatter(Matrix &matrix, area part, const Value *values, std::size_t stride, Convert convert) {
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++)
            matrix[part.first + row][part.first_col() + col] =
                static_cast<typename cell_of<Matrix>::type>(convert(values[row * stride + col]));
}
inline long long unchanged(long long value) { return value; }
template <class Matrix, class Value> void scatter(Matrix &matrix, area part, const Value *values) {
    detail::scatter(matrix, part, values, part.cols, unchanged);
}

/* ---- Text, which the library judges ---- */

/* A number that is no character becomes DEL, which is no cell. */
inline char as_character(long long cell) { return cell >= 0 && cell < 127 ? static_cast<char>(cell) : '\x7f'; }

/* Throws unless the characters are of this GRIDSOLVE_TEXT_ kind. */
inline void check_text(int32_t kind, const char *text, area part, std::size_t stride) {
    gridsolve_diagnostic diagnostic;
    const gridsolve_status status = gridsolve_check_text(kind, text, part.rows, part.cols, stride, &diagnostic);
    if (status < 0) throw error(status, message_of(diagnostic));
}

template <class Matrix> std::vector<char> gather_text(int32_t kind, const Matrix &matrix, area part) {
    std::vector<char> cells = detail::gather<char>(matrix, part, as_character);
    check_text(kind, cells.data(), part, part.cols);
    return cells;
}

} // namespace detail

} // namespace gridsolve
