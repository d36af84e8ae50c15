//! Drawing on the terminal, and restoring it on every way out: a return, a panic or a signal.

use std::io::{self, Write};

use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap,
    EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute, queue, style::Print};

use super::signals;

/// The terminal in raw mode and on its alternate screen, until this is dropped.
pub struct Terminal {
    on_screen: Vec<String>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        #[cfg(unix)]
        super::job_control::wait_for_the_foreground();
        // The value is created first, so that dropping it restores the terminal if a later step
        // fails.
        let terminal = Self { on_screen: Vec::new() };
        signals::hold(restore)?;
        // Leave raw mode first, because `restore` does not do so in the background. Otherwise
        // crossterm would believe that the terminal is still in raw mode, and would not enable it
        // again.
        disable_raw_mode()?;
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(terminal)
    }

    /// Makes the next `show` draw everything.
    pub fn invalidate(&mut self) {
        self.on_screen.clear();
    }

    /// Overwrites the lines that differ, in one write, so that nothing flickers.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        if lines == self.on_screen {
            return Ok(());
        }
        let mut frame = Vec::new();
        queue!(frame, BeginSynchronizedUpdate)?;
        if lines.len() != self.on_screen.len() {
            queue!(frame, Clear(ClearType::All))?;
            self.invalidate();
        }
        for (row, line) in lines.iter().enumerate() {
            let old = self.on_screen.get(row);
            if old != Some(line) {
                // Spaces cover what is left of a longer line.
                let width = old.map_or(0, |old| old.chars().count());
                queue!(frame, cursor::MoveTo(0, row as u16), Print(format!("{line:width$}")))?;
            }
        }
        queue!(frame, EndSynchronizedUpdate)?;
        self.on_screen = lines;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if signals::are_held() {
        // If the terminal is gone, there is nothing to restore and nobody to tell.
        let _ = execute!(io::stdout(), cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        // In the background, leave the modes alone. After SIGSTOP the shell has taken the terminal,
        // and has set its own modes.
        #[cfg(unix)]
        if super::job_control::is_in_the_background() {
            return signals::release();
        }
        let _ = disable_raw_mode();
        signals::release();
    }
}
