/* The Minesweeper functions annotate and neighbour_counts, which are at the end of this file. Do
 * not include this file directly: include gridsolve.hpp. */

namespace gridsolve {

namespace detail {

inline bool is_count(long long cell) { return cell >= '0' && cell <= '9'; }

/* Returns true for a safe cell that has not been replaced by its count yet, such as '.'. */
inline bool is_unannotated(long long cell) { return cell != '*' && !is_count(cell); }

/* Returns true if the caller seems to have read a smaller field into an array that still holds a
 * larger, annotated one. The unannotated cells then fill a top left corner that has no digits, and
 * the old digits are below or beside that corner. The part must start at [0][0] and have cells. */
template <class Matrix> bool has_old_answer(const Matrix &field, const area &part) {
    const auto unannotated = [](long long cell) { return is_unannotated(cell); };
    const auto digit = [](long long cell) { return is_count(cell); };

    /* If the last row and the last column both have an unannotated cell, the new field fills the
     * whole part. No digits of an earlier, larger field can then be left in it. */
    if (detail::any_cell(field, area(1, part.cols, part.rows - 1, 0), unannotated) &&
        detail::any_cell(field, area(part.rows, 1, 0, part.cols - 1), unannotated))
        return false;

    /* A smaller field would end before the first digit in row 0 and the first digit in column 0. If
     * that corner has no unannotated cell, we can skip the full scan below. */
    area new_corner(0, 0);
    while (new_corner.rows < part.rows &&
           !is_count(detail::number_at(field, part, new_corner.rows, 0)))
        new_corner.rows++;
    while (new_corner.cols < part.cols &&
           !is_count(detail::number_at(field, part, 0, new_corner.cols)))
        new_corner.cols++;
    if (!detail::any_cell(field, new_corner, unannotated)) return false;

    /* Find the smallest top left corner that holds every unannotated cell. */
    area new_field(0, 0);
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++)
            if (is_unannotated(detail::number_at(field, part, row, col)))
                new_field = area(row + 1, col < new_field.cols ? new_field.cols : col + 1);
    return detail::any_cell(field, part, digit) && !detail::any_cell(field, new_field, digit);
}

/* Returns true if the array is wider than its text, and still holds digits of an earlier, larger
 * field. */
template <class Matrix>
GRIDSOLVE_INLINE bool is_reused_array(const Matrix &field, const area &part) {
    return detail::holds_text(field, part) && detail::room_in(field[0]) > part.cols &&
           detail::has_old_answer(field, part);
}

/* A function object for with_rows that annotates the rows in place. If the library refuses the
 * field, the rows are unchanged. */
template <class Matrix> struct annotate_rows {
    GRIDSOLVE_INLINE gridsolve_status operator()(const void *rows, const area &part) const {
        if (sizeof(typename cell_of<Matrix>::type) != 1) return needs_copy;
        return gridsolve_minesweeper_annotate_rows(static_cast<char *const *>(rows), part.rows,
                                                   part.cols, nullptr);
    }
};

/* Works like annotate_rows, for with_likely_rows. The size is then only a guess, so this returns
 * needs_copy if the array also holds a part of an earlier field. */
template <class Matrix> struct annotate_likely_rows {
    const Matrix &field;

    GRIDSOLVE_INLINE gridsolve_status operator()(const void *rows, const area &part) const {
        return detail::is_reused_array(field, part) ? needs_copy
                                                    : annotate_rows<Matrix>()(rows, part);
    }
};

/* Annotates a copy of the part, and writes the result back. Throws for an invalid character. */
template <class Matrix> void annotate_copy(Matrix &field, const area &part) {
    static_assert(!std::is_same<typename cell_of<Matrix>::type, bool>::value,
                  "gridsolve::annotate needs cells that can hold characters, so use "
                  "neighbour_counts for bool.");
    const scratch_cells cells(detail::checked_cell_count(field, part));
    detail::copy_characters(field, part, cells.items());
    check_text(GRIDSOLVE_TEXT_FIELD, cells.items(), part, part.cols);
    is_yes(gridsolve_minesweeper_annotate(cells.items(), part.rows, part.cols, part.cols));
    detail::paste_characters(field, part, cells.items());
}

template <class Matrix>
GRIDSOLVE_INLINE void annotate_part(Matrix &field, const area &part,
                                    std::true_type /* is char with a stride */) {
    char *const start = detail::first_cell_of(field, part);
    check_text(GRIDSOLVE_TEXT_FIELD, start, part, stride_of<Matrix>::value);
    is_yes(gridsolve_minesweeper_annotate(start, part.rows, part.cols, stride_of<Matrix>::value));
}
template <class Matrix>
GRIDSOLVE_INLINE void annotate_part(Matrix &field, const area &part, std::false_type) {
    if (detail::with_rows(field, part, annotate_rows<Matrix>()) != GRIDSOLVE_OK)
        detail::annotate_copy(field, part);
}

} // namespace detail

