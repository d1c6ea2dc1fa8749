/* Solving, counting and listing Sudokus. The public functions are in the second half of this file.
 * A "plain" 9x9 is one with the usual rules. Do not include this file directly: include
 * gridsolve.hpp. */

namespace gridsolve {

namespace detail {

/* Wraps a matrix in a struct, so that even a built-in array can be stored in a vector. */
template <class Matrix> struct holder {
    Matrix matrix;
};
template <class Part> void copy_into(Part &target, const Part &source) { target = source; }
template <class Item, std::size_t Length>
void copy_into(Item (&target)[Length], const Item (&source)[Length]) {
    for (std::size_t index = 0; index < Length; index++)
        detail::copy_into(target[index], source[index]);
}

/* Calls the visitor, and returns true if the listing should continue. A visitor that returns void
 * never stops it. */
template <class Visitor, class Matrix>
bool call_visitor(Visitor &visit, const Matrix &grid, std::true_type /* is void */) {
    visit(grid);
    return true;
}
template <class Visitor, class Matrix>
bool call_visitor(Visitor &visit, const Matrix &grid, std::false_type) {
    return visit(grid);
}

/* The state of for_each_solution. Its C callback writes each solution into the caller's grid, and
 * then calls the visitor. */
template <class Grid, class Visitor> struct enumeration {
    Grid &grid;
    area part;
    const char *alphabet;
    Visitor &visit;
    callback_guard guard;

    static int32_t on_solution(const int32_t *cells, void *user) {
        enumeration &self = *static_cast<enumeration *>(user);
        return self.guard.guarded(true, [&]() -> bool {
            auto &&matrix = detail::as_matrix(self.grid);
            detail::write_grid(matrix, self.part, self.alphabet, cells, unchanged());
            const Grid &solved = self.grid;
            return !detail::call_visitor(self.visit, solved,
                                         std::is_void<decltype(self.visit(solved))>());
        });
    }
};

template <class Grid, class Visitor>
uint64_t enumerate(Grid &grid, area part, const sudoku_options &options, Visitor &visit,
                   std::false_type) {
    auto &&matrix = detail::as_matrix(grid);
    const sudoku_call call(matrix, part, options);
    int32_t before[25 * 25];
    detail::copy_out(matrix, part, before, unchanged());
    enumeration<Grid, Visitor> state = {grid, part, call.alphabet(), visit, callback_guard()};
    uint64_t count = 0;
    const gridsolve_status status = gridsolve_sudoku_enumerate(
        call.cells, call.box_size, call.side, state.on_solution, &state, &count, &call.options);
    if (count) detail::scatter(matrix, part, before);
    state.guard.rethrow();
    call.is_yes(status);
    return count;
}
template <class Grid, class Visitor>
uint64_t enumerate(const Grid &grid, area part, const sudoku_options &options, Visitor &visit,
                   std::true_type /* is const */) {
    std::vector<holder<Grid>> copy(1);
    detail::copy_into(copy[0].matrix, grid);
    return detail::enumerate(copy[0].matrix, part, options, visit, std::false_type());
}

/* The next functions are the general path of solve, count_solutions and is_valid_sudoku. They work
 * on a copy of the cells, and accept any size, rules and symbols. */

template <class Matrix>
gridsolve_status solve_copy(Matrix &grid, area part, const sudoku_options &options) {
    sudoku_call call(grid, part, options);
    call.options.smallest = 1;
    const gridsolve_status status = gridsolve_sudoku_solve_grid(
        call.cells, call.box_size, call.side, 1, nullptr, &call.options);
    if (status == GRIDSOLVE_OK) call.write_if(status, grid, part);
    return status;
}
template <class Grid> gridsolve_status solve_copy(Grid &grid, const sudoku_options &options) {
    auto &&matrix = detail::as_matrix(grid);
    return detail::solve_copy(matrix, detail::whole_grid(grid, options), options);
}

template <class Matrix>
uint64_t count_in_copy(const Matrix &grid, area part, uint64_t limit,
                       const sudoku_options &options) {
    sudoku_call call(grid, part, options);
    uint64_t count = 0;
    call.is_yes(gridsolve_sudoku_solve_grid(call.cells, call.box_size, call.side, limit, &count,
                                            &call.options));
    return count;
}
template <class Grid>
uint64_t count_in_copy(const Grid &grid, uint64_t limit, const sudoku_options &options) {
    return detail::count_in_copy(detail::as_matrix(grid), detail::whole_grid(grid, options), limit,
                                 options);
}

template <class Matrix>
gridsolve_status verify_copy(const Matrix &grid, area part, const sudoku_options &options) {
    const sudoku_call call(grid, part, options);
    return gridsolve_sudoku_verify_grid(call.cells, nullptr, call.box_size, call.side, nullptr,
                                        &call.options);
}
template <class Grid>
gridsolve_status verify_copy(const Grid &grid, const sudoku_options &options = sudoku_options()) {
    return detail::verify_copy(detail::as_matrix(grid), detail::whole_grid(grid, options), options);
}

/* A grid that solve_batch must handle separately, because it has another size, other rules, or
 * symbols other than 1 to 9. */
struct unusual_grid {
    std::size_t index;
    /* True for a plain 9x9 in other symbols. It is converted, and then solved with the batch. */
    bool is_plain;
    char alphabet[10];
};

/* Returns the grids whose 81 characters in `texts` the library cannot solve as they are. For each
 * plain 9x9 among them, replaces those characters with its digits as '0' to '9'. */
template <class Grids>
std::vector<unusual_grid> read_unusual_grids(Grids &grids, char *texts,
                                             const sudoku_options &options) {
    std::vector<unusual_grid> unusual;
    for (std::size_t index = 0; index < detail::length_of(grids); index++) {
        if (are_numerals(texts + 81 * index, 1)) continue;
        const sudoku_call call(detail::as_matrix(grids[index]),
                               detail::whole_grid(grids[index], options), options);
        unusual.push_back(unusual_grid{index, call.box_size != 0, {}});
        if (!call.box_size) continue;
        std::char_traits<char>::copy(unusual.back().alphabet, call.alphabet(),
                                     sizeof unusual.back().alphabet);
        call.plain_text().copy(texts + 81 * index, 81);
    }
    return unusual;
}

} // namespace detail

/* Solves a Sudoku of any side up to 25 in place. Writes the lexicographically smallest solution and
 * returns true, or returns false if there is no solution.
 *
 * In a grid of numbers, a blank is 0. A grid of characters is read as by
 * gridsolve_sudoku_read_text, and the solution is written in the same symbols. In every Sudoku
 * function, a grid that is passed without an area may also be one line of characters, such as a
 * std::string. */
template <class Matrix>
inline bool solve(Matrix &grid, area part, const sudoku_options &options = sudoku_options()) {
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::has_only_search_options(options))
        status = detail::with_nine_rows(
            grid, part, detail::solve_rows{detail::sudoku_call::search_of(options)});
    return detail::sudoku_call::is_yes(
        status == detail::needs_copy ? detail::solve_copy(grid, part, options) : status);
}
template <class Grid> inline bool solve(Grid &grid, const sudoku_options &options) {
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::has_only_search_options(options))
        status = detail::with_nine_rows(
            grid, detail::solve_rows{detail::sudoku_call::search_of(options)});
    return detail::sudoku_call::is_yes(
        status == detail::needs_copy ? detail::solve_copy(grid, options) : status);
}
template <class Grid> inline bool solve(Grid &grid) {
    return gridsolve::solve(grid, sudoku_options());
}
inline bool solve(std::string &text) { return gridsolve::solve<std::string>(text); }

