//! Benchmarks the library's solvers against simple reference code, on generated inputs.
//!
//! Set `GRIDSOLVE_PUZZLES` to a file with one puzzle on each line to add your own puzzles to the
//! Sudoku benchmarks.

#[path = "../tests/reference/mod.rs"]
mod reference;

fn main() {
    println!("back end: {}", gridsolve::backend());
    divan::main();
}

/// Benchmarks on matrices of 4096×4096 cells. Compare each time with that of `memcpy` for the same
/// element type.
#[divan::bench_group(sample_count = 30)]
mod matrices {
    use crate::reference;
    use divan::{Bencher, black_box};
    use gridsolve::parity::{self, Element, Packing};
    use gridsolve::{Shape, minesweeper};

    const SIDE: usize = 4096;
    const SHAPE: Shape = Shape { rows: SIDE, cols: SIDE, stride: SIDE };

    fn cells<T: From<u8>>(set: u8, clear: u8) -> Vec<T> {
        let is_set = |cell: u64| (cell * cell).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62 == 0;
        (0..(SIDE * SIDE) as u64)
            .map(|cell| if is_set(cell) { set } else { clear }.into())
            .collect()
    }

    #[divan::bench(types = [u8, i32])]
    fn memcpy<T: From<u8> + Copy>(bencher: Bencher) {
        let from = cells::<T>(1, 0);
        let mut to = cells::<T>(0, 1);
        bencher.bench_local(|| black_box(&mut to).copy_from_slice(&from));
    }

    #[divan::bench]
    fn annotate(bencher: Bencher) {
        let mut field = cells(b'*', b'.');
        bencher.bench_local(|| minesweeper::annotate(&mut field, SHAPE));
    }

    #[divan::bench(sample_count = 2)]
    fn annotate_plain(bencher: Bencher) {
        let field = cells(b'*', b'.');
        bencher.bench_local(|| reference::annotated(&field, SIDE, SIDE));
    }

    #[divan::bench]
    fn count(bencher: Bencher) {
        let mines = cells(1, 0);
        let mut counts = cells(0, 1);
        bencher.bench_local(|| minesweeper::count(&mines, SHAPE, &mut counts, SIDE));
    }

    #[divan::bench(types = [u8, i32])]
    fn parity_check<T: From<u8> + Element>(bencher: Bencher) {
        let matrix = cells::<T>(1, 0);
        bencher.bench_local(|| parity::check(black_box(&matrix), SHAPE, Packing::LowestBit));
    }

    #[divan::bench(sample_count = 2)]
    fn parity_check_plain(bencher: Bencher) {
        let matrix = cells::<i32>(1, 0);
        bencher.bench_local(|| {
            reference::odd_lines(SIDE, SIDE, |row, col| matrix[row * SIDE + col] & 1 == 1)
        });
    }
}

/// Benchmarks of the Rust API on the small inputs that contest problems have. A benchmark whose
/// name ends in `_loop` times the code that a user would write without the library.
/// `benches/calls.cpp` makes the same comparison for C and C++.
#[divan::bench_group(sample_size = 1000)]
mod contest_sizes {
    use divan::{Bencher, black_box};
    use gridsolve::parity::{self, Packing, Verdict};
    use gridsolve::sudoku::{Grid, Options, Rules, Symmetry};
    use gridsolve::{Shape, minesweeper};

    const SIDES: [usize; 3] = [5, 20, 70];
    const ARRAY_SIDE: usize = 104;

    fn array<T: Copy>(set: T, clear: T) -> Vec<[T; ARRAY_SIDE]> {
        let is_set = |cell: u64| (cell * cell).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62 == 0;
        let cell = |row, col| if is_set((row * ARRAY_SIDE + col) as u64) { set } else { clear };
        (0..ARRAY_SIDE).map(|row| std::array::from_fn(|col| cell(row, col))).collect()
    }

    fn shape(side: usize) -> Shape {
        Shape { rows: side, cols: side, stride: ARRAY_SIDE }
    }

    #[divan::bench(args = SIDES)]
    fn annotate(bencher: Bencher, side: usize) {
        let mut field = array(b'*', b'.');
        bencher.bench_local(|| {
            minesweeper::annotate(field.as_flattened_mut(), shape(black_box(side)))
        });
    }

    /// The field starts at `[1][1]`, so that every cell has eight neighbours in the array.
    #[divan::bench(args = SIDES)]
    fn annotate_loop(bencher: Bencher, side: usize) {
        let field = array(b'*', b'.');
        let mut answer = array(0, 0);
        bencher.bench_local(|| {
            let side = black_box(side).min(ARRAY_SIDE - 2);
            for (rows, digits) in field.windows(3).zip(&mut answer[..side]) {
                for (col, digit) in digits[..side].iter_mut().enumerate() {
                    let square = rows.iter().flat_map(|row| &row[col..col + 3]);
                    let mines: u8 = square.map(|&cell| u8::from(cell == b'*')).sum();
                    *digit = if rows[1][col + 1] == b'*' { b'*' } else { b'0' + mines };
                }
            }
            black_box(&mut answer);
        });
    }

