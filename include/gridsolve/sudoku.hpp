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
            detail::write_grid(matrix, self.part, self.alphabet, cells, unchanged);
            const Grid &solved = self.grid;
            return !detail::goes_on(self.visit, solved, std::is_void<decltype(self.visit(solved))>());
        });
    }
};

template <class Grid, class Visitor>
uint64_t enumerate(Grid &grid, area part, const sudoku_options &options, Visitor &visit, std::false_type) {
    auto &&matrix = detail::as_matrix(grid);
    const sudoku_call call(matrix, part, options);
    const std::vector<int32_t> before = detail::gather<int32_t>(matrix, part, unchanged);
    enumeration<Grid, Visitor> state = {grid, part, call.alphabet(), visit, callback_guard()};
    uint64_t count = 0;
    const gridsolve_status status =
        gridsolve_sudoku_enumerate(call.cells, call.box_size, call.side, state.on_solution, &state, &count, &call.options);
    if (count) detail::scatter(matrix, part, before.data());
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

} // namespace detail

/* In place, at any side up to 25: the smallest solution, or false if there is none. Among numbers a
 * blank is 0. Characters are read as gridsolve_sudoku_read_text reads them, and written alike. Here and
 * below, a grid without an area may also be one line. */
template <class Matrix> bool solve(Matrix &grid, area part, const sudoku_options &options = sudoku_options()) {
    detail::sudoku_call call(grid, part, options);
    call.options.smallest = 1;
    return call.write_if(gridsolve_sudoku_solve_grid(call.cells, call.box_size, call.side, 1, nullptr, &call.options), grid, part);
}
template <class Grid> bool solve(Grid &grid, const sudoku_options &options) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::solve(matrix, detail::whole_grid(grid, options), options);
}
template <class Grid> bool solve(Grid &grid) { return gridsolve::solve(grid, sudoku_options()); }
inline bool solve(std::string &text) { return gridsolve::solve<std::string>(text); }

/* solve for each grid of a vector or an array. Plain 9x9 go through gridsolve_sudoku_solve_batch. Text
 * that is no grid is thrown before any is solved; after that, each grid gets its own status. */
template <class Grids> std::vector<gridsolve_status> solve_batch(Grids &grids, const sudoku_options &options = sudoku_options()) {
    struct waiting {
        std::size_t index;
        char alphabet[10];
    };
    std::vector<gridsolve_status> statuses(detail::length_of(grids));
    std::vector<waiting> plain;
    std::vector<std::size_t> others;
    std::string texts;
    gridsolve_sudoku_options search = GRIDSOLVE_SUDOKU_OPTIONS_INIT;
    for (std::size_t index = 0; index < statuses.size(); index++) {
        const detail::sudoku_call call(detail::as_matrix(grids[index]), detail::whole_grid(grids[index], options), options);
        if (!call.box_size) {
            others.push_back(index);
            continue;
        }
        plain.push_back(waiting{index, {}});
        std::char_traits<char>::copy(plain.back().alphabet, call.alphabet(), sizeof plain.back().alphabet);
        texts += call.plain_text();
        search = call.options;
    }
    std::vector<gridsolve_status> found(plain.size());
    search.smallest = 1;
    detail::is_yes(gridsolve_sudoku_solve_batch(texts.data(), plain.size(), 81, 1, &texts[0], nullptr, found.data(), &search));
    for (std::size_t next = 0; next < plain.size(); next++) {
        auto &&matrix = detail::as_matrix(grids[plain[next].index]);
        statuses[plain[next].index] = found[next];
        if (found[next] == GRIDSOLVE_OK)
            detail::write_grid(matrix, area(9, 9), plain[next].alphabet, &texts[81 * next], detail::digit_of_numeral);
    }
    for (const std::size_t index : others) {
        auto &&matrix = detail::as_matrix(grids[index]);
        const area part = detail::whole(matrix);
        detail::sudoku_call call(matrix, part, options);
        call.options.smallest = 1;
        statuses[index] = gridsolve_sudoku_solve_grid(call.cells, 0, call.side, 1, nullptr, &call.options);
        if (statuses[index] == GRIDSOLVE_OK) call.write_if(GRIDSOLVE_OK, matrix, part);
    }
    return statuses;
}

/* The number of solutions, up to limit. */
template <class Matrix> uint64_t count_solutions(const Matrix &grid, area part, const sudoku_options &options, uint64_t limit) {
    detail::sudoku_call call(grid, part, options);
    uint64_t count = 0;
    call.is_yes(gridsolve_sudoku_solve_grid(call.cells, call.box_size, call.side, limit, &count, &call.options));
    return count;
}
template <class Matrix> uint64_t count_solutions(const Matrix &grid, area part, uint64_t limit) {
    return gridsolve::count_solutions(grid, part, sudoku_options(), limit);
}
template <class Grid> uint64_t count_solutions(const Grid &grid, const sudoku_options &options, uint64_t limit) {
    return gridsolve::count_solutions(detail::as_matrix(grid), detail::whole_grid(grid, options), options, limit);
}
template <class Grid> uint64_t count_solutions(const Grid &grid, uint64_t limit) {
    return gridsolve::count_solutions(grid, sudoku_options(), limit);
}

/* Whether no unit has a digit twice. The grid need not be full, or have a solution. */
template <class Matrix> bool is_valid_sudoku(const Matrix &grid, area part, const sudoku_options &options = sudoku_options()) {
    const detail::sudoku_call call(grid, part, options);
    return call.is_yes(gridsolve_sudoku_verify_grid(call.cells, nullptr, call.box_size, call.side, nullptr, &call.options));
}
template <class Grid> bool is_valid_sudoku(const Grid &grid, const sudoku_options &options = sudoku_options()) {
    return gridsolve::is_valid_sudoku(detail::as_matrix(grid), detail::whole_grid(grid, options), options);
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
