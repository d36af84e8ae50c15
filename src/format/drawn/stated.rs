//! Finds the lines above a drawn board that state its rule and its edges.

use super::grammar::{Kind, classify, comment, split_generation_line};
use crate::error::Result;
use crate::format::facts::{self, Facts};
use crate::format::overrides::Overrides;
use crate::format::text::Line;

/// Returns the facts in the generation line, and in the titles and comments above the size and the
/// rows. Their words are removed from the lines.
pub fn take_facts(lines: &mut [Line<'_>], is_kata: bool, overrides: Overrides) -> Result<Facts> {
    let mut facts = Facts::default();
    let mut is_title = is_kata;
    for line in lines {
        if let Some((_, words)) = split_generation_line(line.text) {
            is_title = false;
            if !words.is_empty() {
                facts
                    .read(words, line.number, overrides)
                    .map_err(|error| error.at(line.place(words)))?;
                let before =
                    line.whole[..line.prefix().len() + line.text.len() - words.len()].trim_end();
                *line = Line::new(line.number, before);
            }
        } else if facts.read_remark(*line, remark(line), overrides)? {
            *line = Line::new(line.number, &line.whole[..0]);
        } else if !is_title && classify(line.text, overrides.characters) == Kind::Data {
            break;
        }
    }
    Ok(facts)
}

/// Fails if a comment below the first row states a rule or edges. It could be meant for the next board.
pub fn refuse_facts(line: Line<'_>) -> Result<()> {
    if !facts::is_stated_in(remark(&line)) {
        return Ok(());
    }
    Err(line
        .error("this comment states a rule or edges, but not at the top of a board")
        .advise("move its words to the end of the generation line, or to the first line of a grid"))
}

fn remark<'a>(line: &Line<'a>) -> &'a str {
    comment(line.text).unwrap_or(line.text)
}
