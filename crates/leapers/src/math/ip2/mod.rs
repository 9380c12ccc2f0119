//! Integer programs in two variables, solved exactly.
//!
//! A change of basis makes the objective the first coordinate. The polygon is then cut into
//! trapezoids, which are searched from the left. See docs/algorithms/gaussian.md, "Integer programs".

mod trapezoid;

use trapezoid::Trapezoid;

use super::counted::Z;

/// A lattice point, or the coefficients of a linear function.
pub type Vector = [Z; 2];

fn dot(u: &Vector, v: &Vector) -> Z {
    &u[0] * &v[0] + &u[1] * &v[1]
}

/// The integers from `first` to `last`; a missing end is infinite. It is a program in one variable.
#[derive(Clone, Debug, Default)]
struct Interval {
    first: Option<Z>,
    last: Option<Z>,
    /// Whether some requirement was false whatever the variable.
    contradicted: bool,
}

impl Interval {
    /// Keeps the k with `factor`·k <= `bound`.
    fn require(&mut self, factor: &Z, bound: &Z) {
        if factor.is_zero() {
            self.contradicted |= bound.is_negative();
        } else if factor.is_positive() {
            self.last = self.last.take().into_iter().chain([bound.div_floor(factor)]).min();
        } else {
            self.first = self.first.take().max(Some(bound.div_ceil(factor)));
        }
    }

    fn is_empty(&self) -> bool {
        self.contradicted || matches!((&self.first, &self.last), (Some(f), Some(l)) if f > l)
    }
}

/// The points p with `normal`·p <= `bound`.
#[derive(Clone, Debug)]
pub struct HalfPlane {
    pub normal: Vector,
    pub bound: Z,
}

