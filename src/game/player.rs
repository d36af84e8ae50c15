//! Running a game: against the clock, and in a terminal against the keys too.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::clock::Clock;
use super::terminal::Terminal;
use super::view::{Screen, View};
use super::{GameOfLife, status};
use crate::error::{ErrorKind, Result};

/// Polling for no time at all would never look at the keys.
const SHORTEST_POLL: Duration = Duration::from_micros(50);
/// How long a signal may go unnoticed.
const LONGEST_POLL: Duration = Duration::from_millis(100);

impl GameOfLife {
    /// Plays the game on standard output, until its generations are done or the viewer quits.
    ///
    /// A terminal gets a screen with a status line and keys, and is restored afterwards, even
    /// after a panic or a signal. The first run installs the handlers for that. Anything else gets
    /// plain frames with a blank line between them, and a closed pipe ends the run quietly.
    pub fn run(&mut self) -> Result<()> {
        let outcome =
            if io::stdout().is_terminal() { self.run_on_screen() } else { self.run_plain() };
        match outcome {
            Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => Ok(()),
            outcome => outcome,
        }
    }

    fn run_plain(&mut self) -> Result<()> {
        let mut out = io::stdout().lock();
        let mut clock = Clock::start(self.fps, self.generations);
        out.write_all(self.text()?.as_bytes())?;
        while !clock.is_over() {
            std::thread::sleep(clock.time_to_next_frame());
            self.step()?;
            clock.tick();
            out.write_all(format!("\n{}", self.text()?).as_bytes())?;
        }
        Ok(out.flush()?)
    }

    fn run_on_screen(&mut self) -> Result<()> {
        let (columns, rows) = crossterm::terminal::size()?;
        let view = View::new(Screen::new(rows, columns));
        let clock = Clock::start(self.fps, self.generations);
        let mut player = Player { game: self, view, clock, paused: false };
        player.play()?;
        // The board went with the alternate screen, but a game with an end has a result to keep.
        if player.game.generations > 0 {
            player.print_last_board()?;
        }
        Ok(())
    }
}

/// A game on a terminal's screen.
struct Player<'a> {
    game: &'a mut GameOfLife,
    view: View,
    clock: Clock,
    paused: bool,
}

impl Player<'_> {
    fn play(&mut self) -> Result<()> {
        let mut terminal = Terminal::enter()?;
        terminal.show(self.lines()?)?;
        while !self.clock.is_over() && !terminal.was_signalled() {
            if event::poll(self.time_to_poll())? {
                let event = event::read()?;
                if let Event::Key(key) = event {
                    if is_quit(key) {
                        break;
                    }
                    self.handle_key(key)?;
                } else if let Event::Resize(columns, rows) = event {
                    self.view.screen = Screen::new(rows, columns);
                    terminal.invalidate();
                }
            } else if self.is_step_due() {
                self.step()?;
            } else {
                // Nothing has changed, so there is nothing to draw.
                continue;
            }
            terminal.show(self.lines()?)?;
        }
        Ok(())
    }

    fn time_to_poll(&self) -> Duration {
        if self.paused {
            return LONGEST_POLL;
        }
        self.clock.time_to_next_frame().clamp(SHORTEST_POLL, LONGEST_POLL)
    }

    fn is_step_due(&self) -> bool {
        !self.paused && self.clock.time_to_next_frame().is_zero()
    }

    fn step(&mut self) -> Result<()> {
        self.clock.tick();
        self.game.step()
    }

    fn handle_key(&mut self, key: KeyEvent) -> Result<()> {
        if key.is_release() {
            return Ok(());
        }
        #[expect(clippy::wildcard_enum_match_arm, reason = "most keys do nothing")]
        match key.code {
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('n' | 'N') => {
                self.paused = true;
                self.step()?;
            }
            KeyCode::Char('+' | '=') => self.clock.speed_up(),
            KeyCode::Char('-' | '_') => self.clock.slow_down(),
            KeyCode::Up => self.view.pan(self.game, -1, 0),
            KeyCode::Down => self.view.pan(self.game, 1, 0),
            KeyCode::Left => self.view.pan(self.game, 0, -1),
            KeyCode::Right => self.view.pan(self.game, 0, 1),
            _ => {}
        }
        Ok(())
    }

    /// All that the screen shows.
    fn lines(&self) -> Result<Vec<String>> {
        let mut lines = self.view.lines(self.game)?;
        if self.view.screen.has_status_line() {
            let fps = (!self.paused).then_some(self.clock.fps());
            let can_pan = self.view.can_pan(self.game);
            lines.push(status::while_playing(self.game, fps, can_pan, self.view.screen.columns));
        }
        Ok(lines)
    }

    fn print_last_board(&self) -> Result<()> {
        let mut lines = self.view.lines(self.game)?;
        lines.push(status::at_the_end(self.game, self.view.screen.columns));
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}

fn is_quit(key: KeyEvent) -> bool {
    // In raw mode, Ctrl-C is a key and not a signal.
    let is_ctrl_c = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    is_ctrl_c || matches!(key.code, KeyCode::Esc | KeyCode::Char('q' | 'Q'))
}
