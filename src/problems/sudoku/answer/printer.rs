//! Prints answers: grids, candidates, and lines such as `no solution`.
//!
//! Many judges want text around each answer, such as `Case 1:` before it or a blank line after it.
//! The [`Printer`] adds that text through a [`Frame`].

use crate::kit::around::{Around, Frame};
use crate::problems::sudoku::style::{GridLayout, Style};
use crate::simd::*;
use crate::stream::Result;
use crate::stream::writer::Writer;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::{Grid, Rules};

pub(crate) struct Printer<'a, 'w> {
    pub writer: Writer<'w>,
    pub style: Style,
    /// The number of the puzzle that is being answered, from 1.
    pub case: u64,
    /// The printer of the text around each answer, or `None` if the format has no such text.
    frame: Option<Frame<'a>>,
    /// The offset in the writer's buffer at which `open_kept_line` put the current record.
    kept_from: usize,
}

impl<'a, 'w> Printer<'a, 'w> {
    pub fn new(writer: Writer<'w>, style: Style, around: &'a Around) -> Self {
        let mut printer = Self { writer, style, case: 0, frame: None, kept_from: 0 };
        printer.restyle(style, around);
        printer
    }

    /// Changes the output format. Call this only before anything has been printed.
    pub fn restyle(&mut self, style: Style, around: &'a Around) {
        self.style = style;
        self.frame = (!around.is_empty()).then(|| Frame::new(around));
    }

    /// Makes this printer put the separator between answers before its first answer too. Call this
    /// if the output will go to another printer's [`append_answers`](Self::append_answers).
    pub fn prepare_for_appending(&mut self) {
        self.frame.iter_mut().for_each(Frame::note_answer);
    }

    /// Appends whole answers that another printer has printed into memory. If they are the first
    /// answers of this output, the separator before them is dropped.
    pub fn append_answers(&mut self, answers: &[u8]) -> Result<()> {
        let answers = self.frame.as_mut().map_or(answers, |frame| frame.adopt(answers));
        self.writer.put_long(answers)
    }

    /// Prints the text that comes before an answer.
    #[inline(always)]
    pub fn start_answer(&mut self) -> Result<()> {
        let Some(frame) = &mut self.frame else { return Ok(()) };
        frame.move_to(self.case);
        frame.open(&mut self.writer)
    }

    /// Prints the text that comes after an answer.
    #[inline(always)]
    pub fn end_answer(&mut self) -> Result<()> {
        let Some(frame) = &self.frame else { return Ok(()) };
        frame.close(&mut self.writer)
    }

    /// Prints an answer that is one line of words.
    pub fn line(&mut self, words: &str) -> Result<()> {
        self.start_answer()?;
        self.writer.put(words.as_bytes())?;
        self.writer.put(b"\n")?;
        self.end_answer()
    }

    /// Writes the part of an input record that `--keep` prints before the answer.
    ///
    /// It also reserves room for the answer. The writer therefore does not flush the record, and
    /// [`close_kept_line`](Self::close_kept_line) can still remove it if the answer fails.
    pub fn open_kept_line(&mut self, record: &[u8]) -> Result<()> {
        /// Enough bytes for the longest answer, which is the candidates of a 25×25 puzzle.
        const LONGEST_ANSWER: usize = 16 << 10;

        self.writer.reserve(record.len() + LONGEST_ANSWER)?;
        self.kept_from = self.writer.held().len();
        self.writer.put(record)
    }

    /// Ends the line that [`open_kept_line`](Self::open_kept_line) began, by inserting `after`
    /// before the answer's newline. If `after` is `None`, the answer failed, and the record is
    /// removed.
    pub fn close_kept_line(&mut self, after: Option<&str>) -> Result<()> {
        match after {
            Some(after) => {
                let without_newline = self.writer.held().len() - 1;
                self.writer.take_back_to(without_newline);
                self.writer.put_line(after)
            }
            None => {
                self.writer.take_back_to(self.kept_from);
                Ok(())
            }
        }
    }

    pub fn grid(&mut self, grid: &Grid, rules: &Rules) -> Result<()> {
        self.start_answer()?;
        self.style.write(&mut self.writer, grid, rules)?;
        self.end_answer()
    }

    /// Prints a 9×9 grid whose `cells` are already characters.
    #[inline]
    pub fn spelled_grid(&mut self, cells: &[u8; 81]) -> Result<()> {
        self.start_answer()?;
        self.style.write_text(&mut self.writer, cells)?;
        self.end_answer()
    }

    /// Prints the candidates of every cell. `masks` has one bit for each digit that a cell may
    /// take.
    ///
    /// A cell is printed as `side` characters, one for each digit: its symbol if it is a candidate,
    /// and otherwise `.`. The grid is on one line, or on one line for each row, as the style says.
    pub fn candidates(&mut self, masks: &[u32], side: usize) -> Result<()> {
        self.start_answer()?;
        let is_one_line = self.style.layout == GridLayout::OneLine;
        let cell_stride = if is_one_line { side } else { side + 1 };
        let len = masks.len() * cell_stride + usize::from(is_one_line);
        // Each cell is stored as a whole vector of 32 bytes. The next cell overwrites the extra
        // bytes.
        let text = self.writer.reserve(len + 32)?;
        let mut symbols = [b' '; 32];
        symbols[..MAX_SIDE].copy_from_slice(&self.style.symbols.characters());
        let mut blanks = [b' '; 32];
        blanks[..side].fill(b'.');
        dispatch!(simd => {
            let (symbols, blanks) = (load32(simd, &symbols), load32(simd, &blanks));
            for (cell, &mask) in masks.iter().enumerate() {
                let is_candidate = mask8x32::from_bitmask(simd, mask.into());
                let place = &mut text[cell * cell_stride..][..32];
                is_candidate.select(symbols, blanks).store_slice(place);
            }
        });
        let line_len = if is_one_line { len } else { side * cell_stride };
        for line in text[..len].chunks_mut(line_len) {
            line[line_len - 1] = b'\n';
        }
        self.writer.commit(len);
        self.end_answer()
    }
}

#[test]
fn candidates_are_printed_as_a_loop_over_the_digits_prints_them() {
    use crate::problems::sudoku::judges::COLLECTION;

    crate::testing::for_all(
        60,
        (1..=MAX_SIDE, proptest::bool::ANY),
        |(side, is_one_line), random| {
            let layout = if is_one_line { GridLayout::OneLine } else { GridLayout::Spaced };
            let style = Style { layout, ..COLLECTION.dialect.style };
            let masks = Vec::from_iter((0..side * side).map(|_| random.below(1 << side) as u32));
            let mut expected = Vec::new();
            for (cell, mask) in masks.iter().enumerate() {
                let digit_at = |bit: usize| if mask >> bit & 1 == 1 { bit as u8 + 1 } else { 0 };
                expected.extend((0..side).map(digit_at).map(style.speller()));
                expected.extend(style.after_cell(cell, side).bytes());
            }
            let mut printed = Vec::new();
            let printer =
                &mut Printer::new(Writer::new(&mut printed, None), style, &Around::NOTHING);
            printer.candidates(&masks, side).and(printer.writer.flush()).unwrap();
            assert_eq!(str::from_utf8(&printed), str::from_utf8(&expected));
        },
    );
}
