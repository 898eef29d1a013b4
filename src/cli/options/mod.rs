//! Options and values that several commands take.

mod game;
pub mod numbers;

use std::str::FromStr;

use bingosim::Game;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

pub use self::game::GameOptions;
use super::failure::{Failure, Result};

/// Reads one of an enum's names, and lists them in help and completions.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub fn check_by(by: Option<usize>, game: &Game) -> Result {
    match by {
        Some(turn) if turn > game.balls() => Err(Failure::usage(format!(
            "--by {turn} must be from 1 to {}, the number of balls",
            game.balls()
        ))),
        _ => Ok(()),
    }
}
