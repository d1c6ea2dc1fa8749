#![no_main]

use gridsolve_fuzz::*;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let subject = Subject {
        problem: 1,
        run: gridsolve_minesweeper_run,
        judge: None,
        reading: Reading::default(),
    };
    subject.examine(input, || reference::minesweeper_program(input));
});
