//! Every spelling, and every kind of refusal.

use proptest::prelude::*;

use super::{Neighbourhood, Rule};
use crate::ErrorKind;
use crate::testing::seeded;

proptest! {
    #![proptest_config(seeded(300))]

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
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), expected);
    }
    assert_eq!(format!("{:?}", Rule::default()), "Rule(B3/S23)");
}

#[test]
fn other_rules_are_named() {
    for (text, family) in [
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("345/2/4", "Generations"),
        ("g4b2s345", "Generations"),
        ("R5,C0,M1,S34..58,B34..45", "Larger than Life"),
        ("B2-a/S12", "non-totalistic"),
        ("MAPARYXfhZofugWaH7oaIDogB", "non-totalistic"),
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
fn a_neighbourhood_tells_its_middle_from_the_rest() {
    let middle_row = Neighbourhood::of(|down, _| down == 0);
    let corners = Neighbourhood::of(|down, right| down * right != 0);
    assert_eq!((middle_row.is_live(), middle_row.live_neighbours()), (true, 2));
    assert_eq!((corners.is_live(), corners.live_neighbours()), (false, 4));
}
