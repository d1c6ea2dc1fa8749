//! Compares the speed of gridsolve with that of another Sudoku solver, the *peer*, on your own
//! puzzles. The peer is loaded from a shared library. `docs/performance.md` says how to run this.

use gridsolve::sudoku::{Grid, Options, Outcome, Rules, solve, solve_batch};
use std::env;
use std::error::Error;
use std::time::Instant;

/// The peer's solving function. Its arguments are the puzzle, the most solutions to count, flags, a
/// buffer for a solution, and a place for the number of guesses. It returns the number of
/// solutions.
type Peer = unsafe extern "C" fn(*const u8, usize, u32, *mut u8, *mut usize) -> usize;

const USUAL_SYMBOL: &str = "TdokuSolverDpllTriadSimd";
const ROUNDS: usize = 9;

fn main() -> Result<(), Box<dyn Error>> {
    let (Some(library), Some(file)) =
        (env::var_os("GRIDSOLVE_PEER"), env::var_os("GRIDSOLVE_PUZZLES"))
    else {
        println!(
            "skipped: set GRIDSOLVE_PEER to a shared library, and GRIDSOLVE_PUZZLES to a file"
        );
        return Ok(());
    };
    let symbol = env::var("GRIDSOLVE_PEER_SYMBOL").unwrap_or(USUAL_SYMBOL.into());
    let limits = env::var("GRIDSOLVE_LIMITS").unwrap_or("1,2".into());
    let puzzles = read_puzzles(&std::fs::read_to_string(file)?)?;
    let peer = LoadedPeer::new(&library, &symbol)?;

    println!(
        "{} puzzles on the {} back end: µs per puzzle, best of {ROUNDS} rounds",
        puzzles.len(),
        gridsolve::backend()
    );
    println!(
        "{:>9} {:>10} {:>10} {:>6} {:>10} {:>6}",
        "limit", "peer", "one call", "lead", "batch", "lead"
    );
    for limit in limits.split(',') {
        let [theirs, single, batch] = race(&peer, &puzzles, limit.trim().parse()?)?;
        let [single_lead, batch_lead] = [theirs / single, theirs / batch];
        println!(
            "{limit:>9} {theirs:10.2} {single:10.2} {single_lead:5.1}× {batch:10.2} {batch_lead:5.1}×"
        );
    }
    Ok(())
}

/// Reads one puzzle from the start of each line, and writes its blanks as `.`. Empty lines and
/// lines that start with `#` are skipped.
fn read_puzzles(text: &str) -> Result<Vec<[u8; 81]>, String> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let puzzles = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let puzzles = puzzles.map(|(line, number)| {
        let cells = line.as_bytes().first_chunk().filter(|cells| Grid::from_text(cells).is_ok());
        let cells = cells.ok_or(format!("line {number} does not start with 81 cells"))?;
        Ok(cells.map(|cell| if cell == b'0' { b'.' } else { cell }))
    });
    let puzzles = puzzles.collect::<Result<Vec<_>, String>>()?;
    if puzzles.is_empty() { Err("the file has no puzzle".into()) } else { Ok(puzzles) }
}

struct LoadedPeer {
    function: Peer,
    _library: libloading::Library,
}

#[allow(unsafe_code)]
impl LoadedPeer {
    fn new(path: &std::ffi::OsStr, symbol: &str) -> Result<Self, libloading::Error> {
        // SAFETY: the person who runs the benchmark chooses the library. They must make sure that
        // it is safe to load, and that the function has the signature `Peer`.
        unsafe {
            let library = libloading::Library::new(path)?;
            Ok(Self { function: *library.get(symbol.as_bytes())?, _library: library })
        }
    }

    fn count(&self, line: &[u8; 82], limit: u64) -> u64 {
        let mut solution = [0; 82];
        let mut guesses = 0;
        // SAFETY: `self._library` keeps the function loaded. The puzzle and the solution buffer
        // have 82 bytes each, as `docs/performance.md` promises the peer.
        unsafe {
            (self.function)(line.as_ptr(), limit as usize, 0, solution.as_mut_ptr(), &mut guesses)
                as u64
        }
    }
}

/// Returns the best time per puzzle, in microseconds, of three solvers: the peer, one call of
/// `solve` for each puzzle, and `solve_batch`. The three take turns for [`ROUNDS`] rounds. Fails if
/// their counts differ, or if gridsolve gives a wrong solution.
fn race(peer: &LoadedPeer, puzzles: &[[u8; 81]], limit: u64) -> Result<[f64; 3], Box<dyn Error>> {
    let with_nul = |cells: &[u8; 81]| std::array::from_fn(|at| cells.get(at).copied().unwrap_or(0));
    let lines = Vec::from_iter(puzzles.iter().map(with_nul));
    let options = &Options::default();
    let mut counts = vec![0; puzzles.len()];
    let mut singly = vec![Outcome::default(); puzzles.len()];
    let mut batched = singly.clone();
    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for (count, line) in counts.iter_mut().zip(&lines) {
            *count = peer.count(line, limit);
        }
        let after_peer = Instant::now();
        for (outcome, cells) in singly.iter_mut().zip(puzzles) {
            *outcome = solve(cells, limit, options);
        }
        let after_single = Instant::now();
        solve_batch(puzzles, limit, &mut batched, options)?;
        let times = [after_peer - start, after_single - after_peer, after_single.elapsed()];
        for (best, time) in best.iter_mut().zip(times) {
            *best = best.min(time.as_secs_f64() * 1e6 / puzzles.len() as f64);
        }
    }
    for outcomes in [singly, batched] {
        for ((cells, outcome), &count) in puzzles.iter().zip(outcomes).zip(&counts) {
            let puzzle = Grid::from_text(cells)?;
            let solves = |text: [u8; 81]| {
                Grid::from_text(&text)
                    .is_ok_and(|full| Rules::CLASSIC.verify(&puzzle, &full).is_ok())
            };
            if outcome.count != count || (count > 0 && !outcome.solution.is_ok_and(solves)) {
                return Err(format!("the answers to {} differ", cells.escape_ascii()).into());
            }
        }
    }
    Ok(best)
}
