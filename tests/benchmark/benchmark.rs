//! `cargo bench`: the release binary beside `cat`, the baseline in `plain.c`, and Golly.
//!
//! It needs `cc` and `bgolly`. `cargo bench --bench benchmark -- 3 5` runs only those jobs.

mod timing;

use std::path::Path;
use std::{env, fs, thread};

use timing::{cells_in, run, time_both};

const HASHLIFE: &str = "bgolly -q -q -o golly.mc -a HashLife";
const QUICKLIFE: &str = "bgolly -q -q -o golly.rle -a QuickLife";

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

/// A job's id, and a function that writes its input files and describes it.
type Entry = (&'static str, fn() -> Job);

const JOBS: &[Entry] = &[
    ("1", || against_cat("4x8")),
    ("2", || against_cat("8192x8192")),
    ("3", || against_baseline("4096x4096", 1000)),
    ("4", || against_baseline("4001x4093", 1000)),
    ("5", || against_baseline("16384x16384", 100)),
    ("6", all_cores),
    ("7", cycle),
    ("8", acorn),
    ("9", || variant("wrapped edges", "--edges wrap")),
    ("10", || variant("rule B3678/S34678", "--rule daynight")),
    ("11", || hashlife("metapixel-galaxy.mc.gz", 24)),
    ("11", || hashlife("gotts-dots.mc", 40)),
    ("11", || hashlife("metacatacryst.mc", 32)),
    ("12", open_soup),
    ("many", small_boards),
    ("shapes", || against_baseline("8192x8192", 1)),
    ("shapes", || against_baseline("4096x4096", 10)),
    ("shapes", || against_baseline("300x300", 2000)),
    ("shapes", || against_baseline("1100x1100", 2000)),
    ("shapes", || against_baseline("3000x3000", 1000)),
    ("shapes", || against_baseline("2500x5500", 1000)),
    ("shapes", || against_baseline("16x1000000", 200)),
    ("shapes", || against_baseline("1000000x16", 200)),
    ("shapes", || against_baseline("1x10000000", 20)),
    ("settling", || against_baseline("2048x2048", 50_000)),
];

/// The name of a file that holds a soup of this size.
fn soup(size: &str) -> String {
    let file = format!("{size}.txt");
    if !Path::new(&file).exists() {
        run(&format!("life-step --random {size} --seed 1 -o {file}"), "log");
    }
    file
}

fn describe(size: &str, steps: u64) -> String {
    let size = size.replace('x', " × ");
    let plural = if steps == 1 { "" } else { "s" };
    format!("{size} soup, {steps} step{plural}")
}

fn against_cat(size: &str) -> Job {
    let file = soup(size);
    Job {
        what: describe(size, 1),
        ours: format!("life-step {file}"),
        theirs: format!("cat {file}"),
        rival: "`cat`",
        oracle: Oracle::Command(format!("./plain 1 {file}")),
    }
}

fn against_baseline(size: &str, steps: u64) -> Job {
    let file = soup(size);
    Job {
        what: describe(size, steps) + ", one thread",
        ours: format!("life-step -j 1 -n {steps} {file}"),
        theirs: format!("./plain {steps} {file}"),
        rival: "baseline",
        oracle: Oracle::Rival,
    }
}

/// Each core runs the whole job, so the ratio should come near the number of cores.
fn all_cores() -> Job {
    let cores = thread::available_parallelism().unwrap().get();
    let file = soup("4096x4096");
    Job {
        what: format!("Job 3 on {cores} cores"),
        ours: format!("life-step -n 1000 {file}"),
        theirs: vec![format!("life-step -j 1 -n 1000 {file}"); cores].join(" & "),
        rival: "job 3 on each core at once",
        oracle: Oracle::Command(format!("./plain 1000 {file}")),
    }
}

fn cycle() -> Job {
    const STEPS: u64 = 1_000_000_000_000;
    // The soup has settled after so many steps, into periods that divide this one.
    const SETTLED: u64 = 20_000;
    const PERIOD: u64 = 60;
    let same_phase = SETTLED + (STEPS - SETTLED) % PERIOD;
    let file = soup("512x512");
    Job {
        what: "512 × 512 soup, 10¹² steps".into(),
        ours: format!("life-step -n {STEPS} {file}"),
        theirs: format!("./plain {SETTLED} {file}"),
        rival: "baseline, 20000 steps",
        oracle: Oracle::Command(format!("./plain {same_phase} {file}")),
    }
}

/// Each costs little to step, so this shows what it costs to start on a board.
fn small_boards() -> Job {
    const BOARDS: usize = 200_000;
    let file = soup("4x8");
    run(&format!("./plain 1 {file}"), "one.txt");
    for (one, many) in [(file.as_str(), "many.txt"), ("one.txt", "answers.txt")] {
        fs::write(many, fs::read(one).unwrap().repeat(BOARDS)).unwrap();
    }
    Job {
        what: format!("{BOARDS} soups of 4 × 8 in one file, 1 step"),
        ours: "life-step many.txt".into(),
        theirs: format!("./plain 1000 {}", soup("4096x4096")),
        rival: "baseline, job 3",
        oracle: Oracle::Command("cat answers.txt".into()),
    }
}

fn acorn() -> Job {
    fs::write("acorn.rle", "x = 7, y = 3, rule = B3/S23:P8192,8192\nbo$3bo$2o2b3o!\n").unwrap();
    run("life-step -n 0 --to kata acorn.rle -o acorn.txt", "log");
    Job {
        what: "Acorn in 8192 × 8192 as kata, 100000 steps".into(),
        ours: "life-step -n 100000 acorn.txt".into(),
        theirs: format!("{QUICKLIFE} -m 100000 acorn.rle"),
        rival: "Golly QuickLife",
        oracle: Oracle::GollyRerun { steps: 100_000, file: "acorn.rle" },
    }
}

fn variant(name: &str, flags: &str) -> Job {
    let file = soup("4096x4096");
    run(&format!("life-step -n 0 {flags} {file} -o variant.rle"), "log");
    Job {
        what: format!("Job 3 with {name}"),
        ours: format!("life-step -j 1 -n 1000 {flags} {file}"),
        theirs: format!("life-step -j 1 -n 1000 {file}"),
        rival: "job 3",
        // Golly is too slow for the whole job.
        oracle: Oracle::GollyRerun { steps: 8, file: "variant.rle" },
    }
}

fn hashlife(pattern: &str, exponent: u32) -> Job {
    let patterns = env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let file = format!("{patterns}/HashLife/{pattern}");
    let (name, _extension) = pattern.split_once('.').unwrap();
    let steps = 1_u64 << exponent;
    Job {
        what: format!("`{name}`, 2^{exponent} steps"),
        ours: format!("life-step -n {steps} {file}"),
        theirs: format!("{HASHLIFE} -M 4000 -m {steps} {file}"),
        rival: "Golly HashLife",
        oracle: Oracle::GollyFile,
    }
}

fn open_soup() -> Job {
    let file = soup("1024x1024");
    run(&format!("life-step -n 0 --edges open {file} -o open.rle"), "log");
    Job {
        what: describe("1024x1024", 2000) + ", open plane",
        ours: "life-step -n 2000 open.rle".into(),
        theirs: format!("{QUICKLIFE} -m 2000 open.rle"),
        rival: "Golly QuickLife",
        oracle: Oracle::GollyRerun { steps: 2000, file: "open.rle" },
    }
}
