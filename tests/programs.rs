//! The programs, by their output, their standard error and their exit status.

#![cfg(all(unix, feature = "cli"))]

mod support;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use support::*;

/// The exit status, standard output and standard error.
fn run(command: &mut Command, input: &str) -> (i32, String, String) {
    let output = output_for(command, input);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn help_version_and_manuals_name_the_program() {
    for (program, judge) in
        [(MINESWEEPER, "uva10189"), (SUDOKU, "luogu1784"), (PARITY, "original-single")]
    {
        let name = program.rsplit('/').next().unwrap();
        assert_eq!(
            succeed(command(program).arg("--version"), ""),
            format!("{name} {}\n", env!("CARGO_PKG_VERSION"))
        );
        for flag in ["--help", "--manual=man", "--manual=bash", "--manual=zsh", "--manual=fish"] {
            let text = succeed(command(program).arg(flag), "").replace("\\-", "-");
            assert!(text.contains(name) && text.contains(judge), "{flag}");
        }
    }
}

/// Returns the help of a program and of each of its subcommands.
fn helps(program: &str) -> Vec<String> {
    let help = succeed(command(program).arg("--help"), "");
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let first_lines = list.lines().filter(|line| !line.starts_with("   "));
    let subcommands = first_lines.map(|line| line.split_whitespace().next().unwrap());
    let mut helps = Vec::from_iter(
        subcommands.map(|name| succeed(command(program).args([name, "--help"]), "")),
    );
    helps.push(help);
    helps
}

#[test]
fn every_help_ends_with_examples_that_work_and_that_the_man_page_has_too() {
    // The examples run through a shell, which would start the programs without the emulator.
    if !runner().is_empty() {
        return;
    }
    for (program, rare_judge) in
        [(MINESWEEPER, "boj4108"), (SUDOKU, "luogu1784"), (PARITY, "zoj1949")]
    {
        let folder = tempfile::tempdir().unwrap();
        let shell = |script: &str| {
            let programs = std::path::Path::new(program).parent().unwrap().display();
            let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
            succeed(
                Command::new("sh").args(["-ec", script]).env("PATH", path).current_dir(&folder),
                "",
            )
        };
        std::os::unix::fs::symlink(program, folder.path().join("solution")).unwrap();
        shell(&format!(
            "./solution generate --out tests; cp tests/01.in test.in; cp tests/01.ans test.out
            echo {PUZZLE} >puzzles.txt; printf 'puzzle,answer\\n{PUZZLE},{SOLUTION}\\n' >answers.csv"
        ));
        let man_page = succeed(command(program).arg("--manual=man"), "");
        let man_page = man_page.replace("\\-", "-").replace("\\*(Aq", "'").replace("\\\\", "\\");
        let last_section = man_page.rsplit_once(".SH ").unwrap().1;
        let helps = helps(program);
        for help in &helps {
            let examples = help.split_once("\nExamples:\n").unwrap().1;
            let commands =
                Vec::from_iter(examples.lines().filter_map(|line| line.split_once("$ ")));
            assert!(!commands.is_empty() && !help.contains("--testset"), "{help}");
            for (_, command) in commands {
                shell(command);
                assert!(last_section.starts_with("EXAMPLES") && last_section.contains(command));
            }
        }
        assert_eq!(helps.concat().matches(rare_judge).count(), 1, "{helps:?}");
        assert_eq!(man_page.matches(rare_judge).count(), 1);
    }
}

#[test]
fn bad_input_is_reported_after_the_earlier_answers() {
    let error = "<stdin>:4:3: expected a cell (0 or 1), found 'x'\n";
    assert_eq!(run(&mut command(PARITY), "1\n0\n2\n0 x"), (2, "OK\n".into(), error.into()));
    let warning = "<stdin>:2:1: warning: '?' is read as a safe cell\n";
    assert_eq!(
        run(&mut command(MINESWEEPER), "1 1\n?\n"),
        (0, "Field #1:\n0\n\n".into(), warning.into())
    );
}

#[test]
fn bad_arguments_and_failed_io_have_their_statuses() {
    let cases: [(&str, &[&str], i32, &str); 13] = [
        (PARITY, &["genrate", "--seed", "1"], 2, "did you mean 'generate'?"),
        (PARITY, &["--judge", "uva541", "chekc"], 2, "did you mean 'check'?"),
        (SUDOKU, &["solve", "puzzles.txt"], 2, "solving needs no subcommand"),
        (PARITY, &["generate", "--out=x", "--answer-suffix=IN"], 2, "those of the inputs"),
        (PARITY, &["generate", "--out=x", "--answer-suffix=/../y"], 2, "such as .out"),
        (PARITY, &["--judge", "uva514"], 2, "did you mean 'uva541'?"),
        (PARITY, &["rate"], 1, "rate: cannot read"),
        (PARITY, &["generate", "--min-size=5", "--max-size=4"], 2, "not a range"),
        (PARITY, &["absent.in"], 1, "absent.in: cannot read"),
        (PARITY, &["."], 1, if is_for_windows() { "denied" } else { "directory" }),
        (PARITY, &["check", "-"], 3, "OUTPUT"),
        (SUDOKU, &["--limit", "0"], 2, "--limit"),
        (SUDOKU, &["generate", "--difficulty=fish", "--budget=10"], 2, "budget is spent"),
    ];
    for (program, arguments, status, says) in cases {
        let (found, _, error) = run(command(program).args(arguments), "");
        assert!(found == status && error.contains(says), "{arguments:?}: {found} {error}");
    }
    for arguments in [&[][..], &["--help"], &["--version"], &["--manual=man"], &["generate"]] {
        if is_for_windows() {
            break;
        }
        let Ok(full) = std::fs::OpenOptions::new().write(true).open("/dev/full") else { break };
        let (status, _, error) = run(command(PARITY).args(arguments).stdout(full), "1\n0\n");
        assert!(status == 1 && error.contains("No space"), "{arguments:?}: {error}");
    }
    let (_, _, error) = run(command(PARITY).arg("\x1b[2J"), "");
    assert!(error.starts_with(r"\u{1b}[2J: cannot read"), "{error}");
}

#[test]
fn a_flag_without_effect_is_refused_on_either_side_of_a_subcommand() {
    for (program, arguments, status) in [
        (SUDOKU, "--count rate", 2),
        (SUDOKU, "rate --count", 2),
        (SUDOKU, "--limit 2 minimize", 2),
        (SUDOKU, "--keep generate", 2),
        (SUDOKU, "--format line explain", 2),
        (SUDOKU, "--count --format grid", 2),
        (SUDOKU, "--candidates --limit 2", 2),
        (SUDOKU, "--candidates --budget 2", 2),
        (SUDOKU, "canonical --budget 2", 2),
        (SUDOKU, "rate --score --techniques basic", 2),
        (SUDOKU, "validate --threads 2", 2),
        (SUDOKU, "--budget 2 stress -- true", 2),
        (SUDOKU, "--count check - -", 3),
        (PARITY, "--threads 2", 2),
        (PARITY, "generate --format line", 2),
        (PARITY, "generate --files 2", 2),
        (PARITY, "generate --first 2", 2),
        (PARITY, "generate --force", 2),
        (PARITY, "input.txt generate", 2),
        (PARITY, "--manual man generate", 2),
        (PARITY, "--manual man --judge uva541", 2),
    ] {
        let (found, output, error) = run(command(program).args(arguments.split(' ')), PUZZLE);
        assert!(
            found == status && output.is_empty() && error.contains("--"),
            "{arguments}: {error}"
        );
    }
}

#[test]
fn a_subcommand_is_one_whatever_files_exist_and_takes_the_flags_before_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("canonical"), SOLUTION).unwrap();
    let printed = |arguments: &str, input: &str| {
        succeed(command(SUDOKU).args(arguments.split(' ')).current_dir(&folder), input)
    };
    assert!(printed("canonical", PUZZLE).starts_with("........1"));
    for arguments in ["./canonical", "-- canonical"] {
        assert_eq!(printed(arguments, PUZZLE), format!("{SOLUTION}\n"));
    }
    assert_eq!(printed("--format grid --threads=1 canonical", PUZZLE).lines().count(), 9);
    let table = format!("rate\n{PUZZLE}\n");
    assert_eq!(printed("--input table --column rate", &table), format!("{SOLUTION}\n"));
    assert_eq!(printed("--input table --column rate rate", &table), "search\n");
}

