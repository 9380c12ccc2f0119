//! The regular pattern that the shown squares of a map may keep to.
//!
//! A knight's even distances lie on one colour, and so does all that a camel reaches. Drawn small,
//! the other squares would wash the picture out, so each shown square is spread over them.

use num_integer::Integer;

use super::{ColourCode, ColourGrid, FIRST_SHADE};
use crate::Square;

/// Squares further apart than this read as dots, and are left so.
const LONGEST_PERIOD: i64 = 12;

/// The squares `origin + i·(across, 0) + j·(shear, down)`, counted from the grid's top left.
/// While it is being built, a step that is not known yet is 0.
#[derive(Clone, Copy)]
pub struct Lattice {
    origin: Square,
    across: i64,
    shear: i64,
    down: i64,
}

impl Lattice {
    /// The sparsest lattice that holds every shown square, if it leaves gaps that are worth filling.
    pub fn of(grid: &ColourGrid) -> Option<Self> {
        let is_shown = |&code: &ColourCode| code >= FIRST_SHADE;
        let first = grid.codes.iter().position(is_shown)?;
        let origin = Square::new(first % grid.count.x, first / grid.count.x).map(|z| z as i64);
        let mut lattice = Self { origin, across: 0, shear: 0, down: 0 };
        for (y, codes) in (0..).zip(grid.rows()) {
            let shown = codes.iter().filter(|code| is_shown(code)).count();
            if lattice.density() > 0 && lattice.in_row(y, codes).filter(is_shown).count() == shown {
                continue;
            }
            for (x, _) in (0..).zip(codes).filter(|(_, code)| is_shown(code)) {
                lattice.include(Square::new(x, y));
            }
            if lattice.density() == 1 {
                return None;
            }
        }
        let is_fine = || lattice.period().x.max(lattice.period().y) <= LONGEST_PERIOD;
        (lattice.density() > 1 && is_fine()).then_some(lattice)
    }

    /// It holds one square in this many.
    pub fn density(&self) -> i64 {
        self.across * self.down
    }

    /// The least shifts along x and along y that leave it as it is.
    pub fn period(&self) -> Square {
        Square::new(self.across, self.density() / self.shear.gcd(&self.across))
    }

    /// Euclid's algorithm on the y of two steps leaves one step down and one across.
    fn include(&mut self, square: Square) {
        let (mut kept, mut other) = (Square::new(self.shear, self.down), square - self.origin);
        while other.y != 0 {
            (kept, other) = (other, kept - other * (kept.y / other.y));
        }
        self.across = self.across.gcd(&other.x);
        (self.shear, self.down) = (kept.x.checked_rem(self.across).unwrap_or(kept.x), kept.y);
    }

    /// The first column from 0 on that it holds in a row.
    fn first_in_row(&self, y: i64) -> Option<i64> {
        let (steps, rest) = (y - self.origin.y).div_mod_floor(&self.down);
        (rest == 0).then(|| (self.origin.x + steps * self.shear).rem_euclid(self.across))
    }

    /// The codes of its squares in a row.
    pub fn in_row(&self, y: i64, codes: &[ColourCode]) -> impl Iterator<Item = ColourCode> {
        let first = self.first_in_row(y).map_or(codes.len(), |x| x as usize);
        codes.iter().copied().skip(first).step_by(self.across as usize)
    }

    /// The step from a square to the lattice square that is nearest to a point within it.
    /// `within` is measured from the square's centre.
    pub fn nearest(&self, square: Square, within: Square<f32>) -> Square {
        let reach = self.period().map(|period| period / 2 + 1);
        let rows =
            (-reach.y..=reach.y).filter_map(|dy| Some((dy, self.first_in_row(square.y + dy)?)));
        let steps = rows.flat_map(|(dy, first)| {
            let right = (first - square.x).rem_euclid(self.across);
            [right, right - self.across].map(|dx| Square::new(dx, dy))
        });
        let gap = |step: &Square| (step.x as f32 - within.x).hypot(step.y as f32 - within.y);
        steps.min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap_or_default()
    }
}
