//! `--every`, `--stats`, `--find-cycle` and `--check`.

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
fn every_and_stats() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf 'Generation 4:\n...\n***\n...\n' | life-step -n 3 --every 2
        printf '...\nooo\n...\n' | life-step --every 1
        life-step -n 0 --every 5 --stats kata.txt
        for n in 0 30 100 1000; do life-step -n $n --stats gun.txt | tail -n 1; done
    "
    ));
}

#[test]
#[cfg(unix)]
fn a_population_past_64_bits_is_exact() {
    let script = r"{ printf '[M2]\n$.**$.**$\n'; for l in $(seq 4 43); do n=$((l-3)); echo $l $n $n $n $n; done; } | life-step --stats";
    let blocks = 1_u128 << 80;
    assert_eq!(Shell::new().output(script), format!("generation,population\n1,{}\n", 4 * blocks));
}

#[test]
fn cycles() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step --find-cycle gun.txt -n 149
        life-step --find-cycle gun.txt -n 148
        life-step --find-cycle gun.txt --edges wrap
        life-step --find-cycle gun.txt --edges open -n 1000
        life-step --find-cycle kata.txt
        life-step --find-cycle glider.rle
        life-step --find-cycle glider.rle --size 100x101 --edges wrap
        printf 'bo2bo$o$o3bo$4o!' | life-step --find-cycle
    "
    ));
}

#[test]
fn right_answers_in_every_format() {
    let shell = Shell::new();
    for start in ["gun.txt", "glider.rle", "kata.txt --edges wrap"] {
        for to in life_step::Format::ALL {
            let report = shell.output(&format!(
                "life-step -q -n 7 {start} --to {to} | life-step -n 7 {start} --check -"
            ));
            assert!(report.starts_with("<stdin> is right") && report.lines().count() == 1);
        }
    }
}

/// The extension of each answer in `fixtures/answers/` is its verdict.
#[test]
fn answers_as_real_programs_print_them() {
    let shell = Shell::new();
    let mut judged = 0;
    for entry in std::fs::read_dir(shell.path("fixtures/answers")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let (name, verdict) = file.split_once('.').unwrap();
        if verdict != "task" {
            let answer = format!("fixtures/answers/{file}");
            let (_, report, _) =
                shell.run(&format!("life-step fixtures/answers/{name}.task --check {answer}"));
            assert!(report.starts_with(&format!("{answer} is {verdict}")), "{report}");
            judged += 1;
        }
    }
    assert!(judged > 0);
}

#[test]
#[cfg(unix)]
fn wrong_answers() {
    assert_snapshot!(Shell::new().transcript(r"
        printf '....\n***.\n....\n' > in.txt
        printf '.*..\n.*..\n.*..\n' | life-step in.txt --check -
        printf '....\n.*..\n....\n' | life-step in.txt --check -
        printf '....\n***.\n....\n' | life-step in.txt --check -
        printf '.**.\n*.*.\n....\n' | life-step in.txt --check -
        printf '***.\n....\n....\n' > top.txt; life-step top.txt --edges wrap | life-step top.txt --check -
        life-step -n 2 glider.rle | life-step glider.rle --check -
        printf '...\n...\n...\n...\n' | life-step in.txt --check -
        printf 'Generation 0:\n.*..\n.*..\n.*..\n' | life-step in.txt --check -
        life-step kata.txt | sed s/2:/1:/ | life-step kata.txt --check -
        life-step -n 0 glider.rle -q --to life106 > glider.lif; life-step -n 4 glider.lif --check glider.lif
        printf '#Life 1.06\n0 0\n0 1\n0 2\n' | life-step in.txt --check -
        printf '.*..\n.*.\n.*..\n' | life-step in.txt --check -
        life-step in.txt --check missing.txt
    "));
}

#[test]
#[cfg(unix)]
fn a_class() {
    assert_snapshot!(Shell::new().transcript(r"
        printf '....\n***.\n....\n' > in.txt; mkdir answers none; life-step in.txt > answers/ada.txt
        { echo 'Next generation:'; life-step in.txt; echo Done.; } > 'answers/b, c.txt'
        life-step in.txt --check answers
        cp in.txt answers/=1+1.txt; : > answers/empty.txt; echo 'I gave up' > answers/note.txt; : > answers/.hidden; : > answers/desktop.ini; mkdir answers/eve
        life-step in.txt --check answers
        life-step in.txt --check answers/ --stats
        life-step in.txt --check answers/ada.txt --stats
        life-step in.txt --check answers/*
        life-step in.txt --check none
        mkdir -p export/ada/src export/bob/.git export/__MACOSX; : > export/bob/.git/HEAD; : > export/__MACOSX/ada; cp answers/ada.txt export/ada/src; cp in.txt export/ada
        life-step in.txt --check export --stats -o export/ada/marks.csv; life-step in.txt --check export --stats -o export/ada/marks.csv; cut -d, -f1-3 export/ada/marks.csv
        life-step in.txt --check export -o export/ada/src/ada.txt
        life-step in.txt --check export -o export/bob/.git/HEAD
        mv export/ada/marks.csv export/bob; life-step in.txt --check export | tail -n 2
    "));
}

#[test]
fn the_explanation_of_a_step() {
    assert_snapshot!(Shell::new().transcript(
        r"
        printf '....\n***.\n....\n' | life-step --explain
        printf '***.\n....\n....\n' | life-step --explain --edges wrap --rule B36/S23 -n 2
        life-step --explain glider.rle
        life-step --explain --random 201x5
    "
    ));
}

#[test]
#[cfg(unix)]
fn an_answer_that_goes_on_for_ever_is_judged_on_the_generation_that_was_asked_for() {
    let script = "life-step gun.txt -n 1e12 --every 1 | life-step gun.txt -n 40 --check -";
    let report = "<stdin> is right: it is generation 40 (the other generations were passed over)\n";
    assert_eq!(Shell::new().output(script), report);
}

#[test]
fn an_answer_that_is_a_picture_is_named_as_one() {
    let shell = Shell::new();
    shell.output("life-step kata.txt -o a.png");
    let (code, output, _) = shell.run("life-step kata.txt --check a.png --stats");
    assert_eq!(code, 3);
    assert!(output.contains("a.png,unreadable,,this PNG file is not a board"), "{output}");
}
