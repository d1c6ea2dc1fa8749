/* The short way for a plain 9x9 Sudoku in numbers or numerals, which the library takes where it lies. A
 * grid that does not fit this way gets needs_copy, and goes the general way of sudoku_grid.hpp. This is a
 * part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

/* The library refuses a NUL or a line end in text, so a text with room for just 81 characters needs no scan. */
template <class Line> GRIDSOLVE_INLINE bool is_likely_plain_line(const Line &text) {
    return (detail::room_in(text) == 81 && text[0] >= ' ') || detail::text_length(text) == 81;
}

/* Like as_matrix, but a line that is not 81 characters long gives a matrix without cells. */
template <class Grid> GRIDSOLVE_INLINE typename std::enable_if<!is_line<Grid>::value, Grid &>::type as_likely_matrix(Grid &grid) { return grid; }
template <class Line, class = typename std::enable_if<is_line<Line>::value>::type>
GRIDSOLVE_INLINE auto as_likely_matrix(Line &text) -> decltype(gridsolve::matrix_view(&text[0], 9, 9)) {
    const bool is_plain = detail::is_likely_plain_line(text);
    return gridsolve::matrix_view(is_plain ? &text[0] : nullptr, is_plain ? 9 : 0, 9);
}

/* Guesses whether the whole matrix is 9x9. A yes is certain only once the library has accepted the cells. */
template <class Matrix> GRIDSOLVE_INLINE bool is_likely_nine(const Matrix &grid) {
    bool is_exact = has_length<Matrix>::value && detail::room_in(grid) == 9;
    for (std::size_t row = 0; is_exact && row < 9; row++) is_exact = detail::room_in(grid[row]) == 9;
    if (is_exact || !is_text<Matrix>::value) return is_exact;
    const area part = detail::likely_whole(grid);
    return part.rows == 9 && part.cols == 9;
}

/* Returns call(row pointers, GRIDSOLVE_CELLS_ type) for the part of the grid, or needs_copy if the
 * library cannot read that part in place as a 9x9 Sudoku. */
template <class Matrix, class Call> GRIDSOLVE_INLINE gridsolve_status with_nine_rows(Matrix &grid, const area &part, Call call) {
    if (part.rows != 9 || part.cols != 9 || std::is_same<typename cell_of<Matrix>::type, bool>::value) return needs_copy;
    const area nine(9, 9, part.first, part.first_col());
    return detail::with_rows(grid, nine, [&](const void *rows, const area &) { return call(rows, detail::cell_type_of(grid, nine)); });
}

/* The same for all of a grid, which may be a line. */
template <class Grid, class Call> GRIDSOLVE_INLINE gridsolve_status with_nine_rows(Grid &grid, Call call) {
    auto &&matrix = detail::as_likely_matrix(grid);
    return detail::is_likely_nine(matrix) ? detail::with_nine_rows(matrix, area(9, 9), call) : needs_copy;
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
    uint64_t limit, &count;

    gridsolve_status operator()(const void *rows, int32_t type) const {
        return gridsolve_sudoku_solve_rows(rows, type, limit, nullptr, &count, search);
    }
};

struct check_rows {
    gridsolve_status operator()(const void *rows, int32_t type) const { return gridsolve_sudoku_check_rows(rows, type); }
};

/* ---- The 81 characters that gridsolve_sudoku_solve_batch takes ---- */

/* A number that is no digit becomes one of the characters after '9'. */
struct to_numeral {
    template <class Cell> char operator()(Cell cell) const {
        typedef typename std::make_unsigned<decltype(+cell)>::type unsigned_cell;
        const unsigned_cell number = static_cast<unsigned_cell>(cell), most = 15;
        return static_cast<char>('0' + (number < most ? number : most));
    }
};

/* Copies a grid's cells, with numerals for numbers. Returns false if the grid is not 9x9. */
template <class Line> GRIDSOLVE_INLINE bool copy_numerals(const Line &line, char *text, std::true_type /* is a line */) {
    if (!detail::is_likely_plain_line(line)) return false;
    detail::copy_characters(gridsolve::matrix_view(&line[0], 1, 81), area(1, 81), text);
    return true;
}
template <class Matrix> GRIDSOLVE_INLINE bool copy_numerals(const Matrix &grid, char *text, std::false_type) {
    if (!detail::is_likely_nine(grid)) return false;
    if (detail::holds_text(grid, area(9, 9))) detail::copy_characters(grid, area(9, 9), text);
    else detail::copy_out(grid, area(9, 9), text, to_numeral());
    return true;
}

/* Writes a solution over the grid that copy_numerals took. */
template <class Line> GRIDSOLVE_INLINE void paste_numerals(Line &line, const char *text, std::true_type /* is a line */) {
    detail::paste_characters(gridsolve::matrix_view(&line[0], 1, 81), area(1, 81), text);
}
template <class Matrix> GRIDSOLVE_INLINE void paste_numerals(Matrix &grid, const char *text, std::false_type) {
    if (detail::holds_text(grid, area(9, 9))) detail::paste_characters(grid, area(9, 9), text);
    else detail::scatter(grid, area(9, 9), text, 9, [](char numeral) { return numeral - '0'; });
}

inline bool are_numerals(const char *texts, std::size_t puzzles) {
    return gridsolve_check_text(GRIDSOLVE_TEXT_NUMERALS, texts, 1, 81 * puzzles, 81 * puzzles, nullptr) == GRIDSOLVE_OK;
}

} // namespace detail

} // namespace gridsolve
