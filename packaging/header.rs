//! Generates `gridsolve.h` in an order that can be read from the top as a manual. `build.rs` calls
//! this module.
//!
//! cbindgen writes all constants, then all types, then all functions. This module puts those
//! declarations back in the order of the Rust source, with a section for each file of `src/ffi`.

use std::collections::HashMap;
use std::env::var;
use std::error::Error;

/// The files of `src/ffi` that become sections of the header, with the simplest first.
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

/// Returns the text of the header. Fails if cbindgen and the sections disagree on what is declared.
pub fn generate() -> Result<String, Box<dyn Error>> {
    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    let opening = config.header.take().unwrap_or_default();
    let closing = config.trailer.take().unwrap_or_default();
    let mut unordered = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs");
    builder.generate()?.write(&mut unordered);
    let unordered = String::from_utf8(unordered)?;
    let declarations = unordered.split("\n\n").map(str::trim).filter(|text| !text.is_empty());
    let mut by_name: HashMap<_, _> = declarations.map(|text| (declared_name(text), text)).collect();

    // Every struct is declared at the top, because a section may use one from a later section.
    let mut structs = String::new();
    let mut manual = String::new();
    for file in SECTIONS {
        let source = std::fs::read_to_string(format!("src/ffi/{file}.rs"))?;
        manual += &section_heading(&source);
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

/// Returns the C comments that open a section. They are made from the `//!` comment of `source`:
/// its first line is the title, and the text after the blank line is the introduction.
fn section_heading(source: &str) -> String {
    let mut comment = source.lines().map_while(|line| line.strip_prefix("//!"));
    let title = comment.next().unwrap_or_default().trim();
    let heading = format!("\n/* {:=<1$} */\n", format!("== {title} "), LINE_LENGTH - 6);
    let introduction: Vec<&str> = comment.skip(1).collect();
    match introduction[..] {
        [] => heading,
        [line] => format!("{heading}/*{line} */\n"),
        _ => format!("{heading}/*{}\n */\n", introduction.join("\n *")),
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

/// Returns the lines of a declaration that are not comments.
fn code_lines(declaration: &str) -> impl Iterator<Item = &str> {
    declaration.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*']))
}

/// Returns the name that a Rust or C declaration defines, which is its first word that starts with
/// `gridsolve_` in either case. In C, the return type `gridsolve_status` may come before the name,
/// and is then skipped.
fn declared_name(declaration: &str) -> &str {
    let line = code_lines(declaration).next().unwrap_or_default();
    let words = line.split(|character: char| !character.is_alphanumeric() && character != '_');
    let mut names = words.filter(|word| word.to_lowercase().starts_with("gridsolve_"));
    let first = names.next().unwrap_or(line);
    if first == "gridsolve_status" { names.next().unwrap_or(first) } else { first }
}

/// Returns cbindgen's declaration with three changes. A comment with one line of text is joined
/// into one line. The cancel flag's type gets `volatile`, which Rust cannot express. An options
/// struct is followed by its `_INIT` macro.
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

/// Returns the `_INIT` macro of an options struct. The macro gives a value for every field, because
/// C++ compilers warn about missing ones.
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
        "\n/** Usage: `{name} value = {macro_name};` */\n#define {macro_name} \\\n{}}}",
        lines.join(", \\\n")
    )
}
