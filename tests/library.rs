//! The library, used as its documentation describes.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::mpsc::channel;

use life_step::{
    Board, Edges, Error, ErrorKind, FateKind, Feature, Format, GameOfLife, Pattern, Reader, Region,
    Rule, Solution, Stepper, Surface,
};

const BLINKER: [(i64, i64); 3] = [(1, 0), (1, 1), (1, 2)];
/// This glider goes down and to the right.
const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn a_blinker_stands_up() -> Result<(), Error> {
    let start = Board::new(3, 3, BLINKER)?;
    let mut board = start.try_clone()?;
    board.advance(1)?;
    assert_eq!((board.generation(), board.population()), (1, 3));
    assert!(board.is_live(0, 1) && !board.is_live(-1, 1));
    assert!(board.live_cells().eq([(0, 1), (1, 1), (2, 1)]));
    assert_eq!(board.bounding_box(), Some(Region { top: 0, left: 1, bottom: 2, right: 1 }));
    assert_eq!(board.difference(&start, (0, 0))?.population(), 4);
    assert_eq!(board.difference(&board, (1 << 62, -7))?.population(), 6);
    Ok(())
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
    Ok(())
}

#[test]
fn a_pattern_keeps_the_size_in_its_header_until_it_changes() -> Result<(), Error> {
    let with_edges = |mut board: Board| {
        board.set_edges(Edges::Dead)?;
        board.to_text(Format::Grid)
    };
    let mut board: Board = "x = 4, y = 2\n3o!".parse()?;
    assert_eq!(with_edges(board.clone())?, "***.\n....\n");

    let mut widened = board.clone();
    widened.set(0, 4, true)?;
    assert_eq!(with_edges(widened)?, "***.*\n");

    board.advance(1)?;
    assert_eq!(with_edges(board)?, "*\n*\n*\n");
    Ok(())
}

