/* The public classes sudoku_rules and sudoku_options, and the private code that converts a grid and
 * its options for the C functions. Do not include this file directly: include gridsolve.hpp. */

namespace gridsolve {

namespace detail {

/* True if a grid is one line of characters, such as a std::string, rather than a matrix. */
template <class Grid>
struct is_line : std::is_same<typename std::decay<typename item_of<Grid>::type>::type, char> {};

/* Returns the side of a square with this many cells, or 0 if there is no such square. */
inline std::size_t side_of(std::size_t cells) {
    std::size_t side = 1;
    while (side * side < cells) side++;
    return side * side == cells ? side : 0;
}

/* as_matrix returns a matrix as it is, and a line of characters as a square view. */
template <class Grid>
typename std::enable_if<!is_line<Grid>::value, Grid &>::type as_matrix(Grid &grid) {
    return grid;
}
template <class Line, class = typename std::enable_if<is_line<Line>::value>::type>
auto as_matrix(Line &text) -> decltype(gridsolve::matrix_view(&text[0], 9, 9)) {
    const std::size_t side = side_of(detail::text_length(text));
    require(side > 3, "a Sudoku on one line must have side * side characters, such as 81");
    return gridsolve::matrix_view(&text[0], side, side);
}

/* A copy of a grid's cells as numbers, with the characters in which the grid wrote them. */
class grid_digits {
public:
    std::size_t side;
    int32_t cells[25 * 25];

    /* Reads the part of the grid. `symbols` lists the characters of the digits. If it is empty,
     * they are detected from the text. */
    template <class Matrix>
    grid_digits(const Matrix &grid, area part, const std::string &symbols)
        : side(part.rows), alphabet_() {
        detail::check_bounds(grid, part);
        require(
            side == part.cols && side >= 1 && side <= 25,
            "a Sudoku must be a square of up to 25x25: to use a part of an array, pass an area");
        if (!detail::holds_text(grid, part)) {
            detail::copy_out(grid, part, cells, to_character());
            return;
        }
        char text[25 * 25];
        detail::copy_characters(grid, part, text);
        gridsolve_diagnostic diagnostic;
        const gridsolve_status status = gridsolve_sudoku_read_text(
            text, side, side, symbols.empty() ? nullptr : symbols.c_str(), cells, alphabet_,
            &diagnostic);
        if (status < 0) throw error(status, message_of(diagnostic));
    }

    /* Returns the character for a blank, followed by the character for each digit. The string is
     * empty for a grid of numbers. */
    const char *alphabet() const { return alphabet_; }

    /* Returns the digits' symbols in the form that the option step_symbols takes. */
    std::string symbol_list() const {
        if (*alphabet_) return std::string(alphabet_ + 1, side);
        return "1-" + std::to_string(side);
    }

