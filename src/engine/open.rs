//! The open plane, by whichever engine is faster on this pattern at this time.
//!
//! HashLife wins by orders of magnitude on regular patterns, and loses by as much on chaos. Nothing
//! cheap tells which a pattern is, or will become, so the engines race. One has the job, and after
//! each turn the other gets a trial on a copy, for a small share of the time. Turns double in
//! length, so trials cost a fixed fraction and a wrong choice never lasts long. Both engines are
//! exact, so the clock decides only the speed.

use std::time::{Duration, Instant};

use super::growing::Growing;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::settings::Settings;
use crate::Rule;
use crate::cells::Plane;
use crate::error::Result;

pub struct Open {
    kernel: Kernel,
    engine: Engine,
    turn: Duration,
    so_far: Pace,
}

enum Engine {
    Growing(Growing),
    HashLife(HashLife),
}

#[derive(Clone, Copy, Default)]
struct Pace {
    steps: u64,
    time: Duration,
}

/// The steps that a caller asked for, and how many of them are left.
#[derive(Clone, Copy)]
pub struct Request {
    pub total: u64,
    pub remaining: u64,
}

const FIRST_TURN: Duration = Duration::from_millis(1);
/// Roughly what it takes to turn a tree into a grid, or a grid into a tree.
const SECONDS_TO_CONVERT_A_CELL: f64 = 1.5e-10;

impl Open {
    pub fn new(cells: &mut Plane, rule: Rule, settings: &Settings) -> Self {
        if let Plane::Tree(tree) = cells {
            // An earlier run may have left them, under another rule.
            tree.store.forget_notes(|_| true);
        }
        let looks_chaotic = match &*cells {
            Plane::Bitmap(_) => true,
            Plane::Tree(tree) => Growing::room_for(cells, settings)
                .is_some_and(|room| room.area() / 4096 <= tree.store.leaf_count() as u128),
        };
        let kernel = Kernel::compile(rule);
        let engine = match looks_chaotic {
            true => Engine::Growing(Growing::new(kernel)),
            false => Engine::HashLife(HashLife::new(kernel, settings)),
        };
        Self { kernel, engine, turn: FIRST_TURN, so_far: Pace::default() }
    }

    /// Takes some of the steps that are left and tells how many, or none if `go_on` says no.
    pub fn advance_some(
        &mut self,
        cells: &mut Plane,
        request: Request,
        settings: &Settings,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<u64> {
        if self.so_far.time >= self.turn {
            let is_nearly_done =
                request.total > self.so_far.steps && request.remaining / 4 < self.so_far.steps;
            if !is_nearly_done && self.rival_is_faster(cells, request, settings, go_on) {
                self.engine = self.rival(settings);
            }
            (self.turn, self.so_far) = (2 * self.so_far.time, Pace::default());
        }
        loop {
            let start = Instant::now();
            match self.engine.advance_some(cells, request.remaining, settings, go_on)? {
                Some(steps) => return Ok(self.so_far.add(steps, start)),
                None => self.engine = self.rival(settings),
            }
        }
    }

    fn rival(&self, settings: &Settings) -> Engine {
        match self.engine {
            Engine::Growing(_) => Engine::HashLife(HashLife::new(self.kernel, settings)),
            Engine::HashLife(_) => Engine::Growing(Growing::new(self.kernel)),
        }
    }

    fn rival_is_faster(
        &self,
        cells: &Plane,
        request: Request,
        settings: &Settings,
        go_on: &mut dyn FnMut() -> bool,
    ) -> bool {
        // HashLife speeds up as it learns, so it gets the benefit of the doubt, and a longer trial
        // when it is the only hope of finishing.
        let (share, steps_to_beat) = match self.engine {
            Engine::Growing(_) if request.remaining / 64 > self.so_far.steps => (2, 0.5),
            Engine::Growing(_) => (8, 0.5),
            Engine::HashLife(_) => (8, 4.0),
        };
        let (allowed, start) = (self.so_far.time / share, Instant::now());
        let Some(mut copy) = self.copy_for_rival(cells, allowed, settings) else { return false };
        let (mut rival, mut pace) = (self.rival(settings), Pace::default());
        let mut in_time = || start.elapsed() < allowed && go_on();
        while pace.steps / 4 < self.so_far.steps && in_time() {
            let (left, start) = (request.total - pace.steps % request.total, Instant::now());
            let Ok(Some(steps)) = rival.advance_some(&mut copy, left, settings, &mut in_time)
            else {
                return false;
            };
            pace.add(steps, start);
        }
        pace.steps_a_second() > steps_to_beat * self.so_far.steps_a_second()
    }

    fn copy_for_rival(
        &self,
        cells: &Plane,
        allowed: Duration,
        settings: &Settings,
    ) -> Option<Plane> {
        let room = match cells {
            Plane::Bitmap(grid) => grid.region(),
            Plane::Tree(tree) if tree.level > 20 => return None,
            Plane::Tree(_) => Growing::room_for(cells, settings)?,
        };
        if room.area() as f64 * SECONDS_TO_CONVERT_A_CELL > allowed.as_secs_f64() {
            return None;
        }
        match cells {
            Plane::Bitmap(_) => Some(Plane::Tree(cells.cells().to_tree((0, 0)).ok()?.into_owned())),
            Plane::Tree(_) => cells.cells().crop(room).ok().map(Plane::Bitmap),
        }
    }
}

impl Engine {
    /// Gives nothing if the pattern has outgrown this engine.
    fn advance_some(
        &mut self,
        cells: &mut Plane,
        most: u64,
        settings: &Settings,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<u64>> {
        match self {
            Self::Growing(growing) => growing.advance_some(cells, most, settings),
            Self::HashLife(hashlife) => {
                hashlife.advance_some(cells.make_tree()?, most, settings, go_on).map(Some)
            }
        }
    }
}

impl Pace {
    fn add(&mut self, steps: u64, start: Instant) -> u64 {
        (self.steps, self.time) = (self.steps.saturating_add(steps), self.time + start.elapsed());
        steps
    }

    fn steps_a_second(self) -> f64 {
        self.steps as f64 / self.time.as_secs_f64()
    }
}
