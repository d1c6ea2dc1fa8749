#![no_main]

use gridsolve_fuzz::*;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let subject =
        Subject { problem: 3, run: gridsolve_parity_run, judge: None, reading: Reading::default() };
    subject.examine(input, || reference::parity_program(input));
});
