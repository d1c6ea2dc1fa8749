/* gridsolve for C++11: the C functions on what contest code has. MIT licence.
 *
 * A matrix is anything indexed as m[row][col] whose parts are arrays or have size(): int a[9][9],
 * char s[N][M], vector<string>, vector<vector<int>>, vector<vector<char>>, std::array.
 * Its size is deduced. A char array that holds text counts up to its first empty row, and up to
 * the first NUL of its first row. To use a part of a matrix, pass an area.
 *
 * "No" is a return value. A negative status is thrown as gridsolve::error.
 */

#ifndef GRIDSOLVE_HPP
#define GRIDSOLVE_HPP

/* Contest code often has `#define int long long`, which breaks system headers. */
#pragma push_macro("int")
#undef int

#include "gridsolve.h"

#include <cstddef>
#include <exception>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace gridsolve {

class error : public std::runtime_error {
public:
    explicit error(gridsolve_status status)
        : std::runtime_error(gridsolve_status_message(status)), status_(status) {}

    gridsolve_status status() const { return status_; }

private:
    gridsolve_status status_;
};

/* A part of a matrix: area(n, m, 1) is s[1..n][1..m]. */
struct area {
    area(std::size_t row_count, std::size_t col_count, std::size_t first_index = 0)
        : rows(row_count), cols(col_count), first(first_index) {}

    std::size_t rows, cols, first;
};

namespace detail {

inline bool is_yes(gridsolve_status status) {
    if (status < 0) throw error(status);
    return status == GRIDSOLVE_OK;
}

template <class T, std::size_t N> std::size_t length(const T (&)[N]) { return N; }
template <class C> auto length(const C &c) -> decltype(c.size()) { return c.size(); }

template <class M> struct cell_of {
    typedef typename std::decay<decltype(std::declval<const M &>()[0][0])>::type type;
};
template <class M> struct is_text : std::is_same<typename cell_of<M>::type, char> {};

template <class M> area whole(const M &m) {
    area all(length(m), length(m) ? length(m[0]) : 0);
    for (std::size_t r = 0; r < all.rows; r++)
        if (length(m[r]) != all.cols) throw error(GRIDSOLVE_BAD_ARGUMENT);
    if (is_text<M>::value && all.cols && static_cast<char>(m[0][0]) >= ' ') {
        area text(0, 0);
        while (text.rows < all.rows && m[text.rows][0]) text.rows++;
        while (text.cols < all.cols && m[0][text.cols]) text.cols++;
        return text;
    }
    return all;
}

template <class M> void check_bounds(const M &m, area a) {
    bool fits = a.first <= length(m) && a.rows <= length(m) - a.first;
    for (std::size_t r = a.first; fits && r < a.first + a.rows; r++)
        fits = a.first <= length(m[r]) && a.cols <= length(m[r]) - a.first;
    if (!fits) throw error(GRIDSOLVE_BAD_ARGUMENT);
}

template <class T, class M, class Convert> std::vector<T> gather(const M &m, area a, Convert to) {
    check_bounds(m, a);
    std::vector<T> cells(a.rows * a.cols);
    for (std::size_t r = 0; r < a.rows; r++)
        for (std::size_t c = 0; c < a.cols; c++)
            cells[r * a.cols + c] = static_cast<T>(to(m[a.first + r][a.first + c]));
    return cells;
}

/* Sets each cell to from(its new value, its old value). */
template <class M, class T, class Convert> void scatter(M &m, area a, const T *cells, Convert from) {
    typedef typename cell_of<M>::type cell;
    for (std::size_t r = 0; r < a.rows; r++)
        for (std::size_t c = 0; c < a.cols; c++) {
            const cell old = m[a.first + r][a.first + c];
            m[a.first + r][a.first + c] = static_cast<cell>(from(cells[r * a.cols + c], old));
        }
}

inline long long same(long long cell) { return cell; }
inline long long lowest_bit(long long cell) { return cell & 1; }
inline long long replaced(long long cell, long long) { return cell; }
inline long long with_bit(long long bit, long long old) { return (old & ~1LL) | bit; }

/* How a Sudoku of this side spells its digits: as numbers, '1' to '9', or 'A' to 'P'. */
struct spelling {
    long long before_one;

