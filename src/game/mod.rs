//! Rules as data: a card's shape, a pool of balls, and a list of named masks.

mod called;
mod deck;
mod error;
mod expansion;
mod goal;
mod pattern;
mod placing;
mod preset;
mod rules;
mod size;
mod spec;
mod symmetry;
mod way;

use std::{borrow::Cow, ops::RangeInclusive, sync::Arc};

use itertools::Itertools;

pub use deck::Deck;
pub use error::{CardFault, GameError};
pub use goal::Goal;
pub use pattern::{DrawnShape, Pattern};
pub use preset::Preset;
pub use rules::Rules;
pub use size::Size;
pub use spec::Spec;
pub use way::{Kind, Quota, Ties, Way};

use self::placing::BlankCard;

/// The most balls in a game.
pub const MAX_BALLS: usize = 1000;
/// The most cards in a hall or a deck.
pub const MAX_CARDS: usize = 1_000_000;
/// The most strips in a hall or a deal.
pub const MAX_STRIPS: usize = MAX_CARDS / STRIP;
/// The most ways to win.
pub const MAX_WAYS: usize = 128;
/// The numbers in each row of a 90-ball ticket.
pub(crate) const TICKET_ROW: usize = 5;
/// The tickets in a strip, which holds each of the 90 numbers once.
pub(crate) const STRIP: usize = 6;

/// Rules that have been checked, made by [`Rules::build`]. The default is one 6x6 card.
#[derive(Clone, Debug, Eq)]
pub struct Game {
    preset: Preset,
    size: Size,
    balls: usize,
    free: bool,
    ranges: bool,
    goal: Goal,
    ways: Vec<Way>,
    need: usize,
    cards: usize,
    deck: Option<Arc<Deck>>,
    /// Whether the random cards come in strips.
    in_strips: bool,
    called: Vec<u16>,
    /// The cells that start marked in [what is left of a game](Self::remainder).
    marked: u64,
    labelled: bool,
}

/// Games are equal if they give the same counts, whatever their balls and cards are called.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.preset == other.preset
            && self.size == other.size
            && self.balls == other.balls
            && self.free == other.free
            && self.ranges == other.ranges
            && self.need == other.need
            && self.cards == other.cards
            && self.in_strips == other.in_strips
            && self.goal == other.goal
            && self.called == other.called
            && self.deck == other.deck
    }
}

impl Default for Game {
    fn default() -> Self {
        Rules::new().build().expect("the default rules are valid")
    }
}

