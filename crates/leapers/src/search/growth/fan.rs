//! The cones that a piece's routes fill: the sectors of its hull, cut along the board's axes.

use num_integer::Integer;

use crate::math::hull::{self, Sector, cross};
use crate::square::Point;

/// An edge of a cone. Far enough along it, one more `step` adds `cost` to a distance.
#[derive(Clone, Copy)]
pub struct Ray {
    pub step: Point,
    pub cost: usize,
    /// The most that a leap changes this ray's coefficient, rounded up.
    pub margin: i128,
}

/// The squares αu + βv with α, β >= 0, which are a square's coefficients.
#[derive(Clone, Copy)]
pub struct Cone {
    /// The numbers of u and v among the rays. Both are u's if all the leaps lie on one line.
    pub rays: [usize; 2],
    /// Its coordinates are the coefficients times its area.
    pub sector: Sector,
}

/// Cones that meet only along their rays, and hold every square that the leaps reach from 0,0.
#[derive(Default)]
pub struct Fan {
    pub rays: Vec<Ray>,
    pub cones: Vec<Cone>,
}

impl Fan {
    /// No cone straddles a half-axis that is in `cuts`.
    pub fn new(leaps: &[Point], cuts: &[Point]) -> Self {
        let mut fan = Self::default();
        for sector @ Sector { u, v, is_ray } in hull::sectors(leaps) {
            if is_ray {
                let ray = fan.ray(u, 1);
                fan.cones.push(Cone { rays: [ray; 2], sector });
                continue;
            }
            let mut inside: Vec<_> = cuts.iter().filter_map(|&axis| along(axis, sector)).collect();
            inside.sort_by(|(one, _), (other, _)| 0.cmp(&cross(one, other)));
            let steps = [(u, 1)].into_iter().chain(inside).chain([(v, 1)]);
            let numbers: Vec<_> = steps.map(|(step, cost)| fan.ray(step, cost)).collect();
            for pair in numbers.windows(2) {
                let rays = [pair[0], pair[1]];
                let [u, v] = rays.map(|ray| fan.rays[ray].step);
                fan.cones.push(Cone { rays, sector: Sector { u, v, is_ray } });
            }
        }
        for Cone { rays, sector } in &fan.cones {
            for leap in leaps {
                for (&ray, change) in rays.iter().zip(sector.coordinates(leap)) {
                    let margin = &mut fan.rays[ray].margin;
                    *margin = Integer::div_ceil(&change.abs(), &sector.area()).max(*margin);
                }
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

    /// Whether all the leaps lie on one line, so that each cone is a single ray.
    pub fn is_collinear(&self) -> bool {
        self.cones.iter().all(|cone| cone.sector.is_ray)
    }

    /// The two rays of a cone that holds the square, each with the whole part of its coefficient.
    pub fn locate(&self, square: Point) -> Option<[(usize, i128); 2]> {
        self.cones.iter().find_map(|Cone { rays, sector }| {
            let coordinates = sector.locate(&square)?;
            Some([0, 1].map(|i| (rays[i], coordinates[i] / sector.area())))
        })
    }
}

/// The least whole αu + βv along a half-axis that lies strictly inside a sector, and α + β.
fn along(axis: Point, sector: Sector) -> Option<(Point, usize)> {
    let [alpha, beta] = sector.coordinates(&axis);
    (alpha > 0 && beta > 0).then(|| {
        let [alpha, beta] = [alpha, beta].map(|z| z / alpha.gcd(&beta));
        (sector.u * alpha + sector.v * beta, (alpha + beta) as usize)
    })
}
