//! The kata: a generation line, a size line, and rows.

mod heading;
mod pack;
mod rectangle;
mod rows;
mod unpack;

pub use heading::{Ending, generation_line};
pub use rectangle::read_rectangle;
pub use rows::{Rows, is_row};
pub use unpack::draw;

use super::comments::Comments;
use super::contents::Contents;
use super::input::Lines;
use super::numbers::generation;
use super::output::{Out, write_rows};
use crate::Board;
use crate::board::Style;
use crate::error::{Error, Result};

pub fn read(lines: &mut Lines<'_>) -> Result<Contents> {
    let mut title = Comments::default();
    while let Some(line) = lines.next()? {
        if let Some(digits) = generation_line(line.text) {
            let (generation, place) = (generation(line, digits)?, line.start());
            let rectangle = read_rectangle(lines, Ending::AnotherBoard).map_err(|e| e.at(place))?;
            return Ok(Contents {
                generation: Some(generation),
                comments: title,
                ..rectangle.into()
            });
        }
        if is_row(line.text) {
            return Err(line.error("this row of cells has no generation line above it").advise(
                "a row of cells is no title: remove it, or start with a line like `Generation 1:`",
            ));
        }
        title.add_title(line)?;
    }
    Err(Error::invalid("there is no generation line")
        .advise("start with a line like `Generation 1:`"))
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let (generation, extent) = (board.generation, board.extent());
    let header = format!("Generation {generation}:\n{} {}\n", extent.rows(), extent.columns());
    write_rows(&header, board, extent, Style::PLAIN, out)
}
