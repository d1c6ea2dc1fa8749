//! Fuzzes the parity program against the reference, with the default judge and `original`.

#![no_main]

use gridsolve_fuzz::*;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for judge in [None, Some(c"original")] {
        let subject =
            Subject { problem: 3, run: gridsolve_parity_run, judge, reading: Reading::default() };
        subject.examine(input, || reference::parity_program(input));
    }
});
