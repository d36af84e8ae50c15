//! The classic patterns. `patterns.txt` has a line for each pattern, with fields separated by `|`:
//! its names, its apgcode if it has one, its description, and its cells as RLE, unless the apgcode
//! gives them. A gun has its period in a fifth field.

use std::sync::LazyLock;

use crate::board::Space;
use crate::error::{Error, Result, quote};
use crate::format::apgcode;
use crate::{Board, Format};

/// One of the best known patterns of Conway's rule, such as the glider. Pass its
/// [name](Pattern::name) to [`Board::pattern`] to get its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    names: &'static str,
    apgcode: &'static str,
    description: &'static str,
    runs: &'static str,
    /// The period of a gun, or `None` for any other pattern.
    gun_period: Option<u64>,
}

static ALL: LazyLock<Vec<Pattern>> =
    LazyLock::new(|| include_str!("patterns.txt").lines().map(Pattern::of_line).collect());

impl Pattern {
    fn of_line(line: &'static str) -> Self {
        let mut fields = line.split('|').map(str::trim);
        let [names, apgcode, description, runs, gun_period] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        Self { names, apgcode, description, runs, gun_period: gun_period.parse().ok() }
    }

    /// Returns all the built-in patterns. A later release may have more.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub(crate) fn with_apgcode(code: &str) -> Option<Self> {
        ALL.iter().find(|pattern| pattern.apgcode == code).copied()
    }

    /// Returns the built-in gun that has this period, or `None` if there is none.
    pub(crate) fn gun_of_period(period: u64) -> Option<Self> {
        ALL.iter().find(|pattern| pattern.gun_period == Some(period)).copied()
    }

    /// Returns the usual name of the pattern, such as `lightweight spaceship`.
    pub fn name(self) -> &'static str {
        self.names.split_once(',').map_or(self.names, |(usual, _)| usual)
    }

    /// Returns a short description of the pattern, such as `an oscillator of period 2`.
    pub fn description(self) -> &'static str {
        self.description
    }
}

/// Returns the name of the classic pattern that has this apgcode under Conway's rule, or `None` if
/// no built-in pattern has it.
#[cfg(feature = "cli")]
pub fn name_of_apgcode(code: &str) -> Option<&'static str> {
    Pattern::with_apgcode(code).map(Pattern::name)
}

/// Returns a name as one word that a shell takes without quotes, such as `gosper-glider-gun`.
pub fn slug(name: &str) -> String {
    name.replace(' ', "-").replace('\'', "").to_lowercase()
}

/// The minimum Jaro similarity, from 0 to 1, at which a name is suggested for a mistyped name. Two
/// names that only begin alike reach about 0.75.
const MIN_LIKENESS_OF_A_NEAR_MISS: f64 = 0.8;

impl Board {
    /// Returns the built-in [`Pattern`] called `name`, on the open plane, with its top left corner
    /// at row 0, column 0. Only the letters and digits of the name are compared, and case is
    /// ignored. Short names such as `LWSS` work too.
    ///
    /// The name may also be any apgcode, which is Catagolue's code for an object, such as `xq4_153`
    /// for the glider.
    ///
    /// Fails if no pattern has this name, or if the apgcode is not valid.
    pub fn pattern(name: &str) -> Result<Self> {
        if apgcode::has_prefix(name) {
            let mut board = Self::of(Space::Open(apgcode::read(name)?));
            (board.presentation.format, board.presentation.has_position) = (Format::Rle, false);
            return Ok(board);
        }
        let plain = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let wanted = plain(name);
        let names = ALL
            .iter()
            .flat_map(|pattern| pattern.names.split(", ").map(move |name| (name, pattern)));
        let likenesses =
            names.map(|(name, pattern)| (strsim::jaro(&plain(name), &wanted), name, pattern));
        let help = match likenesses.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((1.0, _, pattern)) if pattern.runs.is_empty() => {
                return Self::pattern(pattern.apgcode);
            }
            Some((1.0, _, pattern)) => return pattern.runs.parse(),
            Some((MIN_LIKENESS_OF_A_NEAR_MISS.., near, _)) => {
                format!("did you mean `{}`?", slug(near))
            }
            Some(_) | None => {
                "among the names are glider, pulsar, acorn and gosper-glider-gun".to_owned()
            }
        };
        Err(Error::invalid(format!("there is no pattern called {}", quote(name))).advise(help))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::naive_cycle;
    use crate::{FateKind, Stepper};

    #[test]
    fn each_is_what_it_says() {
        for pattern in ALL.iter() {
            let board = Board::pattern(pattern.name()).unwrap();
            let fate = Stepper::new(board.clone()).identify(100_000).unwrap().unwrap();
            let (period, lifespan) = (fate.period, fate.lifespan);
            let speed = || match fate.shift.0.unsigned_abs().max(fate.shift.1.unsigned_abs()) {
                cells if period % cells == 0 => format!("c/{}", period / cells),
                cells => format!("{cells}c/{period}"),
            };
            let words = match fate.kind {
                FateKind::Dies => format!("dies after {lifespan} steps"),
                _ if lifespan > 0 => format!("settles after {lifespan} steps"),
                FateKind::Still => "a still life".to_owned(),
                FateKind::Oscillator => format!("an oscillator of period {period}"),
                FateKind::Spaceship => format!("a spaceship of period {period}, at {}", speed()),
                FateKind::Grows => format!("a gun of period {period}"),
                FateKind::Ash => "ash".to_owned(),
            };
            assert_eq!(words, pattern.description, "{}", pattern.names);
            let is_gun = lifespan == 0 && fate.kind == FateKind::Grows;
            assert_eq!(pattern.gun_period, is_gun.then_some(period), "{}", pattern.names);
            if lifespan == 0 && fate.kind != FateKind::Grows {
                assert_eq!(naive_cycle(&board, 100), Some((0, period, fate.shift)));
                assert_eq!(fate.apgcode.as_deref(), Some(pattern.apgcode));
            }
            assert!(lifespan > 0 || fate.name == Some(pattern.name()), "{}", pattern.names);
        }
    }
}
