//! What a board loses or gains in the format that it is written in, and what a name promises.

use life_step::{Board, Edges, Feature, Format, Region, Rule};

use life_step::cli::failure::say;
use life_step::cli::source::BoardFlags;

/// Speaks only of what the input file stated: the user knows what they asked for themselves.
pub fn of_losses(board: &Board, format: Format, board_flags: BoardFlags) {
    let rule = board.rule();
    let edges = board.edges();
    let loses_rule =
        board_flags.rule.is_none() && rule != Rule::CONWAY && !format.holds(Feature::Rule);
    let loses_edges = !matches!(edges, Edges::Dead | Edges::Open)
        && !board_flags.has_edges()
        && !format.holds(Feature::Edges);
    let mut lost = Vec::from_iter(loses_rule.then(|| format!("the rule {rule}")));
    let mut flags = Vec::from_iter(loses_rule.then(|| format!("--rule {rule}")));
    if loses_edges && edges == Edges::Wrap {
        lost.push("the torus".to_owned());
        flags.push(format!("--edges {edges}"));
    } else if loses_edges && let Some(surface) = board.surface() {
        lost.push(format!("the {edges}"));
        flags = vec![format!("--rule '{rule}:{surface}'")];
    }
    if !lost.is_empty() {
        let lost = lost.join(" or ");
        let flags = flags.join(" ");
        say(&format!("warning: {format} cannot hold {lost}; give {flags} when you read it again"));
    }
}

/// These extensions choose no format, and a file that had one would not be what its name says.
pub fn of_extension(extension: &str, format: Format) {
    const PICTURES: [&str; 12] =
        ["svg", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "pbm", "pgm", "ppm", "pdf", "mp4"];
    const DATA: [&str; 11] =
        ["npy", "npz", "mat", "xls", "xlsx", "ods", "parquet", "xml", "html", "yaml", "yml"];
    let help = match extension {
        "csv" | "tsv" if format != Format::Csv => "`--to csv` writes a table",
        "json" if format != Format::Json => "`--to json` writes an array of rows",
        _ if PICTURES.contains(&extension) => {
            "`--to png` and `--to gif` draw pictures, in a file of their own"
        }
        _ if DATA.contains(&extension) => "`--to csv` and `--to json` write tables of cells",
        _ => return,
    };
    say(&format!("warning: the .{extension} file will hold {format}\n  = help: {help}"));
}

/// A grid says nothing of edges, so whoever drew it may not have meant any.
pub fn of_walls(board: &Board, format: Format) {
    let is_drawn = matches!(board.format(), Format::Grid | Format::Csv | Format::Json);
    if is_drawn && format.holds(Feature::Edges) {
        say(&format!(
            "warning: as {format}, this board keeps its size and its dead edges\n  \
             = help: `--edges open` puts it on the open plane, and `--edges dead` confirms them"
        ));
    }
}

/// Golly reads the positions of every format but macrocell as 32-bit numbers.
pub fn of_distance(board: &Board, format: Format) {
    if !format.holds(Feature::Position)
        || format == Format::Macrocell
        || board.edges() != Edges::Open
    {
        return;
    }
    let Region { top, left, bottom, right } = board.extent();
    if [top, left, bottom, right].into_iter().any(|index| i32::try_from(index).is_err()) {
        say(&format!(
            "warning: Golly would misplace this {format}, whose positions pass 32 bits\n  \
             = help: `--to mc` writes a file that it places rightly"
        ));
    }
}
