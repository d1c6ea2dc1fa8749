/* gridsolve: Minesweeper counts, Sudoku and parity matrices. MIT licence.
 * Generated from src/ffi by `make header`.
 *
 * The sections below cover the statuses, and then Minesweeper, parity and Sudoku, each with its
 * simplest function first. Later sections cover the same solvers on row pointers, checks of text,
 * the command-line programs as functions on streams, test data, and tests of your own functions.
 *
 * These rules apply to every function:
 *
 * - A status is 0 when the work is done, positive when the answer is "no", and negative when no
 *   answer was reached. Besides the statuses that it lists, any function may return
 *   GRIDSOLVE_NULL_POINTER, GRIDSOLVE_BAD_ARGUMENT, GRIDSOLVE_TOO_LARGE, GRIDSOLVE_NO_MEMORY or
 *   GRIDSOLVE_INTERNAL_ERROR. A function that takes options may also return GRIDSOLVE_BUDGET_SPENT
 *   or GRIDSOLVE_CANCELLED.
 * - You pass a matrix as a pointer to its first cell and a stride. The stride is the distance
 *   between the starts of two rows, in elements. For `int a[512][512]` it is 512, even if you use
 *   only a part of `a`. Only the cells are read or written. A matrix without cells may be NULL. A
 *   function whose name ends in _rows takes an array of pointers to the rows instead.
 * - You own all memory that you pass. Outputs may be uninitialised. A buffer for a grid or a
 *   solution is written only if the status is GRIDSOLVE_OK. An output must not overlap an input,
 *   unless the function allows it.
 * - A pointer to options may be NULL. To set options, initialise the struct with its _INIT macro,
 *   which sets struct_size and zeroes the other fields. Then set the fields that you need. A field
 *   that is zero, or that is beyond struct_size, gets its default. A struct_size that is 0, or that
 *   ends in the middle of a field, gives GRIDSOLVE_BAD_ARGUMENT. A call ignores the fields that do
 *   not apply to it, unless a field's comment says otherwise.
 * - The library needs no set-up call, and any thread that it starts ends before the call returns.
 *   You may call it from many threads at once, after fork, and before dlclose. A call needs at most
 *   128 KiB of stack.
 * - To stop a thread that is inside a call, use the cancel flag (see gridsolve_cancel). Never use
 *   pthread_cancel on that thread.
 * - A callback runs on the calling thread, and receives the `user` pointer that you passed with it.
 *   It must return normally: it must not throw, longjmp or exit. There is one exception: the
 *   function under a stress test may crash, throw or exit if the field `isolate` of
 *   gridsolve_run_options is 1.
 */

#ifndef GRIDSOLVE_H
#define GRIDSOLVE_H

/* Turn off contest macros such as `#define int long long`. They are restored at the end. */
#pragma push_macro("int")
#pragma push_macro("n")
#pragma push_macro("row")
#pragma push_macro("col")
#pragma push_macro("rows")
#pragma push_macro("cols")
#pragma push_macro("line")
#undef int
#undef n
#undef row
#undef col
#undef rows
#undef cols
#undef line

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRIDSOLVE_VERSION "0.3.0"
#define GRIDSOLVE_VERSION_MAJOR 0
#define GRIDSOLVE_VERSION_MINOR 3
#define GRIDSOLVE_VERSION_PATCH 0

struct gridsolve_parity_result;
struct gridsolve_sudoku_step;
struct gridsolve_sudoku_mark;
struct gridsolve_sudoku_options;
struct gridsolve_sudoku_rules;
struct gridsolve_diagnostic;
struct gridsolve_run_options;
struct gridsolve_stream;

/* == Statuses ================================================================================== */
/* The list after "Statuses:" in a function's comment leaves out the prefix GRIDSOLVE_. */

/** The result of a call: 0 for success, positive for the answer "no", negative for an error. */
typedef int32_t gridsolve_status;

#define GRIDSOLVE_OK 0
#define GRIDSOLVE_NO_SOLUTION 1
/** A Sudoku has a digit twice in a row, column or box. gridsolve_sudoku_verify finds the cells. */
#define GRIDSOLVE_CONFLICT 2
/** The puzzle has several solutions where exactly one is needed. */
#define GRIDSOLVE_SEVERAL_SOLUTIONS 3
/** A program's output or a filled Sudoku grid is wrong. */
#define GRIDSOLVE_WRONG_ANSWER 4
/** A program's output is right except for its whitespace. */
#define GRIDSOLVE_PRESENTATION_ERROR 5
/** A test's input does not follow the problem statement. */
#define GRIDSOLVE_INVALID_INPUT 6
/** A test's reference answer is wrong. */
#define GRIDSOLVE_INVALID_ANSWER 7
#define GRIDSOLVE_NULL_POINTER -1
/**
 * An argument is invalid. Examples are a stride smaller than a row, a limit of 0, an unknown
 * constant, a misaligned pointer and a struct_size of 0.
 */
#define GRIDSOLVE_BAD_ARGUMENT -2
/** A buffer would span more than PTRDIFF_MAX bytes. */
#define GRIDSOLVE_TOO_LARGE -3
/** A Sudoku cell is out of range, or a text has a character that is not a valid cell. */
#define GRIDSOLVE_BAD_CELL -4
/** The input text ends too early, exceeds a limit, or is not in the expected format. */
#define GRIDSOLVE_BAD_TEXT -5
/** A read or a write failed. */
#define GRIDSOLVE_IO_ERROR -6
#define GRIDSOLVE_NO_MEMORY -7
/** The search used up the options' budget of guesses. There may be solutions that it missed. */
#define GRIDSOLVE_BUDGET_SPENT -8
/** The cancel flag was set. */
#define GRIDSOLVE_CANCELLED -9
/** The call hit a bug in gridsolve. */
#define GRIDSOLVE_INTERNAL_ERROR -10
/** The gridsolve_sudoku_rules or the side in the options do not describe a valid Sudoku. */
#define GRIDSOLVE_BAD_RULES -11

/** Returns a static string that describes a status, even an unknown one. It takes O(1) time. */
const char *gridsolve_status_message(gridsolve_status status);

/* == Minesweeper =============================================================================== */
/* These functions count the mines in the up to 8 cells around each cell. */

/**
 * Annotates a field in place. Each '*' is a mine, and stays. Every other cell becomes '0' to '8':
 * the number of mines around it. Bytes between rows are neither changed nor counted.
 *
 * Constraints: stride >= cols.
 * Complexity: O(rows * cols), with no allocation.
 */
gridsolve_status gridsolve_minesweeper_annotate(char *field,
                                                size_t rows,
                                                size_t cols,
                                                size_t stride);

/**
 * Writes into `counts` the number of mines (0 to 8) around every cell. A mine is a nonzero cell of
 * `mines`. A cell with a mine also gets a count, which does not include that mine itself.
 *
 * Constraints: both strides >= cols; counts and mines share no cell.
 * Complexity: O(rows * cols), with no allocation.
 */
gridsolve_status gridsolve_minesweeper_count(const uint8_t *mines,
                                             size_t rows,
                                             size_t cols,
                                             size_t stride,
                                             uint8_t *counts,
                                             size_t counts_stride);

/* == Parity matrices =========================================================================== */
/* A matrix of bits has the parity property if every row and every column has an even number of
 * ones.
 */

/** Verdict: every row and every column has an even number of ones. */
#define GRIDSOLVE_PARITY_EVEN 0
/** Verdict: flipping one cell gives the matrix the parity property. */
#define GRIDSOLVE_PARITY_CHANGE_BIT 1
/** Verdict: the matrix lacks the parity property, and no single flip repairs it. */
#define GRIDSOLVE_PARITY_CORRUPT 2

/**
 * The result of a parity check. `verdict` is a GRIDSOLVE_PARITY_ constant. For
 * GRIDSOLVE_PARITY_CHANGE_BIT, `row` and `col` give the cell to flip, counted from 0. For the
 * other verdicts they are 0.
 */
typedef struct gridsolve_parity_result {
  size_t row;
  size_t col;
  int32_t verdict;
} gridsolve_parity_result;

/**
 * Checks whether a matrix has the parity property, or can get it by flipping one cell, and writes
 * the verdict to `result`. Only the lowest bit of each cell is used. The matrix need not be
 * square, and a matrix without cells is even. The status is GRIDSOLVE_OK for all three verdicts.
 *
 * Constraints: stride >= cols.
 * Complexity: O(rows * cols), with memory for one row.
 */
gridsolve_status gridsolve_parity_check_i32(const int32_t *cells,
                                            size_t rows,
                                            size_t cols,
                                            size_t stride,
                                            struct gridsolve_parity_result *result);

/** Cell type: each cell is an int32_t. Parity uses its lowest bit. */
#define GRIDSOLVE_CELLS_I32 1
/** Cell type: each cell is an int64_t. Parity uses its lowest bit. */
#define GRIDSOLVE_CELLS_I64 2
/**
 * Cell type: each cell is a byte. Parity uses its lowest bit, so '0' and '1' work like 0
 * and 1.
 */
