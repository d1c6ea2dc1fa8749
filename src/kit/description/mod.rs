//! Judges that users describe in TOML. `docs/judges.md` is the manual of the format.
//!
//! A description names a built-in judge as its base, and then changes it key by key. One table of
//! [`Key`]s drives both reading and printing, so the two cannot disagree. The keys that all problems share are in
//! [`keys`], and each problem adds its own.

mod keys;
#[cfg(any(test, feature = "cli"))]
mod print;
mod toml;
mod value;

pub(crate) use keys::Key;
#[cfg(any(test, feature = "cli"))]
pub(super) use print::print;
pub(crate) use value::{Value, name_of};

use super::judge::Judge;
use super::nearest::nearest;
use crate::stream::message::quote;
use crate::stream::{Cause, Failure, Position, Result};
use arrayvec::ArrayVec;
use keys::{AUTO, SHARED_KEYS};
use std::fmt::Display;

/// The most bytes in a description.
pub(crate) const LONGEST_DESCRIPTION: usize = 64 << 10;

/// The key that names the built-in judge to start from.
const BASE: &str = "base";

/// The capacity of the list of given keys. It must be at least the number of keys that any problem has.
const MOST_KEYS: usize = 24;

struct GivenKey {
    name: &'static str,
    value: Value,
    /// Where the value stands in the description.
    position: Position,
}

/// The keys that a description has, in the order of its lines.
pub(crate) struct GivenKeys(ArrayVec<GivenKey, MOST_KEYS>);

impl GivenKeys {
    /// Reads a description that may have the shared keys and a problem's `own_keys`. Every failure of this
    /// type's methods has the line and column of the mistake.
    pub(super) fn read<Dialect>(text: &str, own_keys: &[Key<Dialect>]) -> Result<Self> {
        let known = || {
            let shared = SHARED_KEYS.iter().map(|key| key.name);
            [BASE].into_iter().chain(shared).chain(own_keys.iter().map(|key| key.name))
        };
        let mut given = Self(ArrayVec::new());
        toml::read_pairs(text, &mut |pair| {
            let Some(name) = known().find(|&name| name == pair.key) else {
                let (typed, nearest) = (quote(pair.key), nearest(known(), pair.key));
                let reason =
                    format_args!("this problem has no key {typed}; did you mean '{nearest}'?");
                return Err(mistake(pair.key_position, reason));
            };
            if let Some(earlier) = given.get(name) {
                let line = earlier.position.line;
                let reason = format_args!("the key '{name}' is already set on line {line}");
                return Err(mistake(pair.key_position, reason));
            }
            given.0.push(GivenKey { name, value: pair.value, position: pair.value_position });
            Ok(())
        })?;
        Ok(given)
    }

    /// Returns what `find` gives for the name of the base, or `None` if the description names none.
    pub(super) fn find_base<T>(&self, find: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let Some(base) = self.get(BASE).filter(|_| self.names_base()) else { return Ok(None) };
        let found = base.value.text().and_then(|name| find(name.as_str()));
        found.map(Some).map_err(|failure| base.blame(failure))
    }

    /// Applies all the given keys to `judge`.
    pub(super) fn change<Dialect>(
        &self,
        judge: &mut Judge<Dialect>,
        own_keys: &[Key<Dialect>],
    ) -> Result<()> {
        judge.terms.prints_only_ascii = self.0.iter().all(|key| key.value.is_ascii());
        self.apply(SHARED_KEYS, &mut judge.terms)?;
        self.apply(own_keys, &mut judge.dialect)
    }

    fn get(&self, name: &str) -> Option<&GivenKey> {
        self.0.iter().find(|key| key.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.get(name).map(|key| &key.value)
    }

    /// Whether the description names its base, rather than starting from the default judge.
    pub fn names_base(&self) -> bool {
        self.get(BASE).is_some_and(|base| !base.value.is_text(""))
    }

    /// Returns the failure for keys whose values contradict each other.
    pub fn refuse(&self, names: &[&str], reason: impl Display) -> Failure {
        self.blame(names, Failure::usage(reason))
    }

    /// Returns `failure` with the position of whichever of these keys comes last in the description.
    pub fn blame(&self, names: &[&str], failure: Failure) -> Failure {
        let last = self.0.iter().rfind(|key| names.contains(&key.name));
        failure.at(last.map_or(Position { line: 1, column: 1 }, |key| key.position))
    }

    /// Gives each of these `keys` its value in `target`, in the order of the table.
    fn apply<T>(&self, keys: &[Key<T>], target: &mut T) -> Result<()> {
        for key in keys {
            if let Some(given) = self.get(key.name) {
                (key.set)(target, &given.value).map_err(|failure| given.blame(failure))?;
            }
        }
        Ok(())
    }
}

impl GivenKey {
    /// Adds this key's name and position to a complaint about its value.
    fn blame(&self, failure: Failure) -> Failure {
        failure.with_preface(self.name).at(self.position)
    }
}

fn mistake(position: Position, reason: impl Display) -> Failure {
    Failure::new(Cause::Usage, position, reason)
}
