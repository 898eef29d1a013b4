//! The order in which [keys](crate::sim::deal::Dealing::Keys) bring a card's balls out.

use super::{MOST_CELLS, marking::Marker};
use crate::{
    Size,
    sim::{bits_in, deal::take_at_random, stream::Sfc64},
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
    let cells = size.cells();
    let coin_swaps = keys[cells] < 0;
    // Cells with equal keys have the same rank, and for now come out in the order of the card.
    let mut turns = [0; MOST_CELLS];
    // By rank: its cells as a set, and how many they are.
    let mut with_rank = [0_u64; MOST_CELLS];
    let mut seen = [0_u8; MOST_CELLS];
    let mut shared_ranks = 0_u64;
    for (cell, &rank) in ranks(&keys[..cells])[..cells].iter().enumerate() {
        let rank = usize::from(rank);
        shared_ranks |= u64::from(seen[rank] > 0) << rank;
        seen[rank] += 1;
        with_rank[rank] |= 1 << cell;
        turns[cell] = rank as u16 + u16::from(seen[rank]);
    }

    // A board has its first cell in its highest bit.
    let board_of = |set: u64| set.reverse_bits() >> (MOST_CELLS - cells);
    for rank in bits_in(shared_ranks) {
        let mut so_far = board_of(with_rank[..rank].iter().fold(0, |all, set| all | set));
        if marker.finished(so_far) > 0 {
            break;
        }
        let mut undrawn = with_rank[rank];
        let finished = marker.finished(so_far | board_of(undrawn));
        if let (2, 1 | 2) = (seen[rank], finished) {
            if coin_swaps {
                turns.swap(undrawn.trailing_zeros() as usize, undrawn.ilog2() as usize);
            }
            continue;
        }
        for turn in (rank as u16 + 1..).take(seen[rank].into()) {
            let decides_the_win = finished > 0 && marker.finished(so_far) == 0;
            let random =
                if decides_the_win { &mut *random.settling } else { &mut *random.side_stream };
            let cell = take_at_random(&mut undrawn, random);
            turns[cell] = turn;
            so_far |= size.bit(cell);
        }
    }
    turns[..cells].to_vec()
}

/// For each key, how many are lower. Whole arrays are compared, which makes vector instructions.
#[inline(never)]
fn ranks(keys: &[i8]) -> [u8; MOST_CELLS] {
    let mut ranks = [0; MOST_CELLS];
    let mut padded = [0; MOST_CELLS];
    padded[..keys.len()].copy_from_slice(keys);
    for &other in keys {
        ranks.iter_mut().zip(&padded).for_each(|(rank, &key)| *rank += u8::from(other < key));
    }
    ranks
}
