//! The candidates of a sheet, and their groups. A group is the candidates of a cell, or those of a
//! digit in a unit, and exactly one of them is true.

use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::techniques::Sheet;
use crate::sudoku::techniques::subsets::size_of;

/// That a candidate is true, or that it is false. In their order, truths come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fact(u16);

impl Fact {
    pub fn new(candidate: u16, is_true: bool) -> Self {
        Self(2 * candidate + u16::from(!is_true))
    }

    pub fn candidate(self) -> u16 {
        self.0 / 2
    }

    pub fn is_true(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Cell(usize),
    Digit { unit: usize, bit: usize },
}

#[derive(Clone, Copy)]
struct Candidate {
    cell: u16,
    bit: u8,
    /// Its groups, in [`Graph::memberships`].
    group_count: u8,
    first_group: u32,
}

/// Candidates are numbered in reading order. Groups go digit by digit and unit by unit, and then come
/// the cells.
pub(super) struct Graph<'a> {
    pub sheet: &'a Sheet,
    /// Those whose candidates it has.
    digits: u32,
    candidates: Vec<Candidate>,
    memberships: Vec<u16>,
    /// The number of candidates in each group.
    pub sizes: Vec<u8>,
    /// Where each group ends in `members`.
    ends: Vec<u32>,
    members: Vec<u16>,
}

impl<'a> Graph<'a> {
    pub fn new(sheet: &'a Sheet, digits: u32, has_cell_groups: bool) -> Result<Self, Error> {
        let (units, digits) = (&sheet.units, digits & sheet.units.full_mask());
        let (candidates, memberships, sizes, ends, members) = Default::default();
        let mut graph = Self { sheet, digits, candidates, memberships, sizes, ends, members };
        let first_cell = graph.first_cell_group();
        let group_count = first_cell + if has_cell_groups { sheet.marks.len() } else { 0 };
        graph.sizes.refill(group_count, 0)?;
        graph.ends.refill(group_count, 0)?;
        let places =
            bits(digits).flat_map(|bit| units.all().map(move |unit| sheet.places(unit, bit)));
        let (mut group, mut total) = (0, 0);
        // Each end starts as the group's start, and moves on as its members are added.
        places.chain(sheet.marks.iter().copied().filter(|_| has_cell_groups)).for_each(|set| {
            (graph.sizes[group], graph.ends[group]) = (size_of(set) as u8, total);
            (group, total) = (group + 1, total + size_of(set));
        });
        graph.members.refill(total as usize, 0)?;
        graph.memberships.refill(total as usize, 0)?;
        graph.candidates.try_reserve_exact(total as usize / 3)?;

        let mut next = 0;
        for (cell, marks) in sheet.marks.iter().enumerate() {
            for bit in bits(marks & digits) {
                let (first_group, candidate) = (next, graph.candidates.len() as u16);
                let first_of_digit =
                    size_of(digits & ((1 << bit) - 1)) as usize * units.all().len();
                let mut join = |group: usize| {
                    graph.members[graph.ends[group] as usize] = candidate;
                    graph.memberships[next as usize] = group as u16;
                    (graph.ends[group], next) = (graph.ends[group] + 1, next + 1);
                };
                units.homes(cell).for_each(|(unit, _)| join(first_of_digit + unit));
                has_cell_groups.then(|| join(first_cell + cell));
                let group_count = (next - first_group) as u8;
                graph.candidates.try_push(Candidate {
                    cell: cell as u16,
                    bit: bit as u8,
                    group_count,
                    first_group,
                })?;
            }
        }
        Ok(graph)
    }

    fn first_cell_group(&self) -> usize {
        size_of(self.digits) as usize * self.sheet.units.all().len()
    }

    pub fn candidate_count(&self) -> u16 {
        self.candidates.len() as u16
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> + use<> {
        (0..2 * self.candidate_count()).map(Fact)
    }

    /// The cell and the digit that a fact is about.
    pub fn subject(&self, fact: Fact) -> (usize, usize) {
        let Candidate { cell, bit, .. } = self.candidates[usize::from(fact.candidate())];
        (cell.into(), bit.into())
    }

    #[inline]
    pub fn groups_of(&self, candidate: u16) -> &[u16] {
        let Candidate { first_group, group_count, .. } = self.candidates[usize::from(candidate)];
        &self.memberships[first_group as usize..][..group_count.into()]
    }

    #[inline]
    pub fn members(&self, group: u16) -> &[u16] {
        let end = self.ends[usize::from(group)] as usize;
        &self.members[end - usize::from(self.sizes[usize::from(group)])..end]
    }

    /// For each member of a group, the fact that it is false.
    #[inline]
    pub fn denials(&self, group: u16) -> impl Iterator<Item = Fact> + Clone {
        self.members(group).iter().map(|&member| Fact::new(member, false))
    }

    pub fn place(&self, group: u16) -> Place {
        let (group, unit_count) = (usize::from(group), self.sheet.units.all().len());
        match bits(self.digits).nth(group / unit_count) {
            Some(bit) => Place::Digit { unit: group % unit_count, bit },
            None => Place::Cell(group - self.first_cell_group()),
        }
    }
}
