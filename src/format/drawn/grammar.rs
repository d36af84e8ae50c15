//! The grammar of each line of a drawn board.
//!
//! ```text
//! kata            = { title line } board { board }
//! board           = generation line, [ size ], row { row }
//!
//! generation line = ( "Generation" | "Gen" ) number [ ":" ] [ counts ]     Generation 1:
//! size            = number [ ( spaces | "x" | "," | line end ) number ]    4 8
//! row             = cells | side cells side                                ...**...
//! cells           = glyph { [ spaces ] glyph } | field { delimiter field }
//! field           = glyph | "0.0" | "1.0" | "FALSE" | "TRUE" | nothing
//! title line      = any line that is no generation line and no plain row
//! ```
//!
//! Comments and rulers may appear above and below the size and the rows. The board's
//! [alphabet](super::alphabet) decides which glyphs are cells, and which of the board's two
//! characters is live.
//!
//! Each kind of line has its parser below. A parser gets the line without its indentation and its
//! line end, and never gets a blank line.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{alpha1, anychar, char, digit1, one_of, satisfy, space0, space1};
use nom::combinator::{all_consuming, map_opt, opt, peek, recognize, rest, value, verify};
use nom::multi::{many0_count, many1_count, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{AsChar, IResult, Parser};

use super::alphabet::{Ink, is_plain};
use crate::Characters;
use crate::board::EMOJI_SELECTOR;

/// Returns the digits of a line such as `Generation 1:`, `=== gen 1,000 ===` or
/// `Generation 1, 3 alive`. Returns `None` if it is not a generation line.
pub fn generation_line(line: &str) -> Option<&str> {
    // Most lines are rows, and this is much quicker than the parser.
    memchr::memchr2(b'G', b'g', line.as_bytes())?;
    // A heading needs at least `##`, because a single `#` starts a comment in other formats.
    let markdown_heading = (tag("##"), any_of("# "));
    let banner = any_of("*_=-~─━═[( ");
    let word = alt((tag_no_case("generation"), tag_no_case("gen")));
    let before = (opt(markdown_heading), banner, word, any_of(" \t.:：#="));
    let after = (many0_count((opt(tag(". ")), count)), any_of(" \t.:：*_=-~─━═#])"));
    whole(line, delimited(before, number, after))
}

/// Parses `1000` or `1,000`.
fn number(input: &str) -> IResult<&str, &str, ()> {
    let thousands = (one_of(",_"), take_while_m_n(3, 3, AsChar::is_dec_digit));
    recognize((digit1, many0_count(thousands))).parse(input)
}

/// Parses what programs add to a generation line: `, 3 alive`, ` | Population: 3` or ` of 10`.
fn count(input: &str) -> IResult<&str, (), ()> {
    let word = || {
        let long = (tag_no_case("population"), tag_no_case("living"), tag_no_case("cells"));
        let short = (tag_no_case("pop"), tag_no_case("alive"), tag_no_case("live"));
        let others = (tag_no_case("cell"), tag_no_case("dead"), tag_no_case("count"));
        alt((alt(long), alt(short), alt(others)))
    };
    let label = || many1_count(terminated(word(), space0));
    let counted = alt((
        value((), (label(), any_of(":= "), number)),
        value((), (number, space0, label())),
        value((), (alt((tag_no_case("of"), tag("/"))), space0, number)),
    ));
    preceded(any_of(" \t,;:|-–—([])"), counted).parse(input)
}

/// Returns all the numbers of a line such as `4 8`, `4x8`, `4, 8` or `4`. Returns `None` if the
/// line contains anything else.
pub fn size_line(line: &str) -> Option<Vec<u64>> {
    // A number past 64 bits is still a size, though one that is too large.
    let side = digit1.map(|digits: &str| digits.parse().unwrap_or(u64::MAX));
    let sign = recognize((space0, one_of("xX×,"), space0));
    whole(line, separated_list1(alt((sign, space1)), side))
}

/// One character of a row, and how many cells it stands for.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// The character itself, or the one that it is a look-alike of.
    pub character: char,
    pub count: usize,
}

