//! `stress`, and the stress tests of a function, on the solutions in `tests/solutions/`.

#![cfg(all(unix, feature = "cli"))]

mod support;

use support::*;

const WRONG: &str = "wrong answer";
const PRESENTATION: &str = "presentation error";

/// Mistakes that a function cannot make, besides those of presentation.
const IN_PRINTING: [&str; 2] = ["title-of-one-digit", "index-of-one-digit"];

fn solution(name: &str) -> Program {
    Program::build(format!("tests/solutions/{name}.c"), Link::Neither, &[])
}

/// What `stress` has printed and saved.
struct Found {
    status: Option<i32>,
    report: String,
    input: String,
}

fn stress(program: &str, options: &str, solution: &Program, arguments: &[&str]) -> Found {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command(program);
    stress.arg("stress").args(options.split(' ')).arg("--save").arg(folder.path().join("new"));
    let output = output_for(stress.arg("--").arg(solution.path()).args(arguments), "");
    let input = std::fs::read_to_string(folder.path().join("new/fail.in")).unwrap_or_default();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Found { status: output.status.code(), report, input }
}

/// Each mistake has a verdict, and a most of bytes to shrink to. It must also fail on one file of
/// suite 2, whatever the seed, and as a function.
fn assert_all_caught(program: &str, judge: &str, name: &str, mistakes: &[(&str, &str, usize)]) {
    let (solution, judge) = (solution(name), &format!("--judge={judge}"));
    let options = &format!("{judge} --suite=2 --runs=18 --time-limit=60");
    let found = stress(program, options, &solution, &[]);
    assert_eq!((found.status, &*found.report), (Some(0), "passed 18 of 18 runs\n"));

    let function =
        Program::build(format!("tests/solutions/{name}.c"), Link::Shared, &["-DAS_FUNCTION"]);
    assert_eq!(succeed(&mut function.command(), ""), "passed 18 of 18 runs\n");

    let folder = &solution.folder;
    let generate = ["generate", "--suite=2", "--seed=40", "--files=2", "--out=.", judge];
    succeed(command(program).args(generate).current_dir(folder), "");
    let read = |name: String| std::fs::read_to_string(folder.path().join(name)).unwrap();
    // Starting a program is slow under Wine, and the mistakes are the same there.
    for &(mistake, verdict, most) in
        mistakes.iter().rev().take(if is_for_windows() { 2 } else { usize::MAX })
    {
        let Found { status, report, input } = stress(program, options, &solution, &[mistake]);
        assert!(
            status == Some(1) && report.contains(&format!("\n{verdict}: ")),
            "{mistake}: {report}"
        );
        assert!(input.len() <= most, "{mistake}: {report}");
        succeed(command(program).args(["validate", judge]), &input);
        for test in ["01", "02"] {
            let output = succeed(solution.command().arg(mistake), &read(format!("{test}.in")));
            assert!(output != read(format!("{test}.ans")), "{mistake} passes {test}.in");
        }
        if verdict == WRONG && !IN_PRINTING.contains(&mistake) {
            let output = output_for(function.command().arg(mistake), "");
            let report = String::from_utf8(output.stdout).unwrap();
            let shrunk =
                report.split_once("shrunk to ").and_then(|(_, rest)| rest.split(' ').next());
            let is_small = shrunk.is_some_and(|bytes| bytes.parse::<usize>().unwrap() <= most);
            assert!(output.status.code() == Some(4) && is_small, "{mistake}: {report}");
        }
    }
}

#[test]
fn every_minesweeper_mistake_is_caught_and_shrunk() {
    let mistakes = [
        ("wraps-around", WRONG, 20),
        ("skips-first-row", WRONG, 12),
        ("skips-first-column", WRONG, 12),
        ("keeps-old-rows", WRONG, 25),
        ("keeps-old-columns", WRONG, 25),
        ("mixes-up-sides", WRONG, 25),
        ("array-too-short", WRONG, 320),
        ("array-too-narrow", WRONG, 220),
        ("misses-far-corner", WRONG, 10_120),
        ("forgets-a-direction", WRONG, 14),
        ("no-eight", WRONG, 20),
        ("dot-for-zero", WRONG, 10),
        ("title-of-one-digit", WRONG, 64),
        ("no-blank-line", PRESENTATION, 16),
        ("blank-line-after-each", PRESENTATION, 10),
    ];
    assert_all_caught(MINESWEEPER, "uva10189", "minesweeper", &mistakes);
}

