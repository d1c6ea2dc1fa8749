//! Tests the exact output, errors and warnings for the format of each built-in judge.

use super::*;
use crate::sudoku::Symmetry;
use Problem::{Minesweeper, Parity, Sudoku};

#[test]
fn each_judge_prints_its_own_layout() {
    let fields = "1 2\n*.\n0 3\n2 0\n0 0\n";
    let matrices = "2\n0 0\n1 0\n1\n0\n0\n";
    let clash = format!("11{}", ".".repeat(79));
    let small = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";
    let cases = [
        (
            Minesweeper,
            "lanqiao",
            fields.into(),
            "Field #1:\n*1\n\nField #2:\n\nField #3:\n\n\n\n".into(),
        ),
        (
            Minesweeper,
            "uva10189",
            fields.into(),
            "Field #1:\n*1\n\nField #2:\n\nField #3:\n\n\n".into(),
        ),
        (Minesweeper, "boj4108", "1 2\n*.\n1 1\n.\n0 0\n".into(), "*1\n0\n".into()),
        (Minesweeper, "abc075b", "2 3\n#..\n..#\n".into(), "#21\n12#\n".into()),
        (Parity, "zoj1949", matrices.into(), "Change bit (2,1)\nOK\n".into()),
        (Parity, "original", matrices.into(), "Change bit(2,1)\nOK\n".into()),
        (Parity, "original-single", "0\n".into(), "OK\n".into()),
        (Sudoku, "original", format!("1 {}", spaced(PUZZLE)), spaced(SOLUTION)),
        (Sudoku, "original", format!("1\n{}\n", PUZZLE.replace('.', "0")), spaced(SOLUTION)),
        (
            Sudoku,
            "poj2676",
            format!("2\n{}", rows(PUZZLE, "", "0").repeat(2)),
            rows(SOLUTION, "", "").repeat(2),
        ),
        (
            Sudoku,
            "poj3074",
            format!("{PUZZLE}\n {PUZZLE}\nend\n"),
            format!("{SOLUTION}\n").repeat(2),
        ),
        (
            Sudoku,
            "hdu1426",
            rows(PUZZLE, " ", "?").repeat(2),
            [spaced(SOLUTION), spaced(SOLUTION)].join("\n"),
        ),
        (Sudoku, "luogu1784", spaced(PUZZLE), spaced(SOLUTION)),
        (Sudoku, "uva989", format!("1\n0\n\n2\n{}", "0 ".repeat(16)), format!("1\n\n{small}")),
    ];
    for (problem, judge, input, output) in cases {
        assert_eq!(run(problem, input, &judged(judge)), clean(output), "{judge}");
    }
    let input = format!("3\n{}3\n{}", spaced(&clash), spaced(PUZZLE));
    assert_eq!(
        run(Sudoku, input, &judged("uva989")).output,
        format!("NO SOLUTION\n\n{}", spaced(SOLUTION))
    );
    let letters =
        run(Sudoku, format!("{}\n", "-".repeat(16)).repeat(32), &judged("poj3076")).output;
    assert!(letters.starts_with("ABCDEFGHIJKLMNOP\nEFGHABCDMNOPIJKL\n"));
    assert_eq!(letters[272..], format!("\n{}", &letters[..272]));
}

#[test]
fn a_wrong_judge_gets_the_nearest_name() {
    let failure = run(Sudoku, "", &judged("POJ-3074")).result.unwrap_err();
    assert_eq!(failure.message(), "unknown judge 'POJ-3074'; did you mean 'poj3074'?");
    let failure = run(Parity, "", &judged("\x1b[2Juva541")).result.unwrap_err();
    assert_eq!(failure.message(), r"unknown judge '\u{1b}[2Juva541'; did you mean 'uva541'?");
}