#define GRIDSOLVE_CELLS_BYTE 3
/**
 * Cell type: each cell is one bit, and a row is an array of uint64_t. Column c is bit c % 64 of
 * word c / 64. The stride is in words. Bits past the last column are ignored and left unchanged.
 */
#define GRIDSOLVE_CELLS_BITS 4
/** Cell type: each cell is an int16_t. Parity uses its lowest bit. */
#define GRIDSOLVE_CELLS_I16 5
/**
 * Cell type: each cell is a char, which for parity must be '0' or '1'. With any other character,
 * the call writes nothing and returns GRIDSOLVE_BAD_CELL.
 */
#define GRIDSOLVE_CELLS_TEXT 6

/**
 * Works like gridsolve_parity_check_i32, for cells of any type.
 *
 * Constraints: cell_type is a GRIDSOLVE_CELLS_ constant; stride is at least the number of elements
 * in a row.
 * Complexity: O(rows * cols), with memory for one row.
 */
gridsolve_status gridsolve_parity_check(const void *cells,
                                        int32_t cell_type,
                                        size_t rows,
                                        size_t cols,
                                        size_t stride,
                                        struct gridsolve_parity_result *result);

/**
 * Works like gridsolve_parity_check, and also flips the cell's bit if the verdict is
 * GRIDSOLVE_PARITY_CHANGE_BIT. `result` describes the matrix before the flip, and may be NULL.
 */
gridsolve_status gridsolve_parity_repair(void *cells,
                                         int32_t cell_type,
                                         size_t rows,
                                         size_t cols,
                                         size_t stride,
                                         struct gridsolve_parity_result *result);

/**
 * Sets the bits of the last row and the last column so that the matrix has the parity property.
 * Only the lowest bit of an integer or a character is changed, so initialise those cells first: to
 * 0 in a matrix of numbers, or to '0' in a matrix of characters. `rows` and `cols` include the
 * last row and column.
 *
 * Constraints and complexity: as for gridsolve_parity_check.
 */
gridsolve_status gridsolve_parity_encode(void *cells,
                                         int32_t cell_type,
                                         size_t rows,
                                         size_t cols,
                                         size_t stride);

/* == Sudoku: a plain 9x9 as 81 characters ====================================================== */
/* A "plain" Sudoku has only the usual rules: each row, column and box holds every digit once. The
 * "givens" are the digits that a puzzle starts with. The functions in this section take the 81
 * cells row by row.
 */

/**
 * Solves a 9x9 puzzle. It writes 81 characters to `solution`, and the number of solutions, up to
 * `limit`, to `count`. Use a limit of 1 just to solve, or 2 to learn whether the solution is
 * unique. You get any one solution, unless the options ask for the smallest. If the budget or the
 * cancel flag stops the search, `count` is the number of solutions found so far.
 *
 * Constraints: puzzle is 81 characters, '1' to '9' with '.' or '0' for a blank, and needs no NUL
 * after them; limit >= 1; solution may be the same array as puzzle; solution, count and options
 * may be NULL.
 * Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
 * Complexity: a search, usually under 100 microseconds, plus at most 0.1 microseconds for each
 * solution counted.
 */
gridsolve_status gridsolve_sudoku_solve(const char *puzzle,
                                        uint64_t limit,
                                        char *solution,
                                        uint64_t *count,
                                        const struct gridsolve_sudoku_options *options);

/**
 * Solves n puzzles as gridsolve_sudoku_solve does, but several times faster than n calls. Puzzle i
 * and solution i start i * stride bytes into their buffers, so you can pass the lines of a file
 * without copying them.
 *
 * Constraints: stride >= 81; limit >= 1; solutions is the same array as puzzles, or does not
 * overlap it; solutions, counts, statuses and options may be NULL.
 * Statuses: OK if the arguments are valid. Each puzzle's own status goes to `statuses`, and may be
 * BUDGET_SPENT or CANCELLED. An invalid puzzle gets a count of 0, and the other puzzles are still
 * solved.
 * Complexity: n searches, with at most 700 KiB of memory for each thread.
 */
gridsolve_status gridsolve_sudoku_solve_batch(const char *puzzles,
                                              size_t n,
                                              size_t stride,
                                              uint64_t limit,
                                              char *solutions,
                                              uint64_t *counts,
                                              gridsolve_status *statuses,
                                              const struct gridsolve_sudoku_options *options);

/**
 * Writes the canonical form of a 9x9 puzzle to `result`. Equivalent puzzles get the same form.
 *
 * Two puzzles are equivalent if these changes turn one into the other: renaming the digits,
 * transposing the grid, reordering the bands (rows of boxes) or the stacks (columns of boxes), and
 * reordering the rows in a band or the columns in a stack. The canonical form is the
 * lexicographically smallest equivalent, with '.' for a blank, which sorts before '1'.
 *
 * Constraints: puzzle and result are 81 characters without a NUL, and may be the same array.
 * Statuses: OK, BAD_CELL.
 * Complexity: microseconds for a typical puzzle, and at most milliseconds for any grid.
 */
gridsolve_status gridsolve_sudoku_canonical(const char *puzzle, char *result);

/**
 * Writes to `result` a random puzzle that is equivalent to `puzzle`, as gridsolve_sudoku_canonical
 * defines that. The same seed gives the same result in later releases.
 *
 * Constraints: as for gridsolve_sudoku_canonical.
 * Statuses: OK, BAD_CELL.
 * Complexity: O(1).
 */
gridsolve_status gridsolve_sudoku_shuffle(const char *puzzle, uint64_t seed, char *result);

/**
 * Finds the first 9x9 puzzle in `text`, and writes it to `puzzle` as 81 characters, with '.' for a
 * blank and no NUL. It accepts every format that the gridsolve-sudoku program reads without
 * --judge, such as one line, a drawn grid, CSV or JSON.
 *
 * `consumed` receives the number of bytes up to the end of the puzzle's last line, or up to the
 * end of its JSON value. To get the next puzzle of a UTF-8 text, call again at text + consumed.
 * That call does not see a table's header row, so only one column of the table may hold puzzles
 * with blanks.
 *
 * Constraints: text is length bytes and needs no NUL; consumed and error may be NULL.
 * Statuses: OK; BAD_TEXT, also if the text has no puzzle; NO_SOLUTION or SEVERAL_SOLUTIONS if the
 * text has the line "no solution" or "several solutions" in place of a puzzle. In that case
 * `consumed` is set too.
 * Complexity: O(consumed). In a table or in JSON, the call also reads the next few records.
 */
gridsolve_status gridsolve_sudoku_parse(const char *text,
                                        size_t length,
                                        char *puzzle,
                                        size_t *consumed,
                                        struct gridsolve_diagnostic *error);

/* == Sudoku: a grid of any size, as a matrix of int32_t ======================================== */
/* These terms and rules apply here and in the later sections:
 *
 * - A grid has `side` rows and columns, where side is box_size * box_size. box_size is from 1 to
 *   4, and is 3 for the usual 9x9 grid. A cell holds a digit from 1 to side, or 0 for a blank.
 * - In a function with options, a box_size of 0 means "use the `side` and `rules` in the options".
 *   That allows any side up to 25. If those fields do not describe a valid Sudoku, the status is
 *   GRIDSOLVE_BAD_RULES.
 * - A cell's index is row * side + column, with all three counted from 0.
 * - A unit is a group of cells that must hold every digit once, such as a row, a column or a box.
 * - A cell's candidates, or pencil marks, are the digits that it may still take. A mask is a set
 *   of digits, in which bit d - 1 is set for digit d.
 */

/**
 * Solves a plain 9x9 Sudoku in place. If there are several solutions, it writes the
 * lexicographically smallest.
 *
 * Constraints: stride >= 9; each cell is from 0 (a blank) to 9.
 * Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
 * Complexity: a search, usually under 100 microseconds.
 */
gridsolve_status gridsolve_sudoku_solve_i32(int32_t *grid, size_t stride);

/**
 * Solves a grid of any size in place, and writes its number of solutions, up to `limit`, to
 * `count`. The grid receives any one solution, unless the options ask for the smallest. If the
 * budget or the cancel flag stops the search, `count` is the number of solutions found so far.
 *
 * Constraints: limit >= 1; count and options may be NULL.
 * Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
 * Complexity: a search, which takes about a millisecond for a hard 16x16 and seconds for a hard
 * 25x25. Set a budget if you need a bound on the time. A grid other than a plain 9x9 needs up to
 * 15 MB of memory, or 25 MB with many extra units.
 */
gridsolve_status gridsolve_sudoku_solve_grid(int32_t *grid,
                                             size_t box_size,
                                             size_t stride,
                                             uint64_t limit,
                                             uint64_t *count,
                                             const struct gridsolve_sudoku_options *options);

