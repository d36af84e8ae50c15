//! What to do about a failure, in terms of this program's flags. No advice may destroy a file.

use life_step::{Format, Remedy};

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
            format!("several boards can only be stepped and written as kata or RLE; {help}")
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
