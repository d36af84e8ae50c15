//! The verdicts on right and wrong answers.

mod answers;
mod dressed;
mod mistakes;

use crate::{Board, Reader, Solution, Stepper, Verdict};

fn try_to_judge(task: Board, steps: u64, answer: &str) -> crate::error::Result<Verdict> {
    let solution = Solution::new(Stepper::new(task), steps).unwrap();
    solution.judge(&solution.find_answer(Reader::new(answer.as_bytes()))?)
}

fn judge(task: Board, steps: u64, answer: &str) -> Verdict {
    try_to_judge(task, steps, answer).unwrap_or_else(|error| panic!("{error}\n{answer}"))
}

fn report(task: &str, steps: u64, answer: &str) -> String {
    judge(task.parse().unwrap(), steps, answer).to_string()
}
