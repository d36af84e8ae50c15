//! The cell states of `LifeHistory` and similar rules. Odd states are live, and even states are
//! dead. Any other difference between the states is only a mark: a colour on the cell that does not
//! affect the next generation.

use crate::error::{Error, Result};

/// The state of a wall. A wall kills its live neighbours, so it is more than a mark.
const WALL: usize = 6;
/// The highest state of `LifeSuper`, which has the most states of these rules.
const MAX_STATE: usize = 25;

/// Which states a reader accepts, and whether it has seen any marks.
#[derive(Clone, Copy, Default)]
pub struct States {
    /// Whether states other than 0 and 1 are allowed.
    pub are_allowed: bool,
    pub has_marks: bool,
}

pub const MARKS: &str = "the marks on its cells";

impl States {
    /// Returns a name for the marks, which the board does not keep, or `None` if no cell had one.
    pub fn left_out(self) -> Option<&'static str> {
        self.has_marks.then_some(MARKS)
    }

    pub fn is_live(&mut self, state: usize) -> Result<bool> {
        let cause = match state {
            0 | 1 => return Ok(state == 1),
            _ if !self.are_allowed => {
                format!("state {state} belongs to a pattern with more than two states")
            }
            WALL => {
                let cause = format!("state {WALL} is a wall, which no rule of two states has");
                return Err(Error::unsupported(cause).advise("erase the walls, or run it in Golly"));
            }
            ..=MAX_STATE => {
                self.has_marks = true;
                return Ok(state % 2 == 1);
            }
            _ => format!("this rule has no state {state}"),
        };
        Err(Error::unsupported(cause))
    }
}
