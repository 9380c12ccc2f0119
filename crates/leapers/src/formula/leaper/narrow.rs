//! The closed form for narrow boards. See docs/algorithms/leaper-boards.md, "Narrow boards".
//!
//! x is the row across the board and y the place along it. A forward move is (±a,±b) and a
//! sideways move (±b,±a). Widths are under 3·10^18, so every product fits `i128`.

use num_integer::Integer;

use crate::math::int::{bezout, floor_sum};
use crate::square::Point;

/// A piece with coprime 0 < a <= b, prepared for narrow boards.
#[derive(Clone, Copy, Debug)]
pub struct Narrow {
    a: i128,
    b: i128,
    // b·u + a·v = 1.
    u: i128,
    v: i128,
}

/// A piece on a board whose width is under the wide threshold and at most its length.
pub struct Strip {
    pub piece: Narrow,
    pub width: i128,
    pub length: i128,
}

/// One end of a route, with the forward moves that lead from it to a row with a sideways move.
#[derive(Clone, Copy)]
struct End {
    square: Point,
    /// The moves to the gate, negative if they go towards row 0.
    shift: i128,
}

impl Narrow {
    pub fn new(a: i64, b: i64) -> Self {
        let (_, u, v) = bezout(a, b);
        Self { a: a.into(), b: b.into(), u: u.into(), v: v.into() }
    }
}

impl Strip {
    /// Whether `bound` is the distance itself.
    pub fn is_exact(&self) -> bool {
        let Narrow { a, b, .. } = self.piece;
        let crossing = 1 + Integer::div_ceil(&(2 * b - self.width), &a);
        a == b || self.width <= b || self.length >= 2 * b * crossing.max(3)
    }

    /// A lower bound on the distance between different squares; `None` if there is no route.
    pub fn bound(&self, from: Point, to: Point) -> Option<i128> {
        let Narrow { a, b, .. } = self.piece;
        let mut best = self.forward_only(from, to);
        if a == b || self.width <= b {
            return best;
        }
        let Some(class) = self.class(from.x, to.x) else { return best };
        let (there, back) = (self.first_along(to.y - from.y), self.first_along(from.y - to.y));
        for start in self.gates(from) {
            for end in self.gates(to) {
                for (i, j) in self.classes(class, start, end) {
                    let costs = [
                        self.cost(start, end, (i, j), there),
                        self.cost(end, start, (-i, -j), back),
                    ];
                    best = costs.into_iter().chain([best]).flatten().min();
                }
            }
        }
        best
    }

    fn has_row(&self, x: i128) -> bool {
        (0..self.width).contains(&x)
    }

    /// The shortest route with no sideways move.
    fn forward_only(&self, from: Point, to: Point) -> Option<i128> {
        let Narrow { a, b, .. } = self.piece;
        let ((across, x_rest), (along, y_rest)) =
            ((to.x - from.x).div_rem(&a), (to.y - from.y).div_rem(&b));
        let can_move =
            (from.x >= a || from.x + a < self.width) && (from.y >= b || from.y + b < self.length);
        (can_move && x_rest == 0 && y_rest == 0 && (across - along).is_even())
            .then(|| across.abs().max(along.abs()))
    }

    /// The first rows with a sideways move that forward moves reach, one each way.
    fn gates(&self, square: Point) -> impl Iterator<Item = End> {
        let (Narrow { a, b, .. }, x) = (self.piece, square.x);
        let shifts = if x >= b || x < self.width - b {
            [Some(0), None]
        } else {
            [Some((b - x + a - 1) / a), Some(-((x + b - self.width) / a + 1))]
        };
        let on_board = move |shift: &i128| self.has_row(x + shift * a);
        shifts.into_iter().flatten().filter(on_board).map(move |shift| End { square, shift })
    }

    /// Net counts (i forward, j sideways) across the board that lead from one row to another.
    fn class(&self, from: i128, to: i128) -> Option<(i128, i128)> {
        let Narrow { a, b, u, v } = self.piece;
        let cycle = a + b;
        if self.width >= cycle {
            let j = ((to - from) * u).mod_floor(&a);
            return Some(((to - from - b * j) / a, j));
        }
        // Every move is a step on the cycle x -> x + a (mod a + b), which the missing rows cut
        // into arcs. The two floor sums differ by the number of missing rows that n steps meet.
        [(from, 1), (to, -1)].into_iter().find_map(|(start, sign)| {
            let n = (sign * (to - from) * (v - u)).mod_floor(&cycle);
            let sum =
                |start: i128| floor_sum(n as u128 + 1, a as u128, start as u128, cycle as u128);
            let wraps = (start + n * a) / cycle;
            (sum(start + cycle - self.width) == sum(start))
                .then_some((sign * (n - wraps), -sign * wraps))
        })
    }

    /// The classes worth trying between two gates, given one between the ends themselves.
    fn classes(
        &self,
        (i, j): (i128, i128),
        start: End,
        end: End,
    ) -> impl Iterator<Item = (i128, i128)> {
        let Narrow { a, b, .. } = self.piece;
        let i = i + end.shift - start.shift;
        let (first, last) = if self.width >= a + b {
            let straight = (a * i + b * j) / b;
            (-(j - straight.min(0)).div_euclid(a) - 2, (straight.max(0) - j).div_euclid(a) + 2)
        } else {
            (0, 0)
        };
        (first..=last).map(move |k| (i - k * b, j + k * a))
    }

    /// The net counts (p forward, q sideways) along the board with the largest q <= 0.
    fn first_along(&self, rise: i128) -> (i128, i128) {
        let Narrow { a, b, v, .. } = self.piece;
        let q = -(-rise % b * v).mod_floor(&b);
        ((rise - a * q) / b, q)
    }

    /// The least cost of a route of one class whose sideways moves net q <= 0 along the board.
    fn cost(
        &self,
        start: End,
        end: End,
        (i, j): (i128, i128),
        (p, q): (i128, i128),
    ) -> Option<i128> {
        let Narrow { a, b, .. } = self.piece;
        let (head, tail) = (start.shift.abs(), end.shift.abs());
        let (from, to, outer) = (start.square, end.square, head + tail);
        // The most net steps up that so many forward moves make within so much room.
        let gain = |moves: i128, room: i128| {
            let steps = if room >= moves * b { moves } else { room / b };
            steps - (moves - steps) % 2
        };
        let gain = gain(head, self.length - 1 - from.y) + gain(tail, to.y);
        let drift = a * i.signum();
        let cramped = i128::from(head == 0 && from.y < a && !self.has_row(from.x + drift))
            + i128::from(tail == 0 && to.y >= self.length - a && !self.has_row(to.x - drift));
        (0..4)
            .map(|k| (p + k * a, q - k * b))
            .filter(|(p, q)| (p - i - outer).is_even() && (q - j).is_even())
            .map(|(p, q)| {
                let counted = i.abs().max(p - gain).max(-outer - p) + j.abs().max(-q);
                outer + counted.max(i.abs() - q + 2 * cramped)
            })
            .min()
    }
}
