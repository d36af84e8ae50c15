//! Every kind of message.

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
#[cfg(unix)]
fn bad_text() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf 'Generation 1:\n3 3\n...\n....\n...\n' | life-step
        printf 'Generation 1:\n2 3\n...\n.' | life-step
        printf 'Generation 1:\n3 3\n...\n...\n' | life-step
        printf 'Generation 1:\n1 3\n...\n...\n' > a; life-step < a
        printf 'Generation 1:\n1 3\n...\nthe end\n' > a; life-step < a
        printf 'Generation 1:\n3 2\n...\n.*.\n' | life-step
        printf 'Generation 1:\n0 3\n' | life-step
        printf 'Generation 1:\n1000000000 1000000000\n' | life-step
        printf 'Generation 1:\n' | life-step
        printf 'Generation -1:\n..\n' | life-step
        printf 'Generation 18446744073709551616:\n..\n' | life-step
        printf 'Generation 18446744073709551615:\n..\n' | life-step --every 1
        printf '.*.\n.o.\n' | life-step
        printf '.*.\n.\033[2J\n' | life-step
        printf '%0100d?%0100d\n' 0 0 | life-step
        printf '*—*\n' | life-step
        printf '..\n..\n\n..\n..\n' | life-step
        printf ' *\n  *\n***\n' | life-step
        printf '..*\nGeneration 1:\n...\n' | life-step
        printf 'Title\n-----\nGeneration 1:\n...\n' | life-step
        printf 'Generation 1:\n*\nGeneration 5:\n?\n' | life-step
        cat kata.txt kata.txt | life-step --to mc
    "
    ));
}

#[test]
#[cfg(unix)]
fn bad_files() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step < /dev/null
        life-step /dev/zero
        life-step fixtures
        life-step $'no\033[2Jsuch'
        printf 'PK\3\4' | life-step
        printf '#MCell 4.20\n' | life-step
        gzip < gun.txt | head -c 50 | life-step
        { gzip < kata.txt; echo and then some more; } | life-step
        { gzip < <(cat glider.rle glider.rle) | head -c -8; printf '\0\0\0\0\0\0\0\0'; } | life-step
        printf '%%PDF-1.7\n' | life-step
        life-step kata.txt --to png | life-step
        yes '' 2>/dev/null | life-step
        life-step kata.txt -o no/such/folder
    "
    ));
}

#[test]
fn bad_patterns() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf 'x = 3, y = 3\nbo$2bz$3o!' | life-step
        printf 'x = 3\no!' | life-step
        printf '#C only this\n' | life-step
        printf '#CXRLE Pos=1;2\no!' | life-step
        printf '99999999999999999999bo!' | life-step
        printf '1000000000000000000o!' | life-step
        printf 'b0o!' | life-step
        printf 'x = 3, y = 1, rule = B3/S23:P2,2\n3o!' | life-step
        cat glider.rle glider.rle | life-step --stats
        printf '#Life 1.06\n1 2 3\n' | life-step
        printf '#CXRLE Pos=9223372036854775807,0\no$o$o!' | life-step
        printf '#Life 1.06\n0 0\n#Life 1.06\n' | life-step
        printf '[M2]\n*$\n4 1 2 0 0\n' | life-step
        printf '[M2]\n*$\n5 1 0 0 0\n' | life-step
        printf '[M2]\n*$\n4 1 0 0 0\n**$\n' | life-step
        printf '[M2]\n*********$\n' | life-step
        printf '[M2]\n1000 0 0 0 0\n' | life-step
        life-step -n 2^40 --edges open gun.txt
        life-step -n 2^40 --edges open gun.txt --to rle
        life-step --size 2x2 glider.rle
        life-step --rule B0/S glider.rle
        life-step --random 2000x2000 --seed 1 --edges open --max-memory 1M --stats -n 1
    "
    ));
}

#[test]
fn other_rules_and_edges_are_refused_by_name() {
    let rules = ["345/2/4", "R5,C0,M1,S34..58,B34..45,NM", "WireWorld", "B9/S"];
    let edges = ["T0,5", "P5,0", "Q"].map(|edges| format!("B3/S23:{edges}"));
    let scripts = rules
        .map(String::from)
        .into_iter()
        .chain(edges)
        .map(|rule| format!("printf 'x = 1, y = 1, rule = {rule}\\no!' | life-step"));
    let shell = Shell::new();
    assert_snapshot!(scripts.map(|script| first_line(&shell, &script, 1)).collect::<String>());
}

/// A script that must fail with this exit code and no output, and the first line of its message.
fn first_line(shell: &Shell, script: &str, expected_code: i32) -> String {
    let (code, output, errors) = shell.run(script);
    assert_eq!((code, output.as_str()), (expected_code, ""), "{script}");
    format!("$ {}\n{}\n", script.trim(), errors.lines().next().unwrap())
}

