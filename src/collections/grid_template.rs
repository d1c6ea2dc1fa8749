//! The fast path for 9×9 grids that are written with one row per line, with or without bars and
//! borders. `plain.rs` calls it.
//!
//! The grids in one file are nearly always drawn in the same way. After the general reader
//! (`steps`) has read one grid, that grid's text becomes a *template*. If a later text differs from
//! the template only in its cells, the general reader would read it in the same way, so the cells
//! can be copied directly from their known offsets.

use crate::stream::Position;
use crate::stream::reader::Reader;
use arrayvec::ArrayVec;

/// The size limit of a template in bytes. A grid with a border around every cell takes about 750.
const LONGEST_DRAWING: usize = 1024;

/// The placeholder for a cell in a template's text.
const CELL: u8 = 0;

/// The way in which a file draws one grid.
pub(super) struct GridTemplate {
    /// The text from the end of one grid to the end of the next, with [`CELL`] in place of each
    /// cell.
    drawing: ArrayVec<u8, LONGEST_DRAWING>,
    cell_offsets: [u16; 81],
    /// The number of empty lines and borders above the first row.
    lines_above: u64,
    /// The number of lines in `drawing`.
    lines: usize,
}

impl GridTemplate {
    /// Makes a template from the next grid, without moving the reader. Returns `None` unless the
    /// whole grid is in the buffer and has only rows, borders and empty lines. The template is
    /// valid only if the general reader then reads those same lines as one puzzle.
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

    /// Copies the characters at the template's cell offsets from the reader's buffer into `cells`.
    /// Returns true if the rest of the buffered text matches the template. The caller must still
    /// check that the copied characters are valid cells.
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

    /// Moves the reader past the grid that [`Self::pick_cells`] matched, and returns the position
    /// of the grid's first row.
    #[inline]
    pub fn skip_grid(&self, reader: &mut Reader) -> Position {
        let start = Position { line: reader.position().line + self.lines_above, column: 1 };
        reader.skip_uneven_lines(self.lines, self.drawing.len());
        start
    }
}

/// Holds the current template for a file's grids. Call its methods only when the reader is directly
/// after a whole puzzle.
#[derive(Default)]
pub(super) struct TemplateCache {
    template: Option<GridTemplate>,
    /// If the template is not yet confirmed, the number of the line after the grid from which it
    /// was made.
    end_of_trial: Option<u64>,
    /// The number of times that the fast path has failed to take a grid.
    misses: u64,
}

impl TemplateCache {
    /// Returns the template, if there is a valid one. A new template is kept only if the general
    /// reader has finished a puzzle exactly where the template ends.
    #[inline]
    pub fn confirmed_template(&mut self, reader: &Reader) -> Option<&GridTemplate> {
        if self.end_of_trial.take().is_some_and(|line| line != reader.position().line) {
            self.template = None;
        }
        self.template.as_ref()
    }

    /// Records that the general reader must read the next grid, and may make a new template from
    /// that grid. This is tried only after 1, 2, 4, 8, ... misses, so it costs almost nothing in a
    /// file that no template fits.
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
