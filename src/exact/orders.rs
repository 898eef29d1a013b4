//! Orders of a hall's columns that leave the chance of winning as it is.
//!
//! If swapping two columns changes no count of open cards, then a draw with 3 balls out of the one
//! and 5 out of the other is as likely to end the game as one with 5 and 3. So the sum visits only
//! the first of such states, and counts it for them all. For 75-ball lines that is one in eight.

use std::cmp::Ordering;

use itertools::Itertools;

use super::census::{Census, strides};

/// Trying every order of more groups would cost more than it saves.
const MOST_MOVED: usize = 7;

/// For each group, the group whose place it takes.
pub(super) struct Order {
    pub groups: Vec<usize>,
    /// The same for each profile of marks.
    pub profiles: Vec<u32>,
}

/// Every such order, including the one that moves nothing.
pub(super) fn find(census: &Census) -> Vec<Order> {
    let (groups, (strides, profiles)) = (&census.groups, strides(&census.groups));
    let states: f64 = groups.iter().map(|group| group.balls as f64 + 1.0).product();
    let is_worth_it = |&moved: &usize| ((1..=moved).product::<usize>() * profiles) as f64 <= states;
    let moved = (1..=groups.len().min(MOST_MOVED)).rfind(is_worth_it).unwrap_or(1);

    let keeps_the_chances = |mut order: Vec<usize>| {
        order.extend(moved..groups.len());
        let size = |group: usize| (groups[group].cells(), groups[group].balls);
        (0..moved).all(|group| size(group) == size(order[group])).then_some(())?;
        let place = |profile: usize| {
            let marks = |group: usize| profile / strides[group] % (groups[group].cells() + 1);
            let place: usize = (0..groups.len()).map(|g| marks(g) * strides[order[g]]).sum();
            (census.open[place] == census.open[profile]).then_some(place as u32)
        };
        Some(Order { profiles: (0..profiles).map(place).collect::<Option<_>>()?, groups: order })
    };
    (0..moved).permutations(moved).filter_map(keeps_the_chances).collect()
}

impl Order {
    /// How the state that starts with `out` compares, once reordered, with the state itself. It is
    /// `Equal` for as long as that is undecided.
    pub fn compare(&self, out: &[usize]) -> Ordering {
        let mut known =
            self.groups.iter().zip(out).map_while(|(&from, own)| Some(out.get(from)?.cmp(own)));
        known.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}
