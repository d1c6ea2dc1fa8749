//! Finds one solution below the guesses that are held fixed.

use super::analysis::{Analysis, Evidence};
use super::choice::Choice;
use super::dive::Dive;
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

/// The search starts afresh after this many contradictions, times a term of Luby's sequence.
/// Tests are too short to reach the real values of this and of `FIRST_CLEAR_OUT`.
const RESTART_UNIT: u64 = if cfg!(test) { 4 } else { 100 };

/// How many times longer a [large](Layout::is_large) grid waits.
const PATIENCE_WHEN_LARGE: u64 = 5;

/// The nogoods are halved when there are this many. Each time the number rises, up to the last.
const FIRST_CLEAR_OUT: usize = if cfg!(test) { 20 } else { 6000 };
const CLEAR_OUT_STEP: usize = 100;
const MOST_NOGOODS: usize = 30_000;

/// Guesses between two looks for a shortage: at first, and at most.
const FIRST_PAUSE: u32 = 32;
const LONGEST_PAUSE: u32 = 128;

/// A guess in force.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// Its place on the trail.
    pub start: usize,
    /// Its opposite has been searched already.
    pub is_second: bool,
    /// The length of [`Engine::saved`] before it.
    saved: usize,
}

/// It keeps its memory from one puzzle to the next.
#[derive(Default)]
pub(in crate::sudoku) struct Engine {
    pub(super) layout: Layout,
    pub(super) state: State,
    nogoods: Nogoods,
    analysis: Analysis,
    pub(super) choice: Choice,
    pub(super) guesses: Vec<Guess>,
    /// The groups as they were before each guess that is not a second one.
    saved: Vec<u32>,
    pub(super) dive: Dive,
    contradictions: u64,
    next_restart: u64,
    restarts: u64,
    most_nogoods: usize,
    /// Guesses until shortages are looked for, and how many there were before the last look.
    until_matching: u32,
    matching_pause: u32,
    /// Look for a shortage before the first guess.
    pub expects_shortage: bool,
    /// By cell, the digit to guess first. It may be empty.
    pub likely_digits: Vec<u32>,
}

impl Engine {
    pub fn set_rules(&mut self, rules: &Rules) -> Result<(), Error> {
        self.layout.compile(rules)
    }

    /// Starts on a puzzle, and fills in its singles.
    pub(super) fn load(&mut self, sets: &[u32]) -> Result<AfterSingles, Error> {
        self.guesses.clear();
        let progress = dispatch!(_simd => self.state.load(&self.layout, sets))?;
        if progress == AfterSingles::Stuck {
            self.prepare_to_guess()?;
        }
        Ok(progress)
    }

    fn prepare_to_guess(&mut self) -> Result<(), Error> {
        if self.layout.crossings.is_empty() {
            self.layout.find_crossings()?;
        }
        self.saved.clear();
        self.nogoods.clear();
        self.choice.reset(&self.layout, &self.likely_digits)?;
        (self.contradictions, self.restarts, self.next_restart) = (0, 0, self.restart_unit());
        self.most_nogoods = FIRST_CLEAR_OUT;
        self.matching_pause = if self.expects_shortage { 0 } else { FIRST_PAUSE };
        self.until_matching = self.matching_pause;
        Ok(())
    }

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

    /// Infers all that it can. False on a contradiction, from which nothing is learnt.
    pub(super) fn settle(&mut self) -> Result<bool, Error> {
        self.run(None)
    }

    /// Without a meter it does not guess. Both uses share one copy of this large function.
    #[inline(never)]
    fn run(&mut self, meter: Option<&mut Meter>) -> Result<bool, Error> {
        let floor = self.state.level;
        dispatch!(simd => self.search_above(simd, floor, meter))
    }

    /// [`Engine::guess`], where speed matters less than size.
    #[inline(never)]
    pub(super) fn assume(&mut self, fact: Fact, is_second: bool) -> Result<(), Error> {
        self.guess(fact, is_second)
    }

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

    /// Takes back every guess after the first `level`. The next of them must not be a second one.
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

    /// Whether the guesses now in force lead to a solution. If so, the state is that solution.
    /// If not, those guesses are still in force.
    pub(super) fn search(&mut self, meter: &mut Meter) -> Result<bool, Error> {
        let floor = self.state.level;
        let is_found = self.run(Some(meter))?;
        if !is_found {
            self.back_to(floor);
        }
        Ok(is_found)
    }

