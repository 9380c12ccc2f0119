//! Leaps, a square at a time, as in a plain queue: for a frontier that is too sparse to pull,
//! and for leaps across a wrapping edge.

use super::bitmap::Bitmap;
use super::frame::{Frame, Shift, Spot};
use crate::Result;
use crate::graph::Graph;
use crate::pages::reserve;

#[derive(Debug)]
pub struct Steps {
    leaps: Vec<Shift>,
    lame: Vec<LameStep>,
}

#[derive(Debug)]
struct LameStep {
    step: Shift,
    path: Vec<Shift>,
}

impl Steps {
    pub fn new(graph: &Graph, frame: &Frame) -> Self {
        let mut leaps = Vec::with_capacity(graph.leaps().len());
        leaps.extend(graph.leaps().iter().filter_map(|&step| frame.reduced(step)));
        let lame = graph.lame().iter().filter_map(|lame| {
            let path = lame.path.iter().map(|&passed| frame.reduced(passed));
            Some(LameStep { step: frame.reduced(lame.step)?, path: path.collect::<Option<_>>()? })
        });
        Self { leaps, lame: lame.collect() }
    }

    /// Adds the new squares that are one leap from `starts` to both `seen` and `found`.
    #[inline(always)]
    pub fn take(
        &self,
        frame: &Frame,
        open: &[u32],
        starts: &[Spot],
        seen: &mut [u32],
        found: &mut Vec<Spot>,
    ) -> Result<()> {
        for &start in starts {
            reserve(found, self.leaps.len() + self.lame.len())?;
            let mut land = |step: Shift, path: &[Shift]| {
                let Some(spot) = frame.moved(start, step) else { return };
                let is_open = |spot| open.has(frame.place(spot));
                let is_clear = |&passed| frame.moved(start, passed).is_some_and(is_open);
                if !seen.has(frame.place(spot)) && is_open(spot) && path.iter().all(is_clear) {
                    seen.insert(frame.place(spot));
                    found.push(spot);
                }
            };
            for &step in &self.leaps {
                land(step, &[]);
            }
            for lame in &self.lame {
                land(lame.step, &lame.path);
            }
        }
        Ok(())
    }
}
