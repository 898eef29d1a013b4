//! Which vector instructions the kernels use.

use fearless_simd::{Level, Simd};
use strum::VariantArray;

/// A set of vector instructions. It changes the speed and never the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum SimdLevel {
    /// Portable code, for any CPU.
    Scalar,
    /// The x86-64 baseline.
    Sse2,
    /// x86-64-v2.
    #[strum(serialize = "sse4.2")]
    Sse42,
    /// x86-64-v3.
    Avx2,
    /// AVX-512 as on Ice Lake and Zen 4.
    Avx512,
    /// The 64-bit Arm baseline.
    Neon,
}

impl SimdLevel {
    /// The levels that this CPU can run, from the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        Self::VARIANTS.iter().copied().filter(|level| level.proof().is_some()).collect()
    }

    /// The fastest level that this CPU can run.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Scalar)
    }

    /// The token that lets vector code run at this level, if the CPU has it.
    pub(super) fn proof(self) -> Option<Level> {
        match self {
            Self::Scalar => Some(fearless_simd::Fallback::new().level()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2 => Level::new().as_sse2().map(Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse42 => Level::new().as_sse4_2().map(Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map(Simd::level),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512().map(Simd::level),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Simd::level),
            _ => None,
        }
    }
}
