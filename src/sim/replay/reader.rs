//! Reads the same bits as a kernel's roller, one lane after another and with no vector code.

use crate::sim::{
    dice::{self, Cup},
    stream::{Block, GENERATORS, LANES, Purpose, Sfc64},
};

pub struct LaneReader {
    cups: Vec<Cup>,
    generators: [Sfc64; GENERATORS],
    spare: Sfc64,
    /// The bytes of the current batch: by cup or key, and then by lane.
    batch: Vec<u8>,
    /// The next lane to read, counted from the start of the current batch.
    lane: usize,
}

impl LaneReader {
    /// A reader that rolls dice with these numbers of sides, or else gives bytes.
    pub fn new(sides: impl IntoIterator<Item = usize>, block: &Block, purpose: Purpose) -> Self {
        let mut generator = block.generators(purpose);
        let generators = std::array::from_fn(|_| generator());
        let spare = generator();
        Self { cups: dice::pack(sides), generators, spare, batch: Vec::new(), lane: LANES }
    }

    pub fn skip(&mut self, lanes: usize) {
        self.lane += lanes;
    }

    /// The `count` bytes of the next lane.
    pub fn bytes(&mut self, count: usize) -> impl Iterator<Item = i8> {
        while self.lane >= LANES {
            self.next_batch(count);
        }
        let lane = self.lane;
        self.lane += 1;
        self.batch.as_chunks::<LANES>().0.iter().map(move |bytes| bytes[lane].cast_signed())
    }

    /// The faces of the dice of the next lane.
    pub fn roll(&mut self) -> Vec<u16> {
        while self.lane >= LANES {
            self.next_batch(2 * self.cups.len());
            self.replace_rejected_words();
        }
        let mut faces = vec![0; self.cups.iter().map(|cup| cup.dice.len()).sum()];
        for (cup, words) in self.cups.iter().zip(self.batch.as_chunks().0.chunks(LANES)) {
            let mut outcome =
                (u32::from(u16::from_le_bytes(words[self.lane])) * cup.outcomes) >> 16;
            for die in cup.dice.iter().rev() {
                faces[die.index] = (outcome % u32::from(die.sides)) as u16;
                outcome /= u32::from(die.sides);
            }
        }
        self.lane += 1;
        faces
    }

    fn next_batch(&mut self, bytes_in_a_lane: usize) {
        self.lane -= LANES;
        self.batch.resize(LANES * bytes_in_a_lane, 0);
        for step in self.batch.as_chunks_mut().0.chunks_exact_mut(GENERATORS) {
            for (bytes, generator) in step.iter_mut().zip(&mut self.generators) {
                *bytes = generator.next().to_le_bytes();
            }
        }
    }

    fn replace_rejected_words(&mut self) {
        for (cup, words) in self.cups.iter().zip(self.batch.as_chunks_mut().0.chunks_mut(LANES)) {
            for word in words.iter_mut().filter(|word| !cup.accepts(u16::from_le_bytes(**word))) {
                *word = cup.redraw(&mut self.spare).to_le_bytes();
            }
        }
    }
}
