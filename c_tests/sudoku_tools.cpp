// Tests the Sudoku tools of gridsolve.hpp: batches, generating, minimising, ratings, hints,
// equivalent puzzles and options.
#include "check.hpp"

using gridsolve::sudoku_options;
using gridsolve::sudoku_rules;
using std::string;
using std::vector;

static void batches() {
    vector<string> lines = {PUZZLE, CLASHING, "1..4..1..1..4.2.", TWO_SOLUTIONS, "I" + string(80, '_')};
    const vector<gridsolve_status> statuses = gridsolve::solve_batch(lines, sudoku_options().threads(2));
    CHECK(statuses == vector<gridsolve_status>({GRIDSOLVE_OK, GRIDSOLVE_CONFLICT, GRIDSOLVE_OK, GRIDSOLVE_OK, GRIDSOLVE_OK}));
    CHECK(lines[0] == SOLUTION && lines[1] == CLASHING && lines[2] == "1234341221434321");
    CHECK(lines[3].substr(0, 5) == "13745" && lines[4].substr(0, 9) == "IABCDEFGH");

    int grids[2][9][9] = {{{9}}, {{2}}};
    CHECK(gridsolve::solve_batch(grids, sudoku_options().budget(1))[1] == GRIDSOLVE_BUDGET_SPENT && !grids[1][8][8]);
    CHECK(gridsolve::solve_batch(grids, sudoku_rules().diagonals())[1] == GRIDSOLVE_OK);
    CHECK(grids[0][0][0] == 9 && gridsolve::is_valid_sudoku(grids[1], sudoku_rules().diagonals()) && grids[1][8][8]);
    lines.clear();
    CHECK(gridsolve::solve_batch(lines).empty());
}

static void bounds() {
    static gridsolve_cancel_flag flag;
    gridsolve_cancel(&flag);
    CHECK(thrown_by([] { gridsolve::count_solutions(EMPTY, sudoku_options().budget(9), 1000); }) == GRIDSOLVE_BUDGET_SPENT);
    CHECK(thrown_by([] { gridsolve::rate_sudoku(PUZZLE, sudoku_options().cancel_flag(&flag)); }) == GRIDSOLVE_CANCELLED);
    REFUSES(gridsolve::count_solutions(PUZZLE, sudoku_options().marks(vector<uint32_t>(81, 1)), 2));
    REFUSES(gridsolve::hint_sudoku(PUZZLE, sudoku_options().marks(vector<uint32_t>(80, 1))));
}

static void a_jigsaw_from_start_to_end() {
    const sudoku_options jigsaw = sudoku_rules().regions("aaabbb aacbbd acccbd eccddd eeefdf eeffff");
    const int32_t level = GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES;
    vector<vector<int>> grid(6, vector<int>(6));
    CHECK(gridsolve::generate_sudoku(grid, 1, sudoku_options(jigsaw).difficulty(level).symmetry(GRIDSOLVE_SYMMETRY_MIRROR)));
    for (int cell = 0; cell < 36; cell++) CHECK(!grid[cell / 6][cell % 6] == !grid[cell / 6][5 - cell % 6]);
    const gridsolve::sudoku_study rating = gridsolve::rate_sudoku(grid, sudoku_options(jigsaw).all_techniques());
    CHECK(rating && rating.difficulty == level && !rating.score && rating.steps.empty());

    const vector<vector<int>> puzzle = grid;
    vector<vector<int>> solution = grid;
    CHECK(gridsolve::solve(solution, jigsaw));
    for (vector<gridsolve::sudoku_step> steps; !(steps = gridsolve::hint_sudoku(grid, jigsaw).steps).empty();)
        grid[steps.back().cell / 6][steps.back().cell % 6] = steps.back().digit;
    CHECK(grid == solution);

    const int blank = gridsolve::hint_sudoku(puzzle, jigsaw).steps.back().cell;
    vector<uint32_t> marks = gridsolve::sudoku_marks(puzzle, jigsaw);
    marks[blank] &= ~(1u << (solution[blank / 6][blank % 6] - 1));
    const gridsolve::sudoku_study mistake = gridsolve::hint_sudoku(puzzle, sudoku_options(jigsaw).marks(marks).givens(puzzle));
    CHECK(mistake.steps.at(0).technique == GRIDSOLVE_TECHNIQUE_MISTAKE && mistake.steps[0].cell == blank);
    CHECK(gridsolve::minimize_sudoku(grid, jigsaw) && !grid[0][0] && gridsolve::count_solutions(grid, jigsaw, 2) == 1);
}

static void plain_puzzles() {
    const gridsolve::sudoku_study study = gridsolve::explain_sudoku(PUZZLE, sudoku_options().all_techniques());
    CHECK(study.difficulty == GRIDSOLVE_DIFFICULTY_SEARCH && study.score == 45);
    string cells = PUZZLE, form = PUZZLE, several = TWO_SOLUTIONS, letters(16, '_');
    for (const gridsolve::sudoku_step &step : study.steps) {
        CHECK(!step.pattern.empty() && step.removed.size() == 81 && step.text.find(": r") != string::npos);
        if (step.cell >= 0) cells[step.cell] = static_cast<char>('0' + step.digit);
    }
    const string lettered = "ABCDCDABBADCDCB.";
    CHECK(gridsolve::hint_sudoku(lettered).steps.at(0).text == "full house in row 4: r4c4=A");
    CHECK(gridsolve::explain_sudoku(lettered).steps.at(0).text == "naked single: r4c4=A");
    CHECK(cells == SOLUTION && gridsolve::rate_sudoku(several).status == GRIDSOLVE_SEVERAL_SOLUTIONS);
    CHECK(!gridsolve::minimize_sudoku(several) && several == TWO_SOLUTIONS && gridsolve::sudoku_marks(CLASHING).empty());

    int from_one[10][10] = {};
    for (int cell = 0; cell < 81; cell++) from_one[1 + cell / 9][1 + cell % 9] = PUZZLE[cell] == '.' ? 0 : PUZZLE[cell] - '0';
    cells = PUZZLE;
    gridsolve::shuffle_sudoku(cells, 7), gridsolve::canonical_sudoku(form), gridsolve::canonical_sudoku(from_one, {9, 9, 1});
    CHECK(cells != PUZZLE && cells != form && from_one[1][9] == 1);
    gridsolve::canonical_sudoku(cells);
    CHECK(cells == form && form.substr(0, 9) == "........1");
    CHECK(gridsolve::generate_sudoku(letters, 1, sudoku_options().symbols("ABCD")));
    CHECK(letters.find_first_not_of("ABCD_") == string::npos && gridsolve::count_solutions(letters, 2) == 1);
    REFUSES(gridsolve::canonical_sudoku(letters));
}

int main() { batches(), bounds(), a_jigsaw_from_start_to_end(), plain_puzzles(); }
