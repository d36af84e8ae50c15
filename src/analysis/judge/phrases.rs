//! Describes a mistake in words, and draws the cells that a program counts.

use std::fmt;

use super::kind::{Kind, Mistake};
use super::models::{Beyond, Counted, Indexing, Model, Offsets, Sides};
use super::weights::{self, CELLS, CENTRE, REACH, SIDE, Weights, Window, Zone, offset_of};
use crate::error::plural;
use crate::{Edges, Rule};

/// Four drawings show every edge, and still fit on a screen.
const MAX_DRAWINGS: usize = 4;

/// The phrase completes the sentence "This is exactly what you get from …".
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = match self.0 {
            Kind::Program(model) => &of_model(model),
            Kind::Counting(weights) => &counting(&weights),
            Kind::Edges(Edges::Wrap) => "wrapping the edges, beyond which nothing should live",
            Kind::Edges(_) => "dead edges, where they should wrap",
            Kind::Rule { right, wrong } if right.is_life_like() => {
                &format!("a wrong rule: {} (this is the rule {wrong})", differences(right, wrong))
            }
            Kind::Rule { right, wrong } => &format!("the rule {wrong}, in place of {right}"),
            Kind::Steps { taken, asked } => {
                &format!("taking {}, and not {asked}", plural(taken, "step"))
            }
            Kind::MissingStep => "one step too few",
            Kind::ExtraStep => "one step too many",
            Kind::OnlyFirstStep => {
                "starting every step from the first board, and never from the last result"
            }
            Kind::Always(false) => "making every cell dead, so that the output is always empty",
            Kind::Always(true) => "making every cell live, so that the output is always full",
            Kind::Inverted => "printing live cells as dead, and dead cells as live",
            Kind::Transposed => "swapping rows and columns",
            Kind::Misplaced => "putting the right pattern in the wrong place",
            Kind::WrongSizeLine => "a wrong size line",
            Kind::WrongCounter => "a wrong generation counter",
        };
        f.write_str(phrase)
    }
}

fn of_model(model: Model) -> String {
    let phrase = match model {
        Model::Counts(Counted::WithItself) => "counting the cell itself as a neighbour",
        Model::Counts(Counted::Straight) => {
            "counting only four neighbours, without the diagonal ones"
        }
        Model::Counts(Counted::Diagonal) => "counting only the four diagonal neighbours",
        Model::Counts(Counted::ShortLoops) => {
            "loops that stop one too early, as `range(-1, 1)` does"
        }
        Model::Counts(counted) => &faults(counted.window(), Window::right()),
        Model::Indexes(indexing) => &of_indexing(indexing),
        Model::LiveBeyond => "counting the positions beyond the edges as live",
        Model::CopiesEachRow => {
            "copying each new row back too early, so that the next row counts it"
        }
        Model::Skips { sides: Sides::Border, keeps_cells } => {
            let verb =
                if keeps_cells { "never updating the border" } else { "holding the border dead" };
            &format!("{verb}, though its cells are ordinary cells")
        }
        Model::Skips { sides, keeps_cells } => &of_sides(sides, |name| {
            let state = if keeps_cells { "as they were" } else { "dead" };
            format!("never updating {name}, and leaving those cells {state}")
        }),
        Model::InPlace { from: 1, .. } => {
            "updating in place, so that cells count neighbours that have changed already"
        }
        Model::InPlace { .. } => {
            "`old = new` making both names one board, so that from the second step on it is updated in place"
        }
        Model::SharesRows { .. } => {
            "all rows being one and the same list, as from `[[0] * columns] * rows`"
        }
        Model::KeepsCount { .. } => "never setting the count of neighbours back to zero",
        Model::Stale { .. } => {
            "using the second board again without writing every cell, so that old cells come back"
        }
    };
    phrase.to_owned()
}

