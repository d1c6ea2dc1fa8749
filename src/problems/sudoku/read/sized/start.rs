//! Tells the side and the symbols of a collection from its first puzzle.
//!
//! Without a flag, whatever can be read as 9×9 is left to those readers.

use super::alphabet::{Alphabet, Survey};
use super::marks::Marks;
use super::scanner::{Fit, Found, Scanner};
use super::{Size, blank_of_strokes, is_stroke};
use crate::problems::sudoku::Form;
use crate::problems::sudoku::read::cells::Notation;
use crate::problems::sudoku::read::form::Start;
use crate::problems::sudoku::read::record::Content;
use crate::problems::sudoku::read::syntax::{Line, Syntax, any_form};
use crate::problems::sudoku::read::table::{close_quote, is_numbered_header};
use crate::problems::sudoku::read::text::Text;
use crate::problems::sudoku::read::{ReadOptions, counted, grids, json};
use crate::problems::sudoku::symbols::Symbols;
use crate::problems::sudoku::variant::{GivenSize, unusual_side};
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use crate::sudoku::Rules;
use crate::sudoku::grid::MAX_SIDE;

/// Past this, a side is not even named in an error.
const LARGEST_SIDE: usize = 64;

/// A record of any side is shorter. A counted file may be one endless line.
const LONGEST_LINE: usize = 16 << 10;

/// The first puzzle must start within so many characters.
const LONGEST_HEADING: usize = 1 << 20;

/// `None` if the readers for 9×9 are to have the input.
#[inline(never)]
pub(crate) fn detect(
    reader: &mut Reader,
    options: &ReadOptions,
    given: GivenSize,
) -> Result<Option<Start>> {
    let (form, is_given) = (options.reading.form, given.is_other_than_classic());
    let is_classic = options.notation == Notation::Marks || (given.side.is_some() && !is_given);
    if is_classic || form == Some(Form::Counted) || (form == Some(Form::Json) && !is_given) {
        return Ok(None);
    }
    let mut look = Look { text: Text::default(), scanner: Scanner::default(), given };
    let first = reader.look_ahead(|reader| look.first_puzzle(reader))?;
    let may_be_counted =
        form.is_none() && options.reading.column.is_none() && given.symbols.is_none();
    let side = given.side.unwrap_or(9);
    Ok(match first {
        _ if is_given && (form == Some(Form::Json) || matches!(first, First::Json)) => {
            return Err(Failure::usage("JSON is read only as 9×9, with the digits 1 to 9"));
        }
        First::Count if is_given && may_be_counted => Some(Start::Judged),
        First::Puzzle(size)
            if !is_given
                && may_be_counted
                && size.side < 9
                && counted::outgrows(reader, size.side)? =>
        {
            None
        }
        First::Puzzle(size) => Some(Start::Sized(size)),
        _ if is_given => {
            Some(Start::Sized(Size::plain(side, given.symbols.unwrap_or(Symbols::FROM_ONE))))
        }
        _ => None,
    })
}

enum First {
    Puzzle(Size),
    /// A short number alone, or no input at all.
    Count,
    Json,
    Other,
}

struct Look {
    text: Text,
    scanner: Scanner,
    given: GivenSize,
}

impl Look {
    /// False at the end of the input, and at a line that is too long.
    fn read_line(&mut self, reader: &mut Reader) -> Result<bool> {
        reader.finish_line_end()?;
        let is_short = reader.look_ahead(|reader| {
            let mut len = 0;
            while len < LONGEST_LINE && reader.take_if(|next| next != '\n')?.is_some() {
                len += 1;
            }
            Ok(len < LONGEST_LINE)
        })?;
        Ok(is_short && self.text.read_line(reader)?)
    }

