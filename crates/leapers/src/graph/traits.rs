//! Facts about a graph that let a method save work, such as whether every move can be taken back.
//! They are worked out from the lists of moves.

use num_integer::Integer;

use super::{Graph, Lists, Ride};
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
    /// Divides both coordinates of every step and passed square, and each side that wraps.
    pub factor: i64,
    /// The most that one move changes x or y, before wrapping; `FAR` if a ride has no `span`.
    pub longest: i128,
    /// The most moves that one square can have; huge if a ride has no end.
    pub degree: u64,
}

impl Traits {
    /// The longest move, in units of the common factor.
    pub fn span(&self) -> i128 {
        self.longest / i128::from(self.factor)
    }

    pub fn new(board: &Board, lists: Lists) -> Self {
        let Lists { leaps, lame, rides } = lists;
        let steps = lists.steps();
        let leaper = Piece::with_steps(steps.clone().map(|step| step.map(|z| z as i64)))
            .filter(|_| rides.is_empty());
        // Solvers for one leaper are made by the million, so skip what is known of them.
        if let Some(piece) = leaper.filter(|_| lame.is_empty() && board.is_flat()) {
            return Self {
                leaper,
                undirected: true,
                mirrored: true,
                factor: piece.reduced().1,
                longest: piece.b().into(),
                degree: leaps.len() as u64,
            };
        }
        let paths = lame.iter().flat_map(|lame| lame.path.iter().copied());
        let factor = common_factor(steps.clone().chain(paths).chain(board.periods()));

        let reach =
            |ride: &Ride| ride.span.map_or(FAR, |most| ride.step.length() * i128::from(most));
        let longest = steps.clone().map(Point::length).chain(rides.iter().map(reach)).max();
        let longest = longest.unwrap_or(0);

        let forms = Forms::new(lists);
        let single_steps = steps.count() - rides.len();
        Self {
            leaper,
            undirected: forms.has_images(Form::reversed),
            mirrored: forms.has_images(|form| form.image(Point::transposed))
                && forms.has_images(|form| form.image(|p| Point::new(-p.x, p.y))),
            factor: factor as i64,
            longest,
            degree: rides
                .iter()
                .map(|ride| ride_length(board, ride))
                .fold(single_steps as u64, u64::saturating_add),
        }
    }
}

impl Graph {
    /// The most that one move changes x, and y, before wrapping. No ride needs to go further than
    /// once round to its own square.
    pub fn longest_move(&self) -> Point {
        let ridden = |ride: &Ride| ride.step * ride_length(&self.board, ride).into();
        let moves = self.single_steps().chain(self.rides.iter().map(ridden));
        moves.fold(Point::default(), |most, way| {
            Point::new(most.x.max(way.x.abs()), most.y.max(way.y.abs()))
        })
    }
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

/// A move of any kind, in a form that can be mirrored, turned round and compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Form {
    step: Point,
    most_repeats: Option<u64>,
    /// Sorted.
    passed: Vec<Point>,
}

impl Form {
    fn new(step: Point, most_repeats: Option<u64>, mut passed: Vec<Point>) -> Self {
        passed.sort_unstable();
        Self { step, most_repeats, passed }
    }

    fn image(&self, image: fn(Point) -> Point) -> Self {
        let passed = self.passed.iter().copied().map(image).collect();
        Self::new(image(self.step), self.most_repeats, passed)
    }

    fn reversed(&self) -> Self {
        let passed = self.passed.iter().map(|&square| square - self.step).collect();
        Self::new(-self.step, self.most_repeats, passed)
    }
}

/// All the moves of a graph, sorted.
struct Forms(Vec<Form>);

impl Forms {
    fn new(Lists { leaps, lame, rides }: Lists) -> Self {
        let leaps = leaps.iter().map(|&step| Form::new(step, Some(1), Vec::new()));
        let lame = lame.iter().map(|lame| Form::new(lame.step, Some(1), lame.path.clone()));
        let rides = rides.iter().map(|ride| Form::new(ride.step, ride.most, Vec::new()));
        let mut forms: Vec<_> = leaps.chain(lame).chain(rides).collect();
        forms.sort_unstable();
        Self(forms)
    }

    /// Whether the image of each move is one of the moves.
    fn has_images(&self, image: impl Fn(&Form) -> Form) -> bool {
        self.0.iter().all(|form| self.0.binary_search(&image(form)).is_ok())
    }
}
