/* Generating, rating and rearranging Sudokus, and giving hints. A "plain" 9x9 is one with the usual
 * rules, and the "givens" are the digits that a puzzle starts with. Do not include this file
 * directly: include gridsolve.hpp. */

namespace gridsolve {

/* One step of solving a Sudoku. This is a copy of a gridsolve_sudoku_step (see gridsolve.h) that
 * owns its data. */
struct sudoku_step {
    std::string text;
    int32_t technique, score;
    /* The index of the cell that the step fills, and its digit. They are -1 and 0 if the step
     * places no digit. */
    int32_t cell, digit;
    /* For each cell, the candidates that the step removes. Bit d - 1 is set for digit d. */
    std::vector<uint32_t> removed;
    std::vector<gridsolve_sudoku_mark> pattern;
};

/* The result of rating, explaining or a hint. It converts to false if the puzzle has no solution or
 * has several, and `status` then says which. */
struct sudoku_study {
    gridsolve_status status;
    /* A GRIDSOLVE_DIFFICULTY_ constant, and the score in tenths or 0 if there is none. hint_sudoku
     * leaves both at 0. */
    int32_t difficulty, score;
    std::vector<sudoku_step> steps;

    explicit operator bool() const { return status == GRIDSOLVE_OK; }
};

namespace detail {

/* The state of one call that rates, explains or gives a hint. It collects the steps in `study`. */
struct study_call {
    sudoku_call call;
    sudoku_study study;
    callback_guard guard;
    /* The grid's own symbols, which the text of each step uses for the digits. */
    const std::string symbols;

    template <class Matrix>
    study_call(const Matrix &grid, area part, const sudoku_options &options)
        : call(grid, part, options, true), study(), symbols(call.symbol_list()) {
        call.options.step_symbols = symbols.c_str();
    }

    static int32_t keep_step(const gridsolve_sudoku_step *step, void *user) {
        study_call &self = *static_cast<study_call *>(user);
        return self.guard.guarded(true, [&]() -> bool {
            self.study.steps.push_back(sudoku_step{
                step->text, step->technique, step->score, step->cell, step->digit, {}, {}});
            sudoku_step &kept = self.study.steps.back();
            kept.removed.assign(step->removed_marks,
                                step->removed_marks + self.call.side * self.call.side);
            kept.pattern.assign(step->pattern, step->pattern + step->pattern_length);
            return false;
        });
    }

    bool conclude(gridsolve_status status) {
        guard.rethrow();
        study.status = status;
        return call.is_yes(status);
    }

    sudoku_study rating(gridsolve_step_callback on_step) {
        const auto rate_with = [this](gridsolve_step_callback listener) {
            int32_t *result = &study.difficulty;
            return conclude(gridsolve_sudoku_rate(call.cells, call.box_size, call.side, result,
                                                  listener, this, &call.options));
        };
        /* A result above the highest difficulty is a score. The C function returns only one of the
         * two, so a second call with the basic techniques gets the difficulty. */
        if (rate_with(on_step) && study.difficulty > GRIDSOLVE_DIFFICULTY_SEARCH) {
            study.score = study.difficulty;
            call.options.techniques = GRIDSOLVE_TECHNIQUES_BASIC;
            rate_with(nullptr);
        }
        return study;
    }
};

template <class Matrix, class Arrange>
void rearrange(Matrix &grid, area part, const sudoku_options &options, Arrange arrange) {
    const sudoku_call call(grid, part, options);
    require(call.box_size, "only a plain 9x9 Sudoku can be rearranged");
    std::string text = call.plain_text();
    detail::is_yes(arrange(&text[0]));
    detail::write_grid(grid, part, call.alphabet(), text.data(), digit_of_numeral());
}

} // namespace detail

/* Overwrites the grid with a new puzzle that has exactly one solution. The grid that you pass,
 * which may be all blanks, sets the size and the symbols. Returns false if no grid obeys the
 * rules. */
template <class Matrix>
bool generate_sudoku(Matrix &grid, area part, uint64_t seed,
                     const sudoku_options &options = sudoku_options()) {
    detail::sudoku_call call(grid, part, options);
    const gridsolve_status status = gridsolve_sudoku_generate(
        call.cells, call.box_size, call.side, seed, call.symmetry, call.difficulty, &call.options);
    return call.write_if(status, grid, part);
}
template <class Grid>
bool generate_sudoku(Grid &grid, uint64_t seed, const sudoku_options &options = sudoku_options()) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::generate_sudoku(matrix, detail::whole(matrix), seed, options);
}

/* Blanks the givens that the puzzle does not need for a unique solution. Returns false, and changes
 * nothing, unless the puzzle has exactly one solution. */
