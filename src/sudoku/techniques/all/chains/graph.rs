//! The candidates of a sheet (a grid with pencil marks), indexed for the chain searches in
//! `search.rs` and `sieve.rs`.
//!
//! A *candidate* is a digit that a certain cell can still take. A *group* is a set of candidates of
//! which exactly one is true: either all the candidates of one cell, or all the candidates of one
//! digit in one unit (such as a row). `bit` is a digit minus 1.

use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::techniques::Sheet;
use crate::sudoku::techniques::subsets::set_size;

/// The statement that a certain candidate is true, or that it is false. Facts sort by candidate,
/// and for each candidate "true" comes before "false".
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

/// What a group consists of: the candidates of a cell, or the candidates of a digit in a unit.
#[derive(Clone, Copy)]
pub(super) enum GroupKind {
    Cell(usize),
    Digit { unit: usize, bit: usize },
}

#[derive(Clone, Copy)]
struct CandidateNode {
    cell: u16,
    bit: u8,
    /// The number of groups that contain this candidate.
    group_count: u8,
    /// The index in [`Graph::memberships`] at which the list of this candidate's groups starts.
    first_group: u32,
}

/// The candidates and the groups, with lookup in both directions.
///
/// Candidates are numbered by cell, and within a cell by digit. The groups of digits are numbered
/// first, by digit and then by unit. The groups of cells, if there are any, come after them.
pub(super) struct Graph<'a> {
    pub sheet: &'a Sheet,
    /// The mask of the digits whose candidates are in the graph.
    digits: u32,
    candidates: Vec<CandidateNode>,
    /// The groups of all the candidates, one candidate after another.
    memberships: Vec<u16>,
    /// The number of candidates in each group.
    pub sizes: Vec<u8>,
    /// For each group, the index in `members` just past its last candidate.
    ends: Vec<u32>,
    /// The candidates of all the groups, one group after another.
    members: Vec<u16>,
}

impl<'a> Graph<'a> {
    /// Builds the graph of the candidates of `digits`. If `has_cell_groups` is false, cells do not
    /// form groups, so no chain can go from one digit to another.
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
        // Each entry of `ends` is first set to the start of its group. It reaches the group's end
        // as `join` below adds the members.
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

    /// Returns the cell and the digit (as a `bit`) of the candidate that `fact` is about.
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

    /// Returns, for each candidate in `group`, the fact that this candidate is false.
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
