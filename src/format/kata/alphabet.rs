//! The two characters that a board is drawn in.

use super::grammar::Glyph;
use crate::error::{Error, Result};

/// Each is unknown until a row shows it.
#[derive(Clone, Copy, Default)]
pub struct Alphabet {
    pub live: Option<u8>,
    pub dead: Option<u8>,
}

impl Alphabet {
    /// The alphabet once `glyph` has been seen too.
    pub fn with(mut self, glyph: Glyph) -> Result<Self> {
        let state = if glyph.live { "live" } else { "dead" };
        let known = if glyph.live { &mut self.live } else { &mut self.dead };
        let first = char::from(*known.get_or_insert(glyph.character));
        let second = char::from(glyph.character);
        if first != second {
            let cause = format!("two different {state} characters, `{first}` and `{second}`");
            return Err(Error::invalid(cause).advise(format!("use one for every {state} cell")));
        }
        Ok(self)
    }

    /// The live and the dead character. One that never showed is the usual partner of the other.
    pub fn completed(self) -> (u8, u8) {
        match (self.live, self.dead) {
            (None, Some(b'0')) | (Some(b'1'), None) => (b'1', b'0'),
            (live, dead) => (live.unwrap_or(b'*'), dead.unwrap_or(b'.')),
        }
    }
}
