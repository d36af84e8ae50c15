//! The main job, and conversions.

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
fn the_kata_byte_for_byte() {
    let shell = Shell::new();
    for script in ["life-step kata.txt", "life-step < kata.txt", "gzip < kata.txt | life-step -"] {
        assert_eq!(shell.output(script), shell.read("kata-next.txt"));
    }
}

#[test]
fn chained_runs_equal_one_run() {
    let shell = Shell::new();
    for start in [
        "--to kata",
        "--to grid",
        "--to rle --edges wrap",
        "--to rle --edges open",
        "--to mc --edges open --rule highlife",
    ] {
        let start = format!("life-step -n 0 gun.txt {start}");
        let chained =
            shell.output(&format!("{start} | life-step | life-step -n 1_00 | life-step -n 2^7"));
        assert_eq!(chained, shell.output(&format!("{start} | life-step -n 2.29e2")), "{start}");
    }
}

#[test]
fn the_output_does_not_depend_on_threads() {
    let shell = Shell::new();
    let run = |threads| {
        shell.output(&format!("life-step --random 1500x1500 --seed 1 -n 130 -j {threads} | cksum"))
    };
    assert_eq!(run(1), run(5));
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    assert_eq!(
        Shell::new().output("life-step -n 1e9 --every 1 kata.txt | head -n 1"),
        "Generation 1:\n"
    );
}

#[test]
fn boards_are_written_as_they_came() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf 'My board\n\n GEN 0\r\n - - -\r\n @ @ @\r\n - - -' | life-step
        printf '3 3\n0 0 0\n1 1 1\n0 0 0\n' | life-step
        printf '___\n###\n___\n' | life-step
        printf '1 1\n1 0\n' | life-step
        printf '1 1\n1\n' | life-step
        printf 'xxx\nxxx\nxxx\n' | life-step
        printf '.....\n.....\n..*..\n.....\n.....\n' | life-step --rule B0/S
        cat kata.txt kata-next.txt | life-step -n 10
        life-step --random 3x8 --seed 42
        life-step --random 3x8 --seed 42 --density 0.2
    "
    ));
}

#[test]
fn conversions() {
    assert_snapshot!(Shell::new().transcript(
        r"
        for to in cells life105 life106 mc; do life-step -n 0 glider.rle --to $to; done
        life-step -n 0 kata.txt --to rle --edges wrap --rule highlife | tee torus.rle
        life-step -n 0 torus.rle --to kata
        life-step -n 0 -q torus.rle --to life106
        life-step -n 0 glider.rle --size 4x6 --to grid
        life-step -n 0 kata.txt --size 2x3
        printf 'x = 4, y = 3\n$bo!' | life-step -n 0 --edges dead --to grid
        printf 'x = 4, y = 3\n$bo!' | life-step -n 0 --edges wrap --pad 1
        printf 'o!' | life-step --to kata
        printf 'x = 1, y = 1, rule = B2/S3H:K3*,2\no!' | life-step -n 0 --rule life --edges wrap
        printf 'bo$2bo$3o' | life-step -n 0
        printf '.O\nO\n\n.O\n' > a.cells; life-step -n 0 a.cells
        life-step -n 0 glider.rle -o a.lif.gz; gzip -dc a.lif.gz | head -n 1
        life-step -n 0 glider.rle --to life105 | life-step -o a.lif; head -n 1 a.lif
    "
    ));
}

#[test]
fn the_summary_fits_one_screen_and_names_every_flag() {
    let shell = Shell::new();
    let (summary, help) = (shell.output("life-step -h"), shell.output("life-step --help"));
    assert!(summary.lines().count() < 24 && summary.lines().all(|line| line.len() <= 80));
    let flags = help.split([' ', '\n', ',', ';']).filter(|word| word.starts_with("--"));
    flags.for_each(|flag| assert!(summary.contains(flag), "{flag}"));
    assert_snapshot!(format!("{summary}\n{help}\n{}", shell.output("gol -h; gol random -h")));
}

#[test]
fn man_pages_and_completions() {
    let shell = Shell::new();
    for program in ["life-step", "gol"] {
        for kind in ["man", "bash", "zsh", "fish", "powershell"] {
            assert!(shell.output(&format!("{program} --generate {kind}")).contains("edges"));
        }
    }
}
