//! Runs the program under test: for a limited time, in bounded memory, and in a process group of
//! its own, which is ended afterwards.

use std::ffi::{OsString, c_int};
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::{end_as_by, ending_signals};
use process_wrap::std::{ChildWrapper, CommandWrap};
use signal_hook::consts::TERM_SIGNALS;
use tempfile::TempDir;

use crate::capture::{Capture, Keep};

/// The maximum bytes of output from one run. Without `--size`, this is hundreds of times the size
/// of the largest board, so extra text such as prompts never comes near the limit.
const MAX_OUTPUT: usize = 4 << 20;
/// The maximum lines of output, since the search for the answer takes time for each line. A debug
/// print for every neighbour on the largest board needs less than half of this.
const MAX_OUTPUT_LINES: usize = 50_000;
/// With `--size` a board may be large, so both limits are at least this many times the size of the
/// input.
const BOARDS_OF_OUTPUT: usize = 16;
/// This many bytes are kept from the end of standard error, which is enough for the cause of a
/// crash and a long stack trace below it.
const ERRORS_KEPT: usize = 1 << 17;
/// The time between two checks of whether the program has ended. A quick program ends within a few
/// checks.
const POLL: Duration = Duration::from_millis(1);
/// The time between two searches for the answer in the output of a running program, which may be an
/// endless animation. Most programs end before the first search.
const SEARCH_INTERVAL: Duration = Duration::from_millis(20);

/// On Windows, `python3` often only opens the Microsoft Store.
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

const FILE: &str = "{}";
const STEPS: &str = "{steps}";

pub struct Program {
    command: Vec<OsString>,
    timeout: Duration,
    folder: TempDir,
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
}

/// The result of one run of the program.
pub struct Execution {
    pub end: End,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    /// The program did not end within this time.
    OutOfTime(Duration),
    /// We stopped the program, because it had printed its answer or too much text.
    Stopped,
}

impl Program {
    pub fn new(command: Vec<OsString>, timeout: Duration) -> Result<Self> {
        // The program has a process group of its own, so Ctrl-C reaches only us.
        let signal = Arc::default();
        // A handler for SIGHUP would undo `nohup`, which also takes the terminal away from us.
        let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
        for number in
            ending_signals().filter(|number| has_terminal || TERM_SIGNALS.contains(number))
        {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { command, timeout, folder: TempDir::new()?, signal })
    }

    /// Returns the command as messages show it.
    pub fn name(&self) -> String {
        self.command.iter().map(|word| name_of(word.as_ref())).collect::<Vec<_>>().join(" ")
    }

    /// Returns the number of words in the command.
    pub fn words(&self) -> usize {
        self.command.len()
    }

    pub fn takes_a_file(&self) -> bool {
        self.arguments().any(|word| word.contains(FILE))
    }

    pub fn takes_steps(&self) -> bool {
        self.arguments().any(|word| before_steps(word).is_some())
    }

    /// Returns the arguments that are Unicode. No other argument can hold `{}` or `{steps}`.
    fn arguments(&self) -> impl Iterator<Item = &str> {
        self.command[1..].iter().filter_map(|word| word.to_str())
    }

    /// Runs the program until it ends or times out, or until `has_answered` returns `true` for its
    /// output so far.
    pub fn run(
        &self,
        input: &str,
        steps: u64,
        has_answered: impl Fn(&[u8]) -> bool,
    ) -> Result<Execution> {
        let mut child = self.start(input, steps).map_err(|error| self.cannot_start(&error))?;
        let limit = MAX_OUTPUT.max(BOARDS_OF_OUTPUT * input.len());
        let output = Capture::start(child.stdout().take(), Keep::First(limit));
        let errors = Capture::start(child.stderr().take(), Keep::Last(ERRORS_KEPT));
        let max_lines = MAX_OUTPUT_LINES.max(BOARDS_OF_OUTPUT * input.lines().count());
        let cut_off = |output: &[u8]| {
            memchr::memchr_iter(b'\n', output)
                .nth(max_lines)
                .or((output.len() == limit).then_some(limit))
        };
        let end = self.watch(&mut *child, &output, |output| {
            cut_off(output).is_some() || has_answered(output)
        });
        // Kill the process group, and then the program itself, which may have left the group. The
        // calls fail if the processes have ended already, so their errors are ignored.
        let _ = child.start_kill();
        let _ = child.inner_mut().start_kill();
        let _ = child.inner_mut().wait();
        self.obey_signal();
        let mut output = output.finish();
        let end = match cut_off(&output) {
            Some(length) => {
                output.truncate(length);
                End::Stopped
            }
            None => end?,
        };
        Ok(Execution { end, output, errors: errors.finish() })
    }

