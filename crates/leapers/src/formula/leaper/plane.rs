//! The closed form on the infinite plane. See docs/algorithms/leaper-plane.md.

use crate::math::int::{Int, bezout};
use crate::{Run, Square, Unreachable};

/// The offsets (j, l) from the first solution, among which lies a best one.
pub const WINDOW: [(usize, usize); 7] = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1), (1, 2)];

/// A piece prepared for queries on the plane.
///
/// No intermediate value exceeds 8b² or 2(|x| + |y|) + 8b² in size. So `i64` holds b < 2^29
/// with coordinates under 2^60, and `i128` holds b <= 10^18 with coordinates under 3·10^37.
#[derive(Clone, Debug)]
pub struct Plane<T> {
    factor: T,
    /// Whether both leaps were odd, so that the board is turned by 45 degrees.
    turned: bool,
    // The reduced piece: a < b, coprime, a + b odd; or 0,0.
    a: T,
    b: T,
    // b·u + a·v = 1, with u ≡ b and v ≡ a (mod 2).
    u: T,
    v: T,
}

/// Net counts of moves: the flat ones add up to (b·p, a·r) and the steep ones to (a·q, b·s).
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Nets<T> {
    p: T,
    q: T,
    r: T,
    s: T,
}

impl<T: Int> Nets<T> {
    pub(super) fn cost(&self) -> T {
        cost(&self.p, &self.q, &self.r, &self.s)
    }
}

fn cost<T: Int>(p: &T, q: &T, r: &T, s: &T) -> T {
    p.abs().max(r.abs()) + q.abs().max(s.abs())
}

impl<T: Int> Plane<T> {
    /// Prepares the piece with 0 <= a <= b, by one extended Euclid.
    pub fn new(a: T, b: T) -> Self {
        let identity = bezout(a.clone(), b.clone());
        Self::from_bezout(a, b, identity)
    }

    /// The same, given that b·u + a·v = gcd(a, b).
    pub fn from_bezout(a: T, b: T, (gcd, mut u, mut v): (T, T, T)) -> Self {
        let factor = gcd.max(T::one());
        let (mut a, mut b) = (a / &factor, b / &factor);
        let turned = a.is_odd() && b.is_odd();
        if turned {
            (a, b) = ((b.clone() - &a) / T::from(2), (a + b) / T::from(2));
            (u, v) = (u.clone() + &v, u - v);
        }
        if u.is_odd() && v.is_odd() {
            (u, v) = (u - &a, v + &b);
        }
        Self { factor, turned, a, b, u, v }
    }

    /// The same piece in a wider type.
    pub fn widen<U: From<T>>(&self) -> Plane<U> {
        let Self { factor, turned, a, b, u, v } = self.clone();
        let [factor, a, b, u, v] = [factor, a, b, u, v].map(U::from);
        Plane { factor, turned, a, b, u, v }
    }

    /// The number of moves from 0,0 to `target`.
    pub fn distance(&self, target: Square<T>) -> Result<T, Unreachable> {
        let (x, y) = octant(&self.reduce(target)?);
        Ok(if self.a.is_zero() {
            x + y
        } else if self.b == T::from(2) {
            knight(x, y)
        } else {
            self.best_offset(&self.first(x, y)).0
        })
    }

    /// A shortest route from 0,0 to `target`, in at most four runs of one move.
    pub fn runs(&self, target: Square<T>) -> Result<Vec<Run<T>>, Unreachable> {
        let reduced = self.reduce(target)?;
        let (x, y) = octant(&reduced);
        let (a, b) = (self.a.clone(), self.b.clone());
        let counts =
            if a.is_zero() { [x, T::zero(), y, T::zero()] } else { counts(self.best(x, y)) };
        let moves =
            [(b.clone(), a.clone()), (b.clone(), -a.clone()), (a.clone(), b.clone()), (a, -b)];
        let run = |(count, step): (T, (T, T))| {
            let step = self.restore(Square::from(step) * count.signum(), &reduced);
            Run { repeat: count.abs(), moves: vec![step] }
        };
        Ok(counts.into_iter().zip(moves).filter(|(count, _)| !count.is_zero()).map(run).collect())
    }

    /// For every collection of moves that makes a shortest route, how many it has of each kind.
    pub fn shortest_mixes(&self, target: Square<T>) -> Result<Vec<[T; 4]>, Unreachable> {
        let (x, y) = octant(&self.reduce(target)?);
        if self.a.is_zero() {
            return Ok(vec![[x, y, T::zero(), T::zero()]]);
        }
        // Every best solution is joined to this 4 x 4 block by king's steps through best ones.
        let (first, least) = (self.first(x.clone(), y.clone()), self.best(x, y).cost());
        let mut offsets: Vec<(i32, i32)> = (0..16).map(|i| (i / 4 - 1, i % 4 - 1)).collect();
        let (mut mixes, mut tried) = (Vec::new(), 0);
        while let Some(&(j, l)) = offsets.get(tried) {
            tried += 1;
            let nets = self.offset(&first, j, l);
            if nets.cost() == least {
                mixes.push(counts(nets).map(|count| count.abs()));
                for next in (0..9).map(|i| (j + i / 3 - 1, l + i % 3 - 1)) {
                    if !offsets.contains(&next) {
                        offsets.push(next);
                    }
                }
            }
        }
        Ok(mixes)
    }