#[test]
fn non_blocking_input_and_output_are_waited_for() {
    let [(mut input, their_input), (mut output, their_output)] =
        [(); 2].map(|()| UnixStream::pair().unwrap());
    let theirs = |end: UnixStream| end.set_nonblocking(true).map(|()| OwnedFd::from(end)).unwrap();
    let mut child = command(MINESWEEPER)
        .stdin(theirs(their_input))
        .stdout(theirs(their_output))
        .spawn()
        .unwrap();
    // Each pause lets the program run into an empty or a full socket.
    for piece in ["1 1\n*\n", "2000000 0\n0 0\n", ""] {
        std::thread::sleep(std::time::Duration::from_millis(100));
        input.write_all(piece.as_bytes()).unwrap();
    }
    let mut printed = String::new();
    output.read_to_string(&mut printed).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(printed == format!("Field #1:\n*\n\nField #2:\n{}", "\n".repeat(2_000_001)));
}

#[test]
fn records_are_kept_and_a_bad_one_is_reported_in_passing() {
    let input = format!("a;b\n1;N/A\n2;{PUZZLE}\n");
    let arguments = ["--count", "--input=table", "--column=b", "--keep", "--keep-going"];
    let errors = "<stdin>:2:3: warning: expected a puzzle, found 'N/A' (read as a table, with 9×9 puzzles in column 'b'; see --column)\n\
        <stdin>:2:3: 1 of 2 records got no answer, of which this is the first\n";
    assert_eq!(
        run(command(SUDOKU).args(arguments), &input),
        (2, format!("a;b;count\n1;N/A;error\n2;{PUZZLE};1\n"), errors.into())
    );
}

