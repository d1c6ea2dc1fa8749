//! The input buffer under `Reader`. It reads from the source, and keeps the bytes that are unread
//! or that a look-ahead will return to.

use super::utf16::Utf16Converter;
use crate::error::check_cancel;
use crate::memory::TryGrow;
use crate::stream::{Failure, Position, Result, Source};
use std::sync::atomic::AtomicI32;

/// The number of spare bytes that always follow the data, so that vector code can load whole
/// vectors past the end. After the data has been moved to make room, at least this many bytes
/// precede it too.
pub(crate) const PADDING: usize = 64;

const CACHE_LINE: usize = 64;

/// The size of the first read, which is small so that a small input needs little memory. Reads then
/// grow up to `LARGEST_READ`, which still fits in the CPU cache.
const FIRST_READ: usize = 4 << 10;
const LARGEST_READ: usize = 128 << 10;

/// The largest number of bytes that a look-ahead may keep in memory.
const LONGEST_LOOK_AHEAD: usize = 8 << 20;

/// The place at which a look-ahead started. The buffer keeps all bytes from this place on, so that
/// the reader can return to it.
#[derive(Clone, Copy)]
pub(super) struct LookAheadStart {
    pub at: usize,
    pub position: Position,
}

pub(super) struct Buffer<'a> {
    pub source: &'a mut dyn Source,
    /// A function to call before any read that may block.
    pub before_waiting: Option<&'a dyn Fn() -> Result<()>>,
    cancel: Option<&'a AtomicI32>,
    /// If this is false, a read that would block is treated as the end of the input.
    pub may_wait: bool,
    pub bytes: Vec<u8>,
    /// The cursor: the index in `bytes` of the next unread byte. It is 0 only at the start of the
    /// input.
    pub at: usize,
    /// The index in `bytes` at which the data ends and the padding starts.
    pub end: usize,
    /// The start of the outermost look-ahead, if one is running.
    pub mark: Option<LookAheadStart>,
    /// This is set if the input is UTF-16. `bytes` then holds the input converted to UTF-8.
    pub converter: Option<Utf16Converter>,
    read_size: usize,
    exhausted: bool,
}

impl<'a> Buffer<'a> {
    pub fn new(source: &'a mut dyn Source, cancel: Option<&'a AtomicI32>) -> Self {
        Self {
            source,
            before_waiting: None,
            cancel,
            may_wait: true,
            bytes: Vec::new(),
            at: 0,
            end: 0,
            mark: None,
            converter: None,
            read_size: FIRST_READ,
            exhausted: false,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.at..self.end]
    }

    /// Returns the byte that is `offset` bytes past the cursor, and waits for input if necessary.
    /// Returns `None` if the input ends before that byte.
    #[inline]
    pub fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.at + offset >= self.end {
            if !self.read_more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.bytes[self.at + offset]))
    }

    /// Reads more bytes from the source. Returns false at the end of the input.
    #[cold]
    fn read_more(&mut self) -> Result<bool> {
        check_cancel(self.cancel)?;
        self.check_look_ahead()?;
        self.drop_read_bytes();
        let old_end = self.end;
        while self.end == old_end && !self.exhausted {
            let size = self
                .converter
                .as_ref()
                .and_then(Utf16Converter::missing_bytes)
                .unwrap_or(self.read_size);
            self.bytes.grow_to(self.end + size + PADDING, 0)?;
            let len = self.read(size)?;
            self.exhausted = len == 0;
            self.add_arrived(len)?;
            if len == self.read_size {
                self.read_size = LARGEST_READ.min(4 * len);
            }
        }
        Ok(self.end > old_end)
    }

    fn read(&mut self, size: usize) -> Result<usize> {
        if !self.source.is_ready() {
            if !self.may_wait {
                return Ok(0);
            }
            self.before_waiting.map_or(Ok(()), |flush| flush())?;
        }
        self.source.read(&mut self.bytes[self.end..][..size])
    }

    /// Adds to the data the `len` bytes that were just read into `bytes[end..]`, and converts them
    /// if the input is UTF-16.
    pub fn add_arrived(&mut self, len: usize) -> Result<()> {
        self.end += match &mut self.converter {
            Some(converter) => converter.convert(&mut self.bytes, self.end, len)?,
            None => len,
        };
        Ok(self.bytes.grow_to(self.end + PADDING, 0)?)
    }

    /// Stops reading from the source. The input then ends after the bytes that are in the buffer.
    pub fn stop_reading(&mut self) {
        self.exhausted = true;
    }

    /// Reads more bytes only if the source can supply them without waiting. Returns true if any
    /// bytes were added.
    pub fn read_ready_bytes(&mut self) -> Result<bool> {
        Ok(self.source.is_ready() && self.read_more()?)
    }

    /// Fails if the running look-ahead has gone further than [`LONGEST_LOOK_AHEAD`] bytes.
    pub fn check_look_ahead(&self) -> Result<()> {
        match self.mark {
            Some(mark) if self.at - mark.at > LONGEST_LOOK_AHEAD => Err(Failure::text(
                mark.position,
                "cannot tell the format of this text within the look-ahead limit of 8 MiB",
            )),
            _ => Ok(()),
        }
    }

    /// Moves the bytes that are still needed to the front of the buffer, to make room for a read.
    fn drop_read_bytes(&mut self) {
        let keep_from = self.mark.map_or(self.at, |mark| mark.at);
        if keep_from >= PADDING + CACHE_LINE {
            // Place the bytes so that the next read starts on a cache line boundary. The operating
            // system's copy into the buffer can be several times slower otherwise.
            let kept = self.end - keep_from;
            let start = PADDING + (self.bytes.as_ptr().addr() + kept).wrapping_neg() % CACHE_LINE;
            if let Some(converter) = &mut self.converter {
                converter.forget(&self.bytes[..keep_from], start);
            }
            self.bytes.copy_within(keep_from..self.end, start);
            self.at = self.at - keep_from + start;
            self.end = start + kept;
            self.mark = self.mark.map(|mark| LookAheadStart { at: start, ..mark });
        }
    }

    /// Puts the unread bytes back into the source, if the source supports that. Returns false only
    /// if the source supports it but has no room for these bytes.
    pub fn give_back(&mut self) -> Result<bool> {
        match &mut self.converter {
            _ if !self.source.can_take_back() => Ok(true),
            Some(converter) => {
                self.source.take_back(converter.forget(&self.bytes[..self.at], self.at))
            }
            None => self.source.take_back(&self.bytes[self.at..self.end]),
        }
    }
}
