//! The library, through its public interface.

mod board;
mod calls;
mod dealing;
mod deck_accounts;
mod deck_files;
mod deck_kinds;
mod deck_layouts;
mod deck_properties;
mod exact;
mod kernels;
mod naive;
mod part_rows;
mod patterns;
mod play;
mod prize_files;
mod prizes;
mod rare;
mod records;
mod rules;
mod statistics;
mod summaries;
mod support;
mod sweeps;
mod traces;
