//! Both binaries in a real pseudo-terminal.

use std::io::{BufReader, Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use insta::assert_snapshot;
use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::shell::Shell;

/// The player draws each frame between these two.
const BEGIN_FRAME: &[u8; 8] = b"\x1b[?2026h";
const END_FRAME: &[u8; 8] = b"\x1b[?2026l";

const ESCAPE: &str = "\x1b";
const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";

/// Only a test that fails waits this long, so it allows for a very busy machine.
const TIMEOUT: Duration = Duration::from_secs(30);

struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    bytes: Receiver<u8>,
    emulator: vt100::Parser,
    shell: Shell,
}

fn emulator(rows: u16, columns: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

fn pty_size(rows: u16, columns: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

/// Reads on a thread, since a channel can be waited for with a timeout, and a terminal cannot.
fn bytes_of(output: Box<dyn Read + Send>) -> Receiver<u8> {
    let (sender, receiver) = channel();
    let bytes = BufReader::new(output).bytes();
    std::thread::spawn(move || bytes.map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
    receiver
}

impl Terminal {
    /// Once the script ends, the terminal shows its exit code and whether its modes were restored.
    fn run(rows: u16, columns: u16, script: &str) -> Self {
        let script = format!(
            r#"modes=$(stty -g)
            {script}
            code=$?
            [ "$modes" = "$(stty -g)" ] && echo "restored, exit $code."
            read"#
        );
        let shell = Shell::new();
        let mut command = CommandBuilder::new("bash");
        command.args(["-c", &script]);
        command.cwd(shell.path(""));
        command.env("PATH", crate::shell::search_path());
        command.env("TERM", "xterm");

        let pair = native_pty_system().openpty(pty_size(rows, columns)).unwrap();
        pair.slave.spawn_command(command).unwrap();
        let bytes = bytes_of(pair.master.try_clone_reader().unwrap());
        let keyboard = pair.master.take_writer().unwrap();
        Self { pty: pair.master, keyboard, bytes, emulator: emulator(rows, columns), shell }
    }

    fn resize(&mut self, rows: u16, columns: u16) {
        self.emulator = emulator(rows, columns);
        self.pty.resize(pty_size(rows, columns)).unwrap();
    }

    /// Gives the screen once it shows `text`. It never stops in the middle of a frame.
    fn wait_for(&mut self, text: &str) -> String {
        let mut received = Vec::new();
        let mut is_in_frame = false;
        loop {
            let screen = self.emulator.screen().contents();
            if !is_in_frame && screen.contains(text) {
                return screen.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
            }
            let Ok(byte) = self.bytes.recv_timeout(TIMEOUT) else {
                panic!("no `{text}` in\n{screen}");
            };
            self.emulator.process(&[byte]);
            received.push(byte);
            if received.ends_with(BEGIN_FRAME) {
                is_in_frame = true;
            } else if received.ends_with(END_FRAME) {
                is_in_frame = false;
            }
        }
    }

    fn press(&mut self, keys: &str, expected: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_for(expected)
    }

    fn assert_restored(&mut self, code: i32) -> String {
        let contents = self.wait_for(&format!("restored, exit {code}."));
        assert!(!self.emulator.screen().alternate_screen());
        assert!(!self.emulator.screen().hide_cursor());
        contents
    }
}

#[test]
fn the_keys_work_with_the_board_on_standard_input() {
    let mut terminal = Terminal::run(8, 100, "life-step -n 0 kata.txt | gol - --fps 0.01");
    let first = terminal.wait_for("q quit");
    terminal.press("+", "0.02 fps");
    terminal.press(" ", "paused");
    let second = terminal.press("n", "generation 2  population 4");
    terminal.press("+++++ ", "0.64 fps");
    terminal.press("-", "0.32 fps");
    terminal.press("++++++", "generation 9");
    terminal.press("q", "restored");
    assert_eq!(terminal.assert_restored(0), "restored, exit 0.\n");
    assert_snapshot!(format!("{first}\n{second}"));
}

#[test]
fn small_windows_get_half_blocks_dots_and_panning() {
    let mut terminal = Terminal::run(24, 80, "gol --fps 0.01");
    let whole = terminal.wait_for("q quit");
    terminal.resize(7, 44);
    let zoomed_out = terminal.wait_for("pop 36");
    let panned = terminal.press(&format!("ii{}{LEFT} ", UP.repeat(20)), "paused");
    assert_snapshot!(format!("{whole}\n{zoomed_out}\n{panned}"));
}

#[test]
fn every_way_out_restores_the_terminal() {
    for key in [ESCAPE, CTRL_C] {
        let mut terminal = Terminal::run(24, 80, "gol random --seed 5");
        terminal.wait_for("seed 5");
        terminal.press(key, "restored");
        terminal.assert_restored(0);
    }
    let mut terminal = Terminal::run(24, 80, "bash -c 'echo $$ > pid; exec gol'");
    terminal.wait_for("population");
    terminal.shell.output("kill -TERM $(cat pid)");
    terminal.assert_restored(143);
}

#[test]
fn the_last_board_stays() {
    let screen = Terminal::run(24, 80, "gol kata.txt --generations 1").assert_restored(0);
    assert_eq!(
        screen,
        "........\n...**...\n...**...\n........\ngeneration 2  population 4\nrestored, exit 0.\n"
    );
}

#[test]
fn the_filter_neither_waits_for_a_terminal_nor_sends_it_pictures() {
    let screen = Terminal::run(30, 80, "life-step").assert_restored(2);
    assert!(screen.contains("Usage: life-step"), "{screen}");
    let screen = Terminal::run(30, 80, "life-step kata.txt --to png").assert_restored(2);
    assert!(screen.contains("a picture is not text"), "{screen}");
}

#[test]
fn a_long_run_shows_progress() {
    let script = "life-step --random 999x999 --seed 1 --rule seeds --edges wrap -n 1e12";
    let mut terminal = Terminal::run(24, 80, script);
    let screen = terminal.wait_for(" left");
    terminal.keyboard.write_all(CTRL_C.as_bytes()).unwrap();

    let words: Vec<&str> = screen.split_whitespace().collect();
    let [_bar, "0%", steps, "steps,", ..] = words[..] else { panic!("{screen}") };
    assert_ne!(steps, "0");
}

#[test]
fn one_fate_is_told_in_words_and_several_in_a_table() {
    let script = "life-step --identify glider.rle; echo 'b2o$2o$bo!' | life-step --identify
        life-step --identify gun.txt --edges open; life-step --identify gun.txt -n 9
        life-step --identify kata.txt glider.rle";
    assert_snapshot!(Terminal::run(30, 80, script).assert_restored(0));
}

#[test]
fn the_view_follows_a_pattern_at_any_speed_until_it_is_panned() {
    let mut terminal = Terminal::run(24, 120, "gol --pattern glider -n 2^40 --fps 1e12");
    let last = terminal.assert_restored(0);
    assert_eq!(last.matches(" o").count(), 5, "{last}");
    assert!(last.contains("generation 1099511627776  population 5"), "{last}");

    let mut terminal = Terminal::run(24, 120, "gol --pattern glider -n 400 --fps 0.01");
    terminal.wait_for("1:1 at 1,1");
    terminal.press("?", "zoom out");
    terminal.press(UP, "at -1,1");
    let last = terminal.press(&"+".repeat(20), "restored");
    assert!(!last.contains(" o"), "{last}");
}

#[test]
fn a_vast_pattern_starts_zoomed_out() {
    let script = "life-step --pattern block --place glider.rle@1e9,1e9 | gol - --fps 0.01";
    let screen = Terminal::run(24, 120, script).wait_for("1:16777216 at 500000001,500000001");
    let dotted: Vec<_> = screen.lines().enumerate().filter(|(_, line)| !line.is_ascii()).collect();
    // A billion rows are 60 dots at that scale, and a line has four.
    assert_eq!(dotted.last().unwrap().0 - dotted[0].0, 15, "{screen}");
}

#[test]
fn wide_characters_take_two_columns() {
    let script = "gol --random 4x41 --seed 1 --fps 0.01 --chars ⬜⬛";
    let screen = Terminal::run(24, 80, script).wait_for("? keys");
    assert!(!screen.contains('⬜'), "{screen}");
}

#[test]
fn an_unknown_key_stops_nothing() {
    // Keypad 5, and Alt with a bracket.
    for key in ["\x1b[E", "\x1b["] {
        let mut terminal = Terminal::run(24, 80, "gol -n 30 --fps 50");
        terminal.wait_for("population");
        terminal.press(key, "restored, exit 0.");
    }

    // Nor does a whole sequence take the next key with it.
    let mut terminal = Terminal::run(24, 80, "gol --fps 10");
    terminal.wait_for("generation 1 ");
    terminal.press("\x1b[E", "generation 9 ");
    terminal.press("q", "restored, exit 0.");
}

#[test]
fn a_suspended_job_gives_the_terminal_back() {
    // By itself, and under a script, which stops too.
    for job in ["gol", "bash -c 'gol; exit'"] {
        let script =
            format!(r#"set -m; {job}; [ "$modes" = "$(stty -g)" ] && echo suspended; read; fg"#);
        let mut terminal = Terminal::run(24, 80, &script);
        terminal.wait_for("population");
        terminal.press(CTRL_Z, "suspended");
        assert!(!terminal.emulator.screen().alternate_screen());
        terminal.press("\n", "population");
        terminal.press("q", "restored");
        terminal.assert_restored(0);
    }
}

#[test]
fn a_job_that_nothing_could_resume_is_not_suspended() {
    let mut terminal = Terminal::run(24, 80, "gol -n 20 --fps 20");
    terminal.wait_for("population");
    terminal.press(CTRL_Z, "restored, exit 0.");
}

#[test]
fn a_job_in_the_background_can_be_ended() {
    Terminal::run(24, 80, "timeout 0.2 gol").assert_restored(124);
    Terminal::run(24, 80, "set -m; gol & sleep 0.2; kill $!; wait -f $!").assert_restored(143);

    let stopped = "set -m; bash -c 'echo $$ > pid; exec gol'; stty $modes; kill %1
        while kill -0 $(cat pid) 2>&-; do sleep 0.1; done";
    let mut terminal = Terminal::run(24, 80, stopped);
    terminal.wait_for("population");
    terminal.shell.output("kill -STOP $(cat pid)");
    terminal.assert_restored(0);
}

#[test]
fn a_dumb_terminal_gets_plain_frames() {
    let screen = Terminal::run(24, 80, "TERM=dumb gol kata.txt -n 1").assert_restored(0);
    assert_eq!(screen.matches("...**...").count(), 3, "{screen}");
}