#[test]
fn validate_and_check_use_testlibs_statuses() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("in", "1\n0\n0\n"),
        ("cut", "1\n"),
        ("ok", "OK\n"),
        ("wrong", "Corrupt\n"),
        ("spaced", "OK \n"),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    for (arguments, status, starts) in [
        ("validate in", 0, ""),
        ("validate cut", 3, "cut:2:1: expected 0 or 1"),
        ("check in ok ok", 0, "ok "),
        ("check in wrong ok", 1, "wrong answer wrong:1:1: case 1"),
        ("check --judge uva541 in spaced", 2, "wrong output format spaced:1:3: case 1"),
        ("check in ok wrong", 3, "FAIL wrong:1:1: the answer file is wrong"),
        ("--judge original check cut ok", 3, "FAIL cut:2:1:"),
        ("check --whitespace line-ends --testset tests --group 1 in spaced", 0, "ok "),
        ("check in ok ok absent/report", 3, "FAIL gridsolve-parity: cannot write absent/report"),
        ("check in ok ok report extra", 3, "FAIL gridsolve-parity: unexpected argument 'extra'"),
        ("validate --testset tests --group 1 in", 0, ""),
        ("validate --testMarkupFileName a --testCase 1 --testCaseFileName b in", 0, ""),
        ("validate --testOverviewLogFileName log in", 0, ""),
        ("check in log", 1, "wrong answer log:1:1: "),
        ("check in ok log", 3, "FAIL log:1:1: the answer file is wrong"),
        (
            "check in absent",
            2,
            "wrong output format gridsolve-parity: there is no output file absent",
        ),
        ("check cut absent", 3, "FAIL cut:2:1:"),
        ("check --protocol hustoj in ok wrong", 1, "wrong answer wrong:1:1: "),
        ("check --protocol hustoj in wrong ok", 3, "FAIL wrong:1:1: the answer file is wrong"),
        ("check --protocol hustoj in ok", 3, "FAIL error: the following required"),
        ("validate --protocol kattis in", 42, ""),
        ("validate --protocol kattis cut", 43, "cut:2:1:"),
    ] {
        let (found, _, error) =
            run(command(PARITY).args(arguments.split(' ')).current_dir(&folder), "");
        assert!(
            found == status && error.starts_with(starts) && error.is_empty() == starts.is_empty(),
            "{arguments}: {error}"
        );
    }
}

