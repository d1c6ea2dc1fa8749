//! Builds and runs every program in `c_tests/`.

#![cfg(all(unix, feature = "cli"))]

mod support;

use support::*;

/// [`SOLUTION`] with a rectangle of 4s and 5s blanked.
const TWO_SOLUTIONS: &str =
    "137..9628654128973892376145718235469465791832923684751346812597571963284289..7316";

fn is_emulated() -> bool {
    !runner().is_empty() && !is_for_windows()
}

/// Tells the longest programs how much to do.
fn workload() -> &'static str {
    if is_emulated() { "light" } else { "full" }
}

/// Runs a program with the `.so` on the vector back ends, and with the `.a` on the portable one.
/// Each run is its arguments, its input and its exact output.
fn assert_prints(name: &str, runs: &[(&[&str], &str, &str)]) {
    let object = Object::compile(format!("c_tests/{name}"), &[]);
    // Neither qemu nor valgrind has a back end above AVX2.
    let has_avx512 = gridsolve::backend() == "avx512" && !is_emulated();
    let vector_backends = if has_avx512 { &["", "avx2"][..] } else { &["avx2"] };
    for (link, backends) in [(Link::Shared, vector_backends), (Link::Static, &["portable"])] {
        let program = object.link(link);
        for backend in backends {
            for (arguments, input, output) in runs {
                let mut command = program.command();
                command.args(*arguments).env("GRIDSOLVE_BACKEND", backend);
                assert_eq!(succeed(&mut command, input), *output);
            }
        }
    }
}

/// The C rewrite of an original and the drop-in program print the same pinned bytes.
fn assert_original(name: &str, drop_in: &str, judge: Option<&str>, input: &str, output: &str) {
    assert_prints(name, &[(judge.as_slice(), input, output)]);
    assert_eq!(
        succeed(command(drop_in).args(judge.map(|judge| format!("--judge={judge}"))), input),
        output
    );
}

#[test]
fn minesweeper_original_ends_with_a_blank_line() {
    let output = "Field #1:\n*21\n2*1\n\nField #2:\n\nField #3:\n0\n\n";
    assert_original(
        "minesweeper_original.c",
        MINESWEEPER,
        None,
        "2 3\n*..\n.*.\n0 4\n1 1\n.\n0 0\n",
        output,
    );
}

#[test]
fn sudoku_original_prints_every_solution_in_order() {
    let filled = |digits: &str| {
        digits.chars().fold(TWO_SOLUTIONS.to_owned(), |cells, digit| {
            cells.replacen('.', &digit.to_string(), 1)
        })
    };
    let input = format!("2\n{}{}", rows(TWO_SOLUTIONS, " "), rows(PUZZLE, " "));
    let output =
        [&filled("4554"), &filled("5445"), SOLUTION].map(|cells| rows(cells, " ")).concat();
    assert_original("sudoku_original.c", SUDOKU, None, &input, &output);
}

#[test]
fn parity_originals_spell_change_bit_their_way() {
    let input = "2\n1 1\n0 1\n2\n1 1\n1 1\n2\n1 0\n0 1\n0\n";
    for (judge, output) in [
        (None, "Change bit (2,1)\nOK\nCorrupt\n"),
        (Some("original"), "Change bit(2,1)\nOK\nCorrupt\n"),
        (Some("original-single"), "Change bit(2,1)\n"),
    ] {
        assert_original("parity_original.c", PARITY, judge, input, output);
    }
}

/// Programs that check themselves, and print nothing when all is well.
macro_rules! silent_programs {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        fn $test() {
            assert_prints($name, &[(&[], "", "")]);
        }
    )*};
}

silent_programs! {
    minesweeper_matches_plain_c: "minesweeper_compare.c",
    parity_matches_plain_c: "parity_compare.c",
    sudoku_matches_plain_c: "sudoku_compare.c",
    every_status_comes_back: "statuses.c",
    row_pointers_work_like_a_stride: "row_pointers.c",
    protected_pages_are_never_touched: "protected_pages.c",
    streams_mix_with_stdio: "streams.c",
    text_mode_streams_work: "text_mode.c",
    callbacks_stand_in_for_files: "callbacks.c",
    the_sudoku_tools_work: "sudoku_tools.c",
    a_function_is_stress_tested: "function_stress.c",
    a_lambda_is_stress_tested: "function_stress.cpp",
    the_cpp_header_takes_contest_containers: "wrapper.cpp",
    the_cpp_header_uses_rows_where_they_lie: "in_place.cpp",
    the_cpp_header_reads_text_as_the_programs_do: "symbols.cpp",
    the_cpp_header_has_every_sudoku_tool: "sudoku_tools.cpp",
}

#[test]
fn other_rules_work_on_a_small_stack() {
    assert_prints("sudoku_rules.c", &[(&[workload()], "", "")]);
    assert_prints("sudoku_ruled_tools.c", &[(&[workload()], "", "")]);
}

#[test]
fn an_isolated_function_cannot_harm_its_harness() {
    let object = Object::compile("c_tests/isolation.c", &[]);
    let extent = if runs_bare() { "bare" } else { "light" };
    assert_eq!(succeed(object.link(Link::Shared).command().arg(extent), ""), "");
    if !is_emulated() {
        assert_eq!(succeed(&mut object.link(Link::Static).command(), ""), "");
    }
}

