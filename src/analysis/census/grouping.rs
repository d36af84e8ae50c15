//! Finds the finest grouping of islands in which each group behaves the same alone as in company.
//!
//! Islands affect each other only through *contacts*: dead cells that are next to several of them,
//! and that stay dead. A group is *unstable* at a contact if, alone, it would make that cell
//! live. The search makes the fewest joins that leave no group unstable:
//!
//! 1. A contact is dropped if no set of its groups could make its cell live.
//! 2. An unstable group is joined to its neighbour wherever it has only one neighbour.
//! 3. The remaining contacts fall into independent sets. In each set, one unstable group is tried
//!    with each of its neighbours in turn.

use std::collections::BTreeMap;

use crate::Rule;
use crate::analysis::nearness::DisjointSets;
use crate::rule::Neighbourhood;

/// The groups around a dead cell, each with its live cells as the number of a [`Neighbourhood`].
pub type Contact = Vec<(usize, usize)>;
/// Two groups that become one.
type Join = (usize, usize);

/// The search gives up after it has visited this many islands and contacts, which takes a fraction
/// of a second.
const MAX_VISITS: usize = 1 << 22;

/// Returns the groups, or `None` if there are too many ways to group the islands.
pub fn finest(islands: usize, contacts: &[Contact], rule: Rule) -> Option<DisjointSets> {
    let mut search = Grouping { islands, rule, visits_left: MAX_VISITS + 8 * contacts.len() };
    let mut groups = DisjointSets::new(islands);
    for (one, other) in search.fewest_joins(contacts, Vec::new())? {
        groups.join(one, other);
    }
    Some(groups)
}

struct Grouping {
    islands: usize,
    rule: Rule,
    visits_left: usize,
}

impl Grouping {
    /// Returns `joins`, and the fewest other joins that leave no group unstable at these contacts.
    fn fewest_joins(&mut self, contacts: &[Contact], mut joins: Vec<Join>) -> Option<Vec<Join>> {
        self.visits_left = self.visits_left.checked_sub(self.islands + contacts.len())?;
        let mut groups = DisjointSets::new(self.islands);
        joins.retain(|&(one, other)| groups.join(one, other));
        let mut contacts = self.between(&mut groups, contacts);
        while contacts.iter().any(|contact| self.forced_join(contact).is_some()) {
            let forced = contacts.iter().filter_map(|contact| self.forced_join(contact));
            joins.extend(forced.filter(|&(one, other)| groups.join(one, other)));
            contacts = self.between(&mut groups, &contacts);
        }
        for contacts in self.independent(contacts) {
            let unstable =
                contacts.iter().find_map(|around| Some((self.unstable(around)?, around)));
            let Some((group, around)) = unstable else { continue };
            let others = around.iter().filter(|&&(other, _)| other != group);
            let tries =
                others.map(|&(other, _)| self.fewest_joins(&contacts, vec![(group, other)]));
            joins.extend(tries.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(Vec::len)?);
        }
        Some(joins)
    }

    /// Returns the distinct contacts that still matter between these groups.
    fn between(&self, groups: &mut DisjointSets, contacts: &[Contact]) -> Vec<Contact> {
        let merge = |contact: &Contact| {
            let mut merged = BTreeMap::new();
            for &(member, cells) in contact {
                *merged.entry(groups.root(member)).or_default() |= cells;
            }
            Contact::from_iter(merged)
        };
        let matters = |contact: &Contact| {
            let cells_of = |set: usize| {
                let members = (0..contact.len()).filter(|index| set >> index & 1 == 1);
                members.map(|index| contact[index].1).sum()
            };
            (1..1 << contact.len()).any(|set| self.gives_birth(cells_of(set)))
        };
        let mut contacts: Vec<Contact> = contacts.iter().map(merge).filter(matters).collect();
        contacts.sort_unstable();
        contacts.dedup();
        contacts
    }

    /// Splits the contacts into sets that have no group in common.
    fn independent(&self, contacts: Vec<Contact>) -> Vec<Vec<Contact>> {
        let mut linked = DisjointSets::new(self.islands);
        for pair in contacts.iter().flat_map(|contact| contact.windows(2)) {
            linked.join(pair[0].0, pair[1].0);
        }
        let mut sets = BTreeMap::<usize, Vec<Contact>>::new();
        for contact in contacts {
            sets.entry(linked.root(contact[0].0)).or_default().push(contact);
        }
        sets.into_values().collect()
    }

    fn forced_join(&self, contact: &Contact) -> Option<Join> {
        let [(one, _), (other, _)] = contact[..] else { return None };
        self.unstable(contact).map(|_| (one, other))
    }

    /// Returns a group that would make the cell of a contact live, or `None` if there is none.
    fn unstable(&self, contact: &Contact) -> Option<usize> {
        contact.iter().find(|&&(_, cells)| self.gives_birth(cells)).map(|&(group, _)| group)
    }

    fn gives_birth(&self, cells: usize) -> bool {
        self.rule.apply(Neighbourhood::numbered(cells))
    }
}
