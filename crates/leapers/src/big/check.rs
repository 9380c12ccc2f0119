//! A contest's checker: is this route legal, and is it a shortest one?

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::{AnyPiece, Solver, Square};
use crate::answer::in_words;
use crate::error::refuse;
use crate::graph::Starts;
use crate::math::int::round_ring;
use crate::notation::Place;
use crate::square::{Point, sum};
use crate::{Check, Error, Result, Run, Verdict};

/// Off the empty plane, a route may stray up to 2^this, which leaves room for sums in `i128`.
const FARTHEST_BITS: u64 = 122;

/// What someone says is a shortest route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// That there is none.
    NoRoute,
    /// Its squares, both ends included.
    Squares(Vec<Place>),
    /// Its moves, in compact form.
    Runs(Vec<Run<BigInt>>),
}

impl Solver {
    /// Judges a claim. A compact route is checked without walking it, whatever its length.
    ///
    /// ```
    /// use leapers::big::{self, Claim};
    /// use leapers::{Shape, Verdict};
    ///
    /// let knight = big::Solver::new("knight".parse()?, Shape::CHESS);
    /// let claim = Claim::read("a1 b3 d4 c2".as_bytes())?;
    /// let check = knight.check(&big::square(1, 1), &big::square(3, 2), &claim)?;
    /// assert_eq!((check.verdict, check.fault), (Verdict::Longer, Some(1.into())));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn check(&self, from: &Square, to: &Square, claim: &Claim) -> Result<Check> {
        let distance = self.answer(from, to).map(|answer| answer.distance);
        // An illegal route needs no distance, so it is judged even where that is past a limit.
        if let Err(error @ (Error::Invalid(_) | Error::Cancelled)) = distance {
            return Err(error);
        }
        let places = if let Claim::Squares(places) = claim { &places[..] } else { &[] };
        let squares =
            places.iter().map(|place| place.unchecked_on(self.board())).collect::<Result<_>>()?;
        let judge =
            Judge { solver: self, from, to, squares, names: places.iter().any(Place::is_name) };
        let walk = match claim {
            Claim::NoRoute => {
                return Ok(match distance? {
                    Ok(least) => illegal(None, format!("there is a route of {}", in_words(&least))),
                    Err(why) => shortest(format!("there is no route: {why}")),
                });
            }
            Claim::Squares(_) => judge.walk_squares()?,
            Claim::Runs(runs) => judge.walk_runs(runs)?,
        };
        let (length, end) = match walk {
            Ok(walked) => walked,
            Err(fault) => return Ok(fault),
        };
        if end != *to && length.is_zero() {
            return Ok(illegal(None, "the route is empty, or has no move".into()));
        } else if end != *to {
            let (end, to) = (judge.spell(&end), judge.spell(to));
            return Ok(illegal(
                Some(length),
                format!("the route ends on {end}, not on the target {to}"),
            ));
        }
        match distance? {
            Ok(least) if least == length => Ok(shortest(in_words(&length))),
            Ok(least) if least < length => Ok(Check {
                verdict: Verdict::Longer,
                reason: format!(
                    "the route has {}, and a shortest one has {least}",
                    in_words(&length)
                ),
                fault: judge.first_waste(claim, &least)?,
            }),
            _ => refuse!(Internal, "a legal route is shorter than the distance"),
        }
    }
}

fn shortest(reason: String) -> Check {
    Check { verdict: Verdict::Shortest, reason, fault: None }
}

fn illegal(fault: Option<BigInt>, reason: String) -> Check {
    Check { verdict: Verdict::Illegal, reason, fault }
}

/// The number of moves and the last square, or the first fault.
type Walked = std::result::Result<(BigInt, Square), Check>;

struct Judge<'a> {
    solver: &'a Solver,
    from: &'a Square,
    to: &'a Square,
    /// The claim's squares, if it lists them.
    squares: Vec<Square>,
    /// Whether it writes them as chess names.
    names: bool,
}

