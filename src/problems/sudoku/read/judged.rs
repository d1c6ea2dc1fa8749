//! Reads the puzzles of an input that is in a judge's format, as its [`Dialect`] defines it.
//!
//! The functions named `take_plain_...` are fast paths. They read a whole grid that is laid out
//! exactly as expected, or else consume nothing. The general code then reads the grid one character
//! at a time, and reports the position of any error.

use super::Plan;
use super::plain_grid::{copy_plain_grid, row_width};
use crate::collections::{Puzzle, RecordContent, Records, take_plain_line};
use crate::kit::cases::Cases;
use crate::kit::cases::Remaining;
use crate::problems::sudoku::dialect::{Dialect, WORDS};
use crate::problems::sudoku::style::{GridLayout, Style};
use crate::problems::sudoku::walls::{self, WalledCells};
use crate::stream::line_lengths::LineLengths;
use crate::stream::numbers::{RowSyntax, is_gap, read_row, read_size};
use crate::stream::reader::{Reader, is_separator, is_space, is_whitespace};
use crate::stream::{Failure, Result};
use crate::sudoku::symbols::{DigitTable, LetterCase, Symbols, digit_in};
use crate::sudoku::{Grid, Rules};

/// Reads every puzzle, and passes each to `records`.
///
/// Returns `None` if it read to the end of the input. If it stopped earlier, it returns a phrase
/// for messages that says where, such as "the word 'end'".
pub(super) fn read(
    reader: &mut Reader,
    plan: &Plan,
    records: &mut Records,
) -> Result<Option<&'static str>> {
    let cases = plan.judge.terms.cases;
    let dialect = &plan.judge.dialect;
    let style = plan.style;
    // The judge `original` ignores line ends, which can hide a missing cell. We do the same only if
    // the user named the judge, and not if we merely detected its format.
    let ignores_lines = dialect.ignores_lines && plan.has_judge;
    let has_numerals = style.symbols == Symbols::FROM_ONE && !dialect.has_walls;
    let mut grids =
        GridReader { dialect, style, ignores_lines, has_numerals, records, run: Vec::new() };
    if reader.skip(is_gap)?.is_none() {
        return Ok(None);
    }
    let mut remaining = Remaining::start(cases, &WORDS, reader)?;
    while remaining.count > 0 {
        match reader.skip(is_gap)? {
            None => return remaining.allow_end_of_input(reader).map(|()| None),
            Some('e') if cases == Cases::Terminator && grids.is_at_terminator(reader)? => {
                return read_end_word(reader);
            }
            Some(_) => grids.read(reader)?,
        }
        remaining.count -= 1;
    }
    Ok(Some(remaining.name_of_all()))
}

/// Consumes the word `end`, and returns the phrase that messages use for it.
fn read_end_word(reader: &mut Reader) -> Result<Option<&'static str>> {
    for letter in WORDS.terminator.chars() {
        reader
            .take_if(|found| found == letter)?
            .ok_or_else(|| reader.expected("a puzzle or the word 'end'"))?;
    }
    Ok(Some("the word 'end'"))
}

/// Reads the box size that some judges put before each grid.
fn read_box_size(reader: &mut Reader, dialect: &Dialect) -> Result<usize> {
    let start = reader.position();
    let largest = dialect.box_shape[0];
    match read_size(reader, "a box size", largest)? {
        0 => Err(Failure::text(
            start,
            format_args!("expected a box size from 1 to {largest}, found 0"),
        )),
        size => Ok(size),
    }
}

/// Reads one grid after another in a judge's format.
struct GridReader<'a, 'o, 'p> {
    dialect: &'a Dialect,
    style: Style,
    /// True if a line end is treated like a space, so that the lengths of lines are not checked.
    ignores_lines: bool,
    /// True if the digits are written as the characters from `1` up. A 9×9 grid can then be passed
    /// on as 81 characters, which is what the SIMD batch solver takes.
    has_numerals: bool,
    records: &'a mut Records<'o, 'p>,
    /// Scratch space for `read_row`.
    run: Vec<u8>,
}

