//! Generates Sudoku files for tests. A [`Writing`] is one way in which people write such a file,
//! and a [`Damage`] is one way in which a record (the text of one puzzle) can be broken.
//!
//! To test a new file format, add an entry to [`WRITINGS`]. The tests in `forms.rs` and
//! `promise.rs` build their files from that list.

use crate::random::Random;
use crate::sudoku::Rules;
use std::ops::RangeInclusive;

/// The templates for one file format.
///
/// In `record`, `%n` is replaced by the record's number, `%p` by the puzzle, `%s` by its solution,
/// and `%i` by a row of column numbers. In `head`, `%c` is replaced by one column name for each
/// cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Writing {
    head: &'static str,
    record: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
    between_records: &'static str,
    foot: &'static str,
    /// The texts that this format may use for an empty cell, separated by `|`.
    blanks: &'static str,
    /// True if a record has text around its cells, so that the reader still notices the record when
    /// all its cells are removed.
    pub is_framed: bool,
    /// True if the first record is answered before more input arrives. For tables and JSON, the
    /// reader first waits for enough records to guess the layout.
    pub is_answered_at_once: bool,
}

impl Writing {
    pub fn without_foot(self) -> Self {
        Self { foot: "", ..self }
    }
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
    is_answered_at_once: true,
};
const FRAMED: Writing = Writing { is_framed: true, ..LINES };
const TABLE: Writing = Writing { is_answered_at_once: false, ..FRAMED };
const GRIDS: Writing = Writing { between_rows: "\n", between_records: "\n", ..LINES };
const SHEET: Writing =
    Writing { between_cells: ",", blanks: "|0|.", is_answered_at_once: false, ..GRIDS };
const JSON: Writing = Writing { head: "[\n", between_records: ",\n", foot: "\n]\n", ..TABLE };

pub(super) const WRITINGS: [Writing; 33] = [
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
    Writing { head: "id,puzzle,solution\n", record: "%n,%p,%s\n", ..TABLE },
    Writing { head: "Week 1;\nsolution;puzzle\n", record: "%s;%p\n", ..TABLE },
    Writing { head: "note\tgrid\n", record: "\"a\t#%n\"\t%p\n", ..TABLE },
    Writing { head: "note,board\n", record: "\"two\nlines, \"\"quoted\"\"\",\"%p\"\n", ..TABLE },
    Writing { record: "%n,%p\n", ..TABLE },
    Writing { head: "| id | puzzle |\n|---|---|\n", record: "| %n | %p |\n", ..TABLE },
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
    Writing {
        head: "<a>",
        record: "<game id=\"%n\" data=\"%p\"/>",
        foot: "</a>",
        is_answered_at_once: false,
        ..FRAMED
    },
    Writing { record: "\"%p\"", ..JSON },
    Writing { head: "{\n", record: "\"day%n\": \"%p\"", foot: "\n}\n", ..JSON },
    Writing { record: "{\"a\": \"%s\", \"b\": {\"c\": \"%p\"}}\n", ..TABLE },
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
        is_answered_at_once: false,
        ..LINES
    },
    Writing { record: "Puzzle: %p\nSolution: %s\n", ..FRAMED },
    Writing { head: "puzzle\n", ..LINES },
    Writing { record: "Ann,%p,%n\n", ..TABLE },
];

const SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Damage {
    LostCell,
    ExtraCell,
    BadCell,
    /// The puzzle stops a little after its middle.
    Cut,
    /// All the cells are removed.
    Emptied,
    /// All the cells are replaced by one word.
    Word,
    LostRow,
    DoubledRow,
    /// Each blank is written as a character that the reader does not accept.
    UnknownBlank,
}

impl Writing {
    /// Returns the kinds of damage after which the reader can still find the later records.
    pub fn recoverable_damages(self) -> impl Iterator<Item = Damage> {
        let keep_some_cells = [Damage::LostCell, Damage::ExtraCell, Damage::BadCell, Damage::Cut];
        let remove_all_cells = [Damage::Emptied, Damage::Word];
        keep_some_cells
            .into_iter()
            .chain(remove_all_cells.into_iter().filter(move |_| self.is_framed))
    }
}

/// A generated file, and the puzzles that it holds.
pub(super) struct Sample {
    pub text: String,
    /// Each puzzle without its damage, written on one line.
    pub puzzles: Vec<String>,
    /// The lines on which the error may be reported: those of the damaged record, and the line
    /// after it, where a missing row may first be noticed.
    pub damaged_lines: RangeInclusive<u64>,
}

/// Returns a random puzzle. Each cell is its digit in the solution, and whether that digit is
/// given. The highest digit is always given, so that the reader can tell which symbols are used.
fn puzzle_of(side: usize, random: &mut Random) -> Vec<(usize, bool)> {
    let [rows, columns] = Rules::usual_boxes(side).unwrap();
    let mut digits = Vec::from_iter(1..=side);
    random.shuffle(&mut digits);
    let shift = random.below(side);
    let always_blank = 1 + random.below(side - 1);
    let cell = |(row, column)| {
        let digit = digits[(row % rows * columns + row / rows + column + shift) % side];
        (digit, digit == side || (digit != always_blank && random.below(2) == 0))
    };
    (0..side * side).map(|cell| (cell / side, cell % side)).map(cell).collect()
}

fn apply_damage(rows: &mut Vec<Vec<String>>, damage: Damage, word: &str, random: &mut Random) {
    let side = rows.len();
    let row = random.below(side);
    let column = random.below(side);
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
        Damage::LostRow => drop(rows.remove(row)),
        Damage::DoubledRow => rows.insert(row, rows[row].clone()),
        Damage::UnknownBlank => {}
    }
}

/// Generates a file of `count` puzzles with `side` cells per row. `damaged` gives the index of a
/// record to break, and how to break it.
pub(super) fn write(
    writing: Writing,
    side: usize,
    count: usize,
    damaged: Option<(usize, Damage)>,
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
    let mut text = writing.head.replace("%c", &names);
    let mut puzzles = Vec::new();
    let mut damaged_lines = 0..=0;
    for number in 0..count {
        let cells = puzzle_of(side, random);
        let spell =
            |blank: &str| {
                Vec::from_iter(cells.iter().map(|&(digit, is_given)| {
                    if is_given { symbol(digit) } else { blank.to_owned() }
                }))
            };
        puzzles.push(spell(".").join(if has_numbers { " " } else { "" }) + "\n");
        let damage = damaged.filter(|&(at, _)| at == number).map(|(_, damage)| damage);
        let blank = if damage == Some(Damage::UnknownBlank) { "§" } else { blank };
        let mut rows: Vec<Vec<String>> = spell(blank).chunks(side).map(<[_]>::to_vec).collect();
        damage.inspect(|&damage| apply_damage(&mut rows, damage, word, random));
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
            damaged_lines = first_line..=text.matches('\n').count() as u64 + 1;
        }
    }
    let line_end = ["\n", "\r\n"][random.below(2)];
    Sample { text: (text + writing.foot).replace('\n', line_end), puzzles, damaged_lines }
}

pub(super) fn every_form_and_size() -> impl Iterator<Item = (Writing, usize)> {
    WRITINGS.into_iter().flat_map(|writing| SIDES.map(|side| (writing, side)))
}
