//! Writes and validates what stands between the cases of a test: a count, blank lines and a terminator.
//! The problem writes and validates the cases themselves.

use super::cases::{BlankLines, Cases, MOST_ANNOUNCED};
use super::problem::Problem;
use super::recipe::{CaseSink, Label, RowSource};
use super::shrinker::Test;
use crate::stream::Result;
use crate::stream::strict::Strict;
use crate::stream::writer::Writer;

/// Writes one test in the layout that the statement describes.
pub(super) struct TestWriter<'a, 'w> {
    problem: &'a dyn Problem,
    writer: &'a mut Writer<'w>,
    has_case: bool,
}

impl<'a, 'w> TestWriter<'a, 'w> {
    pub fn new(problem: &'a dyn Problem, writer: &'a mut Writer<'w>) -> Self {
        Self { problem, writer, has_case: false }
    }

    pub fn write_whole(mut self, test: &Test) -> Result<()> {
        self.start(test.len() as u64)?;
        for case in test.cases() {
            self.write_case(case.size, &mut |row, cells| cells.copy_from_slice(case.row(row)))?;
        }
        self.end()
    }

    fn write_case(&mut self, size: [usize; 2], rows: &mut RowSource) -> Result<()> {
        let blank_lines = self.problem.statement().blank_lines;
        let follows_case = std::mem::replace(&mut self.has_case, true);
        if follows_case && matches!(blank_lines, BlankLines::Between | BlankLines::MaybeBetween) {
            self.writer.put(b"\n")?;
        }
        self.problem.write_case(self.writer, size, rows)?;
        if blank_lines == BlankLines::AfterEach { self.writer.put(b"\n") } else { Ok(()) }
    }

    pub fn end(self) -> Result<()> {
        let statement = self.problem.statement();
        match statement.cases {
            Cases::Terminator => self.writer.put_line(statement.words.terminator),
            _ => Ok(()),
        }
    }
}

impl CaseSink for TestWriter<'_, '_> {
    fn start(&mut self, count: u64) -> Result<()> {
        match self.problem.statement().cases {
            Cases::Counted => self.writer.put_field(count, b'\n'),
            _ => Ok(()),
        }
    }

    fn add_rows(&mut self, _: Label, size: [usize; 2], rows: &mut RowSource) -> Result<()> {
        self.write_case(size, rows)
    }
}

/// Reads a whole test, and fails at the first byte that the statement does not allow.
pub(super) fn validate_test(problem: &dyn Problem, input: &mut Strict) -> Result<()> {
    let statement = problem.statement();
    let terminator = statement.words.terminator;
    let terminators_start = terminator.chars().next();
    let fewest = u64::from(!statement.may_have_no_case);
    let announced = match statement.cases {
        Cases::Counted => {
            let most = statement.limits.max_cases.min(MOST_ANNOUNCED);
            input.number(statement.words.count, fewest as usize..=most as usize, "\n")? as u64
        }
        _ => 1,
    };
    for done in 0.. {
        let has_ended = match statement.cases {
            Cases::One | Cases::Counted => done == announced,
            Cases::EndOfFile => done > 0 && input.peek()?.is_none(),
            Cases::Terminator => match input.peek()? {
                _ if done < fewest => false,
                None => true,
                next => next == terminators_start && input.is_at_word(terminator)?,
            },
        };
        if has_ended {
            break;
        }
        match statement.blank_lines {
            BlankLines::Between if done > 0 => input.literal("\n")?,
            BlankLines::MaybeBetween if done > 0 => input.optional('\n')?,
            _ => {}
        }
        let start = input.position();
        problem.validate_case(input)?;
        statement.limits.count_case(done + 1, start)?;
        if statement.blank_lines == BlankLines::AfterEach && input.peek()?.is_some() {
            input.literal("\n")?;
        }
    }
    if statement.cases == Cases::Terminator {
        match input.peek()? {
            Some(_) => input.literal(terminator).and_then(|()| input.literal("\n"))?,
            None if statement.may_lack_terminator => {}
            None => return Err(input.expected(format_args!("the terminating {terminator}"))),
        }
    }
    input.end()
}
