//! How a board is drawn, as data.

/// Everything that is needed to draw another board in the same way.
///
/// ```text
/// > Generation 1:      the prefix is `> `, and the generation line is ["Generation ", ":"]
/// > 2x3                the size is joined by `x`
/// > +-------+          the top of the frame
/// > | . * . |          the side is `|`, with padding; the separator is a space
/// > | * * . |          the cells are [".", "*"]
/// > +-------+          the bottom of the frame
/// ```
#[derive(Clone, Debug)]
pub struct Dialect {
    /// The text before and after the number, if there is a generation line.
    pub generation_line: Option<[String; 2]>,
    pub size: Option<SizeSpelling>,
    /// The indentation or the quotation marks that every line starts with.
    pub prefix: String,
    pub frame: Frame,
    /// What stands between two cells.
    pub separator: String,
    /// The dead cell, and then the live cell.
    pub cells: [String; 2],
    pub line_end: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SizeSpelling {
    /// One line, with this text between the rows and the columns.
    Joined(String),
    TwoLines,
    /// One number, for a square board.
    Square,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub top: Option<Ruler>,
    pub bottom: Option<Ruler>,
    /// The character at both ends of every row.
    pub side: Option<char>,
    /// Whether a space stands between each side and the cells.
    pub is_padded: bool,
}

/// A line such as `+---+`, of any length.
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    pub left: char,
    pub middle: char,
    pub right: char,
}

impl Dialect {
    /// Returns the dialect of bare rows in these two characters.
    pub fn bare(dead: char, live: char) -> Self {
        Self {
            generation_line: None,
            size: None,
            prefix: String::new(),
            frame: Frame::default(),
            separator: String::new(),
            cells: [dead.into(), live.into()],
            line_end: "\n",
        }
    }
}

impl Ruler {
    /// Returns the ruler that `text` is an example of, or `None` if the text is empty.
    pub fn like(text: &str) -> Option<Self> {
        let (left, right) = (text.chars().next()?, text.chars().next_back()?);
        Some(Self { left, middle: text.chars().nth(1).unwrap_or(left), right })
    }
}
