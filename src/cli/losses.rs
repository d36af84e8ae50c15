//! What a board loses if it is written in some format, and then read again.

use super::source::BoardFlags;
use crate::{Board, Edges, Feature, Format, Rule};

pub struct Losses {
    /// Something that the file had and that reading has already dropped, such as "its other patterns".
    left_out: Option<&'static str>,
    pub comments: bool,
    generation: bool,
    pub rule: bool,
    pub edges: bool,
    position: bool,
}

impl Losses {
    /// Returns the losses of writing `board` as `format`, with `--bare` if `is_bare` is set. A rule or
    /// edges that `flags` replace do not count, because they did not come from the file.
    pub fn of(board: &Board, format: Format, flags: BoardFlags, is_bare: bool) -> Self {
        let file = &board.presentation;
        let omits_words = is_bare && matches!(format, Format::Kata | Format::Grid | Format::Cells);
        let states = |feature| format.holds(feature) && !omits_words;
        let edges = board.edges();
        Self {
            left_out: file.left_out,
            comments: !file.comments.is_empty() && !format.holds(Feature::Comments),
            generation: !file.lacks_generation && !format.holds(Feature::Generation),
            rule: flags.rule.is_none() && board.rule != Rule::CONWAY && !states(Feature::Rule),
            edges: !flags.has_edges() && edges != format.usual_edges() && !states(Feature::Edges),
            position: edges == Edges::Open && file.has_position && !states(Feature::Position),
        }
    }

    /// Returns the first loss in words, such as "its rule", or `None` if nothing is lost.
    pub fn first(&self) -> Option<&'static str> {
        self.left_out
            .or(self.comments.then_some("its title or comments"))
            .or(self.generation.then_some("its generation"))
            .or(self.rule.then_some("its rule"))
            .or(self.edges.then_some("its edges"))
            .or(self.position.then_some("its position"))
    }
}