/// Parses the next character of a row. A row may have a hundred million characters, so the caller
/// parses them one at a time and does not collect them.
#[inline]
pub fn glyph(chosen: Option<Characters>, input: &str) -> IResult<&str, Glyph, ()> {
    let markdown_escape = preceded(char('\\'), verify(anychar, |&c| is_plain(c)));
    let is_chosen = |c| chosen.is_some_and(|chosen| chosen.has(c));
    let one = |character| Glyph { character, count: 1 };
    let glyph = alt((
        verify(anychar, |&c| is_chosen(c)).map(one),
        markdown_escape.map(one),
        // Word processors replace cells with these look-alikes.
        anychar.map(|character| match character {
            '∗' | '＊' | '•' => one('*'),
            '·' | '．' => one('.'),
            '−' | '‐' | '‑' => one('-'),
            '…' => Glyph { character: '.', count: 3 },
            character => one(character),
        }),
    ));
    terminated(glyph, opt(char(EMOJI_SELECTOR))).parse(input)
}

/// Whether a line is a row in the usual ASCII characters. Such a line is never read as a title.
pub fn is_plain_row(line: &str) -> bool {
    is_made_of(None, line, is_plain)
}

/// Whether a line is a row in any characters that can be cells.
pub fn is_row(chosen: Option<Characters>, line: &str) -> bool {
    let is_chosen = |c| chosen.is_some_and(|chosen| chosen.has(c));
    is_made_of(chosen, line, |c| is_chosen(c) || Ink::of(c).is_some())
}

pub fn is_drawn_in(chosen: Characters, line: &str) -> bool {
    is_made_of(Some(chosen), line, |c| chosen.has(c))
}

fn is_made_of(chosen: Option<Characters>, line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let cell = verify(|input| glyph(chosen, input), |glyph: &Glyph| is_cell(glyph.character));
    whole(line, many1_count(preceded(space0, cell))).is_some()
}

/// Splits a row at its delimiter, but not inside quotes. If the delimiter is a space, any run of
/// spaces and tabs is one delimiter.
pub fn fields(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_delimiter = move |character| {
        is_quoted ^= character == '"';
        !is_quoted && (character == delimiter || (delimiter == ' ' && character == '\t'))
    };
    row.split(is_delimiter).filter(move |field| delimiter != ' ' || !field.is_empty())
}

/// Returns the character that a field of a table stands for, such as `1` for `TRUE`. Returns
/// `Some(None)` for an empty field, and `None` for a field that is not a cell.
#[inline]
pub fn field(chosen: Option<Characters>, text: &str) -> Option<Option<char>> {
    let text = text.trim_ascii();
    let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    let one_cell = verify(|input| glyph(chosen, input), |glyph: &Glyph| glyph.count == 1);
    let cell = alt((
        all_consuming(truth).map(|is_live| if is_live { '1' } else { '0' }),
        // A decimal comma.
        terminated(one_of("01"), (char(','), is_a("0"))),
        one_cell.map(|glyph| glyph.character),
    ));
    whole(text, opt(cell))
}

/// Parses a cell as a number or a boolean: `1`, `1.0`, `1.000e+00` or `True`.
#[inline]
pub fn truth(input: &str) -> IResult<&str, bool, ()> {
    let digit = satisfy(|c| c == '0' || c == '1').map(|digit| digit == '1');
    let zeros = || take_while(|c| c == '0');
    let decimals = (char('.'), zeros());
    let exponent = (satisfy(|c| c == 'e' || c == 'E'), opt(one_of("+-")), char('0'), zeros());
    let word = map_opt(alpha1, |word: &str| {
        [("false", false), ("true", true)]
            .into_iter()
            .find(|(name, _)| word.eq_ignore_ascii_case(name))
    });
    // numpy prints `-0.` and `-0.0`. A bare `-0` is a row of two cells.
    let digit = alt((digit, value(false, (tag("-0"), peek(char('.'))))));
    alt((terminated(digit, (opt(decimals), opt(exponent))), word.map(|(_, value)| value)))
        .parse(input)
}

