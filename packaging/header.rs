//! Makes `gridsolve.h` read from the top as a manual.
//!
//! cbindgen writes all constants, then all types, then all functions. Here its declarations are put
//! back in the order of the source, with a section for each file.

use std::collections::HashMap;
use std::env::var;
use std::error::Error;

/// The files of `src/ffi`, simplest first. The first line of each is the title of its section.
const SECTIONS: [&str; 20] = [
    "status",
    "minesweeper",
    "parity",
    "sudoku_text",
    "sudoku_grid",
    "row_pointers",
    "sudoku_rate",
    "sudoku_step",
    "sudoku_generate",
    "cancel",
    "sudoku_options",
    "sudoku_rules",
    "characters",
    "streams",
    "diagnostic",
    "run_options",
    "callback_stream",
    "test_data",
    "stress",
    "library",
];

const LINE_LENGTH: usize = 100;

pub fn generate() -> Result<String, Box<dyn Error>> {
    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    let [opening, closing] =
        [config.header.take(), config.trailer.take()].map(Option::unwrap_or_default);
    let mut unordered = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs");
    builder.generate()?.write(&mut unordered);
    let unordered = String::from_utf8(unordered)?;
    let declarations = unordered.split("\n\n").map(str::trim).filter(|text| !text.is_empty());
    let mut by_name: HashMap<_, _> = declarations.map(|text| (declared_name(text), text)).collect();

    let (mut structs, mut manual) = (String::new(), String::new());
    for file in SECTIONS {
        let source = std::fs::read_to_string(format!("src/ffi/{file}.rs"))?;
        let title = source.lines().next().unwrap_or_default().trim_start_matches("//! ");
        manual += &format!("\n/* {:=<1$} */\n", format!("== {title} "), LINE_LENGTH - 6);
        let mut follows_constant = false;
        for name in source.lines().filter(|line| line.starts_with("pub ")).map(declared_name) {
            let text = by_name.remove(name).ok_or(format!("cbindgen left out {name}"))?;
            let is_constant = text.contains("#define ");
            manual += if is_constant && follows_constant { "" } else { "\n" };
            manual += &(adjusted(text, name) + "\n");
            follows_constant = is_constant;
            if text.contains("typedef struct") {
                structs += &format!("struct {name};\n");
            }
        }
    }
    match by_name.keys().next() {
        Some(name) => Err(format!("{name} is in no section of the header").into()),
        None => Ok(format!("{opening}\n{}\n{structs}{manual}\n{closing}\n", version_macros()?)),
    }
}

fn version_macros() -> Result<String, Box<dyn Error>> {
    let mut macros = format!("#define GRIDSOLVE_VERSION \"{}\"\n", var("CARGO_PKG_VERSION")?);
    for part in ["MAJOR", "MINOR", "PATCH"] {
        let number = var(format!("CARGO_PKG_VERSION_{part}"))?;
        macros += &format!("#define GRIDSOLVE_VERSION_{part} {number}\n");
    }
    Ok(macros)
}

/// The lines of a declaration that are not comments.
fn code_lines(declaration: &str) -> impl Iterator<Item = &str> {
    declaration.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*']))
}

/// The name that a line of Rust or a C declaration defines. Only in C can a status come before it.
fn declared_name(declaration: &str) -> &str {
    let line = code_lines(declaration).next().unwrap_or_default();
    let words = line.split(|character: char| !character.is_alphanumeric() && character != '_');
    let mut names = words.filter(|word| word.to_lowercase().starts_with("gridsolve_"));
    let first = names.next().unwrap_or(line);
    if first == "gridsolve_status" { names.next().unwrap_or(first) } else { first }
}

/// With short comments on one line, and with what Rust cannot say.
fn adjusted(declaration: &str, name: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in declaration.lines() {
        if let [.., start, only] = &mut lines[..]
            && start.ends_with("/**")
            && line.ends_with("*/")
        {
            *start += &format!(" {} */", only.trim().trim_start_matches("* "));
            lines.pop();
        } else {
            lines.push(line.replace(
                "int32_t gridsolve_cancel_flag;",
                "volatile int32_t gridsolve_cancel_flag;",
            ));
        }
    }
    if declaration.contains(" struct_size;") {
        lines.push(initialiser(declaration, name));
    }
    lines.join("\n")
}

/// The `_INIT` macro of an options struct. It names every field, or C++ would warn.
fn initialiser(declaration: &str, name: &str) -> String {
    let fields =
        code_lines(declaration).filter(|line| line.ends_with(';') && !line.starts_with('}'));
    let is_pointer = |field: &str| field.contains('*') || field.contains("_callback ");
    let macro_name = name.to_uppercase() + "_INIT";
    let mut lines = vec![format!("  {{sizeof({name})")];
    for zero in fields.skip(1).map(|field| if is_pointer(field) { "NULL" } else { "0" }) {
        match lines.last_mut() {
            Some(line) if line.len() + ", NULL, \\".len() <= LINE_LENGTH => {
                *line += &format!(", {zero}")
            }
            _ => lines.push(format!("  {zero}")),
        }
    }
    format!(
        "\n/** As in `{name} value = {macro_name};` */\n#define {macro_name} \\\n{}}}",
        lines.join(", \\\n")
    )
}
