//! The formats that Golly reads, which place a pattern on the open plane and may state its rule.

pub mod life105;
pub mod life106;
pub mod macrocell;
pub mod plaintext;
pub mod preamble;
mod ragged;
pub mod rle;
pub mod rule_line;
pub mod states;