/* Solves each grid of a vector or an array in place, as solve does, and returns a status for each.
 * Plain 9x9 grids are solved together by gridsolve_sudoku_solve_batch. If any text is not a valid
 * grid, the call throws before it solves anything. */
template <class Grids>
std::vector<gridsolve_status> solve_batch(Grids &grids,
                                          const sudoku_options &options = sudoku_options()) {
    typedef detail::is_line<typename std::remove_reference<decltype(grids[0])>::type> is_line;
    const std::size_t count = detail::length_of(grids);
    std::vector<gridsolve_status> statuses(count);
    const detail::scratch_cells store(81 * count);
    char *const texts = store.items();
    const bool may_be_plain = detail::sudoku_call::has_only_search_options(options);
    for (std::size_t index = 0; index < count; index++) {
        /* A grid that cannot be copied as a plain 9x9 gets 81 question marks. They are not valid
         * cells, so read_unusual_grids will find that grid. */
        if (!may_be_plain || !detail::copy_numerals(grids[index], texts + 81 * index, is_line()))
            std::char_traits<char>::assign(texts + 81 * index, 81, '?');
    }
    std::vector<detail::unusual_grid> unusual;
    if (!detail::are_numerals(texts, count))
        unusual = detail::read_unusual_grids(grids, texts, options);

    gridsolve_sudoku_options search = detail::sudoku_call::search_of(options);
    search.smallest = 1;
    detail::is_yes(gridsolve_sudoku_solve_batch(texts, count, 81, 1, texts, nullptr,
                                                statuses.data(), &search));

    std::size_t next_unusual = 0;
    for (std::size_t index = 0; index < count; index++) {
        const bool is_solved = statuses[index] == GRIDSOLVE_OK;
        if (next_unusual == unusual.size() || unusual[next_unusual].index != index) {
            if (is_solved) detail::paste_numerals(grids[index], texts + 81 * index, is_line());
            continue;
        }
        const detail::unusual_grid &grid = unusual[next_unusual++];
        auto &&matrix = detail::as_matrix(grids[index]);
        if (!grid.is_plain)
            statuses[index] = detail::solve_copy(grids[index], options);
        else if (is_solved)
            detail::write_grid(matrix, area(9, 9), grid.alphabet, texts + 81 * index,
                               detail::digit_of_numeral());
    }
    return statuses;
}

