//! Borrowing the terminal, and giving it back as it was found on every way out.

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
static GIVEN_BACK: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub struct Terminal {
    on_screen: Vec<String>,
}

impl Terminal {
    pub fn borrow() -> io::Result<Self> {
        static GUARDS: Once = Once::new();
        let mut guarded = Ok(());
        GUARDS.call_once(|| guarded = guard_the_ways_out());
        guarded?;
        GIVEN_BACK.store(false, SeqCst);
        let terminal = Self { on_screen: Vec::new() };
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(terminal)
    }

    pub fn was_signalled(&self) -> bool {
        SIGNAL.load(SeqCst) != 0
    }

    /// Makes the next `show` draw everything.
    pub fn forget(&mut self) {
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
            self.forget();
        }
        for (row, line) in lines.iter().enumerate() {
            let old = self.on_screen.get(row);
            if old != Some(line) {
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
        give_back();
        if let signal @ 1.. = SIGNAL.swap(0, SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// A signal waits until the terminal is given back, and a panic gives it back before it speaks.
fn guard_the_ways_out() -> io::Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        report(panic);
    }));
    #[cfg(unix)]
    let hang_up = Some(&signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hang_up = None;
    for &signal in TERM_SIGNALS.iter().chain(hang_up) {
        flag::register_conditional_default(signal, Arc::clone(&GIVEN_BACK))?;
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    Ok(())
}

fn give_back() {
    if !GIVEN_BACK.load(SeqCst) {
        // If the terminal is gone, there is nothing to restore and nobody to tell.
        let _ = execute!(io::stdout(), cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = disable_raw_mode();
        GIVEN_BACK.store(true, SeqCst);
    }
}
