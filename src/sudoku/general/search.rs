//! The main loop of the general engine, which searches for one solution. `walks.rs` calls it
//! repeatedly to count and list solutions.
//!
//! The loop infers what it can, and then guesses. At a contradiction it learns a *nogood*, a set of
//! facts that cannot all be true, and undoes guesses until the nogood gives a new fact. From time
//! to time it *restarts*: it undoes its guesses but keeps the nogoods. It also looks for a
//! *shortage*, such as five cells of a row that have only four digits between them (see
//! `matching.rs`).
//!
//! The *level* is the number of active guesses. The guesses up to the *base level* were made by the
//! caller, and the loop never undoes them.

use super::analysis::{Analysis, ImplicationGraph};
use super::choice::Choice;
use super::depth_first::DepthFirst;
use super::layout::Layout;
use super::matching::find_shortage;
use super::nogoods::{Nogoods, Stop};
use super::patterns;
use super::singles::AfterSingles;
use super::state::{Fact, Reason, State};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::{Simd, dispatch};
use crate::sudoku::Rules;
use crate::sudoku::options::Meter;

/// The number of contradictions between two restarts is this number times a term of the Luby
/// sequence. This constant and `FIRST_NOGOOD_LIMIT` are smaller in tests, whose searches are too
/// short to reach the real values.
const RESTART_UNIT: u64 = if cfg!(test) { 4 } else { 100 };

/// The search of a [large](Layout::is_large) grid waits this many times longer between restarts.
const RESTART_FACTOR_WHEN_LARGE: u64 = 5;

/// When there are more nogoods than a limit, about half of them are deleted. The limit starts at
/// this value, and rises by `NOGOOD_LIMIT_STEP` after each deletion, up to `MOST_NOGOODS`.
const FIRST_NOGOOD_LIMIT: usize = if cfg!(test) { 20 } else { 6000 };
const NOGOOD_LIMIT_STEP: usize = 100;
const MOST_NOGOODS: usize = 30_000;

/// The number of guesses before the first check for a shortage.
const FIRST_PAUSE: u32 = 32;
/// The largest number of guesses between two checks for a shortage.
const LONGEST_PAUSE: u32 = 128;

/// A guess that has been made and not yet undone.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// The index of the guessed fact in [`State::trail`].
    pub start: usize,
    /// True if this guess is the second branch: the opposite guess has already been searched.
    pub is_second: bool,
    /// The length that [`Engine::saved`] had before this guess.
    saved: usize,
}

/// The solver for any rules. An engine can be reused for many puzzles, which avoids allocating its
/// buffers again.
#[derive(Default)]
pub(in crate::sudoku) struct Engine {
    pub(super) layout: Layout,
    pub(super) state: State,
    nogoods: Nogoods,
    analysis: Analysis,
    pub(super) choice: Choice,
    pub(super) guesses: Vec<Guess>,
    /// A stack of copies of [`State::open`], for undoing guesses. One copy is made before each
    /// guess, except before a second branch.
    saved: Vec<u32>,
    pub(super) depth_first: DepthFirst,
    contradictions: u64,
    next_restart: u64,
    restarts: u64,
    /// The current limit on the number of nogoods.
    most_nogoods: usize,
    /// The number of guesses that remain until the next check for a shortage.
    until_shortage_check: u32,
    /// The current number of guesses between two checks for a shortage.
    shortage_check_interval: u32,
    /// If true, the engine checks for a shortage before its first guess.
    pub expects_shortage: bool,
    /// For each cell, a mask with the digit to guess first. The list is empty if the caller has no
    /// such hint.
    pub likely_digits: Vec<u32>,
}

impl Engine {
    pub fn set_rules(&mut self, rules: &Rules) -> Result<(), Error> {
        self.layout.compile(rules)
    }

    /// Loads a puzzle, given as a mask of possible digits for each cell, and fills in the cells
    /// that are forced.
    pub(super) fn load(&mut self, sets: &[u32]) -> Result<AfterSingles, Error> {
        self.guesses.clear();
        let progress = dispatch!(_simd => self.state.load(&self.layout, sets))?;
        if progress == AfterSingles::Stuck {
            self.prepare_to_guess()?;
        }
        Ok(progress)
    }

    /// Resets everything that was learnt from the previous puzzle.
    fn prepare_to_guess(&mut self) -> Result<(), Error> {
        if self.layout.crossings.is_empty() {
            self.layout.find_crossings()?;
        }
        self.saved.clear();
        self.nogoods.clear();
        self.choice.reset(&self.layout, &self.likely_digits)?;
        self.contradictions = 0;
        self.restarts = 0;
        self.next_restart = self.restart_unit();
        self.most_nogoods = FIRST_NOGOOD_LIMIT;
        self.shortage_check_interval = if self.expects_shortage { 0 } else { FIRST_PAUSE };
        self.until_shortage_check = self.shortage_check_interval;
        Ok(())
    }

