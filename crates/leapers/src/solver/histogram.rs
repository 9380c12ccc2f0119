//! How many squares lie at each distance.

use crate::board::Rect;
use crate::error::refuse;
use crate::search::sparse::SparseWave;
use crate::search::tiles::{Direction, Record, Tiling, Wave};
use crate::solver::plan::{Plan, Question};
use crate::square::Point;
use crate::{Result, Solver, Square, View, limits};

impl Solver {
    /// Each distance in view with its number of squares, nearest first.
    ///
    /// A window would cut the counts short, and is refused.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver, View};
    ///
    /// let view = View { moves: Some(3), ..View::default() };
    /// let shells = Solver::new(Piece::KNIGHT, Shape::PLANE).histogram((0, 0), view)?;
    /// assert_eq!(shells, [(0, 1), (1, 8), (2, 32), (3, 68)]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn histogram(&self, from: impl Into<Square>, view: View) -> Result<Vec<(u64, u64)>> {
        let from = from.into();
        let start = self.board().admit(from, "start")?;
        if view.window.is_some() {
            refuse!(
                Invalid,
                "a histogram takes no window, which would cut its counts short; limit the moves instead"
            );
        }
        self.check_bounded(view)?;
        let (reach, most) = (self.reach(start, view.moves), view.moves.unwrap_or(u64::MAX));
        let question = Question::Histogram { wave_size: self.wave_size(reach, start) };
        let sizes = match self.plan(start, question)? {
            Plan::Wave => self.wave_sizes(start, reach, most)?,
            Plan::Sparse => self.terrain().and_then(|_| self.ripple_sizes(start, most))?,
            _ if reach.area() > limits::MAP_SQUARES => {
                refuse!(TooLarge, "this method counts at most {} squares", limits::MAP_SQUARES)
            }
            _ => return Ok(self.map_over(vec![start], reach, view)?.histogram()),
        };
        Ok((0..)
            .zip(sizes)
            .filter(|&(distance, squares)| squares > 0 && view.shows(distance))
            .collect())
    }

    /// The sizes of a search's levels. This needs no map, so it reaches further than one.
    fn wave_sizes(&self, start: Point, reach: Rect, most: u64) -> Result<Vec<u64>> {
        let (tiling, progress) = (Tiling::new(self.graph(), reach, &[start])?, self.progress());
        progress.begin(tiling.area());
        let (mut wave, mut sizes) =
            (Wave::new(&tiling, Direction::Forward, Record::Nothing)?, Vec::new());
        wave.start(&[start])?;
        wave.run(most, &progress, |wave| {
            sizes.push(wave.size());
            true
        })?;
        Ok(sizes)
    }

    fn ripple_sizes(&self, start: Point, most: u64) -> Result<Vec<u64>> {
        let (mut ripple, progress, mut sizes) =
            (SparseWave::new(self.piece(), self.board(), start), self.progress(), vec![1]);
        while !ripple.frontier.is_empty() && sizes.len() as u64 <= most {
            progress.check()?;
            if ripple.visited() > limits::GUIDED_SQUARES {
                let b = self.piece().reduced().0.b() as u64;
                let fitting =
                    ((limits::SEARCH_SQUARES.isqrt() - 1) / 2 / b).max(sizes.len() as u64 - 1);
                refuse!(
                    TooLarge,
                    "this histogram covers too many squares; {fitting} moves would fit"
                );
            }
            ripple.advance();
            sizes.push(ripple.frontier.len() as u64);
        }
        Ok(sizes)
    }
}
