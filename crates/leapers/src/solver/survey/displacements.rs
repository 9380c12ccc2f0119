//! Surveys of an empty wide board, where outside the corners a distance is that of the plane and
//! so depends on the displacement alone. Squares are counted from 0 here.

use rayon::prelude::*;

use crate::formula::leaper::wide;
use crate::graph::Graph;
use crate::math::lanes::Lanes;
use crate::pages::Pages;
use crate::search::survey::{Pair, Start, Symmetry, Terrain, Totals};
use crate::square::Point;
use crate::{Piece, Result, Shape, Solver, Square};

/// For any symmetric leaps, a corner block's side is this many times the longest leap.
/// See docs/algorithms/leaps-boards.md.
const CORNER_LEAPS: i128 = 13;

/// The side of the four corner blocks, if outside them all distances are those of the plane.
pub fn corner_side(graph: &Graph) -> Option<usize> {
    let (board, traits) = (graph.board(), graph.traits());
    let (corner, least_side) = match traits.leaper.map(|piece| (piece.a(), piece.b())) {
        _ if board.has_blocks() || !board.is_flat() || !traits.mirrored || traits.longest == 0 => {
            return None;
        }
        Some((a, b)) => (a.into(), wide::threshold(a, b).into()),
        None => {
            graph.as_leaps()?;
            (CORNER_LEAPS * traits.longest, 2 * CORNER_LEAPS * traits.longest)
        }
    };
    (board.bounds().width().min(board.bounds().height()) >= least_side).then_some(corner as usize)
}

/// The totals of the whole board. Without `sums`, only the longest distance is found.
pub fn totals(solver: &Solver, terrain: &Terrain, corner: usize, sums: bool) -> Result<Totals> {
    let (graph, bounds) = (solver.graph(), solver.board().bounds());
    let (width, height) = (bounds.width() as usize, bounds.height() as usize);
    let axes = Square::new(width.max(height), width.min(height)).map(|side| Axis { side, corner });
    let plane = PlaneDistances::new(solver, axes)?;
    let board = Wide { origin: bounds.min, is_turned: height > width, axes, sums, plane };
    let first_corner = Square::new(corner as u32, corner as u32);
    let starts: Vec<_> = Symmetry::of(graph).starts_within(first_corner).collect();
    let from_corners = match graph.traits().leaper {
        Some(piece) => {
            let one =
                |&start| terrain.progress.check().map(|()| board.by_corner_rule(piece, start));
            let each: Vec<_> = starts.par_iter().map(one).collect::<Result<_>>()?;
            each.into_iter().fold(Totals::default(), Totals::merged)
        }
        None => board.by_waves(terrain, &starts)?,
    };
    Ok(board.outside_corners().merged(from_corners))
}

/// One side of the board. Its first and last `corner` places are its ends.
#[derive(Clone, Copy)]
struct Axis {
    side: usize,
    corner: usize,
}

impl Axis {
    fn is_end(self, z: usize) -> bool {
        z < self.corner || z >= self.side - self.corner
    }

    fn placements(self, gap: usize) -> Placements {
        let Self { side, corner } = self;
        let all = side - gap;
        let at_an_end = corner.min(all) + corner.saturating_sub(gap);
        let at_opposite_ends = corner.min(all).saturating_sub((side - corner).saturating_sub(gap));
        let at_same_end = 2 * corner.saturating_sub(gap);
        Placements {
            all: all as u64,
            from_an_end: at_an_end as u64,
            between_ends: (at_same_end + at_opposite_ends) as u64,
        }
    }
}

/// The number of ways to lay a gap along one axis, from a place z to z + gap.
struct Placements {
    all: u64,
    /// Those with z at an end.
    from_an_end: u64,
    /// Those with both places at an end.
    between_ends: u64,
}

/// The plane's distances for the displacements that fit the board, or -1.
struct PlaneDistances {
    distances: Pages<i32>,
    /// A row begins this far left of x = 0, so that those from a corner's exits lie side by side.
    margin: usize,
    stride: usize,
}

impl PlaneDistances {
    fn new(solver: &Solver, axes: Square<Axis>) -> Result<Self> {
        let margin =
            solver.graph().traits().leaper.map_or(0, |piece| piece.a() + piece.b()) as usize;
        let stride = margin + axes.x.side;
        let plane = Solver::for_moves(solver.moves().clone(), Shape::PLANE)
            .with_progress(&solver.progress());
        let mut distances = Pages::new(stride * axes.y.side)?;
        let (mut targets, mut row) = (vec![[0; 2]; stride], vec![0; stride]);
        for (y, stored) in (0..).zip(distances.chunks_mut(stride)) {
            targets.iter_mut().zip(-(margin as i64)..).for_each(|(target, x)| *target = [x, y]);
            plane.distances(&[[0, 0]], &targets, &mut row).map_err(|refused| refused.error)?;
            // A route within the board has fewer moves than the board has squares.
            stored.iter_mut().zip(&row).for_each(|(stored, &distance)| *stored = distance as i32);
        }
        Ok(Self { distances, margin, stride })
    }

    /// The distances from a square near the first corner to the squares of row `y`.
    #[inline]
    fn row(&self, from: Square<usize>, y: usize) -> &[i32] {
        let first = from.y.abs_diff(y) * self.stride + self.margin - from.x;
        &self.distances[first..][..self.stride - self.margin]
    }
}

/// An empty board with room between its corners.
struct Wide {
    origin: Point,
    /// Whether x and y change places, so that the rows are long. The piece cannot tell.
    is_turned: bool,
    axes: Square<Axis>,
    sums: bool,
    plane: PlaneDistances,
}

impl Wide {
    fn square(&self, x: usize, y: usize) -> Point {
        self.origin + self.turned(Point::new(x as i128, y as i128))
    }

