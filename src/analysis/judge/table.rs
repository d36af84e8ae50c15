//! The table of the mistakes that have a name, and how to make each of them on purpose.
//!
//! A mistake in counting neighbours can be diagnosed without a row here, since its
//! [weights](super::infer) can be inferred. A row gives the mistake a name, and lets the judge find
//! it on a board that is too small for inference.

use std::sync::LazyLock;

use super::models::{Beyond, Indexing, Model, Sides};
use super::weights::{Weights, Window};
use crate::Edges;
use crate::topology::Topology;

pub struct Row {
    /// This completes the sentence "This is exactly what you get from …".
    pub name: String,
    /// Any of these programs makes the mistake.
    pub ways: Vec<Way>,
}

#[derive(Clone, Copy)]
pub enum Way {
    /// A model of a wrong program. It runs cell by cell, so it is tried only on small jobs.
    Model(Model),
    /// `Edges(right, wrong)`: the task has the edges `right`, but an otherwise correct program uses
    /// the edges `wrong`.
    Edges(Edges, Edges),
    ExtraStep,
    MissingStep,
    OnlyFirstStep,
    /// Every cell becomes live if this is `true`, and dead if it is `false`.
    Always(bool),
    Inverted,
    Transposed,
}

pub static TABLE: LazyLock<Vec<Row>> = LazyLock::new(|| {
    // This mistake is listed last. On a small board it kills the whole border, and so gives the
    // same answer as some likelier mistakes.
    let live_beyond =
        models("counting the positions beyond the edges as live", [Model::LiveBeyond]);
    [of_the_whole_board(), at_the_edges(), of_the_sides(), in_counting(), in_storing()]
        .into_iter()
        .flatten()
        .chain([live_beyond])
        .collect()
});

/// Returns the cells that are counted under the named mistake. Returns `None` if the mistake's row
/// has several ways, or if it is not a mistake in counting.
pub fn weights_of(name: &str, topology: Topology) -> Option<Weights> {
    match TABLE.iter().find(|row| row.name == name)?.ways[..] {
        [Way::Model(Model::Counts(window))] => Some(Weights::uniform(window, topology)),
        [Way::Model(Model::Indexes(indexing))] => Some(indexing.weights(topology)),
        _ => None,
    }
}

fn row(name: &str, way: Way) -> Row {
    Row { name: name.to_owned(), ways: vec![way] }
}

fn models(name: &str, models: impl IntoIterator<Item = Model>) -> Row {
    Row { name: name.to_owned(), ways: models.into_iter().map(Way::Model).collect() }
}

pub const ALWAYS: [&str; 2] = [
    "making every cell dead, so that the output is always empty",
    "making every cell live, so that the output is always full",
];

fn of_the_whole_board() -> Vec<Row> {
    vec![
        row("one step too few", Way::MissingStep),
        row("one step too many", Way::ExtraStep),
        row(
            "starting every step from the first board, and never from the last result",
            Way::OnlyFirstStep,
        ),
        row(ALWAYS[0], Way::Always(false)),
        row(ALWAYS[1], Way::Always(true)),
        row("printing live cells as dead, and dead cells as live", Way::Inverted),
        row("swapping rows and columns", Way::Transposed),
    ]
}

fn at_the_edges() -> Vec<Row> {
    use Beyond::{Clamp, Dead, Wrap, WrapBefore};
    let beyond = |rows, columns| Model::Indexes(Indexing::Beyond(rows, columns));
    vec![
        row(
            "wrapping the edges, beyond which nothing should live",
            Way::Edges(Edges::Dead, Edges::Wrap),
        ),
        row("dead edges, where they should wrap", Way::Edges(Edges::Wrap, Edges::Dead)),
        models("wrapping only sideways, from the last column to the first", [beyond(Dead, Wrap)]),
        models("wrapping only up and down, from the last row to the first", [beyond(Wrap, Dead)]),
        models(
            "wrapping at the top and left, where a negative index, -1, means the last",
            [beyond(WrapBefore, WrapBefore)],
        ),
        models(
            "clamping the indices, so that cells on the border are counted twice",
            [beyond(Clamp, Clamp), Model::Indexes(Indexing::ClampedToOthers)],
        ),
        models(
            "a flat array with no check of the column, so that each row runs into the next",
            [Model::Indexes(Indexing::Flat)],
        ),
    ]
}

