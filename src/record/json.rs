//! The run record as a JSON file. `docs/files.md` describes the format.

use std::{borrow::Cow, collections::BTreeMap, error::Error, io, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Record, RecordError, RunPart, Shard, check};
use crate::{
    Deck, Game, Pattern, Preset, Rules, Ties, TurnTable,
    sim::{CardCounts, Counts},
};

const FORMAT: &str = "bingosim run record";

/// The fields that every version has.
#[derive(Deserialize)]
struct Envelope {
    format: String,
    format_version: u64,
}

/// `List` is an array of counts: plain when read, and already on one line when written.
#[derive(Serialize, Deserialize)]
struct RecordFile<'a, List> {
    format: Cow<'a, str>,
    format_version: u64,
    rules: FileRules,
    ties: Ties,
    shard: Option<Shard>,
    asked: Vec<Asked>,
    covered: Cow<'a, [RunPart]>,
    seconds: f64,
    counts: FileCounts<List>,
    winners: Cow<'a, BTreeMap<usize, u64>>,
    deck: Option<FileDeck<'a, List>>,
}

#[derive(Serialize, Deserialize)]
struct FileRules {
    game: String,
    size: String,
    balls: usize,
    free: bool,
    ranges: bool,
    patterns: Vec<String>,
    need: usize,
    cards: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    strips: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    called: Vec<u16>,
    /// These two change only how the game is described, and are left out where they are as usual.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    labelled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    blackout_word: Option<String>,
}

/// A [`RunPart`] without a stream, which only trials that were played have.
#[derive(Serialize, Deserialize)]
struct Asked {
    seed: u64,
    start: u64,
    end: u64,
}

/// By location, the counts of each turn from 1.
#[derive(Serialize, Deserialize)]
struct FileCounts<List> {
    fair: BTreeMap<String, List>,
    priority: BTreeMap<String, List>,
    all: BTreeMap<String, List>,
}

#[derive(Serialize, Deserialize)]
struct FileDeck<'a, List> {
    ids: Cow<'a, [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<Vec<usize>>,
    cards: Vec<String>,
    credited: List,
    sole: List,
    shared: List,
}

impl Record {
    /// Writes the record as JSON.
    pub fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let Self { game, counts, .. } = self;
        let by_location = |table: &TurnTable<u64>| {
            let ways = game.ways().iter().enumerate();
            ways.map(|(index, way)| (way.location().into(), one_line(table.way(index)))).collect()
        };
        let by_card = |count: fn(&CardCounts) -> &u64| one_line(counts.cards.iter().map(count));
        let file = RecordFile {
            format: FORMAT.into(),
            format_version: format_version(game),
            rules: FileRules::of(game),
            ties: self.ties,
            shard: self.shard,
            asked: (self.asked.iter())
                .map(|&RunPart { seed, start, end, .. }| Asked { seed, start, end })
                .collect(),
            covered: Cow::Borrowed(&self.covered),
            seconds: self.time_spent.as_secs_f64(),
            counts: FileCounts {
                fair: by_location(&counts.fair),
                priority: by_location(&counts.priority),
                all: by_location(&counts.all),
            },
            winners: Cow::Borrowed(&counts.winners),
            deck: game.deck().map(|deck| FileDeck {
                ids: deck.ids().into(),
                places: deck.places.clone(),
                cards: deck.cards().map(spell_card).collect(),
                credited: by_card(|card| &card.credited),
                sole: by_card(|card| &card.sole),
                shared: by_card(|card| &card.shared),
            }),
        };
        serde_json::to_writer_pretty(&mut *out, &file)?;
        writeln!(out)
    }

    /// Reads a record, and checks that its numbers agree with each other.
    pub fn from_json(bytes: &[u8]) -> Result<Self, RecordError> {
        let text = crate::encoding::decode(bytes.to_vec());
        let text = text.map_err(|error| RecordError::NotARecord(error.to_string()))?;
        let unreadable = |error: serde_json::Error| match text.contains(FORMAT) {
            true => RecordError::Damaged(error.to_string()),
            false => RecordError::NotARecord(error.to_string()),
        };
        let Envelope { format, format_version } =
            serde_json::from_str(&text).map_err(unreadable)?;
        match format_version {
            _ if format != FORMAT => return Err(RecordError::NotARecord("wrong `format`".into())),
            1 | 2 => {}
            0 => return Err(RecordError::Damaged("there is no format version 0".into())),
            newer => return Err(RecordError::NewerFormat(newer)),
        }
        let file: RecordFile<Vec<u64>> = serde_json::from_str(&text).map_err(unreadable)?;
        file.into_record().map_err(|problem| RecordError::Damaged(problem.to_string()))
    }
}

/// Version 2 adds random strips, calls and chosen cards. A run that has none of them is written as
/// version 1, so that machines with an older bingosim can share in its shards.
fn format_version(game: &Game) -> u64 {
    let has_places = game.deck().is_some_and(|deck| deck.places.is_some());
    if game.random_strips().is_some() || !game.called().is_empty() || has_places { 2 } else { 1 }
}

