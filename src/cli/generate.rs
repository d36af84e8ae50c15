//! The man page and shell completions. Both are made from the definition of the arguments, so they
//! always agree with `--help`.

use std::io::{self, Write};

use clap::{Command, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;

#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
}

impl Document {
    /// Prints this document on standard output. `description` opens the man page.
    pub fn print(self, mut command: Command, description: &str) -> io::Result<()> {
        let shell = match self {
            Self::Man => return print_man_page(command, description),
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

fn print_man_page(command: Command, description: &str) -> io::Result<()> {
    let command = command
        .long_about(format!("{description}\n{}", include_str!("game.txt")))
        // A flag that is hidden from `-h` would get an empty entry.
        .mut_args(|arg| arg.hide_short_help(false))
        // A subcommand would get a reference to a man page that does not exist.
        .mut_subcommands(|subcommand| subcommand.hide(true));
    Man::new(command).render(&mut io::stdout())
}