#[test]
fn check_leaves_its_verdict_where_contest_systems_look() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("in", "1\n0\n0\n"), ("ans", "OK\n"), ("bad", "Corrupt\n"), ("empty", "\n")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let xml = |outcome, text| {
        format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?><result outcome = \"{outcome}\">{text}</result>\n"
        )
    };
    let kattis = "--protocol kattis in ans .";
    for (arguments, output, status, file, text) in [
        ("in - ans report", "OK", 0, "report", "ok\n".into()),
        ("in - ans report -APPES", "OK", 0, "report", xml("accepted", "ok")),
        (
            "in - ans report -appes",
            "<é&>",
            1,
            "report",
            xml("wrong-answer", "case 1: expected 'OK', found '&#60;&#233;&#38;&#62;'"),
        ),
        (
            "--judge zoj1949 in - ans report -appes",
            "OK \n",
            2,
            "report",
            xml(
                "presentation-error",
                "case 1: expected 'OK', found 'OK ' (a space in place of the end of the line)",
            ),
        ),
        (
            "in - bad report -appes",
            "OK",
            3,
            "report",
            xml(
                "fail",
                "bad:1:1: the answer file is wrong: case 1: expected 'OK', found 'Corrupt'",
            ),
        ),
        (kattis, "OK", 42, "judgemessage.txt", String::new()),
        (
            kattis,
            "NO",
            43,
            "judgemessage.txt",
            "<stdin>:1:1: wrong answer: case 1: expected 'OK', found 'NO'\n".into(),
        ),
        (
            &format!("{kattis} case_sensitive space_change_sensitive"),
            "OK",
            43,
            "absent",
            String::new(),
        ),
        ("in - ans report", "\u{feff}OK\n", 0, "report", "ok\n".into()),
        ("--whitespace exact in -", "\u{feff}OK\n", 1, "absent", String::new()),
        (kattis, "\u{feff}OK\n", 43, "absent", String::new()),
        ("--protocol kattis in empty .", "OK", 42, "absent", String::new()),
        ("--protocol kattis in empty .", "NO", 43, "absent", String::new()),
        ("--protocol kattis in bad .", "OK", 3, "absent", String::new()),
    ] {
        let found = run(
            command(PARITY).arg("check").args(arguments.split(' ')).current_dir(&folder),
            output,
        );
        let written = std::fs::read_to_string(folder.path().join(file)).unwrap_or_default();
        assert_eq!((found.0, written), (status, text), "{arguments}");
    }
}

#[test]
fn a_random_seed_is_printed_and_each_file_has_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |arguments: &str| {
        run(
            command(MINESWEEPER).arg("generate").args(arguments.split(' ')).current_dir(&folder),
            "",
        )
    };
    let (status, _, said) = generate("--seed=random --files=2 --out=a/b --answer-suffix=out");
    let seed: u64 = said.strip_prefix("seed: ").unwrap().trim_end().parse().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join("a/b").join(name)).unwrap();
    assert_eq!((status, read("02.in")), (0, generate(&format!("--seed={}", seed + 1)).1));
    assert_eq!(read("02.out"), succeed(&mut command(MINESWEEPER), &read("02.in")));
}

/// Each file of a folder, by its name.
fn contents(folder: &std::path::Path) -> BTreeMap<String, String> {
    let entry = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        (
            path.file_name().unwrap().to_str().unwrap().to_owned(),
            std::fs::read_to_string(&path).unwrap(),
        )
    };
    folder.read_dir().unwrap().map(entry).collect()
}

#[test]
fn generating_into_a_folder_destroys_nothing_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |arguments: &str| {
        let arguments = format!("generate --seed=7 --cases=3 {arguments}");
        run(command(PARITY).args(arguments.split(' ')).current_dir(&folder), "")
    };
    std::fs::write(folder.path().join("02.ans"), "mine\n").unwrap();
    let before = contents(folder.path());
    for (arguments, says) in [
        ("--out=. --files=3", "02.ans"),
        ("--out=. --files=3 --force --min-size=9 --max-size=2", "not a range"),
        ("--out=new/tests --judge=none", "unknown judge"),
        ("--out=new --files=2 --first=18446744073709551615", "too large"),
    ] {
        let (status, _, error) = generate(arguments);
        assert!(status == 2 && error.contains(says), "{arguments}: {error}");
        assert_eq!(contents(folder.path()), before, "{arguments}");
    }
    assert_eq!(
        [generate("--out=. --first=3 --files=2").0, generate("--out=. --first=4").0],
        [0, 0]
    );
    let later = contents(folder.path());
    assert!(
        later.keys().eq(["02.ans", "03.ans", "03.in", "04.ans", "04.in"])
            && later["02.ans"] == "mine\n"
    );
    assert_eq!(generate("--out=. --files=4 --force").0, 0);
    let all = contents(folder.path());
    assert!(all.len() == 8 && all["02.ans"] != "mine\n" && all["04.in"] == later["04.in"]);
    assert_eq!(
        all["03.in"],
        succeed(command(PARITY).args(["generate", "--seed=9", "--cases=3"]), "")
    );
}

