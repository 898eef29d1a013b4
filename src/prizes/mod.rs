//! A night of bingo: its games, their prizes, and the money that those cost.
//!
//! A *game* is one set of cards and one draw of all the balls. Each prize's pattern gives every
//! card a turn, and the prize goes to the cards whose turn has its [`Place`]. A *night* is one game
//! or several, with the same players, and each trial plays a whole night.
//!
//! ```
//! use bingosim::{Control, Preset, Rules, prizes::*, sim::Simulator};
//!
//! let prizes = ["line pays=30 game=first".parse()?, "x by=40 pays=40% game=last".parse()?];
//! let hall = Rules::new().preset(Preset::Ball75).cards(50);
//! let house = House { stake: Some("1".parse()?), ..House::default() };
//! let night = Night::new(hall, &prizes, house)?;
//! let summary = night.play(&Simulator::new()?, 42, 10_000, &Control::default(), None)?;
//! let payout = summary.and_then(|summary| summary.payout).expect("nights were played for money");
//! assert_eq!(payout.takings, Some(100.0));
//! assert_eq!(payout.p99.value, Some(50.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The steps are these:
//!
//! 1. `night` checks the prizes against the cards.
//! 2. `knowledge` finds the chances that need no trials, and `outcomes` combines the exact ones.
//! 3. `play` plays the nights, and more for each rare prize. `settle` pays each into a `tally`.
//! 4. `sample` weighs the tallies into `measure`s. From those, `summary`, `payout` and `jackpot`
//!    make the figures.

mod error;
mod files;
mod jackpot;
mod knowledge;
mod measure;
mod money;
mod night;
mod outcomes;
mod payout;
mod play;
mod prize;
mod sample;
mod settle;
mod summary;
mod table;
mod tally;

pub use self::{
    error::PrizeError,
    files::Turnouts,
    jackpot::Jackpot,
    measure::Answer,
    money::{Money, Pays},
    night::{Hands, House, Night},
    payout::Payout,
    prize::{Place, Prize},
    summary::{GameFigures, NightSummary, Players, PrizeFigures},
    table::{PrizeTable, read_table},
};

/// The most prizes in a night.
pub const MAX_PRIZES: usize = 100;
