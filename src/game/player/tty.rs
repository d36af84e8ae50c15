//! Keys from a Unix terminal.
//!
//! Alt and `[` send the start of an escape sequence. crossterm would wait for its end, and take the
//! next key for that. Here a sequence ends with the bytes that came together.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

const ESCAPE: u8 = 0x1b;
/// A slow link may part an arrow from its first byte, which alone is the key that quits.
const WAIT_AFTER_ESCAPE: Duration = Duration::from_millis(100);

pub struct Device(File);

impl Device {
    /// The one that crossterm puts in raw mode. With a minimum of no bytes, a read never waits.
    pub fn open() -> io::Result<Self> {
        let input = io::stdin();
        let file = if input.is_terminal() {
            input.as_fd().try_clone_to_owned()?.into()
        } else {
            File::open("/dev/tty")?
        };
        let mut modes = tcgetattr(&file)?;
        modes.special_codes[SpecialCodeIndex::VMIN] = 0;
        tcsetattr(&file, OptionalActions::Now, &modes)?;
        Ok(Self(file))
    }

    pub fn read_keys(&mut self) -> io::Result<Vec<KeyEvent>> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes)?;
        if bytes.last() == Some(&ESCAPE) {
            std::thread::sleep(WAIT_AFTER_ESCAPE);
            self.0.read_to_end(&mut bytes)?;
        }
        let mut bytes = bytes.into_iter().peekable();
        let mut keys = Vec::new();
        while let Some(byte) = bytes.next() {
            keys.extend(match byte {
                ESCAPE if bytes.next_if(|next| b"[O".contains(next)).is_some() => {
                    bytes.find(|&last| last >= b'@').and_then(arrow)
                }
                // It stands for Alt, with the key that follows.
                ESCAPE if bytes.peek().is_some() => None,
                ESCAPE => Some(KeyCode::Esc.into()),
                1..=26 => {
                    let letter = KeyCode::Char((b'a' + byte - 1).into());
                    Some(KeyEvent::new(letter, KeyModifiers::CONTROL))
                }
                _ => Some(KeyCode::Char(byte.into()).into()),
            });
        }
        Ok(keys)
    }
}

/// By the last byte of its sequence.
fn arrow(byte: u8) -> Option<KeyEvent> {
    match byte {
        b'A' => Some(KeyCode::Up.into()),
        b'B' => Some(KeyCode::Down.into()),
        b'C' => Some(KeyCode::Right.into()),
        b'D' => Some(KeyCode::Left.into()),
        _ => None,
    }
}
