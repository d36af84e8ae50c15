//! Running in the foreground or the background of a Unix shell.

use std::io;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;

/// Short enough that `fg` seems to act at once.
const WAIT_BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// To touch the terminal from the background would get us stopped, and then `kill` could not end us.
pub fn wait_for_the_foreground() {
    while is_in_the_background() {
        std::thread::sleep(WAIT_BETWEEN_CHECKS);
    }
}

pub fn is_in_the_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|foreground| foreground != getpgrp())
}

/// Whether a shell could resume us. None can in the first job of a session, as under `xterm -e`.
pub fn is_available() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Does what Ctrl-Z does outside raw mode.
pub fn suspend() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}
