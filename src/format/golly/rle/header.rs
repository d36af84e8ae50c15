//! The lines above the runs: comments, `#CXRLE`, and `x = 3, y = 3, rule = B3/S23`.

use nom::bytes::complete::{tag_no_case, take_till};
use nom::character::complete::{alpha1, char, digit1, i64, space0, u64};
use nom::combinator::{not, opt};
use nom::multi::many0_count;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::decoder::{could_start_runs, is_runs};
use crate::Region;
use crate::error::{Error, Result};
use crate::format::comments::Comments;
use crate::format::golly::rule_line::{RuleLine, StatedRule, is_rule};
use crate::format::numbers::{coordinates, generation};
use crate::format::overrides::Overrides;
use crate::format::text::{Line, Lines};
use crate::region::Point;

fn key<'a>(name: &'static str) -> impl Parser<&'a str, Error = nom::error::Error<&'a str>> {
    (space0, opt(char(',')), space0, tag_no_case(name), space0, char('='), space0)
}

pub fn starts_with_rule(text: &str) -> bool {
    key("rule").parse(text).is_ok()
}

pub fn is_header(text: &str) -> bool {
    key("x").parse(text).is_ok()
}

/// Whether a line starts like `x = 3`. A remark such as `x = the width` does not.
pub fn starts_with_width(text: &str) -> bool {
    (key("x"), digit1).parse(text).is_ok()
}

/// Parses `x = 3, y = 3` into the columns and the rows.
pub fn size(text: &str) -> IResult<&str, (u64, u64)> {
    (preceded(key("x"), u64), preceded(key("y"), u64)).parse(text)
}

#[derive(Default)]
pub struct Header {
    pub position: Option<Point>,
    pub generation: Option<u64>,
    rule: Option<RuleLine>,
    pub rows: u64,
    pub columns: u64,
    pub comments: Comments,
    /// Whether there were fields or words that we do not use.
    pub has_other_fields: bool,
}

impl Header {
    /// Reads the `#` lines above the header, and any title above line number `end_of_title`.
    pub fn of_comments(lines: &mut Lines<'_>, end_of_title: u64) -> Result<Self> {
        let mut header = Self::default();
        let is_comment = |line: Line<'_>| line.text.starts_with('#');
        while let Some(line) =
            lines.next_if(|line| is_comment(line) || line.number < end_of_title)?
        {
            match line.tag() {
                ("#CXRLE", fields) => {
                    header.read_fields(line, fields).and(header.comments.count(line))?
                }
                _ if is_comment(line) => header.read_rule_or_remark(line)?,
                _ => header.comments.add_title(line)?,
            }
        }
        Ok(header)
    }

    /// Reads a `#` line anywhere above the `!`. The last rule is the one that counts, as in
    /// Golly 3.3. Golly 5 takes the first, so our writer states only one.
    pub fn read_rule_or_remark(&mut self, line: Line<'_>) -> Result<()> {
        // `#P x y` and `#R x y` gave the position on the screen in old programs. They are ignored.
        let is_offset = matches!(line.tag(), ("#P" | "#R", at) if coordinates(at).is_some());
        self.has_other_fields |= is_offset;
        if !is_offset {
            let Some(rule) = RuleLine::in_comment(line) else {
                return self.comments.add_tagged(line);
            };
            self.rule = Some(rule);
        }
        self.comments.count(line)
    }

    pub fn stated_rule(&self, overrides: Overrides) -> Result<StatedRule> {
        self.rule.as_ref().map_or(Ok(StatedRule::default()), |rule| rule.interpret(overrides))
    }

    fn read_fields(&mut self, line: Line<'_>, mut rest: &str) -> Result<()> {
        let word = || take_till(char::is_whitespace);
        while !rest.is_empty() {
            if let Ok((after, digits)) = preceded(key("Gen"), word()).parse(rest) {
                self.generation = Some(generation(line, digits)?);
                rest = after;
            } else if let Ok((pair, _)) = key("Pos").parse(rest) {
                let comma = (space0::<_, ()>, char(','), space0);
                let (after, (x, y)) =
                    separated_pair(i64, comma, i64).parse(pair).map_err(|_| {
                        Error::invalid("this is not a position")
                            .at(line.place(pair))
                            .advise("write `Pos=x,y`, with two whole numbers that fit in 64 bits")
                    })?;
                self.position = Some((y.into(), x.into()));
                rest = after;
            } else if is_header(rest) {
                return Err(line
                    .unexpected(rest.trim_start())
                    .advise("start the header on a new line"));
            } else {
                self.has_other_fields = true;
                rest = rest.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
            }
        }
        Ok(())
    }

