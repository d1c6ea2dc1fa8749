//! Simple, slow versions of the techniques, written directly from their definitions. The tests in
//! `mod.rs` compare the real searches with these.
//!
//! A *unit* is a set of cells that must differ, such as a row, and two cells *see* each other if
//! they share a unit. A *group* is a set of candidates of which exactly one is true.

use super::*;
use crate::simd::bits;

/// A candidate: its cell, and its digit minus 1.
type CellDigit = (usize, usize);

pub(super) struct Plain {
    side: usize,
    /// The cells of each unit.
    units: Vec<Vec<usize>>,
    /// For each pair of cells, true if they are different cells that share a unit.
    are_peers: Vec<Vec<bool>>,
}

fn candidates(sheet: &Sheet) -> Vec<CellDigit> {
    sheet
        .marks
        .iter()
        .enumerate()
        .flat_map(|(cell, &marks)| bits(marks).map(move |digit| (cell, digit)))
        .collect()
}

impl Plain {
    pub fn new(rules: &Rules) -> Self {
        let mut units = vec![Vec::new(); rules.unit_count()];
        rules.members().for_each(|(cell, unit)| units[unit].push(cell));
        let mut are_peers = vec![vec![false; rules.cells()]; rules.cells()];
        for unit in &units {
            unit.iter().for_each(|&a| unit.iter().for_each(|&b| are_peers[a][b] = a != b));
        }
        Self { side: rules.side(), units, are_peers }
    }

    fn sees(&self, a: usize, b: usize) -> bool {
        self.are_peers[a][b]
    }

    fn are_in_conflict(&self, a: CellDigit, b: CellDigit) -> bool {
        if a.1 == b.1 { self.sees(a.0, b.0) } else { a.0 == b.0 }
    }

