//! The text after a pattern's `!`: remarks about that pattern, and perhaps the next pattern.
//!
//! The text is another pattern if it has a header, or if it is nothing but runs up to its own `!`.

use super::decoder::{could_continue_runs, could_start_runs};
use super::header::{is_header, size, starts_with_width};
use crate::error::Result;
use crate::format::comments::Comments;
use crate::format::text::{Line, Lines, clean};
use crate::limits;

/// What the lines that have been read so far end in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    Remarks,
    /// Lines that could be runs, from this index on.
    Runs(usize),
    /// A pattern whose header or runs start at this index.
    Pattern(usize),
}

/// Adds the remarks to `comments`. If another pattern follows, it is left in the input with its own
/// comments, and this returns the number of the line where its header or its runs start.
///
/// `after_end` is the rest of the line that has the `!`.
pub fn read(
    lines: &mut Lines<'_>,
    after_end: &str,
    comments: &mut Comments,
) -> Result<Option<u64>> {
    /// The rest of a longer line is not read again for each of its patterns, which would take
    /// quadratic time. It is cut into lines instead, at the cost of wrong line numbers in messages.
    const LONG_LINE: usize = 1 << 16;
    if !after_end.is_empty() {
        let end = if after_end.len() > LONG_LINE { "!\n" } else { "!" };
        lines.put_back(lines.number(), (after_end.replace('!', end) + "\n").as_bytes())?;
    }
    let (mut seen, mut index, mut remark_bytes) = (Seen::Remarks, 0, 0);
    let taken = lines.take_while(|bytes| {
        if matches!(seen, Seen::Pattern(_)) || remark_bytes > 2 * limits::COMMENT_BYTES {
            return false;
        }
        let line = clean(bytes, 1).unwrap_or_default();
        seen = follow(seen, Line::new(1, &line).text, index);
        if seen == Seen::Remarks {
            remark_bytes += bytes.len() + limits::IDLE_BYTES_OF_A_LINE as usize;
        }
        index += 1;
        true
    })?;
    let text = taken.text();
    let all = text.lines()?;
    let Seen::Pattern(start) = seen else {
        all.iter().try_for_each(|&line| comments.add_any(line, line.text))?;
        return lines.peek()?.map_or(Ok(None), |line| Err(Comments::too_many(line)));
    };
    // `cat` joins two lines if a file has no line end after its last remark.
    let lacks_header = !is_header(all[start].text);
    let is_joined = |text: &str| {
        let has_size = text.match_indices('x').any(|(at, _)| size(&text[at..]).is_ok());
        text.rfind("#CXRLE").is_some_and(|at| at > 0) || (lacks_header && has_size)
    };
    if let Some(line) = all[..start].iter().find(|line| is_joined(line.text)) {
        return Err(line
            .error("the header of the next pattern seems to start inside this remark")
            .advise("put a line end between the remark and the header"));
    }
    // The comments of a pattern stand above it.
    let own = all[..start].iter().take_while(|line| !line.text.starts_with('#')).count();
    all[..own].iter().try_for_each(|&line| comments.add_any(line, line.text))?;
    let length: usize = all[..own].iter().map(|line| line.whole.len() + 1).sum();
    lines.put_back(all[own].number, &text.text.as_bytes()[length..])?;
    Ok(Some(all[start].number))
}

/// Returns what has been seen after one more line, which has this index.
fn follow(seen: Seen, line: &str, index: usize) -> Seen {
    let runs_from =
        |start| if line.contains('!') { Seen::Pattern(start) } else { Seen::Runs(start) };
    match seen {
        _ if starts_with_width(line) => Seen::Pattern(index),
        Seen::Runs(_) if line.starts_with('#') => seen,
        Seen::Runs(start) if could_continue_runs(line) => runs_from(start),
        _ if could_start_runs(line) => runs_from(index),
        Seen::Remarks | Seen::Runs(_) | Seen::Pattern(_) => Seen::Remarks,
    }
}
