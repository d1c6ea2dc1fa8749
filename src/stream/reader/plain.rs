//! Gives the fast paths direct access to whole lines in the reader's buffer.
//!
//! A fast path is code that checks and reads many bytes at once, if the text has the usual layout.
//! When it cannot, the caller uses the general path, which reads one character at a time.

use super::Reader;
pub(crate) use super::buffer::PADDING;
use crate::stream::Result;

/// The longest line, in bytes, that the buffer grows to hold for a fast path. Longer lines are left
/// to the general path, which does not need a whole line in memory.
const WIDEST_LINE: usize = 4 << 20;

/// The bytes that end a line: LF or CRLF, with an optional space before them.
#[derive(Clone, Copy)]
struct LineEnd {
    len: usize,
    /// Selects the first `len` bytes of a little-endian word.
    mask: u32,
    /// The line end as a little-endian word, padded with zeros.
    bytes: u32,
}

#[inline(always)]
fn four_bytes(text: &[u8]) -> u32 {
    u32::from_le_bytes(*text.first_chunk().expect("the buffer is padded"))
}

impl LineEnd {
    #[inline(always)]
    fn at_start_of(text: &[u8]) -> Option<Self> {
        let word = four_bytes(text);
        let len = match word.to_le_bytes() {
            [b'\n', ..] => 1,
            [b'\r' | b' ', b'\n', ..] => 2,
            [b' ', b'\r', b'\n', _] => 3,
            _ => return None,
        };
        let mask = (1 << (8 * len)) - 1;
        Some(Self { len, mask, bytes: word & mask })
    }
}

/// A view of buffered text as lines of equal width. Only the end of the first line has been checked
/// so far; [`Lines::get`] checks the end of each later line.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'t> {
    /// The unread bytes in the buffer, followed by [`PADDING`] bytes.
    text: &'t [u8],
    width: usize,
    end: LineEnd,
}

impl<'t> Lines<'t> {
    /// Returns a view of `text` as lines, if there is a line end after the first `width` bytes. The
    /// slice must hold more than `width` bytes of input, followed by [`PADDING`] more bytes.
    #[inline(always)]
    pub fn of(text: &'t [u8], width: usize) -> Option<Self> {
        Some(Self { text, width, end: LineEnd::at_start_of(&text[width..])? })
    }

    /// Returns line number `index`, if the whole line is in the buffer and has the same line end as
    /// the first line. The slice has at least 64 more bytes after the line. The caller must check
    /// that the line's first `width` bytes contain no line end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&'t [u8]> {
        let stride = self.stride();
        let line = self.text.get(index * stride..(index + 1) * stride + PADDING)?;
        (four_bytes(&line[self.width..]) & self.end.mask == self.end.bytes).then_some(line)
    }

    /// Returns the number of bytes from the start of one line to the start of the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width + self.end.len
    }

    /// Returns an upper bound on the number of whole lines in the buffer.
    pub fn upper_bound(&self) -> usize {
        self.text.len() / self.stride()
    }
}

