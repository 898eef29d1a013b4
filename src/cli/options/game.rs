//! The options that choose the rules.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use bingosim::{
    Game, GameError, Goal, MAX_BALLS, MAX_CARDS, MAX_STRIPS, MAX_WAYS, Preset, Rules, Size,
    cards::Labels, play::read_calls,
};
use clap::Args;

use super::{
    deck::DeckOptions,
    numbers::{self, up_to},
    one_of,
    vary::Setting,
};
use crate::cli::{
    failure::{Failure, Result},
    files, invocation,
};

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// 6x6 (the default), 75-ball, 80-ball, 30-ball or 90-ball
    ///
    /// The other options change this game
    #[arg(long, ignore_case = true, value_parser = one_of::<Preset>(), hide_possible_values = true)]
    game: Option<Preset>,
    /// The card's size, N or RxC, up to 64 cells
    #[arg(long)]
    size: Option<Size>,
    /// The number of balls, up to 1,000
    #[arg(long, value_name = "N", value_parser = up_to::<MAX_BALLS>)]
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
    /// What wins, such as line, two-lines or full-house
    ///
    /// Also rows, cols, diagonals, hardway, corners, frame, x,
    /// plus, postage-stamp, six-pack, nine-pack, kite, a letter (t, l, h, u, c, e, n, z), a drawing
    /// such as X.X/.X./X.X, top-line, ambo, terna, quaterna, cinquina, early-five, 2-of:P,
    /// one-away:P, crazy:P, anywhere:XX/XX, P+Q or NAME=P
    #[arg(long, value_name = "A,B", value_parser = checked_pattern)]
    pattern: Vec<String>,
    /// The ways that one card must finish, as in double bingo [default: 1]
    #[arg(long, value_name = "K", value_parser = up_to::<MAX_WAYS>)]
    need: Option<usize>,
    /// A hall of K new random cards in each game
    ///
    /// Up to 1,000,000 [default: 1]
    #[arg(long, value_name = "K", value_parser = up_to::<MAX_CARDS>)]
    cards: Option<usize>,
    /// A hall of N new random 90-ball strips in each game
    #[arg(long, value_name = "N", value_parser = up_to::<MAX_STRIPS>)]
    #[arg(conflicts_with_all = ["cards", "deck"])]
    pub strips: Option<usize>,
    #[command(flatten)]
    pub deck: DeckOptions,
    /// Only these cards of the deck are in play, by their places in the file, such as 1..240,300
    #[arg(long, value_name = "PLACES", requires = "deck", value_parser = numbers::places)]
    deck_cards: Option<BTreeSet<usize>>,
    /// Start from a game in progress: the calls in this file are out already. It needs --deck
    #[arg(long, value_name = "FILE")]
    called: Option<PathBuf>,
    /// Standard input can be read only once, and a sweep needs the calls for every game.
    #[arg(skip)]
    called_bytes: OnceLock<Vec<u8>>,
}

/// Keeps a pattern as it was typed, so that the output can use the user's own word for it.
fn checked_pattern(text: &str) -> std::result::Result<String, GameError> {
    text.parse::<Goal>().map(|_| text.into())
}

impl GameOptions {
    /// The long names of those that can be given without a deck.
    pub const NAMES: [&str; 12] = [
        "game",
        "size",
        "balls",
        "free",
        "no-free",
        "ranges",
        "no-ranges",
        "pattern",
        "need",
        "cards",
        "strips",
        "items",
    ];

    /// The files that these options read.
    pub fn inputs(&self) -> Vec<&Path> {
        self.deck.inputs().into_iter().chain(self.called.as_deref()).collect()
    }

    /// The game that the options give, with whatever they leave open taken from `base`.
    pub fn game(&self, base: Rules, quiet: bool) -> Result<Game> {
        let rules = self.rules()?.or(base);
        let Some(path) = self.deck.path() else {
            if self.called.is_some() {
                return Err(GameError::CalledWithoutDeck.into());
            }
            return self.build(rules);
        };
        let is_read_again = invocation::has("vary") || invocation::has("aim");
        // A resumed run has calls in `base`. They are put back only if `--called` gives them.
        let (game, labels) =
            self.deck.read(path, rules.called(Vec::new()), quiet, is_read_again)?;
        let mut game = self.with_cards_in_play(game)?;
        if let Some(path) = &self.called {
            let calls = self.read_calls(path, &game, labels.as_ref())?;
            game = game.rules().called(calls).build()?;
        }
        Ok(game)
    }

    /// The game of a whole deck, with only the cards of `--deck-cards`.
    pub fn with_cards_in_play(&self, game: Game) -> Result<Game> {
        match (game.deck(), &self.deck_cards) {
            (Some(deck), Some(places)) => Ok(game.rules().deck(deck.only(places)?).build()?),
            _ => Ok(game),
        }
    }

    fn read_calls(&self, path: &Path, game: &Game, labels: Option<&Labels>) -> Result<Vec<u16>> {
        let bytes = match self.called_bytes.get() {
            Some(bytes) => bytes.clone(),
            None => files::read(path, |start| read_calls(start.into(), game, labels).map(drop))?,
        };
        _ = self.called_bytes.set(bytes.clone());
        read_calls(bytes, game, labels).map_err(|error| Failure::in_file(path, error))
    }

    /// The game of `rules`, with an error that speaks of `--items` where they are the balls.
    fn build(&self, rules: Rules) -> Result<Game> {
        let has_items = self.deck.items()?.is_some();
        rules.build().map_err(|error| match error {
            GameError::TooFewBalls { balls, numbers } if has_items => Failure::usage(format!(
                "--items has {balls} items, too few for a card of {numbers}; give a smaller --size"
            )),
            _ => error.into(),
        })
    }

    /// All but the deck and its calls.
    pub fn rules(&self) -> Result<Rules> {
        let mut rules = Rules::new();
        let settings = [
            self.game.map(Setting::Game),
            self.size.map(Setting::Size),
            self.balls.map(Setting::Balls),
            self.need.map(Setting::Need),
            self.cards.map(Setting::Cards),
            self.strips.map(Setting::Strips),
        ];
        for setting in settings.iter().flatten() {
            rules = setting.apply(rules);
        }
        if let Some(items) = self.deck.items()? {
            let items = items.names().len();
            if let Some(balls) = self.balls
                && balls != items
            {
                let problem = format!("--items has {items} items, so --balls cannot be {balls}");
                return Err(Failure::Usage(problem));
            }
            rules = rules.balls(items).labelled(true);
        }
        if self.free || self.no_free {
            rules = rules.free(self.free);
        }
        if self.ranges || self.no_ranges {
            rules = rules.ranges(self.ranges);
        }
        if !self.pattern.is_empty() {
            rules = rules.goal(self.pattern.join(",").parse()?);
        }
        Ok(rules)
    }
}
