//! Advice for a program that fails for no known cause, and may only need to be run in another way.

use life_step::Verdict;
use life_step::cli::failure::Result;

use crate::cases::Shape;
use crate::setting::Setting;
use crate::trial::{Failing, Runner, Trial};

const BARE_FUNCTION: &str = "\
If your solution is only a function, call it from one line that reads the board and prints the result:
    life-test --like json python3 -c 'import json, sys, mine; print(mine.step(json.load(sys.stdin)))'
If it writes a file, run it in a new folder, and print that file afterwards:
    life-test sh -c 'cd \"$(mktemp -d)\" && \"$OLDPWD/mine\" {} && cat output.txt'";
const ON_WINDOWS: &str = "\
On Windows, write `python` for `python3`, use double quotes, and put the commands of `sh -c` in a .bat file.";
pub const SAME_OUTPUT: &str = "\
It prints the same for another board. If the board is in its code, save that board and check the output:
    ./mine | life-step board.txt --check -";
const FILE: &str = "\
The board came on standard input. If your program takes the name of a file, put {} in its place.";
const FORM: &str = "\
If it expects boards in another form, give it a file that it reads correctly: --like sample.txt";
const ORDER: &str = "\
If it reads the width first, give --like a sample that is not square, which shows that order.";
const WAITING: &str = "\
If it waits for a key or a command, type those for it, as in: sh -c 'yes \"\" | ./mine {}'
If it is an animation, it must flush each frame, or be started by `stdbuf -oL`.
If it is only slow, raise --timeout.";
const CHARACTERS: &str = "\
If it draws cells in characters of its own, name the dead one and the live one: --chars DEADLIVE
Or change them on the way out, as in: sh -c './mine | tr AB .#'";
const IN_PLACE: &str = "\
If your function changes the board and returns nothing, call it first, and then print the board.";
const OWN_COUNTER: &str = "The counter should go on from the one in the input.";
const ONE_SIZE: &str =
    "If it is meant for boards of one size only, name that size: --size ROWSxCOLS";
const EXIT_CODE: &str = "\
Its answer is right. It only has to end with the exit code 0, as by `return 0` at the end of `main`.";
const STEPS: &str = "\
If it needs the number of steps among its arguments, put {steps} there, as a whole argument.";

/// Returns the hints for a failed trial. `is_first` means that the program failed on the first
/// board, so it may be unable to read our boards at all.
pub fn hints(runner: Runner<'_>, failed: &Trial, is_first: bool) -> Result<Vec<&'static str>> {
    let Runner { program, setting } = runner;
    let Some(failing) = failed.failing else { return Ok(Vec::new()) };
    let verdict = failed.reading.as_ref().ok().map(|(_, verdict)| verdict);
    let output = failed.run.output.trim_ascii();
    let is_fixed = || prints_the_same_for_another_board(runner, failed);
    // Each arm gives a hint, and says whether the program seems to have read its board.
    let (hint, has_read_board) = match failing {
        Failing::Crash if verdict.is_some_and(Verdict::is_right) => (Some(EXIT_CODE), true),
        Failing::WrongCounter => (Some(OWN_COUNTER), true),
        Failing::WrongSizeLine | Failing::WrongForm => (None, true),
        Failing::Endless if failed.is_unread_animation() => (Some(CHARACTERS), false),
        Failing::Endless => (Some(WAITING), false),
        Failing::WrongCells if failed.is_uniform() => (None, false),
        Failing::WrongCells if is_fixed()? => (Some(SAME_OUTPUT), false),
        // The cells are counted only in an answer of the right size.
        Failing::WrongCells => (None, verdict.and_then(Verdict::wrong_cells).is_some()),
        Failing::Unreadable | Failing::Crash if !is_first => (None, true),
        Failing::Unreadable if output.is_empty() => (Some(BARE_FUNCTION), false),
        Failing::Unreadable if matches!(output, b"None" | b"undefined") => (Some(IN_PLACE), true),
        Failing::Unreadable => (Some(CHARACTERS), !is_fixed()?),
        Failing::Crash if verdict.is_some() && !is_fixed()? => (None, true),
        Failing::Crash => ((!program.takes_steps()).then_some(STEPS), false),
    };
    let mut hints = Vec::from_iter(hint);
    if is_first && !has_read_board {
        hints.extend((!program.takes_a_file()).then_some(FILE));
        hints.extend((!setting.template.is_from_file()).then_some(FORM));
        hints.extend(of_size(setting));
    }
    if cfg!(windows) && hints.iter().any(|hint| hint.contains("sh -c")) {
        hints.push(ON_WINDOWS);
    }
    Ok(hints)
}

/// Returns the hints for a program that may not take the size of its board.
pub fn of_size(setting: Setting<'_>) -> Vec<&'static str> {
    let mut hints = Vec::from_iter((!matches!(setting.shape, Shape::Fixed(_))).then_some(ONE_SIZE));
    hints.extend(setting.template.hides_order_of_size().then_some(ORDER));
    hints
}

fn prints_the_same_for_another_board(runner: Runner<'_>, failed: &Trial) -> Result<bool> {
    let (one, other) = (&failed.run.output, runner.run_random((7, 9), 0)?.run.output);
    // Compare only as far as the shorter output, since an animation may be stopped at any frame.
    Ok(!other.is_empty() && one.iter().zip(&other).all(|(one, other)| one == other))
}
