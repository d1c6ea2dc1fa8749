// Tests that gridsolve.hpp works directly on rows whose cells are contiguous, without allocating.
// The results and errors must be the same as for rows in a deque, which the header has to copy.
#include "check.hpp"

#include <array>
#include <deque>
#include <new>

using gridsolve::area;
using std::string;
using std::vector;

static size_t allocations;

// These replacements of new and delete count the allocations. They must not be inlined, or the
// compiler would warn that memory from new is released with free().
__attribute__((noinline)) void *operator new(size_t size) {
    allocations++;
    if (void *block = malloc(size ? size : 1)) return block;
    throw std::bad_alloc();
}
__attribute__((noinline)) void operator delete(void *block) noexcept { free(block); }

enum class job { annotate, neighbour_counts, check_parity, repair_parity, encode_parity, solve, count_solutions, is_valid_sudoku };

static string spelt(gridsolve_parity_result result) {
    return std::to_string(result.verdict) + " " + std::to_string(result.row) + " " + std::to_string(result.col);
}

// Runs a job on the matrix, and returns its result or its error as text. `part` is either one area
// or no argument at all.
template <class Matrix, class... Area> static string outcome_of(job task, Matrix &matrix, Area... part) {
    try {
        string counts;
        switch (task) {
        case job::annotate: gridsolve::annotate(matrix, part...); return "done";
        case job::check_parity: return spelt(gridsolve::check_parity(matrix, part...));
        case job::repair_parity: return spelt(gridsolve::repair_parity(matrix, part...));
        case job::encode_parity: gridsolve::encode_parity(matrix, part...); return "done";
        case job::solve: return std::to_string(gridsolve::solve(matrix, part...));
        case job::count_solutions: return std::to_string(gridsolve::count_solutions(matrix, part..., 3));
        case job::is_valid_sudoku: return std::to_string(gridsolve::is_valid_sudoku(matrix, part...));
        case job::neighbour_counts:
            for (const vector<int> &row : gridsolve::neighbour_counts(matrix, part...)) counts += string(row.begin(), row.end()) + "/";
        }
        return counts;
    } catch (const gridsolve::error &error) {
        return "error " + std::to_string(error.status()) + " " + error.what();
    }
}

template <class Matrix> static vector<vector<long long>> cells_of(const Matrix &matrix) {
    vector<vector<long long>> cells;
    for (const auto &row : matrix) cells.emplace_back(std::begin(row), std::end(row));
    return cells;
}

static size_t errors, successes;

template <class Cell, class Matrix, class... Area> static void agrees_with_a_deque(job task, Matrix &matrix, Area... part) {
    const auto before = cells_of(matrix);
    vector<std::deque<Cell>> copied;
    for (const auto &row : before) copied.emplace_back(row.begin(), row.end());
    const string outcome = outcome_of(task, matrix, part...);
    CHECK(outcome == outcome_of(task, copied, part...) && cells_of(matrix) == cells_of(copied));
    const bool is_error = outcome.compare(0, 5, "error") == 0;
    CHECK(!is_error || cells_of(matrix) == before);
    (is_error ? errors : successes)++;
}

// Returns random rows of text that are a valid input for the job.
static vector<string> text_for(job task) {
    const bool is_sudoku = task >= job::solve, is_field = task <= job::neighbour_counts;
    const size_t cols = is_sudoku ? 9 : 1 + below(18);
    vector<string> rows(is_sudoku ? 9 : 1 + below(9));
    const char blank = "..0?"[below(4)];
    for (size_t cell = 0; cell < rows.size() * cols; cell++) {
        const char given = is_sudoku ? PUZZLE[cell] : is_field ? "*.."[below(3)] : "01"[below(2)];
        rows[cell / cols] += given == '.' ? blank : given;
    }
    return rows;
}

// Changes the rows at random, in the ways that reading a file or reusing an array can: a row gets
// the wrong length, a stray character or a line end, or an extra row appears. Sometimes the rows
// are left as they are.
static void disturb(vector<string> &rows) {
    string &some_row = rows[below(rows.size())];
    switch (below(12)) {
    case 0: some_row.pop_back(); break;
    case 1: some_row += some_row[0]; break;
    case 2: some_row[below(some_row.size())] = "\0\n\r#03x"[below(7)]; break;
    case 3: some_row += "\r\n"; break;
    case 4: some_row.clear(); break;
    case 5: rows.push_back(below(2) ? "" : "\n"); break;
    case 6: rows.push_back(string(some_row.size(), '1')); break;
    case 7:
        for (string &row : rows) row += '\n';
        break;
    }
}

template <class... Area> static void text_agrees(job task, vector<string> strings, Area... part) {
    char array[12][24] = {};
    for (size_t row = 0; row < strings.size(); row++) strings[row].copy(array[row], sizeof array[row]);
    agrees_with_a_deque<char>(task, array, part...);
    agrees_with_a_deque<char>(task, strings, part...);
}

