//! `gol`: watch the Game of Life in the terminal.

mod args;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::CommandFactory;
use life_step::{Board, GameOfLife};

use args::{Args, Job, Origin};
use life_step::cli::advice::Flags;
use life_step::cli::failure::{self, Outcome, Result};
use life_step::cli::source::Source;

const GLIDER_GUN: &str = include_str!("../../../fixtures/gun.txt");

fn main() -> ExitCode {
    failure::run(gol, Flags::Shared)
}

fn gol(args: Args) -> Result<Outcome> {
    if let Some(document) = args.generate {
        document.print(Args::command(), include_str!("description.txt"))?;
        return Ok(Outcome::Success);
    }
    let job = Job::new(args)?;
    let mut board = board(&job)?;
    job.board_flags.apply(&mut board)?;
    let mut game = GameOfLife::from_board(board)?.fps(job.fps)?.generations(job.generations);
    if let Origin::Random { seed, .. } = job.origin {
        game = game.show_seed(seed);
    }
    game.run()?;
    Ok(Outcome::Success)
}

fn board(job: &Job) -> Result<Board> {
    match job.origin {
        Origin::GliderGun => {
            if io::stdout().is_terminal() && !io::stdin().is_terminal() {
                failure::say("note: this is the glider gun; `gol -` plays standard input");
            }
            Ok(GLIDER_GUN.parse()?)
        }
        Origin::Pattern(ref pattern) => Ok(pattern.try_clone()?),
        Origin::Random { size, density, seed } => {
            Ok(Board::random(size.rows, size.columns, density, seed)?)
        }
        Origin::File(ref path) => {
            let mut source = Source::open(path, job.board_flags)?;
            let board = source.only_board()?;
            source.pass_on_warnings();
            Ok(board)
        }
    }
}
