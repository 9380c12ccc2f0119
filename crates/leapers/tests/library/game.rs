//! The textbook search for any piece on any bounded board, and random games to try it on.
//! It spells out the rules again, and uses no method of the library.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use fastrand::Rng;
use leapers::big::BigUint;
use leapers::{Board, Move, Moves, Route, Solver, Square, Via, Wrap};

use crate::oracle::{At, Plain, moves, rectangle, wide};

/// A piece on a board counted from 1.
pub struct Game {
    pub moves: Vec<Move>,
    pub plain: Plain,
    pub wrap: Wrap,
    /// Whether the library gets the blocked squares as a grid, or as a list.
    pub as_grid: bool,
}

/// Up to four leapers, single moves, lame leaps, `via` leaps and rides, with steps up to `longest`.
pub fn random_moves(rng: &mut Rng, longest: i64) -> Vec<Move> {
    let kinds = rng.u8(1..=5);
    let mut all = Vec::new();
    for _ in 0..rng.usize(1..=4) {
        let most = rng.i64(1..=longest);
        let (x, y) = (rng.i64(-most..=most), rng.i64(-most..=most));
        let (kind, most) = (rng.u8(..kinds), rng.bool().then(|| rng.u64(2..5)));
        if kind == 2 {
            all.extend(random_via(rng, (x, y)));
            continue;
        }
        let steps = match rng.u8(..4) {
            0 => vec![(x, y)],
            1 => vec![(x, y), (-x, -y)],
            _ => moves(x, y),
        };
        all.extend(steps.into_iter().map(Square::from).map(|step| match kind {
            1 => Move::Lame(step),
            4 => Move::Ride { step, most },
            _ => Move::Leap(step),
        }));
    }
    all
}

/// A leap with one or two choices of passed squares: alone, also turned half round, or with all
/// its mirror images.
fn random_via(rng: &mut Rng, (x, y): At) -> Vec<Move> {
    let image = |number: usize, (x, y): At| {
        [(x, y), (-x, -y), (-x, y), (x, -y), (y, x), (-y, -x), (-y, x), (y, -x)][number]
    };
    let (images, mut all) = ([1, 2, 8, 8][rng.usize(..4)], Vec::new());
    for _ in 0..rng.usize(1..=2) {
        let mut within = |z: i64| rng.i64(z.min(0)..=z.max(0));
        let passed = [(); 2].map(|()| (within(x), within(y)));
        let via = |number| Via::new(image(number, (x, y)), passed.map(|at| image(number, at)));
        all.extend((0..images).map(|number| Move::Via(via(number).unwrap())));
    }
    all
}

impl Game {
    pub fn new(piece: &Moves, plain: Plain, wrap: Wrap) -> Self {
        Self { moves: piece.iter().collect(), plain, wrap, as_grid: false }
    }

    /// Any kind of piece, on a board of up to `side` squares a side, with at least one free square.
    pub fn random(rng: &mut Rng, side: i64) -> Self {
        let longest = [1, 2, 3, 3, 5, 2 * side][rng.usize(..6)];
        let (width, height) = (rng.i64(1..=side), rng.i64(1..=side));
        let (share, free) = ([0, 0, 3, 20, 40][rng.usize(..5)], (rng.i64(1..=width), 1));
        Self {
            moves: random_moves(rng, longest),
            plain: Plain::new(width, height, |at| at != free && rng.u8(..100) < share),
            wrap: [Wrap::None, Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][rng.usize(..5)],
            as_grid: rng.bool(),
        }
    }

    pub fn piece(&self) -> Moves {
        Moves::new(self.moves.iter().copied()).unwrap()
    }

    pub fn board(&self) -> Board {
        let Plain { width, height, .. } = self.plain;
        let blocked = self.plain.squares().filter(|&at| !self.plain.is_open(at));
        let flat = if self.as_grid {
            self.plain.grid().into()
        } else {
            Board::from(rectangle(width, height)).with_blocked(blocked).unwrap()
        };
        flat.with_wrap(self.wrap).unwrap()
    }

    pub fn solver(&self) -> Solver {
        Solver::for_moves(self.piece(), self.board())
    }

    pub fn random_square(&self, rng: &mut Rng) -> At {
        rng.choice(self.plain.open_squares()).unwrap()
    }

