//! The bytes that have arrived and are not yet read, as UTF-8.

use super::utf16::Utf16;
use crate::error::check_cancel;
use crate::memory::TryGrow;
use crate::stream::{Failure, Result};
use std::io;
use std::sync::atomic::AtomicI32;

/// Readable bytes after the data, and before it once it has moved, so that loads need no tail.
pub(crate) const PADDING: usize = 64;

const CACHE_LINE: usize = 64;

/// Reads start small, for small inputs, and grow to what still fits the cache.
const FIRST_READ: usize = 4 << 10;
const LARGEST_READ: usize = 128 << 10;

/// Where input comes from.
pub(crate) trait Source {
    /// Like [`io::Read::read`].
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize>;

    /// Whether the next read returns without waiting.
    fn is_ready(&mut self) -> bool;

    /// Whether someone else reads on where the input ends.
    fn is_shared(&self) -> bool {
        false
    }

    /// Takes back the last bytes read. Only a shared source is asked to.
    fn take_back(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }
}

impl Source for &[u8] {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        io::Read::read(self, buffer)
    }

    fn is_ready(&mut self) -> bool {
        true
    }
}

pub(super) enum Encoding {
    Unknown,
    Utf8,
    Utf16(Utf16),
}

pub(super) struct Buffer<'a> {
    pub source: &'a mut dyn Source,
    pub before_waiting: Option<&'a dyn Fn() -> Result<()>>,
    pub cancel: Option<&'a AtomicI32>,
    pub encoding: Encoding,
    /// When false, input that has not arrived counts as the end.
    pub may_wait: bool,
    pub bytes: Vec<u8>,
    pub at: usize,
    pub end: usize,
    /// Where a look-ahead started. Bytes from there on are kept.
    pub mark: Option<usize>,
    read_size: usize,
    exhausted: bool,
}

impl<'a> Buffer<'a> {
    pub fn new(source: &'a mut dyn Source) -> Self {
        Self {
            source,
            before_waiting: None,
            cancel: None,
            encoding: Encoding::Unknown,
            may_wait: true,
            bytes: Vec::new(),
            at: 0,
            end: 0,
            mark: None,
            read_size: FIRST_READ,
            exhausted: false,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.at..self.end]
    }

    /// The byte `offset` past the cursor, waiting for it if need be.
    pub fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.at + offset >= self.end {
            if !self.read_more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.bytes[self.at + offset]))
    }

    /// False at the end of the input.
    #[cold]
    fn read_more(&mut self) -> Result<bool> {
        check_cancel(self.cancel)?;
        self.drop_read_bytes();
        let old_end = self.end;
        while self.end == old_end && !self.exhausted {
            let size = match &self.encoding {
                // A source that reads by lines stops inside a UTF-16 newline.
                Encoding::Utf16(decoder) if decoder.is_inside_unit() => 1,
                _ => self.read_size,
            };
            let mut len = self.read_at(self.end, size)?;
            if matches!(self.encoding, Encoding::Unknown) {
                if len == 1 && self.bytes[0] >= 0xfe {
                    len += self.read_at(1, 1)?;
                }
                self.encoding =
                    Utf16::from_mark(&self.bytes[..len]).map_or(Encoding::Utf8, Encoding::Utf16);
            }
            self.end = match &mut self.encoding {
                Encoding::Utf16(decoder) => decoder.convert(&mut self.bytes, self.end, len)?,
                _ => self.end + len,
            };
            if len == self.read_size {
                self.read_size = LARGEST_READ.min(4 * len);
            }
        }
        Ok(self.end > old_end)
    }

    /// Like [`Buffer::read_more`], but false rather than wait.
    pub fn read_ready_bytes(&mut self) -> Result<bool> {
        Ok(matches!(self.encoding, Encoding::Utf8) && self.source.is_ready() && self.read_more()?)
    }

    fn drop_read_bytes(&mut self) {
        let keep_from = self.mark.unwrap_or(self.at);
        if keep_from >= PADDING + CACHE_LINE {
            // The kernel's copy can be several times slower if the next read starts off a cache line.
            let kept = self.end - keep_from;
            let start = PADDING + (self.bytes.as_ptr().addr() + kept).wrapping_neg() % CACHE_LINE;
            self.bytes.copy_within(keep_from..self.end, start);
            (self.at, self.end) = (self.at - keep_from + start, start + kept);
            self.mark = self.mark.and(Some(start));
        }
    }

    fn read_at(&mut self, at: usize, size: usize) -> Result<usize> {
        self.bytes.grow_to(at + size + PADDING, 0)?;
        if !self.source.is_ready() {
            if !self.may_wait {
                self.exhausted = true;
                return Ok(0);
            }
            self.before_waiting.map_or(Ok(()), |flush| flush())?;
        }
        loop {
            match self.source.read(&mut self.bytes[at..at + size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => {
                    return result.map_err(Failure::read).inspect(|&len| self.exhausted = len == 0);
                }
            }
        }
    }

    /// Returns the unread bytes to a shared source.
    pub fn give_back(&mut self) -> Result<()> {
        if !self.source.is_shared() {
            return Ok(());
        }
        let unread = &self.bytes[self.at..self.end];
        let taken = match &self.encoding {
            Encoding::Utf16(decoder) => self.source.take_back(&decoder.restore(unread)?),
            _ => self.source.take_back(unread),
        };
        taken.map_err(Failure::read)
    }
}