template <class Matrix>
bool minimize_sudoku(Matrix &grid, area part, const sudoku_options &options = sudoku_options()) {
    detail::sudoku_call call(grid, part, options);
    return call.write_if(gridsolve_sudoku_minimize(call.cells, call.box_size, call.side,
                                                   call.symmetry, &call.options),
                         grid, part);
}
template <class Grid>
bool minimize_sudoku(Grid &grid, const sudoku_options &options = sudoku_options()) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::minimize_sudoku(matrix, detail::whole_grid(grid, options), options);
}

/* Returns a mask of candidates for each cell, row by row. Bit d - 1 is set if no given rules out
 * digit d. The vector is empty if the givens conflict with each other. */
template <class Matrix>
std::vector<uint32_t> sudoku_marks(const Matrix &grid, area part,
                                   const sudoku_options &options = sudoku_options()) {
    const detail::sudoku_call call(grid, part, options);
    std::vector<uint32_t> marks(call.side * call.side);
    if (!call.is_yes(gridsolve_sudoku_marks(call.cells, call.box_size, call.side, marks.data(),
                                            &call.options)))
        marks.clear();
    return marks;
}
template <class Grid>
std::vector<uint32_t> sudoku_marks(const Grid &grid,
                                   const sudoku_options &options = sudoku_options()) {
    return gridsolve::sudoku_marks(detail::as_matrix(grid), detail::whole_grid(grid, options),
                                   options);
}

/* Returns the puzzle's difficulty. With the option all_techniques(), a plain 9x9 also gets a score,
 * as described at gridsolve_sudoku_rate. */
template <class Matrix>
sudoku_study rate_sudoku(const Matrix &grid, area part,
                         const sudoku_options &options = sudoku_options()) {
    return detail::study_call(grid, part, options).rating(nullptr);
}
template <class Grid>
sudoku_study rate_sudoku(const Grid &grid, const sudoku_options &options = sudoku_options()) {
    return gridsolve::rate_sudoku(detail::as_matrix(grid), detail::whole_grid(grid, options),
                                  options);
}

/* Works like rate_sudoku, and also returns every step of the solution. */
template <class Matrix>
sudoku_study explain_sudoku(const Matrix &grid, area part,
                            const sudoku_options &options = sudoku_options()) {
    return detail::study_call(grid, part, options).rating(detail::study_call::keep_step);
}
template <class Grid>
sudoku_study explain_sudoku(const Grid &grid, const sudoku_options &options = sudoku_options()) {
    return gridsolve::explain_sudoku(detail::as_matrix(grid), detail::whole_grid(grid, options),
                                     options);
}

/* Returns the next steps for a player whose current grid this is, as gridsolve_sudoku_hint does. A
 * solved grid gets no steps. */
template <class Matrix>
sudoku_study hint_sudoku(const Matrix &grid, area part,
                         const sudoku_options &options = sudoku_options()) {
    detail::study_call state(grid, part, options);
    const std::string entries = state.call.plain_text();
    const char *givens = state.call.givens.empty() ? nullptr : state.call.givens.c_str();
    state.call.options.entries = entries.c_str();
    state.conclude(
        gridsolve_sudoku_hint(givens, nullptr, state.keep_step, &state, &state.call.options));
    return state.study;
}
template <class Grid>
sudoku_study hint_sudoku(const Grid &grid, const sudoku_options &options = sudoku_options()) {
    return gridsolve::hint_sudoku(detail::as_matrix(grid), detail::whole_grid(grid, options),
                                  options);
}

/* Replaces a plain 9x9 with its canonical form, which is the same for all equivalent puzzles. See
 * gridsolve_sudoku_canonical. */
template <class Matrix>
void canonical_sudoku(Matrix &grid, area part, const sudoku_options &options = sudoku_options()) {
    detail::rearrange(grid, part, options,
                      [](char *text) { return gridsolve_sudoku_canonical(text, text); });
}
template <class Grid>
void canonical_sudoku(Grid &grid, const sudoku_options &options = sudoku_options()) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::canonical_sudoku(matrix, detail::whole_grid(grid, options), options);
}

/* Replaces a plain 9x9 with a random equivalent puzzle, which the seed determines. See
 * gridsolve_sudoku_shuffle. */
template <class Matrix>
void shuffle_sudoku(Matrix &grid, area part, uint64_t seed,
                    const sudoku_options &options = sudoku_options()) {
    detail::rearrange(grid, part, options,
                      [seed](char *text) { return gridsolve_sudoku_shuffle(text, seed, text); });
}
template <class Grid>
void shuffle_sudoku(Grid &grid, uint64_t seed, const sudoku_options &options = sudoku_options()) {
    auto &&matrix = detail::as_matrix(grid);
    return gridsolve::shuffle_sudoku(matrix, detail::whole_grid(grid, options), seed, options);
}

} // namespace gridsolve
