//! The jobs that work on any [`Problem`]: answering, generating, validating, checking and shrinking.
//! The programs and the C functions both call these methods.

use super::checker::{Checker, Leniency};
use super::problem::{Problem, Run};
use super::recipe::Recipe;
use super::shrinker::{Shrinkable, Shrinker, Test};
use super::test_text::{TestWriter, validate_test};
use crate::error::check_cancel;
use crate::stream::reader::{AsWritten, Reader};
use crate::stream::strict::Strict;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Diagnostic, Failure, Result, Sink, Source};

impl dyn Problem + '_ {
    /// Answers every case of `input`. After a failure, the earlier answers are still written.
    pub fn run(
        &self,
        input: &mut dyn Source,
        output: &mut dyn Sink,
        on_warning: &mut dyn FnMut(&Diagnostic),
    ) -> Result<()> {
        let warnings = Warnings::new(on_warning);
        let cancel = self.statement().cancel;
        let result = self.answer(Run { input, output, warnings: &warnings, cancel });
        warnings.sum_up();
        result
    }

    /// Returns a right output for a test. It ignores the cancel flag, because a stress test still shows
    /// this output after it has been stopped.
    pub fn right_output(&self, mut input: &[u8]) -> Result<Vec<u8>> {
        let mut output = Vec::new();
        let ignore = &mut |_: &_| ();
        let warnings = &Warnings::new(ignore);
        self.answer(Run { input: &mut input, output: &mut output, warnings, cancel: None })?;
        Ok(output)
    }

    /// Generates one test and writes it. [`validate`](Self::validate) accepts that test.
    pub fn generate(&self, recipe: &Recipe, output: &mut dyn Sink) -> Result<()> {
        let statement = self.statement();
        check_cancel(statement.cancel)?;
        let recipe = &Recipe { suite: recipe.suite.or(Some(self.usual_suite())), ..*recipe };
        let writer = &mut Writer::new(output, statement.cancel);
        let mut test = TestWriter::new(self, writer);
        let result = self.deal(statement.limits, recipe, &mut test).and_then(|()| test.end());
        writer.flush().and(result)
    }

    /// Checks that `input` follows the statement exactly, and fails at the first byte that does not.
    pub fn validate(&self, input: &mut dyn Source) -> Result<()> {
        let input = &mut Strict::new(input, self.statement().cancel);
        validate_test(self, input).map_err(Failure::blame_input)
    }

    /// Checks that `output` is right for `input`. The problem setter's `answer`, if there is one, is
    /// checked too.
    pub fn judge_output(
        &self,
        leniency: Leniency,
        input: &mut dyn Source,
        output: &mut dyn Source,
        answer: Option<&mut dyn Source>,
    ) -> Result<()> {
        let statement = self.statement();
        // The answer file comes from the setter, so it is read as forgivingly as the input. That turns
        // characters such as full-width letters into ASCII, which would be wrong for a judge whose own
        // texts are not ASCII. For such a judge, only the encoding is converted.
        let (mut in_ascii, mut as_written);
        let answer: Option<&mut dyn Source> = match answer {
            None => None,
            Some(answer) if statement.prints_only_ascii => {
                in_ascii = Reader::new(answer, statement.cancel);
                Some(&mut in_ascii)
            }
            Some(answer) => {
                as_written = AsWritten(Reader::new(answer, statement.cancel));
                Some(&mut as_written)
            }
        };
        let judges_rule = statement.grading.whitespace;
        let checker = Checker::new(output, answer, leniency, judges_rule, statement.cancel)?;
        let ignore = &mut |_: &_| ();
        self.check(input, &checker, &Warnings::new(ignore)).map_err(Failure::blame_input)?;
        checker.verdict()
    }

    /// Writes the smallest part of `input` that the shrinker finds to still fail. If `input` is valid, so
    /// is the result.
    pub fn shrink(
        &self,
        input: &mut dyn Source,
        shrinker: Shrinker,
        on_warning: &mut dyn FnMut(&Diagnostic),
    ) -> Result<()> {
        self.shrink_test(self.read_whole_test(input, on_warning)?, shrinker)
    }

    pub(super) fn shrink_test(&self, test: Test, shrinker: Shrinker) -> Result<()> {
        let problem = Shrinkable {
            write: &|test, writer| TestWriter::new(self, writer).write_whole(test),
            simplify: &|trials, scope| self.simplify(trials, scope),
            least_side: self.statement().least_side(),
            cancel: self.statement().cancel,
        };
        shrinker.run(test, problem)
    }

    /// Returns a user's test in the exact layout of the statement, which a solution may rely on. It
    /// undoes what editors change, such as the line ends. Any other violation of the statement fails.
    #[cfg(any(test, feature = "cli"))]
    pub fn tidied(&self, input: Vec<u8>) -> Result<Vec<u8>> {
        let Err(departure) = self.validate(&mut &*input) else { return Ok(input) };
        if self.is_free_form(&input)? {
            return Ok(input);
        }
        let mut first_warning = None;
        let keep_first =
            &mut |warning: &Diagnostic| _ = first_warning.get_or_insert(warning.clone());
        let test = self.read_whole_test(&mut &*input, keep_first)?;
        if let Some(Diagnostic { position, message }) = first_warning {
            return Err(Failure::text(position, &*message).blame_input());
        }
        let tidy = self.text_of(&test)?;
        match self.validate(&mut &*tidy) {
            Ok(()) => Ok(tidy),
            Err(failure) if failure.message() == departure.message() => Err(departure),
            // This failure's position is in the tidied text, which the user has not seen, so drop it.
            Err(failure) => Err(Failure::new(failure.cause, Default::default(), failure.message())),
        }
    }

    pub(super) fn text_of(&self, test: &Test) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        let writer = &mut Writer::new(&mut text, self.statement().cancel);
        TestWriter::new(self, writer).write_whole(test)?;
        writer.flush().map(|()| text)
    }

    pub(super) fn read_whole_test(
        &self,
        input: &mut dyn Source,
        on_warning: &mut dyn FnMut(&Diagnostic),
    ) -> Result<Test> {
        let reader = &mut Reader::new(input, self.statement().cancel);
        let warnings = Warnings::new(on_warning);
        let mut test = Test::default();
        let result = self.read_test(reader, &mut test, &warnings);
        let result = reader.leave(result, &warnings);
        warnings.sum_up();
        result.map(|()| test).map_err(Failure::blame_input)
    }
}