#[test]
fn boards_are_turned_placed_cropped_and_resized() -> Result<(), Error> {
    let mut board = Board::pattern("blinker")?;
    board.rotate(-1)?;
    board.place(&Board::pattern("block")?, 5, 5)?;
    let mut cropped = board.crop(Region { top: 1, left: 0, bottom: 5, right: 5 })?;
    assert_eq!(cropped, Board::open([(1, 0), (2, 0), (5, 5)])?);
    cropped.flip_left_right()?;
    cropped.flip_up_down()?;
    assert_eq!(cropped, Board::open([(5, 5), (4, 5), (1, 0)])?);

    let mut cell = Board::new(1, 1, [(0, 0)])?;
    cell.pad(1)?;
    assert_eq!(cell.to_text(Format::Grid)?, "...\n.*.\n...\n");
    cell.resize(1, 4)?;
    assert_eq!(cell.to_text(Format::Grid)?, ".*..\n");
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
fn every_listed_pattern_is_found_by_its_name() -> Result<(), Error> {
    for pattern in Pattern::all() {
        assert!(Board::pattern(pattern.name())?.population() > 0, "{}", pattern.name());
    }
    assert!(Pattern::all().iter().any(|pattern| pattern.name() == "glider"));
    Ok(())
}

#[test]
fn a_surface_gives_a_board_its_size_and_edges() -> Result<(), Error> {
    use Edges::{CrossSurface, KleinBottle, ShiftedTorus, Sphere};
    let mut board = Board::pattern("blinker")?;
    assert_eq!(board.surface(), None);
    for (text, edges) in
        [("T8+1,8", ShiftedTorus), ("K8*,8", KleinBottle), ("C8,8", CrossSurface), ("S8", Sphere)]
    {
        let surface: Surface = text.parse()?;
        board.set_surface(surface)?;
        assert_eq!((board.edges(), board.extent().rows()), (edges, 8));
        assert_eq!(board.surface().map(|surface| surface.to_string()).as_deref(), Some(text));
    }
    Ok(())
}

#[test]
fn a_rule_gives_the_next_state_of_a_cell() -> Result<(), Error> {
    let seeds: Rule = "seeds".parse()?;
    assert!(seeds.next(false, 2) && !seeds.next(true, 2));
    assert!(Rule::default().next_for([[true; 3], [false; 3], [false; 3]]));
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
fn a_reader_yields_each_board_of_a_stream() -> Result<(), Error> {
    let text = "Generation 1:\n1 1\n*\nGeneration 2:\n1 1\n.\n";
    let boards = Reader::new(text.as_bytes()).collect::<Result<Vec<Board>, _>>()?;
    assert_eq!(boards.iter().map(Board::generation).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(Reader::new(text.as_bytes()).single().unwrap_err().kind(), ErrorKind::Invalid);
    Ok(())
}

#[test]
fn a_reader_can_be_told_the_format_and_the_characters() -> Result<(), Error> {
    assert_eq!(Reader::new(&b"O"[..]).format(Format::Cells).single()?.edges(), Edges::Open);
    assert_eq!(Reader::new(&b"O"[..]).file_name("a.cells").single()?.edges(), Edges::Open);

    let mut board = Reader::new(&b"XO"[..]).characters("XO".parse()?).single()?;
    assert_eq!(board.to_text(Format::Csv)?, "0,1\n");
    board.set_characters("ab".parse()?);
    assert_eq!(board.to_text(Format::Grid)?, "ab\n");
    Ok(())
}

#[test]
fn every_format_is_detected_in_what_it_wrote() -> Result<(), Error> {
    let board = Board::new(3, 3, BLINKER)?;
    for &format in Format::ALL {
        let again: Board = board.to_text(format)?.parse()?;
        assert_eq!((again.format(), again.population()), (format, 3));
    }
    Ok(())
}

#[test]
fn formats_and_edges_are_parsed_from_their_names() -> Result<(), Error> {
    for &format in Format::ALL {
        assert_eq!(format.to_string().parse::<Format>()?, format);
    }
    for &edges in Edges::ALL {
        assert_eq!(edges.to_string().parse::<Edges>()?, edges);
    }
    assert_eq!(("mc".parse()?, "wrap".parse()?), (Format::Macrocell, Edges::Wrap));
    assert!("png".parse::<Format>().is_err() && "round".parse::<Edges>().is_err());
    Ok(())
}

#[test]
fn a_format_that_claims_to_hold_the_rule_keeps_it() -> Result<(), Error> {
    let mut board = Board::new(3, 3, BLINKER)?;
    board.set_rule("highlife".parse()?);
    for &format in Format::ALL {
        let again: Board = board.to_text(format)?.parse()?;
        assert_eq!(again.rule() == board.rule(), format.holds(Feature::Rule), "{format}");
    }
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
fn an_error_in_a_text_has_a_position() {
    let error = "Generation 1:\n2 2\n.*\n.?".parse::<Board>().unwrap_err();
    assert_eq!((error.kind(), error.position()), (ErrorKind::Invalid, Some((4, 2))));
    assert!(error.to_string().starts_with("line 4, column 2: "), "{error}");
    assert!(error.report(Some("a.txt")).contains("a.txt:4:2"));
}

#[test]
fn the_kind_of_an_error_tells_its_cause() -> Result<(), Error> {
    assert_eq!("WireWorld".parse::<Rule>().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Board::new(1 << 40, 1, []).unwrap_err().kind(), ErrorKind::TooLarge);

    let full = Board::new(1, 1, [])?.write(Format::Kata, &mut [0_u8; 2][..]).unwrap_err();
    assert_eq!(full.kind(), ErrorKind::Io(std::io::ErrorKind::WriteZero));

    let mut soup = Board::random(2000, 2000, 0.5, 1)?;
    soup.set_edges(Edges::Open)?;
    let error = Stepper::new(soup).max_memory(1).advance(1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
    Ok(())
}

#[test]
fn a_stepper_can_move_to_another_thread_and_be_shared() -> Result<(), Error> {
    let stepper = Stepper::new(GLIDER.parse()?).threads(NonZeroUsize::MIN);
    let stepper = std::thread::spawn(move || stepper).join().unwrap();
    let cycle = std::thread::scope(|scope| scope.spawn(|| stepper.find_cycle(4)).join().unwrap())?;
    assert_eq!(cycle.map(|cycle| (cycle.start, cycle.period, cycle.shift)), Some((0, 4, (1, 1))));
    Ok(())
}

#[test]
fn a_glider_is_identified() -> Result<(), Error> {
    let fate = Stepper::new(GLIDER.parse()?).identify(100)?.expect("it repeats");
    assert_eq!((fate.kind, fate.period, fate.shift), (FateKind::Spaceship, 4, (1, 1)));
    assert_eq!((fate.apgcode.as_deref(), fate.name), (Some("xq4_153"), Some("glider")));
    Ok(())
}

#[test]
fn a_search_gives_up_at_the_population_limit_but_a_run_does_not() -> Result<(), Error> {
    // The acorn settles after 5206 steps, with 633 cells.
    let mut stepper = Stepper::new(Board::pattern("acorn")?).max_population(100);
    assert_eq!(stepper.identify(10_000)?, None);
    stepper.advance(5206)?;
    assert_eq!(stepper.board().population(), 633);
    Ok(())
}

#[test]
fn progress_counts_the_steps_since_the_callback_was_set() -> Result<(), Error> {
    let (sender, reports) = channel();
    let mut board = Board::pattern("acorn")?;
    board.set_generation(1_000_000);
    let mut stepper = Stepper::new(board).on_progress(move |steps| {
        sender.send(steps).unwrap();
        Continue(())
    });
    stepper.advance(300)?;
    assert_eq!(reports.try_iter().last(), Some(300));
    stepper.advance(20)?;
    assert_eq!(reports.try_iter().last(), Some(320));
    assert_eq!(stepper.find_cycle(100)?, None);
    assert_eq!(reports.try_iter().last(), Some(420));
    Ok(())
}

#[test]
fn the_progress_callback_stops_every_kind_of_work() -> Result<(), Error> {
    let acorn = Board::pattern("acorn")?;
    let stepper = || Stepper::new(acorn.clone()).on_progress(|_| Break(()));
    for error in [
        stepper().advance(1000).err(),
        stepper().find_cycle(1000).err(),
        stepper().identify(1000).err(),
        stepper().census(1000).err(),
        Solution::new(stepper(), 1000).err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Stopped));
    }
    Ok(())
}

#[test]
fn a_run_that_was_stopped_can_go_on() -> Result<(), Error> {
    // Without the pulsar, the glider would take all its steps in one jump.
    let mut board: Board = GLIDER.parse()?;
    board.place(&Board::pattern("pulsar")?, -100, -100)?;
    let mut stepper =
        Stepper::new(board).on_progress(|steps| if steps > 100 { Break(()) } else { Continue(()) });
    assert_eq!(stepper.advance(4000).unwrap_err().kind(), ErrorKind::Stopped);
    let done = stepper.board().generation();
    assert!((101..4000).contains(&done));

    let mut stepper = stepper.on_progress(|_| Continue(()));
    stepper.advance(4000 - done)?;
    let moved = stepper.board().extent();
    assert_eq!((stepper.board().population(), moved.bottom, moved.right), (56 + 5, 1002, 1002));
    Ok(())
}

#[test]
fn a_wrong_answer_is_found_among_other_text_and_explained() -> Result<(), Error> {
    let solution = Solution::new(Stepper::new(Board::new(3, 3, BLINKER)?), 1)?;
    let answer = solution.find_answer(Reader::new(&b"Result:\n...\n.*.\n..."[..]))?;
    let verdict = solution.judge(&answer)?;
    assert_eq!((verdict.is_right(), verdict.wrong_cells()), (false, Some(2)));
    assert!(verdict.summary().contains(&verdict.mistakes()[0].to_string()));
    assert!(verdict.to_string().starts_with("wrong: 2 cells differ"));
    Ok(())
}

#[test]
fn a_game_is_played_frame_by_frame() -> Result<(), Error> {
    let mut game = GameOfLife::from_board(Board::new(3, 3, BLINKER)?)?;
    game.step()?;
    assert_eq!((game.text()?.as_str(), game.board().generation()), (". o .\n. o .\n. o .\n", 1));
    assert_eq!(game.fps(0.0).unwrap_err().kind(), ErrorKind::Invalid);
    Ok(())
}