#[test]
fn generating_that_is_cut_short_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["generate", "--out=tests", "--files=2", "--difficulty=fish", "--budget=10"];
    assert_eq!(run(command(SUDOKU).args(arguments).current_dir(&folder), "").0, 2);
    if runner().is_empty() {
        let script = "ulimit -c 0; ulimit -f 8; exec \"$0\" generate --out tests --files 2";
        let full =
            output_for(Command::new("sh").args(["-c", script, PARITY]).current_dir(&folder), "");
        assert!(!full.status.success());
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_description_is_read_from_a_file_as_editors_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let with_file = |bytes: &[u8], arguments: &[&str]| {
        std::fs::write(folder.path().join("my.toml"), bytes).unwrap();
        let mut parity = command(PARITY);
        run(parity.current_dir(&folder).args(arguments).arg("--judge=my.toml"), "1\n0\n0\n")
    };
    let text = "\u{feff}# Mine\r\ntitle = \"\"\"\r\nNo. {case}\r\n\"\"\"\r\n";
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(with_file(bytes, &[]), (0, "No. 1\nOK\n".into(), String::new()));
    }
    assert_eq!(with_file(b"", &[]).1, "OK\n");

    let (status, _, errors) = with_file(b"\ntitle = '\xfc'", &[]);
    assert!(status == 2 && errors.contains("my.toml:2:1: this line has bytes"), "{errors}");
    let (status, _, errors) = with_file(b"\n  titel = ''", &["generate", "--out=tests"]);
    assert!(status == 2 && errors.contains("my.toml:2:3: "), "{errors}");
    assert!(!folder.path().join("tests").exists());
    assert_eq!(with_file(b"titel = ''", &["check", "-", "out"]).0, 3);
    assert_eq!(with_file(b"", &["--describe-judge", "input"]).0, 2);
}

#[test]
fn threads_change_neither_the_steps_nor_a_listing_nor_the_warnings() {
    let unique = succeed(command(SUDOKU).args(["generate", "--cases=60", "--format=line"]), "");
    let loose = unique.lines().map(|line| line.replacen(|cell| cell != '.', ".", 1) + "\n");
    let mixed =
        String::from_iter(loose.zip(unique.lines()).map(|(loose, line)| loose + line + "\n"));
    let lines = format!("{:.<81}\n{mixed}", "11");
    let counted = format!("121\n{}", lines.replace('.', "0"));
    for (arguments, input) in [
        ("explain", &lines),
        ("hint", &lines),
        ("--format=pretty --limit=3", &counted),
        ("--format=pretty --limit=3 --budget=9999", &counted),
    ] {
        let [alone, shared] = ["--threads=1", "--threads=3"]
            .map(|threads| run(command(SUDOKU).args(arguments.split(' ')).arg(threads), input));
        assert!(alone.1.lines().count() > 120, "{arguments}");
        assert!(arguments == "hint" || alone.2.contains("puzzle 1 has no solution"));
        assert!(alone == shared, "{arguments}");
    }
}

#[test]
fn the_output_does_not_depend_on_threads_or_back_end() {
    let unique = succeed(command(SUDOKU).args(["generate", "--cases=300", "--format=line"]), "");
    let input = (unique.replace('1', ".").replace("..9", "..1") + &unique).repeat(16);
    let solve = |threads, backend| {
        run(command(SUDOKU).args(["--threads", threads]).env("GRIDSOLVE_BACKEND", backend), &input)
    };
    let first = solve("1", "");
    assert_eq!((first.0, first.1.lines().count()), (0, 9600));
    assert!(
        solve("3", "") == first && solve("1", "avx2") == first && solve("2", "portable") == first
    );
}

