//! Running a game: showing its frames on time and, in a terminal, handling keys.

mod clock;
#[cfg(unix)]
mod job_control;
mod keyboard;
mod scale;
mod signals;
mod status;
mod terminal;
mod view;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::GameOfLife;
use crate::engine::Work;
use crate::error::{ErrorKind, Result};
use clock::Clock;
use keyboard::Keyboard;
use terminal::Terminal;
use view::{Screen, View};

/// The maximum time between two checks for a key or a signal.
const MAX_WAIT: Duration = Duration::from_millis(15);
/// If the steps of one frame take longer than this, the frame is shown with the steps taken so far.
const MAX_FRAME_TIME: Duration = Duration::from_millis(100);

impl GameOfLife {
    /// Plays the game on standard output, until its generations are done or the viewer quits.
    ///
    /// In a terminal, the game fills the screen, has a status line and responds to keys. The
    /// terminal is restored afterwards, even after a panic or a signal. For that, the first run
    /// installs a panic hook and signal handlers.
    ///
    /// If standard output is not a terminal, or `TERM` is `dumb`, the game writes plain frames with
    /// a blank line between them. A closed pipe ends the run without an error.
    ///
    /// Fails if a step fails, if the terminal cannot be set up, or if writing fails.
    pub fn run(&mut self) -> Result<()> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let outcome = if io::stdout().is_terminal() && !is_dumb {
            self.run_on_screen()
        } else {
            self.run_plain()
        };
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
            clock.tick(1);
            out.write_all(format!("\n{}", self.text()?).as_bytes())?;
        }
        Ok(out.flush()?)
    }

    fn run_on_screen(&mut self) -> Result<()> {
        let view = View::fitting(self, screen()?);
        let clock = Clock::start(self.fps, self.generations).for_a_screen();
        let mut player = Player { game: self, view, clock, is_paused: false, shows_keys: false };
        loop {
            match player.play(Terminal::enter()?)? {
                Leave::ForGood => break,
                // The signal took effect when the terminal was restored. If the process is still
                // running, the game continues.
                Leave::ForASignal => {}
                #[cfg(unix)]
                Leave::ToSuspend => job_control::suspend()?,
            }
        }
        // The board disappeared with the alternate screen. A game with a fixed number of steps has
        // a result, so its last board is printed again.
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
    is_paused: bool,
    shows_keys: bool,
}

/// Why the player gives the terminal back.
enum Leave {
    ForGood,
    ForASignal,
    #[cfg(unix)]
    ToSuspend,
}

fn screen() -> io::Result<Screen> {
    let (columns, rows) = crossterm::terminal::size()?;
    Ok(Screen::new(rows, columns))
}

impl Player<'_> {
    fn play(&mut self, mut terminal: Terminal) -> Result<Leave> {
        let keyboard = Keyboard::open()?;
        let mut interrupting_key = None;
        let mut is_shown = false;
        while !self.clock.is_over() {
            if signals::is_any_pending() {
                return Ok(Leave::ForASignal);
            }
            let screen = screen()?;
            if screen != self.view.screen {
                self.view.resize(self.game, screen);
                terminal.invalidate();
                is_shown = false;
            }
            // Handle all waiting keys before drawing. Drawing after each key could not keep up with
            // a key that is held down.
            while !self.clock.is_over()
                && let Some(key) = interrupting_key.take().or_else(|| keyboard.next_key())
            {
                if let Break(leave) = self.handle_key(key)? {
                    return Ok(leave);
                }
                is_shown = false;
            }
            if !is_shown {
                terminal.show(self.lines()?)?;
                is_shown = true;
            }
            if let Some(wait) = self.time_to_wait() {
                std::thread::sleep(wait);
            } else {
                interrupting_key = self.advance(&keyboard)?;
                is_shown = false;
            }
        }
        Ok(Leave::ForGood)
    }

    /// Returns how long to sleep before checking the keys again, or `None` if a frame is due.
    fn time_to_wait(&self) -> Option<Duration> {
        let wait = if self.is_paused { MAX_WAIT } else { self.clock.time_to_next_frame() };
        (!wait.is_zero()).then_some(wait.min(MAX_WAIT))
    }

    /// Takes the steps of a frame, or fewer if they take long or a key is pressed. Returns that key.
    fn advance(&mut self, keyboard: &Keyboard) -> Result<Option<KeyEvent>> {
        let first = self.game.board().generation();
        let start = Instant::now();
        let mut key = None;
        let mut last_done = 0;
        let outcome =
            self.game.stepper.run(self.clock.steps_to_next_frame(), Work::MAX, &mut |done| {
                // HashLife takes many steps in one jump, and has nothing new to show until it ends.
                let has_moved_on = std::mem::replace(&mut last_done, done) < done;
                let is_time_to_show = has_moved_on && start.elapsed() > MAX_FRAME_TIME;
                key = key.or_else(|| keyboard.next_key());
                let is_interrupted = key.is_some() || signals::is_any_pending();
                if is_time_to_show || is_interrupted { Break(()) } else { Continue(()) }
            });
        self.clock.tick(self.game.board().generation() - first);
        self.view.follow(self.game);
        match outcome {
            Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
            Ok(_) | Err(_) => Ok(key),
        }
    }

    fn handle_key(&mut self, key: KeyEvent) -> Result<ControlFlow<Leave>> {
        let showed_keys = std::mem::take(&mut self.shows_keys);
        // In raw mode, Ctrl-C and Ctrl-Z are keys and not signals.
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let scale = self.view.scale;
        match key.code {
            KeyCode::Char('c') if has_control => return Ok(Break(Leave::ForGood)),
            #[cfg(unix)]
            KeyCode::Char('z') if has_control => return Ok(Break(Leave::ToSuspend)),
            _ if has_control => {}
            KeyCode::Esc if showed_keys => {}
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Ok(Break(Leave::ForGood)),
            KeyCode::Char('?') => self.shows_keys = !showed_keys,
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('n' | 'N') => {
                self.is_paused = true;
                self.game.step()?;
                self.clock.tick(1);
                self.view.follow(self.game);
            }
            KeyCode::Char('+' | '=') => self.clock.speed_up(),
            KeyCode::Char('-' | '_') => self.clock.slow_down(),
            KeyCode::Char('i' | 'I' | ']') => self.view.zoom(scale.zoomed_in()),
            KeyCode::Char('o' | 'O' | '[') => self.view.zoom(scale.zoomed_out().unwrap_or(scale)),
            KeyCode::Char('f' | 'F') => self.view = View::fitting(self.game, self.view.screen),
            KeyCode::Up => self.view.pan(self.game, -1, 0),
            KeyCode::Down => self.view.pan(self.game, 1, 0),
            KeyCode::Left => self.view.pan(self.game, 0, -1),
            KeyCode::Right => self.view.pan(self.game, 0, 1),
            _ => {}
        }
        Ok(Continue(()))
    }

    /// Returns all the lines that the screen shows.
    fn lines(&self) -> Result<Vec<String>> {
        let mut lines =
            if self.shows_keys { status::keys(&self.view) } else { self.view.lines(self.game)? };
        if self.view.screen.has_status_line() {
            let clock = (!self.is_paused).then_some(&self.clock);
            lines.push(status::while_playing(self.game, clock, &self.view));
        }
        Ok(lines)
    }

    fn print_last_board(&self) -> Result<()> {
        let mut lines = self.view.lines(self.game)?;
        lines.push(status::at_the_end(self.game, self.view.screen.columns));
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}
