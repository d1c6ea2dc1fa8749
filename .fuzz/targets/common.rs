//! Code that the fuzz targets share. It calls the C stream functions on buffers in memory, and
//! compares their results with the simple implementations in `tests/reference/`.

#[path = "../../tests/reference/mod.rs"]
pub mod reference;

// This import makes the linker include the library, which defines the C functions below.
use gridsolve as _;
use libc::{FILE, c_char, c_void};
use std::ptr::{null, null_mut};

/// The first fields of the C struct `gridsolve_run_options`, in the same layout.
#[repr(C)]
pub struct RunOptions {
    struct_size: usize,
    judge: *const c_char,
    unused: [usize; 4],
    limit: u64,
    budget: u64,
    seed: u64,
    cases: u64,
    min_size: u32,
    max_size: u32,
    unused_choices: [i32; 3],
    task: i32,
    format: i32,
    pencil_marks: u32,
    column: *const c_char,
    input: i32,
    keep: u32,
}

/// The fields of [`RunOptions`] that say how a Sudoku file is read and answered.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub task: i32,
    pub pencil_marks: bool,
    pub column: Option<&'static std::ffi::CStr>,
    pub input: i32,
    pub keep: u32,
}

pub type Run = unsafe extern "C" fn(*mut FILE, *mut FILE, *const RunOptions, *mut c_void) -> i32;

unsafe extern "C" {
    pub fn gridsolve_minesweeper_run(
        _: *mut FILE,
        _: *mut FILE,
        _: *const RunOptions,
        _: *mut c_void,
    ) -> i32;
    pub fn gridsolve_sudoku_run(
        _: *mut FILE,
        _: *mut FILE,
        _: *const RunOptions,
        _: *mut c_void,
    ) -> i32;
    pub fn gridsolve_parity_run(
        _: *mut FILE,
        _: *mut FILE,
        _: *const RunOptions,
        _: *mut c_void,
    ) -> i32;
    fn gridsolve_generate(_: i32, _: *mut FILE, _: *const RunOptions, _: *mut c_void) -> i32;
    fn gridsolve_validate(_: i32, _: *mut FILE, _: *const RunOptions, _: *mut c_void) -> i32;
    fn gridsolve_shrink(
        _: i32,
        _: *mut FILE,
        _: *mut FILE,
        _: extern "C" fn(*const c_char, usize, *mut c_void) -> i32,
        _: *mut c_void,
        _: *const RunOptions,
        _: *mut c_void,
    ) -> i32;
    fn gridsolve_check(
        _: i32,
        _: *mut FILE,
        _: *mut FILE,
        _: *mut FILE,
        _: *const RunOptions,
        _: *mut c_void,
    ) -> i32;
}

pub const SOLUTION_LIMIT: usize = 2;
const MOST_OUTPUT: usize = 1 << 16;
const LARGEST_GENERATED_TEST: usize = 300;
pub const BAD_TEXT: i32 = -5;
pub const NO_SOLUTION: i32 = 1;

/// A callback for `gridsolve_shrink`, which pretends that a solution fails on two of every three
/// tests. It always reports a failure for the first test, as the shrinker requires.
extern "C" fn mostly_fails(_text: *const c_char, _length: usize, calls: *mut c_void) -> i32 {
    // SAFETY: `examine` passes a pointer to its `u32` counter, which outlives the shrinking.
    let calls = unsafe { &mut *calls.cast::<u32>() };
    *calls += 1;
    i32::from(*calls % 3 != 0)
}

struct Stream(*mut FILE);

impl Stream {
    /// # Safety
    /// `bytes` must outlive the stream, and must be writable if `mode` is a mode for writing.
    unsafe fn on(bytes: *const [u8], mode: &std::ffi::CStr) -> Self {
        // SAFETY: the caller guarantees that `bytes` stays valid, and is writable if `mode` writes.
        Self(unsafe { libc::fmemopen(bytes.cast_mut().cast(), bytes.len(), mode.as_ptr()) })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: the stream is open.
        unsafe { libc::fclose(self.0) };
    }
}

/// What a fuzz target tests: a problem's stream function, with a judge and options.
pub struct Subject<'a> {
    pub problem: i32,
    pub run: Run,
    pub judge: Option<&'a std::ffi::CStr>,
    pub reading: Reading,
}

