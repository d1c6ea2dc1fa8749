//! The programs' files and standard streams, as the [`Source`] and [`Sink`] that the kit's jobs use.

use super::terminal::Terminal;
use super::unbuffered::{is_console, patiently, unbuffered, write_all};
use crate::os::{Descriptor, Direction};
use crate::stream::message::printable;
use crate::stream::{Cause, Failure, Position, Result, Sink, Source};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

/// Returns `None` for the path `-`, which stands for standard input.
pub(super) fn unless_standard(path: &Path) -> Option<&Path> {
    Some(path).filter(|&path| path != "-")
}

/// Returns a file's name as a message shows it. `None` stands for standard input.
pub(super) fn name_of(path: Option<&Path>) -> String {
    path.map_or("<stdin>".into(), |path| printable(&path.to_string_lossy()).to_string())
}

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| {
        let message = format_args!("cannot write {}: {error}", name_of(Some(path)));
        Failure::new(Cause::Write(error.kind()), Position::default(), message)
    }
}

pub(super) fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(cannot_write(path))
}

pub(super) struct Input<'a> {
    file: File,
    is_regular: bool,
    is_console: bool,
    /// Whether the last read failed, so that a message can name this file among several.
    pub has_failed: bool,
    terminal: &'a Terminal,
}

impl<'a> Input<'a> {
    /// Opens the file at `path`, or standard input if there is no path.
    pub fn open(path: Option<&Path>, terminal: &'a Terminal) -> Result<Self> {
        let file =
            path.map_or_else(|| unbuffered(io::stdin()), File::open).map_err(Failure::read)?;
        let is_regular = Descriptor::of_file(&file).is_storage();
        let is_console = path.is_none() && is_console(&file);
        Ok(Self { file, is_regular, is_console, has_failed: false, terminal })
    }
}

impl Source for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let read = || match self.is_console {
            true => io::stdin().read(buffer),
            false => patiently(&self.file, Direction::Read, |mut file| file.read(buffer)),
        };
        let read = self.terminal.waiting_for(read);
        self.has_failed = read.is_err();
        read.map_err(Failure::read)
    }

    fn is_ready(&mut self) -> bool {
        self.is_regular || Descriptor::of_file(&self.file).is_readable()
    }
}

pub(super) struct Output<'a> {
    file: File,
    /// This is set if the output goes to a terminal, where the progress line must make way for it.
    terminal: Option<&'a Terminal>,
}

impl<'a> Output<'a> {
    pub fn standard(terminal: &'a Terminal) -> Result<Self> {
        let file = unbuffered(io::stdout()).map_err(Failure::write)?;
        Ok(Self { terminal: file.is_terminal().then_some(terminal), file })
    }

    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { file: File::create(path).map_err(cannot_write(path))?, terminal: None })
    }
}

impl Sink for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let write = || match cfg!(windows) && self.terminal.is_some() {
            true => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            false => write_all(&self.file, bytes),
        };
        let written = self.terminal.map_or_else(write, |terminal| terminal.without_progress(write));
        written.map_err(Failure::write)
    }
}