    /// Applies singles, nogoods and locked candidates until none of them gives a new fact.
    #[inline(always)]
    fn infer(&mut self, simd: impl Simd) -> Result<(), Stop> {
        let (layout, state) = (&self.layout, &mut self.state);
        loop {
            state.place_singles(layout).map_err(Stop::Contradiction)?;
            let known = state.trail.len();
            self.nogoods.apply(simd, layout, state)?;
            if state.trail.len() == known {
                state.eliminate_locked(simd, layout);
            }
            if state.trail.len() == known {
                return Ok(());
            }
        }
    }

    /// Makes all inferences that need no guess. Returns false if they lead to a contradiction. No
    /// nogood is learnt from that contradiction.
    pub(super) fn settle(&mut self) -> Result<bool, Error> {
        self.run(None)
    }

    /// Runs the main loop for [`Engine::search`], or for [`Engine::settle`] if `meter` is `None`.
    /// The two share this function so that the library contains only one copy of the large loop.
    #[inline(never)]
    fn run(&mut self, meter: Option<&mut Meter>) -> Result<bool, Error> {
        let base_level = self.state.level;
        dispatch!(simd => self.search_above(simd, base_level, meter))
    }

    /// Does the same as [`Engine::guess`], but is not inlined. It is for callers where code size
    /// matters more than speed.
    #[inline(never)]
    pub(super) fn assume(&mut self, fact: Fact, is_second: bool) -> Result<(), Error> {
        self.guess(fact, is_second)
    }

    /// Starts a new level in which `fact` is assumed to be true.
    #[inline(always)]
    fn guess(&mut self, fact: Fact, is_second: bool) -> Result<(), Error> {
        self.guesses.try_push(Guess {
            start: self.state.trail.len(),
            is_second,
            saved: self.saved.len(),
        })?;
        if !is_second {
            self.saved.try_extend(&self.state.open)?;
        }
        self.state.level += 1;
        self.state.add_first(&self.layout, fact, Reason::Assumed);
        Ok(())
    }

    /// Undoes all guesses except the first `level`. The earliest guess that is undone must not be a
    /// second branch, because no state was saved before such a guess.
    #[inline(always)]
    pub(super) fn back_to(&mut self, level: usize) {
        if let Some(&Guess { start, saved, .. }) = self.guesses.get(level) {
            self.state.restore(&self.saved[saved..][..self.layout.groups()], start);
            self.state.level = level;
            self.saved.truncate(saved);
            self.guesses.truncate(level);
            self.nogoods.resume_at(&self.layout, &self.state);
        }
    }

    /// Searches for a solution that agrees with the active guesses. Returns true if there is one,
    /// and leaves that solution in the state. Otherwise returns false, with the same guesses active
    /// as before the call.
    pub(super) fn search(&mut self, meter: &mut Meter) -> Result<bool, Error> {
        let base_level = self.state.level;
        let is_found = self.run(Some(meter))?;
        if !is_found {
            self.back_to(base_level);
        }
        Ok(is_found)
    }

    /// Runs the main loop without undoing the first `base_level` guesses. Returns false if those
    /// guesses allow no solution. Returns true at a solution or, without a `meter`, as soon as
    /// inference ends without a contradiction.
    #[inline(always)]
    fn search_above(
        &mut self,
        simd: impl Simd,
        base_level: usize,
        mut meter: Option<&mut Meter>,
    ) -> Result<bool, Error> {
        loop {
            match self.infer(simd) {
                Err(Stop::NoMemory) => return Err(Error::NoMemory),
                Err(Stop::Contradiction(_)) if self.state.level == base_level => return Ok(false),
                Err(Stop::Contradiction(reason)) => self.involve_premises(reason)?,
                Ok(()) if meter.is_none() => return Ok(true),
                Ok(()) if self.has_shortage()? => {
                    // The shortage may have existed for several guesses. Go back to the level of
                    // its latest cause, because learning needs a fact of the current level.
                    let latest = self.analysis.involved.iter().max();
                    match latest.map_or(0, |&at| self.state.trail[usize::from(at)].level.into()) {
                        level if level <= base_level => return Ok(false),
                        level => self.back_to(level),
                    }
                }
                Ok(()) => {
                    let Some(candidate) = self.choice.pick(&self.layout, &self.state) else {
                        return Ok(true);
                    };
                    if self.restart_if_due(base_level)? {
                        continue;
                    }
                    meter.as_deref_mut().map_or(Ok(()), Meter::spend)?;
                    self.guess(Fact::placed(candidate), false)?;
                    continue;
                }
            }
            self.learn(base_level)?;
        }
    }