#[test]
fn errors_say_where_and_why_after_the_earlier_cases() {
    let field = "Field #1:\n*\n\n";
    assert_refused(Minesweeper, "1 1\n*\n2 2\n..\n", field, (5, 1), "the end of the input");
    assert_refused(Minesweeper, "1 1\r\n*\r\n2 two", field, (3, 3), "the number of columns");
    assert_refused(Minesweeper, "1 1\n*\n-2 2", field, (3, 1), "found -2");
    assert_refused(Minesweeper, "1 2\n．é", "", (2, 2), "'é'");
    assert_refused(Minesweeper, "1 16777217\n", "", (1, 3), "16777216");
    assert_refused(Parity, &format!("1\n0\n{}", "0".repeat(5000)), "OK\n", (3, 1), "4 KiB");
    assert_refused(Parity, "1\n2147483648\n", "", (2, 1), "32 bits");
    assert_refused(Parity, "3\n1,,1\n0,0,0\n1,0,1\n0\n", "", (2, 3), "found ','");
    assert_refused(Parity, "2\n1,\n1,1\n0\n", "", (2, 3), "the end of the line");
    assert_refused(
        Sudoku,
        &format!("2\n{}0 10", spaced(PUZZLE)),
        &spaced(SOLUTION),
        (11, 3),
        "found 10",
    );
    assert_refused(Sudoku, &format!("#{}", "x".repeat(1 << 20)), "", (1, (1 << 20) + 1), "1 MiB");
}

#[test]
fn unusual_input_that_the_original_programs_accept_is_answered_with_a_warning() {
    let two_solutions =
        "137..9628654128973892376145718235469465791832923684751346812597571963284289..7316";
    let other_solution = format!("13745{}54{}", &SOLUTION[5..75], &SOLUTION[77..]);
    let counted = |cells: &str| format!("1\n{}", spaced(cells));
    let check = |problem, input: &str, answer: &str, warnings: &[(u64, &str)]| {
        let found = run(problem, input, &Settings::default());
        assert_eq!((&*found.output, found.result), (answer, Ok(())));
        assert_eq!(found.warnings.len(), warnings.len(), "{:?}", found.warnings);
        for (warning, (line, says)) in found.warnings.iter().zip(warnings) {
            assert!(
                warning.position.line == *line && warning.message.contains(says),
                "{warning:?}"
            );
        }
    };
    let field = "Field #1:\n*1\n11\n\n";
    check(
        Minesweeper,
        "2 2\n*?\n??\n",
        field,
        &[(2, "'?' is read as a safe cell"), (3, "3 cells")],
    );
    let uneven = run(Minesweeper, "2 2\n*\n...\n", &judged("original"));
    assert!(uneven.output == field && uneven.warnings[0].message.contains("not one row of 2"));
    check(Minesweeper, "0 0\n\nmore", "", &[(3, "data after")]);
    check(Parity, "2\n0 0\n0 -3\n", "Change bit (2,2)\n", &[(3, "counts as 1")]);
    let clashing = format!("5{}5{}", ".".repeat(71), ".".repeat(8));
    check(Sudoku, &counted(&clashing), "", &[(2, "row 1, column 1 and at row 9, column 1")]);
    let impossible = format!("12345678.{}9", ".".repeat(71));
    check(Sudoku, &counted(&impossible), "", &[(2, "puzzle 1 has no solution")]);
    let both = spaced(&other_solution) + &spaced(SOLUTION);
    check(Sudoku, &counted(two_solutions), &both, &[(2, "several solutions")]);
}

#[test]
fn an_undecodable_byte_is_harmless_in_words_and_an_error_among_cells() {
    let titled = [b"# caf\xe9\n\xb5\xda\xd2\xbb\xcc\xe2\n", spaced(PUZZLE).as_bytes()].concat();
    assert_eq!(run(Sudoku, titled, &Settings::default()), clean(format!("{SOLUTION}\n")));
    let lone_surrogate = [&utf16("2\n0 ", u16::to_le_bytes)[..], b"\x00\xd8 \0"].concat();
    for (problem, input) in [
        (Parity, &b"2\n0 \xa0"[..]),
        (Parity, b"2\n0 \xe2\x80"),
        (Parity, &lone_surrogate),
        (Minesweeper, b"1 3\n*.\xff\xfe"),
        (Sudoku, b"1\n0 \xe2\x801"),
    ] {
        let failure = run(problem, input, &Settings::default()).result.unwrap_err();
        assert!(failure.message().contains("bytes that are not text"), "{failure:?}");
        assert_eq!(failure.position(), Position { line: 2, column: 3 });
    }
}

