//! The grammars of the argument values that only `life-step` has.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_step::Region;
use life_step::cli::values::{Size, count, positive_count, rate, size};

#[derive(Clone, Copy, ValueEnum)]
pub enum Flip {
    LeftRight,
    UpDown,
}

/// The value of `--place`.
#[derive(Clone)]
pub struct Placement {
    pub path: PathBuf,
    pub row: i64,
    pub column: i64,
}

impl FromStr for Placement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HELP: &str = "write a file, a row and a column, like glider.rle@10,-20";
        let (path, place) =
            text.rsplit_once('@').filter(|(path, _)| !path.is_empty()).ok_or(HELP)?;
        let (row, column) = place.split_once(',').ok_or(HELP)?;
        Ok(Self { path: path.into(), row: coordinate(row)?, column: coordinate(column)? })
    }
}

/// Parses an angle in degrees, and returns the number of right angles.
pub fn quarter_turns() -> impl TypedValueParser<Value = i32> {
    let degrees = PossibleValuesParser::new(["90", "180", "270"]);
    degrees.try_map(|degrees| degrees.parse().map(|degrees: i32| degrees / 90))
}

/// Parses a region such as `-10,-20,40x80`.
pub fn region(text: &str) -> Result<Region, &'static str> {
    let [top, left, sides] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("write the top row, the left column and the size, like -10,-20,40x80");
    };
    let (top, left) = (coordinate(top)?, coordinate(left)?);
    let Size { rows, columns } = size(sides.trim())?;
    let last = |first: i64, length: u64| {
        first
            .checked_add_unsigned(length - 1)
            .ok_or("it reaches past 2^63 - 1, where the plane ends")
    };
    Ok(Region { top, left, bottom: last(top, rows)?, right: last(left, columns)? })
}

/// Parses a row or a column, which is written like a [`count`] but may be negative.
fn coordinate(text: &str) -> Result<i64, &'static str> {
    let coordinate = match text.trim().strip_prefix('-') {
        Some(digits) => 0_i64.checked_sub_unsigned(count(digits)?),
        None => count(text.trim())?.try_into().ok(),
    };
    coordinate.ok_or("rows and columns run from -2^63 to 2^63 - 1")
}

/// Parses one seed, or a range of seeds such as `1..100`.
pub fn seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (count(first), count(last)) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("write the lower seed first, like 1..100"),
        _ => Err("write a whole number below 2^64, or the first and the last, like 1..100"),
    }
}

/// Parses a frame rate. A GIF stores the time of a frame in 16 bits, as hundredths of a second.
pub fn fps(text: &str) -> Result<f64, &'static str> {
    let fps = rate(text)?;
    let fits_a_gif = (1.0..=f64::from(u16::MAX)).contains(&(100.0 / fps).round());
    fits_a_gif.then_some(fps).ok_or("a GIF has from 1/655 to 200 frames a second")
}

pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    Ok(positive_count(text)?.try_into().unwrap_or(NonZeroUsize::MAX))
}

/// Parses a size such as `512M` or `1.5GiB`, in powers of 1024. A number without a unit counts
/// bytes.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const MIN_BYTES: u64 = 1 << 20;
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.filter(|&bytes| bytes >= MIN_BYTES).ok_or("write a size of at least 1M, like 512M or 4G")
}