    /// Starts the analysis of a contradiction, by recording the facts that directly caused it.
    #[inline(always)]
    fn involve_premises(&mut self, reason: Reason) -> Result<(), Error> {
        self.analysis.start(&self.state)?;
        let graph =
            ImplicationGraph { layout: &self.layout, state: &self.state, nogoods: &self.nogoods };
        graph.all_premises(usize::MAX, reason, |premise| {
            self.analysis.involve(premise);
            true
        });
        self.nogoods.promote(reason);
        Ok(())
    }

    /// Checks for a shortage if a check is due. If one is found, records its causes in
    /// `self.analysis` and returns true.
    ///
    /// Checks become more frequent while they find shortages, up to one before every guess. They
    /// become rarer while they find none.
    #[inline(always)]
    fn has_shortage(&mut self) -> Result<bool, Error> {
        if self.until_shortage_check > 0 {
            self.until_shortage_check -= 1;
            return Ok(false);
        }
        self.analysis.start(&self.state)?;
        let is_short =
            find_shortage(&self.layout, &self.state, &mut |at| self.analysis.involve(at));
        self.shortage_check_interval = match is_short {
            true => self.shortage_check_interval / 4,
            false => LONGEST_PAUSE.min(2 * self.shortage_check_interval + 1),
        };
        self.until_shortage_check = self.shortage_check_interval;
        Ok(is_short)
    }

    /// Learns a nogood from the contradiction in `self.analysis`. Then undoes guesses, back to the
    /// earliest level (but not below `base_level`) at which all facts of the nogood except one are
    /// still true, and adds the opposite of that one fact.
    #[inline(always)]
    fn learn(&mut self, base_level: usize) -> Result<(), Error> {
        let (layout, state) = (&self.layout, &self.state);
        let analysis = &mut self.analysis;
        let level_start = self.guesses[state.level - 1].start;
        let rank =
            analysis.learn(ImplicationGraph { layout, state, nogoods: &self.nogoods }, level_start);
        for &at in analysis.involved.iter().filter(|&&at| usize::from(at) > level_start) {
            self.nogoods.promote(state.trail[usize::from(at)].reason);
        }
        self.choice.record_contradiction(layout, state, &analysis.involved);
        self.back_to(base_level.max(self.analysis.second_level));
        let nogood = self.nogoods.add(&self.layout, &self.analysis.nogood, rank)?;
        self.state.add_first(
            &self.layout,
            self.analysis.nogood[0].opposite(),
            Reason::Nogood(nogood),
        );
        self.contradictions += 1;
        Ok(())
    }

    fn restart_unit(&self) -> u64 {
        RESTART_UNIT * if self.layout.is_large() { RESTART_FACTOR_WHEN_LARGE } else { 1 }
    }

    /// Restarts the search if there have been enough contradictions since the last restart, or if
    /// there are too many nogoods. Returns true if it restarted.
    #[inline(always)]
    fn restart_if_due(&mut self, base_level: usize) -> Result<bool, Error> {
        let is_full = self.nogoods.count > self.most_nogoods || self.nogoods.is_full();
        if self.contradictions < self.next_restart && !is_full {
            return Ok(false);
        }
        self.back_to(base_level);
        self.restarts += 1;
        if !self.layout.is_large() || self.restarts.is_power_of_two() {
            self.choice.forget_target();
        } else {
            self.choice.relax_target();
        }
        if !self.layout.is_large() && self.restarts > 2 && self.restarts.is_power_of_two() {
            self.choice.forget_weights();
        }
        self.next_restart = self.contradictions + self.restart_unit() * luby(self.restarts);
        if is_full {
            // Deleting nogoods moves the remaining ones, so no reason may refer to a nogood
            // afterwards.
            self.state.trail.iter_mut().for_each(|entry| entry.reason = Reason::Assumed);
            self.nogoods.forget_half()?;
            self.nogoods.resume_at(&self.layout, &self.state);
            self.most_nogoods = MOST_NOGOODS.min(self.most_nogoods + NOGOOD_LIMIT_STEP);
        }
        if self.restarts == 2 {
            self.learn_from_patterns()?;
        }
        Ok(true)
    }

    /// Adds the eliminations and nogoods that `patterns.rs` finds by listing all ways to place each
    /// digit. That costs about as much as the whole search up to the second restart, so it is not
    /// done before then.
    fn learn_from_patterns(&mut self) -> Result<(), Error> {
        patterns::prune(&self.layout, &mut self.state, &mut |pair| {
            self.most_nogoods += 1;
            self.nogoods.add(&self.layout, &pair, 0).map(drop)
        })
    }
}

/// Returns a term of the Luby sequence 1, 1, 2, 1, 1, 2, 4, 1, …. The first term has the `index` 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
