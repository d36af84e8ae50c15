//! Running a game: against the clock, and in a terminal against the keys too.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::GameOfLife;
use super::terminal::Terminal;
use super::view::{Size, View};
use crate::error::{ErrorKind, Result};

/// How long a signal may go unnoticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

impl GameOfLife {
    /// Plays the game on standard output, until its generations are done or the viewer quits.
    ///
    /// A terminal gets a screen with a status line and keys, and is restored afterwards, even
    /// after a panic or a signal. The first run installs the handlers for that. Anything else gets
    /// plain frames with a blank line between them, and a closed pipe ends the run quietly.
    pub fn run(&mut self) -> Result<()> {
        let outcome =
            if io::stdout().is_terminal() { self.run_on_screen() } else { self.run_plain() };
        outcome.or_else(|error| match error.kind() {
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Ok(()),
            _ => Err(error),
        })
    }

    fn run_plain(&mut self) -> Result<()> {
        let (mut out, mut clock) = (io::stdout().lock(), Clock::start(self));
        out.write_all(self.text()?.as_bytes())?;
        while !clock.is_over() {
            std::thread::sleep(clock.time_to_next());
            self.step()?;
            clock.tick();
            out.write_all(format!("\n{}", self.text()?).as_bytes())?;
        }
        Ok(out.flush()?)
    }

    fn run_on_screen(&mut self) -> Result<()> {
        let (columns, rows) = crossterm::terminal::size()?;
        let (view, clock) = (View::new(room(columns, rows)), Clock::start(self));
        let mut player =
            Player { game: self, view, clock, paused: false, has_status_line: rows != 1 };
        player.play(Terminal::borrow()?)?;
        if player.game.generations > 0 {
            let mut last = player.view.lines(player.game)?;
            last.push(player.fit(player.facts()));
            writeln!(io::stdout(), "{}", last.join("\n"))?;
        }
        Ok(())
    }
}

/// Some terminals do not know their size.
fn room(columns: u16, rows: u16) -> Size {
    let (columns, rows) = if columns == 0 || rows == 0 { (80, 24) } else { (columns, rows) };
    Size { rows: (rows - 1).max(1).into(), columns: columns.into() }
}

struct Clock {
    fps: f64,
    last_frame: Instant,
    steps_left: Option<u64>,
}

impl Clock {
    fn start(game: &GameOfLife) -> Self {
        let steps_left = Some(game.generations).filter(|&steps| steps > 0);
        Self { fps: game.fps, last_frame: Instant::now(), steps_left }
    }

    fn is_over(&self) -> bool {
        self.steps_left == Some(0)
    }

    fn interval(&self) -> Duration {
        Duration::try_from_secs_f64(self.fps.recip()).unwrap_or(Duration::MAX)
    }

    fn time_to_next(&self) -> Duration {
        self.interval().saturating_sub(self.last_frame.elapsed())
    }

    /// Counts from when the frame was due, so that the rate does not drift, unless it is far
    /// behind.
    fn tick(&mut self) {
        let lateness = self.last_frame.elapsed().checked_sub(self.interval());
        self.last_frame = match lateness {
            Some(late) if late < LONGEST_WAIT => self.last_frame + self.interval(),
            _ => Instant::now(),
        };
        self.steps_left = self.steps_left.map(|steps| steps - 1);
    }
}

struct Player<'a> {
    game: &'a mut GameOfLife,
    view: View,
    clock: Clock,
    paused: bool,
    has_status_line: bool,
}

impl Player<'_> {
    fn play(&mut self, mut terminal: Terminal) -> Result<()> {
        terminal.show(self.screen()?)?;
        while !self.clock.is_over() && !terminal.was_signalled() {
            let wait = if self.paused { LONGEST_WAIT } else { self.clock.time_to_next() };
            // Polling for no time at all would never look at the keys.
            if event::poll(wait.clamp(Duration::from_micros(50), LONGEST_WAIT))? {
                match event::read()? {
                    Event::Key(key) if is_quit(key) => break,
                    Event::Key(key) if !key.is_release() => self.obey(key.code)?,
                    Event::Resize(columns, rows) => {
                        (self.view.room, self.has_status_line) = (room(columns, rows), rows != 1);
                        terminal.forget();
                    }
                    _ => {}
                }
            } else if !self.paused && self.clock.time_to_next().is_zero() {
                self.step()?;
            } else {
                continue;
            }
            terminal.show(self.screen()?)?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.clock.tick();
        self.game.step()
    }

    fn obey(&mut self, key: KeyCode) -> Result<()> {
        let fps = self.clock.fps;
        match key {
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('n' | 'N') => {
                self.paused = true;
                self.step()?;
            }
            KeyCode::Char('+' | '=') if fps < 1000.0 => self.clock.fps *= 2.0,
            KeyCode::Char('-' | '_') if fps > 0.2 => self.clock.fps /= 2.0,
            KeyCode::Up => self.view.pan(self.game, -1, 0),
            KeyCode::Down => self.view.pan(self.game, 1, 0),
            KeyCode::Left => self.view.pan(self.game, 0, -1),
            KeyCode::Right => self.view.pan(self.game, 0, 1),
            _ => {}
        }
        Ok(())
    }

    fn screen(&self) -> Result<Vec<String>> {
        let mut lines = self.view.lines(self.game)?;
        lines.extend(self.has_status_line.then(|| self.status()));
        Ok(lines)
    }

    fn facts(&self) -> String {
        let (board, seed) =
            (self.game.board(), self.game.seed.map(|seed| format!("  seed {seed}")));
        format!(
            "generation {}  population {}{}",
            board.generation(),
            board.population(),
            seed.unwrap_or_default()
        )
    }

    /// The most explicit wording that fits.
    fn status(&self) -> String {
        let fps = (self.clock.fps * 100.0).round() / 100.0;
        let pace = if self.paused { "paused".to_owned() } else { format!("{fps} fps") };
        let (facts, can_pan) = (self.facts(), self.view.can_pan(self.game));
        let brief = facts.replace("generation", "gen").replace("population", "pop");
        let (pan, arrows) = if can_pan { ("arrows pan  ", "arrows ") } else { ("", "") };
        let wordings = [
            format!("{facts}  {pace}  |  space pause  n step  +/- speed  {pan}q quit"),
            format!("{brief}  {pace} | space pause  n step  +/- speed  {pan}q quit"),
            format!("{facts}  {pace} | space n + - {arrows}q"),
        ];
        let fitting = wordings.into_iter().find(|line| line.len() as u64 <= self.view.room.columns);
        fitting.unwrap_or_else(|| self.fit(format!("{brief}  {pace} | space n + - {arrows}q")))
    }

    fn fit(&self, line: String) -> String {
        line.chars().take(self.view.room.columns as usize).collect()
    }
}

fn is_quit(key: KeyEvent) -> bool {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    matches!(
        (key.code, control),
        (KeyCode::Esc | KeyCode::Char('q' | 'Q'), _) | (KeyCode::Char('c'), true)
    )
}
