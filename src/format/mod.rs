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
mod overrides;
mod reader;
mod text;
mod writer;

use std::str::FromStr;

use crate::error::{Error, Result, by_name};

pub(crate) use drawn::page::{Excerpt, Page};
pub use kind::{Feature, Format};
pub use reader::Reader;

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(Self::ALL, name, "a format")
    }
}
