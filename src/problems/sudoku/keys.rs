//! The keys that only Sudoku has in a judge's *description*, which is a file in which users define
//! their own judge (see `docs/judges.md`).
//!
//! A description starts from a built-in judge, called its *base*, and each key changes one part of
//! that judge's [`Dialect`]. [`settle`] then checks that the values agree with each other.

use super::dialect::{Dialect, Promise};
use super::style::GridLayout;
use crate::collections::{parse_box_shape, parse_symbols};
use crate::kit::GivenLimits;
use crate::kit::description::{GivenKeys, Key, Value, name_of};
use crate::kit::judge::Judge;
use crate::stream::Result;
use crate::sudoku::Rules;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::symbols::{LetterCase, NO_CELL, Symbols};

/// The values of the key `rows`.
const ROWS: &[(&str, GridLayout)] = &[
    ("spaced", GridLayout::Spaced),
    ("packed", GridLayout::Packed),
    ("one-line", GridLayout::OneLine),
];

/// The values of the key `promise`.
const PROMISES: &[(&str, Promise)] = &[
    ("unique", Promise::Unique),
    ("solvable", Promise::Solvable),
    ("nothing", Promise::Nothing),
    ("last-blanks", Promise::LastBlanks),
];

/// The characters that cannot be the blank, because the reader skips them as separators between
/// cells or as borders of boxes.
const RESERVED_CHARACTERS: &[u8] = b",;|+";

/// Each key's name and help text, and the functions that print and set its value.
pub(super) const KEYS: &[Key<Dialect>] = &[
    Key {
        name: "box",
        about: "The rows and columns of a box, such as \"2x3\".",
        get: |dialect| {
            let [rows, columns] = dialect.box_shape;
            Value::of_text(format_args!("{rows}x{columns}"))
        },
        set: |dialect, value| read_box(value).map(|shape| dialect.box_shape = shape),
    },
    Key {
        name: "symbols",
        about: "The symbols of the digits, such as \"1-9\", \"A-P\" or \"1-16\". If you change box, delete this key.",
        get: |dialect| Value::of_text(dialect.style.symbols.as_list(dialect.side())),
        set: |dialect, value| {
            read_symbols(value).map(|(symbols, _)| dialect.style.symbols = symbols)
        },
    },
    Key {
        name: "blank",
        about: "The character for a blank cell.",
        get: |dialect| Value::of_character(dialect.style.blank),
        set: |dialect, value| value.character().map(|blank| dialect.style.blank = blank),
    },
    Key {
        name: "rows",
        about: "How a grid is laid out: rows that are \"spaced\" or \"packed\", or all of it on \"one-line\".",
        get: |dialect| name_of(dialect.style.layout, ROWS),
        set: |dialect, value| value.choice(ROWS).map(|layout| dialect.style.layout = layout),
    },
    Key {
        name: "promise",
        about: "What the statement promises about each puzzle's solutions: \"unique\", \"solvable\", \"nothing\", or \"last-blanks\" (filling the last blank of a row, column or box, again and again, solves it).",
        get: |dialect| name_of(dialect.promise, PROMISES),
        set: |dialect, value| value.choice(PROMISES).map(|promise| dialect.promise = promise),
    },
    Key {
        name: "unique",
        about: "The line to print for a puzzle with exactly one solution. If it is \"\", the solution is printed.",
        get: |dialect| Value::Text(dialect.lines.unique),
        set: |dialect, value| value.optional_line().map(|line| dialect.lines.unique = line),
    },
    Key {
        name: "several",
        about: "The line to print for a puzzle with several solutions. If it is \"\", a grid is printed.",
        get: |dialect| Value::Text(dialect.lines.several),
        set: |dialect, value| value.optional_line().map(|line| dialect.lines.several = line),
    },
    Key {
        name: "none",
        about: "The line to print for a puzzle without a solution. If it is \"\", no line is printed.",
        get: |dialect| Value::Text(dialect.lines.none),
        set: |dialect, value| value.optional_line().map(|line| dialect.lines.none = line),
    },
    Key {
        name: "clash",
        about: "The line to print for a puzzle whose givens clash. If it is \"\", the key \"none\" is used.",
        get: |dialect| Value::Text(dialect.lines.clash),
        set: |dialect, value| value.optional_line().map(|line| dialect.lines.clash = line),
    },
    Key {
        name: "takes-any-solution",
        about: "Whether check accepts any valid solution, rather than only the smallest.",
        get: |dialect| Value::Boolean(dialect.takes_any_solution),
        set: |dialect, value| value.boolean().map(|takes| dialect.takes_any_solution = takes),
    },
    Key {
        name: "slow-cases",
        about: "Whether the default tests have the puzzles that are built to defeat plain backtracking.",
        get: |dialect| Value::Boolean(dialect.has_slow_cases),
        set: |dialect, value| value.boolean().map(|has| dialect.has_slow_cases = has),
    },
];

/// Parses the key `box` into rows and columns. A box needs at least two of each, since a box of one
/// row or one column would only repeat the rule for rows or for columns.
fn read_box(value: &Value) -> Result<[usize; 2]> {
    let shape = value.text().ok().and_then(|text| parse_box_shape(text.as_str()));
    let fits = |&[rows, columns]: &[usize; 2]| {
        rows >= 2 && columns >= 2 && rows.saturating_mul(columns) <= MAX_SIDE
    };
    shape.filter(fits).ok_or_else(|| {
        value.unexpected(format_args!(
            "a text such as \"2x3\", with at least 2 rows and columns and at most {MAX_SIDE} cells"
        ))
    })
}

