//! Lines of text, without the markup that word processors, chat programs and web pages add.

use std::borrow::Cow;

use nom::Offset;

use crate::board::is_invisible;
use crate::error::{Error, NoMemory, Place, Result};

const SAVE_AS_TEXT: &str = "save the board as plain text in UTF-8";

pub fn binary_file() -> Error {
    Error::invalid(
        "this is a binary file, or UTF-16 without a byte-order mark: it holds a NUL byte",
    )
    .advise(SAVE_AS_TEXT)
}

/// Returns the text of some lines, the first of which has the number `first_line`.
///
/// A byte that is not UTF-8 becomes `�`, and invisible characters are dropped. `&nbsp;` and unusual
/// kinds of space become ordinary spaces. Fails if the bytes are not plain text.
pub fn clean(bytes: &[u8], first_line: u64) -> Result<Cow<'_, str>> {
    const WORD_PROCESSORS_LINE_ENDS: [char; 4] = ['\x0b', '\u{85}', '\u{2028}', '\u{2029}'];
    if is_clean(bytes)
        && let Ok(text) = str::from_utf8(bytes)
    {
        return Ok(text.into());
    }
    let text = &*String::from_utf8_lossy(bytes);
    let place = |offset| Text { first_line, text }.place(offset);
    if let Some(offset) = text.find('\0') {
        return Err(binary_file().at(place(offset)));
    } else if let Some(offset) = text.find(WORD_PROCESSORS_LINE_ENDS) {
        let error = Error::invalid("this is a line end that only word processors use");
        return Err(error.advise(SAVE_AS_TEXT).at(place(offset)));
    }
    let visible = text.chars().filter(|&character| !is_invisible(character));
    let spaced = visible.map(|c| if c.is_whitespace() && c != '\n' && c != '\t' { ' ' } else { c });
    Ok(spaced.collect::<String>().replace("&nbsp;", " ").into())
}

/// Whether the bytes are ASCII that needs no cleaning.
pub fn is_clean(bytes: &[u8]) -> bool {
    // This check has no branches, so that the compiler can vectorise it.
    let is_plain =
        |byte| (b' '..=b'~').contains(&byte) & (byte != b'&') | (byte == b'\n') | (byte == b'\t');
    bytes.iter().fold(true, |all, &byte| all & is_plain(byte))
}

/// Consecutive lines of an input.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// The number of the first line.
    pub first_line: u64,
    pub text: &'a str,
}

impl<'a> Text<'a> {
    /// Returns every line, including the blank ones.
    pub fn lines(self) -> Result<Vec<Line<'a>>, NoMemory> {
        let unended =
            Some(self.text.len()).filter(|_| !self.text.is_empty() && !self.text.ends_with('\n'));
        let (mut lines, mut start) = (Vec::new(), 0);
        for end in memchr::memchr_iter(b'\n', self.text.as_bytes()).chain(unended) {
            let whole = &self.text[start..end];
            lines.try_reserve(1)?;
            lines.push(Line::new(self.first_line + lines.len() as u64, whole));
            start = end + 1;
        }
        Ok(lines)
    }

    /// Returns the place that is `offset` bytes into the text.
    pub fn place(self, offset: usize) -> Place {
        let start = (0..=offset).rfind(|&start| self.text.is_char_boundary(start)).unwrap_or(0);
        let (before, after) = self.text.split_at(start);
        let number = self.first_line + before.matches('\n').count() as u64;
        let [before, after] = [before.rsplit('\n').next(), after.split('\n').next()];
        Place::new(number, before.unwrap_or_default(), after.unwrap_or_default())
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub whole: &'a str,
    /// The line without indentation, trailing spaces or markup. It is a slice of `whole`.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(number: u64, whole: &'a str) -> Self {
        Self { number, whole, text: without_markup(whole) }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// Returns the first word, and what follows it.
    pub fn tag(&self) -> (&'a str, &'a str) {
        let end = self.text.find([' ', '\t']).unwrap_or(self.text.len());
        let (tag, rest) = self.text.split_at(end);
        (tag, rest.trim_start())
    }

    /// Returns the indentation, quotation marks and tags before the text.
    pub fn prefix(&self) -> &'a str {
        &self.whole[..self.whole.offset(self.text)]
    }

    /// Returns the line with the `blank` characters on both sides of its text, for a board in which
    /// those are cells. `blank` is a space or a tab.
    pub fn with_margins(self, blank: char) -> Self {
        let start = self.prefix().trim_end_matches(blank).len();
        let after = &self.whole[self.prefix().len() + self.text.len()..];
        let end = self.whole.len() - after.trim_start_matches(blank).len();
        Self { text: &self.whole[start..end], ..self }
    }

    /// Returns the place where `part` starts. If `part` is not a slice of this line, this returns
    /// the end of the line.
    pub fn place(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr().wrapping_sub(self.whole.as_ptr().addr());
        let (before, after) = self.whole.split_at_checked(offset).unwrap_or((self.whole, ""));
        Place::new(self.number, before, after)
    }

    pub fn start(&self) -> Place {
        self.place(self.text)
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
