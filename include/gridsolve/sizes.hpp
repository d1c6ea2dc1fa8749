/* Finding the size of any matrix. A part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

/* A cell too wide for the result keeps its lowest bit, and is no digit or character. */
template <class Cell> long long number_in(const Cell &cell, std::true_type /* is wide */) {
    const long long narrow = static_cast<long long>(cell);
    return static_cast<Cell>(narrow) == cell ? narrow : (1LL << 62) + (narrow & 1);
}
template <class Cell> long long number_in(const Cell &cell, std::false_type) { return static_cast<long long>(cell); }
template <class Cell> long long number_in(const Cell &cell) {
    typedef std::integral_constant<bool, (sizeof(Cell) > sizeof(long long)) && !std::is_class<Cell>::value> is_wide;
    return detail::number_in<Cell>(cell, is_wide());
}

/* The cell in this row and column of the part, both from 0. */
template <class Matrix> long long number_at(const Matrix &matrix, const area &part, std::size_t row, std::size_t col) {
    return detail::number_in<typename cell_of<Matrix>::type>(matrix[part.first + row][part.first_col() + col]);
}

template <class Matrix, class Test> bool any_cell(const Matrix &matrix, const area &part, Test passes) {
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++)
            if (passes(detail::number_at(matrix, part, row, col))) return true;
    return false;
}

/* Characters may also hold small numbers. */
template <class Matrix> bool holds_text(const Matrix &matrix, const area &part) {
    return is_text<Matrix>::value && part.rows && part.cols && detail::number_at(matrix, part, 0, 0) >= ' ';
}

inline bool ends_text(long long cell) { return cell == 0 || cell == '\n' || cell == '\r'; }

template <class Text> std::size_t text_length(const Text &text, std::false_type /* is searchable */) {
    std::size_t length = 0;
    while (length < detail::room_in(text) && !ends_text(static_cast<long long>(text[length]))) length++;
    return length;
}
template <class Text> std::size_t text_length(const Text &text, std::true_type) {
    std::size_t length = detail::room_in(text);
    /* Three searches by the C library beat one loop, unless the text is short. */
    if (length < 16) return detail::text_length(text, std::false_type());
    for (const char ending : {'\0', '\n', '\r'})
        if (const char *found = std::char_traits<char>::find(&text[0], length, ending)) length = static_cast<std::size_t>(found - &text[0]);
    return length;
}

/* The number of characters before a NUL or a line end. */
template <class Text> std::size_t text_length(const Text &text) {
    typedef std::integral_constant<bool, has_rows_of_char<const Text *>::value && has_length<Text>::value> is_searchable;
    return detail::text_length(text, is_searchable());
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
template <class Matrix> bool starts_further_in(const Matrix &matrix, const area &part) {
    const auto is_used = [](long long cell) { return cell != 0; };
    return part.rows && part.cols &&
           !(detail::any_cell(matrix, area(1, part.cols), is_used) && detail::any_cell(matrix, area(part.rows, 1), is_used)) &&
           detail::any_cell(matrix, part, [](long long cell) { return cell >= ' ' && cell != '*'; }) &&
           !detail::any_cell(matrix, part, [](long long cell) { return cell < ' ' && !ends_text(cell); });
}

/* The number of rows that a matrix has room for, and of cells in its first row. */
template <class Matrix> GRIDSOLVE_INLINE area extent_of(const Matrix &matrix) {
    static_assert(has_length<Matrix>::value && has_length<typename item_of<Matrix>::type>::value,
                  "gridsolve cannot tell the size of a matrix behind a pointer, so pass an area.");
    return area(detail::room_in(matrix), detail::room_in(matrix) ? detail::room_in(matrix[0]) : 0);
}

/* The area that a call takes if it is given none. Throws if that is in doubt. */
template <class Matrix> area whole(const Matrix &matrix) {
    const area extent = detail::extent_of(matrix);
    if (detail::holds_text(matrix, extent)) return detail::text_area(matrix);
    for (std::size_t row = 0; row < extent.rows; row++)
        require(detail::room_in(matrix[row]) == extent.cols, "the rows differ in length");
    require(!is_text<Matrix>::value || !detail::starts_further_in(matrix, extent),
            "the text does not start at [0][0]: pass an area");
    return extent;
}

/* Whether the rows from this one on have no text, as text_area sees them. */
template <class Matrix> GRIDSOLVE_INLINE bool is_empty_from(const Matrix &matrix, std::size_t row) {
    for (; row < detail::room_in(matrix); row++) {
        if (!detail::room_in(matrix[row])) continue;
        const long long first_cell = static_cast<long long>(matrix[row][0]);
        if (first_cell == 0) return true;
        if (!ends_text(first_cell)) return false;
    }
    return true;
}

/* A quick guess at whole(matrix), which looks only at where each row should end. The guess is right if it
 * has cells and the library accepts them all, because the library refuses a NUL or a line end among them.
 * on_row is called with the index of each row that fits. */
template <class Matrix, class OnRow> GRIDSOLVE_INLINE area likely_whole(const Matrix &matrix, OnRow on_row) {
    const area extent = detail::extent_of(matrix);
    if (!extent.cols) return area(0, 0);
    const bool has_text = detail::holds_text(matrix, extent);
    /* The last cell of an array may be uninitialised, so its first row is scanned for the end of the text. A
     * string or a vector is scanned only if it ends in a NUL or a line end. */
    const bool may_end_early = has_text && (std::is_trivially_destructible<typename row_traits<const Matrix>::row_type>::value ||
                                            ends_text(detail::number_at(matrix, extent, 0, extent.cols - 1)));
    const std::size_t cols = may_end_early ? detail::text_length(matrix[0]) : extent.cols;
    std::size_t rows = 0;
    for (; rows < extent.rows; rows++) {
        const std::size_t room = detail::room_in(matrix[rows]);
        if (room != cols && !(has_text && room > cols && !ends_text(detail::number_at(matrix, extent, rows, 0)) &&
                              ends_text(detail::number_at(matrix, extent, rows, cols))))
            break;
        on_row(rows);
    }
    const bool is_whole = has_text ? detail::is_empty_from(matrix, rows)
                                   : rows == extent.rows && !(is_text<Matrix>::value && detail::starts_further_in(matrix, extent));
    return is_whole ? area(rows, cols) : area(0, 0);
}
template <class Matrix> GRIDSOLVE_INLINE area likely_whole(const Matrix &matrix) {
    return detail::likely_whole(matrix, [](std::size_t) {});
}

template <class Part> bool spans(const Part &part, std::size_t first, std::size_t count) {
    return first <= detail::room_in(part) && count <= detail::room_in(part) - first;
}

template <class Matrix> GRIDSOLVE_INLINE void check_bounds(const Matrix &matrix, const area &part) {
    bool fits = detail::spans(matrix, part.first, part.rows);
    for (std::size_t row = 0; fits && row < part.rows; row++)
        fits = detail::spans(matrix[part.first + row], part.first_col(), part.cols);
    require(fits, "the area reaches outside the matrix");
}

} // namespace detail

} // namespace gridsolve
