//! The format of the output, as `--to` or the extension of `-o` names it.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_step::cli::losses::Losses;
use life_step::cli::source::BoardFlags;
use life_step::{Board, Feature, Format};

#[derive(Clone, Copy)]
pub enum Target {
    Text(FormatChoice),
    Picture(Picture),
}

#[derive(Clone, Copy)]
pub enum FormatChoice {
    AsRead,
    Exactly(Format),
    /// This format, unless the input's own format has the same extension.
    WithExtensionOf(Format),
}

#[derive(Clone, Copy)]
pub enum Picture {
    Png,
    Gif,
}

/// The extension of a file name, in lower case and before any `.gz`. For `a.RLE.gz` it is `rle`.
pub struct Extension(pub String);

impl Extension {
    pub fn of(path: &Path) -> Option<Self> {
        let name = if is_gzipped(path) { Path::new(path.file_stem()?) } else { path };
        Some(Self(name.extension()?.to_str()?.to_ascii_lowercase()))
    }

    pub fn has_tabs(&self) -> bool {
        self.0 == "tsv"
    }

    /// Returns the usual extension for the same content. That is `csv` for `tsv`, which is CSV with tabs.
    pub fn usual(&self) -> &str {
        if self.has_tabs() { "csv" } else { &self.0 }
    }
}

pub fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

impl Target {
    /// Returns the parser for the value of `--to`.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let names = Format::ALL.iter().map(Format::to_string).chain(["png".into(), "gif".into()]);
        PossibleValuesParser::new(names).try_map(|name| match Picture::named(&name) {
            Some(picture) => Ok(Self::Picture(picture)),
            None => name.parse().map(FormatChoice::Exactly).map(Self::Text),
        })
    }

    /// Returns the target that an extension such as `rle` chooses, or `None` if it chooses none.
    pub fn of_extension(extension: &str) -> Option<Self> {
        // If formats share an extension, choose the newest, which is the last in the list.
        match Format::ALL.iter().rfind(|format| format.extension() == Some(extension)) {
            Some(&format) => Some(Self::Text(FormatChoice::WithExtensionOf(format))),
            None => Picture::named(extension).map(Self::Picture),
        }
    }
}

impl FormatChoice {
    /// Returns the format in which to write a board that was read as `input`.
    pub fn for_input(self, input: Format) -> Format {
        match self {
            Self::AsRead => input,
            Self::WithExtensionOf(format) if format.extension() == input.extension() => input,
            Self::WithExtensionOf(format) | Self::Exactly(format) => format,
        }
    }

    /// Returns the format in which to write this board. The extension `.lif` chooses Life 1.05 where
    /// Life 1.06 would lose something that Life 1.05 holds.
    pub fn for_board(self, board: &Board) -> Format {
        let format = self.for_input(board.format());
        if !matches!(self, Self::WithExtensionOf(Format::Life106)) {
            return format;
        }
        let losses = Losses::of(board, format, BoardFlags::default(), false);
        if losses.comments || losses.rule || losses.edges { Format::Life105 } else { format }
    }
}

impl Picture {
    fn named(name: &str) -> Option<Self> {
        match name {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// Returns what goes between two boards, or `None` if the format holds only one. Only `--stats` can
/// read a series of grids or CSV again.
pub fn separator(format: Format) -> Option<&'static str> {
    if matches!(format, Format::Grid | Format::Csv) {
        Some("\n")
    } else {
        format.holds(Feature::SeveralBoards).then_some("")
    }
}
