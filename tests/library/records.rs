//! Run records: splitting, stopping, merging, saving and reading back.

use std::{thread, time::Duration};

use bingosim::{
    Control, Game,
    Preset::*,
    Rules, Ties, deal,
    record::{MergeError, Record, RecordError, Shard},
};
use proptest::{prelude::*, sample::select};
use serde_json::{Value, json};

use crate::support::{data, mangled, preset, seeded, simulator, text, with_dealt_deck};

fn played(record: Result<Record, RecordError>) -> Record {
    let mut record = record.unwrap();
    record.play(&simulator(2));
    record
}

fn shard(seed: u64, index: u64, count: u64) -> Record {
    played(Record::of_shard(Game::default(), seed, Shard { index, count, total: 1000 }))
}

fn saved(record: &Record) -> Vec<u8> {
    let mut json = Vec::new();
    record.write_json(&mut json).unwrap();
    json
}

fn csv(record: &Record) -> String {
    let mut csv = Vec::new();
    record.write_csv(None, &mut csv).unwrap();
    record.write_winners_csv(None, &mut csv).unwrap();
    record.write_cards_csv(&mut csv).unwrap();
    String::from_utf8(csv).unwrap()
}

/// Plays with stops from another thread, and saves and reads the record after each.
fn play_in_fits(mut record: Record, threads: usize, patience: u64) -> Record {
    for attempt in 1.. {
        let control = Control::default();
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_micros(patience * attempt));
                control.stop();
            });
            record.play_for(Duration::from_millis(attempt), &simulator(threads), &control);
        });
        record = Record::from_json(&saved(&record)).unwrap();
        if record.is_finished() {
            break;
        }
    }
    record
}

#[test]
fn merging_refuses_overlaps_and_other_rules() {
    let overlap =
        Record::merge([shard(1, 0, 4), shard(1, 3, 4), shard(2, 0, 1), shard(1, 1, 2)], None);
    let overlap = overlap.unwrap_err();
    assert_eq!(overlap.records(), Some([3, 1]));
    assert!(overlap.to_string().contains("trials 750 to 999 of seed 1"), "{overlap}");

    let hall = played(Record::new(Game::default().rules().cards(2).build().unwrap(), 2, 10));
    assert!(matches!(Record::merge([shard(1, 0, 1), hall], None), Err(MergeError::Rules { .. })));
    assert_eq!(Record::merge([], None), Err(MergeError::Empty));
}

#[test]
fn merging_other_tie_rules_needs_a_choice() {
    let mut runs = [shard(1, 0, 1), shard(2, 0, 1)];
    runs[1].set_ties(Ties::All);
    assert!(matches!(Record::merge(runs.clone(), None), Err(MergeError::Ties { .. })));
    let pooled = Record::merge(runs, Some(Ties::Priority)).unwrap();
    assert_eq!((pooled.ties(), pooled.counts().trials()), (Ties::Priority, 2000));
}

#[test]
fn missing_shards_can_be_played_afterwards() {
    let mut merged = Record::merge([shard(1, 3, 5), shard(1, 1, 5)], None).unwrap();
    let gaps: Vec<_> = merged.missing().iter().map(|part| part.trials()).collect();
    assert_eq!(gaps, [0..200, 400..600, 800..1000]);
    merged.play(&simulator(1));
    assert_eq!(csv(&merged), csv(&shard(1, 0, 1)));
}

#[test]
fn shards_know_which_of_them_holds_a_trial() {
    for shard in (0..7).map(|index| Shard { index, count: 7, total: 45 }) {
        let record = Record::of_shard(Game::default(), 1, shard).unwrap();
        assert!(record.asked()[0].trials().all(|trial| shard.index_of(trial) == shard.index));
    }
}

#[test]
fn a_shard_with_impossible_fields_is_an_error() {
    for (index, count, total) in [(0, 0, 10), (2, 2, 10), (0, 2, 0), (u64::MAX, 1, 5)] {
        let record = Record::of_shard(Game::default(), 1, Shard { index, count, total });
        assert!(matches!(record, Err(RecordError::BadShard(_))));
    }
}

#[test]
fn a_run_is_extended_but_never_cut_below_what_it_has() {
    let mut record = played(Record::new(Game::default(), 1, 300));
    assert!(matches!(record.resize(1, 299), Err(RecordError::Shortened { least: 300, .. })));
    assert!(matches!(record.resize(2, 400), Err(RecordError::UnknownSeed(2))));
    assert!(matches!(shard(1, 0, 2).resize(1, 2000), Err(RecordError::ResizedShard)));
    record.resize(1, 1000).unwrap();
    assert_eq!(csv(&played(Ok(record))), csv(&shard(1, 0, 1)));
}

/// Each released format keeps a fixture here, with the CSVs that its release wrote from it.
#[test]
fn format_version_1_opens_whole() {
    let record = Record::from_json(&data("records/v1.json")).unwrap();
    let written =
        ["v1.csv", "v1.winners.csv", "v1.cards.csv"].map(|name| text(&format!("records/{name}")));
    // The column `seed` is newer than these files.
    assert_eq!(csv(&record).replace(",seed\n", "\n").replace("\",1\n", "\"\n"), written.concat());
    assert_eq!(Record::from_json(&saved(&record)).unwrap(), record);
}

