//! Compares the text of a right answer with the text that was expected, since writing the format
//! is half of the kata.

use crate::quote::excerpt;

/// Of a long line, this many characters are shown on each side of the first one that differs.
const CONTEXT: usize = 30;

/// Describes the first line in which `output` differs from `expected`, or returns `None` if there
/// is none. The kind of line end does not count, and nor does a missing last one.
pub fn difference(output: &[u8], expected: &str) -> Option<String> {
    if output.starts_with("\u{feff}".as_bytes()) {
        return Some("it starts with a byte-order mark".to_owned());
    }
    let [output, expected] = [&String::from_utf8_lossy(output), expected]
        .map(|text| text.replace("\r\n", "\n").replace('\r', "\n"));
    let (mut printed, mut expected) = (output.lines(), expected.lines());
    let mut number = 0;
    loop {
        number += 1;
        let (printed, expected) = (printed.next(), expected.next());
        if printed.is_some() && printed == expected {
            continue;
        }
        let pairs = printed.unwrap_or_default().chars().zip(expected.unwrap_or_default().chars());
        let column = pairs.take_while(|(one, other)| one == other).count();
        let around = |line| excerpt(line, column.saturating_sub(CONTEXT)..column + CONTEXT);
        let (printed, expected) = (printed.map(around), expected.map(around));
        return match (printed, expected) {
            (None, None) => None,
            (None, Some(expected)) => {
                Some(format!("line {number} is missing, and should be `{expected}`"))
            }
            (Some(printed), None) if printed.is_empty() => {
                Some(format!("line {number} is blank, and should not be there"))
            }
            (Some(printed), None) => {
                Some(format!("line {number}, `{printed}`, should not be there"))
            }
            (Some(printed), Some(expected)) => {
                Some(format!("line {number} is `{printed}`, but should be `{expected}`"))
            }
        };
    }
}
