//! Expands `*` and `?` in the names of input files, because the shells of Windows leave that to the program.
//!
//! The manual promises that only the names of input files are expanded. The `wild` crate would expand
//! every argument that arrives without quotes, and PowerShell removes the quotes of `--chars '.*'`.

use std::path::PathBuf;

use glob::{MatchOptions, glob_with};

use super::Args;

/// Returns the arguments with each FILE replaced by the files that it matches.
pub fn expand(mut args: Args) -> Args {
    let mut files = args.file.into_iter().chain(args.more_files).flat_map(matches);
    let mut answers = args.check.into_iter().flat_map(matches);
    args.file = files.next();
    args.check = answers.next();
    // As on Unix, the other answers count as further files, which gets the advice to name their folder.
    args.more_files = files.chain(answers).collect();
    args
}

/// Returns the matching files in the order of their names, or the name itself if there are none.
fn matches(name: PathBuf) -> Vec<PathBuf> {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let pattern = name.to_str().filter(|name| name.contains(['*', '?']));
    // On Windows a bracket is an ordinary character.
    let found = pattern.and_then(|name| glob_with(&name.replace('[', "[[]"), options).ok());
    let files: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
    if files.is_empty() { vec![name] } else { files }
}