impl Reader<'_> {
    #[inline(always)]
    fn is_at_line_start(&self) -> bool {
        self.cursor.position.column == 1 && !self.cursor.after_cr
    }

    #[inline(always)]
    fn padded(&self) -> Option<&[u8]> {
        self.buffer.bytes.get(self.buffer.at..self.buffer.end + PADDING)
    }

    /// Returns the unread bytes in the buffer followed by 64 bytes of padding, and the length
    /// without the padding. Returns `None` unless the cursor is at the start of a line.
    #[inline(always)]
    pub fn arrived(&self) -> Option<(&[u8], usize)> {
        Some((self.padded().filter(|_| self.is_at_line_start())?, self.buffer.unread().len()))
    }

    /// Returns the run of printable ASCII that starts at the cursor, up to `most` bytes. This looks
    /// only at bytes that are already in the buffer. Call it only after a peek, which skips the LF
    /// of a CRLF.
    #[inline]
    pub fn printable_run(&self, most: usize) -> &[u8] {
        let unread = self.buffer.unread();
        let unread = &unread[..unread.len().min(most)];
        let is_printable = |byte: &u8| (b' '..=b'~').contains(byte);
        // Each chunk of 16 bytes is tested without a branch, so that the compiler can vectorise the
        // test.
        let is_all_printable =
            |chunk: &&[u8; 16]| chunk.iter().fold(true, |all, byte| all & is_printable(byte));
        let len = 16 * unread.as_chunks().0.iter().take_while(is_all_printable).count();
        let len = len + unread[len..].iter().take_while(|byte| is_printable(byte)).count();
        &unread[..len]
    }

    /// Moves past `len` bytes of a [`Reader::printable_run`].
    #[inline]
    pub fn skip_run(&mut self, len: usize) {
        self.buffer.at += len;
        self.cursor.position.column += len as u64;
        self.cursor.follows_only_spaces &= len == 0;
    }

    /// Returns a view of the next lines, if the cursor is at the start of a line of `width` bytes.
    /// This never waits for input.
    #[inline(always)]
    pub fn lines(&mut self, width: usize) -> Result<Option<Lines<'_>>> {
        if !self.is_at_line_start() {
            return Ok(None);
        }
        if self.buffer.unread().len() <= width && !self.complete_line(width)? {
            return Ok(None);
        }
        Ok(self.padded().and_then(|text| Lines::of(text, width)))
    }

    /// Reads more input while the buffer holds only the first part of the current line. Returns
    /// true if the buffer then has more than `width` unread bytes.
    #[cold]
    fn complete_line(&mut self, width: usize) -> Result<bool> {
        let mut searched = 0;
        while self.buffer.unread().len() <= width {
            let is_cut = !self.buffer.unread()[searched..]
                .iter()
                .any(|&byte| byte == b'\n' || byte == b'\r');
            searched = self.buffer.unread().len();
            if !(is_cut && width <= WIDEST_LINE && self.buffer.read_ready_bytes()?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns the text of the next `rows` lines of `width` bytes, and the distance from one line
    /// to the next. Returns `None` unless all the lines are available without waiting and have the
    /// same line end.
    ///
    /// The slice starts `lead_in` bytes before the first line, and has 64 bytes after the last
    /// line. Only the line ends are checked here, so the caller must check the other bytes.
    #[inline(always)]
    pub fn block(
        &mut self,
        rows: usize,
        width: usize,
        lead_in: usize,
    ) -> Result<Option<(&[u8], usize)>> {
        let Some(lines) = self.lines(width)? else { return Ok(None) };
        let end = lines.end;
        let stride = lines.stride();
        // Do not read ahead in a shared source, which its owner goes on reading after us. Bytes
        // that we read past the end of our input might be lost to the owner.
        while self.buffer.unread().len() < rows * stride {
            if self.buffer.source.is_shared() || !self.buffer.read_ready_bytes()? {
                return Ok(None);
            }
        }
        let Some(start) = self.buffer.at.checked_sub(lead_in) else { return Ok(None) };
        let text = &self.buffer.bytes[start..self.buffer.at + rows * stride + PADDING];
        let mut ends = &text[lead_in + width..text.len() - PADDING + 4];
        let mut differences = 0;
        while let Some(later) = ends.get(stride..).filter(|later| later.len() > 4) {
            ends = later;
            differences |= four_bytes(later) ^ end.bytes;
        }
        Ok((differences & end.mask == 0).then_some((text, stride)))
    }

    /// Moves past the next line, if that line is empty and is already in the buffer.
    #[inline(always)]
    pub fn skip_empty_line(&mut self) {
        match self.buffer.unread() {
            _ if !self.is_at_line_start() => {}
            [b'\n', ..] => self.skip_lines(1, 1),
            [b'\r', b'\n', ..] => self.skip_lines(1, 2),
            _ => {}
        }
    }

    /// Moves past `count` lines of `stride` bytes each, which a fast path has read.
    #[inline(always)]
    pub fn skip_lines(&mut self, count: usize, stride: usize) {
        self.skip_uneven_lines(count, count * stride);
    }

    /// Moves past `count` lines that a fast path has read, whose total length is `len` bytes.
    #[inline(always)]
    pub fn skip_uneven_lines(&mut self, count: usize, len: usize) {
        self.buffer.at += len;
        self.cursor.position.line += count as u64;
    }

    /// Reads the next line if it consists of `N` unsigned numbers of at most 7 digits, separated by
    /// single spaces. Otherwise returns `None` and leaves the cursor where it is.
    #[inline(always)]
    pub fn plain_numbers<const N: usize>(&mut self) -> Option<[usize; N]> {
        let text = self.padded().filter(|_| self.is_at_line_start())?.first_chunk::<32>()?;
        let mut numbers = [0; N];
        let mut at = 0;
        for (index, number) in numbers.iter_mut().enumerate() {
            if index > 0 {
                if text[at] != b' ' {
                    return None;
                }
                at += 1;
            }
            let start = at;
            while text[at].is_ascii_digit() && at < start + 7 {
                *number = *number * 10 + usize::from(text[at] - b'0');
                at += 1;
            }
            if at == start {
                return None;
            }
        }
        let len = at + LineEnd::at_start_of(&text[at..])?.len;
        if len > self.buffer.unread().len() {
            return None;
        }
        self.skip_lines(1, len);
        Some(numbers)
    }
}
