//! The characters that can be cells, and which of a board's two characters is the live one.

use crate::error::{Error, Result};
use crate::{Characters, Remedy};

/// How much a character looks like a live cell. A board has two characters, and the one with more
/// ink is live.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    Light,
    /// The digit `0`. It is dead on a board with `1`, and live on a board with `.`.
    Zero,
    /// A black shape. It is live on a board with white shapes, and dead on a board with coloured
    /// ones.
    Black,
    Full,
}

const PLAIN_DEAD: &str = ".-_";
const PLAIN_LIVE: &str = "*oOxX#@1";

/// The characters that can be cells, with the ink of each. Emoji that are not listed have full ink.
const INKS: [(&str, Ink); 6] = [
    (PLAIN_DEAD, Ink::Light),
    ("░□▢▫◻◽⬜○◯◦⚪", Ink::Light),
    ("0", Ink::Zero),
    ("▒◼◾⬛⚫", Ink::Black),
    (PLAIN_LIVE, Ink::Full),
    ("+█▓▇▉■▪▣●◉⬤❤⭐✅", Ink::Full),
];

impl Ink {
    pub fn of(character: char) -> Option<Self> {
        let is_emoji = ('\u{1f300}'..='\u{1faff}').contains(&character);
        let listed = INKS.iter().find(|(characters, _)| characters.contains(character));
        listed.map(|&(_, ink)| ink).or(is_emoji.then_some(Self::Full))
    }
}

/// Whether `character` is one of the usual ASCII cells, such as `.`, `*` or `0`. A grid keeps only
/// these characters when it is written back.
pub fn is_plain(character: char) -> bool {
    character == '0' || PLAIN_DEAD.contains(character) || PLAIN_LIVE.contains(character)
}

/// Whether a terminal gives this character two columns, as it does an emoji.
pub fn is_wide(character: char) -> bool {
    character >= '\u{1f300}' || "◾⬛⚫❤⭐✅".contains(character)
}

/// The characters that the rows of a board have shown so far.
///
/// The first character is guessed to be live or dead from its look alone, and the second gets the
/// other state. If the pair shows that this guess was wrong, the board [is
/// inverted](Alphabet::is_inverted) once it has been read.
#[derive(Clone, Copy, Default)]
pub struct Alphabet {
    pub chosen: Option<Characters>,
    /// The character that is read as a set bit.
    pub set: Option<char>,
    pub clear: Option<char>,
}

impl Alphabet {
    pub fn new(chosen: Option<Characters>) -> Self {
        Self { chosen, ..Self::default() }
    }

    /// Returns the alphabet of rows that were drawn in `.` and `*`. `words` holds the rows, and
    /// `cells` is their total number of cells.
    pub fn of_plain_rows(words: &[u64], cells: usize) -> Self {
        let live: usize = words.iter().map(|word| word.count_ones() as usize).sum();
        Self { chosen: None, set: (live > 0).then_some('*'), clear: (live < cells).then_some('.') }
    }

    pub fn has_dead(self) -> bool {
        self.clear.is_some()
    }

    pub fn seen(self) -> impl Iterator<Item = char> {
        self.set.into_iter().chain(self.clear)
    }

    /// Returns the alphabet with these characters added, or `None` if any of them cannot be added.
    /// Spaces are ignored.
    pub fn with_all(self, characters: impl Iterator<Item = char>) -> Option<Self> {
        characters.filter(|&c| c != ' ').try_fold(self, |alphabet, c| alphabet.with(c).ok())
    }

    fn knows(self, character: char) -> bool {
        self.chosen.is_some_and(|chosen| chosen.has(character)) || Ink::of(character).is_some()
    }

    /// Returns the alphabet with `character` added. Fails if the character cannot be a cell, or if
    /// the board would then have two live or two dead characters.
    #[inline]
    pub fn with(self, character: char) -> Result<Self> {
        if self.set == Some(character) || self.clear == Some(character) {
            return Ok(self);
        }
        self.with_new(character)
    }

    fn with_new(mut self, character: char) -> Result<Self> {
        if !self.knows(character) {
            return Err(not_a_cell(character));
        }
        let is_live = self.is_live_alone(character);
        match (self.set, self.clear) {
            (None, None) if is_live => self.set = Some(character),
            (None, None) => self.clear = Some(character),
            (Some(first), None) if self.is_livelier(first, character).is_some() => {
                self.clear = Some(character)
            }
            (None, Some(first)) if self.is_livelier(first, character).is_some() => {
                self.set = Some(character)
            }
            (set, clear) => {
                let alike =
                    if is_live != self.is_inverted() { set.or(clear) } else { clear.or(set) };
                return Err(two_of_a_kind(alike.unwrap_or(character), character, is_live));
            }
        }
        Ok(self)
    }

    fn is_live_alone(self, character: char) -> bool {
        match self.chosen {
            Some(chosen) if chosen.has(character) => character == chosen.live,
            _ => Ink::of(character) >= Some(Ink::Black),
        }
    }

    /// Returns whether `one` is live and `other` is dead, or `None` if the pair does not show which
    /// is which, as with `O` and `X`.
    fn is_livelier(self, one: char, other: char) -> Option<bool> {
        if let Some(chosen) = self.chosen.filter(|chosen| chosen.has(one) && chosen.has(other)) {
            return Some(one == chosen.live);
        }
        let [one, other] = [Ink::of(one)?, Ink::of(other)?];
        (one != other).then_some(one > other)
    }

    /// Whether the set bits have turned out to be the dead cells.
    pub fn is_inverted(self) -> bool {
        self.set
            .zip(self.clear)
            .is_some_and(|(set, clear)| self.is_livelier(set, clear) == Some(false))
    }

    /// Returns the dead and the live character. If one of them never appeared, a default takes its
    /// place: `0` goes with `1`, and otherwise the defaults are `.` and `*`.
    pub fn characters(self) -> Characters {
        let [dead, live] =
            if self.is_inverted() { [self.set, self.clear] } else { [self.clear, self.set] };
        let (dead, live) = match (dead, live) {
            (Some('0'), None) | (None, Some('1')) => ('0', '1'),
            (dead, live) => (dead.unwrap_or('.'), live.unwrap_or('*')),
        };
        Characters { dead, live }
    }

    /// Returns the characters to write the board in. These are its own characters if they are plain
    /// ASCII, and otherwise `.` and `*`.
    pub fn to_write(self) -> Characters {
        let own @ Characters { dead, live } = self.characters();
        let is_plain = (dead == '0' || PLAIN_DEAD.contains(dead)) && PLAIN_LIVE.contains(live);
        if is_plain { own } else { Characters { dead: '.', live: '*' } }
    }
}

fn not_a_cell(character: char) -> Error {
    let error = Error::invalid(format!("unexpected character `{character}`"));
    if "–—".contains(character) {
        return error
            .advise("a word processor made this dash out of one or more `-`; type them again");
    }
    error
        .advise(
            "use one of `* o O x X # @ 1 +` for a live cell and one of `. 0 - _` for a dead one",
        )
        .with_remedy(Remedy::NameCharacters)
}

fn two_of_a_kind(first: char, second: char, are_live: bool) -> Error {
    let state = if are_live { "live" } else { "dead" };
    Error::invalid(format!("two different {state} characters, `{first}` and `{second}`"))
        .advise(format!("use the same character for every {state} cell"))
        .with_remedy(Remedy::NameCharacters)
}
