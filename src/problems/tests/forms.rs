//! Every form, at every size, with any one record spoilt in any way: the right answers, then that
//! record's error. A new form needs only its entry in [`WRITINGS`].

use super::splits::{Pieces, assert_same_at_every_cut};
use super::sudoku::parse_first;
use super::*;
use crate::sudoku::Rules;
use std::ops::RangeInclusive;

/// In a record, `%n` is its number, `%p` its cells and `%s` its solution. Anywhere, `%c` names
/// a column for each cell, and `%i` numbers a row's.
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
    /// A record shows even when no cell of it is left.
    is_framed: bool,
}

const LINES: Writing = Writing {
    head: "",
    record: "%p\n",
    between_cells: "",
    between_rows: "",
    between_records: "",
    foot: "",
    blanks: ".|0|?|_|-|*|x|X|·",
    is_framed: false,
};
const FRAMED: Writing = Writing { is_framed: true, ..LINES };
const GRIDS: Writing = Writing { between_rows: "\n", between_records: "\n", ..LINES };
const SHEET: Writing = Writing { between_cells: ",", blanks: "|0|.", ..GRIDS };
const JSON: Writing = Writing { head: "[\n", between_records: ",\n", foot: "\n]\n", ..FRAMED };

const WRITINGS: [Writing; 30] = [
    LINES,
    Writing { head: "# a comment, with a comma\n", record: "%n %p 7.2\n", ..FRAMED },
    Writing { record: "%p %s\n", ..LINES },
    Writing { record: "Puzzle %n\n%p\n", ..LINES },
    Writing { record: "https://example.org/%n?grid=%p&x=1\n", ..FRAMED },
    Writing {
        head: "<opensudoku>\n",
        record: "<game data=\"%p\"/>\n",
        foot: "</opensudoku>\n",
        ..FRAMED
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
    Writing { head: "id,puzzle,solution\n", record: "%n,%p,%s\n", ..FRAMED },
    Writing { head: "Week 1;\nsolution;puzzle\n", record: "%s;%p\n", ..FRAMED },
    Writing { head: "note\tgrid\n", record: "\"a\t#%n\"\t%p\n", ..FRAMED },
    Writing { head: "note,board\n", record: "\"two\nlines, \"\"quoted\"\"\",\"%p\"\n", ..FRAMED },
    Writing { record: "%n,%p\n", ..FRAMED },
    Writing { head: "| id | puzzle |\n|---|---|\n", record: "| %n | %p |\n", ..FRAMED },
    Writing {
        head: "day%c\n",
        record: "day%n,%p\n",
        between_rows: ",",
        between_records: "",
        blanks: "0|.",
        ..SHEET
    },
    SHEET,
    Writing { record: "%i\n%p\n", blanks: "0", ..SHEET },
    Writing { record: "Puzzle %n;;;\n%p\n", between_cells: ";", between_records: "", ..SHEET },
    Writing { record: "%p\n", between_cells: " ", blanks: "0|.|-1", ..GRIDS },
    Writing { head: "<a>", record: "<game id=\"%n\" data=\"%p\"/>", foot: "</a>", ..FRAMED },
    Writing { record: "\"%p\"", ..JSON },
    Writing { head: "{\n", record: "\"day%n\": \"%p\"", foot: "\n}\n", ..JSON },
    Writing { record: "{\"a\": \"%s\", \"b\": {\"c\": \"%p\"}}\n", ..FRAMED },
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

const SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    LostCell,
    ExtraCell,
    BadCell,
    Cut,
    Emptied,
    Word,
}

const DAMAGES: [Damage; 6] = [
    Damage::LostCell,
    Damage::ExtraCell,
    Damage::BadCell,
    Damage::Cut,
    Damage::Emptied,
    Damage::Word,
];

/// A file, and what each of its records reads as.
struct Sample {
    text: String,
    /// As one line each.
    puzzles: Vec<String>,
    /// Those of the spoilt record, and the next, where a lost row may show.
    spoilt_lines: RangeInclusive<u64>,
}

/// A full grid, and which of its cells are given. The last digit always is, which settles the symbols.
fn puzzle_of(side: usize, random: &mut Random) -> Vec<(usize, bool)> {
    let [rows, columns] = Rules::usual_boxes(side).unwrap();
    let mut digits = Vec::from_iter(1..=side);
    random.shuffle(&mut digits);
    let (shift, always_blank) = (random.below(side), 1 + random.below(side - 1));
    let cell = |(row, column)| {
        let digit = digits[(row % rows * columns + row / rows + column + shift) % side];
        (digit, digit == side || (digit != always_blank && random.below(2) == 0))
    };
    (0..side * side).map(|cell| (cell / side, cell % side)).map(cell).collect()
}

fn spoil(rows: &mut Vec<Vec<String>>, damage: Damage, word: &str, random: &mut Random) {
    let side = rows.len();
    let (row, column) = (random.below(side), random.below(side));
    match damage {
        Damage::LostCell => drop(rows[row].remove(column)),
        Damage::ExtraCell => rows[row].insert(column, "3".into()),
        Damage::BadCell => rows[row][column] = "77".into(),
        Damage::Cut => {
            rows.truncate(side / 2 + 1);
            rows[side / 2].truncate(side - 1);
        }
        Damage::Emptied => rows.clear(),
        Damage::Word => *rows = vec![vec![word.into()]],
    }
}

fn write(
    writing: Writing,
    side: usize,
    count: usize,
    spoilt: Option<(usize, Damage)>,
    random: &mut Random,
) -> Sample {
    let blanks: Vec<&str> = writing.blanks.split('|').collect();
    let blank = blanks[random.below(blanks.len())];
    let word = if writing.blanks.contains("null") { "\"todo\"" } else { "todo" };
    let has_numbers = side > 9 && !writing.between_cells.is_empty();
    let symbol = |digit: usize| match has_numbers {
        true => digit.to_string(),
        false => char::from_digit(digit as u32, 36).unwrap().to_uppercase().to_string(),
    };
    let names = String::from_iter((0..side * side).map(|cell| format!(",c{cell}")));
    let numbers = Vec::from_iter((0..side).map(|column| column.to_string())).join(",");
    let (mut text, mut puzzles, mut spoilt_lines) =
        (writing.head.replace("%c", &names), Vec::new(), 0..=0);
    for number in 0..count {
        let cells = puzzle_of(side, random);
        let spell =
            |blank: &str| {
                Vec::from_iter(cells.iter().map(|&(digit, is_given)| {
                    if is_given { symbol(digit) } else { blank.to_owned() }
                }))
            };
        puzzles.push(spell(".").join(if has_numbers { " " } else { "" }) + "\n");
        let mut rows: Vec<Vec<String>> = spell(blank).chunks(side).map(<[_]>::to_vec).collect();
        let damage = spoilt.filter(|&(at, _)| at == number).map(|(_, damage)| damage);
        damage.inspect(|&damage| spoil(&mut rows, damage, word, random));
        let rows = Vec::from_iter(rows.iter().map(|row| row.join(writing.between_cells)))
            .join(writing.between_rows);
        let solution = String::from_iter(cells.iter().map(|&(digit, _)| symbol(digit)));
        let record = writing
            .record
            .replace("%n", &number.to_string())
            .replace("%i", &numbers)
            .replace("%s", &solution);
        text += if number > 0 { writing.between_records } else { "" };
        let first_line = text.matches('\n').count() as u64 + 1;
        text += &record.replace("%p", &rows);
        if damage.is_some() {
            spoilt_lines = first_line..=text.matches('\n').count() as u64 + 1;
        }
    }
    let line_end = ["\n", "\r\n"][random.below(2)];
    Sample { text: (text + writing.foot).replace('\n', line_end), puzzles, spoilt_lines }
}

/// A puzzle's candidates show that it was read, and not its solution or another.
fn showing() -> RunSettings<'static> {
    RunSettings { task: Task::Candidates, ..RunSettings::default() }
}

