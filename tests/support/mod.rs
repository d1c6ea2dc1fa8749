//! Compiling C against the built library, and running programs.
//!
//! `GRIDSOLVE_TEST_RUNNER` is put in front of every program that is run: valgrind, or an emulator.
//! `GRIDSOLVE_TEST_LIBRARIES` names a folder with other builds of the libraries, and
//! `GRIDSOLVE_TEST_SANITIZE` the sanitizers to compile with. `GRIDSOLVE_TEST_WINDOWS` names an
//! unpacked Windows zip, whose libraries and programs are then the ones under test.

#![allow(dead_code, reason = "each test file needs a part")]

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub const PUZZLE: &str =
    ".37....2.65.....7.......14.71..35.......9..3....6.......68.2..75....3..4.894..3..";
pub const SOLUTION: &str =
    "137549628654128973892376145718235469465791832923684751346812597571963284289457316";

pub const MINESWEEPER: &str = env!("CARGO_BIN_EXE_gridsolve-minesweeper");
pub const SUDOKU: &str = env!("CARGO_BIN_EXE_gridsolve-sudoku");
pub const PARITY: &str = env!("CARGO_BIN_EXE_gridsolve-parity");

pub fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(in_project(path)).unwrap()
}

/// The files of a folder of the project.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    in_project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn windows_tree() -> Option<PathBuf> {
    std::env::var_os("GRIDSOLVE_TEST_WINDOWS").map(PathBuf::from)
}

pub fn is_for_windows() -> bool {
    windows_tree().is_some()
}

pub fn shared_library() -> PathBuf {
    windows_tree().map_or_else(|| library("libgridsolve.so"), |tree| tree.join("bin/gridsolve.dll"))
}

pub fn library(name: &str) -> PathBuf {
    match std::env::var_os("GRIDSOLVE_TEST_LIBRARIES") {
        Some(folder) => in_project(folder).join(name),
        // Cargo leaves the libraries beside the test executable.
        None => std::env::current_exe().unwrap().with_file_name(name),
    }
}

pub fn sanitizers() -> Option<String> {
    std::env::var("GRIDSOLVE_TEST_SANITIZE").ok()
}

/// Whether programs have the system's own allocator and limits, with nothing in between.
pub fn runs_bare() -> bool {
    runner().is_empty() && sanitizers().is_none()
}

/// Nine rows with `gap` between the cells, and 0 for a blank.
pub fn rows(cells: &str, gap: &str) -> String {
    let cells: Vec<String> = cells.replace('.', "0").chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(gap) + "\n").collect()
}

pub fn runner() -> Vec<String> {
    std::env::var("GRIDSOLVE_TEST_RUNNER")
        .unwrap_or_default()
        .split_whitespace()
        .map(String::from)
        .collect()
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let (runner, mut program) = (runner(), PathBuf::from(program.as_ref()));
    if let Some(tree) = windows_tree().filter(|_| program.parent() == Path::new(SUDOKU).parent()) {
        program = tree.join("bin").join(program.file_name().unwrap()).with_extension("exe");
    }
    let mut words = runner.iter().map(OsStr::new).chain([program.as_os_str()]);
    let mut command = Command::new(words.next().unwrap());
    // Cargo's search path could hold an older build of the library.
    command.args(words).env_remove("LD_LIBRARY_PATH");
    command
}

/// Without the environment, which `Debug` would copy into a log.
fn words(command: &Command) -> Vec<&OsStr> {
    [command.get_program()].into_iter().chain(command.get_args()).collect()
}

