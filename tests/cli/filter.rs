//! The main job, and conversions.

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
fn the_kata_byte_for_byte() {
    let shell = Shell::new();
    for script in [
        "life-step kata.txt",
        "life-step < kata.txt",
        "life-step -n 0 kata.txt -o a.gz; life-step - < a.gz",
    ] {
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
#[cfg(unix)]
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
    assert!(summary.lines().count() <= 30 && summary.lines().all(|line| line.len() <= 80));
    let flags = help.split([' ', '\n', ',', ';', '.', ')']).filter(|word| word.starts_with("--"));
    flags.for_each(|flag| assert!(summary.contains(flag), "{flag}"));
    assert_snapshot!(format!("{summary}\n{help}\n{}", shell.output("gol -h; gol random -h")));
}

/// The flags that a program's long help lists.
fn flags(shell: &Shell, program: &str) -> Vec<String> {
    let help = shell.output(&format!("{program} --help"));
    let is_entry = |line: &&str| line.starts_with("  -") || line.starts_with("      --");
    let entries = help.lines().filter(is_entry);
    let flags: Vec<String> = entries
        .filter_map(|entry| Some(entry.split_once("--")?.1.split(' ').next()?.to_owned()))
        .collect();
    assert!(flags.len() >= 8, "{help}");
    flags
}

#[test]
fn the_man_pages_describe_every_flag() {
    let shell = Shell::new();
    for program in ["life-step", "gol", "life-test"] {
        let page = shell.output(&format!("{program} --generate man")).replace("\\-", "-");
        for flag in flags(&shell, program) {
            let name = format!("\\fB--{flag}\\fR");
            let entry =
                page.split(".TP\n").skip(1).find(|entry| entry.contains(&name)).expect(&flag);
            let description = entry.lines().nth(1).unwrap_or_default();
            assert!(description.starts_with(char::is_uppercase), "{entry}");
        }
    }
    let page = shell.output("gol --generate man");
    assert!(page.contains("ALIVE_CHANCE") && !page.contains("gol\\-random"), "{page}");
}

#[test]
fn the_man_pages_teach_the_kata_format_and_give_examples() {
    let shell = Shell::new();
    for program in ["life-step", "gol", "life-test"] {
        let page = shell.output(&format!("{program} --generate man"));
        // In roff, a line that starts with a space is not joined to the line before.
        for part in ["\n    ....*...", &format!("\nExamples:\n  {}", program.replace('-', "\\-"))] {
            assert!(page.contains(part), "{program} {part}");
        }
    }
}

#[test]
fn the_completions_know_every_flag() {
    let shell = Shell::new();
    for program in ["life-step", "gol"] {
        for kind in ["bash", "zsh", "fish", "powershell"] {
            let script = shell.output(&format!("{program} --generate {kind}"));
            let dashes = if kind == "fish" { "-l " } else { "--" };
            for flag in flags(&shell, program) {
                assert!(script.contains(&format!("{dashes}{flag}")), "{program} {kind} {flag}");
            }
        }
    }
}

#[test]
fn edges_that_cannot_be_run_are_replaced_before_padding() {
    let tube = r"printf 'x = 1, y = 1, rule = B3/S23:T3,0\no!'";
    let (code, _, errors) = Shell::new().run(&format!("{tube} | life-step -n 0 --pad 1"));
    assert!(code == 1 && errors.contains("a tube"), "{errors}");
    assert_eq!(
        Shell::new().output(&format!("{tube} | life-step -n 0 --edges wrap --pad 1")),
        "#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23:T3,3\n$bo!\n"
    );
}

#[test]
fn memory_sizes_in_every_spelling() {
    let shell = Shell::new();
    let code = |size| shell.run(&format!("life-step glider.rle --max-memory={size}")).0;
    for size in "1M 1m 1MB 1MiB 1Mi 1024k 1048576 1048576B 1.5G 1e9 2e3K 2T".split(' ') {
        assert_eq!(code(size), 0, "{size}");
    }
    for size in ["1023K", "1048575", "G", "-1G", "1e30", "inf", "much"] {
        assert_eq!(code(size), 2, "{size}");
    }
}

#[test]
fn the_manual_has_every_flag() {
    let shell = Shell::new();
    let manual = include_str!("../../docs/command-line.md");
    let (life_step, others) = manual.split_once("## life-test").unwrap();
    let (life_test, gol) = others.split_once("## gol").unwrap();
    for (program, part) in [("life-step", life_step), ("life-test", life_test), ("gol", gol)] {
        let words: Vec<&str> = part.split([' ', '`', '\n']).collect();
        for flag in flags(&shell, program).iter().map(|flag| format!("--{flag}")) {
            let is_in_all = flag == "--help" || flag == "--version";
            let is_there = if is_in_all { manual.contains(&flag) } else { words.contains(&&*flag) };
            assert!(is_there, "{program} {flag}");
        }
    }
}

/// Whether the manual allows two flags together, when there are no other flags. The flags are given
/// by their long names.
fn go_together(first: &str, second: &str) -> bool {
    let count =
        |names: &str| names.split(' ').filter(|name| [first, second].contains(name)).count();
    let (has_one_of, has_two_of) = (|names| count(names) > 0, |names| count(names) == 2);
    if has_one_of("help version") {
        return true;
    }
    let needs = [
        ("density seed symmetry", "random"),
        ("columns", "stats identify"),
        ("max-population", "identify census find-cycle"),
    ];
    let lacks_a_flag =
        needs.iter().any(|&(flags, needed)| has_one_of(flags) && !has_one_of(needed));
    // The value of `--to` in this test is not a picture.
    let lacks_a_picture = has_one_of("scale fps");
    let are_two_tasks = has_two_of("check explain every stats find-cycle identify census to")
        && !["check stats", "every stats", "every to"].into_iter().any(has_two_of);
    let clash = has_one_of("list-patterns generate")
        || has_two_of("pattern random from")
        || has_two_of("pad size")
        || has_two_of("crop check explain find-cycle identify census");
    !(lacks_a_flag || lacks_a_picture || are_two_tasks || clash)
}

#[test]
fn a_pair_of_flags_works_if_the_manual_allows_it_and_is_a_usage_error_if_not() {
    let uses =
        "steps=2 output=out.txt check=kata-next.txt explain every=2 stats find-cycle identify
        from=kata to=rle scale=2 fps=5 rule=B36/S23 edges=wrap chars=01 pattern=block list-patterns
        rotate=90 flip=up-down pad=1 size=9x9 place=dot.txt@0,0 crop=0,0,2x2 random=5x5 density=0.3
        seed=1 threads=1 max-memory=9M quiet generate=bash help version census columns=board
        max-population=9 bare symmetry=C2";
    let uses: Vec<&str> = uses.split_whitespace().collect();
    let shell = Shell::new();
    assert_eq!(uses.len(), flags(&shell, "life-step").len());
    shell.output("echo '*' > dot.txt");
    for (index, first) in uses.iter().enumerate() {
        for second in &uses[..index] {
            let names = [first, second].map(|flag| flag.split('=').next().unwrap());
            let has = |name| names.contains(&name);
            let codes: &[i32] = if !go_together(names[0], names[1]) {
                &[2]
            } else if has("help") || has("version") {
                &[0]
            } else if has("census") && !has("pattern") {
                // A census needs the open plane, and these boards are finite.
                &[1]
            } else if has("check") || has("find-cycle") {
                &[0, 3]
            } else {
                &[0]
            };
            let (code, output, errors) =
                shell.run(&format!("life-step --{first} --{second} < kata.txt"));
            assert!(codes.contains(&code), "--{first} --{second} gave {code}: {errors}");
            assert!(code != 0 || has("output") || !output.is_empty(), "--{first} --{second}");
        }
    }
}
