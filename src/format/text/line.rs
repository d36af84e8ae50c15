//! One line of text, without the markup that word processors, chat programs and web pages add.

use crate::board::is_invisible;
use crate::error::{Error, NoMemory, Place};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub blank_lines_above: u64,
    /// If a long line was cut into pieces, this is the number of its bytes before this piece.
    pub skipped: u64,
    pub whole: &'a str,
    /// The line without indentation, trailing spaces or markup.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(number: u64, blank_lines_above: u64, whole: &'a str) -> Self {
        Self { number, blank_lines_above, skipped: 0, whole, text: without_markup(whole) }
    }

    /// Returns the first word, and what follows it.
    pub fn tag(&self) -> (&'a str, &'a str) {
        let end = self.text.find([' ', '\t']).unwrap_or(self.text.len());
        let (tag, rest) = self.text.split_at(end);
        (tag, rest.trim_start())
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.whole.as_ptr().addr())
    }

    /// Returns the place where `part` starts. If `part` is not a slice of this line, this returns
    /// the end of the line.
    pub fn place(&self, part: &str) -> Place {
        let (before, after) =
            self.whole.split_at_checked(self.offset(part)).unwrap_or((self.whole, ""));
        let mut place = Place::new(self.number, before, after);
        place.column += self.skipped;
        place
    }

    pub fn start(&self) -> Place {
        self.place(self.text)
    }

    pub fn end(&self) -> Place {
        self.place(&self.text[self.text.len()..])
    }

    /// Returns the text together with the `blank` characters on both sides of it, for a board in
    /// which those may be cells. `blank` is a space or a tab. Spaces between such tabs are
    /// included.
    pub fn with_margins(&self, blank: char) -> &'a str {
        let is_margin = |c| c == ' ' || c == blank;
        let (before, after) = (self.prefix(), &self.whole[self.indentation() + self.text.len()..]);
        let left =
            before[before.trim_end_matches(is_margin).len()..].trim_start_matches(|c| c != blank);
        let right = after[..after.len() - after.trim_start_matches(is_margin).len()]
            .trim_end_matches(|c| c != blank);
        &self.whole[before.len() - left.len()..before.len() + self.text.len() + right.len()]
    }

    /// Returns the indentation, quotation marks and tags before the text.
    pub fn prefix(&self) -> &'a str {
        &self.whole[..self.indentation()]
    }

    pub fn indentation(&self) -> usize {
        self.offset(self.text)
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::invalid(cause).at(self.start())
    }

    /// Returns an error that points at the first character of `rest`, which is a slice of this
    /// line.
    pub fn unexpected(&self, rest: &str) -> Error {
        let cause = match rest.chars().next() {
            Some(character) => format!("unexpected character `{character}`"),
            None => "the line ends too soon".to_owned(),
        };
        Error::invalid(cause).at(self.place(rest))
    }
}

/// The white space at the end of a blank line or of a prefix, which may stand for dead cells.
#[derive(Clone, Copy)]
pub struct Blank {
    /// The spaces after the last tab.
    pub spaces: u32,
    pub tabs: u32,
}

impl Blank {
    pub fn of(text: &str) -> Self {
        let white_space = &text[text.trim_end_matches([' ', '\t']).len()..];
        let spaces = text.len() - text.trim_end_matches(' ').len();
        Self { spaces: spaces as u32, tabs: white_space.matches('\t').count() as u32 }
    }

    /// Returns the number of tabs if `tabs` is set, and otherwise of spaces.
    pub fn count(self, tabs: bool) -> usize {
        (if tabs { self.tabs } else { self.spaces }) as usize
    }

    pub fn to_text(self) -> String {
        "\t".repeat(self.count(true)) + &" ".repeat(self.count(false))
    }
}

/// Returns a line without its indentation, `>` quoting and tags such as `<br>`. A Markdown code
/// fence becomes an empty string.
fn without_markup(line: &str) -> &str {
    let mut text = line.trim_start_matches([' ', '\t', '>']).trim_ascii_end();
    while let Some(inner) = without_a_tag(text) {
        text = inner.trim_ascii();
    }
    let language = text.strip_prefix("```").or_else(|| text.strip_prefix("~~~"));
    let is_fence = language.is_some_and(|language| language.chars().all(char::is_alphabetic));
    if is_fence { &text[..0] } else { text }
}

fn without_a_tag(text: &str) -> Option<&str> {
    const HTML: [&str; 9] =
        ["<br>", "<br/>", "<br />", "<pre>", "</pre>", "<code>", "</code>", "<p>", "</p>"];
    const FORUMS: [&str; 4] = ["[code]", "[/code]", "[CODE]", "[/CODE]"];
    if !text.starts_with(['<', '[']) && !text.ends_with(['>', ']']) {
        return None;
    }
    HTML.iter()
        .chain(&FORUMS)
        .find_map(|tag| text.strip_prefix(tag).or_else(|| text.strip_suffix(tag)))
}

/// Copies a line into `clean`. Invisible characters are dropped, and `&nbsp;` and all white space
/// other than tabs become ordinary spaces.
pub fn clean(line: &str, clean: &mut String) -> Result<(), NoMemory> {
    clean.clear();
    clean.try_reserve(line.len())?;
    // This check has no branches, so that the compiler can vectorise it.
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b'&');
    if line.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        clean.push_str(line);
        return Ok(());
    }
    for (index, piece) in line.split("&nbsp;").enumerate() {
        if index > 0 {
            clean.push(' ');
        }
        clean.extend(piece.chars().filter_map(visible));
    }
    Ok(())
}

fn visible(character: char) -> Option<char> {
    match character {
        '\t' => Some('\t'),
        _ if is_invisible(character) => None,
        space if space.is_whitespace() => Some(' '),
        other => Some(other),
    }
}
