/* gridsolve for C++11: the C functions on what contest code has. MIT licence.
 *
 * A matrix is anything indexed as m[row][col]: int a[9][9], char s[N][M], vector<string>,
 * vector<vector<int>>, std::array, char **, a matrix_view. Its size is deduced if it has one. Text
 * counts up to its first empty row, and a row up to its NUL or line end. To use a part of a matrix,
 * or one behind a pointer, pass an area.
 *
 * "No" is a return value. A negative status is thrown as gridsolve::error, as is a matrix whose
 * size or meaning is in doubt.
 */

#ifndef GRIDSOLVE_HPP
#define GRIDSOLVE_HPP

/* Contest code defines short macros. No other name here has fewer than four letters. */
#pragma push_macro("int")
#pragma push_macro("row")
#pragma push_macro("col")
#pragma push_macro("rows")
#pragma push_macro("cols")
#pragma push_macro("long")
#pragma push_macro("line")
#pragma push_macro("write")
#undef int
#undef row
#undef col
#undef rows
#undef cols
#undef long
#undef line
#undef write

#include "gridsolve.h"

#include <cstddef>
#include <exception>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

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

/* ---- Minesweeper ---- */

template <class Matrix> void check_field(const Matrix &field, area part) {
    static_assert(!std::is_same<typename cell_of<Matrix>::type, bool>::value,
                  "gridsolve::annotate needs cells that can hold characters, so use neighbour_counts for bool.");
    detail::check_bounds(field, part);
    require(detail::holds_text(field, part) || !detail::any_cell(field, part, [](long long cell) { return cell < ' '; }) ||
                !detail::any_cell(field, part, [](long long cell) { return cell != 0 && cell != '*'; }),
            "the field is not all text: check the area, or use neighbour_counts for mines as numbers", GRIDSOLVE_BAD_CELL);
}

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

/* ---- Parity ---- */

inline long long lowest_bit(long long cell) { return cell & 1; }

template <class Matrix> area whole_bits(const Matrix &matrix) {
    const area part = detail::whole(matrix);
    require(!detail::holds_text(matrix, part) || !detail::any_cell(matrix, part, [](long long cell) { return cell == ' '; }),
            "a space is no bit", GRIDSOLVE_BAD_CELL);
    return part;
}

template <class Matrix> void flip_cell(Matrix &matrix, area part, std::size_t row, std::size_t col) {
    typedef typename cell_of<Matrix>::type Cell;
    const Cell before = matrix[part.first + row][part.first_col() + col];
    matrix[part.first + row][part.first_col() + col] =
        lowest_bit(detail::number_at(matrix, part, row, col)) ? static_cast<Cell>(before - 1) : static_cast<Cell>(before + 1);
}

/* ---- Sudoku ---- */

/* How a Sudoku spells its digits: as numbers, as '1' to '9' and then letters, or as letters alone. */
struct spelling {
    bool is_text;
    long long numerals;

    spelling(bool has_characters, long long numeral_count) : is_text(has_characters), numerals(numeral_count) {}
    template <class Matrix> spelling(const Matrix &grid, area part) : is_text(false), numerals(9) {
        detail::check_bounds(grid, part);
        is_text = detail::holds_text(grid, part);
        if (part.rows > 9 && !detail::any_cell(grid, part, [](long long cell) { return cell >= '1' && cell <= '9'; })) numerals = 0;
    }
    long long operator()(long long cell) const {
        if (!is_text) return cell >= 0 && cell <= 25 ? cell : -1;
        if (cell == '.' || cell == '-' || cell == '0' || cell == '?') return 0;
        return cell >= '1' && cell <= '9' ? cell - '0' : cell >= 'A' && cell <= 'Z' ? cell - 'A' + 1 + numerals : -1;
    }
    long long symbol(long long digit) const {
        return !is_text ? digit : !digit ? (numerals ? '.' : '-') : digit <= numerals ? '0' + digit : 'A' - 1 - numerals + digit;
    }
    template <class Matrix> void write(Matrix &grid, area part, const int32_t *digits) const {
        detail::scatter(grid, part, digits, part.cols, [this](long long digit) { return symbol(digit); });
    }
};

/* Whether the grid could be one of this side that starts at [0][0] or at [1][1]. */
template <class Matrix> bool holds_smaller(const Matrix &grid, area part, std::size_t side) {
    std::size_t cell = 0, givens = 0, least = part.rows, most = 0;
    const bool has_larger_digit = detail::any_cell(grid, part, [&](long long digit) {
        for (const std::size_t index : {cell / part.cols, cell % part.cols}) {
            if (digit && index < least) least = index;
            if (digit && index > most) most = index;
        }
        cell++;
        givens += digit != 0;
        return digit > static_cast<long long>(side);
    });
    return side < part.rows && !has_larger_digit && givens >= (part.rows == 16 ? 17 : part.rows < 9 ? 1 : 0) &&
           (most < side || (most == side && (least > 0 || part.rows == 16)));
}