/// A run that is saved must go on as one that was never stopped.
fn assert_resumes(mut record: Record) {
    let game = record.game().clone();
    record.resize(3, 1000).unwrap();
    let resumed = Record::from_json(&saved(&played(Ok(record)))).unwrap();
    assert!(csv(&resumed) == csv(&played(Record::new(game, 3, 1000))));
}

/// Format version 1 held `--strips 1 --seed 3` as the deck that the seed deals.
#[test]
fn strips_of_format_version_1_resume_on_their_deck() {
    let record = Record::from_json(&data("records/v1-strips.json")).unwrap();
    let hall = Rules::new().strips(1).build().unwrap();
    let dealt = deal::cards(&hall, 3).unwrap();
    assert!(record.game().deck().unwrap().cards().eq(dealt.cards()));
    assert_resumes(record);
}

#[test]
fn format_version_2_opens_whole() {
    let strips = Record::from_json(&data("records/v2-strips.json")).unwrap();
    assert_eq!(strips.game().random_strips(), Some(2));
    assert_resumes(strips);

    let called = Record::from_json(&data("records/v2-called.json")).unwrap();
    assert_eq!(called.game().called(), [5]);
    assert!(csv(&called).ends_with(&text("records/v2-called.cards.csv")));
    assert_resumes(called);
}

fn edited(pointer: &str, value: Value) -> Result<Record, RecordError> {
    let mut record: Value = serde_json::from_slice(&data("records/v1.json")).unwrap();
    *record.pointer_mut(pointer).unwrap() = value;
    Record::from_json(record.to_string().as_bytes())
}

#[test]
fn records_that_contradict_themselves_are_refused() {
    for (pointer, value) in [
        ("/counts/fair/Row1/3", json!(1)),
        ("/counts/priority/Row1/3", json!(u64::MAX)),
        ("/counts/all/Row1/1", json!(0)),
        ("/counts/all/Row1", json!([1, 2])),
        ("/covered/0/end", json!(999)),
        ("/covered/0/seed", json!(99)),
        ("/asked/0/end", json!(1)),
        ("/shard", json!({"index": 0, "count": 0, "total": 0})),
        ("/winners/1", json!(1)),
        ("/deck/sole/0", json!(0)),
        ("/deck/cards/0", json!("1 1 2 3")),
        ("/rules/balls", json!(7)),
        ("/rules/cards", json!(5)),
        ("/seconds", json!(-1)),
    ] {
        assert!(matches!(edited(pointer, value), Err(RecordError::Damaged(_))), "{pointer}");
    }
    assert!(matches!(edited("/format_version", json!(3)), Err(RecordError::NewerFormat(3))));
    assert!(matches!(Record::from_json(b"{\"a\": 1}"), Err(RecordError::NotARecord(_))));
    assert!(matches!(
        Record::from_json(&data("records/v1.json")[..300]),
        Err(RecordError::Damaged(_))
    ));
}

#[test]
fn parts_of_another_stream_are_kept_when_a_run_is_extended() {
    let mut record = edited("/covered/0/stream", json!(7)).unwrap();
    record.resize(1, 5000).unwrap();
    let streams: Vec<_> =
        played(Ok(record)).covered().iter().map(|part| (part.stream, part.trials())).collect();
    assert_eq!(streams, [(7, 0..1000), (1, 1000..5000)]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_mix_of_threads_shards_stops_and_merges_gives_the_same_files(
        rules in select(vec![preset(SixBySix), preset(Ball75).cards(300), with_dealt_deck(preset(Ball80), 200)]),
        order in (1..6_u64).prop_flat_map(|count| Just(Vec::from_iter(0..count)).prop_shuffle()),
        (cards, threads, patience, stage) in (10_000..900_000_u64, 1..5_usize, 50..2000_u64, 1..5_usize),
    ) {
        let game = rules.build().unwrap();
        let trials = cards / game.cards() as u64;
        let shards = order.iter().map(|&index| {
            let shard = Shard { index, count: order.len() as u64, total: trials };
            play_in_fits(Record::of_shard(game.clone(), 3, shard).unwrap(), threads, patience)
        });
        let shards: Vec<Record> = shards.collect();
        let stages = shards.chunks(stage).map(|shards| Record::merge(shards.to_vec(), None).unwrap());
        let merged = Record::merge(stages, None).unwrap();
        prop_assert!(merged.is_finished());
        prop_assert!(csv(&merged) == csv(&played(Record::new(game, 3, trials))));
    }
}

#[test]
fn a_mangled_record_is_refused_or_adds_up() {
    let opened = std::cell::Cell::new(0);
    proptest!(seeded(1500), |(file in mangled(vec![data("records/v1.json")]))| {
        if let Ok(record) = Record::from_json(&file) {
            opened.set(opened.get() + 1);
            prop_assert_eq!(record.counts().trials(), record.trials());
        }
    });
    // Some edits touch only spaces, an id or the time.
    assert!((10..1400).contains(&opened.get()), "{}", opened.get());
}
