//! Shows how one step is computed, for a learner or a handout.

use crate::board::Space;
use crate::engine::plain;
use crate::error::{Error, Result};
use crate::rule::Neighbourhood;
use crate::{Board, Edges, Region, Stepper};

/// The maximum number of rows, and of columns. Three boards of this width are already wider than
/// any page.
const LONGEST_SIDE: u64 = 200;
/// Up to this many columns, cells are drawn with spaces between them. Three such boards still fit
/// in a line of 80 characters.
const SPACED_COLUMNS: u64 = 12;

impl Board {
    /// Returns a text that explains the next step. It shows three grids side by side: the board,
    /// each cell's count of live neighbours, and the result with births and deaths marked. A key
    /// follows them.
    ///
    /// Fails if the board has more than 200 rows or columns, or if [`Board::advance`] would fail to
    /// take the step.
    pub fn explain_step(&self) -> Result<String> {
        // On the open plane, cells can be born just outside the pattern.
        let margin = i128::from(self.edges() == Edges::Open);
        let (rows, columns) = self.extent().size();
        if rows.max(columns) > LONGEST_SIDE {
            return Err(Error::too_large(format!(
                "a board of {rows} × {columns} is too large to explain"
            ))
            .advise(format!(
                "use a board of at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns"
            )));
        }
        let (top, left) = self.extent().corner();
        let region = Region::sized(
            (top - margin, left - margin),
            i128::from(rows) + 2 * margin,
            i128::from(columns) + 2 * margin,
        )?;
        let mut stepper = Stepper::new(self.try_clone()?);
        stepper.advance(1)?;
        let next = stepper.board();

        let before = |row, column| if self.is_live(row, column) { '*' } else { '.' };
        let count = |row, column| {
            char::from(b'0' + self.rule.neighbours().count(neighbourhood(self, row, column)))
        };
        let after = |row, column| match (self.is_live(row, column), next.is_live(row, column)) {
            (false, false) => '.',
            (false, true) => '+',
            (true, false) => 'x',
            (true, true) => '*',
        };
        let panels = [
            panel(format!("Generation {}", self.generation), region, before),
            panel("Live neighbours".to_owned(), region, count),
            panel(format!("Generation {}", next.generation), region, after),
        ];
        Ok(format!("{}\n{}", side_by_side(&panels), self.key()))
    }

    fn key(&self) -> String {
        let edges = match self.edges() {
            Edges::Dead => "Nothing lives beyond the edges.",
            Edges::Wrap => "Each edge meets the opposite one.",
            Edges::Open => "The plane goes on in all directions.",
            other @ (Edges::ShiftedTorus
            | Edges::KleinBottle
            | Edges::CrossSurface
            | Edges::Sphere) => &format!("The edges are joined as a {other}."),
        };
        let rule = self.rule;
        format!("* lives   . is dead   + is born   x dies\n{rule}: {}.\n{edges}\n", rule.in_words())
    }
}

/// Returns a cell and its neighbours. The cell must be on the board.
pub fn neighbourhood(board: &Board, row: i64, column: i64) -> Neighbourhood {
    match &board.space {
        Space::Finite(bitmap, topology) => {
            plain::neighbourhood(bitmap, *topology, (row as usize, column as usize))
        }
        Space::Open(_) => Neighbourhood::of(|down, right| {
            let cell = row.checked_add(down.into()).zip(column.checked_add(right.into()));
            cell.is_some_and(|(row, column)| board.is_live(row, column))
        }),
    }
}

/// Returns the lines of one grid: the title, and then a line for each row.
fn panel(title: String, region: Region, draw: impl Fn(i64, i64) -> char) -> Vec<String> {
    let gap = if region.columns() <= SPACED_COLUMNS { " " } else { "" };
    let line = |row| {
        let cells: Vec<String> =
            (region.left..=region.right).map(|column| draw(row, column).into()).collect();
        cells.join(gap)
    };
    [title].into_iter().chain((region.top..=region.bottom).map(line)).collect()
}

fn side_by_side(panels: &[Vec<String>; 3]) -> String {
    let widths = panels.each_ref().map(|lines| lines.iter().map(String::len).max().unwrap_or(0));
    let line = |index: usize| {
        let parts: Vec<String> = panels
            .iter()
            .zip(widths)
            .map(|(lines, width)| format!("{:width$}", lines[index]))
            .collect();
        format!("{}\n", parts.join("    ").trim_end())
    };
    (0..panels[0].len()).map(line).collect()
}
