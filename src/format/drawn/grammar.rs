//! What a single line of a drawn board is, without regard to any other line.
//!
//! Each function gets the text of a line, without its indentation and its line end.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, opt, peek, recognize, rest, value, verify};
use nom::multi::{many0_count, many1_count, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{AsChar, IResult, Parser};

use super::alphabet::is_cell;
use crate::Characters;
use crate::format::facts;

/// The characters that can be the sides of a frame.
pub const SIDES: [char; 5] = ['|', '│', '┃', '║', '¦'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Generation,
    Comment,
    /// The top or the bottom of a frame, such as `+---+`. Some rulers could also be rows.
    Ruler,
    /// Words that are not marked as a comment, such as a title. They have at least two different
    /// letters that cannot be cells.
    Words,
    /// Anything else: a row of cells, a size line, or a mistake.
    Data,
}

pub fn classify(line: &str, chosen: Option<Characters>) -> Kind {
    let mut letters = line.chars().filter(|&c| c.is_alphabetic() && !is_cell(c));
    if line.is_empty() {
        Kind::Blank
    } else if is_drawn_in(chosen, line) {
        Kind::Data
    } else if generation_line(line).is_some() {
        Kind::Generation
    } else if is_ruler(line) {
        Kind::Ruler
    } else if line != "#" && is_row(line) {
        Kind::Data
    } else if line == "#" || comment(line).is_some() {
        Kind::Comment
    } else if letters.next().is_some_and(|first| letters.any(|other| other != first)) {
        Kind::Words
    } else {
        Kind::Data
    }
}

/// Returns the digits of a line such as `Generation 1:`, `=== gen 1,000 ===` or
/// `Generation 1, 3 alive`. Returns `None` if it is not a generation line.
pub fn generation_line(line: &str) -> Option<&str> {
    split_generation_line(line).map(|(digits, _)| digits)
}

/// Returns the digits of a generation line, and the [words](facts) at its end, which may be empty.
pub fn split_generation_line(line: &str) -> Option<(&str, &str)> {
    // A Markdown heading needs at least `##`, because a single `#` starts a comment.
    let markdown_heading = (tag("##"), any_of("# "));
    let word = alt((tag_no_case("generation"), tag_no_case("gen")));
    let before = (opt(markdown_heading), any_of("*_=-~─━═[( "), word, any_of(" \t.:：#="));
    let after = (many0_count((opt(tag(". ")), count)), any_of(" \t.,:：*_=-~─━═#])"));
    let words = verify(rest, |words: &str| words.is_empty() || facts::has_keyword(words));
    whole(line, (delimited(before, number, after), words))
}

/// Parses `1000` or `1,000`.
fn number(input: &str) -> IResult<&str, &str, ()> {
    let thousands = (one_of(",_"), take_while_m_n(3, 3, AsChar::is_dec_digit));
    recognize((digit1, many0_count(thousands))).parse(input)
}

/// Parses a count that a program prints, such as `, 3 alive`, `Population: 3` or ` of 10`.
fn count(input: &str) -> IResult<&str, (), ()> {
    const WORDS: [&str; 9] =
        ["population", "pop", "living", "live", "alive", "dead", "cells", "cell", "count"];
    let label = || many1_count(terminated(alt(WORDS.map(tag_no_case)), space0));
    let counted = alt((
        value((), (label(), any_of(":= "), number)),
        value((), (number, space0, label())),
        value((), (alt((tag_no_case("of"), tag("/"))), space0, number)),
    ));
    preceded(any_of(" \t,;:|-–—([])"), counted).parse(input)
}

/// Returns the digits of each number in a line such as `4 8`, `4x8`, `4, 8` or `4`. Returns `None`
/// if the line contains anything else.
pub fn size_line(line: &str) -> Option<Vec<&str>> {
    /// A longer line of digits is a row.
    const LONGEST: usize = 100;
    let sign = recognize((space0, one_of("xX×,"), space0));
    let numbers = separated_list1(alt((sign, space1)), digit1);
    if line.len() > LONGEST { None } else { whole(line, numbers) }
}

/// Returns the text of a comment such as `// a glider`, `# a glider` or `Population: 5`. Returns
/// `None` if the line is not a comment.
pub fn comment(line: &str) -> Option<&str> {
    // These marks start a comment only if words follow, because a mistyped row can start with any
    // of them.
    let mark = alt((is_a("#"), is_a(";"), tag("--"), tag("%"), tag("!")));
    let has_words = |text: &str| {
        !is_row(text)
            && (text.starts_with(' ') || text.chars().any(|c| c.is_alphanumeric() && !is_cell(c)))
    };
    let counts = recognize((many1_count(count), any_of(" .)]")));
    let comment = alt((
        preceded(alt((tag("//"), tag("/*"), tag("sep="))), rest),
        preceded(mark, verify(rest, has_words)),
        verify(counts, |text: &str| text.contains(char::is_alphabetic)),
    ));
    Some(whole(line, comment)?.trim_end_matches("*/").trim())
}

/// Whether a line could be the top or the bottom of a frame, or the border of a block of comments.
fn is_ruler(line: &str) -> bool {
    let line = line.strip_prefix("# ").filter(|rest| !rest.contains(' ')).unwrap_or(line);
    let is_stroke = |c: char| "+-=_~ ".contains(c) || ('─'..='╿').contains(&c);
    let is_banner = ['#', '*'].iter().any(|&stroke| line.chars().all(|c| c == stroke));
    let is_drawn = is_banner || (line.chars().all(is_stroke) && between_sides(line).is_none());
    is_drawn && line.chars().nth(2).is_some()
}

/// Returns the text between the two sides of a frame, as in `|.*.|`, or `None` if a side is
/// missing.
pub fn between_sides(line: &str) -> Option<&str> {
    line.strip_prefix(SIDES)?.strip_suffix(SIDES)
}

/// Whether a character can stand between or around the cells of a row.
pub fn is_punctuation(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '"' | '\\') || SIDES.contains(&character)
}