impl Judge<'_> {
    fn spell(&self, square: &Square) -> String {
        self.solver
            .board()
            .name(square)
            .filter(|_| self.names)
            .unwrap_or_else(|| square.to_string())
    }

    fn walk_squares(&self) -> Result<Walked> {
        let squares = &self.squares;
        let Some(first) = squares.first() else { return self.walk_runs(&[]) };
        if first != self.from {
            let reason = format!(
                "the route begins on {}, not on the start {}",
                self.spell(first),
                self.spell(self.from)
            );
            return Ok(Err(illegal(None, reason)));
        }
        for (number, pair) in (1u64..).zip(squares.windows(2)).skip(self.plainly_legal()?) {
            let (here, mut step) = (&pair[0], pair[1].clone() - pair[0].clone());
            if !self.solver.board().is_flat() {
                let small = self.solver.small()?;
                let ends = point(here).zip(point(&pair[1]));
                let joining =
                    ends.map(|(from, to)| small.graph().move_between(from, to, &small.progress()));
                let lands =
                    |step: &Point| self.wrapped(here.clone() + step.map(BigInt::from)) == pair[1];
                let Some(joining) = joining.transpose()?.flatten().filter(lands) else {
                    let reason = format!(
                        "no move leads from {} to {}",
                        self.spell(here),
                        self.spell(&pair[1])
                    );
                    return Ok(Err(illegal(Some(number.into()), reason)));
                };
                step = joining.map(BigInt::from);
            }
            if self.first_illegal(here, &step, &Square::default(), &1.into())?.is_some() {
                return Ok(Err(illegal(Some(number.into()), self.complaint(here, &step))));
            }
        }
        Ok(Ok(((squares.len() - 1).into(), squares[squares.len() - 1].clone())))
    }

    /// How many of the first moves between the listed squares machine integers show to be legal.
    fn plainly_legal(&self) -> Result<usize> {
        let (Ok(small), true) = (self.solver.small(), self.solver.board().is_flat()) else {
            return Ok(0);
        };
        let (mut points, mut legal) = (self.squares.iter().map_while(point), 0);
        let Some(mut here) = points.next() else { return Ok(0) };
        for next in points {
            if !small.graph().is_legal(here, next - here, small.cancellation())? {
                break;
            }
            (here, legal) = (next, legal + 1);
        }
        Ok(legal)
    }

    fn walk_runs(&self, runs: &[Run<BigInt>]) -> Result<Walked> {
        let (mut played, mut start) = (BigInt::ZERO, self.from.clone());
        for run in runs.iter().filter(|run| run.repeat.is_positive()) {
            // Each move need be followed only up to the turn in which an earlier one has failed.
            let (net, mut here) = (sum(&run.moves), start.clone());
            let (mut turns, mut fault) = (run.repeat.clone(), None);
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
        if !self.has_step(step) {
            return Ok(Some(BigInt::ZERO));
        } else if self.solver.board().is_empty_plane() {
            return Ok(None);
        }
        let too_far = || Error::TooLarge("this route strays too far to be checked".into());
        let (first, stride) = point(here).zip(point(net)).ok_or_else(too_far)?;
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
            _ => {
                super::Piece::new(step.x.clone(), step.y.clone()).as_ref()
                    == Ok(self.solver.piece())
            }
        }
    }

    /// Why an illegal move is so.
    fn complaint(&self, here: &Square, step: &Square) -> String {
        let (board, landing) = (self.solver.board(), self.wrapped(here.clone() + step.clone()));
        let cause = match point(&landing) {
            _ if !self.has_step(step) => "is no move of this piece",
            Some(square) if board.is_open(square) => "passes a blocked square",
            Some(square) if board.bounds().contains(square) => "lands on a blocked square",
            _ => "leaves the board",
        };
        format!("the move from {} to {} {cause}", self.spell(here), self.spell(&landing))
    }

    /// The first move of a legal route after which the target is too far for a route of `least`
    /// moves. `None` if a distance on the way is past a limit.
    fn first_waste(&self, claim: &Claim, least: &BigInt) -> Result<Option<BigInt>> {
        let (mut in_time, mut late) = (BigInt::ZERO, least + 1);
        while &in_time + 1 < late {
            let middle: BigInt = (&in_time + &late) / 2;
            match self.solver.answer(&self.square_after(claim, &middle), self.to) {
                Ok(rest) if rest.distance == Ok(least - &middle) => in_time = middle,
                Ok(_) => late = middle,
                Err(Error::TooLarge(_)) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        Ok(Some(late))
    }

    /// Where a legal claim stands after so many of its moves.
    fn square_after(&self, claim: &Claim, played: &BigInt) -> Square {
        let (mut here, mut left) = (self.from.clone(), played.clone());
        match claim {
            Claim::NoRoute => {}
            Claim::Squares(_) => {
                let square = usize::try_from(played).ok().and_then(|index| self.squares.get(index));
                here = square.cloned().unwrap_or(here);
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
        self.wrapped(here)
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
