//! Which cell is to blame for a position that has no solution.

use super::places::{CellSet, PEERS, each};
use super::{Mark, Role, Step, Technique};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::sets::digit_of;
use crate::sudoku::{Grid, Options, Rules};

const ANY_DIGIT: u16 = 0x1ff;

/// Each suspect is a cell and the digit that would mend it. The step places it only if `is_sure`.
fn mistake(suspects: &[(usize, u8)], is_sure: bool) -> Result<Step, Error> {
    let digits = suspects.iter().fold(0, |digits, (_, digit)| digits | 1 << (digit - 1));
    let mut step = Step::removal(&Grid::blank(9), Technique::Mistake, digits, 0);
    for &(cell, digit) in suspects {
        step.pattern.try_push(Mark::new(cell, usize::from(digit - 1), Role::Part, None))?;
    }
    Ok(match suspects {
        &[(cell, digit)] if is_sure => step.placing(cell, digit),
        _ => step,
    })
}

/// The first cell that rules out its digit of the `solution`. A wrong entry comes before the marks
/// that it has taken from its peers.
pub(super) fn against(marks: &[u16; 81], solution: &Grid) -> Result<Option<Step>, Error> {
    let wrong = (0..81).filter(|&cell| marks[cell] & 1 << (solution.cells()[cell] - 1) == 0);
    let has_struck_peers = |&cell: &usize| {
        marks[cell].is_power_of_two()
            && each(PEERS[cell]).all(|peer| marks[peer] & marks[cell] == 0)
    };
    let cell = wrong.clone().find(has_struck_peers).or(wrong.min());
    cell.map(|cell| mistake(&[(cell, solution.cells()[cell])], true)).transpose()
}

/// Without the givens, any entry may be the wrong one. So this names every cell that can be changed
/// to leave exactly one solution or, if there is none, to leave any.
pub(super) fn blame(marks: &[u16; 81], options: &Options) -> Result<Step, Error> {
    let entries = marks.map(|digits| if digits.is_power_of_two() { digits } else { ANY_DIGIT });
    match Rules::CLASSIC.solve_candidates(&entries, 2, options).unique() {
        Ok(solution) => return against(marks, &solution)?.ok_or(Error::NoSolution),
        Err(Error::NoSolution | Error::SeveralSolutions) => {}
        Err(error) => return Err(error),
    }
    let [mut exact, mut loose] = [const { arrayvec::ArrayVec::<_, 81>::new_const() }; 2];
    for cell in 0..81 {
        let (mut mended, is_entry) = (*marks, marks[cell].is_power_of_two());
        let struck: CellSet = if is_entry { PEERS[cell] } else { 0 };
        let open_peers = each(struck).filter(|&peer| !marks[peer].is_power_of_two());
        open_peers.for_each(|peer| mended[peer] |= marks[cell]);
        mended[cell] = ANY_DIGIT;
        let mut outcome = Rules::CLASSIC.solve_candidates(&mended, 2, options);
        // What looks like an entry may be a pair that has lost this digit.
        if outcome.solution == Err(Error::NoSolution) && entries != *marks {
            each(struck).for_each(|peer| mended[peer] |= marks[cell]);
            outcome = Rules::CLASSIC.solve_candidates(&mended, 2, options);
        }
        let Some(solution) = outcome.any()? else { continue };
        let digit = solution.cells()[cell];
        if !is_entry || digit != digit_of(marks[cell]) || outcome.count > 1 {
            if outcome.count == 1 { &mut exact } else { &mut loose }.push((cell, digit));
        }
    }
    match (&exact[..], &loose[..]) {
        ([], []) => Err(Error::NoSolution),
        ([], loose) => mistake(loose, false),
        (exact, _) => mistake(exact, true),
    }
}
