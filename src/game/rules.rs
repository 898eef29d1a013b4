//! Options for a game, and their validation.

use std::sync::Arc;

use super::{
    Deck, Game, GameError, Goal, MAX_BALLS, MAX_CARDS, Pattern, Preset, STRIP, Size,
    expansion::expand,
    goal::Choice,
    placing::{BlankCard, TICKET_NUMBERS},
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
    pub(crate) goal: Option<Goal>,
    pub(crate) need: Option<usize>,
    pub(crate) cards: Option<usize>,
    pub(crate) strips: Option<usize>,
    pub(crate) deck: Option<Arc<Deck>>,
    pub(crate) called: Vec<u16>,
    pub(crate) labelled: bool,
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

    /// Any way of any of these patterns wins. An empty list means the preset's own pattern.
    pub fn patterns(self, patterns: impl IntoIterator<Item = Pattern>) -> Self {
        self.goal(patterns.into_iter().collect())
    }

    /// What wins, in place of any [`patterns`](Self::patterns).
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: if goal.choices.is_empty() { None } else { Some(goal) }, ..self }
    }

    /// How many ways one card must finish.
    pub fn need(self, need: usize) -> Self {
        Self { need: Some(need), ..self }
    }

    /// How many new random cards play each draw, up to 1,000,000.
    pub fn cards(self, cards: usize) -> Self {
        Self { cards: Some(cards), ..self }
    }

    /// How many new random strips of six tickets play each draw. That makes the game 90-ball.
    pub fn strips(self, strips: usize) -> Self {
        Self { strips: Some(strips), ..self }
    }

    /// The balls that are out already, in a game with a [`deck`](Self::deck).
    pub fn called(self, called: Vec<u16>) -> Self {
        Self { called, ..self }
    }

    /// The given cards that play every draw.
    pub fn deck(self, deck: Deck) -> Self {
        Self { deck: Some(Arc::new(deck)), ..self }
    }

    /// Whether words are called in place of numbers. This changes how a game is described, and
    /// nothing else.
    pub fn labelled(self, labelled: bool) -> Self {
        Self { labelled, ..self }
    }

    /// These rules, with whatever they leave unset taken from `base`.
    pub fn or(self, base: Self) -> Self {
        Self {
            preset: self.preset.or(base.preset),
            size: self.size.or(base.size),
            balls: self.balls.or(base.balls),
            free: self.free.or(base.free),
            ranges: self.ranges.or(base.ranges),
            goal: self.goal.or(base.goal),
            need: self.need.or(base.need),
            cards: self.cards.or(base.cards),
            strips: self.strips.or(base.strips),
            deck: self.deck.or(base.deck),
            called: if self.called.is_empty() { base.called } else { self.called },
            labelled: self.labelled || base.labelled,
        }
    }

    /// Whether a preset or a size is set, so that a deck file need not settle the card.
    pub fn names_a_card(&self) -> bool {
        self.preset.is_some() || self.size.is_some()
    }

    /// The command-line words for what is set, other than the preset and the cards.
    pub fn options(&self) -> Vec<String> {
        let switch = |on, name| vec![format!("--{}{name}", if on { "" } else { "no-" })];
        let valued = |name: &str, value: &dyn ToString| vec![name.into(), value.to_string()];
        let options = [
            self.size.map(|size| valued("--size", &size)),
            self.balls.map(|balls| valued("--balls", &balls)),
            self.free.map(|free| switch(free, "free")),
            self.ranges.map(|ranges| switch(ranges, "ranges")),
            self.goal.as_ref().map(|goal| valued("--pattern", goal)),
            self.need.map(|need| valued("--need", &need)),
        ];
        options.into_iter().flatten().flatten().collect()
    }

    /// Checks the options against each other and against the limits.
    pub fn build(self) -> Result<Game, GameError> {
        let usual_preset = if self.strips.is_some() { Preset::Ball90 } else { Preset::SixBySix };
        let preset = self.preset.unwrap_or(usual_preset);
        let cards = self.card_count(preset)?;
        self.check_changes_to(preset)?;
        let size = self.size.unwrap_or(preset.size());
        let free = self.free.unwrap_or(preset.free());
        let free_mask = match size.centre() {
            _ if !free => 0,
            Some(centre) => size.bit(centre),
            None => return Err(GameError::NoCentre(size)),
        };
        let Goal { mut choices, lines, blackout_word } =
            self.goal.clone().unwrap_or_else(|| Goal::from_iter([preset.pattern()]));
        if let Some(goal) = &self.goal
            && let Some(lines) = lines
            && self.need.is_some_and(|need| need != lines)
        {
            return Err(GameError::SeveralLines(goal.to_string()));
        }
        let is_ticket = preset == Preset::Ball90;
        if is_ticket {
            fit_to_tickets(&mut choices)?;
        }
        let (choices, ways) = expand(choices, BlankCard { size, free: free_mask, is_ticket })?;
        let goal = Goal { choices, lines: None, blackout_word };
        let game = Game {
            preset,
            size,
            balls: self.balls.unwrap_or(preset.balls(size, free)),
            free,
            ranges: self.ranges.unwrap_or(preset.ranges()),
            goal,
            ways,
            need: self.need.or(lines).unwrap_or(1),
            cards,
            deck: self.deck,
            in_strips: self.strips.is_some(),
            called: self.called,
            marked: 0,
            labelled: self.labelled,
        };
        check(&game)?;
        Ok(game)
    }

    fn card_count(&self, preset: Preset) -> Result<usize, GameError> {
        match (&self.deck, self.cards, self.strips) {
            (None, None, Some(strips)) if preset == Preset::Ball90 => {
                Ok(strips.saturating_mul(STRIP))
            }
            (_, _, Some(_)) => Err(GameError::NotForStrips),
            (Some(_), Some(_), _) => Err(GameError::DeckAndCards),
            (Some(deck), None, _) => Ok(deck.cards().len()),
            (None, cards, _) => Ok(cards.unwrap_or(1)),
        }
    }

    fn check_changes_to(&self, preset: Preset) -> Result<(), GameError> {
        if preset != Preset::SixBySix && self.size.is_some() {
            return Err(GameError::FixedSize(preset));
        }
        if preset != Preset::Ball90 {
            return Ok(());
        }
        let change = match self.balls {
            Some(balls) if balls != 90 => format!("--balls {balls}"),
            _ if self.free == Some(true) => "--free".into(),
            _ if self.ranges == Some(false) => "--no-ranges".into(),
            _ => return Ok(()),
        };
        Err(GameError::FixedTicket(change))
    }
}

/// A ticket's only lines are its rows, and any other shape is drawn on its 3x5 numbers.
fn fit_to_tickets(choices: &mut [Choice]) -> Result<(), GameError> {
    use Pattern::*;
    for term in choices.iter_mut().flat_map(|choice| &mut choice.terms) {
        let fits = match term.pattern {
            Lines | Rows | TopLine | MiddleLine | BottomLine | Corners | Blackout => true,
            Custom(drawing) => drawing.size == TICKET_NUMBERS,
            _ => false,
        };
        if !(fits && term.stays_in_place()) {
            return Err(GameError::FixedTicket(format!("--pattern {term}")));
        } else if term.pattern == Lines {
            term.pattern = Rows;
        }
    }
    Ok(())
}

fn check(game: &Game) -> Result<(), GameError> {
    let Game { balls, need, cards, .. } = *game;
    let ways = game.ways.len();
    let cols = game.size.cols;
    let numbers = game.numbered_cells().count_ones() as usize;

    if !(1..=ways).contains(&need) {
        return Err(GameError::BadNeed { need, ways });
    } else if game.is_won(game.starting_marks()) {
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
        game.check_playable(numbers).map_err(|fault| GameError::BadCard { card, fault })?;
    }
    game.check_called()
}
