//! Finds records whose numbers cannot all be true.

use super::{MAX_TRIALS, Record, RunPart, parts};
use crate::{TurnTable, sim::Counts};

/// The error is the first contradiction that was found.
type Checked = Result<(), &'static str>;

/// Checks a record that was read from a file.
pub(super) fn consistency(record: &Record) -> Checked {
    check_parts(record)?;
    check_tables(record)?;
    check_winners(record)
}

fn require(holds: bool, problem: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(problem) }
}

fn sum<'a>(counts: impl IntoIterator<Item = &'a u64>) -> u128 {
    counts.into_iter().map(|&count| u128::from(count)).sum()
}

fn check_parts(record: &Record) -> Checked {
    let Record { asked, covered, .. } = record;
    let is_range = |part: &RunPart| part.start < part.end && part.end <= MAX_TRIALS;
    let apart = |a: &RunPart, b: &RunPart| (a.seed, a.end) <= (b.seed, b.start);
    let matches_shard = match (record.shard, &asked[..]) {
        (None, _) => asked.iter().all(|part| part.start == 0),
        (Some(shard), [part]) => {
            shard.is_possible() && shard.trials() == part.trials() && shard.total <= MAX_TRIALS
        }
        _ => false,
    };
    require(asked.iter().chain(covered).all(is_range), "a range of trials is empty or too large")?;
    require(
        (1..=MAX_TRIALS).contains(&record.trials_asked()),
        "it asks for no trials, or too many",
    )?;
    require(
        asked.is_sorted_by(|a, b| a.seed < b.seed),
        "the seeds asked for repeat or are unsorted",
    )?;
    require(covered.is_sorted_by(apart), "the trials covered overlap or are unsorted")?;
    require(matches_shard, "the trials asked for are not those of its shard or of a whole run")?;
    require(parts::without(covered, asked).is_empty(), "it covers trials that it did not ask for")
}

fn check_tables(record: &Record) -> Checked {
    let Record { counts, game, .. } = record;
    let by_turn = |table: &TurnTable<u64>| table.turns().map(sum).collect::<Vec<_>>();
    let games = by_turn(&counts.fair);
    let within_all = |table: &TurnTable<u64>| {
        table.values().iter().zip(counts.all.values()).all(|(count, all)| count <= all)
    };
    let all_within_games = (counts.all.turns().zip(&games))
        .all(|(all, &games)| all.iter().all(|&count| u128::from(count) <= games));
    require(
        games.iter().sum::<u128>() == record.trials().into(),
        "the counts do not add up to the trials covered",
    )?;
    require(games == by_turn(&counts.priority), "the tie rules disagree on the turns")?;
    require(
        within_all(&counts.fair) && within_all(&counts.priority) && all_within_games,
        "the counts under `all` contradict those under the other tie rules",
    )?;
    for (index, way) in game.ways().iter().enumerate() {
        let turns_too_early = way.lacking(game.starting_marks()).saturating_sub(1);
        require(
            counts.all.way(index).take(turns_too_early).all(|&count| count == 0),
            "a way is won with fewer balls than it has cells",
        )?;
    }
    Ok(())
}

fn check_winners(record: &Record) -> Checked {
    let Counts { winners, cards, .. } = &record.counts;
    let trials = u128::from(record.trials());
    let possible = |count: &usize| (1..=record.game.cards()).contains(count);
    require(
        winners.keys().all(possible) && sum(winners.values()) == trials,
        "the numbers of winners do not match the cards or the trials",
    )?;
    let sole = winners.get(&1).map_or(0, |&games| u128::from(games));
    let wins: u128 = winners.iter().map(|(&count, &games)| count as u128 * u128::from(games)).sum();
    let consistent = sum(cards.iter().map(|card| &card.credited)) == trials
        && sum(cards.iter().map(|card| &card.sole)) == sole
        && sum(cards.iter().map(|card| &card.shared)) == wins - sole
        && cards.iter().all(|card| {
            u128::from(card.shared) <= trials - sole
                && (card.sole..=card.sole + card.shared).contains(&card.credited)
        });
    require(cards.is_empty() || consistent, "the wins of the cards do not add up")
}
