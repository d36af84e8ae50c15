//! The tip that follows an unknown flag.
//!
//! Clap suggests any flag that has enough of the same letters, such as `--generate` for
//! `--generations`. We look up the names that people often guess, and otherwise keep clap's
//! suggestion only if the unknown flag looks like a typing mistake.

use clap::Command;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

const STEPS: &str = "g gen gens generation generations iter iters iterations ticks turns rounds times max-steps num-steps";
const SIDES: &str = "rows cols columns width height size";

/// Each entry has the guessed names, the id of the argument that the tip needs, and the tip. A
/// program gives the first tip whose argument it has.
const GUESSES: &[(&str, &str, &str)] = &[
    (STEPS, "steps", "to set the number of steps, use '-n N'"),
    (STEPS, "generations", "to set the number of steps, use '-n N'"),
    (SIDES, "size", "to set the size of the board, use '--size ROWSxCOLS'"),
    (SIDES, "random", "to set the size of a random board, use '--random ROWSxCOLS'"),
    ("wrap torus toroidal", "edges", "for edges that wrap around, use '--edges wrap'"),
    ("border borders boundary", "edges", "to choose the edges, use '--edges'"),
    ("live alive dead", "chars", "to name the characters of the cells, use '--chars DEADLIVE'"),
    ("i f in input file", "file", "give the name of the input file without a flag"),
    ("out outfile save", "output", "to write to a file, use '-o FILE'"),
    ("random-seed", "seed", "to get the same random board every time, use '--seed S'"),
    ("count population", "every", "to count the live cells, use '--stats'"),
    (
        "format output-format input-format json csv rle",
        "to",
        "use '--to FORMAT' for the output, or '--from FORMAT' for the input",
    ),
    ("format", "like", "to choose the format of the boards, use '--like'"),
    ("speed delay interval", "fps", "to set the speed of an animation, use '--fps F'"),
    ("cycle period", "find_cycle", "to find when the board repeats, use '--find-cycle'"),
    ("verify compare expected test", "check", "to check an answer, use '--check FILE'"),
    ("silent", "quiet", "to hide warnings, use '--quiet'"),
];

/// Replaces clap's tips about an unknown flag with ours. Any other error is returned as it is.
pub fn improve(mut error: Error, mut command: Command) -> Error {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if error.kind() != ErrorKind::UnknownArgument || !flag.starts_with('-') {
        return error;
    }
    let name = flag.trim_start_matches('-');
    // This tip says how to pass the flag as a file name, which is seldom what was meant.
    error.remove(ContextKind::Suggested);
    let similar = error.remove(ContextKind::SuggestedArg);
    if let Some(tip) = tip_for_guess(name, &command) {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    } else if let Some(similar) = similar.filter(|flag| is_mistyped(name, &flag.to_string())) {
        error.insert(ContextKind::SuggestedArg, similar);
    }
    // Clap's usage line would still show the flag that clap suggested.
    error.insert(ContextKind::Usage, ContextValue::StyledStr(command.render_usage()));
    error
}

/// Returns the tip for a name such as `wrap`, or `None` if this program has no flag for that job.
fn tip_for_guess(name: &str, command: &Command) -> Option<&'static str> {
    let (_, _, tip) = GUESSES.iter().find(|(names, id, _)| {
        names.split(' ').any(|guess| guess == name)
            && command.get_arguments().any(|arg| arg.get_id() == id)
    })?;
    Some(tip)
}

/// Whether `name` is the start of `flag`, or is spelled almost like it, as `chek` is for `--check`.
fn is_mistyped(name: &str, flag: &str) -> bool {
    /// With more mistakes than one in this many letters, unrelated words start to match.
    const LETTERS_PER_MISTAKE: usize = 4;
    let flag = flag.trim_start_matches('-');
    flag.starts_with(name) || strsim::osa_distance(name, flag) <= flag.len() / LETTERS_PER_MISTAKE
}
