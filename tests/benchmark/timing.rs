//! Running commands against the clock, and comparing what they wrote.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

/// The best of a few runs is steadier than any one, and quick jobs need the most.
const MIN_ROUNDS: u32 = 3;
const MAX_ROUNDS: u32 = 1000;
const TIME_FOR_A_JOB: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Measure {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Measure {
    /// Keeps the shortest time, and the most memory.
    fn include(&mut self, other: Self) {
        self.seconds = self.seconds.min(other.seconds);
        self.megabytes = self.megabytes.max(other.megabytes);
    }
}

/// Runs a command line in the current folder. Parts joined by ` & ` run at the same time, and the
/// standard output of the first goes to `output`.
pub fn run(line: &str, output: &str) -> Measure {
    let commands: Vec<&str> = line.split(" & ").collect();
    let mut outputs = vec![new_file(output)];
    outputs.extend((1..commands.len()).map(|part| new_file(&format!("{output}.{part}"))));

    let start = Instant::now();
    let children: Vec<Child> = commands.into_iter().zip(outputs).map(spawn).collect();
    let mut megabytes: f64 = 0.0;
    for mut child in children {
        let ended = child.wait4().unwrap();
        // The code 3 is a negative answer.
        assert!(matches!(ended.status.code(), Some(0 | 3)), "`{line}` failed");
        megabytes = megabytes.max(ended.rusage.maxrss as f64 / 1e6);
    }
    Measure { seconds: start.elapsed().as_secs_f64(), megabytes }
}

/// An old file is removed and not truncated, since ext4 would write a truncated one out on closing.
fn new_file(name: &str) -> File {
    let _ = fs::remove_file(name);
    File::create(name).unwrap()
}

fn spawn((line, output): (&str, File)) -> Child {
    let mut words = line.split(' ');
    let program = match words.next().unwrap() {
        "life-step" => env!("CARGO_BIN_EXE_life-step"),
        other => other,
    };
    let child = Command::new(program).args(words).stdout(output).stderr(Stdio::null()).spawn();
    child.unwrap_or_else(|error| panic!("cannot run {program}: {error}"))
}

/// The best times of alternating runs, which leave their output in `ours` and `theirs`.
pub fn time_both(ours: &str, theirs: &str) -> (Measure, Measure) {
    let start = Instant::now();
    let mut our_best = run(ours, "ours");
    let mut their_best = run(theirs, "theirs");
    for rounds_done in 1..MAX_ROUNDS {
        if rounds_done >= MIN_ROUNDS && start.elapsed() > TIME_FOR_A_JOB {
            break;
        }
        our_best.include(run(ours, "ours"));
        their_best.include(run(theirs, "theirs"));
    }
    (our_best, their_best)
}

/// A hash of the cells of a kata or macrocell file, and of where they are.
pub fn cells_in(file: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    for line in BufReader::new(File::open(file).unwrap()).split(b'\n').map(Result::unwrap) {
        if !line.starts_with(b"#") && !line.starts_with(b"Generation") {
            hasher.write(&line);
        }
    }
    hasher.finish()
}
