//! The man page and shell completions.
//!
//! A man page is made from the text of `--help`, so that the two always agree. It adds a
//! description of the program, of the game and of the kata format.

use std::io::{self, Write};

use clap::{Command, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

const GAME: &str = "\
Conway's Game of Life is played on a board of cells, each of which is live or dead. \
In one step, every cell looks at its eight neighbours. \
A live cell with two or three live neighbours survives, and any other live cell dies. \
A dead cell with exactly three live neighbours becomes live. \
The boards that follow one another in this way are called generations.";

const KATA_FORMAT: &str = "\
The Game of Life kata is a programming exercise: read a board, and print its next generation. \
A board in its format starts with a line that gives the generation. \
The second line gives the number of rows and then the number of columns. \
The rows follow, with * for a live cell and . for a dead cell. \
By default, every cell beyond the edges is dead. \
One step turns the board on the left into the board on the right:";

const KATA_EXAMPLE: &str = "\
Generation 1:        Generation 2:
4 8                  4 8
........             ........
....*...             ...**...
...**...             ...**...
........             ........";

#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
}

impl Document {
    /// Prints this document on standard output. `description` opens the man page, and has a blank
    /// line between its paragraphs.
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
    // A flag that is hidden from `-h` would get an empty entry.
    let mut command = command.mut_args(|arg| arg.hide_short_help(false));
    command.build();
    let usages = [&command].into_iter().chain(command.get_subcommands()).map(usage);
    let man = Man::new(command.clone().override_usage(Vec::from_iter(usages).join("\n")));

    let out = &mut io::stdout();
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    description_section(description).to_writer(out)?;
    man.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        subcommand_section(subcommand).to_writer(out)?;
    }
    kata_section().to_writer(out)?;
    let end_of_help = command.get_after_long_help().or(command.get_after_help());
    sections_of_help(&end_of_help.map(ToString::to_string).unwrap_or_default()).to_writer(out)
}

/// Returns a line such as `gol [OPTIONS] [FILE]`.
fn usage(command: &Command) -> String {
    command.clone().render_usage().to_string().replace("Usage: ", "")
}

fn description_section(description: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["DESCRIPTION"]);
    for paragraph in paragraphs(description).into_iter().chain([GAME.to_owned()]) {
        roff.control("PP", []).text([roman(paragraph)]);
    }
    roff
}

/// Lists the arguments of a subcommand, which has no man page of its own.
fn subcommand_section(subcommand: &Command) -> Roff {
    let mut roff = Roff::new();
    let title = format!("ARGUMENTS OF {}", subcommand.get_bin_name().unwrap_or_default());
    roff.control("SH", [title.to_uppercase().as_str()]);
    for arg in subcommand.get_positionals() {
        let mut help = arg.get_help().map(ToString::to_string).unwrap_or_default();
        if let [default] = arg.get_default_values() {
            help += &format!(" [default: {}]", default.display());
        }
        roff.control("TP", []).text([bold(arg.to_string())]).text([roman(help)]);
    }
    roff
}

fn kata_section() -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["THE KATA FORMAT"]).text([roman(KATA_FORMAT)]);
    roff.control("IP", []).control("nf", []).text([roman(KATA_EXAMPLE)]).control("fi", []);
    roff
}

/// Makes a section of each paragraph at the end of `--help`. A paragraph starts with a title and a
/// colon, such as `Examples:`. A line in two columns becomes an entry of a list.
fn sections_of_help(help: &str) -> Roff {
    let mut roff = Roff::new();
    for (title, body) in paragraphs(help).iter().filter_map(|paragraph| paragraph.split_once(':')) {
        roff.control("SH", [title.to_uppercase().as_str()]);
        for line in body.trim().lines().map(str::trim) {
            match line.split_once("  ") {
                Some((term, meaning)) => {
                    roff.control("TP", []).text([bold(term)]).text([roman(meaning.trim())])
                }
                None => roff.text([roman(line)]),
            };
        }
    }
    roff
}

/// Splits text at its blank lines. A text file that was checked out on Windows may have CRLF.
fn paragraphs(text: &str) -> Vec<String> {
    text.replace('\r', "").trim_end().split("\n\n").map(String::from).collect()
}
