//! Boards as people save them, and `--chars`.

use std::fs;

use insta::assert_snapshot;

use crate::shell::Shell;

/// Each `.in` has an `.out`, the result of one step, or a `.says`. That has a part of its refusal,
/// or several with `|` between them, of which one must be there.
#[test]
fn every_saved_board_is_read_right_or_refused() {
    let shell = Shell::new();
    let mut boards = 0;
    for entry in fs::read_dir(shell.path("fixtures/saved")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(stem) = name.strip_suffix(".in") else { continue };
        let stem = format!("fixtures/saved/{stem}");
        let (code, output, errors) = shell.run(&format!("life-step < {stem}.in"));
        if shell.path(&format!("{stem}.out")).exists() {
            assert_eq!(
                (code, output, errors),
                (0, shell.read(&format!("{stem}.out")), String::new()),
                "{stem}"
            );
        } else {
            let parts = shell.read(&format!("{stem}.says"));
            assert!(parts.trim().split('|').any(|part| errors.contains(part)), "{stem}: {errors}");
            assert_eq!(code, 1, "{stem}");
        }
        boards += 1;
    }
    assert!(boards >= 60);
}

#[test]
#[cfg(unix)]
fn chosen_characters() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step fixtures/saved/two-letters.in
        life-step fixtures/saved/two-letters.in --chars XO
        life-step kata.txt --to grid --chars -█
        life-step kata.txt --chars 01 | cmp - kata-next.txt
        life-step fixtures/saved/two-letters.in --chars XO --check <(printf 'XXX\nOOO\nXXX')
        printf ' *\n  *\n***\n' | life-step -n 0 --chars ' *' | tr ' ' _
        printf 'aba\naba\naba\n' | gol - --chars ab --generations 1
        life-step kata.txt --chars 00
    "
    ));
}

#[test]
#[cfg(unix)]
fn doubts_and_other_kinds_of_file() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf '  *\n  *\n  *\n' | life-step
        printf '# Generation 4\n.*\n' | life-step
        for name in bitmap coordinates data-frame three-numbers; do life-step < fixtures/saved/$name.in; done
        printf '[[0,1],\n [1]]' | life-step
        printf '[[0,1],\n [1,' | life-step
        printf '0,1,0\n0,yes,0' | life-step
        life-step kata.txt --to csv -o a.csv; life-step a.csv -o a.csv; life-step a.csv --to json
    "
    ));
}

#[test]
fn a_warning_where_golly_would_split_a_line() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf 'x = 0, y = 0\no19997bo!' | life-step -n 0 --to cells > /dev/null
        printf 'x = 0, y = 0\no19998bo!' | life-step -n 0 --to cells > /dev/null
    "
    ));
}
