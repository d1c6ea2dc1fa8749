//! Reports warnings without flooding the user.
//!
//! The first warning of each kind goes to the handler at once. Later warnings of that kind are only
//! counted, and one summary reports their number at the end.

use super::{Diagnostic, Position};
use arrayvec::ArrayVec;
use std::cell::RefCell;
use std::fmt::Display;

/// The capacity for different kinds of warning. No single run can produce this many kinds.
const MOST_KINDS: usize = 16;

/// A kind of warning. Each kind must be a `static`, because kinds are compared by address.
pub(crate) struct Warning {
    /// The plural phrase for this kind in the summary, such as "uneven rows".
    pub plural: &'static str,
}

/// How many warnings of one kind there have been, and the position of the last one.
struct WarningCount {
    kind: &'static Warning,
    count: u64,
    last: Position,
}

/// Receives the warnings of one run, and passes them to the caller's handler.
pub(crate) struct Warnings<'a> {
    handler: RefCell<&'a mut dyn FnMut(&Diagnostic)>,
    seen: RefCell<ArrayVec<WarningCount, MOST_KINDS>>,
}

impl<'a> Warnings<'a> {
    pub fn new(handler: &'a mut dyn FnMut(&Diagnostic)) -> Self {
        Self { handler: RefCell::new(handler), seen: RefCell::default() }
    }

    /// Reports the warning if it is the first of its `kind`, and otherwise only counts it.
    #[inline]
    pub fn warn(&self, kind: &'static Warning, position: Position, message: impl Display) {
        let seen = &mut *self.seen.borrow_mut();
        if let Some(entry) = seen.iter_mut().find(|entry| std::ptr::eq(entry.kind, kind)) {
            entry.count += 1;
            entry.last = position;
        } else {
            seen.push(WarningCount { kind, count: 1, last: position });
            self.pass_on(position, &message);
        }
    }

    /// Reports a summary for each kind of warning that occurred more than once.
    pub fn sum_up(self) {
        for WarningCount { kind, count, last } in self.seen.take() {
            if count > 1 {
                let plural = kind.plural;
                self.pass_on(
                    last,
                    &format_args!("there were {count} {plural}; this is the last of them"),
                );
            }
        }
    }

    /// Sends a message straight to the handler. Use this for a warning that must be shown every
    /// time it occurs.
    #[cold]
    pub fn pass_on(&self, position: Position, message: &dyn Display) {
        self.handler.borrow_mut()(&Diagnostic::new(position, message));
    }
}
