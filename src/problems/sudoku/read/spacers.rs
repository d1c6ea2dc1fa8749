//! In a spreadsheet, an empty row before a grid is either a spacer or the grid's first row.
//! Only the pattern of the rows after it can tell.

/// The most empty rows in front of a grid that are considered.
const MOST_SPACERS: usize = 3;

/// With more rows than this, evenly spaced empty ones are no coincidence.
const TELLING: usize = 30;

/// Whether `leading` spacers, and then grids `gap` apart, account for every row with a cell.
fn fits(is_empty: &[bool], goes_on: bool, leading: usize, gap: usize) -> bool {
    (0..is_empty.len()).filter(|&row| !is_empty[row]).all(|row| {
        let in_grid = row.checked_sub(leading).map_or(9, |row| row % (9 + gap));
        in_grid < 9 && (goes_on || row - in_grid + 9 <= is_empty.len())
    })
}

/// How many of the rows ahead are spacers, unless that is ambiguous.
///
/// `is_empty` starts at the row in question, and is cut short if the block `goes_on`.
/// `usual` is the number of spacers after an earlier grid.
pub(super) fn count(
    is_empty: &[bool],
    goes_on: bool,
    follows_grid: bool,
    usual: Option<usize>,
) -> Option<usize> {
    if !is_empty.contains(&false) {
        return Some(if is_empty.len() == 9 && !follows_grid { 0 } else { is_empty.len() });
    }
    let layouts =
        (0..=MOST_SPACERS).flat_map(|gap| (0..=MOST_SPACERS).map(move |leading| (leading, gap)));
    let mut layouts: Vec<_> =
        layouts.filter(|&(leading, gap)| fits(is_empty, goes_on, leading, gap)).collect();
    let &(leading, widest_gap) = layouts.last()?;
    layouts.retain(|&(_, gap)| gap == widest_gap || is_empty.len() <= TELLING);
    if layouts.iter().all(|layout| layout.0 == leading) {
        return Some(leading);
    }
    let likeliest = match follows_grid {
        true => usual.or(goes_on.then_some(widest_gap)),
        // Several grids that fill the block exactly start at its first row.
        false => (goes_on
            || layouts.iter().any(|&(leading, gap)| {
                leading == 0 && (is_empty.len() + gap).is_multiple_of(9 + gap)
            }))
        .then_some(0),
    };
    likeliest.filter(|&leading| layouts.iter().any(|layout| layout.0 == leading))
}
