//! The runs themselves, such as `bo$2bo$3o!`, read and written.

use std::io::Write;

use nom::character::complete::anychar;
use nom::combinator::map_opt;
use nom::{IResult, Parser};

use crate::cells::{Run, TreeBuilder};
use crate::error::{Error, Result};
use crate::format::input::Line;
use crate::format::output::Out;
use crate::limits;
use crate::region::Point;

#[derive(Clone, Copy)]
enum Token {
    Digit(u8),
    Dead,
    Live,
    EndOfRow,
    End,
    Space,
}

#[inline]
fn token(input: &str) -> IResult<&str, Token, ()> {
    map_opt(anychar, |character| match character {
        '0'..='9' => Some(Token::Digit(character as u8 - b'0')),
        'b' | '.' => Some(Token::Dead),
        'o' | 'A' => Some(Token::Live),
        '$' => Some(Token::EndOfRow),
        '!' => Some(Token::End),
        ' ' | '\t' => Some(Token::Space),
        _ => None,
    })
    .parse(input)
}

/// Follows the runs. A line may break anywhere, even inside a count.
#[derive(Default)]
pub struct Decoder {
    pub builder: TreeBuilder,
    left: i128,
    at: Point,
    count: Option<u64>,
    idle_tokens: u64,
}

impl Decoder {
    pub fn at(corner: Point) -> Self {
        Self { left: corner.1, at: corner, ..Self::default() }
    }

    /// Tells whether the pattern has ended.
    pub fn read(&mut self, line: Line<'_>, mut rest: &str) -> Result<bool> {
        while !rest.is_empty() {
            let (after, token) = token(rest).map_err(|_| {
                line.unexpected(rest)
                    .advise("a two-state pattern has only counts, `b`, `o`, `$` and `!`")
            })?;
            if let (Token::End, None) = (token, self.count) {
                return Ok(true);
            }
            self.follow(token).map_err(|error| error.at(line.place(rest)))?;
            rest = after;
        }
        Ok(false)
    }

    #[inline]
    fn follow(&mut self, token: Token) -> Result<()> {
        self.idle_tokens += 1;
        match token {
            _ if self.idle_tokens > limits::IDLE_RUNS => {
                return Err(Error::too_large("the runs go on and on without a live cell"));
            }
            Token::Space => {}
            Token::Digit(digit) => self.count = Some(append(self.count.unwrap_or(0), digit)?),
            Token::Dead => self.at.1 += i128::from(self.take_count()?),
            Token::EndOfRow => self.at = (self.at.0 + i128::from(self.take_count()?), self.left),
            Token::Live => {
                let length = self.take_count()?;
                self.builder.add_run(self.at, length)?;
                (self.at.1, self.idle_tokens) = (self.at.1 + i128::from(length), 0);
            }
            Token::End => return Err(Error::invalid("the last count has no `b` or `o` after it")),
        }
        Ok(())
    }

    fn take_count(&mut self) -> Result<u64> {
        match self.count.take() {
            Some(0) => {
                Err(Error::invalid("a run of length 0")
                    .advise("remove it: some programs read it as 1"))
            }
            count => Ok(count.unwrap_or(1)),
        }
    }
}

fn append(count: u64, digit: u8) -> Result<u64> {
    let longer = count.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
    longer.ok_or_else(|| Error::too_large("this run count does not fit in 64 bits"))
}

/// Joins the runs that touch, and wraps the lines.
pub struct Encoder<'a, 'b> {
    out: &'a mut Out<'b>,
    line: Vec<u8>,
    left: i128,
    at: Point,
    live: u64,
}

impl<'a, 'b> Encoder<'a, 'b> {
    const LINE_WIDTH: usize = 70;

    pub fn new(corner: Point, out: &'a mut Out<'b>) -> Self {
        Self { out, line: Vec::new(), left: corner.1, at: corner, live: 0 }
    }

    pub fn finish(mut self) -> Result<()> {
        self.put(self.live, b'o')?;
        self.put(1, b'!')?;
        self.end_line()
    }

    pub fn add(&mut self, run: Run) -> Result<()> {
        let (row, column) = (i128::from(run.row), i128::from(run.column));
        if (row, column) != self.at {
            let live = std::mem::take(&mut self.live);
            let from = if row == self.at.0 { self.at.1 } else { self.left };
            self.put(live, b'o')?;
            self.put((row - self.at.0) as u64, b'$')?;
            self.put((column - from) as u64, b'b')?;
        }
        self.live += u64::from(run.length);
        self.at = (row, column + i128::from(run.length));
        if self.live > limits::SIDE {
            self.live -= limits::SIDE;
            self.put(limits::SIDE, b'o')?;
        }
        Ok(())
    }

    fn put(&mut self, count: u64, tag: u8) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        let digits = match count {
            0 => return Ok(()),
            1 => "",
            _ => digits.format(count),
        };
        if self.line.len() + digits.len() >= Self::LINE_WIDTH {
            self.end_line()?;
        }
        self.line.extend(digits.bytes().chain([tag]));
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
