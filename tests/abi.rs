//! The ABI can only grow. `make header` rewrites the header, and only adds to `tests/abi.txt`.

#![cfg(all(target_os = "linux", target_pointer_width = "64", feature = "cli", feature = "header"))]

mod support;

use support::*;

const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/gridsolve.h"));

fn assert_committed(path: &str, current: &str) {
    if std::env::var_os("GRIDSOLVE_REFRESH").is_some() {
        std::fs::write(in_project(path), current).unwrap();
    }
    assert!(read(path) == current, "{path} is out of date. Run `make header`.");
}

/// The header's declarations, without comments and preprocessor lines, on one line.
fn declarations() -> String {
    let uncommented: String = HEADER
        .split("/*")
        .map(|part| part.split_once("*/").map_or(part, |(_, code)| code))
        .collect();
    let uncommented = uncommented.replace("\\\n", "");
    let code = uncommented.lines().filter(|line| {
        !line.starts_with('#') && !line.starts_with("extern") && !line.starts_with("} //")
    });
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn last_word(text: &str) -> &str {
    text.split(['[', '(']).next().unwrap().rsplit([' ', '*']).next().unwrap()
}

/// Asks the C compiler for each struct's size, and each field's offset and size.
fn layouts(declarations: &str) -> String {
    let mut program = format!("{HEADER}\nint main(void) {{\n");
    for definition in declarations.split("typedef struct ").skip(1) {
        let (name, rest) = definition.split_once(" { ").unwrap();
        program += &format!("printf(\"{name}: size %zu\\n\", sizeof({name}));\n");
        for field in rest.split_once('}').unwrap().0.split_terminator("; ") {
            let id = last_word(field);
            program += &format!(
                "printf(\"{name}: {field} at %zu size %zu\\n\", offsetof({name}, {id}), sizeof((({name} *)0)->{id}));\n"
            );
        }
    }
    succeed(&mut Program::from_text(&(program + "}\n"), "c").command(), "")
}

fn prototypes(declarations: &str) -> Vec<&str> {
    declarations.split(';').map(str::trim).filter(|text| text.contains('(')).collect()
}

/// Every constant, macro, prototype and field, a line each.
fn promises() -> String {
    let declarations = declarations();
    let macros = HEADER.lines().filter_map(|line| line.strip_prefix("#define "));
    let mut lines: Vec<&str> = macros
        .filter(|line| line.contains(' ') && !line.contains("VERSION"))
        // An initialiser grows with its struct.
        .map(|line| line.find("_INIT ").map_or(line, |at| &line[..at + "_INIT".len()]))
        .collect();
    lines.extend(prototypes(&declarations));
    lines.sort_unstable();
    lines.join("\n") + "\n" + &layouts(&declarations)
}

/// The lines of `before` that `now` has changed or removed.
fn broken<'a>(before: &'a str, now: &str) -> Vec<&'a str> {
    // Callers pass the size of the first two, and the library owns the third.
    let growing = ["gridsolve_sudoku_options", "gridsolve_run_options", "gridsolve_sudoku_step"];
    let size = |line: &str| {
        let (name, size) = line.split_once(": size ")?;
        Some((growing.iter().position(|&known| known == name)?, size.parse::<usize>().ok()?))
    };
    let keeps = |old: &str, new: &str| match (size(old), size(new)) {
        (Some(old), Some(new)) => old.0 == new.0 && old.1 <= new.1,
        _ => old == new,
    };
    before.lines().filter(|old| !now.lines().any(|new| keeps(old, new))).collect()
}

#[test]
fn the_header_and_the_abi_are_the_committed_ones() {
    let (before, now) = (read("tests/abi.txt"), promises());
    assert_eq!(broken(&before, &now), [""; 0], "programs rely on these lines of tests/abi.txt");
    assert_committed("include/gridsolve.h", HEADER);
    assert_committed("tests/abi.txt", &now);
}

#[test]
fn only_growth_passes_for_no_break() {
    let before = "GRIDSOLVE_OK 0\ngridsolve_run_options: size 16\ngridsolve_diagnostic: size 8\n";
    let breaks = |from, to| broken(before, &before.replace(from, to));
    assert_eq!(breaks("OK 0\n", "OK 0\nGRIDSOLVE_NEW 1\n"), [""; 0]);
    assert_eq!(breaks("size 16", "size 24"), [""; 0]);
    assert_eq!(breaks("OK 0", "OK 1"), ["GRIDSOLVE_OK 0"]);
    assert_eq!(breaks("GRIDSOLVE_OK 0\n", ""), ["GRIDSOLVE_OK 0"]);
    assert_eq!(breaks("size 16", "size 12"), ["gridsolve_run_options: size 16"]);
    assert_eq!(breaks("size 8", "size 16"), ["gridsolve_diagnostic: size 8"]);
}

#[test]
fn the_header_reads_from_the_simplest_function_on() {
    let place = |name: &str| HEADER.find(&format!("\ngridsolve_status gridsolve_{name}(")).unwrap();
    let order =
        ["minesweeper_annotate", "parity_check_i32", "sudoku_solve", "sudoku_run", "generate"];
    assert!(order.map(place).is_sorted());
    assert!(HEADER[..place(order[0])].lines().count() < 150);
}

/// C++ warns of a field that an initialiser leaves out.
#[test]
fn the_initialisers_name_every_field() {
    let program = "#include <gridsolve.h>
        static const gridsolve_sudoku_options sudoku = GRIDSOLVE_SUDOKU_OPTIONS_INIT;
        static const gridsolve_run_options run = GRIDSOLVE_RUN_OPTIONS_INIT;
        static const gridsolve_sudoku_rules rules = GRIDSOLVE_SUDOKU_RULES_INIT;
        int main() { return rules.struct_size != sizeof rules || sudoku.struct_size != sizeof sudoku || run.struct_size != sizeof run; }\n";
    succeed(&mut Program::from_text(program, "cpp").command(), "");
}

#[test]
fn exactly_the_declared_functions_are_exported() {
    let declarations = declarations();
    let functions =
        prototypes(&declarations).into_iter().filter(|text| !text.starts_with("typedef"));
    let mut declared: Vec<&str> = functions.map(last_word).collect();
    let symbols = succeed(
        std::process::Command::new("nm")
            .args(["-D", "--defined-only"])
            .arg(library("libgridsolve.so")),
        "",
    );
    let mut exported: Vec<&str> = symbols.lines().map(last_word).collect();
    declared.sort_unstable();
    exported.sort_unstable();
    assert_eq!(exported, declared);
    assert!(exported.iter().all(|name| name.starts_with("gridsolve_")));
}

#[test]
fn the_options_structs_have_no_padding() {
    let list = layouts(&declarations());
    for name in ["gridsolve_sudoku_options", "gridsolve_run_options"] {
        let sizes = list
            .lines()
            .filter(|line| line.starts_with(name))
            .map(|line| line.rsplit(' ').next().unwrap().parse().unwrap());
        let sizes: Vec<usize> = sizes.collect();
        assert_eq!(sizes[0], sizes[1..].iter().sum(), "{name}");
    }
}
