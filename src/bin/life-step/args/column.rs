//! The columns of `--stats` and `--identify`, which `--columns` chooses among.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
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
    Growth,
    Heat,
    Volatility,
    MinPopulation,
    EnvelopeRows,
    EnvelopeColumns,
}

impl Column {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Whether only `--identify` has this column.
    pub fn needs_a_fate(self) -> bool {
        use Column::{Apgcode, Down, Growth, Kind, Lifespan, Name, Period, Right, Ships};
        matches!(self, Kind | Lifespan | Period | Down | Right | Ships | Apgcode | Name | Growth)
            || self.needs_a_period()
    }

    /// Whether this column is measured over one period of the final state.
    pub fn needs_a_period(self) -> bool {
        use Column::{EnvelopeColumns, EnvelopeRows, Heat, MinPopulation, Volatility};
        matches!(self, Heat | Volatility | MinPopulation | EnvelopeRows | EnvelopeColumns)
    }

    /// Whether this column describes the board itself, and so cannot be taken from its fate.
    pub fn needs_the_board(self) -> bool {
        use Column::{Columns, Density, Generation, Left, Rows, Top};
        matches!(self, Generation | Density | Top | Left | Rows | Columns) || self.needs_a_period()
    }
}