/// Returns the table rows for off-by-one mistakes at the sides of the board, such as a loop that
/// never updates the last row.
fn of_the_sides() -> Vec<Row> {
    const SIDES: [(&str, [bool; 4]); 7] = [
        ("the border", [true; 4]),
        ("the first row", [true, false, false, false]),
        ("the first column", [false, true, false, false]),
        ("the last row", [false, false, true, false]),
        ("the last column", [false, false, false, true]),
        ("the first row or the first column", [true, true, false, false]),
        ("the last row or the last column", [false, false, true, true]),
    ];
    let rows = |(name, which): (&str, [bool; 4])| {
        let sides = Sides::Outermost(which);
        let (dead, kept) = match which {
            [true, true, true, true] => (
                "holding the border dead, though its cells are ordinary cells".to_owned(),
                "never updating the border, though its cells are ordinary cells".to_owned(),
            ),
            _ => (
                format!("never updating {name}, and leaving those cells dead"),
                format!("never updating {name}, and leaving those cells as they were"),
            ),
        };
        let blind = |subtracts_itself| Model::Indexes(Indexing::Blind { sides, subtracts_itself });
        [
            models(&dead, [Model::Skips { sides, keeps_cells: false }]),
            models(&kept, [Model::Skips { sides, keeps_cells: true }]),
            models(
                &format!("never seeing {name} when counting neighbours"),
                [false, true].map(blind),
            ),
        ]
    };
    let confused = [Sides::PastTheHeight, Sides::PastTheWidth].into_iter().flat_map(|sides| {
        let skips = |keeps_cells| Model::Skips { sides, keeps_cells };
        [
            skips(false),
            skips(true),
            Model::Indexes(Indexing::Blind { sides, subtracts_itself: false }),
        ]
    });
    let confused = models("using the height as the width, or the width as the height", confused);
    SIDES.into_iter().flat_map(rows).chain([confused]).collect()
}

pub const COUNTING_ITSELF: &str = "counting the cell itself as a neighbour";

fn in_counting() -> Vec<Row> {
    let counts = |name, is_counted: fn(isize, isize) -> bool| {
        models(name, [Model::Counts(Window::of(is_counted))])
    };
    let mistyped = |name, offset| {
        models(
            name,
            [false, true].map(|checks_neighbour| {
                Model::Indexes(Indexing::Mistyped { offset, checks_neighbour })
            }),
        )
    };
    vec![
        mistyped("forgetting the offset of the column, as in `board[r + dr][c]`", |(down, _)| {
            (down, 0)
        }),
        mistyped("forgetting the offset of the row, as in `board[r][c + dc]`", |(_, right)| {
            (0, right)
        }),
        mistyped("using one offset twice, as in `board[r + dr][c + dr]`", |(down, _)| (down, down)),
        counts(COUNTING_ITSELF, |_, _| true),
        counts("counting only four neighbours, without the diagonal ones", |down, right| {
            down.abs() + right.abs() == 1
        }),
        counts("counting only the four diagonal neighbours", |down, right| down * right != 0),
        counts("loops that stop one too early, as `range(-1, 1)` does", |down, right| {
            down.max(right) < 1 && (down, right) != (0, 0)
        }),
        models(
            "never setting the count of neighbours back to zero",
            [false, true].map(|is_reset_for_rows| Model::KeepsCount { is_reset_for_rows }),
        ),
    ]
}

fn in_storing() -> Vec<Row> {
    let in_place = |from| [false, true].map(|is_by_columns| Model::InPlace { is_by_columns, from });
    let shared =
        |is_input| [false, true].map(|keeps_live| Model::SharesRows { is_input, keeps_live });
    let stale = |writes, starts_as_copy, swaps| Model::Stale { writes, starts_as_copy, swaps };
    vec![
        models(
            "updating in place, so that cells count neighbours that have changed already",
            in_place(1),
        ),
        models(
            "copying each new row back too early, so that the next row counts it",
            [Model::CopiesEachRow],
        ),
        models(
            "all rows being one and the same list, as from `[[0] * columns] * rows`",
            [shared(false), shared(true)].concat(),
        ),
        models(
            "`old = new` making both names one board, so that from the second step on it is updated in place",
            in_place(2),
        ),
        models(
            "using the second board again without writing every cell, so that old cells come back",
            [
                stale(|_, is_live| is_live, false, true),
                stale(|_, is_live| is_live, false, false),
                stale(|was_live, is_live| was_live != is_live, true, true),
                stale(|was_live, is_live| !(was_live && is_live), true, true),
                stale(|was_live, is_live| was_live || is_live, false, true),
                stale(|was_live, is_live| was_live || is_live, true, true),
            ],
        ),
    ]
}