    #[inline(always)]
    fn search_above(
        &mut self,
        simd: impl Simd,
        floor: usize,
        mut meter: Option<&mut Meter>,
    ) -> Result<bool, Error> {
        loop {
            match self.infer(simd) {
                Err(Stop::NoMemory) => return Err(Error::NoMemory),
                Err(Stop::Contradiction(_)) if self.state.level == floor => return Ok(false),
                Err(Stop::Contradiction(reason)) => self.involve_premises(reason)?,
                Ok(()) if meter.is_none() => return Ok(true),
                Ok(()) if self.has_shortage()? => {
                    let latest = self.analysis.involved.iter().max();
                    match latest.map_or(0, |&at| self.state.trail[usize::from(at)].level.into()) {
                        level if level <= floor => return Ok(false),
                        level => self.back_to(level),
                    }
                }
                Ok(()) => {
                    let Some(candidate) = self.choice.pick(&self.layout, &self.state) else {
                        return Ok(true);
                    };
                    if self.restart_if_due(floor)? {
                        continue;
                    }
                    meter.as_deref_mut().map_or(Ok(()), Meter::spend)?;
                    self.guess(Fact::placed(candidate), false)?;
                    continue;
                }
            }
            self.learn(floor)?;
        }
    }

    #[inline(always)]
    fn involve_premises(&mut self, reason: Reason) -> Result<(), Error> {
        self.analysis.start(&self.state)?;
        let evidence =
            Evidence { layout: &self.layout, state: &self.state, nogoods: &self.nogoods };
        evidence.all_premises(usize::MAX, reason, |premise| {
            self.analysis.involve(premise);
            true
        });
        self.nogoods.promote(reason);
        Ok(())
    }

    /// Looks for one before every guess while that pays, and ever more seldom while it does not.
    #[inline(always)]
    fn has_shortage(&mut self) -> Result<bool, Error> {
        if self.until_matching > 0 {
            self.until_matching -= 1;
            return Ok(false);
        }
        self.analysis.start(&self.state)?;
        let is_short =
            find_shortage(&self.layout, &self.state, &mut |at| self.analysis.involve(at));
        self.matching_pause = match is_short {
            true => self.matching_pause / 4,
            false => LONGEST_PAUSE.min(2 * self.matching_pause + 1),
        };
        self.until_matching = self.matching_pause;
        Ok(is_short)
    }

    #[inline(always)]
    fn learn(&mut self, floor: usize) -> Result<(), Error> {
        let (layout, state, analysis) = (&self.layout, &self.state, &mut self.analysis);
        let level_start = self.guesses[state.level - 1].start;
        let rank = analysis.learn(Evidence { layout, state, nogoods: &self.nogoods }, level_start);
        for &at in analysis.involved.iter().filter(|&&at| usize::from(at) > level_start) {
            self.nogoods.promote(state.trail[usize::from(at)].reason);
        }
        self.choice.blame(layout, state, &analysis.involved);
        self.back_to(floor.max(self.analysis.second_level));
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
        RESTART_UNIT * if self.layout.is_large() { PATIENCE_WHEN_LARGE } else { 1 }
    }

    #[inline(always)]
    fn restart_if_due(&mut self, floor: usize) -> Result<bool, Error> {
        let is_full = self.nogoods.count > self.most_nogoods || self.nogoods.is_full();
        if self.contradictions < self.next_restart && !is_full {
            return Ok(false);
        }
        self.back_to(floor);
        self.restarts += 1;
        if !self.layout.is_large() || self.restarts.is_power_of_two() {
            self.choice.forget_target();
        } else {
            self.choice.lower_sights();
        }
        if !self.layout.is_large() && self.restarts > 2 && self.restarts.is_power_of_two() {
            self.choice.forget_weights();
        }
        self.next_restart = self.contradictions + self.restart_unit() * luby(self.restarts);
        if is_full {
            self.state.trail.iter_mut().for_each(|entry| entry.reason = Reason::Assumed);
            self.nogoods.forget_half()?;
            self.nogoods.resume_at(&self.layout, &self.state);
            self.most_nogoods = MOST_NOGOODS.min(self.most_nogoods + CLEAR_OUT_STEP);
        }
        if self.restarts == 2 {
            self.learn_from_patterns()?;
        }
        Ok(true)
    }

    /// This costs about as much as the search until the second restart, so it waits for that.
    fn learn_from_patterns(&mut self) -> Result<(), Error> {
        patterns::prune(&self.layout, &mut self.state, &mut |pair| {
            self.most_nogoods += 1;
            self.nogoods.add(&self.layout, &pair, 0).map(drop)
        })
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, … from `index` 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
