//! The library's help, in terms of this program's flags.

use life_step::Remedy;

/// Returns `help` reworded to name a flag, or `None` if `gol` has no flag for this remedy.
pub fn advice(remedy: Remedy, help: &str) -> Option<String> {
    match remedy {
        Remedy::MakeFinite => Some(format!("{help}: use `--edges dead` or `wrap`")),
        Remedy::NameCharacters => Some(format!("{help}, or name the two with `--chars DEADLIVE`")),
        Remedy::MakeOpen => Some(format!("{help}, or `--edges open`")),
        Remedy::ReplaceEdges => Some(format!("{help} with `--edges dead`, `wrap` or `open`")),
        Remedy::FillInput
        | Remedy::ReadEachBoard
        | Remedy::ReadAs(_)
        | Remedy::WriteAs(_)
        | Remedy::SeparateEdges
        | Remedy::AllowMoreMemory => None,
        // Rust asks for this arm because the enum may grow. Clippy fails if it ever has.
        _ => None,
    }
}
