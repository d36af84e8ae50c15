//! The `#` lines that Life 1.05, Life 1.06 and macrocell share.

use super::rule_line::{RuleLine, StatedRule};
use crate::Format;
use crate::board::Space;
use crate::cells::Plane;
use crate::error::{Error, Result};
use crate::format::comments::Comments;
use crate::format::contents::Contents;
use crate::format::numbers::generation;
use crate::format::overrides::Overrides;
use crate::format::text::{Line, Lines};

#[derive(Default)]
pub struct Preamble {
    pub comments: Comments,
    generation: Option<u64>,
    pub stated: StatedRule,
    has_signature: bool,
    overrides: Overrides,
}

impl Preamble {
    /// Reads the title and the comments above line number `end_of_title`.
    pub fn after_title(
        lines: &mut Lines<'_>,
        end_of_title: u64,
        overrides: Overrides,
    ) -> Result<Self> {
        let mut preamble = Self { overrides, ..Self::default() };
        while let Some(line) = lines.next_if(|line| line.number < end_of_title)? {
            if line.text.starts_with('#') {
                preamble.read(line)?;
            } else {
                preamble.comments.add_title(line)?;
            }
        }
        Ok(preamble)
    }

    /// Reads the signature, a rule or a comment.
    pub fn read(&mut self, line: Line<'_>) -> Result<()> {
        if let Some(rule) = RuleLine::in_comment(line) {
            return self.state_rule(line, &rule);
        }
        if let Some(remark) = after_signature(line.text) {
            if std::mem::replace(&mut self.has_signature, true) {
                let help = "give each pattern a file of its own";
                return Err(line.error("a second pattern starts here").advise(help));
            }
            if !remark.is_empty() {
                return self.comments.add_any(line, remark);
            }
        } else if line.text != "#N" {
            return self.comments.add_tagged(line);
        }
        self.comments.count(line)
    }

    pub fn state_rule(&mut self, line: Line<'_>, rule: &RuleLine) -> Result<()> {
        self.stated = rule.interpret(self.overrides)?;
        self.comments.count(line)
    }

    pub fn state_generation(&mut self, line: Line<'_>, digits: &str) -> Result<()> {
        self.generation = Some(generation(line, digits)?);
        self.comments.count(line)
    }

    pub fn into_contents(self, format: Format, plane: Plane) -> Contents {
        let Self { comments, generation, stated, .. } = self;
        let mut contents =
            Contents { comments, generation, stated, ..Contents::of(format, Space::Open(plane)) };
        contents.presentation.has_position = true;
        contents
    }
}

/// Returns the text that follows a signature such as `#Life 1.05` or `[M2] (golly 3.3)`, or `None`
/// if the line has no signature.
fn after_signature(text: &str) -> Option<&str> {
    let rest = if text.starts_with('[') {
        let rest = text.split_once(']').map_or("", |(_, rest)| rest.trim_start());
        let program = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        program.map_or(rest, |(_, rest)| rest)
    } else {
        let (start, version) = text.split_at_checked("#Life".len())?;
        let rest = version.trim_start().strip_prefix("1.0");
        rest.filter(|_| start.eq_ignore_ascii_case("#Life"))?
            .trim_start_matches(char::is_alphanumeric)
    };
    Some(rest.trim())
}

/// Whether a line is one of Xlife's directives, which place cells: an include, the start of a named
/// block, or the heading of a list of coordinates.
pub fn is_xlife(line: Line<'_>) -> bool {
    match line.tag() {
        // These take a name, and perhaps numbers that give a position.
        ("#I" | "#B", rest) => {
            !rest.is_empty()
                && rest.split_whitespace().skip(1).all(|word| word.parse::<i64>().is_ok())
        }
        ("#A" | "#R", rest) => rest.is_empty(),
        _ => false,
    }
}

pub fn refuse_xlife(line: Line<'_>) -> Result<()> {
    if !is_xlife(line) {
        return Ok(());
    }
    let cause =
        format!("`{}` is a directive of Xlife, a format that is not supported", line.tag().0);
    Err(Error::unsupported(cause)
        .at(line.start())
        .advise("open the file in Xlife, and save it as RLE"))
}
