//! Changes to the words of a command line before clap sees them.

use clap::Command;
use std::ffi::OsString;

/// Flags before a subcommand belong to it, as in `--judge uva989 generate`. Moving the subcommand in
/// front of them lets it take or refuse them like any others.
pub(super) fn put_subcommand_first(command: &Command, words: &mut [OsString]) {
    let takes_value = |flag: &str| {
        let named = command.get_arguments().find(|argument| argument.get_long() == Some(flag));
        named.is_some_and(|argument| argument.get_action().takes_values())
    };
    let mut at = 1;
    while let Some(word) = words.get(at).filter(|&word| word != "--") {
        if command.find_subcommand(word).is_some() {
            return words[1..=at].rotate_right(1);
        }
        let flag = word.to_str().and_then(|word| word.strip_prefix("--"));
        at += if flag.is_some_and(takes_value) { 2 } else { 1 };
    }
}

/// testlib spells `--appes` with one dash, in either case.
pub(super) fn respell_appes(words: &mut [OsString]) {
    let before_files = words.iter_mut().take_while(|word| *word != "--");
    before_files
        .filter(|word| word.eq_ignore_ascii_case("-appes"))
        .for_each(|word| *word = "--appes".into());
}
