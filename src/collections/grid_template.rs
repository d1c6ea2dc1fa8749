//! The fast path for 9×9 grids that are written a row a line, with or without bars and borders.
//!
//! The grids of one file are nearly always drawn alike. Once the steps have read one grid, a later
//! text that differs from it only in its cells means the same to them, so its cells can be picked
//! straight from their places.

use crate::stream::Position;
use crate::stream::reader::Reader;
use arrayvec::ArrayVec;

/// A grid with a border around every cell takes about 750 bytes.
const LONGEST_DRAWING: usize = 1024;

/// Stands for any cell in a drawing.
const CELL: u8 = 0;

/// The text from the end of one grid to the end of the next, with holes for the cells.
pub(super) struct GridTemplate {
    drawing: ArrayVec<u8, LONGEST_DRAWING>,
    cell_offsets: [u16; 81],
    /// The number of empty lines and borders above the first row.
    lines_above: u64,
    lines: usize,
}

impl GridTemplate {
    /// Traces the next grid, if it has all arrived and holds nothing but rows, borders and empty
    /// lines. The stencil is valid only if the steps then read those same lines as one puzzle.
    fn from_next_grid(reader: &Reader) -> Option<Self> {
        let (text, len) = reader.arrived()?;
        let mut template =
            Self { drawing: ArrayVec::new(), cell_offsets: [0; 81], lines_above: 0, lines: 0 };
        let mut rows = 0;
        for line in text[..len.min(LONGEST_DRAWING)].split_inclusive(|&byte| byte == b'\n') {
            let content = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"))?;
            let start = template.drawing.len();
            template.drawing.try_extend_from_slice(line).ok()?;
            template.lines += 1;
            if content.iter().all(|byte| b" |-+=*".contains(byte)) {
                template.lines_above += u64::from(rows == 0);
                continue;
            }
            let mut cells = (0..content.len()).filter(|&at| !b" |".contains(&content[at]));
            for offset in &mut template.cell_offsets[9 * rows..][..9] {
                let at = cells.next().filter(|&at| matches!(content[at], b'.' | b'0'..=b'9'))?;
                template.drawing[start + at] = CELL;
                *offset = (start + at) as u16;
            }
            if cells.next().is_some() {
                return None;
            }
            rows += 1;
            if rows == 9 {
                return Some(template);
            }
        }
        None
    }

    /// Copies what stands in the holes, if the text that has arrived is drawn like this stencil. The
    /// caller must check that those characters are cells.
    #[inline]
    pub fn pick_cells(&self, reader: &Reader, cells: &mut [u8; 81]) -> bool {
        let arrived =
            reader.arrived().and_then(|(text, len)| text[..len].get(..self.drawing.len()));
        let Some(text) = arrived else { return false };
        for (cell, &offset) in cells.iter_mut().zip(&self.cell_offsets) {
            *cell = text[usize::from(offset)];
        }
        // This loop has no early exit, so that the compiler turns it into vector code.
        let mut is_drawn_alike = true;
        for (&found, &drawn) in text.iter().zip(&self.drawing) {
            is_drawn_alike &= (drawn == CELL) | (found == drawn);
        }
        is_drawn_alike
    }

    /// Moves past the grid whose cells were picked, and returns where its first row starts.
    #[inline]
    pub fn skip_grid(&self, reader: &mut Reader) -> Position {
        let start = Position { line: reader.position().line + self.lines_above, column: 1 };
        reader.skip_uneven_lines(self.lines, self.drawing.len());
        start
    }
}

/// Keeps the stencil of a file's grids. Call its methods only directly after a whole puzzle.
#[derive(Default)]
pub(super) struct TemplateCache {
    template: Option<GridTemplate>,
    /// While a new stencil is on trial, the line after the grid from which it was traced.
    end_of_trial: Option<u64>,
    misses: u64,
}

impl TemplateCache {
    /// The stencil, once the steps have confirmed it by ending a puzzle where it ends.
    #[inline]
    pub fn confirmed_template(&mut self, reader: &Reader) -> Option<&GridTemplate> {
        if self.end_of_trial.take().is_some_and(|line| line != reader.position().line) {
            self.template = None;
        }
        self.template.as_ref()
    }

    /// Notes that the next grid is left to the steps, and may put its stencil on trial. New trials
    /// become ever rarer, so that they cost next to nothing in a file that no stencil fits.
    #[cold]
    pub fn note_miss(&mut self, reader: &Reader) {
        self.misses += 1;
        if self.misses.is_power_of_two()
            && let Some(template) = GridTemplate::from_next_grid(reader)
        {
            self.end_of_trial = Some(reader.position().line + template.lines as u64);
            self.template = Some(template);
        }
    }
}
