//! What the arguments ask for, taken together. Flags that make no sense together stop here.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use life_step::{Edges, Format};

use crate::args::{Args, Target, usage};
use crate::common::failure::{Failure, Result, name_of};
use crate::common::source::is_standard;
use crate::output::without_gz;

pub enum Task {
    Write(Text),
    Stats,
    FindCycle,
    Check(PathBuf),
    Png,
    /// The delay between frames is in hundredths of a second.
    Gif {
        delay: u16,
    },
}

/// Which text format to write.
#[derive(Clone, Copy)]
pub enum Text {
    AsRead,
    Exactly(Format),
    /// Life 1.06, unless the input was Life 1.05.
    Lif,
}

impl Text {
    pub fn for_input(self, input: Format) -> Format {
        match (self, input) {
            (Self::Exactly(format), _) => format,
            (Self::AsRead, _) | (Self::Lif, Format::Life105) => input,
            (Self::Lif, _) => Format::Life106,
        }
    }

    pub fn may_be(self, format: Format) -> bool {
        self.for_input(format) == format
    }
}

impl Task {
    pub fn of(args: &Args) -> Result<Self> {
        let delay = (100.0 / args.fps.unwrap_or(10.0)).round();
        let picture_or_text = Self::named(args, delay as u16);
        let report = match &args.check {
            Some(answer) => Some(Self::Check(answer.clone())),
            None if args.find_cycle => Some(Self::FindCycle),
            None => args.stats.then_some(Self::Stats),
        };
        if report.is_some() && picture_or_text.is_some() {
            return Err(usage(
                "the extension of -o names a format of boards, but no board is written",
            ));
        }
        let task = report.or(picture_or_text).unwrap_or(Self::Write(Text::AsRead));
        task.refuse_clashes(args)?;
        if !(1.0..=f64::from(u16::MAX)).contains(&delay) {
            return Err(usage(
                "--fps is out of a GIF's range: a frame lasts from 0.01 to 655 seconds",
            ));
        }
        refuse_unclear_input(args)?;
        Ok(task)
    }

    /// The task that `--to` or the extension of `-o` names.
    fn named(args: &Args, delay: u16) -> Option<Self> {
        let extension =
            || Some(without_gz(args.output.as_deref()?).extension()?.to_ascii_lowercase());
        Some(match args.to {
            Some(Target::Text(format)) => Self::Write(Text::Exactly(format)),
            Some(Target::Png) => Self::Png,
            Some(Target::Gif) => Self::Gif { delay },
            None => match extension()?.to_str()? {
                "rle" => Self::Write(Text::Exactly(Format::Rle)),
                "cells" => Self::Write(Text::Exactly(Format::Cells)),
                "mc" => Self::Write(Text::Exactly(Format::Macrocell)),
                "lif" => Self::Write(Text::Lif),
                "png" => Self::Png,
                "gif" => Self::Gif { delay },
                _ => return None,
            },
        })
    }

    fn refuse_clashes(&self, args: &Args) -> Result<()> {
        let (every, reshapes) = (args.every.is_some(), args.pad.is_some() || args.size.is_some());
        let clashes = [
            (
                args.scale.is_some() && !self.is_binary(),
                "--scale is for pictures: add --to png or --to gif",
            ),
            (
                args.fps.is_some() && !matches!(self, Self::Gif { .. }),
                "--fps is for animations: add --to gif",
            ),
            (
                every && matches!(self, Self::Png),
                "a PNG holds one board, so --every needs --to gif",
            ),
            (args.random.is_none() && args.density.is_some(), "--density is for --random"),
            (args.random.is_none() && args.seed.is_some(), "--seed is for --random"),
            (
                reshapes && args.overrides.edges == Some(Edges::Open),
                "--pad and --size make a finite board, which cannot have --edges open",
            ),
        ];
        clashes
            .into_iter()
            .find(|&(clash, _)| clash)
            .map_or(Ok(()), |(_, problem)| Err(usage(problem)))
    }

    pub fn is_binary(&self) -> bool {
        matches!(self, Self::Png | Self::Gif { .. })
    }

    pub fn steps(&self, args: &Args) -> u64 {
        args.steps.unwrap_or(match self {
            Self::FindCycle => 1_000_000,
            Self::Gif { .. } => 100,
            Self::Write(_) | Self::Stats | Self::Png
                if args.random.is_some() && args.every.is_none() =>
            {
                0
            }
            _ => 1,
        })
    }
}

fn refuse_unclear_input(args: &Args) -> Result<()> {
    if let Some(second) = args.more_files.first() {
        let second = name_of(second);
        return Err(usage(format!(
            "only one FILE can be read; to write to `{second}`, use -o {second}"
        )));
    }
    let reads_stdin = args.random.is_none() && is_standard(input(args));
    if reads_stdin && args.check.as_deref().is_some_and(is_standard) {
        return Err(usage("the board and the answer cannot both come from standard input"));
    }
    if reads_stdin && args.file.is_none() && io::stdin().is_terminal() {
        return Err(Failure::Usage(Args::command().render_help().to_string()));
    }
    Ok(())
}

pub fn input(args: &Args) -> &Path {
    args.file.as_deref().unwrap_or(Path::new("-"))
}
