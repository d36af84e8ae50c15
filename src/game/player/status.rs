//! The line under the board, and the list of keys.

use super::clock::Clock;
use super::view::View;
use crate::GameOfLife;

const KEYS: &[&str] = &[
    "space     pause and resume",
    "n         take one step",
    "+ -       faster, slower",
    "arrows    pan",
    "i o       zoom in, zoom out; also ] [",
    "f         fit the pattern, and follow it",
    "?         this list",
    #[cfg(unix)]
    "Ctrl-Z    suspend",
    "q         quit; also Esc, Ctrl-C",
];

pub fn keys(view: &View) -> Vec<String> {
    let rows = view.screen.rows_for_the_board() as usize;
    KEYS.iter().take(rows).map(|line| cut(line, view.screen.columns)).collect()
}

/// Returns the status line, in the most detailed wording that fits the screen. `clock` is `None`
/// while the game is paused.
pub fn while_playing(game: &GameOfLife, clock: Option<&Clock>, view: &View) -> String {
    let facts = |number: fn(i128) -> String| {
        let pace = match clock.map(|clock| (to_two_decimals(clock.fps), clock.steps_of_a_frame)) {
            None => "paused".to_owned(),
            Some((fps, 1)) => format!("{fps} fps"),
            Some((fps, steps)) => format!("{fps} fps x {}", number(steps.into())),
        };
        let scale = number(view.scale.cells_of_a_dot());
        let (row, column) = (number(view.centre.0), number(view.centre.1));
        format!("{}  {pace}  1:{scale} at {row},{column}", counts(game, number))
    };
    let short = |facts: String| facts.replace("generation", "gen").replace("population", "pop");
    let wordings = [
        format!("{}  |  space pause  n step  +/- speed  ? keys  q quit", facts(exactly)),
        format!("{} | ? keys  q quit", facts(exactly)),
        format!("{} | ? keys  q quit", short(facts(exactly))),
        format!("{} | ? keys", short(facts(exactly))),
    ];
    let width = view.screen.columns;
    let fitting = wordings.into_iter().find(|line| line.len() as u64 <= width);
    fitting.unwrap_or_else(|| {
        const HINT: &str = " | ? keys";
        let mut line = short(facts(roughly));
        // Whole fields are dropped, because half of a number would mislead.
        while (line.len() + HINT.len()) as u64 > width
            && let Some(last) = line.rfind("  ")
        {
            line.truncate(last);
        }
        cut(&(line + HINT), width)
    })
}

/// Returns the line that is printed under the last board when the game ends.
pub fn at_the_end(game: &GameOfLife, width: u64) -> String {
    cut(&counts(game, exactly), width)
}

fn counts(game: &GameOfLife, number: fn(i128) -> String) -> String {
    let generation = number(game.board().generation().into());
    let population = number(game.board().population().try_into().unwrap_or(i128::MAX));
    let seed = game.seed.map(|seed| format!("  seed {seed}")).unwrap_or_default();
    format!("generation {generation}  population {population}{seed}")
}

fn exactly(number: i128) -> String {
    number.to_string()
}

fn roughly(number: i128) -> String {
    if number.abs() < 1_000_000 { exactly(number) } else { format!("{number:.1e}") }
}

/// Rounds to two decimals. Unlike `{:.2}` in a format string, this leaves no trailing zeros.
fn to_two_decimals(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn cut(line: &str, width: u64) -> String {
    line.chars().take(width as usize).collect()
}
