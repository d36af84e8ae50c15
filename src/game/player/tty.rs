//! Keys from a Unix terminal.
//!
//! Pressing Alt and `[` sends the same bytes as the start of an escape sequence. crossterm would
//! wait for the end of the sequence, and would take the next key for that end. In this module, an
//! unfinished sequence ends with the bytes that have already arrived.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

const ESCAPE: u8 = 0x1b;
/// How long to wait for more bytes after an escape byte. An arrow key starts with that byte, and a
/// slow connection may deliver the rest later. The byte alone is the Esc key, which quits.
const WAIT_AFTER_ESCAPE: Duration = Duration::from_millis(100);

pub struct Device(File);

impl Device {
    /// Opens the terminal that crossterm puts in raw mode. `VMIN` is set to 0, so that a read never
    /// blocks.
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
                // An escape byte before another key means that Alt was held. The Alt is ignored.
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

/// Returns the arrow key whose escape sequence ends in `byte`, or `None` for any other sequence.
fn arrow(byte: u8) -> Option<KeyEvent> {
    match byte {
        b'A' => Some(KeyCode::Up.into()),
        b'B' => Some(KeyCode::Down.into()),
        b'C' => Some(KeyCode::Right.into()),
        b'D' => Some(KeyCode::Left.into()),
        _ => None,
    }
}
