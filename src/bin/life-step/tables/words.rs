//! Describes what becomes of a board in a few plain lines, for `--identify` on a terminal.

use life_step::cli::{greatest_common_divisor, plural};
use life_step::{Fate, FateKind};

use crate::job::Job;

/// Returns the lines to print. `fate` is `None` if the board was not proved to settle.
pub fn describe(job: &Job, fate: Option<&Fate>) -> String {
    let Some(fate) = fate else {
        let (limits, flags) = match job.args.max_population {
            Some(cells) => (format!(" and {}", plural(cells, "live cell")), " or --max-population"),
            None => (String::new(), ""),
        };
        let (steps, flag) = match job.args.steps {
            Some(steps) => (plural(steps, "step"), "a larger -n"),
            None => ("the default limit on work".to_owned(), "-n 1e7"),
        };
        return format!(
            "It was not proved to settle within {steps}{limits}. It may need {flag}{flags}, or never settle.\n"
        );
    };
    let mut lines = vec![what_it_becomes(fate)];
    let mut add =
        |name: &str, value: String| lines.push(format!("  {:12}{value}", format!("{name}:")));
    if let Some(name) = fate.name {
        add("name", name.to_owned());
    }
    if fate.kind != FateKind::Dies {
        add("population", fate.population.to_string());
        add("period", fate.period.to_string());
    }
    if fate.kind == FateKind::Spaceship {
        add("speed", speed(fate.shift, fate.period));
    }
    if fate.kind == FateKind::Grows {
        add("growth", format!("{} in a period", plural(fate.growth as u64, "cell")));
    }
    if let Some(shift) = fate.source_shift.filter(|&shift| shift != (0, 0)) {
        add("speed", speed(shift, fate.period));
    }
    if let Some(code) = &fate.apgcode {
        add("apgcode", code.clone());
    }
    lines.join("\n") + "\n"
}

fn what_it_becomes(fate: &Fate) -> String {
    let thing = match fate.kind {
        FateKind::Dies if fate.lifespan == 0 => "empty".to_owned(),
        FateKind::Dies => return format!("It dies after {}.", plural(fate.lifespan, "step")),
        FateKind::Still => "a still life".to_owned(),
        FateKind::Oscillator => "an oscillator".to_owned(),
        FateKind::Spaceship => match fate.ships {
            Some(1) => "a spaceship".to_owned(),
            Some(ships) => format!("{ships} spaceships that fly together"),
            None => "a spaceship, or several that fly together".to_owned(),
        },
        FateKind::Ash => match fate.ships {
            Some(ships) => format!("ash, with {} flying away", plural(ships, "spaceship")),
            None => "ash, with spaceships flying away that are too large to count".to_owned(),
        },
        FateKind::Grows if fate.source_shift == Some((0, 0)) => {
            "a gun, and grows for ever".to_owned()
        }
        FateKind::Grows => {
            "growing steadily, as a puffer, a rake or a wickstretcher does".to_owned()
        }
        // The enum is non-exhaustive, so Rust needs this arm. Clippy fails if a variant reaches it.
        _ => fate.kind.to_string(),
    };
    match fate.lifespan {
        0 => format!("It is {thing}."),
        steps => format!("After {} it is {thing}.", plural(steps, "step")),
    }
}

/// Returns the speed and direction of a spaceship, such as `c/4 diagonal, going down and right`.
/// Other speeds look like `2c/5 orthogonal` or `(2,1)c/6 oblique`, where `c` is one cell a step.
fn speed((down, right): (i64, i64), period: u64) -> String {
    let far = down.unsigned_abs().max(right.unsigned_abs());
    let near = down.unsigned_abs().min(right.unsigned_abs());
    let divisor = greatest_common_divisor(period, greatest_common_divisor(far, near));
    let (cells, slope) = match (far / divisor, near / divisor) {
        (far, near) if near != 0 && near != far => (format!("({far},{near})"), "oblique"),
        (far, near) => {
            let cells = if far == 1 { String::new() } else { far.to_string() };
            (cells, if near == 0 { "orthogonal" } else { "diagonal" })
        }
    };
    let steps = if period == divisor { String::new() } else { format!("/{}", period / divisor) };
    let way = |by: i64, back, on| (by != 0).then_some(if by < 0 { back } else { on });
    let ways: Vec<&str> =
        [way(down, "up", "down"), way(right, "left", "right")].into_iter().flatten().collect();
    format!("{cells}c{steps} {slope}, going {}", ways.join(" and "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn ships_that_were_not_counted_are_not_said_to_be_one() {
        let r_pentomino = life_step::Stepper::new("b2o$2o$bo!".parse().unwrap());
        let mut fate = r_pentomino.identify(2000).unwrap().unwrap();
        assert!(super::what_it_becomes(&fate).contains("6 spaceships"));
        fate.ships = None;
        assert!(super::what_it_becomes(&fate).contains("too large to count"));
    }

    #[test]
    fn a_speed_is_in_its_lowest_terms() {
        for (shift, period, words) in [
            ((1, 1), 4, "c/4 diagonal, going down and right"),
            ((0, -2), 4, "c/2 orthogonal, going left"),
            ((-2, 0), 5, "2c/5 orthogonal, going up"),
            ((-1, 2), 6, "(2,1)c/6 oblique, going up and right"),
            ((1, 0), 1, "c orthogonal, going down"),
        ] {
            assert_eq!(super::speed(shift, period), words);
        }
    }
}
