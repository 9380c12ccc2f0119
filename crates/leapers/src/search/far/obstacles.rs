//! Obstacles: the squares at which a board differs from the empty one. They stand in a k-d tree, so
//! that a run of any length is checked without walking it.

use num_integer::Integer;

use super::tree::Tree;
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::graph::Graph;
use crate::pages::{reserve, with_room};
use crate::square::{Point, sum};
use crate::{Board, Result, Run, limits};

/// The listed blocked squares, and the squares from which a lame leap or a limited ride would
/// pass one, in order. A move that neither starts nor ends on an obstacle is legal if it would be so
/// on the empty board.
pub fn list(graph: &Graph) -> Result<Vec<Point>> {
    if graph.as_leaps().is_none() {
        refuse!(Unsupported, "this piece has too many moves to list what stops them");
    }
    let (board, bounds) = (graph.board(), graph.board().bounds());
    let lame = graph.lame().iter().flat_map(|lame| lame.path.iter().copied());
    let ridden = (graph.rides().iter())
        .flat_map(|ride| (1..ride.span.unwrap_or(1)).map(|repeats| ride.step * repeats.into()));
    let mut passed = vec![Point::default()];
    for way in lame.chain(ridden) {
        reserve(&mut passed, 1)?;
        passed.push(way);
    }
    passed.sort_unstable();
    passed.dedup();

    let count = board.listed_count().saturating_mul(passed.len());
    if count > limits::OBSTACLES {
        refuse!(
            TooLarge,
            "the blocked squares stop this piece on more than {} squares",
            limits::OBSTACLES
        );
    }
    let mut obstacles = with_room(count)?;
    let all = board
        .listed_blocks()
        .flat_map(|block| passed.iter().map(move |&way| board.wrapped(block - way)));
    obstacles.extend(all.filter(|&square| bounds.contains(square)));
    obstacles.sort_unstable();
    obstacles.dedup();
    Ok(obstacles)
}

/// The squares of [`list`].
#[derive(Debug)]
pub struct Obstacles(Tree<()>);

impl Obstacles {
    pub fn new(graph: &Graph) -> Result<Self> {
        Ok(Self(list(graph)?.into_iter().collect()))
    }

    pub(super) fn within(&self, rect: Rect) -> impl Iterator<Item = Point> {
        self.0.passing(move |other| other.overlaps(rect))
    }

    /// The obstacles that a run from `here` starts a move on, or ends on.
    pub(super) fn on_run(
        &self,
        board: &Board,
        here: Point,
        run: &Run,
    ) -> impl Iterator<Item = Point> {
        let stride = sum(&run.moves);
        let first_turn = run.moves.iter().scan(here, |next, &step| {
            let start = *next;
            *next = board.wrapped(start + step);
            Some(start)
        });
        let on_the_way =
            first_turn.flat_map(move |first| self.on_line(board, first, stride, run.repeat));
        on_the_way.chain(self.within(Rect::of(board.after_run(here, run))))
    }

    /// The obstacles among `count` squares, from `first` on, that are `stride` apart.
    fn on_line(
        &self,
        board: &Board,
        first: Point,
        stride: Point,
        count: i128,
    ) -> impl Iterator<Item = Point> {
        let gone = stride.map(|z| z.saturating_mul(count - 1).clamp(-FAR, FAR));
        let span = Rect::of(first).including(first + gone);
        // A line that crosses a wrapping edge may come anywhere along that side.
        let (covered, is_straight) = (board.covering(span), board.covering(span) == span);
        let may_meet = move |rect: Rect| {
            rect.overlaps(covered) && (!is_straight || meets(first, stride, rect))
        };
        self.0.passing(may_meet).filter(move |&square| {
            is_straight || board.repeats_between(first, stride, square).is_some_and(|k| k < count)
        })
    }
}

/// Whether `first` plus a multiple of `stride` lies in `rect`. The two must overlap along an axis
/// on which the stride is 0.
fn meets(first: Point, stride: Point, rect: Rect) -> bool {
    let multiples = |low: i128, high: i128, stride: i128| match stride {
        0 => i128::MIN..=i128::MAX,
        1.. => Integer::div_ceil(&low, &stride)..=Integer::div_floor(&high, &stride),
        _ => Integer::div_ceil(&high, &stride)..=Integer::div_floor(&low, &stride),
    };
    let (low, high) = (rect.min - first, rect.max - first);
    let (x, y) = (multiples(low.x, high.x, stride.x), multiples(low.y, high.y, stride.y));
    x.start().max(y.start()) <= x.end().min(y.end())
}