template <class Cell, class... Area> static void numbers_agree(job task, const vector<string> &rows, Area... part) {
    vector<vector<Cell>> numbers;
    for (const string &row : rows) {
        numbers.emplace_back();
        for (const char cell : row) numbers.back().push_back(static_cast<Cell>(cell == '.' || cell == '?' ? 0 : cell - '0'));
    }
    agrees_with_a_deque<Cell>(task, numbers, part...);
}

static void random_matrices() {
    for (int round = 0; round < 1600; round++) {
        const job task = static_cast<job>(round % 8);
        vector<string> rows = text_for(task);
        const area part(rows.size(), rows[0].size(), below(8) == 0);
        disturb(rows);
        text_agrees(task, rows);
        text_agrees(task, rows, part);
        numbers_agree<short>(task, rows);
        numbers_agree<long long>(task, rows, part);
    }
    CHECK(errors > 1000 && successes > 1000);
}

static void tall_matrices() {
    vector<string> field(1000, "..");
    field[999][0] = '*';
    gridsolve::annotate(field);
    CHECK(field[0] == "00" && field[998] == "11" && field[999] == "*1");
    vector<vector<int>> bits(257, vector<int>(3));
    bits[256][2] = 1;
    CHECK(spelt(gridsolve::repair_parity(bits)) == "1 256 2" && !bits[256][2]);
}

static void nothing_is_allocated() {
    static char roomy[1005][1005] = {"*..", "..."};
    static std::array<std::array<int, 99>, 99> nested;
    vector<string> field(100, string(100, '.')), board;
    vector<vector<int>> bits(99, vector<int>(99));
    vector<vector<bool>> flags(99, vector<bool>(99));
    for (size_t row = 0; row < 9; row++) board.push_back(string(PUZZLE).substr(9 * row, 9));
    const size_t before = allocations;
    gridsolve::annotate(roomy);
    gridsolve::annotate(field);
    gridsolve::encode_parity(bits);
    CHECK(gridsolve::check_parity(nested).verdict == GRIDSOLVE_PARITY_EVEN && gridsolve::repair_parity(flags).verdict == GRIDSOLVE_PARITY_EVEN);
    CHECK(gridsolve::is_valid_sudoku(board) && gridsolve::solve(board));
    CHECK(allocations == before && roomy[1][1] == '1' && field[99][99] == '0' && board[8][8] == SOLUTION[80]);
}

// A row whose operator[] returns the cells in another order than they have in memory.
struct rotated_row : vector<int> {
    using vector<int>::vector;
    const int &operator[](size_t col) const { return at((col + 1) % size()); }
};

class private_matrix : vector<vector<int>> {
public:
    using vector<vector<int>>::vector;
    using vector<vector<int>>::operator[];
    using vector<vector<int>>::size;
};

static void derived_containers_are_indexed_their_own_way() {
    CHECK(spelt(gridsolve::check_parity(vector<rotated_row>{{1, 0, 0}, {0, 0, 0}})) == "1 0 2");
    CHECK(spelt(gridsolve::check_parity(private_matrix{{1, 0, 0}, {0, 0, 0}})) == "1 0 0");
}

static_assert(gridsolve::detail::has_stride<std::array<std::array<int, 3>, 2>>::value, "a std::array must be used where it lies");

// An empty string must be refused. The library could otherwise read its 81 NULs as zeros, which
// would be a grid of blanks.
static void an_empty_line_is_no_grid() {
    char line[81] = "";
    REFUSES(gridsolve::solve(line));
    REFUSES(gridsolve::is_valid_sudoku(line));
}

static void batches() {
    string zeros = PUZZLE, questions = PUZZLE;
    for (size_t cell = 0; cell < 81; cell++)
        if (zeros[cell] == '.') zeros[cell] = '0', questions[cell] = '?';
    vector<string> lines = {PUZZLE, zeros, CLASHING, "1..4..1..1..4.2.", questions, PUZZLE "\n"};
    const vector<gridsolve_status> statuses = {0, 0, GRIDSOLVE_CONFLICT, 0, 0, 0};
    CHECK(gridsolve::solve_batch(lines) == statuses);
    CHECK(lines == vector<string>({SOLUTION, SOLUTION, CLASHING, "1234341221434321", SOLUTION, SOLUTION "\n"}));

    lines = {PUZZLE, "0" + string(80, '.')};
    CHECK(thrown_by([&] { gridsolve::solve_batch(lines); }) == GRIDSOLVE_BAD_CELL && lines[0] == PUZZLE);

    int32_t grids[3][9][9];
    for (auto &grid : grids) to_grid(PUZZLE, reinterpret_cast<int32_t *>(&grid));
    grids[1][0][0] = 10;
    CHECK(gridsolve::solve_batch(grids) == vector<gridsolve_status>({0, GRIDSOLVE_BAD_CELL, 0}));
    CHECK(grids[1][0][0] == 10 && grid_is(reinterpret_cast<int32_t *>(&grids[2]), SOLUTION));
}

int main() {
    random_matrices();
    tall_matrices();
    nothing_is_allocated();
    derived_containers_are_indexed_their_own_way();
    an_empty_line_is_no_grid();
    batches();
}
