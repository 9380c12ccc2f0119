//! The distances from some starts to every square of a window, by search.
//!
//! A route to a square of the window may leave it, so the search covers a region around the
//! window, which grows until no route that leaves the region could be shorter.

mod region;

pub use region::Job;
use region::{LEAST_MARGIN, Region};

use super::Outcome;
use super::meet::{self, Meeting};
use super::tiles::{Direction, Record, Tiling, Wave};
use crate::answer::Values;
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Progress, Result};

fn spread<'a>(tiling: &'a Tiling, job: Job, progress: &Progress) -> Result<Wave<'a>> {
    progress.begin(tiling.area());
    let mut wave = Wave::new(tiling, Direction::Forward, Record::Distances(job.window))?;
    wave.start(job.starts)?;
    wave.run_to(job.most, progress)?;
    Ok(wave)
}

/// The window's distances as they are on the whole board, from a region of at most `most_squares`.
/// `may_reach` must pass every square that has a route.
pub fn search(
    graph: &Graph,
    job: Job,
    most_squares: u64,
    may_reach: impl Fn(Point) -> bool,
    progress: &Progress,
) -> Result<Values> {
    let mut margin = job.first_margin(graph);
    loop {
        let Region { rect, outside } = job.region(graph, margin);
        if job.squares(graph, rect) > most_squares {
            let remedy = match graph.traits().longest {
                FAR => "a smaller board",
                _ => "a limit on the moves or a smaller board",
            };
            refuse!(
                TooLarge,
                "this map needs a search of more than {most_squares} squares; {remedy} would bound it"
            );
        }
        let tiling = Tiling::new(graph, rect, job.starts)?;
        let mut wave = spread(&tiling, job, progress)?;
        let field = wave.take_field()?;
        let outside = match outside {
            Some(outside) if wave.has_seen_any(&tiling.outside(outside.inner)?) => outside,
            _ => return Ok(field),
        };
        let distances = || (0..job.window.area() as usize).map(|index| field.distance(index));
        let farthest = distances().flatten().max().map_or(-1, i128::from);
        if farthest <= outside.certain {
            let squares = job.window.points_from(0).zip(distances());
            let unseen =
                squares.filter(|(_, distance)| distance.is_none()).map(|(square, _)| square);
            if !any_entered(graph, &tiling, outside.inner, unseen, &may_reach, progress)? {
                return Ok(field);
            }
        }
        if !outside.gains_by_margin {
            refuse!(
                TooLarge,
                "on a board too large to search, a map of this rider is settled only up to {} moves; a smaller board would settle it",
                outside.certain
            );
        }
        // Each further move of margin adds one each way to what is certain.
        margin += margin.max(((farthest - outside.certain).max(0) / 2 + 1) as u64);
    }
}

/// What two waves over the whole board would find, from a region round the ends of at most
/// `most_squares`. The ends are at least `least` moves apart.
pub fn between(
    graph: &Graph,
    (from, to): (Point, Point),
    least: i128,
    most_squares: u64,
    traced: bool,
    progress: &Progress,
) -> Result<Outcome<Meeting>> {
    let job = Job { starts: &[from], window: Rect::of(to), most: u64::MAX };
    // A route that leaves the region crosses the margin twice.
    let mut margin = u64::try_from(least / 2).unwrap_or(u64::MAX).saturating_add(LEAST_MARGIN);
    while graph.traits().longest < FAR {
        let Region { rect, outside } = job.region(graph, margin);
        if job.squares(graph, rect) > most_squares {
            break;
        }
        match (meet::nearest(graph, rect, (&[from], &[to]), traced, progress)?, outside) {
            (Some(Meeting { moves, .. }), Some(outside)) if outside.certain < moves.into() => {
                margin = (moves / 2).max(margin + 1);
            }
            // Only on a strip can a region prove that there is no route.
            (None, Some(_)) if job.part_of_strip(graph) == graph.board().bounds() => break,
            (None, Some(_)) => margin = margin.saturating_mul(4),
            (found, _) => return Ok(found.map_or(Outcome::NoRoute, Outcome::Found)),
        }
    }
    Ok(Outcome::OverBudget)
}

/// Whether a route from beyond the tiling, which enters it outside `inner`, may reach any of
/// these squares.
fn any_entered(
    graph: &Graph,
    tiling: &Tiling,
    inner: Rect,
    squares: impl Iterator<Item = Point>,
    may_reach: impl Fn(Point) -> bool,
    progress: &Progress,
) -> Result<bool> {
    let squares = squares.take_while(|_| progress.check().is_ok());
    let mut squares = squares.filter(|&p| !graph.board().is_blocked(p) && may_reach(p)).peekable();
    if squares.peek().is_none() {
        return progress.check().map(|()| false);
    }
    let mut rim = tiling.outside(inner)?;
    if !graph.traits().undirected {
        // A piece that only advances would flood everything from the rim behind it.
        tiling.retain(&mut rim, &may_reach, progress)?;
    }
    let mut flood = Wave::new(tiling, Direction::Forward, Record::Nothing)?;
    flood.start_among(&rim)?;
    flood.run_to(u64::MAX, progress)?;
    let is_entered =
        squares.filter_map(|square| tiling.spot(square)).any(|spot| flood.has_seen(spot));
    progress.check().map(|()| is_entered)
}

#[cfg(test)]
mod tests;