/**
 * Your function that receives each solution, as side * side cells in row order with no gaps. The
 * pointer is valid only until your function returns. Return 0 to continue, or nonzero to stop.
 */
typedef int32_t (*gridsolve_solution_callback)(const int32_t *solution, void *user);

/**
 * Calls `on_solution` with every solution in lexicographic order, until the callback returns
 * nonzero. `count` receives the number of calls, whatever the status is.
 *
 * Constraints: user, count and options may be NULL.
 * Statuses: OK (also when the callback stopped the search), NO_SOLUTION, CONFLICT, BAD_CELL.
 * Complexity: constant memory. At 9x9, under a microsecond for each solution if consecutive
 * solutions are similar.
 */
gridsolve_status gridsolve_sudoku_enumerate(const int32_t *grid,
                                            size_t box_size,
                                            size_t stride,
                                            gridsolve_solution_callback on_solution,
                                            void *user,
                                            uint64_t *count,
                                            const struct gridsolve_sudoku_options *options);

/**
 * Checks that no unit of `puzzle` has a digit twice. Unless `filled` is NULL, also checks that
 * `filled` is a solution of the puzzle.
 *
 * On CONFLICT, `cells` receives the indices of the first two cells that hold the same digit in one
 * unit. On WRONG_ANSWER, both elements of `cells` receive the index of the first cell of `filled`
 * that is blank or differs from a given.
 *
 * Constraints: both grids have this stride; cells has room for two indices, or is NULL.
 * Statuses: OK, CONFLICT, WRONG_ANSWER, BAD_CELL.
 * Complexity: O(cells).
 */
gridsolve_status gridsolve_sudoku_verify(const int32_t *puzzle,
                                         const int32_t *filled,
                                         size_t box_size,
                                         size_t stride,
                                         size_t *cells);

/**
 * Works like gridsolve_sudoku_verify, but also takes options. It uses only their `rules` and
 * `side`.
 */
gridsolve_status gridsolve_sudoku_verify_grid(const int32_t *puzzle,
                                              const int32_t *filled,
                                              size_t box_size,
                                              size_t stride,
                                              size_t *cells,
                                              const struct gridsolve_sudoku_options *options);

/**
 * Writes a mask of each cell's candidates to `marks`, at the cell's index. A given has only its
 * own digit. A blank has every digit that is not a given in one of its units. The call uses only
 * the options' `rules` and `side`.
 *
 * Constraints: marks has room for a mask for every cell.
 * Statuses: OK, CONFLICT, BAD_CELL.
 * Complexity: O(cells).
 */
gridsolve_status gridsolve_sudoku_marks(const int32_t *grid,
                                        size_t box_size,
                                        size_t stride,
                                        uint32_t *marks,
                                        const struct gridsolve_sudoku_options *options);

/** Works like gridsolve_sudoku_marks, but takes no options and writes 16-bit masks. */
gridsolve_status gridsolve_sudoku_candidates(const int32_t *grid,
                                             size_t box_size,
                                             size_t stride,
                                             uint16_t *masks);

/**
 * Works like gridsolve_sudoku_solve_grid, for a puzzle that is given as pencil marks. `masks`
 * holds, at each cell's index, the digits that the cell may take. If a mask is empty, or the masks
 * contradict each other, the status is NO_SOLUTION.
 *
 * Constraints: for a side above 16, pass NULL for masks and set `marks` in the options; limit >=
 * 1; stride is the stride of solution; solution, count and options may be NULL.
 * Statuses: OK, NO_SOLUTION, BAD_CELL (a mask has a bit for a digit above the side).
 */
gridsolve_status gridsolve_sudoku_solve_candidates(const uint16_t *masks,
                                                   size_t box_size,
                                                   uint64_t limit,
                                                   int32_t *solution,
                                                   size_t stride,
                                                   uint64_t *count,
                                                   const struct gridsolve_sudoku_options *options);

/* == The three solvers on an array of row pointers, such as `char **board` ===================== */
/* These functions take an array with a pointer to each row, in place of a first cell and a stride.
 * Where that parameter is a `void *`, pass the array itself, such as an `int **` or a `char **`.
 * It needs no cast.
 */

/**
 * Works like gridsolve_minesweeper_annotate, but first checks that the field has only the
 * characters that GRIDSOLVE_TEXT_FIELD allows. A NUL among the cells is also refused, because it
 * means that a row is too short. On BAD_CELL the field is unchanged, and `error` receives the row
 * and column of the wrong character.
 *
 * Constraints: field has a pointer for each row; error may be NULL.
 * Statuses: OK, BAD_CELL.
 * Complexity: O(rows * cols).
 */
gridsolve_status gridsolve_minesweeper_annotate_rows(char *const *field,
                                                     size_t rows,
                                                     size_t cols,
                                                     struct gridsolve_diagnostic *error);

/**
 * Works like gridsolve_minesweeper_count, on row pointers.
 *
 * Constraints: mine_rows and count_rows each have a pointer to bytes for each row; the two
 * matrices share no cell.
 * Complexity: O(rows * cols), with no allocation.
 */
gridsolve_status gridsolve_minesweeper_count_rows(const void *mine_rows,
                                                  size_t rows,
                                                  size_t cols,
                                                  uint8_t *const *count_rows);

/** Works like gridsolve_parity_check, on row pointers. */
gridsolve_status gridsolve_parity_check_rows(const void *row_pointers,
                                             int32_t cell_type,
                                             size_t rows,
                                             size_t cols,
                                             struct gridsolve_parity_result *result);

/** Works like gridsolve_parity_repair, on row pointers. */
gridsolve_status gridsolve_parity_repair_rows(const void *row_pointers,
                                              int32_t cell_type,
                                              size_t rows,
                                              size_t cols,
                                              struct gridsolve_parity_result *result);

/** Works like gridsolve_parity_encode, on row pointers. */
gridsolve_status gridsolve_parity_encode_rows(const void *row_pointers,
                                              int32_t cell_type,
                                              size_t rows,
                                              size_t cols);

/**
 * Works like gridsolve_sudoku_solve, for a plain 9x9 Sudoku given as 9 row pointers. With
 * GRIDSOLVE_CELLS_TEXT, a digit is '1' to '9', and the blanks are all '.' or all '0'. With an
 * integer type, a digit is 1 to 9 and a blank is 0. The solution is written in the same cell type.
 *
 * Constraints: cell_type is a GRIDSOLVE_CELLS_ constant other than BITS; limit >= 1; solution_rows
 * may be the same as puzzle_rows; solution_rows, count and options may be NULL.
 * Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
 */
gridsolve_status gridsolve_sudoku_solve_rows(const void *puzzle_rows,
                                             int32_t cell_type,
                                             uint64_t limit,
                                             const void *solution_rows,
                                             uint64_t *count,
                                             const struct gridsolve_sudoku_options *options);

/**
 * Checks that no row, column or box of a plain 9x9 Sudoku has a digit twice. The grid may have
 * blanks, and need not have a solution.
 *
 * Constraints: puzzle_rows and cell_type are as for gridsolve_sudoku_solve_rows.
 * Statuses: OK, CONFLICT, BAD_CELL.
 * Complexity: O(1).
 */
gridsolve_status gridsolve_sudoku_check_rows(const void *puzzle_rows, int32_t cell_type);

/* == Sudoku: rating, explaining and hints ====================================================== */
/* These functions solve a puzzle one step at a time, with the techniques that people use. The
 * techniques have their usual names in the Sudoku literature.
 */

/** Difficulty: when generating, accept a puzzle of any difficulty. */
#define GRIDSOLVE_DIFFICULTY_ANY 0
/** Difficulty: naked and hidden singles are enough to solve the puzzle. */
#define GRIDSOLVE_DIFFICULTY_SINGLES 1
/** Difficulty: the puzzle needs locked candidates (pointing or claiming). */
#define GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES 2
/** Difficulty: the puzzle needs a naked or hidden pair, triple or quad. */
#define GRIDSOLVE_DIFFICULTY_SUBSETS 3
/** Difficulty: the puzzle needs a fish (an x-wing, a swordfish or a jellyfish). */
#define GRIDSOLVE_DIFFICULTY_FISH 4
/** Difficulty: the techniques above are not enough to solve the puzzle. */
#define GRIDSOLVE_DIFFICULTY_SEARCH 5
/** Techniques: use singles, locked candidates, subsets and fish. */
#define GRIDSOLVE_TECHNIQUES_BASIC 0
/** Techniques: also use wings, uniqueness and chains. Lower-scoring techniques are tried first. */
#define GRIDSOLVE_TECHNIQUES_ALL 1

/**
 * Your function that receives each step. The step is valid only until your function returns.
 * Return 0 to continue, or nonzero to receive no more steps.
 */
typedef int32_t (*gridsolve_step_callback)(const struct gridsolve_sudoku_step *step, void *user);

