//! Running in the foreground or the background of a Unix shell.

use std::io;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;

/// This wait is short enough that `fg` seems to act at once.
const WAIT_BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// Blocks until the process is in the foreground. A process that changes the terminal from the
/// background gets stopped, and then `kill` cannot end it.
pub fn wait_for_the_foreground() {
    while is_in_the_background() {
        std::thread::sleep(WAIT_BETWEEN_CHECKS);
    }
}

pub fn is_in_the_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|foreground| foreground != getpgrp())
}

/// Returns whether a shell could resume this process after a stop. There is no such shell if the
/// process is the first job of its session, as under `xterm -e`.
pub fn is_available() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Does what Ctrl-Z does outside raw mode.
pub fn suspend() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}
