//! The words that state a board's rule and edges in the formats that draw every cell:
//!
//! ```text
//! rule B36/S23, edges wrap
//! edges open, at -2,5
//! rule B3/S23:K8*,6
//! ```
//!
//! The values are those of the flags `--rule` and `--edges`. `at` is the row and the column of the
//! first cell that is drawn of an open pattern.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag_no_case};
use nom::character::complete::{anychar, char, i64, space0};
use nom::combinator::{all_consuming, eof, not, recognize, value};
use nom::multi::{many0_count, separated_list1};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use super::overrides::Overrides;
use super::text::Line;
use crate::board::Space;
use crate::error::{Error, ErrorKind, Place, Result};
use crate::surface::split_suffix;
use crate::{Board, Edges, Format, Region, Rule, Surface};

const EXAMPLES: &str = "write it like `rule B36/S23, edges wrap` or `edges open, at -2,5`";

/// What the words state. A fact that they leave out is `None`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Facts {
    rule: Option<Rule>,
    /// The suffix of the rule.
    surface: Option<Surface>,
    pub edges: Option<Edges>,
    at: Option<(i64, i64)>,
    /// The number of the last line that states any of this.
    line: u64,
}

#[derive(Clone, Copy)]
enum Keyword {
    Rule,
    Edges,
    At,
}

/// Parses a keyword, and the spaces or the colon after it.
fn keyword(input: &str) -> IResult<&str, Keyword, ()> {
    let word = alt((
        value(Keyword::Rule, tag_no_case("rule")),
        value(Keyword::Edges, tag_no_case("edges")),
        value(Keyword::At, tag_no_case("at")),
    ));
    terminated(word, alt((is_a(" \t:="), eof))).parse(input)
}

/// Splits the words into their keywords and values. Returns `None` unless they start with a keyword.
fn items(words: &str) -> Option<Vec<(Keyword, &str)>> {
    // A value may have commas too, but no keyword follows those.
    let value = recognize(many0_count((not((char(','), space0, keyword)), anychar)));
    let (_, items) = separated_list1((char(','), space0), (keyword, value)).parse(words).ok()?;
    Some(items)
}

/// Whether a text starts with one of the keywords.
pub fn has_keyword(text: &str) -> bool {
    keyword(text).is_ok()
}

/// Whether a remark would be read as facts, or be refused as faulty ones. A remark such as
/// `rule of thumb` would not.
pub fn is_stated_in(remark: &str) -> bool {
    let parse = |item: (Keyword, &str)| Facts::default().add(item, Overrides::default());
    let is_a_fact = |&(keyword, value): &(Keyword, &str)| match parse((keyword, value)) {
        Ok(()) => !matches!(keyword, Keyword::At),
        // This is a rule such as `B2/S/C3`, which must not be passed over.
        Err(error) => error.kind() == ErrorKind::Unsupported && value.contains('/'),
    };
    // One wrong word after `rule` or `edges` is a typo, and is refused beside a fact.
    let is_prose = |&(keyword, value): &(Keyword, &str)| {
        parse((keyword, value)).is_err() && (matches!(keyword, Keyword::At) || value.contains(' '))
    };
    items(remark).is_some_and(|items| items.iter().any(is_a_fact) && !items.iter().any(is_prose))
}