#[test]
#[ignore = "needs cmocka"]
fn an_isolated_function_is_tested_inside_cmocka() {
    let object = Object::compile("c_tests/in_cmocka.c", &[]);
    let printed = succeed(&mut object.link_with(Link::Shared, &["-lcmocka"]).command(), "");
    let count = |words| printed.matches(words).count();
    assert_eq!([count("[ RUN      ]"), count("[       OK ]")], [2, 2], "{printed}");
}

#[test]
fn a_function_that_calls_exit_is_never_a_pass() {
    let object = Object::compile("c_tests/exit_in_function.c", &[]);
    for link in [Link::Shared, Link::Static] {
        let program = object.link(link);
        for _ in 0..if runs_bare() { 20 } else { 0 } {
            assert_eq!(output_for(program.command().arg("two threads"), "").status.code(), Some(1));
        }
        let output = output_for(&mut program.command(), "");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && errors.contains("called exit"), "{output:?}");
        assert_eq!(output.stdout, b"before");
    }
}

#[test]
fn threads_forks_and_small_stacks_work() {
    // qemu and the sanitizers have locks of their own, which a fork among threads can catch held.
    assert_prints("threads.c", &[(&[workload(), if runs_bare() { "20" } else { "0" }], "", "")]);
}

/// Just under a helper's stack is the size that leaves it too little to work, but enough to start.
#[test]
#[cfg(target_os = "linux")]
fn helpers_work_beside_any_amount_of_thread_local_data() {
    for kib in [240, 2000] {
        let object = Object::compile("c_tests/thread_data.c", &[&format!("-DKIB={kib}")]);
        // Neither a sanitizer nor valgrind can watch a program that is all static.
        for link in [Link::Shared].into_iter().chain(runs_bare().then_some(Link::AllStatic)) {
            assert_eq!(succeed(&mut object.link(link).command(), ""), "");
        }
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn failed_slow_and_endless_streams_are_met() {
    if !is_for_windows() {
        assert_prints("troubled_streams.c", &[(&[], "", "")]);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn one_byte_of_push_back_is_enough() {
    if !is_for_windows() {
        assert_prints("short_push_back.c", &[(&[], "", "")]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_library_can_be_unloaded_after_a_threaded_batch() {
    succeed(
        Program::build("c_tests/reload.c", Link::Neither, &[]).command().arg(shared_library()),
        "",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_a_status() {
    if runs_bare() {
        assert_prints("no_memory.c", &[(&[], "", "")]);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn any_allocation_may_fail() {
    if runs_bare() {
        // It is slow, and the back ends allocate alike.
        let program = Object::compile("c_tests/failed_allocations.c", &[]).link(Link::Shared);
        assert_eq!(succeed(&mut program.command(), ""), "");
    }
}

#[test]
fn no_program_is_forgotten() {
    let tests = read("tests/c_programs.rs");
    let is_header = |file: &std::path::Path| {
        ["h", "hpp"].map(|ending| Some(ending.as_ref())).contains(&file.extension())
    };
    for file in files_in("c_tests").iter().filter(|file| !is_header(file)) {
        assert!(
            tests.contains(file.file_name().unwrap().to_str().unwrap()),
            "{file:?} is never run"
        );
    }
}

#[test]
fn the_cpp_header_has_no_name_for_a_short_macro_to_spoil() {
    let parts: String = files_in("include/gridsolve").into_iter().map(read).collect();
    let text = read("include/gridsolve.h") + &read("include/gridsolve.hpp") + &parts;
    let code: String =
        text.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code)).collect();
    let code =
        code.lines().filter(|line| !line.starts_with(['#', '}'])).collect::<Vec<_>>().join(" ");
    let code: String = code.split(['"', '\'']).step_by(2).collect();
    for word in code.split(|character: char| !character.is_alphanumeric() && character != '_') {
        let is_protected = text.contains(&format!("#undef {word}\n"))
            || ["if", "for", "try", "std"].contains(&word);
        assert!(word.len() > 3 || is_protected || !word.starts_with(char::is_alphabetic), "{word}");
    }
}

#[test]
fn the_cpp_header_takes_a_variable_length_array_and_says_why_it_refuses_code() {
    let source = |body| {
        let file = tempfile::Builder::new().suffix(".cpp").tempfile().unwrap();
        let text = format!(
            "#include <gridsolve.hpp>\nint main(int n, char **words) {{ (void)n, (void)words; {body}; }}\n"
        );
        std::fs::write(&file, text).unwrap();
        file
    };
    let varying = "n += 3; int a[n][n]; for (int i = 0; i < 16; i++) a[i / 4][i % 4] = 0;
        return !gridsolve::solve(gridsolve::matrix_view(&a[0][0], n, n)) || a[1][0] != 3";
    let varying = source(varying);
    succeed(&mut Program::build(varying.path(), Link::Shared, &["-Wno-vla"]).command(), "");
    for (body, says) in [
        ("gridsolve::solve(words)", "so pass an area."),
        ("bool a[2][2] = {}; gridsolve::annotate(a)", "so use neighbour_counts for bool."),
    ] {
        let (file, mut compiler) = (source(body), std::process::Command::new("c++"));
        let compile =
            compiler.args(["-std=c++11", "-fsyntax-only", "-I"]).arg(in_project("include"));
        let errors = String::from_utf8(output_for(compile.arg(file.path()), "").stderr).unwrap();
        assert!(errors.contains(says) && errors.matches(" error: ").count() == 1, "{errors}");
    }
}
