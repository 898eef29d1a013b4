//! From the turns of cells to the winners and their bins.

use itertools::Itertools;

use super::*;
use crate::{
    Rules, Size,
    sim::{bits_in, counts::WaySet},
};

/// The cells of each line of a square card, in the order of the game's ways.
fn lines(side: usize) -> Vec<Vec<usize>> {
    let game = Rules::new().size(Size::new(side, side).unwrap()).build().unwrap();
    game.ways().iter().map(|way| game.size().cells_in(way.mask()).collect()).collect()
}

fn set_of(members: impl Iterator<Item = usize>) -> u128 {
    members.map(|member| 1 << member).sum()
}

/// The turn on which `need` ways are finished, and the ways finished on that turn.
fn plain_verdict(turns: &[usize], ways: &[Vec<usize>], need: usize) -> (usize, WaySet) {
    let finish = |cells: &Vec<usize>| cells.iter().map(|&cell| turns[cell]).max().unwrap();
    let win = ways.iter().map(finish).sorted().nth(need - 1).unwrap();
    (win, WaySet(set_of(ways.iter().positions(|cells| finish(cells) == win))))
}

#[test]
fn any_ways_are_judged_as_one_card_would_be() {
    fn check<T: Int>(need: usize) {
        let ways = [lines(5), lines(3)].concat();
        at_every_level(|level, random| {
            let cells = lanes::<T>(random, vec![0..30; 25]);
            let mut way_turns = PerLane::many(20);
            let mut wins = PerLane::new();
            let mut finished = Sets::new(20);
            latest(level, (5, 5), &cells[..], &ways, &mut way_turns);
            earliest(level, &way_turns, &mut PerLane::many(need - 1), &mut wins);
            equal_to(level, &way_turns, &wins, &mut finished);
            for lane in 0..LANES {
                let plain = plain_verdict(&lane_of(&cells, lane), &ways, need);
                assert_eq!((wins[lane].get(), finished.get(lane)), plain);
            }
        });
    }
    [1, 3, 20].into_iter().for_each(check::<i8>);
    [1, 3].into_iter().for_each(check::<i16>);
}

#[test]
fn lines_are_judged_as_one_card_would_be() {
    fn check<T: Int, const SIDE: usize>() {
        at_modern_levels(|level, random| {
            let (cells, ways) = (lanes::<T>(random, vec![0..20; SIDE * SIDE]), lines(SIDE));
            let mut wins = PerLane::new();
            let mut finished = Sets::new(ways.len());
            any_line::<T, SIDE, true>(level, &cells[..], &mut wins, &mut finished);
            for lane in 0..LANES {
                let plain = plain_verdict(&lane_of(&cells, lane), &ways, 1);
                assert_eq!((wins[lane].get(), finished.get(lane)), plain);
            }
        });
    }
    check::<i8, 4>();
    check::<i8, 6>();
    check::<i16, 5>();
}

#[test]
fn a_75_ball_card_is_judged_as_it_would_be_cell_by_cell() {
    let ways = lines(5);
    let free = |turns: Vec<usize>| [&turns[..12], &[0], &turns[12..]].concat();
    at_modern_levels(|level, random| {
        let card = places(random, 24, 75);
        let mut wins = PerLane::new();
        let mut finished = Sets::new(12);
        let batch = ball75::Batch {
            level,
            places: card[..].try_into().unwrap(),
            wins: &mut wins,
            finished: finished.first_two_mut(),
        };
        ball75::judge_places(batch);
        for lane in 0..LANES {
            let turns = free(plain_positions(&lane_of(&card, lane), 75));
            assert_eq!((wins[lane].get(), finished.get(lane)), plain_verdict(&turns, &ways, 1));
        }

        let hall = RandomDraws::<i8>::new(random, 10);
        let columns = [5, 5, 4, 5, 5].map(|cells| places(random, cells, 15));
        let card = columns.concat();
        let draws = hall.draws().as_bytes();
        let batch = ball75::Batch {
            level,
            places: card[..].try_into().unwrap(),
            wins: &mut wins,
            finished: finished.first_two_mut(),
        };
        ball75::judge_columns(batch, draws);
        for lane in 0..LANES {
            let numbers = |col: usize| {
                plain_positions(&lane_of(&columns[col], lane), 15)
                    .into_iter()
                    .map(move |n| 15 * col + n)
            };
            let by_columns =
                free((0..5).flat_map(numbers).map(|ball| hall.turn(lane, ball)).collect());
            let turns = (0..25).map(|cell| by_columns[cell % 5 * 5 + cell / 5]).collect_vec();
            assert_eq!((wins[lane].get(), finished.get(lane)), plain_verdict(&turns, &ways, 1));
        }
    });
}