/// Parses the key `symbols`. Returns the symbols and how many there are.
fn read_symbols(value: &Value) -> Result<(Symbols, usize)> {
    parse_symbols(value.text()?.as_str())
}

/// Completes a judge after all the keys of its description are set. Fills in the values that follow
/// from other keys, and fails if the `given` keys contradict each other.
pub(super) fn settle(judge: &mut Judge<Dialect>, given: &GivenKeys) -> Result<()> {
    let dialect = &mut judge.dialect;
    if !given.names_base() {
        // The default base is the judge `original`, which ignores line ends and prints nothing for
        // an unsolvable puzzle. That can hide a missing cell in the input, so a description
        // inherits this behaviour only if it names its base explicitly.
        judge.name = "";
        dialect.ignores_lines = false;
        dialect.may_skip_unsolvable = false;
    }
    dialect.prints_every_solution &= dialect.promise == Promise::Unique
        && dialect.lines.unique.is_empty()
        && dialect.lines.several.is_empty()
        && !dialect.takes_any_solution;
    dialect.allows_plain_backtracking &= !dialect.has_slow_cases;
    match_box_and_symbols(dialect, given)?;
    refuse_contradictions(dialect, given)?;
    judge.limits(GivenLimits::NONE).map(drop).map_err(|failure| {
        let explained = failure.with_preface("the key box sets the size of a Sudoku");
        given.blame(&["min-size", "max-size"], explained)
    })
}

/// Makes the box and the symbols agree. If the description has only one of the keys `box` and
/// `symbols`, the missing one is derived from it.
fn match_box_and_symbols(dialect: &mut Dialect, given: &GivenKeys) -> Result<()> {
    let side = dialect.side();
    let style = &mut dialect.style;
    let Some((_, count)) = given.value("symbols").map(read_symbols).transpose()? else {
        if side > 9 && style.symbols == Symbols::FROM_ONE && style.layout == GridLayout::Spaced {
            style.symbols = Symbols::NUMBERS;
        }
        return Ok(());
    };
    match Rules::usual_boxes(count) {
        _ if count == side => {}
        Some(shape) if given.value("box").is_none() => dialect.box_shape = shape,
        None if given.value("box").is_none() => {
            let reason =
                format_args!("there are {count} symbols, and no usual box has that many cells");
            return Err(given.refuse(&["symbols"], reason));
        }
        _ => {
            let reason = format_args!(
                "there are {count} symbols, but a box has {side} cells; delete the key box or the key symbols, since one of them is enough"
            );
            return Err(given.refuse(&["box", "symbols"], reason));
        }
    }
    Ok(())
}

/// Fails if the dialect has values that cannot work together, and points to the key at fault.
fn refuse_contradictions(dialect: &Dialect, given: &GivenKeys) -> Result<()> {
    let (keys, reason): (&[&str], &str) = if dialect.has_walls && dialect.box_shape != [3, 3] {
        (&["box", "symbols"], "the base judge has jigsaw puzzles, which are always 9×9")
    } else if dialect.has_walls && dialect.promise != Promise::Nothing {
        (&["promise"], "the base judge has jigsaw puzzles, so promise must be \"nothing\"")
    } else if dialect.has_box_sizes && !matches!(dialect.box_shape, [2, 2] | [3, 3]) {
        (
            &["box", "symbols"],
            "the base judge has a box size before each grid, so box must be \"2x2\" or \"3x3\"",
        )
    } else if matches!(dialect.style.symbols, Symbols::Numbers { .. })
        && dialect.style.layout == GridLayout::Packed
    {
        (
            &["symbols", "rows"],
            "packed rows have no spaces, so they cannot hold numbers of two digits",
        )
    } else if !can_be_blank(dialect) {
        let reason = format_args!(
            "{:?} cannot be the blank; set the key blank to a character other than the symbols, the digits 1 to 9, and , ; | +",
            char::from(dialect.style.blank)
        );
        return Err(given.refuse(&["box", "symbols", "blank"], reason));
    } else if dialect.promise == Promise::Nothing
        && dialect.lines.none.is_empty()
        && !dialect.may_skip_unsolvable
    {
        (
            &["promise", "none"],
            "a puzzle may have no solution, so set the key none to the line to print for it",
        )
    } else {
        return Ok(());
    };
    Err(given.refuse(keys, reason))
}

/// Returns true if the dialect's blank cannot be confused with a digit or a separator.
fn can_be_blank(dialect: &Dialect) -> bool {
    let (symbols, blank) = (dialect.style.symbols, dialect.style.blank);
    let is_symbol = match symbols {
        Symbols::Numbers { first } => blank == b'0' + first,
        Symbols::Characters(_) => {
            symbols.table_with(dialect.side(), &[], LetterCase::Either)[usize::from(blank)]
                != NO_CELL
        }
    };
    !is_symbol && !matches!(blank, b'1'..=b'9') && !RESERVED_CHARACTERS.contains(&blank)
}
