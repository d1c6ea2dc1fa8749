//! Fuzzes the Minesweeper program against the reference, with the default judge and `original`.

#![no_main]

use gridsolve_fuzz::*;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for judge in [None, Some(c"original")] {
        let subject = Subject {
            problem: 1,
            run: gridsolve_minesweeper_run,
            judge,
            reading: Reading::default(),
        };
        subject.examine(input, || reference::minesweeper_program(input));
    }
});
