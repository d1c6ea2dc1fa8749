/* The functions check_parity, repair_parity and encode_parity, which are at the end of this file. A
 * matrix has the parity property if every row and every column has an even number of ones. Do not
 * include this file directly: include gridsolve.hpp. */

namespace gridsolve {

namespace detail {

enum class parity_job { checking, repairing, encoding };

/* Returns true if a job succeeded in place, or false if it must be repeated on a copy of the cells.
 * Throws for any other error. */
inline bool is_done(gridsolve_status status) { return status != needs_copy && is_yes(status); }

/* A function object for with_rows. It passes the rows to the C function that does the Task. */
template <parity_job Task, class Matrix> struct parity_on_rows {
    const Matrix &matrix;
    gridsolve_parity_result &result;

    GRIDSOLVE_INLINE gridsolve_status operator()(const void *rows, const area &part) const {
        const int32_t type = detail::cell_type_of(matrix, part);
        if (Task == parity_job::checking)
            return gridsolve_parity_check_rows(rows, type, part.rows, part.cols, &result);
        if (Task == parity_job::repairing)
            return gridsolve_parity_repair_rows(rows, type, part.rows, part.cols, &result);
        return gridsolve_parity_encode_rows(rows, type, part.rows, part.cols);
    }
};

template <parity_job Task, class Matrix>
GRIDSOLVE_INLINE bool parity_in_part(Matrix &matrix, const area &part,
                                     gridsolve_parity_result &result,
                                     std::true_type /* has a stride */) {
    /* The cast is safe: a const matrix comes here only to be checked, which writes nothing. */
    void *const start =
        const_cast<typename cell_of<Matrix>::type *>(detail::first_cell_of(matrix, part));
    if (!start) return false;
    const int32_t type = detail::cell_type_of(matrix, part);
    const std::size_t stride = stride_of<Matrix>::value;
    if (Task == parity_job::checking)
        return is_done(gridsolve_parity_check(start, type, part.rows, part.cols, stride, &result));
    if (Task == parity_job::repairing)
        return is_done(gridsolve_parity_repair(start, type, part.rows, part.cols, stride, &result));
    return is_done(gridsolve_parity_encode(start, type, part.rows, part.cols, stride));
}
template <parity_job Task, class Matrix>
GRIDSOLVE_INLINE bool parity_in_part(Matrix &matrix, const area &part,
                                     gridsolve_parity_result &result, std::false_type) {
    return is_done(detail::with_rows(matrix, part, parity_on_rows<Task, Matrix>{matrix, result}));
}

/* Does the Task directly on the matrix's own rows. Returns false, and changes nothing, if the rows
 * cannot be used in place or if text has a character other than '0' and '1'. */
template <parity_job Task, class Matrix>
GRIDSOLVE_INLINE bool parity_in_place(Matrix &matrix, const area &part,
                                      gridsolve_parity_result &result) {
    return detail::parity_in_part<Task>(matrix, part, result, has_stride<Matrix>());
}

/* Does the Task in place, on the area that likely_whole guesses. Returns false as above. */
template <parity_job Task, class Matrix>
GRIDSOLVE_INLINE bool parity_in_place(Matrix &matrix, gridsolve_parity_result &result) {
    if (has_stride<Matrix>::value)
        return detail::parity_in_place<Task>(matrix, detail::likely_whole(matrix), result);
    return is_done(detail::with_likely_rows(matrix, parity_on_rows<Task, Matrix>{matrix, result}));
}

struct lowest_bit {
    long long operator()(long long cell) const { return cell & 1; }
};

/* Copies each cell into a byte of `bits` that has the same lowest bit. Throws if text has a
 * character other than '0' and '1'. */
template <class Matrix> void copy_bits(const Matrix &matrix, const area &part, char *bits) {
    if (detail::holds_text(matrix, part)) {
        detail::copy_characters(matrix, part, bits);
        check_text(GRIDSOLVE_TEXT_BITS, bits, part, part.cols);
    } else {
        detail::copy_out(matrix, part, bits, lowest_bit());
    }
}

template <class Matrix>
void flip_cell(Matrix &matrix, const area &part, std::size_t row, std::size_t col) {
    typedef typename cell_of<Matrix>::type Cell;
    const Cell before = matrix[part.first + row][part.first_col() + col];
    matrix[part.first + row][part.first_col() + col] = detail::number_at(matrix, part, row, col) & 1
                                                           ? static_cast<Cell>(before - 1)
                                                           : static_cast<Cell>(before + 1);
}

template <class Matrix> gridsolve_parity_result check_copy(const Matrix &matrix, const area &part) {
    const scratch_cells bits(detail::checked_cell_count(matrix, part));
    detail::copy_bits(matrix, part, bits.items());
    gridsolve_parity_result result;
    is_yes(gridsolve_parity_check(bits.items(), GRIDSOLVE_CELLS_BYTE, part.rows, part.cols,
                                  part.cols, &result));
    return result;
}

template <class Matrix> gridsolve_parity_result repair_copy(Matrix &matrix, const area &part) {
    const gridsolve_parity_result result = detail::check_copy(matrix, part);
    if (result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT)
        detail::flip_cell(matrix, part, result.row, result.col);
    return result;
}

template <class Matrix> void encode_copy(Matrix &matrix, const area &part) {
    const scratch_cells store(detail::checked_cell_count(matrix, part));
    char *const bits = store.items();
    detail::copy_bits(matrix, part, bits);
    is_yes(gridsolve_parity_encode(bits, GRIDSOLVE_CELLS_BYTE, part.rows, part.cols, part.cols));
    /* Only the last column and the last row can have changed. Flip the cells that did. */
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = row + 1 < part.rows ? part.cols - 1 : 0; col < part.cols; col++)
            if ((bits[row * part.cols + col] ^ detail::number_at(matrix, part, row, col)) & 1)
                detail::flip_cell(matrix, part, row, col);
}

} // namespace detail

