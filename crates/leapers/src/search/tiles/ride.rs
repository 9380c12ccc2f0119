//! Rides, a tile at a time: its squares slide along together, each until something stops it.
//!
//! A ride also stops at a square that was seen before this level, since that square's own ride
//! goes at least as far. So each square is passed at most once in each direction.

use super::bitmap::{Bitmap, COLUMNS, Patch, Tile, WORDS, window_start};
use super::frame::{Frame, Shift};
use super::frontier::Nominator;
use super::landings::Landings;
use crate::{Progress, Result, Square};

/// The steps of one ride between two looks at the progress.
const UNCHECKED_STEPS: u64 = 1 << 16;

const LAST_BIT: u32 = COLUMNS as u32 - 1;

/// What the rides of one level read and write.
pub struct Course<'a> {
    pub frame: &'a Frame,
    pub open: &'a [u32],
    pub seen: &'a [u32],
    /// The squares that they reach, and the tiles that hold them.
    pub ridden: &'a mut [u32],
    pub candidates: Nominator<'a>,
}

impl Course<'_> {
    /// Takes every ride from the squares of a patch.
    #[inline(always)]
    pub fn take(&mut self, moves: &Landings, patch: Patch, progress: &Progress) -> Result<()> {
        let frame = self.frame;
        let corners = frame.wraps.then(|| frame.word_starts(patch.tile));
        for (_, ride) in &moves.rides {
            let (mut riders, mut gone) = (patch, Shift::new(0, 0));
            for steps in 1..=ride.most {
                gone = frame.wrapped(gone + ride.step.shift);
                riders.bits = match &corners {
                    Some(corners) => self.wrap(riders, corners, gone),
                    None => self.land(riders, gone),
                };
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
    /// `corners` holds the spot of each word's first bit.
    #[inline(always)]
    fn wrap(&mut self, riders: Patch, corners: &Square<Tile>, gone: Shift) -> Tile {
        let (frame, mut landed) = (self.frame, Tile::EMPTY);
        let size = frame.size.map(|z| z as u32);
        for turn_y in [Some(0), frame.rings().y].into_iter().flatten() {
            for turn_x in [Some(0), frame.rings().x].into_iter().flatten() {
                let gone = gone - Shift::new(turn_x, turn_y);
                // Only the words that reach into the frame are moved. Any other would take time for
                // nothing, or pass a strip's spare words and land in the next.
                let stays = |word: usize| {
                    let last = corners.x.0[word].wrapping_add(gone.x as u32).wrapping_add(LAST_BIT);
                    let row = corners.y.0[word].wrapping_add(gone.y as u32);
                    (last < size.x + LAST_BIT) & (row < size.y)
                };
                let bits = Tile::from_fn(|i| if stays(i) { riders.bits.0[i] } else { 0 });
                if frame.fits(gone) && bits.any() {
                    landed = landed | self.land(Patch { bits, ..riders }, gone);
                }
            }
        }
        landed
    }
}