/* Annotates a Minesweeper field in place. Each '*' is a mine, and stays. Every other cell becomes
 * '0' to '8': the number of mines around it. The safe cells must all be the same character, such as
 * '.', or be counts from an earlier call. */
template <class Matrix> inline void annotate(Matrix &field, area part) {
    detail::annotate_part(field, part,
                          std::integral_constant<bool, detail::has_stride<Matrix>::value &&
                                                           detail::is_text<Matrix>::value>());
}
template <class Matrix> inline void annotate(Matrix &field) {
    if (detail::with_likely_rows(field, detail::annotate_likely_rows<Matrix>{field}) ==
        GRIDSOLVE_OK)
        return;
    const area part = detail::whole(field);
    detail::require(!detail::is_reused_array(field, part),
                    "the array still holds digits of an earlier field: pass an area");
    detail::annotate_copy(field, part);
}

/* Returns the number of mines around each cell, including the cells that are mines themselves. The
 * result is indexed from [0][0], wherever the area starts. In a matrix of numbers, any nonzero cell
 * is a mine. In text, a mine is '*' or '1'. */
template <class Matrix>
std::vector<std::vector<int>> neighbour_counts(const Matrix &mines, area part) {
    const std::size_t count = detail::checked_cell_count(mines, part);
    const detail::scratch_cells mines_store(count), counts_store(count);
    char *const is_mine = mines_store.items();
    uint8_t *const counts = reinterpret_cast<uint8_t *>(counts_store.items());
    if (detail::holds_text(mines, part)) {
        /* The buffer for the counts is not in use yet, so it can hold the text for now. */
        char *const text = counts_store.items();
        detail::copy_characters(mines, part, text);
        detail::check_text(GRIDSOLVE_TEXT_MINES, text, part, part.cols);
        detail::convert_cells(text, is_mine, count,
                              [](char cell) { return (cell == '*') | (cell == '1'); });
    } else {
        detail::copy_out(mines, part, is_mine, [](long long cell) { return cell != 0; });
    }
    detail::is_yes(gridsolve_minesweeper_count(reinterpret_cast<uint8_t *>(is_mine), part.rows,
                                               part.cols, part.cols, counts, part.cols));
    std::vector<std::vector<int>> result(part.rows);
    for (std::vector<int> &cells : result) cells = std::vector<int>(part.cols);
    detail::scatter(result, area(part.rows, part.cols), counts);
    return result;
}
template <class Matrix> std::vector<std::vector<int>> neighbour_counts(const Matrix &mines) {
    const area likely = detail::likely_whole(mines);
    try {
        if (likely.rows) return gridsolve::neighbour_counts(mines, likely);
    } catch (const error &) {
        /* The guessed size may be wrong, so try again with the exact size. If the guess was right,
         * that call throws the same error. */
    }
    return gridsolve::neighbour_counts(mines, detail::whole(mines));
}

} // namespace gridsolve
