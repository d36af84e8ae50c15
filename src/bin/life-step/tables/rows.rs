//! The rows of `--stats` and `--identify`.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use life_step::cli::csv::as_plain_text;
use life_step::cli::failure::Result;
use life_step::{Activity, Board, Fate, FateKind, Region};

use crate::args::Column;
use crate::input::Label;

pub struct Table<'a> {
    columns: &'a [Column],
    has_header: AtomicBool,
}

/// The data from which the fields of one row are computed.
pub struct Row<'a> {
    pub label: Label<'a>,
    /// For `--identify`, this is the board at the end of its lifespan if a column
    /// [needs the board](Column::needs_the_board), and otherwise the starting board.
    pub board: &'a Board,
    pub fate: Option<&'a Fate>,
    pub activity: Option<Activity>,
    pub is_unsettled: bool,
}

impl<'a> Table<'a> {
    /// Returns a table of the chosen columns, or of the usual columns if none were chosen.
    pub fn new(chosen: &'a [Column], usual: &'a [Column]) -> Self {
        let columns = if chosen.is_empty() { usual } else { chosen };
        Self { columns, has_header: AtomicBool::new(false) }
    }

    /// The header is written with the first row, so that a run that fails before that row writes
    /// nothing.
    pub fn write(&self, row: &Row, out: &mut csv::Writer<impl Write>) -> Result<()> {
        if !self.has_header.swap(true, Ordering::Relaxed) {
            out.write_record(self.columns.iter().map(|column| column.name()))?;
        }
        out.write_record(self.columns.iter().map(|&column| row.field(column).unwrap_or_default()))?;
        Ok(out.flush()?)
    }
}

impl Row<'_> {
    /// Returns the text of a column in this row, or `None` for an empty field.
    fn field(&self, column: Column) -> Option<String> {
        let Self { label, board, fate, activity, is_unsettled } = *self;
        let shift = || {
            let fate = fate?;
            if fate.kind == FateKind::Grows { fate.source_shift } else { Some(fate.shift) }
        };
        let activity_in_place = || activity.filter(|_| shift() == Some((0, 0)));
        Some(match column {
            Column::Board => as_plain_text(&label.name.to_string()),
            Column::Rule => board.rule().to_string(),
            Column::Kind if is_unsettled => "unsettled".to_owned(),
            _ if is_unsettled => return None,
            Column::Generation => board.generation().to_string(),
            Column::Population => {
                fate.map_or_else(|| board.population(), |fate| fate.population).to_string()
            }
            Column::Density => density(board.population(), board.extent()).to_string(),
            Column::Top => board.bounding_box()?.top.to_string(),
            Column::Left => board.bounding_box()?.left.to_string(),
            Column::Rows => board.bounding_box().map_or(0, Region::rows).to_string(),
            Column::Columns => board.bounding_box().map_or(0, Region::columns).to_string(),
            Column::Kind => fate?.kind.to_string(),
            Column::Lifespan => fate?.lifespan.to_string(),
            Column::Period => fate?.period.to_string(),
            Column::Down => shift()?.0.to_string(),
            Column::Right => shift()?.1.to_string(),
            Column::Ships => fate?.ships?.to_string(),
            Column::Apgcode => fate?.apgcode.clone()?,
            Column::Name => fate?.name?.to_owned(),
            Column::Growth => fate?.growth.to_string(),
            Column::Heat => (activity?.heat as f32).to_string(),
            Column::MinPopulation => activity?.min_population.to_string(),
            Column::Volatility => (activity_in_place()?.volatility as f32).to_string(),
            Column::EnvelopeRows => activity_in_place()?.envelope.rows().to_string(),
            Column::EnvelopeColumns => activity_in_place()?.envelope.columns().to_string(),
        })
    }
}

/// Returns the share of live cells. Single precision keeps the printed number to about seven digits.
fn density(population: u128, extent: Region) -> f32 {
    (population as f64 / extent.rows() as f64 / extent.columns() as f64) as f32
}
