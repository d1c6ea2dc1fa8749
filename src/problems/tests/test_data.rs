//! Tests of `generate`, which makes test input, and `validate`, which checks input against the
//! problem statement.

use super::*;
use crate::simd::on_every_backend;
use crate::sudoku::{Difficulty, Symmetry};

pub(super) fn validate(problem: Problem, input: &str, settings: &Settings) -> Result<()> {
    problem.with_statement(settings, |problem| problem.validate(&mut input.as_bytes()))
}

pub(super) fn seeded(seed: u64) -> Recipe {
    Recipe { seed, ..Recipe::default() }
}

fn ordinary<'a>(settings: &Settings<'a>) -> Settings<'a> {
    Settings { recipe: Recipe { suite: Some(Suite::Ordinary), ..settings.recipe }, ..*settings }
}

pub(super) fn cause(result: Result<()>) -> Option<Cause> {
    result.err().map(|failure| failure.cause)
}

pub(super) fn for_every_judge(mut test: impl FnMut(Problem, &Settings)) {
    for problem in PROBLEMS {
        problem
            .judges()
            .into_iter()
            .for_each(|(judge, _)| test(problem, &Settings { recipe: seeded(5), ..judged(judge) }));
    }
}

#[test]
fn generated_input_is_valid_and_any_stray_byte_is_not() {
    let random = &mut Random::new(1);
    for_every_judge(|problem, settings| {
        let text = generated(problem, settings);
        assert_eq!(validate(problem, &text, settings), Ok(()), "{:?}", settings.judge_name());
        let text = generated(problem, &ordinary(settings));
        assert_eq!(validate(problem, &text, settings), Ok(()), "{:?}", settings.judge_name());
        if settings.judge_name() == Some("luogu1784") {
            return;
        }
        for stray in [' ', '\n', '\r', 'x', '\u{feff}'] {
            let mut damaged = text.clone();
            let at = random.below(text.len() + 1);
            damaged.insert(at, stray);
            let failure = validate(problem, &damaged, settings).unwrap_err();
            let line = text[..at].matches('\n').count() as u64 + 1;
            assert!(
                failure.cause == Cause::InvalidInput
                    && (line..line + 3).contains(&failure.position().line)
            );
        }
        assert_eq!(cause(validate(problem, text.trim_end(), settings)), Some(Cause::InvalidInput));
    });
}

#[test]
fn validate_checks_input_against_the_statement() {
    let empty = "000000000\n".repeat(9);
    let cases: [(_, _, String, _); 16] = [
        (Problem::Minesweeper, "luogu2670", "1 2\n*.\n".into(), Some("'*' or '?'")),
        (Problem::Minesweeper, "luogu2670", "1 1\n?\n0 0\n".into(), Some("end of the input")),
        (Problem::Sudoku, "luogu1784", spaced(PUZZLE).replace('\n', " \n").trim_end().into(), None),
        (Problem::Sudoku, "luogu1784", spaced(PUZZLE).replace('\n', "  \n"), Some("a space")),
        (Problem::Sudoku, "boj2239", empty.clone(), None),
        (Problem::Sudoku, "spoj-sudoku", "11\n".into(), Some("from 0 to 10")),
        (Problem::Sudoku, "poj2918", format!("1\n{}", rows(PUZZLE, "", "0")), Some("last blank")),
        (
            Problem::Sudoku,
            "poj2918",
            format!("1\n{}", rows(SOLUTION, "", "0").replace('5', "0")),
            None,
        ),
        (Problem::Minesweeper, "lanqiao", "101 1\n".into(), Some("from 1 to 100")),
        (Problem::Minesweeper, "lanqiao", "1 0\n\n0 0\n".into(), Some("from 1 to 100")),
        (Problem::Minesweeper, "lanqiao", "01 1\n*\n0 0\n".into(), Some("leading zero")),
        (Problem::Parity, "poj2260", "1\n2\n0\n".into(), Some("0 or 1")),
        (Problem::Parity, "poj2260", "1\n1\n".into(), Some("terminating 0")),
        (Problem::Sudoku, "poj3074", ".".repeat(81) + "\nend\n", Some("more than one solution")),
        (Problem::Sudoku, "poj2676", format!("1\n11{}", &empty[2..]), Some("clash")),
        (Problem::Sudoku, "poj2676", format!("1\n{empty}"), None),
    ];
    for (problem, judge, input, says) in cases {
        let failure = validate(problem, &input, &judged(judge)).err();
        assert_eq!(
            failure.as_ref().map(|failure| failure.message().contains(says.unwrap())),
            says.map(|_| true),
            "{failure:?}"
        );
    }
}

