//! The lines above the runs: comments, `#CXRLE`, and `x = 3, y = 3, rule = B3/S23`.

use nom::Parser;
use nom::bytes::complete::{tag_no_case, take_till};
use nom::character::complete::{char, i64, space0, u64};
use nom::combinator::opt;
use nom::sequence::{preceded, separated_pair};

use crate::Region;
use crate::error::{Error, Result};
use crate::format::comments::Comments;
use crate::format::input::Line;
use crate::format::numbers::{coordinates, generation};
use crate::format::rule_line::{RuleLine, StatedRule};
use crate::region::Point;

fn key<'a>(name: &'static str) -> impl Parser<&'a str, Error = nom::error::Error<&'a str>> {
    (space0, opt(char(',')), space0, tag_no_case(name), space0, char('='), space0)
}

pub fn is_rule(text: &str) -> bool {
    key("rule").parse(text).is_ok()
}

pub fn is_header(text: &str) -> bool {
    key("x").parse(text).is_ok()
}

#[derive(Default)]
pub struct Header {
    pub position: Option<Point>,
    pub generation: Option<u64>,
    pub rule: Option<RuleLine>,
    pub rows: u64,
    pub columns: u64,
    pub comments: Comments,
}

impl Header {
    pub fn read_comment(&mut self, line: Line<'_>) -> Result<()> {
        match line.tag() {
            ("#CXRLE", fields) => self.read_fields(line, fields)?,
            // Where old programs had the pattern on their screens.
            ("#P" | "#R", offset) if coordinates(offset).is_some() => {}
            _ => match RuleLine::in_comment(line) {
                Some(rule) => self.rule = Some(rule),
                None => return self.comments.add_tagged(line),
            },
        }
        self.comments.count(line)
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
                // A field that we have no use for.
                rest = rest.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
            }
        }
        Ok(())
    }

    /// Gives what is left of the line: a web page may have joined the first runs to it.
    pub fn read_size<'a>(&mut self, line: Line<'a>) -> Result<&'a str> {
        let size = (preceded(key("x"), u64), preceded(key("y"), u64)).parse(line.text);
        let mut rest;
        (rest, (self.columns, self.rows)) = size.map_err(|_| {
            line.error("this header is broken")
                .advise("write it like `x = 3, y = 3, rule = B3/S23`")
        })?;
        if let Ok((rule, _)) = key("rule").parse(rest) {
            let end = rule.find(char::is_whitespace).filter(|_| rule.contains(['$', '!']));
            let (rule, runs) = rule.split_at(end.unwrap_or(rule.len()));
            self.rule = Some(RuleLine::new(line, rule));
            rest = runs;
        }
        Ok(rest.trim_start_matches(','))
    }

    /// Where the first run starts.
    pub fn corner(&self, stated: &StatedRule) -> Point {
        self.position.unwrap_or_else(|| match &stated.board {
            None => (0, 0),
            Some(board) if self.rows == 0 || self.columns == 0 => board.region.corner(),
            Some(_) => Region::centred(self.rows, self.columns).corner(),
        })
    }
}