template <class Matrix> area whole_grid(const Matrix &grid) {
    const area part = detail::whole(grid);
    const bool may_be_oversized = part.rows == part.cols && part.rows != 9;
    require(!may_be_oversized || !(detail::holds_smaller(grid, part, part.rows < 9 ? 4 : 9) || detail::holds_smaller(grid, part, 16)),
            "this looks like a smaller puzzle in a larger array: pass an area");
    return part;
}

/* A Sudoku may also be one line of characters. */
template <class Grid> struct is_line : std::is_same<typename std::decay<typename item_of<Grid>::type>::type, char> {};

inline std::size_t side_of(std::size_t cells) {
    std::size_t side = 1;
    while (side * side < cells) side++;
    return side * side == cells ? side : 0;
}

template <class Grid> typename std::enable_if<!is_line<Grid>::value, Grid &>::type as_matrix(Grid &grid) { return grid; }
template <class Line, class = typename std::enable_if<is_line<Line>::value>::type>
auto as_matrix(Line &text) -> decltype(gridsolve::matrix_view(&text[0], 9, 9)) {
    const std::size_t side = side_of(detail::text_length(text));
    require(side > 3, "a Sudoku on one line has 81 characters, or as many as another size has cells");
    return gridsolve::matrix_view(&text[0], side, side);
}

class sudoku_call;

} // namespace detail

/* What holds every digit once, besides the rows and columns. By default that is the usual boxes:
 * 2x2, 2x3, 2x4, 3x3, 2x5, 3x4, 4x4 or 5x5. Each setter returns the rules, so that calls can chain. */
class sudoku_rules {
public:
    sudoku_rules() : box_rows_(0), box_cols_(0), has_diagonals_(false), unit_count_(0) {}

    sudoku_rules &boxes(uint32_t rows, uint32_t cols) {
        box_rows_ = rows;
        box_cols_ = cols;
        return *this;
    }

    /* In place of boxes: a character for each cell, and equal ones mean one region. */
    sudoku_rules &regions(const std::string &names) {
        regions_ = names;
        return *this;
    }

    /* The same from a matrix of numbers or characters. */
    template <class Matrix> sudoku_rules &regions(const Matrix &names, area part) {
        std::vector<long long> known;
        const std::vector<char> letters = detail::gather<char>(names, part, [&known](long long name) {
            std::size_t index = 0;
            while (index < known.size() && known[index] != name) index++;
            if (index == known.size()) known.push_back(name);
            return 'A' + (index < 26 ? index : 26);
        });
        return regions(std::string(letters.data(), letters.size()));
    }
    template <class Matrix>
    typename std::enable_if<!detail::is_line<Matrix>::value, sudoku_rules &>::type regions(const Matrix &names) {
        return regions(names, detail::whole(names));
    }

    sudoku_rules &diagonals() {
        has_diagonals_ = true;
        return *this;
    }

    /* One more unit, as cells that count row by row from 0. */
    sudoku_rules &unit(const std::vector<int> &cells) {
        detail::require(unit_cells_.size() == unit_count_ * cells.size(), "the units differ in length", GRIDSOLVE_BAD_RULES);
        for (const int cell : cells) unit_cells_.push_back(static_cast<uint16_t>(cell >= 0 && cell < 625 ? cell : 625));
        unit_count_++;
        return *this;
    }

private:
    friend class detail::sudoku_call;

    uint32_t box_rows_, box_cols_;
    std::string regions_;
    bool has_diagonals_;
    std::vector<uint16_t> unit_cells_;
    uint32_t unit_count_;
};

namespace detail {

/* A grid and its rules, as the C functions take them. */
class sudoku_call {
public:
    const spelling digits;
    std::vector<int32_t> cells;
    gridsolve_sudoku_options options;

