//! Options and values that several commands take.

mod ask;
mod deck;
mod game;
pub mod numbers;
mod shared;
pub mod vary;

use std::str::FromStr;

use clap::{
    Arg,
    builder::{PossibleValuesParser, TypedValueParser},
};
use strum::VariantNames;

pub use self::{
    ask::Ask,
    game::GameOptions,
    shared::{DEFAULT_TRIALS, OutputOptions, SummaryOption, TieOption, TrialOptions},
};

/// Reads one of an enum's names, and lists them in help and completions.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// Hides an option that a command shares with others but cannot take, and refuses it with a reason.
pub fn refused<T: Clone + Send + Sync + 'static>(reason: &'static str) -> impl Fn(Arg) -> Arg {
    move |option| option.hide(true).value_parser(move |_: &str| Err::<T, _>(reason))
}

/// A seed short enough to type.
pub fn random_seed() -> u64 {
    rand::random::<u32>().into()
}
