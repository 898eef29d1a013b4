//! Reads the same bits as a kernel's roller, one lane after another and with no vector code.

use crate::sim::{
    dice::{self, Cup},
    stream::{Block, GENERATORS, LANES, Purpose, Sfc64},
};

pub(super) struct Lanes {
    cups: Vec<Cup>,
    generators: Vec<Sfc64>,
    spare: Sfc64,
    /// The bytes of the current batch, row by row.
    rows: Vec<Vec<u8>>,
    used: usize,
}

impl Lanes {
    /// Lanes that roll dice with these numbers of sides, or else give bytes.
    pub fn new(sides: impl IntoIterator<Item = usize>, block: &Block, purpose: Purpose) -> Self {
        let mut generator = block.generators(purpose);
        let generators = (0..GENERATORS).map(|_| generator()).collect();
        Self { cups: dice::pack(sides), generators, spare: generator(), rows: Vec::new(), used: 0 }
    }

    /// The next lane of `rows` rows, which have `bytes` bytes a lane.
    fn next_lane(&mut self, rows: usize, bytes: usize) -> usize {
        let lane = self.used % LANES;
        if lane == 0 {
            let mut output = |i: usize| self.generators[i % GENERATORS].next().to_le_bytes();
            let mut row = || (0..LANES * bytes / 8).flat_map(&mut output).collect();
            self.rows = (0..rows).map(|_| row()).collect();
        }
        self.used += 1;
        lane
    }

    pub fn bytes(&mut self, count: usize) -> Vec<i8> {
        let lane = self.next_lane(count, 1);
        self.rows.iter().map(|row| row[lane].cast_signed()).collect()
    }

    pub fn roll(&mut self) -> Vec<usize> {
        let lane = self.next_lane(self.cups.len(), 2);
        if lane == 0 {
            self.replace_rejected_words();
        }
        let mut faces = vec![0; self.cups.iter().map(|cup| cup.dice.len()).sum()];
        for (cup, row) in self.cups.iter().zip(&self.rows) {
            let word = u16::from_le_bytes(row.as_chunks().0[lane]);
            let mut outcome = (usize::from(word) * cup.outcomes as usize) >> 16;
            for die in cup.dice.iter().rev() {
                faces[die.index] = outcome % usize::from(die.sides);
                outcome /= usize::from(die.sides);
            }
        }
        faces
    }

    fn replace_rejected_words(&mut self) {
        for (cup, row) in self.cups.iter().zip(&mut self.rows) {
            for word in row.as_chunks_mut().0 {
                if !cup.accepts(u16::from_le_bytes(*word)) {
                    *word = cup.redraw(&mut self.spare).to_le_bytes();
                }
            }
        }
    }
}
