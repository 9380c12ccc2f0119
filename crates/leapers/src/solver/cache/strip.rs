//! The distances on a strip, remembered by kind of query as the formula finds them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::formula::columns::Pair;
use crate::formula::leaper::period::Period;
use crate::solver::plan::cache::STRIP_BYTES;

/// Kinds that share a slot displace each other, which costs only time.
const MOST_SLOTS: u64 = STRIP_BYTES / size_of::<AtomicU64>() as u64;

const VALUE_BITS: u32 = u64::BITS - Period::KIND_BITS;

#[derive(Debug)]
pub struct Strip {
    period: Period,
    /// A kind, and below it 2 + its distance without the whole periods, or 1 for no route.
    /// One word holds both, so threads need no lock. The number of slots is a power of two.
    slots: Box<[AtomicU64]>,
}

impl Strip {
    pub fn new(period: Period) -> Self {
        let slots = period.kinds().next_power_of_two().min(MOST_SLOTS);
        Self { period, slots: (0..slots).map(|_| AtomicU64::new(0)).collect() }
    }

    /// The distance or -1, as `formula` gives it. `None` if an end is off the board.
    #[inline(always)]
    pub fn distance(&self, from: Pair, to: Pair, formula: impl FnOnce() -> i64) -> Option<i64> {
        let (kind, periods) = self.period.kind_of(from, to)?;
        let slot = &self.slots[kind as usize & (self.slots.len() - 1)];
        let value = slot.load(Relaxed) ^ kind << VALUE_BITS;
        if value != 0 && value >> VALUE_BITS == 0 {
            return Some(if value == 1 { -1 } else { value as i64 - 2 + periods });
        }
        let distance = formula();
        let value = if distance < 0 { 1 } else { (distance - periods + 2) as u64 };
        if value >> VALUE_BITS == 0 {
            slot.store(kind << VALUE_BITS | value, Relaxed);
        }
        Some(distance)
    }
}
