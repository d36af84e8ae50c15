//! The signals that ask a program to end.

use std::ffi::c_int;

use signal_hook::consts;

/// Returns SIGINT, SIGTERM and SIGQUIT, and on Unix also SIGHUP.
pub fn ending_signals() -> impl Iterator<Item = c_int> {
    let hang_up = [
        #[cfg(unix)]
        consts::SIGHUP,
    ];
    consts::TERM_SIGNALS.iter().copied().chain(hang_up)
}
