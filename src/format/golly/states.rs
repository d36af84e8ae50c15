//! The states of `LifeHistory` and its like. The odd ones are live, and the rest of each is a mark.

use crate::error::{Error, Result};

/// It kills its live neighbours, so it is more than a mark.
const WALL: usize = 6;
/// `LifeSuper` has the most.
const MAX_STATE: usize = 25;

/// What a reader may meet, and has met.
#[derive(Clone, Copy, Default)]
pub struct States {
    /// Without this there are only 0 and 1.
    pub are_allowed: bool,
    pub has_marks: bool,
}

impl States {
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

    pub fn warning(self) -> Option<&'static str> {
        self.are_allowed.then_some(
            "it runs without `History` or `Super`, so any marks on its cells are dropped",
        )
    }
}
