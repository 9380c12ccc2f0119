//! Running plain loops in vector lanes, and exact integer arithmetic in `f64`.
//!
//! A kernel is a loop with no branch in it, which the compiler turns into vector code once for
//! each instruction set. For that, the closure given to [`Lanes::run`] and every function below
//! it must be `#[inline(always)]`.

use pulp::Arch;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Lanes(Arch);

impl Lanes {
    #[inline]
    pub fn widest() -> Self {
        Self(Arch::new())
    }

    /// Every instruction set that can run here, the scalar one included.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self(Arch::Scalar), Self::widest()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        all.extend(pulp::x86::V3::try_new().map(|avx2| Self(Arch::V3(avx2))));
        all.dedup_by_key(|lanes| lanes.name());
        all
    }

    /// `None` for scalar code, where a fused multiply-add may be a slow library call.
    #[inline]
    pub fn name(self) -> Option<&'static str> {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V4(_) => Some("AVX-512"),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V3(_) => Some("AVX2"),
            #[cfg(target_arch = "aarch64")]
            Arch::Neon(_) => Some("NEON"),
            _ => None,
        }
    }

    /// Runs a closure that is compiled with this instruction set.
    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.0.dispatch(kernel)
    }
}

/// The vector instructions that batches use on this processor: `"AVX-512"`, `"AVX2"`, `"NEON"`,
/// or `None` if every row takes the scalar path.
pub fn vector_lanes() -> Option<&'static str> {
    Lanes::widest().name()
}

/// 1.5·2^52: added to a small integer, it leaves that integer in the low bits.
const MAGIC: f64 = 6_755_399_441_055_744.0;

/// Exact under 2^51. AVX2 has no instruction for this conversion or its inverse.
#[inline(always)]
pub fn float(z: i64) -> f64 {
    f64::from_bits(MAGIC.to_bits().wrapping_add(z as u64)) - MAGIC
}

/// The inverse of [`float`].
#[inline(always)]
pub fn int(z: f64) -> i64 {
    (z + MAGIC).to_bits().wrapping_sub(MAGIC.to_bits()) as i64
}

#[inline(always)]
pub fn round(z: f64) -> f64 {
    z.round_ties_even()
}

/// A choice between two values that are both computed, so that it needs no branch.
#[inline(always)]
pub fn select<T: Copy>(condition: bool, yes: T, no: T) -> T {
    if condition { yes } else { no }
}

/// One instruction, unlike `f64::max`, which must mind NaN.
#[inline(always)]
pub fn max(x: f64, y: f64) -> f64 {
    select(x > y, x, y)
}

/// One instruction, unlike `f64::min`, which must mind NaN.
#[inline(always)]
pub fn min(x: f64, y: f64) -> f64 {
    select(x < y, x, y)
}

/// Negative unless `least` <= z <= `most`, so that `|` and `&` combine such tests.
///
/// The two differences add up to `most` - `least`, so even if one wraps, both are non-negative
/// only for z in the range.
#[inline(always)]
pub fn beyond(z: i64, least: i64, most: i64) -> i64 {
    z.wrapping_sub(least) | most.wrapping_sub(z)
}
