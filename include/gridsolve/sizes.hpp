/* Private functions that find the size of a matrix when the caller gives no area. `whole` measures
 * exactly, and `likely_whole` is a faster guess. Do not include this file directly: include
 * gridsolve.hpp. */

namespace gridsolve {

namespace detail {

/* number_in returns a cell's value as a long long. A value that does not fit, as may happen with
 * __int128, becomes a huge number with the same lowest bit. Parity then still works, and the value
 * cannot be mistaken for a digit or a character. */
template <class Cell> long long number_in(const Cell &cell, std::true_type /* is wide */) {
    const long long narrow = static_cast<long long>(cell);
    return static_cast<Cell>(narrow) == cell ? narrow : (1LL << 62) + (narrow & 1);
}
template <class Cell> long long number_in(const Cell &cell, std::false_type) {
    return static_cast<long long>(cell);
}
template <class Cell> long long number_in(const Cell &cell) {
    typedef std::integral_constant<bool, (sizeof(Cell) > sizeof(long long)) &&
                                             !std::is_class<Cell>::value>
        is_wide;
    return detail::number_in<Cell>(cell, is_wide());
}

/* Returns the cell at this row and column, both counted from 0 within the part. */
template <class Matrix>
long long number_at(const Matrix &matrix, const area &part, std::size_t row, std::size_t col) {
    return detail::number_in<typename cell_of<Matrix>::type>(
        matrix[part.first + row][part.first_col() + col]);
}

template <class Matrix, class Test>
bool any_cell(const Matrix &matrix, const area &part, Test passes) {
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++)
            if (passes(detail::number_at(matrix, part, row, col))) return true;
    return false;
}

/* Returns true if the part holds text. A matrix of char may hold small numbers instead, so this
 * also checks that the first cell is not a control character. */
template <class Matrix> bool holds_text(const Matrix &matrix, const area &part) {
    return is_text<Matrix>::value && part.rows && part.cols &&
           detail::number_at(matrix, part, 0, 0) >= ' ';
}

inline bool ends_text(long long cell) { return cell == 0 || cell == '\n' || cell == '\r'; }

template <class Text>
std::size_t text_length(const Text &text, std::false_type /* is searchable */) {
    std::size_t length = 0;
    while (length < detail::room_in(text) && !ends_text(static_cast<long long>(text[length])))
        length++;
    return length;
}
template <class Text> std::size_t text_length(const Text &text, std::true_type) {
    std::size_t length = detail::room_in(text);
    /* Three searches with memchr are faster than one loop of our own, unless the text is short. */
    if (length < 16) return detail::text_length(text, std::false_type());
    for (const char ending : {'\0', '\n', '\r'})
        if (const char *found = std::char_traits<char>::find(&text[0], length, ending))
            length = static_cast<std::size_t>(found - &text[0]);
    return length;
}

/* Returns the number of characters before the first NUL or line end. */
template <class Text> std::size_t text_length(const Text &text) {
    typedef std::integral_constant<bool,
                                   has_rows_of_char<const Text *>::value && has_length<Text>::value>
        is_searchable;
    return detail::text_length(text, is_searchable());
}

/* Returns the area of a text that starts at [0][0]. A row that starts with a NUL ends the text.
 * Throws if the rows differ in length, or if more text follows an empty row. */
template <class Matrix> area text_area(const Matrix &matrix) {
    area text(0, detail::text_length(matrix[0]));
    for (std::size_t row = 0; row < detail::room_in(matrix); row++) {
        if (detail::room_in(matrix[row]) && static_cast<long long>(matrix[row][0]) == 0) break;
        const std::size_t length = detail::text_length(matrix[row]);
        if (!length) continue;
        require(length == text.cols && row == text.rows,
                "the rows differ in length: if some are left from earlier input, pass an area");
        text.rows++;
    }
    return text;
}

/* Returns true if a matrix of char holds text, but its row 0 or its column 0 is all NULs. That
 * happens when the caller indexes from 1. A matrix of only '*' and NUL does not count as text,
 * because it is a zeroed array with mines in it. */
template <class Matrix> bool text_starts_past_origin(const Matrix &matrix, const area &part) {
    const auto is_used = [](long long cell) { return cell != 0; };
    const auto is_safe_cell = [](long long cell) { return cell >= ' ' && cell != '*'; };
    const auto is_small_number = [](long long cell) { return cell < ' ' && !ends_text(cell); };
    if (!part.rows || !part.cols) return false;
    if (detail::any_cell(matrix, area(1, part.cols), is_used) &&
        detail::any_cell(matrix, area(part.rows, 1), is_used))
        return false;
    return detail::any_cell(matrix, part, is_safe_cell) &&
           !detail::any_cell(matrix, part, is_small_number);
}

/* Returns the full size of the container: its number of rows, and the length of its first row. */
template <class Matrix> GRIDSOLVE_INLINE area extent_of(const Matrix &matrix) {
    static_assert(has_length<Matrix>::value && has_length<typename item_of<Matrix>::type>::value,
                  "gridsolve cannot tell the size of a matrix behind a pointer, so pass an area.");
    return area(detail::room_in(matrix), detail::room_in(matrix) ? detail::room_in(matrix[0]) : 0);
}

/* Returns the area that a call uses if it is given none. Throws if that area is ambiguous. */
template <class Matrix> area whole(const Matrix &matrix) {
    const area extent = detail::extent_of(matrix);
    if (detail::holds_text(matrix, extent)) return detail::text_area(matrix);
    for (std::size_t row = 0; row < extent.rows; row++)
        require(detail::room_in(matrix[row]) == extent.cols, "the rows differ in length");
    require(!is_text<Matrix>::value || !detail::text_starts_past_origin(matrix, extent),
            "the text does not start at [0][0]: pass an area");
    return extent;
}

/* Returns true if there is no more text in this row or later ones, by the rules of text_area. */
template <class Matrix> GRIDSOLVE_INLINE bool is_empty_from(const Matrix &matrix, std::size_t row) {
    for (; row < detail::room_in(matrix); row++) {
        if (!detail::room_in(matrix[row])) continue;
        const long long first_cell = static_cast<long long>(matrix[row][0]);
        if (first_cell == 0) return true;
        if (!ends_text(first_cell)) return false;
    }
    return true;
}

/* Returns a quick guess at whole(matrix), or an empty area if it has no guess. It looks only at the
 * place where each row should end, so it may miss a NUL or a line end inside a row. The C library
 * refuses those characters, so the guess is right if the library accepts all its cells. on_row is
 * called with the index of each row that has the expected length. */
template <class Matrix, class OnRow>
GRIDSOLVE_INLINE area likely_whole(const Matrix &matrix, OnRow on_row) {
    const area extent = detail::extent_of(matrix);
    if (!extent.cols) return area(0, 0);
    const bool has_text = detail::holds_text(matrix, extent);
    /* The last cell of an array may be uninitialised, so we scan its first row for the end of the
     * text. A string or a vector is scanned only if it ends in a NUL or a line end. */
    const bool may_end_early =
        has_text &&
        (std::is_trivially_destructible<typename row_traits<const Matrix>::row_type>::value ||
         ends_text(detail::number_at(matrix, extent, 0, extent.cols - 1)));
    const std::size_t cols = may_end_early ? detail::text_length(matrix[0]) : extent.cols;
    std::size_t rows = 0;
    for (; rows < extent.rows; rows++) {
        const std::size_t room = detail::room_in(matrix[rows]);
        /* A row fits if it has exactly `cols` cells, or if it is text that ends there. */
        if (room != cols &&
            !(has_text && room > cols && !ends_text(detail::number_at(matrix, extent, rows, 0)) &&
              ends_text(detail::number_at(matrix, extent, rows, cols))))
            break;
        on_row(rows);
    }
    const bool is_whole =
        has_text ? detail::is_empty_from(matrix, rows)
                 : rows == extent.rows &&
                       !(is_text<Matrix>::value && detail::text_starts_past_origin(matrix, extent));
    return is_whole ? area(rows, cols) : area(0, 0);
}
template <class Matrix> GRIDSOLVE_INLINE area likely_whole(const Matrix &matrix) {
    return detail::likely_whole(matrix, [](std::size_t) {});
}

/* Returns true if a container has `count` items starting at index `first`. */
template <class Part> bool spans(const Part &part, std::size_t first, std::size_t count) {
    return first <= detail::room_in(part) && count <= detail::room_in(part) - first;
}

/* Throws if the part reaches outside the matrix. */
template <class Matrix> GRIDSOLVE_INLINE void check_bounds(const Matrix &matrix, const area &part) {
    bool fits = detail::spans(matrix, part.first, part.rows);
    for (std::size_t row = 0; fits && row < part.rows; row++)
        fits = detail::spans(matrix[part.first + row], part.first_col(), part.cols);
    require(fits, "the area reaches outside the matrix");
}

} // namespace detail

} // namespace gridsolve