#[test]
fn every_parity_mistake_is_caught_and_shrunk() {
    let mistakes = [
        ("mask-of-64-bits", WRONG, 2 * 65 * 65 + 5),
        ("array-too-small", WRONG, 2 * 99 * 99 + 5),
        ("skips-first-line", WRONG, 12),
        ("rows-alone-say-ok", WRONG, 12),
        ("columns-alone-say-ok", WRONG, 12),
        ("counts-modulo-four", WRONG, 36),
        ("any-one-row", WRONG, 22),
        ("any-one-column", WRONG, 22),
        ("any-two-lines", WRONG, 12),
        ("equal-counts", WRONG, 12),
        ("equal-odd-counts", WRONG, 22),
        ("single-cell-is-corrupt", WRONG, 6),
        ("keeps-old-columns", WRONG, 22),
        ("swaps-row-and-column", WRONG, 12),
        ("index-of-one-digit", WRONG, 205),
        ("no-space", PRESENTATION, 6),
    ];
    assert_all_caught(PARITY, "poj2260", "parity", &mistakes);
}

#[test]
fn every_sudoku_mistake_is_caught_and_shrunk() {
    let mistakes = [
        ("boxes-are-3x3", WRONG, 34),
        ("never-guesses", WRONG, 164),
        ("trusts-the-search", WRONG, 34),
        ("any-solution", WRONG, 164),
        ("largest-solution", WRONG, 34),
        ("rows-unchecked", WRONG, 34),
        ("columns-unchecked", WRONG, 34),
        ("boxes-unchecked", WRONG, 34),
        ("trusts-a-full-grid", WRONG, 34),
        ("needs-a-blank", WRONG, 4),
        ("needs-a-given", WRONG, 4),
        ("skips-single-cell", WRONG, 4),
        ("no-gap-after-failure", PRESENTATION, 39),
        ("trailing-space", PRESENTATION, 4),
    ];
    assert_all_caught(SUDOKU, "uva989", "sudoku", &mistakes);
}

/// The first run has the full size, so the verdict is not that of a missing answer.
#[test]
fn each_mishap_has_its_verdict_and_is_shrunk() {
    let unruly = solution("unruly");
    for (mishap, limits, says) in [
        // Wine counts no CPU time for a job, so there the clock stops it.
        (
            "spins",
            "--time-limit=0.2",
            if is_for_windows() {
                "time limit: "
            } else {
                "time limit: more than 0.2 s of CPU time (--time-limit changes the limit)"
            },
        ),
        ("floods", "--time-limit=60", "output limit: more than "),
        ("hoards", "--time-limit=60 --memory-limit=64", "more than 64 MB in use (--memory-limit"),
        (
            "complains",
            "--time-limit=60",
            "    line 99999\n    \\u{1b}[2Jlast words\ncrashed: exit ",
        ),
        (
            "aborts",
            "--time-limit=60",
            if is_for_windows() { "crashed: exit" } else { "crashed: signal: 6 (SIGABRT)" },
        ),
    ] {
        let found = stress(PARITY, &format!("--runs=1 {limits}"), &unruly, &[mishap]);
        assert!(found.status == Some(1) && found.report.contains(says), "{}", found.report);
        assert_eq!(found.input, "3\n0 0 0\n0 0 0\n0 0 0\n0\n", "{mishap}");
        assert!(found.report.len() < 2000);
    }
    let roomy = stress(PARITY, "--runs=1 --time-limit=60 --memory-limit=200", &unruly, &["hoards"]);
    assert!(roomy.report.contains("freopen"), "{}", roomy.report);
}

#[test]
fn a_pass_without_the_slow_puzzles_says_where_they_are() {
    let solution = solution("sudoku");
    let description = solution.folder.path().join("judge.toml");
    std::fs::write(&description, "base = 'uva989'\nslow-cases = false\nseconds = 60").unwrap();
    let report = |options: &str| {
        let options = format!("--judge={} --runs=1 --max-cases=1{options}", description.display());
        stress(SUDOKU, &options, &solution, &[]).report
    };
    let by_default = report("");
    assert!(
        by_default.starts_with("passed 1 of 1 runs\nnote: --suite 2 has slower"),
        "{by_default}"
    );
    assert_eq!(report(" --suite=1"), "passed 1 of 1 runs\n");
}

#[test]
fn the_report_names_the_kind_before_shrinking_and_claims_only_the_runs_that_passed() {
    let solution = solution("sudoku");
    let report = |options: &str, mistake| {
        let options = format!("--judge=uva989 --runs=9 --time-limit=60{options}");
        stress(SUDOKU, &options, &solution, &[mistake]).report
    };
    let says = "\nkind: an empty grid (prior to shrinking; only in suite 2)\n\
        the first 3 runs had only ordinary kinds, and passed\n";
    let unusual = report(" --max-size=1", "needs-a-given");
    assert!(unusual.contains(says), "{unusual}");
    assert_eq!(report(" --suite=1 --min-size=2", "needs-a-given"), "passed 9 of 9 runs\n");
    let ordinary = report("", "needs-a-blank");
    assert!(ordinary.contains("\nkind: a full grid (prior to shrinking)\ninput:"), "{ordinary}");
}

