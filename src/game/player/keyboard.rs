//! Reading the keys that have been pressed, without blocking.

use std::collections::VecDeque;
use std::io;

use crossterm::event::KeyEvent;

#[cfg(unix)]
use super::tty::Device;

pub struct Keyboard {
    device: Device,
    waiting: VecDeque<KeyEvent>,
}

impl Keyboard {
    /// The terminal must be in raw mode.
    pub fn open() -> io::Result<Self> {
        Ok(Self { device: Device::open()?, waiting: VecDeque::new() })
    }

    pub fn has_a_key(&mut self) -> io::Result<bool> {
        if self.waiting.is_empty() {
            self.waiting.extend(self.device.read_keys()?);
        }
        Ok(!self.waiting.is_empty())
    }

    pub fn next_key(&mut self) -> io::Result<Option<KeyEvent>> {
        self.has_a_key()?;
        Ok(self.waiting.pop_front())
    }
}

#[cfg(not(unix))]
struct Device;

#[cfg(not(unix))]
impl Device {
    fn open() -> io::Result<Self> {
        Ok(Self)
    }

    fn read_keys(&mut self) -> io::Result<Option<KeyEvent>> {
        if !crossterm::event::poll(std::time::Duration::ZERO)? {
            return Ok(None);
        }
        Ok(crossterm::event::read()?.as_key_event().filter(|key| !key.is_release()))
    }
}
