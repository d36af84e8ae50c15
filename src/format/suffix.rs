//! Golly's spelling of a finite board and its edges, which follows a rule and a colon.
//!
//! ```text
//! suffix = [ ( "P" | "T" | "K" | "C" | "S" ) [ side ] [ "," [ side ] ] ]    width first
//! side   = length [ "*" ] [ shift ]
//! ```
//!
//! A width that is missing or 0 is endless, and a missing height is the same as the width.

use std::fmt;
use std::str::FromStr;

use nom::character::complete::{char, i64, one_of, u64};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::board::Space;
use crate::error::{Error, Result, quote};
use crate::topology::Topology;
use crate::{Board, Region};

#[derive(Clone, Copy)]
pub struct Suffix {
    letter: char,
    width: Side,
    height: Side,
}

#[derive(Clone, Copy, Default)]
struct Side {
    length: u64,
    is_twisted: bool,
    shift: i64,
}

impl Suffix {
    /// An open pattern has none.
    pub fn of(board: &Board) -> Option<Self> {
        let Space::Finite(bitmap, topology) = &board.space else { return None };
        let letter = match topology {
            Topology::Rectangle => 'P',
            Topology::Torus => 'T',
        };
        let side = |length| Side { length: length as u64, is_twisted: false, shift: 0 };
        Some(Self { letter, width: side(bitmap.columns()), height: side(bitmap.rows()) })
    }

    /// Where the board lies, unless a side is endless.
    pub fn region(self) -> Option<Region> {
        let is_finite = self.width.length > 0 && self.height.length > 0;
        is_finite.then(|| Region::centred(self.height.length, self.width.length))
    }

    /// Gives nothing for the open plane, and fails with the name of a surface that we cannot run.
    pub fn topology(self) -> Result<Option<Topology>, &'static str> {
        let sides = [self.width, self.height];
        let endless_sides = sides.iter().filter(|side| side.length == 0).count();
        let (topology, with_an_endless_side) = match self.letter {
            'P' => (Topology::Rectangle, "an endless strip"),
            'T' => (Topology::Torus, "a tube"),
            'K' => return Err("a Klein bottle"),
            'C' => return Err("a cross-surface"),
            _ => return Err("a sphere"),
        };
        match endless_sides {
            2 => Ok(None),
            1 => Err(with_an_endless_side),
            _ if sides.iter().any(|side| side.is_twisted) => Err("a twisted surface"),
            _ if sides.iter().any(|side| side.shift != 0) => Err("a shifted torus"),
            _ => Ok(Some(topology)),
        }
    }
}

impl FromStr for Suffix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_ascii_uppercase().replace(char::is_whitespace, "");
        let plain = if plain.is_empty() { "P" } else { &plain };
        let suffix = (one_of("PTKCS"), opt(side), opt(preceded(char(','), opt(side))));
        let Ok((_, (letter, width, height))) = all_consuming(suffix).parse(plain) else {
            let cause = format!("{} is not a kind of edges", quote(&format!(":{text}")));
            return Err(Error::invalid(cause)
                .advise("write `:Pwidth,height` for dead edges, or `:Twidth,height` for a torus"));
        };
        let width = width.unwrap_or_default();
        Ok(Self { letter, width, height: height.flatten().unwrap_or(width) })
    }
}

fn side(input: &str) -> IResult<&str, Side, ()> {
    let (rest, (length, twist, shift)) = (u64, opt(char('*')), opt(i64)).parse(input)?;
    Ok((rest, Side { length, is_twisted: twist.is_some(), shift: shift.unwrap_or(0) }))
}

impl fmt::Display for Suffix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{},{}", self.letter, self.width.length, self.height.length)
    }
}
