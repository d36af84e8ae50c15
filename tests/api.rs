//! Every public name, used as a program would use it. If this stops compiling, so does that
//! program.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_step::{
    Board, Cycle, Edges, Error, ErrorKind, Format, GameOfLife, Reader, Region, Rule, Stepper,
};

use life_step::{
    Answer, Characters, Fate, FateKind, Feature, Mistake, Pattern, Remedy, Solution, Surface,
    Verdict,
};

const BLINKER: [(i64, i64); 3] = [(1, 0), (1, 1), (1, 2)];

#[test]
fn types_keep_their_traits() {
    fn value<T: Clone + std::fmt::Debug + Eq + Send + Sync + 'static>() {}
    fn small<T: Copy + std::fmt::Debug + Eq + std::hash::Hash + Send + Sync>() {}
    fn machine<T: std::fmt::Debug + Send + Sync + 'static>() {}
    fn error<T: std::error::Error + From<std::io::Error> + Send + Sync + 'static>() {}
    value::<Board>();
    small::<(Cycle, Edges, ErrorKind, Format, Region, Rule)>();
    machine::<(Stepper, GameOfLife)>();
    error::<Error>();
    small::<(Characters, Feature, Mistake, Remedy)>();
    machine::<(Answer, Solution, Verdict)>();
    assert_eq!((Format::default(), Rule::default()), (Format::Kata, Rule::CONWAY));
}

#[test]
fn boards() -> Result<(), Error> {
    let mut board = Board::new(3, 3, BLINKER)?;
    let start = board.try_clone()?;
    board.advance(1)?;
    assert_eq!(
        (board.generation(), board.population(), board.format()),
        (1_u64, 3_u128, Format::Kata)
    );
    assert!(board.is_live(0, 1) && !board.is_live(-1, 1));
    assert!(board.live_cells().eq([(0, 1), (1, 1), (2, 1)]));
    assert_eq!(board.difference(&start, (0, 0))?.population(), 4);
    assert_eq!(board.difference(&board, (1 << 62, -7))?.population(), 6);

    let live = Region { top: 0, left: 1, bottom: 2, right: 1 };
    assert_eq!((board.bounding_box(), live.rows(), live.columns()), (Some(live), 3_u64, 1_u64));
    assert_eq!(live.union(board.extent()), board.extent());
    assert_eq!(board.shades(board.extent(), 1)?, [0.5_f32, 0.0, 0.25, 0.0]);

    board.pad(1)?;
    board.resize(3, 2)?;
    board.set_edges(Edges::Wrap)?;
    board.set_rule("seeds".parse()?);
    assert!(board.edges() == Edges::Wrap && board.rule().next(false, 2));
    let mut bytes = Vec::new();
    board.write(Format::Grid, &mut bytes)?;
    assert_eq!(
        (&bytes[..], board.to_text(Format::Cells)?.as_str()),
        (&b"*.\n*.\n*.\n"[..], "!\nO.\nO.\nO.\n")
    );
    Ok(())
}

#[test]
fn random_boards_have_their_density() -> Result<(), Error> {
    for density in [0.0, 0.001, 0.3, 0.5, 1.0] {
        let share = Board::random(1000, 1000, density, 1)?.population() as f64 / 1e6;
        assert!((share - density).abs() <= 4.0 * (density * (1.0 - density) / 1e6).sqrt());
    }
    Ok(())
}

#[test]
fn readers() -> Result<(), Error> {
    let mut reader =
        Reader::new(&b"3o"[..]).format(Format::Rle).rule(Rule::CONWAY).edges(Edges::Dead);
    assert_eq!(reader.single()?, Board::new(1, 3, [(0, 0), (0, 1), (0, 2)])?);
    assert!(!reader.has_generation() && !reader.has_position() && reader.warning().is_some());
    assert_eq!(Reader::new(&b"O"[..]).file_name("a.cells").single()?.edges(), Edges::Open);
    assert_eq!(
        Reader::new(&b"Gen 1\n*\nGen 2\n*"[..]).collect::<Result<Vec<Board>, _>>()?.len(),
        2
    );
    for format in [Format::Life105, Format::Life106, Format::Macrocell] {
        assert_eq!(Board::new(1, 1, [])?.to_text(format)?.parse::<Board>()?.format(), format);
    }
    const { assert!(Reader::GUNZIP_LIMIT >= 1 << 29) };
    Ok(())
}

