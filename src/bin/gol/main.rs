//! `gol`: watch the Game of Life in the terminal.

mod advice;
mod args;
#[path = "../common/mod.rs"]
mod common;

use std::process::ExitCode;

use clap::CommandFactory;
use life_step::{Board, GameOfLife};

use args::{Args, Mode};
use common::failure::{self, Failure, Result};
use common::source::{Source, fresh_seed};

const GLIDER_GUN: &str = include_str!("../../../fixtures/gun.txt");

fn main() -> ExitCode {
    run().map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let Some(args) = failure::parse::<Args>()? else { return Ok(()) };
    if let Some(document) = args.generate {
        return Ok(document.print(Args::command())?);
    }
    let (fps, generations) = args.pace()?;
    let seed = args.mode.is_some().then(|| args.seed.unwrap_or_else(fresh_seed));
    let mut board = board(&args, seed.unwrap_or_default())?;
    args.overrides.apply(&mut board)?;
    let game = GameOfLife::from_board(board)?.fps(fps)?.generations(generations);
    Ok(seed.into_iter().fold(game, GameOfLife::show_seed).run()?)
}

fn board(args: &Args, seed: u64) -> Result<Board> {
    match (&args.mode, &args.file) {
        (Some(Mode::Random(random)), _) => {
            Ok(Board::random(random.rows.get(), random.cols.get(), random.alive_chance, seed)?)
        }
        (None, Some(path)) => {
            let mut source = Source::open(path, args.overrides)?;
            source.only_board().inspect(|_| source.pass_on_warning())
        }
        (None, None) => Ok(GLIDER_GUN.parse()?),
    }
}
