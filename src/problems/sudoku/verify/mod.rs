//! Finds and grades the answers for the command `verify`. Each record of its input holds a puzzle
//! and someone's answer to that puzzle.
//!
//! The reader provides the text of the record's other fields. `place.rs` chooses the field that
//! holds the answers, once for the whole input, with help from `field_names.rs`. For each record,
//! `attempt.rs` reads that field, and uses `grids_in_text.rs` to find the last grid in it.
//! `grade.rs` then compares that grid with the puzzle.

mod attempt;
mod field_names;
mod grade;
mod grids_in_text;
mod place;

pub(super) use attempt::Attempt;
pub(super) use field_names::is_answer_field;
pub(super) use grade::Grade;
pub(super) use place::AnswerPlace;