/* Checks whether a matrix has the parity property, or can get it by flipping one cell. The result's
 * row and col are counted from 0 within the area. In a matrix of numbers, only the lowest bit of
 * each cell is used. Text must be '0' and '1'. */
template <class Matrix>
inline gridsolve_parity_result check_parity(const Matrix &matrix, area part) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::checking>(matrix, part, result))
        result = detail::check_copy(matrix, part);
    return result;
}
template <class Matrix> inline gridsolve_parity_result check_parity(const Matrix &matrix) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::checking>(matrix, result))
        result = detail::check_copy(matrix, detail::whole(matrix));
    return result;
}

/* Works like check_parity, and also flips the cell if the verdict is
 * GRIDSOLVE_PARITY_CHANGE_BIT. */
template <class Matrix> inline gridsolve_parity_result repair_parity(Matrix &matrix, area part) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::repairing>(matrix, part, result))
        result = detail::repair_copy(matrix, part);
    return result;
}
template <class Matrix> inline gridsolve_parity_result repair_parity(Matrix &matrix) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::repairing>(matrix, result))
        result = detail::repair_copy(matrix, detail::whole(matrix));
    return result;
}

/* Sets the last row and column so that the matrix has the parity property. */
template <class Matrix> inline void encode_parity(Matrix &matrix, area part) {
    gridsolve_parity_result unused;
    if (!detail::parity_in_place<detail::parity_job::encoding>(matrix, part, unused))
        detail::encode_copy(matrix, part);
}
template <class Matrix> inline void encode_parity(Matrix &matrix) {
    gridsolve_parity_result unused;
    if (!detail::parity_in_place<detail::parity_job::encoding>(matrix, unused))
        detail::encode_copy(matrix, detail::whole(matrix));
}

} // namespace gridsolve