    fn first_puzzle(&mut self, reader: &mut Reader) -> Result<First> {
        let (mut passed, mut is_empty, mut strokes) = (0, true, [0; LARGEST_SIDE + 1]);
        while passed < LONGEST_HEADING {
            reader.finish_line_end()?;
            if json::starts_here(reader, false)? && !opens_other_row(reader)? {
                return Ok(First::Json);
            }
            if !self.read_line(reader)? {
                is_empty &= reader.peek()?.is_none();
                break;
            }
            passed += self.text.bytes.len() + 1;
            let line = self.text.bytes.trim_ascii();
            let is_first = std::mem::replace(&mut is_empty, false);
            match any_form(line, Notation::Digits, &self.text) {
                Some(Line::Blank) if !self.text.bytes.contains(&b'\t') => {
                    is_empty = is_first;
                    continue;
                }
                Some(Line::EndWord) => break,
                Some(Line::Blank) | None => {}
                Some(_) => continue,
            }
            let is_count =
                is_first && (1..4).contains(&line.len()) && line.iter().all(u8::is_ascii_digit);
            if is_count
                && !self.text.bytes.contains(&b'\t')
                && self.given.side.is_none_or(|side| side > line.len())
            {
                return Ok(First::Count);
            }
            close_quote(reader, &mut self.text)?;
            let as_nine = Syntax::new(Notation::Digits).plain_line(&self.text).checked()?;
            let is_row_of_nine =
                matches!(&as_nine, Line::Row(row) if !row.may_be_rule) && self.given.side.is_none();
            if is_row_of_nine && !has_field_past_nine(&self.text.bytes) {
                break;
            }
            // A larger puzzle may pass for 9×9 with other fields beside it, but a smaller one is an id.
            let is_nine = is_row_of_nine || matches!(as_nine, Line::Record(Content::Puzzle(_)));
            self.scanner.split(&mut self.text)?;
            if let Some(size) = self.any_size(reader, if is_nine { 10 } else { 4 }, &mut strokes)? {
                return Ok(First::Puzzle(size));
            }
            let is_record = is_nine || matches!(as_nine, Line::Record(_));
            if is_record && !is_numbered_header(&self.text.bytes) {
                break;
            }
        }
        Ok(if is_empty { First::Count } else { First::Other })
    }

    /// The size of a puzzle that starts on this line. `strokes` counts, by side, the earlier lines
    /// that are either borders or rows of blanks.
    fn any_size(
        &mut self,
        reader: &mut Reader,
        least: usize,
        strokes: &mut [usize],
    ) -> Result<Option<Size>> {
        let (mut found, mut unusual) = (None, None);
        for side in self.given.side.map_or(least..=LARGEST_SIDE, |side| side..=side) {
            let is_for_others = self.given.side.is_none() && (side == 9 || side == 27);
            let size = match self.scan(side) {
                _ if is_for_others => None,
                Found::Nothing => None,
                _ if blank_of_strokes(&self.scanner.marks).is_some()
                    && self.scanner.marks.count == side =>
                {
                    strokes[side] += 1;
                    None
                }
                Found::Row => reader.look_ahead(|reader| self.grid(reader, side, strokes[side]))?,
                Found::Puzzle(_) => self.line(side),
            };
            match size {
                Some(_) if self.given.side.is_none() && Rules::usual_boxes(side).is_none() => {
                    unusual = Some(side)
                }
                // Of two readings, the second is a grid whose first row would do for a 4×4 puzzle.
                Some(size) => found = Some(size),
                None => {}
            }
        }
        match (found, unusual) {
            (None, Some(side)) => Err(self
                .text
                .fault(0, format_args!("this puzzle is not read: {}", unusual_side(side)))),
            _ => Ok(found),
        }
    }

    fn scan(&mut self, side: usize) -> Found {
        let given = self.given;
        let fit = |marks: &Marks| {
            let symbols = given.symbols.unwrap_or_else(|| Survey::of(marks).symbols(side).0);
            Fit::of(marks, &Alphabet::new(symbols, side))
        };
        self.scanner.scan(&self.text, side, None, &fit)
    }

    fn line(&self, side: usize) -> Option<Size> {
        let marks = &self.scanner.marks;
        let is_rule =
            blank_of_strokes(marks).is_some() || grids::is_rule(self.text.bytes.trim_ascii());
        self.size(&Survey::of(marks), side).filter(|_| !is_rule || self.given.side.is_some())
    }