/* Returns the number of solutions, but stops counting at `limit`. */
template <class Matrix>
inline uint64_t count_solutions(const Matrix &grid, area part, const sudoku_options &options,
                                uint64_t limit) {
    const gridsolve_sudoku_options search = detail::sudoku_call::search_of(options);
    uint64_t count = 0;
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::has_only_search_options(options))
        status = detail::with_nine_rows(grid, part, detail::count_rows{&search, limit, count});
    if (status == detail::needs_copy) return detail::count_in_copy(grid, part, limit, options);
    detail::is_yes(status);
    return count;
}
template <class Matrix>
inline uint64_t count_solutions(const Matrix &grid, area part, uint64_t limit) {
    return gridsolve::count_solutions(grid, part, sudoku_options(), limit);
}
template <class Grid>
inline uint64_t count_solutions(const Grid &grid, const sudoku_options &options, uint64_t limit) {
    const gridsolve_sudoku_options search = detail::sudoku_call::search_of(options);
    uint64_t count = 0;
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::has_only_search_options(options))
        status = detail::with_nine_rows(grid, detail::count_rows{&search, limit, count});
    if (status == detail::needs_copy) return detail::count_in_copy(grid, limit, options);
    detail::is_yes(status);
    return count;
}
template <class Grid> inline uint64_t count_solutions(const Grid &grid, uint64_t limit) {
    return gridsolve::count_solutions(grid, sudoku_options(), limit);
}

/* Returns true if no row, column, box or other unit has a digit twice. The grid may have blanks,
 * and need not have a solution. */
template <class Matrix>
inline bool is_valid_sudoku(const Matrix &grid, area part,
                            const sudoku_options &options = sudoku_options()) {
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::has_only_search_options(options))
        status = detail::with_nine_rows(grid, part, detail::check_rows());
    return detail::sudoku_call::is_yes(
        status == detail::needs_copy ? detail::verify_copy(grid, part, options) : status);
}
template <class Grid> inline bool is_valid_sudoku(const Grid &grid) {
    const gridsolve_status status = detail::with_nine_rows(grid, detail::check_rows());
    return detail::sudoku_call::is_yes(status == detail::needs_copy ? detail::verify_copy(grid)
                                                                    : status);
}
template <class Grid> inline bool is_valid_sudoku(const Grid &grid, const sudoku_options &options) {
    if (detail::sudoku_call::has_only_search_options(options))
        return gridsolve::is_valid_sudoku(grid);
    return detail::sudoku_call::is_yes(detail::verify_copy(grid, options));
}

/* Calls visit(grid) for every solution in lexicographic order, and returns the number of calls.
 * visit returns void, or a bool that is false to stop. If visit throws, the exception reaches the
 * caller.
 *
 * Each solution is written into your own grid, and the original cells are restored at the end. If
 * the grid is const, a copy is used instead. */
template <class Grid, class Visitor>
uint64_t for_each_solution(Grid &&grid, area part, const sudoku_options &options, Visitor visit) {
    return detail::enumerate(grid, part, options, visit,
                             std::is_const<typename std::remove_reference<Grid>::type>());
}
template <class Matrix, class Visitor>
uint64_t for_each_solution(Matrix &&grid, area part, Visitor visit) {
    return gridsolve::for_each_solution<Matrix &, Visitor &>(grid, part, sudoku_options(), visit);
}
template <class Grid, class Visitor>
uint64_t for_each_solution(Grid &&grid, const sudoku_options &options, Visitor visit) {
    return gridsolve::for_each_solution<Grid &, Visitor &>(grid, detail::whole_grid(grid, options),
                                                           options, visit);
}
template <class Grid, class Visitor> uint64_t for_each_solution(Grid &&grid, Visitor visit) {
    return gridsolve::for_each_solution<Grid &, Visitor &>(grid, sudoku_options(), visit);
}

} // namespace gridsolve