    fn free(&self, (x, y): At, (dx, dy): At) -> Option<At> {
        let round = |wraps, z: i64, side| if wraps { (z - 1).rem_euclid(side) + 1 } else { z };
        let x = round(self.wrap.x(), x + dx, self.plain.width);
        let y = round(self.wrap.y(), y + dy, self.plain.height);
        self.plain.is_open((x, y)).then_some((x, y))
    }

    /// Each legal move, before wrapping, with the square that it lands on.
    pub fn legal(&self, at: At) -> Vec<(At, At)> {
        let mut found = Vec::new();
        for &one in &self.moves {
            let Square { x, y } = one.step();
            let repeats = match one {
                Move::Ride { most, .. } => {
                    most.map_or(self.plain.width * self.plain.height, |most| most as i64)
                }
                Move::Lame(_) => {
                    // Walk back from the landing square, diagonally for as long as that is possible.
                    let back = |&(x, y): &At| Some((x - x.signum(), y - y.signum()));
                    let path = std::iter::successors(Some((x, y)), back);
                    path.take_while(|&p| p != (0, 0)).all(|p| self.free(at, p).is_some()).into()
                }
                Move::Via(via) => {
                    via.passed().all(|passed| self.free(at, (passed.x, passed.y)).is_some()).into()
                }
                _ => 1,
            };
            let land = |k| Some(((k * x, k * y), self.free(at, (k * x, k * y))?));
            found.extend((1..=repeats).map_while(land));
        }
        found
    }

    /// The other squares that are one move away.
    pub fn next(&self, at: At) -> BTreeSet<At> {
        self.legal(at)
            .into_iter()
            .map(|(_, square)| square)
            .filter(|&square| square != at)
            .collect()
    }

    /// Row by row, from the nearest start; -1 where there is no route.
    pub fn distances(&self, starts: &[At]) -> Vec<i64> {
        let mut distances = vec![-1; self.plain.squares().count()];
        starts.iter().for_each(|&at| distances[self.plain.index(at)] = 0);
        let mut queue = VecDeque::from(starts.to_vec());
        while let Some(at) = queue.pop_front() {
            for (_, next) in self.legal(at) {
                if distances[self.plain.index(next)] < 0 {
                    distances[self.plain.index(next)] = distances[self.plain.index(at)] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    pub fn distance(&self, from: At, to: At) -> i64 {
        self.distances(&[from])[self.plain.index(to)]
    }

    /// The number of shortest routes to each square.
    pub fn counts(&self, from: At) -> Vec<BigUint> {
        let (distances, mut order) = (self.distances(&[from]), self.plain.open_squares());
        let mut counts = vec![BigUint::ZERO; distances.len()];
        counts[self.plain.index(from)] = 1u8.into();
        order.sort_by_key(|&at| distances[self.plain.index(at)]);
        for at in order {
            let here = self.plain.index(at);
            for next in self.next(at).into_iter().map(|next| self.plain.index(next)) {
                if distances[next] == distances[here] + 1 {
                    let more = counts[here].clone();
                    counts[next] += more;
                }
            }
        }
        counts
    }

    /// Checks that a route's runs are legal moves, and that its squares are where they land.
    pub fn replay(&self, route: &Route, from: At, to: At) {
        let (runs, mut squares) = (route.runs().unwrap(), vec![from]);
        for step in runs.iter().flat_map(|run| (0..run.repeat).flat_map(|_| &run.moves)) {
            let here = squares[squares.len() - 1];
            let played = self.legal(here).into_iter().find(|&(legal, _)| wide(legal) == *step);
            squares.push(played.unwrap_or_else(|| panic!("{self}: {step} from {here:?}")).1);
        }
        assert_eq!(
            (squares.last(), squares.len() as i128 - 1),
            (Some(&to), *route.distance()),
            "{self}"
        );
        assert!(route.squares().eq(squares.into_iter().map(wide)), "{self}");
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Plain { width, height, .. } = self.plain;
        let blocked: Vec<_> =
            self.plain.squares().filter(|&at| !self.plain.is_open(at)).take(40).collect();
        write!(f, "{} on {width}x{height}, wrap {}, blocked {blocked:?}", self.piece(), self.wrap)
    }
}
