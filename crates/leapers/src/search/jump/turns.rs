//! The pruning rules of jump point search: which move may follow which. They are derived from the
//! piece's moves, with no case for any piece.
//!
//! The moves are put in order, and of all shortest routes only the first in that order is sought.
//! That route never plays two moves in a row that could be replaced by fewer, or by two that begin
//! with an earlier move. Whether they could depends only on which of the eight squares round the
//! one between are free, so the rules are tables over those 256 *surroundings*.
//!
//! A *run* here is one move, repeated until the route may have to turn.

use super::Layout;
use crate::answer::Values;
use crate::error::refuse;
use crate::graph::{Graph, Lists};
use crate::math::hull::cross;
use crate::pages::Pages;
use crate::search::tiles::{Direction, Record, Tiling, Wave};
use crate::square::Point;
use crate::{Result, Square};

/// The most moves that a piece has here.
pub const MOVES: usize = 8;

/// A bit for each of the piece's moves.
pub type MoveSet = u8;

/// A bit for each of the `NEIGHBOURS` of a square that is free.
pub type Surroundings = u8;

/// In the order in which moves are preferred: straight ones first. Runs of the earliest moves stop
/// most often, so those moves go along a row, whose squares lie side by side in memory.
const NEIGHBOURS: [(i32, i32); MOVES] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

#[derive(Debug)]
pub struct Turns {
    /// The first `count` are the piece's moves, and the rest are padding.
    pub headings: [Heading; MOVES],
    pub count: usize,
    /// Whether some move is diagonal.
    pub has_diagonals: bool,
    /// By a square's surroundings: the moves that are legal from it.
    legal: [MoveSet; 256],
    /// By its surroundings and the move that led to it: the moves that may follow.
    next: Box<[[MoveSet; MOVES]; 256]>,
}

/// One move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading {
    pub step: Square<i32>,
    /// What it adds to a square's number.
    pub offset: isize,
    /// On open ground it may turn into these moves, at most one on each side, and they never turn.
    /// A run need not stop for such a branch unless the branch's own run stops.
    pub branches: MoveSet,
    /// The weights of `moves_to_aim`, for a target on its right, straight ahead and on its left.
    /// Their dot product with the way to the target is twice the number of moves.
    aims: [Square<i32>; 3],
}

impl Heading {
    /// After how many moves a run is on a target `way` from its start, or has a branch that heads
    /// straight for it. The run must stop there. Not positive if there is no such place.
    #[inline(always)]
    pub fn moves_to_aim(&self, way: Square<i32>) -> i32 {
        let side = (self.step.x * way.y - self.step.y * way.x).signum();
        let weights = self.aims[(side + 1) as usize];
        (weights.x * way.x + weights.y * way.y) >> 1
    }
}

/// Each way to play one move: the squares that must be free, the last being where it lands.
type Choices = Vec<Vec<Point>>;

impl Turns {
    pub fn new(graph: &Graph, layout: Layout) -> Self {
        let moves = choices(graph);
        let steps: Vec<Point> = moves.iter().map(|&(step, _)| step).collect();
        // For each way to play move `one` from a square at or beside the centre, the neighbours of
        // the centre that must be free.
        let needs = |from: Point, one: usize| {
            let needed =
                |squares: &Vec<Point>| surroundings_with(squares.iter().map(|&p| from + p));
            moves[one].1.iter().filter_map(needed).collect::<Vec<_>>()
        };
        let centre = Point::default();
        let mut legal = [0; 256];
        for one in 0..steps.len() {
            supersets(&needs(centre, one)).for_each(|around| legal[around] |= 1 << one);
        }
        let mut next = Box::new(legal.map(|legal| [legal; MOVES]));
        for (last, then) in pairs(steps.len()) {
            let (from, sum) = (-steps[last], steps[last] + steps[then]);
            // The least surroundings in which `last` into the centre and `then` out of it can be
            // replaced: by no move, by one, or by two that begin earlier.
            let mut bettered = if sum == centre { vec![0] } else { Vec::new() };
            for first in (0..steps.len()).filter(|&first| steps[first] == sum) {
                bettered.extend(needs(from, first));
            }
            for (first, second) in pairs(steps.len()) {
                if first < last && steps[first] + steps[second] == sum {
                    let later = needs(from + steps[first], second);
                    let both = |one| later.iter().map(move |other| one | other);
                    bettered.extend(needs(from, first).into_iter().flat_map(both));
                }
            }
            supersets(&bettered).for_each(|around| next[around][last] &= !(1 << then));
        }
        let has_diagonals = steps.iter().any(|step| step.x != 0 && step.y != 0);
        let mut headings = [Heading::default(); MOVES];
        for (one, heading) in headings.iter_mut().enumerate().take(steps.len()) {
            *heading = Heading::new(one, &steps, &next[usize::from(Surroundings::MAX)], layout);
        }
        Self { headings, count: steps.len(), has_diagonals, legal, next }
    }