/// With only 40 different keys, every case of shared ones comes up.
#[test]
fn keys_are_ranked_and_pairs_put_in_order() {
    let ways = lines(6);
    let sets = ways.iter().map(|cells| set_of(cells.iter().copied()) as u64).collect_vec();
    at_every_level(|level, random| {
        let keys = &lanes::<i8>(random, vec![0..40; 36])[..];
        let coins = lanes(random, std::iter::once(0..256));
        let mut winning_keys = PerLane::new();
        let mut finished = Sets::<i8>::new(14);
        for lane in 0..LANES {
            let (key, set) = plain_verdict(&lane_of(keys, lane), &ways, 1);
            winning_keys[lane] = key as i8;
            finished.0[0][lane] = set.0 as i8;
            finished.0[1][lane] = (set.0 >> 8) as i8;
        }
        let cards = KeyedCards {
            keys,
            coins: &coins[0],
            winning_keys: &winning_keys,
            ways: &WaysByCell::new(36, &sets),
        };
        let mut ranks = Ranks { turns: PerLane::new(), sharing: Sets::new(36) };
        let unsettled = members_of(rank(level, cards, &mut ranks, &mut finished));
        for lane in 0..LANES {
            let keys = lane_of(keys, lane);
            let (key, mut plain) = plain_verdict(&keys, &ways, 1);
            let mut turn = keys.iter().filter(|&&other| other <= key).count();
            let sharing = keys.iter().positions(|&other| other == key).collect_vec();
            let is_pair = sharing.len() == 2 && plain.len() <= 2;
            if is_pair {
                let second = sharing[usize::from(coins[0][lane] >= 0)];
                let sooner =
                    set_of(bits_in(plain.0 as u64).filter(|&way| !ways[way].contains(&second)));
                if sooner != 0 {
                    turn -= 1;
                    plain = WaySet(sooner);
                }
            }
            assert_eq!((ranks.turns[lane].get(), finished.get(lane)), (turn, plain));
            assert_eq!(bits_in(ranks.sharing.get(lane).0 as u64).collect_vec(), sharing);
            assert_eq!(unsettled.contains(&lane), sharing.len() > 1 && !is_pair);
        }
    });
}

#[test]
fn bins_say_how_each_game_ended() {
    fn check<T: Int>(balls: usize, ways: usize) {
        at_every_level(|level, random| {
            let [turns, mut coins] = [1..balls + 1, 0..256]
                .map(|range| (0..LANES).map(|_| random.random_range(range.clone())).collect_vec());
            let mut finished = Sets::<T>::new(ways);
            let mut out = PerLane::new();
            let mut turn_lanes = PerLane::new();
            let mut coin_lanes = PerLane::new();
            for lane in 0..LANES {
                turn_lanes[lane] = T::new(turns[lane]);
                coin_lanes[lane] = coins[lane] as i8;
                for way in (0..=lane % 3).map(|_| random.random_range(0..ways)) {
                    finished.0[way / 8][lane] |= T::new(1 << (way % 8));
                }
                coins[lane] /= 128;
            }
            let binning = Binning::new(balls, ways);
            let unbinned =
                members_of(bins(level, binning, &turn_lanes, &finished, &coin_lanes, &mut out));
            for lane in 0..LANES {
                let set = finished.get(lane);
                let credited = set.nth(coins[lane] % set.len());
                let other = set.nth((1 - coins[lane]) % set.len());
                let second = if set.len() == 1 { 0 } else { other + 1 };
                let fits = set.len() <= 2 && (second + 1) * (balls + 1) * ways <= 1 << 16;
                assert_eq!(unbinned.contains(&lane), !fits);
                assert!(!fits || binning.game(out[lane].into()) == (turns[lane], set, credited));
            }
        });
    }
    check::<i8>(36, 14);
    check::<i8>(126, 128);
    check::<i16>(1000, 14);
    check::<i16>(1000, 128);
}

#[test]
fn leaders_are_the_earliest_of_their_stretches() {
    fn check<T: Int>(cards: usize) {
        at_every_level(|level, random| {
            let wins = lanes::<T>(random, vec![1..40; 2]);
            let ends = RandomDraws::<T>::new(random, cards).ends;
            let mut found = [Leader::NONE; LANES];
            let mut best = wins[1].clone();
            leaders(level, &wins[0], &ends, &mut found);
            for ((&start, &end), found) in [0].iter().chain(&ends).tuple_windows().zip(found) {
                let first = (start..end).min_set_by_key(|&lane| wins[0][lane]);
                let lane = first[0];
                let cards = first.len();
                assert_eq!(found, Leader { turn: wins[0][lane].get(), lane, cards });
            }

            let Challenge { ahead, leading } = challenge(level, &wins[0], &mut best);
            let [before, not_after] = [ahead, leading].map(members_of);
            assert!(
                before.into_iter().eq((0..LANES).filter(|&lane| wins[0][lane] < wins[1][lane]))
            );
            assert!(
                not_after.into_iter().eq((0..LANES).filter(|&lane| wins[0][lane] <= wins[1][lane]))
            );
            assert!((0..LANES).all(|lane| best[lane] == wins[0][lane].min(wins[1][lane])));
        });
    }
    [2, 64, 100, 2000].into_iter().for_each(check::<i8>);
    check::<i16>(33);
}
