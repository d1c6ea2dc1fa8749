/* Minesweeper. A part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

/* Whether a smaller field was read over an annotated one, whose digits lie below or beside it. */
template <class Matrix> bool has_old_answer(const Matrix &field, area part) {
    const auto is_digit = [](long long cell) { return cell >= '0' && cell <= '9'; };
    area fresh(0, 0);
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++) {
            const long long cell = detail::number_at(field, part, row, col);
            if (cell != '*' && !is_digit(cell)) fresh = area(row + 1, col < fresh.cols ? fresh.cols : col + 1);
        }
    return fresh.rows && detail::any_cell(field, part, is_digit) && !detail::any_cell(field, fresh, is_digit);
}

} // namespace detail

/* In place: '*' stays, and every other cell becomes '0' to '8'. The safe cells are all one character,
 * or counts from an earlier call. */
template <class Matrix> void annotate(Matrix &field, area part) {
    static_assert(!std::is_same<typename detail::cell_of<Matrix>::type, bool>::value,
                  "gridsolve::annotate needs cells that can hold characters, so use neighbour_counts for bool.");
    std::vector<char> cells = detail::gather_text(GRIDSOLVE_TEXT_FIELD, field, part);
    detail::is_yes(gridsolve_minesweeper_annotate(cells.data(), part.rows, part.cols, part.cols));
    detail::scatter(field, part, cells.data());
}
template <std::size_t Height, std::size_t Width> void annotate(char (&field)[Height][Width], area part) {
    detail::check_bounds(field, part);
    char *start = part.rows && part.cols ? &field[part.first][part.first_col()] : nullptr;
    detail::check_text(GRIDSOLVE_TEXT_FIELD, start, part, Width);
    detail::is_yes(gridsolve_minesweeper_annotate(start, part.rows, part.cols, Width));
}
template <class Matrix> void annotate(Matrix &field) {
    const area part = detail::whole(field);
    /* An old answer shows in the last cell, unless that is a mine. */
    if (detail::holds_text(field, part) && detail::room_in(field[0]) > part.cols) {
        const long long last_cell = detail::number_at(field, part, part.rows - 1, part.cols - 1);
        detail::require(last_cell == '.' || last_cell == '?' || !detail::has_old_answer(field, part),
                        "the array still holds digits of an earlier field: pass an area");
    }
    gridsolve::annotate(field, part);
}

/* How many mines surround each cell, mines included, with rows and columns from 0. A mine is any
 * number but 0, or in text a '*' or a '1'. */
template <class Matrix> std::vector<std::vector<int> > neighbour_counts(const Matrix &mines, area part) {
    detail::check_bounds(mines, part);
    const bool is_text = detail::holds_text(mines, part);
    if (is_text) detail::gather_text(GRIDSOLVE_TEXT_MINES, mines, part);
    const std::vector<uint8_t> cells =
        detail::gather<uint8_t>(mines, part, [is_text](long long cell) { return is_text ? cell == '*' || cell == '1' : cell != 0; });
    std::vector<uint8_t> counts(cells.size());
    detail::is_yes(gridsolve_minesweeper_count(cells.data(), part.rows, part.cols, part.cols, counts.data(), part.cols));
    std::vector<std::vector<int> > result(part.rows, std::vector<int>(part.cols));
    detail::scatter(result, area(part.rows, part.cols), counts.data());
    return result;
}
template <class Matrix> std::vector<std::vector<int> > neighbour_counts(const Matrix &mines) {
    return gridsolve::neighbour_counts(mines, detail::whole(mines));
}

} // namespace gridsolve
