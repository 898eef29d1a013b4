//! Options for a game, and their validation.

use std::sync::Arc;

use super::{
    Deck, Game, GameError, MAX_BALLS, MAX_CARDS, MAX_WAYS, Pattern, Preset, Size, Way, way::ways_of,
};

/// The options of a game, not yet checked. Whatever is left unset comes from the [`Preset`].
///
/// ```
/// use bingosim::{Pattern, Preset, Rules};
///
/// let game = Rules::new()
///     .preset(Preset::Ball75)
///     .patterns([Pattern::Corners, Pattern::Lines])
///     .cards(100)
///     .build()?;
/// assert_eq!(game.name(), "75-ball --pattern lines,corners");
/// assert_eq!(game.ways().len(), 13);
/// # Ok::<(), bingosim::GameError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Rules {
    pub(crate) preset: Option<Preset>,
    pub(crate) size: Option<Size>,
    pub(crate) balls: Option<usize>,
    pub(crate) free: Option<bool>,
    pub(crate) ranges: Option<bool>,
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) need: Option<usize>,
    pub(crate) cards: Option<usize>,
    pub(crate) deck: Option<Arc<Deck>>,
}

impl Rules {
    /// No options: one card of the 6x6 game.
    pub fn new() -> Self {
        Self::default()
    }

    /// The named game to start from.
    pub fn preset(self, preset: Preset) -> Self {
        Self { preset: Some(preset), ..self }
    }

    /// The size of the card. Only [`Preset::SixBySix`] takes one.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The number of balls, up to 1,000.
    pub fn balls(self, balls: usize) -> Self {
        Self { balls: Some(balls), ..self }
    }

    /// Whether the centre starts marked.
    pub fn free(self, free: bool) -> Self {
        Self { free: Some(free), ..self }
    }

    /// Whether each column takes its numbers from its own share of the balls.
    pub fn ranges(self, ranges: bool) -> Self {
        Self { ranges: Some(ranges), ..self }
    }

    /// Any way of any of these patterns wins. None means the preset's own.
    pub fn patterns(self, patterns: impl IntoIterator<Item = Pattern>) -> Self {
        Self { patterns: patterns.into_iter().collect(), ..self }
    }

    /// How many ways one card must finish.
    pub fn need(self, need: usize) -> Self {
        Self { need: Some(need), ..self }
    }

    /// How many new random cards play each draw, up to 1,000,000.
    pub fn cards(self, cards: usize) -> Self {
        Self { cards: Some(cards), ..self }
    }

    /// The given cards that play every draw.
    pub fn deck(self, deck: Deck) -> Self {
        Self { deck: Some(Arc::new(deck)), ..self }
    }

    /// These rules, with whatever they leave unset taken from `base`.
    pub fn or(self, base: Self) -> Self {
        Self {
            preset: self.preset.or(base.preset),
            size: self.size.or(base.size),
            balls: self.balls.or(base.balls),
            free: self.free.or(base.free),
            ranges: self.ranges.or(base.ranges),
            patterns: if self.patterns.is_empty() { base.patterns } else { self.patterns },
            need: self.need.or(base.need),
            cards: self.cards.or(base.cards),
            deck: self.deck.or(base.deck),
        }
    }

    /// Whether a preset or a size is set, so that a deck file need not settle the card.
    pub fn names_a_card(&self) -> bool {
        self.preset.is_some() || self.size.is_some()
    }