fn of_indexing(indexing: Indexing) -> String {
    let phrase = match indexing {
        Indexing::Beyond(Beyond::Dead, _) => {
            "wrapping only sideways, from the last column to the first"
        }
        Indexing::Beyond(Beyond::Wrap, _) => {
            "wrapping only up and down, from the last row to the first"
        }
        Indexing::Beyond(Beyond::WrapBefore, _) => {
            "wrapping at the top and left, where a negative index, -1, means the last"
        }
        Indexing::Beyond(Beyond::Clamp, _) | Indexing::ClampedToOthers => {
            "clamping the indices, so that cells on the border are counted twice"
        }
        Indexing::Flat => {
            "a flat array with no check of the column, so that each row runs into the next"
        }
        Indexing::Mistyped { offsets, .. } => match offsets {
            Offsets::OnlyOfRow => "forgetting the offset of the column, as in `board[r + dr][c]`",
            Offsets::OnlyOfColumn => "forgetting the offset of the row, as in `board[r][c + dc]`",
            Offsets::OfRowTwice => "using one offset twice, as in `board[r + dr][c + dr]`",
        },
        Indexing::Blind { sides, .. } => {
            &of_sides(sides, |name| format!("never seeing {name} when counting neighbours"))
        }
    };
    phrase.to_owned()
}

/// Returns the phrase for a mistake that leaves out some sides. `phrase` gets the name of the sides.
fn of_sides(sides: Sides, phrase: impl Fn(&str) -> String) -> String {
    match sides {
        Sides::Border => phrase("the border"),
        Sides::Top => phrase("the first row"),
        Sides::Left => phrase("the first column"),
        Sides::Bottom => phrase("the last row"),
        Sides::Right => phrase("the last column"),
        Sides::TopAndLeft => phrase("the first row or the first column"),
        Sides::BottomAndRight => phrase("the last row or the last column"),
        Sides::PastTheHeight | Sides::PastTheWidth => {
            "using the height as the width, or the width as the height".to_owned()
        }
    }
}

/// Says in which cases two Life-like rules differ.
fn differences(right: Rule, wrong: Rule) -> String {
    let cases = [
        (true, true, "live", "should survive, but yours dies"),
        (true, false, "live", "should die, but yours survives"),
        (false, true, "dead", "should be born, but yours stays dead"),
        (false, false, "dead", "should stay dead, but yours is born"),
    ];
    let sentences = cases.into_iter().filter_map(|(is_live, result, state, outcome)| {
        let differs = |&count: &u8| {
            right.next(is_live, count) == result && wrong.next(is_live, count) != result
        };
        let counts: Vec<String> = (0..=8).filter(differs).map(|count| count.to_string()).collect();
        let plural = if counts == ["1"] { "" } else { "s" };
        Some(format!("a {state} cell with {} neighbour{plural} {outcome}", list(&counts, "or")?))
    });
    sentences.collect::<Vec<_>>().join(", and ")
}

/// Joins items as in `1, 2 or 3`. Returns `None` if there are none.
fn list(items: &[String], conjunction: &str) -> Option<String> {
    let (last, others) = items.split_last()?;
    Some(if others.is_empty() {
        last.clone()
    } else {
        format!("{} {conjunction} {last}", others.join(", "))
    })
}

fn counting(weights: &Weights) -> String {
    let places: Vec<String> =
        weights.wrong_zones().map(|(zone, ..)| place(zone).to_owned()).collect();
    let Some((zone, window, right)) = weights.wrong_zones().next() else { return String::new() };
    let faults = faults(window, right);
    match places.len() {
        _ if weights.only_window().is_some() => faults,
        1 => format!("{faults}, {}", place(zone)),
        _ if zone == Zone::INSIDE => faults,
        _ => format!(
            "counting the wrong cells as neighbours {}",
            list(&places, "and").unwrap_or_default()
        ),
    }
}

