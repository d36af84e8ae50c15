//! What a Unix terminal needs that crossterm does not do.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};

use rustix::process::{Signal, kill_current_process_group};
use rustix::termios::{OptionalActions, SpecialCodeIndex, tcdrain, tcgetattr, tcsetattr};

/// The one that crossterm reads.
fn open() -> io::Result<OwnedFd> {
    let input = io::stdin();
    if input.is_terminal() {
        input.as_fd().try_clone_to_owned()
    } else {
        Ok(File::open("/dev/tty")?.into())
    }
}

/// The system stops a job in the background that asks this, until it is brought forward.
pub fn wait_for_the_foreground() -> io::Result<()> {
    Ok(tcdrain(open()?)?)
}

/// After an escape sequence that it does not know, crossterm reads until it gets one that it does.
pub fn never_block() -> io::Result<()> {
    let keyboard = open()?;
    let mut modes = tcgetattr(&keyboard)?;
    modes.special_codes[SpecialCodeIndex::VMIN] = 0;
    Ok(tcsetattr(&keyboard, OptionalActions::Now, &modes)?)
}

pub fn suspend_the_job() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}
