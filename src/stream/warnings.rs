//! Passes on the first warning of each kind, and sums up its repeats.

use super::{Diagnostic, Position};
use arrayvec::ArrayVec;
use std::cell::RefCell;
use std::fmt::Display;

/// More kinds than any one run can meet.
const MOST_KINDS: usize = 16;

/// A kind of warning. Each is a `static`, and is told from the others by its address.
pub(crate) struct Warning {
    /// What several of them are called.
    pub plural: &'static str,
}

struct Tally {
    kind: &'static Warning,
    count: u64,
    last: Position,
}

pub(crate) struct Warnings<'a> {
    handler: RefCell<&'a mut dyn FnMut(&Diagnostic)>,
    seen: RefCell<ArrayVec<Tally, MOST_KINDS>>,
}

impl<'a> Warnings<'a> {
    pub fn new(handler: &'a mut dyn FnMut(&Diagnostic)) -> Self {
        Self { handler: RefCell::new(handler), seen: RefCell::default() }
    }

    #[inline]
    pub fn warn(&self, kind: &'static Warning, position: Position, message: impl Display) {
        let seen = &mut *self.seen.borrow_mut();
        if let Some(tally) = seen.iter_mut().find(|tally| std::ptr::eq(tally.kind, kind)) {
            (tally.count, tally.last) = (tally.count + 1, position);
        } else {
            seen.push(Tally { kind, count: 1, last: position });
            self.pass_on(position, &message);
        }
    }

    pub fn sum_up(self) {
        for Tally { kind, count, last } in self.seen.take() {
            if count > 1 {
                let plural = kind.plural;
                self.pass_on(
                    last,
                    &format_args!("{count} {plural} in all, of which this is the last"),
                );
            }
        }
    }

    /// For what must be said every time.
    #[cold]
    pub fn pass_on(&self, position: Position, message: &dyn Display) {
        self.handler.borrow_mut()(&Diagnostic::new(position, message));
    }
}