impl Subject<'_> {
    fn options(&self) -> RunOptions {
        let judge = self.judge.map_or(null(), |judge| judge.as_ptr());
        RunOptions {
            struct_size: size_of::<RunOptions>(),
            judge,
            unused: [0; 4],
            limit: SOLUTION_LIMIT as u64,
            budget: 0,
            seed: 0,
            cases: 0,
            min_size: 0,
            max_size: 0,
            unused_choices: [0; 3],
            task: self.reading.task,
            format: 0,
            pencil_marks: self.reading.pencil_marks.into(),
            column: self.reading.column.map_or(null(), |column| column.as_ptr()),
            input: self.reading.input,
            keep: self.reading.keep,
        }
    }

    pub fn answer(&self, input: &[u8]) -> (i32, Vec<u8>) {
        let mut output = vec![0; MOST_OUTPUT];
        // SAFETY: both buffers outlive their streams.
        let (status, len) = unsafe {
            let (from, to) = (Stream::on(input, c"r"), Stream::on(&raw mut output[..], c"w"));
            ((self.run)(from.0, to.0, &self.options(), null_mut()), libc::ftell(to.0))
        };
        output.truncate(len as usize);
        (status, output)
    }

    /// Generates a test with one case. Returns `None` if generating fails, as it does for an
    /// invalid judge, or if the test is too large for `LARGEST_GENERATED_TEST` bytes.
    pub fn generate_small_test(&self) -> Option<Vec<u8>> {
        let mut test = vec![0; LARGEST_GENERATED_TEST];
        let seed = self.judge.map_or(0, |judge| judge.count_bytes() as u64);
        let options = RunOptions { seed, cases: 1, budget: 1000, ..self.options() };
        // SAFETY: the buffer outlives its stream.
        let (status, len) = unsafe {
            let to = Stream::on(&raw mut test[..], c"w");
            (gridsolve_generate(self.problem, to.0, &options, null_mut()), libc::ftell(to.0))
        };
        test.truncate(len as usize);
        (status == 0 && test.len() + 1 < LARGEST_GENERATED_TEST).then_some(test)
    }

    pub fn is_valid(&self, input: &[u8]) -> bool {
        // SAFETY: the input outlives its stream.
        unsafe {
            let input = Stream::on(input, c"r");
            gridsolve_validate(self.problem, input.0, &self.options(), null_mut()) == 0
        }
    }

    /// Answers `input`, and checks that answering, validating, checking and shrinking agree on it.
    ///
    /// `plain` returns the output of the reference implementation, if it can read the input. The
    /// judge `original` must then print that output. Any other judge must print it too, or else
    /// refuse the input.
    pub fn examine(&self, input: &[u8], plain: impl FnOnce() -> Option<String>) {
        if input.is_empty() {
            return;
        }
        let (status, output) = self.answer(input);
        if output.len() + 1 >= MOST_OUTPUT || status == -6 {
            return;
        }
        assert!([0, BAD_TEXT, NO_SOLUTION].contains(&status), "status {status}");
        if let Some(expected) = plain().filter(|_| status == 0 || self.judge == Some(c"original")) {
            let output = String::from_utf8_lossy(&output).replace("bit(", "bit (");
            assert_eq!((status, output), (0, expected));
        }
        // Indenting every line makes the reader use its general path instead of a fast path, and
        // the answer must stay the same. This check is skipped for UTF-16, where a space is not one
        // byte, and for Sudoku without a judge, where a space can be part of a field.
        if input[0] < 0xfe && (self.problem != 2 || self.judge.is_some()) {
            let indented =
                input.split_inclusive(|&byte| byte == b'\n').flat_map(|line| [b" ", line].concat());
            assert_eq!(self.answer(&indented.collect::<Vec<_>>()), (status, output.clone()));
        }
        // SAFETY: every buffer outlives its stream.
        unsafe {
            let valid = gridsolve_validate(
                self.problem,
                Stream::on(input, c"r").0,
                &self.options(),
                null_mut(),
            );
            assert!(valid == 6 || (valid, status) == (0, 0), "validate {valid}, run {status}");
            let check = |output: &[u8]| {
                let (input, output) = (Stream::on(input, c"r"), Stream::on(output, c"r"));
                gridsolve_check(
                    self.problem,
                    input.0,
                    output.0,
                    null_mut(),
                    &self.options(),
                    null_mut(),
                )
            };
            assert!(output.is_empty() || check(&output) == if status == 0 { 0 } else { 6 });
            assert!(check(input) >= 0);
            if valid == 0 && !output.is_empty() {
                let (mut small, mut calls) = (vec![0; input.len() + 16], 0_u32);
                let (from, to) = (Stream::on(input, c"r"), Stream::on(&raw mut small[..], c"w"));
                let (user, options) = ((&raw mut calls).cast(), &self.options());
                let shrunk = gridsolve_shrink(
                    self.problem,
                    from.0,
                    to.0,
                    mostly_fails,
                    user,
                    options,
                    null_mut(),
                );
                let small = Stream::on(&raw const small[..libc::ftell(to.0) as usize], c"r");
                assert_eq!(
                    (shrunk, gridsolve_validate(self.problem, small.0, options, null_mut())),
                    (0, 0)
                );
            }
        }
    }
}
