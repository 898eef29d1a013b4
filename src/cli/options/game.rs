//! The options that choose the rules.

use std::{ffi::OsString, path::Path};

use bingosim::{Game, GameError, Goal, Preset, Rules, Size, cards::Labels};
use clap::Args;

use super::{deck::DeckOptions, numbers::up_to, one_of, words_for};
use crate::cli::failure::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// The game to start from; the other options change it [default: 6x6]
    #[arg(long, ignore_case = true, value_parser = one_of::<Preset>())]
    game: Option<Preset>,
    /// The card's size, N or RxC, up to 64 cells
    #[arg(long)]
    size: Option<Size>,
    /// The number of balls, up to 1,000
    #[arg(long, value_name = "N", value_parser = up_to::<{ Game::MAX_BALLS }>)]
    balls: Option<usize>,
    /// The centre starts marked
    #[arg(long, conflicts_with = "no_free")]
    free: bool,
    /// The centre holds a number
    #[arg(long)]
    no_free: bool,
    /// Each column takes its numbers from its own share of the balls
    #[arg(long, conflicts_with = "no_ranges")]
    ranges: bool,
    /// Any number may stand in any column
    #[arg(long)]
    no_ranges: bool,
    /// What wins: line, two-lines, full-house, rows, cols, diagonals, hardway, corners, frame, x,
    /// plus, postage-stamp, six-pack, nine-pack, kite, a letter (t, l, h, u, c, e, n, z), a drawing
    /// such as X.X/.X./X.X, top-line, ambo, terna, quaterna, cinquina, early-five, 2-of:P,
    /// one-away:P, crazy:P, anywhere:XX/XX, P+Q or NAME=P
    #[arg(long, value_name = "A,B", value_parser = checked_pattern)]
    pattern: Vec<String>,
    /// The ways that one card must finish, as in double bingo [default: 1]
    #[arg(long, value_name = "K", value_parser = up_to::<{ Game::MAX_WAYS }>)]
    need: Option<usize>,
    /// A hall: K new random cards on each draw, up to 1,000,000 [default: 1]
    #[arg(long, value_name = "K", value_parser = up_to::<{ Game::MAX_CARDS }>)]
    cards: Option<usize>,
    /// A hall of 90-ball: N new random strips of six tickets on each draw
    #[arg(long, value_name = "N", value_parser = up_to::<{ Game::MAX_STRIPS }>)]
    #[arg(conflicts_with_all = ["cards", "deck"])]
    pub strips: Option<usize>,
    #[command(flatten)]
    pub deck: DeckOptions,
}

/// Keeps a pattern as it was typed, so that the output can use the user's own word for it.
fn checked_pattern(text: &str) -> std::result::Result<String, GameError> {
    text.parse::<Goal>().map(|_| text.into())
}

impl GameOptions {
    /// The game that the options give, with whatever they leave open taken from `base`.
    pub fn game(&self, base: Rules, quiet: bool) -> Result<Game> {
        let rules = self.rules()?.or(base);
        match self.deck.path() {
            Some(path) => Ok(self.deck.read(path, rules, quiet, false)?.0),
            None => self.build(rules),
        }
    }

    /// The game of `rules`, with an error that speaks of `--items` where they are the balls.
    pub fn build(&self, rules: Rules) -> Result<Game> {
        let has_items = || self.deck.items().is_ok_and(|items| items.is_some());
        rules.build().map_err(|error| match error {
            GameError::TooFewBalls { balls, numbers } if has_items() => Failure::usage(format!(
                "--items has {balls} items, too few for a card of {numbers}; give a smaller --size"
            )),
            _ => error.into(),
        })
    }

    /// The game with the deck at `path`, and what its balls are called.
    pub fn labelled_game(&self, path: &Path, quiet: bool) -> Result<(Game, Option<Labels>)> {
        self.deck.read(path, self.rules()?, quiet, false)
    }

    /// One of several games that share the deck at `path`.
    pub fn with_deck_again(&self, path: &Path, rules: Rules, quiet: bool) -> Result<Game> {
        Ok(self.deck.read(path, rules, quiet, true)?.0)
    }

    /// Whether the option of this name was given.
    pub fn sets(&self, name: &str) -> bool {
        self.words().is_ok_and(|words| words.contains(&format!("--{name}").into()))
    }

    /// The words that give these options again.
    pub fn words(&self) -> Result<Vec<OsString>> {
        let mut words = words_for("--game", self.game);
        words.extend(words_for("--cards", self.cards));
        words.extend(words_for("--strips", self.strips));
        words.extend(self.deck.words());
        words.extend(self.rules()?.options().into_iter().map(OsString::from));
        Ok(words)
    }

    /// All but the strips and the deck.
    pub fn rules(&self) -> Result<Rules> {
        fn with<T>(rules: Rules, value: Option<T>, set: fn(Rules, T) -> Rules) -> Rules {
            value.into_iter().fold(rules, set)
        }
        let switch = |on: bool, off: bool| (on || off).then_some(on);
        let goal = (!self.pattern.is_empty()).then(|| self.pattern.join(",").parse());
        let rules = with(Rules::new(), goal.transpose()?, Rules::goal);
        let rules = with(rules, self.game, Rules::preset);
        let rules = with(rules, self.size, Rules::size);
        let items = self.deck.items()?.map(|items| items.names().len());
        if let Some((balls, items)) = self.balls.zip(items).filter(|(balls, items)| balls != items)
        {
            return Err(Failure::usage(format!(
                "--items has {items} items, so --balls cannot be {balls}"
            )));
        }
        let rules = with(rules, self.balls.or(items), Rules::balls);
        let rules = with(rules, switch(self.free, self.no_free), Rules::free);
        let rules = with(rules, switch(self.ranges, self.no_ranges), Rules::ranges);
        let rules = with(rules, self.need, Rules::need);
        let rules = with(rules, items.map(|_| true), Rules::labelled);
        let rules = with(rules, self.strips, Rules::strips);
        Ok(with(rules, self.cards, Rules::cards))
    }
}
