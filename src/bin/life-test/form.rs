//! Compares the text of a right answer with the text that was expected, since writing the format
//! is half of the kata.

use crate::report::excerpt;

/// Describes the first line in which `output` differs from `expected`, or returns `None` if there
/// is none. The kind of line end does not count, and nor does a missing last one.
pub fn difference(output: &[u8], expected: &str) -> Option<String> {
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
        return match (printed.map(excerpt), expected.map(excerpt)) {
            (None, None) => None,
            (None, Some(expected)) => {
                Some(format!("line {number} is missing, and should be `{expected}`"))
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
