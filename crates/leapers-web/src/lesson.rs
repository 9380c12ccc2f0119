//! The mathematics behind the numbers on screen, as text.

use leapers::notation::machine_integer;
use wasm_bindgen::prelude::*;

use crate::ends::small;
use crate::fault::Result;
use crate::page::Page;

/// The terms shown past the one from which the law holds, so that a reader can try it on them.
const TERMS_UNDER_THE_LAW: usize = 5;

/// The most terms shown.
const MOST_TERMS: usize = 200;

#[wasm_bindgen]
impl Page {
    /// The Gaussian-integer derivation of the distance.
    pub fn explain(&self) -> Result<String> {
        Ok(self.solver.explain(self.start()?, self.target()?)?.to_string())
    }

    /// The law of growth from the start, its counts after so many `moves`, and its first terms.
    /// Only the first call proves the law.
    pub fn growth(&self, moves: &str) -> Result<String> {
        let prove = || Ok(self.solver.small()?.growth(small(self.start()?)?)?);
        let law = self.law.get_or_init(prove).as_ref()?;
        let mut lines = vec![format!("{law}\n")];
        if let Ok(n) = machine_integer(moves).map(i64::unsigned_abs) {
            let (at, within) = (law.at(n), law.within(n));
            lines.push(format!("For n = {n}: {at} at that distance, and {within} within it.\n"));
        }
        lines.push(format!("{:>4} {:>9} {:>11}", "n", "at n", "within n"));
        let terms = (law.holds_from() + TERMS_UNDER_THE_LAW).min(MOST_TERMS) as u64;
        lines.extend((0..=terms).map(|n| format!("{n:>4} {:>9} {:>11}", law.at(n), law.within(n))));
        Ok(lines.join("\n"))
    }
}
