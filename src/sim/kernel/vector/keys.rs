//! From the winning key to the winning turn.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{
    LANES, LaneSet, PIECE, PerLane, Sets, add_one_if, extend_sets, finish_sets, load, splat, store,
    table,
};

/// A small tile, since each vector of lanes needs four registers here.
const TILE: usize = 2;

/// The set of the ways that need each cell.
pub struct WaysByCell {
    pub sets: [u16; 64],
    /// The same for byte shuffles, as `[cell / 16][way / 8][cell % 16]`.
    pieces: Vec<[[u8; PIECE]; 2]>,
}

impl WaysByCell {
    /// `ways` are up to 16 sets of cells, with cell 0 in the lowest bit.
    pub fn new(cells: usize, ways: &[u64]) -> Self {
        use std::array::from_fn;
        let sets: [u16; 64] = from_fn(|cell| {
            ways.iter().rev().fold(0, |set, way| set << 1 | (way >> cell & 1) as u16)
        });
        let piece =
            |first: usize| from_fn(|byte| from_fn(|cell| sets[first + cell].to_le_bytes()[byte]));
        Self { sets, pieces: (0..cells).step_by(PIECE).map(piece).collect() }
    }
}

/// A batch of cards whose keys have been judged as if they were turns.
#[derive(Clone, Copy)]
pub struct KeyedCards<'a> {
    pub keys: &'a [PerLane<i8>],
    pub coins: &'a PerLane<i8>,
    pub winning_keys: &'a PerLane<i8>,
    pub ways: &'a WaysByCell,
}

/// What [`rank`] finds for each lane.
pub struct Ranks {
    /// The number of keys up to the winning one.
    pub turns: PerLane<i8>,
    /// The cells that have the winning key.
    pub sharing: Sets<i8>,
}

/// Finds the [`Ranks`] of a batch.
///
/// Where exactly two balls share the winning key and finish at most two ways, it puts them in order:
/// the lower cell first, unless the coin is negative. If some of the `finished` ways do without the
/// second ball, then they alone win, a turn sooner. Returns the other lanes with a shared key.
pub fn rank(
    level: Level,
    cards: KeyedCards,
    ranks: &mut Ranks,
    finished: &mut Sets<i8>,
) -> LaneSet {
    dispatch!(level, simd => {
        scan(simd, cards, ranks);
        order_pairs(simd, cards, ranks, finished.first_two_mut())
    })
}

/// Compares every key with the winning one, and counts all that share it as drawn.
#[inline(always)]
fn scan<S: Simd>(simd: S, cards: KeyedCards, ranks: &mut Ranks) {
    let width = S::i8s::LEN;
    let zero = splat(simd, 0_i8);
    for first in (0..LANES).step_by(TILE * width) {
        let mut winning_keys = [zero; TILE];
        for (index, key) in winning_keys.iter_mut().enumerate() {
            *key = load(simd, cards.winning_keys, first + index * width);
        }
        let mut later = [zero; TILE];
        for (eight, sharing) in cards.keys.chunks(8).zip(&mut ranks.sharing.0) {
            let mut sets = [zero; TILE];
            for (cell, keys) in eight.iter().enumerate() {
                for index in 0..TILE {
                    let key = load(simd, keys, first + index * width);
                    let is_shared = key.simd_eq(winning_keys[index]);
                    sets[index] = extend_sets::<S, i8>(sets[index], cell, is_shared);
                    later[index] = add_one_if(key.simd_gt(winning_keys[index]), later[index]);
                }
            }
            for (index, set) in sets.into_iter().enumerate() {
                let set = finish_sets::<S, i8>(set, eight.len());
                store::<S, i8>(set, sharing, first + index * width);
            }
        }
        for (index, later) in later.into_iter().enumerate() {
            let turns = splat(simd, cards.keys.len() as i8) - later;
            store::<S, i8>(turns, &mut ranks.turns, first + index * width);
        }
    }
}

#[inline(always)]
fn order_pairs<S: Simd>(
    simd: S,
    cards: KeyedCards,
    ranks: &mut Ranks,
    finished: &mut [PerLane<i8>; 2],
) -> LaneSet {
    let mut unsettled = LaneSet::default();
    for at in (0..LANES).step_by(S::i8s::LEN) {
        let (count, second) = count_and_second(simd, &ranks.sharing, cards.coins, at);
        let ways = [load(simd, &finished[0], at), load(simd, &finished[1], at)];
        let is_pair = count.simd_eq(2) & (ways[0].count_ones() + ways[1].count_ones()).simd_le(2);
        unsettled.put(at, S::i8s::LEN, (!(is_pair | count.simd_eq(1))).to_bitmask());

        let needing = ways_needing(simd, cards.ways, second);
        let sooner = [ways[0] & !needing[0], ways[1] & !needing[1]];
        let is_sooner = is_pair & (sooner[0] | sooner[1]).simd_ne(0);
        for byte in 0..2 {
            store::<S, i8>(is_sooner.select(sooner[byte], ways[byte]), &mut finished[byte], at);
        }
        let turns = load(simd, &ranks.turns, at);
        store::<S, i8>(is_sooner.select(turns - 1, turns), &mut ranks.turns, at);
    }
    unsettled
}

/// How many cells share each lane's key, and if that is two, the one whose ball is drawn second.
#[inline(always)]
fn count_and_second<S: Simd>(
    simd: S,
    sharing: &Sets<i8>,
    coins: &PerLane<i8>,
    at: usize,
) -> (S::i8s, S::i8s) {
    let is_swapped = load(simd, coins, at).simd_lt(0);
    // The count starts so far below 0 that it gets there in the byte with the second ball's cell.
    let start = add_one_if(is_swapped, splat(simd, -2_i8));
    let mut count = start;
    let mut cells_before = splat(simd, 0_i8);
    let mut byte = cells_before;
    let mut cells_before_byte = cells_before;
    for bytes in &sharing.0 {
        let next = load(simd, bytes, at);
        byte = count.simd_lt(0).select(next, byte);
        cells_before_byte = count.simd_lt(0).select(cells_before, cells_before_byte);
        count += next.count_ones();
        cells_before += 8;
    }
    // That byte may hold the first ball's cell too.
    let higher = byte & (byte - 1);
    let byte = (is_swapped | higher.simd_eq(0)).select(byte, higher);
    let trailing_zeros = (!byte & (byte - 1)).count_ones();
    (count - start, cells_before_byte + trailing_zeros)
}

/// The two bytes of the set of ways that need each lane's cell.
#[inline(always)]
fn ways_needing<S: Simd>(simd: S, ways: &WaysByCell, cells: S::i8s) -> [S::i8s; 2] {
    let mut needing = [cells; 2];
    let mut from_piece = cells;
    for piece in &ways.pieces {
        for (needing, entries) in needing.iter_mut().zip(piece) {
            let entry = table(simd, entries).swizzle_dyn_within_blocks((cells & 15).to_bytes());
            *needing = from_piece.simd_lt(0).select(*needing, entry.bitcast());
        }
        from_piece -= PIECE as i8;
    }
    needing
}
