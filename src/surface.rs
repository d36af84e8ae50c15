//! Golly's notation for the size and edges of a finite board. It follows a rule and a colon, as in
//! `B3/S23:T40,20`.
//!
//! ```text
//! suffix = [ ( "P" | "T" | "K" | "C" | "S" ) [ side ] [ "," [ side ] ] ]    width first
//! side   = length [ "*" ] [ shift ]
//! ```
//!
//! A width that is missing or 0 is infinite. A missing height is the same as the width.

use std::fmt;
use std::str::FromStr;

use nom::character::complete::{char, i64, one_of, u64};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::cells::check_size;
use crate::error::{Error, Result, quote};
use crate::topology::{Seam, Topology};
use crate::{Board, Edges, Region};

/// The size of a finite board, and exactly how its edges are joined.
///
/// Its text form is what Golly writes after a rule and a colon: a letter, the width and the height,
/// as in `T40,20`. The letter is `P` for dead edges, `T` for a torus, `K` for a Klein bottle, `C`
/// for a cross-surface and `S` for a sphere. A `*` after a length marks a twist, and a number such
/// as `+3` marks a shift.
///
/// Parsing fails if the text is malformed, if a side is infinite, if the size is outside the
/// [limits](Board#limits), or if that kind of surface cannot have the size, the twist or the shift.
///
/// ```
/// # use life_step::{Board, Edges};
/// let mut board = Board::pattern("glider")?;
/// board.set_surface("K40*,20".parse()?)?;
/// assert_eq!((board.edges(), board.extent().rows()), (Edges::KleinBottle, 20));
/// # Ok::<(), life_step::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface {
    rows: u64,
    columns: u64,
    topology: Topology,
}

impl Surface {
    /// Returns the rows and the columns.
    pub(crate) fn size(self) -> (u64, u64) {
        (self.rows, self.columns)
    }
}

impl Board {
    /// Returns the size and edges of a finite board, or `None` for a pattern on the open plane.
    pub fn surface(&self) -> Option<Surface> {
        let topology = self.space.topology()?;
        let (rows, columns) = self.extent().size();
        Some(Surface { rows, columns, topology })
    }

    /// Makes this a finite board with the size and edges of the given surface.
    ///
    /// An open pattern keeps its position if it fits on a board that is centred on row 0, column 0.
    /// In all other cases the old board is centred on the new board. If a live cell would then fall
    /// outside, the bounding box of the live cells is centred instead.
    ///
    /// Fails if the live cells span more rows or columns than the surface has, or if memory runs
    /// out.
    pub fn set_surface(&mut self, Surface { rows, columns, topology }: Surface) -> Result<()> {
        let in_place = Region::centred(rows, columns);
        let old = self.presentation.frame.unwrap_or_else(|| self.extent());
        let stays = self.edges() == Edges::Open && in_place.holds(old);
        let live = self.bounding_box().unwrap_or(old);
        if live.rows() > rows || live.columns() > columns {
            let cause = format!(
                "the live cells span {} × {} (rows × columns), but the board is {rows} × {columns}",
                live.rows(),
                live.columns()
            );
            return Err(Error::invalid(cause)
                .advise("choose a larger board; in a size like `:T40,20`, the width comes first"));
        }
        self.centre(if stays { in_place } else { old }, (rows, columns), topology)
            .or_else(|_| self.centre(live, (rows, columns), topology))
    }
}

