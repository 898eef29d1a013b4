//! Which of several games one card has won by a turn, as a pay table needs to know.
//!
//! This visits every set of the card's numbers that may be marked, 64 at a time. Within such a
//! batch the first six numbers take all their 64 markings, and the others stay as they are.

use foldhash::HashMap;
use itertools::Itertools;

use super::{census::chances_of_a_set, win_test::WinTest};
use crate::{Game, control::Control};

const MOST_NUMBERS: usize = 25;
/// Keeps the answer within about 100 MB.
const MOST_SUBSETS: usize = 1_000_000;
const BATCH_NUMBERS: usize = 6;

/// The chance of each subset of up to 128 `games` being just those that are won by `turn`, with a
/// bit for each game. They are played on one card and one draw. Impossible subsets are left out.
///
/// It is `None` if the card or the answer is too large, or if `control` stops it.
pub(crate) fn joint_chances(
    games: &[&Game],
    turn: usize,
    control: &Control,
) -> Option<Vec<(u128, f64)>> {
    let card = games.first()?;
    let cells = card.size().cells_in(card.numbered_cells()).collect_vec();
    if cells.len() > MOST_NUMBERS {
        return None;
    }
    let tests = games.iter().map(|game| WinTest::new(game)).collect_vec();
    let by_size = chances_of_a_set(cells.len(), card.balls(), turn.min(card.balls()));
    let (varied, fixed) = cells.split_at(cells.len().min(BATCH_NUMBERS));

    // Bit `b` of a word stands for the marking whose varied cells are the binary digits of `b`.
    // This has a word for each cell, with the markings in which that cell is marked.
    let mut markings = [[0]; 64];
    // By a number of marks, the markings that have so many among the varied cells.
    let mut with_marks = vec![0_u64; varied.len() + 1];
    for bit in 0..1_u64 << varied.len() {
        with_marks[bit.count_ones() as usize] |= 1 << bit;
        for (digit, &cell) in varied.iter().enumerate() {
            markings[cell][0] |= (bit >> digit & 1) << bit;
        }
    }

    let mut chances = HashMap::<u128, f64>::default();
    // By game, the markings of the batch that win it.
    let mut wins = vec![0; games.len()];
    for batch in 0..1_u32 << fixed.len() {
        if control.is_stopped() || chances.len() > MOST_SUBSETS {
            return None;
        }
        for (digit, &cell) in fixed.iter().enumerate() {
            markings[cell] = if batch >> digit & 1 == 1 { [!0] } else { [0] };
        }
        wins.iter_mut().zip(&tests).for_each(|(wins, test)| *wins = test.wins(&markings)[0]);
        // Take out the markings that win the same games, one such lot after another.
        let mut left = u64::MAX >> (64 - (1 << varied.len()));
        while left != 0 {
            let (subset, alike) = first_outcome(&wins, left);
            left &= !alike;
            let sets = with_marks.iter().map(|bits| f64::from((bits & alike).count_ones()));
            let weights = &by_size[batch.count_ones() as usize..];
            *chances.entry(subset).or_default() +=
                sets.zip(weights).map(|(sets, weight)| sets * weight).sum::<f64>();
        }
    }
    let possible = chances.into_iter().filter(|&(_, chance)| chance > 0.0);
    Some(possible.sorted_unstable_by_key(|&(subset, _)| subset).collect())
}

/// The games that the first of some `markings` wins, and the markings that win the same games.
fn first_outcome(wins: &[u64], markings: u64) -> (u128, u64) {
    let first = markings.trailing_zeros();
    let mut subset = 0;
    let mut alike = markings;
    for (game, &wins) in wins.iter().enumerate() {
        let is_won = wins >> first & 1 == 1;
        subset |= u128::from(is_won) << game;
        alike &= if is_won { wins } else { !wins };
    }
    (subset, alike)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Preset, Rules, Size};

    fn games(rules: &Rules, goals: &[(&str, usize)]) -> Vec<Game> {
        let game = |&(goal, need): &(&str, usize)| {
            rules.clone().goal(goal.parse().unwrap()).need(need).build().unwrap()
        };
        goals.iter().map(game).collect()
    }

    fn joint(games: &[Game], turn: usize) -> Option<Vec<(u128, f64)>> {
        joint_chances(&games.iter().collect_vec(), turn, &Control::default())
    }

    /// The pay table of European Bingo on the Wizard of Odds' page, wizardofodds.com.
    #[test]
    fn a_published_pay_table_has_its_return() {
        let lines = [("rows", 1), ("rows", 2), ("rows", 3)];
        let chances = joint(&games(&Rules::new().preset(Preset::Ball90), &lines), 45).unwrap();
        assert_eq!(chances.iter().map(|&(subset, _)| subset).collect_vec(), [0, 1, 3, 7]);
        let paid = chances.iter().zip([0.0, 5.0, 275.0, 10_000.0]).map(|((_, p), pays)| p * pays);
        assert_eq!(format!("{:.6}", paid.sum::<f64>()), "0.929537");
    }

    #[test]
    fn small_cards_equal_every_draw() {
        let goals = [("lines", 1), ("2-of:rows", 2), ("corners", 1), ("one-away:blackout", 1)];
        for (rows, cols, free) in [(3, 3, true), (3, 3, false), (2, 2, false)] {
            let rules = Rules::new().size(Size::new(rows, cols).unwrap()).free(free).balls(12);
            let games = games(&rules, &goals);
            let free_cell = games[0].free_cell().map_or(0, |cell| games[0].size().bit(cell));
            // Ball `n` stands in the cell whose bit is `n`, and the free cell's is on no card.
            let draws = (0..1_u64 << 12).filter(|draw| draw.count_ones() == 6);
            let counts = draws.counts_by(|draw| {
                let has_won = |game: &Game| {
                    let ways = game.ways().iter().filter(|way| way.is_finished(draw | free_cell));
                    ways.count() >= game.need()
                };
                games.iter().rev().fold(0, |subset, game| subset << 1 | u128::from(has_won(game)))
            });
            let chances = joint(&games, 6).unwrap();
            assert_eq!(chances.len(), counts.len());
            for (subset, chance) in chances {
                assert!((chance * 924.0 - counts[&subset] as f64).abs() < 1e-10);
            }
        }
        assert_eq!(joint(&[Game::default()], 20), None);
    }
}
