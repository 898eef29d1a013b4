//! Several prizes on one draw, and the money that they cost.
//!
//! A game is one set of cards and one draw of all the balls. Each prize's pattern gives every card
//! a turn, the prize goes to the cards whose turn has its [`Place`], and the game pays the sum.
//!
//! ```
//! use bingosim::{Preset, Rules, prizes::*, sim::{Control, Simulator}};
//!
//! let prizes = ["line pays=10".parse()?, "full-house by=60 pays=100".parse()?];
//! let hall = Rules::new().preset(Preset::Ball75).cards(50);
//! let evening = Evening::new(hall, &prizes, House::default())?;
//! let (simulator, control) = (Simulator::new()?, Control::default());
//! let tally = evening.play(&simulator, 42, 10_000, &control, None)?;
//! let summary = PrizeSummary::new(&evening, &tally, &control).expect("games were played");
//! assert_eq!(summary.prizes[0].cost.value, 10.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod evening;
mod files;
mod money;
mod payout;
mod play;
mod prize;
mod settle;
mod summary;
mod table;
mod tally;
mod truth;

pub use self::{
    error::PrizeError,
    evening::{Evening, House},
    money::Money,
    payout::Payout,
    prize::{Place, Prize},
    summary::{Players, PrizeFigures, PrizeSummary},
    table::read_table,
    tally::Tally,
};

/// The most prizes on one draw.
pub const MAX_PRIZES: usize = 100;
