//! Delaying signals and panic messages until the terminal is restored.
//!
//! A drop guard alone would not do. No destructor runs when a signal ends or stops the program, or
//! when a panic aborts it.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::{flag, low_level};

use crate::signals::ending_signals;

/// While this is set, signals have their usual effect.
static IS_RESTORED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
/// The pending signal that will end the program, or 0 if there is none.
static ENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// The last pending signal to stop or continue the program, or 0 if there is none.
static JOB_CONTROL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Delays signals until [`release`] is called. A panic calls `restore` before it is reported.
pub fn hold(restore: fn()) -> io::Result<()> {
    static INSTALL: Once = Once::new();
    let mut installed = Ok(());
    INSTALL.call_once(|| installed = install_handlers(restore));
    // A stop signal that arrived while signals were not held has already taken effect.
    JOB_CONTROL.store(0, SeqCst);
    IS_RESTORED.store(false, SeqCst);
    installed
}

pub fn are_held() -> bool {
    !IS_RESTORED.load(SeqCst)
}

pub fn is_any_pending() -> bool {
    ENDING.load(SeqCst) != 0 || JOB_CONTROL.load(SeqCst) != 0
}

/// Stops delaying signals, and lets the pending signals take effect. After a stop signal, this
/// function returns when the program is resumed.
pub fn release() {
    IS_RESTORED.store(true, SeqCst);
    for waiting in [&ENDING, &JOB_CONTROL] {
        if let signal @ 1.. = waiting.swap(0, SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}

fn install_handlers(restore: fn()) -> io::Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let delay = |signal: c_int, waiting: &Arc<AtomicUsize>| {
        flag::register_usize(signal, Arc::clone(waiting), signal as usize)?;
        flag::register_conditional_default(signal, Arc::clone(&IS_RESTORED))
    };
    for signal in ending_signals() {
        delay(signal, &ENDING)?;
    }
    #[cfg(unix)]
    {
        use signal_hook::consts;
        // After SIGSTOP, which cannot be caught, the screen and the modes must be set up again.
        delay(consts::SIGCONT, &JOB_CONTROL)?;
        // Without job control the system ignores SIGTSTP, so the player must ignore it too.
        if super::job_control::is_available() {
            delay(consts::SIGTSTP, &JOB_CONTROL)?;
        }
    }
    Ok(())
}