impl Game {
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
        if self.free { self.size.centre() } else { None }
    }

    /// Whether each column has its own range of numbers.
    pub fn has_ranges(&self) -> bool {
        self.ranges
    }

    /// What wins, in its shortest spelling.
    pub fn goal(&self) -> &Goal {
        &self.goal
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

    /// Whether words are called in place of numbers.
    pub fn is_labelled(&self) -> bool {
        self.labelled
    }

    /// What the players call a full card: the word that was typed, or else the game's usual one.
    pub fn blackout_word(&self) -> &'static str {
        self.goal.blackout_word.unwrap_or(self.preset.blackout_word())
    }

    /// For each way, its quotas: their numbered cells, and how many of those may stay unmarked.
    pub(crate) fn quota_cells(&self) -> Vec<Vec<(Vec<usize>, usize)>> {
        let numbered = self.numbered_cells();
        let cells =
            |quota: &Quota| (self.size.cells_in(quota.mask & numbered).collect(), quota.spare);
        self.ways.iter().map(|way| way.quotas().iter().map(cells).collect()).collect()
    }

    /// Whether these marks win. A free cell and a ticket's blanks must be among them.
    pub fn is_won(&self, marked: u64) -> bool {
        self.finished_ways(marked) >= self.need
    }

    /// How many ways these marks finish.
    pub(crate) fn finished_ways(&self, marked: u64) -> usize {
        self.ways.iter().filter(|way| way.is_finished(marked)).count()
    }

    /// A card's numbers in the cells that ways refer to.
    ///
    /// That is the card as it is, except for a 90-ball ticket. Its corners are the first and last
    /// *numbers* of their rows, so each row's numbers move to the left of its blanks.
    pub fn packed<'c>(&self, card: &'c [u16]) -> Cow<'c, [u16]> {
        let mut packed = Cow::Borrowed(card);
        if self.has_tickets() {
            for row in packed.to_mut().chunks_mut(self.size.cols) {
                let numbers = Vec::from_iter(row.iter().copied().filter(|&number| number != 0));
                row.fill(0);
                row[..numbers.len()].copy_from_slice(&numbers);
            }
        }
        packed
    }

    /// Whether each way is finished just when all the cells of its mask are marked on the card as
    /// it is printed. If not, judging needs [quotas](Way::quotas) or [packing](Self::packed).
    pub(crate) fn has_simple_ways(&self) -> bool {
        // Packing moves numbers within their row, which matters only to a way with part of a row.
        let is_whole_rows = |mask: u64| {
            let last = self.size.cols - 1;
            mask == self.size.mask(|row, _| self.size.holds(mask, row, last))
        };
        let is_simple =
            |way: &Way| way.is_whole() && (!self.has_tickets() || is_whole_rows(way.mask()));
        self.ways.iter().all(is_simple)
    }

    /// The rules that build this game again, with only the changes to its preset set.
    pub fn rules(&self) -> Rules {
        let preset = self.preset;
        let has_single_random_cards = self.deck.is_none() && !self.in_strips;
        Rules {
            preset: Some(preset),
            size: unless_usual(self.size, preset.size()),
            balls: unless_usual(self.balls, preset.balls(self.size, self.free)),
            free: unless_usual(self.free, preset.free()),
            ranges: unless_usual(self.ranges, preset.ranges()),
            goal: unless_usual(self.goal.clone(), Goal::from_iter([preset.pattern()])),
            need: unless_usual(self.need, 1),
            cards: if has_single_random_cards { unless_usual(self.cards, 1) } else { None },
            strips: self.random_strips(),
            deck: self.deck.clone(),
            called: self.called.clone(),
            labelled: self.labelled,
        }
    }

    /// The preset and the options that change its rules, such as `75-ball --no-free --need 2`.
    ///
    /// A deck and its calls appear as short hashes. The number of single random cards does not appear.
    pub fn name(&self) -> String {
        let spec = self.spec();
        let options = spec.options.iter().map(|word| format!(" {word}")).join("");
        format!("{}{options}{}", spec.game, spec.cards_clause())
    }

    /// The [`name`](Self::name), and `--cards` if there are several random ones.
    pub fn name_with_cards(&self) -> String {
        match self.rules().cards {
            Some(cards) => format!("{} --cards {cards}", self.name()),
            None => self.name(),
        }
    }

    /// How many new random strips play each draw, if the cards come that way.
    pub fn random_strips(&self) -> Option<usize> {
        self.in_strips.then_some(self.cards / STRIP)
    }

    /// How many strips play: random ones, or a deck whose tickets come in sixes that hold every
    /// number.
    pub fn strips(&self) -> Option<usize> {
        let Some(deck) = self.deck() else { return self.random_strips() };
        if !self.has_tickets() || !self.cards.is_multiple_of(STRIP) {
            return None;
        }
        let is_whole = |strip: usize| {
            let numbers = (strip * STRIP..(strip + 1) * STRIP).flat_map(|ticket| deck.card(ticket));
            let seen = numbers.fold(0_u128, |seen, number| seen | 1 << number);
            // Bit 0 is set by the blanks.
            (seen >> 1).count_ones() == 90
        };
        let strips = self.cards / STRIP;
        (0..strips).all(is_whole).then_some(strips)
    }

    pub(crate) fn has_tickets(&self) -> bool {
        self.preset == Preset::Ball90
    }

    /// The numbers that a column, counted from 0, may hold.
    pub fn column_range(&self, col: usize) -> RangeInclusive<usize> {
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
    /// On a [packed](Self::packed) ticket, they are the first five of each row.
    pub(crate) fn numbered_cells(&self) -> u64 {
        let card =
            BlankCard { size: self.size, free: self.free_mask(), is_ticket: self.has_tickets() };
        card.numbered() & !self.marked
    }

    /// The marks before the first ball: every cell that does not wait for one.
    pub(crate) fn starting_marks(&self) -> u64 {
        !self.numbered_cells()
    }

    /// The mask of the free cell, or 0.
    pub(crate) fn free_mask(&self) -> u64 {
        self.free_cell().map_or(0, |cell| self.size.bit(cell))
    }
}

fn unless_usual<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}
