//! What lies beyond the last row and column.

/// What lies beyond the last row and column of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The board is finite, and nothing lives outside it.
    Dead,
    /// The board is a torus: each edge meets the opposite one.
    Wrap,
    /// There are no edges: the board is the whole plane.
    Open,
}
