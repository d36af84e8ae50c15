//! What to do about a failure, in terms of this program's flags. No advice may destroy a file.

use life_step::{Format, Remedy};

/// Returns the words to append to advice that would turn the output into a picture or a report.
/// The file named by -o may hold a board, which following the advice would overwrite.
pub fn about_output(has_output_file: bool) -> &'static str {
    if has_output_file { ", and give -o a new name" } else { "" }
}

/// Returns `help` reworded to name this program's flags, or `None` to leave `help` as it is.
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
        // `--rule` accepts a suffix for the edges, so there is no other flag to suggest.
        Remedy::SeparateEdges => return None,
        // Rust asks for this arm because the enum may grow. Clippy fails if it ever has.
        _ => return None,
    })
}