    /// Reads the line `x = 3, y = 3, rule = B3/S23`, and returns the rest of the line. A web page
    /// may have joined the first runs to the header.
    pub fn read_size<'a>(&mut self, line: Line<'a>) -> Result<&'a str> {
        let mut rest;
        (rest, (self.columns, self.rows)) = size(line.text).map_err(|_| {
            line.error("this header is broken")
                .advise("write it like `x = 3, y = 3, rule = B3/S23`")
        })?;
        self.has_other_fields |= skip_other_fields(rest) != rest;
        rest = skip_other_fields(rest);
        if let Ok((text, _)) = key("rule").parse(rest) {
            let (rule, after) = text.split_at(rule_length(text));
            self.rule = Some(RuleLine::new(line, rule));
            // Text after the rule is ignored, unless it is runs.
            let runs = skip_other_fields(after).trim_start_matches([',', ' ']);
            let runs = if could_start_runs(runs) { runs } else { "" };
            self.has_other_fields |= after.trim_start_matches([',', ' ']) != runs;
            return Ok(runs);
        }
        Ok(rest.trim_start_matches(','))
    }

    /// Returns the point where the first run starts. As in Golly, a pattern without a position is
    /// centred on a finite board, or starts at the board's corner if `x` or `y` is 0 or too large.
    pub fn corner(&self, stated: &StatedRule) -> Point {
        self.position.unwrap_or_else(|| {
            let Some(board) = &stated.board else { return (0, 0) };
            let fits = (1..=board.region.rows()).contains(&self.rows)
                && (1..=board.region.columns()).contains(&self.columns);
            if fits { Region::centred(self.rows, self.columns) } else { board.region }.corner()
        })
    }
}

/// Parses the start of any field, such as `, colour =`.
fn any_key<'a>() -> impl Parser<&'a str, Error = nom::error::Error<&'a str>> {
    (space0, opt(char(',')), space0, alpha1, space0, char('='), space0)
}

/// Skips the leading fields other than `rule`, which we do not use, and returns the rest.
fn skip_other_fields(text: &str) -> &str {
    let field = (not(key("rule")), any_key(), take_till(|c| c == ',' || c == ' '));
    many0_count(field).parse(text).map_or(text, |(rest, _)| rest)
}

/// Returns the length in bytes of the rule at the start of `text`. The rule may contain spaces and
/// commas, and other words may follow it.
fn rule_length(text: &str) -> usize {
    /// The maximum number of words in a rule. Even `B 3 / S 2 3 : T 10 , 10` has fewer.
    const MAX_WORDS: usize = 20;
    let ends = text.match_indices([' ', '\t', ',']).map(|(end, _)| end).take(MAX_WORDS);
    let ends: Vec<usize> = ends.chain([text.len()]).collect();
    let is_before_other_things = |&end: &usize| {
        let after = &text[end..];
        after.is_empty()
            || any_key().parse(after).is_ok()
            || (is_runs(after) && after.contains(['$', '!']))
    };
    let longest = ends.iter().copied().find(is_before_other_things).unwrap_or(text.len());
    if is_rule(&text[..longest]) {
        return longest;
    }
    // In `B3 /S23 note` and `B3/S23 4 gliders`, the rule ends at the first space that has a valid
    // rule before it and no more of that rule after it.
    let is_complete = |&end: &usize| {
        let (rule, after) = text.split_at(end);
        let after = after.trim_start_matches([' ', '\t', ',']);
        let has_height = rule.contains(':') && after.starts_with(|c: char| c.is_ascii_digit());
        let is_joined = rule.trim_end().ends_with(['/', ':']) || after.starts_with(['/', ':']);
        let word = after.split(' ').next().unwrap_or_default();
        is_rule(rule) && !is_joined && !has_height && !continues(rule, word)
    };
    ends.into_iter().find(is_complete).unwrap_or(longest)
}

/// Whether `word`, which follows `rule` after a space, is part of the rule and not the start of a
/// note. For example, `S23`, `-i34q` and `H` are parts of a rule.
fn continues(rule: &str, word: &str) -> bool {
    let is_survival = word.starts_with(['s', 'S']) && is_rule(word);
    let is_a_number = word.chars().all(|c| c.is_ascii_digit());
    let is_a_word = word.chars().all(char::is_alphabetic) && !["H", "V"].contains(&word);
    is_survival || (!is_a_number && !is_a_word && is_rule(&format!("{rule}{word}")))
}
