//! The verdict on a claim: is it legal, does it join the right ends, and is it as short as can be?

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use rustc_hash::FxHashSet;

use super::Claim;
use super::walker::{Fault, Walker, wrapped};
use crate::answer::in_words;
use crate::big::{Solver, Square};
use crate::error::refuse;
use crate::square::sum;
use crate::{Check, Error, Result, Unreachable, Verdict};

/// A claim, and the question that it must answer.
pub struct Judge<'a> {
    pub solver: &'a Solver,
    pub claim: &'a Claim<'a>,
    /// At least one.
    pub starts: &'a [Square],
    /// With none, the route may end anywhere.
    pub targets: &'a [Square],
    /// Whether reasons write squares as chess names.
    pub uses_names: bool,
}

impl Judge<'_> {
    /// `first` is the claim's own first square, if it tells one.
    pub fn verdict(&self, first: Option<Square>) -> Result<Check> {
        if matches!(self.claim, Claim::NoRoute) {
            return Ok(match self.distance(self.starts, self.targets)? {
                Ok(least) => Check::illegal(format!("there is a route of {}", in_words(&least))),
                Err(why) => Check::new(Verdict::Shortest, format!("there is no route: {why}")),
            });
        }
        let Some(first) = first else { return self.verdict_on_bare_moves() };
        let mut walker = self.walker(&first);
        if !self.starts.contains(&first) {
            let (first, starts) = (walker.spell(&first), describe(&walker, "start", self.starts));
            return Ok(Check::illegal(format!("the route begins on {first}, not on {starts}")));
        }
        let fault = match self.claim {
            Claim::Squares(listing) if !listing.is_empty() => walker.follow(listing)?,
            Claim::Runs(runs) => walker.play_all(runs)?,
            _ => None,
        };
        // An illegal route needs no distance, so it is judged even where that is past a limit.
        match fault.or_else(|| self.wrong_end(&walker)) {
            Some(Fault { number, reason }) => {
                Ok(Check { fault: Some(number).filter(|n| !n.is_zero()), ..Check::illegal(reason) })
            }
            None => self.verdict_on_legal(&first, &walker),
        }
    }

    /// Runs do not tell their start, so they are tried from each start that would take them to a
    /// target. They have one length, so the first that is legal settles the verdict.
    fn verdict_on_bare_moves(&self) -> Result<Check> {
        let mut way = Square::default();
        if let Claim::Runs(runs) = self.claim {
            way = runs.iter().fold(way, |way, run| way + sum(&run.moves) * run.repeat.clone());
        }
        let targets: FxHashSet<_> = self.targets.iter().collect();
        let arrives = |start: &&Square| {
            targets.contains(&wrapped(self.solver.board(), (*start).clone() + way.clone()))
        };
        let mut first_illegal = None;
        for start in self.starts.iter().filter(arrives) {
            match self.verdict(Some(start.clone()))? {
                check if check.verdict == Verdict::Illegal => {
                    _ = first_illegal.get_or_insert(check)
                }
                legal => return Ok(legal),
            }
        }
        first_illegal.map_or_else(|| self.verdict(Some(self.starts[0].clone())), Ok)
    }

    fn walker(&self, start: &Square) -> Walker<'_> {
        let Self { solver, uses_names, .. } = *self;
        Walker { solver, uses_names, here: start.clone(), played: BigInt::ZERO }
    }

    /// Blames the last move if the walker has stopped on no target.
    fn wrong_end(&self, walker: &Walker) -> Option<Fault> {
        if self.targets.is_empty() || self.targets.contains(&walker.here) {
            return None;
        }
        let (end, targets) = (walker.spell(&walker.here), describe(walker, "target", self.targets));
        let reason = if walker.played.is_zero() {
            "the route is empty, or has no move".into()
        } else {
            format!("the route ends on {end}, not on {targets}")
        };
        Some(Fault { number: walker.played.clone(), reason })
    }

    /// `walker` has followed the whole route, from `first` to a target.
    fn verdict_on_legal(&self, first: &Square, walker: &Walker) -> Result<Check> {
        let own_end = std::slice::from_ref(&walker.here);
        let targets = if self.targets.is_empty() { own_end } else { self.targets };
        let length = in_words(&walker.played);
        match self.distance(self.starts, targets)? {
            Ok(least) if least == walker.played => Ok(Check::new(Verdict::Shortest, length)),
            Ok(least) if least < walker.played => Ok(Check {
                verdict: Verdict::Longer,
                reason: format!("the route has {length}, and a shortest one has {least}"),
                fault: match self.first_late_move(first, targets, &least) {
                    // The verdict stands even if a distance on the way is past a limit.
                    Err(Error::TooLarge(_)) => None,
                    late => late?,
                },
            }),
            _ => refuse!(Internal, "a legal route is shorter than the distance"),
        }
    }

    /// The first move after which the targets are too far for a route of `least` moves, found by
    /// bisection. `None` if the route's start is already too far.
    fn first_late_move(
        &self,
        first: &Square,
        targets: &[Square],
        least: &BigInt,
    ) -> Result<Option<BigInt>> {
        let is_in_time = |played: &BigInt| -> Result<bool> {
            let square = self.square_after(first, played)?;
            Ok(self.distance(&[square], targets)? == Ok(least - played))
        };
        let (mut in_time, mut late) = (BigInt::ZERO, least + 1);
        if self.starts.len() > 1 && !is_in_time(&in_time)? {
            return Ok(None);
        }
        while &in_time + 1 < late {
            let middle: BigInt = (&in_time + &late) / 2;
            if is_in_time(&middle)? { in_time = middle } else { late = middle }
        }
        Ok(Some(late))
    }

    /// Where a legal route from `first` stands after so many of its moves.
    fn square_after(&self, first: &Square, played: &BigInt) -> Result<Square> {
        let board = self.solver.board();
        match self.claim {
            Claim::Squares(listing) => {
                listing.place(usize::try_from(played).unwrap_or(0)).unchecked_on(board)
            }
            Claim::Runs(runs) => {
                let mut here = first.clone();
                let mut left = played.clone();
                for run in
                    runs.iter().filter(|run| run.repeat.is_positive() && !run.moves.is_empty())
                {
                    let taken = left.clone().min(&run.repeat * run.moves.len());
                    let (turns, rest) = taken.div_rem(&run.moves.len().into());
                    let rest = &run.moves[..usize::try_from(rest).unwrap_or(0)];
                    here = here + sum(&run.moves) * turns + sum(rest);
                    left -= taken;
                }
                Ok(wrapped(board, here))
            }
            Claim::NoRoute | Claim::Unreadable(_) => Ok(first.clone()),
        }
    }

    fn distance(
        &self,
        starts: &[Square],
        targets: &[Square],
    ) -> Result<Result<BigInt, Unreachable>> {
        Ok(match (starts, targets) {
            ([start], [target]) => self.solver.answer(start, target)?.distance,
            _ => {
                self.solver.nearest(starts, targets)?.distance.map(|route| route.distance().clone())
            }
        })
    }
}

/// "the start a1", or "any of the 3 starts".
fn describe(walker: &Walker, role: &str, ends: &[Square]) -> String {
    match ends {
        [end] => format!("the {role} {}", walker.spell(end)),
        _ => format!("any of the {} {role}s", ends.len()),
    }
}
