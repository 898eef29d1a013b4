//! The options that choose the rules.

use std::path::{Path, PathBuf};

use bingosim::{
    Game, Pattern, Preset, Rules, Size,
    cards::{DeckOrder, read_deck},
};
use clap::Args;

use super::{numbers::up_to, one_of};
use crate::cli::{
    console,
    failure::{Failure, Result},
    files,
};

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
    /// What wins: lines, rows, cols, diagonals, hardway, corners, frame, blackout, x, plus,
    /// postage-stamp, six-pack, nine-pack, or a drawing such as X.X/.X./X.X
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pattern: Vec<Pattern>,
    /// The ways that one card must finish, as in double bingo [default: 1]
    #[arg(long, value_name = "K", value_parser = up_to::<{ Game::MAX_WAYS }>)]
    need: Option<usize>,
    /// A hall: K new random cards on each draw, up to 1,000,000 [default: 1]
    #[arg(long, value_name = "K", value_parser = up_to::<{ Game::MAX_CARDS }>)]
    cards: Option<usize>,
    /// Play the cards in this file on each draw
    #[arg(long, value_name = "FILE", conflicts_with = "cards")]
    deck: Option<PathBuf>,
    /// How a card that is written on one line is read, where the file does not tell
    #[arg(long, value_name = "ORDER", requires = "deck", ignore_case = true)]
    #[arg(value_parser = one_of::<DeckOrder>())]
    deck_order: Option<DeckOrder>,
}

impl GameOptions {
    pub fn deck(&self) -> Option<&Path> {
        self.deck.as_deref()
    }

    /// The game that the options give, with whatever they leave open taken from `base`.
    pub fn game(&self, base: Rules, quiet: bool) -> Result<Game> {
        let rules = self.rules().or(base);
        let Some(path) = &self.deck else { return rules.build().map_err(Failure::usage) };
        if rules.names_a_card() {
            rules.clone().build().map_err(Failure::usage)?;
        }
        let file = read_deck(files::read(path)?, rules, self.deck_order);
        let file = file.map_err(|error| Failure::in_file(path, error))?;
        for warning in &file.warnings {
            console::warn(format_args!("{}: {warning}", path.display()));
        }
        let game = file.rules.build().map_err(Failure::usage)?;
        if file.inferred && !quiet {
            let (path, rules) = (path.display(), game.name());
            let rules = rules.split(" --deck").next().unwrap_or_default();
            console::note(format_args!("{path}: rules taken from the cards: --game {rules}"));
        }
        Ok(game)
    }

    fn rules(&self) -> Rules {
        fn with<T>(rules: Rules, value: Option<T>, set: fn(Rules, T) -> Rules) -> Rules {
            value.into_iter().fold(rules, set)
        }
        let switch = |on: bool, off: bool| (on || off).then_some(on);
        let rules = Rules::new().patterns(self.pattern.iter().copied());
        let rules = with(rules, self.game, Rules::preset);
        let rules = with(rules, self.size, Rules::size);
        let rules = with(rules, self.balls, Rules::balls);
        let rules = with(rules, switch(self.free, self.no_free), Rules::free);
        let rules = with(rules, switch(self.ranges, self.no_ranges), Rules::ranges);
        let rules = with(rules, self.need, Rules::need);
        with(rules, self.cards, Rules::cards)
    }
}