impl GridReader<'_, '_, '_> {
    /// Returns true if the `e` at the cursor should be read as the start of the word `end`, and not
    /// as the first cell of a grid of letters.
    #[cold]
    fn is_at_terminator(&self, reader: &mut Reader) -> Result<bool> {
        let can_be_cell = digit_in(&self.table(self.dialect.side()), 'e').is_some();
        Ok(!can_be_cell || reader.is_at_word(WORDS.terminator)?)
    }

    /// Returns a table from each character that is accepted as a cell to its digit.
    fn table(&self, side: usize) -> DigitTable {
        let blank = self.style.blank;
        let blanks = if self.has_numerals { [blank, b'0', b'.'] } else { [blank; 3] };
        self.style.symbols.table_with(side, &blanks, LetterCase::Either)
    }

    /// Reads the puzzle that starts at the cursor.
    fn read(&mut self, reader: &mut Reader) -> Result<()> {
        if self.dialect.has_box_sizes {
            self.records.rules = Rules::with_boxes([read_box_size(reader, self.dialect)?; 2]);
            reader.skip(is_gap)?;
        }
        let start = reader.position();
        let mut text = [0; 81];
        let may_be_plain = self.records.rules.side() == 9 && self.has_numerals;
        if may_be_plain && self.take_plain_grid(reader, &mut text)? {
            return self.records.pass_on(RecordContent::Puzzle(Puzzle::Text(&text)), start);
        }
        let grid = self.read_grid(reader)?;
        if !may_be_plain {
            return self.records.pass_on(RecordContent::Puzzle(Puzzle::Grid(&grid)), start);
        }
        text = std::array::from_fn(|cell| b'0' + grid.cells()[cell]);
        self.records.pass_on(RecordContent::Puzzle(Puzzle::Text(&text)), start)
    }

    /// Reads a grid of any size and style. For a jigsaw puzzle it also sets `self.records.rules`.
    #[inline(never)]
    fn read_grid(&mut self, reader: &mut Reader) -> Result<Grid> {
        let style = self.style;
        let mut grid = Grid::blank(self.records.rules.side());
        let is_in_numbers = match style.layout {
            _ if matches!(style.symbols, Symbols::Numbers { .. }) => true,
            _ if !self.has_numerals || grid.side() > 9 => false,
            GridLayout::Spaced => true,
            layout => layout == GridLayout::Packed && style.blank == b'0',
        };
        let may_be_plain_letters = style.symbols == Symbols::LETTERS && style.blank == b'-';
        if self.dialect.has_walls {
            (grid, self.records.rules) = self.read_walls(reader)?.puzzle()?;
        } else if is_in_numbers {
            self.read_numbers(reader, &mut grid)?;
        } else if !(may_be_plain_letters && take_plain_letters(reader, &mut grid)?) {
            self.read_characters(reader, &mut grid)?;
        }
        Ok(grid)
    }

    /// Returns a checker for the lengths of the next grid's lines. It checks nothing if the grid
    /// starts in the middle of a line, or if line ends are ignored.
    fn line_lengths(&self, reader: &Reader, side: usize, largest_cell: usize) -> LineLengths {
        let is_checked = reader.follows_only_spaces() && !self.ignores_lines;
        LineLengths::new(side, largest_cell, is_checked)
    }

    /// Reads the 81 numbers of a jigsaw puzzle, each of which holds a digit and the cell's walls.
    fn read_walls(&mut self, reader: &mut Reader) -> Result<WalledCells> {
        let mut cells = WalledCells::default();
        let syntax = RowSyntax {
            len: 9,
            max_digit: 9,
            whole_len: None,
            blank: None,
            what: walls::CELL_DESCRIPTION,
        };
        let lines = &mut self.line_lengths(reader, 9, u8::MAX.into());
        for _ in 0..9 {
            read_row(reader, &syntax, lines, &mut self.run, |_, number, position| {
                cells.push(number.into(), position)
            })?;
        }
        lines.end_case(reader, |next| next.is_ascii_digit())?;
        Ok(cells)
    }

    /// Tries the fast path for a 9×9 grid. Returns true if it has read the cells into `text`.
    fn take_plain_grid(&self, reader: &mut Reader, text: &mut [u8; 81]) -> Result<bool> {
        let (layout, blank) = (self.style.layout, self.style.blank);
        if layout == GridLayout::OneLine {
            return take_plain_line(reader, text);
        }
        let Some(lines) = reader.lines(row_width(layout))? else {
            return Ok(false);
        };
        let stride = lines.stride();
        let is_plain = copy_plain_grid(lines, layout, blank, text);
        reader.skip_lines(if is_plain { 9 } else { 0 }, stride);
        Ok(is_plain)
    }

    /// Reads a grid whose cells are decimal numbers.
    fn read_numbers(&mut self, reader: &mut Reader, grid: &mut Grid) -> Result<()> {
        let side = grid.side();
        let blank = char::from(self.style.blank);
        // Internally a blank is the number before the first digit. That is 0, or -1 if the digits
        // are numbered from 0.
        let least = if self.style.symbols == (Symbols::Numbers { first: 0 }) { -1 } else { 0 };
        let lines = &mut self.line_lengths(reader, side, side);
        let mut filled = 0;
        while filled < side * side {
            let syntax = RowSyntax {
                len: side,
                max_digit: 9,
                whole_len: (filled == 0 && side == 9).then_some(81),
                blank: (blank != '0').then_some((blank, least)),
                what: match least {
                    0 => "a cell of a grid (a number, with 0 for a blank)",
                    _ => "a cell of a grid (a number or a blank)",
                },
            };
            filled += read_row(reader, &syntax, lines, &mut self.run, |index, value, position| {
                let digit = u8::try_from(value.saturating_sub(least))
                    .ok()
                    .filter(|&digit| usize::from(digit) <= side);
                let fault = || {
                    Failure::text(
                        position,
                        format_args!(
                            "expected a cell from 0 to {}, found {value}",
                            side as i32 + least
                        ),
                    )
                };
                digit.map(|digit| grid.set(filled + index, digit)).ok_or_else(fault)
            })?;
        }
        lines.end_case(reader, |next| next.is_ascii_digit() || next == blank)
    }

    /// Reads a grid that has one character for each cell. The grid may be in the judge's layout, or
    /// in any layout that `--format` prints. A line that is too short or too long is an error,
    /// since it would shift all the later cells.
    fn read_characters(&mut self, reader: &mut Reader, grid: &mut Grid) -> Result<()> {
        let mut style = self.style;
        let side = grid.side();
        let table = &self.table(side);
        let band_len = side * self.records.rules.box_shape().map_or(side, |[rows, _]| rows);
        let is_between =
            |character| is_space(character) || is_separator(character) || character == '|';
        for cell in 0..side * side {
            let digit = reader.skip(is_between)?.and_then(|next| digit_in(table, next));
            grid.set(cell, digit.ok_or_else(|| reader.expected(style.alphabet(side)))?);
            reader.advance();
            if style.after_cell(cell, side) != "\n" {
                continue;
            }
            if reader.peek()?.is_some_and(|next| !is_gap(next)) {
                if cell + 1 > side {
                    return Err(reader.expected("the end of the line"));
                }
                // The first line continues after one row, so the whole grid must be on this line.
                style.layout = GridLayout::OneLine;
            } else if cell + 1 < side * side {
                reader.skip(is_whitespace)?;
                if (cell + 1) % band_len == 0 {
                    skip_border(reader)?;
                }
            }
        }
        Ok(())
    }
}

