//! The formats that Golly reads, which place a pattern on the open plane and may state its rule.

pub mod life105;
pub mod life106;
mod listing;
pub mod macrocell;
pub mod plaintext;
pub mod preamble;
mod ragged;
pub mod rle;
pub mod rule_line;
pub mod states;

use std::io::{BufWriter, Write};

/// The output of a writer that writes a few bytes at a time. The type is not `dyn Write`, so that
/// such writes are inlined.
type Out<'a> = BufWriter<&'a mut dyn Write>;
