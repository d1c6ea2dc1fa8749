//! The candidates of a sheet, and their groups. A group is the candidates of a cell, or those of a
//! digit in a unit, and exactly one of them is true.

use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::techniques::Sheet;
use crate::sudoku::techniques::subsets::set_size;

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
pub(super) enum GroupKind {
    Cell(usize),
    Digit { unit: usize, bit: usize },
}

#[derive(Clone, Copy)]
struct CandidateNode {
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
    candidates: Vec<CandidateNode>,
    memberships: Vec<u16>,
    /// The number of candidates in each group.
    pub sizes: Vec<u8>,
    /// Where each group ends in `members`.
    ends: Vec<u32>,
    members: Vec<u16>,
}

impl<'a> Graph<'a> {
    pub fn new(sheet: &'a Sheet, digits: u32, has_cell_groups: bool) -> Result<Self, Error> {
        let units = &sheet.units;
        let digits = digits & units.full_mask();
        let mut graph = Self {
            sheet,
            digits,
            candidates: Vec::new(),
            memberships: Vec::new(),
            sizes: Vec::new(),
            ends: Vec::new(),
            members: Vec::new(),
        };
        let first_cell = graph.first_cell_group();
        let group_count = first_cell + if has_cell_groups { sheet.marks.len() } else { 0 };
        graph.sizes.refill(group_count, 0)?;
        graph.ends.refill(group_count, 0)?;
        let places =
            bits(digits).flat_map(|bit| units.all().map(move |unit| sheet.places(unit, bit)));
        let mut group = 0;
        let mut total = 0;
        // Each end starts as the group's start, and moves on as its members are added.
        places.chain(sheet.marks.iter().copied().filter(|_| has_cell_groups)).for_each(|set| {
            graph.sizes[group] = set_size(set) as u8;
            graph.ends[group] = total;
            group += 1;
            total += set_size(set);
        });
        graph.members.refill(total as usize, 0)?;
        graph.memberships.refill(total as usize, 0)?;
        graph.candidates.try_reserve_exact(total as usize / 3)?;

        let mut next = 0;
        for (cell, marks) in sheet.marks.iter().enumerate() {
            for bit in bits(marks & digits) {
                let first_group = next;
                let candidate = graph.candidates.len() as u16;
                let first_of_digit =
                    set_size(digits & ((1 << bit) - 1)) as usize * units.all().len();
                let mut join = |group: usize| {
                    graph.members[graph.ends[group] as usize] = candidate;
                    graph.memberships[next as usize] = group as u16;
                    graph.ends[group] += 1;
                    next += 1;
                };
                units.units_of(cell).for_each(|(unit, _)| join(first_of_digit + unit));
                if has_cell_groups {
                    join(first_cell + cell);
                }
                let group_count = (next - first_group) as u8;
                graph.candidates.try_push(CandidateNode {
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
        set_size(self.digits) as usize * self.sheet.units.all().len()
    }

    pub fn candidate_count(&self) -> u16 {
        self.candidates.len() as u16
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> + use<> {
        (0..2 * self.candidate_count()).map(Fact)
    }

    /// The cell and the digit that a fact is about.
    pub fn subject(&self, fact: Fact) -> (usize, usize) {
        let CandidateNode { cell, bit, .. } = self.candidates[usize::from(fact.candidate())];
        (cell.into(), bit.into())
    }

    #[inline]
    pub fn groups_of(&self, candidate: u16) -> &[u16] {
        let CandidateNode { first_group, group_count, .. } =
            self.candidates[usize::from(candidate)];
        &self.memberships[first_group as usize..][..group_count.into()]
    }

    #[inline]
    pub fn members(&self, group: u16) -> &[u16] {
        let end = self.ends[usize::from(group)] as usize;
        &self.members[end - usize::from(self.sizes[usize::from(group)])..end]
    }

    /// For each member of a group, the fact that it is false.
    #[inline]
    pub fn false_facts(&self, group: u16) -> impl Iterator<Item = Fact> + Clone {
        self.members(group).iter().map(|&member| Fact::new(member, false))
    }

    pub fn kind_of(&self, group: u16) -> GroupKind {
        let group = usize::from(group);
        let unit_count = self.sheet.units.all().len();
        match bits(self.digits).nth(group / unit_count) {
            Some(bit) => GroupKind::Digit { unit: group % unit_count, bit },
            None => GroupKind::Cell(group - self.first_cell_group()),
        }
    }
}
