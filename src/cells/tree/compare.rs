//! Moving one tree onto another, and joining them or telling them apart, without visiting every cell.

use foldhash::HashMap;

use super::{Id, Leaf, Quadrants, Store, Tree, quadrant_corner, quadrant_index, two_by_two};
use crate::error::NoMemory;
use crate::region::Point;

impl Tree {
    /// A copy moved by `shift`, in a store that holds nothing else.
    pub fn shifted(&self, shift: Point) -> Result<Self, NoMemory> {
        let distance = shift.0.abs().max(shift.1.abs());
        let half_side = (1 << (self.level - 1)) + distance;
        let level = (2 * half_side as u128).next_power_of_two().ilog2();
        let mut store = Store::default();
        let root = self.copy_into(&mut store, level, shift)?;
        let mut moved = Self { store, root, level };
        moved.shrink()?;
        Ok(moved)
    }

    /// The cells that are live in one tree and dead in the other.
    pub fn difference(&self, other: &Self) -> Result<Self, NoMemory> {
        self.combined(other, Operation::ExclusiveOr)
    }

    /// The cells that are live in either.
    pub fn union(&self, other: &Self) -> Result<Self, NoMemory> {
        self.combined(other, Operation::Or)
    }

    fn combined(&self, other: &Self, operation: Operation) -> Result<Self, NoMemory> {
        // Only within one store do equal squares have equal ids.
        let mut store = Store::default();
        let level = self.level.max(other.level);
        let own_root = self.copy_into(&mut store, level, (0, 0))?;
        let other_root = other.copy_into(&mut store, level, (0, 0))?;
        let root =
            combine(&mut store, operation, (own_root, other_root), level, &mut HashMap::default())?;
        let mut combined = Self { store, root, level };
        combined.shrink()?;
        Ok(combined)
    }

    /// A root of `level` in another store, with these cells moved `down` and to the `right`.
    fn copy_into(
        &self,
        store: &mut Store,
        level: u32,
        (down, right): Point,
    ) -> Result<Id, NoMemory> {
        debug_assert!(level >= self.level);
        // Both roots have the same centre, so the new one sticks out equally on every side.
        let margin = (1 << (level - 1)) - (1 << (self.level - 1));
        let mut shifter = Shifter { from: self, into: store, known: HashMap::default() };
        shifter.copy_large((-margin - down, -margin - right), level)
    }
}

/// Cuts squares out of a tree at any offset. Such a square overlaps at most four of the tree's own
/// squares of its level, and depends on nothing else, so each distinct four is worked on once.
struct Shifter<'a> {
    from: &'a Tree,
    into: &'a mut Store,
    /// The offset is no part of the key, since it is the same for every square of a level.
    known: HashMap<Quadrants, Id>,
}

impl Shifter<'_> {
    /// Copies a square that is no smaller than the root. `(top, left)` counts from the root's corner.
    fn copy_large(&mut self, (top, left): Point, level: u32) -> Result<Id, NoMemory> {
        let side = 1 << level;
        let root_side = 1 << self.from.level;
        let overlaps_root = |start: i128| start + side > 0 && start < root_side;
        if !overlaps_root(top) || !overlaps_root(left) {
            return Ok(Id::EMPTY);
        }
        if level == self.from.level {
            // A square that starts above the root finds it to the south, and likewise to the east.
            let mut four = [Id::EMPTY; 4];
            four[quadrant_index(top < 0, left < 0)] = self.from.root;
            return self.copy_from_four(four, (top, left), level);
        }
        let mut quadrants = [Id::EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            *quadrant = self.copy_large(quadrant_corner((top, left), level, index), level - 1)?;
        }
        self.into.join(quadrants)
    }

    /// Copies the square that starts `offset` (modulo its side) into four squares of its level.
    fn copy_from_four(
        &mut self,
        four: Quadrants,
        offset: Point,
        level: u32,
    ) -> Result<Id, NoMemory> {
        let side = 1 << level;
        let down = offset.0 & (side - 1);
        let right = offset.1 & (side - 1);
        // Squares that the copy does not reach would only make equal cases look different.
        let [nw, ne, sw, se] = four;
        let four = match (down, right) {
            (0, 0) => [nw, Id::EMPTY, Id::EMPTY, Id::EMPTY],
            (0, _) => [nw, ne, Id::EMPTY, Id::EMPTY],
            (_, 0) => [nw, Id::EMPTY, sw, Id::EMPTY],
            (_, _) => [nw, ne, sw, se],
        };
        if four == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        if level == Leaf::LEVEL {
            let leaves = four.map(|leaf| *self.from.store.leaf(leaf));
            return self.into.add_leaf(Leaf::within(leaves, down as usize, right as usize));
        }
        if let Some(&copy) = self.known.get(&four) {
            return Ok(copy);
        }
        let sixteenths = self.from.store.sixteenths(four);
        let first_row = usize::from(down >= side / 2);
        let first_column = usize::from(right >= side / 2);
        let mut quadrants = [Id::EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let overlapped =
                two_by_two(&sixteenths, first_row + index / 2, first_column + index % 2);
            *quadrant = self.copy_from_four(overlapped, offset, level - 1)?;
        }
        let copy = self.into.join(quadrants)?;
        self.known.try_reserve(1)?;
        self.known.insert(four, copy);
        Ok(copy)
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Or,
    ExclusiveOr,
}

/// Two squares of `level`, cell by cell.
fn combine(
    store: &mut Store,
    operation: Operation,
    (a, b): (Id, Id),
    level: u32,
    known: &mut HashMap<(Id, Id), Id>,
) -> Result<Id, NoMemory> {
    match operation {
        _ if b == Id::EMPTY => return Ok(a),
        Operation::Or if a == b => return Ok(a),
        Operation::ExclusiveOr if a == b => return Ok(Id::EMPTY),
        Operation::Or | Operation::ExclusiveOr => {}
    }
    if level == Leaf::LEVEL {
        let leaf = Leaf::from_rows(|row| match operation {
            Operation::Or => store.leaf(a).row(row) | store.leaf(b).row(row),
            Operation::ExclusiveOr => store.leaf(a).row(row) ^ store.leaf(b).row(row),
        });
        return store.add_leaf(leaf);
    }
    if let Some(&id) = known.get(&(a, b)) {
        return Ok(id);
    }
    let mut quadrants = store.quadrants(a);
    for (quadrant, other) in quadrants.iter_mut().zip(store.quadrants(b)) {
        *quadrant = combine(store, operation, (*quadrant, other), level - 1, known)?;
    }
    let id = store.join(quadrants)?;
    known.try_reserve(1)?;
    known.insert((a, b), id);
    Ok(id)
}
