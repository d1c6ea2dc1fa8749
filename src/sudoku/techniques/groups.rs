//! Choosing a few sets that have few members between them.

use crate::simd::bits;

/// A CPU need not have an instruction for this.
fn size_of(set: u16) -> u32 {
    const SIZES: [u8; 256] = {
        let (mut sizes, mut byte) = ([0; 256], 0);
        while byte < 256 {
            sizes[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        sizes
    };
    set.to_le_bytes().iter().map(|&byte| u32::from(SIZES[usize::from(byte)])).sum()
}

struct Choice<'a> {
    sets: &'a [u16; 16],
    width: u32,
    will_do: &'a dyn Fn(u16, u16) -> bool,
}

impl Choice<'_> {
    /// Those of the sets `among` these that the `members` can be joined with.
    fn fitting(&self, among: u16, members: u16) -> u16 {
        let fits = |at: usize| size_of(members | self.sets[at]) <= self.width;
        bits(among).fold(0, |fitting, at| fitting | u16::from(fits(at)) << at)
    }

    /// Adds the `missing` sets from those that are `left`, each of which fits.
    fn extend(&self, missing: u32, mut left: u16, chosen: u16, members: u16) -> Option<(u16, u16)> {
        while size_of(left) >= missing {
            let at = left.trailing_zeros() as usize;
            left &= left - 1;
            let (chosen, members) = (chosen | 1 << at, members | self.sets[at]);
            let found = match missing {
                1 => (self.will_do)(chosen, members).then_some((chosen, members)),
                _ => self.extend(missing - 1, self.fitting(left, members), chosen, members),
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }
}

/// One bit for each set that is not empty.
fn filled(sets: &[u16; 16]) -> u16 {
    (0..16).fold(0, |filled, at| filled | u16::from(sets[at] != 0) << at)
}

/// Looks for `size` of `sets` that have at most `width` members between them, and that `will_do`.
/// Returns the chosen sets and the members.
pub(super) fn find_group(
    sets: &[u16; 16],
    size: u32,
    width: u32,
    will_do: &dyn Fn(u16, u16) -> bool,
) -> Option<(u16, u16)> {
    let choice = Choice { sets, width, will_do };
    choice.extend(size, choice.fitting(filled(sets), 0), 0, 0)
}

/// As many sets as members, which share one with another set. Subsets and fish are all this.
pub(super) fn find_closed_group(sets: &[u16; 16], size: u32) -> Option<(u16, u16)> {
    // The other sets form the opposite pattern, which has the same effect. If smaller, it came first.
    let others = size_of(filled(sets)).checked_sub(size)?;
    if others == 0 || (2..size).contains(&others) {
        return None;
    }
    find_group(sets, size, size, &|chosen, members| {
        bits(!chosen).any(|other| sets[other] & members != 0)
    })
}
