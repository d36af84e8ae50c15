//! `--identify`: what becomes of each board, of any number of inputs.

mod words;

use std::cell::RefCell;
use std::iter::once;
use std::sync::Once;

use life_step::{Board, Fate};

use crate::input::{Input, InputOptions};
use crate::output::Output;
use crate::simulation::Schedule;
use crate::stream::Stream;
use life_step::cli::csv::field;
use life_step::cli::failure::Outcome;
use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::source::is_standard;

const CSV_HEADER: &str = "board,kind,lifespan,population,period,down,right,ships,apgcode,name";
/// Whatever the bound is, a small soup settles after about so many.
const LIKELY_STEPS: u64 = 2000;

#[derive(Default)]
struct Label {
    /// The name of its file, its seed, or its number.
    text: String,
    is_the_only_board: bool,
}

pub fn perform(
    first: Result<Input<'_>>,
    more: Vec<InputOptions>,
    schedule: Schedule,
    out: &mut Output,
) -> Result<Outcome> {
    let is_terminal = out.is_terminal();
    let header = Once::new();
    let stream =
        RefCell::new(Stream::new(schedule, out, move |board, label: &Label, schedule, out| {
            let fate = fate_of(board, label, schedule)?;
            if is_terminal && label.is_the_only_board {
                return Ok(
                    out.write_all(words::describe(fate.as_ref(), schedule.steps).as_bytes())?
                );
            }
            let mut written = Ok(());
            header.call_once(|| written = writeln!(out, "{CSV_HEADER}"));
            written.and(writeln!(out, "{},{}", field(&label.text), fields(fate)))?;
            Ok(out.flush()?)
        }));
    stream.borrow_mut().skips = true;
    let is_one_input = more.is_empty();
    for input in once(first).chain(more.into_iter().map(Input::open)) {
        if let Err(failure) = add_boards(input, is_one_input, is_terminal, &stream) {
            let mut stream = stream.borrow_mut();
            stream.catch_up()?;
            stream.go_on_after(failure)?;
        }
    }
    let mut stream = stream.into_inner();
    stream.catch_up()?;
    Ok(if stream.has_skipped { Outcome::Incomplete } else { Outcome::Success })
}

fn add_boards(
    input: Result<Input<'_>>,
    is_the_only_input: bool,
    is_for_terminal: bool,
    stream: &RefCell<Stream<'_, Label>>,
) -> Result<()> {
    let input = input?;
    let file = input.path().filter(|path| !is_standard(path) || !is_the_only_input).map(name_of);
    let mut input = input.before_waiting(|| stream.borrow_mut().reply());
    let first_seed = input.next_seed();
    // Looking ahead would hold back the reply to a pipe, so it is done only where it tells something.
    let looks_ahead = file.is_some() || is_for_terminal;
    let mut boards = std::iter::from_fn(|| input.read().transpose()).zip(0..).peekable();
    while let Some((board, index)) = boards.next() {
        let board = board?;
        let is_alone = index == 0 && looks_ahead && boards.peek().is_none();
        let text = match &file {
            Some(file) if is_alone => file.clone(),
            Some(file) if !is_the_only_input => format!("{file}:{}", index + 1),
            Some(_) | None => (first_seed.unwrap_or(1) + index).to_string(),
        };
        let label = Label { text, is_the_only_board: is_alone && is_the_only_input };
        stream.borrow_mut().add(board, label, LIKELY_STEPS)?;
    }
    Ok(())
}

fn fate_of(board: Board, label: &Label, schedule: Schedule) -> Result<Option<Fate>> {
    let mut progress = schedule.progress();
    let fate =
        schedule.stepper(board).identify_with(schedule.steps, move |done| progress.show(done));
    let name = || {
        if label.text.parse::<u64>().is_ok() {
            format!("board {}", label.text)
        } else {
            label.text.clone()
        }
    };
    fate.map_err(|error| Failure::reading(&name(), error))
}

/// All but the first.
fn fields(fate: Option<Fate>) -> String {
    let Some(Fate { kind, lifespan, population, period, shift, ships, apgcode, name, .. }) = fate
    else {
        return "unsettled,,,,,,,,".to_owned();
    };
    let (down, right) = shift;
    let ships = ships.map(|ships| ships.to_string()).unwrap_or_default();
    let apgcode = apgcode.unwrap_or_default();
    let name = name.unwrap_or_default();
    format!("{kind},{lifespan},{population},{period},{down},{right},{ships},{apgcode},{name}")
}
