//! Any puzzles, in any form, with any one record spoilt: the right answers, then that line's error.

use super::splits::{Pieces, assert_same_at_every_cut};
use super::sudoku::parse_first;
use super::*;
use crate::sudoku::{Options, Rules, Symmetry};
use crate::testing::for_all;
use proptest::sample::select;

/// In a record, `%n` is its number, `%p` its cells and `%s` its solution. In a head, `%c` names
/// 81 columns.
#[derive(Clone, Copy, Debug)]
struct Writing {
    head: &'static str,
    record: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
    between_records: &'static str,
    foot: &'static str,
    /// The blanks that it may use, between bars.
    blanks: &'static str,
}

const LINES: Writing = Writing {
    head: "",
    record: "%p\n",
    between_cells: "",
    between_rows: "",
    between_records: "",
    foot: "",
    blanks: ".|0|?|_|-|*|x|X|·",
};
const GRIDS: Writing = Writing { between_rows: "\n", between_records: "\n", ..LINES };
const SHEET: Writing = Writing { between_cells: ",", blanks: "|0|.", ..GRIDS };
const JSON: Writing = Writing { head: "[\n", between_records: ",\n", foot: "\n]\n", ..LINES };

const WRITINGS: [Writing; 26] = [
    LINES,
    Writing { head: "# a comment, with a comma\n", record: "%n %p 7.2\n", ..LINES },
    Writing { record: "%p %s\n", ..LINES },
    Writing { record: "Puzzle %n\n%p\n", ..LINES },
    Writing { record: "https://example.org/%n?grid=%p&x=1\n", ..LINES },
    Writing {
        head: "<opensudoku>\n",
        record: "<game data=\"%p\"/>\n",
        foot: "</opensudoku>\n",
        ..LINES
    },
    GRIDS,
    Writing { record: "Grid %n\n%p\n", between_records: "", ..GRIDS },
    Writing { record: "%p\nLevel: easy\n", between_cells: " ", ..GRIDS },
    Writing {
        record: "+---+\n| %p |\n+---+\n",
        between_cells: " ",
        between_rows: " |\n+---+\n| ",
        ..GRIDS
    },
    Writing { record: "[[%p]]\n", between_cells: " ", between_rows: "]\n [", ..GRIDS },
    Writing {
        record: "array([[%p]])\n",
        between_cells: ", ",
        between_rows: "],\n       [",
        ..GRIDS
    },
    Writing { head: "id,puzzle,solution\n", record: "%n,%p,%s\n", ..LINES },
    Writing { head: "Week 1;\nsolution;puzzle\n", record: "%s;%p\n", ..LINES },
    Writing { head: "note\tgrid\n", record: "\"a\t#%n\"\t%p\n", ..LINES },
    Writing { head: "note,board\n", record: "\"two\nlines, \"\"quoted\"\"\",\"%p\"\n", ..LINES },
    Writing { record: "%n,%p\n", ..LINES },
    Writing { head: "| id | puzzle |\n|---|---|\n", record: "| %n | %p |\n", ..LINES },
    Writing {
        head: "day%c\n",
        record: "day%n,%p\n",
        between_rows: ",",
        between_records: "",
        blanks: "0|.",
        ..SHEET
    },
    SHEET,
    Writing { record: "0,1,2,3,4,5,6,7,8\n%p\n", blanks: "0", ..SHEET },
    Writing { record: "Puzzle %n;;;;;;;;\n%p\n", between_cells: ";", between_records: "", ..SHEET },
    Writing { record: "\"%p\"", ..JSON },
    Writing {
        record: "[[%p]]",
        between_cells: ", ",
        between_rows: "],\n [",
        blanks: "0|null|\".\"",
        ..JSON
    },
    Writing { record: "{\"id\": %n, \"solution\": \"%s\", \"grid\": \"%p\"}", ..JSON },
    Writing {
        record: "{\"puzzle\": [%p]}\n",
        between_cells: ",",
        between_rows: ",",
        blanks: "0",
        ..LINES
    },
];

/// A file, and what each of its records reads as.
struct Sample {
    text: String,
    puzzles: Vec<String>,
    /// The line that holds the damage.
    spoilt_line: u64,
}

