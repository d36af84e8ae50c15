//! `--identify`, and ranges of seeds.

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
#[cfg(unix)]
fn identify() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step --identify glider.rle kata.txt gun.txt
        life-step --identify gun.txt --edges open
        echo 'b2o$2o$bo!' | life-step --identify
        echo 'b2o$2o$bo!' | life-step --identify -n 1000
        cat kata.txt kata-next.txt > two; life-step --identify two; life-step --identify two - < kata.txt
        cp glider.rle '=1,2'; echo '3o?!' > bad.rle; life-step --identify none '=1,2' bad.rle kata.txt
        life-step --identify glider.rle kata.txt --rule B0/S
        life-step --identify none
        life-step --identify --random 16x16 --edges open --seed 4..6
        life-step --identify glider.rle --stats
        echo 'b2o$2o$bo!' | life-step --find-cycle -n 1e18
        "
    ));
}

#[test]
#[cfg(unix)]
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

#[test]
fn no_name_becomes_a_formula_in_a_spreadsheet() {
    let shell = Shell::new();
    shell.output("cp glider.rle =1; cp glider.rle 'a;=1'");
    let table = shell.output("life-step --identify =1 'a;=1' --columns board");
    assert_eq!(table, "board\n'=1\n\"a;=1\"\n");
    assert!(shell.output("life-step --census =1").ends_with(",'=1\n"));
}

#[test]
fn a_row_with_one_empty_field_is_not_a_blank_line() {
    assert_eq!(Shell::new().output("life-step --identify kata.txt --columns name"), "name\n\"\"\n");
}

#[test]
fn a_census_and_its_codes() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step --census --random 16x16 --edges open --seed 1..4
        life-step --census --edges open gun.txt kata.txt glider.rle
        life-step --census --pattern xs4_33 --rule B36/S23
        life-step --census --random 16x16 --seed 1..1000
        life-step --census glider.rle --rule B2/S34H
        life-step --pattern xq4_6frc --place glider@9,9 --place xs4_33@0,10 --to grid
        echo xp2_7 | life-step
        for code in xs5_33 xq4_15! xp2_7y; do echo $code | life-step; done
        life-step --pattern glider --place xs4_3Z@0,0
        "
    ));
}

#[test]
fn a_census_does_not_depend_on_the_threads() {
    let shell = Shell::new();
    let census = "life-step --census --random 8x8 --edges open --seed 1..600";
    assert_eq!(shell.output(census), shell.output(&format!("{census} -j 1")));
}

#[test]
fn chosen_columns_and_a_limit_on_the_population() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step kata.txt --every 1 --stats --columns board,generation,population,density,top,left,rows,columns,rule
        life-step --random 1x1 --density 1 --seed 8..9 --every 1 --stats --columns board,generation,top,rows
        life-step --identify --columns name,rows,lifespan,board glider.rle kata.txt
        life-step --identify --pattern r-pentomino --max-population 1e2 --columns kind,rule,rows
        life-step --identify --pattern r-pentomino --max-population 1e3 --columns kind
        life-step kata.txt --stats --columns size
        life-step kata.txt --stats --columns period
        life-step kata.txt --columns board
        "
    ));
}

#[test]
fn growth_and_the_figures_of_a_period() {
    assert_snapshot!(Shell::new().transcript(
        r"
        echo '6bo$4bob2o$4bobo$4bo$2bo$obo!' | life-step --identify --columns kind,period,growth,down,right,ships
        for name in gun pentadecathlon block glider acorn; do life-step --pattern $name --identify --columns growth,heat,volatility,min_population,envelope_rows,envelope_columns | tail -n 1; done
        life-step kata.txt --stats --columns heat
        "
    ));
}

#[test]
#[cfg(unix)]
fn symmetric_boards_never_change() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step --random 5x5 --seed 3 --to grid
        for name in C2 C4 D2_+ D2_x D4_+ D4_x D8; do life-step --random 5x5 --seed 3 --symmetry $name --to grid | tr '\n' ' '; echo; done
        life-step --random 4x6 --symmetry C4
        "
    ));
}

#[test]
fn only_a_search_without_a_number_of_steps_says_that_it_gave_up() {
    // The glider takes four million steps to reach the block.
    let census = "life-step --pattern glider --place block@1e6,1e6 --census";
    let shell = Shell::new();
    let (code, table, note) = shell.run(census);
    assert!(code == 0 && table.ends_with("unsettled,,1,1\n"), "{table}");
    assert!(note.contains("gave up on 1 board") && note.contains("-n"), "{note}");
    assert_eq!(shell.run(&format!("{census} -n 1e6")), (0, table, String::new()));
    assert!(!shell.output(&format!("{census} -n 1e7")).contains("unsettled"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_census_so_far() {
    let shell = Shell::new();
    let census = "life-step --census --random 8x8 --edges open --seed";
    let script =
        format!("echo old > out.csv; {census} 1..1e12 -o out.csv & sleep 1; kill -INT $!; wait $!");
    let (code, table, note) = shell.run(&script);
    assert_eq!((code, shell.read("out.csv").as_str()), (130, "old\n"));
    let last = note.trim_end().rsplit(' ').next().unwrap();
    assert_eq!(table, shell.output(&format!("{census} 1..{last}")), "{note}");
}
