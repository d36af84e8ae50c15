//! A typing mistake in a rule.

/// What is wrong with a rule whose family was recognised.
pub struct Misspelling {
    /// Where the mistake is, in bytes from the start of the rule.
    pub offset: usize,
    pub problem: String,
    pub help: String,
}
