//! Finds the player's mistake in a game that has no solution. `hint.rs` returns the result as a
//! hint.
//!
//! An *entry* is a digit that is filled in, and a *mark* is a pencil mark. A cell's *peers* are the
//! cells that must differ from it, such as the other cells of its row.

use super::{Found, Game, Mark, Role, Step, Technique};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::board::Board;
use crate::sudoku::techniques::units::UnitTable;
use crate::sudoku::{Grid, Options, Rules};

/// Builds the step that reports a mistake. Each suspect is a cell that may be wrong, and the digit
/// that would correct it. The step places that digit only if `is_sure` and there is one suspect.
fn mistake(units: &UnitTable, suspects: &[(usize, u8)], is_sure: bool) -> Result<Step, Error> {
    let digits = suspects.iter().fold(0, |digits, (_, digit)| digits | 1 << (digit - 1));
    let mut step = Step::new(units.names, Technique::Mistake, digits);
    for &(cell, digit) in suspects {
        step.pattern.try_push(Mark::new(cell, usize::from(digit - 1), Role::Part, None))?;
    }
    step.placed = suspects.first().copied().filter(|_| is_sure && suspects.len() == 1);
    Ok(step)
}

/// Reports a cell whose entry or marks exclude the digit that `solution` has there. Returns `None`
/// if there is no such cell.
///
/// A player who makes a wrong entry also erases that digit from the marks of its peers, which can
/// make the peers look wrong. Such an entry is therefore preferred to the first wrong cell.
pub(super) fn compare_with_solution(units: &UnitTable, game: Game, solution: &Grid) -> Found {
    let entries = game.entries();
    let digits = solution.cells();
    let wrong =
        (0..digits.len()).filter(|&cell| game.set_at(cell) & solution.set_of(digits[cell]) == 0);
    let is_removed_from_peers = |&cell: &usize| {
        entries.cells()[cell] != 0
            && units.peers(cell).all(|peer| game.set_at(peer) & game.set_at(cell) == 0)
    };
    let cell = wrong.clone().find(is_removed_from_peers).or(wrong.min())?;
    Some(mistake(units, &[(cell, digits[cell])], true))
}

/// Reports the mistake when the original puzzle is not known, so that any entry may be wrong.
///
/// If the entries alone have exactly one solution, the marks are compared with that solution.
/// Otherwise the step names every cell that can be changed to give the game exactly one solution.
/// If there is no such cell, the step names every cell that can be changed to give several.
pub(super) fn find_suspects(
    rules: &Rules,
    units: &UnitTable,
    game: Game,
    options: &Options,
) -> Result<Step, Error> {
    let entries = game.entries();
    let board = &mut Board::new(rules)?;
    match board.load_grid(&entries).solve(2, options).unique() {
        Ok(solution) => {
            return compare_with_solution(units, game, &solution).unwrap_or(Err(Error::NoSolution));
        }
        Err(Error::NoSolution | Error::SeveralSolutions) => {}
        Err(error) => return Err(error),
    }
    let mut giving_one = Vec::new();
    let mut giving_several = Vec::new();
    for (cell, &entry) in entries.cells().iter().enumerate() {
        // Solves the game with every digit allowed in `cell`. The cell's entry is also allowed
        // again in its peers, because the player may have erased it from their marks.
        let mut solve_with_cell_free = |frees_filled_peers: bool| {
            board
                .load((0..rules.cells()).map(|cell| game.set_at(cell)))
                .set(cell, units.full_mask());
            let may_have_lost_entry =
                |&peer: &usize| entry != 0 && (frees_filled_peers || entries.cells()[peer] == 0);
            for peer in units.peers(cell).filter(may_have_lost_entry) {
                board.set(peer, game.set_at(peer) | game.set_at(cell));
            }
            board.solve(2, options)
        };
        let mut outcome = solve_with_cell_free(false);
        // In a game of only marks, a cell with one mark counts as filled. But such a peer may have
        // had two marks before this entry erased one, so try again with filled peers included.
        if outcome.solution == Err(Error::NoSolution) && matches!(game, Game::Marks(_)) {
            outcome = solve_with_cell_free(true);
        }
        let Some(solution) = outcome.any()? else { continue };
        let digit = solution.cells()[cell];
        if digit != entry || outcome.count > 1 {
            let suspects = if outcome.count == 1 { &mut giving_one } else { &mut giving_several };
            suspects.try_push((cell, digit))?;
        }
    }
    match (&giving_one[..], &giving_several[..]) {
        ([], []) => Err(Error::NoSolution),
        ([], giving_several) => mistake(units, giving_several, false),
        (giving_one, _) => mistake(units, giving_one, true),
    }
}
