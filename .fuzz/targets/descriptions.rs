//! Fuzzes the parser of the TOML files that describe a judge. If the parser accepts a description,
//! a test is generated for that judge, and is then validated, answered, checked and shrunk.

#![no_main]

use gridsolve_fuzz::*;
use std::ffi::CString;

// The first byte of the data chooses the problem, and the rest is the description.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&pick, text)) = data.split_first() else { return };
    let Ok(text) = CString::new(text) else { return };
    let runs: [Run; 3] = [gridsolve_minesweeper_run, gridsolve_sudoku_run, gridsolve_parity_run];
    let (problem, run) = (i32::from(pick % 3) + 1, runs[usize::from(pick % 3)]);
    let subject = Subject { problem, run, judge: Some(&text), reading: Reading::default() };
    if let Some(test) = subject.generate_small_test() {
        assert!(subject.is_valid(&test));
        subject.examine(&test, || None);
    }
});
