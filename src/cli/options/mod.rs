//! Options and values that several commands take.

mod ask;
mod deck;
mod game;
pub mod numbers;
pub mod vary;

use std::{num::NonZeroUsize, str::FromStr, thread};

use bingosim::sim::{SimdLevel, Simulator, SimulatorError};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

pub use self::{ask::Ask, game::GameOptions};
use super::{
    console,
    failure::{Failure, Result},
};

/// Reads one of an enum's names, and lists them in help and completions.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// More threads than this for each core only get in each other's way.
const THREADS_PER_CORE: usize = 4;

pub fn simulator(threads: Option<usize>, simd: SimdLevel) -> Result<Simulator> {
    let most = THREADS_PER_CORE * thread::available_parallelism().map_or(1, usize::from);
    if let Some(threads) = threads.filter(|&threads| threads > most) {
        console::warn(format_args!("--threads {threads} would swamp this machine; using {most}"));
    }
    let threads = threads.and_then(|threads| NonZeroUsize::new(threads.min(most)));
    Simulator::with(threads, simd).map_err(|error| match error {
        SimulatorError::Threads(_) => Failure::usage(format!("{error}; lower --threads")),
        _ => Failure::usage(error),
    })
}

/// A seed short enough to type.
pub fn random_seed() -> u64 {
    rand::random::<u32>().into()
}
