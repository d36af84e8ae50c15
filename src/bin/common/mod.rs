//! What the binaries share.

pub mod failure;
pub mod generate;
#[path = "../../error/printable.rs"]
pub mod printable;
pub mod source;
pub mod values;
