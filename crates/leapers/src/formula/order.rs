//! Puts the moves of a route in an order that keeps near the rectangle of its ends, in few runs.
//!
//! The best-aimed move is played, one at a time. Whenever the last few moves make a block that
//! heads for the target, that block is repeated for as long as it stays in the rectangle.
//! See docs/algorithms/routes.md, "Ordering the moves".

use super::number::Whole;
use crate::board::{Aim, Rect};
use crate::square::{Point, sum};
use crate::{Run, Square};

/// The most moves in a repeated block. The crab needs three to keep to a row.
const LONGEST_BLOCK: usize = 4;

/// The most moves that are chosen one at a time, and the most runs that they may make. Only long
/// leaps need more, and no order of theirs is both compact and near the rectangle.
const MOST_CHOICES: usize = 64;
const MOST_RUNS: usize = 20;

/// The same moves in a better order, on a board without edges. Each of `runs` has one move.
pub fn on_plane<T: Whole>(runs: Vec<Run<T>>) -> Vec<Run<T>> {
    if runs.len() < 2 {
        return runs;
    }
    Order::new(&runs).and_then(|order| order.finish(|_, _| true)).unwrap_or(runs)
}

/// The same for a route from `from` to `to` that must stay within `bounds`. `None` if it does not.
pub fn on_board(runs: &[Run], (from, to): (Point, Point), bounds: Rect) -> Option<Vec<Run>> {
    let runs = Order::new(runs)?.finish(|&way, step| bounds.contains(to - way + step))?;
    stays_within(&runs, from, bounds).then_some(runs)
}

/// The runs in this order or in the opposite one, if that keeps them within `bounds`.
pub fn forwards_or_backwards(mut runs: Vec<Run>, from: Point, bounds: Rect) -> Option<Vec<Run>> {
    if !stays_within(&runs, from, bounds) {
        runs.reverse();
    }
    stays_within(&runs, from, bounds).then_some(runs)
}

/// A rectangle is convex, so the first and the last turn of a run vouch for those between.
fn stays_within(runs: &[Run], from: Point, bounds: Rect) -> bool {
    let inside = |square: Point| bounds.contains(square).then_some(square);
    let after = |here: Point, Run { repeat, moves }: &Run| {
        let turn = |first| moves.iter().try_fold(first, |square, &step| inside(square + step));
        let net = turn(here)? - here;
        let along = |z: i128, step: i128| step.checked_mul(repeat - 1)?.checked_add(z);
        turn(inside(Point::new(along(here.x, net.x)?, along(here.y, net.y)?))?)
    };
    runs.iter().try_fold(from, after).is_some()
}

/// A move, and how often it is still to be played.
struct Stock<T> {
    step: Point,
    left: T,
}

/// A route that is partly in order.
struct Order<T> {
    stocks: Vec<Stock<T>>,
    /// From the square that has been reached to the target.
    way: Square<T>,
    runs: Vec<Run<T>>,
    /// The moves played since the last of `runs`.
    loose: Vec<Point>,
}

impl<T: Whole> Order<T> {
    /// `None` if the leaps are too long for an order to be found.
    fn new(runs: &[Run<T>]) -> Option<Self> {
        let often = T::from(MOST_CHOICES as i32 / 2);
        if runs.iter().filter(|run| run.repeat > often).count() > 2 {
            return None;
        }
        let mut stocks = Vec::with_capacity(runs.len());
        let mut way = Square::new(T::zero(), T::zero());
        for Run { repeat, moves } in runs {
            let step = moves[0].try_map(|z| z.to_i64().map(i128::from))?;
            stocks.push(Stock { step, left: repeat.clone() });
            let along = |sum: &T, step: i128| T::of(step).checked_mul(repeat)?.checked_add(sum);
            way = Square::new(along(&way.x, step.x)?, along(&way.y, step.y)?);
        }
        Some(Self { stocks, way, runs: Vec::new(), loose: Vec::new() })
    }

    /// `is_allowed(way, step)` says whether a move may be played with so far still to go.
    fn finish(mut self, is_allowed: impl Fn(&Square<T>, Point) -> bool) -> Option<Vec<Run<T>>> {
        let whole_way = self.way.clone();
        for _ in 0..MOST_CHOICES {
            let come = whole_way.clone() - self.way.clone();
            let aim = Aim::new(saturated(&self.way)).having_come(saturated(&come));
            let steps = self.stocks.iter().map(|stock| stock.step);
            let allowed = steps.filter(|&step| is_allowed(&self.way, step));
            let step = allowed.min_by_key(|&step| aim.miss(step))?;
            self.play(&[step], &T::one());
            self.loose.push(step);
            self.repeat_last_moves();
            if self.stocks.is_empty() {
                self.close_loose_moves();
                return Some(self.runs).filter(|runs| runs.len() <= MOST_RUNS);
            }
        }
        None
    }

    /// Makes a run of the shortest block of the last moves that can be played twice more.
    fn repeat_last_moves(&mut self) {
        let mut firsts = (0..self.loose.len()).rev().take(LONGEST_BLOCK);
        let found = firsts.find_map(|first| Some((first, self.more_turns(&self.loose[first..])?)));
        if let Some((first, turns)) = found {
            let block = self.loose.split_off(first);
            self.play(&block, &turns);
            self.close_loose_moves();
            let moves = block.into_iter().map(|step| step.map(T::of)).collect();
            self.runs.push(Run { repeat: turns + T::one(), moves });
        }
    }

    /// How often a block can be played before a move runs out or it passes the target, if that
    /// is at least twice.
    fn more_turns(&self, block: &[Point]) -> Option<T> {
        let in_stock = |step: &Point| {
            let left = &self.stocks.iter().find(|stock| stock.step == *step)?.left;
            Some((left, block.iter().filter(|&other| other == step).count() as i128))
        };
        let net = sum(block);
        let axes = [(&self.way.x, net.x), (&self.way.y, net.y)];
        // Each of these is a supply, and what one turn takes of it.
        let limits = || {
            let moving = axes.into_iter().filter(|&(_, gain)| gain != 0);
            moving.map(Some).chain(block.iter().map(in_stock))
        };
        let lasts_twice = |(supply, each): (&T, i128)| {
            if each > 0 { *supply >= T::of(2 * each) } else { *supply <= T::of(2 * each) }
        };
        if !limits().all(|limit| limit.is_some_and(lasts_twice)) {
            return None;
        }
        limits().flatten().map(|(supply, each)| supply.clone() / T::of(each)).min()
    }

    fn play(&mut self, block: &[Point], turns: &T) {
        self.way = self.way.clone() - sum(block).map(T::of) * turns.clone();
        for step in block {
            if let Some(stock) = self.stocks.iter_mut().find(|stock| stock.step == *step) {
                stock.left = stock.left.clone() - turns;
            }
        }
        self.stocks.retain(|stock| stock.left.is_positive());
    }

    fn close_loose_moves(&mut self) {
        for moves in self.loose.chunks(Run::LOOSE_MOVES) {
            let moves = moves.iter().map(|step| step.map(T::of)).collect();
            self.runs.push(Run { repeat: T::one(), moves });
        }
        self.loose.clear();
    }
}

fn saturated<T: Whole>(way: &Square<T>) -> Point {
    let narrow = |z: &T| z.to_i128().unwrap_or(if z.is_negative() { i128::MIN } else { i128::MAX });
    Point::new(narrow(&way.x), narrow(&way.y))
}