fn write(writing: Writing, count: usize, spoilt: Option<usize>, random: &mut Random) -> Sample {
    /// Marks the damage until its line is known.
    const HERE: &str = "\0";

    let blanks: Vec<&str> = writing.blanks.split('|').collect();
    let blank = blanks[random.below(blanks.len())];
    let (options, mut puzzles, mut records) = (&Options::default(), Vec::new(), Vec::new());
    let spell =
        |digits: &[u8]| String::from_iter(digits.iter().map(|&digit| char::from(b'0' + digit)));
    for number in 0..count {
        let puzzle = Rules::CLASSIC.generate(random.bits(), Symmetry::None, None, options).unwrap();
        let solution = spell(Rules::CLASSIC.solve(&puzzle, 1, options).solution.unwrap().cells());
        let digits = spell(puzzle.cells());
        let cells: Vec<String> =
            digits.chars().map(|cell| cell.to_string().replace('0', blank)).collect();
        let mut rows: Vec<Vec<String>> = cells.chunks(9).map(<[_]>::to_vec).collect();
        if spoilt == Some(number) {
            // A given goes or changes, since a row of blanks that lacks one could be a border.
            let givens: Vec<usize> = (0..81).filter(|&cell| puzzle.cells()[cell] != 0).collect();
            let cell = givens[random.below(givens.len())];
            let row = &mut rows[cell / 9];
            match random.below(3) {
                0 if row.iter().filter(|&cell| cell != blank).count() > 1 => {
                    drop(row.remove(cell % 9))
                }
                1 if !blank.is_empty() => row.insert(cell % 9, "5".into()),
                _ => row[cell % 9] = "77".into(),
            }
            row[0].insert_str(0, HERE);
        }
        let rows = Vec::from_iter(rows.iter().map(|row| row.join(writing.between_cells)));
        let record = writing.record.replace("%n", &number.to_string()).replace("%s", &solution);
        records.push(record.replace("%p", &rows.join(writing.between_rows)));
        puzzles.push(digits.replace('0', ".") + "\n");
    }
    let head =
        writing.head.replace("%c", &String::from_iter((0..81).map(|cell| format!(",c{cell}"))));
    let text = [&head, &records.join(writing.between_records), writing.foot].concat();
    let spoilt_line = text.split(HERE).next().unwrap().matches('\n').count() as u64 + 1;
    let line_end = ["\n", "\r\n"][random.below(2)];
    Sample { text: text.replace(HERE, "").replace('\n', line_end), puzzles, spoilt_line }
}

/// A minimal puzzle is printed as it was read.
fn echoing() -> RunSettings<'static> {
    RunSettings { task: Task::Minimize(Symmetry::None, None), ..RunSettings::default() }
}

#[test]
fn every_form_gives_one_answer_a_record() {
    for_all(120, (select(&WRITINGS), 2..5_usize), |(writing, count), random| {
        let Sample { text, puzzles, .. } = write(writing, count, None, random);
        assert_eq!(
            run(Problem::Sudoku, &text, &running(echoing())),
            clean(puzzles.concat()),
            "{text}"
        );
        let kept = run(
            Problem::Sudoku,
            &text,
            &running(RunSettings { keep: true, ..RunSettings::default() }),
        );
        let again = run(Problem::Sudoku, &kept.output, &running(echoing()));
        assert_eq!(again, clean(puzzles.concat()), "{}", kept.output);
        let mut rest = text.as_bytes();
        for puzzle in puzzles {
            let (first, len) =
                parse_first(rest).unwrap_or_else(|failure| panic!("{failure:?}\n{text}"));
            assert_eq!(first.unwrap(), puzzle.as_bytes()[..81], "{text}");
            rest = &rest[len..];
        }
        assert!(parse_first(rest).is_err(), "{text}");
    });
}

#[test]
fn a_spoilt_record_is_named_after_the_right_answers() {
    for_all(300, (select(&WRITINGS), 0..3_usize), |(writing, spoilt), random| {
        let Sample { text, mut puzzles, spoilt_line } = write(writing, 3, Some(spoilt), random);
        let found = run(Problem::Sudoku, &text, &running(echoing()));
        let failure = found.result.expect_err(&text);
        assert_eq!(
            (found.output, failure.position().line),
            (puzzles[..spoilt].concat(), spoilt_line),
            "{failure:?}\n{text}"
        );
        puzzles[spoilt] = "error\n".into();
        let found =
            run(Problem::Sudoku, &text, &running(RunSettings { keep_going: true, ..echoing() }));
        assert_eq!(found.output, puzzles.concat(), "{:?}\n{text}", found.result);
        assert_eq!(found.result.unwrap_err().position().line, spoilt_line, "{text}");
    });
}

#[test]
fn every_form_can_be_cut_anywhere() {
    let random = &mut Random::new(7);
    for writing in WRITINGS {
        assert_same_at_every_cut(
            Problem::Sudoku,
            write(writing, 3, Some(2), random).text.as_bytes(),
        );
    }
}

/// The fast path for tables against the general one, which slow input takes.
#[test]
fn no_damaged_byte_slips_through_a_plain_row() {
    let text = format!("id,puzzle,note\n1,{PUZZLE},a\n2,{PUZZLE},b\n3,{PUZZLE},c\n").into_bytes();
    crate::simd::on_every_backend(|| {
        for at in 101..187 {
            for &byte in b",\"\n\r #x\t\xc3" {
                let text = &[&text[..at], &[byte], &text[at + 1..]].concat();
                let slowly = &mut Pieces { text, first: None, later: 1, is_ready: false };
                let settings = &with_task(Task::Candidates);
                assert_eq!(
                    run(Problem::Sudoku, text, settings),
                    run_source(Problem::Sudoku, slowly, settings)
                );
            }
        }
    });
}

/// A source that fails once the first record is read stands for one that would block.
#[test]
fn a_whole_record_is_answered_without_the_next() {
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
    // Only a tenth row shows that numbers head the columns.
    for writing in WRITINGS.into_iter().filter(|writing| !writing.record.starts_with('0')) {
        let Sample { text, puzzles, .. } = write(Writing { foot: "", ..writing }, 1, None, random);
        let found =
            run_source(Problem::Sudoku, &mut Stalling(text.as_bytes()), &running(echoing()));
        assert_eq!(found.output, puzzles[0], "{text}");
    }
}