    template <class Matrix>
    sudoku_call(const Matrix &grid, area part, const sudoku_rules &given)
        : digits(grid, part), cells(detail::gather<int32_t>(grid, part, digits)), options(), rules_() {
        std::size_t named = 0;
        for (const char name : given.regions_) named += static_cast<unsigned char>(name) > ' ' && (name & 0xc0) != 0x80;
        rules_.box_rows = given.box_rows_;
        rules_.box_columns = given.box_cols_;
        if (!named && !given.box_rows_ && !given.box_cols_) use_usual_boxes(part);
        require(part.rows == part.cols && part.rows == (named ? side_of(named) : 1ULL * rules_.box_rows * rules_.box_columns) &&
                    given.unit_cells_.size() == given.unit_count_ * part.rows,
                "the rules are not for a grid of this size", GRIDSOLVE_BAD_RULES);
        rules_.struct_size = sizeof rules_;
        rules_.regions = named ? given.regions_.c_str() : nullptr;
        rules_.extra_units = given.unit_cells_.data();
        rules_.extra_unit_count = given.unit_count_;
        rules_.diagonals = given.has_diagonals_;
        options.struct_size = sizeof options;
        options.rules = &rules_;
    }
    sudoku_call(const sudoku_call &) = delete;

private:
    void use_usual_boxes(area part) {
        static const uint32_t usual[][2] = {{1, 1}, {2, 2}, {2, 3}, {2, 4}, {3, 3}, {2, 5}, {3, 4}, {4, 4}, {5, 5}};
        for (const auto &shape : usual)
            if (part.rows == shape[0] * shape[1] && part.cols == part.rows) {
                rules_.box_rows = shape[0];
                rules_.box_columns = shape[1];
            }
        require(rules_.box_rows, "no Sudoku of this size has usual boxes: pass rules or, for a part of an array, an area");
    }

    gridsolve_sudoku_rules rules_;
};

/* Lets a built-in array be copied like any other matrix. */
template <class Matrix> struct holder {
    Matrix matrix;
};
template <class Part> void copy_into(Part &target, const Part &source) { target = source; }
template <class Item, std::size_t Length> void copy_into(Item (&target)[Length], const Item (&source)[Length]) {
    for (std::size_t index = 0; index < Length; index++) detail::copy_into(target[index], source[index]);
}

template <class Visitor, class Matrix> bool goes_on(Visitor &visit, const Matrix &grid, std::true_type /* is void */) {
    visit(grid);
    return true;
}
template <class Visitor, class Matrix> bool goes_on(Visitor &visit, const Matrix &grid, std::false_type) { return visit(grid); }

/* An exception must not pass through the library, so it waits here until the call has returned. */
template <class Matrix, class Visitor> struct enumeration {
    Matrix &solution;
    area part;
    spelling digits;
    Visitor &visit;
    std::exception_ptr thrown;

    static int32_t on_solution(const int32_t *cells, void *user) {
        enumeration &self = *static_cast<enumeration *>(user);
        try {
            self.digits.write(self.solution, self.part, cells);
            const Matrix &solved = self.solution;
            return !detail::goes_on(self.visit, solved, std::is_void<decltype(self.visit(solved))>());
        } catch (...) {
            self.thrown = std::current_exception();
            return 1;
        }
    }
};

} // namespace detail

/* Minesweeper, in place: '*' stays, and every other cell becomes '0' to '8'. */
template <class Matrix> void annotate(Matrix &field, area part) {
    detail::check_field(field, part);
    std::vector<char> cells = detail::gather<char>(field, part, [](long long cell) { return cell == '*' ? '*' : '.'; });
    detail::is_yes(gridsolve_minesweeper_annotate(cells.data(), part.rows, part.cols, part.cols));
    detail::scatter(field, part, cells.data());
}
template <std::size_t Height, std::size_t Width> void annotate(char (&field)[Height][Width], area part) {
    detail::check_field(field, part);
    if (part.rows && part.cols)
        detail::is_yes(gridsolve_minesweeper_annotate(&field[part.first][part.first_col()], part.rows, part.cols, Width));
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
    const std::vector<uint8_t> cells = detail::gather<uint8_t>(mines, part, [is_text](long long cell) {
        const bool is_mine = is_text ? cell == '*' || cell == '1' : cell != 0;
        detail::require(!is_text || is_mine || cell == '.' || cell == '0' || cell == '?',
                        "a cell of text is '*' or '1' for a mine, and otherwise '.', '0' or '?'", GRIDSOLVE_BAD_CELL);
        return is_mine;
    });
    std::vector<uint8_t> counts(cells.size());
    detail::is_yes(gridsolve_minesweeper_count(cells.data(), part.rows, part.cols, part.cols, counts.data(), part.cols));
    std::vector<std::vector<int> > result(part.rows, std::vector<int>(part.cols));
    detail::scatter(result, area(part.rows, part.cols), counts.data());
    return result;
}
template <class Matrix> std::vector<std::vector<int> > neighbour_counts(const Matrix &mines) {
    return gridsolve::neighbour_counts(mines, detail::whole(mines));
}

/* Parity: the verdict, with row and col counted from 0 within the area. */
template <class Matrix> gridsolve_parity_result check_parity(const Matrix &matrix, area part) {
    const std::vector<char> cells = detail::gather<char>(matrix, part, detail::lowest_bit);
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
    gridsolve_parity_result result;
    detail::is_yes(gridsolve_parity_check(start, type, part.rows, part.cols, Width, &result));
    return result;
}
template <class Matrix> gridsolve_parity_result check_parity(const Matrix &matrix) {
    return gridsolve::check_parity(matrix, detail::whole_bits(matrix));
}

