//! `--identify`, and ranges of seeds.

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
fn identify() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step --identify glider.rle kata.txt gun.txt
        life-step --identify gun.txt --edges open
        echo 'b2o$2o$bo!' | life-step --identify
        echo 'b2o$2o$bo!' | life-step --identify -n 1000
        cat kata.txt kata-next.txt > two; life-step --identify two; life-step --identify two - < kata.txt
        cp glider.rle '=1,2'; echo '3o?!' > bad.rle; life-step --identify none '=1,2' bad.rle kata.txt
        life-step --identify glider.rle kata.txt --rule B0/S -o table; cat table
        life-step --identify none -o table; cat table
        life-step --identify --random 16x16 --edges open --seed 4..6
        life-step --identify glider.rle --stats
        echo 'b2o$2o$bo!' | life-step --find-cycle -n 1e18
        "
    ));
}

#[test]
fn a_range_of_seeds_gives_the_board_of_each() {
    let shell = Shell::new();
    for flags in ["", "-n 9", "--every 1 -n 2", "--edges open -n 30"] {
        let each = format!("for s in 7 8 9; do life-step --random 5x9 --seed $s {flags}; done");
        let all = format!("life-step --random 5x9 --seed 7..9 {flags}");
        assert_eq!(shell.output(&all), shell.output(&each));
    }
    let endless =
        "life-step --random 2x2 --seed 0..18446744073709551615 --stats | head -n 100000 | wc -l";
    assert_eq!(shell.output(endless).trim(), "100000");
    for wrong in
        ["9..7", "7..", "1..2 --to mc", "1..2 -o a.png", "1..2 --find-cycle", "1..2 --explain"]
    {
        assert_eq!(shell.run(&format!("life-step --random 5x9 --seed {wrong}")).0, 2, "{wrong}");
    }
}

#[test]
fn a_file_whose_name_is_a_number_is_not_called_a_board() {
    let shell = Shell::new();
    let (code, _, errors) = shell.run("cp glider.rle 7; life-step --identify --rule B0/S 7");
    assert!(code == 1 && errors.contains("--> 7\n"), "{errors}");
}
