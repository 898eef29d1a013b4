//! Fast, unbiased bingo statistics, checked against exact answers.
//!
//! [`Rules`] build a [`Game`]. [`sim`] plays it at random and a [`record`] keeps the run, or
//! [`exact`] solves it. A [`Summary`] holds what either shows, and a [`sweep`] gives one for each
//! of many games. [`prizes`] plays several prizes on one draw, and [`rare`] estimates a chance that
//! trials would never see. [`deal`] makes cards, [`cards`] reads them from files, and [`play`]
//! checks a given draw.
//!
//! ```
//! use bingosim::{Preset, Rules, Summary, Ties, exact::Solution, record::Record, sim::Simulator};
//!
//! let hall = Rules::new().preset(Preset::Ball30).cards(100).build()?;
//! let exact = Summary::of_solution(&Solution::new(&hall, Ties::Fair)?);
//!
//! let mut run = Record::new(hall, 42, 100_000)?;
//! run.play(&Simulator::new()?);
//! let [low, high] = Summary::of_run(&run)?.turns.mean.interval.expect("there are enough trials");
//! assert!((low..high).contains(&exact.turns.mean.value));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default `cli` feature builds the command, and a library user can turn it off. The
//! `workbooks` feature, which it includes, reads decks from `.xlsx` and `.ods` files.

#![forbid(unsafe_code)]

mod board;
pub mod cards;
mod control;
mod csv_file;
pub mod deal;
mod encoding;
pub mod exact;
mod game;
pub mod play;
pub mod prizes;
pub mod rare;
pub mod record;
pub mod sim;
pub mod stats;
pub mod summary;
mod table;

pub use board::{BingoLocation, Board};
pub use control::Control;
pub use game::{
    CardFault, Deck, Drawing, Game, GameError, Goal, Kind, Pattern, Preset, Quota, Rules, Size,
    Spec, Ties, Way,
};
pub use summary::Summary;
pub use table::Table;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
