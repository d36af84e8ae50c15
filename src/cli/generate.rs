//! The man page and shell completions.

use std::io::{self, Write};

use clap::{Command, ValueEnum};
use clap_complete::Shell;

#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
}

impl Document {
    pub fn print(self, mut command: Command) -> io::Result<()> {
        let shell = match self {
            Self::Man => return print_man_page(command),
            Self::Bash => Shell::Bash,
            Self::Zsh => Shell::Zsh,
            Self::Fish => Shell::Fish,
            Self::Powershell => Shell::PowerShell,
        };
        // clap_complete panics if it cannot write.
        let mut script = Vec::new();
        let name = command.get_name().to_owned();
        clap_complete::generate(shell, &mut command, name, &mut script);
        io::stdout().write_all(&script)
    }
}

fn print_man_page(command: Command) -> io::Result<()> {
    // What is hidden from `-h`, which has a summary in its place, would get an empty entry.
    let mut command = command.mut_args(|arg| arg.hide_short_help(false));
    // A subcommand has no page of its own, so its arguments join this one.
    let mut more = command
        .get_after_long_help()
        .or(command.get_after_help())
        .map(ToString::to_string)
        .unwrap_or_default();
    command.build();
    for subcommand in command.get_subcommands() {
        more += &format!(
            "\n\n{}",
            subcommand.clone().help_template("{usage}\n\n{positionals}").render_help()
        );
    }
    let command = command.mut_subcommands(|subcommand| subcommand.hide(true));
    clap_mangen::Man::new(command.after_long_help(more)).render(&mut io::stdout())
}