/**
 * Rates a puzzle by solving it as a person would, always with the easiest technique that applies.
 * `difficulty` receives the GRIDSOLVE_DIFFICULTY_ constant of the hardest technique used, and
 * `on_step` is called with each step in order.
 *
 * If the options have GRIDSOLVE_TECHNIQUES_ALL and the puzzle is a plain 9x9, `difficulty`
 * receives a score instead. The score estimates the Sukaku Explainer rating in tenths. It is from
 * 10 to 95, where 95 means 9.5 or more. Other puzzles have no score, and get the same difficulty
 * as with the basic techniques.
 *
 * Constraints: difficulty, on_step, user and options may be NULL.
 * Statuses: OK, SEVERAL_SOLUTIONS, NO_SOLUTION, CONFLICT, BAD_CELL.
 * Complexity: one search, then polynomial in the number of cells.
 */
gridsolve_status gridsolve_sudoku_rate(const int32_t *grid,
                                       size_t box_size,
                                       size_t stride,
                                       int32_t *difficulty,
                                       gridsolve_step_callback on_step,
                                       void *user,
                                       const struct gridsolve_sudoku_options *options);

/**
 * Finds what a player should do next, using all techniques, and passes those steps to `on_step`.
 * The rules come from the options, and are plain 9x9 by default.
 *
 * Give the state of the game in one of two ways:
 *
 * - Pass the player's current grid as `puzzle`, with no pencil marks and no `entries` in the
 *   options.
 * - Pass pencil marks, or `entries` in the options, or both. `puzzle` is then NULL, or holds the
 *   original givens. With the givens, the call can tell exactly which cell is a mistake.
 *
 * With pencil marks, the hint is the single easiest step. Without them, the hint is the next
 * placement of a digit, preceded by the removals of candidates that the placement needs. If the
 * player has made a mistake, the hint is a GRIDSOLVE_TECHNIQUE_MISTAKE step. If the game is
 * solved, `on_step` is not called.
 *
 * Constraints: puzzle has a character for each cell: '1' to '9' and then 'A' to 'P', with '.' or
 * '0' for a blank; marks has a mask for each cell, and needs a side of at most 16 (above that, use
 * `marks` in the options); every argument except on_step may be NULL, as long as the state of the
 * game is given.
 * Statuses: OK, SEVERAL_SOLUTIONS, BAD_CELL; NO_SOLUTION if changing one cell cannot repair the
 * game; CONFLICT if the givens repeat a digit in a unit.
 * Complexity: one search plus the steps. Finding a mistake takes up to two searches for each cell.
 */
gridsolve_status gridsolve_sudoku_hint(const char *puzzle,
                                       const uint16_t *marks,
                                       gridsolve_step_callback on_step,
                                       void *user,
                                       const struct gridsolve_sudoku_options *options);

/* == Sudoku: the steps that a rating or a hint reports ========================================= */
/* gridsolve_sudoku_rate and gridsolve_sudoku_hint pass these steps to your callback. */

/**
 * One step of solving a Sudoku. A step either places a digit or removes candidates. Placing a
 * digit also rules it out in every cell that shares a unit with that cell. The library owns this
 * struct, and later releases may add fields at its end.
 */
typedef struct gridsolve_sudoku_step {
  /**
   * The step in words, such as "hidden single in row 3: r3c5=7". The option `step_symbols` sets
   * how the digits are written.
   */
  const char *text;
  /** The low 16 bits of each mask in `removed_marks`. Up to 16x16, that is the whole mask. */
  const uint16_t *removed;
  /** A GRIDSOLVE_TECHNIQUE_ constant. */
  int32_t technique;
  /** A mask of the digits that the technique's pattern uses. */
  uint32_t digits;
  /** The index of the cell that the step fills, or -1 if the step places no digit. */
  int32_t cell;
  /** The digit that the step places, or 0 if it places none. */
  int32_t digit;
  /**
   * The candidates that justify the step, as an array of `pattern_length` elements. It is NULL
   * if there are none, as is always the case with GRIDSOLVE_TECHNIQUES_BASIC.
   */
  const struct gridsolve_sudoku_mark *pattern;
  uint32_t pattern_length;
  /**
   * The step's difficulty in tenths, on the scale of gridsolve_sudoku_rate's scores. It is 0
   * with GRIDSOLVE_TECHNIQUES_BASIC, and for a mistake.
   */
  int32_t score;
  /**
   * A mask for each cell, at the cell's index, of the candidates that the step removes. All
   * masks are zero if the step places a digit.
   */
  const uint32_t *removed_marks;
} gridsolve_sudoku_step;

#define GRIDSOLVE_TECHNIQUE_NAKED_SINGLE 1
#define GRIDSOLVE_TECHNIQUE_HIDDEN_SINGLE 2
#define GRIDSOLVE_TECHNIQUE_POINTING 3
#define GRIDSOLVE_TECHNIQUE_CLAIMING 4
#define GRIDSOLVE_TECHNIQUE_NAKED_SUBSET 5
#define GRIDSOLVE_TECHNIQUE_HIDDEN_SUBSET 6
#define GRIDSOLVE_TECHNIQUE_FISH 7
/** No technique applies, so the step places the solution's digit. */
#define GRIDSOLVE_TECHNIQUE_SEARCH 8
/** An XY-wing, an XYZ-wing, or a similar wing with four or five cells. */
#define GRIDSOLVE_TECHNIQUE_WING 9
#define GRIDSOLVE_TECHNIQUE_UNIQUE_RECTANGLE 10
/** The technique called "bivalue universal grave" (BUG). */
#define GRIDSOLVE_TECHNIQUE_BUG 11
#define GRIDSOLVE_TECHNIQUE_SINGLE_DIGIT_CHAIN 12
#define GRIDSOLVE_TECHNIQUE_ALTERNATING_CHAIN 13
#define GRIDSOLVE_TECHNIQUE_FORCING_CHAIN 14
/**
 * Only in a hint: the player entered a wrong digit, or removed a correct pencil mark. The pattern
 * lists each cell that may be the wrong one, with a digit that would repair the game. The step
 * places that digit only if the wrong cell is known for certain.
 */
#define GRIDSOLVE_TECHNIQUE_MISTAKE 15
/** Role: the candidate belongs to a pattern that is not a chain. */
#define GRIDSOLVE_ROLE_PART 0
/** Role: a chain assumes or deduces that the cell holds this digit. */
#define GRIDSOLVE_ROLE_TRUE 1
/** Role: a chain assumes or deduces that the cell does not hold this digit. */
#define GRIDSOLVE_ROLE_FALSE 2

/** A candidate in the pattern of a step. */
typedef struct gridsolve_sudoku_mark {
  /** The index of the candidate's cell. */
  int32_t cell;
  int32_t digit;
  /** A GRIDSOLVE_ROLE_ constant. */
  int32_t role;
  /**
   * In a chain, the index in `pattern` of the earlier candidate that implies this one. It is -1
   * if there is none.
   */
  int32_t cause;
} gridsolve_sudoku_mark;

/* == Sudoku: making puzzles ==================================================================== */
/* These functions make puzzles that have exactly one solution. A symmetry restricts which cells
 * hold the givens, but not their digits.
 */

/** Symmetry: the givens may be in any cells. */
#define GRIDSOLVE_SYMMETRY_NONE 0
/** Symmetry: the pattern of givens is the same after a rotation by 90 degrees. */
#define GRIDSOLVE_SYMMETRY_ROTATE_90 1
/** Symmetry: the pattern of givens is the same after a rotation by 180 degrees. */
#define GRIDSOLVE_SYMMETRY_ROTATE_180 2
/** Symmetry: the pattern of givens is the same after a reflection from left to right. */
#define GRIDSOLVE_SYMMETRY_MIRROR 3
/** Symmetry: the pattern of givens is the same after a reflection in the main diagonal. */
#define GRIDSOLVE_SYMMETRY_DIAGONAL 4

/**
 * Writes to `grid` a puzzle with exactly one solution. The same arguments give the same puzzle on
 * every CPU and in later releases.
 *
 * With GRIDSOLVE_DIFFICULTY_ANY the puzzle is minimal: removing any given would allow a second
 * solution. With a symmetry, that is true of each group of symmetric givens instead. A puzzle
 * larger than 16x16 need not be minimal: it keeps enough givens to be solved by singles alone.
 *
 * With any other difficulty, gridsolve_sudoku_rate gives the puzzle exactly that rating. For one
 * seed, each difficulty uses a different solution grid.
 *
 * Constraints: symmetry is a GRIDSOLVE_SYMMETRY_ constant; difficulty is a GRIDSOLVE_DIFFICULTY_
 * constant.
 * Statuses: OK; NO_SOLUTION if no grid obeys the rules; BUDGET_SPENT if no such puzzle was found
 * within the options' budget. Without a budget, the call gives up after 5,000 grids (100,000 at
 * 5x5, 6x6 and plain 9x9).
 * Complexity: a search for each cell, times the number of grids tried to reach the difficulty.
 */
