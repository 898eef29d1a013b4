//! Plays random games and counts how they end.

mod control;
mod counts;
mod deal;
mod dice;
mod kernel;
mod level;
mod replay;
mod simulator;
mod stream;
mod tickets;
pub(crate) mod trace;

pub use control::Control;
pub use counts::{CardCounts, Counts};
pub use level::SimdLevel;
pub use replay::{Trial, replay};
pub use simulator::{Simulator, SimulatorError};
pub use stream::STREAM_VERSION;
