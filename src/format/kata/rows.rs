//! The grammar of a row of cells, and what the rows of one board must have in common.

use fearless_simd::Level;
use nom::branch::alt;
use nom::character::complete::{anychar, char, one_of, space0};
use nom::combinator::{iterator, map_opt, opt, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::pack::{Alphabet, UNSEEN, pack_spaced, pack_tight};
use crate::board::Style;
use crate::cells::Buffer;
use crate::error::{Error, Place, Result};
use crate::format::input::Line;

const LIVE: &str = "*oOxX#@1";
const DEAD: &str = ".0-_";

/// One character as it was typed, and how many cells it stands for.
#[derive(Clone, Copy)]
struct Glyph {
    character: u8,
    cells: usize,
}

fn is_cell(character: char) -> bool {
    LIVE.contains(character) || DEAD.contains(character)
}

fn glyph(input: &str) -> IResult<&str, Glyph> {
    let one = |character| Glyph { character, cells: 1 };
    let escaped_for_markdown = opt(char('\\'));
    alt((
        preceded(escaped_for_markdown, map_opt(anychar, |c| is_cell(c).then_some(c)))
            .map(|c| one(c as u8)),
        value(Glyph { character: b'.', cells: 3 }, char('…')),
        value(one(b'*'), one_of("∗＊•")),
        value(one(b'.'), one_of("·．")),
        value(one(b'-'), one_of("−‐‑")),
    ))
    .parse(input)
}

pub fn is_row(text: &str) -> bool {
    let mut glyphs = iterator(text, preceded(space0, glyph));
    glyphs.by_ref().count() > 0 && glyphs.finish().is_ok_and(|(rest, ())| rest.is_empty())
}

/// Packs the rows of one board into words, each row starting a new word.
pub struct Rows {
    pub words: Buffer<u64>,
    /// How many words there may come to be, if the size line is true.
    pub expected_words: usize,
    level: Level,
    alphabet: Alphabet,
    indentation: Option<usize>,
    gap: Option<usize>,
    /// The first sign that spaces might be the dead cells.
    uneven: Option<Place>,
}

impl Rows {
    pub fn new() -> Self {
        let alphabet = Alphabet { live: UNSEEN, dead: UNSEEN };
        let level = Level::new();
        Self {
            words: Vec::new().into(),
            expected_words: 1 << 27,
            level,
            alphabet,
            indentation: None,
            gap: None,
            uneven: None,
        }
    }

    /// Appends `line` if it is a clean row of `columns` cells in the characters seen so far.
    #[inline]
    pub fn pack(&mut self, line: &[u8], columns: usize) -> Result<bool> {
        let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t');
        let indentation = line.iter().take_while(is_space).count();
        let text = &line[indentation..];
        let text = &text[..text.len() - text.iter().rev().take_while(is_space).count()];
        let gap = usize::from(text.len() != columns);
        let layout = (Some(indentation), Some(gap));
        let usual = layout.0 == self.indentation && (layout.1 == self.gap || columns == 1);
        if text.len() != columns + gap * (columns - 1) || !usual && self.alphabet.dead == UNSEEN {
            return Ok(false);
        }
        if (self.alphabet.live == UNSEEN || self.alphabet.dead == UNSEEN)
            && memchr::memchr(UNSEEN, text).is_some()
        {
            return Ok(false);
        }
        let start = self.words.len();
        let words = self.words.grow(columns.div_ceil(64), self.expected_words)?;
        let pack = if gap == 0 { pack_tight } else { pack_spaced };
        let clean = pack(self.level, text, self.alphabet, words);
        if !clean {
            self.words.truncate(start);
        }
        Ok(clean)
    }

    /// Appends `line`, however it is laid out, and gives its number of cells.
    pub fn read(&mut self, line: Line<'_>) -> Result<usize> {
        let (text, indentation) = (line.text.as_bytes(), line.indentation());
        let gap = usize::from(text.get(1) == Some(&b' '));
        let columns = (text.len() + gap) / (1 + gap);
        // What the first two different characters teach is usually all there is to know.
        let two = text.first().into_iter().chain(text.iter().find(|&&c| c != text[0] && c != b' '));
        let mut cells = two.filter(|&&character| is_cell(character.into()));
        if columns > 1 && cells.all(|&character| self.learn(character).is_ok()) {
            let layout = (self.indentation, self.gap);
            (self.indentation, self.gap) = (layout.0.or(Some(indentation)), layout.1.or(Some(gap)));
            if self.pack(line.whole.as_bytes(), columns)? {
                return Ok(columns);
            }
            (self.indentation, self.gap) = layout;
        }
        self.parse(line)
    }

    fn parse(&mut self, line: Line<'_>) -> Result<usize> {
        if *self.indentation.get_or_insert(line.indentation()) != line.indentation() {
            self.uneven.get_or_insert_with(|| line.start());
        }
        let (mut rest, mut columns) = (line.text, 0);
        while !rest.is_empty() {
            let here = rest.trim_ascii_start();
            let gap = rest.len() - here.len();
            if columns > 0 && (*self.gap.get_or_insert(gap) != gap || gap > 1) {
                self.uneven.get_or_insert_with(|| line.place(rest));
            }
            let (after, Glyph { character, cells }) = glyph(here).map_err(|_| stray(line, here))?;
            let live = self.learn(character).map_err(|error| error.at(line.place(here)))?;
            for column in columns..columns + cells {
                if column % 64 == 0 {
                    self.words.grow(1, self.expected_words)?;
                }
                let last = self.words.len() - 1;
                self.words[last] |= u64::from(live) << (column % 64);
            }
            (rest, columns) = (after, columns + cells);
        }
        Ok(columns)
    }

    /// Tells whether a character is the live one.
    fn learn(&mut self, character: u8) -> Result<bool> {
        let live = LIVE.as_bytes().contains(&character);
        let (known, kind) = match live {
            true => (&mut self.alphabet.live, "live"),
            false => (&mut self.alphabet.dead, "dead"),
        };
        if *known != UNSEEN && *known != character {
            let (first, second) = (char::from(*known), char::from(character));
            let cause = format!("two different {kind} characters, `{first}` and `{second}`");
            return Err(Error::invalid(cause).advise(format!("use one for every {kind} cell")));
        }
        *known = character;
        Ok(live)
    }

    /// Fails if the rows so far could just as well use spaces as their dead cells.
    pub fn refuse_spaces_as_cells(&self) -> Result<()> {
        match &self.uneven {
            Some(place) if self.alphabet.dead == UNSEEN => {
                Err(Error::invalid("the spaces here could be dead cells, or just spaces")
                    .at(place.clone())
                    .advise("write each dead cell as `.`, or space all the rows alike"))
            }
            _ => Ok(()),
        }
    }

    /// A character that never showed is the usual partner of the other.
    pub fn style(&self, size_line: bool) -> Style {
        let (live, dead) = match (self.alphabet.live, self.alphabet.dead) {
            (UNSEEN, b'0') | (b'1', UNSEEN) => (b'1', b'0'),
            (UNSEEN, dead) => (b'*', dead),
            (live, UNSEEN) => (live, b'.'),
            both => both,
        };
        Style { live, dead, spaced: self.gap.is_some_and(|gap| gap > 0), size_line }
    }
}

fn stray(line: Line<'_>, rest: &str) -> Error {
    line.stray(rest).advise(match rest.starts_with(['–', '—']) {
        true => "a word processor made this dash out of one or more `-`; type them again",
        false => "a live cell is one of `* o O x X # @ 1`, and a dead cell one of `. 0 - _`",
    })
}
