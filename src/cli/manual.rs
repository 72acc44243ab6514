//! `fangkuai completions` and `fangkuai man`, both made from the command line's own description.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

/// Print the script that completes fangkuai's commands in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fangkuai completions bash > ~/.local/share/bash-completion/completions/fangkuai"
)]
pub struct Completions {
    /// The shell that reads the script
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fangkuai man | man -l -")]
pub struct ManPage {}

pub fn completions(args: Completions, mut command: Command) -> Result<()> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man_page(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let out = &mut io::stdout().lock();
    let man = Man::new(command.clone().after_help(None));
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;
    let mut page = Roff::new();
    page.control("SH", ["COMMANDS"]);
    describe_commands(&mut page, &mut command);
    page.control("SH", ["NOTES"]);
    verbatim(&mut page, &command.get_after_help().unwrap_or_default().to_string());
    Ok(page.to_writer(out)?)
}

/// All commands stand on the one page, each with its help.
fn describe_commands(page: &mut Roff, parent: &mut Command) {
    for command in parent.get_subcommands_mut() {
        page.control("SS", command.get_bin_name());
        verbatim(page, &command.render_long_help().to_string());
        describe_commands(page, command);
    }
}

fn verbatim(page: &mut Roff, text: &str) {
    page.control("nf", []);
    for line in text.lines() {
        page.text([roman(line)]);
    }
    page.control("fi", []);
}
