//! The grammar of the kata.
//!
//! ```text
//! kata            = { title line } board { board }
//! board           = generation line, [ size line ], row { row }
//!
//! generation line = ( "Generation" | "Gen" ) number [ ":" ]       Generation 1:
//! size line       = number ( spaces | "x" | "," ) number          4 8
//! row             = cell { [ spaces ] cell }                      ...**...
//! cell            = live | dead
//! title line      = any line that is no generation line and no row
//! ```
//!
//! Each kind of line has its parser below. They see a line without its indentation and its line
//! end, and never a blank one.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, opt, recognize, value};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{AsChar, IResult, Parser};

const LIVE: &str = "*oOxX#@1";
const DEAD: &str = ".0-_";

/// The digits of a line such as `Generation 1:`, `gen: 1,000` or `**GENERATION #1**`.
pub fn generation_line(line: &str) -> Option<&str> {
    // One `#` alone starts a comment in other formats.
    let markdown_heading = (tag("##"), any_of("# "));
    let markdown_emphasis = any_of("*_");
    let word = alt((tag_no_case("generation"), tag_no_case("gen")));
    let before = (opt(markdown_heading), markdown_emphasis, word, any_of(" \t.:：#="));

    let thousands = (one_of(",_"), take_while_m_n(3, 3, AsChar::is_dec_digit));
    let number = recognize((digit1, many0_count(thousands)));

    whole(line, delimited(before, number, any_of(" \t.:：*_")))
}

/// The rows and the columns of a line such as `4 8`, `4x8` or `4, 8`.
pub fn size_line(line: &str) -> Option<(u64, u64)> {
    let sign = recognize((space0, one_of("xX×,"), space0));
    whole(line, separated_pair(side, alt((sign, space1)), side))
}

/// A number past 64 bits is still a size, though one that is too large.
fn side(input: &str) -> IResult<&str, u64, ()> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u64::MAX)).parse(input)
}

/// Whether a line is a row of cells.
pub fn is_row(line: &str) -> bool {
    whole(line, many1_count(spaced_glyph)).is_some()
}

/// The next character of a row, and the spaces before it. A row may have a hundred million, so its
/// reader calls this for one after the other, and collects nothing.
pub fn spaced_glyph(input: &str) -> IResult<&str, (&str, Glyph), ()> {
    (space0, glyph).parse(input)
}

/// What one character of a row stands for.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub live: bool,
    /// The character itself, or the one that it is a look-alike of.
    pub character: u8,
    pub count: usize,
}

fn glyph(input: &str) -> IResult<&str, Glyph, ()> {
    let live = |character| Glyph { live: true, character: character as u8, count: 1 };
    let dead = |character| Glyph { live: false, ..live(character) };
    let markdown_escape = opt(char('\\'));
    alt((
        preceded(markdown_escape, alt((one_of(LIVE).map(live), one_of(DEAD).map(dead)))),
        // What word processors make of them.
        value(live('*'), one_of("∗＊•")),
        value(dead('.'), one_of("·．")),
        value(dead('-'), one_of("−‐‑")),
        value(Glyph { count: 3, ..dead('.') }, char('…')),
    ))
    .parse(input)
}

/// Any number of these characters, in any order.
fn any_of<'a>(set: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    take_while(move |character| set.contains(character))
}

/// What `parser` makes of the line, if it takes all of it.
fn whole<'a, T>(line: &'a str, parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
    let (_, output) = all_consuming(parser).parse(line).ok()?;
    Some(output)
}
