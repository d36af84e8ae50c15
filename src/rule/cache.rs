//! A cache of results that hold under one rule.

use foldhash::HashMap;

use super::Rule;

/// The cache starts again when it is full, and when the rule changes.
pub struct RuleCache<Key, Value> {
    rule: Rule,
    entries: HashMap<Key, Value>,
    max_entries: usize,
}

impl<Key, Value> RuleCache<Key, Value> {
    pub fn new(max_entries: usize) -> Self {
        Self { rule: Rule::CONWAY, entries: HashMap::default(), max_entries }
    }

    /// Returns the entries that hold under `rule`, with room for one more.
    pub fn under(&mut self, rule: Rule) -> &mut HashMap<Key, Value> {
        if self.rule != rule || self.entries.len() >= self.max_entries {
            self.rule = rule;
            self.entries.clear();
        }
        &mut self.entries
    }
}
