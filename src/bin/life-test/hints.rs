//! Advice for a program that fails for no known cause, and may only need to be run in another way.

use life_step::cli::failure::Result;

use crate::cases::{Case, Shape};
use crate::program::Program;
use crate::setting::Setting;
use crate::trial::{Failing, Trial};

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
pub fn hints(
    program: &Program,
    setting: Setting<'_>,
    failed: &Trial,
    is_first: bool,
) -> Result<Vec<&'static str>> {
    let is_right = failed.reading.as_ref().is_ok_and(|(_, verdict)| verdict.is_right());
    let mut hints = match failed.failing() {
        Some(Failing::Crash) if is_right => return Ok(vec![EXIT_CODE]),
        _ if failed.has_only_a_wrong_counter() => return Ok(vec![OWN_COUNTER]),
        None | Some(Failing::WrongForm | Failing::WrongHeading) => return Ok(Vec::new()),
        Some(Failing::Endless) if failed.is_unread_animation() => {
            vec![CHARACTERS]
        }
        Some(Failing::Endless) => vec![WAITING],
        Some(Failing::WrongCells)
            if !failed.is_uniform() && ignores_the_board(program, setting, failed)? =>
        {
            vec![SAME_OUTPUT]
        }
        Some(_) if !is_first => Vec::new(),
        Some(Failing::Unreadable) if failed.run.output.trim_ascii().is_empty() => {
            vec![BARE_FUNCTION]
        }
        Some(Failing::Unreadable)
            if matches!(failed.run.output.trim_ascii(), b"None" | b"undefined") =>
        {
            return Ok(vec![IN_PLACE]);
        }
        Some(Failing::Unreadable) if !ignores_the_board(program, setting, failed)? => {
            return Ok(vec![CHARACTERS]);
        }
        Some(Failing::Unreadable) => vec![CHARACTERS],
        Some(Failing::Crash)
            if failed.reading.is_ok() && !ignores_the_board(program, setting, failed)? =>
        {
            return Ok(Vec::new());
        }
        Some(Failing::Crash) if !program.takes_steps() => vec![STEPS],
        Some(Failing::Crash | Failing::WrongCells) => Vec::new(),
    };
    // Hints about the input are added only if the program may not have read the board. An answer of
    // the right size, with both live and dead cells, suggests that it did.
    let has_right_size =
        failed.judged().is_some_and(|(_, verdict)| verdict.wrong_cells().is_some());
    if is_first && (!has_right_size || failed.is_uniform() || hints == [SAME_OUTPUT]) {
        hints.extend(of_input(program, setting));
    }
    if cfg!(windows) && hints.iter().any(|hint| hint.contains("sh -c")) {
        hints.push(ON_WINDOWS);
    }
    Ok(hints)
}

/// Returns the hints for a program that seems not to have read its board.
fn of_input(program: &Program, setting: Setting<'_>) -> Vec<&'static str> {
    let mut hints = Vec::from_iter((!program.takes_a_file()).then_some(FILE));
    hints.extend((!setting.template.is_from_file()).then_some(FORM));
    hints.extend(of_size(setting));
    hints
}

/// Returns the hints for a program that may not take the size of its board.
pub fn of_size(setting: Setting<'_>) -> Vec<&'static str> {
    let mut hints =
        Vec::from_iter((!matches!(setting.shape, Shape::Fixed(..))).then_some(ONE_SIZE));
    hints.extend(setting.template.hides_order_of_size().then_some(ORDER));
    hints
}

fn ignores_the_board(program: &Program, setting: Setting<'_>, failed: &Trial) -> Result<bool> {
    let other = Case::random(1, setting.shape.fit((7, 9)), 0)?;
    let (one, other) = (&failed.run.output, Trial::new(program, setting, other)?.run.output);
    // Compare only as far as the shorter output, since an animation may be stopped at any frame.
    Ok(!other.is_empty() && one.iter().zip(&other).all(|(one, other)| one == other))
}
