//! Runs the program under test: for a limited time, in bounded memory, and leaving nothing behind.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use life_step::cli::ending_signals;
use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

use life_step::cli::failure::{Failure, Result, name_of};

/// Hundreds of times the largest board, so that no amount of prompts and echoes comes near it.
const MOST_OUTPUT: usize = 4 << 20;
/// The end of standard error, where the cause of a crash is.
const ERRORS_KEPT: usize = 2000;
/// How often the program is looked at. A quick one takes a few of these.
const POLL: Duration = Duration::from_millis(1);
/// How long to wait for its pipes to close, which a process that left its group could hold open.
const GRACE: Duration = Duration::from_secs(1);

pub struct Program {
    command: Vec<OsString>,
    pub timeout: Duration,
    folder: TempDir,
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
}

/// What one run came to.
pub struct Execution {
    pub end: End,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

impl Program {
    pub fn new(command: Vec<OsString>, timeout: Duration) -> Result<Self> {
        // The program has a process group of its own, so Ctrl-C reaches only us.
        let signal = Arc::default();
        for number in ending_signals() {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { command, timeout, folder: TempDir::new()?, signal })
    }

    /// The command, as messages show it.
    pub fn name(&self) -> String {
        self.command.iter().map(|word| name_of(word.as_ref())).collect::<Vec<_>>().join(" ")
    }

    pub fn run(&self, input: &str) -> Result<Execution> {
        let mut child = self.start(input).map_err(|error| {
            let cause = format!("cannot start `{}`: {error}", name_of(self.command[0].as_ref()));
            Failure::new(
                cause,
                "name a program, as in `life-test ./mine` or `life-test python3 mine.py`",
            )
        })?;
        let output = Capture::start(child.stdout().take(), MOST_OUTPUT + 1);
        let errors = Capture::start(child.stderr().take(), ERRORS_KEPT);
        let end = self.watch(&mut *child, &output);
        // This ends whatever it has started too. There may be nothing left to end.
        let _ = child.start_kill();
        let _ = child.wait();
        if let signal @ 1.. = self.signal.load(SeqCst) {
            let _ = fs::remove_dir_all(&self.folder);
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }
        let output = output.finish();
        let end = if output.len() > MOST_OUTPUT { End::TooMuchOutput } else { end? };
        Ok(Execution { end, output, errors: errors.finish() })
    }

    fn start(&self, input: &str) -> io::Result<Box<dyn ChildWrapper>> {
        let path = self.folder.path().join("board.txt");
        fs::write(&path, input)?;
        let with_path = |word: &OsString| match word.to_str() {
            Some(word) => word.replace("{}", &path.to_string_lossy()).into(),
            None => word.clone(),
        };
        let arguments: Vec<OsString> = self.command[1..].iter().map(with_path).collect();
        let takes_a_file = arguments != self.command[1..];
        let input = if takes_a_file { Stdio::null() } else { File::open(&path)?.into() };
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(arguments).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn()
    }

    fn watch(&self, child: &mut dyn ChildWrapper, output: &Capture) -> io::Result<End> {
        let start = Instant::now();
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(End::Exited(status));
            }
            if output.length() > MOST_OUTPUT {
                return Ok(End::TooMuchOutput);
            }
            if start.elapsed() > self.timeout || self.signal.load(SeqCst) != 0 {
                return Ok(End::OutOfTime);
            }
            thread::sleep(POLL);
        }
    }
}

/// The last bytes that have come through a pipe.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    kept: usize,
    reader: JoinHandle<()>,
}

impl Capture {
    fn start(pipe: Option<impl Read + Send + 'static>, kept: usize) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let Some(mut pipe) = pipe else { return };
            let mut block = [0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut block) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend(&block[..length]);
                let surplus = bytes.len().saturating_sub(kept);
                bytes.drain(..surplus);
            }
        });
        Self { bytes, kept, reader }
    }

    fn length(&self) -> usize {
        self.bytes.lock().map_or(self.kept, |bytes| bytes.len())
    }

    fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < GRACE {
            thread::sleep(POLL / 10);
        }
        std::mem::take(&mut self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
