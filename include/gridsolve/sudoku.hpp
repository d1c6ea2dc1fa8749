/* Solving, counting and listing Sudokus. A part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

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
            return !detail::goes_on(self.visit, solved, std::is_void<decltype(self.visit(solved))>());
        });
    }
};

template <class Grid, class Visitor>
uint64_t enumerate(Grid &grid, area part, const sudoku_options &options, Visitor &visit, std::false_type) {
    auto &&matrix = detail::as_matrix(grid);
    const sudoku_call call(matrix, part, options);
    int32_t before[25 * 25];
    detail::copy_out(matrix, part, before, unchanged());
    enumeration<Grid, Visitor> state = {grid, part, call.alphabet(), visit, callback_guard()};
    uint64_t count = 0;
    const gridsolve_status status =
        gridsolve_sudoku_enumerate(call.cells, call.box_size, call.side, state.on_solution, &state, &count, &call.options);
    if (count) detail::scatter(matrix, part, before);
    state.guard.rethrow();
    call.is_yes(status);
    return count;
}
template <class Grid, class Visitor>
uint64_t enumerate(const Grid &grid, area part, const sudoku_options &options, Visitor &visit, std::true_type /* is const */) {
    std::vector<holder<Grid> > copy(1);
    detail::copy_into(copy[0].matrix, grid);
    return detail::enumerate(copy[0].matrix, part, options, visit, std::false_type());
}

/* The general way of solve, count_solutions and is_valid_sudoku, on a copy of the cells. */

template <class Matrix> gridsolve_status solve_copy(Matrix &grid, area part, const sudoku_options &options) {
    sudoku_call call(grid, part, options);
    call.options.smallest = 1;
    const gridsolve_status status = gridsolve_sudoku_solve_grid(call.cells, call.box_size, call.side, 1, nullptr, &call.options);
    if (status == GRIDSOLVE_OK) call.write_if(status, grid, part);
    return status;
}
template <class Grid> gridsolve_status solve_copy(Grid &grid, const sudoku_options &options) {
    auto &&matrix = detail::as_matrix(grid);
    return detail::solve_copy(matrix, detail::whole_grid(grid, options), options);
}

template <class Matrix> uint64_t count_in_copy(const Matrix &grid, area part, uint64_t limit, const sudoku_options &options) {
    sudoku_call call(grid, part, options);
    uint64_t count = 0;
    call.is_yes(gridsolve_sudoku_solve_grid(call.cells, call.box_size, call.side, limit, &count, &call.options));
    return count;
}
template <class Grid> uint64_t count_in_copy(const Grid &grid, uint64_t limit, const sudoku_options &options) {
    return detail::count_in_copy(detail::as_matrix(grid), detail::whole_grid(grid, options), limit, options);
}

template <class Matrix> gridsolve_status verify_copy(const Matrix &grid, area part, const sudoku_options &options) {
    const sudoku_call call(grid, part, options);
    return gridsolve_sudoku_verify_grid(call.cells, nullptr, call.box_size, call.side, nullptr, &call.options);
}
template <class Grid> gridsolve_status verify_copy(const Grid &grid, const sudoku_options &options = sudoku_options()) {
    return detail::verify_copy(detail::as_matrix(grid), detail::whole_grid(grid, options), options);
}

/* Records a grid that the batch must treat apart, because the grid has another size, other rules,
 * or symbols other than 1 to 9. */
struct unusual_grid {
    std::size_t index;
    /* True for a plain 9x9 in other symbols, which still joins the library's batch. */
    bool is_plain;
    char alphabet[10];
};

/* Finds the unusual grids, and puts the cells of the plain ones among them into their 81 characters. */
template <class Grids> std::vector<unusual_grid> read_unusual_grids(Grids &grids, char *texts, const sudoku_options &options) {
    std::vector<unusual_grid> unusual;
    for (std::size_t index = 0; index < detail::length_of(grids); index++) {
        if (are_numerals(texts + 81 * index, 1)) continue;
        const sudoku_call call(detail::as_matrix(grids[index]), detail::whole_grid(grids[index], options), options);
        unusual.push_back(unusual_grid{index, call.box_size != 0, {}});
        if (!call.box_size) continue;
        std::char_traits<char>::copy(unusual.back().alphabet, call.alphabet(), sizeof unusual.back().alphabet);
        call.plain_text().copy(texts + 81 * index, 81);
    }
    return unusual;
}

} // namespace detail

/* In place, at any side up to 25: the smallest solution, or false if there is none. Among numbers a
 * blank is 0. Characters are read as gridsolve_sudoku_read_text reads them, and written alike. Here and
 * below, a grid without an area may also be one line. */
template <class Matrix> inline bool solve(Matrix &grid, area part, const sudoku_options &options = sudoku_options()) {
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::only_steer_search(options))
        status = detail::with_nine_rows(grid, part, detail::solve_rows{detail::sudoku_call::search_of(options)});
    return detail::sudoku_call::is_yes(status == detail::needs_copy ? detail::solve_copy(grid, part, options) : status);
}
template <class Grid> inline bool solve(Grid &grid, const sudoku_options &options) {
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::only_steer_search(options))
        status = detail::with_nine_rows(grid, detail::solve_rows{detail::sudoku_call::search_of(options)});
    return detail::sudoku_call::is_yes(status == detail::needs_copy ? detail::solve_copy(grid, options) : status);
}
template <class Grid> inline bool solve(Grid &grid) { return gridsolve::solve(grid, sudoku_options()); }
inline bool solve(std::string &text) { return gridsolve::solve<std::string>(text); }

/* solve for each grid of a vector or an array. Plain 9x9 go through gridsolve_sudoku_solve_batch. Text
 * that is no grid is thrown before any is solved; after that, each grid gets its own status. */
