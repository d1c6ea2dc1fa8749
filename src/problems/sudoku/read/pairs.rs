//! Sniffs records that hold a puzzle and someone's answer: first one of the two places, and then the
//! other beside it.

use super::layout::{Container, Layout, Place};
use super::sniff::{Request, Start, sniff};
use crate::problems::sudoku::Reading;
use crate::problems::sudoku::variant::GivenSize;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};

/// Like [`sniff`], with the place of the answers. That is [`Place::Whole`] for lines.
pub(super) fn sniff_with_answers(
    reader: &mut Reader,
    request: &Request,
) -> Result<(Start, Option<Place>)> {
    let Reading { answer_column, .. } = request.reading;
    let for_answers =
        Request { reading: Reading { column: answer_column, ..request.reading }, ..*request };
    let Start::Collection(first, None) =
        sniff(reader, if answer_column.is_some() { &for_answers } else { request })?
    else {
        return Ok((Start::Judged, None));
    };
    let (layout, start) = (&first.layout, first.start);
    let mut sniff_beside = |request: Request| {
        let request = Request { beside: Some(layout), ..request };
        Ok::<_, Failure>(match sniff(reader, &request)? {
            Start::Collection(other, _) => {
                Some(other).filter(|other| request.admits(&other.layout))
            }
            Start::Judged => None,
        })
    };
    if answer_column.is_some() {
        let puzzles = sniff_beside(*request)?;
        let puzzles = puzzles.ok_or_else(|| {
            Failure::text(start, "found no puzzles beside the answers; give --column")
        })?;
        return Ok((Start::Collection(puzzles, None), Some(layout.place)));
    }
    let given =
        GivenSize { side: Some(layout.spelling.side), symbols: Some(layout.spelling.symbols) };
    let place = match layout.container {
        Container::Lines | Container::Elements => first.has_pairs.then_some(Place::Whole),
        _ => sniff_beside(Request { given, ..for_answers })?.map(|answers| answers.layout.place),
    };
    let place = place.ok_or_else(|| no_answers(start, layout))?;
    Ok((Start::Collection(first, None), Some(place)))
}

fn no_answers(start: Position, layout: &Layout) -> Failure {
    Failure::text(
        start,
        format_args!("found no answers in the puzzles' records; give --answer-column ({layout})"),
    )
}
