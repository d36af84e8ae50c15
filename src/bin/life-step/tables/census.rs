//! `--census`: how many of each object all the boards leave behind.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use life_step::cli::csv::{self, as_plain_text};
use life_step::cli::failure::{Outcome, Result, say};
use life_step::cli::{end_as_by, name_of_apgcode, plural};
use life_step::{Remains, Rule};
use signal_hook::consts::SIGINT;

use super::giving_up::{say_given_up, unless_given_up};
use crate::input::{Input, Label};
use crate::job::Job;
use crate::output::Output;
use crate::parallel::collect_from_each_board;

/// These stand in place of an apgcode, in the rows that count whole boards.
const GROWS: &str = "grows";
const UNSETTLED: &str = "unsettled";
/// The time between two checks for Ctrl-C, which is too short to notice.
const POLL: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Census {
    /// The rows by their apgcode, and by whether the rule is Conway's, under which objects have names.
    rows: BTreeMap<(String, bool), Row>,
    boards: u64,
    last_board: String,
}

struct Row {
    count: u64,
    first_board: String,
}

pub fn census(job: &Job, input: Input, out: &mut Output) -> Result<Outcome> {
    let shared = SharedCensus::watch_for_ctrl_c(job.args.delimiter())?;
    let outcome = collect_from_each_board(
        job,
        input,
        out,
        &|job, board, label, _| {
            let has_names = board.rule() == Rule::CONWAY;
            let remains = job.stepper(board).remains(job.steps);
            let remains = unless_given_up(remains, Remains::Unsettled);
            Ok((remains.map_err(|error| label.blame(error))?, has_names))
        },
        &mut |label, (remains, has_names)| shared.census().add(label, remains, has_names),
    );
    // Ctrl-C also ends the program that feeds us, and the input then only seems complete.
    shared.obey_ctrl_c();
    let (outcome, census) = (outcome?, shared.census());
    if outcome == Outcome::Success || census.boards > 0 {
        census.write(shared.delimiter, &mut *out)?;
        out.flush_now()?;
    }
    let unsettled = census.rows.get(&(UNSETTLED.to_owned(), false));
    say_given_up(job, unsettled.map_or(0, |row| row.count));
    // The lock is never released, so that a late Ctrl-C cannot print the finished table again.
    std::mem::forget(census);
    Ok(outcome)
}

impl Census {
    fn add(&mut self, label: Label<'_>, remains: Remains, has_names: bool) {
        self.boards += 1;
        self.last_board = label.name.to_string();
        let (counts, has_names) = match remains {
            Remains::Objects(counts) => (counts, has_names),
            Remains::Grows => ([(GROWS.to_owned(), 1)].into(), false),
            Remains::Unsettled => ([(UNSETTLED.to_owned(), 1)].into(), false),
        };
        for (code, count) in counts {
            let new = || Row { count: 0, first_board: self.last_board.clone() };
            self.rows.entry((code, has_names)).or_insert_with(new).count += count;
        }
    }

    fn write(&self, delimiter: u8, out: impl Write) -> Result<()> {
        let mut rows = Vec::from_iter(&self.rows);
        rows.sort_by_key(|((code, _), row)| (code == UNSETTLED, code == GROWS, Reverse(row.count)));
        let mut out = csv::writer(out, delimiter);
        out.write_record(["apgcode", "name", "count", "first"])?;
        for ((code, has_names), Row { count, first_board }) in rows {
            let name = name_of_apgcode(code).filter(|_| *has_names).unwrap_or_default();
            out.write_record([code, name, &count.to_string(), &as_plain_text(first_board)])?;
        }
        Ok(out.flush()?)
    }
}

/// The census, which a second thread prints on Ctrl-C. The first thread may then be deep in a search,
/// or be waiting for input.
#[derive(Clone)]
struct SharedCensus {
    census: Arc<Mutex<Census>>,
    is_interrupted: Arc<AtomicBool>,
    delimiter: u8,
}

impl SharedCensus {
    fn watch_for_ctrl_c(delimiter: u8) -> io::Result<Self> {
        let shared = Self { census: Arc::default(), is_interrupted: Arc::default(), delimiter };
        // A second Ctrl-C ends the program at once, in case the table cannot be written.
        signal_hook::flag::register_conditional_default(
            SIGINT,
            Arc::clone(&shared.is_interrupted),
        )?;
        signal_hook::flag::register(SIGINT, Arc::clone(&shared.is_interrupted))?;
        let watcher = shared.clone();
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(POLL);
                watcher.obey_ctrl_c();
            }
        })?;
        Ok(shared)
    }

    fn census(&self) -> MutexGuard<'_, Census> {
        self.census.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// After Ctrl-C, this prints the table so far and ends the program.
    fn obey_ctrl_c(&self) {
        if !self.is_interrupted.load(Ordering::SeqCst) {
            return;
        }
        let census = self.census();
        // The reader of a pipe may have been interrupted too. The table then goes with the messages.
        if census.write(self.delimiter, io::stdout()).is_err() {
            let _ = census.write(self.delimiter, io::stderr());
        }
        say(&match census.boards {
            0 => "interrupted before the first board was counted".to_owned(),
            boards => format!(
                "interrupted: the table counts {}, and the last was board {}",
                plural(boards, "board"),
                census.last_board
            ),
        });
        end_as_by(SIGINT)
    }
}