gridsolve_status gridsolve_sudoku_generate(int32_t *grid,
                                           size_t box_size,
                                           size_t stride,
                                           uint64_t seed,
                                           int32_t symmetry,
                                           int32_t difficulty,
                                           const struct gridsolve_sudoku_options *options);

/**
 * Removes the givens that a puzzle does not need. It tries the givens row by row, and blanks each
 * one if the puzzle still has exactly one solution without it. With a symmetry, each group of
 * symmetric givens is removed or kept as a whole.
 *
 * Constraints: symmetry is a GRIDSOLVE_SYMMETRY_ constant.
 * Statuses: OK, SEVERAL_SOLUTIONS, NO_SOLUTION, CONFLICT, BAD_CELL.
 * Complexity: a search for each given.
 */
gridsolve_status gridsolve_sudoku_minimize(int32_t *grid,
                                           size_t box_size,
                                           size_t stride,
                                           int32_t symmetry,
                                           const struct gridsolve_sudoku_options *options);

/* == Cancelling a call ========================================================================= */
/* To stop a thread that is inside a gridsolve call, raise the cancel flag and let the call return.
 * Never use pthread_cancel on that thread.
 */

/**
 * A flag that asks calls to stop. Set it to 0, and put its address in the `cancel` field of a
 * call's options. The flag is "raised" when it is nonzero.
 */
typedef volatile int32_t gridsolve_cancel_flag;

/**
 * Raises the flag. Every call that has the flag in its options soon returns GRIDSOLVE_CANCELLED.
 * The store is atomic, so you may call this from another thread or from a signal handler. To reuse
 * the flag, set it to 0 while no call is using it.
 *
 * Complexity: O(1).
 */
gridsolve_status gridsolve_cancel(gridsolve_cancel_flag *flag);

/* == Sudoku: options =========================================================================== */
/* Most Sudoku functions take these options as their last argument. */

/**
 * The options of the Sudoku functions. By default, a call returns any one solution, runs only on
 * the calling thread, and has no limit on its work.
 */
typedef struct gridsolve_sudoku_options {
  /** Must be sizeof(gridsolve_sudoku_options). The _INIT macro sets it. */
  size_t struct_size;
  /** A cancel flag. Once the flag is raised, the call soon returns GRIDSOLVE_CANCELLED. */
  const gridsolve_cancel_flag *cancel;
  /**
   * The maximum number of guesses for one puzzle. If the search needs more, the status is
   * GRIDSOLVE_BUDGET_SPENT. A guess takes from 0.1 microseconds at plain 9x9 to about 20
   * microseconds at 25x25. The number of guesses that a puzzle needs may change between
   * releases.
   * Default: no limit.
   */
  uint64_t budget;
  /**
   * The number of threads that a call may use, including the calling thread. Only two kinds of
   * call use more than one: a batch, and a long count of a plain 9x9's solutions without a
   * budget.
   * Default: 1.
   */
  uint32_t threads;
  /**
   * Set to 1 to get the lexicographically smallest solution.
   * Default: any solution, which may differ between calls.
   */
  uint32_t smallest;
  /**
   * The rules for a call whose box_size is 0, and for gridsolve_sudoku_hint. Any other call
   * returns GRIDSOLVE_BAD_ARGUMENT if this field or `side` is set.
   */
  const struct gridsolve_sudoku_rules *rules;
  /** For gridsolve_sudoku_rate: a GRIDSOLVE_TECHNIQUES_ constant. */
  int64_t techniques;
  /**
   * Pencil marks for a grid of any side, as a mask for each cell. gridsolve_sudoku_rate uses
   * them as the candidates of the blank cells. gridsolve_sudoku_hint and
   * gridsolve_sudoku_solve_candidates use them if their own argument for masks is NULL.
   */
  const uint32_t *marks;
  /**
   * For gridsolve_sudoku_hint: the player's current grid, written like the `puzzle` argument.
   * Default: if there are pencil marks, each cell with exactly one mark counts as filled.
   */
  const char *entries;
  /**
   * The grid's side, for the same calls as `rules`. If the rules give no boxes or regions, the
   * grid has the usual boxes of this side: 2x2, 2x3, 2x4, 3x3, 2x5, 3x4, 4x4 or 5x5. If they do
   * give boxes or regions, those must match this side.
   */
  size_t side;
  /**
   * For rating and hints: the symbols that a step's text uses for the digits, such as "0-F" or
   * "1-16".
   * Default: numbers from 1 for a rating; '1' to '9' and then letters for a hint.
   */
  const char *step_symbols;
} gridsolve_sudoku_options;

/** Usage: `gridsolve_sudoku_options value = GRIDSOLVE_SUDOKU_OPTIONS_INIT;` */
#define GRIDSOLVE_SUDOKU_OPTIONS_INIT \
  {sizeof(gridsolve_sudoku_options), NULL, 0, 0, 0, NULL, 0, NULL, NULL, 0, NULL}

/* == Sudoku: other sizes, regions and units ==================================================== */
/* To use these rules, put their address in the `rules` field of a call's options. */

/**
 * The rules of a Sudoku with a side of up to 25. They list its units: the groups of cells that
 * must each hold every digit once. The rows and the columns are always units.
 *
 * If you set neither boxes nor regions, the grid has the usual boxes for its side. That side is
 * the `side` in gridsolve_sudoku_options. A function on streams takes the side from its input,
 * unless there are extra units. In all other cases the boxes are 3x3.
 */
typedef struct gridsolve_sudoku_rules {
  /** Must be sizeof(gridsolve_sudoku_rules). The _INIT macro sets it. */
  size_t struct_size;
  /**
   * Regions of any shape, which replace the boxes. The string has a character for each cell, row
   * by row, and cells with the same character form one region. Whitespace is ignored.
   */
  const char *regions;
  /** More units, stored one after another. Each unit is a list of `side` cell indices. */
  const uint16_t *extra_units;
  /** The number of units in `extra_units`, up to 100. */
  uint32_t extra_unit_count;
  /** The number of rows in a box. The grid's side is box_rows * box_columns. */
  uint32_t box_rows;
  /** The number of columns in a box. */
  uint32_t box_columns;
  /** Set to 1 to make both long diagonals units. */
  uint32_t diagonals;
} gridsolve_sudoku_rules;

/** Usage: `gridsolve_sudoku_rules value = GRIDSOLVE_SUDOKU_RULES_INIT;` */
#define GRIDSOLVE_SUDOKU_RULES_INIT \
  {sizeof(gridsolve_sudoku_rules), NULL, NULL, 0, 0, 0, 0}

/* == Matrices of characters, read as the programs read them ==================================== */
/* Most solvers above accept any character. These functions check and convert characters by the
 * same rules as the command-line programs.
 */

/**
 * Kind of text: a Minesweeper field to annotate. A mine is '*'. Every other cell is '0' to '8', or
 * one single character of your choice, such as '.'. That character may be '#' only if the field
 * also has a '*', because '#' is often meant as a mine.
 */
#define GRIDSOLVE_TEXT_FIELD 1
/**
 * Kind of text: mines to count. The mines are all '*' or all '1', and the other cells are '.', '0'
 * or '?'.
 */
#define GRIDSOLVE_TEXT_MINES 2
/** Kind of text: a parity matrix of '0' and '1'. */
#define GRIDSOLVE_TEXT_BITS 3
/**
 * Kind of text: the cells of plain 9x9 Sudokus. The digits are '1' to '9', and the blanks are all
 * '.' or all '0'.
 */
#define GRIDSOLVE_TEXT_NUMERALS 4

/**
 * Checks that a matrix has only the characters that this `kind` of text allows. Most solvers do
 * not check this themselves: for example, they take '#' as a safe cell and '.' as the bit 0. On
 * BAD_CELL, `error` receives the row and column of the first wrong character.
 *
 * Constraints: kind is a GRIDSOLVE_TEXT_ constant; stride >= cols; error may be NULL.
 * Statuses: OK, BAD_CELL.
 * Complexity: O(rows * cols).
 */
gridsolve_status gridsolve_check_text(int32_t kind,
                                      const char *text,
                                      size_t rows,
                                      size_t cols,
                                      size_t stride,
                                      struct gridsolve_diagnostic *error);

/**
 * Converts a Sudoku with one character for each cell into a `grid` of numbers. It accepts the same
 * digits and blanks as the gridsolve-sudoku program.
 *
 * `symbols` lists the digits' characters in order, such as "0-F" or "ABCD". If it is NULL, they
 * are detected from the text. In that case a text larger than 9x9 that has a '-' and no numeral is
 * read as letters, with 'A' for 1. `alphabet` receives a NUL-terminated string: the text's
 * character for a blank, and then its character for each digit.
 *
 * Constraints: side is from 1 to 25; text and grid both have this stride; alphabet has room for
 * side + 2 characters; symbols and error may be NULL.
 * Statuses: OK; BAD_CELL, also if it is unclear whether '0' is a digit or a blank.
 * Complexity: O(cells).
 */
