//! The jobs: what is timed, beside what, and where the right answer comes from.
//!
//! Nothing here holds a large file, since a child's peak memory starts from that of its parent.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::{env, thread};

use life_step::{Board, Format};

use crate::timing::run;
use crate::{HASHLIFE, Job, Oracle};

const QUICKLIFE: &str = "bgolly -q -q -o golly.rle -a QuickLife";

/// No cell is born from the neighbours to its north-west, north and south-east.
const CONWAY_LESS_A_BIRTH: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAKIDogIAAgACAAIAAAAAAAA";

const SOUPS: &str = "--random 16x16 --edges open --seed";

/// A job's id, and a function that writes its input files and describes it.
type Entry = (&'static str, fn() -> Job);

pub const JOBS: &[Entry] = &[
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
    ("13", small_open_soups),
    ("14", || population_curve("The R-pentomino", "b2o$2o$bo!", 100_000, 1)),
    ("14", || population_curve("An acorn", "bo$3bo$2o2b3o!", 200_000, 7)),
    ("15", || no_cycle("16x16")),
    ("15", || no_cycle("256x256")),
    ("16", explosion),
    ("17", rle),
    ("18", || other_rule("B3/S2-i34q")),
    ("18", || other_rule("B37c/S2-n34i")),
    ("18", || other_rule("B2/S34H")),
    ("19", klein_bottle),
    ("20", || fates("one thread", "-j 1")),
    ("20", || fates("all cores", "-q")),
    ("21", || under_a_rule("32x32", "B3/S12345", "Maze", 8192)),
    ("21", || under_a_rule("32x32", "B3/S012345678", "Life without Death", 16_384)),
    ("22", || from_rle("One cell under W30", "x = 1, y = 1, rule = W30\no!\n", 4096)),
    ("23", || {
        let file = golly_pattern("Non-Totalistic/pondpuffer-spaceship.rle");
        against_quicklife("`pondpuffer-spaceship`", &file, 10_000)
    }),
    ("23", || under_a_rule("32x32", "B2-a3/S12-k34", "B2-a3/S12-k34", 2000)),
    ("24", || {
        under_a_rule(
            "512x512",
            CONWAY_LESS_A_BIRTH,
            "Conway's rule less one birth, as a `MAP`",
            2000,
        )
    }),
    ("25", || {
        let glider = "x = 3, y = 3, rule = B3/S23:K1000*,999\nbo$2bo$3o!\n";
        from_rle("A glider on a Klein bottle of 999 × 1000", glider, 30_000)
    }),
    ("26", || census("one thread", "-j 1")),
    ("26", || census("all cores", "-q")),
    ("27", animation),
    ("many", small_boards),
    ("shapes", || against_baseline("8192x8192", 1)),
    ("shapes", || against_baseline("4096x4096", 10)),
    ("shapes", || against_baseline("256x256", 2000)),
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
    against_a_unit(
        format!("{BOARDS} soups of 4 × 8 in one file, 1 step"),
        "life-step many.txt".into(),
        Oracle::Command("cat answers.txt".into()),
    )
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

fn golly_pattern(name: &str) -> String {
    let patterns = env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    format!("{patterns}/{name}")
}

fn hashlife(pattern: &str, exponent: u32) -> Job {
    let file = golly_pattern(&format!("HashLife/{pattern}"));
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

/// For peers that are awkward to build, the baseline's time for job 3 is the unit.
fn against_a_unit(what: String, ours: String, oracle: Oracle) -> Job {
    let theirs = format!("./plain 1000 {}", soup("4096x4096"));
    Job { what, ours, theirs, rival: "baseline, job 3", oracle }
}

fn small_open_soups() -> Job {
    /// No soup gets half as far in its steps, so Golly can run all of them on one plane.
    const SPACING: i64 = 2048;
    let mut each = BufWriter::new(File::create("soups.txt").unwrap());
    let mut all = BufWriter::new(File::create("soups.lif").unwrap());
    writeln!(all, "#Life 1.06").unwrap();
    for seed in 0..10_000 {
        let soup = Board::random(16, 16, 0.5, seed as u64).unwrap();
        soup.write(Format::Kata, &mut each).unwrap();
        let (top, left) = (seed / 100 * SPACING, seed % 100 * SPACING);
        for (row, column) in soup.live_cells() {
            writeln!(all, "{} {}", left + column, top + row).unwrap();
        }
    }
    against_a_unit(
        "10000 soups of 16 × 16 in one file, 1000 steps, open plane, one thread".into(),
        "life-step -j 1 -n 1000 --edges open soups.txt".into(),
        Oracle::Test(|| {
            run("bgolly -a QuickLife -m 1000 -i 1000 soups.lif", "theirs");
            let lines = BufReader::new(File::open("ours").unwrap()).lines();
            let live: usize = lines.map(|line| line.unwrap().matches('*').count()).sum();
            populations_by_golly().last() == Some(&live.to_string())
        }),
    )
}

/// It prints lines such as `1,000: 1,234`.
fn populations_by_golly() -> Vec<String> {
    let population = |line: &str| Some(line.split_once(": ")?.1.replace(',', ""));
    fs::read_to_string("theirs").unwrap().lines().filter_map(population).collect()
}

fn population_curve(name: &str, runs: &str, steps: u64, every: u64) -> Job {
    let steps = steps.next_multiple_of(every);
    fs::write("curve.rle", format!("x = 0, y = 0\n{runs}\n")).unwrap();
    Job {
        what: format!("{name}, `--stats --every {every}` for {steps} steps"),
        ours: format!("life-step -n {steps} --every {every} --stats curve.rle"),
        theirs: format!("bgolly -a QuickLife -i {every} -m {steps} curve.rle"),
        rival: "Golly QuickLife",
        oracle: Oracle::Test(|| {
            let ours = fs::read_to_string("ours").unwrap();
            let populations = ours.lines().skip(1).map(|row| row.split_once(',').unwrap().1);
            populations.eq(populations_by_golly())
        }),
    }
}

fn explosion() -> Job {
    fs::write("seeds.rle", "x = 3, y = 2, rule = B2/S\n2o$2bo!\n").unwrap();
    Job {
        what: "Three cells under B2/S, 3000 steps, open plane".into(),
        ours: "life-step -n 3000 seeds.rle".into(),
        theirs: "life-step -n 3000 --pad 3001 seeds.rle".into(),
        rival: "the same with `--pad 3001`",
        oracle: Oracle::GollyRerun { steps: 600, file: "seeds.rle" },
    }
}

fn rle() -> Job {
    run(&format!("life-step -n 0 --edges open {} -o large.rle", soup("4096x4096")), "log");
    Job {
        what: describe("4096x4096", 1) + ", as RLE",
        ours: "life-step large.rle".into(),
        theirs: format!("{QUICKLIFE} -m 1 large.rle"),
        rival: "Golly QuickLife",
        oracle: Oracle::GollyRerun { steps: 1, file: "large.rle" },
    }
}

fn no_cycle(size: &str) -> Job {
    against_a_unit(
        format!("`--find-cycle` on a {} soup that has none, open plane", size.replace('x', " × ")),
        format!("life-step --find-cycle --edges open {}", soup(size)),
        Oracle::Test(|| fs::read("ours").unwrap().is_empty()),
    )
}

fn fates(threads: &str, flag: &str) -> Job {
    against_a_unit(
        format!("`--identify` on 10000 soups of 16 × 16, open plane, {threads}"),
        format!("life-step {flag} --identify {SOUPS} 1..10000"),
        // In every 500th, Golly must find the same population at the lifespan and whole periods later.
        Oracle::Test(|| {
            let table = fs::read_to_string("ours").unwrap();
            table.lines().skip(1).step_by(500).all(|row| {
                let fields: Vec<&str> = row.split(',').collect();
                let [seed, _, lifespan, population, ..] = fields[..] else { return false };
                run(&format!("life-step {SOUPS} {seed} -o soup.rle"), "log");
                [0, 120_000].into_iter().all(|later| {
                    let steps = lifespan.parse::<u64>().unwrap() + later;
                    run(&format!("bgolly -a HashLife -m {steps} -i {steps} soup.rle"), "theirs");
                    populations_by_golly().last().is_some_and(|last| last == population)
                })
            })
        }),
    )
}

fn census(threads: &str, flag: &str) -> Job {
    against_a_unit(
        format!("`--census` of 10000 soups of 16 × 16, open plane, {threads}"),
        format!("life-step {flag} --census {SOUPS} 1..10000"),
        // apgsearch finds 31% blocks, 29% blinkers and 16% beehives in such soups.
        Oracle::Test(|| {
            let table = fs::read_to_string("ours").unwrap();
            let count = |row: &str| row.split(',').nth(2).unwrap().parse::<f64>().unwrap();
            let total: f64 = table.lines().skip(1).map(count).sum();
            let commonest = [("xs4_33,", 0.31), ("xp2_7,", 0.29), ("xs6_696,", 0.16)];
            table.lines().skip(1).zip(commonest).all(|(row, (code, share))| {
                row.starts_with(code) && (count(row) / total - share).abs() < 0.01
            })
        }),
    )
}

/// The picture of the longer flight has 16 times the area.
fn animation() -> Job {
    Job {
        what: "A GIF of a glider, 4000 steps".into(),
        ours: "life-step --pattern glider -n 4000 --to gif".into(),
        theirs: "life-step --pattern glider -n 1000 --to gif".into(),
        rival: "the same for 1000 steps",
        oracle: Oracle::Test(|| {
            let mut gif = gif::Decoder::new(File::open("ours").unwrap()).unwrap();
            std::iter::from_fn(|| gif.read_next_frame().unwrap().map(drop)).count() == 4001
        }),
    }
}

fn other_rule(rule: &str) -> Job {
    run(
        &format!("life-step -n 0 --edges open --rule {rule} {} -o rule.rle", soup("1024x1024")),
        "log",
    );
    Job {
        what: format!("{}, open plane, {rule}", describe("1024x1024", 1000)),
        ours: "life-step -n 1000 rule.rle".into(),
        theirs: format!("{QUICKLIFE} -m 1000 rule.rle"),
        rival: "Golly QuickLife",
        oracle: Oracle::GollyRerun { steps: 200, file: "rule.rle" },
    }
}

fn klein_bottle() -> Job {
    Job {
        theirs: format!("life-step -j 1 -n 1000 --edges wrap {}", soup("4096x4096")),
        rival: "job 9",
        ..variant("a Klein bottle", "--rule B3/S23:K4096*,4096")
    }
}

fn under_a_rule(size: &str, rule: &str, name: &str, steps: u64) -> Job {
    run(&format!("life-step -n 0 --edges open --rule {rule} {} -o rule.rle", soup(size)), "log");
    against_quicklife(
        &format!("Open {} soup under {name}", size.replace('x', " × ")),
        "rule.rle",
        steps,
    )
}

fn from_rle(name: &str, text: &str, steps: u64) -> Job {
    fs::write("pattern.rle", text).unwrap();
    against_quicklife(name, "pattern.rle", steps)
}

/// Both programs use one thread, and print only the population, which must agree.
fn against_quicklife(name: &str, file: &str, steps: u64) -> Job {
    Job {
        what: format!("{name}, {steps} steps, one thread"),
        ours: format!("life-step -j 1 --stats -n {steps} {file}"),
        theirs: format!("bgolly -a QuickLife -m {steps} -i {steps} {file}"),
        rival: "Golly QuickLife",
        oracle: Oracle::Test(|| {
            let ours = fs::read_to_string("ours").unwrap();
            ours.trim_end().rsplit(',').next() == populations_by_golly().last().map(String::as_str)
        }),
    }
}