#[test]
fn steppers() -> Result<(), Error> {
    let _: u64 = Stepper::DEFAULT_MAX_MEMORY;
    let mut stepper =
        Stepper::new("bo$2bo$3o!".parse()?).threads(NonZeroUsize::MIN).max_memory(1 << 24);
    let Some(Cycle { start: 0, period: 4, shift: (1, 1), .. }) = stepper.find_cycle(4)? else {
        panic!()
    };
    assert_eq!(stepper.find_cycle_with(3, |_: u64| ControlFlow::Continue(()))?, None);

    let stop_soon =
        |done: u64| if done > 100 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(stepper.advance_with(4000, stop_soon).unwrap_err().kind(), ErrorKind::Stopped);
    assert!((101..4000).contains(&stepper.board().generation()));
    stepper.advance(4000 - stepper.board().generation())?;
    assert_eq!(
        stepper.into_board().extent(),
        Region { top: 1000, left: 1000, bottom: 1002, right: 1002 }
    );
    Ok(())
}

#[test]
fn a_board_that_has_run_can_run_on_under_another_rule() -> Result<(), Error> {
    let mut board: Board = "#Life 1.06\n0 0\n0 1\n1 0\n1 1".parse()?;
    board.advance(1 << 20)?;
    board.set_rule("B3/S".parse()?);
    board.advance(1 << 20)?;
    assert_eq!(board.population(), 0);
    Ok(())
}

#[test]
fn games() -> Result<(), Error> {
    let mut game =
        GameOfLife::from_board(Board::new(3, 3, BLINKER)?)?.fps(60.0)?.generations(1).show_seed(1);
    game.step()?;
    assert_eq!((game.text()?.as_str(), game.board().generation()), (". o .\n. o .\n. o .\n", 1));
    assert!(GameOfLife::new("*")?.fps(0.0).is_err());
    #[cfg(feature = "cli")]
    let _: fn(&mut GameOfLife) -> Result<(), Error> = GameOfLife::run;
    Ok(())
}

#[test]
fn errors() {
    let error = "..\n.?".parse::<Board>().unwrap_err();
    assert_eq!((error.kind(), error.position()), (ErrorKind::Invalid, Some((2, 2))));
    assert_eq!(error.to_string(), "line 2, column 2: unexpected character `?`");
    assert!(error.report(Some("a.txt")).contains("a.txt:2:2") && error.help().is_some());
    assert_eq!("WireWorld".parse::<Rule>().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Board::new(1 << 40, 1, []).unwrap_err().kind(), ErrorKind::TooLarge);
    let full = Board::new(1, 1, []).unwrap().write(Format::Kata, &mut [0_u8; 2][..]).unwrap_err();
    assert_eq!(full.kind(), ErrorKind::Io(std::io::ErrorKind::WriteZero));
    let mut soup = Board::random(2000, 2000, 0.5, 1).unwrap();
    soup.set_edges(Edges::Open).unwrap();
    assert_eq!(
        Stepper::new(soup).max_memory(1).advance(1).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
}

#[test]
fn boards_are_made_and_changed_cell_by_cell() -> Result<(), Error> {
    let mut finite = Board::new(2, 3, [(0, 0)])?;
    finite.set(0, 0, false)?;
    finite.set(1, 2, true)?;
    finite.set_generation(7);
    assert_eq!(finite.set(2, 0, true).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(finite.to_string(), "Generation 7:\n2 3\n...\n..*\n");

    let mut open = Board::open([(-5, 9), (-5, 10), (-5, 9), (i64::MAX, i64::MIN)])?;
    open.set(i64::MAX, i64::MIN, false)?;
    open.set(-5, 11, true)?;
    assert_eq!(open.to_string(), "#CXRLE Pos=9,-5\nx = 3, y = 1, rule = B3/S23\n3o!\n");

    let mut framed: Board = "x = 2, y = 2\no!".parse()?;
    framed.set(0, 3, true)?;
    framed.set_edges(Edges::Dead)?;
    assert_eq!(framed.to_text(Format::Grid)?, "*..*\n");
    Ok(())
}

#[test]
fn a_board_too_large_for_its_format_shows_as_macrocell() -> Result<(), Error> {
    let mut board = Board::new(1, 1, [(0, 0)])?;
    board.set_edges(Edges::Open)?;
    board.set(1 << 40, 1 << 40, true)?;
    let again: Board = board.to_string().parse()?;
    assert_eq!((again.format(), &again), (Format::Macrocell, &board));
    Ok(())
}

#[test]
fn formats_and_edges_have_names() -> Result<(), Error> {
    let formats = ["kata", "grid", "rle", "cells", "life105", "life106", "mc", "csv", "json"];
    use Format::{Cells, Csv, Grid, Json, Kata, Life105, Life106, Macrocell, Rle};
    assert_eq!(Format::ALL, [Kata, Grid, Rle, Cells, Life105, Life106, Macrocell, Csv, Json]);
    assert_eq!((formats.len(), Edges::ALL.len()), (Format::ALL.len(), 3));
    for (&format, name) in Format::ALL.iter().zip(formats) {
        assert_eq!((format.to_string().as_str(), name.parse::<Format>()?), (name, format));
    }
    for (&edges, name) in Edges::ALL.iter().zip(["dead", "wrap", "open"]) {
        assert_eq!((edges.to_string().as_str(), name.parse::<Edges>()?), (name, edges));
    }
    assert!("png".parse::<Format>().is_err() && "round".parse::<Edges>().is_err());
    assert_eq!((Format::Macrocell.extension(), Format::Kata.extension()), (Some("mc"), None));
    assert!(Format::Rle.holds(Feature::Rule) && !Format::Kata.holds(Feature::Rule));
    Ok(())
}

#[test]
fn a_program_words_its_own_advice() -> Result<(), Error> {
    let mut board = Reader::new(&b"o!"[..]).edges_if_finite(Edges::Wrap).single()?;
    board.set_rule("B0/S".parse()?);
    let error = Stepper::new(board).check(1).unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::MakeFinite));
    assert_eq!(error.advise("press F").help(), Some("press F"));
    Ok(())
}

