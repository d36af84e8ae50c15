//! What the three binaries share. This module is not part of the public API, and may change in
//! any release.

pub mod advice;
pub mod csv;
pub mod failure;
pub mod files;
pub mod generate;
pub mod losses;
pub mod marks;
pub mod source;
pub mod values;

pub use crate::analysis::common_mistakes;
pub use crate::arithmetic::greatest_common_divisor;
pub use crate::board::{changed_region, shades};
pub use crate::engine::Threads;
pub use crate::error::{plural, printable};
pub use crate::format::apgcode::has_prefix as looks_like_an_apgcode;
pub use crate::format::misreads_own_characters;
pub use crate::format::{Template, TextBuffer};
pub use crate::limits::SEARCH_STEPS;
pub use crate::patterns::{name_of_apgcode, slug};
pub use crate::signals::{end_as_by, ending_signals};
