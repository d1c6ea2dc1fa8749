//! Implements the trait `Problem` for Sudoku, so that `crate::kit` can run its jobs on it.
//!
//! The longer methods are in `answer/`, `check.rs`, `generate/`, `shrink.rs` and `validate.rs`.

use super::dialect::{Dialect, WORDS};
use super::judges::{COLLECTION, JUDGES};
use super::style::{GridLayout, Style};
use super::{Settings, walls};
use crate::kit::cases::BlankLines;
use crate::kit::checker::Checker;
use crate::kit::judge::Judge;
use crate::kit::limits::Limits;
use crate::kit::recipe::{CaseSink, RowSource};
use crate::kit::shrinker::{Scope, Test, Trials};
use crate::kit::{Problem, Recipe, Run, Statement, Suite};
use crate::problems::Setup;
use crate::stream::reader::Reader;
use crate::stream::strict::Strict;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Failure, Result, Source};
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::symbols::Symbols;
use crate::sudoku::{Grid, Options, Rules};

/// The Sudoku problem, set up with a judge and the user's settings.
///
/// Its tests are in the judge's format, unless the user asks for other rules or for a `--format`. A
/// test is then a *collection*: a plain list of puzzles, each with exactly one solution.
pub(crate) struct Sudoku<'a> {
    /// The judge that the user chose, or else the default judge.
    pub(super) judge: Judge<Dialect>,
    /// True if the user chose the judge. If false, the format of an input is detected from its
    /// start.
    pub(super) has_judge: bool,
    pub(super) settings: Settings<'a>,
    pub(super) statement: Statement<'a>,
    /// The rules of the puzzles in a test. If the puzzles vary in size, these are the rules of the
    /// largest size.
    pub(super) rules: Rules<'a>,
    /// True if the user gave rules or symbols, such as `--diagonal`, in place of a judge's.
    pub(super) is_variant: bool,
    /// How the grids in a test are written.
    pub(super) test_style: Style,
}

impl<'a> Sudoku<'a> {
    /// Sets the problem up. Fails if the settings contradict each other.
    #[inline(never)]
    pub fn new(setup: Setup<'a>, settings: Settings<'a>) -> Result<Self> {
        let judge = JUDGES.choose(setup.judge)?;
        let flags = setup.limits;
        let variant = settings.run.reading.variant;
        let format = settings.tests.format;
        let has_judge = setup.judge.is_some();
        let is_variant = !variant.is_plain();
        let mut rules = Rules::with_boxes(judge.dialect.box_shape);
        let mut style = judge.dialect.style;
        if is_variant {
            let given = variant.given_size()?;
            rules = variant.rules(given.side.unwrap_or(9))?;
            if has_judge {
                return Err(Failure::usage(
                    "a judge has its own rules and symbols, so give either a judge or your own, not both",
                ));
            } else if flags.min_size.or(flags.max_size).is_some() {
                return Err(Failure::usage(
                    "your rules or symbols fix the size of the grid, so you cannot set a minimum or maximum size",
                ));
            }
            let symbols = given.symbols.unwrap_or(Symbols::FROM_ONE);
            style = Style { symbols, ..COLLECTION.dialect.style };
        }
        let test_style = style.in_format(format);

        let mut limits = judge.limits(flags)?;
        if settings.tests.demand.is_graded() && flags.min_size.is_none() {
            // A difficulty or a score was asked for. Small grids never need more than the easiest
            // technique (singles), so only the largest size is used.
            limits.min_size = limits.max_size;
        }
        let mut statement = Statement {
            may_have_no_case: !judge.dialect.has_walls,
            are_sizes_of_boxes: true,
            ..Statement::new(&WORDS, &judge.terms, limits, setup.cancel)
        };
        if is_variant || format.is_some() {
            statement.cases = COLLECTION.terms.cases;
            statement.limits.max_cases = flags.max_cases.unwrap_or(Limits::ANY_NUMBER);
            statement.blank_lines = match test_style.layout {
                GridLayout::OneLine => BlankLines::None,
                _ => BlankLines::Between,
            };
        }
        Ok(Self { judge, has_judge, settings, statement, rules, is_variant, test_style })
    }

    /// Returns the judge if the user chose one, and `None` if it is only the default.
    pub(super) fn chosen_judge(&self) -> Option<&Judge<Dialect>> {
        self.has_judge.then_some(&self.judge)
    }

    /// Returns the judge whose statement the tests follow. The grids of a test are always written
    /// in `test_style`, even if this judge has another style.
    pub(super) fn test_judge(&self) -> &Judge<Dialect> {
        let is_collection = self.is_variant || self.settings.tests.format.is_some();
        if is_collection { &COLLECTION } else { &self.judge }
    }

