//! The jobs that the programs and the C functions ask of any problem.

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

    /// Writes one test, which is valid under the same statement.
    pub fn generate(&self, recipe: &Recipe, output: &mut dyn Sink) -> Result<()> {
        let statement = self.statement();
        check_cancel(statement.cancel)?;
        let recipe = &Recipe { suite: recipe.suite.or(Some(self.usual_suite())), ..*recipe };
        let writer = &mut Writer::new(output, statement.cancel);
        let mut test = TestWriter::new(self, writer);
        let result = self.deal(statement.limits, recipe, &mut test).and_then(|()| test.end());
        writer.flush().and(result)
    }

    /// Fails with the verdict of invalid input at the first byte that departs from the statement.
    pub fn validate(&self, input: &mut dyn Source) -> Result<()> {
        let input = &mut Strict::new(input, self.statement().cancel);
        validate_test(self, input).map_err(Failure::blame_input)
    }

    /// Judges `output`, and the setter's `answer` if there is one, against `input`.
    pub fn judge_output(
        &self,
        leniency: Leniency,
        input: &mut dyn Source,
        output: &mut dyn Source,
        answer: Option<&mut dyn Source>,
    ) -> Result<()> {
        let statement = self.statement();
        // The answer is the setter's file, so it is read as forgivingly as the input. But turning look-alike
        // characters into ASCII would spoil the texts of a judge that prints another script.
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

    /// Writes a smaller `input` that still fails. It is valid if `input` is.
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

    /// Returns someone's test as a solution may expect it. What editors change, such as the line ends,
    /// is put right. Any other departure from the statement is a failure.
    #[cfg(any(test, feature = "cli"))]
    pub fn tidied(&self, input: Vec<u8>) -> Result<Vec<u8>> {
        let Err(departure) = self.validate(&mut &*input) else { return Ok(input) };
        if self.is_free_form(&input)? {
            return Ok(input);
        }
        let mut doubt = None;
        let keep_first = &mut |warning: &Diagnostic| _ = doubt.get_or_insert(warning.clone());
        let test = self.read_whole_test(&mut &*input, keep_first)?;
        if let Some(Diagnostic { position, message }) = doubt {
            return Err(Failure::text(position, &*message).blame_input());
        }
        let tidy = self.text_of(&test)?;
        match self.validate(&mut &*tidy) {
            Ok(()) => Ok(tidy),
            Err(failure) if failure.message() == departure.message() => Err(departure),
            // The place of this failure is in a text that the user has not seen.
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