/* Like check_parity, and flips the cell that the verdict names. */
template <class Matrix> gridsolve_parity_result repair_parity(Matrix &matrix, area part) {
    const gridsolve_parity_result result = gridsolve::check_parity(matrix, part);
    if (result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT) detail::flip_cell(matrix, part, result.row, result.col);
    return result;
}
template <class Matrix> gridsolve_parity_result repair_parity(Matrix &matrix) {
    return gridsolve::repair_parity(matrix, detail::whole_bits(matrix));
}

/* Sets the last row and column so that the matrix has the parity property. */
template <class Matrix> void encode_parity(Matrix &matrix, area part) {
    std::vector<char> bits = detail::gather<char>(matrix, part, detail::lowest_bit);
    detail::is_yes(gridsolve_parity_encode(bits.data(), GRIDSOLVE_CELLS_BYTE, part.rows, part.cols, part.cols));
    for (std::size_t row = 0; row < part.rows; row++)
        for (std::size_t col = row + 1 < part.rows ? part.cols - 1 : 0; col < part.cols; col++)
            if (bits[row * part.cols + col] != detail::lowest_bit(detail::number_at(matrix, part, row, col)))
                detail::flip_cell(matrix, part, row, col);
}
template <class Matrix> void encode_parity(Matrix &matrix) {
    gridsolve::encode_parity(matrix, detail::whole_bits(matrix));
}

/* Sudoku of any side up to 25, in place: the smallest solution, or false if there is none. Blanks
 * are 0 among numbers, and '.', '0', '-' or '?' among characters. Those are '1' to '9' and then
 * letters or, past 9x9 and without any of '1' to '9', letters from 'A'. Without an area, the grid
 * may also be one line. */
template <class Matrix> bool solve(Matrix &grid, area part, const sudoku_rules &rules = sudoku_rules()) {
    detail::sudoku_call call(grid, part, rules);
    call.options.smallest = 1;
    const bool solved = detail::is_yes(gridsolve_sudoku_solve_grid(call.cells.data(), 0, part.cols, 1, nullptr, &call.options));
    if (solved) call.digits.write(grid, part, call.cells.data());
    return solved;
}
template <class Grid> bool solve(Grid &grid, const sudoku_rules &rules) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::solve(matrix, detail::whole(matrix), rules);
}
template <class Grid> bool solve(Grid &grid) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::solve(matrix, detail::whole_grid(matrix));
}
inline bool solve(std::string &text) { return gridsolve::solve<std::string>(text); }

/* The number of solutions, up to limit. */
template <class Matrix> uint64_t count_solutions(const Matrix &grid, area part, const sudoku_rules &rules, uint64_t limit) {
    detail::sudoku_call call(grid, part, rules);
    uint64_t count = 0;
    detail::is_yes(gridsolve_sudoku_solve_grid(call.cells.data(), 0, part.cols, limit, &count, &call.options));
    return count;
}
template <class Matrix> uint64_t count_solutions(const Matrix &grid, area part, uint64_t limit) {
    return gridsolve::count_solutions(grid, part, sudoku_rules(), limit);
}
template <class Grid> uint64_t count_solutions(const Grid &grid, const sudoku_rules &rules, uint64_t limit) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::count_solutions(matrix, detail::whole(matrix), rules, limit);
}
template <class Grid> uint64_t count_solutions(const Grid &grid, uint64_t limit) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::count_solutions(matrix, detail::whole_grid(matrix), limit);
}

/* Whether no unit has a digit twice. The grid need not be full, or have a solution. */
template <class Matrix> bool is_valid_sudoku(const Matrix &grid, area part, const sudoku_rules &rules = sudoku_rules()) {
    const detail::sudoku_call call(grid, part, rules);
    return detail::is_yes(gridsolve_sudoku_verify_grid(call.cells.data(), nullptr, 0, part.cols, nullptr, &call.options));
}
template <class Grid> bool is_valid_sudoku(const Grid &grid, const sudoku_rules &rules) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::is_valid_sudoku(matrix, detail::whole(matrix), rules);
}
template <class Grid> bool is_valid_sudoku(const Grid &grid) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::is_valid_sudoku(matrix, detail::whole_grid(matrix));
}

/* Calls visit with a solved copy of grid for every solution in lexicographic order, and returns
 * the number of calls. visit returns nothing, or false to stop. What it throws reaches the caller.
 * A copy of a pointer or a view shares its cells, which get their old values back at the end. */
