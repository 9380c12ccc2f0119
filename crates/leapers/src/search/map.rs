//! The distances from some starts to every square of a window, by search.
//!
//! A route to a square of the window may leave it, so the search covers a region around the
//! window, which grows until no route that leaves the region could be shorter.

use num_integer::Integer;

use super::tiles::{self, Direction, Record, Tiling, Wave};
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::graph::Graph;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Progress, Result, limits};

/// Row by row over the window: each distance plus one, or 0 for a square not reached.
pub type Field = Pages<u32>;

/// Room for the short detours that routes between near squares take, in moves.
const LEAST_MARGIN: u64 = 4;

/// What a map shows.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// At least one.
    pub starts: &'a [Point],
    /// A part of the board, which need not hold a start.
    pub window: Rect,
    /// The most moves that matter.
    pub most: u64,
}

/// The field of one wave that stays within the tiling.
pub fn field(
    tiling: &Tiling,
    direction: Direction,
    job: Job,
    progress: &Progress,
) -> Result<Field> {
    spread(tiling, direction, job, progress)?.field(job.window)
}

fn spread<'a>(
    tiling: &'a Tiling,
    direction: Direction,
    job: Job,
    progress: &Progress,
) -> Result<Wave<'a>> {
    progress.begin(tiling.area());
    let mut wave = Wave::new(tiling, direction, Record::Distances)?;
    wave.start(job.starts)?;
    wave.run(job.most, progress, |_| true)?;
    Ok(wave)
}

/// The field on the whole board. `may_reach` must pass every square that has a route.
pub fn search(
    graph: &Graph,
    job: Job,
    may_reach: impl Fn(Point) -> bool,
    progress: &Progress,
) -> Result<Field> {
    let (reach, budget, mut margin) = (job.reach(graph), job.budget(graph), job.margin(graph));
    loop {
        let region = job.region(graph, margin);
        if job.squares(graph, region) > budget {
            refuse!(
                TooLarge,
                "this map needs a search of more than {budget} squares; a limit on the moves or a smaller board would bound it"
            );
        }
        let tiling = Tiling::new(graph, region, job.starts)?;
        let wave = spread(&tiling, Direction::Forward, job, progress)?;
        let field = wave.field(job.window)?;
        if region == reach {
            return Ok(field);
        }
        let longest = graph.traits().longest.max(1);
        let inner = inside_rim(region, reach, longest);
        // No route that leaves the region is shorter. Round a ring, one move may leave and return.
        let certain = moves_out(Rect::around(job.starts), inner, longest)
            + moves_out(job.window, inner, longest)
            - i128::from(!graph.board().is_flat());
        let farthest = field.iter().max().map_or(0, |&stored| i128::from(stored) - 1);
        if certain > job.most.into() {
            return Ok(field);
        }
        let rim = tiling.outside(inner)?;
        if !wave.has_seen_any(&rim) {
            return Ok(field);
        }
        if farthest <= certain {
            let unseen = job.window.points_from(0).zip(field.iter()).filter(|&(_, &d)| d == 0);
            let is_doubtful = |&p: &Point| !graph.board().is_blocked(p) && may_reach(p);
            let mut doubtful = unseen.map(|(p, _)| p).filter(is_doubtful).peekable();
            if doubtful.peek().is_none() {
                return Ok(field);
            }
            // A route that comes back into the region lands on its rim.
            let mut flood = Wave::new(&tiling, Direction::Forward, Record::Nothing)?;
            flood.start_among(&rim)?;
            flood.run(u64::MAX, progress, |_| true)?;
            if !doubtful.any(|p| flood.has_seen(p)) {
                return Ok(field);
            }
        }
        // Each further move of margin adds one each way to what is certain.
        margin += margin.max(((farthest - certain).max(0) / 2 + 1) as u64);
    }
}

impl Job<'_> {
    /// The part of the board that routes of up to `most` moves keep to.
    pub fn reach(&self, graph: &Graph) -> Rect {
        graph.reach(Rect::around(self.starts), self.most)
    }

    /// The squares that a wave over `region` covers.
    pub fn squares(&self, graph: &Graph, region: Rect) -> u64 {
        tiles::lattice(graph, region, self.starts).area()
    }

    /// About how many squares the search will cover in the end. Near squares can be two moves
    /// apart for each square of the longest leap, and such a route strays half as many moves.
    pub fn likely_squares(&self, graph: &Graph) -> u64 {
        self.squares(graph, self.region(graph, self.margin(graph).max(reduced_leap(graph))))
    }

    /// The first margin to try, in moves.
    fn margin(&self, graph: &Graph) -> u64 {
        let hull = self.hull();
        let side = hull.width().max(hull.height());
        LEAST_MARGIN + (side / 8 / graph.traits().longest.max(1)) as u64
    }

    fn hull(&self) -> Rect {
        Rect::around(self.starts).including(self.window.min).including(self.window.max)
    }

    fn region(&self, graph: &Graph, margin: u64) -> Rect {
        graph.reach(self.hull(), margin).grown(0, self.reach(graph))
    }

    /// Where all that is in reach cannot be searched, the region might grow for ever. So give up
    /// once it is generously larger than routes usually need.
    fn budget(&self, graph: &Graph) -> u64 {
        const WINDOWS: u64 = 16;
        const SIDE: u64 = 8192;
        const LONGEST_LEAP: u64 = 100;
        if self.squares(graph, self.reach(graph)) <= limits::SEARCH_SQUARES {
            return limits::SEARCH_SQUARES;
        }
        let detours = (4 * reduced_leap(graph).min(LONGEST_LEAP).pow(2) + SIDE).pow(2);
        let windows = self.hull().area().saturating_mul(WINDOWS);
        windows.saturating_add(detours).min(limits::SEARCH_SQUARES)
    }
}

/// The longest move, without the common factor.
fn reduced_leap(graph: &Graph) -> u64 {
    let traits = graph.traits();
    (traits.longest / i128::from(traits.factor.max(1))).try_into().unwrap_or(u64::MAX)
}

/// The squares from which no move leaves the region for the rest of `reach`.
fn inside_rim(region: Rect, reach: Rect, longest: i128) -> Rect {
    let cut = |edge: i128, far: i128| if edge > far { edge + longest } else { -FAR };
    let min = Point::new(cut(region.min.x, reach.min.x), cut(region.min.y, reach.min.y));
    let max = -Point::new(cut(-region.max.x, -reach.max.x), cut(-region.max.y, -reach.max.y));
    Rect { min, max }
}

/// The fewest moves between `rect` and the outside: enough to reach the rim, and one to cross it.
fn moves_out(rect: Rect, inner: Rect, longest: i128) -> i128 {
    let (before, after) = (rect.min - inner.min, inner.max - rect.max);
    let gap = before.x.min(before.y).min(after.x).min(after.y);
    Integer::div_floor(&gap, &longest) + 2
}