    /// The target as the reduced piece sees it.
    fn reduce(&self, Square { mut x, mut y }: Square<T>) -> Result<Square<T>, Unreachable> {
        if self.b.is_zero() && !(x.is_zero() && y.is_zero()) {
            return Err(Unreachable::NoMoves);
        }
        if !self.factor.is_one() {
            if !(x.is_multiple_of(&self.factor) && y.is_multiple_of(&self.factor)) {
                return Err(Unreachable::CommonFactor);
            }
            (x, y) = (x / &self.factor, y / &self.factor);
        }
        if self.turned {
            if x.is_odd() != y.is_odd() {
                return Err(Unreachable::Colour);
            }
            (x, y) = ((x.clone() + &y) / T::from(2), (x - y) / T::from(2));
        }
        Ok(Square { x, y })
    }

    /// Undoes `octant` and `reduce` on one move of a route to `reduced`.
    fn restore(&self, step: Square<T>, reduced: &Square<T>) -> Square<T> {
        let step = if reduced.x.abs() < reduced.y.abs() { step.transposed() } else { step };
        let x = if reduced.x.is_negative() { -step.x } else { step.x };
        let y = if reduced.y.is_negative() { -step.y } else { step.y };
        Square::from(if self.turned { (x.clone() + &y, x - y) } else { (x, y) })
            * self.factor.clone()
    }

    pub(super) fn best(&self, x: T, y: T) -> Nets<T> {
        let first = self.first(x, y);
        let (_, (j, l)) = self.best_offset(&first);
        self.offset(&first, j as i32, l as i32)
    }

    /// The least cost in the window, and where it is.
    fn best_offset(&self, first: &Nets<T>) -> (T, (usize, usize)) {
        let near = [0, 1, 2].map(|k| self.offset(first, k, k));
        let cost = |(j, l): (usize, usize)| cost(&near[j].p, &near[j].q, &near[l].r, &near[l].s);
        let better = |best: (T, _), offset| {
            std::cmp::min_by(best, (cost(offset), offset), |one, other| one.0.cmp(&other.0))
        };
        WINDOW[1..].iter().copied().fold((cost(WINDOW[0]), WINDOW[0]), better)
    }

    /// The solution with the largest q and s that do not pass the real optimum.
    pub(super) fn first(&self, x: T, y: T) -> Nets<T> {
        let Self { a, b, u, v, .. } = self;
        // t = floor((b·y - a·x) / (b² - a²)), through partial fractions to keep products small.
        let (sum, difference) = (b.clone() + a, b.clone() - a);
        let (above, above_rest) = (x.clone() + &y).div_rem(&sum);
        let (below, below_rest) = (x.clone() - &y).div_rem(&difference);
        let borrow = T::from(i32::from(above_rest * difference < below_rest * sum));
        let t = (above - below - borrow).max(T::zero()) / T::from(2);

        // The largest number up to t that is congruent to c·z + leap·other modulo 2·leap.
        let largest = |c: &T, z: &T, leap: &T, other: &T| {
            let modulus = leap.clone() + leap;
            let parity = if other.is_odd() { leap.clone() } else { T::zero() };
            t.clone() - (t.clone() - z.clone() % &modulus * c - parity).mod_floor(&modulus)
        };
        let (q, s) = (largest(v, &x, b, &y), largest(u, &y, a, &x));
        Nets { p: (x - q.clone() * a) / b, r: (y - s.clone() * b) / a, q, s }
    }

    pub(super) fn offset(&self, first: &Nets<T>, j: i32, l: i32) -> Nets<T> {
        let (j, l) = (T::from(2 * j), T::from(2 * l));
        Nets {
            p: first.p.clone() - j.clone() * &self.a,
            q: j * &self.b + &first.q,
            r: first.r.clone() - l.clone() * &self.b,
            s: l * &self.a + &first.s,
        }
    }
}

/// The knight's distance to x >= y >= 0, which needs no window.
pub(super) fn knight<T: Int>(x: T, y: T) -> T {
    let (two, sum) = (T::from(2), y.clone() + &x);
    if sum.is_one() || x == two && y == two {
        return x + two;
    }
    let parity = sum.is_odd();
    let least = ((x + T::one()) / &two).max((sum + two) / T::from(3));
    if least.is_odd() == parity { least } else { least + T::one() }
}

/// The mirror image with x >= y >= 0.
fn octant<T: Int>(target: &Square<T>) -> (T, T) {
    let (x, y) = (target.x.abs(), target.y.abs());
    if x < y { (y, x) } else { (x, y) }
}

/// How often to play (b,a), (b,-a), (a,b) and (a,-b); a negative count means the opposite move.
fn counts<T: Int>(Nets { p, q, r, s }: Nets<T>) -> [T; 4] {
    [p.clone() + &r, p - r, q.clone() + &s, q - s].map(|twice| twice / T::from(2))
}