impl Facts {
    /// Returns the facts in which a board differs from the defaults of `format`. There are none if
    /// the board is [bare](Board::set_bare).
    pub fn of(board: &Board, format: Format) -> Self {
        if board.presentation.is_bare {
            return Self::default();
        }
        let (edges, Region { top, left, .. }) = (board.edges(), board.extent());
        let surface = board.surface().filter(|_| !Edges::ALL.contains(&edges));
        let usual_edges = format.usual_edges();
        Self {
            rule: Some(board.rule).filter(|&rule| rule != Rule::CONWAY || surface.is_some()),
            surface,
            edges: Some(edges).filter(|&edges| edges != usual_edges && surface.is_none()),
            at: Some((top, left)).filter(|&at| at != (0, 0) && format != Format::Cells),
            line: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rule.is_none() && self.surface.is_none() && self.edges.is_none() && self.at.is_none()
    }

    /// Adds what `words` state, which stand in line number `line`. Fails unless all of them parse,
    /// and agree with the facts so far.
    pub fn read(&mut self, words: &str, line: u64, overrides: Overrides) -> Result<()> {
        self.line = line;
        let items =
            items(words).ok_or_else(|| Error::invalid("no rule or edges are stated here"))?;
        items.into_iter().try_for_each(|item| self.add(item, overrides))
    }

    /// Adds what `remark` states, and returns whether it states anything. The remark is the text of
    /// a title or a comment in `line`.
    pub fn read_remark(
        &mut self,
        line: Line<'_>,
        remark: &str,
        overrides: Overrides,
    ) -> Result<bool> {
        if !is_stated_in(remark) {
            return Ok(false);
        }
        self.read(remark, line.number, overrides).map_err(|error| error.at(line.start()))?;
        Ok(true)
    }

    fn add(&mut self, (keyword, value): (Keyword, &str), overrides: Overrides) -> Result<()> {
        let value = value.trim();
        match keyword {
            Keyword::Rule => {
                let (name, suffix) = split_suffix(value);
                // What the caller replaces need not be supported.
                if overrides.rule.is_none() {
                    set(&mut self.rule, name.parse()?)?;
                }
                match suffix {
                    Some(suffix) if overrides.edges.is_none() => {
                        set(&mut self.surface, suffix.parse()?)
                    }
                    _ => Ok(()),
                }
            }
            Keyword::Edges => set(&mut self.edges, value.to_ascii_lowercase().parse()?),
            Keyword::At => {
                let (_, at) = all_consuming(separated_pair(i64::<_, ()>, (char(','), space0), i64))
                    .parse(value)
                    .map_err(|_| {
                        Error::invalid("`at` needs a row and a column").advise(EXAMPLES)
                    })?;
                set(&mut self.at, at)
            }
        }
    }

    /// Gives these facts to a board whose cells are as they were drawn.
    pub fn apply(&self, board: &mut Board) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        board.rule = self.rule.unwrap_or(board.rule);
        self.give_edges(board)
            .map_err(|error| error.at(Place::new(self.line, "", &self.to_string())))
    }

    fn give_edges(&self, board: &mut Board) -> Result<()> {
        let is_finite = matches!(board.space, Space::Finite(..));
        let drawn = board.presentation.frame.unwrap_or_else(|| board.extent());
        match (self.surface, self.edges, self.at) {
            (None, None, None) => Ok(()),
            (None, Some(Edges::Open), at) if is_finite => {
                let (top, left) = at.unwrap_or_default();
                let frame = Region::sized(
                    (top.into(), left.into()),
                    drawn.rows().into(),
                    drawn.columns().into(),
                )?;
                board.open_edges(frame);
                board.presentation.frame = Some(frame);
                board.presentation.has_position = true;
                Ok(())
            }
            (None, Some(edges), None) => board.set_edges(edges),
            (Some(surface), None, None) if surface.size() == drawn.size() => {
                board.set_surface(surface)
            }
            (Some(surface), None, None) => {
                let (rows, columns) = drawn.size();
                Err(Error::invalid(format!(
                    "the suffix `:{surface}` does not fit a board of {rows} × {columns}"
                ))
                .advise("correct the suffix, in which the width comes first"))
            }
            (Some(_), Some(_), _) => Err(Error::invalid(
                "the edges are stated twice, here and in the suffix of the rule",
            )
            .advise(EXAMPLES)),
            (_, _, Some(_)) => {
                Err(Error::invalid("`at` is only for a kata board or a grid with `edges open`")
                    .advise(EXAMPLES))
            }
        }
    }
}

fn set<T: Copy + PartialEq>(fact: &mut Option<T>, value: T) -> Result<()> {
    if *fact.get_or_insert(value) != value {
        return Err(Error::invalid("this disagrees with what was stated before it")
            .advise("remove one of the two"));
    }
    Ok(())
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = self.surface.map(|surface| format!(":{surface}")).unwrap_or_default();
        let items = [
            self.rule.map(|rule| format!("rule {rule}{suffix}")),
            self.edges.map(|edges| format!("edges {edges}")),
            self.at.map(|(row, column)| format!("at {row},{column}")),
        ];
        f.write_str(&Vec::from_iter(items.into_iter().flatten()).join(", "))
    }
}
