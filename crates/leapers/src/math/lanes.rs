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
    /// The widest that it has.
    #[inline]
    pub fn widest() -> Self {
        Self(Arch::new())
    }

    /// Every instruction set that can run here, the scalar one included.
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

    /// A bit for each of these bytes that equals `byte`. The compiler does not find the one
    /// instruction that x86 has for this.
    #[inline(always)]
    pub fn equal_bytes(self, bytes: &[u8; 64], byte: u8) -> u64 {
        use pulp::cast;
        #[cfg(target_arch = "x86_64")]
        if let Arch::V4(simd) = self.0 {
            return simd.avx512bw._mm512_cmpeq_epi8_mask(cast(*bytes), cast([byte; 64]));
        } else if let Arch::V3(pulp::x86::V3 { avx2, .. }) = self.0 {
            let ([low, high], wanted): ([_; 2], _) = (cast(*bytes), cast([byte; 32]));
            let low = avx2._mm256_movemask_epi8(avx2._mm256_cmpeq_epi8(low, wanted));
            let high = avx2._mm256_movemask_epi8(avx2._mm256_cmpeq_epi8(high, wanted));
            return cast([low, high]);
        }
        // Times this, the lowest bits of a word's bytes stand together in its highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let flags: [u64; 8] = cast(bytes.map(|other| u8::from(other == byte)));
        u64::from_le_bytes(flags.map(|word| (u64::from_le(word).wrapping_mul(GATHER) >> 56) as u8))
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

/// The nearest whole number.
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
