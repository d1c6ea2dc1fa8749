/* gridsolve for C++11: the functions of gridsolve.h, for the arrays and containers that contest
 * code uses. MIT licence.
 *
 * A matrix is anything that is indexed as m[row][col]: int a[9][9], char s[N][M], vector<string>,
 * vector<vector<int>>, std::array, char ** or a matrix_view. Its size is deduced if the type has
 * one. A matrix of text ends at its first empty row, and each row ends at a NUL or a line end. To
 * use only a part of a matrix, or a matrix behind a pointer, also pass an `area`.
 *
 * An answer of "no", such as a Sudoku without a solution, is a return value. An error (a negative
 * status in C) is thrown as gridsolve::error. A call also throws if the size of a matrix, or the
 * meaning of its cells, is ambiguous.
 *
 * This header needs exceptions. If you compile with -fno-exceptions, use gridsolve.h instead.
 *
 * The rules at the top of gridsolve.h for threads apply here too. In particular, stop a thread that
 * is inside a call with the cancel flag, and never with pthread_cancel. */

#ifndef GRIDSOLVE_HPP
#define GRIDSOLVE_HPP

/* Contest code often defines short macros, such as `#define int long long` or `#define N 105`.
 * The names below are undefined here and restored at the end of the file. Every other name that
 * this header declares has at least four letters, so that shorter macros cannot clash with it. */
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
#include <utility>
#include <vector>

/* GRIDSOLVE_INLINE forces inlining of the helpers between your code and the C library. The library
 * answers a small matrix in a few nanoseconds, so a call for each helper would be a large cost. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define GRIDSOLVE_INLINE inline __attribute__((__always_inline__))
#else
#define GRIDSOLVE_INLINE inline
#endif

/* area, matrix_view and error. */
#include "gridsolve/matrix.hpp"
/* The next three parts are private. They find a matrix's type and size, and pass its cells to the
 * C library. */
#include "gridsolve/containers.hpp"
#include "gridsolve/sizes.hpp"
#include "gridsolve/cells.hpp"
/* annotate and neighbour_counts. */
#include "gridsolve/minesweeper.hpp"
/* check_parity, repair_parity and encode_parity. */
#include "gridsolve/parity.hpp"
/* sudoku_rules, and sudoku_options such as a budget. */
#include "gridsolve/sudoku_grid.hpp"
/* Private: the fast path for a 9x9 Sudoku with the usual rules. */
#include "gridsolve/sudoku_plain.hpp"
/* solve, solve_batch, count_solutions, is_valid_sudoku and for_each_solution. */
#include "gridsolve/sudoku.hpp"
/* generate_sudoku, minimize_sudoku, sudoku_marks, rate_sudoku, explain_sudoku, hint_sudoku,
 * canonical_sudoku and shuffle_sudoku. */
#include "gridsolve/sudoku_tools.hpp"
/* run_minesweeper, run_sudoku, run_parity, generate_test, validate_test, check_output and
 * shrink_test, which work on C++ streams. */
#include "gridsolve/streams.hpp"
/* stress_minesweeper, stress_parity and stress_sudoku. */
#include "gridsolve/stress.hpp"

#undef GRIDSOLVE_INLINE

#pragma pop_macro("int")
#pragma pop_macro("row")
#pragma pop_macro("col")
#pragma pop_macro("rows")
#pragma pop_macro("cols")
#pragma pop_macro("long")
#pragma pop_macro("line")
#pragma pop_macro("write")

#endif /* GRIDSOLVE_HPP */
