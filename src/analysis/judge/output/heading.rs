//! The generation line and the size line above a board.

use super::decoration::PROMPT_ENDS;
use super::lines::{Kind, Line};
use crate::error::printable;
use crate::format::syntax;

/// The maximum number of prompts before a heading on its line. Trying every colon of a long line
/// would take too long.
const MAX_PROMPTS: usize = 16;

#[derive(Default)]
pub struct Heading {
    /// The counter as it is written, which may not be a number.
    pub counter: Option<String>,
    /// The two numbers of the size, in the order in which they are written.
    pub size: Option<(u64, u64)>,
    pub facts: Option<syntax::Facts>,
}

/// Returns the heading at the end of `above`, which are the lines between a board and the board
/// before it. Blank lines and rulers may stand between the heading and its board.
pub fn heading(above: &[Line<'_>]) -> Heading {
    let is_label = |line: &&Line<'_>| !line.is_wordless() || matches!(line.kind, Kind::Break);
    let mut labels: Vec<&str> = above.iter().filter(is_label).map(|l| l.text.trim()).collect();
    // A list starts with a break, which does not part it from its heading.
    labels.pop_if(|last| last.is_empty() && above.last().is_some_and(|l| l.source.contains("[")));
    let (size, labels) = match &labels[..] {
        [rest @ .., last] if size(last).is_some() => (size(last), rest),
        [rest @ .., first, second] if number(first).and(number(second)).is_some() => {
            (number(first).zip(number(second)), rest)
        }
        // One number may be the size of a square, but also the number of a step.
        [rest @ .., last] if number(last).is_some() => (None, rest),
        all => (None, all),
    };
    let last = labels.last().copied().unwrap_or_default();
    Heading { counter: counter(last), size, facts: syntax::facts(last) }
}

pub fn is_heading(line: &str) -> bool {
    size(line.trim()).is_some() || counter(line.trim()).is_some() || syntax::facts(line).is_some()
}

/// Returns the counter of a generation line, even if it is no number, as in `Generation NaN:`.
/// Returns `None` for any other line.
pub fn counter(line: &str) -> Option<String> {
    let after_prompts = line.match_indices(PROMPT_ENDS).map(|(end, _)| line[end + 1..].trim());
    let mut ends = [line].into_iter().chain(after_prompts.take(MAX_PROMPTS));
    ends.find_map(|line| broken_counter(line).or_else(|| syntax::generation(line)))
}

/// Returns the word in a line such as `Generation NaN:` or `Generation -1:`, or `None` if the line
/// has another form or the word is a counter.
fn broken_counter(line: &str) -> Option<String> {
    let word = line.strip_prefix("Generation ")?.strip_suffix(':')?;
    let is_broken = word.starts_with('-') || syntax::generation(line).is_none();
    (is_broken && !word.is_empty() && !word.contains(' ')).then(|| printable(word))
}

fn size(line: &str) -> Option<(u64, u64)> {
    let [first, second] = syntax::size(line)?[..] else { return None };
    Some((first, second))
}

fn number(line: &str) -> Option<u64> {
    line.parse().ok()
}
