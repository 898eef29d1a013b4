//! Fast, unbiased bingo statistics, checked against exact answers.
//!
//! | To | Use |
//! |---|---|
//! | Say what is played | [`Rules`], which build a [`Game`] |
//! | Play it at random, and keep the run | [`record::Record`], on a [`sim::Simulator`] |
//! | Solve it | [`exact::Solution`] |
//! | Learn what a run or a solution shows | [`Summary`] |
//! | Estimate a chance that trials would never see | [`rare::Estimator`] |
//! | Price a night of games with their prizes | [`prizes::Night`] |
//! | Make cards, read them, or check real calls | [`deal`], [`cards`] and [`play`] |
//! | Watch or stop long work | [`Control`] |
//! | Mark one 6x6 card by hand | [`Board`] and [`BingoLocation`] |
//!
//! ```
//! use bingosim::{Preset, Rules, Summary, record::Record, sim::Simulator};
//!
//! let hall = Rules::new().preset(Preset::Ball75).cards(100).build()?;
//! let mut run = Record::new(hall, 42, 10_000)?;
//! run.play(&Simulator::new()?);
//! assert_eq!(Summary::of_run(&run)?.turns.median.value, 16.0);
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
mod turn_table;

pub use board::{BingoLocation, Board};
pub use control::Control;
pub use game::{
    CardFault, Deck, DrawnShape, Game, GameError, Goal, Kind, MAX_BALLS, MAX_CARDS, MAX_STRIPS,
    MAX_WAYS, Pattern, Preset, Quota, Rules, Size, Spec, Ties, Way,
};
pub use summary::Summary;
pub use turn_table::TurnTable;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
