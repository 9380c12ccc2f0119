//! Counts on the empty plane, where every order of a shortest route's moves is a route.
//!
//! So the count is a sum of multinomial coefficients, one for each *mix* of moves.

use num_bigint::BigUint;

use super::check_moves;
use crate::error::refuse;
use crate::math::multinomial::Multinomials;
use crate::square::Point;
use crate::{Result, Solver, limits};

/// The partial mixes that may be tried. Past that, counting by layers is the better way.
const MOST_TRIALS: u64 = 200_000;

/// The most for the mixes times the moves, with which the time for their coefficients grows.
const MOST_FACTORS: u64 = 10_000_000_000;

/// How often a route plays each of its different moves.
type Mix = Vec<u64>;

/// A mix in which only the first few leaps have their counts.
struct Partial {
    mix: Mix,
    /// The index of the leap to count next.
    next: usize,
    /// The way that the other leaps must cover, and the moves that are left for it.
    rest: Point,
    left: u64,
}

impl Solver {
    /// `None` if too many mixes of moves make a shortest route.
    pub(super) fn count_orders(&self, way: Point, moves: u64) -> Result<Option<BigUint>> {
        check_moves(moves, limits::PLANE_COUNT_MOVES)?;
        let Some(mixes) = self.shortest_mixes(way, moves)? else { return Ok(None) };
        let (mut orders, mut sum, progress) =
            (Multinomials::default(), BigUint::ZERO, self.progress());
        progress.begin(mixes.len() as u64);
        for mix in &mixes {
            sum += orders.next(mix);
            progress.advance(1)?;
        }
        Ok(Some(sum))
    }

    /// Every mix that makes a shortest route. Mixes that follow each other mostly differ little.
    fn shortest_mixes(&self, way: Point, moves: u64) -> Result<Option<Vec<Mix>>> {
        if let Some(formula) = self.formula().leaper() {
            let Ok(mixes) = formula.plane().shortest_mixes(way) else {
                refuse!(Internal, "a square has a distance but no mix of moves");
            };
            return Ok(Some(mixes.iter().map(|mix| mix.map(|n| n as u64).to_vec()).collect()));
        }
        let Some(leaps) = self.graph().as_leaps() else { return Ok(None) };
        let may_cover = |rest: Point, left: u64| {
            self.lower_bound(Point::default(), rest).is_some_and(|least| least <= left.into())
        };
        // The two leaps that can be played most often come last: their counts need no trials.
        let most_repeats = |leap: Point| {
            let fits = |n: u64| n <= moves && may_cover(way - leap * n.into(), moves - n);
            (0..=moves.max(1).ilog2())
                .rev()
                .fold(0, |n, bit| if fits(n | 1 << bit) { n | 1 << bit } else { n })
        };
        let mut ranked: Vec<_> = leaps.into_iter().map(|leap| (most_repeats(leap), leap)).collect();
        ranked.retain(|&(repeats, _)| repeats > 0);
        ranked.sort_unstable();
        let leaps: Vec<_> = ranked.into_iter().map(|(_, leap)| leap).collect();
        let (tried, &[u, v]) = leaps.split_last_chunk().unwrap_or((&[], &[Point::default(); 2]));
        if u == v {
            return Ok(Some(vec![vec![moves]]));
        }

        let (mut mixes, mut trials) = (Vec::new(), 0);
        let mut partial = vec![Partial { mix: Mix::new(), next: 0, rest: way, left: moves }];
        while let Some(Partial { mut mix, next, rest, left }) = partial.pop() {
            trials += 1;
            if trials > MOST_TRIALS || mixes.len() as u64 * moves > MOST_FACTORS {
                return Ok(None);
            }
            let Some(&leap) = tried.get(next) else {
                // i times u and the rest times v make i·(u - v) + left·v.
                let (gap, change) = (rest - v * left.into(), u - v);
                let i = if change.x == 0 { gap.y / change.y } else { gap.x / change.x };
                if (0..=left.into()).contains(&i) && change * i == gap {
                    mix.extend([i as u64, left - i as u64]);
                    mixes.push(mix);
                }
                continue;
            };
            for n in (0..=left).take_while(|&n| may_cover(rest - leap * n.into(), left - n)) {
                let mix = mix.iter().copied().chain((n > 0).then_some(n)).collect();
                let rest = rest - leap * n.into();
                partial.push(Partial { mix, next: next + 1, rest, left: left - n });
            }
        }
        Ok(Some(mixes))
    }
}