#[test]
fn the_ordinary_suite_has_the_extreme_sizes_and_every_verdict() {
    for seed in 0..10 {
        let settings = &ordinary(&Settings { recipe: seeded(seed), ..Settings::default() });
        let fields = format!("\n{}", generated(Problem::Minesweeper, settings));
        assert!(["\n1 1\n", "\n100 100\n"].iter().all(|header| fields.contains(header)));
        let matrices = format!("\n{}", generated(Problem::Parity, settings));
        let verdicts = run(Problem::Parity, &matrices, settings).output;
        assert!(["OK", "Change", "Corrupt"].iter().all(|verdict| verdicts.contains(verdict)));
        assert!(matrices.contains("\n99\n") && matrices.contains("\n1\n"));
    }
}

fn fingerprint(text: String) -> u32 {
    text.bytes().fold(0, |hash, byte| hash.wrapping_mul(16_777_619) ^ u32::from(byte))
}

/// Users store seeds and expect the same test from them in every release. If this test fails, undo
/// the change to the generator. Do not update the numbers.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    on_every_backend(|| {
        let mut found = Vec::new();
        for_every_judge(|problem, settings| {
            let recipe = Recipe { suite: Some(Suite::Full), ..settings.recipe };
            found.push(fingerprint(generated(problem, &Settings { recipe, ..*settings })))
        });
        assert_eq!(
            found,
            [
                3808958940, 3808958940, 3808958940, 289083183, 3275096455, 3808958940, 13224527,
                1304918718, 1878853669, 2728070888, 2797343162, 796702674, 246559489, 1526006618,
                2553404122, 558947434, 2728070888, 4057683588, 2352695299, 1488964482, 1488964482,
                1488964482, 1488964482, 4010073123
            ]
        );
    });
}

#[test]
fn a_seed_of_the_ordinary_suite_always_gives_the_same_bytes() {
    let mut found = Vec::new();
    for_every_judge(|problem, settings| {
        found.push(fingerprint(generated(problem, &ordinary(settings))))
    });
    assert_eq!(
        found,
        [
            3229860891, 3229860891, 3229860891, 2965793257, 492684464, 3229860891, 49511472,
            83906025, 1301397426, 2728070888, 1699743256, 3032699651, 1628367977, 2354239991,
            4011401433, 558947434, 2728070888, 4057683588, 1018417634, 2223306742, 2223306742,
            2223306742, 2223306742, 1304627415
        ]
    );
}

#[test]
fn a_seed_with_a_density_or_a_difficulty_always_gives_the_same_bytes() {
    use Symmetry::{Diagonal, Mirror, Rotate90, Rotate180};

    let two = Settings { recipe: Recipe { cases: Some(2), ..seeded(0) }, ..Settings::default() };
    let dense = &Settings { recipe: Recipe { density: Some(40), ..two.recipe }, ..two };
    let graded = |(level, symmetry)| {
        let puzzles = GenerateSettings { difficulty: Some(level), symmetry, ..two.puzzles };
        fingerprint(generated(Problem::Sudoku, &Settings { puzzles, ..two }))
    };
    on_every_backend(|| {
        let found = PROBLEMS.map(|problem| fingerprint(generated(problem, dense)));
        assert_eq!(found, [354825270, 566945555, 1619683402]);
        let symmetries = [Symmetry::None, Rotate90, Mirror, Rotate180, Diagonal];
        let found = Vec::from_iter(Difficulty::ALL.into_iter().zip(symmetries).map(graded));
        assert_eq!(found, [2645020433, 286280812, 1815899796, 2621044637, 702216486]);
    });
}

#[test]
fn a_seed_of_a_variant_always_gives_the_same_bytes() {
    let variants = [([2, 3], false), ([3, 3], true), ([3, 4], false), ([5, 5], false)];
    let found = variants.map(|(shape, has_diagonals)| {
        let variant = Variant { box_shape: Some(shape), has_diagonals, ..Default::default() };
        let puzzles = GenerateSettings { variant, ..GenerateSettings::default() };
        let recipe = Recipe { cases: Some(1), ..seeded(5) };
        fingerprint(generated(
            Problem::Sudoku,
            &Settings { puzzles, recipe, ..Settings::default() },
        ))
    });
    assert_eq!(found, [2014800716, 1098172716, 2880247993, 912635883]);
}

/// Parses parity input. Returns each matrix's side, and the indices of its rows and columns that
/// have an odd sum.
fn odd_lines(text: &str) -> Vec<(usize, [Vec<usize>; 2])> {
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let next_matrix = || {
        let side = numbers.next().filter(|&side| side > 0)?;
        let cells: Vec<_> = numbers.by_ref().take(side * side).collect();
        let odd = |[along, across]: [usize; 2]| {
            let sum =
                |line: usize| (0..side).map(|at| cells[line * across + at * along]).sum::<usize>();
            (0..side).filter(|&line| sum(line) % 2 == 1).collect()
        };
        Some((side, [[1, side], [side, 1]].map(odd)))
    };
    std::iter::from_fn(next_matrix).collect()
}

