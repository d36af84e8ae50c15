//! The characters that can be cells, and which of a board's two characters is the live one.

use crate::error::{Error, Result};
use crate::{Characters, Remedy};

/// How much a character looks like a live cell. Of a board's two characters, the one with more ink
/// is live.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ink {
    Light,
    /// The digit `0`. It is dead on a board with `1`, and live on a board with `.`.
    Zero,
    /// A black shape. It is live on a board with white shapes, and dead on a board with coloured
    /// ones.
    Black,
    Full,
}

/// Returns the ink of a character, or `None` if it cannot be a cell.
fn ink(character: char) -> Option<Ink> {
    Some(match original(character) {
        '.' | '-' | '_' => Ink::Light,
        '░' | '□' | '▢' | '▫' | '◻' | '◽' | '⬜' | '○' | '◯' | '◦' | '⚪' => {
            Ink::Light
        }
        '0' => Ink::Zero,
        '▒' | '◼' | '◾' | '⬛' | '⚫' => Ink::Black,
        '*' | 'o' | 'O' | 'x' | 'X' | '#' | '@' | '1' | '+' => Ink::Full,
        '█' | '▓' | '▇' | '▉' | '■' | '▪' | '▣' | '●' | '◉' | '⬤' => Ink::Full,
        // These are the emoji in colour.
        '❤' | '⭐' | '✅' | '\u{1f300}'..='\u{1faff}' => Ink::Full,
        _ => return None,
    })
}

/// Returns the character that a word processor has replaced with this look-alike. Any other
/// character is returned as it is.
fn original(character: char) -> char {
    match character {
        '∗' | '＊' | '•' => '*',
        '·' | '．' | '…' => '.',
        '−' | '‐' | '‑' => '-',
        other => other,
    }
}

/// Whether a character can be a cell without having been chosen as one.
pub fn is_cell(character: char) -> bool {
    ink(character).is_some()
}

/// The characters that the rows of a board have shown so far.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub chosen: Option<Characters>,
    pub dead: Option<char>,
    pub live: Option<char>,
}

impl Alphabet {
    pub fn new(chosen: Option<Characters>) -> Self {
        Self { chosen, dead: None, live: None }
    }

    pub fn shows_dead(self) -> bool {
        self.dead.is_some()
    }

    pub fn is_complete(self) -> bool {
        self.dead.is_some() && self.live.is_some()
    }

    pub fn is_chosen(self, character: char) -> bool {
        self.chosen.is_some_and(|chosen| chosen.has(character))
    }

    /// Returns whether a character is the live one, or `None` if the board has not shown it.
    #[inline]
    fn is_live(self, character: char) -> Option<bool> {
        let is = |own: Option<char>| own.is_some_and(|own| self.are_same(own, character));
        if is(self.live) { Some(true) } else { is(self.dead).then_some(false) }
    }

    /// Whether each character of an `earlier` alphabet still has the same state.
    pub fn agrees_with(self, earlier: Self) -> bool {
        earlier.dead.is_none_or(|_| earlier.dead == self.dead)
            && earlier.live.is_none_or(|_| earlier.live == self.live)
    }

    /// Whether two characters are one cell, as `X` and `x` are, and `*` and `•`.
    #[inline]
    fn are_same(self, one: char, other: char) -> bool {
        one == other
            || (original(one).eq_ignore_ascii_case(&original(other))
                && !(self.is_chosen(one) && self.is_chosen(other)))
    }

    /// Adds a character, and returns whether it is live. Fails if it cannot be a cell, or if the
    /// board would then have two live or two dead characters.
    #[inline]
    pub fn add(&mut self, character: char) -> Result<bool> {
        match self.is_live(character) {
            Some(is_live) => Ok(is_live),
            None if self.admits(character) => Ok(self.live == Some(character)),
            None => Err(self.refuse(character)),
        }
    }

    /// Adds a character if it can be one of the board's two, and returns whether it can.
    pub fn admits(&mut self, character: char) -> bool {
        (self.dead, self.live) = match (self.dead, self.live, self.is_live_alone(character)) {
            _ if self.is_live(character).is_some() => return true,
            (_, _, None) | (Some(_), Some(_), _) => return false,
            (None, None, Some(true)) => (None, Some(character)),
            (None, None, Some(false)) => (Some(character), None),
            (Some(first), None, _) | (None, Some(first), _) => {
                let Some([dead, live]) = self.order(first, character) else { return false };
                (Some(dead), Some(live))
            }
        };
        true
    }