    template <class M> static spelling of(const M &m, area a) {
        check_bounds(m, a);
        const bool text = is_text<M>::value && a.rows && a.cols && m[a.first][a.first] >= ' ';
        return spelling{!text ? 0 : a.rows == 16 ? 'A' - 1 : '0'};
    }
    long long operator()(long long cell) const {
        if (before_one && (cell == '.' || cell == '-' || cell == '0')) return 0;
        return cell >= before_one && cell <= before_one + 16 ? cell - before_one : -1;
    }
    long long operator()(long long digit, long long) const { return before_one + digit; }
};

inline std::size_t box_size(area a) {
    for (std::size_t size = 1; size <= 4; size++)
        if (a.rows == size * size && a.cols == a.rows) return size;
    throw error(GRIDSOLVE_BAD_ARGUMENT);
}

/* Lets a built-in array be copied like any other matrix. */
template <class M> struct holder {
    M matrix;
};
template <class M> void copy(M &to, const M &from) { to = from; }
template <class T, std::size_t N> void copy(T (&to)[N], const T (&from)[N]) {
    for (std::size_t i = 0; i < N; i++) detail::copy(to[i], from[i]);
}

template <class F, class M> bool goes_on(F &visit, const M &m, std::true_type /* is void */) {
    visit(m);
    return true;
}
template <class F, class M> bool goes_on(F &visit, const M &m, std::false_type) { return visit(m); }

/* An exception must not pass through the library, so it waits here until the call has returned. */
template <class M, class F> struct enumeration {
    M &solution;
    area part;
    spelling digits;
    F &visit;
    std::exception_ptr thrown;

    static int32_t on_solution(const int32_t *cells, void *user) {
        enumeration &self = *static_cast<enumeration *>(user);
        try {
            scatter(self.solution, self.part, cells, self.digits);
            const M &solution = self.solution;
            return !goes_on(self.visit, solution, std::is_void<decltype(self.visit(solution))>());
        } catch (...) {
            self.thrown = std::current_exception();
            return 1;
        }
    }
};

} // namespace detail

/* Minesweeper, in place: '*' stays, and every other cell becomes '0' to '8'. */
template <class M> void annotate(M &field, area a) {
    std::vector<char> cells = detail::gather<char>(field, a, detail::same);
    detail::is_yes(gridsolve_minesweeper_annotate(cells.data(), a.rows, a.cols, a.cols));
    detail::scatter(field, a, cells.data(), detail::replaced);
}
template <std::size_t N, std::size_t M> void annotate(char (&field)[N][M], area a) {
    detail::check_bounds(field, a);
    if (a.rows && a.cols)
        detail::is_yes(gridsolve_minesweeper_annotate(&field[a.first][a.first], a.rows, a.cols, M));
}
template <class M> void annotate(M &field) { gridsolve::annotate(field, detail::whole(field)); }

/* Parity: the verdict, with row and col counted from 0 within the area. */
template <class M> gridsolve_parity_result check_parity(const M &matrix, area a) {
    const std::vector<char> cells = detail::gather<char>(matrix, a, detail::lowest_bit);
    gridsolve_parity_result result;
    detail::is_yes(
        gridsolve_parity_check(cells.data(), GRIDSOLVE_CELLS_BYTE, a.rows, a.cols, a.cols, &result));
    return result;
}
template <class T, std::size_t N, std::size_t M>
typename std::enable_if<std::is_integral<T>::value && sizeof(T) != 2, gridsolve_parity_result>::type
check_parity(const T (&matrix)[N][M], area a) {
    detail::check_bounds(matrix, a);
    const int32_t type = sizeof(T) == 1   ? GRIDSOLVE_CELLS_BYTE
                         : sizeof(T) == 4 ? GRIDSOLVE_CELLS_I32
                                          : GRIDSOLVE_CELLS_I64;
    const T *first = a.rows && a.cols ? &matrix[a.first][a.first] : nullptr;
    gridsolve_parity_result result;
    detail::is_yes(gridsolve_parity_check(first, type, a.rows, a.cols, M, &result));
    return result;
}
template <class M> gridsolve_parity_result check_parity(const M &matrix) {
    return gridsolve::check_parity(matrix, detail::whole(matrix));
}

