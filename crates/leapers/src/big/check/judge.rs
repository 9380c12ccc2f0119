//! Follows a claim from its start, and compares its length with the distance.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Claim, Listing};
use crate::answer::in_words;
use crate::big::{AnyPiece, Piece, Solver, Square};
use crate::board::FAR;
use crate::error::refuse;
use crate::graph::Starts;
use crate::math::int::round_ring;
use crate::notation::Place;
use crate::square::{Point, sum};
use crate::{Check, Error, Result, Run, Verdict};

/// Off the empty plane, a route may stray up to 2^this, which leaves room for sums in `i128`.
const FARTHEST_BITS: u64 = 122;

fn shortest(reason: String) -> Check {
    Check { verdict: Verdict::Shortest, reason, fault: None }
}

pub fn illegal(fault: Option<BigInt>, reason: String) -> Check {
    Check { verdict: Verdict::Illegal, reason, fault }
}

/// The number of moves and the last square, or the first fault.
type Walked = std::result::Result<(BigInt, Square), Check>;

pub struct Judge<'a> {
    pub solver: &'a Solver,
    pub claim: &'a Claim<'a>,
    pub from: Square,
    /// Whether the reason writes squares as chess names.
    pub names: bool,
}

impl Judge<'_> {
    /// `first` is the claim's own first square. Without a target, the route may end anywhere.
    pub fn verdict(&self, first: Option<&Place>, target: Option<Square>) -> Result<Check> {
        let (length, end) = match self.walk(first) {
            Ok(Ok(walked)) => walked,
            Ok(Err(fault)) => return Ok(fault),
            // A letter of the claim is not on this board.
            Err(Error::Invalid(reason)) => return Ok(illegal(None, reason)),
            Err(error) => return Err(error),
        };
        let to = target.as_ref().unwrap_or(&end);
        // An illegal route needs no distance, so it is judged even where that is past a limit.
        let distance = || self.solver.answer(&self.from, to).map(|answer| answer.distance);
        if matches!(self.claim, Claim::NoRoute) {
            return Ok(match distance()? {
                Ok(least) => illegal(None, format!("there is a route of {}", in_words(&least))),
                Err(why) => shortest(format!("there is no route: {why}")),
            });
        } else if end != *to && length.is_zero() {
            return Ok(illegal(None, "the route is empty, or has no move".into()));
        } else if end != *to {
            let (end, to) = (self.spell(&end), self.spell(to));
            let reason = format!("the route ends on {end}, not on the target {to}");
            return Ok(illegal(Some(length), reason));
        }
        match distance()? {
            Ok(least) if least == length => Ok(shortest(in_words(&length))),
            Ok(least) if least < length => Ok(Check {
                verdict: Verdict::Longer,
                reason: format!(
                    "the route has {}, and a shortest one has {least}",
                    in_words(&length)
                ),
                fault: self.first_waste(to, &least)?,
            }),
            _ => refuse!(Internal, "a legal route is shorter than the distance"),
        }
    }

    fn spell(&self, square: &Square) -> String {
        let name = self.solver.board().name(square).filter(|_| self.names);
        name.unwrap_or_else(|| square.to_string())
    }

    fn walk(&self, first: Option<&Place>) -> Result<Walked> {
        let first = first.map(|first| first.unchecked_on(self.solver.board())).transpose()?;
        if let Some(first) = first.filter(|first| *first != self.from) {
            let (first, from) = (self.spell(&first), self.spell(&self.from));
            let reason = format!("the route begins on {first}, not on the start {from}");
            return Ok(Err(illegal(None, reason)));
        }
        match self.claim {
            Claim::Squares(listing) if !listing.is_empty() => self.walk_squares(listing),
            Claim::Runs(runs) => self.walk_runs(runs),
            _ => self.walk_runs(&[]),
        }
    }

    /// Big integers come in only for a move that machine integers do not show to be legal.
    fn walk_squares(&self, listing: &Listing) -> Result<Walked> {
        let board = self.solver.board();
        let (pairs, mut played) = (listing.pairs_on(board)?, 0);
        let square = |index| listing.place(index).unchecked_on(board);
        loop {
            if let Ok(small) = self.solver.small() {
                played += small.graph().legal_moves(&pairs[played..], small.cancellation())?;
            }
            let here = square(played)?;
            if played + 1 == pairs.len() {
                return Ok(Ok((played.into(), here)));
            }
            played += 1;
            if let Some(reason) = self.fault_between(&here, &square(played)?)? {
                return Ok(Err(illegal(Some(played.into()), reason)));
            }
        }
    }

    /// Why no legal move joins two squares, if none does.
    fn fault_between(&self, here: &Square, next: &Square) -> Result<Option<String>> {
        let mut step = next.clone() - here.clone();
        if !self.solver.board().is_flat() && here != next {
            let small = self.solver.small()?;
            let ends = point(here).zip(point(next));
            let joining =
                ends.map(|(from, to)| small.graph().move_between(from, to, small.cancellation()));
            let lands = |step: &Square| self.wrapped(here.clone() + step.clone()) == *next;
            let joining = joining.transpose()?.flatten().map(|step| step.map(BigInt::from));
            let Some(joining) = joining.filter(lands) else {
                let (here, next) = (self.spell(here), self.spell(next));
                return Ok(Some(format!("no move leads from {here} to {next}")));
            };
            step = joining;
        }
        let turn = self.first_illegal(here, &step, &Square::default(), &1.into())?;
        Ok(turn.map(|_| self.complaint(here, &step)))
    }

    fn walk_runs(&self, runs: &[Run<BigInt>]) -> Result<Walked> {
        let (mut played, mut start) = (BigInt::ZERO, self.from.clone());
        for run in runs.iter().filter(|run| run.repeat.is_positive()) {
            // Each move need be followed only up to the turn in which an earlier one has failed.
            let (net, mut here) = (sum(&run.moves), start.clone());
            let (mut turns, mut fault) = (run.repeat.clone(), None);
            if self.is_past_an_edge(&self.wrapped(start.clone() + net.clone())) {
                turns = BigInt::one();
            }
            for (index, step) in run.moves.iter().enumerate() {
                if let Some(turn) = self.first_illegal(&here, step, &net, &turns)? {
                    let square = self.wrapped(here.clone() + net.clone() * turn.clone());
                    let number = &played + &turn * run.moves.len() + index + 1;
                    (turns, fault) =
                        (turn, Some(illegal(Some(number), self.complaint(&square, step))));
                }
                if turns.is_zero() {
                    break;
                }
                here = self.wrapped(here + step.clone());
            }
            if let Some(fault) = fault {
                return Ok(Err(fault));
            }
            played += &run.repeat * run.moves.len();
            start = self.wrapped(start + net * run.repeat.clone());
        }
        Ok(Ok((played, start)))
    }

    /// The first of so many turns, each `net` further on, in which `step` is not legal.
    fn first_illegal(
        &self,
        here: &Square,
        step: &Square,
        net: &Square,
        turns: &BigInt,
    ) -> Result<Option<BigInt>> {
        if !self.has_step(step) || self.wrapped(here.clone() + step.clone()) == *here {
            return Ok(Some(BigInt::ZERO));
        } else if self.solver.board().is_empty_plane() {
            return Ok(None);
        } else if self.is_past_an_edge(&self.wrapped(here.clone() + step.clone())) {
            return Ok(Some(BigInt::ZERO));
        }
        let too_far = || Error::TooLarge("this route strays too far to be checked".into());
        // The first turn is the same however far the later ones lie.
        let stride = point(net).or_else(|| turns.is_one().then(Point::default));
        let (first, stride) = point(here).zip(stride).ok_or_else(too_far)?;
        // Turns past this many would leave the range of `i128`, unless the board stops them first.
        let rings = self.solver.board().rings();
        let drift = Point::new(rings.x.map_or(stride.x, |_| 0), rings.y.map_or(stride.y, |_| 0));
        let most = (1 << FARTHEST_BITS) / drift.length().max(1);
        let count = i128::try_from(turns).map_or(most, |turns| turns.min(most));
        let (small, step) = (self.solver.small()?, point(step).ok_or_else(too_far)?);
        match small.graph().first_illegal(
            Starts { first, stride, count },
            step,
            &small.progress(),
        )? {
            // With no drift, the squares come round again within the board's area of turns.
            None if *turns > count.into() && drift.length() > 0 => Err(too_far()),
            turn => Ok(turn.map(BigInt::from)),
        }
    }

    /// Whether a square, however far out, is off the board.
    fn is_past_an_edge(&self, square: &Square) -> bool {
        let near = |z: &BigInt| {
            let z = i128::try_from(z).unwrap_or(if z.is_negative() { -FAR } else { FAR });
            z.clamp(-FAR, FAR)
        };
        !self.solver.board().bounds().contains(Point::new(near(&square.x), near(&square.y)))
    }

    fn has_step(&self, step: &Square) -> bool {
        match (self.solver.any_piece(), self.solver.small()) {
            (AnyPiece::Moves(_), Ok(small)) => match point(step) {
                Some(step) => small.graph().has_step(step),
                None => small.graph().rides().iter().any(|ride| {
                    let unit = ride.step.map(BigInt::from);
                    let repeats = step.x.abs().max(step.y.abs()) / ride.step.length();
                    ride.most.is_none() && unit * repeats == *step
                }),
            },
            _ => Piece::new(step.x.clone(), step.y.clone()).as_ref() == Ok(self.solver.piece()),
        }
    }

    /// Why an illegal move is so.
    fn complaint(&self, here: &Square, step: &Square) -> String {
        let (board, landing) = (self.solver.board(), self.wrapped(here.clone() + step.clone()));
        let cause = match point(&landing) {
            _ if landing == *here => "does not leave its square",
            _ if !self.has_step(step) => "is no move of this piece",
            Some(square) if board.is_open(square) => "passes a blocked square",
            Some(square) if board.bounds().contains(square) => "lands on a blocked square",
            _ => "leaves the board",
        };
        format!("the move from {} to {} {cause}", self.spell(here), self.spell(&landing))
    }

    /// The first move of a legal route after which the target is too far for a route of `least`
    /// moves. `None` if a distance on the way is past a limit.
    fn first_waste(&self, to: &Square, least: &BigInt) -> Result<Option<BigInt>> {
        let (mut in_time, mut late) = (BigInt::ZERO, least + 1);
        while &in_time + 1 < late {
            let middle: BigInt = (&in_time + &late) / 2;
            match self.solver.answer(&self.square_after(&middle)?, to) {
                Ok(rest) if rest.distance == Ok(least - &middle) => in_time = middle,
                Ok(_) => late = middle,
                Err(Error::TooLarge(_)) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        Ok(Some(late))
    }

    /// Where a legal claim stands after so many of its moves.
    fn square_after(&self, played: &BigInt) -> Result<Square> {
        let (mut here, mut left) = (self.from.clone(), played.clone());
        match self.claim {
            Claim::NoRoute | Claim::Malformed(_) => {}
            Claim::Squares(listing) => {
                let index = usize::try_from(played).unwrap_or(0);
                here = listing.place(index).unchecked_on(self.solver.board())?;
            }
            Claim::Runs(runs) => {
                for run in
                    runs.iter().filter(|run| run.repeat.is_positive() && !run.moves.is_empty())
                {
                    let taken = left.clone().min(&run.repeat * run.moves.len());
                    let (turns, rest) = taken.div_rem(&run.moves.len().into());
                    let rest = &run.moves[..usize::try_from(rest).unwrap_or(0)];
                    (here, left) = (here + sum(&run.moves) * turns + sum(rest), left - taken);
                }
            }
        }
        Ok(self.wrapped(here))
    }

    fn wrapped(&self, Square { x, y }: Square) -> Square {
        let (rings, first) = (self.solver.board().rings(), self.solver.board().base());
        let round = |z: BigInt, ring: Option<i128>| match ring {
            Some(ring) => round_ring(z, first.into(), ring.into()),
            None => z,
        };
        Square::new(round(x, rings.x), round(y, rings.y))
    }
}

fn point(square: &Square) -> Option<Point> {
    square.try_map(|z| i128::try_from(z).ok().filter(|_| z.bits() <= FARTHEST_BITS))
}
