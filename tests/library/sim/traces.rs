//! The fast trace against the plain replay, and against the seed promise.

use std::{io, time::Duration};

use bingosim::{
    Control, Game, Preset,
    record::{Record, Shard},
    sim::{TRACE_HEADER, Trial, replay},
};
use itertools::Itertools;

use crate::{
    sim::kernels::{game, games},
    support::{preset, simulator, with_dealt_deck},
};

/// Finishes a run on three threads in slices of this length, and gives its trace.
fn traced(record: &mut Record, slice: Duration) -> Vec<u8> {
    let simulator = simulator(3);
    let control = Control::default();
    let mut text = Vec::from(TRACE_HEADER);
    while !record.is_finished() {
        record.write_trace_for(slice, &simulator, &control, &mut text).unwrap();
    }
    assert_eq!(control.played(), record.trials());
    text
}

fn assert_traces_the_replay(mut record: Record, slice: Duration) {
    let game = record.game().clone();
    let part = record.asked()[0];
    let mut plain = TRACE_HEADER.to_owned();
    for Trial { index, draws, card, board, ways, .. } in replay(&game, part.seed, part.trials()) {
        let locations = ways.iter().map(|&way| game.ways()[way].location()).join(" ");
        let turn = draws.len();
        let [card, draws] = [card, draws].map(|balls| balls.iter().join(" "));
        plain += &format!("{index},{turn},{locations},{board:#x},{card},{draws}\n");
    }
    assert!(traced(&mut record, slice) == plain.as_bytes(), "{}", game.name_with_cards());
    assert_eq!(*record.counts(), simulator(1).count(&game, part.seed, part.trials()));
}

fn short_run(game: &Game) -> Record {
    Record::new(game.clone(), 42, (3000 / game.cards() as u64).max(20)).unwrap()
}

#[test]
fn a_trace_has_the_rows_of_the_replay() {
    let corners = || preset(Preset::Ball90).goal("corners,2-of:rows".parse().unwrap());
    let parts = [
        corners(),
        corners().cards(4),
        with_dealt_deck(corners(), 7),
        corners().strips(3),
        corners().strips(64),
    ];
    for game in games().into_iter().chain(parts.map(|rules| rules.build().unwrap())) {
        assert_traces_the_replay(short_run(&game), Duration::MAX);
    }
}

/// This shard starts within a block and touches four. A slice of no time writes one page.
#[test]
fn blocks_and_slices_follow_on() {
    let shard = Shard { index: 1, count: 4, total: 1600 };
    let record = Record::of_shard(game("hall of 1000"), 1, shard).unwrap();
    assert_traces_the_replay(record, Duration::MAX);
    assert_traces_the_replay(Record::new(Game::default(), 1, 2000).unwrap(), Duration::ZERO);
}

/// The digest is that of the traces of bingosim 0.2.0.
#[test]
fn seeds_keep_their_traces() {
    let traces = games().into_iter().flat_map(|game| traced(&mut short_run(&game), Duration::MAX));
    let digest =
        traces.fold(0_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    assert_eq!(digest, 4316068639615128067);
}

#[test]
fn a_trace_that_cannot_be_written_counts_nothing() {
    let mut record = Record::new(Game::default(), 1, 1 << 40).unwrap();
    let mut room = [0; 100_000];
    let mut trace = &mut room[..];
    let written =
        record.write_trace_for(Duration::MAX, &simulator(2), &Control::default(), &mut trace);
    assert_eq!(written.unwrap_err().kind(), io::ErrorKind::WriteZero);
    assert_eq!(record.trials(), 0);
}
