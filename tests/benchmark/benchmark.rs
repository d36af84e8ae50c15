//! `cargo bench`: the release binary beside `cat`, the baseline in `plain.c`, and Golly.
//!
//! It needs `cc` and `bgolly`. `cargo bench --bench benchmark -- 3 5` runs only those jobs.

mod jobs;
mod timing;

use std::{env, fs};

use jobs::JOBS;
use timing::{cells_in, run, time_both};

const HASHLIFE: &str = "bgolly -q -q -o golly.mc -a HashLife";

struct Job {
    what: String,
    /// The command lines to time.
    ours: String,
    theirs: String,
    /// What the table calls `theirs`.
    rival: &'static str,
    oracle: Oracle,
}

/// Where the right answer comes from.
enum Oracle {
    /// The standard output of the rival.
    Rival,
    /// The standard output of this command.
    Command(String),
    /// The `golly.mc` that the rival left.
    GollyFile,
    /// The timed runs cannot be compared, so Golly's HashLife and we take these steps afresh.
    GollyRerun { steps: u64, file: &'static str },
    /// It reads `ours`, and says whether that is right.
    Test(fn() -> bool),
}

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    env::set_current_dir(&folder).unwrap();
    fs::write("plain.c", include_str!("plain.c")).unwrap();
    run("cc -O3 -march=native -o plain plain.c", "log");

    // Cargo passes a `--bench` of its own.
    let wanted: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!("| # | Job | life-step | Peak memory | Compared with | Its time | Speed ratio |");
    println!("|---|---|--:|--:|---|--:|--:|");
    for &(id, prepare) in JOBS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == id) {
            report(id, &prepare());
        }
    }
}

fn report(id: &str, job: &Job) {
    let (ours, theirs) = time_both(&job.ours, &job.theirs);
    assert!(agrees(&job.oracle), "job {id}: the answers differ");
    println!(
        "| {id} | {} | {} | {:.0} MB | {} | {} | {:.2} |",
        job.what,
        milliseconds(ours.seconds),
        ours.megabytes,
        job.rival,
        milliseconds(theirs.seconds),
        theirs.seconds / ours.seconds,
    );
}

/// To about three figures.
fn milliseconds(seconds: f64) -> String {
    let milliseconds = seconds * 1e3;
    let decimals = match milliseconds {
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{milliseconds:.decimals$} ms")
}

fn agrees(oracle: &Oracle) -> bool {
    match oracle {
        Oracle::Rival => {}
        Oracle::Test(is_right) => return is_right(),
        Oracle::Command(command) => {
            run(command, "theirs");
        }
        Oracle::GollyFile => {
            // The same cells can be written in many ways, so both files go through one writer.
            run("life-step -n 0 ours -o ours --to mc", "log");
            run("life-step -n 0 golly.mc", "theirs");
        }
        Oracle::GollyRerun { steps, file } => {
            run(&format!("life-step -n {steps} {file}"), "ours");
            run(&format!("{HASHLIFE} -m {steps} {file}"), "log");
            return agrees(&Oracle::GollyFile);
        }
    }
    cells_in("ours") == cells_in("theirs")
}
