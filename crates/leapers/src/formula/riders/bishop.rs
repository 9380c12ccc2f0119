//! The bishop between two walls. See docs/algorithms/riders.md, "The bishop".

use num_integer::Integer;

use crate::Run;
use crate::board::Rect;
use crate::square::Point;

/// A shortest route to a square on a flat board or a cylinder, if there is one.
/// A side that wraps is endless in `bounds`, and has its length in `periods`.
pub fn runs(from: Point, to: Point, bounds: Rect, periods: &[Point]) -> Option<Vec<Run>> {
    let way = to - from;
    let ways = match periods {
        [] => vec![way],
        [ring, ..] => {
            // The squares on the start's diagonals, and the two nearest on each side.
            let (side, [along, across]) =
                (ring.length(), if ring.y == 0 { [way.x, way.y] } else { [way.y, way.x] });
            let diagonals = [across, -across].into_iter().filter(|z| (z - along) % side == 0);
            let nearest = (-2..2).map(|k| along.rem_euclid(side) + k * side);
            diagonals.chain(nearest).map(|z| way + *ring * ((z - along) / side)).collect()
        }
    };
    let routes = ways.into_iter().filter_map(|way| flat(from, way, bounds));
    routes.min_by_key(|runs| Run::total_length(runs))
}

fn flat(from: Point, way: Point, bounds: Rect) -> Option<Vec<Run>> {
    let (below, above) = (from - bounds.min, bounds.max - from);
    if way.y.abs() <= way.x.abs() {
        return between_walls(way, [below.y, above.y]);
    }
    let mut runs = between_walls(way.transposed(), [below.x, above.x])?;
    runs.iter_mut().flat_map(|run| &mut run.moves).for_each(|ride| *ride = ride.transposed());
    Some(runs)
}

/// Goes `way`, which is mostly along x, with so much room below the start and above it.
fn between_walls(way: Point, room: [i128; 2]) -> Option<Vec<Run>> {
    let length = way.x.abs();
    // A wall further off than this is never reached.
    let [below, above] = room.map(|room| room.min(length));
    if length == way.y.abs() {
        return Some(vec![Run { repeat: 1, moves: vec![way] }]);
    }
    if (way.x + way.y).is_odd() || below + above == 0 {
        return None;
    }
    // Each ride as its change in y. The first goes to one wall and the last leaves from either.
    let zigzags = [(above, -below), (-below, above)].into_iter().flat_map(|(first, second)| {
        [0, 1].map(|odd| Zigzag::new(length, way.y, [first, second], odd))
    });
    let best = zigzags.min_by_key(|zigzag| zigzag.crossings)?;
    Some(best.runs(|rise| Point::new(rise.abs() * way.x.signum(), rise)))
}

/// A ride to one wall, some crossings from wall to wall, and a ride to the target.
struct Zigzag {
    /// The rows of the walls, the one reached first coming first, and of the target.
    walls: [i128; 2],
    goal: i128,
    crossings: i128,
    /// How far the first turn stops short of its wall, so as not to overshoot along the board.
    early: i128,
}

impl Zigzag {
    /// The zigzag with the fewest crossings of one parity that gets `length` along.
    fn new(length: i128, goal: i128, walls: [i128; 2], odd: i128) -> Self {
        let width = (walls[0] - walls[1]).abs();
        let short_by = length - walls[0].abs() - (goal - walls[odd as usize]).abs() - odd * width;
        let pairs = Integer::div_ceil(&short_by, &(2 * width)).max(0);
        Self { walls, goal, crossings: odd + 2 * pairs, early: (2 * pairs * width - short_by) / 2 }
    }

    fn runs(&self, ride: impl Fn(i128) -> Point) -> Vec<Run> {
        let Self { walls: [first, second], goal, crossings, early } = *self;
        let turn = first - early * (first - second).signum();
        let run = |repeat, rises: &[i128]| Run {
            repeat,
            moves: rises.iter().map(|&z| ride(z)).collect(),
        };
        if crossings == 0 {
            return vec![run(1, &[turn, goal - turn])];
        }
        let (back, forth) = (first - second, second - first);
        let last = if crossings.is_odd() {
            run(1, &[goal - second])
        } else {
            run(1, &[back, goal - first])
        };
        let runs = [run(1, &[turn, second - turn]), run((crossings - 1) / 2, &[back, forth]), last];
        runs.into_iter().filter(|run| run.repeat > 0).collect()
    }
}