pub fn output_for(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    command.stdin(file).output().unwrap_or_else(|error| panic!("{:?}: {error}", words(command)))
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn succeed(command: &mut Command, input: &str) -> String {
    let output = output_for(command, input);
    assert!(
        output.status.success(),
        "{:?}: {}\n{}",
        words(command),
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout).unwrap();
    // A C program's standard output is in text mode. Ours never is.
    let is_translated =
        command.get_args().next().is_some_and(|path| Path::new(path).ends_with("program.exe"));
    if is_translated { text.replace("\r\n", "\n") } else { text }
}

#[derive(Clone, Copy)]
pub enum Link {
    Shared,
    Static,
    /// The C library is linked in too.
    AllStatic,
    /// The program loads the library itself.
    Neither,
}

/// A compiled source file.
pub struct Object {
    folder: TempDir,
    compiler: cc::Tool,
}

impl Object {
    /// Compiles a `.c` file as C99 or a `.cpp` file as C++11.
    pub fn compile(source: impl AsRef<Path>, flags: &[&str]) -> Self {
        let (source, folder) = (in_project(source), TempDir::new().unwrap());
        let is_cpp = source.extension() == Some("cpp".as_ref());
        let mut build = cc::Build::new();
        let target = if is_for_windows() { "x86_64-pc-windows-gnu" } else { env!("BUILD_TARGET") };
        build.target(target).host(env!("BUILD_HOST")).cargo_metadata(false);
        if let Some(sanitizers) = sanitizers() {
            build.flag(format!("-fsanitize={sanitizers}")).flag("-fno-sanitize-recover=all");
        }
        let compiler = build.opt_level(2).debug(false).cpp(is_cpp).get_compiler();
        let mut compile = compiler.to_command();
        compile.arg(if is_cpp { "-std=c++11" } else { "-std=c99" });
        compile.args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-pthread"]).args(flags);
        compile.arg("-I").arg(in_project("include")).arg("-c").arg(source);
        succeed(compile.arg("-o").arg(folder.path().join("main.o")), "");
        Self { folder, compiler }
    }

    pub fn link(&self, link: Link) -> Program {
        self.link_with(link, &[])
    }

    /// Like [`Object::link`], with more `libraries` such as `-lcmocka`.
    pub fn link_with(&self, link: Link, libraries: &[&str]) -> Program {
        let (program, mut linker) =
            (Program { folder: TempDir::new().unwrap() }, self.compiler.to_command());
        linker.arg(self.folder.path().join("main.o")).arg("-o").arg(program.path());
        if let Some(tree) = windows_tree() {
            match link {
                Link::Shared => {
                    let beside = program.folder.path().join("gridsolve.dll");
                    std::os::unix::fs::symlink(shared_library(), beside).unwrap();
                    linker.arg(tree.join("lib/libgridsolve.dll.a"))
                }
                Link::Static | Link::AllStatic => {
                    let package = read(tree.join("lib/pkgconfig/gridsolve.pc"));
                    let private = package.split_once("Libs.private:").unwrap().1;
                    linker.arg(tree.join("lib/libgridsolve.a")).args(private.split_whitespace())
                }
                Link::Neither => &mut linker,
            };
            succeed(linker.args(["-static", "-pthread"]), "");
            return program;
        }
        match link {
            Link::Shared => {
                // The shipped library is looked for under its soname.
                let soname = program.folder.path().join("libgridsolve.so.0");
                std::os::unix::fs::symlink(library("libgridsolve.so"), soname).unwrap();
                let folder = library("").display().to_string();
                linker.args(["-L", &folder, "-lgridsolve", &format!("-Wl,-rpath,{folder}:$ORIGIN")])
            }
            // Nearly all of the time to link goes into the standard library's debug information.
            Link::Static | Link::AllStatic => {
                linker.args(matches!(link, Link::AllStatic).then_some("-static"));
                linker.arg(library("libgridsolve.a")).args(["-Wl,-S", "-Wl,--gc-sections"])
            }
            Link::Neither => &mut linker,
        };
        succeed(linker.args(libraries).args(["-pthread", "-ldl", "-lm"]), "");
        program
    }
}

pub struct Program {
    pub folder: TempDir,
}

impl Program {
    pub fn build(source: impl AsRef<Path>, link: Link, flags: &[&str]) -> Self {
        Object::compile(source, flags).link(link)
    }

    /// Like [`Program::build`], for a source that is no file of the project.
    pub fn from_text(text: &str, extension: &str) -> Self {
        let source = tempfile::Builder::new().suffix(&format!(".{extension}")).tempfile().unwrap();
        std::fs::write(&source, text).unwrap();
        Self::build(&source, Link::Shared, &[])
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join(if is_for_windows() { "program.exe" } else { "program" })
    }

    pub fn command(&self) -> Command {
        let mut command = command(self.path());
        command.current_dir(&self.folder);
        command
    }
}
