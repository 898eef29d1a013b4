//! The order in which [keys](crate::sim::deal::Dealing::Keys) bring a card's balls out.

use super::{MOST_CELLS, marking::Marker};
use crate::{
    Size,
    sim::{deal::take_at_random, stream::Sfc64},
};

/// The generators that order balls with equal keys.
pub struct TieBreakers<'a> {
    /// For those with the winning key, up to the win. The kernel reads this one too.
    pub settling: &'a mut Sfc64,
    /// For the rest, whose order changes no count.
    pub side_stream: &'a mut Sfc64,
}

/// The turn of each cell, from a key for each and then a coin.
pub fn turns_of(keys: &[i8], size: Size, marker: &Marker, random: TieBreakers) -> Vec<u16> {
    let (cells, coin_swaps) = (size.cells(), keys[size.cells()] < 0);
    let (mut order, mut board) = (order_of(&keys[..cells]), 0);
    let key_of = |cell: &u8| keys[usize::from(*cell)];
    for sharing in order[..cells].chunk_by_mut(|a, b| key_of(a) == key_of(b)) {
        let mut so_far = board;
        sharing.iter().for_each(|&cell| board |= size.bit(cell.into()));
        if sharing.len() == 1 {
            continue;
        } else if marker.finished(so_far) > 0 {
            break;
        }
        let finished = marker.finished(board);
        if let (2, 1 | 2) = (sharing.len(), finished) {
            sharing.swap(0, coin_swaps.into());
            continue;
        }
        let mut undrawn = sharing.iter().fold(0, |set, cell| set | 1 << cell);
        for cell in sharing {
            let counts = finished > 0 && marker.finished(so_far) == 0;
            let random = if counts { &mut *random.settling } else { &mut *random.side_stream };
            *cell = take_at_random(&mut undrawn, random) as u8;
            so_far |= size.bit((*cell).into());
        }
    }
    let mut turns = [0; MOST_CELLS];
    order[..cells].iter().zip(1..).for_each(|(&cell, turn)| turns[usize::from(cell)] = turn);
    turns[..cells].to_vec()
}

/// The cells by key, and those with equal keys by cell. This is a counting sort.
fn order_of(keys: &[i8]) -> [u8; MOST_CELLS] {
    // Multiplying by this adds each of eight bytes to those after it.
    const RUNNING_SUM: u64 = 0x0101_0101_0101_0101;
    let bucket = |key: i8| usize::from(key.abs_diff(i8::MIN));
    // By key: first how many cells have it, and then how many have a lower one.
    let (mut counts, mut lower) = ([0_u8; 256], 0);
    keys.iter().for_each(|&key| counts[bucket(key)] += 1);
    for eight in counts.as_chunks_mut().0 {
        let sums = u64::from_le_bytes(*eight).wrapping_mul(RUNNING_SUM);
        *eight = ((sums << 8) + lower * RUNNING_SUM).to_le_bytes();
        lower += sums >> 56;
    }
    let mut order = [0; MOST_CELLS];
    for (cell, &key) in keys.iter().enumerate() {
        order[usize::from(counts[bucket(key)])] = cell as u8;
        counts[bucket(key)] += 1;
    }
    order
}