    /// The size of a grid whose first row with anything in it is in the scanner.
    fn grid(&self, reader: &mut Reader, side: usize, strokes_above: usize) -> Result<Option<Size>> {
        let first = &self.scanner.marks;
        let (mut survey, mut rows, mut strokes) = (Survey::of(first), 1, strokes_above);
        let mut blank = first.iter().find(|&mark| is_stroke(mark));
        let may_be_lines = |survey: &Survey| {
            side == 16 && self.given.side.is_none() && survey.misfits(survey.symbols(4).0, 4) == 0
        };
        let mut next =
            Self { text: Text::default(), scanner: Scanner::default(), given: self.given };
        let mut repeats = has_repeat(first);
        for _ in 0..4 * side {
            // No row has a symbol twice, so 4×4 puzzles seldom need a look at the next line.
            if rows + if blank.is_some() { strokes } else { 0 } >= side
                || (repeats && may_be_lines(&survey))
                || !next.read_line(reader)?
            {
                break;
            }
            next.scanner.split(&mut next.text)?;
            let (found, marks, line) =
                (next.scan(side), &next.scanner.marks, next.text.bytes.trim_ascii());
            match found {
                Found::Row if blank_of_strokes(marks).is_some() => strokes += 1,
                Found::Row => {
                    survey.add(marks.iter());
                    blank = blank.or(marks.iter().find(|&mark| is_stroke(mark)));
                    (rows, repeats) = (rows + 1, has_repeat(marks));
                }
                _ if line.is_empty() || grids::is_rule(line) || grids::starts_comment(line) => {}
                _ => break,
            }
        }
        // A large grid is known by half of its rows, so that a later fault is told in its terms.
        let rows = rows + if blank.is_some() { strokes } else { 0 };
        let is_enough = rows >= if side > 9 && side <= MAX_SIDE { side / 2 } else { side };
        let is_lines = may_be_lines(&survey) && (survey.givens() > 0 || rows < side);
        let is_given = self.given.side.is_some() && rows > 1;
        let size = self.size(&survey, side).filter(|_| (is_enough && !is_lines) || is_given);
        Ok(size.map(|size| Size { is_grids: true, stroke: blank, ..size }))
    }

    /// `None` unless the marks are likely meant as a puzzle of this side.
    fn size(&self, survey: &Survey, side: usize) -> Option<Size> {
        let (symbols, is_in_doubt) =
            self.given.symbols.map_or_else(|| survey.symbols(side), |given| (given, false));
        let typos = if side > MAX_SIDE { usize::MAX } else { side / 10 * 2 };
        // A wide row of small numbers is more likely part of a 9×9 table.
        let is_telling =
            side <= 9 || survey.past_nine() > 0 || survey.is_one_run || self.given.side.is_some();
        let fits = is_telling && survey.misfits(symbols, side) <= typos;
        fits.then_some(Size { is_in_doubt, ..Size::plain(side, symbols) })
    }
}

/// Whether the first list to end holds numbers, and not as many as a 9×9 row or puzzle.
fn opens_other_row(reader: &mut Reader) -> Result<bool> {
    reader.look_ahead(|reader| {
        let mut cells = 1;
        for _ in 0..LONGEST_LINE {
            match reader.take_if(|_| true)? {
                Some('[') => cells = 1,
                Some(',') => cells += 1,
                Some(']') => return Ok(cells != 9 && cells != 81),
                Some('"' | '{') | None => break,
                Some(_) => {}
            }
        }
        Ok(false)
    })
}

fn has_field_past_nine(line: &[u8]) -> bool {
    let is_past_nine = |field: &[u8]| matches!(field.trim_ascii(), [b'1' | b'2', b'0'..=b'9']);
    line.split(|byte| b",;\t".contains(byte)).any(is_past_nine)
}

fn has_repeat(marks: &Marks) -> bool {
    let is_given = |mark| {
        u8::try_from(mark).is_ok_and(|byte| byte.is_ascii_alphanumeric() && !b"0xX".contains(&byte))
    };
    marks
        .iter()
        .enumerate()
        .any(|(at, mark)| is_given(mark) && marks.iter().take(at).any(|other| other == mark))
}