    /* Returns the grid as the C functions on text take it: '0' for a blank, then '1' to '9', then
     * letters from 'A'. */
    std::string plain_text() const {
        std::string text(side * side, '0');
        for (std::size_t cell = 0; cell < text.size(); cell++) {
            if (cells[cell] > 25) throw error(GRIDSOLVE_BAD_CELL);
            text[cell] = static_cast<char>(cells[cell] + (cells[cell] < 10 ? '0' : 'A' - 10));
        }
        return text;
    }

private:
    char alphabet_[27];
};

/* Writes digits into a grid, as the characters of its alphabet or, if the alphabet is empty, as
 * numbers. digit_of converts each of the values to a digit. */
template <class Matrix, class Value, class Convert>
void write_grid(Matrix &grid, area part, const char *alphabet, const Value *values,
                Convert digit_of) {
    if (*alphabet)
        detail::scatter(grid, part, values, part.cols,
                        [=](long long value) { return alphabet[digit_of(value)]; });
    else
        detail::scatter(grid, part, values, part.cols, digit_of);
}

/* Converts a character of the 9x9 text that a C function writes to its digit, with 0 for '.'. */
struct digit_of_numeral {
    long long operator()(long long cell) const { return cell == '.' ? 0 : cell - '0'; }
};

/* Returns true if the numbers could be a Sudoku of this smaller side in the corner of the array,
 * starting at [0][0] or [1][1]. If only the first two rows have givens, we assume that they are the
 * start of a full-size puzzle, unless the array has just one row more than `side`. */
template <class Matrix>
bool may_hold_smaller_sudoku(const Matrix &grid, area part, std::size_t side) {
    /* The lowest and highest row or column index of any given, and the last row with a given. */
    std::size_t least = part.rows;
    std::size_t most = 0;
    std::size_t last_row = 0;
    for (std::size_t row = 0; row < part.rows && side < part.rows; row++)
        for (std::size_t col = 0; col < part.cols; col++) {
            const long long digit = detail::number_at(grid, part, row, col);
            if (digit > static_cast<long long>(side)) return false;
            for (const std::size_t index : {row, col}) {
                if (digit && index < least) least = index;
                if (digit && index > most) most = index;
            }
            if (digit) last_row = row;
        }
    const bool fits = most < side || (most == side && (least > 0 || part.rows > 10));
    return fits && (last_row >= 2 || part.rows == side + 1);
}

class sudoku_call;

} // namespace detail

/* The rules of a Sudoku: the groups of cells, called units, that must each hold every digit once.
 * The rows and the columns are always units. By default, so are the usual boxes for the grid's
 * size: 2x2, 2x3, 2x4, 3x3, 2x5, 3x4, 4x4 or 5x5. Each setter returns *this, so you can chain
 * calls. */
class sudoku_rules {
public:
    sudoku_rules() : box_rows_(0), box_cols_(0), has_diagonals_(false), unit_count_(0) {}

    /* Sets the numbers of rows and columns in one box. */
    sudoku_rules &boxes(uint32_t rows, uint32_t cols) {
        box_rows_ = rows;
        box_cols_ = cols;
        return *this;
    }

    /* Replaces the boxes with regions of any shape. The string has a character for each cell, row
     * by row, and cells with the same character form one region. */
    sudoku_rules &regions(const std::string &names) {
        regions_ = names;
        return *this;
    }

    /* Sets the regions from a matrix of numbers or characters, in which equal cells form one
     * region. */
    template <class Matrix> sudoku_rules &regions(const Matrix &names, area part) {
        std::vector<long long> known;
        const std::vector<char> letters =
            detail::gather<char>(names, part, [&known](long long name) {
                std::size_t index = 0;
                while (index < known.size() && known[index] != name) index++;
                if (index == known.size()) known.push_back(name);
                return 'A' + (index < 26 ? index : 26);
            });
        return regions(std::string(letters.data(), letters.size()));
    }
    template <class Matrix>
    typename std::enable_if<!detail::is_line<Matrix>::value, sudoku_rules &>::type
    regions(const Matrix &names) {
        return regions(names, detail::whole(names));
    }

    /* Makes both long diagonals units. */
    sudoku_rules &diagonals() {
        has_diagonals_ = true;
        return *this;
    }

