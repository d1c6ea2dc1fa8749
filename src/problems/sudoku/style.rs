//! Defines [`Style`], which says how a grid is written as text, and prints grids in a style.
//!
//! Each judge has a style, and `--format` can change it. The reader, the validator and the checker
//! also use the style, to know which characters to expect.

use super::GridFormat;
use crate::simd::*;
use crate::stream::Result;
use crate::stream::writer::Writer;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::symbols::{DigitTable, LetterCase, NO_CELL, Symbols};
use crate::sudoku::{Grid, Rules};
use std::fmt::{self, Display};

/// The template for a 9×9 grid in the ruled layout. The cells are written over its dots.
const RULED_FRAME: &[u8; 11 * 22] = b"\
. . . | . . . | . . .
. . . | . . . | . . .
. . . | . . . | . . .
------+-------+------
. . . | . . . | . . .
. . . | . . . | . . .
. . . | . . . | . . .
------+-------+------
. . . | . . . | . . .
. . . | . . . | . . .
. . . | . . . | . . .
";

/// How the cells of a grid are arranged in lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GridLayout {
    /// The whole grid on one line.
    OneLine,
    /// One line for each row, with nothing between the cells.
    Packed,
    /// One line for each row, with a space between the cells.
    Spaced,
    /// Like `Spaced`, with lines drawn between the boxes.
    Ruled,
}

/// The layout of a grid, the symbols of its digits, and its character for a blank cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub layout: GridLayout,
    pub symbols: Symbols,
    pub blank: u8,
}

impl Style {
    /// Returns this style in the layout that `--format` asks for, or unchanged if `format` is
    /// `None`. The symbols stay the same. The blank becomes `.`, unless it is `-`.
    pub fn in_format(self, format: Option<GridFormat>) -> Self {
        let layout = match format {
            None => return self,
            Some(GridFormat::Line) => GridLayout::OneLine,
            Some(GridFormat::Grid) => GridLayout::Spaced,
            Some(GridFormat::Pretty) => GridLayout::Ruled,
        };
        let blank = if self.blank == b'-' { b'-' } else { b'.' };
        Self { layout, blank, ..self }
    }

    /// Returns a function that maps a digit to its character, and 0 to the blank.
    pub fn speller(self) -> impl Fn(u8) -> u8 {
        let mut characters = [self.blank; 1 + MAX_SIDE];
        characters[1..].copy_from_slice(&self.symbols.characters());
        move |digit| characters[usize::from(digit)]
    }

    /// Returns a table from characters to digits, for a grid of the given `side`. It accepts only
    /// the characters that this style prints. If cells are written as numbers, it holds only the
    /// blank.
    pub fn table(self, side: usize) -> DigitTable {
        let has_characters = matches!(self.symbols, Symbols::Characters(_));
        let symbol_count = if has_characters { side } else { 0 };
        self.symbols.table_with(symbol_count, &[self.blank], LetterCase::Exact)
    }

    /// Parses the cell at the start of `bytes`. Returns its digit and its length (1 or 2 bytes), or
    /// `None` if no valid cell starts there. `table` must come from [`table`](Self::table).
    pub fn leading_digit(
        self,
        bytes: [u8; 2],
        side: usize,
        table: &DigitTable,
    ) -> Option<(u8, usize)> {
        let (first, number, len) = match (self.symbols, bytes.map(|byte| byte.wrapping_sub(b'0'))) {
            (Symbols::Numbers { first }, [tens @ 1..=9, ones @ 0..=9]) => {
                (first, 10 * tens + ones, 2)
            }
            (Symbols::Numbers { first }, [ones @ 0..=9, _]) => (first, ones, 1),
            _ => {
                return Some((table[usize::from(bytes[0])], 1))
                    .filter(|&(digit, _)| digit != NO_CELL);
            }
        };
        let index = number.checked_sub(first).filter(|&index| usize::from(index) < side)?;
        Some((index + 1, len))
    }

    /// Describes a valid cell, for a message that starts with "expected".
    pub fn alphabet(self, side: usize) -> impl Display {
        let (range, blank) = (self.symbols.range(side), char::from(self.blank));
        fmt::from_fn(move |f| write!(f, "a cell ({range}, or {blank} for a blank)"))
    }

