//! The components and the diameter of a whole board.
//!
//! A search from s bounds every square's eccentricity: it is within d(s, v) of that of s.
//! Searching in turn from a central and a remote square usually rules out all but a few. On a
//! board like a ring, where all are alike, it rules out none.

use crate::graph::Graph;
use crate::search::tiles::{Direction, Record, Spot, Tiling, Wave};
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
    let (graph, bounds) = (Graph::new(piece.into(), board.clone()), board.bounds());
    let tiling = Tiling::whole(&graph, bounds)?;
    let (mut explorer, mut extent) = (Explorer::new(&tiling, board)?, Extent::default());
    let mut visited = vec![false; tiling.area() as usize];
    for spot in bounds.points_from(0).filter_map(|p| tiling.spot(p).filter(|_| board.is_open(p))) {
        if visited[tiling.index(spot)] {
            continue;
        }
        extent.components += 1;
        explorer.explore(spot, &mut extent, progress)?;
        for &(spot, _) in &explorer.reached {
            visited[tiling.index(spot)] = true;
        }
        let mut central = false;
        while let Some(source) = explorer.next_source(extent.diameter, central) {
            explorer.explore(source, &mut extent, progress)?;
            central = !central;
        }
    }
    Ok(extent)
}

struct Explorer<'a> {
    tiling: &'a Tiling,
    wave: Wave<'a>,
    /// The last search's squares with their distances, nearest first.
    reached: Vec<(Spot, u32)>,
    /// For each square, the one that stands for all its mirror images.
    image: Vec<u32>,
    /// The least and the most that such a square's eccentricity can be.
    eccentricity: Vec<(u32, u32)>,
}

impl<'a> Explorer<'a> {
    fn new(tiling: &'a Tiling, board: &Board) -> Result<Self> {
        let last = tiling.spot(board.bounds().max).unwrap_or_default();
        let spots = (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| Spot::new(x, y)));
        let image = spots.map(|spot| {
            let near = Spot::new(spot.x.min(last.x - spot.x), spot.y.min(last.y - spot.y));
            tiling.index(match board.has_blocks() {
                true => spot,
                false if last.x == last.y && near.x < near.y => near.transposed(),
                false => near,
            }) as u32
        });
        let (image, wave): (Vec<_>, _) =
            (image.collect(), Wave::new(tiling, Direction::Forward, Record::Nothing)?);
        let eccentricity = vec![(0, u32::MAX); image.len()];
        Ok(Self { tiling, wave, reached: Vec::new(), image, eccentricity })
    }

    fn explore(&mut self, source: Spot, extent: &mut Extent, progress: &Progress) -> Result<()> {
        let tiling = self.tiling;
        self.reached.clear();
        self.wave.start(&[tiling.square(source)])?;
        self.wave.run(u64::MAX, progress, |wave| {
            wave.for_each(|spot| self.reached.push((spot, wave.level() as u32)));
            true
        })?;
        let &(farthest, radius) = self.reached.last().unwrap_or(&(source, 0));
        for &(spot, distance) in &self.reached {
            self.wave.forget(spot);
            let (least, most) = &mut self.eccentricity[self.image[tiling.index(spot)] as usize];
            *least = distance.max(radius - distance).max(*least);
            *most = (radius + distance).min(*most);
        }
        if radius > extent.diameter || extent.farthest.is_none() {
            extent.diameter = radius;
            extent.farthest = Some((tiling.square(source), tiling.square(farthest)));
        }
        Ok(())
    }

    /// Where to search from next, while some square of the component may beat `diameter`.
    fn next_source(&self, diameter: u32, central: bool) -> Option<Spot> {
        let bounds = |&(spot, _): &(Spot, u32)| {
            (self.eccentricity[self.image[self.tiling.index(spot)] as usize], spot)
        };
        let all = || self.reached.iter().map(bounds);
        let ((_, most), remote) = all().max_by_key(|&((_, most), _)| most)?;
        let unsettled =
            || all().filter(|((least, most), _)| least < most).min().map(|(_, spot)| spot);
        (most > diameter).then(|| if central { unsettled().unwrap_or(remote) } else { remote })
    }
}
