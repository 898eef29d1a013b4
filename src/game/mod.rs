//! Rules as data: a card's shape, a pool of balls, and a list of named masks.

mod deck;
mod error;
mod pattern;
mod preset;
mod rules;
mod size;
mod ties;
mod way;

use std::{ops::RangeInclusive, sync::Arc};

pub use deck::Deck;
pub use error::{CardFault, GameError};
pub use pattern::{Drawing, Pattern};
pub use preset::Preset;
pub use rules::Rules;
pub use size::Size;
pub use ties::Ties;
pub use way::Way;

pub(crate) const MAX_BALLS: usize = 1000;
pub(crate) const MAX_CARDS: usize = 1_000_000;
pub(crate) const MAX_WAYS: usize = 128;
/// The numbers in each row of a 90-ball ticket.
pub(crate) const TICKET_ROW: usize = 5;

/// Rules that have been checked, made by [`Rules::build`]. The default is one 6x6 card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    preset: Preset,
    size: Size,
    balls: usize,
    free: bool,
    ranges: bool,
    patterns: Vec<Pattern>,
    ways: Vec<Way>,
    need: usize,
    cards: usize,
    deck: Option<Arc<Deck>>,
}

impl Default for Game {
    fn default() -> Self {
        Rules::new().build().expect("the default rules are valid")
    }
}

impl Game {
    /// The most balls in a game.
    pub const MAX_BALLS: usize = MAX_BALLS;
    /// The most cards in a hall or a deck.
    pub const MAX_CARDS: usize = MAX_CARDS;
    /// The most ways to win.
    pub const MAX_WAYS: usize = MAX_WAYS;

    /// The named game that these rules start from.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// The size of a card.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of balls, which is also the last possible turn.
    pub fn balls(&self) -> usize {
        self.balls
    }

    /// The cell that starts marked, if any.
    pub fn free_cell(&self) -> Option<usize> {
        self.size.centre().filter(|_| self.free)
    }

    /// Whether each column has its own range of numbers.
    pub fn has_ranges(&self) -> bool {
        self.ranges
    }

    /// The patterns that win, in their shortest spelling.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The ways to win, in location order. Tables refer to a way by its place here.
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    /// How many ways one card must finish.
    pub fn need(&self) -> usize {
        self.need
    }

    /// How many cards play each draw.
    pub fn cards(&self) -> usize {
        self.cards
    }

    /// The given cards, unless new ones are dealt for each trial.
    pub fn deck(&self) -> Option<&Deck> {
        self.deck.as_deref()
    }

    /// The rules that build this game again, with only the changes to its preset set.
    pub fn rules(&self) -> Rules {
        let preset = self.preset;
        let own_pattern = self.patterns == [preset.pattern()];
        Rules {
            preset: Some(preset),
            size: Some(self.size).filter(|&size| size != preset.size()),
            balls: Some(self.balls).filter(|&balls| balls != preset.balls(self.size, self.free)),
            free: Some(self.free).filter(|&free| free != preset.free()),
            ranges: Some(self.ranges).filter(|&ranges| ranges != preset.ranges()),
            patterns: if own_pattern { Vec::new() } else { self.patterns.clone() },
            need: Some(self.need).filter(|&need| need != 1),
            cards: Some(self.cards).filter(|&cards| cards != 1 && self.deck.is_none()),
            deck: self.deck.clone(),
        }
    }

    /// The preset and the options that change its rules, such as `75-ball --no-free --need 2`.
    ///
    /// A deck appears as a short hash of its cards. The number of random cards does not appear.
    pub fn name(&self) -> String {
        let rules = self.rules();
        let switch = |on, name| format!("--{}{name}", if on { "" } else { "no-" });
        let patterns: Vec<String> = rules.patterns.iter().map(Pattern::to_string).collect();
        let words = [
            Some(self.preset.to_string()),
            rules.size.map(|size| format!("--size {size}")),
            rules.balls.map(|balls| format!("--balls {balls}")),
            rules.free.map(|free| switch(free, "free")),
            rules.ranges.map(|ranges| switch(ranges, "ranges")),
            (!patterns.is_empty()).then(|| format!("--pattern {}", patterns.join(","))),
            rules.need.map(|need| format!("--need {need}")),
            rules.deck.map(|deck| format!("--deck {}", deck.fingerprint())),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The [`name`](Self::name), and `--cards` if there are several random ones.
    pub fn name_with_cards(&self) -> String {
        match self.rules().cards {
            Some(cards) => format!("{} --cards {cards}", self.name()),
            None => self.name(),
        }
    }

    pub(crate) fn has_tickets(&self) -> bool {
        self.preset == Preset::Ball90
    }

    /// The numbers that a column, counted from 0, may hold.
    pub(crate) fn column_range(&self, col: usize) -> RangeInclusive<usize> {
        let share = self.balls / self.size.cols;
        match col {
            _ if !self.ranges => 1..=self.balls,
            0 if self.has_tickets() => 1..=9,
            8 if self.has_tickets() => 80..=90,
            _ if self.has_tickets() => 10 * col..=10 * col + 9,
            _ => col * share + 1..=(col + 1) * share,
        }
    }

    /// The mask of the cells that wait for a ball.
    ///
    /// Tickets differ in where their blanks are, which changes nothing for a single ticket, so the
    /// first five cells of each row stand in for its numbers.
    pub(crate) fn numbered_cells(&self) -> u64 {
        let free = self.free_cell().map_or(0, |cell| self.size.bit(cell));
        self.size.mask(|_, col| !self.has_tickets() || col < TICKET_ROW) & !free
    }
}
