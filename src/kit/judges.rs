//! A problem's table of judges, which turns the user's choice into a [`Judge`].

use super::description::{GivenKeys, Key};
use super::judge::{Judge, JudgeChoice};
use super::nearest::nearest;
use crate::stream::message::quote;
#[cfg(any(test, feature = "cli"))]
use crate::stream::writer::Writer;
use crate::stream::{Failure, Result};

/// A problem's built-in judges, and its own keys for the descriptions that users write.
pub(crate) struct Judges<Dialect: 'static> {
    /// The first of these judges is the default.
    pub built_in: &'static [Judge<Dialect>],
    /// The keys of a description that only this problem has.
    pub keys: &'static [Key<Dialect>],
    /// Is called once all keys of a description are set. It fills in the values that follow from other
    /// keys, and fails if two keys contradict each other.
    pub settle: fn(&mut Judge<Dialect>, &GivenKeys) -> Result<()>,
}

impl<Dialect: Copy> Judges<Dialect> {
    pub fn choose(&self, choice: Option<JudgeChoice>) -> Result<Judge<Dialect>> {
        match choice {
            None => Ok(self.built_in[0]),
            Some(JudgeChoice::Name(name)) => self.find(name).copied(),
            Some(JudgeChoice::Description(text)) => self
                .parse(text)
                .map_err(|failure| failure.with_preface("in the judge's description")),
        }
    }

    /// Reads a description. A failure has the line and column of the mistake.
    #[inline(never)]
    pub fn parse(&self, text: &str) -> Result<Judge<Dialect>> {
        let given = &GivenKeys::read(text, self.keys)?;
        let mut judge = *given.find_base(|name| self.find(name))?.unwrap_or(&self.built_in[0]);
        given.change(&mut judge, self.keys)?;
        (self.settle)(&mut judge, given)?;
        Ok(judge)
    }

    /// Prints a description that [`parse`](Self::parse) turns into the same judge.
    #[cfg(any(test, feature = "cli"))]
    pub fn print(&self, judge: &Judge<Dialect>, writer: &mut Writer) -> Result<()> {
        super::description::print(judge, self.keys, writer)
    }

    fn find(&self, name: &str) -> Result<&Judge<Dialect>> {
        self.built_in.iter().find(|judge| judge.name == name).ok_or_else(|| {
            let nearest = nearest(self.built_in.iter().map(|judge| judge.name), name);
            Failure::usage(format_args!("unknown judge {}; did you mean '{nearest}'?", quote(name)))
        })
    }
}

/// The part of [`Judges`] that the command line needs, as a trait without the `Dialect` parameter.
#[cfg(any(test, feature = "cli"))]
pub(crate) trait JudgeList: Sync {
    /// Returns the name of each built-in judge, with a few words on its format.
    fn names(&self) -> Vec<(&'static str, &'static str)>;

    /// Fails with the line and column of the first mistake in a description.
    fn check_description(&self, text: &str) -> Result<()>;
}

#[cfg(any(test, feature = "cli"))]
impl<Dialect: Copy + Sync> JudgeList for Judges<Dialect> {
    fn names(&self) -> Vec<(&'static str, &'static str)> {
        self.built_in.iter().map(|judge| (judge.name, judge.about)).collect()
    }

    fn check_description(&self, text: &str) -> Result<()> {
        self.parse(text).map(drop)
    }
}
