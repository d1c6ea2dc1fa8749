/* gridsolve for C++11: the C functions on what contest code has. MIT licence.
 *
 * A matrix is anything indexed as m[row][col]: int a[9][9], char s[N][M], vector<string>,
 * vector<vector<int>>, std::array, char **, a matrix_view. Its size is deduced if it has one. Text
 * counts up to its first empty row, and a row up to its NUL or line end. To use a part of a matrix,
 * or one behind a pointer, pass an area.
 *
 * "No" is a return value. A negative status is thrown as gridsolve::error, as is a matrix whose
 * size or meaning is in doubt.
 */

#ifndef GRIDSOLVE_HPP
#define GRIDSOLVE_HPP

/* Contest code defines short macros. No other name here has fewer than four letters. */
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

/* GRIDSOLVE_INLINE marks the helpers between the caller and the C library. The library answers a
 * small matrix in a few nanoseconds, and a function call for each helper would add much to that. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define GRIDSOLVE_INLINE inline __attribute__((__always_inline__))
#else
#define GRIDSOLVE_INLINE inline
#endif

/* area, matrix_view and error. */
#include "gridsolve/matrix.hpp"
/* The next three are private: they find a matrix's type and size, and hand its cells to the library. */
#include "gridsolve/containers.hpp"
#include "gridsolve/sizes.hpp"
#include "gridsolve/cells.hpp"
/* annotate and neighbour_counts. */
#include "gridsolve/minesweeper.hpp"
/* check_parity, repair_parity and encode_parity. */
#include "gridsolve/parity.hpp"
/* sudoku_rules, and sudoku_options such as a budget. */
#include "gridsolve/sudoku_grid.hpp"
/* The short way for a plain 9x9. */
#include "gridsolve/sudoku_plain.hpp"
/* solve, solve_batch, count_solutions, is_valid_sudoku and for_each_solution. */
#include "gridsolve/sudoku.hpp"
/* generate_sudoku, minimize_sudoku, rate_sudoku, explain_sudoku, hint_sudoku, canonical_sudoku and more. */
#include "gridsolve/sudoku_tools.hpp"
/* The whole programs, and generating, validating, checking and shrinking tests. */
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
