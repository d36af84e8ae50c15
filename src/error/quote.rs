//! Putting text from a file into a message.

use std::fmt::Display;

use super::{Error, Result};

/// The one of `all` that is displayed as `name`, or an error that lists them.
pub fn by_name<T: Copy + Display>(all: &[T], name: &str, what: &str) -> Result<T> {
    all.iter().copied().find(|one| one.to_string() == name).ok_or_else(|| {
        let names: Vec<String> = all.iter().map(T::to_string).collect();
        Error::invalid(format!("{} is not {what}", quote(name)))
            .advise(format!("write one of {}", names.join(", ")))
    })
}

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
