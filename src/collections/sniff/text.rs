//! Guesses the layout of any input that is not JSON, from a *sample* at its start. This file finds
//! the possible layouts (*candidates*) for lines, grids and XML. `table.rs` adds those for tables,
//! and `choice.rs` picks the best.

use super::candidates::Candidates;
use super::choice::{choose, choose_on_sample, try_all};
use super::request::{Request, SAMPLE_RECORDS};
use super::table::survey_table;
use super::trial::{Sample, Sniffed, Trial};
use crate::collections::Form;
use crate::collections::container::Splitter;
use crate::collections::item::Item;
use crate::collections::layout::{Container, Extent, Header, Layout, PuzzlePlace};
use crate::collections::line::{LineKind, classify};
use crate::collections::names::count_up;
use crate::collections::place::without_remarks;
use crate::collections::words::words;
use crate::simd::bits;
use crate::stream::reader::{MAX_LINE, Reader, is_space};
use crate::stream::{Failure, Result};
use crate::sudoku::Rules;

const DELIMITERS: &[u8; 4] = b",;\t|";

/// The result of scanning the first lines of the input.
struct LineSurvey<'a> {
    candidates: Candidates<'a>,
    sample: Sample,
    /// For each of the [`DELIMITERS`], whether some line contains it.
    has_delimiter: [bool; DELIMITERS.len()],
    /// True if the scan stopped early at a puzzle, and the last line could also be a row of a
    /// table.
    may_be_table: bool,
}

/// Chooses a layout without moving the reader's cursor. Returns `None` if no layout fits.
pub(in crate::collections) fn sniff(
    reader: &mut Reader,
    request: &Request,
) -> Result<Option<Sniffed>> {
    let is_xml = reader.look_ahead(|reader| {
        let has_tag = reader.skip(is_space)? == Some('<') && reader.take_if(|_| true)?.is_some();
        Ok(has_tag
            && reader.peek()?.is_some_and(|next| next.is_ascii_alphabetic() || "?!".contains(next)))
    })?;
    let container = if is_xml { Container::Elements } else { Container::Lines };
    if request.reserved.is_none()
        && let Some(sniffed) = decide_at_first_puzzle(reader, request, container)?
    {
        return Ok(Some(sniffed));
    }
    choose_on_sample(reader, request, |reader, lines| {
        let mut survey =
            reader.look_ahead(|reader| survey(reader, request, container, lines, usize::MAX))?;
        survey.has_delimiter[0] |=
            request.reading.column.is_some() || request.reading.form == Some(Form::Table);
        let may_be_table = matches!(request.reading.form, None | Some(Form::Table)) && !is_xml;
        for (&delimiter, _) in DELIMITERS
            .iter()
            .zip(survey.has_delimiter)
            .filter(|&(_, is_there)| is_there && may_be_table)
        {
            reader.look_ahead(|reader| {
                survey_table(reader, &mut survey.candidates, delimiter, survey.sample)
            })?;
        }
        Ok((try_all(reader, &survey.candidates, survey.sample)?, survey.sample))
    })
}

/// Tries to choose a layout of lines or grids from the first puzzle alone. On a pipe, that puzzle
/// can then be answered before more input arrives. Returns `None` if a larger sample is needed.
fn decide_at_first_puzzle(
    reader: &mut Reader,
    request: &Request,
    container: Container,
) -> Result<Option<Sniffed>> {
    let mut seen = 0;
    loop {
        let survey =
            reader.look_ahead(|reader| survey(reader, request, container, SAMPLE_RECORDS, seen))?;
        if survey.sample.is_whole || survey.sample.len <= seen || survey.may_be_table {
            return Ok(None);
        }
        seen = survey.sample.len;
        let trials = try_all(reader, &survey.candidates, survey.sample)?;
        let Ok(Some(best)) = Failure::in_text(choose(&trials, request))? else { return Ok(None) };
        let score = &best.score;
        let side = best.layout.spelling.side;
        if score.puzzles == 0 && score.faults == 0 {
            continue;
        }
        let is_rival = |other: &Trial| other.layout.spelling.side != side && other.score.may_go_on;
        // Givens that break the rules suggest a wrong grid size, or a row of column numbers that
        // was read as cells. Accept them only for a 9×9 grid with no such row.
        let may_clash =
            side == Rules::CLASSIC.side() && !trials.iter().any(|trial| trial.has_header_row);
        let may_have_borders = best.has_border_like_row && best.layout.has_border_like_blanks;
        // In grids larger than 9×9, it may take a later puzzle to show whether the symbols count
        // from 0 or from 1.
        let are_symbols_open =
            side > 9 && !best.layout.are_symbols_given && !score.has_zero_or_last_digit(side);
        let is_ambiguous = are_symbols_open
            || score.faults > 0
            || best.is_weak
            || may_have_borders
            || score.has_full_grid_among_words;
        let is_certain = !is_ambiguous && (score.consistent > 0 || may_clash);
        return Ok(
            (is_certain && !trials.iter().any(is_rival)).then(|| best.to_sniffed(survey.sample))
        );
    }
}

