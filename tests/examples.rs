//! Builds and runs `examples/`, and the code samples of the README and `docs/`.

#![cfg(all(unix, feature = "cli"))]

mod support;

use std::path::PathBuf;
use support::*;

fn example(name: &str) -> Program {
    Program::build(format!("examples/{name}"), Link::Shared, &[])
}

#[test]
fn the_demo_solves_each_problem() {
    let output = succeed(&mut example("demo.c").command(), "");
    assert!(output.ends_with(&format!(
        "**100\n33200\n1*100\n\nSudoku\n{}\nParity\nChange bit (2,2)\n",
        rows(SOLUTION, "")
    )));
}

#[test]
fn the_leetcode_function_fills_the_board() {
    assert_eq!(
        succeed(&mut example("leetcode37.c").command(), &rows(PUZZLE, "").replace('0', ".")),
        rows(SOLUTION, "")
    );
}

#[test]
fn the_judge_solutions_pass_the_stress_loop_and_a_wrong_one_does_not() {
    let stress = example("stress_program.c");
    for (problem, judge, name) in [
        ("minesweeper", "uva10189", "uva10189.c"),
        ("parity", "poj2260", "poj2260.c"),
        ("sudoku", "poj2676", "poj2676.cpp"),
    ] {
        let solution = example(name);
        let passed =
            succeed(stress.command().args([problem, judge]).arg(solution.path()).arg("3"), "");
        assert_eq!(passed, "passed 3 seeds\n");
    }
    let spaced = example("poj2260.c");
    let broken = output_for(stress.command().args(["parity", "original"]).arg(spaced.path()), "");
    assert!(
        broken.status.code() == Some(1)
            && broken.stdout.starts_with(b"seed 1: presentation error: case ")
    );
    assert_eq!(
        std::fs::read_to_string(stress.folder.path().join("fail.in")).unwrap().replace('\r', ""),
        "1\n1\n0\n"
    );
    let again = output_for(stress.command().args(["parity", "original"]).arg(spaced.path()), "");
    assert_eq!(again.status.code(), Some(2), "fail.in is not overwritten");
}

#[test]
fn the_function_stress_test_finds_a_planted_bug() {
    assert_eq!(
        succeed(&mut example("stress_function.c").command(), ""),
        "passed 100 of 100 runs\n"
    );
    let output = output_for(
        &mut Program::build("examples/stress_function.c", Link::Shared, &["-DFIRST_ROW=1"])
            .command(),
        "",
    );
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1) && report.contains("expected '*1', found '*0'"),
        "{report}"
    );
}

#[test]
fn each_described_judge_answers_its_sample_and_passes_its_own_tests() {
    let judges =
        [("openjudge-noi-1.8-04", PARITY), ("spoj-easudoku", SUDOKU), ("uva10957", SUDOKU)];
    assert_eq!(files_in("examples/judges").len(), 3 * judges.len());
    for (name, program) in judges {
        let run = |arguments: &[&str], input: &str| {
            let mut command = command(program);
            command.current_dir(in_project("examples/judges"));
            succeed(command.args(arguments).arg(format!("--judge={name}.toml")), input)
        };
        let sample = &read(format!("examples/judges/{name}.in"));
        assert_eq!(run(&[], sample), read(format!("examples/judges/{name}.ans")));
        assert_eq!(run(&["validate"], sample), "");
        assert_eq!(run(&["check", "-", &format!("{name}.ans")], sample), "");
        assert_eq!(run(&["validate"], &run(&["generate"], "")), "");
    }
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let pages = files_in("docs").into_iter().chain(["README.md", "CHANGELOG.md"].map(in_project));
    pages.filter(|page| page.extension() == Some("md".as_ref()))
}

/// The fenced blocks of a page: each one's language and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

/// A C or C++ block followed by a `text` block is run, and must print that text; if it has no
/// `main`, it is the body of one.
/// In a `console` block, the commands after `$` must print the other lines.
#[test]
fn the_samples_in_the_docs_do_what_they_say() {
    let mut samples = 0;
    for page in pages().map(read) {
        let blocks = blocks(&page);
        for (index, &(language, code)) in blocks.iter().enumerate() {
            match (language, blocks.get(index + 1)) {
                ("c" | "cpp", Some(&("text", output))) => {
                    let header = if language == "c" { "gridsolve.h" } else { "gridsolve.hpp" };
                    // Windows has no `fork`, which the docs say beside the sample.
                    if is_for_windows() && code.contains("isolate = 1") {
                        continue;
                    }
                    let wrapped = format!(
                        "#include <{header}>\n#include <string.h>\nint main(void) {{\n{code}}}\n"
                    );
                    let program = Program::from_text(
                        if code.contains("main(") { code } else { &wrapped },
                        language,
                    );
                    assert_eq!(succeed(&mut program.command(), ""), output, "{code}");
                    samples += 1;
                }
                ("c", _) => panic!("this sample does not say what it prints:\n{code}"),
                ("console", _) if runner().is_empty() => assert_session(code),
                _ => {}
            }
        }
    }
    assert!(samples > 10);
}

fn assert_session(session: &str) {
    let (commands, output): (Vec<_>, Vec<_>) =
        session.split_inclusive('\n').partition(|line| line.starts_with("$ "));
    let script =
        format!("exec 2>&1\n{}true", commands.iter().map(|line| &line[2..]).collect::<String>());
    let programs = std::path::Path::new(SUDOKU).parent().unwrap().display();
    let (path, folder) =
        (format!("{programs}:{}", std::env::var("PATH").unwrap()), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(in_project("tests"), folder.path().join("tests")).unwrap();
    assert_eq!(
        succeed(
            std::process::Command::new("sh")
                .args(["-c", &script])
                .env("PATH", path)
                .current_dir(&folder),
            ""
        ),
        output.concat()
    );
}

#[test]
fn every_function_has_a_section_of_examples() {
    let (header, reference) = (read("include/gridsolve.h"), pages().map(read).collect::<String>());
    let headings = reference.lines().filter_map(|line| line.strip_prefix("### "));
    let headings: Vec<&str> = headings.flat_map(|names| names.split(", ")).collect();
    for (before, _) in header
        .lines()
        .filter(|line| !line.starts_with([' ', '#', '/', 't']))
        .filter_map(|line| line.split_once('('))
    {
        let name = before.rsplit([' ', '*']).next().unwrap();
        assert!(headings.contains(&name), "{name} has no example in docs/");
    }
}

/// As GitHub names them, where a repeated heading gets a number.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut plain) = (Vec::new(), Vec::new());
    let headings =
        page.split("```").step_by(2).flat_map(str::lines).filter(|line| line.starts_with('#'));
    for heading in headings {
        let mut name = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        name.retain(|character| character.is_alphanumeric() || "-_".contains(character));
        let repeats = plain.iter().filter(|&other| *other == name).count();
        anchors.push(if repeats == 0 { name.clone() } else { format!("{name}-{repeats}") });
        plain.push(name);
    }
    anchors
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    for page in pages() {
        let text = read(&page);
        for link in text.split("```").step_by(2).flat_map(|prose| prose.split("](").skip(1)) {
            let link = link.split_once(')').unwrap().0;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists()
                && (anchor.is_empty() || anchors(&read(&target)).contains(&anchor.into()));
            assert!(is_there, "{page:?}: {link}");
        }
    }
}
