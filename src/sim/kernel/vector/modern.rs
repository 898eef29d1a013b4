//! The levels that have byte shuffles, which is any x86 or Arm CPU since about 2010.
//!
//! Only these get the short cuts. Compiling them for the other levels as well would double the
//! kernels' code, and those levels reach the same counts by the general functions.

use fearless_simd::Level;

/// A level that has byte shuffles.
#[derive(Clone, Copy)]
pub struct Modern(pub(super) Level);

impl Modern {
    pub fn of(level: Level) -> Option<Self> {
        match level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) | Level::Avx2(_) | Level::Avx512(_) => Some(Self(level)),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => Some(Self(level)),
            _ => None,
        }
    }
}

/// As `fearless_simd::dispatch!`, for a [`Modern`] level.
macro_rules! dispatch_modern {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Sse4_2($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            _ => unreachable!("`Modern::of` admits no other level"),
        }
    };
}
pub(super) use dispatch_modern;
