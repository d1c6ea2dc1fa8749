//! The subcommands that say something about each Sudoku, or give it another form.

use super::kinds::*;
use super::test_data::seed;
use super::{format, keeping, pencil_marks, reading, symmetry};
use crate::problems::sudoku::Techniques;
use crate::sudoku::Score;
use clap::{Arg, Command};

/// The other two programs refuse these words.
pub(in crate::cli) const SUDOKU_ONLY: [&str; 3] = ["rate", "explain", "minimize"];

fn study(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).arg(input_file()).args(reading()).args(keeping())
}

fn techniques() -> Arg {
    let help = "The techniques to use. All are for plain 9×9 [default: basic, up to fish]";
    choice("techniques", help, [("basic", Techniques::Basic), ("all", Techniques::All)])
}

/// The subcommands of [`SUDOKU_ONLY`].
pub(super) fn reserved() -> [Command; 3] {
    let [rate, explain, minimize] = SUDOKU_ONLY;
    [
        study(rate, "Print the hardest technique that each puzzle needs").args([
            techniques(),
            switch("score", "Print an estimate of the Sukaku Explainer rating, from 1.0 to 9.5"),
        ]),
        study(explain, "Print the steps that solve each puzzle").arg(techniques()),
        study(minimize, "Print each puzzle without the givens that it can spare").args([
            format(),
            symmetry(),
            seed().help("Try the givens in a random order [default: in reading order]"),
        ]),
    ]
}

pub(super) fn newer() -> [Command; 3] {
    [
        study("hint", "Print the easiest next step in each position, or its mistake").args([
            pencil_marks(),
            option("givens", "CELLS", "The puzzle as it was set, which makes a mistake certain"),
        ]),
        study("canonical", "Print the smallest equivalent of each puzzle").arg(format()),
        study("shuffle", "Print random equivalents of each puzzle").args([
            format(),
            seed(),
            positive("copies", "How many for each puzzle [default: 1]"),
        ]),
    ]
}

/// `4.2..7.0`, with either end left out, or one score.
pub(super) fn score_range() -> Arg {
    fn score(text: &str, by_default: Score) -> Option<Score> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        match (text, tenth.len()) {
            ("", _) => Some(by_default),
            (_, 1) => Score::from_tenths(
                10 * u32::from(whole.parse::<u8>().ok()?) + tenth.parse::<u32>().ok()?,
            ),
            _ => None,
        }
    }
    let range = |text: &str| {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        Some([score(low, Score::LOWEST)?, score(high, Score::HIGHEST)?])
            .filter(|[low, high]| low <= high)
    };
    let expected = "expected scores from 1.0 to 9.5, the lower first, such as 4.2..7.0";
    option("score", "LOW..HIGH", "The range of what rate --score gives. From suite 2 on")
        .value_parser(move |text: &str| range(text).ok_or(expected))
}
