//! Turns the library's help into advice that names a flag. No advice may destroy a file.

use crate::{Error, Format, Remedy};

/// The flags that advice may name.
#[derive(Clone, Copy)]
pub enum Flags {
    /// `--rule`, `--edges` and `--chars`, which all three programs have.
    Shared,
    OfLifeStep,
}

/// Returns the help of an error, reworded to name one of `flags` if that flag is a remedy. Returns
/// `None` if there is no help.
pub fn help_for(error: &Error, flags: Flags) -> Option<String> {
    let advice = error.remedy().and_then(|remedy| advice(remedy, error.help(), flags));
    advice.or(error.help().map(String::from))
}

fn advice(remedy: Remedy, help: Option<&str>, flags: Flags) -> Option<String> {
    let help = help.unwrap_or_default();
    Some(match (remedy, flags) {
        (Remedy::NameCharacters, _) => format!("{help}, or name the two with `--chars DEADLIVE`"),
        (Remedy::MakeOpen, _) => format!("{help}, or `--edges open`"),
        (Remedy::ReplaceEdges, _) => format!("{help} with `--edges dead`, `wrap` or `open`"),
        (Remedy::ReplaceRule, _) => format!("{help} with `--rule`"),
        (Remedy::MakeFinite, Flags::Shared) => format!("{help}: use `--edges dead` or `wrap`"),
        // The other remedies need a flag that only `life-step` has.
        (_, Flags::Shared) => return None,
        (Remedy::MakeFinite, _) => {
            format!("{help}: use `--pad`, `--size`, or `--edges dead` or `wrap`")
        }
        (Remedy::FillInput, _) => {
            "`life-step f > f` empties f before it is read; `life-step f -o f` does not".to_owned()
        }
        (Remedy::ReadEachBoard, _) => {
            format!("several boards can only be stepped and written as kata or RLE; {help}")
        }
        (Remedy::TakeSteps(steps), _) => format!("{help}, and use `-n {steps}`"),
        (Remedy::ReadAs(Format::Cells), _) => format!("{help} with `--from cells --edges dead`"),
        (Remedy::ReadAs(Format::Life106), _) => format!("{help} with `--from life106`"),
        (Remedy::ReadAs(format), _) => format!("read it with `--from {format}`"),
        (Remedy::WriteAs(format), _) => format!("{help}: use `--to {format}`"),
        (Remedy::AllowMoreMemory, _) => format!("{help} with `--max-memory`"),
    })
}
