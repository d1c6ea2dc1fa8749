//! Growing vectors without aborting when memory runs out.

use crate::Error;

pub(crate) trait TryGrow<T> {
    fn try_push(&mut self, item: T) -> Result<(), Error>;

    /// Pads with `filler` up to `len` items. Never shrinks.
    fn grow_to(&mut self, len: usize, filler: T) -> Result<(), Error>;
}

impl<T: Clone> TryGrow<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<(), Error> {
        self.try_reserve(1)?;
        self.push(item);
        Ok(())
    }

    #[inline]
    fn grow_to(&mut self, len: usize, filler: T) -> Result<(), Error> {
        if len > self.capacity() {
            // An eighth to spare keeps growth linear without doubling a row of many megabytes.
            self.try_reserve_exact(len.saturating_add(len / 8) - self.len())?;
        }
        if len > self.len() {
            self.resize(len, filler);
        }
        Ok(())
    }
}