    #[divan::bench(args = SIDES)]
    fn parity_check(bencher: Bencher, side: usize) {
        let matrix = array(1_i32, 0);
        bencher.bench_local(|| {
            let verdict =
                parity::check(matrix.as_flattened(), shape(black_box(side)), Packing::LowestBit);
            verdict == Ok(Verdict::Even)
        });
    }

    #[divan::bench(args = SIDES)]
    fn parity_check_loop(bencher: Bencher, side: usize) {
        let matrix = array(1_i32, 0);
        bencher.bench_local(|| {
            let side = black_box(side);
            let mut columns = [0; ARRAY_SIDE];
            let mut odd_rows = 0;
            for row in &matrix[..side] {
                let mut sum = 0;
                for (column, cell) in columns.iter_mut().zip(&row[..side]) {
                    *column ^= cell;
                    sum ^= cell;
                }
                odd_rows += sum & 1;
            }
            (odd_rows, columns[..side].iter().map(|column| column & 1).sum::<i32>())
        });
    }

    /// Returns a puzzle with about 40 givens. It is so easy that most of its time goes to copying
    /// the cells into and out of the solver.
    fn easy_puzzle() -> Grid {
        let rules = Rules::CLASSIC;
        let options = &Options::default();
        let puzzle = rules.generate(1, Symmetry::None, None, options).unwrap();
        let solution = rules.solve(&puzzle, 1, options).solution.unwrap();
        let source = |cell: usize| if cell % 7 < 2 { &solution } else { &puzzle };
        Grid::new(&Vec::from_iter((0..81).map(|cell| source(cell).cells()[cell]))).unwrap()
    }

    #[divan::bench]
    fn solve_grid(bencher: Bencher) {
        let puzzle = easy_puzzle();
        bencher
            .bench_local(|| Rules::CLASSIC.solve(black_box(&puzzle), 1, &Options::default()).count);
    }

    #[divan::bench]
    fn solve_text(bencher: Bencher) {
        let text: [u8; 81] = easy_puzzle().to_string().into_bytes().try_into().unwrap();
        bencher.bench_local(|| {
            gridsolve::sudoku::solve(black_box(&text), 1, &Options::default()).count
        });
    }

    #[divan::bench]
    fn check_givens(bencher: Bencher) {
        let puzzle = easy_puzzle();
        bencher.bench_local(|| Rules::CLASSIC.check_givens(black_box(&puzzle)));
    }

    #[divan::bench]
    fn check_givens_loop(bencher: Bencher) {
        let puzzle = easy_puzzle();
        bencher.bench_local(|| {
            let mut units = [0_u32; 27];
            let mut repeated = 0;
            for (row, digits) in black_box(&puzzle).cells()[..81].chunks_exact(9).enumerate() {
                for (col, &digit) in digits.iter().enumerate() {
                    for unit in [row, 9 + col, 18 + row / 3 * 3 + col / 3] {
                        repeated |= units[unit] & 1 << digit;
                        units[unit] |= 1 << digit;
                    }
                }
            }
            repeated >> 1 == 0
        });
    }
}

#[divan::bench_group(sample_count = 10)]
mod sudoku {
    use crate::reference;
    use divan::{Bencher, black_box};
    use gridsolve::sudoku::{self, Difficulty, Grid, Options, Outcome, Rules, Symmetry};

    const PUZZLES: u64 = 4000;

