//! Finds a few sets whose union is small. Naked and hidden subsets, fish, wings and uniqueness
//! patterns all use this search.
//!
//! Each set is a bit mask: for example the candidates of a cell, or the places of a digit in a row.
//! A choice of sets is a bit mask too, with one bit for each index in the slice of sets.

use crate::simd::bits;
use crate::sudoku::grid::MAX_SIDE;

/// Returns the number of members of a set of digits or positions. It uses a table, because not
/// every CPU has an instruction that counts bits.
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

/// The arguments of [`find_subset`] that stay the same during its recursive search.
struct SubsetSearch<'a> {
    sets: &'a [u32],
    width: u32,
    accepts: &'a dyn Fn(u32, u32) -> bool,
}

impl SubsetSearch<'_> {
    /// Returns the mask of the sets in `among` whose union with `members` has at most `width`
    /// members.
    fn fitting(&self, among: u32, members: u32) -> u32 {
        let fits = |at: usize| set_size(members | self.sets[at]) <= self.width;
        bits(among).fold(0, |fitting, at| fitting | u32::from(fits(at)) << at)
    }

    /// Tries to add `missing` more sets to the `chosen` ones, whose union is `members`. The new
    /// sets come from the mask `left`, which must already have been filtered by [`Self::fitting`].
    /// Returns the first accepted choice and its union.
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

/// Returns a mask with one bit set for each set that is not empty.
fn nonempty(sets: &[u32]) -> u32 {
    sets.iter().rfold(0, |nonempty, &set| nonempty << 1 | u32::from(set != 0))
}

/// Looks for `size` nonempty sets whose union has at most `width` members. Returns the mask of the
/// chosen sets and their union, for the first choice for which `accepts(chosen, union)` is true.
pub(super) fn find_subset(
    sets: &[u32],
    size: u32,
    width: u32,
    accepts: &dyn Fn(u32, u32) -> bool,
) -> Option<(u32, u32)> {
    let search = SubsetSearch { sets, width, accepts };
    search.extend(size, search.fitting(nonempty(sets), 0), 0, 0)
}

/// Looks for `size` sets whose union has only `size` members, where one of those members is also in
/// a set that was not chosen and so can be removed from that set. Every naked subset, hidden subset
/// and fish has this form. Returns the mask of the chosen sets and their union.
pub(super) fn find_closed_subset(sets: &[u32], size: u32) -> Option<(u32, u32)> {
    // The sets that are not chosen form a complementary pattern that removes the same candidates,
    // such as the hidden subset beside a naked one. Callers try small sizes first, so there is no
    // need to search if the complementary pattern would be smaller.
    let nonempty = nonempty(sets);
    let others = set_size(nonempty).checked_sub(size)?;
    if others == 0 || (2..size).contains(&others) {
        return None;
    }
    find_subset(sets, size, size, &|chosen, members| {
        bits(nonempty & !chosen).any(|other| sets[other] & members != 0)
    })
}