template <class Matrix, class Visitor>
uint64_t for_each_solution(const Matrix &grid, area part, const sudoku_rules &rules, Visitor visit) {
    const detail::sudoku_call call(grid, part, rules);
    const std::vector<int32_t> before = detail::gather<int32_t>(grid, part, detail::unchanged);
    std::vector<detail::holder<Matrix> > solution(1);
    detail::copy_into(solution[0].matrix, grid);
    detail::enumeration<Matrix, Visitor> state = {solution[0].matrix, part, call.digits, visit, nullptr};
    uint64_t count = 0;
    const gridsolve_status status =
        gridsolve_sudoku_enumerate(call.cells.data(), 0, part.cols, state.on_solution, &state, &count, &call.options);
    if (count) detail::scatter(solution[0].matrix, part, before.data());
    if (state.thrown) std::rethrow_exception(state.thrown);
    detail::is_yes(status);
    return count;
}
template <class Matrix, class Visitor> uint64_t for_each_solution(const Matrix &grid, area part, Visitor visit) {
    return gridsolve::for_each_solution<Matrix, Visitor &>(grid, part, sudoku_rules(), visit);
}
template <class Matrix, class Visitor> uint64_t for_each_solution(const Matrix &grid, const sudoku_rules &rules, Visitor visit) {
    return gridsolve::for_each_solution<Matrix, Visitor &>(grid, detail::whole(grid), rules, visit);
}
template <class Matrix, class Visitor> uint64_t for_each_solution(const Matrix &grid, Visitor visit) {
    return gridsolve::for_each_solution(grid, detail::whole_grid(grid), visit);
}

/* ---- The stream functions, on istream and ostream ---- */

/* The options for a judge, in which you may set more. */
inline gridsolve_run_options options_for(const char *judge = nullptr) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    options.judge = judge;
    return options;
}

/* True for GRIDSOLVE_OK. Otherwise the message starts with the line and column, if there are any. */
struct test_verdict {
    gridsolve_status status;
    std::string message;

    explicit operator bool() const { return status == GRIDSOLVE_OK; }
};

namespace detail {

/* One call of a stream function. As in an enumeration, an exception waits for its end. */
class stream_call {
public:
    gridsolve_run_options options;
    gridsolve_diagnostic diagnostic;

    explicit stream_call(const gridsolve_run_options &given) : options(given), diagnostic(), links_(), linked_(0) {
        options.struct_size = sizeof options;
    }

    template <class Traits> const gridsolve_stream *reading(std::basic_istream<char, Traits> &stream) {
        typedef std::basic_istream<char, Traits> Stream;
        if (stream.good()) {
            const typename Stream::sentry flushes_the_tied_stream(stream, true);
        }
        return link_to(&stream, gridsolve_stream{read_line<Stream>, has_input<Stream>, nullptr, nullptr});
    }

    template <class Traits> const gridsolve_stream *writing(std::basic_ostream<char, Traits> &stream) {
        return link_to(&stream, gridsolve_stream{nullptr, nullptr, write_all<std::basic_ostream<char, Traits> >, nullptr});
    }

    /* Runs a callback's work, or gives the fallback if that throws or earlier work has. */
    template <class Result, class Action> Result guarded(Result fallback, Action action) {
        try {
            return thrown_ ? fallback : action();
        } catch (...) {
            thrown_ = std::current_exception();
            return fallback;
        }
    }

    test_verdict verdict(gridsolve_status status) const {
        if (thrown_) std::rethrow_exception(thrown_);
        const std::string place = std::to_string(diagnostic.line) + ":" + std::to_string(diagnostic.column) + ": ";
        const std::string message = (diagnostic.line ? place : "") + diagnostic.message;
        if (status < 0) throw error(status, message);
        return test_verdict{status, message};
    }

private:
    struct stream_link {
        stream_call *call;
        void *stream;
        gridsolve_stream callbacks;
    };

    const gridsolve_stream *link_to(void *stream, gridsolve_stream callbacks) {
        callbacks.user = &links_[linked_];
        links_[linked_] = stream_link{this, stream, callbacks};
        return &links_[linked_++].callbacks;
    }

    template <class Stream> static Stream &stream_of(void *user) {
        return *static_cast<Stream *>(static_cast<stream_link *>(user)->stream);
    }
    static stream_call &call_of(void *user) { return *static_cast<stream_link *>(user)->call; }

