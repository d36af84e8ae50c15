//! The notation that lists the neighbour counts for birth and for survival, such as `B3/S23`.
//!
//! ```text
//! rule  = parts [ "H" | "V" ]
//! parts = "B" terms [ [ "/" | "_" ] "S" terms | "/" terms ]
//!       | "S" terms [ [ "/" | "_" ] "B" terms | "/" terms ]
//!       | terms "/" "S" terms                                  (birth first)
//!       | terms "/" [ "B" ] terms                              (survival first)
//! terms = { digit [ [ "-" ] letters ] }
//! ```

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Offset, Parser};

use super::{Misspelling, Neighbourhood, Neighbours, Notation, Rule, hensel};

/// A count, and the letters that select some of its arrangements, such as `2-i`. The strings are
/// slices of the rule's text.
pub struct Term<'a> {
    digit: &'a str,
    is_negated: bool,
    letters: &'a str,
}

/// A rule that matches the grammar. It may still be invalid, as `B9/S` is.
pub struct RuleParts<'a> {
    text: &'a str,
    birth: Vec<Term<'a>>,
    survival: Vec<Term<'a>>,
    pub neighbours: Neighbours,
}

impl<'a> RuleParts<'a> {
    /// Splits a rule into its parts, or returns `None` if it does not match the grammar. `text`
    /// must be in lower case.
    pub fn parse(text: &'a str) -> Option<Self> {
        let birth_first =
            alt(((part('b'), second_part('s')), separated_pair(terms, separator("/"), part('s'))));
        let survival_first = alt((
            (part('s'), second_part('b')),
            separated_pair(terms, (separator("/"), opt(char('b'))), terms),
        ))
        .map(|(survival, birth)| (birth, survival));
        let neighbours = || {
            opt(alt((
                value(Neighbours::Hexagonal, char('h')),
                value(Neighbours::VonNeumann, char('v')),
            )))
        };
        let mut rule = alt((
            all_consuming((birth_first, neighbours())),
            all_consuming((survival_first, neighbours())),
        ));
        let (_, ((birth, survival), neighbours)) = rule.parse(text).ok()?;
        Some(Self { text, birth, survival, neighbours: neighbours.unwrap_or(Neighbours::Moore) })
    }

    pub fn has_letters(&self) -> bool {
        self.birth
            .iter()
            .chain(&self.survival)
            .any(|term| term.is_negated || !term.letters.is_empty())
    }

    pub fn rule(&self) -> Result<Rule, Misspelling> {
        self.check(&self.birth)?;
        self.check(&self.survival)?;
        Ok(Rule::of(Notation::Counts(self.neighbours), |cells| {
            let terms = if cells.is_live() { &self.survival } else { &self.birth };
            let count = self.neighbours.count(cells);
            terms.iter().any(|term| term.count() == count && term.includes(cells))
        }))
    }

    fn check(&self, terms: &[Term<'_>]) -> Result<(), Misspelling> {
        let max_count = self.neighbours.max_count();
        let has_letters = self.has_letters();
        let mut is_seen = [false; 10];
        for term in terms {
            let count = term.count();
            let is_repeated = std::mem::replace(&mut is_seen[usize::from(count)], true);
            let (part, problem, help) = if count > max_count {
                (
                    term.digit,
                    format!("a cell cannot have {count} neighbours"),
                    format!("the counts run from 0 to {max_count}"),
                )
            } else if has_letters && is_repeated {
                // Golly accepts a repeated count, but gives it a meaning that nobody would expect.
                (
                    term.digit,
                    format!("the count {count} comes twice"),
                    "write each count once, followed by all its letters, like `2ac`".into(),
                )
            } else if let Some((part, problem)) = term.wrong_letter() {
                let help = match hensel::letters(count).as_str() {
                    "" => format!("{count} takes no letters"),
                    letters => format!("the letters that may follow {count} are {letters}"),
                };
                (part, problem, help)
            } else {
                continue;
            };
            return Err(Misspelling { offset: self.text.offset(part), problem, help });
        }
        Ok(())
    }
}

impl Term<'_> {
    fn count(&self) -> u8 {
        self.digit.as_bytes()[0] - b'0'
    }

    /// Checks the letters of the term. Returns the slice of the rule that is wrong and a
    /// description of the problem, or `None` if the letters are valid. `2x` and `2-` are both
    /// wrong.
    fn wrong_letter(&self) -> Option<(&str, String)> {
        let count = self.count();
        if self.is_negated && self.letters.is_empty() {
            return Some((self.digit, format!("`{count}-` lacks the letters to leave out")));
        }
        let (index, letter) = self
            .letters
            .char_indices()
            .find(|&(_, letter)| !hensel::letters(count).contains(letter))?;
        Some((&self.letters[index..], format!("`{letter}` cannot follow {count}")))
    }

    /// Returns whether the term includes this neighbourhood, which must have the term's count.
    fn includes(&self, cells: Neighbourhood) -> bool {
        let is_listed =
            || hensel::letter(cells).is_some_and(|letter| self.letters.contains(letter));
        self.letters.is_empty() || is_listed() != self.is_negated
    }
}

fn part<'a>(letter: char) -> impl Parser<&'a str, Output = Vec<Term<'a>>, Error = ()> {
    preceded(char(letter), terms)
}

/// Parses the second part of a rule, which may lack its separator or its letter, as in `b3s23` and
/// `b3/23`. If the whole part is missing, it has no terms.
fn second_part<'a>(letter: char) -> impl Parser<&'a str, Output = Vec<Term<'a>>, Error = ()> {
    let with_letter = preceded(opt(separator("/_")), part(letter));
    let without_letter = preceded(separator("/"), terms);
    opt(alt((with_letter, without_letter))).map(Option::unwrap_or_default)
}

fn separator(characters: &str) -> impl Parser<&str, Output = char, Error = ()> {
    delimited(space0, one_of(characters), space0)
}

/// Parses a list of terms. It accepts every letter that has no other meaning in a rule, so that a
/// later check can point at a wrong letter.
fn terms(input: &str) -> IResult<&str, Vec<Term<'_>>, ()> {
    let digit = take_while_m_n(1, 1, |c: char| c.is_ascii_digit());
    let letters = take_while(|c: char| c.is_ascii_lowercase() && !"bshv".contains(c));
    let term = (digit, opt(char('-')), letters);
    many0(term.map(|(digit, minus, letters)| Term { digit, is_negated: minus.is_some(), letters }))
        .parse(input)
}

/// Returns the text of the survival terms if `live` is set, and otherwise of the birth terms. As in
/// Golly, the form with a minus is used where it is shorter.
pub fn spell(rule: Rule, live: bool) -> String {
    let mut text = String::new();
    for count in 0..=rule.neighbours().max_count() {
        if rule.next(live, count) {
            text += &count.to_string();
        } else if rule.neighbours() == Neighbours::Moore && !rule.is_life_like() {
            let gives_life = |letter: char| {
                let is_it = |&cells: &Neighbourhood| {
                    (cells.is_live(), cells.live_neighbours(), hensel::letter(cells))
                        == (live, count, Some(letter))
                };
                Neighbourhood::all().find(is_it).is_some_and(|cells| rule.apply(cells))
            };
            let (listed, left_out): (String, String) =
                hensel::letters(count).chars().partition(|&letter| gives_life(letter));
            match listed.len() {
                0 => {}
                length if length > left_out.len() + 1 => text += &format!("{count}-{left_out}"),
                _ => text += &format!("{count}{listed}"),
            }
        }
    }
    text
}
