//! The closed form for narrow boards. See docs/algorithms/leaper-boards.md, "Narrow boards".
//!
//! x is the row across the board and y the place along it. A forward move is (±a,±b) and a
//! sideways move (±b,±a). Widths are under 3·10^18, so every product fits `i128`.

use std::ops::Range;

use num_integer::Integer;

use crate::math::int::{bezout, divide, floor_sum};
use crate::square::Point;

const NO_ROUTE: i128 = i128::MAX;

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

/// Net counts of forward and of sideways moves, either across the board or along it.
#[derive(Clone, Copy)]
struct Nets {
    forward: i128,
    sideways: i128,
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
        let crossing = || 1 - divide(self.width - 2 * b, a).0;
        a == b || self.width <= b || self.length >= 2 * b * crossing().max(3)
    }

    /// A lower bound on the distance between different squares; `None` if there is no route.
    pub fn bound(&self, from: Point, to: Point) -> Option<i128> {
        let Narrow { a, b, .. } = self.piece;
        let forward = self.forward_only(from, to);
        if a == b || self.width <= b {
            return forward;
        }
        let Some(class) = self.class(from.x, to.x) else { return forward };
        let (there, back) = (self.first_along(to.y - from.y), self.first_along(from.y - to.y));
        let (starts, ends) = (self.gates(from), self.gates(to));
        let mut best = forward.unwrap_or(NO_ROUTE);
        for &start in starts.iter().flatten() {
            for &end in ends.iter().flatten() {
                let across = Nets { forward: class.forward + end.shift - start.shift, ..class };
                let reversed = Nets { forward: -across.forward, sideways: -across.sideways };
                best = best.min(self.least_cost(start, end, across, there));
                best = best.min(self.least_cost(end, start, reversed, back));
            }
        }
        (best != NO_ROUTE).then_some(best)
    }

    fn has_row(&self, x: i128) -> bool {
        (0..self.width).contains(&x)
    }

    /// The shortest route with no sideways move.
    fn forward_only(&self, from: Point, to: Point) -> Option<i128> {
        let Narrow { a, b, .. } = self.piece;
        let ((across, x_rest), (along, y_rest)) =
            (divide(to.x - from.x, a), divide(to.y - from.y, b));
        let can_move =
            (from.x >= a || from.x + a < self.width) && (from.y >= b || from.y + b < self.length);
        (can_move && x_rest == 0 && y_rest == 0 && (across - along).is_even())
            .then(|| across.abs().max(along.abs()))
    }

    /// The first rows with a sideways move that forward moves reach, one each way.
    fn gates(&self, square: Point) -> [Option<End>; 2] {
        let (Narrow { a, b, .. }, x) = (self.piece, square.x);
        let gate = |shift| self.has_row(x + shift * a).then_some(End { square, shift });
        if x >= b || x < self.width - b {
            [gate(0), None]
        } else {
            [gate(-divide(x - b, a).0), gate(-divide(x + b - self.width, a).0 - 1)]
        }
    }

    /// Net counts across the board that lead from one row to another.
    fn class(&self, from: i128, to: i128) -> Option<Nets> {
        let Narrow { a, b, u, v } = self.piece;
        let cycle = a + b;
        if self.width >= cycle {
            let sideways = divide((to - from) * u, a).1;
            return Some(Nets { forward: divide(to - from - b * sideways, a).0, sideways });
        }
        // Every move is a step on the cycle x -> x + a (mod a + b), which the missing rows cut
        // into arcs. The two floor sums differ by the number of missing rows that n steps meet.
        [(from, 1), (to, -1)].into_iter().find_map(|(start, sign)| {
            let n = divide(sign * (to - from) * (v - u), cycle).1;
            let sum = |start| floor_sum(n + 1, a, start, cycle);
            let wraps = divide(start + n * a, cycle).0;
            (sum(start + cycle - self.width) == sum(start))
                .then_some(Nets { forward: sign * (n - wraps), sideways: -sign * wraps })
        })
    }

    /// The k for which `across` + k·(-b, a) is a class worth trying.
    fn class_range(&self, across: Nets) -> Range<i128> {
        let (Narrow { a, b, .. }, j) = (self.piece, across.sideways);
        if self.width < a + b {
            return 0..1;
        }
        let rows = a * across.forward + b * j;
        let straight = rows.signum() * divide(rows.abs(), b).0;
        -divide(j - straight.min(0), a).0 - 2..divide(straight.max(0) - j, a).0 + 3
    }

    /// The net counts along the board with the largest sideways count that is at most 0.
    fn first_along(&self, rise: i128) -> Nets {
        let Narrow { a, b, v, .. } = self.piece;
        let sideways = -divide(divide(-rise, b).1 * v, b).1;
        Nets { forward: divide(rise - a * sideways, b).0, sideways }
    }

    /// The most net steps up that so many forward moves make within so much room.
    fn gain(&self, moves: i128, room: i128) -> i128 {
        let b = self.piece.b;
        let steps = if room >= moves * b { moves } else { divide(room, b).0 };
        steps - ((moves - steps) & 1)
    }

    /// The least cost, over all classes, of a route through two gates whose sideways moves net
    /// at most 0 along the board.
    fn least_cost(&self, start: End, end: End, across: Nets, along: Nets) -> i128 {
        let Narrow { a, b, .. } = self.piece;
        let (head, tail) = (start.shift.abs(), end.shift.abs());
        let (from, to, outer) = (start.square, end.square, head + tail);
        let gain = self.gain(head, self.length - 1 - from.y) + self.gain(tail, to.y);
        let mut best = NO_ROUTE;
        for class in self.class_range(across) {
            let (i, j) = (across.forward - class * b, across.sideways + class * a);
            // Of the four counts along with q > -4b, every second one has the same parities.
            let (p, q) = match ((along.forward - i - outer) & 1, (along.sideways - j) & 1) {
                (0, 0) => (along.forward, along.sideways),
                wrong if wrong == (a & 1, b & 1) => (along.forward + a, along.sideways - b),
                _ => continue,
            };
            let drift = a * i.signum();
            let cramped = i128::from(head == 0 && from.y < a && !self.has_row(from.x + drift))
                + i128::from(tail == 0 && to.y >= self.length - a && !self.has_row(to.x - drift));
            for (p, q) in [(p, q), (p + 2 * a, q - 2 * b)] {
                let counted = i.abs().max(p - gain).max(-outer - p) + j.abs().max(-q);
                best = best.min(outer + counted.max(i.abs() - q + 2 * cramped));
            }
        }
        best
    }
}
