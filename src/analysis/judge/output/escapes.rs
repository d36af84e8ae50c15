//! The escape codes with which a program animates and colours its boards.

use anstream::adapter::strip_str;

const ESCAPE: char = '\x1b';

/// Splits a line before each code that starts a new frame, and removes all escape codes.
pub fn frames(line: &str) -> Vec<String> {
    let codes = line.match_indices(ESCAPE).map(|(start, _)| start);
    let mut cuts = vec![0];
    cuts.extend(codes.filter(|start| starts_frame(&line[start + 1..])));
    cuts.push(line.len());
    cuts.windows(2).map(|cut| strip_str(&line[cut[0]..cut[1]]).to_string()).collect()
}

/// Whether the text after an escape character clears the screen, or moves the cursor back up.
fn starts_frame(code: &str) -> bool {
    match control_sequence(code) {
        Some((_, 'J' | 'A' | 'F', _)) => true,
        Some((position, 'H', _)) => matches!(position, "" | ";" | "0;0" | "1;1"),
        Some(_) => false,
        None => code.starts_with('c'),
    }
}

/// Splits a text such as `[1;31mtext` into the parameters, the command and the rest. Returns `None`
/// if the text starts with no such sequence.
fn control_sequence(code: &str) -> Option<(&str, char, &str)> {
    let code = code.strip_prefix('[')?;
    let (end, command) = code.char_indices().find(|(_, c)| !"0123456789;:?".contains(*c))?;
    Some((&code[..end], command, &code[end + command.len_utf8()..]))
}

/// Whether `character` appears in more than one colour in these lines.
pub fn has_several_colours<'a>(lines: impl Iterator<Item = &'a str>, character: char) -> bool {
    let mut colour = "";
    let mut first_colour = None;
    for mut text in lines.flat_map(|line| line.split(ESCAPE)) {
        if let Some((parameters, 'm', rest)) = control_sequence(text) {
            // `0` and no parameter at all both mean the default colour.
            (colour, text) = (parameters.trim_start_matches('0'), rest);
        }
        if text.contains(character) && *first_colour.get_or_insert(colour) != colour {
            return true;
        }
    }
    false
}
