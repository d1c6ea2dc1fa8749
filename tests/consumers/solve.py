"""Solves the puzzle on standard input with the library that the argument names."""

import ctypes
import sys

library = ctypes.CDLL(sys.argv[1])
grid = ctypes.create_string_buffer(sys.stdin.buffer.read(81))
count = ctypes.c_uint64()
limit = ctypes.c_uint64(2)
status: int = library.gridsolve_sudoku_solve(grid, limit, grid, ctypes.byref(count), None)
print(status, count.value, grid.value.decode())
