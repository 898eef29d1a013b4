//! Rows, columns or diagonals? One way against another, worded by how sure the answer is.

use bingosim::{
    Kind, Summary, Ties,
    summary::{Difference, Evidence, Group, Verdict},
};
use itertools::Itertools;

use super::{Digits, words};
use crate::cli::format::capitalised;

/// What a way is called: a line, if all that can win are lines.
pub fn line_or_way(summary: &Summary) -> &'static str {
    if summary.contenders().all(|kind| kind.kind.is_line()) { "line" } else { "way" }
}

/// Whether several kinds can win. A lone one wins every game.
pub fn has_several_kinds(summary: &Summary) -> bool {
    summary.contenders().count() > 1
}

/// Whether the tie rule favours some ways.
pub fn is_biased(summary: &Summary) -> bool {
    summary.ties == Ties::Priority && summary.can_tie()
}

/// Two groups of ways that a summary compares.
#[derive(Clone, Copy)]
pub struct Pair<'s> {
    summary: &'s Summary,
    difference: &'s Difference,
}

pub fn pairs(summary: &Summary) -> impl Iterator<Item = Pair<'_>> {
    summary.findings().map(move |difference| Pair { summary, difference })
}

impl Pair<'_> {
    /// A group's name in a table, such as `row` or `middle row`.
    fn name(self, group: &Group) -> String {
        let noun = words::noun(&self.summary.rules, &group.kind);
        match (group.whole_kind, group.kind.is_line(), group.through_free) {
            (true, ..) => noun,
            (false, true, true) => format!("middle {noun}"),
            (false, true, false) => format!("outer {noun}"),
            (false, false, true) => format!("{noun} through the free cell"),
            (false, false, false) => format!("{noun} off the free cell"),
        }
    }

    /// One way of each group: `a row`, `an outer row`, `the middle row`, or the name of its only way.
    fn sides(self) -> [String; 2] {
        [&self.difference.first, &self.difference.second].map(|group| {
            let name = self.name(group);
            let is_some_lines = group.kind.is_line() && !group.whole_kind;
            match (&group.ways[..], &group.kind) {
                ([_], _) if is_some_lines => format!("the {name}"),
                _ if is_some_lines => format!("an {name}"),
                (&[only], _) => words::location(&self.summary.rules, &self.summary.ways[only]),
                (_, Kind::Named(_)) => format!("a way of {name}"),
                _ => format!("a {name}"),
            }
        })
    }

    /// Which two are compared, such as `Row - column, per line`.
    pub fn title(self) -> String {
        let Difference { first, second, .. } = self.difference;
        let title = format!(
            "{} - {}, per {}",
            self.name(first),
            self.name(second),
            line_or_way(self.summary)
        );
        if first.kind.is_line() { capitalised(&title) } else { title }
    }

    /// The difference in percentage points, its interval, and the true difference if that is known
    /// beside a run's. The last two may be empty.
    pub fn points(self) -> [String; 3] {
        let per_way = self.difference.per_way;
        let mut digits = Digits::percent(per_way);
        let mut exact = String::new();
        if self.summary.run.is_some() {
            if let Some(truth) = per_way.exact {
                exact = Digits::percent(per_way.best()).signed(truth);
            }
            // With no interval of its own, it is known no better than the shares that make it.
            let mut groups = self.summary.kinds.iter().flat_map(|kind| &kind.groups);
            let first = groups.find(|share| share.group == self.difference.first);
            if let (None, Some(first)) = (per_way.interval, first) {
                digits = Digits::percent(first.per_way);
            }
        }
        let interval =
            per_way.interval.iter().flatten().map(|&end| digits.signed(end)).join(" to ");
        [digits.signed(per_way.value), interval, exact]
    }

    /// Which two are compared, and by how much they differ.
    pub fn by_how_much(self) -> String {
        let [points, interval, _] = self.points();
        let brackets = if interval.is_empty() { interval } else { format!(" (95%: {interval})") };
        format!("{}: {points} points{brackets}", self.title())
    }

    /// `a row wins more often than a diagonal`, or the other way round.
    fn wins_more_often(self, first_leads: bool) -> String {
        let mut sides = self.sides();
        if !first_leads {
            sides.reverse();
        }
        format!("{} {} more often than {}", sides[0], words::wins(&self.summary.rules), sides[1])
    }

    /// Whether the first leads, if one surely does.
    fn first_leads(self) -> Option<bool> {
        match self.difference.verdict {
            Verdict::ExactlyMore | Verdict::ClearlyMore => Some(true),
            Verdict::ExactlyLess | Verdict::ClearlyLess => Some(false),
            _ => None,
        }
    }

    fn win_equally_often(self) -> &'static str {
        if self.summary.rules.need > 1 {
            "are finished last equally often"
        } else {
            "win equally often"
        }
    }

    /// Which one leads or that neither does, if that is sure and the race is fair.
    pub fn headline(self) -> Option<String> {
        let headline = match self.difference.verdict {
            _ if is_biased(self.summary) || self.unlike_lengths().is_some() => return None,
            Verdict::EqualBySymmetry | Verdict::ExactlyEqual => {
                format!("{} {}", self.sides().join(" and "), self.win_equally_often())
            }
            _ => self.wins_more_often(self.first_leads()?),
        };
        Some(capitalised(&headline))
    }

    /// The verdict in a few words, for a table.
    pub fn in_brief(self) -> String {
        use Verdict::*;
        let Difference { first, second, verdict, .. } = self.difference;
        let leader = self.name(if self.first_leads() == Some(true) { first } else { second });
        match verdict {
            EqualBySymmetry => "equal, by symmetry".into(),
            ExactlyEqual => "exactly equal".into(),
            ExactlyMore | ExactlyLess if self.summary.run.is_some() => {
                format!("{leader} leads (exact)")
            }
            ExactlyMore | ExactlyLess | ClearlyMore | ClearlyLess => format!("{leader} leads"),
            PerhapsMore | PerhapsLess => "may be chance".into(),
            Undecided => "cannot tell".into(),
        }
    }

    /// What [the difference](Self::by_how_much) comes to: what the run shows, beside the truth.
    pub fn conclusion(self) -> String {
        use {Evidence::*, Verdict::*};
        let &Difference { verdict, evidence, per_way, .. } = self.difference;
        let why = if verdict == EqualBySymmetry { ", by symmetry" } else { "" };
        let seen = self.wins_more_often(per_way.value > 0.0);
        let truth = self.wins_more_often(verdict == ExactlyMore);
        let conclusion = match (verdict, evidence) {
            (EqualBySymmetry | ExactlyEqual, None) => {
                format!("So they {}{why}.", self.win_equally_often())
            }
            (_, None) if is_biased(self.summary) => {
                format!("So {truth}, under a tie rule that favours the earlier locations.")
            }
            (_, None) => format!("So {truth}."),
            (EqualBySymmetry | ExactlyEqual, Some(Absent)) => {
                format!("The run shows no difference, and there is exactly none{why}.")
            }
            (EqualBySymmetry | ExactlyEqual, _) => {
                format!("That is chance: there is exactly no difference{why}.")
            }
            (ExactlyMore | ExactlyLess, Some(Absent)) => {
                format!("The run is too short to show that {truth}.")
            }
            (ExactlyMore | ExactlyLess, _) if seen != truth => {
                format!("The run shows a difference, by chance: in truth {truth}.")
            }
            (ExactlyMore | ExactlyLess, Some(Weak)) => {
                format!("The run hints, and the exact answer proves, that {truth}.")
            }
            (_, Some(Strong)) => format!("The run shows that {seen}."),
            (_, Some(Weak)) => {
                "This may be chance, which now and then gives as much. More trials would tell."
                    .into()
            }
            (_, Some(Absent)) => "The run shows no difference, though more trials might.".into(),
        };
        [Some(conclusion), self.unlike_lengths(), self.effect_of_the_tie_rule()]
            .iter()
            .flatten()
            .join(" ")
    }

    /// A sentence, if the two need unlike numbers of marks and so run no fair race.
    pub fn unlike_lengths(self) -> Option<String> {
        let numbers = self.difference.unlike_numbers()?;
        let [first, second] = self.sides();
        let [needs, other_needs] = numbers.map(|ends| ends.iter().dedup().join(" to "));
        let number = words::number(&self.summary.rules);
        let plural = if numbers[0] == [1, 1] { "" } else { "s" };
        Some(format!(
            "They are not alike: {first} needs {needs} {number}{plural}, and {second} {other_needs}."
        ))
    }

    /// A sentence, if `--ties priority` has changed the difference.
    fn effect_of_the_tie_rule(self) -> Option<String> {
        let whole = self.difference.per_way;
        let fair = self.difference.if_fair.as_ref()?;
        let left = fair.per_way.value;
        let shows = match (fair.verdict, fair.evidence?) {
            _ if left == whole.value => return None,
            (Verdict::EqualBySymmetry, _) | (_, Evidence::Absent) => "shows no difference",
            (_, Evidence::Weak) => "may be chance",
            _ if left * whole.value < 0.0 => "is a difference the other way round",
            _ => "is still a difference",
        };
        let caused = Digits::percent(whole).signed(whole.value - left);
        let left = Digits::percent(whole).signed(left);
        Some(format!("The tie rule itself causes {caused}: fair ties give {left}, which {shows}."))
    }
}
