//! What the parsed arguments ask for.

use super::arguments::{ProtocolName, SUDOKU_ONLY, Seed};
use super::protocol::Protocol;
use super::stress::{Bench, Stress};
use super::terminal::Terminal;
use crate::problems::sudoku::{
    CheckSettings, Column, GenerateSettings, Reading, RunSettings, Task, ValidateSettings, Variant,
};
use crate::problems::{Common, Problem, Recipe, Whitespace};
use crate::stream::message::quote;
use crate::stream::{Failure, Result};
use clap::ArgMatches;
use clap_complete::Shell;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What to do. A path of `None` is standard input.
pub(super) enum Action<'a> {
    Run(Option<&'a Path>),
    Generate,
    Validate(Option<&'a Path>),
    Check {
        input: Option<&'a Path>,
        output: Option<&'a Path>,
        answer: Option<&'a Path>,
    },
    Stress,
    /// Completions for a shell, or the man page.
    Manual(Option<Shell>),
    Reserved(&'a str),
}

pub(super) struct Request<'a> {
    pub problem: Problem,
    /// Empty without one.
    subcommand: &'a str,
    /// The subcommand's arguments, and then those before it.
    levels: [&'a ArgMatches; 2],
}

impl<'a> Request<'a> {
    pub fn new(problem: Problem, top: &'a ArgMatches) -> Self {
        let (subcommand, inner) = top.subcommand().unwrap_or(("", top));
        Self { problem, subcommand, levels: [inner, top] }
    }

    /// An argument's value, if this command has the argument and it was given.
    fn value<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<&'a T> {
        self.levels.iter().find_map(|level| level.try_get_one(name).ok().flatten())
    }

    fn is_set(&self, name: &str) -> bool {
        self.levels.iter().any(|level| matches!(level.try_get_one(name), Ok(Some(true))))
    }

    fn number(&self, name: &str) -> Option<u64> {
        self.value(name).copied()
    }

    fn size(&self, name: &str) -> Option<usize> {
        self.number(name).map(|size| usize::try_from(size).unwrap_or(usize::MAX))
    }

    fn path(&self, name: &str) -> Option<&'a Path> {
        self.value::<PathBuf>(name).map(PathBuf::as_path).filter(|&path| path != "-")
    }

    pub fn action(&self) -> Action<'a> {
        let is_sudoku_only = SUDOKU_ONLY.contains(&self.subcommand);
        match (self.subcommand, self.value("manual")) {
            (_, Some(&shell)) => Action::Manual(shell),
            ("generate", _) => Action::Generate,
            ("validate", _) => Action::Validate(self.path("FILE")),
            ("stress", _) => Action::Stress,
            ("check", _) if self.is_for_kattis() => Action::Check {
                input: self.path("INPUT"),
                output: None,
                answer: self.path("OUTPUT"),
            },
            ("check", _) => Action::Check {
                input: self.path("INPUT"),
                output: self.path("OUTPUT"),
                answer: self.path("ANSWER"),
            },
            (word, _) if is_sudoku_only && self.problem != Problem::Sudoku => {
                Action::Reserved(word)
            }
            _ => Action::Run(self.path("FILE")),
        }
    }

    pub fn common(&self) -> Common<'a> {
        Common { judge: self.value("judge").map(String::as_str), cancel: None }
    }

    fn is_for_kattis(&self) -> bool {
        self.value("protocol") == Some(&ProtocolName::Kattis)
    }

    /// `None` if the exit statuses are the program's own.
    pub fn protocol(&self) -> Option<Protocol<'a>> {
        match self.subcommand {
            _ if self.is_for_kattis() => Some(Protocol::Kattis { feedback: self.path("ANSWER") }),
            "check" => Some(Protocol::Testlib {
                report: self.path("REPORT"),
                is_appes: self.is_set("appes"),
            }),
            _ => None,
        }
    }

    /// Kattis passes a problem's flags after the folder. Case always counts here.
    pub fn whitespace(&self) -> Result<Option<Whitespace>> {
        let mut rule = self.value("whitespace").copied();
        let flags = [self.path("REPORT").filter(|_| self.is_for_kattis()), self.path("FLAG")];
        for flag in flags.into_iter().flatten().map(Path::to_string_lossy) {
            match &*flag {
                "case_sensitive" if self.is_for_kattis() => {}
                "space_change_sensitive" if self.is_for_kattis() => rule = Some(Whitespace::Exact),
                _ => {
                    return Err(Failure::usage(format_args!(
                        "unexpected argument {}",
                        quote(&flag)
                    )));
                }
            }
        }
        Ok(rule)
    }

    fn seed(&self, terminal: &Terminal) -> u64 {
        match self.value("seed") {
            None => 0,
            Some(&Seed::Given(seed)) => seed,
            Some(Seed::Random) => {
                let seed = RandomState::new().hash_one(()) >> 32;
                terminal.say(format_args!("seed: {seed}\n"));
                seed
            }
        }
    }

    /// Where to write tests, and how many.
    pub fn folder_of_tests(&self) -> Option<(&'a Path, u64)> {
        self.value::<PathBuf>("out").map(|folder| (&**folder, self.number("files").unwrap_or(1)))
    }

    pub fn stress(&self, terminal: &Terminal) -> Result<Stress<'a>> {
        let (problem, common) = (self.problem, self.common());
        let grading = problem.grading(common)?;
        let bench = Bench {
            problem,
            common,
            whitespace: self.whitespace()?,
            command: self.levels[0].get_many("COMMAND").into_iter().flatten().collect(),
            time_limit: *self.value("time-limit").unwrap_or(&Duration::from_secs(grading.seconds)),
            megabytes: self.number("memory-limit").unwrap_or(grading.megabytes),
        };
        let (runs, folder) = (self.number("runs").unwrap_or(100), self.value::<PathBuf>("save"));
        Ok(Stress { bench, seed: self.seed(terminal), runs, folder: folder.map(PathBuf::as_path) })
    }

    pub fn recipe(&self, terminal: &Terminal) -> Recipe {
        Recipe {
            suite: self.value("suite").copied().unwrap_or_default(),
            seed: self.seed(terminal),
            cases: self.number("cases"),
            min_size: self.size("min-size"),
            max_size: self.size("max-size"),
            density: self.size("density"),
            is_gentle: false,
        }
    }

    fn variant(&self) -> Variant<'a> {
        Variant {
            box_shape: self.value("box").copied(),
            regions: self.value("regions").map(String::as_str),
            has_diagonals: self.is_set("diagonal"),
            extra_units: &[],
            symbols: self.value("symbols").map(String::as_str),
        }
    }

    fn reading(&self) -> Reading<'a> {
        Reading {
            form: self.value("input").copied(),
            column: self.value::<String>("column").map(|text| Column::parse(text)),
            pencil_marks: self.is_set("pencil-marks"),
            variant: self.variant(),
        }
    }

    fn threads(&self) -> usize {
        let every_core = || std::thread::available_parallelism().map_or(1, usize::from);
        self.size("threads").unwrap_or_else(every_core)
    }

    pub fn sudoku_run(&self, terminal: &'a Terminal) -> RunSettings<'a> {
        let techniques = self.value("techniques").copied().unwrap_or_default();
        RunSettings {
            task: match self.subcommand {
                "rate" if self.is_set("score") => Task::Score,
                "rate" => Task::Rate(techniques),
                "explain" => Task::Explain(techniques),
                "hint" => Task::Hint,
                "minimize" => Task::Minimize(
                    self.value("symmetry").copied().unwrap_or_default(),
                    self.value::<Seed>("seed").map(|_| self.seed(terminal)),
                ),
                "canonical" => Task::Canonical,
                "shuffle" => Task::Shuffle {
                    seed: self.seed(terminal),
                    copies: self.number("copies").unwrap_or(1),
                },
                _ if self.is_set("count") => Task::Count,
                _ if self.is_set("candidates") => Task::Candidates,
                _ => Task::Solve,
            },
            format: self.value("format").copied(),
            reading: self.reading(),
            keep: self.is_set("keep"),
            keep_going: self.is_set("keep-going"),
            limit: self.number("limit"),
            budget: self.number("budget"),
            threads: self.threads(),
            progress: Some(terminal.puzzles_done()),
            givens: self.value("givens").map(String::as_str),
        }
    }

    pub fn sudoku_generate(&self) -> GenerateSettings<'a> {
        GenerateSettings {
            variant: self.variant(),
            format: self.value("format").copied(),
            symmetry: self.value("symmetry").copied().unwrap_or_default(),
            difficulty: self.value("difficulty").copied(),
            scores: self.value("score").copied(),
            threads: self.threads(),
            budget: self.number("budget"),
        }
    }

    pub fn sudoku_validate(&self) -> ValidateSettings {
        ValidateSettings { budget: self.number("budget") }
    }

    pub fn sudoku_check(&self) -> CheckSettings<'a> {
        CheckSettings {
            reading: self.reading(),
            limit: self.number("limit"),
            budget: self.number("budget"),
        }
    }
}