    /* A line at most, so that what follows the input stays in the stream. */
    template <class Stream> static std::ptrdiff_t read_line(char *buffer, std::size_t room, void *user) {
        Stream &stream = stream_of<Stream>(user);
        return call_of(user).guarded<std::ptrdiff_t>(-1, [&]() -> std::ptrdiff_t {
            if (!stream.good()) return stream.rdstate() & Stream::eofbit ? 0 : -1;
            auto &source = *stream.rdbuf();
            const auto arrived = source.in_avail();
            const std::size_t most = arrived > 0 && static_cast<std::size_t>(arrived) < room ? static_cast<std::size_t>(arrived) : room;
            std::size_t length = 0;
            for (int byte = 0; length < most && byte != '\n'; buffer[length++] = static_cast<char>(byte))
                if ((byte = source.sbumpc()) < 0) {
                    stream.setstate(Stream::eofbit);
                    break;
                }
            return static_cast<std::ptrdiff_t>(length);
        });
    }

    template <class Stream> static int32_t has_input(void *user) {
        Stream &stream = stream_of<Stream>(user);
        return call_of(user).guarded(true, [&] { return !stream.good() || stream.rdbuf()->in_avail() != 0; });
    }

    template <class Stream> static int32_t write_all(const char *bytes, std::size_t length, void *user) {
        Stream &stream = stream_of<Stream>(user);
        return call_of(user).guarded(true, [&] { return !stream.write(bytes, static_cast<std::ptrdiff_t>(length)).flush(); });
    }

    stream_link links_[3];
    std::size_t linked_;
    std::exception_ptr thrown_;
};

template <class Function, class Input, class Output>
void run_program(Function function, Input &input, Output &output, const gridsolve_run_options &options) {
    stream_call call(options);
    call.options.input_stream = call.reading(input);
    call.options.output_stream = call.writing(output);
    call.verdict(function(nullptr, nullptr, &call.options, &call.diagnostic));
}

template <class Input, class Output> test_verdict judge_output(stream_call &call, int32_t problem, Input &input, Output &output) {
    call.options.input_stream = call.reading(input);
    call.options.output_stream = call.reading(output);
    return call.verdict(gridsolve_check(problem, nullptr, nullptr, nullptr, &call.options, &call.diagnostic));
}

template <class Test> struct shrinking {
    stream_call &call;
    Test &still_fails;

    static int32_t on_text(const char *text, std::size_t length, void *user) {
        shrinking &self = *static_cast<shrinking *>(user);
        return self.call.guarded(false, [&]() -> bool { return self.still_fails(std::string(text, length)); });
    }
};

} // namespace detail

/* The whole programs. They mix with >> and << on the same streams, and flush the output. */
template <class Input, class Output>
void run_minesweeper(Input &input, Output &output, const gridsolve_run_options &options = options_for()) {
    detail::run_program(gridsolve_minesweeper_run, input, output, options);
}
template <class Input, class Output>
void run_sudoku(Input &input, Output &output, const gridsolve_run_options &options = options_for()) {
    detail::run_program(gridsolve_sudoku_run, input, output, options);
}
template <class Input, class Output>
void run_parity(Input &input, Output &output, const gridsolve_run_options &options = options_for()) {
    detail::run_program(gridsolve_parity_run, input, output, options);
}

/* gridsolve_generate, gridsolve_validate, gridsolve_check and gridsolve_shrink. */
template <class Output>
void generate_test(int32_t problem, Output &output, const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    call.options.output_stream = call.writing(output);
    call.verdict(gridsolve_generate(problem, nullptr, &call.options, &call.diagnostic));
}

template <class Input>
test_verdict validate_test(int32_t problem, Input &input, const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    call.options.input_stream = call.reading(input);
    return call.verdict(gridsolve_validate(problem, nullptr, &call.options, &call.diagnostic));
}

template <class Input, class Output>
test_verdict check_output(int32_t problem, Input &input, Output &output, const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    return detail::judge_output(call, problem, input, output);
}
template <class Input, class Output, class Traits>
test_verdict check_output(int32_t problem, Input &input, Output &output, std::basic_istream<char, Traits> &answer,
                          const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    call.options.answer_stream = call.reading(answer);
    return detail::judge_output(call, problem, input, output);
}

/* still_fails gets a std::string. What it throws reaches the caller. */
template <class Input, class Output, class Test>
test_verdict shrink_test(int32_t problem, Input &input, Output &output, Test still_fails,
                         const gridsolve_run_options &options = options_for()) {
    detail::stream_call call(options);
    detail::shrinking<Test> state = {call, still_fails};
    call.options.input_stream = call.reading(input);
    call.options.output_stream = call.writing(output);
    return call.verdict(gridsolve_shrink(problem, nullptr, nullptr, state.on_text, &state, &call.options, &call.diagnostic));
}

/* ---- Stress tests of your own function ---- */