    fn start(&self, input: &str, steps: u64) -> io::Result<Box<dyn ChildWrapper>> {
        let path = self.folder.path().join("board.txt");
        fs::write(&path, input)?;
        let temporary = self.folder.path().join("tmp");
        fs::create_dir_all(&temporary)?;
        let fill_in = |word: &OsString| {
            let Some(text) = word.to_str() else { return word.clone() };
            let text = before_steps(text).map_or(text.to_owned(), |flag| format!("{flag}{steps}"));
            text.replace(FILE, &path.to_string_lossy()).into()
        };
        let input = if self.takes_a_file() { Stdio::null() } else { File::open(&path)?.into() };
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(self.command[1..].iter().map(fill_in));
            command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
            // Without this, Python buffers output to a pipe, and the frames of an animation would
            // arrive late.
            command.env("PYTHONUNBUFFERED", "1");
            // The folders that an adapter makes with `mktemp -d` are then removed with ours.
            command.env("TMPDIR", &temporary);
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn()
    }

    fn watch(
        &self,
        child: &mut dyn ChildWrapper,
        output: &Capture,
        is_enough: impl Fn(&[u8]) -> bool,
    ) -> io::Result<End> {
        let start = Instant::now();
        let (mut last_search, mut searched_bytes) = (start, 0);
        loop {
            // Ask the inner child, since only the program itself matters. The wrapper would wait
            // for the whole process group or job.
            if let Some(status) = child.inner_mut().try_wait()? {
                return Ok(End::Exited(status));
            }
            if start.elapsed() > self.timeout || self.signal.load(SeqCst) != 0 {
                return Ok(End::OutOfTime(self.timeout));
            }
            if last_search.elapsed() > SEARCH_INTERVAL && output.so_far().len() > searched_bytes {
                let text = output.so_far().clone();
                if is_enough(&text) {
                    return Ok(End::Stopped);
                }
                (last_search, searched_bytes) = (Instant::now(), text.len());
            }
            thread::sleep(POLL);
        }
    }

    /// If a signal has asked us to stop, this removes the temporary folder and ends our process as
    /// the signal would have done.
    fn obey_signal(&self) {
        if let signal @ 1.. = self.signal.load(SeqCst) as c_int {
            let _ = fs::remove_dir_all(&self.folder);
            end_as_by(signal);
        }
    }

    fn cannot_start(&self, error: &io::Error) -> Failure {
        const INTERPRETERS: [(&str, &str); 10] = [
            ("py", PYTHON),
            ("ps1", "powershell -File"),
            ("js", "node"),
            ("rb", "ruby"),
            ("pl", "perl"),
            ("php", "php"),
            ("lua", "lua"),
            ("sh", "sh"),
            ("awk", "awk -f"),
            ("java", "java"),
        ];
        let path = Path::new(&self.command[0]);
        let (name, command) = (name_of(path), self.name());
        let extension =
            path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let interpreter = INTERPRETERS.iter().find(|(own, _)| *own == extension);
        let help = match interpreter {
            _ if !path.is_file() => {
                format!("name a program, as in `life-test ./mine` or `life-test {PYTHON} mine.py`")
            }
            Some((_, interpreter)) => {
                let cause = format!("cannot start `{name}`, because it needs an interpreter");
                return Failure::new(cause, format!("try `life-test {interpreter} {command}`"));
            }
            None if ["c", "cc", "cpp", "rs", "go", "cs"].contains(&extension) => {
                "compile this file, and name the program that the compiler makes".to_owned()
            }
            None if cfg!(windows) => "put its interpreter before it".to_owned(),
            None if path.components().count() == 1 => {
                format!(
                    "a program in this folder needs `./` before its name: `life-test ./{command}`"
                )
            }
            None => {
                "put its interpreter before it, or make it executable with `chmod +x`".to_owned()
            }
        };
        Failure::new(format!("cannot start `{name}`: {error}"), help)
    }
}

/// Returns the text before `{steps}` in an argument: an empty text for `{steps}`, and `--n=` for
/// `--n={steps}`. Returns `None` unless the argument is `{steps}` or ends in `={steps}`.
fn before_steps(word: &str) -> Option<&str> {
    word.strip_suffix(STEPS).filter(|before| before.is_empty() || before.ends_with('='))
}