#[test]
fn a_setters_limits_hold_for_the_tests_and_for_shrinking() {
    let (solution, limits) = (solution("minesweeper"), "--min-size=4 --max-size=6 --max-cases=2");
    let options = format!("{limits} --judge=uva10189 --runs=30 --time-limit=60");
    let found = stress(MINESWEEPER, &options, &solution, &["dot-for-zero"]);
    assert_eq!(found.input, format!("4 4\n{}0 0\n", "....\n".repeat(4)));
    for mistake in ["array-too-short", "title-of-one-digit"] {
        assert_eq!(stress(MINESWEEPER, &options, &solution, &[mistake]).status, Some(0));
    }
}

/// A folder with these files.
fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The exit status, the lines of standard output, and standard error.
fn run_folder(
    files: &[(&str, &str)],
    options: &str,
    solution: &Program,
    mistake: &str,
) -> (Option<i32>, Vec<String>, String) {
    let (folder, mut stress) = (folder_of(files), command(PARITY));
    stress.args(["stress", "--tests=."]).args(options.split(' ')).current_dir(&folder);
    let output = output_for(stress.arg("--").arg(solution.path()).arg(mistake), "");
    let [lines, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), files.len());
    (output.status.code(), lines.lines().map(String::from).collect(), errors)
}

