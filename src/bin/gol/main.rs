//! `gol`: watch the Game of Life in the terminal.

mod args;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::CommandFactory;
use life_step::cli::advice::Flags;
use life_step::cli::failure::{self, Outcome, Result};
use life_step::cli::source::{DEFAULT_DENSITY, Source, fresh_seed};
use life_step::cli::values::Size;
use life_step::{Board, GameOfLife};

use args::Args;

const GLIDER_GUN: &str = include_str!("../../../fixtures/gun.txt");

fn main() -> ExitCode {
    failure::run(gol, Flags::Shared)
}

fn gol(args: Args) -> Result<Outcome> {
    if let Some(document) = args.generate {
        document.print(Args::command(), include_str!("description.txt"))?;
        return Ok(Outcome::Success);
    }
    let args = args.checked()?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut board = board(&args, seed)?;
    args.board_flags.apply(&mut board)?;
    let mut game = GameOfLife::from_board(board)?.generations(args.generations.unwrap_or(0));
    if let Some(fps) = args.fps {
        game = game.fps(fps)?;
    }
    if args.random.is_some() {
        game = game.show_seed(seed);
    }
    game.run()?;
    Ok(Outcome::Success)
}

fn board(args: &Args, seed: u64) -> Result<Board> {
    if let Some(Size { rows, columns }) = args.random {
        Ok(Board::random(rows, columns, args.density.unwrap_or(DEFAULT_DENSITY), seed)?)
    } else if let Some(pattern) = &args.pattern {
        Ok(pattern.try_clone()?)
    } else if let Some(path) = &args.file {
        let mut source = Source::open(path, args.board_flags)?;
        let board = source.only_board()?;
        source.pass_on_warnings();
        Ok(board)
    } else {
        if io::stdout().is_terminal() && !io::stdin().is_terminal() {
            failure::say("note: this is the glider gun; `gol -` plays standard input");
        }
        Ok(GLIDER_GUN.parse()?)
    }
}
