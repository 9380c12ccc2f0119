//! A row of big counts that are only ever added to one another.

use num_bigint::BigUint;

use crate::Result;

/// A count is the sum of its digits times powers of 2^40. The spare bits of each `u64` let
/// additions put their carries off, and so run in vector lanes.
const DIGIT_BITS: u32 = 40;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// The most counts that may be added up into one.
pub const MOST_TERMS: u64 = 1 << (u64::BITS - DIGIT_BITS - 1);

/// Says to add one count of an earlier row to one of the next.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: u32,
    pub to: u32,
}

/// Counts with the same number of digits each, side by side.
#[derive(Default)]
pub struct Tallies {
    digits: Vec<u64>,
    width: usize,
    /// No digit is larger than this.
    ceiling: u64,
}

impl Tallies {
    /// The single count 1.
    pub fn one() -> Self {
        Self { digits: vec![1], width: 1, ceiling: 1 }
    }

    /// The bits that each count has room for.
    pub fn bits(&self) -> u64 {
        self.width as u64 * u64::from(DIGIT_BITS)
    }

    /// Makes each count the sum of some of `earlier`, at most `terms` <= `MOST_TERMS` of them.
    /// The new counts first appear among the links in rising order.
    #[inline(always)]
    pub fn gather(&mut self, earlier: &mut Self, links: &[Link], terms: u64) -> Result<()> {
        if earlier.ceiling.checked_mul(terms).is_none() {
            earlier.carry(self)?;
        }
        let width = earlier.width;
        (self.width, self.ceiling) = (width, earlier.ceiling * terms);
        self.digits.clear();
        for &Link { from, to } in links {
            let term = &earlier.digits[from as usize * width..][..width];
            match self.digits.get_mut(to as usize * width..(to as usize + 1) * width) {
                Some(sum) => sum.iter_mut().zip(term).for_each(|(sum, digit)| *sum += digit),
                None => {
                    self.digits.try_reserve(width)?;
                    self.digits.extend_from_slice(term);
                }
            }
        }
        Ok(())
    }

    /// Moves each digit's excess one place up, which leaves every digit under 2^41.
    #[inline(always)]
    fn carry(&mut self, spare: &mut Self) -> Result<()> {
        let (counts, top) = (self.digits.chunks_exact(self.width), self.width - 1);
        let grows = counts.clone().any(|count| count[top] > DIGIT_MASK);
        spare.digits.clear();
        spare.digits.try_reserve(self.digits.len() + counts.len())?;
        for count in counts {
            spare.digits.push(count[0] & DIGIT_MASK);
            let pairs = count[1..].iter().zip(count);
            spare
                .digits
                .extend(pairs.map(|(own, lower)| (own & DIGIT_MASK) + (lower >> DIGIT_BITS)));
            spare.digits.extend(grows.then_some(count[top] >> DIGIT_BITS));
        }
        std::mem::swap(&mut self.digits, &mut spare.digits);
        (self.width, self.ceiling) = (self.width + usize::from(grows), 2 * DIGIT_MASK);
        Ok(())
    }

    pub fn get(&self, index: usize) -> BigUint {
        let (mut bytes, mut carry) = (Vec::new(), 0u128);
        for &digit in &self.digits[index * self.width..][..self.width] {
            carry += u128::from(digit);
            bytes.extend(&carry.to_le_bytes()[..DIGIT_BITS as usize / 8]);
            carry >>= DIGIT_BITS;
        }
        bytes.extend(carry.to_le_bytes());
        BigUint::from_bytes_le(&bytes)
    }
}
