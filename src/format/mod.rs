//! Reads boards from bytes, and writes boards as bytes.
//!
//! [`text`] turns bytes into lines. [`Reader`] gives the lines to [`kata`] first. Any other input
//! goes to [`tolerant`], which [detects](detect) its format and calls a reader in [`drawn`],
//! [`json`] or [`golly`]. Those readers return [`contents::Contents`], which becomes the board.

pub(crate) mod apgcode;
mod bits;
mod comments;
mod contents;
mod detect;
mod diagnose;
mod drawn;
mod facts;
mod golly;
mod json;
mod kata;
mod kind;
mod numbers;
mod overrides;
mod reader;
pub(crate) mod syntax;
#[cfg(feature = "cli")]
mod template;
mod text;
mod text_buffer;
mod tolerant;
mod writer;

use std::str::FromStr;

use crate::error::{Error, Result, by_name};

#[cfg(feature = "cli")]
pub use drawn::alphabet::misreads_own_characters;
pub use kind::{Feature, Format};
pub use reader::Reader;
#[cfg(feature = "cli")]
pub use template::Template;
#[cfg(feature = "cli")]
pub use text_buffer::TextBuffer;

// This is not in `kind.rs`, because `error` imports that file.
/// Parses the name of a format, such as `rle`. Fails if no format has that name.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(Self::ALL, name, "a format")
    }
}
