//! Sentences that give a figure of one game, or its range over several.

use bingosim::{Summary, summary::Figure};
use itertools::Itertools;

use crate::cli::{
    format::{self, counted},
    summary::{Study, comparison, kinds, percent, words},
};

/// The most kinds whose shares are quoted.
const MOST_KINDS: usize = 4;

/// A figure as a table writes it, for the games that have it.
type Written<'a> = &'a dyn Fn(&Summary) -> Option<String>;

pub struct Range<'s> {
    /// Each with its label.
    games: Vec<(&'s Summary, String)>,
    /// Which figure to quote, where a run has an exact value beside it.
    quoted: fn(Figure) -> Figure,
}

impl<'s> Range<'s> {
    pub fn of_one(summary: &'s Summary) -> Self {
        Self { games: vec![(summary, String::new())], quoted: Figure::best }
    }

    /// This quotes what the study's table shows.
    pub fn of_study(study: &'s Study) -> Self {
        let games = study.entries.iter().map(|entry| (&entry.summary, study.label(entry)));
        Self { games: games.collect(), quoted: |figure| figure }
    }

    fn summaries(&self) -> impl Iterator<Item = &'s Summary> {
        self.games.iter().map(|game| game.0)
    }

    /// A player's part of a prize with the last limit of `--by`.
    pub fn my_part_by(&self) -> Option<String> {
        let limits = self.summaries().filter_map(|s| Some((s.turns.by.last()?.turn, &s.rules)));
        let (turn, rules) = limits.max_by_key(|limit| limit.0)?;
        let limit = words::turns(rules, turn);
        let subject = format!("Your expected part of a prize that must be won within {limit}");
        self.chance(&subject, &|s| comparison::my_part_by(s, turn))
    }

    pub fn scope(&self) -> Option<String> {
        let scope = "These further figures ignore --by, and are for games played to the end.";
        self.summaries().any(|s| !s.turns.by.is_empty()).then(|| scope.into())
    }

    pub fn kinds(&self) -> Option<String> {
        let any =
            |test: fn(&Summary) -> bool| self.summaries().any(|s| kinds::has_rivals(s) && test(s));
        let measure = match (any(Summary::shares_overlap), any(|s| s.rules.need > 1)) {
            (true, _) => "Ways of each kind that end a game, which overlap under --ties all",
            (false, true) => "Games in which each kind is finished last",
            _ if any(kinds::is_biased) => {
                "Games won by each kind, with the bias of --ties priority"
            }
            _ => "Games won by each kind",
        };
        let mut shares = Vec::new();
        for (kind, rules) in kinds::rivals(&mut self.summaries()) {
            let written =
                |s: &Summary| comparison::share_among_rivals(s, kind).map(self.quoted).map(percent);
            let [(low, _), (high, _)] = self.ends(&written)?;
            let (most, range) = (reach(&high)[1], [low, high].iter().dedup().join(" to "));
            shares.push((
                most,
                format!("{} {range}{}", words::nouns(rules, kind), self.gaps(&written)),
            ));
        }
        shares.sort_by(|a, b| b.0.total_cmp(&a.0));
        let listed = format::some_of(shares.iter().map(|share| &share.1), MOST_KINDS, shares.len());
        (!shares.is_empty()).then(|| format!("{measure}: {listed}."))
    }

    /// The shared prize, and the answer to `--mine`.
    pub fn prize(&self) -> Vec<String> {
        let is_hall = self.summaries().any(|summary| summary.rules.cards > 1);
        let shared =
            self.chance("The chance of a shared prize", &|s| is_hall.then_some(s.prize.shared));
        let mine = self.summaries().find_map(|s| {
            let cards = counted(s.prize.mine?.cards, words::card(&s.rules));
            let subject = format!("With {cards}, your chance to win, alone or shared,");
            self.chance(&subject, &|s| Some(s.prize.mine?.win))
        });
        shared.into_iter().chain(mine).collect()
    }

    pub fn chance(
        &self,
        subject: &str,
        pick: &dyn Fn(&Summary) -> Option<Figure>,
    ) -> Option<String> {
        self.sentence(subject, &|summary| pick(summary).map(self.quoted).map(percent))
    }

    pub fn sentence(&self, subject: &str, written: Written) -> Option<String> {
        let range = match self.ends(written)? {
            [(low, _), (high, _)] if low == high => low,
            [(low, lowest), (high, highest)] => {
                format!("from {low} ({lowest}) to {high} ({highest})")
            }
        };
        Some(format!("{subject} is {range}{}.", self.gaps(written)))
    }

    /// The least and the most, each with its game's label. They are compared as they are written,
    /// so that no rounded figure or bound of the table lies outside them.
    fn ends(&self, written: Written) -> Option<[(String, &String); 2]> {
        let figures = self.games.iter().filter_map(|(game, label)| Some((written(game)?, label)));
        let least = figures.clone().min_by(|a, b| reach(&a.0)[0].total_cmp(&reach(&b.0)[0]))?;
        Some([least, figures.max_by(|a, b| reach(&a.0)[1].total_cmp(&reach(&b.0)[1]))?])
    }

    /// Owns up to a range in which only some games have a figure.
    fn gaps(&self, written: Written) -> String {
        match (self.summaries().filter_map(written).count(), self.games.len()) {
            (some, all) if some < all => {
                format!(" (in only {some} of the {all} that are compared)")
            }
            _ => String::new(),
        }
    }
}

/// The least and the most that a written figure may stand for. `<0.4%` reaches almost down to 0.
fn reach(text: &str) -> [f64; 2] {
    let unless_a_number = if text == "none seen" { 0.0 } else { 100.0 };
    let number = text.trim_matches(['<', '>', '%']).parse().unwrap_or(unless_a_number);
    let low = if text.starts_with('<') { f64::MIN_POSITIVE } else { number };
    [low, if text.starts_with('>') { 100.0_f64.next_down() } else { number }]
}
