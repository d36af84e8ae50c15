//! The line under the board.

use super::GameOfLife;

/// The most explicit wording that fits in `width` characters. `fps` is `None` during a pause.
pub fn while_playing(game: &GameOfLife, fps: Option<f64>, can_pan: bool, width: u64) -> String {
    let counts = counts(game);
    let short_counts = counts.replace("generation", "gen").replace("population", "pop");
    let pace = match fps {
        Some(fps) => format!("{} fps", to_two_decimals(fps)),
        None => "paused".to_owned(),
    };
    let (keys, short_keys) = if can_pan {
        ("space pause  n step  +/- speed  arrows pan  q quit", "space n + - arrows q")
    } else {
        ("space pause  n step  +/- speed  q quit", "space n + - q")
    };
    let wordings = [
        format!("{counts}  {pace}  |  {keys}"),
        format!("{short_counts}  {pace} | {keys}"),
        format!("{counts}  {pace} | {short_keys}"),
    ];
    let fitting = wordings.into_iter().find(|line| line.len() as u64 <= width);
    fitting.unwrap_or_else(|| cut(&format!("{short_counts}  {pace} | {short_keys}"), width))
}

/// What stays under the last board.
pub fn at_the_end(game: &GameOfLife, width: u64) -> String {
    cut(&counts(game), width)
}

fn counts(game: &GameOfLife) -> String {
    let board = game.board();
    let counts = format!("generation {}  population {}", board.generation(), board.population());
    match game.seed {
        Some(seed) => format!("{counts}  seed {seed}"),
        None => counts,
    }
}

/// Unlike a precision in a format, this leaves no zeros at the end.
fn to_two_decimals(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn cut(line: &str, width: u64) -> String {
    line.chars().take(width as usize).collect()
}
