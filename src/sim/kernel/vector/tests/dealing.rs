//! From random bits to the turns of cells.

use itertools::Itertools;

use super::*;
use crate::sim::{
    replay::LaneReader,
    stream::{Block, Purpose},
};

const BLOCK: Block = Block { seed: 3, index: 4, wanted: 0..0 };

#[test]
fn random_bytes_are_those_of_the_scalar_generators() {
    at_every_level(|level, _| {
        let mut random = RandomBytes::new(level, &BLOCK, Purpose::Cards);
        let mut reader = LaneReader::new([], &BLOCK, Purpose::Cards);
        let mut bytes = PerLane::many(3);
        for _ in 0..2 {
            random.fill(&mut bytes);
            for lane in 0..LANES {
                itertools::assert_equal(bytes.iter().map(|bytes| bytes[lane]), reader.bytes(3));
            }
        }
    });
}

/// These dice make cups of every size, and about 14 surplus words in a batch.
#[test]
fn dice_show_what_the_scalar_reader_rolls() {
    fn check<T: Int>(sides: Range<usize>) {
        at_every_level(|level, _| {
            let mut roller = Roller::new(level, Purpose::Draws, sides.clone());
            let mut reader = LaneReader::new(sides.clone(), &BLOCK, Purpose::Draws);
            let mut faces = PerLane::<T>::many(sides.len());
            roller.start(&BLOCK);
            for _ in 0..2 {
                roller.roll(&mut faces);
                for lane in 0..LANES {
                    let rolled = reader.roll().into_iter().map(usize::from);
                    itertools::assert_equal(lane_of(&faces, lane), rolled);
                }
            }
        });
    }
    check::<i8>(1..76);
    check::<i16>(1..76);
    check::<i16>(990..1001);
}

#[test]
fn positions_are_those_of_the_order_written_down() {
    fn check<T: Int>(balls: usize) {
        at_every_level(|level, random| {
            let places = places::<T>(random, 9, balls);
            let sets = [0b1, 0b1_0000_0110, 0x1ff, 0];
            let mut all = places.clone();
            let mut last = PerLane::many(sets.len());
            positions(level, &mut all);
            last_positions(level, &places, &sets, &mut last);
            for lane in 0..LANES {
                let plain = plain_positions(&lane_of(&places, lane), balls);
                let last_of = |set| crate::sim::bits_in(set).map(|cell| plain[cell]).max();
                assert_eq!(lane_of(&last, lane), sets.map(|set| last_of(set).unwrap_or(0)));
                assert_eq!(lane_of(&all, lane), plain);
            }
        });
    }
    check::<i8>(9);
    check::<i8>(126);
    check::<i16>(1000);
}

#[test]
fn transposing_swaps_the_axes() {
    fn check<T: Int>() {
        at_every_level(|level, random| {
            let balls = lanes::<T>(random, vec![0..127; 32]);
            let mut draws = vec![T::new(0); 32 * LANES];
            transpose(level, &balls, &mut draws);
            let draws = draws.iter().map(|turn| turn.get()).collect_vec();
            assert_eq!(draws, (0..LANES).flat_map(|lane| lane_of(&balls, lane)).collect_vec());
        });
    }
    check::<i8>();
    check::<i16>();
}

#[test]
fn cells_are_looked_up_in_the_draw_of_their_stretch() {
    fn check<T: Int>(cards: usize, cells: usize, balls: usize) {
        at_every_level(|level, random| {
            let hall = RandomDraws::<T>::new(random, cards);
            let places = places(random, cells, balls);
            let numbers = lanes(random, [0..balls + 1, 0..2]);
            let mut by_places = places.clone();
            let mut by_numbers = numbers.clone();
            places_to_turns(level, hall.draws().range(7, balls), &mut by_places);
            numbers_to_turns(level, hall.draws().range(7, balls), &mut by_numbers);
            for lane in 0..LANES {
                let turn = |number| if number == 0 { 0 } else { hall.turn(lane, 7 + number) };
                let turns = |numbers: Vec<usize>| numbers.into_iter().map(turn).collect_vec();
                let positions = plain_positions(&lane_of(&places, lane), balls);
                assert_eq!(lane_of(&by_places, lane), turns(positions));
                assert_eq!(lane_of(&by_numbers, lane), turns(lane_of(&numbers, lane)));
            }
        });
    }
    for (cards, cells, balls) in [(2, 3, 10), (33, 4, 16), (64, 5, 15), (700, 5, 40), (7, 8, 33)] {
        check::<i8>(cards, cells, balls);
    }
    check::<i16>(7, 5, 60);
}