pub const SIDES: [char; 5] = ['|', '│', '┃', '║', '¦'];

/// Returns the text between the two sides of a frame, as in `|.*.|`, or `None` if a side is
/// missing.
pub fn between_sides(line: &str) -> Option<&str> {
    line.strip_prefix(SIDES)?.strip_suffix(SIDES)
}

/// Whether a line could be the top or the bottom of a drawn frame. Some such lines could also be rows.
pub fn is_ruler(line: &str) -> bool {
    let is_stroke = |c: char| "+-=_~ ".contains(c) || ('─'..='╿').contains(&c);
    let is_banner = ['#', '*'].iter().any(|&stroke| line.chars().all(|c| c == stroke));
    is_banner || (line.chars().all(is_stroke) && between_sides(line).is_none())
}

/// Returns the text of a comment such as `// a glider`, `# a glider` or `Population: 5`. Returns
/// `None` if the line is not a comment.
pub fn comment(line: &str) -> Option<&str> {
    const LONGEST_COUNT: usize = 200;
    // These marks start a comment only if words follow, because a mistyped row can start with any
    // of them.
    let mark = alt((is_a("#"), is_a(";"), tag("--"), tag("%"), tag("!")));
    let has_letters = |text: &str| text.len() < LONGEST_COUNT && text.contains(char::is_alphabetic);
    let comment = alt((
        preceded(alt((tag("//"), tag("/*"), tag("sep="))), rest),
        preceded(mark, verify(rest, has_words)),
        preceded(peek(verify(rest, has_letters)), recognize((many1_count(count), any_of(" .)]")))),
    ));
    let text = whole(line, comment).filter(|_| !is_like_fields(line) && !starts_with_row(line))?;
    Some(text.trim_end_matches("*/").trim())
}

/// Whether the text after a mark such as `#` is words, and not a row with one mistyped cell.
fn has_words(text: &str) -> bool {
    let is_cell = |c: char| Ink::of(c).is_some();
    let strays = text.chars().filter(|&c| !" ,;".contains(c) && !is_cell(c)).count();
    strays > 1 || (strays == 1 && text.starts_with(' ') && !text.contains(is_cell))
}

/// Whether a line that starts like a comment is a row with a note, such as `#..# <- top` or
/// `# . . # <- top`.
fn starts_with_row(line: &str) -> bool {
    let first_word = line.split(' ').next().unwrap_or(line);
    let has_two_characters = first_word.chars().any(|c| !first_word.starts_with(c));
    (has_two_characters && is_plain_row(first_word)) || line.starts_with("# . ")
}

/// Whether a line that starts like a comment is a row of a table, such as `;TRUE;` or `#N/A,0,1`.
fn is_like_fields(line: &str) -> bool {
    let Some((first, others)) = line.split_once([',', ';', '\t']) else { return false };
    let is_field = |text| field(None, text).is_some();
    (first.is_empty() || first.starts_with('#'))
        && !first.contains(' ')
        && others.split([',', ';', '\t']).all(is_field)
}

/// Parses any number of the characters in `set`, in any order.
fn any_of<'a>(set: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    // ASCII is compared as bytes. Decoding `set` for each character would take a tenth of the time
    // that a small board needs.
    take_while(
        move |c: char| {
            if c.is_ascii() { set.bytes().any(|byte| byte == c as u8) } else { set.contains(c) }
        },
    )
}

/// Returns the output of `parser`, or `None` unless it accepts the whole line.
fn whole<'a, T>(line: &'a str, parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
    let (_, output) = all_consuming(parser).parse(line).ok()?;
    Some(output)
}
