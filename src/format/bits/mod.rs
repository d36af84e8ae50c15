//! Short cuts that turn wide rows of characters into bits, and back, with vector instructions.

pub mod pack;
pub mod unpack;
