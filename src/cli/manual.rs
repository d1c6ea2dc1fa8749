//! The man pages and the shell completions.

use super::arguments::Manual;
use clap::Command;

pub(super) fn manual(mut command: Command, kind: Manual) -> Vec<u8> {
    let (name, mut text) = (command.get_name().to_owned(), Vec::new());
    match kind {
        Manual::Completions(shell) => clap_complete::generate(shell, &mut command, name, &mut text),
        Manual::ManPage => {
            render_man_page(command, &mut text).expect("writing to memory cannot fail")
        }
    }
    text
}

/// One page, with a section for each subcommand.
fn render_man_page(mut command: Command, text: &mut Vec<u8>) -> std::io::Result<()> {
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(text)?;
    page.render_name_section(text)?;
    page.render_synopsis_section(text)?;
    page.render_options_section(text)?;
    for subcommand in command.get_subcommands() {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        let (name, about) = (subcommand.get_name(), subcommand.get_about().unwrap_or_default());
        let heading = format!(".SH SUBCOMMAND {name}\n{about}.");
        text.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).bytes());
    }
    page.render_extra_section(text)
}
