//! Both binaries in a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use insta::assert_snapshot;
use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::shell::Shell;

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

impl Terminal {
    /// Once the script ends, the terminal shows its exit code and whether its modes were restored.
    fn run(rows: u16, cols: u16, script: &str) -> Self {
        let (shell, mut command) = (Shell::new(), CommandBuilder::new("bash"));
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let script = format!(
            r#"modes=$(stty -g); {script}; code=$?; [ "$modes" = "$(stty -g)" ] && echo "restored, exit $code."; read"#
        );
        command.args(["-c", &script]);
        command.cwd(shell.path(""));
        command.env("PATH", Shell::search_path());
        command.env("TERM", "xterm");
        pair.slave.spawn_command(command).unwrap();
        let (screen, (sender, bytes)) =
            (std::io::BufReader::new(pair.master.try_clone_reader().unwrap()), channel());
        std::thread::spawn(move || {
            screen.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { pty: pair.master, keyboard, bytes, emulator: emulator(rows, cols), shell }
    }

    /// Never stops in the middle of a frame.
    fn wait_for(&mut self, text: &str) -> String {
        let (mut recent, mut drawing) = ([0; 8], false);
        loop {
            let screen = self.emulator.screen().contents();
            if !drawing && screen.contains(text) {
                return screen.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
            }
            let byte = self.bytes.recv_timeout(Duration::from_secs(30));
            recent.rotate_left(1);
            recent[7] = byte.unwrap_or_else(|_| panic!("no `{text}` in\n{screen}"));
            self.emulator.process(&recent[7..]);
            drawing = &recent == b"\x1b[?2026h" || drawing && &recent != b"\x1b[?2026l";
        }
    }

    fn press(&mut self, keys: &str, expected: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_for(expected)
    }

    fn assert_restored(&mut self, code: i32) -> String {
        let contents = self.wait_for(&format!("restored, exit {code}."));
        assert!(
            !self.emulator.screen().alternate_screen() && !self.emulator.screen().hide_cursor()
        );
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
fn small_windows_get_half_blocks_and_panning() {
    let mut terminal = Terminal::run(24, 80, "gol --fps 0.01");
    let whole = terminal.wait_for("q quit");
    terminal.emulator = emulator(7, 44);
    terminal.pty.resize(PtySize { rows: 7, cols: 44, ..PtySize::default() }).unwrap();
    terminal.wait_for("pop 36");
    let panned = terminal.press(&("\x1b[A".repeat(20) + "\x1b[D "), "paused");
    assert_snapshot!(format!("{whole}\n{panned}"));
}

#[test]
fn every_way_out_restores_the_terminal() {
    for key in ["\x1b", "\x03"] {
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
    assert!(Terminal::run(30, 80, "life-step").assert_restored(2).contains("Usage: life-step"));
    assert!(
        Terminal::run(30, 80, "life-step kata.txt --to png")
            .assert_restored(2)
            .contains("a picture is not text")
    );
}

#[test]
fn a_long_run_shows_progress() {
    let mut terminal =
        Terminal::run(24, 80, "life-step --random 999x999 --rule seeds --edges wrap -n 1e12");
    assert!(terminal.wait_for(" left").contains("0%"));
    terminal.keyboard.write_all(b"\x03").unwrap();
}
