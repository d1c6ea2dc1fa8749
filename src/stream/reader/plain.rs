//! Direct access to whole lines of a known width, for the fast paths.

use super::Reader;
pub(crate) use super::buffer::PADDING;
use crate::stream::Result;

/// Wider rows take the general path, which needs no copy of their text.
const WIDEST_LINE: usize = 4 << 20;

/// LF or CRLF, perhaps after one space.
#[derive(Clone, Copy)]
struct LineEnd {
    len: usize,
    mask: u32,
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

/// The text at the cursor, whose first line has the width that was asked for.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'t> {
    /// What has arrived, and padding.
    text: &'t [u8],
    width: usize,
    end: LineEnd,
}

impl<'t> Lines<'t> {
    /// The lines of `text`, if the first ends after `width` bytes. The text must be longer than that,
    /// and must be followed by [`PADDING`] more bytes in the slice.
    #[inline(always)]
    pub fn of(text: &'t [u8], width: usize) -> Option<Self> {
        Some(Self { text, width, end: LineEnd::at_start_of(&text[width..])? })
    }

    /// Line `index`, if all of it has arrived and it ends like the first. At least 64 more bytes
    /// follow it in the slice. The caller must check that its cells hold no line end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&'t [u8]> {
        let stride = self.stride();
        let line = self.text.get(index * stride..(index + 1) * stride + PADDING)?;
        (four_bytes(&line[self.width..]) & self.end.mask == self.end.bytes).then_some(line)
    }

    /// The bytes from one line to the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width + self.end.len
    }

    /// No more lines than this have arrived.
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

    /// What has arrived with 64 bytes after it, and its length, if the cursor starts a line.
    #[inline(always)]
    pub fn arrived(&self) -> Option<(&[u8], usize)> {
        Some((self.padded().filter(|_| self.is_at_line_start())?, self.buffer.unread().len()))
    }

    /// Up to `most` bytes of the printable ASCII that has arrived at the cursor, after a peek.
    #[inline]
    pub fn printable_run(&self, most: usize) -> &[u8] {
        let unread = self.buffer.unread();
        let unread = &unread[..unread.len().min(most)];
        let is_printable = |byte: &u8| (b' '..=b'~').contains(byte);
        // Whole chunks are tested without a branch, which the compiler turns into vector code.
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

    /// The lines ahead, if the cursor starts one of `width` bytes. Never waits for input.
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

    /// Reads the rest of a line that the last read cut in two.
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

    /// The next `rows` lines and their stride, if all have arrived and end like the first. The slice
    /// starts `lead_in` bytes before them, and has 64 after them. The caller must check the cells.
    #[inline(always)]
    pub fn block(
        &mut self,
        rows: usize,
        width: usize,
        lead_in: usize,
    ) -> Result<Option<(&[u8], usize)>> {
        let Some(lines) = self.lines(width)? else { return Ok(None) };
        let (end, stride) = (lines.end, lines.stride());
        // What is taken from a shared source past the end of the input may be lost to its owner.
        while self.buffer.unread().len() < rows * stride {
            if self.buffer.source.is_shared() || !self.buffer.read_ready_bytes()? {
                return Ok(None);
            }
        }
        let Some(start) = self.buffer.at.checked_sub(lead_in) else { return Ok(None) };
        let text = &self.buffer.bytes[start..self.buffer.at + rows * stride + PADDING];
        let (mut ends, mut differences) = (&text[lead_in + width..text.len() - PADDING + 4], 0);
        while let Some(later) = ends.get(stride..).filter(|later| later.len() > 4) {
            (ends, differences) = (later, differences | (four_bytes(later) ^ end.bytes));
        }
        Ok((differences & end.mask == 0).then_some((text, stride)))
    }

    /// Moves past an empty line, if one has arrived and is next.
    #[inline(always)]
    pub fn skip_empty_line(&mut self) {
        match self.buffer.unread() {
            _ if !self.is_at_line_start() => {}
            [b'\n', ..] => self.skip_lines(1, 1),
            [b'\r', b'\n', ..] => self.skip_lines(1, 2),
            _ => {}
        }
    }

    /// Moves past lines that a fast path has taken.
    #[inline(always)]
    pub fn skip_lines(&mut self, count: usize, stride: usize) {
        self.skip_uneven_lines(count, count * stride);
    }

    /// Moves past `count` lines that a fast path has taken, which have `len` bytes in all.
    #[inline(always)]
    pub fn skip_uneven_lines(&mut self, count: usize, len: usize) {
        self.buffer.at += len;
        self.cursor.position.line += count as u64;
    }

    /// Takes a line of `N` short numbers without signs, one space apart, if that is next.
    #[inline(always)]
    pub fn plain_numbers<const N: usize>(&mut self) -> Option<[usize; N]> {
        let text = self.padded().filter(|_| self.is_at_line_start())?.first_chunk::<32>()?;
        let (mut numbers, mut at) = ([0; N], 0);
        for (index, number) in numbers.iter_mut().enumerate() {
            if index > 0 {
                (text[at] == b' ').then(|| at += 1)?;
            }
            let start = at;
            while text[at].is_ascii_digit() && at < start + 7 {
                (*number, at) = (*number * 10 + usize::from(text[at] - b'0'), at + 1);
            }
            (at > start).then_some(())?;
        }
        let len = at + LineEnd::at_start_of(&text[at..])?.len;
        (len <= self.buffer.unread().len()).then(|| self.skip_lines(1, len))?;
        Some(numbers)
    }
}