gridsolve_status gridsolve_sudoku_read_text(const char *text,
                                            size_t side,
                                            size_t stride,
                                            const char *symbols,
                                            int32_t *grid,
                                            char *alphabet,
                                            struct gridsolve_diagnostic *error);

/* == Streams: each program as a function ======================================================= */
/* These functions do the work of the three command-line programs. A "judge" is an online judge's
 * version of a problem, such as "uva10189": its input format, output format and limits. The
 * options choose the judge.
 *
 * These rules apply to every function that takes a FILE:
 *
 * - In C++, do not pass stdin after sync_with_stdio(false) and a read such as `cin >> t`. cin has
 *   then taken the input into its own buffer, so gridsolve_parity_run(stdin, ...) sees none of
 *   that input. Call gridsolve::run_parity(cin, cout) or a similar function of gridsolve.hpp
 *   instead.
 * - The FILE must come from the same C runtime as the library. On Windows, your program may use a
 *   different runtime. In place of any FILE, you may pass NULL and put a gridsolve_stream in the
 *   options.
 * - A FILE is read and written as bytes. A wide-oriented FILE gives GRIDSOLVE_IO_ERROR.
 * - If a FILE is non-blocking, the call waits until the FILE is ready.
 * - A read that is interrupted by a signal is retried. A blocking write that is interrupted fails,
 *   because stdio may have dropped bytes.
 * - The library changes no signal handler. As with fwrite, writing to a closed pipe raises
 *   SIGPIPE. If you ignore that signal, the status is GRIDSOLVE_IO_ERROR.
 */

/**
 * Does the work of the gridsolve-minesweeper program. It reads fields from `input` until the line
 * "0 0" or the end of the input, prints their answers to `output`, and flushes `output`.
 *
 * You may use scanf and printf on the same streams before and after the call. Any text after the
 * line "0 0" stays in `input`. If a case has an error, the answers to the earlier cases are still
 * printed. Without glibc, input that cannot seek, such as a pipe, is slower to read.
 *
 * Constraints: options and error may be NULL.
 * Statuses: OK, BAD_TEXT, IO_ERROR.
 * Complexity: O(input), with memory for a few rows.
 */
gridsolve_status gridsolve_minesweeper_run(FILE *input,
                                           FILE *output,
                                           const struct gridsolve_run_options *options,
                                           struct gridsolve_diagnostic *error);

/**
 * Does the work of the gridsolve-sudoku program. It uses its arguments as
 * gridsolve_minesweeper_run does.
 *
 * If a puzzle has no solution, and the output format has a line for that case, that line is
 * printed. The format of the judge named "original" prints nothing for such a puzzle. With any
 * other format that has no such line, the call answers the remaining puzzles and then returns
 * NO_SOLUTION.
 *
 * Complexity: a search for each puzzle, in constant memory.
 */
gridsolve_status gridsolve_sudoku_run(FILE *input,
                                      FILE *output,
                                      const struct gridsolve_run_options *options,
                                      struct gridsolve_diagnostic *error);

/**
 * Does the work of the gridsolve-parity program. It uses its arguments as
 * gridsolve_minesweeper_run does.
 *
 * Complexity: O(input), with memory for one row.
 */
gridsolve_status gridsolve_parity_run(FILE *input,
                                      FILE *output,
                                      const struct gridsolve_run_options *options,
                                      struct gridsolve_diagnostic *error);

/* == Streams: where and why a call failed ====================================================== */
/* A function with a parameter `error` fills in that struct, unless you pass NULL. */

/**
 * The position and the text of an error or a warning. When a call returns GRIDSOLVE_OK, it sets
 * every field of its `error` to zero.
 */
typedef struct gridsolve_diagnostic {
  /**
   * The line number. Line 1 is where the call started to read. It is 0 if the message is not
   * about a position in the text.
   */
  uint64_t line;
  /** The column, counted in characters from 1. */
  uint64_t column;
  /** The message, as NUL-terminated UTF-8. */
  char message[240];
} gridsolve_diagnostic;

/* == Streams: options ========================================================================== */
/* All stream functions take the same options. Each function reads only the fields that apply to it. */

/** Receives a warning. The pointer is valid only until the callback returns. */
typedef void (*gridsolve_warning_callback)(const struct gridsolve_diagnostic *warning, void *user);

/**
 * The options of the stream functions. Most fields do the same as a flag of the programs. A field that
 * is 0 or NULL has its default.
 */
typedef struct gridsolve_run_options {
  /** Must be sizeof(gridsolve_run_options). The _INIT macro sets it. */
  size_t struct_size;
  /**
   * The name of a built-in judge, such as "poj2676". A text that contains '=' is instead read as the
   * TOML description of a judge, and a mistake in it is a BAD_ARGUMENT with a line and a column.
   * Default: what the program does without --judge.
   */
  const char *judge;
  /**
   * Is called for the first warning of each kind. At the end it is called once more for each kind
   * that came again, with the number of repeats.
   * Default: warnings are dropped.
   */
  gridsolve_warning_callback on_warning;
  /** Is passed to on_warning. */
  void *user;
  /**
   * A cancel flag. Once the flag is raised, the call soon returns GRIDSOLVE_CANCELLED. But a call that
   * is waiting on a blocking FILE notices the flag only when data arrives, or when a signal comes
   * whose handler was installed without SA_RESTART.
   */
  const gridsolve_cancel_flag *cancel;
  /**
   * For Sudoku: the number of threads to use, including the calling thread, up to 48.
   * Default: 1.
   */
  size_t threads;
  /**
   * For Sudoku: the most solutions to print or count for one puzzle. A puzzle that should have one
   * solution but has several gets a warning, unless this is 1.
   * Default: no limit.
   */
  uint64_t limit;
  /**
   * For Sudoku: the most guesses that the search may make for one puzzle.
   * Default: no limit.
   */
  uint64_t budget;
  /** The seed for generating, for stress tests, for shuffling and for minimising in a random order. */
  uint64_t seed;
  /**
   * For generating: the number of cases in the test.
   * Default: one case of each kind, as far as the judge allows. If other options ask for Sudokus with
   * certain properties, such as a difficulty, the default is 10.
   */
  uint64_t cases;
  /**
   * The smallest side of a case or, for Sudoku, of a box. This field, max_size and max_cases are the
   * limits, which apply to generating, validating, shrinking and stress tests.
   * Default: as in the problem statement.
   */
  uint32_t min_size;
  /**
   * The largest side of a case or, for Sudoku, of a box.
   * Default: as in the problem statement.
   */
  uint32_t max_size;
  /**
   * For generating: the percentage of cells that are mines, ones or givens. For 0 percent, use
   * GRIDSOLVE_DENSITY_NONE.
   * Default: it varies from case to case.
   */
  int32_t density;
  /** For generating and minimising Sudokus: a GRIDSOLVE_SYMMETRY_ constant. */
  int32_t symmetry;
  /** For generating Sudokus: a GRIDSOLVE_DIFFICULTY_ constant. */
  int32_t difficulty;
  /** For Sudoku: a GRIDSOLVE_TASK_ constant, which says what to print for each puzzle. */
  int32_t task;
  /** For Sudoku: a GRIDSOLVE_FORMAT_ constant, which says how to print a grid. */
  int32_t format;
  /**
   * For Sudoku: set to 1 if the input holds pencil marks, which list the candidates of every cell.
   * They may be written as --candidates prints them, or as a grid.
   */
  uint32_t pencil_marks;
  /**
   * For Sudoku: the table column or JSON key that holds the puzzles, by its name or by its number
   * from 1. This is the flag --column.
   */
  const char *column;
  /** For Sudoku: a GRIDSOLVE_INPUT_ constant, which gives the form of the input if no judge is named. */
  int32_t input;
  /** For Sudoku: GRIDSOLVE_KEEP_RECORDS, GRIDSOLVE_KEEP_GOING, or both joined with |. */
  uint32_t keep;
  /**
   * For generating and stress tests: 2 for every kind of case that the statement allows, or 1 for only
   * the ordinary kinds, which any accepted solution should pass.
   * Default: 2, except that some Sudoku judges, including the default one, leave out the puzzles that
   * defeat plain backtracking.
   */
  int32_t suite;
  /** For gridsolve_check: a GRIDSOLVE_WHITESPACE_ constant. */
  int32_t whitespace;
  /** Callbacks to read from if the function's argument `input` is NULL. */
  const struct gridsolve_stream *input_stream;
  /**
   * Callbacks to write to if the argument `output` or `report` is NULL. gridsolve_check reads the
   * output to judge from them.
   */
  const struct gridsolve_stream *output_stream;
  /** Callbacks to read from if the argument `answer` is NULL. */
  const struct gridsolve_stream *answer_stream;
  /**
   * For Sudoku: other rules, as the flags --box, --regions, --diagonal and --units give them.
   * Default: the usual rules for the size of the puzzles in the input.
   */
  const struct gridsolve_sudoku_rules *rules;
  /**
   * For Sudoku: the symbols that stand for the digits, such as "0-F". This is the flag --symbols.
   * Default: they are detected from the input.
   */
  const char *symbols;
  /**
   * For hints: the cells of the original puzzle, before the player filled any, in the same symbols as
   * the input. This is the flag --givens.
   */
  const char *givens;
  /** For rating and explaining: a GRIDSOLVE_TECHNIQUES_ constant. */
  int32_t techniques;
  /**
   * For shuffling: the number of equivalent puzzles to print for each puzzle.
   * Default: 1.
   */
  uint32_t copies;
  /**
   * For generating Sudokus: the lowest score that a puzzle may have, in tenths from 10 to 95.
   * Default: no lower limit.
   */
  uint32_t min_score;
  /**
   * For generating Sudokus: the highest score that a puzzle may have, in tenths.
   * Default: no upper limit.
   */
  uint32_t max_score;
  /**
   * The most cases in one test.
   * Default: as in the problem statement.
   */
  uint64_t max_cases;
  /**
   * For stress tests: the number of tests to generate and run.
   * Default: 100.
   */
  uint32_t runs;
  /**
   * For Minesweeper: the character that stands for a mine in the input and the output, such as '#'.
   * Default: as the judge has it.
   */
  int32_t mine;
  /**
   * For rating, explaining and hints with pencil marks: the cells that are filled so far, written as
   * a puzzle. This is the flag --entries.
   * Default: a cell with one mark counts as filled.
   */
  const char *entries;
  /**
   * For verifying: the table column or JSON key that holds the answers. This is the flag
   * --answer-column.
   * Default: one with a name such as "answer" or "response", or else the record's second grid.
   */
  const char *answer_column;
  /**
   * For stress tests: set to 1 to run your function in a child process, under the judge's limits on
   * time and memory. A crash, a call of exit, a hang or a C++ exception then becomes a verdict with a
   * shrunk input. What the function writes to memory, also through `user`, does not reach your
   * process. Windows has no fork, so there this option is a BAD_ARGUMENT.
   * Default: the function runs in your process.
   */
  uint64_t isolate;
} gridsolve_run_options;

