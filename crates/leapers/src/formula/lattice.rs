//! Integer lattices in Hermite normal form, which solves linear equations in whole numbers.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::number::{BigPoint, Whole};
use crate::Square;
use crate::board::Rect;
use crate::math::int::Int;
use crate::square::Point;

/// With steps up to this, entries stay under 2^63, and Euclid's cofactors times them fit `i128`.
const SHORT_STEP: i128 = 1 << 30;

/// The whole combinations of some vectors. Equal lattices have equal rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lattice<T = BigInt> {
    /// Each row's first entry that is not 0, its pivot, is positive and right of the one above.
    rows: Vec<Vec<T>>,
}

fn pivot<T: Int>(row: &[T]) -> usize {
    row.iter().take_while(|entry| entry.is_zero()).count()
}

/// Takes from `vector` the multiple of `row` that leaves a remainder in the column of its pivot.
#[inline]
fn reduce_by<T: Int>(vector: &mut [T], row: &[T]) {
    let column = pivot(row);
    let (entry, divisor) = (&vector[column], &row[column]);
    let times = if divisor.is_one() { entry.clone() } else { entry.div_floor(divisor) };
    if !times.is_zero() {
        for (entry, step) in vector.iter_mut().zip(row).skip(column) {
            *entry = std::mem::replace(entry, T::zero()) - times.clone() * step;
        }
    }
}

impl<T: Int> Lattice<T> {
    /// The one point of the coset of `vector` that is least, and not negative, at each pivot.
    #[inline]
    fn reduced<V: AsMut<[T]>>(&self, mut vector: V) -> V {
        self.rows.iter().for_each(|row| reduce_by(vector.as_mut(), row));
        vector
    }

    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    fn insert(&mut self, mut vector: Vec<T>) {
        while pivot(&vector) < vector.len() {
            let column = pivot(&vector);
            if vector[column].is_negative() {
                vector.iter_mut().for_each(|entry| *entry = -entry.clone());
            }
            match self.rows.binary_search_by_key(&column, |row| pivot(row)) {
                // One step of Euclid's algorithm on this column.
                Ok(i) if vector[column] < self.rows[i][column] => {
                    std::mem::swap(&mut vector, &mut self.rows[i]);
                }
                Ok(i) => reduce_by(&mut vector, &self.rows[i]),
                Err(i) => {
                    self.rows.insert(i, vector);
                    break;
                }
            }
        }
        for i in 1..self.rows.len() {
            let (above, below) = self.rows.split_at_mut(i);
            above.iter_mut().for_each(|row| reduce_by(row, &below[0]));
        }
    }
}

impl Lattice {
    /// The lattice in the plane that these steps generate.
    pub fn of(steps: &[Point]) -> Self {
        if steps.iter().any(|step| step.length() > SHORT_STEP) {
            return steps.iter().copied().fold(Self::default(), Self::with);
        }
        let mut quick = Lattice::default();
        steps.iter().for_each(|step| quick.insert(vec![step.x, step.y]));
        Self { rows: quick.rows.iter().map(|row| vec![row[0].into(), row[1].into()]).collect() }
    }

    /// This lattice in the plane, with one more generator.
    pub fn with(mut self, step: Point) -> Self {
        self.insert(vec![step.x.into(), step.y.into()]);
        self
    }

    /// The number of cosets, if the lattice has full rank.
    pub fn index(&self) -> BigInt {
        self.rows.iter().map(|row| &row[pivot(row)]).product()
    }
}

/// Names the cosets of a lattice in the plane, in machine words where that is possible.
#[derive(Clone, Debug)]
pub struct Cosets {
    pub lattice: Lattice,
    /// The same, if its entries fit `i64`. It can then reduce a point of that size.
    in_words: Option<Lattice<i128>>,
}

impl Cosets {
    pub fn new(lattice: Lattice) -> Self {
        let narrow = |row: &Vec<BigInt>| row.iter().map(|z| z.to_i64().map(i128::from)).collect();
        let rows: Option<_> = lattice.rows.iter().map(narrow).collect();
        Self { in_words: rows.map(|rows| Lattice { rows }), lattice }
    }

    /// The point that stands for the coset of `z`, unless it is past `FAR`.
    #[inline]
    pub fn of<T: Whole>(&self, z: &Square<T>) -> Option<Point> {
        let rest: Point = match (&self.in_words, z.x.to_i64(), z.y.to_i64()) {
            (Some(lattice), Some(x), Some(y)) => lattice.reduced([x.into(), y.into()]).into(),
            _ => BigPoint::from(self.lattice.reduced([z.x.clone().into(), z.y.clone().into()]))
                .try_map(BigInt::to_i128)?,
        };
        Some(rest).filter(|&rest| Rect::ENDLESS.contains(rest))
    }

    #[inline]
    pub fn contains<T: Whole>(&self, z: &Square<T>) -> bool {
        self.of(z) == Some(Point::default())
    }
}

/// Finds how often to take each of some steps, forwards or back, to arrive at a point.
#[derive(Clone, Debug)]
pub struct Equations {
    /// Each vector is a sum of steps, x then y, and then how often it takes each.
    sums: Lattice,
    steps: usize,
}

impl Equations {
    /// Points that differ by a combination of `periods` count as one.
    pub fn new(steps: &[Point], periods: &[Point]) -> Self {
        let mut sums = Lattice::default();
        for (i, step) in steps.iter().chain(periods).enumerate() {
            let taken = (0..steps.len()).map(|j| i128::from(i == j));
            sums.insert([step.x, step.y].into_iter().chain(taken).map(BigInt::from).collect());
        }
        Self { sums, steps: steps.len() }
    }

    /// One solution, if there is any: that with the least first counts that are not negative.
    pub fn solve(&self, point: BigPoint) -> Option<Vec<BigInt>> {
        let mut rest = vec![-point.x, -point.y];
        rest.resize(2 + self.steps, BigInt::ZERO);
        let mut rest = self.sums.reduced(rest);
        (pivot(&rest) >= 2).then(|| rest.split_off(2))
    }

    /// The same, but with the first counts least in size.
    pub fn solve_near_zero(&self, point: BigPoint) -> Option<Vec<BigInt>> {
        let mut counts = self.solve(point)?;
        for row in self.kernel() {
            let column = pivot(row);
            let half = &row[column] / 2;
            counts[column] += &half;
            reduce_by(&mut counts, row);
            counts[column] -= half;
        }
        Some(counts)
    }

    /// A basis of the differences between solutions.
    pub fn kernel(&self) -> impl Iterator<Item = &[BigInt]> {
        self.sums.rows.iter().filter(|row| pivot(row) >= 2).map(|row| &row[2..])
    }
}
