//! The ABI cannot drift unnoticed. `make header` refreshes both committed files.

#![cfg(all(target_os = "linux", target_pointer_width = "64", feature = "cli"))]

mod support;

use support::*;

const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/gridsolve.h"));

fn assert_committed(path: &str, current: &str) {
    if std::env::var_os("GRIDSOLVE_REFRESH").is_some() {
        std::fs::write(in_project(path), current).unwrap();
    }
    assert!(
        read(path) == current,
        "{path} is out of date. Run `make header`, and check that its diff only adds to the ABI."
    );
}

/// The header's declarations, without comments and preprocessor lines, on one line.
fn declarations() -> String {
    let uncommented: String = HEADER
        .split("/*")
        .map(|part| part.split_once("*/").map_or(part, |(_, code)| code))
        .collect();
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
    let mut program = String::from("#include <gridsolve.h>\nint main(void) {\n");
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

#[test]
fn the_header_and_the_abi_are_the_committed_ones() {
    assert_committed("include/gridsolve.h", HEADER);
    let declarations = declarations();
    let constants = HEADER.lines().filter_map(|line| line.strip_prefix("#define "));
    let mut lines: Vec<&str> =
        constants.filter(|line| line.contains(' ') && !line.contains("VERSION")).collect();
    lines.extend(prototypes(&declarations));
    lines.sort_unstable();
    assert_committed("tests/abi.txt", &(lines.join("\n") + "\n" + &layouts(&declarations)));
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
    for name in ["gridsolve_sudoku_options", "gridsolve_run_options"] {
        let list = layouts(&declarations());
        let sizes = list
            .lines()
            .filter(|line| line.starts_with(name))
            .map(|line| line.rsplit(' ').next().unwrap().parse().unwrap());
        let sizes: Vec<usize> = sizes.collect();
        assert_eq!(sizes[0], sizes[1..].iter().sum(), "{name}");
    }
}
