//! Golly's pattern collection, against Golly itself: `cargo test --test golly -- --ignored`.
//!
//! It needs `bgolly`, and the collection in `GOLLY_PATTERNS` or where Debian puts it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use life_step::{Board, Edges, Error, ErrorKind, Format, Reader, Stepper};

/// Golly 3.3 has 204. Other releases differ by a few.
const MIN_MATCHES: u32 = 200;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("Golly's patterns are missing") {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

fn patterns() -> String {
    std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into())
}

/// The pattern in `input` at this generation, according to Golly.
fn golly(input: &Path, generation: u64) -> Board {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.mc");
    // It wants the final slash.
    let rules = format!("{}/../Rules/", patterns());
    let succeeds = |algorithm| {
        let mut command = Command::new("bgolly");
        command.args(["-q", "-q", "-a", algorithm, "-s", &rules]);
        command.arg("-m").arg(generation.to_string());
        command.arg("-o").arg(&output);
        command.arg(input);
        command.output().expect("bgolly is missing").status.success()
    };
    // HashLife refuses a rule such as LifeHistory, which has more states.
    assert!(succeeds("HashLife") || succeeds("RuleLoader"), "{input:?}");
    fs::read_to_string(output).unwrap().parse().unwrap()
}

fn read_and_advance(path: &Path, steps: u64) -> Result<Board, Error> {
    let mut board = Reader::new(File::open(path).unwrap()).file_name(path).single()?;
    board.advance(steps)?;
    Ok(board)
}

/// The collection also has programs that make patterns.
fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "lua" || extension == "py")
}

#[test]
#[ignore = "needs Golly"]
fn every_pattern_of_two_states_matches_and_the_others_are_refused() {
    let mut matched = 0;
    let mut refused = 0;
    for path in files_under(Path::new(&patterns())) {
        match read_and_advance(&path, 100) {
            Ok(ours) => {
                assert_eq!(ours, golly(&path, ours.generation()), "{path:?}");
                matched += 1;
            }
            Err(error) => {
                let is_unsupported = error.kind() == ErrorKind::Unsupported;
                assert!(is_unsupported || is_script(&path), "{path:?}: {error}");
                println!("{}: {error}", path.display());
                refused += 1;
            }
        }
    }
    println!("{matched} matched, {refused} refused");
    assert!(matched >= MIN_MATCHES, "only {matched} patterns were read");
}

#[test]
#[ignore = "needs Golly"]
fn golly_opens_what_we_write() {
    const PATTERN: &str = "#N Name\n#O Author\n#C Remark\nx = 0, y = 0\n3o4$150bo$149b3o70$2o$2o!";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pattern");
    for format in [Format::Rle, Format::Cells, Format::Life105, Format::Life106, Format::Macrocell]
    {
        for edges in [Edges::Open, Edges::Dead, Edges::Wrap] {
            let mut board: Board = PATTERN.parse().unwrap();
            board.set_edges(edges).unwrap();
            // To Golly, the line of plaintext that states the edges is only a comment.
            board.set_bare(true);
            let text = board.to_text(format).unwrap();
            fs::write(&path, &text).unwrap();
            let mut ours: Board = text.parse().unwrap();
            ours.advance(8).unwrap();
            assert_eq!(ours, golly(&path, 8), "{format:?} with {edges:?}");
        }
    }
}

/// A rule of this family without B0, which Golly stores inverted. The cells of a soup choose it.
fn random_rule(family: &str, seed: u64) -> String {
    let coins = Board::random(1, 600, 0.5, seed).unwrap();
    let mut tosses = (0..).map(|column| coins.is_live(0, column));
    let mut some =
        |text: &str| -> String { text.split(' ').filter(|_| tosses.next().unwrap()).collect() };
    let letters = |count| match count {
        1 | 7 => "c e",
        2 | 6 => "a c e i k n",
        3 | 5 => "a c e i j k n q r y",
        _ => "a c e i j k n q r t w y z",
    };
    let number = |seed: u64, index: u64| {
        Board::random(1, 63, 0.5, 1000 * seed + index)
            .unwrap()
            .live_cells()
            .map(|(_, bit)| bit as usize)
            .sum::<usize>()
    };
    let base64 = |length| -> String {
        let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let digit = |index| digits[number(seed, index) % if index == 0 { 32 } else { 64 }] as char;
        (0..length).map(digit).chain(['A']).collect()
    };
    match family {
        "Hensel" => {
            let mut part = || {
                (1..8).map(|count| format!("{count}{}", some(letters(count)))).collect::<String>()
            };
            format!("B{}/S{}", part(), part())
        }
        "H" => format!("B{}/S{}H", some("1 2 3 4 5 6"), some("0 1 2 3 4 5 6")),
        "V" => format!("B{}/S{}V", some("1 2 3 4"), some("0 1 2 3 4")),
        "map" => format!("MAP{}", base64(85)),
        "small map" => format!("MAP{}", base64(5)),
        _ => format!("W{}", number(seed, 0) % 128 * 2),
    }
}

#[test]
#[ignore = "needs Golly"]
fn every_family_of_rules_on_every_kind_of_edges() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soup.rle");
    let surfaces =
        "open P14,9 T14,9 T14+3,9 T14,9-2 K14*,9 K14,9* K14*+1,9 K9,14*+1 K14*+14,9 C14,9 S11";
    for (seed, surface) in (0..).zip(surfaces.split(' ').cycle().take(48)) {
        for family in ["Hensel", "H", "V", "map", "small map", "W"] {
            let mut board = Board::random(9, 9, 0.4, seed).unwrap();
            board.set_rule(random_rule(family, seed).parse().unwrap());
            match surface.parse() {
                Ok(surface) => board.set_surface(surface).unwrap(),
                Err(_) => board.set_edges(Edges::Open).unwrap(),
            }
            fs::write(&path, board.to_text(Format::Rle).unwrap()).unwrap();
            board.advance(12).unwrap();
            let theirs = golly(&path, 12);
            assert_eq!(board, theirs, "on {surface}");
        }
    }
}

/// The population of these guns' ships depends on their phase, and so does the growth in a period.
#[test]
#[ignore = "needs Golly"]
fn a_published_gun_is_in_its_final_state_from_the_start() {
    for (name, period) in [
        ("Life-Like/Day-and-Night-gun-and-antigun.rle", 400),
        ("Non-Totalistic/intergalactic-cruise-ship-factory.rle", 192),
    ] {
        let gun = read_and_advance(&Path::new(&patterns()).join(name), 0).unwrap();
        let fate = Stepper::new(gun).identify(20_000).unwrap().unwrap();
        assert_eq!((fate.lifespan, fate.period), (0, period), "{name}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn puffers_and_rakes_grow_as_golly_says() {
    for name in [
        "Puffers/c4-diagonal-puffer",
        "Puffers/puffer-train",
        "Puffers/zigzag-wickstretcher",
        "Rakes/basic-rakes",
        "Rakes/c3-forward-rake-p159",
        "Rakes/forward-LWSS-rake-p90",
    ] {
        let path = Path::new(&patterns()).join(format!("Life/{name}.rle"));
        let stepper = Stepper::new(read_and_advance(&path, 0).unwrap()).limit_work();
        let fate = stepper.identify(1_000_000).unwrap().unwrap();
        for periods in [0, 1, 13] {
            let board = golly(&path, fate.lifespan + periods * fate.period);
            let predicted = fate.population + u128::from(periods) * fate.growth;
            assert_eq!(board.population(), predicted, "{name}");
        }
    }
}
