//! Reads *collections*: the Sudoku files that people keep, written as lines, grids, tables or JSON.
//! The input formats of online judges are read in `problems/`, and this folder does not know them.
//!
//! The *sniffer* (`sniff`) looks at a sample from the start of the input and chooses one `Layout`,
//! which describes how the file is written. Three steps then follow that layout:
//!
//! ```text
//!     sniff(sample, flags) → Layout ─┬ container   splits the input into items
//!                                    ├ place       picks the cells' text out of an item
//!                                    └ spelling    turns that text into cells
//! ```
//!
//! An *item* is a line, a table row, an XML element or a JSON value. A *record* is the part of the
//! input that gets one answer. It is one item, or several items if each holds one row of a grid.
//!
//! `steps` runs the three steps, both when the sniffer tries a layout and when the file is really
//! read. In the real run, `record_reader` also checks that no puzzle is left without an answer,
//! inside a record or between records. docs/sudoku.md lists the four rules that this folder
//! follows.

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
pub(crate) use record::{OnRecord, Puzzle, Record, RecordContent, Records, StatusLine};
pub(crate) use record_reader::{End, Keeping};
pub(crate) use sniff::{Request, Reserved, skip_empty_lines, skip_lines};
pub(crate) use spelling::{Speller, parse_cells};
pub(crate) use trailing_text::find_cells_in_rest;
pub(crate) use variant::{GivenSize, Variant, parse_box_shape, parse_symbols};
pub(crate) use words::runs;
