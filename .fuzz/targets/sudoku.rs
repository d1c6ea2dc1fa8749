//! Fuzzes the Sudoku program with several judges, and without a judge. The output for the judge
//! `original` is also compared with the reference solver.

#![no_main]

use gridsolve_fuzz::*;

// The first byte of the data chooses the judge, and the rest is the input.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&pick, input)) = data.split_first() else { return };
    let judges =
        [c"original", c"poj2676", c"poj3074", c"poj3076", c"hdu1426", c"uva989", c"luogu1784"];
    let judge = judges.get(usize::from(pick) % 12).copied();
    // The reference solver can take hours on a puzzle with many blanks, so it runs only on input
    // with few zeros.
    let is_quick = input.iter().filter(|&&byte| byte == b'0').count() < 58;
    let subject =
        Subject { problem: 2, run: gridsolve_sudoku_run, judge, reading: Reading::default() };
    let has_reference = is_quick && judge == Some(c"original");
    subject.examine(input, || {
        has_reference.then(|| reference::sudoku_program(input, SOLUTION_LIMIT))?
    });
});