#[test]
fn a_look_ahead_is_bounded_in_bytes() {
    let nothing = "\u{200b}".repeat(3 << 20);
    let leading = run(Sudoku, format!("{nothing}{PUZZLE}\n"), &Settings::default());
    assert_eq!(leading, clean(format!("{SOLUTION}\n")));
    assert_refused(Sudoku, &format!("1{nothing}\n{PUZZLE}\n"), "", (1, 1), "8 MiB");
}

#[test]
fn the_other_tasks_print_a_line_a_puzzle() {
    let input = format!("{PUZZLE}\n{}\n11{}\n", ".".repeat(81), ".".repeat(79));
    let output = |task| {
        run(
            Sudoku,
            &input,
            &running(RunSettings { task, limit: Some(300_000), ..RunSettings::default() }),
        )
        .output
    };
    assert_eq!(output(Task::Count), "1\n300000\n0\n");
    assert_eq!(output(Task::Rate(Techniques::Basic)), "search\nseveral solutions\nno solution\n");
    assert_eq!(
        output(Task::Minimize(Symmetry::None, None)),
        format!("{PUZZLE}\nseveral solutions\nno solution\n")
    );
    let marks = output(Task::Candidates);
    assert_eq!(marks[730..], "123456789".repeat(81) + "\nno solution\n");
    let from_marks = run(
        Sudoku,
        &marks[..730],
        &running(RunSettings {
            reading: Reading { pencil_marks: true, ..Reading::default() },
            ..RunSettings::default()
        }),
    );
    assert_eq!(from_marks, clean(format!("{SOLUTION}\n")));

    let one_blank = format!(".{}", &SOLUTION[1..]);
    let steps = run(Sudoku, one_blank, &with_task(Task::Explain(Techniques::Basic)));
    assert_eq!(steps, clean(format!("naked single: r1c1={}\nrating: singles\n", &SOLUTION[..1])));
}

#[test]
fn a_spent_budget_stops_the_run_with_the_count_so_far() {
    let settings =
        running(RunSettings { task: Task::Count, budget: Some(1000), ..RunSettings::default() });
    let found = run(Sudoku, format!("{PUZZLE}\n{}\n{PUZZLE}\n", ".".repeat(81)), &settings);
    let failure = found.result.unwrap_err();
    assert_eq!(
        (&*found.output, failure.cause, failure.position().line),
        ("1\n", Cause::Solver(crate::Error::BudgetSpent), 2)
    );
    assert!(failure.message().rsplit(' ').next().unwrap().parse::<u64>().unwrap() > 100);
}

#[test]
fn luogu_has_one_field_and_tudoku_has_scenarios() {
    let luogu = &judged("luogu2670");
    assert_eq!(run(Problem::Minesweeper, "2 3\n??*\n*??\n", luogu), clean("12*\n*21\n"));
    assert_eq!(run(Problem::Minesweeper, "1 2 ? *", luogu), clean("1*\n"));
    assert_eq!(run(Problem::Minesweeper, "1 1\n*\n1 1\n?\n", luogu).warnings.len(), 1);

    let puzzle = rows(PUZZLE, "", "0");
    let solution = rows(SOLUTION, "", "0");
    let input = format!("3\n{puzzle}\n{}\n{puzzle}\n", puzzle.replacen('0', "3", 1));
    let output = format!("Scenario #1:\n{solution}\nScenario #3:\n{solution}\n");
    assert_eq!(run(Problem::Sudoku, input, &judged("poj2918")).output, output);
    assert_eq!(run(Problem::Sudoku, &puzzle, &judged("boj2239")), clean(solution));
    assert_eq!(run(Problem::Sudoku, spaced(PUZZLE), &judged("boj2580")), clean(spaced(SOLUTION)));

    let letters = generated(Problem::Sudoku, &judged("spoj-sudoku")).replacen("10\n", "", 1);
    let answers = run(Problem::Sudoku, &letters, &judged("poj3076"));
    assert_eq!(run(Problem::Sudoku, &letters, &judged("zoj3122")), answers);
    assert_eq!(run(Problem::Sudoku, format!("10\n{letters}"), &judged("spoj-sudoku")), answers);
}
