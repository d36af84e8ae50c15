//! What the grammar takes.

use super::grammar::{generation_line, is_plain_row, size_line};

#[test]
fn the_lines_of_the_grammar() {
    for line in ["Generation 12:", "gen: 12", "GENERATION #12.", "## **Gen = 12**", "Gen12"] {
        assert_eq!(generation_line(line), Some("12"), "{line}");
    }
    assert_eq!(generation_line("Gen 1,000_000:"), Some("1,000_000"));
    for line in ["Generation", "Generation -1:", "# Gen 1", "Gen 1,00", "Genes 1"] {
        assert_eq!(generation_line(line), None, "{line}");
    }
    for line in ["4 8", "4\t8", "4x8", "4 × 8", "4, 8"] {
        assert_eq!(size_line(line), Some(vec![4, 8]), "{line}");
    }
    assert_eq!(size_line("99999999999999999999 1"), Some(vec![u64::MAX, 1]));
    assert_eq!(size_line("4 8 ?"), None);
    assert!(is_plain_row(r". \*  …•") && !is_plain_row("") && !is_plain_row(".?"));
}