    fn sets() -> Vec<&'static str> {
        let own = std::env::var_os("GRIDSOLVE_PUZZLES").map(|_| "own");
        ["minimal", "hard", "ambiguous", "hard at one end"].into_iter().chain(own).collect()
    }

    fn generated(count: u64, difficulty: Option<Difficulty>) -> Vec<[u8; 81]> {
        let make = |seed| {
            Rules::CLASSIC.generate(seed, Symmetry::None, difficulty, &Options::default()).unwrap()
        };
        (0..count)
            .map(make)
            .map(|grid| std::array::from_fn(|cell| b'0' + grid.cells()[cell]))
            .collect()
    }

    fn puzzles(set: &str) -> Vec<[u8; 81]> {
        match set {
            "minimal" => generated(PUZZLES, None),
            "hard" => generated(PUZZLES, Some(Difficulty::Search)),
            "ambiguous" => generated(PUZZLES, None)
                .iter()
                .map(|cells| std::array::from_fn(|i| if i < 9 { b'0' } else { cells[i] }))
                .collect(),
            "hard at one end" => {
                [generated(100, Some(Difficulty::Singles)).repeat(1500), puzzles("hard").repeat(4)]
                    .concat()
            }
            _ => {
                let path = std::env::var_os("GRIDSOLVE_PUZZLES").unwrap();
                let text = std::fs::read(path).expect("cannot read GRIDSOLVE_PUZZLES");
                let lines = text
                    .split(|&byte| byte == b'\n')
                    .filter_map(|line| line.first_chunk().copied());
                lines.filter(|cells| Grid::from_text(cells).is_ok()).collect()
            }
        }
    }

    /// Times the simple reference solver. It gets only the first 100 puzzles, so compare puzzles
    /// per second instead of total times.
    #[divan::bench(args = sets(), sample_count = 1)]
    fn plain(bencher: Bencher, set: &str) {
        let grids: Vec<Grid> =
            puzzles(set).iter().take(100).map(|cells| Grid::from_text(cells).unwrap()).collect();
        bencher.counter(grids.len()).bench(|| {
            grids
                .iter()
                .map(|grid| reference::solutions(3, grid.cells(), 2, false).len())
                .sum::<usize>()
        });
    }

    #[divan::bench(args = sets())]
    fn single(bencher: Bencher, set: &str) {
        let puzzles = puzzles(set);
        bencher.counter(puzzles.len()).bench(|| {
            puzzles
                .iter()
                .map(|cells| sudoku::solve(cells, 2, &Options::default()).count)
                .sum::<u64>()
        });
    }

    #[divan::bench(args = sets(), consts = [1, 2])]
    fn batch_on_threads<const THREADS: usize>(bencher: Bencher, set: &str) {
        let puzzles = puzzles(set);
        let mut options = Options::default();
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        options.threads = THREADS;
        bencher
            .counter(puzzles.len())
            .bench_local(|| sudoku::solve_batch(&puzzles, 2, &mut outcomes, &options));
    }

    #[divan::bench]
    fn count_a_million() -> u64 {
        sudoku::solve(black_box(&[b'.'; 81]), 1_000_000, &Options::default()).count
    }

    #[divan::bench(args = [3, 4], sample_count = 200, sample_size = 1)]
    fn generate_minimal(bencher: Bencher, box_size: usize) {
        let mut seeds = 0..;
        bencher.bench_local(|| {
            Rules::boxes(box_size, box_size).unwrap().generate(
                seeds.next().unwrap(),
                Symmetry::None,
                None,
                &Options::default(),
            )
        });
    }
}

/// Compares the general engine, which solves Sudoku under any rules, with the dancing links
/// algorithm. Both look for up to 2 solutions of each of 2,500 minimal jigsaw puzzles.
#[divan::bench_group(sample_count = 5)]
mod jigsaws {
    use crate::reference::dancing_links;
    use divan::Bencher;
    use gridsolve::sudoku::{Grid, Options, Rules, Symmetry};

    /// Returns each puzzle together with its layout, which gives the region number of every cell.
    fn puzzles() -> Vec<(Vec<u8>, Grid)> {
        let make = |seed| {
            let mut names: Vec<u8> = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3).collect();
            reshape(&mut names, seed);
            let rules = Rules::regions(&names).unwrap();
            (names, rules.generate(seed, Symmetry::None, None, &Options::default()).unwrap())
        };
        (0..2500).map(make).collect()
    }

    /// Turns the usual boxes in `names` into irregular regions. Two cells swap regions if they have
    /// the same digit in one solved grid, and each is next to a cell of its new region. That grid
    /// stays valid, so the new layout has a solution.
    fn reshape(names: &mut [u8], seed: u64) {
        let rules = Rules::boxes(3, 3).unwrap();
        let options = &Options::default();
        let puzzle = rules.generate(seed, Symmetry::None, None, options).unwrap();
        let full = rules.solve(&puzzle, 1, options).solution.unwrap();
        for (a, b) in (0..81_usize).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let is_beside =
                |a: usize, b: usize| (a / 9).abs_diff(b / 9) + (a % 9).abs_diff(b % 9) == 1;
            let touches =
                |cell, name| (0..81).any(|other| names[other] == name && is_beside(cell, other));
            if full.cells()[a] == full.cells()[b] && touches(a, names[b]) && touches(b, names[a]) {
                names.swap(a, b);
            }
        }
    }

    fn time(bencher: Bencher, count: impl Fn(&[u8], &Grid) -> usize) {
        let puzzles = puzzles();
        bencher.counter(puzzles.len()).bench_local(|| {
            assert!(puzzles.iter().all(|(names, puzzle)| count(names, puzzle) == 1));
        });
    }

    #[divan::bench]
    fn engine(bencher: Bencher) {
        time(bencher, |names, puzzle| {
            Rules::regions(names).unwrap().solve(puzzle, 2, &Options::default()).count as usize
        });
    }

    #[divan::bench]
    fn plain(bencher: Bencher) {
        time(bencher, |names, puzzle| {
            let units = dancing_links::units(names);
            let masks = dancing_links::masks(puzzle.cells());
            dancing_links::solutions(&units, &masks, 2).len()
        });
    }
}
