//! From the winning key to the winning turn.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{
    LANES, LaneSet, PIECE, PerLane, Sets, add_one_if, load, members::Members, splat, store, table,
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

/// Sets `turns` to the number of keys up to the winning one.
///
/// Where exactly two balls share that key and finish at most two ways, it puts them in order: the
/// lower cell first, unless the coin is negative. If some of the `finished` ways do without the
/// second ball, then they alone win, a turn sooner. Returns the other lanes with a shared key.
///
/// It calls `meanwhile` now and then, as [`fill_while`](super::RandomBytes::fill_while) does.
pub fn rank(
    level: Level,
    cards: KeyedCards,
    turns: &mut PerLane<i8>,
    finished: &mut Sets<i8>,
    meanwhile: impl FnMut(),
) -> LaneSet {
    dispatch!(level, simd => rank_in(simd, cards, turns, finished, meanwhile))
}

/// What a pass over the keys has learnt about one vector of lanes.
#[derive(Clone, Copy)]
struct Scan<S: Simd> {
    winning_key: S::i8s,
    later_keys: S::i8s,
    /// Starts at -1 if the coin is negative and otherwise at -2, and counts the cells that have the
    /// winning key. So it reaches 0 at the cell whose ball is drawn second.
    sharing: S::i8s,
    /// The last cell that was reached while `sharing` was negative.
    second: S::i8s,
}

#[inline(always)]
fn rank_in<S: Simd>(
    simd: S,
    cards: KeyedCards,
    turns: &mut PerLane<i8>,
    finished: &mut Sets<i8>,
    mut meanwhile: impl FnMut(),
) -> LaneSet {
    let width = S::i8s::LEN;
    let zero = splat(simd, 0_i8);
    let mut unsettled = LaneSet::default();
    let finished = finished.first_two_mut();
    for first in (0..LANES).step_by(TILE * width) {
        let mut tile =
            [Scan::<S> { winning_key: zero, later_keys: zero, sharing: zero, second: zero }; TILE];
        let mut starts = [zero; TILE];
        for index in 0..TILE {
            let at = first + index * width;
            starts[index] = add_one_if(load(simd, cards.coins, at).simd_lt(0), zero - 2);
            tile[index].winning_key = load(simd, cards.winning_keys, at);
            tile[index].sharing = starts[index];
        }
        let mut cell = zero;
        // Four cells at a time, because the loop would cost a quarter as much as its body.
        let (fours, rest) = cards.keys.as_chunks::<4>();
        for four in fours {
            scan_keys(simd, &mut tile, four, &mut cell, first);
            meanwhile();
        }
        scan_keys(simd, &mut tile, rest, &mut cell, first);

        for (index, scan) in tile.into_iter().enumerate() {
            let at = first + index * width;
            let sharing = scan.sharing - starts[index];
            let is_pair = sharing.simd_eq(2) & Members::of(simd, finished, at).count.simd_le(2);
            unsettled.put(at, width, (!(is_pair | sharing.simd_eq(1))).to_bitmask());

            let ways = [load(simd, &finished[0], at), load(simd, &finished[1], at)];
            let needing = ways_needing(simd, cards.ways, scan.second);
            let sooner = [ways[0] & !needing[0], ways[1] & !needing[1]];
            let is_sooner = is_pair & (sooner[0] | sooner[1]).simd_ne(0);
            for byte in 0..2 {
                store::<S, i8>(is_sooner.select(sooner[byte], ways[byte]), &mut finished[byte], at);
            }
            store::<S, i8>(cell - add_one_if(is_sooner, scan.later_keys), turns, at);
        }
    }
    unsettled
}

/// Adds some `keys` to the scans of the lanes from `first` on, and counts them in `cell`.
#[inline(always)]
fn scan_keys<S: Simd>(
    simd: S,
    tile: &mut [Scan<S>; TILE],
    keys: &[PerLane<i8>],
    cell: &mut S::i8s,
    first: usize,
) {
    for keys in keys {
        for (index, scan) in tile.iter_mut().enumerate() {
            let key = load(simd, keys, first + index * S::i8s::LEN);
            scan.later_keys = add_one_if(key.simd_gt(scan.winning_key), scan.later_keys);
            scan.second = scan.sharing.simd_lt(0).select(*cell, scan.second);
            scan.sharing = add_one_if(key.simd_eq(scan.winning_key), scan.sharing);
        }
        *cell += 1;
    }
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