    /// Returns the text that follows the cell with index `cell`: a newline, a space or nothing. The
    /// lines that the ruled layout draws between boxes are not included.
    pub fn after_cell(self, cell: usize, side: usize) -> &'static str {
        let line_len = if self.layout == GridLayout::OneLine { side * side } else { side };
        match self.layout {
            _ if (cell + 1).is_multiple_of(line_len) => "\n",
            GridLayout::OneLine | GridLayout::Packed => "",
            GridLayout::Spaced | GridLayout::Ruled => " ",
        }
    }

    /// Prints a grid of any side in this style.
    pub fn write(self, writer: &mut Writer, square: &Grid, rules: &Rules) -> Result<()> {
        let side = square.side();
        let spell = self.speller();
        let has_classic_boxes = rules.box_shape() == Some([3, 3]);
        let line_len = match (self.layout, self.symbols) {
            (GridLayout::OneLine, Symbols::Characters(_)) => side * side,
            (GridLayout::Packed, Symbols::Characters(_)) => side,
            (GridLayout::Spaced | GridLayout::Ruled, Symbols::Characters(_))
                if side == 9 && (self.layout == GridLayout::Spaced || has_classic_boxes) =>
            {
                return self
                    .write_text(writer, &std::array::from_fn(|cell| spell(square.cells()[cell])));
            }
            _ => return self.write_with_spaces(writer, square, rules.box_shape()),
        };
        for digits in square.cells().chunks(line_len) {
            let line = writer.reserve(line_len + 1)?;
            line.iter_mut().zip(digits).for_each(|(to, &digit)| *to = spell(digit));
            line[line_len] = b'\n';
            writer.commit(line_len + 1);
        }
        Ok(())
    }

    /// Prints a grid of any side with a space between the cells. The ruled layout draws lines
    /// between the boxes, whose shape is `boxes`. It draws none for jigsaw regions, where `boxes`
    /// is `None`.
    fn write_with_spaces(
        self,
        writer: &mut Writer,
        square: &Grid,
        boxes: Option<[usize; 2]>,
    ) -> Result<()> {
        let side = square.side();
        let is_ruled = self.layout == GridLayout::Ruled;
        let [rows, columns] = boxes.filter(|_| is_ruled).unwrap_or([side; 2]);
        let width = if is_ruled && matches!(self.symbols, Symbols::Numbers { .. }) { 2 } else { 1 };
        let spell = self.speller();
        for (row, digits) in square.cells().chunks(side).enumerate() {
            if row > 0 && row % rows == 0 {
                for part in 1..=side / columns {
                    (1..(width + 1) * columns).try_for_each(|_| writer.put(b"-"))?;
                    writer.put(if part < side / columns { b"-+-" } else { b"\n" })?;
                }
            }
            let ends_line = self.layout != GridLayout::OneLine || row + 1 == side;
            let mut next_bar = columns;
            for (column, &digit) in digits.iter().enumerate() {
                if column == next_bar {
                    writer.put(b"| ")?;
                    next_bar += columns;
                }
                let number = match self.symbols {
                    Symbols::Numbers { first } if digit > 0 => Some(first + digit - 1),
                    _ => None,
                };
                if width == 2 && number.is_none_or(|number| number < 10) {
                    writer.put(b" ")?;
                }
                let end = if ends_line && column + 1 == side { b'\n' } else { b' ' };
                match number {
                    Some(number) => writer.put_field(number.into(), end)?,
                    None => writer.put(&[spell(digit), end])?,
                }
            }
        }
        Ok(())
    }

    /// Prints a 9×9 grid whose `cells` are already characters. The ruled layout assumes 3×3 boxes.
    #[inline]
    pub fn write_text(self, writer: &mut Writer, cells: &[u8; 81]) -> Result<()> {
        let rows = cells.as_chunks::<9>().0;
        match self.layout {
            GridLayout::OneLine => {
                let line = writer.reserve(82)?;
                line[..81].copy_from_slice(cells);
                line[81] = b'\n';
                writer.commit(82);
                Ok(())
            }
            GridLayout::Packed => {
                rows.iter().try_for_each(|row| writer.put(row).and_then(|()| writer.put(b"\n")))
            }
            GridLayout::Spaced => {
                let text = writer.reserve(162)?;
                // Put a space after each cell, 16 cells at a time. The last step overlaps the one
                // before it, to cover the 81st cell.
                dispatch!(simd => for at in [0, 16, 32, 48, 64, 65] {
                    let (first, second) = load16(simd, &cells[at..]).interleave(b' ');
                    first.combine(second).store_slice(&mut text[2 * at..][..32]);
                });
                text.as_chunks_mut::<18>().0.iter_mut().for_each(|row| row[17] = b'\n');
                writer.commit(162);
                Ok(())
            }
            GridLayout::Ruled => {
                let text = writer.reserve(RULED_FRAME.len())?;
                text.copy_from_slice(RULED_FRAME);
                let lines = text.as_chunks_mut::<22>().0;
                for (row, cells) in rows.iter().enumerate() {
                    for (column, &cell) in cells.iter().enumerate() {
                        lines[row + row / 3][2 * (column + column / 3)] = cell;
                    }
                }
                writer.commit(RULED_FRAME.len());
                Ok(())
            }
        }
    }
}

#[test]
fn a_9x9_grid_is_printed_as_the_code_for_any_side_prints_it() {
    use proptest::sample::select;

    let formats = select(&[GridFormat::Grid, GridFormat::Pretty]);
    crate::testing::for_all(40, (formats, select(&[[3, 3], [1, 9]])), |(format, boxes), random| {
        let symbols = [Symbols::FROM_ONE, Symbols::LETTERS][random.below(2)];
        let style =
            Style { layout: GridLayout::Packed, symbols, blank: b'.' }.in_format(Some(format));
        let grid = Grid::from_digits(9, (0..81).map(|_| random.below(10) as u8));
        let (mut fast, mut plain) = (Vec::new(), Vec::new());
        let writer = &mut Writer::new(&mut fast, None);
        style.write(writer, &grid, &Rules::with_boxes(boxes)).and(writer.flush()).unwrap();
        let writer = &mut Writer::new(&mut plain, None);
        style.write_with_spaces(writer, &grid, Some(boxes)).and(writer.flush()).unwrap();
        assert_eq!(str::from_utf8(&fast), str::from_utf8(&plain));
    });
}
