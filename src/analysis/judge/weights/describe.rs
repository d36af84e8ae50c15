//! Says in words which cells a program counts as neighbours, and draws them.

use super::{CELLS, CENTRE, REACH, SIDE, Weights, Window, Zone, offset_of, wrap_around_edges};

/// Four drawings show every edge, and still fit on a screen.
const MAX_DRAWINGS: usize = 4;

/// Joins items as in `1, 2 or 3`. Returns `None` if there are none.
pub fn list(items: &[String], conjunction: &str) -> Option<String> {
    let (last, others) = items.split_last()?;
    Some(if others.is_empty() {
        last.clone()
    } else {
        format!("{} {conjunction} {last}", others.join(", "))
    })
}

/// Returns the phrase for a mistake in counting, such as `missing the neighbour above, in the last row`.
pub fn phrase(weights: &Weights) -> String {
    let Some((zone, window, right)) = weights.wrong_zones().next() else { return String::new() };
    let places: Vec<String> = weights.wrong_zones().map(|(zone, ..)| place(zone).into()).collect();
    let all_places = list(&places, "and").unwrap_or_default();
    match places.len() {
        _ if weights.only_window().is_some() => faults(window, right),
        1 => format!("{}, {all_places}", faults(window, right)),
        _ if zone == Zone::INSIDE => faults(window, right),
        _ => format!("counting the wrong cells as neighbours {all_places}"),
    }
}

/// Says how a window differs from the right window, as in `missing the neighbour above`.
pub fn faults(window: Window, right: Window) -> String {
    let neighbours = |test: fn(i8) -> bool| {
        let found = (0..CELLS).filter(|&index| right.0[index] == 1 && test(window.0[index]));
        let directions: Vec<String> = found.map(|index| direction(index).to_owned()).collect();
        let plural = if directions.len() == 1 { "" } else { "s" };
        Some(format!("the neighbour{plural} {}", list(&directions, "and")?))
    };
    let is_extra = |&index: &usize| index != CENTRE && right.0[index] == 0 && window.0[index] > 0;
    let faults = [
        neighbours(|weight| weight == 0).map(|which| format!("missing {which}")),
        neighbours(|weight| weight > 1).map(|which| format!("counting {which} more than once")),
        match (0..CELLS).filter(is_extra).count() {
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
        let (row, column) = wrap_around_edges((rows, columns), (row, column), offset_of(index));
        marks[row][column] = match weight {
            _ if index == CENTRE => "o".to_owned(),
            ..=0 => continue,
            1 => "#".to_owned(),
            times => times.to_string(),
        };
    }
    marks.iter().map(|row| row.join(" ")).collect()
}
