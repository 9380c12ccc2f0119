//! The cones that a piece's routes fill, and each square's coefficients in them.

use num_integer::Integer;

use crate::math::hull::{self, cross};
use crate::square::Point;

/// An edge of a cone. Far enough along it, one more `step` adds `cost` to a distance.
#[derive(Clone, Copy)]
pub struct Ray {
    pub step: Point,
    pub cost: usize,
    /// The most that a leap changes this ray's coefficient, rounded up.
    pub margin: i128,
}

/// The squares αu + βv with α, β >= 0.
#[derive(Clone, Copy)]
pub struct Cone {
    /// The numbers of u and v among the rays.
    pub rays: [usize; 2],
    /// A square's dot products with these are α and β times `unit`.
    forms: [Point; 2],
    pub unit: i128,
}

impl Cone {
    /// α and β, times `unit`.
    #[inline]
    fn coefficients(&self, p: Point) -> [i128; 2] {
        self.forms.map(|form| form.dot(p))
    }
}

/// Cones that meet only along their rays, and hold every square that the leaps reach from 0,0.
#[derive(Default)]
pub struct Fan {
    pub rays: Vec<Ray>,
    pub cones: Vec<Cone>,
    /// Whether all the leaps lie on one line, so that each cone is a single ray.
    pub is_collinear: bool,
}

impl Fan {
    /// No cone straddles a half-axis that is in `cuts`.
    pub fn new(leaps: &[Point], cuts: &[Point]) -> Self {
        let edges = hull::edges(leaps);
        let mut fan = Self { is_collinear: edges.is_empty(), ..Self::default() };
        for (u, v) in edges {
            let mut inside: Vec<_> = cuts.iter().filter_map(|&axis| along(axis, u, v)).collect();
            inside.sort_by(|(one, _), (other, _)| 0.cmp(&cross(one, other)));
            let steps = [(u, 1)].into_iter().chain(inside).chain([(v, 1)]);
            let rays: Vec<_> = steps.map(|(step, cost)| fan.ray(step, cost)).collect();
            for pair in rays.windows(2) {
                let (u, v) = (fan.rays[pair[0]].step, fan.rays[pair[1]].step);
                let forms = [Point::new(v.y, -v.x), Point::new(-u.y, u.x)];
                fan.cones.push(Cone { rays: [pair[0], pair[1]], forms, unit: cross(&u, &v) });
            }
        }
        if fan.is_collinear {
            let zero = Point::default();
            let (forward, back) = (leaps.iter().max(), leaps.iter().min());
            for &u in forward.filter(|&&u| u > zero).into_iter().chain(back.filter(|&&u| u < zero))
            {
                let ray = fan.ray(u, 1);
                fan.cones.push(Cone { rays: [ray; 2], forms: [u, zero], unit: u.dot(u) });
            }
        }
        for cone in &fan.cones {
            for (ray, change) in
                leaps.iter().flat_map(|&m| cone.rays.into_iter().zip(cone.coefficients(m)))
            {
                let margin = &mut fan.rays[ray].margin;
                *margin = Integer::div_ceil(&change.abs(), &cone.unit).max(*margin);
            }
        }
        fan
    }

    /// The number of the ray with this step, which is added if it is new.
    fn ray(&mut self, step: Point, cost: usize) -> usize {
        self.rays.iter().position(|ray| ray.step == step).unwrap_or_else(|| {
            self.rays.push(Ray { step, cost, margin: 0 });
            self.rays.len() - 1
        })
    }

    /// A cone that holds the square, and the square's coefficients times the cone's unit.
    #[inline]
    pub fn locate(&self, p: Point) -> Option<(&Cone, [i128; 2])> {
        let mut all = self.cones.iter().map(|cone| (cone, cone.coefficients(p)));
        all.find(|(_, [alpha, beta])| *alpha >= 0 && *beta >= 0)
    }
}

/// The least whole αu + βv along a half-axis that lies strictly between u and v, and α + β.
fn along(axis: Point, u: Point, v: Point) -> Option<(Point, usize)> {
    let (alpha, beta) = (cross(&axis, &v), cross(&u, &axis));
    (alpha > 0 && beta > 0).then(|| {
        let [alpha, beta] = [alpha, beta].map(|z| z / alpha.gcd(&beta));
        (u * alpha + v * beta, (alpha + beta) as usize)
    })
}
