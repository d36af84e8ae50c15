//! Running commands against the clock, and comparing what they wrote.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Measure {
    pub seconds: f64,
    pub megabytes: f64,
}

/// Runs a command line in the current folder. Parts joined by ` & ` run at the same time, and the
/// standard output of the first goes to `output`.
pub fn run(line: &str, output: &str) -> Measure {
    let outputs: Vec<File> = (0..line.split(" & ").count())
        .map(|part| format!("{output}{}", "'".repeat(part)))
        .inspect(|name| _ = fs::remove_file(name))
        .map(|name| File::create(name).unwrap())
        .collect();
    let start = Instant::now();
    let children: Vec<Child> = line.split(" & ").zip(outputs).map(spawn).collect();
    let peaks = children.into_iter().map(|mut child| {
        let ended = child.wait4().unwrap();
        assert!(ended.status.success(), "`{line}` failed");
        ended.rusage.maxrss as f64 / 1e6
    });
    let megabytes = peaks.fold(0.0, f64::max);
    Measure { seconds: start.elapsed().as_secs_f64(), megabytes }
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
pub fn race(ours: &str, theirs: &str) -> (Measure, Measure) {
    let better = |a: Measure, b: Measure| Measure {
        seconds: a.seconds.min(b.seconds),
        megabytes: a.megabytes.max(b.megabytes),
    };
    let (start, mut best) = (Instant::now(), (run(ours, "ours"), run(theirs, "theirs")));
    for round in 2..=1000 {
        if round > 3 && start.elapsed() > Duration::from_secs(10) {
            break;
        }
        best = (better(best.0, run(ours, "ours")), better(best.1, run(theirs, "theirs")));
    }
    best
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
