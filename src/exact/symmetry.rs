//! Rearrangements of a hall's columns that leave the chance of winning as it is.
//!
//! If swapping two columns changes no count of open cards, then a draw with 3 balls out of the one
//! and 5 out of the other is as likely to end the game as one with 5 and 3. So the sum visits only
//! (3, 5), which sorts first, and counts it twice. For 75-ball lines it visits one state in eight.

use std::cmp::Ordering;

use itertools::Itertools;

use super::census::{Census, marks_of, profile_count, state_count, strides};

/// Trying every order of more groups would cost more than it saves.
const MOST_MOVED: usize = 7;

pub(super) struct Symmetry {
    /// For each group, the group whose place it takes.
    pub groups: Vec<usize>,
    /// The same for each profile of marks.
    pub profiles: Vec<u32>,
}

impl Symmetry {
    /// The symmetries that are worth finding, including the one that moves nothing.
    pub fn all(census: &Census) -> Vec<Self> {
        let groups = &census.groups;
        let is_worth_it = |&moved: &usize| {
            let orders: usize = (1..=moved).product();
            (orders * profile_count(groups)) as f64 <= state_count(groups)
        };
        let moved = (1..=groups.len().min(MOST_MOVED)).rfind(is_worth_it).unwrap_or(1);
        let orders = (0..moved).permutations(moved);
        orders.filter_map(|order| Self::new(census, order)).collect()
    }

    /// Puts the first groups in this order, if that changes no count of open cards.
    fn new(census: &Census, mut order: Vec<usize>) -> Option<Self> {
        let groups = &census.groups;
        let strides = strides(&census.groups);
        order.extend(order.len()..groups.len());
        let size = |group: usize| (groups[group].cells(), groups[group].balls);
        if order.iter().enumerate().any(|(from, &to)| size(from) != size(to)) {
            return None;
        }
        let mut profiles = Vec::new();
        for (profile, &open) in census.open.iter().enumerate() {
            let marks = marks_of(groups, profile).zip(&order);
            let moved: usize = marks.map(|(marks, &to)| marks * strides[to]).sum();
            if census.open[moved] != open {
                return None;
            }
            profiles.push(moved as u32);
        }
        Some(Self { groups: order, profiles })
    }

    /// Whether a state sorts earlier or later once it is rearranged. `out` may give only its first
    /// groups, and the answer is `Equal` until they decide it.
    pub fn compare(&self, out: &[usize]) -> Ordering {
        let mut known =
            self.groups.iter().zip(out).map_while(|(&from, own)| Some(out.get(from)?.cmp(own)));
        known.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}
