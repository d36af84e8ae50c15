//! PNG and GIF, decoded and compared with the board.

use std::fs::File;
use std::io::BufReader;

use crate::shell::Shell;

/// The middle pixel of each cell as `*` or `.`: index 0 is the paper.
fn cells(pixels: &[u8], width: usize, scale: usize) -> String {
    let cell = |&pixel: &u8| if pixel == 0 { '.' } else { '*' };
    let row = |line: &[u8]| {
        line.iter().skip(scale / 2).step_by(scale).map(cell).chain(['\n']).collect::<String>()
    };
    pixels.chunks(width).skip(scale / 2).step_by(scale).map(row).collect()
}

fn png(shell: &Shell, script: &str) -> (Vec<u8>, usize) {
    shell.output(&format!("{script} -o a.png"));
    let mut reader = png::Decoder::new(BufReader::new(File::open(shell.path("a.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (pixels, width as usize)
}

#[test]
fn a_png_shows_the_result() {
    let shell = Shell::new();
    for (flag, scale) in [("", 48), ("--scale 1", 1), ("--scale 7", 7)] {
        let (pixels, width) = png(&shell, &format!("life-step kata.txt {flag}"));
        assert_eq!(cells(&pixels, width, scale), "........\n...**...\n...**...\n........\n");
    }
}

#[test]
fn a_vast_pattern_is_shrunk_and_its_stream_of_gliders_still_shows() {
    let (pixels, width) = png(&Shell::new(), "life-step -n 2^40 --edges open gun.txt");
    assert!((1024..=2048).contains(&width));
    let inked = |(row, line): (usize, &[u8])| {
        line[row.saturating_sub(1)..width.min(row + 2)].iter().any(|&pixel| pixel > 0)
    };
    assert!(pixels.chunks(width).take(width - 2).enumerate().all(inked));
    assert!(pixels.iter().filter(|&&pixel| pixel > 0).count() < 3 * width);
}

/// Returns each frame as a viewer shows it, over the frames before it, at three pixels to a cell.
fn gif(shell: &Shell, script: &str) -> Vec<String> {
    let (screens, width) = screens(shell, &format!("{script} --scale 3"));
    screens.iter().map(|screen| cells(screen, width, 3).replace('\n', " ")).collect()
}

/// Returns the pixels that a player shows after each frame, and their width.
fn screens(shell: &Shell, script: &str) -> (Vec<Vec<u8>>, usize) {
    shell.output(&format!("{script} --fps 20 -o a.gif"));
    let mut decoder =
        gif::DecodeOptions::new().read_info(File::open(shell.path("a.gif")).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!((frame.delay, frame.dispose), (5, gif::DisposalMethod::Keep));
        for (line, row) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            let shown = &mut screen[row * width + usize::from(frame.left)..];
            for (shown, &pixel) in
                shown.iter_mut().zip(line).filter(|(_, pixel)| Some(**pixel) != frame.transparent)
            {
                *shown = pixel;
            }
        }
        frames.push(screen.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (frames, width)
}

#[test]
fn a_board_that_returns_to_its_start_is_drawn_for_one_period_unless_the_steps_are_given() {
    let shell = Shell::new();
    assert_eq!(gif(&shell, "life-step --pattern blinker"), ["... *** ... ", ".*. .*. .*. "]);
    for (flags, frames) in
        [("block", 1), ("block -n 2", 3), ("pulsar --every 2", 3), ("glider", 101)]
    {
        assert_eq!(gif(&shell, &format!("life-step --pattern {flags}")).len(), frames, "{flags}");
    }
    shell.output("life-step --pattern pulsar -o a.gif");
    assert!(shell.path("a.gif").metadata().unwrap().len() < 60_000);
}

#[test]
fn the_frames_of_a_gif_share_one_viewport() {
    let frames = gif(&Shell::new(), "life-step glider.rle -n 8 --every 4");
    assert_eq!(
        frames,
        [
            ".*... ..*.. ***.. ..... ..... ",
            "..... ..*.. ...*. .***. ..... ",
            "..... ..... ...*. ....* ..*** "
        ]
    );
}

#[test]
fn each_frame_of_a_zoomed_out_gif_is_the_picture_of_its_generation() {
    let shell = Shell::new();
    shell.output("life-step --pattern r-pentomino -o r.rle");
    let crop = "--crop=-1001,-1002,2100x2100";
    let (frames, _) = screens(&shell, &format!("life-step r.rle -n 1200 --every 150 {crop}"));
    for (steps, frame) in (0..).step_by(150).zip(frames) {
        let alone = format!("life-step r.rle -n {steps} | life-step -n 0 {crop}");
        assert!(screens(&shell, &alone).0 == [frame], "{steps}");
    }
}

#[test]
fn no_frame_is_so_short_that_browsers_would_slow_it() {
    let shell = Shell::new();
    shell.output("life-step kata.txt -n 1 --fps 100 -o a.gif");
    let file = File::open(shell.path("a.gif")).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    assert_eq!(decoder.read_next_frame().unwrap().unwrap().delay, 2);
}

#[test]
fn limits() {
    insta::assert_snapshot!(Shell::new().transcript(
        "
        life-step kata.txt --to gif --scale 9000
        life-step kata.txt --to png --scale 900000
        life-step kata.txt --to gif -n 1e9
    "
    ));
}
