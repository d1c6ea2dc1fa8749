//! Fuzzes the reader of Sudoku collections (lines, grids, tables and JSON). Each input is answered
//! with and without the options `--keep` and `--keep-going`, and the four results must agree.

#![no_main]

use gridsolve_fuzz::*;

const KEEP_RECORDS: u32 = 1;
const KEEP_GOING: u32 = 2;
const TASK_VERIFY: i32 = 11;
const WRONG_ANSWER: i32 = 4;
const BAD_ARGUMENT: i32 = -2;
const IO_ERROR: i32 = -6;

// The first byte of the data chooses the options, and the rest is the input.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&pick, input)) = data.split_first().filter(|(_, input)| !input.is_empty()) else {
        return;
    };
    let plain = Reading::default();
    let reading = match pick % 16 {
        form @ 2..=5 => Reading { input: form.into(), ..plain },
        6 => Reading { column: Some(c"2"), ..plain },
        7 => Reading { column: Some(c"puzzle"), ..plain },
        // Random pencil marks can take minutes to solve. So they are tried only on input that is
        // too short to hold a puzzle that takes long.
        8 if input.len() < 160 => Reading { pencil_marks: true, ..plain },
        9 => Reading { task: TASK_VERIFY, ..plain },
        _ => plain,
    };
    let answer = |keep| {
        let reading = Reading { keep, ..reading };
        match (Subject { problem: 2, run: gridsolve_sudoku_run, judge: None, reading })
            .answer(input)
        {
            (WRONG_ANSWER, output) if reading.task == TASK_VERIFY => (0, output),
            other => other,
        }
    };
    let [(status, output), (kept_status, kept), (going_status, going), (both, _)] =
        [0, KEEP_RECORDS, KEEP_GOING, KEEP_RECORDS | KEEP_GOING].map(answer);
    if [status, kept_status, going_status, both].contains(&IO_ERROR) {
        return;
    }
    assert!([0, BAD_TEXT, NO_SOLUTION].contains(&status), "status {status}");
    assert!(going_status == status && going.starts_with(&output), "status {going_status}");
    assert!(status != 0 || going == output);
    // `--keep` is refused with `BAD_ARGUMENT` if the input starts with a count of its puzzles.
    assert!([kept_status, both].iter().all(|&kept| kept == status || kept == BAD_ARGUMENT));
    let kept = String::from_utf8_lossy(&kept);
    assert!(
        !kept.contains(|character: char| character.is_control() && !"\t\n".contains(character))
    );
});
