//! The text at the end of each `--help`: notes on the subcommand, and then examples.
//!
//! `tests/programs.rs` runs every example, in a folder that has the files that the examples name.

use crate::cli::program::Program;

/// The heading of the examples. The man page collects what follows it from every subcommand.
pub(crate) const EXAMPLES_HEADING: &str = "Examples:";

/// Returns the end of the help of `subcommand`, or of the program itself if that name is empty.
pub(super) fn end_of_help<P: Program>(subcommand: &str) -> String {
    let mut text = String::new();
    let input_note = if subcommand.is_empty() { P::DEFAULT_INPUT } else { "" };
    for note in [input_note, note(subcommand)].into_iter().filter(|note| !note.is_empty()) {
        text += &format!("{note}\n\n");
    }
    text += EXAMPLES_HEADING;
    let own_examples = if subcommand.is_empty() { P::EXAMPLES } else { &[] };
    for (purpose, command) in own_examples.iter().chain(examples(subcommand)) {
        let command = command.replace("PROGRAM", P::NAME).replace("JUDGE", P::EXAMPLE_JUDGE);
        text += &format!("\n  {purpose}:\n    $ {command}");
    }
    text
}

fn note(subcommand: &str) -> &'static str {
    match subcommand {
        "" => {
            "The exit status is 0 if every case was answered, 1 if a read or a write failed, and 2\n\
             for bad input or bad arguments."
        }
        "validate" => {
            "The exit status is 0 if the input is valid, and 3 if it is not. With --protocol kattis,\n\
             the statuses are 42 and 43."
        }
        "check" => {
            "The exit status is 0 if the output is accepted, 1 for a wrong answer, 2 for a\n\
             presentation error, and 3 if the input, the answer or the arguments are at fault.\n\n\
             With --protocol kattis, the arguments are INPUT ANSWER FEEDBACK_DIR, the output comes on\n\
             standard input, and the exit status is 42 if it is accepted and 43 if it is not.\n\
             With --protocol hustoj, the arguments are INPUT ANSWER OUTPUT."
        }
        "stress" => {
            "The exit status is 0 if the solution passed every test, and 1 if it failed one. It is 2\n\
             for bad arguments, an invalid test, or a command that cannot start."
        }
        "verify" => {
            "The exit status is 0 if all answers are right, 1 if some are not, and 2 for bad input\n\
             or bad arguments."
        }
        _ => "",
    }
}

/// Returns what each example is for, and its command.
fn examples(subcommand: &str) -> &'static [(&'static str, &'static str)] {
    match subcommand {
        "" => &[
            ("Answer a file", "PROGRAM test.in"),
            (
                "Make a test in another judge's format, and answer it",
                "PROGRAM generate --judge JUDGE | PROGRAM --judge JUDGE",
            ),
            (
                "Start a description of your own judge",
                "PROGRAM --judge JUDGE --describe-judge > my-judge.toml",
            ),
        ],
        "generate" => &[
            ("Make one test", "PROGRAM generate --judge JUDGE --seed 7 > seven.in"),
            (
                "Make three tests with their answers, named 01.in, 01.out and so on",
                "PROGRAM generate --out new-tests --files 3 --answer-suffix .out",
            ),
        ],
        "validate" => &[("Check that a test follows the statement", "PROGRAM validate test.in")],
        "check" => &[
            ("Judge an output file", "PROGRAM check test.in test.out"),
            ("Judge a solution as it runs", "./solution < test.in | PROGRAM check test.in -"),
        ],
        "stress" => &[
            ("Look for a test that a solution fails", "PROGRAM stress --runs 20 -- ./solution"),
            (
                "Run the tests of a folder, and shrink the first failure",
                "PROGRAM stress --tests tests --shrink -- ./solution",
            ),
        ],
        "rate" => &[
            ("Name the hardest technique that each puzzle needs", "PROGRAM rate puzzles.txt"),
            ("Give each puzzle a score", "PROGRAM rate --score puzzles.txt"),
        ],
        "explain" => &[(
            "Show every step, with advanced techniques too",
            "PROGRAM explain --techniques all puzzles.txt",
        )],
        "minimize" => &[("Remove every needless given", "PROGRAM minimize puzzles.txt")],
        "hint" => &[("Show the next move in each puzzle", "PROGRAM hint puzzles.txt")],
        "verify" => &[(
            "Check a table that has the columns puzzle and answer",
            "PROGRAM verify answers.csv",
        )],
        "canonical" => &[(
            "List the puzzles that are really different",
            "PROGRAM canonical puzzles.txt | sort -u",
        )],
        "shuffle" => &[(
            "Make five versions of each puzzle",
            "PROGRAM shuffle --copies 5 --seed 1 puzzles.txt",
        )],
        _ => &[],
    }
}
