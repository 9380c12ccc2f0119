//! Rides: all the squares of a patch slide along together, each until something stops it.
//!
//! A ride also stops at a square that was seen before this level, since that square's own ride
//! goes at least as far. So each square is passed at most once in each direction.

use super::bitmap::{Bitmap, Patch, Tile, WORDS, window_start};
use super::frame::{Frame, Shift};
use super::frontier::Nominator;
use crate::graph::Graph;
use crate::{Progress, Result};

/// The steps of one ride between two looks at the progress.
const UNCHECKED_STEPS: u64 = 1 << 16;

#[derive(Debug)]
pub struct Rides(Vec<Ride>);

#[derive(Debug)]
struct Ride {
    step: Shift,
    most: u64,
}

/// What the rides of one level read and write.
pub struct Course<'a> {
    pub frame: &'a Frame,
    pub open: &'a [u32],
    pub seen: &'a [u32],
    /// The squares that they reach, and the tiles that hold them.
    pub ridden: &'a mut [u32],
    pub candidates: Nominator<'a>,
}

impl Rides {
    pub fn new(graph: &Graph, frame: &Frame) -> Self {
        let rides = graph.rides().iter().filter_map(|ride| {
            Some(Ride { step: frame.reduced(ride.step)?, most: ride.most.unwrap_or(u64::MAX) })
        });
        Self(rides.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes every ride from the squares of a patch.
    #[inline(always)]
    pub fn take(&self, patch: Patch, course: &mut Course, progress: &Progress) -> Result<()> {
        let frame = course.frame;
        for ride in &self.0 {
            let (mut riders, mut gone) = (patch, Shift::new(0, 0));
            for steps in 1..=ride.most {
                gone = frame.wrapped(gone + ride.step);
                riders.bits =
                    if frame.wraps { course.wrap(riders, gone) } else { course.land(riders, gone) };
                if !riders.bits.any() {
                    break;
                }
                if steps % UNCHECKED_STEPS == 0 {
                    progress.check()?;
                }
            }
        }
        Ok(())
    }
}

impl Course<'_> {
    /// Lands the riders `gone` from their starts, and returns those that found a new square.
    #[inline(always)]
    fn land(&mut self, Patch { tile, bits }: Patch, gone: Shift) -> Tile {
        let offset = self.frame.offset(gone);
        let landed =
            bits & self.open.shifted(tile, &[offset]) & !self.seen.shifted(tile, &[offset]);
        let turned = Tile::from_fn(|i| landed.0[i].rotate_left(offset.shift));
        for (words, columns) in [(offset.near, offset.high), (offset.far, !offset.high)] {
            let bits = Tile::from_fn(|i| turned.0[i] & columns);
            if bits.any() {
                let start = window_start(tile, words);
                self.ridden.add_window(start, bits);
                self.candidates.add(start / WORDS);
                self.candidates.add(start.div_ceil(WORDS));
            }
        }
        landed
    }

    /// The same on a board that wraps, where some riders have gone once more round than others.
    #[inline(always)]
    fn wrap(&mut self, riders: Patch, gone: Shift) -> Tile {
        let (frame, mut landed) = (self.frame, Tile::EMPTY);
        let rows = Tile::from_fn(|word| frame.word_start(riders.tile, word as u32).y);
        for turn_y in [Some(0), frame.rings().y].into_iter().flatten() {
            for turn_x in [Some(0), frame.rings().x].into_iter().flatten() {
                let gone = gone - Shift::new(turn_x, turn_y);
                if frame.fits(gone) {
                    // So long a shift would pass a strip's spare words, and land in the next.
                    let stays = |row: u32| row.wrapping_add(gone.y as u32) < frame.size.y as u32;
                    let bits =
                        Tile::from_fn(|i| if stays(rows.0[i]) { riders.bits.0[i] } else { 0 });
                    landed = landed | self.land(Patch { bits, ..riders }, gone);
                }
            }
        }
        landed
    }
}
