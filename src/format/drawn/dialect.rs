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
    /// Whether the size has the columns before the rows. This can be true only for a template,
    /// which copies the form of a sample file.
    pub is_width_first: bool,
    /// The indentation or the quotation marks that every line starts with.
    pub prefix: String,
    pub frame: Frame,
    /// The text between two cells.
    pub separator: String,
    /// The dead cell, and then the live cell.
    pub cells: [String; 2],
    /// The text after every row, such as a trailing space. It is empty except in a template.
    pub suffix: String,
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
    /// Whether there is a space between each `side` character and the cells, as in `| .*. |`.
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
            is_width_first: false,
            prefix: String::new(),
            frame: Frame::default(),
            separator: String::new(),
            cells: [dead.into(), live.into()],
            suffix: String::new(),
            line_end: "\n",
        }
    }

    /// Returns the dialect of the kata as we write it.
    pub fn kata() -> Self {
        Self {
            generation_line: Some(["Generation ", ":"].map(String::from)),
            size: Some(SizeSpelling::usual()),
            ..Self::bare('.', '*')
        }
    }

    /// Returns the lines that state this size, without their prefix and their line end.
    pub fn size_lines(&self, (rows, columns): (u64, u64)) -> Vec<String> {
        let (first, second) = if self.is_width_first { (columns, rows) } else { (rows, columns) };
        match &self.size {
            None => Vec::new(),
            Some(SizeSpelling::Square) if rows == columns => vec![first.to_string()],
            Some(SizeSpelling::Square) => vec![format!("{first} {second}")],
            Some(SizeSpelling::TwoLines) => vec![first.to_string(), second.to_string()],
            Some(SizeSpelling::Joined(sign)) => vec![format!("{first}{sign}{second}")],
        }
    }

    /// Returns the dialect with another spelling of the size, if this size would otherwise be read
    /// back as a row.
    pub fn unambiguous_for(mut self, size @ (_, columns): (u64, u64)) -> Self {
        // A lone `1` above a row of one cell would be read as another row.
        let is_joined = matches!(self.size, None | Some(SizeSpelling::Joined(_)));
        if size == (1, 1) && !is_joined {
            self.size = Some(SizeSpelling::usual());
        }
        // If the cells are digits, `2 2` could be a row of a board that is two cells wide.
        let is_cell = |character: char| self.cells.contains(&character.into());
        let is_like_a_row = |line: &String| {
            let cells = || line.chars().filter(|&character| character != ' ' || is_cell(' '));
            cells().all(is_cell) && cells().count() as u64 == columns
        };
        if self.size.is_some() && self.size_lines(size).iter().all(is_like_a_row) {
            let sign = if is_cell('x') { "X" } else { "x" };
            self.size = Some(SizeSpelling::Joined(sign.to_owned()));
        }
        self
    }
}

impl SizeSpelling {
    /// Returns the spelling of `4 8`.
    pub fn usual() -> Self {
        Self::Joined(" ".to_owned())
    }
}

impl Ruler {
    /// Returns the ruler that `text` is an example of, or `None` if the text is empty.
    pub fn like(text: &str) -> Option<Self> {
        let (left, right) = (text.chars().next()?, text.chars().next_back()?);
        Some(Self { left, middle: text.chars().nth(1).unwrap_or(left), right })
    }
}
