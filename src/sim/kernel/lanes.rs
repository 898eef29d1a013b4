//! Values and sets that have an entry for every lane of a batch.

use std::{
    fmt::Debug,
    ops::{Deref, DerefMut},
};

use fearless_simd::{Simd, SimdInt, SimdIntElement, prelude::*};

use crate::{
    Game,
    sim::{counts::WaySet, stream::LANES},
};

/// The most lanes that one vector has.
pub const WIDEST: usize = 64;

/// An integer that holds any turn of the game: `i8` where it can, since twice as many fit a vector.
/// They are signed because x86 has no unsigned comparison before AVX-512.
pub trait Int: SimdIntElement + bytemuck::Pod + Ord + Debug + Send + 'static {
    /// A native vector of these.
    type Vector<S: Simd>: SimdInt<S, Element = Self, ByteVector = S::u8s>;
    /// Later than any turn.
    const NEVER: Self;
    /// No later than any turn or key.
    const LEAST: Self;

    fn holds_turns_of(game: &Game) -> bool {
        game.balls() < Self::NEVER.get()
    }

    fn new(value: usize) -> Self;
    fn get(self) -> usize;
    /// Stores words that fit this type at the start of `out`, eight from each vector in turn.
    fn store_words<S: Simd>(words: [S::u16s; 2], out: &mut [Self]);
    /// Loads the low bytes of the first values.
    fn load_bytes<S: Simd>(simd: S, values: &[Self]) -> S::u8s;
    /// Loads as many values as `load_bytes` does, whole.
    fn load_words<S: Simd>(simd: S, values: &[Self]) -> (S::u16s, S::u16s);
    /// The values, if this type is `i8`. Some instructions exist only for bytes.
    fn as_bytes(values: &mut [PerLane<Self>]) -> Option<&mut [PerLane<i8>]>;
}

impl Int for i8 {
    type Vector<S: Simd> = S::i8s;
    const NEVER: Self = Self::MAX;
    const LEAST: Self = Self::MIN;

    #[inline(always)]
    fn new(value: usize) -> Self {
        value as Self
    }

    #[inline(always)]
    fn get(self) -> usize {
        self.cast_unsigned().into()
    }

    #[inline(always)]
    fn store_words<S: Simd>(words: [S::u16s; 2], out: &mut [Self]) {
        narrow::<S>(words).store_slice(&mut out[..S::i8s::LEN]);
    }

    #[inline(always)]
    fn load_bytes<S: Simd>(simd: S, values: &[Self]) -> S::u8s {
        S::i8s::from_slice(simd, &values[..S::i8s::LEN]).bitcast()
    }

    #[inline(always)]
    fn load_words<S: Simd>(simd: S, values: &[Self]) -> (S::u16s, S::u16s) {
        Self::load_bytes(simd, values).widen()
    }

    fn as_bytes(values: &mut [PerLane<Self>]) -> Option<&mut [PerLane<i8>]> {
        Some(values)
    }
}

impl Int for i16 {
    type Vector<S: Simd> = S::i16s;
    const NEVER: Self = Self::MAX;
    const LEAST: Self = Self::MIN;

    #[inline(always)]
    fn new(value: usize) -> Self {
        value as Self
    }

    #[inline(always)]
    fn get(self) -> usize {
        self.cast_unsigned().into()
    }

    #[inline(always)]
    fn store_words<S: Simd>([first, second]: [S::u16s; 2], out: &mut [Self]) {
        let (out, _) = bytemuck::cast_slice_mut(out).as_chunks_mut::<16>();
        for (index, out) in out[..S::u16s::LEN / 8].iter_mut().enumerate() {
            out[..8].copy_from_slice(&first.as_slice()[8 * index..][..8]);
            out[8..].copy_from_slice(&second.as_slice()[8 * index..][..8]);
        }
    }

    #[inline(always)]
    fn load_bytes<S: Simd>(simd: S, values: &[Self]) -> S::u8s {
        let (first, second) = Self::load_words(simd, values);
        first.narrow(second)
    }

    #[inline(always)]
    fn load_words<S: Simd>(simd: S, values: &[Self]) -> (S::u16s, S::u16s) {
        let (first, second) = bytemuck::cast_slice(&values[..S::u8s::LEN]).split_at(S::u16s::LEN);
        (S::u16s::from_slice(simd, first), S::u16s::from_slice(simd, second))
    }

    fn as_bytes(_: &mut [PerLane<Self>]) -> Option<&mut [PerLane<i8>]> {
        None
    }
}

/// Packs words into bytes, saturating as signed values, eight from each vector in turn. x86 packs
/// in that order, so the compiler cancels this shuffle against that of `saturating_narrow`.
#[inline(always)]
pub fn narrow<S: Simd>([first, second]: [S::u16s; 2]) -> S::i8s {
    let bytes = first.bitcast::<S::i16s>().saturating_narrow(second.bitcast());
    let eights = bytes.bitcast::<S::u64s>();
    let mut shuffled = eights;
    for index in 0..S::u64s::LEN {
        shuffled[index] = eights[index % 2 * S::u64s::LEN / 2 + index / 2];
    }
    shuffled.bitcast()
}

/// A value for each lane, and room for a vector that starts at the last of them.
#[derive(Clone)]
#[repr(align(64))]
pub struct PerLane<T>([T; LANES + WIDEST]);

impl<T: Copy + Default> PerLane<T> {
    pub fn new() -> Self {
        Self([T::default(); LANES + WIDEST])
    }

    pub fn many(count: usize) -> Vec<Self> {
        vec![Self::new(); count]
    }
}

impl<T> Deref for PerLane<T> {
    type Target = [T; LANES + WIDEST];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for PerLane<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// A set of ways, or of cells, for each lane. Way `w` is bit `w % 8` of `[w / 8][lane]`.
///
/// There are always two bytes, which hold the ways of most games and are read without a loop.
pub struct Sets<T>(pub Vec<PerLane<T>>);

impl<T: Int> Sets<T> {
    pub fn new(ways: usize) -> Self {
        Self(PerLane::many(ways.div_ceil(8).max(2)))
    }

    #[inline(always)]
    pub fn first_two_mut(&mut self) -> &mut [PerLane<T>; 2] {
        self.0.first_chunk_mut().expect("there are always two bytes")
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> WaySet {
        let join = |set, bytes: &PerLane<T>| set << 8 | bytes[lane].get() as u128;
        WaySet(match &self.0[..] {
            [low, high] => join(join(0, high), low),
            all => all.iter().rev().fold(0, join),
        })
    }
}

/// Some of the lanes, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaneSet(pub [u64; LANES / 64]);

impl LaneSet {
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Sets `count` lanes from `first` on, both multiples of 8, to the low bits of `bits`.
    #[inline(always)]
    pub fn put(&mut self, first: usize, count: usize, bits: u64) {
        let bytes = &mut bytemuck::bytes_of_mut(&mut self.0)[first / 8..][..count / 8];
        bytes.copy_from_slice(&bits.to_le_bytes()[..count / 8]);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, bits| any | bits) == 0
    }

    /// Visits the lanes in rising order. This is one loop, which keeps track of the words that are
    /// left: the end of a loop for each word would be a branch that cannot be predicted.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        if self.is_empty() {
            return;
        }
        let mut left = self.0;
        let mut words = left.iter().rev().fold(0, |words, &bits| words << 1 | u8::from(bits != 0));
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let bits = left[word];
            left[word] = bits & (bits - 1);
            words &= words - u8::from(left[word] == 0);
            visit(64 * word + bits.trailing_zeros() as usize);
        }
    }
}
