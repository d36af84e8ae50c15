//! What is asked of a program: how its boards are written, and what the right answers are.

use std::path::Path;

use life_step::cli::Template;
use life_step::cli::failure::{Failure, Result};
use life_step::cli::source::{BoardFlags, Source};
use life_step::{Board, Edges, Format, Rule, Solution, Stepper};

use crate::cases::Shape;

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub template: &'a Template,
    pub board_flags: BoardFlags,
    pub shape: Shape,
    /// The boards to test, each with its name.
    pub cases: &'a [(String, Board)],
    pub steps: u64,
    /// Whether the output must also have the form of the input.
    pub is_exact: bool,
}

/// A board as the program gets it, and its right answer.
pub struct Exercise {
    pub input: String,
    pub solution: Solution,
}

/// Returns the template for writing boards. `like` is a sample file, or else the name of a format.
/// Without it, boards are written in the kata format.
pub fn template(like: Option<&Path>, board_flags: BoardFlags) -> Result<Template> {
    let Some(path) = like else { return Ok(Template::of_format(Format::Kata, board_flags.chars)?) };
    if let Some(format) =
        path.to_str().and_then(|name| name.parse().ok()).filter(|_| !path.is_file())
    {
        return Ok(Template::of_format(format, board_flags.chars)?);
    }
    let source = Source::open(path, board_flags)?;
    let name = source.name;
    let template =
        Template::of_sample(source.reader).map_err(|error| Failure::reading(&name, error))?;
    let edges = template.sample().edges();
    if board_flags.edges.is_none() && !Edges::ALL.contains(&edges) {
        let cause = format!("`{name}` is a board on a {edges}, which cannot be tested");
        return Err(Failure::new(cause, "choose other edges with --edges"));
    }
    Ok(template)
}

impl Setting<'_> {
    /// Returns the edges that the program should use. Without `--edges`, they are the sample's.
    pub fn edges(&self) -> Edges {
        self.board_flags.edges.unwrap_or(self.template.sample().edges())
    }

    pub fn rule(&self) -> Rule {
        self.board_flags.rule.map_or(Rule::CONWAY, |chosen| chosen.rule)
    }

    pub fn exercise(&self, case: &Board) -> Result<Exercise> {
        let mut board = case.clone();
        self.template.adapt(&mut board);
        // If the format draws every cell, the board is written before its edges are set. So the
        // input keeps its dead margins even on the open plane.
        let drawn = self.template.is_drawn().then(|| self.template.write(&board)).transpose()?;
        BoardFlags { edges: Some(self.edges()), ..self.board_flags }.apply(&mut board)?;
        let input = drawn.map_or_else(|| self.template.write(&board), Ok)?;
        let solution = Solution::new(Stepper::new(board), self.steps)?;
        Ok(Exercise { input, solution })
    }

    pub fn right_answer(&self, exercise: &Exercise) -> Result<String> {
        Ok(self.template.write(exercise.solution.boards().1)?)
    }
}
