//! The signals that ask a program to end.

use std::ffi::c_int;
use std::process;

use signal_hook::consts;

/// Returns SIGINT, SIGTERM and SIGQUIT, and on Unix also SIGHUP.
pub fn ending_signals() -> impl Iterator<Item = c_int> {
    let hang_up = [
        #[cfg(unix)]
        consts::SIGHUP,
    ];
    consts::TERM_SIGNALS.iter().copied().chain(hang_up)
}

/// Ends the process as the signal would have done, so that a shell also stops its loop or script.
pub fn end_as_by(signal: c_int) -> ! {
    // Process 1 cannot be ended by a signal, so it exits with the code that a shell would report.
    if process::id() != 1 && cfg!(unix) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal)
}