/** Usage: `gridsolve_run_options value = GRIDSOLVE_RUN_OPTIONS_INIT;` */
#define GRIDSOLVE_RUN_OPTIONS_INIT \
  {sizeof(gridsolve_run_options), NULL, NULL, NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, \
  0, NULL, 0, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0}

/** Task: print each puzzle's solution. */
#define GRIDSOLVE_TASK_SOLVE 0
/** Task: print the number of each puzzle's solutions, as --count does. */
#define GRIDSOLVE_TASK_COUNT 1
/** Task: print the digits that each cell can still hold, as --candidates does. */
#define GRIDSOLVE_TASK_CANDIDATES 2
/** Task: print each puzzle's difficulty, as the rate subcommand does. */
#define GRIDSOLVE_TASK_RATE 3
/** Task: print the steps that solve each puzzle, one on each line, as the explain subcommand does. */
#define GRIDSOLVE_TASK_EXPLAIN 4
/** Task: print each puzzle without the givens that it does not need, as the minimize subcommand does. */
#define GRIDSOLVE_TASK_MINIMIZE 5
/** Task: print each puzzle's score, as rate --score does. */
#define GRIDSOLVE_TASK_SCORE 6
/** Task: print the next steps, or point out a mistake, as the hint subcommand does. */
#define GRIDSOLVE_TASK_HINT 7
/** Task: print each puzzle's canonical form, as the canonical subcommand does. */
#define GRIDSOLVE_TASK_CANONICAL 8
/** Task: print random puzzles that are equivalent to each puzzle, as the shuffle subcommand does. */
#define GRIDSOLVE_TASK_SHUFFLE 9
/** Task: remove needless givens in an order that the seed decides, as minimize --seed does. */
#define GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM 10
/**
 * Task: print whether the answer in each record is right, as the verify subcommand does. If any is not,
 * the call returns GRIDSOLVE_WRONG_ANSWER with the position of the first such answer.
 */
#define GRIDSOLVE_TASK_VERIFY 11
/** Format: the layout that the judge uses. */
#define GRIDSOLVE_FORMAT_DEFAULT 0
/** Format: each grid is one line. */
#define GRIDSOLVE_FORMAT_LINE 1
/** Format: each row is one line, with spaces between cells and a blank line between grids. */
#define GRIDSOLVE_FORMAT_GRID 2
/** Format: like GRIDSOLVE_FORMAT_GRID, with lines around the boxes. */
#define GRIDSOLVE_FORMAT_PRETTY 3
/** Input: the form is detected from the start of the input. */
#define GRIDSOLVE_INPUT_DETECT 0
/** Input: a count, and then that many grids of numbers. */
#define GRIDSOLVE_INPUT_COUNTED 1
/** Input: each puzzle is one line. */
#define GRIDSOLVE_INPUT_LINES 2
/** Input: each row of a puzzle is one line. */
#define GRIDSOLVE_INPUT_GRIDS 3
/** Input: CSV, TSV or a Markdown table. */
#define GRIDSOLVE_INPUT_TABLE 4
/** Input: JSON or JSON Lines. */
#define GRIDSOLVE_INPUT_JSON 5
/**
 * Copy each record of the input to the output, and add its answer as one more column or field, as
 * --keep does.
 */
#define GRIDSOLVE_KEEP_RECORDS 1
/**
 * Do not stop at a record that cannot be read or that exceeds the budget, but print "error" for it, as
 * --keep-going does. Each such failure is passed to on_warning. At the end, the call returns the status
 * and the position of the first failure.
 */
#define GRIDSOLVE_KEEP_GOING 2

/* == Streams: callbacks in place of a FILE ===================================================== */
/* Use these to read or write something other than a FILE, such as memory. Pass NULL for the FILE
 * argument, and point input_stream, output_stream or answer_stream in gridsolve_run_options to a
 * gridsolve_stream.
 */

/**
 * Your function that reads input. It waits for input, stores from 1 to `room` bytes in `buffer`,
 * and returns how many it stored. It returns 0 at the end of the input, and -1 if it fails.
 *
 * gridsolve_validate and gridsolve_check call it until it returns 0. Other functions stop calling
 * it once they have the line that ends the input, such as "0 0". To keep the text after that line
 * for yourself, deliver one line at a time. If you deliver more, the extra text is dropped with a
 * warning. If no judge is chosen and the extra text holds a Sudoku, the status is
 * GRIDSOLVE_BAD_TEXT.
 */
typedef ptrdiff_t (*gridsolve_read_callback)(char *buffer, size_t room, void *user);

/** Your function that returns nonzero if the next read would not have to wait. */
typedef int32_t (*gridsolve_ready_callback)(void *user);

/**
 * Your function that writes output. It must write all `length` bytes, and keep none of them in a
 * buffer. It returns 0 on success, or nonzero if it fails.
 */
typedef int32_t (*gridsolve_write_callback)(const char *bytes, size_t length, void *user);

/**
 * Callbacks that replace a FILE. If reading or writing fails, the library call ends with
 * GRIDSOLVE_IO_ERROR.
 */
typedef struct gridsolve_stream {
  /** May be NULL if the stream is only written. */
  gridsolve_read_callback on_read;
  /**
   * May be NULL. The library then writes out its pending answers before every read, which is
   * slow if the reads are short.
   */
  gridsolve_ready_callback is_ready;
  /** May be NULL if the stream is only read. */
  gridsolve_write_callback on_write;
  /** A pointer of your choice, which is passed to all three callbacks. */
  void *user;
} gridsolve_stream;

/* == Test data: generating, validating, checking and shrinking ================================= */
/* These functions help you to make tests for a problem and to test a solution. A "test" is one
 * input file, which holds one or more cases. The "statement" is the problem statement of the judge
 * that the options choose. The parameter `problem` is one of the next three constants.
 */

#define GRIDSOLVE_PROBLEM_MINESWEEPER 1
#define GRIDSOLVE_PROBLEM_SUDOKU 2
#define GRIDSOLVE_PROBLEM_PARITY 3

/**
 * Writes the input of one test to `output`, in the judge's format. By default the test has one
 * case of every kind that the option `suite` includes. The same options give the same bytes on
 * every CPU, and in later releases unless the changelog says otherwise.
 *
 * Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; options and error may be NULL.
 * Statuses: OK, IO_ERROR; BUDGET_SPENT as for gridsolve_sudoku_generate.
 * Complexity: O(output). For Sudoku, that of gridsolve_sudoku_generate for each case.
 */
gridsolve_status gridsolve_generate(int32_t problem,
                                    FILE *output,
                                    const struct gridsolve_run_options *options,
                                    struct gridsolve_diagnostic *error);

