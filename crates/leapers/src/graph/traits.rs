//! What a search must ask of a graph before it takes a shortcut.

use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lame, Ride};
use crate::board::FAR;
use crate::square::{Point, common_factor};
use crate::{Board, Piece};

/// Facts about a graph. A `false` may be cautious, but a `true` always holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    /// The (a,b) leaper that the piece is once the blocked squares are taken away.
    pub leaper: Option<Piece>,
    /// Every move can be taken back.
    pub undirected: bool,
    /// The moves, though not the board, have all eight symmetries of a square.
    pub mirrored: bool,
    /// No two moves from one square land on one square, and none lands on its start.
    pub distinct: bool,
    /// Divides both coordinates of every step and lame path, and each side that wraps.
    pub factor: i64,
    /// The most that one move changes x or y, before wrapping; `FAR` if a ride has no `span`.
    pub longest: i128,
    /// The most moves that one square can have; huge if a ride has no end.
    pub degree: u64,
}

pub fn steps(
    leaps: &[Point],
    lame: &[Lame],
    rides: &[Ride],
) -> impl Iterator<Item = Point> + Clone {
    let others = lame.iter().map(|lame| lame.step).chain(rides.iter().map(|ride| ride.step));
    leaps.iter().copied().chain(others)
}

impl Traits {
    /// The longest move, in units of the common factor.
    pub fn span(&self) -> i128 {
        self.longest / i128::from(self.factor)
    }

    pub fn new(board: &Board, leaps: &[Point], lame: &[Lame], rides: &[Ride]) -> Self {
        let steps = steps(leaps, lame, rides);
        let leaper = Piece::with_steps(steps.clone().map(|step| step.map(|z| z as i64)))
            .filter(|_| rides.is_empty());
        // Solvers for one leaper are made by the million, so skip what is known of them.
        if let Some(piece) = leaper.filter(|_| lame.is_empty() && board.is_flat()) {
            return Self {
                leaper,
                undirected: true,
                mirrored: true,
                distinct: true,
                factor: piece.reduced().1,
                longest: piece.b().into(),
                degree: leaps.len() as u64,
            };
        }
        let turns = board.periods();
        let paths = lame.iter().flat_map(|lame| lame.path.iter().copied());
        let all = steps.clone().chain(paths).chain(turns.clone());
        let factor = common_factor(all);

        let reach =
            |ride: &Ride| ride.span.map_or(FAR, |most| ride.step.length() * i128::from(most));
        let longest = steps.clone().map(Point::length).chain(rides.iter().map(reach)).max();
        let longest = longest.unwrap_or(0);
        let has_room = turns.clone().all(|turn| (turn.length() - 1) / 2 >= longest);

        let kinds = Kinds::new(leaps, lame, rides);
        Self {
            leaper,
            undirected: kinds.has_images(|p| -p) && lame.iter().all(is_straight),
            mirrored: kinds.has_images(Point::transposed)
                && kinds.has_images(|p| Point::new(-p.x, p.y)),
            distinct: has_room && !rides_overlap(steps, rides),
            factor: factor as i64,
            longest,
            degree: rides
                .iter()
                .map(|ride| ride_length(board, ride))
                .fold((leaps.len() + lame.len()) as u64, u64::saturating_add),
        }
    }
}

/// Only a lame leap along a row, a column or a diagonal passes the same squares both ways.
fn is_straight(Lame { step, .. }: &Lame) -> bool {
    step.x == 0 || step.y == 0 || step.x.abs() == step.y.abs()
}

/// Whether a ride goes in the direction of another move, and so may land where that does.
fn rides_overlap(steps: impl Iterator<Item = Point>, rides: &[Ride]) -> bool {
    let direction = |step: Point| step.map(|z| z / step.x.gcd(&step.y));
    let ridden: FxHashSet<_> = rides.iter().map(|ride| direction(ride.step)).collect();
    steps.filter(|&step| ridden.contains(&direction(step))).count() > ridden.len()
}

/// The most squares that one ride can land on.
fn ride_length(board: &Board, ride: &Ride) -> u64 {
    let (bounds, rings) = (board.bounds(), board.rings());
    let to_edge = |step: i128, side: i128, ring: Option<i128>| match ring {
        None if step != 0 => u64::try_from((side - 1) / step.abs()).unwrap_or(u64::MAX),
        _ => u64::MAX,
    };
    let period = |step: i128, ring: Option<i128>| ring.map_or(1, |ring| ring / ring.gcd(&step));
    let Point { x, y } = ride.step;
    let comes_round = (x == 0 || rings.x.is_some()) && (y == 0 || rings.y.is_some());
    let length = if comes_round {
        u64::try_from(period(x, rings.x).lcm(&period(y, rings.y)) - 1).unwrap_or(u64::MAX)
    } else {
        to_edge(x, bounds.width(), rings.x).min(to_edge(y, bounds.height(), rings.y))
    };
    length.min(ride.most.unwrap_or(u64::MAX))
}

/// How each step may be played.
struct Kinds(FxHashMap<Point, Kind>);

#[derive(PartialEq)]
enum Kind {
    Leap,
    Lame,
    Ride(Option<u64>),
}

impl Kinds {
    fn new(leaps: &[Point], lame: &[Lame], rides: &[Ride]) -> Self {
        let leaps = leaps.iter().map(|&step| (step, Kind::Leap));
        let lame = lame.iter().map(|lame| (lame.step, Kind::Lame));
        let rides = rides.iter().map(|ride| (ride.step, Kind::Ride(ride.most)));
        Self(leaps.chain(lame).chain(rides).collect())
    }

    /// Whether the image of each move is a move of the same kind.
    fn has_images(&self, image: impl Fn(Point) -> Point) -> bool {
        self.0.iter().all(|(&step, kind)| self.0.get(&image(step)) == Some(kind))
    }
}