#[test]
fn rle_holds_every_feature_but_one() {
    use Feature::{Comments, Edges, Generation, Position, Rule, SeveralBoards, Size};
    let features = [Size, Position, Generation, Rule, Edges, Comments];
    assert!(features.iter().all(|&feature| Format::Rle.holds(feature)));
    assert!(!Format::Rle.holds(SeveralBoards) && Format::Kata.holds(SeveralBoards));
}

#[test]
fn each_remedy_comes_with_an_error() -> Result<(), Error> {
    let reading = |text: &str| text.parse::<Board>().unwrap_err();
    let mut soup = Board::random(2000, 2000, 0.5, 1)?;
    soup.set_edges(Edges::Open)?;
    let vast = Board::open([(0, 0), (1 << 40, 1 << 40)])?;
    for (error, remedy) in [
        (reading(""), Remedy::FillInput),
        (reading("Gen 1\n*\nGen 2\n*"), Remedy::ReadEachBoard),
        (reading("XO\nOX"), Remedy::NameCharacters),
        (reading("1 0\n2 1\n0 2"), Remedy::ReadAs(Format::Life106)),
        (vast.to_text(Format::Kata).unwrap_err(), Remedy::WriteAs(Format::Macrocell)),
        ("#r B0/S\no!".parse::<Board>()?.advance(1).unwrap_err(), Remedy::MakeFinite),
        (reading("x = 1, y = 1, rule = B3/S23:P1,1\n3o!"), Remedy::MakeOpen),
        (reading("x = 1, y = 1, rule = B3/S23:T3,0\no!"), Remedy::ReplaceEdges),
        (Stepper::new(soup).max_memory(1).advance(1).unwrap_err(), Remedy::AllowMoreMemory),
    ] {
        assert_eq!(error.remedy(), Some(remedy), "{error}");
    }
    Ok(())
}

#[test]
fn a_census() -> Result<(), Error> {
    let stepper = Stepper::new(Board::pattern("xp2_7")?);
    let objects: Option<std::collections::BTreeMap<String, u64>> =
        stepper.census(1000, |_: u64| ControlFlow::Continue(()))?;
    assert_eq!(objects, Some([("xp2_7".to_owned(), 1)].into()));
    Ok(())
}

#[test]
fn judging() -> Result<(), Error> {
    let stepper = Stepper::new(Board::new(3, 3, BLINKER)?);
    let solution = Solution::new(stepper, 1, |_: u64| ControlFlow::Continue(()))?;
    let answer: Answer = solution.find_answer(Reader::new(&b"Result:\n...\n.*.\n..."[..]))?;
    let verdict: Verdict = solution.judge(&answer)?;
    assert_eq!((verdict.is_right(), verdict.wrong_cells()), (false, Some(2_u128)));
    assert_eq!(verdict.caveats(), ["other text was passed over"]);
    let first: Mistake = verdict.mistakes()[0];
    assert!(verdict.summary().contains(&first.to_string()) && answer.warning().is_none());
    assert_eq!(solution.judge_among(&answer, &[first])?.mistakes(), [first]);
    let (start, _): (&Board, &Board) = solution.boards();
    assert!(start.explain_step()?.contains("Live neighbours"));
    assert!(verdict.to_string().starts_with("wrong: 2 cells differ"));
    Ok(())
}

