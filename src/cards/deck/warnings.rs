//! What a user should check after a deck has been read.

use itertools::Itertools;

use super::{reader::Cards, sheet::Sheet};
use crate::{Game, cards::words::quoted};

const LISTED: usize = 5;

/// `game` has the rules under which the cards were read.
pub(super) fn warnings(cards: &Cards, game: &Game, sheet: &Sheet) -> Vec<String> {
    let place = |place| sheet.source.locate(place).1;
    let passed_over = cards.passed_over.iter().chain(sheet.source.passed_over());
    let passed_over = passed_over.copied().sorted().dedup().collect_vec();
    let listed = passed_over.iter().take(LISTED).map(|&it| place(it)).join("; ");
    let mut warnings = Vec::from_iter(match passed_over.len() {
        0 => None,
        1 => Some(format!("{listed} is not a card, and was passed over")),
        lines => Some(format!("{lines} lines are not cards, and were passed over, first {listed}")),
    });
    warnings.extend(cards.commented.map(|commented| {
        format!(
            "{} starts with #, and was played as a card; delete it if it is none",
            place(commented)
        )
    }));
    let centre = cards.balls.centre_word.as_deref().map(quoted);
    warnings.extend(centre.map(|word| format!("{word} was taken for the free centre")));

    let mut uses = vec![0_usize; game.balls() + 1];
    cards.deck.cards().flatten().for_each(|&ball| uses[usize::from(ball)] += 1);
    let Some(labels) = &cards.balls.labels else {
        warnings.extend(unused_balls(&uses[1..], cards.deck.ids().len()));
        return warnings;
    };
    let (names, uses) = (labels.names(), &uses[1..]);
    let mut centres =
        game.size().centre().into_iter().flat_map(|at| cards.deck.cards().map(move |it| it[at]));
    if let Ok(ball @ 1..) = centres.all_equal_value()
        && cards.deck.ids().len() > 2
    {
        let word = quoted(&names[usize::from(ball) - 1]);
        warnings
            .push(format!("every card has {word} in its centre; --free makes that a free cell"));
    }
    let is_used_once = |ball: &u16| *ball > 0 && uses[usize::from(*ball) - 1] == 1;
    if game.size().rows() == 1
        && cards.deck.ids().len() > 2
        && cards.deck.cards().all(|card| is_used_once(&card[0]))
        && !cards.deck.cards().flatten().all(is_used_once)
    {
        let first = quoted(&names[usize::from(cards.deck.card(0)[0]) - 1]);
        warnings.push(format!(
            "each card starts with a label that no other has, such as {first}; if those are ids, \
             add a header whose first word is id"
        ));
    }
    // A slip is rare, and among given items it would have been an error.
    let twins = if cards.balls.are_items { Vec::new() } else { labels.twins() };
    let is_a_slip = |&(a, b): &(usize, usize)| {
        let (fewer, more) = (uses[a].min(uses[b]), uses[a].max(uses[b]));
        fewer == 1 || 3 * fewer <= more
    };
    warnings.extend(twins.into_iter().filter(is_a_slip).take(LISTED).map(|(a, b)| {
        let (a, b) = (quoted(&names[a]), quoted(&names[b]));
        format!("{a} and {b} are played as two balls; if one is a typing slip, correct it")
    }));
    warnings
}

/// Warns if more balls are on no card than random cards would leave out.
fn unused_balls(uses: &[usize], cards: usize) -> Option<String> {
    let (balls, unused) = (uses.len(), uses.iter().filter(|&&uses| uses == 0).count());
    let on_a_card = uses.iter().sum::<usize>() as f64 / cards as f64;
    let chance = (1.0 - on_a_card / balls as f64).powi(cards as i32);
    let spread = (balls as f64 * chance * (1.0 - chance)).sqrt();
    (4 * unused >= balls && unused as f64 > balls as f64 * chance + 3.0 * spread).then(|| {
        format!(
            "{unused} of the {balls} balls are on no card, and are drawn all the same; if only \
             the numbers on the cards are called, give --labels and no --balls"
        )
    })
}
