//! The components and the diameter of a whole board.
//!
//! A search from s bounds every square's eccentricity: it is within d(s, v) of that of s.
//! Searching in turn from a central and a remote square usually rules out all but a few. On a
//! board like a ring, where all are alike, it rules out none.

use crate::board::Sublattice;
use crate::search::tiles::wave::Wave;
use crate::search::tiles::{Tiling, ones};
use crate::square::Point;
use crate::{Board, Piece, Progress, Result};

#[derive(Default)]
pub struct Extent {
    pub components: u64,
    pub diameter: u32,
    pub farthest: Option<(Point, Point)>,
}

/// The board must be finite and small enough to number its squares in `u32`.
pub fn measure(piece: Piece, board: &Board, progress: &Progress) -> Result<Extent> {
    let bounds = board.bounds();
    let tiling = Tiling::over(Sublattice::new(bounds, 1, bounds.min), piece);
    let mut unvisited = tiling.open(board);
    let mut explorer = Explorer::new(&tiling, unvisited.clone(), !board.has_blocks());
    let mut extent = Extent::default();
    for tile in 0..tiling.len {
        while let Some(bit) = ones(unvisited[tile]).next() {
            extent.components += 1;
            explorer.explore((tile * 64 + bit) as u32, &mut extent, progress)?;
            for &(square, _) in &explorer.reached {
                unvisited[square as usize / 64] &= !(1 << (square % 64));
            }
            let mut central = false;
            while let Some(source) = explorer.next_source(extent.diameter, central) {
                explorer.explore(source, &mut extent, progress)?;
                central = !central;
            }
        }
    }
    Ok(extent)
}

/// Squares are numbered 64·tile + bit.
struct Explorer<'a> {
    wave: Wave<'a>,
    /// The last search's squares with their distances, nearest first.
    reached: Vec<(u32, u32)>,
    /// For each square, the one that stands for all its mirror images.
    image: Vec<u32>,
    /// The least and the most that such a square's eccentricity can be.
    eccentricity: Vec<(u32, u32)>,
}

impl<'a> Explorer<'a> {
    fn new(tiling: &'a Tiling, open: Vec<u64>, symmetric: bool) -> Self {
        let number = |(tile, bit): (usize, u64)| tile as u32 * 64 + bit.trailing_zeros();
        let size = tiling.frame.size.map(|z| z as usize);
        let mut image = vec![0; tiling.len * 64];
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            let (near_x, near_y) = (x.min(size.x - 1 - x), y.min(size.y - 1 - y));
            image[number(tiling.at(x, y)) as usize] = number(match symmetric {
                false => tiling.at(x, y),
                true if size.x == size.y && near_x < near_y => tiling.at(near_y, near_x),
                true => tiling.at(near_x, near_y),
            });
        }
        let eccentricity = vec![(0, u32::MAX); image.len()];
        Self { wave: Wave::new(tiling, open), reached: Vec::new(), image, eccentricity }
    }

    fn explore(&mut self, source: u32, extent: &mut Extent, progress: &Progress) -> Result<()> {
        let patch = |square: u32| (square as usize / 64, 1 << (square % 64));
        self.reached.clear();
        self.wave.restart([patch(source)]);
        loop {
            for &(tile, bits) in &self.wave.frontier {
                let level = self.wave.level as u32;
                self.reached.extend(ones(bits).map(|bit| ((tile * 64 + bit) as u32, level)));
            }
            if !self.wave.advance(progress)? {
                break;
            }
        }
        let &(farthest, radius) = self.reached.last().unwrap_or(&(source, 0));
        for &(square, distance) in &self.reached {
            self.wave.forget(patch(square));
            let (least, most) = &mut self.eccentricity[self.image[square as usize] as usize];
            *least = distance.max(radius - distance).max(*least);
            *most = (radius + distance).min(*most);
        }
        if radius > extent.diameter || extent.farthest.is_none() {
            let point =
                |square: u32| self.wave.tiling.square(square as usize / 64, square as usize % 64);
            (extent.diameter, extent.farthest) = (radius, Some((point(source), point(farthest))));
        }
        Ok(())
    }

    /// Where to search from next, while some square of the component may beat `diameter`.
    fn next_source(&self, diameter: u32, central: bool) -> Option<u32> {
        let bounds = |&(square, _): &(u32, u32)| {
            (self.eccentricity[self.image[square as usize] as usize], square)
        };
        let all = || self.reached.iter().map(bounds);
        let ((_, most), remote) = all().max_by_key(|&((_, most), _)| most)?;
        let unsettled =
            || all().filter(|((least, most), _)| least < most).min().map(|(_, square)| square);
        (most > diameter).then(|| if central { unsettled().unwrap_or(remote) } else { remote })
    }
}
