//! Boards from bytes and bytes from boards: a file for each format, its reader beside its writer.

mod comments;
mod contents;
mod csv;
mod detect;
mod foreign;
mod grid;
mod idle;
mod input;
mod json;
mod kata;
mod life105;
mod life106;
mod macrocell;
mod numbers;
mod output;
mod plaintext;
mod preamble;
mod ragged;
mod reader;
mod rle;
mod rule_line;
mod search;
mod states;
mod surface;
mod table;
mod writer;

pub use reader::Reader;
pub(crate) use search::{Excerpt, Page};
pub use surface::Surface;
pub use table::{Feature, Format};