    /// Returns one group for the candidates of each digit in each unit. If `with_cells` is true,
    /// also returns one group for the candidates of each cell.
    fn groups(&self, sheet: &Sheet, with_cells: bool) -> Vec<Vec<CellDigit>> {
        let of_digit = |digit| {
            self.units
                .iter()
                .map(move |unit| Vec::from_iter(unit.iter().map(|&cell| (cell, digit))))
        };
        let of_cell = |cell| Vec::from_iter((0..self.side).map(|digit| (cell, digit)));
        let cells = (0..sheet.marks.len()).filter(|_| with_cells);
        let mut groups =
            Vec::from_iter((0..self.side).flat_map(of_digit).chain(cells.map(of_cell)));
        groups
            .iter_mut()
            .for_each(|group| group.retain(|&(cell, digit)| sheet.marks[cell] >> digit & 1 == 1));
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// Asserts that each mark in the step's pattern is a candidate on `sheet`, and that each mark
    /// with a cause follows from the marks before it.
    pub fn assert_pattern_holds(&self, step: &Step, sheet: &Sheet) {
        let marks = step.pattern();
        let groups = std::cell::LazyCell::new(|| self.groups(sheet, true));
        let candidate = |mark: &Mark| (mark.cell, usize::from(mark.digit - 1));
        assert!(!marks.is_empty(), "{step}");
        for (index, mark) in marks.iter().enumerate() {
            assert!(sheet.marks[mark.cell] >> (mark.digit - 1) & 1 == 1, "{step}");
            let Some(cause) = mark.cause.map(|cause| &marks[..index][cause]) else { continue };
            assert!(
                cause.role != mark.role && self.are_in_conflict(candidate(cause), candidate(mark)),
                "{step}"
            );
            let is_out = |other: &CellDigit| {
                marks[..index]
                    .iter()
                    .any(|known| known.role == Role::False && candidate(known) == *other)
            };
            let is_last = |group: &Vec<CellDigit>| {
                group
                    .iter()
                    .filter(|other| **other == candidate(mark) || !is_out(other))
                    .eq([&candidate(mark)])
            };
            assert!(mark.role == Role::False || groups.iter().any(is_last), "{step}");
        }
    }

    pub fn has_locked_candidates(&self, sheet: &Sheet) -> bool {
        let groups = self.groups(sheet, false);
        let is_inside =
            |a: &Vec<_>, b: &Vec<_>| a.len() < b.len() && a.iter().all(|member| b.contains(member));
        groups.iter().any(|a| groups.iter().any(|b| is_inside(a, b)))
    }

    pub fn has_crossover(&self, sheet: &Sheet) -> bool {
        let all = candidates(sheet);
        let sees_all = |&target: &CellDigit, group: &[CellDigit]| {
            group.iter().all(|&member| member.1 == target.1 && self.sees(member.0, target.0))
        };
        self.groups(sheet, false)
            .iter()
            .any(|group| all.iter().any(|target| sees_all(target, group)))
    }

    /// Returns true if placing some candidate would remove its digit from cells of two units, so
    /// that every cell left for the digit in one unit sees every cell left in the other.
    pub fn has_grouped_turbot_fish(&self, sheet: &Sheet) -> bool {
        let groups = self.groups(sheet, false);
        candidates(sheet).into_iter().any(|target| {
            let narrowed = groups
                .iter()
                .filter(|group| group[0].1 == target.1 && !group.contains(&target))
                .filter_map(|group| {
                    let left = Vec::from_iter(
                        group.iter().filter(|member| !self.sees(member.0, target.0)),
                    );
                    (1..group.len()).contains(&left.len()).then_some(left)
                });
            let narrowed = Vec::from_iter(narrowed);
            narrowed.iter().any(|a| {
                narrowed.iter().any(|b| a.iter().all(|a| b.iter().all(|b| self.sees(a.0, b.0))))
            })
        })
    }

    /// Returns true if supposing that some candidate is true, or false, leads to a contradiction.
    /// Two rules are repeated: a true candidate makes the rest of its group false, and the last
    /// candidate left in a group is true. The three flags mean the same as the fields of [`Links`].
    pub fn has_chain(
        &self,
        sheet: &Sheet,
        changes_digit: bool,
        ends_in_large_group: bool,
        passes_large_groups: bool,
    ) -> bool {
        let all = candidates(sheet);
        let groups = self.groups(sheet, changes_digit);
        let is_refuted = |supposed: CellDigit, is_true: bool| {
            let mut truth = vec![[None; 9]; sheet.marks.len()];
            truth[supposed.0][supposed.1] = Some(is_true);
            let mut before = None;
            while before.replace(truth.clone()).as_ref() != Some(&truth) {
                for group in &groups {
                    let state = |&(cell, digit): &CellDigit| truth[cell][digit];
                    let trues = group.iter().filter(|member| state(member) == Some(true)).count();
                    let open = group.iter().filter(|member| state(member).is_none()).count();
                    let is_pair = group.len() == 2;
                    if trues > 1 || (trues + open == 0 && (is_pair || ends_in_large_group)) {
                        return true;
                    }
                    if trues == 1 || (open == 1 && (is_pair || passes_large_groups)) {
                        group.iter().for_each(|&(cell, digit)| {
                            _ = truth[cell][digit].get_or_insert(trues == 0)
                        });
                    }
                }
            }
            false
        };
        all.iter().any(|&candidate| is_refuted(candidate, true) || is_refuted(candidate, false))
    }

    /// Returns true if an xy-wing or an xyz-wing removes a candidate. Such a wing is a pivot cell
    /// that sees two cells with two candidates each, where the three cells have three digits in
    /// total.
    pub fn has_small_wing(&self, sheet: &Sheet) -> bool {
        let marks = &sheet.marks;
        (0..marks.len()).filter(|&pivot| marks[pivot].count_ones() >= 2).any(|pivot| {
            let pincers = || {
                (0..marks.len()).filter(move |&pincer| {
                    self.sees(pincer, pivot) && marks[pincer].count_ones() == 2
                })
            };
            pincers().flat_map(|a| pincers().map(move |b| (a, b))).any(|(a, b)| {
                let shared = marks[a] & marks[b];
                let all = marks[a] | marks[b];
                let is_victim = |cell: usize| {
                    marks[cell] & shared != 0
                        && [a, b, pivot]
                            .iter()
                            .all(|&part| marks[part] & shared == 0 || self.sees(part, cell))
                };
                shared.is_power_of_two()
                    && marks[pivot] | shared == all
                    && (0..marks.len()).any(is_victim)
            })
        })
    }

    /// Returns true if there is a unique rectangle of the simplest type. Three corners have only
    /// the same two candidates, the fourth has those two and more, and swapping the two digits
    /// would keep every unit valid.
    pub fn has_rectangle(&self, sheet: &Sheet) -> bool {
        let side = self.side;
        let cells = sheet.marks.len();
        (0..cells * cells).map(|both| (both / cells, both % cells)).any(|(a, b)| {
            let corners = [a, a / side * side + b % side, b / side * side + a % side, b];
            let [pair, second, third, fourth] = corners.map(|cell| sheet.marks[cell]);
            let is_balanced = |unit: &Vec<usize>| {
                let [a, second, third, b] = corners.map(|cell| u8::from(unit.contains(&cell)));
                a + b == second + third && a + b < 2
            };
            pair.count_ones() == 2
                && [second, third] == [pair; 2]
                && fourth & pair == pair
                && fourth != pair
                && self.units.iter().all(is_balanced)
        })
    }

    /// Returns true if removing one candidate would leave every group with exactly two candidates.
    pub fn has_bivalue_universal_grave(&self, sheet: &Sheet) -> bool {
        let groups = self.groups(sheet, true);
        let is_spare = |spare| {
            groups.iter().all(|group| group.iter().filter(|&&other| other != spare).count() == 2)
        };
        candidates(sheet).into_iter().any(is_spare)
    }
}
