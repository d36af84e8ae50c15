//! From bytes as people save them to clean lines: gzip, encodings, line ends and markup.

mod decode;
mod line;
mod lines;

pub use line::Line;
pub use lines::Lines;
