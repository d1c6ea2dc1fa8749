/* Parity matrices. A part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

inline long long lowest_bit(long long cell) { return cell & 1; }

template <class Matrix> std::vector<char> gather_bits(const Matrix &matrix, area part) {
    detail::check_bounds(matrix, part);
    return detail::holds_text(matrix, part) ? detail::gather_text(GRIDSOLVE_TEXT_BITS, matrix, part)
                                            : detail::gather<char>(matrix, part, lowest_bit);
}

template <class Matrix> void flip_cell(Matrix &matrix, area part, std::size_t row, std::size_t col) {
    typedef typename cell_of<Matrix>::type Cell;
    const Cell before = matrix[part.first + row][part.first_col() + col];
    matrix[part.first + row][part.first_col() + col] =
        lowest_bit(detail::number_at(matrix, part, row, col)) ? static_cast<Cell>(before - 1) : static_cast<Cell>(before + 1);
}

} // namespace detail

/* The verdict, with row and col counted from 0 within the area. Of a number the lowest bit counts, and
 * text is '0' and '1'. */
template <class Matrix> gridsolve_parity_result check_parity(const Matrix &matrix, area part) {
    const std::vector<char> cells = detail::gather_bits(matrix, part);
    gridsolve_parity_result result;
    detail::is_yes(gridsolve_parity_check(cells.data(), GRIDSOLVE_CELLS_BYTE, part.rows, part.cols, part.cols, &result));
    return result;
}
template <class Cell, std::size_t Height, std::size_t Width>
typename std::enable_if<std::is_integral<Cell>::value && sizeof(Cell) != 2 && sizeof(Cell) <= 8, gridsolve_parity_result>::type
check_parity(const Cell (&matrix)[Height][Width], area part) {
    detail::check_bounds(matrix, part);
    const int32_t type = sizeof(Cell) == 1   ? GRIDSOLVE_CELLS_BYTE
                         : sizeof(Cell) == 4 ? GRIDSOLVE_CELLS_I32
                                             : GRIDSOLVE_CELLS_I64;
    const Cell *start = part.rows && part.cols ? &matrix[part.first][part.first_col()] : nullptr;
    if (detail::holds_text(matrix, part)) detail::check_text(GRIDSOLVE_TEXT_BITS, reinterpret_cast<const char *>(start), part, Width);
    gridsolve_parity_result result;
    detail::is_yes(gridsolve_parity_check(start, type, part.rows, part.cols, Width, &result));
    return result;
}
template <class Matrix> gridsolve_parity_result check_parity(const Matrix &matrix) {
    return gridsolve::check_parity(matrix, detail::whole(matrix));
}

/* Like check_parity, and flips the cell that the verdict names. */
template <class Matrix> gridsolve_parity_result repair_parity(Matrix &matrix, area part) {
    const gridsolve_parity_result result = gridsolve::check_parity(matrix, part);
    if (result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT) detail::flip_cell(matrix, part, result.row, result.col);
    return result;
}
template <class Matrix> gridsolve_parity_result repair_parity(Matrix &matrix) {
    return gridsolve::repair_parity(matrix, detail::whole(matrix));
}

/* Sets the last row and column so that the matrix has the parity property. */
template <class Matrix> void encode_parity(Matrix &matrix, area part) {
    std::vector<char> bits = detail::gather_bits(matrix, part);
    detail::is_yes(gridsolve_parity_encode(bits.data(), GRIDSOLVE_CELLS_BYTE, part.rows, part.cols, part.cols));
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = row + 1 < part.rows ? part.cols - 1 : 0; col < part.cols; col++)
            if ((bits[row * part.cols + col] & 1) != detail::lowest_bit(detail::number_at(matrix, part, row, col)))
                detail::flip_cell(matrix, part, row, col);
}
template <class Matrix> void encode_parity(Matrix &matrix) {
    gridsolve::encode_parity(matrix, detail::whole(matrix));
}

} // namespace gridsolve
