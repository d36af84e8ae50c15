//! The keys that the viewer presses.
//!
//! They are read on a thread of their own. After an escape sequence that crossterm does not know,
//! such as the 5 on the keypad, it blocks until the next key. The game must go on meanwhile, and
//! must still notice signals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crossterm::event::{self, KeyEvent};

/// The thread checks this often whether it should end. The viewer does not notice such a delay.
const POLL_TIME: Duration = Duration::from_millis(15);
/// A thread that has not ended after this long is blocked, and ends with the next key.
const MAX_TIME_TO_END: Duration = Duration::from_millis(100);

/// Reads keys until it is dropped. The terminal must be in raw mode for that long.
pub struct Keyboard {
    keys: Receiver<KeyEvent>,
    is_closed: Arc<AtomicBool>,
}

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        let (sender, keys) = channel();
        let keyboard = Self { keys, is_closed: Arc::default() };
        let is_closed = Arc::clone(&keyboard.is_closed);
        // Reading fails only if the terminal is gone, and the next frame reports that.
        std::thread::Builder::new().spawn(move || send_keys(&sender, &is_closed))?;
        Ok(keyboard)
    }

    /// Returns the next key, or `None` if no key is waiting.
    pub fn next_key(&self) -> Option<KeyEvent> {
        self.keys.try_recv().ok()
    }
}

impl Drop for Keyboard {
    /// Waits for the thread to end, so that it takes no key that is meant for the shell.
    fn drop(&mut self) {
        self.is_closed.store(true, Relaxed);
        while self.keys.recv_timeout(MAX_TIME_TO_END).is_ok() {}
    }
}

fn send_keys(keys: &Sender<KeyEvent>, is_closed: &AtomicBool) -> io::Result<()> {
    while !is_closed.load(Relaxed) {
        if event::poll(POLL_TIME)?
            && let Some(key) = event::read()?.as_key_press_event()
        {
            // The receiver is gone only if the keyboard is closed, which ends this loop.
            let _ = keys.send(key);
        }
    }
    Ok(())
}