#[test]
fn a_folder_gets_a_line_for_each_test_in_the_order_of_their_names() {
    let solution = solution("parity");
    let files = [
        ("b-2.IN", "\u{feff}2\r\n1 0\r\n0 0\r\n"),
        ("b.in", "1\n1\n0\n"),
        ("a.in", "1\n0\n0\n"),
        ("a.ans", "OK\n"),
    ];
    let (status, lines, _) =
        run_folder(&files, "--time-limit=60", &solution, "single-cell-is-corrupt");
    let starts = ["a    accepted ", "b    wrong answer ", "b-2  accepted ", "2 of 3 accepted"];
    assert!(status == Some(1) && lines.len() == 4, "{lines:?}");
    assert!(lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{lines:?}");
    assert!(lines[1].ends_with(" MB  case 1: expected 'Change bit (1,1)', found 'Corrupt'"));

    let (status, lines, _) = run_folder(&files[1..2], "--json --time-limit=60", &solution, "");
    let (start, figures) = lines[0].split_once(r#","seconds":"#).unwrap();
    assert_eq!((status, start), (Some(0), r#"{"test":"b","verdict":"accepted""#));
    let figures =
        figures.strip_suffix(r#","reason":null,"stderr":null}"#).unwrap().split(r#","megabytes":"#);
    let figures = Vec::from_iter(figures.map(|figure| figure.parse::<f64>().unwrap()));
    // Wine reports no memory for a process that has ended before the first look at it.
    assert!(figures.len() == 2 && (figures[1] > 0.0 || is_for_windows()), "{lines:?}");
    if !is_for_windows() {
        let (_, lines, _) = run_folder(&[("\"\\\x1b.in", "1\n0\n0\n")], "--json", &solution, "");
        assert!(lines[0].starts_with(r#"{"test":"\"\\\u001b","#), "{lines:?}");
    }
}

#[test]
fn a_failed_test_shows_its_standard_error_and_can_be_shrunk() {
    let unruly = solution("unruly");
    let large = format!("4\n{}0\n", "1 1 1 1\n".repeat(4));
    let files = [("a.in", &*large), ("b.in", &*large)];
    let (_, lines, _) = run_folder(&files[..1], "--time-limit=60", &unruly, "complains");
    assert!(lines.ends_with(&["    \\u{1b}[2Jlast words".into(), "0 of 1 accepted".into()]));

    let saved = unruly.folder.path().join("saved");
    let options = format!("--time-limit=60 --json --shrink --save={}", saved.display());
    let (status, lines, errors) = run_folder(&files, &options, &unruly, "complains");
    let has_errors = |line: &String| line.contains(r#""stderr":""#) && line.contains("last words");
    assert!(status == Some(1) && lines.len() == 2 && lines.iter().all(has_errors), "{lines:?}");
    assert!(errors.starts_with("test a: crashed, on 36 bytes of input\nshrunk to 22"), "{errors}");
    assert_eq!(read(saved.join("fail.in")), "3\n0 0 0\n0 0 0\n0 0 0\n0\n");
    assert_eq!(run_folder(&files, "--save=elsewhere", &unruly, "").0, Some(2));
}

#[test]
fn a_collection_that_fails_is_saved_as_it_is() {
    let (unruly, folder) = (solution("unruly"), folder_of(&[("a.in", PUZZLE)]));
    let mut stress = command(SUDOKU);
    stress.args(["stress", "--tests=.", "--shrink", "--time-limit=60"]).arg(unruly.path()).arg("");
    let report = String::from_utf8(output_for(stress.current_dir(&folder), "").stdout).unwrap();
    assert!(report.contains("\nnot shrunk: ") && report.ends_with("0 of 1 accepted\n"), "{report}");
    assert_eq!(read(folder.path().join("fail.in")), PUZZLE);
}

#[test]
fn a_flag_after_the_command_needs_a_separator() {
    let solution = solution("parity");
    let run = |before: &[&str], after: &[&str]| {
        let mut stress = command(PARITY);
        stress.args(["stress", "--runs=1", "--time-limit=60"]).args(before);
        let output = output_for(stress.arg(solution.path()).args(after), "");
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    for after in [&["--judge", "original"][..], &["first", "--seed=1"]] {
        let (status, errors) = run(&[], after);
        assert!(status == Some(2) && errors.contains("stands after the command"), "{errors}");
    }
    assert_eq!(run(&["--"], &["--judge", "original"]).0, Some(0));
    assert_eq!(run(&[], &["--its-own", "--", "--seed"]).0, Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn trouble_with_the_system_is_not_blamed_on_the_solution() {
    if is_for_windows() {
        return;
    }
    let solution = solution("parity");
    let run = |script: &str| {
        let mut shell = std::process::Command::new("bash");
        shell.args(["-c", script, PARITY]).current_dir(&solution.folder);
        let output = output_for(&mut shell, "");
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(run("trap '' CHLD; exec $0 stress --runs 2 ./program"), (Some(0), String::new()));
    for (script, says) in [
        ("TMPDIR=/absent $0 stress ./program", "temporary file in /absent"),
        ("$0 stress program", "write ./program"),
        ("echo '#!/absent' >script; chmod +x script; $0 stress ./script", "the interpreter"),
    ] {
        let (status, errors) = run(script);
        assert!(status == Some(2) && errors.contains(says), "{errors}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_suspends_the_solution_too_and_that_time_does_not_count() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    if is_for_windows() {
        return;
    }
    let folder = folder_of(&[("a.in", "1\n0\n0\n")]);
    let solution = "echo $$ >new; mv new id; until [ -e go ]; do sleep 0.01; done; echo OK";
    let mut stress = command(PARITY);
    stress.args(["stress", "--tests=.", "--time-limit=0.75", "--", "bash", "-c", solution]);
    let mut stress = stress.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
    let wait_until = |condition: &dyn Fn() -> bool| {
        let is_met = (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            condition()
        });
        assert!(is_met);
    };
    let send = |signal: &str| {
        succeed(Command::new("sh").args(["-c", &format!("kill -{signal} {}", stress.id())]), "")
    };
    wait_until(&|| folder.path().join("id").exists());
    send("TSTP");
    let status_file = format!("/proc/{}/status", read(folder.path().join("id")).trim());
    wait_until(&|| read(&status_file).contains("State:\tT"));
    // This is longer than the 2.5 s by the clock that the solution may take.
    std::thread::sleep(Duration::from_millis(2600));
    std::fs::write(folder.path().join("go"), "").unwrap();
    send("CONT");
    assert!(stress.wait().unwrap().success());
}

#[test]
fn a_bad_test_is_named_and_is_never_the_solutions_fault() {
    let solution = solution("parity");
    let too_large = format!("100\r\n{}", "0 ".repeat(10_000));
    for (bad, says) in [
        ("2\n1 0\n", "a.in:3:1: expected a cell"),
        ("1\n3\n0\n", "a.in:2:1: 3 is neither 0 nor 1"),
        ("1\n0\n0\n1\n1\n", "a.in:4:1: data after"),
        (&too_large, "a.in:1:1: the size of a matrix must be from 1 to 99"),
        (&format!("1\r\n0\r\n{too_large}"), "a.in: the size of a matrix"),
        ("", "a.in: the size of a matrix"),
    ] {
        let files = [("a.in", bad), ("b.in", "1\n0\n0\n")];
        let (status, lines, errors) = run_folder(&files, "--time-limit=60", &solution, "");
        assert!(status == Some(2) && errors.contains(says), "{errors}");
        assert!(lines.len() == 2 && lines[0].starts_with("b  accepted"), "{lines:?}");
        assert_eq!(lines[1], "1 of 1 accepted; 1 more test is invalid and was not run");
    }
    let larger =
        run_folder(&[("a.in", &too_large)], "--time-limit=60 --max-size=100", &solution, "");
    assert_eq!(larger.0, Some(0));
    let (status, _, errors) = run_folder(&[("a.txt", "")], "--json", &solution, "");
    assert!(status == Some(2) && errors.contains("no file named NAME.in"), "{errors}");
}

#[test]
fn time_is_cpu_time_with_the_childrens_and_the_stack_may_take_the_memory() {
    let (unruly, files) = (solution("unruly"), [("a.in", "3\n0 0 0\n0 0 0\n0 0 0\n0\n")]);
    let line = |options, mishap| run_folder(&files, options, &unruly, mishap).1.remove(0);
    assert!(line("--time-limit=0.25", "hangs").contains("still running after 1.5 s (--time-limit"));
    if !is_for_windows() {
        let shared = line("--time-limit=0.25", "has-a-child-spin");
        assert!(shared.contains("more than 0.25 s of CPU time"), "{shared}");
        let deep = line("--time-limit=60 --memory-limit=32", "goes-deep");
        assert!(deep.contains("found the end of the output"), "{deep}");
        let threaded = line("--time-limit=60 --memory-limit=100000000", "starts-a-thread");
        assert!(threaded.contains("found the end of the output"), "{threaded}");
        let too_deep = line("--time-limit=60 --memory-limit=12", "goes-deep");
        assert!(too_deep.contains("memory limit") || too_deep.contains("crashed"), "{too_deep}");
    }
}

#[test]
fn whitespace_follows_the_judge_or_the_flag() {
    let solution = solution("minesweeper");
    let status =
        |options| stress(MINESWEEPER, options, &solution, &["blank-line-after-each"]).status;
    assert_eq!(status("--runs=3 --time-limit=60 --judge=lanqiao"), Some(0));
    assert_eq!(status("--runs=3 --time-limit=60 --judge=uva10189 --whitespace=line-ends"), Some(0));
}

#[test]
fn a_command_that_cannot_start_is_no_verdict_and_no_shell_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [&["--", "echo OK >made"][..], &["--time-limit=0", "--", "check"], &[]] {
        let output =
            output_for(command(PARITY).arg("stress").args(arguments).current_dir(&folder), "");
        assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_files_of_earlier_failures_move_aside() {
    let solution = solution("parity");
    let read = |name| std::fs::read_to_string(solution.folder.path().join(name)).unwrap();
    std::fs::write(solution.folder.path().join("fail.in"), "mine\n").unwrap();
    let fail = |mistake| {
        let mut stress = command(PARITY);
        stress.args(["stress", "--time-limit=60", "--"]).arg(solution.path()).arg(mistake);
        let output = output_for(stress.current_dir(&solution.folder), "");
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(fail("no-space").contains("moved the earlier files to fail-1.*"));
    let first = ["fail.in", "fail.ans", "fail.out"].map(read);
    assert!(fail("single-cell-is-corrupt").contains("fail-2.*"));
    assert_eq!(["fail-2.in", "fail-2.ans", "fail-2.out"].map(read), first);
    assert!(read("fail-1.in") == "mine\n" && read("fail.out").starts_with("Corrupt"));
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_a_run_or_an_interrupt() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    if is_for_windows() {
        return;
    }
    let unruly = solution("unruly");
    let list = unruly.folder.path().join("children");
    let children = || std::fs::read_to_string(&list).unwrap_or_default();
    let assert_all_gone = || {
        let is_gone = |id| !std::path::Path::new("/proc").join(id).exists();
        assert!(children().lines().count() >= 2 && children().lines().all(is_gone));
        std::fs::remove_file(&list).unwrap();
    };
    stress(PARITY, "--runs=1 --time-limit=60", &unruly, &["leaves", list.to_str().unwrap()]);
    assert_all_gone();

    let mut stress = command(PARITY);
    stress.args(["stress", "--runs=1", "--time-limit=60", "--"]).arg(unruly.path());
    let mut stress = stress.arg("hangs").arg(&list).stdout(Stdio::null()).spawn().unwrap();
    while children().lines().count() < 2 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    succeed(Command::new("sh").args(["-c", &format!("kill -INT {}", stress.id())]), "");
    assert_eq!(stress.wait().unwrap().signal(), Some(2));
    assert_all_gone();
}