/// Scans up to `lines` lines and collects their candidates. Empty lines and comments are not
/// counted. After `stop_after` bytes, stops at the first line that may complete a puzzle. Pass
/// `usize::MAX` to scan a complete sample.
fn survey<'a>(
    reader: &mut Reader,
    request: &'a Request,
    container: Container,
    mut lines: usize,
    stop_after: usize,
) -> Result<LineSurvey<'a>> {
    let mut survey = LineSurvey {
        candidates: Candidates::new(request),
        sample: Sample::default(),
        has_delimiter: Default::default(),
        may_be_table: false,
    };
    let splitter = &mut Splitter::new(container, false, Sample::LONGEST);
    let item = &mut Item::default();
    let mut header = None;
    // A complete sample must not end inside a quoted field. It continues to the closing quote,
    // unless the record grows longer than `MAX_LINE`.
    let mut is_in_quotes = false;
    let mut record_start = 0;
    while lines > 0
        || (is_in_quotes && stop_after == usize::MAX && survey.sample.len < record_start + MAX_LINE)
    {
        if Failure::in_text(splitter.read(reader, item))? != Ok(true) {
            survey.sample.is_whole = reader.looked_through() < Sample::LONGEST;
            break;
        }
        let was_in_quotes = is_in_quotes;
        if !was_in_quotes {
            record_start = survey.sample.len;
        }
        is_in_quotes = ends_in_quotes(&item.bytes, was_in_quotes);
        survey.sample.len = reader.looked_through();
        for (is_there, delimiter) in survey.has_delimiter.iter_mut().zip(DELIMITERS) {
            *is_there |= item.bytes.contains(delimiter);
        }
        match classify(item, container) {
            LineKind::Other => lines = lines.saturating_sub(1),
            LineKind::EndWord if !was_in_quotes => {
                survey.sample.is_whole = true;
                break;
            }
            _ => continue,
        }
        let hits_before =
            survey.candidates.all.iter().map(|candidate| candidate.hits).sum::<usize>();
        note_line(&mut survey.candidates, item, container, &mut header)?;
        let all = &survey.candidates.all;
        let is_hit = all.iter().map(|candidate| candidate.hits).sum::<usize>() > hits_before;
        let mut whole = all.iter().filter(|candidate| {
            candidate.cells() >= candidate.layout.spelling.side.pow(2)
                && !candidate.is_weak(request)
        });
        if let Some(candidate) = whole.next().filter(|_| is_hit && survey.sample.len > stop_after) {
            let text = &item.bytes[without_remarks(&item.bytes)];
            let delimiters = if candidate.layout.is_rows() { &DELIMITERS[..3] } else { DELIMITERS };
            let is_array =
                text.iter().any(|byte| b"[{(".contains(byte)) && candidate.layout.is_rows();
            survey.may_be_table = request.reading.form.is_none()
                && !is_array
                && text.iter().any(|byte| delimiters.contains(byte));
            break;
        }
    }
    Ok(survey)
}

/// Returns true if `line`, read as CSV, ends inside a quoted field. `is_open` is true if the line
/// starts inside one.
fn ends_in_quotes(line: &[u8], mut is_open: bool) -> bool {
    // A quote opens a quoted field only at the start of a field. In an escaped quote (`""`), the
    // first quote closes the field and the second opens it again.
    let mut may_open = true;
    for byte in line {
        if *byte == b'"' {
            (is_open, may_open) = (!is_open && may_open, is_open);
        } else {
            may_open = DELIMITERS[..3].contains(byte);
        }
    }
    is_open
}

/// Adds the layouts that can read `item` as a whole puzzle or as one row of a grid. Sets `header`
/// if the line may number the columns.
fn note_line(
    candidates: &mut Candidates,
    item: &Item,
    container: Container,
    header: &mut Option<Header>,
) -> Result<()> {
    let request = candidates.request;
    let text = without_remarks(&item.bytes);
    let [rows, puzzles] = candidates.sides_of(item, text.clone());
    let names = words(&item.bytes, text).map(|word| &item.bytes[word]);
    if rows != 0
        && header.is_none()
        && candidates.all.is_empty()
        && (count_up(names) || count_up(item.text().chunks(1)))
    {
        *header = Some(Header::of(item));
    }
    for (sides, extent, form) in [
        (puzzles, Extent::Puzzle, Form::Lines),
        (rows, Extent::Row(Default::default()), Form::Grids),
    ] {
        let is_allowed = request.reading.form.is_none_or(|given| given == form)
            && request.reading.column.is_none();
        let layout = Layout {
            header: header.filter(|_| form == Form::Grids),
            ..request.layout(container, PuzzlePlace::Whole, extent, request.default_spelling())
        };
        for side in bits(sides)
            .filter(|_| is_allowed && (container == Container::Lines || form == Form::Lines))
        {
            candidates
                .try_side(&layout, side, item, &|reader, layout| reader.read(layout, item))?;
        }
    }
    Ok(())
}