/* Like check_parity, and flips the cell that the verdict names. */
template <class M> gridsolve_parity_result repair_parity(M &matrix, area a) {
    const gridsolve_parity_result result = gridsolve::check_parity(matrix, a);
    if (result.verdict == GRIDSOLVE_PARITY_CHANGE_BIT) {
        auto &&cell = matrix[a.first + result.row][a.first + result.col];
        cell = static_cast<typename detail::cell_of<M>::type>(cell ^ 1);
    }
    return result;
}
template <class M> gridsolve_parity_result repair_parity(M &matrix) {
    return gridsolve::repair_parity(matrix, detail::whole(matrix));
}

/* Sets the last row and column so that the matrix has the parity property. */
template <class M> void encode_parity(M &matrix, area a) {
    std::vector<char> bits = detail::gather<char>(matrix, a, detail::lowest_bit);
    detail::is_yes(gridsolve_parity_encode(bits.data(), GRIDSOLVE_CELLS_BYTE, a.rows, a.cols, a.cols));
    detail::scatter(matrix, a, bits.data(), detail::with_bit);
}
template <class M> void encode_parity(M &matrix) {
    gridsolve::encode_parity(matrix, detail::whole(matrix));
}

/* Sudoku of side 1, 4, 9 or 16, in place: the smallest solution, or false if there is none.
 * Blanks are 0 among numbers, and '.', '0' or '-' among characters, which are 'A' to 'P' at 16. */
template <class M> bool solve(M &grid, area a) {
    const detail::spelling digits = detail::spelling::of(grid, a);
    std::vector<int32_t> cells = detail::gather<int32_t>(grid, a, digits);
    gridsolve_sudoku_options options = GRIDSOLVE_SUDOKU_OPTIONS_INIT;
    options.smallest = 1;
    const bool solved = detail::is_yes(
        gridsolve_sudoku_solve_grid(cells.data(), detail::box_size(a), a.cols, 1, nullptr, &options));
    if (solved) detail::scatter(grid, a, cells.data(), digits);
    return solved;
}
template <class M> bool solve(M &grid) { return gridsolve::solve(grid, detail::whole(grid)); }

/* The same for 81 characters. */
inline bool solve(std::string &line) {
    if (line.size() != 81) throw error(GRIDSOLVE_BAD_ARGUMENT);
    return gridsolve::solve(*reinterpret_cast<char(*)[9][9]>(&line[0]), area(9, 9));
}

/* The number of solutions, up to limit. */
template <class M> uint64_t count_solutions(const M &grid, area a, uint64_t limit) {
    std::vector<int32_t> cells = detail::gather<int32_t>(grid, a, detail::spelling::of(grid, a));
    uint64_t count = 0;
    detail::is_yes(
        gridsolve_sudoku_solve_grid(cells.data(), detail::box_size(a), a.cols, limit, &count, nullptr));
    return count;
}
template <class M> uint64_t count_solutions(const M &grid, uint64_t limit) {
    return gridsolve::count_solutions(grid, detail::whole(grid), limit);
}

/* Calls visit with a solved copy of grid for every solution in lexicographic order, and returns
 * the number of calls. visit returns nothing, or false to stop. What it throws reaches the caller. */
template <class M, class F> uint64_t for_each_solution(const M &grid, area a, F visit) {
    const detail::spelling digits = detail::spelling::of(grid, a);
    const std::vector<int32_t> cells = detail::gather<int32_t>(grid, a, digits);
    std::vector<detail::holder<M> > solution(1);
    detail::copy(solution[0].matrix, grid);
    detail::enumeration<M, F> state = {solution[0].matrix, a, digits, visit, nullptr};
    uint64_t count = 0;
    const gridsolve_status status = gridsolve_sudoku_enumerate(
        cells.data(), detail::box_size(a), a.cols, state.on_solution, &state, &count, nullptr);
    if (state.thrown) std::rethrow_exception(state.thrown);
    detail::is_yes(status);
    return count;
}
template <class M, class F> uint64_t for_each_solution(const M &grid, F visit) {
    return gridsolve::for_each_solution(grid, detail::whole(grid), visit);
}

} // namespace gridsolve

#pragma pop_macro("int")

#endif /* GRIDSOLVE_HPP */
