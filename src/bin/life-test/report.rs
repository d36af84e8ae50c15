//! The outcome in words. Nothing that the program printed can steer the terminal.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::program::End;
use crate::trial::Trial;
use life_step::cli::marks::{Mark, csv_row};
use life_step::cli::printable;

/// Of each text, a screenful.
const MOST_LINES: usize = 30;
const MOST_CHARACTERS: usize = 200;

pub fn of_success(name: &str, boards: usize, caveats: &BTreeSet<String>) -> String {
    let mut report = format!("`{name}` is right on all {boards} boards.\n");
    report.extend(caveats.iter().map(|caveat| format!("  {caveat}\n")));
    report
}

pub fn in_full(trial: &Trial, name: &str, timeout: Duration, is_for_terminal: bool) -> String {
    let mut report = format!("`{name}` is wrong.\n");
    report += &section("Given this board:", trial.exercise.input.as_bytes(), false);
    report += &section("The right answer is:", trial.exercise.right_answer().as_bytes(), false);
    if trial.run.output.is_empty() {
        report += "\nIt printed nothing.\n";
    } else {
        report += &section("It printed:", &trial.run.output, false);
    }
    let is_judged = matches!(trial.mark, Some(Mark::Judged(_)));
    if !is_judged && !trial.run.errors.is_empty() {
        report += &section("Its standard error ends:", &trial.run.errors, true);
    }
    report
        + &match &trial.mark {
            Some(mark) => format!("\nThat is {}\n", mark.report("its output", is_for_terminal)),
            None => format!("\nThat is wrong: {}\n", ending(trial.run.end, timeout)),
        }
}

pub fn as_csv(trial: &Trial, name: &str, timeout: Duration) -> String {
    match &trial.mark {
        Some(mark) => mark.csv_row(name),
        None => csv_row(name, "wrong", None, &ending(trial.run.end, timeout)),
    }
}

fn ending(end: End, timeout: Duration) -> String {
    match end {
        End::Exited(status) => format!("it crashed, with {status}"),
        End::OutOfTime => {
            format!("it did not end within the timeout of {} s", timeout.as_secs_f64())
        }
        End::TooMuchOutput => "its output went on and on, so it was stopped".to_owned(),
    }
}

/// A title, and under it the first lines of `text`, or else the last.
fn section(title: &str, text: &[u8], shows_the_end: bool) -> String {
    let text = String::from_utf8_lossy(text);
    let lines = text.lines().count();
    let left_out = lines.saturating_sub(MOST_LINES);
    let mut section = format!("\n{title}\n");
    for line in text.lines().skip(if shows_the_end { left_out } else { 0 }).take(MOST_LINES) {
        let shown: String = line.chars().take(MOST_CHARACTERS).collect();
        let more = if shown.len() < line.len() { "…" } else { "" };
        section += &format!("    {}{more}\n", printable(&shown));
    }
    if left_out > 0 && !shows_the_end {
        section += &format!("    and {left_out} more lines\n");
    }
    section
}
