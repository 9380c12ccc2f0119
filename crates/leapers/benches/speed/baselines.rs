//! What people write without this library.

use pathfinding::prelude::astar;

pub type At = (i32, i32);

/// The ordinary knight on the plane.
pub fn knight(x: i64, y: i64) -> i64 {
    let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let least = ((long + 1) / 2).max((long + short + 2) / 3);
    let awkward = matches!((long, short), (1, 0) | (2, 2));
    least + ((least + long + short) & 1) + 2 * i64::from(awkward)
}

/// The gcd and both of Bézout's factors, with the fastest division that values up to 10^9 allow.
pub fn euclid(a: u32, b: u32) -> (u32, i64, i64) {
    let (mut old, mut new) = ((a, 1, 0), (b, 0, 1));
    while let Some(quotient) = old.0.checked_div(new.0).map(i64::from) {
        (old, new) = (new, (old.0 % new.0, old.1 - quotient * new.1, old.2 - quotient * new.2));
    }
    old
}

/// A square board, counted from 0.
pub struct Field {
    pub side: i32,
    pub blocked: Vec<bool>,
}

fn moves((a, b): At) -> [At; 8] {
    [(a, b), (b, a), (-a, b), (-b, a), (a, -b), (b, -a), (-a, -b), (-b, -a)]
}

impl Field {
    fn index(&self, (x, y): At) -> Option<usize> {
        ((0..self.side).contains(&x) && (0..self.side).contains(&y))
            .then(|| (y * self.side + x) as usize)
    }

    fn neighbours(&self, piece: At, (x, y): At) -> impl Iterator<Item = At> + use<'_> {
        let open = |&at: &At| self.index(at).is_some_and(|index| !self.blocked[index]);
        moves(piece).into_iter().map(move |(dx, dy)| (x + dx, y + dy)).filter(open)
    }

    /// Guided by the knight's formula for the plane.
    pub fn crate_astar(&self, from: At, to: At) -> Option<u64> {
        let successors = |&at: &At| self.neighbours((1, 2), at).map(|next| (next, 1));
        let estimate = |&(x, y): &At| knight((to.0 - x).into(), (to.1 - y).into());
        astar(&from, successors, estimate, |&at| at == to).map(|(_, moves)| moves as u64)
    }
}
