//! Reads the squares of a macrocell file one by one. The last square is the root of the tree.

use nom::Parser;
use nom::character::complete::{space1, u32, usize};
use nom::combinator::all_consuming;
use nom::multi::count;
use nom::sequence::preceded;

use super::block::{self, Block};
use crate::cells::{Id, Leaf, Store, Tree, try_push};
use crate::error::{Error, NoMemory, Result};
use crate::format::golly::states::States;
use crate::format::text::Line;
use crate::limits;

/// A square of the file, and its level.
#[derive(Clone, Copy)]
enum NumberedSquare {
    /// A square that is smaller than a leaf of our trees. It fills the top left of the block.
    Block(Block, u32),
    Node(Id, u32),
}

impl NumberedSquare {
    fn level(self) -> u32 {
        let (Self::Block(_, level) | Self::Node(_, level)) = self;
        level
    }
}

#[derive(Default)]
pub struct TreeReader {
    store: Store,
    squares: Vec<NumberedSquare>,
    pub states: States,
}

impl TreeReader {
    pub fn add(&mut self, line: Line<'_>) -> Result<()> {
        let square = if line.text.starts_with(['.', '*', '$']) {
            NumberedSquare::Block(block::read(line)?, block::LEVEL)
        } else {
            self.node(line)?
        };
        Ok(try_push(&mut self.squares, square)?)
    }

    fn node(&mut self, line: Line<'_>) -> Result<NumberedSquare> {
        let numbers =
            all_consuming((u32::<_, ()>, count(preceded(space1, usize), 4))).parse(line.text);
        let (_, (level, children)) = numbers.map_err(|_| {
            line.error("this is neither a leaf nor a node")
                .advise("a node is a level and four node numbers; the file may be cut short")
        })?;
        check_level(level).map_err(|error| error.at(line.start()))?;
        // The children are all blocks or all nodes. The number 0 means an empty child.
        let mut blocks = [Block::default(); 4];
        let mut quadrants = [Id::EMPTY; 4];
        for (index, number) in children.into_iter().enumerate().filter(|&(_, number)| number > 0) {
            match self.child(number, level).map_err(|error| error.at(line.start()))? {
                NumberedSquare::Block(block, _) => blocks[index] = block,
                NumberedSquare::Node(id, _) => quadrants[index] = id,
            }
        }
        let id = match level {
            ..Leaf::LEVEL => {
                return Ok(NumberedSquare::Block(block::join_small(blocks, level), level));
            }
            Leaf::LEVEL => self.store.add_leaf(block::join(blocks))?,
            _ => self.store.join(quadrants)?,
        };
        Ok(NumberedSquare::Node(id, level))
    }

    fn child(&mut self, number: usize, parent_level: u32) -> Result<NumberedSquare> {
        // For rules with many states, Golly writes no blocks. It writes nodes of level 1, whose
        // four numbers are cell states.
        if parent_level == 1 {
            let cell =
                if self.states.is_live(number)? { block::ONE_CELL } else { Block::default() };
            return Ok(NumberedSquare::Block(cell, 0));
        }
        match self.squares.get(number - 1) {
            None => Err(Error::invalid(format!("this node points forward, to node {number}"))
                .advise("a node may point only to the lines above it")),
            Some(child) if child.level() + 1 != parent_level => Err(Error::invalid(format!(
                "this node of level {parent_level} points to node {number}, which is of level {}",
                child.level()
            ))
            .advise("a node's children are one level below it")),
            Some(&child) => Ok(child),
        }
    }

    pub fn finish(mut self) -> Result<Tree> {
        let Some((&root, others)) = self.squares.split_last() else { return Ok(Tree::empty()) };
        if others.iter().any(|square| square.level() >= root.level()) {
            return Err(Error::invalid("the last node is not the root of the others")
                .advise("the file may be cut short"));
        }
        // The root of our trees is never a leaf, so a small root is wrapped in a larger node.
        let (root, level) = match root {
            NumberedSquare::Node(id, level) if level > Leaf::LEVEL => (id, level),
            NumberedSquare::Node(id, _) => {
                let leaf = *self.store.leaf(id);
                (self.centred(leaf, Leaf::SIDE / 2)?, Tree::MIN_LEVEL)
            }
            NumberedSquare::Block(block, level) => (
                self.centred(block::join([block, [0; 8], [0; 8], [0; 8]]), 1 << (level - 1))?,
                Tree::MIN_LEVEL,
            ),
        };
        let mut tree = Tree { store: self.store, root, level };
        tree.shrink()?;
        // This fails if a cell lies past 64-bit coordinates.
        tree.bounding_box()?;
        Ok(tree)
    }

    /// Returns a node that contains `leaf`, with the node's centre `half` rows and `half` columns
    /// from the top left of the leaf.
    fn centred(&mut self, leaf: Leaf, half: usize) -> Result<Id, NoMemory> {
        let mut quadrants = [Id::EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let mut around = [Leaf::default(); 4];
            around[3 - index] = leaf;
            *quadrant = self.store.add_leaf(Leaf::within(around, half, half))?;
        }
        self.store.join(quadrants)
    }
}

fn check_level(level: u32) -> Result<()> {
    match level {
        0 => Err(Error::invalid("a node cannot be of level 0")),
        _ if level > limits::MACROCELL_LEVEL => Err(Error::too_large(format!(
            "a node of level {level} is far larger than 64-bit coordinates reach"
        ))),
        _ => Ok(()),
    }
}