namespace detail {

/* The matrix that a function takes first. */
template <class Parameter> struct plain : std::remove_cv<typename std::remove_reference<Parameter>::type> {};
template <class Result, class First, class... Rest> plain<First> first_of(Result (*)(First, Rest...));
template <class Result, class Owner, class First, class... Rest> plain<First> first_of(Result (Owner::*)(First, Rest...));
template <class Result, class Owner, class First, class... Rest> plain<First> first_of(Result (Owner::*)(First, Rest...) const);
template <class Lambda> auto first_of(const Lambda &) -> decltype(detail::first_of(&Lambda::operator()));

template <class Named, class Function> struct matrix_for : plain<Named> {};
template <class Function> struct matrix_for<void, Function> : decltype(detail::first_of(std::declval<Function>())) {};

/* Of several overloads that compile, the one with the highest rank is taken. */
template <int Rank> struct rank : rank<Rank - 1> {};
template <> struct rank<0> {};

template <class Part> auto resize(Part &part, std::size_t length, rank<1>) -> decltype(part.resize(length)) { part.resize(length); }
template <class Part> void resize(Part &, std::size_t, rank<0>) {}

/* A new matrix for a function: as large as the area if it can be resized, and otherwise zeroed. */
template <class Matrix> struct own_matrix {
    std::vector<holder<Matrix> > store;
    Matrix &matrix;

    explicit own_matrix(area part) : store(1), matrix(store[0].matrix) {
        detail::resize(matrix, part.rows, rank<1>());
        for (std::size_t row = 0; row < detail::room_in(matrix); row++) detail::resize(matrix[row], part.cols, rank<1>());
    }
};
template <class Cell, std::size_t Width> struct own_matrix<Cell (*)[Width]> {
    typedef typename std::remove_const<Cell>::type row_type[Width];
    std::vector<holder<row_type> > store;
    row_type *matrix;

    explicit own_matrix(area part) : store(part.rows + 2), matrix(&store[0].matrix) {}
};
template <class Cell> struct own_matrix<Cell **> {
    std::vector<Cell> store;
    std::vector<Cell *> starts;
    Cell **matrix;

    explicit own_matrix(area part) : store(part.rows * (part.cols + 1)), starts(part.rows), matrix(starts.data()) {
        for (std::size_t row = 0; row < part.rows; row++) starts[row] = &store[row * (part.cols + 1)];
    }
};
template <> struct own_matrix<std::string> {
    std::string matrix;

    explicit own_matrix(area part) : matrix(part.rows * part.cols, '.') {}
};
template <> struct own_matrix<char *> {
    own_matrix<std::string> text;
    char *matrix;

    explicit own_matrix(area part) : text(part), matrix(&text.matrix[0]) {}
};

/* One case of a stress test, and the ways to call a function on it. */
struct test_case {
    area part;
    std::size_t stride;
    const uint8_t *regions;

    template <class Matrix, class Value, class Convert> void fill(Matrix &&matrix, const Value *values, Convert convert) const {
        require(detail::spans(matrix, 0, part.rows) && detail::spans(matrix[0], 0, part.cols),
                "a case does not fit the array: set max_size in the options");
        detail::scatter(matrix, part, values, stride, convert);
    }
    template <class Matrix, class Value, class Convert> void read_back(const Matrix &matrix, Value *values, Convert convert) const {
        const std::vector<Value> cells = detail::gather<Value>(matrix, part, convert);
        for (std::size_t cell = 0; cell < cells.size(); cell++) values[cell / part.cols * stride + cell % part.cols] = cells[cell];
    }