fn one_line<'a>(counts: impl Iterator<Item = &'a u64>) -> Box<RawValue> {
    to_raw_value(&counts.collect::<Vec<_>>()).expect("numbers are valid JSON")
}

fn spell_card(numbers: &[u16]) -> String {
    let mut text = String::with_capacity(3 * numbers.len());
    let mut digits = itoa::Buffer::new();
    numbers.iter().for_each(|&number| text.extend([digits.format(number), " "]));
    text.pop();
    text
}

type OrDamage<T> = Result<T, Box<dyn Error>>;

impl RecordFile<'_, Vec<u64>> {
    fn into_record(self) -> OrDamage<Record> {
        let (deck, cards) = self.deck.map(FileDeck::into_parts).transpose()?.unzip();
        let game = self.rules.into_game(deck)?;
        let counts = Counts {
            fair: table(&game, &self.counts.fair)?,
            priority: table(&game, &self.counts.priority)?,
            all: table(&game, &self.counts.all)?,
            winners: self.winners.into_owned(),
            cards: cards.unwrap_or_default(),
        };
        let record = Record {
            game,
            ties: self.ties,
            shard: self.shard,
            asked: self
                .asked
                .iter()
                .map(|part| RunPart::new(part.seed, part.start..part.end))
                .collect(),
            covered: self.covered.into_owned(),
            time_spent: Duration::try_from_secs_f64(self.seconds)?,
            counts,
        };
        check::consistency(&record)?;
        Ok(record)
    }
}

fn table(game: &Game, by_location: &BTreeMap<String, Vec<u64>>) -> OrDamage<TurnTable<u64>> {
    let lists = game.ways().iter().filter_map(|way| by_location.get(way.location()));
    let lists: Vec<_> = lists.filter(|list| list.len() == game.balls()).collect();
    if lists.len() != game.ways().len() || lists.len() != by_location.len() {
        return Err("the counts do not have the turns and locations of the rules".into());
    }
    Ok(TurnTable::from_fn(game, |turn, way| lists[way][turn - 1]))
}

impl FileRules {
    fn of(game: &Game) -> Self {
        let word = game.blackout_word();
        let is_unusual = word != game.preset().blackout_word();
        Self {
            labelled: game.is_labelled(),
            blackout_word: if is_unusual { Some(word.replace(' ', "-")) } else { None },
            game: game.preset().to_string(),
            size: game.size().to_string(),
            balls: game.balls(),
            free: game.free_cell().is_some(),
            ranges: game.has_ranges(),
            patterns: game.goal().to_string().split(',').map(String::from).collect(),
            need: game.need(),
            cards: game.cards(),
            strips: game.random_strips(),
            called: game.called().into(),
        }
    }

    fn into_game(self, deck: Option<Deck>) -> OrDamage<Game> {
        let preset = self.game.parse().map_err(|_| format!("unknown game {:?}", self.game))?;
        let size = self.size.parse()?;
        // A goal takes its word for a full card from the way in which it is spelt.
        let mut patterns = self.patterns;
        if let Some(word) = self.blackout_word
            && word.parse() == Ok(Pattern::Blackout)
            && let Some(blackout) = patterns.iter_mut().find(|pattern| *pattern == "blackout")
        {
            *blackout = word;
        }
        let rules = Rules::new()
            .labelled(self.labelled)
            .preset(preset)
            .balls(self.balls)
            .free(self.free)
            .ranges(self.ranges)
            .goal(patterns.join(",").parse()?)
            .called(self.called)
            .need(self.need);
        let rules = if preset == Preset::SixBySix { rules.size(size) } else { rules };
        let game = match (deck, self.strips) {
            (Some(deck), _) => rules.deck(deck).build()?,
            (None, Some(strips)) => rules.strips(strips).build()?,
            (None, None) => rules.cards(self.cards).build()?,
        };
        if (game.size(), game.cards()) != (size, self.cards) {
            return Err("the size or the number of cards contradicts the other rules".into());
        }
        Ok(game)
    }
}

impl FileDeck<'_, Vec<u64>> {
    fn into_parts(self) -> OrDamage<(Deck, Vec<CardCounts>)> {
        let Self { ids, places, cards, credited, sole, shared } = self;
        let placed = places.as_ref().map_or(cards.len(), Vec::len);
        if [ids.len(), placed, credited.len(), sole.len(), shared.len()] != [cards.len(); 5] {
            return Err("the lists of the deck differ in length".into());
        }
        if places.as_ref().is_some_and(|places| !places.is_sorted_by(|a, b| a < b)) {
            return Err("the places of the deck repeat or are unsorted".into());
        }
        let mut deck = Deck::default();
        for (id, card) in ids.into_owned().into_iter().zip(&cards) {
            let numbers: Result<Vec<u16>, _> = card.split(' ').map(str::parse).collect();
            deck.push(id, &numbers.map_err(|_| format!("the card {card:?} is not numbers"))?);
        }
        deck.places = places;
        let wins =
            |i: usize| CardCounts { credited: credited[i], sole: sole[i], shared: shared[i] };
        Ok((deck, (0..cards.len()).map(wins).collect()))
    }
}