    #[cold]
    fn refuse(self, character: char) -> Error {
        let error = match self.is_live_alone(character) {
            Some(is_live) => {
                let earlier =
                    if is_live { self.live.or(self.dead) } else { self.dead.or(self.live) };
                two_of_a_kind(earlier.unwrap_or(character), character, is_live)
            }
            None => not_a_cell(character),
        };
        // Naming two characters does not help a board that has three.
        if self.is_complete() { error.without_remedy() } else { error }
    }

    /// Returns whether a character is live on a board that shows no other, or `None` if it cannot be
    /// a cell.
    pub fn is_live_alone(self, character: char) -> Option<bool> {
        self.chosen_state(character).or(ink(character).map(|ink| ink >= Ink::Black))
    }

    /// Returns whether the user has chosen a character as the live one, or `None` if the user has
    /// not chosen it at all.
    fn chosen_state(self, character: char) -> Option<bool> {
        let Characters { dead, live } = self.chosen?;
        Self { dead: Some(dead), live: Some(live), ..self }.is_live(character)
    }

    /// Returns the dead and then the live character of a pair. Returns `None` if the pair does not
    /// show which is which, as with `O` and `X`.
    pub fn order(self, one: char, other: char) -> Option<[char; 2]> {
        let order = match (self.chosen_state(one), self.chosen_state(other)) {
            (Some(one), Some(other)) => one.cmp(&other),
            _ => ink(one)?.cmp(&ink(other)?),
        };
        order.is_ne().then_some(if order.is_lt() { [one, other] } else { [other, one] })
    }

    /// Returns the dead and the live character. If one of them has not appeared, its usual partner
    /// takes its place: `0` goes with `1`, and otherwise the partners are `.` and `*`.
    pub fn characters(self) -> Characters {
        match (self.dead, self.live) {
            (Some('0'), None) | (None, Some('1')) => Characters { dead: '0', live: '1' },
            (dead, live) => Characters { dead: dead.unwrap_or('.'), live: live.unwrap_or('*') },
        }
    }

    /// Returns the characters to write the board in. These are its own characters if they are the
    /// usual ASCII ones, and otherwise `.` and `*`.
    pub fn to_write(self) -> Characters {
        let own = self.characters();
        let (dead, live) = (original(own.dead), original(own.live));
        if ".-_0".contains(dead) && "*oOxX#@1".contains(live) {
            return Characters { dead, live };
        }
        Characters { dead: '.', live: '*' }
    }
}

/// Whether a board that is written as `format` could be misread by a reader with these characters.
/// Every format but the grid is always written in its own characters.
#[cfg(feature = "cli")]
pub fn misreads_own_characters(format: crate::Format, chosen: Characters) -> bool {
    use crate::Format::{Cells, Csv, Grid, Json, Kata, Life105, Life106, Macrocell, Rle};
    let (dead, live, punctuation) = match format {
        Kata | Life105 => ('.', '*', ""),
        Cells => ('.', 'O', "!"),
        Csv => ('0', '1', ",;"),
        Grid | Json | Life106 | Macrocell | Rle => return false,
    };
    let state = |character| Alphabet::new(Some(chosen)).chosen_state(character);
    state(dead) == Some(true)
        || state(live) == Some(false)
        || punctuation.contains(|c| chosen.has(c))
}

fn not_a_cell(character: char) -> Error {
    let error = Error::invalid(format!("unexpected character `{character}`"));
    match character {
        '–' | '—' => error.advise("a word processor made this dash out of one or more `-`; type them again"),
        char::REPLACEMENT_CHARACTER => error.advise("this byte is not UTF-8; save the file as UTF-8"),
        _ => error
            .advise("use one of `* o O x X # @ 1 +` for a live cell and one of `. 0 - _` for a dead one")
            .with_remedy(Remedy::NameCharacters),
    }
}

pub fn two_of_a_kind(first: char, second: char, are_live: bool) -> Error {
    let state = if are_live { "live" } else { "dead" };
    Error::invalid(format!("two different {state} characters, `{first}` and `{second}`"))
        .advise(format!("use the same character for every {state} cell"))
        .with_remedy(Remedy::NameCharacters)
}