/// A program that did otherwise would make this test hang.
#[test]
fn an_answer_comes_before_more_input_and_a_terminator_ends_the_program() {
    let grid = rows(PUZZLE, " ");
    for (program, judge, case, end) in [
        (MINESWEEPER, None, "1 1\n*\n", "0 0\n"),
        (PARITY, None, "1\r\n0\r\n2\r\n0", " 0\r\n0 0\r\n0\r"),
        (SUDOKU, None, &format!("2\n{grid}"), &grid),
        (SUDOKU, Some("--judge=poj3074"), &format!("{PUZZLE}\n"), "end\n"),
    ] {
        let mut child = command(program)
            .args(judge)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        input.write_all(case.as_bytes()).unwrap();
        assert!(output.read_line(&mut String::new()).unwrap() > 0);
        input.write_all(end.as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_collection_is_answered_as_it_comes_and_a_late_puzzle_after_end_is_an_error() {
    let mut sudoku = command(SUDOKU);
    let mut child =
        sudoku.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    input.write_all(format!("{PUZZLE}\nend\n").as_bytes()).unwrap();
    assert!(output.read_line(&mut String::new()).unwrap() > 0);
    input.write_all(format!("{PUZZLE}\n").as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_an_endless_output_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let (status, _, error) =
        run(command(SUDOKU).stdout(writer), &format!("1\n{}", "0 ".repeat(81)));
    assert!(
        status == 0 && error.lines().count() == 1 && error.contains("several solutions"),
        "{error}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_data_and_running_out_is_an_error() {
    // Emulators do not pass the memory limit on.
    if !runner().is_empty() {
        return;
    }
    let within_12_mib = |program, input: &str| {
        let script = "ulimit -d 12288 && exec \"$0\" $1 >/dev/null";
        let threads = if program == SUDOKU { "--threads=1" } else { "" };
        let (status, _, error) =
            run(Command::new("sh").args(["-c", script, program, threads]), input);
        (status, error)
    };
    let field = format!("10000 2000\n{}", (".".repeat(2000) + "\n").repeat(10_000));
    assert_eq!(within_12_mib(MINESWEEPER, &field), (0, String::new()));
    let matrix = format!("3000\n{}", ("1 ".repeat(3000) + "\n").repeat(3000));
    assert_eq!(within_12_mib(PARITY, &matrix), (0, String::new()));
    assert_eq!(within_12_mib(MINESWEEPER, "2000000000 16777216\n..").0, 2);
    assert_eq!(within_12_mib(PARITY, "16777216\n0 1").0, 2);
    let record = format!(r#"{{"puzzle": "{SOLUTION}"}},"#);
    let note = "x".repeat(13 << 20);
    let json = format!(r#"{{"all": [{}], "note": "{note}"}}"#, record.repeat(140_000));
    assert_eq!(within_12_mib(SUDOKU, &json), (0, String::new()));
    let wide = format!("1 16000000\n{}", ".".repeat(16_000_000));
    assert_eq!(
        within_12_mib(MINESWEEPER, &wide),
        (1, "gridsolve-minesweeper: out of memory\n".into())
    );
}

#[test]
fn units_are_drawn_in_one_flag_or_several() {
    let count = |flags: &[&str]| run(command(SUDOKU).arg("--count").args(flags), &".".repeat(16));
    let [falling, rising] = ["--units=a... .a.. ..a. ...a", "--units=...- ..-. .-.. -..."];
    for flags in [&["--units=a..b.ab..ba.b..a"][..], &[falling, rising], &[rising, "--diagonal"]] {
        assert_eq!(count(flags), (0, "48\n".into(), String::new()));
    }
    for (flags, says) in [
        (&["--units=aaaa"][..], "has 4 cells, not 2"),
        (&["--units=aaaa0000000000000"], "17 characters"),
        (&["--units=................"], "no cell is in a unit"),
        (&[falling, "--units=aa.."], "as many characters"),
        (&[falling, "--box=2x3"], "6×6 grid, not 4×4"),
        (&[falling, "--judge=poj2676"], "not both"),
        (&[falling; 101], "more than 100"),
    ] {
        let (status, _, error) = count(flags);
        assert!(status == 2 && error.contains(says), "{error}");
    }
}

#[test]
fn verify_exits_1_without_a_word_unless_all_are_right() {
    let verify = |answer| run(command(SUDOKU).arg("verify"), &format!("{PUZZLE},{answer}\n"));
    assert_eq!(verify(SOLUTION), (0, "right\n".into(), String::new()));
    assert_eq!(verify(PUZZLE), (1, "unfinished\n".into(), String::new()));
}

/// Unit tests restart far sooner than the real engine, so only a program shows these.
#[test]
fn hard_impossible_layouts_are_refuted_within_a_budget() {
    let no_givens = ".".repeat(81);
    let cases = [
        (
            "aaaccccccaeaaacccbaeeeebbbbaggeeffbbggdeefbbfggdddffffgddiiiiifgdhhiihiigddhhhhhh",
            &*no_givens,
        ),
        (
            "aaaccccffaaaabccffabbbbcccfahhhbbbbfgddhhheffgdddheefegdddheeeegdgghiieigggiiiiii",
            "3..................................................8.......7.....4...............",
        ),
    ];
    for (regions, puzzle) in cases {
        let flags = ["--regions", regions, "--budget=30000"];
        assert_eq!(succeed(command(SUDOKU).args(flags), puzzle), "no solution\n");
    }
    let flags = ["generate", "--regions", cases[0].0, "--budget=30000"];
    let (status, _, error) = run(command(SUDOKU).args(flags), "");
    assert!(status == 2 && error.contains("no grid"), "{error}");
}
