//! Reads the same bits as a kernel's roller, one lane after another and with no vector code.

use crate::sim::{
    dice::{self, Cup},
    stream::{Block, GENERATORS, LANES, Purpose, Sfc64},
};

pub struct LaneReader {
    cups: Vec<Cup>,
    generators: Vec<Sfc64>,
    spare: Sfc64,
    /// The bytes of the current batch: by cup or key, and then by lane.
    batch: Vec<Vec<u8>>,
    used: usize,
}

impl LaneReader {
    /// A reader that rolls dice with these numbers of sides, or else gives bytes.
    pub fn new(sides: impl IntoIterator<Item = usize>, block: &Block, purpose: Purpose) -> Self {
        let mut generator = block.generators(purpose);
        let generators = (0..GENERATORS).map(|_| generator()).collect();
        Self { cups: dice::pack(sides), generators, spare: generator(), batch: Vec::new(), used: 0 }
    }

    /// Moves to the next lane, in which there are `values` values of `bytes` bytes each.
    fn next_lane(&mut self, values: usize, bytes: usize) -> usize {
        let lane = self.used % LANES;
        if lane == 0 {
            let mut output = |i: usize| self.generators[i % GENERATORS].next().to_le_bytes();
            let mut for_all_lanes = || (0..LANES * bytes / 8).flat_map(&mut output).collect();
            self.batch = (0..values).map(|_| for_all_lanes()).collect();
        }
        self.used += 1;
        lane
    }

    pub fn bytes(&mut self, count: usize) -> Vec<i8> {
        let lane = self.next_lane(count, 1);
        self.batch.iter().map(|bytes| bytes[lane].cast_signed()).collect()
    }

    pub fn roll(&mut self) -> Vec<usize> {
        let lane = self.next_lane(self.cups.len(), 2);
        if lane == 0 {
            self.replace_rejected_words();
        }
        let mut faces = vec![0; self.cups.iter().map(|cup| cup.dice.len()).sum()];
        for (cup, bytes) in self.cups.iter().zip(&self.batch) {
            let word = u16::from_le_bytes(bytes.as_chunks().0[lane]);
            let mut outcome = (usize::from(word) * cup.outcomes as usize) >> 16;
            for die in cup.dice.iter().rev() {
                faces[die.index] = outcome % usize::from(die.sides);
                outcome /= usize::from(die.sides);
            }
        }
        faces
    }

    fn replace_rejected_words(&mut self) {
        for (cup, bytes) in self.cups.iter().zip(&mut self.batch) {
            for word in bytes.as_chunks_mut().0 {
                if !cup.accepts(u16::from_le_bytes(*word)) {
                    *word = cup.redraw(&mut self.spare).to_le_bytes();
                }
            }
        }
    }
}
