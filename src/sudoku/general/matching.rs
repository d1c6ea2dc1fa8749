//! Finds a unit whose cells cannot all get different digits.
//!
//! Guessing needs factorial time to see that, say, nine cells share eight digits.

use super::rules::Blame;
use super::{GeneralBoard, SLOTS};
use crate::simd::bits;

/// The cells of one unit, and which of them holds each digit so far.
struct Matching {
    sets: [u16; 16],
    holder: [u8; 16],
    taken: u16,
    /// The digits that the current attempt has tried to free.
    tried: u16,
}

impl Matching {
    /// Gives `cell` a digit, moving other cells to other digits if need be.
    fn seat(&mut self, cell: usize) -> bool {
        let digit = match bits(self.sets[cell] & !self.taken).next() {
            Some(free) => Some(free),
            None => {
                let untried = self.sets[cell] & !self.tried;
                self.tried |= untried;
                bits(untried).find(|&digit| self.seat(usize::from(self.holder[digit])))
            }
        };
        if let Some(digit) = digit {
            self.holder[digit] = cell as u8;
            self.taken |= 1 << digit;
        }
        digit.is_some()
    }
}

pub(super) fn check_units(board: &GeneralBoard) -> Result<(), Blame> {
    let (size, side) = (board.box_size, board.box_size * board.box_size);
    for unit in 0..side {
        let corner = unit / size * size * side + unit % size * size;
        // A unit's cells are `size` runs of `size`: its start, the runs' distance, the cells'.
        for (start, run, step) in
            [(unit * side, size, 1), (unit, size * side, side), (corner, side, 1)]
        {
            let cells = (0..size).flat_map(|i| (0..size).map(move |j| start + i * run + j * step));
            let slots = cells.map(|cell| usize::from(SLOTS[size][cell]));
            let mut matching = Matching { sets: [0; 16], holder: [0; 16], taken: 0, tried: 0 };
            for (index, slot) in slots.clone().enumerate() {
                (matching.sets[index], matching.tried) = (board.slots()[slot], 0);
                if !matching.seat(index) {
                    let mut blame = [0; 16];
                    slots.for_each(|slot| blame[slot / 16] |= 1 << (slot % 16));
                    return Err(blame);
                }
            }
        }
    }
    Ok(())
}
