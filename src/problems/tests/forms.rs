//! Tests every form of Sudoku file in `writings.rs`, at several grid sizes.
//!
//! An undamaged file must get one answer for each record. If one record is damaged, the run must
//! print the answers for the earlier records, and then report an error at the damaged record.

use super::splits::{Pieces, assert_same_at_every_cut};
use super::sudoku::parse_first;
use super::writings::{Damage, Sample, WRITINGS, every_form_and_size, write};
use super::*;

/// Returns settings that print each puzzle's candidates. Unlike a solution, the candidates show
/// whether the reader took the puzzle itself or the solved grid beside it.
pub(super) fn showing() -> RunSettings<'static> {
    RunSettings { task: Task::Candidates, ..RunSettings::default() }
}

/// Returns the output that each puzzle gets with the settings from [`showing`].
pub(super) fn shown(puzzles: &[String]) -> Vec<String> {
    puzzles.iter().map(|line| run(Problem::Sudoku, line, &running(showing())).output).collect()
}

#[test]
fn every_form_gives_one_answer_a_record() {
    let random = &mut Random::new(5);
    for (writing, side) in every_form_and_size() {
        let Sample { text, puzzles, .. } = write(writing, side, 2 + random.below(3), None, random);
        let expected = clean(shown(&puzzles).concat());
        assert_eq!(run(Problem::Sudoku, &text, &running(showing())), expected, "{text}");
        let keeping = RunSettings { task: Task::Count, limit: Some(1), keep: true, ..showing() };
        let kept = run(Problem::Sudoku, &text, &running(keeping)).output;
        assert_eq!(run(Problem::Sudoku, &kept, &running(showing())), expected, "{kept}");
        if side == 9 {
            let mut rest = text.as_bytes();
            for puzzle in puzzles {
                let (first, len) =
                    parse_first(rest).unwrap_or_else(|failure| panic!("{failure:?}\n{text}"));
                assert_eq!(first.unwrap(), puzzle.as_bytes()[..81], "{text}");
                rest = &rest[len..];
            }
            assert!(parse_first(rest).is_err(), "{text}");
        }
    }
}

#[test]
fn a_damaged_record_is_reported_after_the_earlier_answers() {
    let random = &mut Random::new(6);
    for (writing, side) in every_form_and_size() {
        let damages = writing.recoverable_damages();
        for (at, damage) in damages.flat_map(|damage| [0, 1, 2].map(|at| (at, damage))) {
            let Sample { text, puzzles, damaged_lines } =
                write(writing, side, 3, Some((at, damage)), random);
            let mut answers = shown(&puzzles);
            let found = run(Problem::Sudoku, &text, &running(showing()));
            let case = format!("{damage:?} in record {at}: {:?}\n{text}", found.result);
            let line = found.result.expect_err(&case).position().line;
            assert!(
                found.output == answers[..at].concat() && damaged_lines.contains(&line),
                "{case}"
            );
            answers[at] = "error\n".into();
            let found = run(
                Problem::Sudoku,
                &text,
                &running(RunSettings { keep_going: true, ..showing() }),
            );
            assert!(found.output == answers.concat(), "{case}\n{found:?}");
            assert_eq!(found.result.unwrap_err().position().line, line, "{case}");
        }
    }
}

#[test]
fn every_form_can_be_cut_anywhere() {
    let random = &mut Random::new(7);
    for writing in WRITINGS {
        let text = write(writing, 9, 3, Some((2, Damage::BadCell)), random).text;
        assert_same_at_every_cut(Problem::Sudoku, text.as_bytes());
    }
}

/// Compares the fast path for CSV rows with the general reader. Input that arrives one byte at a
/// time always goes to the general reader.
#[test]
fn no_damaged_byte_slips_through_a_plain_row() {
    // The layout is chosen from a sample of 64 lines. The damaged row comes after the sample, so
    // both runs choose the same layout.
    let row = format!("1,{PUZZLE},{SOLUTION}\n");
    let text = format!("id,puzzle,note\n{}", row.repeat(66)).into_bytes();
    let damaged = text.len() - 2 * row.len()..text.len() - row.len();
    crate::simd::on_every_backend(|| {
        for at in damaged.clone().step_by(3) {
            for &byte in b",\"\n\r #x.0\t\xc3" {
                let text = &[&text[..at], &[byte], &text[at + 1..]].concat();
                let slowly =
                    &mut Pieces { text, first: Some(damaged.start), later: 1, is_ready: false };
                let settings = &with_task(Task::Candidates);
                assert_eq!(
                    run(Problem::Sudoku, text, settings),
                    run_source(Problem::Sudoku, slowly, settings)
                );
            }
        }
    });
}

/// Checks that the first record is answered before more input is read. The source fails after that
/// record, at the point where a real pipe would block.
#[test]
fn a_line_or_a_grid_is_answered_without_the_next() {
    struct Stalling<'a>(&'a [u8]);

    impl Source for Stalling<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
            if self.0.is_empty() { Err(Failure::usage("stalled")) } else { self.0.read(buffer) }
        }

        fn is_ready(&mut self) -> bool {
            !self.0.is_empty()
        }
    }

    let random = &mut Random::new(8);
    for writing in WRITINGS.into_iter().filter(|writing| writing.is_answered_at_once) {
        let Sample { text, puzzles, .. } = write(writing.without_foot(), 9, 1, None, random);
        let found =
            run_source(Problem::Sudoku, &mut Stalling(text.as_bytes()), &running(showing()));
        assert_eq!(found.output, shown(&puzzles)[0], "{text}");
    }
}