/// Whether a line has only cells and punctuation, as `.*.`, `| 0 1 |` and `True,False` have.
pub fn is_row(line: &str) -> bool {
    let mut words = line.split(is_punctuation);
    words.all(|word| word.chars().all(is_cell) || truth(word).is_some())
}

/// Whether a line has only spaces and the two characters that the user has chosen.
pub fn is_drawn_in(chosen: Option<Characters>, line: &str) -> bool {
    chosen.is_some_and(|chosen| line.chars().all(|c| chosen.has(c) || c == ' '))
}

/// Returns whether a number or a boolean, such as `1`, `1,0`, `1.000e+00` or `True`, means a live
/// cell. Returns `None` for any other text.
pub fn truth(word: &str) -> Option<bool> {
    // numpy prints `-0.` and `-0.0`. A bare `-0` is a row of two cells.
    let zero = alt((tag("0"), terminated(tag("-0"), peek(char('.')))));
    let digit = alt((value(false, zero), value(true, char('1'))));
    let decimals = alt(((char('.'), any_of("0")), (char(','), is_a("0"))));
    let exponent = (one_of("eE"), opt(one_of("+-")), is_a("0"));
    let number = terminated(digit, (opt(decimals), opt(exponent)));
    whole(word, alt((number, value(false, tag_no_case("false")), value(true, tag_no_case("true")))))
}

/// Parses any number of the characters in `set`, in any order.
fn any_of<'a>(set: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    take_while(move |character| set.contains(character))
}

/// Returns the output of `parser`, or `None` unless it accepts the whole line.
fn whole<'a, T>(line: &'a str, parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
    let (_, output) = all_consuming(parser).parse(line).ok()?;
    Some(output)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_the_grammar() {
        for line in ["Generation 12:", "gen: 12", "GENERATION #12.", "## **Gen = 12**", "Gen12"] {
            assert_eq!(generation_line(line), Some("12"), "{line}");
        }
        assert_eq!(generation_line("Gen 1,000_000:"), Some("1,000_000"));
        for line in ["Generation", "Generation -1:", "# Gen 1", "Gen 1,00", "Genes 1"] {
            assert_eq!(generation_line(line), None, "{line}");
        }
        for line in ["4 8", "4\t8", "4x8", "4 × 8", "4, 8"] {
            assert_eq!(size_line(line), Some(vec!["4", "8"]), "{line}");
        }
        assert_eq!(size_line("4 8 ?"), None);
        assert!(is_row(r". \*  …•") && !is_row(".?"));
    }
}
