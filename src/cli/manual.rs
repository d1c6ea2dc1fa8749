//! Makes the man pages and the shell completions, from the same definitions as `--help`.

use super::arguments::{EXAMPLES_HEADING, Manual};
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use std::io;

pub(super) fn manual(mut command: Command, kind: Manual) -> Vec<u8> {
    let name = command.get_name().to_owned();
    let mut text = Vec::new();
    match kind {
        Manual::Completions(shell) => clap_complete::generate(shell, &mut command, name, &mut text),
        Manual::ManPage => {
            render_man_page(command, &mut text).expect("writing to memory cannot fail")
        }
    }
    text
}

/// Writes one page for the whole program. It has a section for each subcommand, and ends with the
/// examples of them all.
fn render_man_page(mut command: Command, text: &mut Vec<u8>) -> io::Result<()> {
    command.build();
    let page = Man::new(command.clone());
    page.render_title(text)?;
    page.render_name_section(text)?;
    page.render_synopsis_section(text)?;
    let (notes, mut examples) = notes_and_examples(&command);
    section("DESCRIPTION", &notes).to_writer(text)?;
    page.render_options_section(text)?;
    for subcommand in command.get_subcommands() {
        let (notes, own_examples) = notes_and_examples(subcommand);
        examples += &own_examples;
        let about = subcommand.get_about().unwrap_or_default();
        let title = format!("SUBCOMMAND {}", subcommand.get_name());
        section(&title, &format!("{about}.\n\n{notes}")).to_writer(text)?;
        let mut options = Vec::new();
        Man::new(subcommand.clone()).render_options_section(&mut options)?;
        text.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "").bytes());
    }
    let mut roff = Roff::new();
    roff.control("SH", ["EXAMPLES"])
        .control("nf", [])
        .text([roman(examples.trim_start_matches('\n'))]);
    roff.control("fi", []).to_writer(text)
}

/// Splits the end of a command's help at the heading of its examples.
fn notes_and_examples(command: &Command) -> (String, String) {
    let end_of_help = command.get_after_help().unwrap_or_default().to_string();
    let (notes, examples) = end_of_help.split_once(EXAMPLES_HEADING).unwrap_or_default();
    (notes.into(), examples.into())
}

fn section(title: &str, paragraphs: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", [title]);
    for paragraph in paragraphs.trim_end().split("\n\n") {
        roff.control("PP", []).text([roman(paragraph)]);
    }
    roff
}
