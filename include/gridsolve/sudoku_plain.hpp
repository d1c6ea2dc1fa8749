/* The private fast path for a plain Sudoku: a 9x9 with the usual rules, whose digits are the
 * numbers 1 to 9 or the characters '1' to '9'. The C library uses such a grid in place. For any
 * other grid, with_nine_rows returns needs_copy, and the caller uses the general code in
 * sudoku_grid.hpp. Do not include this file directly: include gridsolve.hpp. */

namespace gridsolve {

namespace detail {

/* Guesses whether a text is 81 characters long. If its container holds exactly 81, we do not scan
 * for an earlier NUL or line end, because the library will refuse those characters. */
template <class Line> GRIDSOLVE_INLINE bool is_likely_plain_line(const Line &text) {
    return (detail::room_in(text) == 81 && text[0] >= ' ') || detail::text_length(text) == 81;
}

/* Returns a matrix as it is, and a line of 81 characters as a 9x9 view. Unlike as_matrix, this does
 * not throw for a line of another length, but returns a view without cells. */
template <class Grid>
GRIDSOLVE_INLINE typename std::enable_if<!is_line<Grid>::value, Grid &>::type
as_likely_matrix(Grid &grid) {
    return grid;
}
template <class Line, class = typename std::enable_if<is_line<Line>::value>::type>
GRIDSOLVE_INLINE auto as_likely_matrix(Line &text)
    -> decltype(gridsolve::matrix_view(&text[0], 9, 9)) {
    const bool is_plain = detail::is_likely_plain_line(text);
    return gridsolve::matrix_view(is_plain ? &text[0] : nullptr, is_plain ? 9 : 0, 9);
}

/* Guesses whether the whole matrix is 9x9. A result of true is certain only after the library has
 * accepted the cells. */
template <class Matrix> GRIDSOLVE_INLINE bool is_likely_nine(const Matrix &grid) {
    bool is_exact = has_length<Matrix>::value && detail::room_in(grid) == 9;
    for (std::size_t row = 0; is_exact && row < 9; row++)
        is_exact = detail::room_in(grid[row]) == 9;
    if (is_exact || !is_text<Matrix>::value) return is_exact;
    const area part = detail::likely_whole(grid);
    return part.rows == 9 && part.cols == 9;
}

/* Returns call(row pointers, GRIDSOLVE_CELLS_ type) for the part of the grid, or needs_copy if the
 * library cannot read that part in place as a 9x9 Sudoku. */
template <class Matrix, class Call>
GRIDSOLVE_INLINE gridsolve_status with_nine_rows(Matrix &grid, const area &part, Call call) {
    if (part.rows != 9 || part.cols != 9 ||
        std::is_same<typename cell_of<Matrix>::type, bool>::value)
        return needs_copy;
    const area nine(9, 9, part.first, part.first_col());
    return detail::with_rows(grid, nine, [&](const void *rows, const area &) {
        return call(rows, detail::cell_type_of(grid, nine));
    });
}

/* Works like the overload above, for a whole grid, which may be a matrix or one line of text. */
template <class Grid, class Call>
GRIDSOLVE_INLINE gridsolve_status with_nine_rows(Grid &grid, Call call) {
    auto &&matrix = detail::as_likely_matrix(grid);
    return detail::is_likely_nine(matrix) ? detail::with_nine_rows(matrix, area(9, 9), call)
                                          : needs_copy;
}

/* These three function objects are for with_nine_rows. Each passes the rows to a C function. */

struct solve_rows {
    gridsolve_sudoku_options search;

    gridsolve_status operator()(const void *rows, int32_t type) {
        search.smallest = 1;
        return gridsolve_sudoku_solve_rows(rows, type, 1, rows, nullptr, &search);
    }
};

struct count_rows {
    const gridsolve_sudoku_options *search;
    uint64_t limit;
    uint64_t &count;

    gridsolve_status operator()(const void *rows, int32_t type) const {
        return gridsolve_sudoku_solve_rows(rows, type, limit, nullptr, &count, search);
    }
};

struct check_rows {
    gridsolve_status operator()(const void *rows, int32_t type) const {
        return gridsolve_sudoku_check_rows(rows, type);
    }
};

/* ---- The 81 characters that gridsolve_sudoku_solve_batch takes ---- */

/* Converts the numbers 0 to 9 to '0' to '9'. Any other number becomes one of the characters after
 * '9', which the library will refuse. */
struct to_numeral {
    template <class Cell> char operator()(Cell cell) const {
        typedef typename std::make_unsigned<decltype(+cell)>::type unsigned_cell;
        const unsigned_cell number = static_cast<unsigned_cell>(cell);
        const unsigned_cell most = 15;
        return static_cast<char>('0' + (number < most ? number : most));
    }
};

/* Copies a grid into 81 characters, and converts numbers to '0' to '9'. Returns false if the grid
 * is not 9x9. */
template <class Line>
GRIDSOLVE_INLINE bool copy_numerals(const Line &line, char *text, std::true_type /* is a line */) {
    if (!detail::is_likely_plain_line(line)) return false;
    detail::copy_characters(gridsolve::matrix_view(&line[0], 1, 81), area(1, 81), text);
    return true;
}
template <class Matrix>
GRIDSOLVE_INLINE bool copy_numerals(const Matrix &grid, char *text, std::false_type) {
    if (!detail::is_likely_nine(grid)) return false;
    if (detail::holds_text(grid, area(9, 9)))
        detail::copy_characters(grid, area(9, 9), text);
    else
        detail::copy_out(grid, area(9, 9), text, to_numeral());
    return true;
}

/* Writes the 81 characters of a solution back into a grid. This is the reverse of copy_numerals. */
template <class Line>
GRIDSOLVE_INLINE void paste_numerals(Line &line, const char *text, std::true_type /* is a line */) {
    detail::paste_characters(gridsolve::matrix_view(&line[0], 1, 81), area(1, 81), text);
}
template <class Matrix>
GRIDSOLVE_INLINE void paste_numerals(Matrix &grid, const char *text, std::false_type) {
    if (detail::holds_text(grid, area(9, 9)))
        detail::paste_characters(grid, area(9, 9), text);
    else
        detail::scatter(grid, area(9, 9), text, 9, [](char numeral) { return numeral - '0'; });
}

/* Returns true if these puzzles of 81 characters have only '1' to '9' and one kind of blank. */
inline bool are_numerals(const char *texts, std::size_t puzzles) {
    return gridsolve_check_text(GRIDSOLVE_TEXT_NUMERALS, texts, 1, 81 * puzzles, 81 * puzzles,
                                nullptr) == GRIDSOLVE_OK;
}

} // namespace detail

} // namespace gridsolve
