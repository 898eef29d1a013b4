//! Options and values that several commands take.

mod ask;
mod deck;
mod game;
pub mod numbers;
mod shared;
pub mod vary;

use std::{ffi::OsString, str::FromStr};

use clap::builder::{PossibleValuesParser, TypedValueParser};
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

/// An option and its value as words of a command, or none if it has no value.
pub fn words_for(option: &str, value: Option<impl ToString>) -> Vec<OsString> {
    value.map_or(Vec::new(), |value| vec![option.into(), value.to_string().into()])
}

/// A seed short enough to type.
pub fn random_seed() -> u64 {
    rand::random::<u32>().into()
}
