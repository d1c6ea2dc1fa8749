//! The engine for every box size from 1 to 4.
//!
//! Vector `4 * i + j` holds the cell at row `i`, column `j` of every box, and lane
//! `4 * band + stack` picks the box. A smaller grid leaves the rest of both at zero.

mod matching;
mod rules;
mod search;

use super::board::Board;
use super::options::{Meter, Outcome};

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct GeneralBoard {
    vectors: [[u16; 16]; 16],
    box_size: usize,
}

/// Where the cell at `row` and `col` lies in the flattened vectors.
const fn slot(box_size: usize, row: usize, col: usize) -> usize {
    16 * (row % box_size * 4 + col % box_size) + row / box_size * 4 + col / box_size
}

/// [`slot`] for each box size and cell.
static SLOTS: [[u8; 256]; 5] = {
    let mut slots = [[0; 256]; 5];
    let mut size = 1;
    while size <= 4 {
        let (side, mut cell) = (size * size, 0);
        while cell < side * side {
            slots[size][cell] = slot(size, cell / side, cell % side) as u8;
            cell += 1;
        }
        size += 1;
    }
    slots
};

impl GeneralBoard {
    fn slots(&self) -> &[u16] {
        self.vectors.as_flattened()
    }

    fn with_slot(mut self, slot: usize, digits: u16) -> Self {
        self.vectors.as_flattened_mut()[slot] = digits;
        self
    }
}

impl Board for GeneralBoard {
    fn blank(box_size: usize) -> Self {
        let mut board = Self { vectors: [[0; 16]; 16], box_size };
        for cell in 0..board.cells() {
            board.set(cell, u16::MAX >> (16 - box_size * box_size));
        }
        board
    }

    fn cells(&self) -> usize {
        self.box_size.pow(4)
    }

    fn get(&self, cell: usize) -> u16 {
        self.slots()[usize::from(SLOTS[self.box_size][cell])]
    }

    fn set(&mut self, cell: usize, digits: u16) {
        self.vectors.as_flattened_mut()[usize::from(SLOTS[self.box_size][cell])] = digits;
    }

    fn settle(&mut self) -> bool {
        rules::settle(self).is_ok()
    }

    fn count(&self, limit: u64, meter: &mut Meter) -> Outcome<Self> {
        let mut outcome = Outcome::default();
        if let Err(error) = search::count(self, limit, meter, &mut outcome) {
            outcome.solution = Err(error);
        }
        outcome
    }
}