#[test]
fn characters_and_tables() -> Result<(), Error> {
    let characters: Characters = "XO".parse()?;
    let mut reader = Reader::new(&b"XO"[..]).characters(characters);
    let mut board = reader.single()?;
    assert!(reader.warning_details().is_none() && characters.to_string() == "XO");
    board.set_characters("ab".parse()?);
    let mut other = Board::new(1, 1, [(0, 0)])?;
    other.set_form(&board);
    assert_eq!(other.to_string(), "b\n");
    assert_eq!(board.to_text(Format::Grid)?, "ab\n");
    assert_eq!(board.to_text(Format::Csv)?, "0,1\n");
    assert_eq!(board.to_text(Format::Json)?, "[[0,1]]\n");
    Ok(())
}

#[test]
fn a_live_input_gives_a_board_without_reading_on() -> Result<(), Error> {
    let reads = std::cell::Cell::new(0);
    let input = std::io::Read::chain(&b"Generation 1:\n1 2\n.*\n"[..], &b"**\n"[..]);
    let mut reader = Reader::new(input).live(|| reads.set(reads.get() + 1));
    assert_eq!(reader.next().unwrap()?.population(), 1);
    assert_eq!(Reader::new(&b"*\n*\n\n.\n."[..]).series().map_while(Result::ok).count(), 2);
    let reads_so_far = reads.get();
    assert!(reader.next().unwrap().is_err() && reads.get() > reads_so_far);
    Ok(())
}

#[test]
fn fates() -> Result<(), Error> {
    let stepper = Stepper::new("bo$2bo$3o!".parse()?);
    let fate: Fate = stepper.identify(100)?.unwrap();
    assert_eq!(stepper.identify_with(100, |_: u64| ControlFlow::Continue(()))?, Some(fate.clone()));
    let Fate {
        kind,
        lifespan: 0_u64,
        population: 5_u128,
        period: 4_u64,
        shift: (1_i64, 1_i64),
        ships: Some(1_u64),
        apgcode,
        name,
        ..
    } = fate
    else {
        panic!()
    };
    assert_eq!((apgcode, name), (Some("xq4_153".to_owned()), Some("glider")));
    use FateKind::{Ash, Dies, Grows, Oscillator, Spaceship, Still};
    let names = [Dies, Still, Oscillator, Spaceship, Ash, Grows].map(|kind| kind.to_string());
    assert_eq!(
        (kind, names.join(" ").as_str()),
        (Spaceship, "dies still oscillator spaceship ash grows")
    );
    Ok(())
}

#[test]
fn patterns_and_shapes() -> Result<(), Error> {
    let block: &'static Pattern = &Pattern::all()[0];
    assert_eq!((block.name(), block.description()), ("block", "a still life"));
    let mut board = Board::pattern("blinker")?;
    board.rotate(-1_i32)?;
    board.flip_left_right()?;
    board.flip_up_down()?;
    board.place(&Board::pattern(block.name())?, 5_i64, 5_i64)?;
    let cropped: Board = board.crop(Region { top: 1, left: 0, bottom: 5, right: 5 })?;
    assert_eq!(cropped, Board::open([(1, 0), (2, 0), (5, 5)])?);
    Ok(())
}

#[test]
fn surfaces_and_other_rules() -> Result<(), Error> {
    let mut reader = Reader::new("x = 3, y = 1, rule = LifeHistory\nABC!".as_bytes());
    let mut board = reader.single()?;
    assert!(reader.has_marks() && board.surface().is_none());
    use Edges::{CrossSurface, KleinBottle, ShiftedTorus, Sphere};
    for (text, edges) in
        [("T8+1,8", ShiftedTorus), ("K8*,8", KleinBottle), ("C8,8", CrossSurface), ("S8", Sphere)]
    {
        let surface: Surface = text.parse()?;
        board.set_surface(surface)?;
        assert_eq!(
            (board.edges(), board.surface(), surface.to_string().as_str()),
            (edges, Some(surface), text)
        );
    }
    assert!(Rule::CONWAY.next_for([[true; 3], [false; 3], [false; 3]]));
    Ok(())
}