/// Says how a window differs from the right window, as in `missing the neighbour above`.
fn faults(window: Window, right: Window) -> String {
    let neighbours = |test: fn(i8) -> bool| {
        let found = (0..CELLS).filter(|&index| right.0[index] == 1 && test(window.0[index]));
        let directions: Vec<String> = found.map(|index| direction(index).to_owned()).collect();
        let plural = if directions.len() == 1 { "" } else { "s" };
        Some(format!("the neighbour{plural} {}", list(&directions, "and")?))
    };
    let is_stranger =
        |&index: &usize| index != CENTRE && right.0[index] == 0 && window.0[index] > 0;
    let faults = [
        neighbours(|weight| weight == 0).map(|which| format!("missing {which}")),
        neighbours(|weight| weight > 1).map(|which| format!("counting {which} more than once")),
        match (0..CELLS).filter(is_stranger).count() {
            0 => None,
            1 => Some("counting a cell that is not a neighbour".to_owned()),
            count => Some(format!("counting {count} cells that are not neighbours")),
        },
        (window.0[CENTRE] > 0).then(|| "counting the cell itself".to_owned()),
        (window.0[CENTRE] < 0).then(|| "subtracting the cell itself".to_owned()),
    ];
    faults.into_iter().flatten().collect::<Vec<_>>().join(", and ")
}

/// Returns words such as `above` for the neighbour at this index of a window.
fn direction(index: usize) -> &'static str {
    const DIRECTIONS: [[&str; 3]; 3] = [
        ["at the upper left", "above", "at the upper right"],
        ["to the left", "in the middle", "to the right"],
        ["at the lower left", "below", "at the lower right"],
    ];
    let (down, right) = offset_of(index);
    DIRECTIONS[(down + 1) as usize][(right + 1) as usize]
}

fn place(Zone(row, column): Zone) -> &'static str {
    match (row, column) {
        (0, _) => "in the first row",
        (1, _) => "in the second row",
        (3, _) => "in the second-to-last row",
        (4, _) => "in the last row",
        (_, 0) => "in the first column",
        (_, 1) => "in the second column",
        (_, 3) => "in the second-to-last column",
        (_, 4) => "in the last column",
        (_, _) => "away from the edges",
    }
}

/// Draws the cells that are counted, beside the cells that should be counted. Each line of the text
/// starts with `\n`.
pub fn drawings(weights: &Weights) -> String {
    let shown = if weights.only_window().is_some() { 1 } else { MAX_DRAWINGS };
    let mut text = String::new();
    for (zone, window, right) in weights.wrong_zones().take(shown) {
        text += &format!("\n  {}, the cells marked # are counted as neighbours of o:", place(zone));
        let [yours, right] = [window, right].map(|window| drawing(zone, window));
        for (index, (yours, right)) in yours.iter().zip(&right).enumerate() {
            let label = if index == REACH { "but should be" } else { "" };
            text += &format!("\n    {yours}   {label:13}   {right}");
        }
    }
    text
}

/// Returns the lines of a small diagram. `o` is a cell in `zone`, and `#` is a cell that is counted
/// as its neighbour. A digit, such as `2`, marks a neighbour that is counted twice.
fn drawing(Zone(row, column): Zone, window: Window) -> Vec<String> {
    // The diagram is a board of 5 × 5, with one more row or column if the zone is near an edge. The
    // extra line leaves a gap between the cells near that edge and the cells on the far side.
    let stretch =
        |place: usize| (SIDE + usize::from(place != REACH), place + usize::from(place > REACH));
    let ((rows, row), (columns, column)) = (stretch(row), stretch(column));
    let mut marks = vec![vec![".".to_owned(); columns]; rows];
    for (index, &weight) in window.0.iter().enumerate() {
        let (row, column) =
            weights::wrap_around_edges((rows, columns), (row, column), offset_of(index));
        marks[row][column] = match weight {
            _ if index == CENTRE => "o".to_owned(),
            ..=0 => continue,
            1 => "#".to_owned(),
            times => times.to_string(),
        };
    }
    marks.iter().map(|row| row.join(" ")).collect()
}
