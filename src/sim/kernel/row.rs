//! A small number for every lane of a batch.

use std::ops::{Deref, DerefMut};

use fearless_simd::{Simd, SimdInt, SimdIntElement, prelude::*};

use crate::sim::stream::LANES;

/// The most lanes that one vector has.
pub const WIDEST: usize = 64;

/// An integer that holds any turn of the game: `i8` where it can, since twice as many fit a vector.
/// They are signed because x86 has no unsigned comparison before AVX-512.
pub trait Lane: SimdIntElement + bytemuck::Pod + Send + 'static {
    /// A native vector of these.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    /// Later than any turn.
    const NEVER: Self;
    /// Earlier than any turn or key.
    const LEAST: Self;

    fn new(value: usize) -> Self;
    fn get(self) -> usize;
    /// Stores two vectors of words whose values fit.
    fn store_words<S: Simd>(words: [S::u16s; 2], out: &mut [Self]);
}

impl Lane for i8 {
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
    fn store_words<S: Simd>([first, second]: [S::u16s; 2], out: &mut [Self]) {
        first.relaxed_narrow(second).store_slice(bytemuck::cast_slice_mut(out));
    }
}

impl Lane for i16 {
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
    fn store_words<S: Simd>(words: [S::u16s; 2], out: &mut [Self]) {
        let (first, second) = bytemuck::cast_slice_mut(out).split_at_mut(S::u16s::LEN);
        words[0].store_slice(first);
        words[1].store_slice(second);
    }
}

/// A value for each lane, and room for a vector that starts at the last of them.
#[derive(Clone)]
#[repr(align(64))]
pub struct Row<T>([T; LANES + WIDEST]);

impl<T: Copy + Default> Row<T> {
    pub fn new() -> Self {
        Self([T::default(); LANES + WIDEST])
    }

    pub fn many(rows: usize) -> Vec<Self> {
        vec![Self::new(); rows]
    }
}

impl<T> Deref for Row<T> {
    type Target = [T; LANES + WIDEST];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Row<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
