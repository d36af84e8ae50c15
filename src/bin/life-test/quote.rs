//! Quotes what a program has printed. Control characters are escaped, so that they cannot affect the
//! terminal.

use std::ops::Range;

use life_step::cli::printable;

/// The maximum lines that are shown of a board or an output, which is about one screen.
const MAX_LINES: usize = 30;
const MAX_CHARACTERS: usize = 200;

/// Returns `title` followed by the first lines of `text`, or by the last lines if `shows_the_end`.
pub fn section(title: &str, text: &[u8], shows_the_end: bool) -> String {
    let text = String::from_utf8_lossy(text);
    let lines = text.lines().count();
    let left_out = lines.saturating_sub(MAX_LINES);
    let mut section = format!("\n{title}\n");
    for line in text
        .trim_start_matches('\u{feff}')
        .lines()
        .skip(if shows_the_end { left_out } else { 0 })
        .take(MAX_LINES)
    {
        section += &format!("    {}\n", excerpt(line, 0..MAX_CHARACTERS));
    }
    if left_out > 0 && !shows_the_end {
        section += &format!("    and {left_out} more lines\n");
    }
    section
}

/// Returns these columns of one of the program's lines, in a form that is safe to show.
pub fn excerpt(line: &str, Range { start, end }: Range<usize>) -> String {
    let shown: String = line.chars().take(end).skip(start).collect();
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), printable(&shown), dots(line.chars().nth(end).is_some()))
}

/// Returns the line of a program's standard error that names its error.
///
/// Languages put that line before or after a stack trace, but they do not indent it. Rust gives the
/// place in one line that ends in a colon, and the message in the next.
pub fn line_of_error(errors: &[u8]) -> Option<String> {
    const WORDS: [&str; 6] = ["error:", "error [", "error)", "exception", "panic", "assertion"];
    let text = String::from_utf8_lossy(errors);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let names_an_error = |line: &&str| {
        let has_word = |word| line.to_lowercase().contains(word);
        !line.starts_with(char::is_whitespace) && WORDS.into_iter().any(has_word)
    };
    let index = lines.iter().rposition(names_an_error).or(lines.len().checked_sub(1))?;
    let message = lines.get(index + 1).filter(|_| lines[index].ends_with(':'));
    Some(excerpt(message.unwrap_or(&lines[index]).trim(), 0..MAX_CHARACTERS))
}