/** The value of the option `density` that means 0 percent. The value 0 selects the default. */
#define GRIDSOLVE_DENSITY_NONE -1
/** The value of the option `suite` that selects the library's highest suite, which is 2. */
#define GRIDSOLVE_SUITE_LATEST -1

/**
 * Reads `input` to its end, and checks that it follows the judge's statement exactly. The check
 * covers the bounds, the characters, all whitespace and the line that ends the input. If the
 * statement promises that each Sudoku has one solution, that is checked too.
 *
 * Limits that are set in the options replace those of the statement. If the options give Sudoku
 * rules, the input must have one Sudoku on each line, as gridsolve_generate writes it.
 *
 * Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; options and error may be NULL.
 * Statuses: OK, INVALID_INPUT, IO_ERROR.
 * Complexity: O(input), and a search for each Sudoku.
 */
gridsolve_status gridsolve_validate(int32_t problem,
                                    FILE *input,
                                    const struct gridsolve_run_options *options,
                                    struct gridsolve_diagnostic *error);

/**
 * Checks that `output`, which a program printed, is a correct answer to `input`. Unless `answer`
 * is NULL, checks that reference answer too. Any valid solution of a Sudoku is accepted if the
 * judge accepts any, or if the input is a puzzle collection (a file that is not in a judge's
 * format).
 *
 * The output is read as plain bytes: other encodings, and Unicode characters that only look like
 * the right ones, are wrong. It may start with a UTF-8 byte order mark, unless the whitespace must
 * be exact.
 *
 * `error` names the first wrong case and cell, and quotes the expected line and the line found.
 * Its line and column refer to `input` for INVALID_INPUT, to `answer` for INVALID_ANSWER, and to
 * `output` for WRONG_ANSWER and PRESENTATION_ERROR.
 *
 * Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; answer, options and error may be NULL.
 * Statuses: OK, WRONG_ANSWER, PRESENTATION_ERROR, INVALID_INPUT, INVALID_ANSWER, IO_ERROR.
 * Complexity: that of solving the input, plus O(output).
 */
gridsolve_status gridsolve_check(int32_t problem,
                                 FILE *input,
                                 FILE *output,
                                 FILE *answer,
                                 const struct gridsolve_run_options *options,
                                 struct gridsolve_diagnostic *error);

/** Whitespace: compare it as the chosen judge does. */
#define GRIDSOLVE_WHITESPACE_DEFAULT 0
/** Whitespace: every byte must match, including any CR and the last newline. */
#define GRIDSOLVE_WHITESPACE_EXACT 1
/** Whitespace: ignore it at the end of a line, and ignore blank lines at the end of the output. */
#define GRIDSOLVE_WHITESPACE_LINE_ENDS 2
/** Whitespace: compare only the words, and allow any whitespace between them. */
#define GRIDSOLVE_WHITESPACE_TOKENS 3

/**
 * Your function that tries a test for gridsolve_shrink. It returns nonzero if the solution that
 * you are testing still fails on this input. `text` has `length` bytes and then a NUL, and is
 * valid only until your function returns.
 */
typedef int32_t (*gridsolve_failure_callback)(const char *text, size_t length, void *user);

/**
 * Reads a failing test from `input`, makes it smaller while it still fails, and writes the result
 * to `output`. The call removes cases, rows, columns, mines, ones or givens, until removing any
 * single one would make the test pass.
 *
 * `still_fails` is first called with the whole input, rewritten in the statement's layout. If that
 * test does not fail, the status is BAD_ARGUMENT. If the input follows the statement and the
 * options' limits, so does every text that `still_fails` receives. On CANCELLED, `output` receives
 * the smallest failing test found so far, if there is one.
 *
 * Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; input has at most 16,777,216 cells and
 * 262,144 cases; user, options and error may be NULL.
 * Statuses: OK, INVALID_INPUT, IO_ERROR.
 * Complexity: a few calls of still_fails for each part of the test that remains, times log(input).
 * The memory is O(input).
 */
gridsolve_status gridsolve_shrink(int32_t problem,
                                  FILE *input,
                                  FILE *output,
                                  gridsolve_failure_callback still_fails,
                                  void *user,
                                  const struct gridsolve_run_options *options,
                                  struct gridsolve_diagnostic *error);

/* == Stress tests of your own function ========================================================= */
/* These functions call your solver on generated cases, and report the smallest that it gets wrong. */

/**
 * Your Minesweeper function. It must replace each safe cell with the digit that counts the mines
 * around it, as gridsolve_minesweeper_annotate does.
 */
typedef void (*gridsolve_minesweeper_callback)(char *field,
                                               size_t rows,
                                               size_t cols,
                                               size_t stride,
                                               void *user);

/**
 * Tests your function as the stress subcommand tests a program. The function gets every kind of case
 * in the suite, starting with small and ordinary ones. Its results are judged as by gridsolve_check,
 * and the first input that it fails is shrunk. The options give the judge, seed, runs, suite, limits
 * and rules.
 *
 * If every run passes, report gets one line that says so. Otherwise it gets the kind of case, the
 * shrunk input, the expected output, the function's output and the verdict.
 *
 * The cells lie inside a margin, so the stride is always more than the length of a row. A write up
 * to two rows or columns outside the cells is a failure. In every other run the margin holds mines,
 * so a read outside the cells gives a wrong count.
 *
 * Set the option isolate to 1, so that a crash or a hang becomes a verdict too. Otherwise the
 * function runs in your process: a crash ends your program, and a hang never returns. If the function
 * calls exit there, your program ends with status 1.
 *
 * Constraints: sizes up to 8,192; user, report, options and error may be NULL.
 * Statuses: OK; WRONG_ANSWER for any verdict, with the report's last line in error; IO_ERROR.
 * Complexity: O(the cells of all runs), and that of gridsolve_shrink after a failure.
 */
gridsolve_status gridsolve_minesweeper_stress(gridsolve_minesweeper_callback function,
                                              void *user,
                                              FILE *report,
                                              const struct gridsolve_run_options *options,
                                              struct gridsolve_diagnostic *error);

/** Your parity function. It must fill in result, as gridsolve_parity_check_i32 does. */
typedef void (*gridsolve_parity_callback)(const int32_t *cells,
                                          size_t rows,
                                          size_t cols,
                                          size_t stride,
                                          struct gridsolve_parity_result *result,
                                          void *user);

/**
 * Tests your parity function, in the same way as gridsolve_minesweeper_stress. In every other run the
 * margin holds ones.
 */
gridsolve_status gridsolve_parity_stress(gridsolve_parity_callback function,
                                         void *user,
                                         FILE *report,
                                         const struct gridsolve_run_options *options,
                                         struct gridsolve_diagnostic *error);

/**
 * Your Sudoku function. It must solve the grid in place and return GRIDSOLVE_OK. If the puzzle has no
 * solution, it returns GRIDSOLVE_NO_SOLUTION or GRIDSOLVE_CONFLICT. A judge such as hdu4069 has a
 * special answer for a puzzle with several solutions, and wants GRIDSOLVE_SEVERAL_SOLUTIONS for it.
 * Other judges treat that status as GRIDSOLVE_OK.
 * regions[row * side + column] is the number of a cell's box or region, from 0.
 */
typedef gridsolve_status (*gridsolve_sudoku_callback)(int32_t *grid,
                                                      size_t side,
                                                      size_t stride,
                                                      const uint8_t *regions,
                                                      void *user);

/**
 * Tests your Sudoku function, in the same way as gridsolve_minesweeper_stress. If the judge accepts
 * any valid solution, so does this test.
 * By default each puzzle is 9x9 and has one solution. If the option suite is 2, the last run
 * also has two puzzles on which a plain backtracking solver needs several seconds.
 */
gridsolve_status gridsolve_sudoku_stress(gridsolve_sudoku_callback function,
                                         void *user,
                                         FILE *report,
                                         const struct gridsolve_run_options *options,
                                         struct gridsolve_diagnostic *error);

/* == About the linked library ================================================================== */
/* These functions describe the library that your program runs with, which may be newer than this
 * header.
 */

/**
 * Returns the library's version as a static string, in the same form as GRIDSOLVE_VERSION.
 *
 * Complexity: O(1).
 */
const char *gridsolve_version(void);

/**
 * Returns the name of the vector instructions in use, as a static string: "avx512", "avx2", "neon"
 * or "portable". The environment variable GRIDSOLVE_BACKEND is read once, when the library first
 * needs it. Set it to "portable" to force that back end, or to "avx2" to turn AVX-512 off.
 *
 * Complexity: O(1).
 */
const char *gridsolve_backend(void);

#ifdef __cplusplus
}
#endif

#pragma pop_macro("int")
#pragma pop_macro("n")
#pragma pop_macro("row")
#pragma pop_macro("col")
#pragma pop_macro("rows")
#pragma pop_macro("cols")
#pragma pop_macro("line")

#endif /* GRIDSOLVE_H */