    /// Checks the options against each other and against the limits.
    pub fn build(self) -> Result<Game, GameError> {
        let preset = self.preset.unwrap_or_default();
        self.check_changes_to(preset)?;
        let size = self.size.unwrap_or(preset.size());
        let free = self.free.unwrap_or(preset.free());
        let free_mask = match size.centre() {
            _ if !free => 0,
            Some(centre) => size.bit(centre),
            None => return Err(GameError::NoCentre(size)),
        };
        let (patterns, ways) = shortest_patterns(&self.patterns, preset, size, free_mask)?;
        let cards = match (&self.deck, self.cards) {
            (Some(_), Some(_)) => return Err(GameError::DeckAndCards),
            (Some(deck), None) => deck.cards().len(),
            (None, cards) => cards.unwrap_or(1),
        };
        let game = Game {
            preset,
            size,
            balls: self.balls.unwrap_or(preset.balls(size, free)),
            free,
            ranges: self.ranges.unwrap_or(preset.ranges()),
            patterns,
            ways,
            need: self.need.unwrap_or(1),
            cards,
            deck: self.deck,
        };
        check(&game)?;
        Ok(game)
    }

    fn check_changes_to(&self, preset: Preset) -> Result<(), GameError> {
        if preset != Preset::SixBySix && self.size.is_some() {
            return Err(GameError::FixedSize(preset));
        }
        if preset != Preset::Ball90 {
            return Ok(());
        }
        let other_pattern =
            self.patterns.iter().find(|p| !matches!(p, Pattern::Rows | Pattern::Blackout));
        let changes = [
            self.balls.filter(|&balls| balls != 90).map(|balls| format!("--balls {balls}")),
            self.free.filter(|&free| free).map(|_| "--free".into()),
            self.ranges.filter(|&ranges| !ranges).map(|_| "--no-ranges".into()),
            other_pattern.map(|pattern| format!("--pattern {pattern}")),
        ];
        changes.into_iter().flatten().next().map_or(Ok(()), |c| Err(GameError::FixedTicket(c)))
    }
}

/// The ways of `given`, and one spelling for them, so that equal rules get equal names.
fn shortest_patterns(
    given: &[Pattern],
    preset: Preset,
    size: Size,
    free: u64,
) -> Result<(Vec<Pattern>, Vec<Way>), GameError> {
    let mut patterns = if given.is_empty() { vec![preset.pattern()] } else { given.to_vec() };
    patterns.sort_by_key(Pattern::rank);
    let ways = ways_of(&patterns, size, free)?;
    if ways.len() > MAX_WAYS {
        return Err(GameError::TooManyWays(ways.len()));
    }
    let same_ways = |patterns: &[Pattern]| ways_of(patterns, size, free).as_ref() == Ok(&ways);

    let others = patterns.iter().filter(|pattern| pattern.rank() > Pattern::Hardway.rank());
    let with_lines: Vec<Pattern> = [Pattern::Lines].iter().chain(others).copied().collect();
    if same_ways(&with_lines) {
        patterns = with_lines;
    }
    for index in (0..patterns.len()).rev() {
        let dropped = patterns.remove(index);
        if !same_ways(&patterns) {
            patterns.insert(index, dropped);
        }
    }
    Ok((patterns, ways))
}

fn check(game: &Game) -> Result<(), GameError> {
    let Game { balls, need, cards, .. } = *game;
    let (ways, cols) = (game.ways.len(), game.size.cols);
    let numbers = game.numbered_cells().count_ones() as usize;
    let won_at_once = game.ways.iter().filter(|way| way.mask() & game.numbered_cells() == 0);

    if !(1..=ways).contains(&need) {
        return Err(GameError::BadNeed { need, ways });
    } else if won_at_once.count() >= need {
        return Err(GameError::WonAtOnce);
    } else if balls > MAX_BALLS {
        return Err(GameError::TooManyBalls(balls));
    } else if balls < numbers {
        return Err(GameError::TooFewBalls { balls, numbers });
    } else if game.ranges && balls % cols != 0 {
        return Err(GameError::UnevenRanges { balls, cols });
    } else if !(1..=MAX_CARDS).contains(&cards) {
        return Err(GameError::BadCardCount(cards));
    }
    for (numbers, card) in game.deck.iter().flat_map(|deck| deck.cards()).zip(1..) {
        game.check_card(numbers).map_err(|fault| GameError::BadCard { card, fault })?;
    }
    Ok(())
}
