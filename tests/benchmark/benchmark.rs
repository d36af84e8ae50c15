//! `cargo bench`: the release binary beside `cat`, the baseline in `plain.c`, and Golly.
//!
//! It needs `cc` and `bgolly`. `cargo bench --bench benchmark -- 3 5` runs only those jobs.

mod timing;

use std::path::Path;
use std::{env, fs, thread};

use timing::{cells_in, race, run};

const GOLLY: &str = "bgolly -q -q -o golly.mc";

/// Where the right answer comes from.
enum Answer {
    Theirs,
    /// This command's output.
    Of(String),
    /// The `golly.mc` that the other program left.
    Gollys,
    /// Golly is too slow for the whole job, so both programs take these steps from this file.
    GollysAfter(u64, String),
}

struct Job {
    id: &'static str,
    what: String,
    ours: String,
    rival: &'static str,
    theirs: String,
    answer: Answer,
}

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    env::set_current_dir(&folder).unwrap();
    fs::write("plain.c", include_str!("plain.c")).unwrap();
    run("cc -O3 -march=native -o plain plain.c", "log");
    let wanted: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!("| # | Job | life-step | Peak memory | Compared with | Its time | Speed ratio |");
    println!("|---|---|--:|--:|---|--:|--:|");
    for &(id, make) in
        JOBS.iter().filter(|(id, _)| wanted.is_empty() || wanted.iter().any(|w| w == id))
    {
        report(&Job { id, ..make() });
    }
}

fn report(job: &Job) {
    let (ours, theirs) = race(&job.ours, &job.theirs);
    assert!(agrees(&job.answer), "job {}: the answers differ", job.id);
    let time = |seconds: f64| {
        format!("{:.*} ms", usize::from(seconds < 0.1) + usize::from(seconds < 0.01), seconds * 1e3)
    };
    let (Job { id, what, rival, .. }, ratio) = (job, theirs.seconds / ours.seconds);
    let (megabytes, ours, theirs) = (ours.megabytes, time(ours.seconds), time(theirs.seconds));
    println!("| {id} | {what} | {ours} | {megabytes:.0} MB | {rival} | {theirs} | {ratio:.2} |");
}

fn agrees(answer: &Answer) -> bool {
    match answer {
        Answer::Theirs => {}
        Answer::Of(command) => _ = run(command, "theirs"),
        Answer::Gollys => {
            run("life-step -n 0 ours -o ours --to mc", "log");
            run("life-step -n 0 golly.mc", "theirs");
        }
        Answer::GollysAfter(steps, file) => {
            run(&format!("life-step -n {steps} {file}"), "ours");
            run(&format!("{GOLLY} -a HashLife -m {steps} {file}"), "log");
            return agrees(&Answer::Gollys);
        }
    }
    cells_in("ours") == cells_in("theirs")
}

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

fn job(what: String, ours: String, rival: &'static str, theirs: String, answer: Answer) -> Job {
    Job { id: "", what, ours: format!("life-step {ours}"), rival, theirs, answer }
}

fn soup(size: &str) -> String {
    let file = format!("{size}.txt");
    if !Path::new(&file).exists() {
        run(&format!("life-step --random {size} --seed 1 -o {file}"), "log");
    }
    file
}

fn describe(size: &str, steps: u64) -> String {
    format!("{} soup, {steps} step{}", size.replace('x', " × "), if steps == 1 { "" } else { "s" })
}

fn against_cat(size: &str) -> Job {
    let (file, answer) = (soup(size), Answer::Of(format!("./plain 1 {size}.txt")));
    job(describe(size, 1), file.clone(), "`cat`", format!("cat {file}"), answer)
}

fn against_baseline(size: &str, steps: u64) -> Job {
    let (what, file) = (describe(size, steps) + ", one thread", soup(size));
    job(
        what,
        format!("-j 1 -n {steps} {file}"),
        "baseline",
        format!("./plain {steps} {file}"),
        Answer::Theirs,
    )
}

/// Each core runs the whole job, so the ratio should come near the number of cores.
fn all_cores() -> Job {
    let (cores, file) = (thread::available_parallelism().unwrap().get(), soup("4096x4096"));
    let each = vec![format!("life-step -j 1 -n 1000 {file}"); cores].join(" & ");
    let (what, answer) =
        (format!("Job 3 on {cores} cores"), Answer::Of(format!("./plain 1000 {file}")));
    job(what, format!("-n 1000 {file}"), "job 3 on each core at once", each, answer)
}

/// The soup has settled by generation 20,000, into periods that divide 60.
fn cycle() -> Job {
    let (file, same_phase) = (soup("512x512"), 20_000 + (1_000_000_000_000_u64 - 20_000) % 60);
    let (what, answer) =
        ("512 × 512 soup, 10¹² steps".into(), Answer::Of(format!("./plain {same_phase} {file}")));
    job(
        what,
        format!("-n 1e12 {file}"),
        "baseline, 20000 steps",
        format!("./plain 20000 {file}"),
        answer,
    )
}

fn acorn() -> Job {
    fs::write("acorn.rle", "x = 7, y = 3, rule = B3/S23:P8192,8192\nbo$3bo$2o2b3o!\n").unwrap();
    run("life-step -n 0 --to kata acorn.rle -o acorn.txt", "log");
    let what = "Acorn in 8192 × 8192 as kata, 100000 steps".into();
    let theirs = "bgolly -q -q -o golly.rle -a QuickLife -m 100000 acorn.rle".into();
    let answer = Answer::GollysAfter(100_000, "acorn.rle".into());
    job(what, "-n 100000 acorn.txt".into(), "Golly QuickLife", theirs, answer)
}

fn variant(name: &str, flags: &str) -> Job {
    let file = soup("4096x4096");
    run(&format!("life-step -n 0 {flags} {file} -o variant.rle"), "log");
    let (ours, theirs) =
        (format!("-j 1 -n 1000 {flags} {file}"), format!("life-step -j 1 -n 1000 {file}"));
    job(
        format!("Job 3 with {name}"),
        ours,
        "job 3",
        theirs,
        Answer::GollysAfter(8, "variant.rle".into()),
    )
}

fn hashlife(pattern: &str, exponent: u32) -> Job {
    let patterns = env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let (file, steps) = (format!("{patterns}/HashLife/{pattern}"), 1_u64 << exponent);
    let what = format!("`{}`, 2^{exponent} steps", pattern.split('.').next().unwrap());
    let theirs = format!("{GOLLY} -a HashLife -M 4000 -m {steps} {file}");
    job(what, format!("-n {steps} {file}"), "Golly HashLife", theirs, Answer::Gollys)
}

fn open_soup() -> Job {
    run(&format!("life-step -n 0 --edges open {} -o open.rle", soup("1024x1024")), "log");
    let what = describe("1024x1024", 2000) + ", open plane";
    let theirs = "bgolly -q -q -o golly.rle -a QuickLife -m 2000 open.rle".into();
    job(
        what,
        "-n 2000 open.rle".into(),
        "Golly QuickLife",
        theirs,
        Answer::GollysAfter(2000, "open.rle".into()),
    )
}
