//! Multinomial coefficients: from their prime factors, or from a neighbouring coefficient.

use num_bigint::BigUint;

/// One multinomial coefficient after another, all with the same number of items.
#[derive(Default)]
pub struct Multinomials {
    kinds: Vec<u64>,
    value: BigUint,
}

impl Multinomials {
    /// The number of ways to order a collection with so many items of each kind.
    ///
    /// If few items have changed their kind since the last call, the last value is multiplied and
    /// divided by a small number for each.
    pub fn next(&mut self, kinds: &[u64]) -> &BigUint {
        let mut kinds = kinds.to_vec();
        kinds.sort_unstable_by(|one, other| other.cmp(one));
        kinds.resize(kinds.len().max(self.kinds.len()), 0);
        let before = self.kinds.iter().copied().chain(std::iter::repeat(0));
        let changes = before.zip(kinds.iter().copied());
        let changed: u64 = changes.clone().map(|(old, new)| old.abs_diff(new)).sum();
        // Up to about here, that is quicker than multiplying the prime factors together.
        if self.kinds.is_empty() || changed > 4 * kinds.iter().sum::<u64>().isqrt() {
            self.value = multinomial(&kinds);
        } else {
            let gained: BigUint = changes.clone().flat_map(|(old, new)| new + 1..=old).product();
            let lost: BigUint = changes.flat_map(|(old, new)| old + 1..=new).product();
            self.value *= gained;
            self.value = std::mem::take(&mut self.value) / lost;
        }
        self.kinds = kinds;
        &self.value
    }
}

fn multinomial(kinds: &[u64]) -> BigUint {
    let total: u64 = kinds.iter().sum();
    let powers: Vec<_> = primes_to(total)
        .map(|prime| {
            let below: u32 = kinds.iter().map(|&n| power_in_factorial(prime, n)).sum();
            BigUint::from(prime).pow(power_in_factorial(prime, total) - below)
        })
        .collect();
    product(&powers)
}

fn primes_to(last: u64) -> impl Iterator<Item = u64> {
    let mut composite = vec![false; last as usize + 1];
    (2..=last).filter(move |&n| {
        let prime = !composite[n as usize];
        if prime {
            composite.iter_mut().step_by(n as usize).for_each(|multiple| *multiple = true);
        }
        prime
    })
}

/// Legendre's formula.
fn power_in_factorial(prime: u64, n: u64) -> u32 {
    if n < prime { 0 } else { (n / prime) as u32 + power_in_factorial(prime, n / prime) }
}

/// Multiplies by halves, so that the large multiplications have operands of like size.
fn product(factors: &[BigUint]) -> BigUint {
    if factors.len() <= 8 {
        return factors.iter().product();
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}
