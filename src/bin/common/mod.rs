//! What the two binaries share.

pub mod failure;
pub mod generate;
pub mod source;
pub mod values;
