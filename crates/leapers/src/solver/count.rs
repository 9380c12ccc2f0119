//! The number of shortest routes.

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::refuse;
use crate::math::multinomial::multinomial;
use crate::search::tiles::{Direction, Record, Tiling, Wave};
use crate::solver::plan::{Plan, Question};
use crate::square::Point;
use crate::{Result, Solver, Square, Unreachable, limits};

/// What one square of a layer costs, in bytes, apart from the digits of its count.
const SQUARE_BYTES: u64 = 256;

/// How many shortest routes join two squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The moves in each of them, or why there is none.
    pub distance: Result<u64, Unreachable>,
    /// The routes, as different sequences of squares.
    pub routes: BigUint,
}

impl Solver {
    /// Counts the shortest routes exactly.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver};
    ///
    /// let count = Solver::new(Piece::KNIGHT, Shape::CHESS).count((1, 1), (8, 8))?;
    /// assert_eq!((count.distance, count.routes), (Ok(6), 108u32.into()));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn count(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Count> {
        let (from, to) = (from.into(), to.into());
        let ends @ (start, target) = self.admit(from, to)?;
        let distance = self.answer(from, to)?.distance;
        let Ok(moves) = distance else { return Ok(Count { distance, routes: BigUint::ZERO }) };
        let (reach, formula) = (self.reach(target, Some(moves)), self.terrain()?.formula);
        let has_detour = formula.bound(start, target) != Ok(moves.into());
        let question = Question::Routes { wave_size: self.wave_size(reach, target), has_detour };
        let routes = match self.plan(start, question)? {
            Plan::Formula if self.board().is_empty_plane() => {
                self.count_orders(target - start, moves)?
            }
            Plan::Formula | Plan::Guided { .. } => {
                self.check_layers(target - start, moves)?;
                self.count_walks(ends, moves, |p, left| {
                    formula.bound(p, target).is_ok_and(|least| least <= left.into())
                })?
            }
            _ => {
                self.check_layers(target - start, moves)?;
                let (tiling, progress) =
                    (Tiling::new(self.graph(), reach, &[target])?, self.progress());
                progress.begin(tiling.area());
                let mut wave = Wave::new(&tiling, Direction::Backward, Record::Steps)?;
                wave.start(&[target])?;
                wave.run(moves, &progress, |_| true)?;
                self.count_walks(ends, moves, |p, left| wave.is_at(p, left))?
            }
        };
        Ok(Count { distance, routes })
    }

    fn count_orders(&self, way: Point, moves: u64) -> Result<BigUint> {
        check_moves(moves, limits::PLANE_COUNT_MOVES)?;
        let (mixes, progress) = (
            self.terrain()?.formula.plane().shortest_mixes(way).unwrap_or_default(),
            self.progress(),
        );
        // Mirror images have the same number of orders.
        let mut alike = FxHashMap::<[u64; 4], u64>::default();
        for mut mix in mixes.into_iter().map(|mix| mix.map(|count| count as u64)) {
            mix.sort_unstable();
            *alike.entry(mix).or_default() += 1;
        }
        progress.begin(alike.len() as u64);
        alike
            .par_iter()
            .map(|(mix, &times)| progress.advance(1).map(|()| multinomial(mix) * times))
            .sum()
    }

    /// Refuses at once most counts that would only later prove too large.
    fn check_layers(&self, way: Point, moves: u64) -> Result<()> {
        check_moves(moves, limits::COUNT_MOVES)?;
        if self.board().is_grid() {
            return Ok(());
        }
        // With w moves of the second commonest kind, the middle layer has about w squares or
        // more where the board has room, and their counts have about w bits.
        let mut kinds: Vec<_> = self
            .terrain()?
            .formula
            .plane()
            .runs(way)
            .unwrap_or_default()
            .iter()
            .map(|run| run.repeat)
            .collect();
        kinds.sort_unstable();
        let (second, bounds) = (kinds.iter().nth_back(1).map_or(0, |&w| w), self.board().bounds());
        let room = bounds.width().min(bounds.height()) / i128::from(2 * self.piece().b() + 1);
        check_work(second.min(room) as u64 * (SQUARE_BYTES + second as u64 / 8), moves)
    }

    /// Counts walks of exactly `moves` moves, layer by layer. `may_finish` must pass every square
    /// that is the given number of moves from the target; the fewer others, the faster.
    fn count_walks(
        &self,
        (start, target): (Point, Point),
        moves: u64,
        may_finish: impl Fn(Point, u64) -> bool,
    ) -> Result<BigUint> {
        let (steps, progress) = (self.piece().points(), self.progress());
        progress.begin(moves);
        let mut layer = FxHashMap::from_iter([(start, BigUint::from(1u8))]);
        for left in (0..moves).rev() {
            let mut next = FxHashMap::<Point, BigUint>::with_capacity_and_hasher(
                layer.len(),
                Default::default(),
            );
            for (square, walks) in layer {
                for p in
                    steps.iter().map(|&step| square + step).filter(|&p| self.board().is_open(p))
                {
                    if let Some(sum) = next.get_mut(&p) {
                        *sum += &walks;
                    } else if may_finish(p, left) {
                        next.insert(p, walks.clone());
                    }
                }
            }
            layer = next;
            let bytes: u64 = layer.values().map(|walks| SQUARE_BYTES + walks.bits() / 8).sum();
            check_work(bytes, moves)?;
            progress.advance(1)?;
        }
        Ok(layer.remove(&target).unwrap_or_default())
    }
}

fn check_moves(moves: u64, most: u64) -> Result<()> {
    if moves > most {
        refuse!(
            TooLarge,
            "routes of up to {most} moves can be counted on this board, and these have {moves}"
        );
    }
    Ok(())
}

fn check_work(layer_bytes: u64, moves: u64) -> Result<()> {
    if layer_bytes.saturating_mul(moves) > limits::COUNT_WORK {
        refuse!(
            TooLarge,
            "too many squares lie on these routes of {moves} moves to count them; the knight's across 6000x6000 would \
             fit, and so would these on the empty plane"
        );
    }
    Ok(())
}
