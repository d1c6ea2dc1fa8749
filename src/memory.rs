//! Allocation that reports a lack of memory to its caller, where the standard library would abort.
//!
//! The library must never abort its caller's program, so it grows vectors and makes boxes with
//! these functions instead of `push`, `vec!`, `format!` and `Box::new`.

use crate::Error;
use std::fmt::{self, Display};

/// Methods that grow a `Vec`, and return [`Error::NoMemory`] if the allocation fails.
pub(crate) trait TryGrow<T> {
    fn try_push(&mut self, item: T) -> Result<(), Error>;

    fn try_extend(&mut self, items: &[T]) -> Result<(), Error>;

    /// Appends copies of `filler` until there are `len` items. Never removes an item.
    fn grow_to(&mut self, len: usize, filler: T) -> Result<(), Error>;

    /// Replaces all the items with `len` copies of `filler`.
    fn refill(&mut self, len: usize, filler: T) -> Result<(), Error>;
}

impl<T: Clone> TryGrow<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<(), Error> {
        self.try_reserve(1)?;
        self.push(item);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, items: &[T]) -> Result<(), Error> {
        self.try_reserve(items.len())?;
        self.extend_from_slice(items);
        Ok(())
    }

    #[inline]
    fn grow_to(&mut self, len: usize, filler: T) -> Result<(), Error> {
        if len > self.capacity() {
            // Reserving an extra eighth keeps the total cost of repeated growth linear. The usual
            // doubling would waste too much memory on a row of many megabytes.
            self.try_reserve_exact(len.saturating_add(len / 8) - self.len())?;
        }
        if len > self.len() {
            self.resize(len, filler);
        }
        Ok(())
    }

    #[inline]
    fn refill(&mut self, len: usize, filler: T) -> Result<(), Error> {
        self.clear();
        self.grow_to(len, filler)
    }
}

/// Moves `item` to the heap, or returns `None` if memory runs out. The box holds an array of one
/// item, because safe Rust can make a box without risk of aborting only from a `Vec`.
pub(crate) fn try_box<T>(item: T) -> Option<Box<[T; 1]>> {
    let mut items = Vec::new();
    items.try_reserve_exact(1).ok()?;
    items.push(item);
    items.try_into().ok()
}

/// Formats `text` and appends it to `bytes`.
pub(crate) fn try_append(bytes: &mut Vec<u8>, text: impl Display) -> Result<(), Error> {
    struct Growing<'a>(&'a mut Vec<u8>);

    impl fmt::Write for Growing<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.try_extend(text.as_bytes()).map_err(|_| fmt::Error)
        }
    }

    fmt::write(&mut Growing(bytes), format_args!("{text}")).map_err(|_| Error::NoMemory)
}
