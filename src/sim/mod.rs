//! Plays random games and counts how they end.

mod counts;
mod deal;
mod dice;
mod in_order;
mod kernel;
mod level;
mod replay;
mod simulator;
mod stock;
pub(crate) mod stream;
pub(crate) mod tickets;
pub(crate) mod trace;

pub use counts::{CardCounts, Counts};
pub(crate) use deal::Pool;
pub(crate) use in_order::Pages;
pub(crate) use kernel::{Finish, Finishers, Wanted};
pub use level::SimdLevel;
pub use replay::{Trial, replay};
pub use simulator::{Simulator, SimulatorError};
pub use stream::STREAM_VERSION;
pub use trace::TRACE_HEADER;

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn bits_in(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let bit = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(bit)
    })
}
