//! Moving one tree onto another and telling them apart, without visiting every cell.

use foldhash::HashMap;

use super::{Id, Leaf, Quadrants, Store, Tree, two_by_two};
use crate::error::NoMemory;
use crate::region::Point;

impl Tree {
    /// A copy moved by `shift`, in a store that holds nothing else.
    pub fn shifted(&self, shift: Point) -> Result<Self, NoMemory> {
        let distance = shift.0.abs().max(shift.1.abs());
        let half = (1 << (self.level - 1)) + distance;
        let level = (2 * half as u128).next_power_of_two().ilog2();
        let mut moved = Self { level, ..Self::empty() };
        let mut copier = Copier { from: self, into: &mut moved.store, known: HashMap::default() };
        let corner = (1 << (self.level - 1)) - (1 << (level - 1));
        moved.root = copier.square((corner - shift.0, corner - shift.1), level)?;
        moved.shrink()?;
        Ok(moved)
    }

    /// The cells that are live in one tree and dead in the other.
    pub fn difference(&self, other: &Self) -> Result<Self, NoMemory> {
        let mut both = Self { level: self.level.max(other.level), ..Self::empty() };
        let [a, b] = [self, other].map(|tree| {
            let corner = (1 << (tree.level - 1)) - (1 << (both.level - 1));
            Copier { from: tree, into: &mut both.store, known: HashMap::default() }
                .square((corner, corner), both.level)
        });
        both.root = exclusive_or(&mut both.store, (a?, b?), both.level, &mut HashMap::default())?;
        both.shrink()?;
        Ok(both)
    }
}

struct Copier<'a> {
    from: &'a Tree,
    into: &'a mut Store,
    known: HashMap<Quadrants, Id>,
}

impl Copier<'_> {
    /// Copies the square of `level` at `(top, left)`, measured from the corner of the root.
    fn square(&mut self, (top, left): Point, level: u32) -> Result<Id, NoMemory> {
        let near = -(1 << level) + 1..1 << self.from.level;
        if !near.contains(&top) || !near.contains(&left) {
            return Ok(Id::EMPTY);
        }
        if level == self.from.level {
            let mut around = [Id::EMPTY; 4];
            around[2 * usize::from(top < 0) + usize::from(left < 0)] = self.from.root;
            return self.within(around, (top, left), level);
        }
        let mut quadrants = [Id::EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let corner = super::quadrant_corner((top, left), level, index);
            *quadrant = self.square(corner, level - 1)?;
        }
        self.into.join(quadrants)
    }

    /// Copies the square that starts `offset` (modulo its side) into four squares of its level.
    fn within(&mut self, mut four: Quadrants, offset: Point, level: u32) -> Result<Id, NoMemory> {
        let (store, side) = (&self.from.store, 1 << level);
        let (down, right) = (offset.0 & (side - 1), offset.1 & (side - 1));
        if down == 0 {
            (four[2], four[3]) = (Id::EMPTY, Id::EMPTY);
        }
        if right == 0 {
            (four[1], four[3]) = (Id::EMPTY, Id::EMPTY);
        }
        if four == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        if level == Leaf::LEVEL {
            let leaves = four.map(|leaf| *store.leaf(leaf));
            return self.into.add_leaf(Leaf::within(leaves, down as usize, right as usize));
        }
        if let Some(&copy) = self.known.get(&four) {
            return Ok(copy);
        }
        let (row, column) = (usize::from(down >= side / 2), usize::from(right >= side / 2));
        let (squares, mut quadrants) = (store.sixteenths(four), [Id::EMPTY; 4]);
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let four = two_by_two(&squares, row + index / 2, column + index % 2);
            *quadrant = self.within(four, offset, level - 1)?;
        }
        let copy = self.into.join(quadrants)?;
        self.known.try_reserve(1)?;
        self.known.insert(four, copy);
        Ok(copy)
    }
}

fn exclusive_or(
    store: &mut Store,
    (a, b): (Id, Id),
    level: u32,
    known: &mut HashMap<(Id, Id), Id>,
) -> Result<Id, NoMemory> {
    if a == b {
        return Ok(Id::EMPTY);
    }
    if level == Leaf::LEVEL {
        let leaf = Leaf::from_rows(|row| store.leaf(a).row(row) ^ store.leaf(b).row(row));
        return store.add_leaf(leaf);
    }
    if let Some(&id) = known.get(&(a, b)) {
        return Ok(id);
    }
    let mut quadrants = store.quadrants(a);
    for (quadrant, other) in quadrants.iter_mut().zip(store.quadrants(b)) {
        *quadrant = exclusive_or(store, (*quadrant, other), level - 1, known)?;
    }
    let id = store.join(quadrants)?;
    known.try_reserve(1)?;
    known.insert((a, b), id);
    Ok(id)
}
