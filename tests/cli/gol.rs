//! `gol` into a pipe.

use crate::shell::Shell;

#[test]
fn frames() {
    insta::assert_snapshot!(Shell::new().transcript(
        r"
        printf '_#_\n_#_\n_#_\n' | gol - --generations 2 --fps 1000
        printf 'Generation 1:\n. * .\n. * .\n. * .\n' | gol - --generations 1 --edges wrap
        gol random 3 8 1 0.5 100 --seed 42
        gol glider.rle --generations 1 | head -n 22
    "
    ));
}

#[test]
#[cfg(unix)]
fn the_gun_is_built_in_and_a_closed_pipe_ends_it_quietly() {
    let shell = Shell::new();
    assert_eq!(shell.output("gol --fps 1000 < kata.txt | head -n 37"), shell.read("gun.txt"));
}

#[test]
#[cfg(unix)]
fn a_seed_gives_the_same_board_in_both_binaries() {
    let shell = Shell::new();
    let played =
        shell.output("gol random 20 70 1 0.3 1000 --seed 9 | tail -n 20 | tr -d ' ' | tr o '*'");
    assert_eq!(
        played,
        shell.output("life-step --random 20x70 --density 0.3 --seed 9 -n 1 --to grid")
    );
}
