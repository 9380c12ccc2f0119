//! The rook, and riders that are a rook when squares are counted in their two steps.
//!
//! A rook cannot tell one empty line from many side by side. So the board is squeezed to the lines
//! through the ends and the blocked squares, and those beside them, and a wave searches that.

use super::within_two_moves;
use crate::error::refuse;
use crate::graph::Graph;
use crate::math::hull::cross;
use crate::search::far::Budget;
use crate::search::{Outcome, meet};
use crate::square::Point;
use crate::{Board, Move, Moves, Result, Route, Run, Shape, Square, limits};

/// With steps up to this, every square of a route fits `i128`.
const LONGEST_STEP: i128 = 1 << 30;

pub fn suits(graph: &Graph) -> bool {
    basis(graph).is_some()
}

/// The two steps of a piece that rides each of them both ways, and has no other move. `None` for
/// any other piece, where an edge lies askew to the rides, and on a wrapped board for all but the rook.
fn basis(graph: &Graph) -> Option<[Point; 2]> {
    let is_pure = graph.steps().count() == 4 && graph.traits().undirected;
    let mut steps = graph.rides().iter().filter(|ride| ride.most.is_none()).map(|ride| ride.step);
    let first = steps.next().filter(|_| is_pure)?;
    let second = steps.find(|step| cross(step, &first) != 0)?;
    let longest = first.length().max(second.length());
    if [first, second].iter().all(|step| step.x == 0 || step.y == 0) {
        let size = (first + second).map(i128::abs);
        let most = if graph.board().is_flat() { LONGEST_STEP } else { 1 };
        (longest <= most).then_some([Point::new(size.x, 0), Point::new(0, size.y)])
    } else {
        (longest <= LONGEST_STEP && graph.board().shape() == Shape::PLANE)
            .then_some([first, second])
    }
}

/// A shortest route, for a piece that this [`suits`]. Fails with `TooLarge` past the budget.
pub fn search(graph: &Graph, (from, to): (Point, Point), budget: &mut Budget) -> Result<Outcome> {
    let Some([u, v]) = basis(graph) else { refuse!(Internal, "this piece is no rook") };
    let board = graph.board();
    if board.is_flat()
        && let Some(runs) = within_two_moves(graph, (from, to), budget)?
    {
        return Ok(Outcome::Found(runs));
    }
    // A square from how many u and v it lies from the start, and the other way round.
    let square = |at: Point| from + u * at.x + v * at.y;
    let counted = |p: Point| {
        let scaled = Point::new(cross(&(p - from), &v), cross(&u, &(p - from)));
        Some(scaled.map(|z| z / cross(&u, &v))).filter(|&at| square(at) == p)
    };
    let Some(target) = counted(to) else { return Ok(Outcome::NoRoute) };
    let ends = [Point::default(), target];
    let blocks = Vec::from_iter(board.listed_blocks().filter_map(counted));
    // Lines that meet across a wrapping edge must do so on the squeezed board too.
    let corners = [board.bounds().min, board.bounds().max].map(|corner| corner - from);
    let kept = |axis: Point, wraps: bool| {
        let marked = blocks.iter().chain(&ends).chain(corners.iter().filter(|_| wraps));
        let near = marked.flat_map(|p| p.dot(axis) - 1..=p.dot(axis) + 1);
        let mut lines: Vec<_> =
            near.filter(|&z| board.bounds().contains(square(axis * z))).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    };
    let columns = kept(Point::new(1, 0), board.wrap().x());
    let rows = kept(Point::new(0, 1), board.wrap().y());
    let area = columns.len() as u64 * rows.len() as u64;
    if area > limits::SEARCH_SQUARES {
        return Ok(Outcome::OverBudget);
    }
    budget.spend_on_wave(area)?;

    let place = |lines: &[i128], z| lines.partition_point(|&line| line < z) as i64;
    let squeezed = |p: Point| Square::new(place(&columns, p.x), place(&rows, p.y));
    let small = Board::from(Shape::rectangle(columns.len() as i64, rows.len() as i64)?);
    let small = small
        .with_base(0)?
        .with_wrap(board.wrap())?
        .with_blocked(blocks.into_iter().map(squeezed))?;
    let rides = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let rook = Moves::new(rides.map(|step| Move::Ride { step: step.into(), most: None }))?;
    let (rook, ends) = (Graph::new(rook, small), ends.map(|p| squeezed(p).map(i128::from)));
    let found =
        meet::nearest(&rook, rook.board().bounds(), ends.split_at(1), true, budget.progress)?;
    let Some(meet::Meeting { runs, .. }) = found else { return Ok(Outcome::NoRoute) };
    let route = Route::from_runs(ends[0], runs).wrapped_on(rook.board());
    let squares = route.squares().map(|p| (columns[p.x as usize], rows[p.y as usize]).into());
    let squares: Vec<_> = squares.map(square).collect();
    let ride = |pair: &[Point]| graph.move_between(pair[0], pair[1], budget.progress);
    let rides: Option<Vec<_>> = squares.windows(2).map(ride).collect::<Result<_>>()?;
    let Some(rides) = rides else { refuse!(Internal, "no ride joins two squares of a route") };
    Ok(Outcome::Found(Run::pack(rides.into_iter()).collect()))
}
