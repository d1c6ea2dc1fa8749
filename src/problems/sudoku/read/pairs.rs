//! Sniffs records that hold a puzzle and someone's answer.
//!
//! The place that looks most like puzzles gives the form and the size, and the answers are sought in that.
//! Where a flag names the answers, they may be that very place, so the puzzles are then sought again.

use super::layout::{Container, Layout, Place};
use super::sniff::{Request, Sniffed, Sought, Start, sniff};
use crate::problems::sudoku::Reading;
use crate::problems::sudoku::variant::GivenSize;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};

/// Like [`sniff`], with the place of the answers. That is [`Place::Whole`] for lines.
pub(super) fn sniff_with_answers(
    reader: &mut Reader,
    request: &Request,
) -> Result<(Start, Option<Place>)> {
    let request = Request { sought: Sought::EitherGrid, ..*request };
    let Start::Collection(first, None) = sniff(reader, &request)? else {
        return Ok((Start::Judged, None));
    };
    let (layout, start) = (&first.layout, first.start);
    // Below, the side counts as given, so it must be refused here if it needs a flag.
    first.rules(&request)?;
    let column = request.reading.answer_column;
    if column.is_none() && matches!(layout.container, Container::Lines | Container::Elements) {
        let place = first.has_pairs.then_some(Place::Whole);
        let place = place.ok_or_else(|| no_answers(start, layout))?;
        return Ok((Start::Collection(first, None), Some(place)));
    }
    let (side, symbols) = (Some(layout.spelling.side), Some(layout.spelling.symbols));
    let for_answers = Request {
        sought: Sought::Answers { first: layout },
        reading: Reading { column, ..request.reading },
        given: GivenSize { side, symbols },
        ..request
    };
    let answers = sniff_place(reader, &for_answers)?.ok_or_else(|| no_answers(start, layout))?;
    let puzzles = match column {
        None => first,
        Some(_) => {
            let sought = Sought::PuzzlesBeside { answers: &answers.layout };
            sniff_place(reader, &Request { sought, ..request })?.ok_or_else(|| {
                Failure::text(start, "found no puzzles beside the answers; give --column")
            })?
        }
    };
    Ok((Start::Collection(puzzles, None), Some(answers.layout.place)))
}

/// `None` in place of the default layout that [`sniff`] gives when it finds nothing.
fn sniff_place(reader: &mut Reader, request: &Request) -> Result<Option<Sniffed>> {
    Ok(match sniff(reader, request)? {
        Start::Collection(sniffed, _) if request.admits(&sniffed.layout) => Some(sniffed),
        _ => None,
    })
}

fn no_answers(start: Position, layout: &Layout) -> Failure {
    Failure::text(
        start,
        format_args!("found no answers in the puzzles' records; give --answer-column ({layout})"),
    )
}
