//! What to do about a failure, in terms of this program's flags. No advice may destroy a file.

use std::path::Path;

use life_step::{Format, Remedy};

use crate::args::Args;
use crate::common::failure::name_of;
use crate::common::values;

/// What someone who gave several files may have meant.
pub fn for_more_files(args: &Args) -> String {
    let mut files = args.file.iter().chain(&args.more_files);
    if let Some(steps) = files.find_map(|file| as_steps(file)) {
        return format!("to take {steps} steps, use -n {steps}");
    }
    if let Some(answer) = &args.check {
        let folder = answer.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = name_of(folder.unwrap_or(Path::new(".")));
        return format!("to judge every answer in a folder, name the folder: --check {folder}/");
    }
    // The name must be that of no file, and mean the same if it is pasted into a shell.
    let is_plain = |c: char| c.is_alphanumeric() || "._/".contains(c) || c == '-';
    match &args.more_files[..] {
        [new] if args.output.is_none() && new.symlink_metadata().is_err() => match new.to_str() {
            Some(new) if new.chars().all(is_plain) && !new.starts_with('-') => {
                format!("to write to `{new}`, use -o {new}")
            }
            _ => "to write to a new file, put -o before its name".to_owned(),
        },
        _ => "step each in a loop, or join kata boards with `cat`".to_owned(),
    }
}

/// The text of a path that is no file, but a number.
pub fn as_steps(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| values::count(text).is_ok() && path.symlink_metadata().is_err())
}

/// What to add to advice that turns the output into a picture or a report: -o may name a board.
pub fn about_output(has_output_file: bool) -> &'static str {
    if has_output_file { ", and give -o a new name" } else { "" }
}

/// The library's help for an error that has a remedy.
pub fn advice(remedy: Remedy, help: &str) -> Option<String> {
    Some(match remedy {
        Remedy::FillInput => {
            "`life-step f > f` empties f before it is read; `life-step f -o f` does not".to_owned()
        }
        Remedy::ReadEachBoard => {
            format!("several boards can only be stepped and written as kata; {help}")
        }
        Remedy::ReadAs(Format::Cells) => format!("{help}, except with `--from cells`"),
        Remedy::NameCharacters => format!("{help}, or name the two with `--chars DEADLIVE`"),
        Remedy::ReadAs(Format::Life106) => format!("{help} with `--from life106`"),
        Remedy::ReadAs(format) => format!("read it with `--from {format}`"),
        Remedy::WriteAs(format) => {
            format!("write it with `--to {format}`, which holds a pattern of any size")
        }
        Remedy::MakeFinite => format!("{help}: use `--pad`, `--size`, or `--edges dead` or `wrap`"),
        Remedy::MakeOpen => format!("{help}, or `--edges open`"),
        Remedy::ReplaceEdges => format!("{help} with `--edges dead`, `wrap` or `open`"),
        Remedy::AllowMoreMemory => format!("{help} with `--max-memory`"),
        // Here a rule may have a suffix.
        Remedy::SeparateEdges => return None,
        // Rust asks for this arm because the enum may grow. Clippy fails if it ever has.
        _ => return None,
    })
}
