//! The characters for dead and live cells, when the user has chosen them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::{Error, Result, quote};

/// The two characters that stand for a dead cell and a live cell.
///
/// Parse them from text that has the dead character first, such as `01` or `.#`. Parsing fails
/// unless the text is two different characters that can be read back as cells. That rules out
/// control characters, invisible characters, white space, `>`, `~` and the backquote. The dead
/// character may be a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Characters {
    pub(crate) dead: char,
    pub(crate) live: char,
}

/// These code points choose how the character before them is drawn, such as in colour or as text.
/// They do not count as characters themselves.
const VARIATION_SELECTORS: RangeInclusive<char> = '\u{fe00}'..='\u{fe0f}';

/// Returns whether a character takes no room on the page. The readers drop such characters.
pub fn is_invisible(character: char) -> bool {
    const SOFT_HYPHEN: char = '\u{ad}';
    const WORD_JOINER: char = '\u{2060}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    const END_OF_FILE_IN_DOS: char = '\x1a';
    // The range contains the zero-width spaces and joiners, and the marks of text direction.
    ('\u{200b}'..='\u{200f}').contains(&character)
        || VARIATION_SELECTORS.contains(&character)
        || [SOFT_HYPHEN, WORD_JOINER, BYTE_ORDER_MARK, END_OF_FILE_IN_DOS].contains(&character)
}

impl Characters {
    pub(crate) fn has(self, character: char) -> bool {
        character == self.dead || character == self.live
    }
}

impl FromStr for Characters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let characters: Vec<char> =
            text.chars().filter(|c| !VARIATION_SELECTORS.contains(c)).collect();
        // The reader takes a row that starts with `>` for a quotation, and a row of backquotes or
        // tildes for a Markdown code fence.
        let is_usable = |c: char| {
            !c.is_control() && !c.is_whitespace() && !is_invisible(c) && !">`~".contains(c)
        };
        let problem = match characters[..] {
            [dead, live] if dead == live => "has one character for both states",
            [dead, live] if (dead == ' ' || is_usable(dead)) && is_usable(live) => {
                return Ok(Self { dead, live });
            }
            [_, _] => "has a character that cannot be used for a cell",
            _ => "is not two characters",
        };
        Err(Error::invalid(format!("{} {problem}", quote(text)))
            .advise("write the dead character and then the live one, like `01` or `.#`"))
    }
}

impl fmt::Display for Characters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.dead, self.live)
    }
}