impl FromStr for Surface {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let suffix: Suffix = text.parse()?;
        let Some(topology) = suffix.topology(text)? else {
            let cause = format!("{} has no size", quote(&format!(":{text}")));
            return Err(
                Error::invalid(cause).advise("write the width and the height, like `:T40,20`")
            );
        };
        let (rows, columns) = (suffix.height.length, suffix.width.length);
        check_size(rows, columns)?;
        Ok(Self { rows, columns, topology: topology.fitted_to((rows, columns))? })
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, columns, topology } = *self;
        let (letter, seam, joint) = match topology {
            Topology::Rectangle => ('P', None, String::new()),
            Topology::Torus => ('T', None, String::new()),
            Topology::ShiftedTorus { seam, shift } => ('T', Some(seam), format!("{shift:+}")),
            Topology::KleinBottle { seam, is_shifted } => {
                ('K', Some(seam), if is_shifted { "*+1" } else { "*" }.to_owned())
            }
            Topology::CrossSurface => ('C', None, String::new()),
            Topology::Sphere => return write!(f, "S{columns}"),
        };
        match seam {
            Some(Seam::TopAndBottom) => write!(f, "{letter}{columns}{joint},{rows}"),
            Some(Seam::LeftAndRight) | None => write!(f, "{letter}{columns},{rows}{joint}"),
        }
    }
}

/// Splits a text such as `B3/S23:T40,20` into the rule and the suffix, if it has one.
pub fn split_suffix(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(rule, suffix)| (rule, Some(suffix)))
}

/// A suffix that matches the grammar. It may describe a surface that is not supported. Its size can
/// still be used to place a pattern whose edges the user replaces.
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
    /// Returns the region that the board covers on the plane, or `None` if a side is infinite.
    pub fn region(self) -> Option<Region> {
        let is_finite = self.width.length > 0 && self.height.length > 0;
        is_finite.then(|| Region::centred(self.height.length, self.width.length))
    }

    /// Returns how the edges are joined, or `None` for the open plane. Fails if the surface is not
    /// supported. The error message refers to the suffix as `name`.
    pub fn topology(self, name: &str) -> Result<Option<Topology>> {
        let Self { letter, width, height } = self;
        let refuse = |surface: &str| {
            let cause = format!("{} asks for {surface}, which is not supported", quote(name));
            Err(Error::unsupported(cause)
                .advise("write it like `T40,20`, `T40+3,20` or `K40*+1,20`, or choose other edges"))
        };
        let is_plain = |side: Side| !side.is_twisted && side.shift == 0;
        // The seam is the pair of edges that has a twist or a shift. A `K` without a `*` twists the
        // left and right edges.
        let (seam, joined, other) = if is_plain(width) {
            (Seam::LeftAndRight, height, width)
        } else {
            (Seam::TopAndBottom, width, height)
        };
        Ok(Some(match (letter, joined.is_twisted, joined.shift) {
            ('P' | 'T', _, _) if width.length == 0 && height.length == 0 => return Ok(None),
            ('T', _, _) if self.region().is_none() => return refuse("a tube"),
            _ if self.region().is_none() => return refuse("an endless strip"),
            _ if !is_plain(other) => return refuse("a twist or a shift on both pairs of edges"),
            ('P', false, 0) => Topology::Rectangle,
            ('T', false, 0) => Topology::Torus,
            ('T', false, shift) => Topology::ShiftedTorus { seam, shift },
            ('K', true, shift) | ('K', false, shift @ 0) => {
                // As in Golly, every shift counts as a shift by one cell, unless it is a multiple
                // of the length of the edge.
                Topology::KleinBottle {
                    seam,
                    is_shifted: !shift.unsigned_abs().is_multiple_of(joined.length),
                }
            }
            ('C', false, 0) => Topology::CrossSurface,
            ('S', false, 0) => Topology::Sphere,
            (_, _, _) => return refuse("a twist or a shift that its surface cannot have"),
        }))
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
                .advise("write `:Pwidth,height` for dead edges, `:Twidth,height` for a torus, or K, C or S for another surface"));
        };
        let width = width.unwrap_or_default();
        let height = height.flatten().unwrap_or(Side { length: width.length, ..Side::default() });
        Ok(Self { letter, width, height })
    }
}

fn side(input: &str) -> IResult<&str, Side, ()> {
    let (rest, (length, twist, shift)) = (u64, opt(char('*')), opt(i64)).parse(input)?;
    Ok((rest, Side { length, is_twisted: twist.is_some(), shift: shift.unwrap_or(0) }))
}
