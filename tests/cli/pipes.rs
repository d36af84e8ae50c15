//! In a pipeline, nothing is held back and nothing goes on for ever.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::shell::Shell;

/// A program at both ends of the filter.
struct Conversation {
    child: Child,
    lines: Receiver<String>,
    _shell: Shell,
}

impl Conversation {
    fn with(script: &str) -> Self {
        let shell = Shell::new();
        let mut command = shell.command(script);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, _shell: shell }
    }

    /// Writes `text`, and waits for the lines of `reply`.
    #[track_caller]
    fn ask(&mut self, text: &str, reply: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        for expected in reply.lines() {
            assert_eq!(
                self.lines.recv_timeout(Duration::from_secs(30)).as_deref(),
                Ok(expected),
                "{text}"
            );
        }
    }

    /// The exit code, and standard error.
    fn end(self) -> (i32, String) {
        let ended = self.child.wait_with_output().unwrap();
        (ended.status.code().unwrap(), String::from_utf8(ended.stderr).unwrap())
    }
}

#[test]
fn each_board_is_answered_before_the_next_is_written() {
    let mut filter = Conversation::with("life-step | life-step -n 0");
    for _ in 0..20 {
        filter.ask("Generation 1:\n3 3\n...\n***\n...\n", "Generation 2:\n3 3\n.*.\n.*.\n.*.");
        filter.ask("\nGeneration 4:\r\n2 2\r\n**\r\n**\r\n\r\n", "Generation 5:\n2 2\n**\n**");
        filter.ask("# a note\nGeneration 0:\n1 3\n***\n", "Generation 1:\n1 3\n.*.");
        // Only the start of the next board shows that a board in another form has ended.
        filter.ask(
            "Gen 0\n1 1\n*\nGeneration 7:\n1 2\n..\n",
            "Generation 1:\n1 1\n.\nGeneration 8:\n1 2\n..",
        );
    }
    filter.ask("// the end\n", "");
    assert_eq!(filter.end(), (0, String::new()));

    let mut counter = Conversation::with("life-step --stats");
    counter.ask("Generation 1:\n1 3\n***\n", "generation,population\n2,1");
    counter.ask("Generation 5:\n1 3\n...\n", "6,0");
    assert_eq!(counter.end(), (0, String::new()));
}

