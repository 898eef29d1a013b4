//! Prizes, and rare chances.

pub mod files;
pub mod payouts;
pub mod rare;
