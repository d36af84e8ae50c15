//! One line of text, with what word processors, chat programs and web pages add taken off.

use crate::error::{Error, NoMemory, Place};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub blank_lines_above: u64,
    pub whole: &'a str,
    /// The line without indentation, trailing spaces or markup.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(number: u64, blank_lines_above: u64, whole: &'a str) -> Self {
        Self { number, blank_lines_above, whole, text: unwrapped(whole) }
    }

    /// The first word, and what follows it.
    pub fn tag(&self) -> (&'a str, &'a str) {
        let (tag, rest) =
            self.text.split_at(self.text.find([' ', '\t']).unwrap_or(self.text.len()));
        (tag, rest.trim_start())
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.whole.as_ptr().addr())
    }

    /// The place where `part`, a slice of this line, starts. Any other text is at the line's end.
    pub fn place(&self, part: &str) -> Place {
        let (before, after) =
            self.whole.split_at_checked(self.offset(part)).unwrap_or((self.whole, ""));
        Place::new(self.number, before, after)
    }

    pub fn start(&self) -> Place {
        self.place(self.text)
    }

    pub fn end(&self) -> Place {
        self.place(&self.text[self.text.len()..])
    }

    pub fn indentation(&self) -> usize {
        self.offset(self.text)
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::invalid(cause).at(self.start())
    }

    /// Blames the first character of `rest`, a slice of this line.
    pub fn unexpected(&self, rest: &str) -> Error {
        let cause = match rest.chars().next() {
            Some(character) => format!("unexpected character `{character}`"),
            None => "the line ends too soon".to_owned(),
        };
        Error::invalid(cause).at(self.place(rest))
    }
}

fn unwrapped(line: &str) -> &str {
    const TAGS: [&str; 9] =
        ["<br>", "<br/>", "<br />", "<pre>", "</pre>", "<code>", "</code>", "<p>", "</p>"];
    let mut text = line.trim_start_matches([' ', '\t', '>']).trim_ascii_end();
    let untagged = |text| {
        let text: &str = text;
        TAGS.iter().find_map(|tag| text.strip_prefix(tag).or_else(|| text.strip_suffix(tag)))
    };
    while (text.starts_with('<') || text.ends_with('>'))
        && let Some(inner) = untagged(text)
    {
        text = inner.trim_ascii();
    }
    let is_fence = |fence| {
        text.strip_prefix(fence).is_some_and(|language| language.chars().all(char::is_alphabetic))
    };
    if is_fence("```") || is_fence("~~~") { &text[..0] } else { text }
}

/// Decodes UTF-8, or failing that Windows-1252, with one kind of space and nothing invisible.
pub fn clean(bytes: &[u8], text: &mut String) -> Result<(), NoMemory> {
    text.clear();
    if bytes.iter().fold(true, |plain, &byte| plain & matches!(byte, b' '..=b'%' | b'\''..=b'~'))
        && let Ok(ascii) = str::from_utf8(bytes)
    {
        text.try_reserve(ascii.len())?;
        text.push_str(ascii);
        return Ok(());
    }
    let mut push = |character: char| {
        text.try_reserve(character.len_utf8()).map(|()| text.extend(plain(character)))
    };
    match str::from_utf8(bytes) {
        Ok(utf8) => utf8.split("&nbsp;").enumerate().try_for_each(|(index, piece)| {
            (index > 0).then_some(' ').into_iter().chain(piece.chars()).try_for_each(&mut push)
        }),
        Err(_) => bytes.chunks(4096).try_for_each(|chunk| {
            let (legacy, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk);
            legacy.chars().try_for_each(&mut push)
        }),
    }?;
    Ok(())
}

fn plain(character: char) -> Option<char> {
    const END_OF_FILE_IN_DOS: char = '\x1a';
    match character {
        '\t' => Some('\t'),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | END_OF_FILE_IN_DOS => None,
        space if space.is_whitespace() => Some(' '),
        other => Some(other),
    }
}
