//! The Gaussian integers, Z\[i\].

use std::fmt;
use std::ops::{Add, Mul, Sub};

use num_bigint::BigInt;

use super::counted::Z;

/// A Gaussian integer, re + im·i.
///
/// ```
/// use leapers::big::Gaussian;
///
/// let (alpha, beta) = (Gaussian::new(1, 3), Gaussian::new(3, 1));
/// let (gcd, s, t) = alpha.extended_gcd(&beta);
/// assert_eq!(gcd.to_string(), "1+i");
/// assert_eq!(&(&s * &alpha) + &(&t * &beta), gcd);
/// assert_eq!(Gaussian::new(1, 0).div_exact(&gcd), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaussian {
    pub(crate) re: Z,
    pub(crate) im: Z,
}

impl Gaussian {
    /// The number re + im·i.
    pub fn new(re: impl Into<BigInt>, im: impl Into<BigInt>) -> Self {
        Self { re: Z(re.into()), im: Z(im.into()) }
    }

    /// The real part.
    pub fn re(&self) -> &BigInt {
        &self.re.0
    }

    /// The imaginary part.
    pub fn im(&self) -> &BigInt {
        &self.im.0
    }

    /// Whether both parts are zero.
    pub fn is_zero(&self) -> bool {
        self.re.is_zero() && self.im.is_zero()
    }

    /// The nearest quotient and the remainder, whose norm is at most half the divisor's.
    /// `None` if the divisor is zero.
    pub fn div_rem(&self, divisor: &Self) -> Option<(Self, Self)> {
        if divisor.is_zero() {
            return None;
        }
        let norm = &divisor.re * &divisor.re + &divisor.im * &divisor.im;
        let scaled = self * &Self { re: divisor.re.clone(), im: -&divisor.im };
        let quotient = Self { re: scaled.re.div_nearest(&norm), im: scaled.im.div_nearest(&norm) };
        let remainder = self - &(&quotient * divisor);
        Some((quotient, remainder))
    }

    /// A quotient that leaves no remainder, if there is one. Zero divides only zero.
    pub fn div_exact(&self, divisor: &Self) -> Option<Self> {
        let (quotient, remainder) =
            self.div_rem(divisor).unwrap_or_else(|| (Self::default(), self.clone()));
        remainder.is_zero().then_some(quotient)
    }

    /// Returns (g, s, t) with s·self + t·other = g, a greatest common divisor.
    /// Of its four associates, g is the one with re > 0 and im >= 0, unless it is zero.
    pub fn extended_gcd(&self, other: &Self) -> (Self, Self, Self) {
        let mut this = [self.clone(), Self::new(1, 0), Self::default()];
        let mut next = [other.clone(), Self::default(), Self::new(1, 0)];
        while let Some((quotient, remainder)) = this[0].div_rem(&next[0]) {
            let [s, t] = [1, 2].map(|i| &this[i] - &(&quotient * &next[i]));
            this = std::mem::replace(&mut next, [remainder, s, t]);
        }
        while !this[0].is_zero() && (!this[0].re.is_positive() || this[0].im.is_negative()) {
            this = this.map(|z| Self { re: -z.im, im: z.re });
        }
        this.into()
    }
}

impl Add for &Gaussian {
    type Output = Gaussian;
    fn add(self, other: Self) -> Gaussian {
        Gaussian { re: &self.re + &other.re, im: &self.im + &other.im }
    }
}

impl Sub for &Gaussian {
    type Output = Gaussian;
    fn sub(self, other: Self) -> Gaussian {
        Gaussian { re: &self.re - &other.re, im: &self.im - &other.im }
    }
}

impl Mul for &Gaussian {
    type Output = Gaussian;
    fn mul(self, other: Self) -> Gaussian {
        Gaussian {
            re: &self.re * &other.re - &self.im * &other.im,
            im: &self.re * &other.im + &self.im * &other.re,
        }
    }
}

impl fmt::Display for Gaussian {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.re.is_zero() || self.im.is_zero() {
            write!(f, "{}{}", self.re(), if self.im.is_positive() { "+" } else { "" })?;
        }
        match i8::try_from(self.im()) {
            Ok(0) => Ok(()),
            Ok(1) => f.write_str("i"),
            Ok(-1) => f.write_str("-i"),
            _ => write!(f, "{}i", self.im()),
        }
    }
}
