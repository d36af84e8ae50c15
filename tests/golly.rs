//! Golly's pattern collection, against Golly itself: `cargo test --test golly -- --ignored`.
//!
//! It needs `bgolly`, and the collection in `GOLLY_PATTERNS` or where Debian puts it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use life_step::{Board, Edges, ErrorKind, Format, Reader};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .expect("Golly's patterns are missing")
        .map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn golly(input: &Path, generation: u64) -> Board {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.mc");
    let mut command = Command::new("bgolly");
    command
        .args(["-q", "-q", "-a", "HashLife", "-m", &generation.to_string(), "-o"])
        .arg(&output)
        .arg(input);
    assert!(command.output().expect("bgolly is missing").status.success(), "{input:?}");
    fs::read_to_string(output).unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs Golly"]
fn every_life_like_pattern_matches_and_the_others_are_refused() {
    let patterns = std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let (mut matched, mut refused) = (0, 0);
    for path in files_under(Path::new(&patterns)) {
        let read = Reader::new(File::open(&path).unwrap()).file_name(&path).single();
        match read.and_then(|mut board| board.advance(100).map(|()| board)) {
            Ok(ours) => {
                assert_eq!(ours, golly(&path, ours.generation()), "{path:?}");
                matched += 1;
            }
            Err(error) => {
                let is_script = path
                    .extension()
                    .is_some_and(|extension| extension == "lua" || extension == "py");
                assert!(error.kind() == ErrorKind::Unsupported || is_script, "{path:?}: {error}");
                println!("{}: {error}", path.display());
                refused += 1;
            }
        }
    }
    println!("{matched} matched, {refused} refused");
    assert!(matched >= 180, "only {matched} patterns were read");
}

#[test]
#[ignore = "needs Golly"]
fn golly_opens_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    for format in [Format::Rle, Format::Cells, Format::Life105, Format::Life106, Format::Macrocell]
    {
        for edges in [Edges::Open, Edges::Dead, Edges::Wrap] {
            let mut board: Board =
                "#N Name\n#O Author\n#C Remark\nx = 0, y = 0\n3o4$150bo$149b3o70$2o$2o!"
                    .parse()
                    .unwrap();
            board.set_edges(edges).unwrap();
            let (text, path) = (board.to_text(format).unwrap(), folder.path().join("pattern"));
            fs::write(&path, &text).unwrap();
            let mut ours: Board = text.parse().unwrap();
            ours.advance(8).unwrap();
            assert_eq!(ours, golly(&path, 8), "{format:?} with {edges:?}");
        }
    }
}
