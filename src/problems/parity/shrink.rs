//! Simplifies a parity matrix without changing its kind of verdict. The shrinker uses this to
//! reduce a test on which a solution fails.

use super::generate::flips_for;
use crate::kit::shrinker::{Case, Test};
use crate::memory::TryGrow;
use crate::stream::Result;
use std::ops::Range;

/// Adds to `trial` a simpler form of `case`, which has the fewest ones that keep the same rows and
/// columns odd.
///
/// Some even rows and even columns are also removed. Number the even rows from 0, and the even
/// columns likewise; `ranks` is the range of these numbers to remove. A row is removed only
/// together with a column, so that the matrix stays square, and at least one row remains.
pub(super) fn without_even_lines(case: Case, ranks: Range<usize>, trial: &mut Test) -> Result<()> {
    let side = case.size[0];
    let mut rows = Vec::new();
    let mut cols = Vec::new();
    for line in 0..side {
        if (0..side).fold(0, |sum, col| sum ^ case.get(line, col)) != 0 {
            rows.try_push(line)?;
        }
        if (0..side).fold(0, |sum, row| sum ^ case.get(row, line)) != 0 {
            cols.try_push(line)?;
        }
    }
    let spare = side - rows.len().max(cols.len()).max(1);
    let gone_before = |rank: usize| rank.min(spare).min(ranks.end).saturating_sub(ranks.start);
    for lines in [&mut rows, &mut cols] {
        for (odd_before, line) in lines.iter_mut().enumerate() {
            *line -= gone_before(*line - odd_before);
        }
    }
    let mut ones = flips_for(&rows, &cols).peekable();
    trial.push_case([side - gone_before(side); 2], |row, col| {
        ones.next_if_eq(&(row, col)).is_some().into()
    })
}
