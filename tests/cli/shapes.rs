//! Building a pattern, and choosing what is seen of it.

use crate::shell::Shell;

#[test]
#[cfg(unix)]
fn transcript() {
    insta::assert_snapshot!(Shell::new().transcript(
        r"
        life-step --pattern Glider
        life-step --pattern glider --rotate 90 --flip up-down --pad 1
        life-step --pattern pulser
        life-step --list-patterns | sed -n '1p;/^lightweight/p'
        life-step --pattern blinker | life-step --pattern block --size 4x9 --place -@0,0 --place -@3,6
        life-step kata.txt --place glider.rle@2,6
        life-step --place -@0,0 < kata.txt
        life-step kata.txt --place glider@0,0
        life-step glider.rle -n 4 --every 4 --crop -1,0,4x5 --to kata
        life-step glider.rle -n 4 --crop -1,0,4x5
        life-step glider.rle -n 8 --every 4 --crop 0,0,3x3 --stats
        life-step kata.txt --crop 1,4,2x6
        life-step kata.txt --crop 1,4
        printf 'x = 4, y = 2\n2o$o!' | life-step -n 0 --rotate 90 --edges dead --to grid
        "
    ));
}

#[test]
#[cfg(unix)]
fn every_listed_name_is_a_pattern() {
    let script = "life-step --list-patterns | while read -r name _; do life-step --pattern $name --stats; done | grep -c ^0,";
    assert_eq!(Shell::new().output(script).trim(), life_step::Pattern::all().len().to_string());
}

#[test]
fn a_cropped_picture_is_the_picture_of_the_cropped_board() {
    let shell = Shell::new();
    let start = "life-step --pattern acorn -n 300 --crop -20,-30,40x50";
    assert_eq!(
        shell.output(&format!("{start} --to png | cksum")),
        shell.output(&format!("{start} --to kata | life-step -n 0 --to png | cksum"))
    );
}
