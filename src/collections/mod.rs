//! Reads the Sudoku files that people keep: lines, grids, tables and JSON. The judges' formats are in
//! `problems/`, and this folder knows nothing of them.
//!
//! The sniffer looks at a sample of the input and makes one `Layout`. Three steps then obey it:
//!
//! ```text
//!     sniff(sample, flags) → Layout ─┬ container   splits the input into items
//!                                    ├ place       picks the cells' text out of an item
//!                                    └ spelling    turns that text into cells
//! ```
//!
//! `steps` runs those three, for the sniffer and for the real run alike. In the real run,
//! `record_reader` also makes sure that nothing is left in a record or between records that should
//! have had an answer. docs/sudoku.md has the four rules that all this keeps.

mod collection;
mod container;
mod extra_puzzles;
mod grid_template;
mod item;
mod keep;
mod layout;
mod likeness;
mod line;
mod named_rules;
pub(crate) mod names;
mod other_fields;
mod place;
mod plain;
mod reading;
mod record;
mod record_reader;
mod rows;
mod sniff;
mod spelling;
mod steps;
mod text_pattern;
mod titles;
mod trailing_text;
mod variant;
mod words;

pub(crate) use collection::{Collection, LastSymbol};
pub(crate) use layout::Spelling;
pub(crate) use likeness::{is_border, is_missing_value, is_rounded_number};
pub(crate) use other_fields::{OtherField, OtherFields};
pub(crate) use plain::{starts_with_plain_cells, take_plain_line};
pub(crate) use reading::{Column, Form, Reading};
pub(crate) use record::{Entry, OnRecord, Puzzle, Record, Records, Verdict};
pub(crate) use record_reader::{End, Keeping};
pub(crate) use sniff::{Request, Reserved, skip_empty_lines, skip_lines};
pub(crate) use spelling::{Speller, parse_cells};
pub(crate) use trailing_text::find_cells_in_rest;
pub(crate) use variant::{GivenSize, Variant, parse_box_shape, parse_symbols};
pub(crate) use words::runs;
