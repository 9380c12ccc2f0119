//! Leaps, a square at a time, as in a plain queue: for a frontier that is too sparse to pull,
//! and for leaps across a wrapping edge.

use super::bitmap::{Bitmap, COLUMNS, window_start};
use super::frame::{Frame, Shift, Spot};
use super::frontier::push_if;
use crate::Result;
use crate::graph::Graph;
use crate::pages::reserve;

#[derive(Debug)]
pub struct Steps {
    /// Leaps on a flat board. One that leaves it lands on no open square, so they need no bounds.
    plain: Vec<Shift>,
    checked: Vec<Checked>,
}

/// A leap that may wrap, or be lame.
#[derive(Debug)]
struct Checked {
    step: Shift,
    path: Vec<Shift>,
}

impl Steps {
    pub fn new(graph: &Graph, frame: &Frame) -> Self {
        let (mut plain, mut checked) = (Vec::with_capacity(graph.leaps().len()), Vec::new());
        let leaps = graph.leaps().iter().filter_map(|&step| frame.reduced(step));
        if graph.board().is_flat() {
            plain.extend(leaps);
        } else {
            checked.extend(leaps.map(|step| Checked { step, path: Vec::new() }));
        }
        checked.extend(graph.lame().iter().filter_map(|lame| {
            let path = lame.path.iter().map(|&passed| frame.reduced(passed));
            Some(Checked { step: frame.reduced(lame.step)?, path: path.collect::<Option<_>>()? })
        }));
        Self { plain, checked }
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
        reserve(found, starts.len() * (self.plain.len() + self.checked.len()))?;
        // The loops keep a local list's length in a register.
        let (mut list, seen) = (std::mem::take(found), &mut seen[..open.len()]);
        let (plain, stride) = (&self.plain[..], frame.stride as isize);
        for &start in starts {
            for &step in plain {
                let Shift { x, y } = start.map(i64::from) + step;
                let word = window_start(1, (x >> COLUMNS.ilog2()) as isize * stride + y as isize);
                if word < open.len() {
                    let new = open[word] & !seen[word] & 1u32.wrapping_shl(x as u32);
                    seen[word] |= new;
                    push_if(&mut list, Spot::new(x as u32, y as u32), || new != 0);
                }
            }
        }
        for Checked { step, path } in &self.checked {
            for &start in starts {
                let Some(spot) = frame.moved(start, *step) else { continue };
                let is_open = |spot| open.has(frame.place(spot));
                let is_clear = |&passed| frame.moved(start, passed).is_some_and(is_open);
                if !seen.has(frame.place(spot)) && is_open(spot) && path.iter().all(is_clear) {
                    seen.insert(frame.place(spot));
                    list.push(spot);
                }
            }
        }
        *found = list;
        Ok(())
    }
}
