//! The columns of `--stats` and `--identify`, which `--columns` chooses among.

use std::io::Write;
use std::sync::Once;

use clap::ValueEnum;
use life_step::cli::csv::{self, as_plain_text};
use life_step::cli::failure::{Failure, Outcome, Result};
use life_step::{Board, Fate, Region};

use super::Survey;
use super::labelled::Label;
use crate::simulation::{Schedule, Simulation};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Column {
    Board,
    Generation,
    Population,
    Rule,
    Density,
    Top,
    Left,
    Rows,
    Columns,
    Kind,
    Lifespan,
    Period,
    Down,
    Right,
    Ships,
    Apgcode,
    Name,
}

use Column::{
    Apgcode, Density, Down, Generation, Kind, Left, Lifespan, Name, Period, Population, Right,
    Rows, Ships, Top,
};

/// The columns that only `--identify` has.
const OF_A_FATE: [Column; 8] = [Kind, Lifespan, Period, Down, Right, Ships, Apgcode, Name];

#[derive(Clone)]
pub struct Columns(Vec<Column>);

/// The data from which the fields of one row are computed.
pub(super) struct Row<'a> {
    pub label: &'a Label,
    /// For `--identify`, this is the board at the end of its lifespan if a column needs its cells,
    /// and otherwise the starting board.
    pub board: &'a Board,
    pub fate: Option<&'a Fate>,
    pub is_unsettled: bool,
}

impl Columns {
    /// Returns the chosen columns for `--identify`, or `None` if no columns were chosen.
    pub fn of_fates(chosen: &[Column]) -> Option<Self> {
        (!chosen.is_empty()).then(|| Self(chosen.to_vec()))
    }

    pub fn of_populations(chosen: &[Column]) -> Result<Self> {
        if let Some(column) = chosen.iter().find(|column| OF_A_FATE.contains(column)) {
            let others =
                Column::value_variants().iter().filter(|column| !OF_A_FATE.contains(column));
            let others = names(others, ", ");
            return Err(Failure::usage(format!(
                "the column `{}` needs --identify; --stats has {others}",
                names([column], "")
            )));
        }
        Ok(Self(chosen.to_vec()))
    }

    pub(super) fn usual_for_fates() -> Self {
        Self(vec![
            Column::Board,
            Kind,
            Lifespan,
            Population,
            Period,
            Down,
            Right,
            Ships,
            Apgcode,
            Name,
        ])
    }

    /// Whether a column needs the cells of the board, and not only its [`Fate`], which is what
    /// `--identify` found.
    pub(super) fn measure_the_board(&self) -> bool {
        [Generation, Density, Top, Left, Rows, Column::Columns]
            .iter()
            .any(|column| self.0.contains(column))
    }

    /// Returns a function that writes a row. The header is written with the first row, so that a
    /// run that fails before that row writes nothing.
    pub(super) fn writer(&self) -> impl Fn(&Row<'_>, &mut dyn Write) -> Result<()> + Sync {
        let first_row = Once::new();
        move |row, out| {
            let mut header = String::new();
            first_row.call_once(|| header = names(&self.0, ",") + "\n");
            let fields: Vec<String> =
                self.0.iter().map(|&column| row.value(column).unwrap_or_default()).collect();
            writeln!(out, "{header}{}", csv::row(fields))?;
            Ok(out.flush()?)
        }
    }

    pub(super) fn write_populations(&self, mut survey: Survey<'_>) -> Result<Outcome> {
        let write_row = self.writer();
        let write_rows = |board, label: &Label, schedule: &Schedule, out: &mut dyn Write| {
            let mut simulation = Simulation::new(board, schedule)?;
            while let Some(board) = simulation.advance()? {
                let cropped = schedule.crop.map(|region| board.crop(region)).transpose()?;
                write_row(
                    &Row {
                        label,
                        board: cropped.as_ref().unwrap_or(board),
                        fate: None,
                        is_unsettled: false,
                    },
                    out,
                )?;
            }
            Ok(())
        };
        survey.run(&write_rows, &|_| true)
    }
}

fn names<'a>(columns: impl IntoIterator<Item = &'a Column>, separator: &str) -> String {
    let values = columns.into_iter().filter_map(Column::to_possible_value);
    values.map(|value| value.get_name().to_owned()).collect::<Vec<_>>().join(separator)
}

impl Row<'_> {
    /// Returns the text of a column in this row, or `None` for an empty field.
    fn value(&self, column: Column) -> Option<String> {
        let Self { label, board, fate, is_unsettled } = *self;
        Some(match column {
            Column::Board => as_plain_text(&label.name.to_string()),
            Column::Rule => board.rule().to_string(),
            Kind if is_unsettled => "unsettled".to_owned(),
            _ if is_unsettled => return None,
            Generation => board.generation().to_string(),
            Population => {
                fate.map_or_else(|| board.population(), |fate| fate.population).to_string()
            }
            Density => density(board.population(), board.extent()).to_string(),
            Top => board.bounding_box()?.top.to_string(),
            Left => board.bounding_box()?.left.to_string(),
            Rows => board.bounding_box().map_or(0, Region::rows).to_string(),
            Column::Columns => board.bounding_box().map_or(0, Region::columns).to_string(),
            Kind => fate?.kind.to_string(),
            Lifespan => fate?.lifespan.to_string(),
            Period => fate?.period.to_string(),
            Down => fate?.shift.0.to_string(),
            Right => fate?.shift.1.to_string(),
            Ships => fate?.ships?.to_string(),
            Apgcode => fate?.apgcode.clone()?,
            Name => fate?.name?.to_owned(),
        })
    }
}

/// Returns the share of live cells. Single precision keeps the printed number to about seven digits.
fn density(population: u128, extent: Region) -> f32 {
    (population as f64 / extent.rows() as f64 / extent.columns() as f64) as f32
}
