//! Fast, unbiased bingo statistics, checked against exact answers.
//!
//! [`Rules`] build a [`Game`]. [`sim`] plays it at random, a [`record`] keeps the run and writes
//! its CSV, [`exact`] gives the true answers and [`stats`] compares the two. [`cards`] reads
//! numbered cards from files, for a deck or to [`play`] a given draw.
//!
//! ```
//! use bingosim::{Preset, Rules, Ties, exact::Solution, sim::Simulator, stats::Distribution};
//!
//! let hall = Rules::new().preset(Preset::Ball30).cards(100).build()?;
//!
//! let counts = Simulator::new()?.count(&hall, 42, 0..100_000);
//! let sampled = Distribution::of_counted_turns(counts.table(Ties::Fair));
//!
//! let solution = Solution::new(&hall, Ties::Fair)?;
//! let exact = Distribution::of_exact_turns(solution.probabilities());
//! assert!((sampled.mean() - exact.mean()).abs() < 0.03);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub mod cards;
mod csv_file;
mod encoding;
pub mod exact;
mod game;
pub mod play;
pub mod record;
pub mod sim;
pub mod stats;
mod table;

pub use board::{BingoLocation, Board};
pub use game::{
    CardFault, Deck, Drawing, Game, GameError, Pattern, Preset, Rules, Size, Ties, Way,
};
pub use sim::trace::TraceWriter;
pub use table::Table;