    template <class Function, class Matrix> auto call(Function &function, Matrix &matrix, rank<3>) const -> decltype(function(matrix, 1, 1)) {
        return function(matrix, static_cast<int>(part.rows), static_cast<int>(part.cols));
    }
    template <class Function, class Matrix> auto call(Function &function, Matrix &matrix, rank<2>) const -> decltype(function(matrix, 1)) {
        return function(matrix, static_cast<int>(part.rows));
    }
    template <class Function, class Matrix>
    auto call(Function &function, Matrix &matrix, rank<1>) const -> decltype(function(matrix, std::declval<std::vector<std::vector<int> > &>())) {
        require(regions, "only a Sudoku has regions");
        own_matrix<std::vector<std::vector<int> > > names(part);
        detail::scatter(names.matrix, part, regions);
        return function(matrix, names.matrix);
    }
    template <class Function, class Matrix> auto call(Function &function, Matrix &matrix, rank<0>) const -> decltype(function(matrix)) {
        return function(matrix);
    }
};

template <class Call> long long solutions_by(Call call, std::true_type /* is void */) { return call(), 1; }
template <class Call> long long solutions_by(Call call, std::false_type) { return static_cast<long long>(call()); }

/* The C callbacks for a function on a Matrix. */
template <class Matrix, class Function> struct stressing {
    stream_call &call;
    Function &function;

    static void on_field(char *field, std::size_t rows, std::size_t cols, std::size_t stride, void *user) {
        stressing &self = *static_cast<stressing *>(user);
        const test_case task = {area(rows, cols), stride, nullptr};
        self.call.guarded(false, [&]() -> bool {
            own_matrix<Matrix> made(task.part);
            task.fill(made.matrix, field, unchanged);
            task.call(self.function, made.matrix, rank<3>());
            task.read_back(made.matrix, field, [](long long cell) { return cell >= 0 && cell < 127 ? cell : 127; });
            return true;
        });
    }

    static void on_bits(const int32_t *bits, std::size_t rows, std::size_t cols, std::size_t stride, gridsolve_parity_result *result,
                        void *user) {
        stressing &self = *static_cast<stressing *>(user);
        const test_case task = {area(rows, cols), stride, nullptr};
        *result = self.call.guarded(*result, [&]() -> gridsolve_parity_result {
            own_matrix<Matrix> made(task.part);
            task.fill(made.matrix, bits, [](long long cell) { return is_text<Matrix>::value ? '0' + cell : cell; });
            return task.call(self.function, made.matrix, rank<3>());
        });
    }

    static gridsolve_status on_grid(int32_t *grid, std::size_t side, std::size_t stride, const uint8_t *regions, void *user) {
        stressing &self = *static_cast<stressing *>(user);
        const test_case task = {area(side, side), stride, regions};
        return self.call.template guarded<gridsolve_status>(GRIDSOLVE_NO_SOLUTION, [&]() -> gridsolve_status {
            own_matrix<Matrix> made(task.part);
            typedef is_text<typename plain<decltype(detail::as_matrix(made.matrix))>::type> has_characters;
            const spelling digits(has_characters::value, self.call.options.judge && side > 9 ? 0 : 9);
            task.fill(detail::as_matrix(made.matrix), grid, [&](long long digit) { return digits.symbol(digit); });
            const auto solve = [&] { return task.call(self.function, made.matrix, rank<3>()); };
            const long long count = detail::solutions_by(solve, std::is_void<decltype(solve())>());
            task.read_back(detail::as_matrix(made.matrix), grid, digits);
            return count > 1 ? GRIDSOLVE_SEVERAL_SOLUTIONS : count > 0 ? GRIDSOLVE_OK : GRIDSOLVE_NO_SOLUTION;
        });
    }
};

template <class State, class Harness, class Callback, class Function, class Output>
test_verdict stress(Harness harness, Callback callback, Function &function, Output &report, const gridsolve_run_options &options) {
    stream_call call(options);
    State state = {call, function};
    call.options.output_stream = call.writing(report);
    return call.verdict(harness(callback, &state, nullptr, &call.options, &call.diagnostic));
}

} // namespace detail

/* gridsolve_minesweeper_stress, for a function that annotates a matrix in place. It takes the matrix
 * and, if it likes, the numbers of rows and of columns. For a lambda on `auto`, name the Matrix. What
 * it throws reaches the caller. The matrix is the function's own, so no write to it is a stray one. */
template <class Matrix = void, class Function, class Output>
test_verdict stress_minesweeper(Function function, Output &report, const gridsolve_run_options &options = options_for()) {
    typedef detail::stressing<typename detail::matrix_for<Matrix, Function>::type, Function> state;
    return detail::stress<state>(gridsolve_minesweeper_stress, state::on_field, function, report, options);
}

/* The same for a function that returns a gridsolve_parity_result. Characters are '0' and '1'. */
template <class Matrix = void, class Function, class Output>
test_verdict stress_parity(Function function, Output &report, const gridsolve_run_options &options = options_for()) {
    typedef detail::stressing<typename detail::matrix_for<Matrix, Function>::type, Function> state;
    return detail::stress<state>(gridsolve_parity_stress, state::on_bits, function, report, options);
}

/* The same for a function that solves a grid in place. It returns nothing, or whether there is a
 * solution, or how many. After the grid it may take the side, or each cell's region as a
 * vector<vector<int>>. Characters are '1' to '9' and then letters, with '.' for a blank; for a 16x16
 * judge they are 'A' to 'P', with '-'. */
template <class Matrix = void, class Function, class Output>
test_verdict stress_sudoku(Function function, Output &report, const gridsolve_run_options &options = options_for()) {
    typedef detail::stressing<typename detail::matrix_for<Matrix, Function>::type, Function> state;
    return detail::stress<state>(gridsolve_sudoku_stress, state::on_grid, function, report, options);
}

} // namespace gridsolve

#pragma pop_macro("int")
#pragma pop_macro("row")
#pragma pop_macro("col")
#pragma pop_macro("rows")
#pragma pop_macro("cols")
#pragma pop_macro("long")
#pragma pop_macro("line")
#pragma pop_macro("write")

#endif /* GRIDSOLVE_HPP */