    fn turned(&self, point: Point) -> Point {
        if self.is_turned { point.transposed() } else { point }
    }

    /// The totals of the pairs with neither end in a corner, counted by inclusion and exclusion.
    fn outside_corners(&self) -> Totals {
        let Square { x: across, y: down } = self.axes;
        let columns: Vec<_> = (0..across.side).map(|gap| across.placements(gap)).collect();
        let (mut totals, mut longest) = (Totals::default(), None);
        for dy in 0..down.side {
            let (rows, distances) = (down.placements(dy), self.plane.row(Square::default(), dy));
            for (dx, (&distance, columns)) in distances.iter().zip(&columns).enumerate() {
                let pairs = columns.all * rows.all + columns.between_ends * rows.between_ends
                    - 2 * columns.from_an_end * rows.from_an_end;
                if distance > 0 && pairs > 0 {
                    let signs = (1 + u64::from(dx > 0)) * (1 + u64::from(dy > 0));
                    totals.add(pairs * signs, distance as u64);
                    longest = longest.max(Some((distance as u64, dx, dy)));
                }
            }
        }
        let in_corner = |x, y| across.is_end(x) && down.is_end(y);
        totals.longest = longest.and_then(|(distance, dx, dy)| {
            let mut places =
                (0..down.side - dy).flat_map(|y| (0..across.side - dx).map(move |x| (x, y)));
            let (x, y) = places.find(|&(x, y)| !in_corner(x, y) && !in_corner(x + dx, y + dy))?;
            Some(Pair { distance, from: self.square(x, y), to: self.square(x + dx, y + dy) })
        });
        totals
    }

    /// The pairs with an end in a corner, by a wave from each start. A pair with its other end
    /// outside the corners counts twice, for the way back.
    fn by_waves(&self, terrain: &Terrain, starts: &[Start]) -> Result<Totals> {
        let [columns, rows] = [self.axes.x, self.axes.y]
            .map(|axis| (0..axis.corner).chain(axis.side - axis.corner..axis.side));
        let corners = rows.flat_map(|y| columns.clone().map(move |x| self.square(x, y)));
        let corners = terrain.tiling.select(&corners.collect::<Vec<_>>())?;
        terrain.totals(starts, |wave| {
            let mut in_corners = 0;
            if self.sums {
                wave.for_each_among(&corners, |_| in_corners += 1);
            }
            2 * wave.size() - in_corners
        })
    }

    /// The same for one start of one leaper, from the plane's distances.
    fn by_corner_rule(&self, piece: Piece, start: Start) -> Totals {
        let from = self.turned(start.square - self.origin).map(|z| z as usize);
        Lanes::widest().run(
            #[inline(always)]
            || {
                self.add_rows(
                    start,
                    #[inline(always)]
                    |y, row| self.fill_row(piece, from, y, row),
                )
            },
        )
    }

    /// Adds up the distances from a corner square, which `fill` gives row by row.
    #[inline(always)]
    fn add_rows(&self, start: Start, fill: impl Fn(usize, &mut [i32])) -> Totals {
        #[inline(always)]
        fn add(totals: &mut Totals, distances: &[i32], weight: u64) {
            let count = |test: fn(i32) -> bool| {
                u64::from(distances.iter().map(|&distance| u32::from(test(distance))).sum::<u32>())
            };
            let sum: u64 = distances.iter().map(|&distance| distance.max(0) as u64).sum();
            totals.moves += weight * count(|distance| distance == 1);
            totals.pairs += weight * count(|distance| distance > 0);
            totals.distance += u128::from(weight * sum);
        }
        let Square { x: across, y: down } = self.axes;
        let (mut totals, mut row) = (Totals::default(), vec![0; across.side]);
        for y in 0..down.side {
            fill(y, &mut row);
            if self.sums {
                let skipped = if down.is_end(y) { across.corner } else { 0 };
                // A pair with its other end outside the corners counts twice, for the way back.
                add(&mut totals, &row[skipped..across.side - skipped], 2 * start.weight);
                add(&mut totals, &row[..skipped], start.weight);
                add(&mut totals, &row[across.side - skipped..], start.weight);
            }
            let most = row.iter().fold(0, |most, &distance| distance.max(most));
            let column = || row.iter().position(|&distance| distance == most).unwrap_or(0);
            if most > 0 {
                totals.offer(most as u64, || (start.square, self.square(column(), y)));
            }
        }
        totals
    }

    /// The distances from a corner square to row `y`. One leaper leaves a corner by one of two exits, and enters one likewise.
    #[inline(always)]
    fn fill_row(&self, piece: Piece, from: Square<usize>, y: usize, row: &mut [i32]) {
        let (a, b) = (piece.a() as usize, piece.b() as usize);
        let (steep, flat) = (from + Square::new(a, b), from + Square::new(b, a));
        let exits = |y| (self.plane.row(steep, y), self.plane.row(flat, y));
        // Both exits reach a square or neither does, so with no route the sum is 0.
        let (one, other) = exits(y);
        row.iter_mut()
            .zip(one.iter().zip(other))
            .for_each(|(out, (&one, &other))| *out = one.min(other) + 1);
        if !self.axes.y.is_end(y) {
            return;
        }
        let inwards = |z: usize, leap| if z < a { z + leap } else { z - leap };
        let (steep, flat) = (exits(inwards(y, b)), exits(inwards(y, a)));
        for x in (0..a).chain(row.len() - a..row.len()) {
            let (near, far) = (inwards(x, a), inwards(x, b));
            let between = steep.0[near].min(steep.1[near]).min(flat.0[far]).min(flat.1[far]);
            row[x] = if between < 0 || from == Square::new(x, y) { 0 } else { between + 2 };
        }
    }
}
