//! Rewords the advice in the library's errors, so that it names the flags of `life-test`.

use life_step::Remedy;

/// Returns `help` reworded to name a flag, or `None` if `life-test` has no flag for this remedy.
pub fn advice(remedy: Remedy, help: &str) -> Option<String> {
    match remedy {
        Remedy::MakeFinite => Some(format!("{help}: use `--edges dead` or `wrap`")),
        Remedy::NameCharacters => Some(format!("{help}, or name the two with `--chars DEADLIVE`")),
        Remedy::FillInput
        | Remedy::ReadEachBoard
        | Remedy::ReadAs(_)
        | Remedy::WriteAs(_)
        | Remedy::MakeOpen
        | Remedy::ReplaceEdges
        | Remedy::SeparateEdges
        | Remedy::AllowMoreMemory => None,
        // Rust requires this arm because `Remedy` is non-exhaustive. Clippy fails if a variant is
        // missing from the list above.
        _ => None,
    }
}
