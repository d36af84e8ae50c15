//! A rule as files state it, with Golly's suffix for a finite board: `B3/S23:T30,20`.

use nom::Parser;
use nom::character::complete::{char, i64, one_of, u64};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;

use super::input::Line;
use crate::error::{Error, Place, Result, shorten};
use crate::{Board, Edges, Region, Remedy, Rule};

/// What the user chose over the head of the file.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
}

/// A rule that has not been looked at yet, since a later line or the user may replace it.
pub struct RuleLine {
    text: String,
    place: Place,
}

#[derive(Default)]
pub struct StatedRule {
    pub rule: Rule,
    pub bounds: Option<FiniteBoard>,
}

pub struct FiniteBoard {
    pub edges: Edges,
    pub region: Region,
    pub place: Place,
}

impl RuleLine {
    /// `text` is a slice of `line`.
    pub fn new(line: Line<'_>, text: &str) -> Self {
        Self { text: shorten(text.trim(), 1000), place: line.place(text.trim_start()) }
    }

    /// `#R rule`, in either case, or with no space. `#Rule rule` is plain enough too.
    pub fn in_comment(line: Line<'_>) -> Option<Self> {
        let text = match line.tag() {
            ("#R" | "#r" | "#Rule" | "#rule", rule) => rule.trim_start_matches(['=', ' ']),
            _ => line
                .text
                .strip_prefix("#R")
                .filter(|rest| rest.contains('/') && !rest.contains(' '))?,
        };
        Some(Self::new(line, text))
    }

    fn bounds(&self, suffix: &str, edges: Option<Edges>) -> Result<Option<FiniteBoard>> {
        let plain = suffix.to_ascii_uppercase().replace(char::is_whitespace, "");
        let side = || (u64::<_, ()>, opt(char('*')), opt(i64).map(|shift| shift.unwrap_or(0)));
        let parsed = all_consuming((one_of("PTKCS"), side(), opt(preceded(char(','), side()))))
            .parse(plain.as_str());
        let Ok((_, (letter, width, height))) = parsed else {
            return Err(Error::invalid(format!(
                "`:{}` is not a kind of edges",
                shorten(suffix, 40)
            ))
            .advise("write `:Pwidth,height` for dead edges, or `:Twidth,height` for a torus"));
        };
        let ((columns, twist, shift), (rows, other_twist, other_shift)) =
            (width, height.unwrap_or(width));
        let stated = match letter {
            'K' => Err("a Klein bottle"),
            'C' => Err("a cross-surface"),
            'S' => Err("a sphere"),
            _ if rows == 0 && columns == 0 => return Ok(None),
            'T' if rows == 0 || columns == 0 => Err("a tube"),
            _ if rows == 0 || columns == 0 => Err("an endless strip"),
            _ if twist.or(other_twist).is_some() => Err("a twisted surface"),
            _ if shift != 0 || other_shift != 0 => Err("a shifted torus"),
            'T' => Ok(Edges::Wrap),
            _ => Ok(Edges::Dead),
        };
        let edges = edges.map_or(stated, Ok).map_err(|shape| {
            Error::unsupported(format!(
                "rule `{}` asks for {shape}, which is not supported",
                shorten(&self.text, 60)
            ))
            .advise("choose other edges")
            .with_remedy(Remedy::ReplaceEdges)
        })?;
        let (region, place) = (Region::centred(rows, columns), self.place.clone());
        Ok((rows > 0 && columns > 0).then_some(FiniteBoard { edges, region, place }))
    }
}

impl StatedRule {
    pub fn of(stated: Option<&RuleLine>, overrides: Overrides) -> Result<Self> {
        let Some(stated) = stated else { return Ok(Self::default()) };
        let (name, suffix) = stated.text.split_once(':').unwrap_or((&stated.text, "P0"));
        let here = |error: Error| error.at(stated.place.clone());
        let rule = match overrides.rule {
            Some(rule) => rule,
            None if name.is_empty() => return Err(here(Error::invalid("the rule is missing"))),
            None => name.parse().map_err(here)?,
        };
        Ok(Self { rule, bounds: stated.bounds(suffix, overrides.edges).map_err(here)? })
    }
}

pub fn spell(board: &Board) -> String {
    let letter = match board.edges() {
        Edges::Open => return board.rule.to_string(),
        Edges::Dead => 'P',
        Edges::Wrap => 'T',
    };
    format!("{}:{letter}{},{}", board.rule, board.extent().columns(), board.extent().rows())
}