impl HalfPlane {
    /// The x at which this edge, a lower or an upper one, leaves y no more room than `other`
    /// does on the same side; or, for `other` on the far side, at which the two leave any room.
    /// Returns (c, d), meaning c·x <= d.
    fn compare(&self, other: &Self) -> (Z, Z) {
        let mine = self.normal[1].abs();
        let theirs = other.normal[1].abs();
        let same_side = self.normal[1].is_negative() == other.normal[1].is_negative();
        let theirs = if same_side { -theirs } else { theirs };
        (
            &mine * &other.normal[0] + &theirs * &self.normal[0],
            &mine * &other.bound + &theirs * &self.bound,
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The polygon holds no lattice point.
    Infeasible,
    /// The objective falls without end over its lattice points.
    Unbounded,
    Optimal(Vector),
}

/// Minimise a linear function over the lattice points of an intersection of half-planes.
pub struct Program {
    /// Point (x, y) stands for x·basis\[0\] + y·basis\[1\], where the objective is `scale`·x.
    basis: [Vector; 2],
    scale: Z,
    lower: Vec<HalfPlane>,
    upper: Vec<HalfPlane>,
    /// The integers x at which the polygon has a real point.
    shadow: Interval,
}

impl Program {
    pub fn new(objective: &Vector, constraints: &[HalfPlane]) -> Self {
        let (scale, basis) = basis_along(objective);
        let (mut lower, mut upper, mut shadow) = (Vec::new(), Vec::new(), Interval::default());
        for HalfPlane { normal, bound } in constraints {
            let normal = basis.each_ref().map(|axis| dot(normal, axis));
            if normal[1].is_zero() {
                shadow.require(&normal[0], bound);
            } else {
                let side = if normal[1].is_negative() { &mut lower } else { &mut upper };
                side.push(HalfPlane { normal, bound: bound.clone() });
            }
        }
        for floor in &lower {
            for ceiling in &upper {
                let (c, d) = floor.compare(ceiling);
                shadow.require(&c, &d);
            }
        }
        Self { basis, scale, lower, upper, shadow }
    }

    /// A value that the objective cannot go below, from the linear relaxation, if it gives one.
    pub fn lower_bound(&self) -> Option<Z> {
        self.shadow.first.as_ref().map(|x| x * &self.scale)
    }

    /// With m half-planes whose normals have s bits, takes O(m² + m·s) arithmetic operations.
    pub fn solve(&self) -> Outcome {
        let found = if self.shadow.is_empty() {
            None
        } else if let Some(first) = &self.shadow.first {
            self.leftmost(first.clone())
        } else {
            // The polygon runs off to the left, so it has lattice points as far left as one
            // likes, or none at all. Its mirror image tells which.
            let from = self.shadow.last.as_ref().map_or(Z::default(), |last| -last);
            let found = self.mirrored().leftmost(from).map(|[x, y]| [-x, y]);
            if found.is_some() && !self.scale.is_zero() {
                return Outcome::Unbounded;
            }
            found
        };
        let [u, v] = &self.basis;
        found.map_or(Outcome::Infeasible, |[x, y]| {
            Outcome::Optimal([0, 1].map(|i| &x * &u[i] + &y * &v[i]))
        })
    }

    /// The lattice point with the least x >= `first`, which lies in the shadow.
    fn leftmost(&self, mut first: Z) -> Option<Vector> {
        loop {
            let mut span = Interval { first: Some(first.clone()), ..self.shadow.clone() };
            if span.is_empty() {
                return None;
            }
            let lower = binding(&self.lower, &first, &mut span);
            let upper = binding(&self.upper, &first, &mut span);
            let (Some(lower), Some(upper)) = (lower, upper) else {
                let mut column = Interval::default();
                for edge in lower.into_iter().chain(upper) {
                    column.require(&edge.normal[1], &(&edge.bound - &edge.normal[0] * &first));
                }
                return Some([first, column.first.or(column.last).unwrap_or_default()]);
            };
            let found = Trapezoid::new(lower, upper, &first, span.last.as_ref()).leftmost();
            if found.is_some() {
                return found;
            }
            first = span.last? + Z::from(1);
        }
    }

    /// The same polygon with x negated, for one that is unbounded on the left.
    fn mirrored(&self) -> Self {
        let mirror = |edges: &[HalfPlane]| {
            let flip = |HalfPlane { normal: [x, y], bound }| HalfPlane { normal: [-x, y], bound };
            edges.iter().cloned().map(flip).collect()
        };
        Self {
            basis: self.basis.clone(),
            scale: self.scale.clone(),
            lower: mirror(&self.lower),
            upper: mirror(&self.upper),
            shadow: Interval::default(),
        }
    }
}

/// The edge of one side that binds at `x`. Cuts `span` to where it goes on binding.
fn binding<'a>(edges: &'a [HalfPlane], x: &Z, span: &mut Interval) -> Option<&'a HalfPlane> {
    let tightest = edges.iter().reduce(|best, edge| {
        let (c, d) = best.compare(edge);
        if c * x <= d { best } else { edge }
    })?;
    for other in edges.iter().filter(|&edge| !std::ptr::eq(edge, tightest)) {
        let (c, d) = tightest.compare(other);
        span.require(&c, &d);
    }
    Some(tightest)
}

/// A basis of the lattice on whose vectors the objective is (its gcd, 0), and that gcd.
fn basis_along(objective: &Vector) -> (Z, [Vector; 2]) {
    let mut this = (objective[0].clone(), [1, 0].map(Z::from));
    let mut next = (objective[1].clone(), [0, 1].map(Z::from));
    while !next.0.is_zero() {
        let k = this.0.div_floor(&next.0);
        let after = (&this.0 - &k * &next.0, [0, 1].map(|i| &this.1[i] - &k * &next.1[i]));
        this = std::mem::replace(&mut next, after);
    }
    let along = if this.0.is_negative() { this.1.map(|z| -z) } else { this.1 };
    (this.0.abs(), [along, next.1])
}

#[cfg(test)]
mod tests;