    #[inline(always)]
    pub fn legal(&self, around: Surroundings) -> MoveSet {
        self.legal[usize::from(around)]
    }

    /// For each move that may have led to a square, those that may follow it.
    #[inline(always)]
    pub fn next(&self, around: Surroundings) -> &[MoveSet; MOVES] {
        &self.next[usize::from(around)]
    }
}

impl Heading {
    /// `in_the_open` holds the moves that may follow each move where nothing is blocked.
    fn new(one: usize, steps: &[Point], in_the_open: &[MoveSet; MOVES], layout: Layout) -> Self {
        let (step, narrow) = (steps[one], |p: Point| p.map(|z| z as i32));
        let turns = |one: usize| in_the_open[one] & !(1 << one);
        let (mut branches, mut aims) = (0, [Square::default(); 3]);
        aims[1] = narrow((step * 2).map(|z| z / step.dot(step)));
        for (branch, &other) in steps.iter().enumerate() {
            // If way = i·step + j·other, then i = cross(way, other) / cross(step, other).
            let area = cross(&step, &other);
            let aim = &mut aims[(area.signum() + 1) as usize];
            if turns(one) >> branch & 1 == 1 && turns(branch) == 0 && *aim == Square::default() {
                *aim = narrow(Point::new(2 * other.y / area, -2 * other.x / area));
                branches |= 1 << branch;
            }
        }
        Self { step: narrow(step), offset: layout.offset(narrow(step)), branches, aims }
    }
}

/// The piece's moves in order, each with its step.
fn choices(graph: &Graph) -> Vec<(Point, Choices)> {
    let Lists { leaps, lame, rides: _ } = graph.lists();
    let with_choices = |(x, y): (i32, i32)| {
        let step = Point::new(x.into(), y.into());
        let paths = lame.iter().filter(|lame| lame.step == step).map(|lame| &lame.path[..]);
        let paths = paths.chain(leaps.contains(&step).then_some(&[][..]));
        let choices: Choices = paths.map(|path| [path, &[step]].concat()).collect();
        (!choices.is_empty()).then_some((step, choices))
    };
    NEIGHBOURS.into_iter().filter_map(with_choices).collect()
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |first| (0..count).map(move |second| (first, second)))
}

/// The surroundings in which just these squares are free; `None` if one lies farther out.
fn surroundings_with(squares: impl Iterator<Item = Point>) -> Option<Surroundings> {
    let bit = |square: Point| {
        NEIGHBOURS.iter().position(|&(x, y)| square == Point::new(x.into(), y.into()))
    };
    let mut beside = squares.filter(|&square| square != Point::default());
    beside.try_fold(0, |around, square| Some(around | 1 << bit(square)?))
}

/// All the surroundings that have at least the free squares of one of these.
fn supersets(least: &[Surroundings]) -> impl Iterator<Item = usize> {
    let has_any = |around: &Surroundings| least.iter().any(|least| least & !around == 0);
    (0..=Surroundings::MAX).filter(has_any).map(usize::from)
}

/// The surroundings of each free square, and 0 for the others.
pub fn surroundings(tiling: &Tiling, layout: Layout) -> Result<Pages<Surroundings>> {
    // A wave that starts from every free square has a field of 1 there, and of 0 elsewhere.
    let mut wave = Wave::new(tiling, Direction::Forward, Record::Distances(layout.0))?;
    wave.start_among(&tiling.open_squares()?)?;
    let Values::Short(free) = wave.take_field()? else { refuse!(Internal, "a field is too wide") };

    let mut all = Pages::<Surroundings>::new(free.len())?;
    let margin = layout.offset(Square::new(1, 1)) as usize;
    let inner = margin..free.len() - margin;
    for (bit, step) in NEIGHBOURS.into_iter().enumerate() {
        let beside = &free[margin.wrapping_add_signed(layout.offset(step.into()))..];
        let squares = all[inner.clone()].iter_mut().zip(&free[inner.clone()]).zip(beside);
        squares.for_each(|((around, here), there)| *around |= ((here & there) << bit) as u8);
    }
    Ok(all)
}
