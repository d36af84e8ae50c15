//! Boards from bytes and bytes from boards: a file for each format, its reader beside its writer.

mod bits;
mod comments;
mod contents;
mod detect;
mod diagnose;
mod drawn;
mod golly;
mod kind;
mod numbers;
mod output;
mod reader;
mod text;
mod writer;

pub(crate) use drawn::page::{Excerpt, Page};
pub use kind::{Feature, Format};
pub use reader::Reader;
