//! Every spelling, and every kind of refusal.

use proptest::prelude::*;

use super::{Neighbourhood, Rule};
use crate::ErrorKind;
use crate::testing::{any_rule, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_is_read_again(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse::<Rule>()?, rule);
    }

    #[test]
    fn every_spelling_gives_the_counts_that_it_lists(
        birth in "0?1?2?3?4?5?6?7?8?",
        survival in "0?1?2?3?4?5?6?7?8?",
    ) {
        let canonical = format!("B{birth}/S{survival}");
        let rule: Rule = canonical.parse()?;
        prop_assert_eq!(rule.to_string(), canonical);
        for count in 0..20 {
            let is_in = |digits: &str| count < 10 && digits.contains(&count.to_string());
            prop_assert_eq!(rule.next(false, count), is_in(&birth));
            prop_assert_eq!(rule.next(true, count), is_in(&survival));
        }
        for cells in Neighbourhood::all() {
            prop_assert_eq!(rule.apply(cells), rule.next(cells.is_live(), cells.live_neighbours()));
        }
        prop_assert_eq!(rule.fills_empty_space(), birth.contains('0'));
        for spelling in ["b{b}s{s}", "B{b} _ S{s}", "B{b}{b}/{s}", "S{s}/B{b}", "s{s}/{b}", "{s}/{b}", "{b}/S{s}", "{s}/B{b}"] {
            let text = spelling.replace("{b}", &birth).replace("{s}", &survival);
            prop_assert_eq!(text.parse::<Rule>()?, rule, "{}", text);
        }
    }
}

#[test]
fn names_and_single_parts() {
    for (text, expected) in [
        ("Life", "B3/S23"),
        ("Conway's Life", "B3/S23"),
        ("HighLife", "B36/S23"),
        ("seeds", "B2/S"),
        ("Day & Night", "B3678/S34678"),
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("LifeHistory", "B3/S23"),
        ("B36/S23Super", "B36/S23"),
        ("tlife", "B3/S2-i34q"),
        ("b2s34h", "B2/S34H"),
        ("13/2v", "B2/S13V"),
        ("W030", "W30"),
        ("MAPARYXfg==", "MAPARYXfg"),
        ("B2NKIECA_S4ykniecA", "B2/S4aceikny"),
        ("2-aa / 3aceijk", "B3-nqry/S2-a"),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), expected);
    }
    assert_eq!(format!("{:?}", Rule::default()), "Rule(B3/S23)");
}

#[test]
fn other_rules_are_named() {
    for (text, family) in [
        ("B2o/S2m34H", "hexagonal and non-totalistic"),
        ("345/2/4", "Generations"),
        ("B2a/S2V", "four neighbours and non-totalistic"),
        ("g4b2s345", "Generations"),
        ("g3b2-as12", "Generations"),
        ("R2,C2,S2-3,B3", "Larger than Life"),
        ("R5,C0,M1,S34..58,B34..45", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDogB", "hexagonal map"),
        ("W30:T9", "with edges"),
        ("B3/S23:T9", "with edges"),
        ("Wire/World", "unknown name"),
        ("Gosper", "unknown name"),
        ("tree", "unknown name"),
        ("Wire:T9", "unknown name"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{text}");
        assert!(error.to_string().contains(family), "{error}");
    }
    for text in ["", "23", "B9/S", "B3/S2B3"] {
        assert_eq!(text.parse::<Rule>().unwrap_err().kind(), ErrorKind::Invalid, "{text}");
    }
}

#[test]
fn a_stray_character_is_pointed_at() {
    for (text, offset) in
        [("B3/S2-b34q", 6), ("B3/Sa23", 4), ("B3/S2--i", 6), ("B3/S2–i34q", 5), ("B2/S34 H", 6)]
    {
        assert_eq!(Rule::parse(text).unwrap_err().1, offset, "{text}");
    }
}

#[test]
fn a_neighbourhood_tells_its_middle_from_the_rest() {
    let middle_row = Neighbourhood::of(|down, _| down == 0);
    let corners = Neighbourhood::of(|down, right| down * right != 0);
    assert_eq!((middle_row.is_live(), middle_row.live_neighbours()), (true, 2));
    assert_eq!((corners.is_live(), corners.live_neighbours()), (false, 4));
}

/// Returns whether the middle cell is live after a step. `rows` is three rows with spaces between
/// them.
fn gives_life(rule: &str, rows: &str) -> bool {
    let cell = |row: usize, column: usize| rows.as_bytes()[4 * row + column] == b'*';
    rule.parse::<Rule>()
        .unwrap()
        .next_for([0, 1, 2].map(|row| [0, 1, 2].map(|column| cell(row, column))))
}

#[test]
fn each_family_looks_where_it_should() {
    for (rule, live, dead) in [
        ("B2i/S", "... *.* ...", "*.. ... ..*"),
        ("B3-i/S", "**. *.. ...", "*** ... ..."),
        ("B/S6n", ".** *** **.", "*.* *** *.*"),
        ("B1/SH", "*.* ... *..", "..* ... ..."),
        ("B1/SV", "*** ... ...", "*.. ... ..."),
        ("W16", "*.. *.. ...", "..* ... ..."),
        ("MAPQAAAAA", "*.. ... .*.", ".*. ... ..."),
    ] {
        assert!(gives_life(rule, live) && !gives_life(rule, dead), "{rule}");
    }
}

#[test]
fn conways_rule_is_the_same_however_it_is_made() {
    for text in ["23/3", "B3aceijknqry/S23"] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(
            (rule, rule.counts, rule.only_counts),
            (Rule::CONWAY, Rule::CONWAY.counts, true)
        );
    }
    let tlife: Rule = "tlife".parse().unwrap();
    assert_eq!([2, 3, 4].map(|count| tlife.next(true, count)), [false, true, false]);
}

#[test]
fn a_misspelling_is_pointed_at() {
    for (text, offset) in [
        ("B3/S2-x34", 6),
        ("B3/S2t", 5),
        ("B22a/S", 2),
        ("B2-/S", 1),
        ("B27/S3H", 2),
        ("B0c/S", 2),
        ("W31", 1),
        ("MAPab?", 5),
        ("MAPabc", 3),
    ] {
        let (error, found) = Rule::parse(text).unwrap_err();
        assert_eq!((error.kind(), found), (ErrorKind::Invalid, offset), "{text}");
    }
}