template <class Grids> std::vector<gridsolve_status> solve_batch(Grids &grids, const sudoku_options &options = sudoku_options()) {
    typedef detail::is_line<typename std::remove_reference<decltype(grids[0])>::type> is_line;
    const std::size_t count = detail::length_of(grids);
    std::vector<gridsolve_status> statuses(count);
    const detail::scratch_cells store(81 * count);
    char *const texts = store.items();
    const bool may_be_plain = detail::sudoku_call::only_steer_search(options);
    for (std::size_t index = 0; index < count; index++) {
        /* Question marks hold the place of any other grid, which read_unusual_grids then finds. */
        if (!may_be_plain || !detail::copy_numerals(grids[index], texts + 81 * index, is_line()))
            std::char_traits<char>::assign(texts + 81 * index, 81, '?');
    }
    std::vector<detail::unusual_grid> unusual;
    if (!detail::are_numerals(texts, count)) unusual = detail::read_unusual_grids(grids, texts, options);

    gridsolve_sudoku_options search = detail::sudoku_call::search_of(options);
    search.smallest = 1;
    detail::is_yes(gridsolve_sudoku_solve_batch(texts, count, 81, 1, texts, nullptr, statuses.data(), &search));

    std::size_t next_unusual = 0;
    for (std::size_t index = 0; index < count; index++) {
        const bool is_solved = statuses[index] == GRIDSOLVE_OK;
        if (next_unusual == unusual.size() || unusual[next_unusual].index != index) {
            if (is_solved) detail::paste_numerals(grids[index], texts + 81 * index, is_line());
            continue;
        }
        const detail::unusual_grid &grid = unusual[next_unusual++];
        auto &&matrix = detail::as_matrix(grids[index]);
        if (!grid.is_plain) statuses[index] = detail::solve_copy(grids[index], options);
        else if (is_solved) detail::write_grid(matrix, area(9, 9), grid.alphabet, texts + 81 * index, detail::digit_of_numeral());
    }
    return statuses;
}

/* The number of solutions, up to limit. */
template <class Matrix> inline uint64_t count_solutions(const Matrix &grid, area part, const sudoku_options &options, uint64_t limit) {
    const gridsolve_sudoku_options search = detail::sudoku_call::search_of(options);
    uint64_t count = 0;
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::only_steer_search(options)) status = detail::with_nine_rows(grid, part, detail::count_rows{&search, limit, count});
    if (status == detail::needs_copy) return detail::count_in_copy(grid, part, limit, options);
    detail::is_yes(status);
    return count;
}
template <class Matrix> inline uint64_t count_solutions(const Matrix &grid, area part, uint64_t limit) {
    return gridsolve::count_solutions(grid, part, sudoku_options(), limit);
}
template <class Grid> inline uint64_t count_solutions(const Grid &grid, const sudoku_options &options, uint64_t limit) {
    const gridsolve_sudoku_options search = detail::sudoku_call::search_of(options);
    uint64_t count = 0;
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::only_steer_search(options)) status = detail::with_nine_rows(grid, detail::count_rows{&search, limit, count});
    if (status == detail::needs_copy) return detail::count_in_copy(grid, limit, options);
    detail::is_yes(status);
    return count;
}
template <class Grid> inline uint64_t count_solutions(const Grid &grid, uint64_t limit) {
    return gridsolve::count_solutions(grid, sudoku_options(), limit);
}

/* Whether no unit has a digit twice. The grid need not be full, or have a solution. */
template <class Matrix> inline bool is_valid_sudoku(const Matrix &grid, area part, const sudoku_options &options = sudoku_options()) {
    gridsolve_status status = detail::needs_copy;
    if (detail::sudoku_call::only_steer_search(options)) status = detail::with_nine_rows(grid, part, detail::check_rows());
    return detail::sudoku_call::is_yes(status == detail::needs_copy ? detail::verify_copy(grid, part, options) : status);
}
template <class Grid> inline bool is_valid_sudoku(const Grid &grid) {
    const gridsolve_status status = detail::with_nine_rows(grid, detail::check_rows());
    return detail::sudoku_call::is_yes(status == detail::needs_copy ? detail::verify_copy(grid) : status);
}
template <class Grid> inline bool is_valid_sudoku(const Grid &grid, const sudoku_options &options) {
    if (detail::sudoku_call::only_steer_search(options)) return gridsolve::is_valid_sudoku(grid);
    return detail::sudoku_call::is_yes(detail::verify_copy(grid, options));
}

/* Calls visit with the solved grid for every solution in lexicographic order, and returns the number of
 * calls. visit returns nothing, or false to stop. What it throws reaches the caller. The grid itself holds
 * each solution in turn, and gets its old cells back at the end. Only a const one is copied. */
template <class Grid, class Visitor> uint64_t for_each_solution(Grid &&grid, area part, const sudoku_options &options, Visitor visit) {
    return detail::enumerate(grid, part, options, visit, std::is_const<typename std::remove_reference<Grid>::type>());
}
template <class Matrix, class Visitor> uint64_t for_each_solution(Matrix &&grid, area part, Visitor visit) {
    return gridsolve::for_each_solution<Matrix &, Visitor &>(grid, part, sudoku_options(), visit);
}
template <class Grid, class Visitor> uint64_t for_each_solution(Grid &&grid, const sudoku_options &options, Visitor visit) {
    return gridsolve::for_each_solution<Grid &, Visitor &>(grid, detail::whole_grid(grid, options), options, visit);
}
template <class Grid, class Visitor> uint64_t for_each_solution(Grid &&grid, Visitor visit) {
    return gridsolve::for_each_solution<Grid &, Visitor &>(grid, sudoku_options(), visit);
}

} // namespace gridsolve
