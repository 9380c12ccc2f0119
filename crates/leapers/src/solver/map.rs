//! The map of distances from one square.

use bytemuck::Pod;
use rayon::prelude::*;

use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::formula::leaper::lanes::{self, DEFERRED};
use crate::pages::Pages;
use crate::search::map;
use crate::solver::plan::{Plan, Question};
use crate::square::Point;
use crate::{Error, Map, Queries, Result, Solver, Square, View, limits};

/// Squares given to a thread at a time.
const CHUNK: usize = 4096;

/// With shorter leaps, every distance within a map's extent fits 32 bits.
const NARROW_LEAP: i64 = 1 << 26;

impl Solver {
    /// The distance from `from` to every square in view.
    ///
    /// The map covers the window if there is one, else the board. A limit on the moves cuts it
    /// down to their reach only if it would otherwise be past [`limits::MAP_SQUARES`].
    pub fn map(&self, from: impl Into<Square>, view: View) -> Result<Map> {
        let start = self.board().admit(from.into(), "start")?;
        let rect = self.extent(start, view)?;
        let narrow = self.piece().b() < NARROW_LEAP;
        let values = match self.plan(start, self.map_question(start, rect, view))? {
            Plan::Wave => {
                let most = view.moves.unwrap_or(u64::MAX);
                Values::Narrow(map::search(
                    &self.terrain()?,
                    (start, rect),
                    most,
                    &self.progress(),
                )?)
            }
            plan if narrow => Values::Narrow(self.fill(start, rect, &plan)?),
            plan => Values::Wide(self.fill(start, rect, &plan)?),
        };
        Ok(Map { board: self.board().clone(), start, rect, view, values })
    }

    fn map_question(&self, from: Point, window: Rect, view: View) -> Question {
        // The squares that a wave covers in the time of one narrow formula.
        const NARROW_COST: u64 = 32;
        let formula_cost = match self.formula().leaper() {
            Some(formula) if !formula.is_wide() => NARROW_COST,
            // From a corner the lanes run twice, so with few threads a wave is the faster.
            Some(formula) if formula.is_corner(from) && self.piece().b() <= 8 => {
                u64::from(rayon::current_num_threads() < 4)
            }
            _ => 0,
        };
        // Near squares can be 2b moves apart, so the region around a window is about 2b² wide.
        let surroundings =
            (self.piece().reduced().0.b() as u64).saturating_pow(4).saturating_mul(4);
        let wave_size = self.wave_size(self.reach(from, view.moves), from);
        Question::Map { squares: window.area(), wave_size, formula_cost, surroundings }
    }

    pub(crate) fn check_bounded(&self, view: View) -> Result<()> {
        let is_bounded =
            view.window.is_some() || view.moves.is_some() || self.board().shape().size().is_some();
        is_bounded.then_some(()).ok_or(Error::UnboundedMap)
    }

    /// The squares that a map would cover, or why there can be no such map.
    pub(crate) fn extent(&self, start: Point, view: View) -> Result<Rect> {
        let bounds = self.board().bounds();
        self.check_bounded(view)?;
        let mut rect =
            view.window.map_or(bounds, |radius| Rect::of(start).grown(radius.into(), bounds));
        if rect.area() > limits::MAP_SQUARES {
            rect = self.reach(start, view.moves).grown(0, rect);
        }
        if rect.area() > limits::MAP_SQUARES {
            let radius = (limits::MAP_SQUARES.isqrt() - 1) / 2;
            refuse!(
                TooLarge,
                "a map has at most {} squares; a window of {radius} would fit",
                limits::MAP_SQUARES
            );
        }
        Ok(rect)
    }

    /// Each square's distance plus one, or 0, found without a search of the whole.
    fn fill<T>(&self, start: Point, rect: Rect, plan: &Plan) -> Result<Pages<T>>
    where
        T: TryFrom<i64> + Pod + Default + Send,
    {
        let progress = self.progress();
        progress.begin(rect.area());
        // A map lies within its own size of a square that is within the limit on values.
        let [from, min, max] = [start, rect.min, rect.max].map(|p| [p.x as i64, p.y as i64]);
        let (pieces, shapes) = (&[[self.piece().a(), self.piece().b()]], &[self.board().shape()]);
        let fill_chunk = |(number, values): (usize, &mut [T])| {
            let (mut targets, width) = (Vec::with_capacity(values.len()), rect.width() as usize);
            while targets.len() < values.len() {
                let index = number * CHUNK + targets.len();
                let (x, y) = (min[0] + (index % width) as i64, min[1] + (index / width) as i64);
                targets.extend((x..max[0] + 1).take(values.len() - targets.len()).map(|x| [x, y]));
            }
            let mut distances = vec![DEFERRED; values.len()];
            let queries = Queries { pieces, shapes, starts: &[from], targets: &targets };
            if *plan != Plan::Formula
                || self.formula().leaper().is_none()
                || lanes::distances(queries, self.board().base(), &mut distances)
            {
                for (distance, &to) in
                    distances.iter_mut().zip(&targets).filter(|(d, _)| **d == DEFERRED)
                {
                    progress.check()?;
                    let to = Square::from(to).map(i128::from);
                    *distance = if self.board().is_blocked(to) {
                        -1
                    } else {
                        self.find((start, to), false)?.number()?
                    };
                }
            }
            let mut fits = true;
            for (value, distance) in values.iter_mut().zip(distances) {
                let stored = T::try_from(distance + 1);
                fits &= stored.is_ok();
                *value = stored.unwrap_or_default();
            }
            if !fits {
                refuse!(TooLarge, "a distance in this map is too large to store");
            }
            progress.advance(values.len() as u64)
        };
        let mut values = Pages::new(rect.area() as usize)?;
        values.par_chunks_mut(CHUNK).enumerate().with_min_len(16).try_for_each(fill_chunk)?;
        Ok(values)
    }
}
