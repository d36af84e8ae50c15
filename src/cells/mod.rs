//! How cells are stored: a packed [`Bitmap`] for dense patterns, [`Tiles`] for sparse patterns, and
//! a [`Tree`] for huge patterns.
//!
//! A finite board is always a bitmap. An open pattern is a [`Plane`], which may be any of them.
//! [`LiveCells`] reads all three in the same way.
//!
//! A buffer that grows with the board reports a lack of memory as an error. A list that is tiny
//! beside the cells that it refers to is allocated in the usual way.

mod bitmap;
mod buffer;
mod builder;
mod live_cells;
mod plane;
mod reflect;
mod ship;
mod square;
mod strip;
mod tile;
mod tiles;
mod tree;

pub use bitmap::{Bitmap, check_size};
pub use buffer::{Buffer, try_push, zeroed};
pub use builder::PlaneBuilder;
pub use live_cells::{LiveCells, Run};
pub use plane::Plane;
pub use reflect::Reflection;
pub use ship::{Flight, Shape, Ship};
pub use square::Square;
pub use strip::{Side, StripId, TileId};
pub use tile::{Tile, TilePosition};
pub use tiles::Tiles;
pub use tree::{Id, Leaf, Marks, Quadrants, Store, Tree, two_by_two};
