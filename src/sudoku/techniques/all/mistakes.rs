//! Which cell is to blame for a game that has no solution.

use super::{Found, Game, Mark, Role, Step, Technique};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::board::Board;
use crate::sudoku::techniques::units::UnitTable;
use crate::sudoku::{Grid, Options, Rules};

/// Each suspect is a cell and the digit that would mend it. The step places it only if `is_sure`.
fn mistake(units: &UnitTable, suspects: &[(usize, u8)], is_sure: bool) -> Result<Step, Error> {
    let digits = suspects.iter().fold(0, |digits, (_, digit)| digits | 1 << (digit - 1));
    let mut step = Step::new(units.names, Technique::Mistake, digits);
    for &(cell, digit) in suspects {
        step.pattern.try_push(Mark::new(cell, usize::from(digit - 1), Role::Part, None))?;
    }
    step.placed = suspects.first().copied().filter(|_| is_sure && suspects.len() == 1);
    Ok(step)
}

/// The first cell that rules out its digit of the `solution`. A wrong entry comes before the marks
/// that it has taken from its peers.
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

/// Without the givens, any entry may be the wrong one. So this names every cell that can be changed
/// to leave exactly one solution or, if there is none, to leave any.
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
        // Frees the cell, and gives its entry back to the peers that may have lost it.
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
        // Among marks alone, what looks like an entry may be a pair that has lost this digit.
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
