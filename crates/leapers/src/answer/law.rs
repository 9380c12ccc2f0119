//! How many squares lie at each distance, for every distance at once.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::Result;
use crate::error::refuse;

/// The number of squares at each distance n from a start.
///
/// After its first terms, the number is linear in n on each class of n modulo a period.
///
/// ```
/// use leapers::Law;
///
/// let knight = Law::new(vec![1, 8, 32, 68, 96, 120, 148], 1)?;
/// assert_eq!((knight.formula().as_str(), knight.holds_from()), ("28n - 20", 5));
/// assert_eq!(knight.at(1_000_000), 27_999_980);
/// assert_eq!(knight.within(2), 41_u32.into());
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Law {
    /// The terms before the law holds, and then two periods, which fix each class's line.
    terms: Vec<u64>,
    period: usize,
}

impl Law {
    /// The law that begins with `terms`, and continues their last two periods in straight lines.
    ///
    /// It keeps the least period and the fewest terms that say the same, so equal sequences give
    /// equal laws. Refused if there are fewer than two periods, or if a line falls.
    pub fn new(terms: Vec<u64>, period: usize) -> Result<Self> {
        if period == 0 || terms.len() / 2 < period {
            refuse!(Invalid, "a law needs a period of at least 1, and the terms of two periods");
        }
        let from = terms.len() - 2 * period;
        if (from..from + period).any(|n| terms[n + period] < terms[n]) {
            refuse!(Invalid, "a law's terms cannot keep falling, as they count squares");
        }
        let mut law = Self { terms, period };
        let is_straight = |n: usize, stride: usize| {
            let [first, second, third] = [0, 1, 2].map(|k| law.at((n + k * stride) as u64));
            first + third == 2 * second
        };
        // The bend at n is itself linear on each class, so two periods of it decide all.
        let least_period = (1..period)
            .filter(|&stride| period.is_multiple_of(stride))
            .find(|&stride| (from..from + 2 * period).all(|n| is_straight(n, stride)))
            .unwrap_or(period);
        let last_bend = (0..from).rfind(|&n| !is_straight(n, least_period));
        law.terms.truncate(last_bend.map_or(0, |n| n + 1) + 2 * least_period);
        law.period = least_period;
        Ok(law)
    }

    /// The numbers at distances 0, 1 and on, until the law has held for two periods.
    /// [`Law::new`] rebuilds the law from these and the period.
    pub fn terms(&self) -> &[u64] {
        &self.terms
    }

    /// The least n from which [`Law::formula`] holds.
    pub fn holds_from(&self) -> usize {
        self.terms.len() - 2 * self.period
    }

    /// The least period. It is 1 on the plane.
    pub fn period(&self) -> usize {
        self.period
    }

    /// The number of squares exactly `n` moves away.
    pub fn at(&self, n: u64) -> u128 {
        let Some(past) = n.checked_sub(self.holds_from() as u64) else {
            return self.terms[n as usize].into();
        };
        let (periods, class) = past.div_rem(&(self.period as u64));
        let (first, gain) = self.line(class as usize);
        u128::from(first) + u128::from(periods) * u128::from(gain)
    }

    /// The number of squares at most `n` moves away, the start included.
    pub fn within(&self, n: u64) -> BigUint {
        let (from, period) = (self.holds_from(), self.period as u64);
        let early: BigUint = (0..=n).zip(&self.terms[..from]).map(|(_, term)| term).sum();
        let class_sum = |class: usize| {
            let periods = n.checked_sub((from + class) as u64)? / period;
            let (first, gain) = self.line(class);
            let ends = BigUint::from(first) * 2_u8 + BigUint::from(gain) * periods;
            Some(ends * (u128::from(periods) + 1) / 2_u8)
        };
        early + (0..self.period).filter_map(class_sum).sum::<BigUint>()
    }

    /// The formula in n, as `68n - 72`. With a period, it has a case for each class, as
    /// `14n - 3 if n mod 2 = 0; 14n - 7 if n mod 2 = 1`.
    pub fn formula(&self) -> String {
        let (from, period) = (self.holds_from(), self.period);
        let case = |rest: usize| {
            let class = (rest + period - from % period) % period;
            let line = self.class_formula(class);
            if period == 1 { line } else { format!("{line} if n mod {period} = {rest}") }
        };
        (0..period).map(case).collect::<Vec<_>>().join("; ")
    }

    /// The term at `holds_from() + class`, and what each later period adds to it.
    fn line(&self, class: usize) -> (u64, u64) {
        let n = self.holds_from() + class;
        (self.terms[n], self.terms[n + self.period] - self.terms[n])
    }

    fn class_formula(&self, class: usize) -> String {
        let (first, gain) = self.line(class);
        let (first, gain, period) = (i128::from(first), i128::from(gain), self.period as i128);
        let common = gain.gcd(&period);
        let (slope, divisor) = (gain / common, period / common);
        let offset = first * divisor - slope * (self.holds_from() + class) as i128;
        let multiple = if slope == 1 { "n".into() } else { format!("{slope}n") };
        let sum = match (slope, offset) {
            (0, _) => offset.to_string(),
            (_, 0) => multiple,
            (_, 1..) => format!("{multiple} + {offset}"),
            _ => format!("{multiple} - {}", -offset),
        };
        match (divisor, offset) {
            (1, _) => sum,
            (_, 0) => format!("{sum}/{divisor}"),
            _ => format!("({sum})/{divisor}"),
        }
    }
}

/// The law in words, and then its formula.
impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ((_, gain), period) = (self.line(0), self.period);
        let words = match (gain, period) {
            _ if (1..period).any(|class| self.line(class).1 != gain) => {
                format!("follows {period} lines in turn")
            }
            (0, 1) => "stays the same".into(),
            (0, _) => format!("repeats every {period} moves"),
            (_, 1) => format!("rises by {gain} with each move"),
            _ => format!("rises by {gain} every {period} moves"),
        };
        let (from, formula) = (self.holds_from(), self.formula());
        write!(f, "From n = {from} on, the number of squares at distance n {words}: {formula}")
    }
}
