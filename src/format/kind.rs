//! The formats: what each is called, and what it can hold.

use std::fmt;

/// A file format. `docs/formats.md` defines each.
///
/// In `Display` and `FromStr`, the formats are named `kata`, `grid`, `rle`, `cells`, `life105`,
/// `life106`, `mc`, `csv` and `json`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A generation line, a size line, and rows of `.` and `*`.
    #[default]
    Kata,
    /// Rows with no generation line, in any two of the usual characters.
    Grid,
    /// Run-length encoding (`.rle`).
    Rle,
    /// Plaintext (`.cells`): `!` comments, and rows of `.` and `O`.
    Cells,
    /// Life 1.05 (`.lif`): blocks of rows.
    Life105,
    /// Life 1.06 (`.lif`): a list of coordinates.
    Life106,
    /// Macrocell (`.mc`): a quadtree, which holds patterns of any size.
    Macrocell,
    /// A table of cells, with commas, semicolons or tabs between them.
    Csv,
    /// An array of rows, each an array of cells.
    Json,
}

/// A kind of information that a [`Format`] may store in addition to the shape of the live cells.
/// See [`Format::holds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// The size of a finite board, dead margins included.
    Size,
    /// The position of a pattern on the open plane.
    Position,
    /// The generation counter.
    Generation,
    /// The rule, such as `B3/S23`.
    Rule,
    /// How the edges of a finite board behave, such as whether they wrap around.
    Edges,
    /// The pattern's name, its author, and other comments.
    Comments,
    /// Several boards in one file, one directly after another.
    SeveralBoards,
}

/// The name, the file extension and the features of one format.
struct Entry {
    name: &'static str,
    extension: Option<&'static str>,
    holds: &'static [Feature],
}

impl Format {
    /// Every format. A later release may have more.
    pub const ALL: &[Self] = &[
        Self::Kata,
        Self::Grid,
        Self::Rle,
        Self::Cells,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
        Self::Csv,
        Self::Json,
    ];

    fn entry(self) -> Entry {
        use Feature::{Comments, Edges, Generation, Position, Rule, SeveralBoards, Size};
        let (name, extension, holds): (_, _, &[_]) = match self {
            Self::Kata => ("kata", None, &[Size, Position, Generation, Rule, Edges, SeveralBoards]),
            Self::Grid => ("grid", None, &[Size, Position, Rule, Edges]),
            Self::Rle => (
                "rle",
                Some("rle"),
                &[Size, Position, Generation, Rule, Edges, Comments, SeveralBoards],
            ),
            Self::Cells => ("cells", Some("cells"), &[Size, Rule, Edges, Comments]),
            Self::Life105 => ("life105", Some("lif"), &[Size, Position, Rule, Edges, Comments]),
            Self::Life106 => ("life106", Some("lif"), &[Position]),
            Self::Macrocell => {
                ("mc", Some("mc"), &[Size, Position, Generation, Rule, Edges, Comments])
            }
            Self::Csv => ("csv", Some("csv"), &[Size]),
            Self::Json => ("json", Some("json"), &[Size]),
        };
        Entry { name, extension, holds }
    }

    /// Whether a board that is written in this format and read again keeps `feature`.
    pub fn holds(self, feature: Feature) -> bool {
        self.entry().holds.contains(&feature)
    }

    /// Returns the file extension that selects this format, without its dot, such as `rle`.
    ///
    /// Returns `None` for kata and grid, which no extension selects. Life 1.05 and Life 1.06 share
    /// `lif`.
    pub fn extension(self) -> Option<&'static str> {
        self.entry().extension
    }

    /// Returns the edges of a board whose file states none.
    pub(crate) fn usual_edges(self) -> crate::Edges {
        match self {
            Self::Kata | Self::Grid | Self::Csv | Self::Json => crate::Edges::Dead,
            Self::Rle | Self::Cells | Self::Life105 | Self::Life106 | Self::Macrocell => {
                crate::Edges::Open
            }
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.entry().name)
    }
}
