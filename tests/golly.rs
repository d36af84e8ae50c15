//! Golly's pattern collection, against Golly itself: `cargo test --test golly -- --ignored`.
//!
//! It needs `bgolly`, and the collection in `GOLLY_PATTERNS` or where Debian puts it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use life_step::{Board, Edges, Error, ErrorKind, Format, Reader};

/// We can step 183 patterns of Golly 3.3. Other releases differ by a few.
const LEAST_MATCHES: u32 = 180;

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

/// The pattern in `input` at this generation, according to Golly.
fn golly(input: &Path, generation: u64) -> Board {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.mc");
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", "HashLife"]);
    command.arg("-m").arg(generation.to_string());
    command.arg("-o").arg(&output);
    command.arg(input);
    assert!(command.output().expect("bgolly is missing").status.success(), "{input:?}");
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
fn every_life_like_pattern_matches_and_the_others_are_refused() {
    let patterns = std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let mut matched = 0;
    let mut refused = 0;
    for path in files_under(Path::new(&patterns)) {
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
    assert!(matched >= LEAST_MATCHES, "only {matched} patterns were read");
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
            let text = board.to_text(format).unwrap();
            fs::write(&path, &text).unwrap();
            let mut ours: Board = text.parse().unwrap();
            ours.advance(8).unwrap();
            assert_eq!(ours, golly(&path, 8), "{format:?} with {edges:?}");
        }
    }
}