    /* Adds one unit. Each cell is given by its index, row * side + column, counted from 0. */
    sudoku_rules &unit(const std::vector<int> &cells) {
        detail::require(unit_cells_.size() == unit_count_ * cells.size(),
                        "the units differ in length", GRIDSOLVE_BAD_RULES);
        for (const int cell : cells)
            unit_cells_.push_back(static_cast<uint16_t>(cell >= 0 && cell < 625 ? cell : 625));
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

/* The options that every Sudoku function accepts. A sudoku_rules converts to this type, so you may
 * pass rules in its place. Each setter returns *this, so you can chain calls. */
class sudoku_options {
public:
    sudoku_options()
        : search_(), symmetry_(GRIDSOLVE_SYMMETRY_NONE), difficulty_(GRIDSOLVE_DIFFICULTY_ANY) {}
    sudoku_options(const sudoku_rules &rules)
        : rules_(rules), search_(), symmetry_(GRIDSOLVE_SYMMETRY_NONE),
          difficulty_(GRIDSOLVE_DIFFICULTY_ANY) {}

    /* Sets the maximum number of guesses for one puzzle. A call that needs more throws an error
     * with the status GRIDSOLVE_BUDGET_SPENT. */
    sudoku_options &budget(uint64_t guesses) {
        search_.budget = guesses;
        return *this;
    }

    /* Sets the number of threads for solve_batch, or for a long count of a plain 9x9's
     * solutions. */
    sudoku_options &threads(uint32_t count) {
        search_.threads = count;
        return *this;
    }

    /* Sets a flag that stops the call. After gridsolve_cancel(flag), the call soon throws an error
     * with the status GRIDSOLVE_CANCELLED. */
    sudoku_options &cancel_flag(const gridsolve_cancel_flag *flag) {
        search_.cancel = flag;
        return *this;
    }

    /* Lists the characters of the digits in order, such as "0-8" or "WORDPLAYX". By default they
     * are detected from the grid's text. */
    sudoku_options &symbols(const std::string &listed) {
        symbols_ = listed;
        return *this;
    }

    /* Sets a GRIDSOLVE_SYMMETRY_ constant for generate_sudoku and minimize_sudoku. */
    sudoku_options &symmetry(int32_t constant) {
        symmetry_ = constant;
        return *this;
    }

    /* Sets a GRIDSOLVE_DIFFICULTY_ constant for generate_sudoku. */
    sudoku_options &difficulty(int32_t constant) {
        difficulty_ = constant;
        return *this;
    }

    /* Makes rate_sudoku and explain_sudoku also use wings, uniqueness and chains. A plain 9x9 then
     * gets a score too. */
    sudoku_options &all_techniques() {
        search_.techniques = GRIDSOLVE_TECHNIQUES_ALL;
        return *this;
    }

    /* Sets the pencil marks for rating, explaining and hints: a mask for each cell, in the form
     * that sudoku_marks returns. The masks of filled cells are ignored. */
    sudoku_options &marks(const std::vector<uint32_t> &masks) {
        marks_ = masks;
        return *this;
    }

    /* Sets the original puzzle, so that hint_sudoku can tell exactly which cell is a mistake. If
     * you also call symbols(), call it before this function. */
    template <class Matrix> sudoku_options &givens(const Matrix &puzzle, area part) {
        givens_ = detail::grid_digits(puzzle, part, symbols_).plain_text();
        return *this;
    }
    template <class Grid> sudoku_options &givens(const Grid &puzzle) {
        auto &&matrix = detail::as_matrix(puzzle);
        return givens(matrix, detail::whole(matrix));
    }

private:
    friend class detail::sudoku_call;

    sudoku_rules rules_;
    gridsolve_sudoku_options search_;
    int32_t symmetry_, difficulty_;
    std::string symbols_, givens_;
    std::vector<uint32_t> marks_;
};

namespace detail {

/* A grid and its options, converted to the arguments that the C functions take. */
class sudoku_call : public grid_digits {
public:
    /* This is 3 for a 9x9 with the usual rules. For any other grid it is 0, which tells the C
     * functions to take the side and the rules from `options`. */
    std::size_t box_size;
    gridsolve_sudoku_options options;
    const int32_t symmetry, difficulty;
    const std::string &givens;

    template <class Matrix>
    sudoku_call(const Matrix &grid, area part, const sudoku_options &given,
                bool takes_marks = false)
        : grid_digits(grid, part, given.symbols_), box_size(side == 9 && is_plain(given) ? 3 : 0),
          options(search_of(given)), symmetry(given.symmetry_), difficulty(given.difficulty_),
          givens(given.givens_), rules_() {
        const sudoku_rules &rules = given.rules_;
        require(rules.unit_cells_.size() == rules.unit_count_ * side,
                "each unit must have as many cells as a row of the grid", GRIDSOLVE_BAD_RULES);
        require(given.marks_.empty() || (takes_marks && given.marks_.size() == side * side),
                "marks are only for rating, explaining and hints, and need one mask for each cell");
        require(givens.empty() || givens.size() == side * side,
                "the givens and the grid differ in size");
        rules_.struct_size = sizeof rules_;
        rules_.box_rows = rules.box_rows_;
        rules_.box_columns = rules.box_cols_;
        rules_.regions = rules.regions_.empty() ? nullptr : rules.regions_.c_str();
        rules_.extra_units = rules.unit_cells_.data();
        rules_.extra_unit_count = rules.unit_count_;
        rules_.diagonals = rules.has_diagonals_;
        options.rules = box_size ? nullptr : &rules_;
        options.side = box_size ? 0 : side;
        options.marks = given.marks_.empty() ? nullptr : given.marks_.data();
    }
    sudoku_call(const sudoku_call &) = delete;

    /* Works like detail::is_yes, but throws a more helpful message for GRIDSOLVE_BAD_RULES. */
    static bool is_yes(gridsolve_status status) {
        require(status != GRIDSOLVE_BAD_RULES,
                "the rules do not fit a grid of this size: pass other rules, or an area to use a "
                "part of an array",
                status);
        return detail::is_yes(status);
    }

    /* If the status is GRIDSOLVE_OK, writes `cells` into the grid and returns true. Throws for a
     * negative status. */
    template <class Matrix> bool write_if(gridsolve_status status, Matrix &grid, area part) const {
        if (is_yes(status)) detail::write_grid(grid, part, alphabet(), cells, unchanged());
        return status == GRIDSOLVE_OK;
    }

    /* Returns true if the options set no rules, symbols, givens or marks. A 9x9 grid can then try
     * the fast path in sudoku_plain.hpp. */
    static bool has_only_search_options(const sudoku_options &given) {
        return is_plain(given) && given.symbols_.empty() && given.givens_.empty() &&
               given.marks_.empty();
    }

    /* Returns the C options without the rules and the marks, which is enough for a plain 9x9. */
    static gridsolve_sudoku_options search_of(const sudoku_options &given) {
        gridsolve_sudoku_options search = given.search_;
        search.struct_size = sizeof search;
        return search;
    }

    /* Returns the area of the whole matrix. Throws if the matrix could also be a larger array with
     * a smaller puzzle in its corner. Rules with boxes, regions or units fix the size, so then
     * there is no such check. */
    template <class Matrix>
    static area whole_grid(const Matrix &grid, const sudoku_options &given) {
        const area part = detail::whole(grid);
        const bool may_be_oversized =
            part.rows == part.cols && part.rows != 9 && !has_shape(given.rules_);
        const auto holds = [&](std::size_t smaller) {
            return detail::may_hold_smaller_sudoku(grid, part, smaller);
        };
        require(!may_be_oversized || !(holds(part.rows < 9 ? 4 : 9) || holds(16)),
                "this looks like a smaller puzzle in a larger array: pass an area");
        return part;
    }

private:
    static bool has_shape(const sudoku_rules &rules) {
        return rules.box_rows_ || rules.box_cols_ || !rules.regions_.empty() || rules.unit_count_;
    }
    static bool is_plain(const sudoku_options &given) {
        return !has_shape(given.rules_) && !given.rules_.has_diagonals_;
    }

    gridsolve_sudoku_rules rules_;
};

template <class Grid> area whole_grid(const Grid &grid, const sudoku_options &options) {
    return sudoku_call::whole_grid(detail::as_matrix(grid), options);
}

} // namespace detail

} // namespace gridsolve
