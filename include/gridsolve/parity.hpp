/* Parity matrices. A part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

enum class parity_job { checking, repairing, encoding };

inline bool is_done(gridsolve_status status) { return status != needs_copy && is_yes(status); }

/* A function object for with_rows, which passes the rows to the C function for a job. */
template <parity_job Task, class Matrix> struct parity_on_rows {
    const Matrix &matrix;
    gridsolve_parity_result &result;

    GRIDSOLVE_INLINE gridsolve_status operator()(const void *rows, const area &part) const {
        const int32_t type = detail::cell_type_of(matrix, part);
        if (Task == parity_job::checking) return gridsolve_parity_check_rows(rows, type, part.rows, part.cols, &result);
        if (Task == parity_job::repairing) return gridsolve_parity_repair_rows(rows, type, part.rows, part.cols, &result);
        return gridsolve_parity_encode_rows(rows, type, part.rows, part.cols);
    }
};

template <parity_job Task, class Matrix>
GRIDSOLVE_INLINE bool parity_in_part(Matrix &matrix, const area &part, gridsolve_parity_result &result, std::true_type /* has a stride */) {
    /* A const matrix gets here only to be checked. */
    void *const start = const_cast<typename cell_of<Matrix>::type *>(detail::first_cell_of(matrix, part));
    if (!start) return false;
    const int32_t type = detail::cell_type_of(matrix, part);
    const std::size_t stride = stride_of<Matrix>::value;
    if (Task == parity_job::checking) return is_done(gridsolve_parity_check(start, type, part.rows, part.cols, stride, &result));
    if (Task == parity_job::repairing) return is_done(gridsolve_parity_repair(start, type, part.rows, part.cols, stride, &result));
    return is_done(gridsolve_parity_encode(start, type, part.rows, part.cols, stride));
}
template <parity_job Task, class Matrix>
GRIDSOLVE_INLINE bool parity_in_part(Matrix &matrix, const area &part, gridsolve_parity_result &result, std::false_type) {
    return is_done(detail::with_rows(matrix, part, parity_on_rows<Task, Matrix>{matrix, result}));
}

/* Does a job on the rows where they lie. Returns false, with the matrix as it was, if they must be
 * copied or have a character that is no bit. */
template <parity_job Task, class Matrix> GRIDSOLVE_INLINE bool parity_in_place(Matrix &matrix, const area &part, gridsolve_parity_result &result) {
    return detail::parity_in_part<Task>(matrix, part, result, has_stride<Matrix>());
}

/* The same for the likely_whole of a matrix. */
template <parity_job Task, class Matrix> GRIDSOLVE_INLINE bool parity_in_place(Matrix &matrix, gridsolve_parity_result &result) {
    if (has_stride<Matrix>::value) return detail::parity_in_place<Task>(matrix, detail::likely_whole(matrix), result);
    return is_done(detail::with_likely_rows(matrix, parity_on_rows<Task, Matrix>{matrix, result}));
}

struct lowest_bit {
    long long operator()(long long cell) const { return cell & 1; }
};

/* Stores a byte for each cell, whose lowest bit is the cell's. Throws for text that is no bits. */
template <class Matrix> void copy_bits(const Matrix &matrix, const area &part, char *bits) {
    if (detail::holds_text(matrix, part)) {
        detail::copy_characters(matrix, part, bits);
        check_text(GRIDSOLVE_TEXT_BITS, bits, part, part.cols);
    } else {
        detail::copy_out(matrix, part, bits, lowest_bit());
    }
}

template <class Matrix> void flip_cell(Matrix &matrix, const area &part, std::size_t row, std::size_t col) {
    typedef typename cell_of<Matrix>::type Cell;
    const Cell before = matrix[part.first + row][part.first_col() + col];
    matrix[part.first + row][part.first_col() + col] =
        detail::number_at(matrix, part, row, col) & 1 ? static_cast<Cell>(before - 1) : static_cast<Cell>(before + 1);
}

template <class Matrix> gridsolve_parity_result check_copy(const Matrix &matrix, const area &part) {
    const scratch_cells bits(detail::checked_cell_count(matrix, part));
    detail::copy_bits(matrix, part, bits.items());
    gridsolve_parity_result result;
    is_yes(gridsolve_parity_check(bits.items(), GRIDSOLVE_CELLS_BYTE, part.rows, part.cols, part.cols, &result));
    return result;
}

template <class Matrix> gridsolve_parity_result repair_copy(Matrix &matrix, const area &part) {
    const gridsolve_parity_result result = detail::check_copy(matrix, part);
    if (result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT) detail::flip_cell(matrix, part, result.row, result.col);
    return result;
}

template <class Matrix> void encode_copy(Matrix &matrix, const area &part) {
    const scratch_cells store(detail::checked_cell_count(matrix, part));
    char *const bits = store.items();
    detail::copy_bits(matrix, part, bits);
    is_yes(gridsolve_parity_encode(bits, GRIDSOLVE_CELLS_BYTE, part.rows, part.cols, part.cols));
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = row + 1 < part.rows ? part.cols - 1 : 0; col < part.cols; col++)
            if ((bits[row * part.cols + col] ^ detail::number_at(matrix, part, row, col)) & 1) detail::flip_cell(matrix, part, row, col);
}

} // namespace detail

/* The verdict, with row and col counted from 0 within the area. Of a number the lowest bit counts, and
 * text is '0' and '1'. */
template <class Matrix> inline gridsolve_parity_result check_parity(const Matrix &matrix, area part) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::checking>(matrix, part, result)) result = detail::check_copy(matrix, part);
    return result;
}
template <class Matrix> inline gridsolve_parity_result check_parity(const Matrix &matrix) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::checking>(matrix, result)) result = detail::check_copy(matrix, detail::whole(matrix));
    return result;
}

/* Like check_parity, and flips the cell that the verdict names. */
template <class Matrix> inline gridsolve_parity_result repair_parity(Matrix &matrix, area part) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::repairing>(matrix, part, result)) result = detail::repair_copy(matrix, part);
    return result;
}
template <class Matrix> inline gridsolve_parity_result repair_parity(Matrix &matrix) {
    gridsolve_parity_result result;
    if (!detail::parity_in_place<detail::parity_job::repairing>(matrix, result)) result = detail::repair_copy(matrix, detail::whole(matrix));
    return result;
}

/* Sets the last row and column so that the matrix has the parity property. */
template <class Matrix> inline void encode_parity(Matrix &matrix, area part) {
    gridsolve_parity_result unused;
    if (!detail::parity_in_place<detail::parity_job::encoding>(matrix, part, unused)) detail::encode_copy(matrix, part);
}
template <class Matrix> inline void encode_parity(Matrix &matrix) {
    gridsolve_parity_result unused;
    if (!detail::parity_in_place<detail::parity_job::encoding>(matrix, unused)) detail::encode_copy(matrix, detail::whole(matrix));
}

} // namespace gridsolve
