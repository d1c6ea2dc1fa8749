//! Choosing a few sets that have few members between them.

use crate::simd::bits;
use crate::sudoku::grid::MAX_SIDE;

/// The members of a set of digits or positions. A CPU need not have an instruction for this.
#[inline]
pub(super) fn set_size(set: u32) -> u32 {
    const HALF: usize = MAX_SIDE.div_ceil(2);
    static SIZES: [u8; 1 << HALF] = {
        let mut sizes = [0; 1 << HALF];
        let mut set = 0;
        while set < sizes.len() {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    let size = |half: u32| u32::from(SIZES[half as usize % SIZES.len()]);
    size(set) + size(set >> HALF)
}

struct SubsetSearch<'a> {
    sets: &'a [u32],
    width: u32,
    accepts: &'a dyn Fn(u32, u32) -> bool,
}

impl SubsetSearch<'_> {
    /// Those of the sets `among` these that the `members` can be joined with.
    fn fitting(&self, among: u32, members: u32) -> u32 {
        let fits = |at: usize| set_size(members | self.sets[at]) <= self.width;
        bits(among).fold(0, |fitting, at| fitting | u32::from(fits(at)) << at)
    }

    /// Adds the `missing` sets from those that are `left`, each of which fits.
    fn extend(&self, missing: u32, mut left: u32, chosen: u32, members: u32) -> Option<(u32, u32)> {
        while set_size(left) >= missing {
            let at = left.trailing_zeros() as usize;
            left &= left - 1;
            let chosen = chosen | 1 << at;
            let members = members | self.sets[at];
            let found = match missing {
                1 => (self.accepts)(chosen, members).then_some((chosen, members)),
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
fn nonempty(sets: &[u32]) -> u32 {
    sets.iter().rfold(0, |nonempty, &set| nonempty << 1 | u32::from(set != 0))
}

/// Looks for `size` of `sets` that have at most `width` members between them, and that `will_do`.
/// Returns the chosen sets and the members.
pub(super) fn find_subset(
    sets: &[u32],
    size: u32,
    width: u32,
    accepts: &dyn Fn(u32, u32) -> bool,
) -> Option<(u32, u32)> {
    let search = SubsetSearch { sets, width, accepts };
    search.extend(size, search.fitting(nonempty(sets), 0), 0, 0)
}

/// As many sets as members, which share one with another set. Subsets and fish are all this.
pub(super) fn find_closed_subset(sets: &[u32], size: u32) -> Option<(u32, u32)> {
    // The other sets form the opposite pattern, which has the same effect. If smaller, it came first.
    let nonempty = nonempty(sets);
    let others = set_size(nonempty).checked_sub(size)?;
    if others == 0 || (2..size).contains(&others) {
        return None;
    }
    find_subset(sets, size, size, &|chosen, members| {
        bits(nonempty & !chosen).any(|other| sets[other] & members != 0)
    })
}
