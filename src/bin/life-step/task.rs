//! What is to be done with the boards.

use crate::check::Check;
use crate::image::Image;
use crate::tables::Table;
use crate::writer::WriteOptions;

pub enum Task {
    Write(WriteOptions),
    Stats,
    Draw(Image),
    Check(Check),
    Explain,
    FindCycle,
    Table(Table),
}
