//! Riders that are a rook in disguise, searched on a board without its empty lines.

use crate::graph::Graph;
use crate::math::hull::cross;
use crate::search::far::Budget;
use crate::search::{Outcome, meet};
use crate::square::Point;
use crate::{Board, Move, Moves, Result, Route, Shape, Square, limits};

/// With steps up to this, every square of a route fits `i128`.
const LONGEST_STEP: i128 = 1 << 30;

/// The two steps of a piece that rides each of them both ways, and has no other move.
pub struct Basis([Point; 2]);

impl Basis {
    /// `None` for any other piece, and where an edge lies askew to the rides.
    pub fn of(graph: &Graph) -> Option<Self> {
        let rides = graph.rides();
        let is_pure = graph.steps().count() == 4 && graph.traits().undirected;
        let mut steps = rides.iter().filter(|ride| ride.most.is_none()).map(|ride| ride.step);
        let first = steps.next().filter(|_| is_pure)?;
        let second = steps.find(|step| cross(step, &first) != 0)?;
        let is_straight = [first, second].iter().all(|step| step.x == 0 || step.y == 0);
        let is_short = first.length().max(second.length()) <= LONGEST_STEP;
        (is_short && (is_straight || graph.board().shape() == Shape::PLANE))
            .then_some(Self([first, second]))
    }

    /// Counted in its two steps, the piece is a rook, which cannot tell one empty line from many
    /// side by side. So only the lines through the ends and the blocked squares are kept, and
    /// those beside them.
    pub fn search(
        &self,
        graph: &Graph,
        (from, to): (Point, Point),
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let (board, [u, v]) = (graph.board(), self.0);
        let square = |at: Point| from + u * at.x + v * at.y;
        let counted = |p: Point| {
            let scaled = Point::new(cross(&(p - from), &v), cross(&u, &(p - from)));
            Some(scaled.map(|z| z / cross(&u, &v))).filter(|&at| square(at) == p)
        };
        let Some(target) = counted(to) else { return Ok(Outcome::NoRoute) };
        let (ends, blocks) =
            ([Point::default(), target], Vec::from_iter(board.listed_blocks().filter_map(counted)));
        let kept = |axis: Point| {
            let near = blocks.iter().chain(&ends).flat_map(|p| p.dot(axis) - 1..=p.dot(axis) + 1);
            let mut lines: Vec<_> =
                near.filter(|&z| board.bounds().contains(square(axis * z))).collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        };
        let (columns, rows) = (kept(Point::new(1, 0)), kept(Point::new(0, 1)));
        let area = columns.len() as u64 * rows.len() as u64;
        if area > limits::SEARCH_SQUARES {
            return Ok(Outcome::OverBudget);
        }
        budget.spend_on_wave(area)?;

        let place = |lines: &[i128], z| lines.partition_point(|&line| line < z) as i64;
        let squeezed = |p: Point| Square::new(place(&columns, p.x), place(&rows, p.y));
        let small = Board::from(Shape::rectangle(columns.len() as i64, rows.len() as i64)?);
        let small = small.with_base(0)?.with_blocked(blocks.into_iter().map(squeezed))?;
        let rides = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let rook = Moves::new(rides.map(|step| Move::Ride { step: step.into(), most: None }))?;
        let (rook, ends) = (Graph::new(rook, small), ends.map(|p| squeezed(p).map(i128::from)));
        let found = meet::search(&rook, rook.board().bounds(), ends.into(), true, budget.progress)?;
        let Some((_, runs)) = found else { return Ok(Outcome::NoRoute) };
        let route = Route::from_runs(ends[0], runs);
        let squares = route.squares().map(|p| (columns[p.x as usize], rows[p.y as usize]).into());
        graph.runs_through(squares.map(square)).map(Outcome::Found)
    }
}
