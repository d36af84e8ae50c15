//! Putting text from a file into a message.

/// At most `characters` of `text`, for quoting in a message.
pub fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "1 row", "2 rows".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `text` in backquotes, cut to what fits a message of one line.
pub fn quote(text: &str) -> String {
    const CHARACTERS: usize = 60;
    format!("`{}`", shorten(text, CHARACTERS))
}
