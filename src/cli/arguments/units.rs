//! The flag `--units`, which adds units to a Sudoku. A unit is a set of cells that must hold every digit
//! once. The flag's value has one character for each cell, and equal characters form a unit.

use crate::sudoku::grid::{MAX_SIDE, side_of};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

/// The units of one `--units` flag, or of all of those flags together.
#[derive(Clone, Default)]
pub(crate) struct UnitsFlag {
    pub side: Option<usize>,
    /// The cells of one unit after another, as [`Rules::with_units`](crate::sudoku::Rules::with_units)
    /// takes them.
    pub cells: Vec<u16>,
}

const NAME: &str = "units";

fn parse(text: &str) -> Result<UnitsFlag, String> {
    let names = Vec::from_iter(text.chars().filter(|name| !name.is_whitespace()));
    let count = names.len();
    let side = side_of(count).ok_or_else(|| {
        format!("{count} characters do not fill a square grid of up to {MAX_SIDE}×{MAX_SIDE}")
    })?;
    let mut cells = Vec::new();
    for (first, name) in
        names.iter().enumerate().filter(|&(at, name)| *name != '.' && !names[..at].contains(name))
    {
        let unit =
            Vec::from_iter((0..count as u16).filter(|&cell| names[usize::from(cell)] == *name));
        if unit.len() != side {
            let (row, column, size) = (first / side + 1, first % side + 1, unit.len());
            return Err(format!(
                "the unit at row {row}, column {column} has {size} cells, not {side}; write '.' for a cell that is in no unit"
            ));
        }
        cells.extend(unit);
    }
    if cells.is_empty() {
        Err("no cell is in a unit".into())
    } else {
        Ok(UnitsFlag { side: Some(side), cells })
    }
}

// This is not derived, because the rules need the cells of all the flags in one list.
impl FromArgMatches for UnitsFlag {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut all = Self::default();
        all.update_from_arg_matches(matches).map(|()| all)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for more in matches.get_many::<Self>(NAME).into_iter().flatten() {
            if self.side.is_some() && self.side != more.side {
                return Err(clap::Error::raw(
                    ErrorKind::ValueValidation,
                    "each --units must have as many characters as the others\n",
                ));
            }
            self.side = more.side;
            self.cells.extend(&more.cells);
        }
        Ok(())
    }
}

impl Args for UnitsFlag {
    fn augment_args(command: Command) -> Command {
        let help = "Extra groups of cells that must hold every digit once. Write one character for each cell, row by row: equal characters form a group, and . is in no group. Repeat the flag for groups that overlap";
        let flag = Arg::new(NAME).long(NAME).value_name("STRING").help(help);
        command.arg(flag.action(ArgAction::Append).allow_hyphen_values(true).value_parser(parse))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