fn shown(puzzles: &[String]) -> Vec<String> {
    puzzles.iter().map(|line| run(Problem::Sudoku, line, &running(showing())).output).collect()
}

fn every_form_and_size() -> impl Iterator<Item = (Writing, usize)> {
    WRITINGS.into_iter().flat_map(|writing| SIDES.map(|side| (writing, side)))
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
fn a_spoilt_record_is_named_after_the_right_answers() {
    let random = &mut Random::new(6);
    for (writing, side) in every_form_and_size() {
        let damages = &DAMAGES[..if writing.is_framed { 6 } else { 4 }];
        for (at, damage) in damages.iter().flat_map(|&damage| [0, 1, 2].map(|at| (at, damage))) {
            let Sample { text, puzzles, spoilt_lines } =
                write(writing, side, 3, Some((at, damage)), random);
            let (mut answers, found) =
                (shown(&puzzles), run(Problem::Sudoku, &text, &running(showing())));
            let case = format!("{damage:?} in record {at}: {:?}\n{text}", found.result);
            let line = found.result.expect_err(&case).position().line;
            assert!(
                found.output == answers[..at].concat() && spoilt_lines.contains(&line),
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

/// The fast path for tables against the general one, which slow input takes.
#[test]
fn no_damaged_byte_slips_through_a_plain_row() {
    // Past the sample, of which all has arrived either way.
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

/// A source that fails once the first record is read stands for one that would block.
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
    // Tables and JSON, which come after these, wait for their sample.
    for writing in WRITINGS.into_iter().take_while(|writing| !writing.head.starts_with("id,")) {
        let Sample { text, puzzles, .. } =
            write(Writing { foot: "", ..writing }, 9, 1, None, random);
        let found =
            run_source(Problem::Sudoku, &mut Stalling(text.as_bytes()), &running(showing()));
        assert_eq!(found.output, shown(&puzzles)[0], "{text}");
    }
}