    /// Returns the solver's options for generating or validating a test.
    pub(super) fn test_options(&self) -> Options<'a> {
        let (budget, cancel) = (self.settings.tests.budget, self.statement.cancel);
        Options { budget, cancel, ..Options::default() }
    }

    /// Returns the rules for a test's puzzle whose boxes have the side `box_size`. The size is
    /// ignored if the judge has only one size. The rules do not include any jigsaw regions.
    pub(super) fn rules_of_size(&self, box_size: usize) -> Rules<'a> {
        if self.judge.dialect.has_box_sizes { Rules::with_boxes([box_size; 2]) } else { self.rules }
    }

    /// Converts a puzzle to a *case*, which is the matrix of bytes that the kit stores. Returns the
    /// numbers of rows and columns, and the bytes.
    ///
    /// The first rows hold the digits. A jigsaw puzzle has a second square of rows below them,
    /// which holds each cell's region, numbered from 1.
    pub(super) fn to_case<'p>(
        &self,
        puzzle: &'p Grid,
        rules: &'p Rules,
    ) -> ([usize; 2], impl Iterator<Item = u8> + 'p) {
        let side = puzzle.side();
        let regions = if self.judge.dialect.has_walls { rules.region_numbers() } else { &[] };
        let cells = puzzle.cells().iter().copied().chain(regions.iter().map(|region| region + 1));
        ([side + regions.len() / side, side], cells)
    }

    /// Reverses [`to_case`](Self::to_case). Returns `None` if the region numbers are not valid,
    /// which happens when the shrinker has set some of them to 0.
    pub(super) fn to_puzzle(&self, side: usize, cells: &[u8]) -> Option<(Grid, Rules<'a>)> {
        let (digits, names) = cells.split_at(side * side);
        let rules = match names {
            [] => self.rules_of_size(side.isqrt()),
            _ => Rules::regions(names).ok().filter(|_| !names.contains(&0))?,
        };
        Some((Grid::from_digits(side, digits.iter().copied()), rules))
    }
}

impl Problem for Sudoku<'_> {
    fn statement(&self) -> &Statement<'_> {
        &self.statement
    }

    fn answer(&self, run: Run) -> Result<()> {
        self.answer_puzzles(run)
    }

    fn check(&self, input: &mut dyn Source, checker: &Checker, warnings: &Warnings) -> Result<()> {
        self.check_puzzles(input, checker, warnings)
    }

    fn deal(&self, limits: Limits, recipe: &Recipe, sink: &mut dyn CaseSink) -> Result<()> {
        self.deal_puzzles(limits, recipe, sink)
    }

    fn write_case(
        &self,
        writer: &mut Writer,
        size: [usize; 2],
        rows: &mut RowSource,
    ) -> Result<()> {
        let (side, dialect) = (size[1], &self.test_judge().dialect);
        let cells = &mut [0; MAX_CELLS][..size[0] * side];
        cells.chunks_mut(side).enumerate().for_each(|(row, cells)| rows(row, cells));
        let puzzle = self.to_puzzle(side, cells);
        let (puzzle, rules) = puzzle.as_ref().expect("a test holds only cases that are puzzles");
        if dialect.has_box_sizes {
            writer.put_field(side.isqrt() as u64, b'\n')?;
        }
        match dialect.has_walls {
            true => walls::write(writer, puzzle, rules),
            false => self.test_style.write(writer, puzzle, rules),
        }
    }

    fn validate_case(&self, input: &mut Strict) -> Result<()> {
        self.validate_puzzle(input)
    }

    fn read_test(&self, reader: &mut Reader, test: &mut Test, warnings: &Warnings) -> Result<()> {
        self.read_puzzles(reader, test, warnings)
    }

    fn simplify(&self, trials: &mut Trials, scope: Scope) -> Result<()> {
        self.simplify_puzzles(trials, scope)
    }

    #[cfg(any(test, feature = "cli"))]
    fn describe_judge(&self, writer: &mut Writer) -> Result<()> {
        JUDGES.print(&self.judge, writer)
    }

    fn usual_suite(&self) -> Suite {
        let leaves_some_out = !self.test_judge().dialect.has_slow_cases && self.has_slow_kinds();
        if leaves_some_out { Suite::Quick } else { Suite::Full }
    }

    #[cfg(any(test, feature = "cli"))]
    fn is_free_form(&self, input: &[u8]) -> Result<bool> {
        self.is_read_as_free_form(input)
    }
}
