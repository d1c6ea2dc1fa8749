//! Work on the raw words of a command line, for what clap cannot do by itself.

use crate::kit::nearest::{edit_distance, nearest};
use crate::stream::message::quote;
use clap::Command;
use std::ffi::OsString;
use std::path::Path;

/// Returns the indices of the words before any `--` that are neither a flag nor a flag's value.
fn plain_words(command: &Command, words: &[OsString]) -> Vec<usize> {
    let takes_value = |flag: &str| {
        let named = command.get_arguments().find(|argument| argument.get_long() == Some(flag));
        named.is_some_and(|argument| argument.get_action().takes_values())
    };
    let mut indices = Vec::new();
    let mut at = 1;
    while let Some(word) = words.get(at).filter(|&word| word != "--") {
        let flag = word.to_str().and_then(|word| word.strip_prefix("--"));
        if flag.is_none() {
            indices.push(at);
        }
        at += if flag.is_some_and(takes_value) { 2 } else { 1 };
    }
    indices
}

/// Moves the subcommand in front of any flags that stand before it, as in `--judge uva989 generate`.
/// The subcommand then takes or refuses those flags like any others.
///
/// Without a subcommand, the first plain word is the input file. If there is no such file and the word
/// looks like an attempt at a subcommand, this fails with a message that says so.
pub(super) fn put_subcommand_first(
    command: &Command,
    words: &mut [OsString],
) -> Result<(), String> {
    let plain = plain_words(command, words);
    if let Some(&at) = plain.iter().find(|&&at| command.find_subcommand(&words[at]).is_some()) {
        words[1..=at].rotate_right(1);
        return Ok(());
    }
    let first = plain.first().and_then(|&at| words[at].to_str());
    let is_bare_word = |word: &&str| word.chars().all(char::is_alphabetic);
    let Some(word) = first.filter(is_bare_word).filter(|word| !Path::new(word).exists()) else {
        return Ok(());
    };
    let program = command.get_name();
    let similar = nearest(command.get_subcommands().map(Command::get_name), word);
    let advice = if word.eq_ignore_ascii_case("solve") {
        format!("solving needs no subcommand: run {program} FILE")
    } else if word.eq_ignore_ascii_case("help") {
        "did you mean '--help'?".into()
    } else if edit_distance(similar, word) <= (similar.len() + 1) / 3 {
        format!("did you mean '{similar}'?")
    } else {
        return Ok(());
    };
    Err(format!("there is no subcommand or file named {}; {advice}", quote(word)))
}

/// Fails if a flag of `stress` stands after the solution's name, and no `--` shows whom it is for. The
/// solution would get that flag, and the test would silently run with other settings.
///
/// The last `solution_len` of the `words` are the solution and its arguments.
pub(super) fn refuse_own_flags_after_solution(
    stress: &Command,
    words: &[OsString],
    solution_len: usize,
) -> Result<(), String> {
    let before_separator = words.iter().take_while(|&word| word != "--");
    for word in before_separator.skip(words.len() - solution_len) {
        let Some(flag) = word.to_str().and_then(|word| word.strip_prefix("--")) else { continue };
        let name = flag.split_once('=').map_or(flag, |(name, _)| name);
        if stress.get_arguments().any(|argument| argument.get_long() == Some(name)) {
            return Err(format!(
                "--{name} stands after the command. Move it before the command or, if it is \
                 meant for the solution, put -- before the command"
            ));
        }
    }
    Ok(())
}

/// Turns testlib's `-appes` or `-APPES` into `--appes`, because clap wants two dashes.
pub(super) fn respell_appes(words: &mut [OsString]) {
    let before_separator = words.iter_mut().take_while(|word| *word != "--");
    before_separator
        .filter(|word| word.eq_ignore_ascii_case("-appes"))
        .for_each(|word| *word = "--appes".into());
}