#[test]
fn no_advice_destroys_a_file() {
    let shell = Shell::new();
    let scripts = [
        "life-step kata.txt gun.txt",
        "life-step kata.txt 'gun.txt x'",
        "life-step kata.txt new1 new2",
        "life-step gun.txt --check kata*.txt",
        "life-step 5 kata.txt",
        "life-step kata.txt 1e3",
        "life-step kata.txt -o kata.txt --scale 2",
        "life-step glider.rle -o kata.txt --every 2 --to mc",
    ];
    assert_snapshot!(
        scripts.map(|script| first_line(&shell, script, 2)).concat()
            + &shell.transcript("life-step 5")
    );
}

#[test]
fn results_that_other_programs_would_take_otherwise() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf '.*.\n..*\n***\n' | tee a.txt | life-step -n 0 --to rle
        for flags in '--edges open' '--edges dead' '--pad 1' -q; do life-step a.txt $flags -o a.rle; done
        printf '#CXRLE Pos=2147483647,-2147483648\no!' | life-step -n 0 -o a.rle
        printf '#CXRLE Pos=2147483647,0\n2o!' | life-step -n 0 -o a.rle
        printf '#CXRLE Pos=0,-2147483649\no!' | tee far.rle | life-step -n 0 -o a.lif; life-step far.rle -o a.mc
        life-step --random 1x1000000 --scale 1 -o a.png
        life-step --random 1x1000001 --scale 1 -o a.png
    "
    ));
}

#[test]
fn each_program_advises_only_flags_that_it_has() {
    let shell = Shell::new();
    for (program, flags) in ["life-step", "gol"].map(|p| (p, shell.output(&format!("{p} --help"))))
    {
        let mut advised = 0;
        for script in [
            "printf '' | P -",
            "printf 'ab\nba' | P -",
            "printf 'OO\nOOO' | P -",
            "P glider.rle --rule B0/S",
            "printf 'x = 3, y = 1, rule = B3/S23:P2,2\n3o!' | P -",
            "printf 'x = 1, y = 1, rule = B3/S23:T0,5\no!' | P -",
        ] {
            let (code, _, errors) = shell.run(&script.replace("P ", &format!("{program} ")));
            assert_ne!(code, 0, "{script}");
            assert!(program == "life-step" || !errors.contains("life-step"), "{errors}");
            for flag in errors.split('`').filter(|part| part.starts_with("--")) {
                assert!(flags.contains(flag.split(' ').next().unwrap()), "{errors}");
                advised += 1;
            }
        }
        assert!(advised >= 4, "{program}");
    }
}

#[test]
fn a_mistyped_flag_gets_a_tip() {
    let (code, _, errors) = Shell::new().run("life-step --chek a.txt");
    assert!(code == 2 && errors.contains("a similar argument exists: '--check'"), "{errors}");
}

#[test]
fn spaceships_are_blamed_for_a_missing_cycle_only_if_they_are_the_cause() {
    let shell = Shell::new();
    for (arguments, has_ships) in [
        ("--pattern diehard -n 50", false),
        ("--pattern pulsar -n 2", false),
        ("--pattern glider -n 3", false),
        ("--pattern r-pentomino", true),
        ("gun.txt --edges open", true),
    ] {
        let (code, _, errors) = shell.run(&format!("life-step --find-cycle {arguments}"));
        assert_eq!(code, 3, "{arguments}");
        assert_eq!(errors.contains("gliders"), has_ships, "{arguments}: {errors}");
        assert_eq!(errors.contains("a larger -n"), !has_ships, "{arguments}: {errors}");
    }
}

#[test]
fn bad_usage() {
    let shell = Shell::new();
    let scripts = "life-step kata.txt out.txt; life-step -n -1; life-step -n 2^64; life-step -n 1.5; life-step -j 0
        life-step --every 0; life-step --every 2 glider.rle --to mc; life-step --every 2 --to png; life-step --scale 2
        life-step --fps 2 --to png; life-step --fps 999 --to gif; life-step --stats -o a.rle; life-step --stats --to rle
        life-step --find-cycle --every 2; life-step --check -; life-step --check a --explain; life-step --seed 1
        life-step --density 1; life-step --random 2x2 kata.txt; life-step --random 0x2; life-step --pad 1 --size 9x9
        life-step --pad 1 --edges open; life-step --rule B3/S23:T9,0; life-step --max-memory 5; life-step --to jpg
        gol random 0; gol random 5 -1; gol random 5 5 5 1.5; gol random 5 5 5 0.5 0; gol --fps nan; gol --seed 1
        gol random 5 5 5 --generations 5; gol kata.txt random";
    assert_snapshot!(
        scripts.split([';', '\n']).map(|script| first_line(&shell, script, 2)).collect::<String>()
    );
}
