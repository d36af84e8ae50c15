//! Putting numbers, and text from a file, into a message.

/// Returns `text`, cut after this many characters and then ended with `…`.
pub fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Returns a number with its noun, such as `1 row` or `2 rows`.
pub fn plural(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Returns `text` in backquotes, shortened to fit a message of one line.
pub fn quote(text: &str) -> String {
    const CHARACTERS: usize = 60;
    format!("`{}`", shorten(text, CHARACTERS))
}