#[test]
fn the_full_suite_has_every_pair_of_counts_at_both_ends_of_the_largest_matrix() {
    let in_one_file =
        generated(Problem::Parity, &Settings { recipe: seeded(3), ..Settings::default() });
    let single = |seed| Settings { recipe: seeded(seed), ..judged("original-single") };
    let in_many = (100..163).flat_map(|seed| odd_lines(&generated(Problem::Parity, &single(seed))));
    for matrices in [odd_lines(&in_one_file), in_many.collect()] {
        for (rows, cols) in (0..25).map(|pair| (pair / 5, pair % 5)).filter(|(r, c)| r % 2 == c % 2)
        {
            for end in [0, 98] {
                let fits = |lines: &[usize], count| {
                    lines.len() == count && (count == 0 || lines.contains(&end))
                };
                let is_wanted = |(side, odd): &(_, [Vec<_>; 2])| {
                    *side == 99 && fits(&odd[0], rows) && fits(&odd[1], cols)
                };
                assert!(matrices.iter().any(is_wanted), "{rows} {cols} {end}");
            }
        }
    }
}

#[test]
fn only_the_full_suite_defeats_backtracking_and_only_if_the_judge_allows_it() {
    /// Returns true if plain backtracking solves `grid` within `left` steps.
    fn ends(grid: &mut [u8], left: &mut u32) -> bool {
        let Some(cell) = grid.iter().position(|&digit| digit == b'0') else { return true };
        let is_peer = |other: usize| {
            other / 9 == cell / 9
                || other % 9 == cell % 9
                || (other / 27, other % 9 / 3) == (cell / 27, cell % 9 / 3)
        };
        let taken = (0..81)
            .filter(|&other| is_peer(other))
            .fold(0, |set, other| set | 1 << (grid[other] - b'0'));
        for digit in (1..=9).filter(|digit| taken >> digit & 1 == 0) {
            grid[cell] = b'0' + digit;
            *left = left.saturating_sub(1);
            if *left > 0 && ends(grid, left) {
                return true;
            }
        }
        grid[cell] = b'0';
        false
    }

    let slow_ones = |judge, suite, seeds, left| {
        let text = |seed| {
            generated(
                Problem::Sudoku,
                &Settings { recipe: Recipe { suite, ..seeded(seed) }, ..judged(judge) },
            )
        };
        let grids = (0..seeds).map(|seed| text(seed).replace([' ', '\n'], "").into_bytes());
        grids.filter(|grid| !ends(&mut grid.clone(), &mut { left })).count()
    };
    assert!(slow_ones("luogu1784", Some(Suite::Full), 2, 3_000_000) > 0);
    assert_eq!(slow_ones("luogu1784", Some(Suite::Ordinary), 32, 100_100), 0);
    assert_eq!(slow_ones("boj2239", Some(Suite::Full), 32, 100_100), 0);
}

#[test]
fn the_default_suite_lacks_slow_puzzles_only_where_accepted_solutions_fail_them() {
    let mut lacking = Vec::new();
    for_every_judge(|problem, settings| {
        let suite = problem.with_statement(settings, |problem| Ok(problem.usual_suite())).unwrap();
        if suite == Suite::Quick {
            let recipe = Recipe { suite: Some(suite), ..settings.recipe };
            assert_eq!(
                generated(problem, settings),
                generated(problem, &Settings { recipe, ..*settings })
            );
            lacking.extend(settings.judge_name().map(str::to_owned));
        }
    });
    assert_eq!(lacking, ["original", "poj2676", "hdu1426", "luogu1784"]);
}

#[test]
fn only_the_full_suite_has_givens_that_clash() {
    let full = &Settings { recipe: seeded(2), ..judged("uva989") };
    let found = [full, &ordinary(full)].map(|settings| {
        let answered = run(Problem::Sudoku, generated(Problem::Sudoku, settings), settings);
        let has_clash = answered.warnings.iter().any(|warning| warning.message.contains("clash"));
        (has_clash, answered.output.contains("NO SOLUTION"))
    });
    assert_eq!(found, [(true, true), (false, true)]);
}

#[test]
fn other_densities_and_difficulties_give_other_solutions() {
    let solutions = |difficulty, density| {
        let recipe = Recipe { density, ..seeded(1) };
        let puzzles = GenerateSettings {
            difficulty,
            format: Some(GridFormat::Line),
            ..GenerateSettings::default()
        };
        let text = generated(Problem::Sudoku, &Settings { recipe, puzzles, ..Settings::default() });
        run(Problem::Sudoku, text, &Settings::default()).output
    };
    let book = [
        solutions(None, None),
        solutions(Some(Difficulty::Singles), None),
        solutions(None, Some(50)),
    ]
    .concat();
    assert_eq!(book.lines().collect::<std::collections::HashSet<_>>().len(), 30);
}
