//! Compares an answer with the right result, and says in words how they differ.

use super::mistake::{Kind, Mistake};
use super::{Answer, Solution, Verdict, map};
use crate::analysis::explain::neighbourhood;
use crate::error::Result;
use crate::{Board, Edges, Region};

/// How many wrong cells a verdict explains.
const CELLS_EXPLAINED: usize = 5;
/// An open board lists its wrong cells in no particular order. So up to this many cells are sorted
/// into reading order, and the first few are explained. Sorting this many is quick, and takes 16
/// MB.
const CELLS_SORTED: usize = 1 << 20;

impl Solution {
    /// Returns the verdict on an answer. It names a mistake only if nothing but the heading is wrong.
    pub(super) fn compare(&self, answer: &Answer) -> Result<Verdict> {
        let mut verdict = Verdict::new(self.result.generation(), self.caveats(answer));
        match answer.wrong_size(&self.result) {
            Some(given) => verdict.faults.push(wrong_size("board", given, self.result.extent())),
            None => self.compare_cells(answer, &mut verdict)?,
        }
        let (mistakes, faults): (Vec<_>, Vec<_>) =
            self.faults_of_heading(answer).into_iter().unzip();
        if verdict.is_right() {
            verdict.mistakes = mistakes;
        } else {
            verdict.first_wrong_generation = answer.first_wrong_generation;
        }
        verdict.faults.extend(faults);
        Ok(verdict)
    }

    fn compare_cells(&self, answer: &Answer, verdict: &mut Verdict) -> Result<()> {
        let differences = answer.differences(&self.result)?;
        let count = differences.population();
        verdict.wrong_cells = Some(count);
        let mut cells: Vec<_> = differences.live_cells().take(CELLS_SORTED).collect();
        cells.sort_unstable();
        cells.truncate(CELLS_EXPLAINED);
        let Some(&first) = cells.first() else { return Ok(()) };

        let origin = self.origin(&differences);
        let differ = if count == 1 { "cell differs" } else { "cells differ" };
        verdict.faults.push(format!("{count} {differ}"));
        for &(row, column) in &cells {
            let place = map::place((row, column), origin);
            let state = state(self.result.is_live(row, column));
            verdict.faults.push(format!("{place} should be {state}: {}", self.reason(row, column)));
        }
        if let more @ 1.. = count - cells.len() as u128 {
            verdict.faults.push(format!("and {more} more"));
        }
        verdict.faults.extend(self.wrong_bounding_box(answer));
        verdict.map = map::draw(&self.result, &differences, first, origin);
        Ok(())
    }

    /// Returns the cell that a report calls row 1, column 1. On the open plane, that is the top left
    /// corner of the box around the right result and the wrong cells.
    fn origin(&self, differences: &Board) -> (i64, i64) {
        let extent = self.result.extent();
        let wrong = differences.bounding_box().filter(|_| self.result.edges() == Edges::Open);
        let all = wrong.map_or(extent, |wrong| wrong.union(extent));
        (all.top, all.left)
    }

    /// Says why a cell is as it is in the right result.
    fn reason(&self, row: i64, column: i64) -> String {
        const NUMBERS: [&str; 9] =
            ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
        let is_open = self.result.edges() == Edges::Open;
        if !is_open && !self.result.extent().holds(Region::cell(row, column)) {
            return "it is not on the board".to_owned();
        }
        let Some(previous) = &self.previous else {
            return "no step is taken, so it must stay as it is in the input".to_owned();
        };
        let cells = previous.rule.neighbours().only(neighbourhood(previous, row, column));
        let number = NUMBERS[usize::from(cells.live_neighbours())];
        let plural = if number == "one" { "" } else { "s" };
        format!("it was {} and had {number} live neighbour{plural}", state(cells.is_live()))
    }

    /// Returns a fault if only the shapes of open patterns are compared, and their bounding boxes
    /// differ in size. The shapes are aligned by their top left corners, so one stray cell can make
    /// all the other cells look wrong.
    fn wrong_bounding_box(&self, answer: &Answer) -> Option<String> {
        let given = answer.board.bounding_box()?;
        let expected = self.result.bounding_box()?;
        let is_shape = self.result.edges() == Edges::Open && answer.is_only_a_shape(&self.result);
        let is_wrong = is_shape && given.size() != expected.size();
        is_wrong.then(|| wrong_size("bounding box", given, expected))
    }

    /// Returns the faults of the size line and of the counter, each with its mistake. The counter is
    /// compared only if the task has one.
    pub(super) fn faults_of_heading(&self, answer: &Answer) -> Vec<(Mistake, String)> {
        // If the board has a wrong size, its size line may well be the right one.
        let size = answer.wrong_size_line.filter(|_| answer.wrong_size(&self.result).is_none());
        let size = size.map(|sizes| {
            let [given, expected] = sizes.map(|(first, second)| format!("`{first} {second}`"));
            let fault = format!("the size line says {given}, but should say {expected}");
            (Mistake(Kind::WrongSizeLine), fault)
        });
        let start = answer.counter_of_task.unwrap_or(self.start.board().generation());
        let expected = u128::from(start) + u128::from(self.steps());
        let counter =
            answer.counter.as_ref().filter(|_| !self.result.presentation.lacks_generation);
        let counter = counter.filter(|given| given.parse() != Ok(expected)).map(|given| {
            let fault = format!("the counter says generation {given}, but should say {expected}");
            (Mistake(Kind::WrongCounter), fault)
        });
        size.into_iter().chain(counter).collect()
    }

    fn caveats(&self, answer: &Answer) -> Vec<String> {
        let mut caveats = Vec::new();
        if answer.is_instead_of_a_right_board {
            caveats.push("the right board was printed too, but every board must be right".into());
        } else if answer.has_other_generations {
            caveats.push("the other generations were passed over".into());
        } else if answer.has_other_text {
            caveats.push("other text was passed over".into());
        }
        if answer.is_only_a_shape(&self.result) {
            caveats.push("only the shapes were compared, not where they lie".into());
        }
        if answer.has_other_rule {
            // If the stated rule is not supported, the board was read with the task's rule.
            let rule = answer.board.rule();
            let name = if rule == self.result.rule() { String::new() } else { format!(", {rule}") };
            caveats.push(format!("the answer states another rule{name}"));
        }
        caveats
    }
}

fn wrong_size(what: &str, given: Region, expected: Region) -> String {
    let is_swapped = given.size() == (expected.columns(), expected.rows());
    let cause = if is_swapped { ": rows and columns are swapped" } else { "" };
    let [given, expected] =
        [given, expected].map(|size| format!("{} × {}", size.rows(), size.columns()));
    format!("the {what} is {given}, but should be {expected}{cause}")
}

fn state(is_live: bool) -> &'static str {
    if is_live { "live" } else { "dead" }
}
