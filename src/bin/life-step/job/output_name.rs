//! Refuses a name for `-o` that promises other content, or that belongs to an input.
//!
//! The one input that may be replaced is FILE, by its own board. Whether that loses anything is
//! checked when the board has been read.

use std::path::Path;

use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::files::{is_same_file, is_standard};

use super::task::Task;
use crate::args::{Args, FormatChoice, Picture, Target};

/// Well-known extensions of pictures, archives, documents and data that we cannot write.
const FOREIGN_EXTENSIONS: &str = "svg jpg jpeg bmp webp avif heic tif tiff ico pbm pgm ppm pdf mp4 webm avi mov \
    zip tar tgz 7z rar xz bz2 zst doc docx odt rtf html htm xml yaml yml toml jsonl \
    npy npz mat xls xlsx ods parquet mcl";

pub fn refuse(args: &Args, task: Task) -> Result<()> {
    refuse_other_content(args, task)?;
    let Some(output) = &args.output else { return Ok(()) };
    let loses_an_input = if args.first_file().is_some_and(|file| is_the_output(args, file)) {
        // FILE may be replaced by its whole board, even if `--place` names it too.
        !matches!(task, Task::Write(_)) || args.crop.is_some()
    } else {
        let placed = args.place.iter().map(|placement| &placement.path);
        args.more_files
            .iter()
            .chain(&args.check)
            .chain(placed)
            .any(|path| is_the_output(args, path))
    };
    if loses_an_input {
        let cause =
            format!("`{}` is an input, and replacing it would lose what it holds", name_of(output));
        return Err(Failure::new(cause, "give -o a new name"));
    }
    Ok(())
}

/// Whether `-o` would replace the ordinary file that `input` names.
pub fn is_the_output(args: &Args, input: &Path) -> bool {
    let input = if is_standard(input) { Path::new("/dev/stdin") } else { input };
    let output = args.output.as_deref().filter(|output| !is_standard(output));
    output.is_some_and(|output| output.is_file() && is_same_file(input, output))
}

fn refuse_other_content(args: &Args, task: Task) -> Result<()> {
    let Some(extension) = args.output_extension() else { return Ok(()) };
    let is_foreign =
        FOREIGN_EXTENSIONS.split_whitespace().any(|foreign| foreign == extension.usual());
    if !is_foreign && Target::of_extension(extension.usual()).is_none() {
        return Ok(());
    }
    let (content, ending) = match task {
        Task::Write(FormatChoice::AsRead) => ("a board as text".to_owned(), "txt"),
        Task::Write(FormatChoice::Exactly(format) | FormatChoice::WithExtensionOf(format)) => {
            (format.to_string(), format.extension().unwrap_or("txt"))
        }
        Task::Draw(Picture::Png) => ("a PNG".to_owned(), "png"),
        Task::Draw(Picture::Gif) => ("a GIF".to_owned(), "gif"),
        Task::Stats | Task::Identify | Task::Census => ("a table".to_owned(), "csv"),
        Task::Check(_) if args.stats => ("a table".to_owned(), "csv"),
        Task::Check(_) | Task::Explain | Task::FindCycle => ("a report in words".to_owned(), "txt"),
    };
    if ending == extension.usual() {
        return Ok(());
    }
    let wants_marks = matches!(task, Task::Check(_)) && extension.usual() == "csv";
    let or_stats = if wants_marks { "add --stats for a table, or " } else { "" };
    Err(Failure::usage(format!(
        "the output is {content}, so it cannot make a .{} file; {or_stats}give -o a name that ends in .{ending}",
        extension.0
    )))
}