/// Tries the fast path for a 16×16 grid: 16 lines of `A` to `P`, with `-` for a blank. Returns
/// false, and consumes nothing, if `grid` has another size or the input has any other text.
fn take_plain_letters(reader: &mut Reader, grid: &mut Grid) -> Result<bool> {
    let Some(lines) = reader.lines(16)?.filter(|_| grid.side() == 16) else { return Ok(false) };
    let mut is_plain = true;
    let stride = lines.stride();
    for (row, digits) in grid.cells_mut().as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let Some(line) = lines.get(row) else { return Ok(false) };
        for (digit, &letter) in digits.iter_mut().zip(&line[..16]) {
            *digit = if letter == b'-' { 0 } else { letter.wrapping_sub(b'A' - 1) };
            is_plain &= (letter == b'-') | (digit.wrapping_sub(1) < 16);
        }
    }
    reader.skip_lines(if is_plain { 16 } else { 0 }, stride);
    Ok(is_plain)
}

/// Skips a border line such as `---+---`, if one is next. A line of dashes with no `+` is not
/// skipped, because it may be a row of blanks.
fn skip_border(reader: &mut Reader) -> Result<()> {
    if reader.look_ahead(|reader| reader.skip(|character| character == '-'))? == Some('+') {
        reader.skip(|character| character == '-' || character == '+')?;
        reader.skip(is_whitespace)?;
    }
    Ok(())
}
