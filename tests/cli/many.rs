//! Many boards in one input give what each gives alone, in order, on any number of threads.

use std::fs;

use crate::shell::Shell;

/// Returns kata boards of diehards in five sizes. Each starts at another generation, so the order of
/// the results can be checked.
fn diehards(generations: std::ops::Range<u64>) -> String {
    let board = |generation: u64| {
        let margin = ".".repeat(generation as usize % 5);
        let rows = ["......*.", "**......", ".*...***"].map(|row| format!("{row}{margin}\n"));
        format!("Generation {generation}:\n3 {}\n{}", 8 + margin.len(), rows.concat())
    };
    generations.map(board).collect()
}

/// A diehard has two cells left after 129 steps.
fn rows_of_stats(generations: std::ops::Range<u64>) -> String {
    let rows: String = generations.map(|start| format!("{},2\n", start + 129)).collect();
    format!("generation,population\n{rows}")
}

#[test]
fn the_results_keep_their_order() {
    let shell = Shell::new();
    fs::write(shell.path("a"), diehards(0..3000)).unwrap();
    for start in ["life-step a -j 1", "life-step a", "cat a | life-step"] {
        let output = shell.output(&format!("{start} --edges open -n 129 --stats"));
        assert!(output == rows_of_stats(0..3000), "{start}");
    }
    let boards = |threads| shell.output(&format!("life-step a --edges open -n 50 -j {threads}"));
    assert!(boards(1) == boards(8));
}

#[test]
fn a_failure_comes_after_the_results_before_it_and_ends_the_run() {
    let shell = Shell::new();
    let too_old = format!("Generation {}:\n1 1\n*\n", u64::MAX);
    for (bad, cause) in [(&*too_old, "counter"), ("Generation 1:\n2 2\n**\n*?\n", "`?`")] {
        fs::write(shell.path("a"), diehards(0..2000) + bad + &diehards(0..2000)).unwrap();
        let (code, output, errors) = shell.run("life-step a --edges open -n 129 --stats");
        assert!(
            code == 1 && errors.matches("error").count() == 1 && errors.contains(cause),
            "{errors}"
        );
        assert!(output == rows_of_stats(0..2000));
    }
}

#[test]
fn a_search_skips_the_same_boards_on_any_number_of_threads() {
    let shell = Shell::new();
    let b0 = "x = 1, y = 1, rule = B0/S\no!\n";
    fs::write(shell.path("b0.rle"), b0).unwrap();
    let files = "glider.rle b0.rle kata.txt missing ".repeat(50);
    let run = |threads| {
        shell.run(&format!("life-step --identify {files} --columns board,kind -j {threads}"))
    };
    let (code, table, errors) = run(1);
    assert_eq!(
        table,
        format!("board,kind\n{}", "glider.rle,spaceship\nkata.txt,still\n".repeat(50))
    );
    assert_eq!((code, errors.matches("error: ").count()), (1, 100));
    assert_eq!(run(8), (code, table, errors));
}

#[test]
fn boards_that_write_more_than_a_chunk_holds_lose_nothing() {
    let shell = Shell::new();
    let bytes = |threads| {
        shell.output(&format!(
            "life-step --random 800x800 --seed 1..80 --to csv -j {threads} | cksum"
        ))
    };
    assert_eq!(bytes(1), bytes(2));
}

#[test]
#[cfg(unix)]
fn a_failure_does_not_wait_for_a_later_board() {
    let shell = Shell::new();
    let block = |generation| format!("Generation {generation}:\n4 4\n**..\n**..\n....\n....\n");
    fs::write(shell.path("a"), [0, 0, u64::MAX].map(block).concat()).unwrap();
    shell.output("life-step --random 200x200 --seed 1 >> a");
    let (code, output, _) =
        shell.run("timeout 60 life-step a --bare -n 1e12 --rule B34/S34 --edges wrap");
    assert_eq!((code, output), (1, block(1_000_000_000_000).repeat(2)));
}

#[test]
#[cfg(unix)]
fn a_series_of_rle_is_read_as_kata_boards_are() {
    let shell = Shell::new();
    let soups = "life-step --random 9x9 --edges wrap --rule B36/S23 --seed 1..30";
    shell.output(&format!("{soups} -n 3 -o soups.rle"));
    for task in ["--to kata", "--stats", "--to rle"] {
        let through_rle = shell.output(&format!("cat soups.rle | life-step -q -n 4 {task}"));
        assert_eq!(through_rle, shell.output(&format!("{soups} -n 7 {task}")));
    }
    let rows = shell.output("life-step glider.rle -n 3 --every 1 | life-step --identify");
    assert_eq!(rows.matches("glider").count(), 4);
    let (code, output, errors) = shell.run("life-step soups.rle --to json");
    assert!(code == 0 && errors.contains("only the first pattern is used"), "{errors}");
    assert_eq!(output, shell.output(&format!("{} -n 4 --to json", soups.replace("1..30", "1"))));
}