#[test]
fn a_row_too_many_is_an_error_however_late_it_comes() {
    let mut filter = Conversation::with("life-step");
    filter.ask("Generation 1:\n1 3\n...\n", "Generation 2:\n1 3\n...");
    filter.ask("...\n", "");
    let (code, errors) = filter.end();
    assert!(
        code == 1 && errors.contains("too many rows") && errors.contains("<stdin>:4:1"),
        "{errors}"
    );

    // With one of these titles, the reader's first buffer ends just before the extra row.
    let shell = Shell::new();
    for title in 4050..4080 {
        std::fs::write(
            shell.path("a"),
            format!("{}\nGeneration 1:\n1 3\n...\n...\n", "T".repeat(title)),
        )
        .unwrap();
        let (code, output, _) = shell.run("life-step a || life-step < a");
        assert_eq!((code, output.as_str()), (1, ""));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success_for_every_writer() {
    let shell = Shell::new();
    let formats = "kata grid rle cells life105 life106 mc csv json png gif".split(' ');
    for flags in formats.map(|to| format!("--to {to}")).chain(["--stats --every 1 -n 1e9".into()]) {
        let script = format!("life-step --random 1500x1500 --seed 1 {flags} | head -c 1 | wc -c");
        assert_eq!(shell.output(&script).trim(), "1", "{flags}");
    }
}

#[test]
fn a_file_that_is_added_to_is_read_as_it_was() {
    let shell = Shell::new();
    let [start, next] = ["kata.txt", "kata-next.txt"].map(|name| shell.read(name).repeat(9000));
    for input in ["a", "< a"] {
        std::fs::write(shell.path("a"), &start).unwrap();
        shell.output(&format!("ulimit -f 9000; life-step {input} >> a"));
        assert!(shell.read("a") == start.clone() + &next);
    }
}

#[test]
fn the_boards_of_a_run_are_counted_one_by_one() {
    let shell = Shell::new();
    let count =
        |start: &str| shell.output(&format!("{start} -n 60 --every 30 | life-step -n 0 --stats"));
    assert_eq!(count("life-step gun.txt --to kata"), "generation,population\n0,36\n30,41\n60,46\n");
    // These formats hold no generation.
    let sized_grid = "life-step -n 0 gun.txt --to kata | tail -n +2 | life-step";
    for start in ["life-step gun.txt", "life-step gun.txt --to csv", sized_grid] {
        assert_eq!(count(start), "generation,population\n0,36\n0,41\n0,46\n", "{start}");
    }
    let two_grids = r"printf '..\n**\n\n**\n..' | life-step -n 0 --stats";
    assert_eq!(shell.output(two_grids), "generation,population\n0,2\n0,2\n");
    // This could also be one grid with a blank line after each row.
    assert_eq!(shell.run(r"printf '**\n\n**\n\n**' | life-step -n 0 --stats").0, 1);
    let sized_then_not = r"printf '1 3\n...\n\n**\n**\n\n**\n**\n' | life-step -n 0 --stats";
    assert_eq!(shell.output(sized_then_not), "generation,population\n0,0\n0,4\n0,4\n");
    assert_eq!(shell.run("printf '**\n**\n\n**\n' | life-step --stats").0, 1);
}

#[test]
#[cfg(target_os = "linux")]
fn as_many_threads_start_as_j_allows_but_no_more_than_there_are_cores() {
    let shell = Shell::new();
    let board = shell.output("life-step --random 3000x3000 --seed 1 | tee a");
    let reply = shell.output("life-step a -n 70 --stats");
    let cores = std::thread::available_parallelism().unwrap().get();
    for limit in [1, 256] {
        let mut filter = Conversation::with(&format!("exec life-step -n 70 --stats -j {limit}"));
        filter.ask(&board, &reply);
        let threads = std::fs::read_dir(format!("/proc/{}/task", filter.child.id())).unwrap();
        assert_eq!(threads.count(), cores.min(limit), "-j {limit}");
        assert_eq!(filter.end(), (0, String::new()));
    }
}

#[test]
fn the_input_is_opened_before_the_output() {
    let shell = Shell::new();
    // Opening a FIFO waits for its other end, so both sides must open the two in the same order.
    let script = "mkfifo in out; life-step in -o out &
        timeout 60 bash -c 'exec 3> in 4< out; cat kata.txt >&3; exec 3>&-; cat <&4'";
    assert_eq!(shell.output(script), shell.read("kata-next.txt"));
}

#[test]
fn no_board_is_lost_where_a_pipe_pauses() {
    let shell = Shell::new();
    for boards in ["--to grid", "--to kata | tr '*' O"] {
        shell.output(&format!("life-step --random 8x8 --seed 1..5000 {boards} > a"));
        let count = |input| shell.output(&format!("{input} | life-step -q --stats"));
        assert_eq!(count("gzip < a").lines().count(), 5001);
        assert!(count("gzip < a") == count("cat a"), "{boards}");
    }
}

#[test]
fn the_rows_of_files_do_not_wait_for_a_later_pipe() {
    let mut identifier = Conversation::with("life-step --identify kata.txt kata.txt -");
    let header = "board,kind,lifespan,population,period,down,right,ships,apgcode,name\n";
    identifier.ask("", &(header.to_owned() + &"kata.txt,still,1,4,1,0,0,0,,\n".repeat(2)));
    identifier.ask("Gen 1\n1 1\n*\n", "");
    assert_eq!(identifier.end(), (0, String::new()));
}
