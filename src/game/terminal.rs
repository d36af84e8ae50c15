//! Drawing on the terminal, and restoring it on every way out: a return, a panic or a signal.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};

use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap,
    EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute, queue, style::Print};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

/// While this is set, signals have their usual effect.
static IS_RESTORED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
/// The signal that waits for the terminal to be restored, or 0.
static PENDING_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The terminal in raw mode and on its alternate screen, until this is dropped.
pub struct Terminal {
    on_screen: Vec<String>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        static INSTALL: Once = Once::new();
        let mut installed = Ok(());
        INSTALL.call_once(|| installed = install_handlers());
        installed?;
        IS_RESTORED.store(false, SeqCst);
        // Made first, so that it is dropped if either of the next two steps fails.
        let terminal = Self { on_screen: Vec::new() };
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(terminal)
    }

    pub fn was_signalled(&self) -> bool {
        PENDING_SIGNAL.load(SeqCst) != 0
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
        let signal = PENDING_SIGNAL.swap(0, SeqCst);
        if signal != 0 {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// A signal waits until the terminal is restored, and a panic restores it before its message.
fn install_handlers() -> io::Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    #[cfg(unix)]
    let hang_up = Some(&signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hang_up = None;
    for &signal in TERM_SIGNALS.iter().chain(hang_up) {
        flag::register_conditional_default(signal, Arc::clone(&IS_RESTORED))?;
        flag::register_usize(signal, Arc::clone(&PENDING_SIGNAL), signal as usize)?;
    }
    Ok(())
}

fn restore() {
    if !IS_RESTORED.load(SeqCst) {
        // If the terminal is gone, there is nothing to restore and nobody to tell.
        let _ = execute!(io::stdout(), cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = disable_raw_mode();
        IS_RESTORED.store(true, SeqCst);
    }
}
