//! How many spaceships fly side by side in what moves as one.
//!
//! Cells that touch are islands. Those that fly on alone are ships, if what is left flies on without
//! them too. If it does not, islands are joined across wider and wider gaps.

use foldhash::HashMap;

use crate::Region;
use crate::analysis::cell_list::{Cell, cells_in, islands, moved};
use crate::analysis::search::Search;
use crate::error::Result;

/// The cells are in reading order, and move by `shift` in so many steps.
pub fn count(search: &mut Search<'_>, cells: &[Cell], steps: u64, shift: Cell) -> Result<u64> {
    Flight { search, steps, shift, known: HashMap::default() }.count(cells)
}

struct Flight<'a, 'b> {
    search: &'a mut Search<'b>,
    steps: u64,
    shift: Cell,
    /// For each shape, with its first cell at the origin, whether it flies.
    known: HashMap<Vec<Cell>, bool>,
}

impl Flight<'_, '_> {
    fn count(&mut self, cells: &[Cell]) -> Result<u64> {
        let mut reach = 1;
        while let islands = islands(cells, reach)
            && islands.len() > 1
        {
            let mut ships = Vec::new();
            let mut rest = Vec::new();
            for island in islands {
                if self.flies(&island)? { ships.push(island) } else { rest.extend(island) }
            }
            rest.sort_unstable();
            if !ships.is_empty() && self.flies(&rest)? {
                return ships.iter().chain([&rest]).map(|ship| self.count(ship)).sum();
            }
            reach *= 2;
        }
        Ok(u64::from(!cells.is_empty()))
    }

    fn flies(&mut self, cells: &[Cell]) -> Result<bool> {
        let shape: Vec<Cell> = cells.iter().map(|&cell| moved(cell, cells[0], -1)).collect();
        if let Some(&flies) = self.known.get(&shape) {
            return Ok(flies);
        }
        let later = self.search.later(&self.search.alone(&shape)?, self.steps)?;
        let expected = shape.iter().map(|&cell| moved(cell, self.shift, 1));
        let flies = later.population() == shape.len() as u128
            && expected.eq(cells_in(&later, Region::PLANE));
        self.known.insert(shape, flies);
        Ok(flies)
    }
}
