//! Refuses an argument that cannot be the input file, as in `life-step in.txt out.txt` or
//! `life-step 5`, and gives advice. Following the advice must never destroy a file.

use std::path::Path;

use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::values;

use crate::args::Args;

pub fn refuse(args: &Args) -> Result<()> {
    if !args.more_files.is_empty() && !args.identify && !args.census {
        return Err(Failure::usage(format!("only one FILE can be read; {}", advice(args))));
    }
    if let Some(steps) = args.file.as_deref().and_then(as_steps) {
        let help = format!("to take {steps} steps, use -n {steps}");
        return Err(Failure::new(format!("there is no file `{steps}`"), help));
    }
    Ok(())
}

/// Returns advice for someone who gave several files.
fn advice(args: &Args) -> String {
    let mut files = args.file.iter().chain(&args.more_files);
    if let Some(steps) = files.find_map(|file| as_steps(file)) {
        return format!("to take {steps} steps, use -n {steps}");
    }
    if let Some(answer) = &args.check {
        let holds_all =
            |folder: &&Path| args.more_files.iter().all(|file| file.starts_with(folder));
        let folder = answer.ancestors().skip(1).find(holds_all);
        let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        let folder = name_of(folder.unwrap_or(Path::new(".")));
        return format!("to judge every answer in a folder, name the folder: --check {folder}/");
    }
    // Suggest `-o NAME` only if no such file exists, and NAME is safe to paste into a shell.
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

/// Returns the text of a path if it is a number and no such file exists, as in `life-step 5`.
fn as_steps(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| values::count(text).is_ok() && path.symlink_metadata().is_err())
}
