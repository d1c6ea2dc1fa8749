//! Passes on the first warning of each kind, and sums up its repeats.

use super::Diagnostic;
use super::failure::Position;
use std::cell::RefCell;

#[derive(Clone, Copy)]
pub(crate) enum Warning {
    OddCell,
    UnevenRow,
    ExtraData,
    Conflict,
    NoSolution,
    SeveralSolutions,
}

/// What the repeats of each [`Warning`] are called.
const REPEATS: [&str; 6] = [
    "cells outside the statement's alphabet",
    "uneven rows",
    "extra data",
    "puzzles with clashing givens",
    "puzzles without a solution",
    "puzzles with several solutions",
];

pub(crate) struct Warnings<'a> {
    handler: RefCell<&'a mut dyn FnMut(&Diagnostic)>,
    /// For each kind: how often, and where last.
    seen: RefCell<[(u64, Position); REPEATS.len()]>,
}

impl<'a> Warnings<'a> {
    pub fn new(handler: &'a mut dyn FnMut(&Diagnostic)) -> Self {
        Self { handler: RefCell::new(handler), seen: RefCell::default() }
    }

    pub fn warn(&self, kind: Warning, position: Position, message: impl FnOnce() -> String) {
        let seen = &mut self.seen.borrow_mut()[kind as usize];
        *seen = (seen.0 + 1, position);
        if seen.0 == 1 {
            self.handler.borrow_mut()(&Diagnostic { position, message: message() });
        }
    }

    pub fn sum_up(self) {
        for ((count, position), what) in self.seen.take().into_iter().zip(REPEATS) {
            if count > 1 {
                let message = format!("{count} {what} in all, of which this is the last");
                self.handler.borrow_mut()(&Diagnostic { position, message });
            }
        }
    }
}
