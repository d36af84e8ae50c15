//! Reads runs, such as `bo$2bo$3o!`.

use std::ops::RangeInclusive;

use nom::character::complete::{anychar, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::short_runs::short_runs;
use crate::cells::PlaneBuilder;
use crate::error::{Error, ErrorKind, Result};
use crate::format::golly::states::States;
use crate::format::text::Line;
use crate::region::Point;

#[derive(Clone, Copy)]
enum Token {
    Digit(u8),
    Dead,
    Live,
    /// A state from 2 up, as in `LifeHistory`.
    State(u8),
    EndOfRow,
    End,
    Space,
}

#[inline]
fn token(input: &str) -> IResult<&str, Token, ()> {
    let (rest, character) = anychar(input)?;
    let token = match character {
        '0'..='9' => Token::Digit(character as u8 - b'0'),
        'b' | '.' => Token::Dead,
        'o' | 'A' => Token::Live,
        // Glider syntheses mark the cells of their product with `x` or `y`. Before a capital
        // letter, `x` and `y` are part of a higher state.
        'x' | 'y' if !rest.starts_with(char::is_uppercase) => Token::Live,
        '$' => Token::EndOfRow,
        '!' => Token::End,
        ' ' | '\t' => Token::Space,
        _ => return Err(nom::Err::Error(())),
    };
    Ok((rest, token))
}

/// Parses a state. `B` to `X` are 2 to 24. A small letter before the capital adds a multiple of 24:
/// `p` adds 24, `q` adds 48, and so on.
fn state(input: &str) -> IResult<&str, Token, ()> {
    let letter = |letters: RangeInclusive<char>| {
        let first = *letters.start() as u8;
        satisfy(move |c| letters.contains(&c)).map(move |c| c as u8 - first + 1)
    };
    let (rest, (high, low)) = (opt(letter('p'..='y')), letter('A'..='X')).parse(input)?;
    Ok((rest, Token::State((24 * high.unwrap_or(0)).saturating_add(low))))
}

/// Whether a line is clearly RLE runs, such as `bo$2bo$3o!`. A line such as `ooo` does not count,
/// because it could be a word or a row of cells.
pub fn is_runs(text: &str) -> bool {
    could_start_runs(text) && text.contains(['b', '$', '!'])
}

/// Whether a line could be the first runs of a pattern, as `3o` or `2.A$` could.
pub fn could_start_runs(text: &str) -> bool {
    let runs = before_end(text);
    let is_made_of = |tags: &str| runs.chars().all(|c| c.is_ascii_digit() || tags.contains(c));
    let tags = if runs.contains('$') { "boxy$ " } else { "bo " };
    let is_in_b_and_o = is_made_of(tags) && runs.contains(['b', 'o', '$']);
    let is_in_dot_and_a = is_made_of(".A$ ") && runs.contains('A');
    is_in_b_and_o || is_in_dot_and_a
}

/// Whether the decoder knows every character of a line, up to its `!`.
pub fn could_continue_runs(text: &str) -> bool {
    all_consuming(many0_count(token)).parse(before_end(text)).is_ok()
}

fn before_end(text: &str) -> &str {
    text.split_once('!').map_or(text, |(runs, _)| runs)
}

/// Decodes runs into cells. A line may break anywhere, even inside a count.
#[derive(Default)]
pub struct Decoder {
    pub builder: PlaneBuilder,
    pub states: States,
    top: i128,
    left: i128,
    /// Where the next run starts.
    row: i128,
    column: i128,
    /// The value of the digits that have been read for the next run's count, or `None` if there are
    /// none yet.
    count: Option<u64>,
    /// The number of tokens since the last live cell.
    idle_tokens: u64,
}

impl Decoder {
    pub fn at((top, left): Point, states: States) -> Self {
        Self { states, top, left, row: top, column: left, ..Self::default() }
    }

    /// Whether the runs have reached the last of this many rows, and do not end inside a count.
    pub fn has_reached(&self, rows: u64) -> bool {
        let started_rows = self.row - self.top + i128::from(self.column > self.left);
        rows > 0 && started_rows >= rows.into() && self.count.is_none()
    }

    /// Whether any of the last `tokens` tokens was a live run.
    pub fn has_live_cell_within(&self, tokens: usize) -> bool {
        self.idle_tokens < tokens as u64
    }

    /// Reads `rest`, which is a slice of `line`. Returns the text after the `!`, or `None` if the
    /// pattern has not ended yet.
    pub fn read<'a>(&mut self, line: Line<'_>, mut rest: &'a str) -> Result<Option<&'a str>> {
        while !rest.is_empty() {
            if let Some(after) = self.follow_short_runs(rest)? {
                rest = after;
                continue;
            }
            let (after, token) = token(rest)
                .or_else(|_| state(rest))
                .ok()
                .filter(|(_, token)| self.states.are_allowed || !matches!(token, Token::State(_)))
                .ok_or_else(|| {
                    line.unexpected(rest).advise(if self.states.are_allowed {
                        "this pattern has only counts, `.`, states from `A` on, `$` and `!`"
                    } else {
                        "a two-state pattern has only counts, `b`, `o`, `$` and `!`"
                    })
                })?;
            if let Token::End = token {
                return Ok(Some(after.trim_start()));
            }
            self.follow(token).map_err(|error| error.at(line.place(rest)))?;
            rest = after;
        }
        Ok(None)
    }

    /// Fast path: decodes several runs at once, and returns the rest of `text`. Returns `None` if
    /// it decoded nothing. A mistake in the runs is left for [`Decoder::follow`] to find, so that
    /// the error has the exact place.
    #[inline]
    fn follow_short_runs<'a>(&mut self, text: &'a str) -> Result<Option<&'a str>> {
        // The fast path is tried only just after a live run or the end of its row, where it is
        // likely to succeed.
        if self.count.is_some() || self.idle_tokens > 1 {
            return Ok(None);
        }
        let runs = short_runs(text.as_bytes());
        let Some(last) = runs.bits.checked_ilog2() else { return Ok(None) };
        match self.builder.add_word((self.row, self.column), runs.bits) {
            Ok(()) => {}
            // The builder may have lost cells, so the slow path must not try again.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => return Err(error),
            Err(_) => return Ok(None),
        }
        self.column += i128::from(last + 1);
        self.idle_tokens = 0;
        Ok(text.get(runs.bytes..))
    }

    #[inline]
    fn follow(&mut self, token: Token) -> Result<()> {
        self.idle_tokens += 1;
        match token {
            Token::Space | Token::End => {}
            Token::Digit(digit) => self.count = Some(append(self.count.unwrap_or(0), digit)?),
            Token::State(state) if self.states.is_live(state.into())? => self.follow_live_run()?,
            Token::Dead | Token::State(_) => self.column += i128::from(self.take_count()?),
            Token::EndOfRow => {
                self.row += i128::from(self.take_count()?);
                self.column = self.left;
            }
            Token::Live => self.follow_live_run()?,
        }
        Ok(())
    }

    #[inline]
    fn follow_live_run(&mut self) -> Result<()> {
        let length = self.take_count()?;
        self.builder.add_run((self.row, self.column), length)?;
        self.column += i128::from(length);
        self.idle_tokens = 0;
        Ok(())
    }

    fn take_count(&mut self) -> Result<u64> {
        match self.count.take() {
            Some(0) => Err(Error::invalid("a run of length 0")
                .advise("remove this run; some programs would read its count as 1")),
            count => Ok(count.unwrap_or(1)),
        }
    }
}

fn append(count: u64, digit: u8) -> Result<u64> {
    let longer = count.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
    longer.ok_or_else(|| Error::too_large("this run count does not fit in 64 bits"))
}
