//! Plays a claim's moves from its start, and finds the first that is not legal.
//!
//! Everything is played as runs, and a run is never walked: each of its moves starts from an
//! arithmetic progression of squares, which the graph tests as a whole.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::Listing;
use crate::big::{AnyPiece, Piece, Solver, Square};
use crate::board::FAR;
use crate::graph::Starts;
use crate::math::int::round_ring;
use crate::square::{Point, sum};
use crate::{Board, Error, Result, Run};

/// Off the empty plane, a route may stray up to 2^this, which leaves room for sums in `i128`.
const FARTHEST_BITS: u64 = 122;

/// A listing is put into the board's coordinates so many moves at a time, to save memory.
const WINDOW: usize = 4096;

/// A move that is not legal.
pub struct Fault {
    /// Counted from 1.
    pub number: BigInt,
    pub reason: String,
}

/// A piece on its way along a route.
pub struct Walker<'a> {
    pub solver: &'a Solver,
    /// Whether messages write squares as chess names.
    pub uses_names: bool,
    pub here: Square,
    pub played: BigInt,
}

impl Walker<'_> {
    /// Plays these runs, up to the first fault.
    pub fn play_all(&mut self, runs: &[Run<BigInt>]) -> Result<Option<Fault>> {
        let runs = runs.iter().filter(|run| run.repeat.is_positive());
        runs.map(|run| self.play(run)).find_map(Result::transpose).transpose()
    }

    /// Moves along a listing that begins here, up to the first fault. A stretch that the graph can
    /// vouch for in machine integers is skipped, and any other move is played as a run of its own.
    pub fn follow(&mut self, listing: &Listing) -> Result<Option<Fault>> {
        let (board, moves) = (self.solver.board(), listing.len() - 1);
        let square = |index| listing.place(index).unchecked_on(board);
        for first in (0..moves).step_by(WINDOW) {
            let last = moves.min(first + WINDOW);
            let (pairs, mut index) = (listing.pairs_on(board, first..last + 1), first);
            while index < last {
                if let Ok(small) = self.solver.small() {
                    index +=
                        small.graph().legal_moves(&pairs[index - first..], small.cancellation())?;
                }
                (self.here, self.played) = (square(index)?, index.into());
                if index < last
                    && let Some(fault) = self.move_to(&square(index + 1)?)?
                {
                    return Ok(Some(fault));
                }
                index += 1;
            }
        }
        Ok(None)
    }

    fn move_to(&mut self, next: &Square) -> Result<Option<Fault>> {
        let Some(step) = self.step_to(next)? else {
            let (here, next) = (self.spell(&self.here), self.spell(next));
            let reason = format!("no move leads from {here} to {next}");
            return Ok(Some(Fault { number: &self.played + 1, reason }));
        };
        self.play(&Run { repeat: BigInt::one(), moves: vec![step] })
    }

    /// The step that leads to `next`. Round a wrapping edge several may, and a legal one is chosen.
    fn step_to(&self, next: &Square) -> Result<Option<Square>> {
        if self.solver.board().is_flat() || self.here == *next {
            return Ok(Some(next.clone() - self.here.clone()));
        }
        let Some((from, to)) = point(&self.here).zip(point(next)) else { return Ok(None) };
        let small = self.solver.small()?;
        let step = small.graph().move_between(from, to, small.cancellation())?;
        let step = step.map(|step| step.map(BigInt::from));
        Ok(step.filter(|step| self.landing(&self.here, step) == *next))
    }

    fn play(&mut self, run: &Run<BigInt>) -> Result<Option<Fault>> {
        let stride = sum(&run.moves);
        let leaves_at_once = self.is_past_an_edge(&self.landing(&self.here, &stride));
        // Once one move fails in some turn, the later moves matter only in the turns before it.
        let mut turns = if leaves_at_once { BigInt::one() } else { run.repeat.clone() };
        let (mut from, mut fault) = (self.here.clone(), None);
        for (index, step) in run.moves.iter().enumerate() {
            if let Some(turn) = self.first_illegal(&from, step, &stride, &turns)? {
                let square = self.landing(&from, &(stride.clone() * turn.clone()));
                let number = &self.played + &turn * run.moves.len() + index + 1;
                fault = Some(Fault { number, reason: self.complaint(&square, step) });
                turns = turn;
            }
            if turns.is_zero() {
                break;
            }
            from = self.landing(&from, step);
        }
        self.played += &run.repeat * run.moves.len();
        self.here = self.landing(&self.here, &(stride * run.repeat.clone()));
        Ok(fault)
    }

    /// The first of so many turns, each `stride` further on, in which `step` is not legal.
    fn first_illegal(
        &self,
        from: &Square,
        step: &Square,
        stride: &Square,
        turns: &BigInt,
    ) -> Result<Option<BigInt>> {
        let landing = self.landing(from, step);
        if !self.has_step(step) || landing == *from || self.is_past_an_edge(&landing) {
            return Ok(Some(BigInt::ZERO));
        } else if self.solver.board().is_empty_plane() {
            return Ok(None);
        }
        let too_far = || Error::TooLarge("this route strays too far to be checked".into());
        // The first turn is the same however far the later ones lie.
        let stride = point(stride).or_else(|| turns.is_one().then(Point::default));
        let (first, stride) = point(from).zip(stride).ok_or_else(too_far)?;
        // Turns past `most` would leave the range of `i128`, unless the board stops them first.
        let rings = self.solver.board().rings();
        let drift = Point::new(rings.x.map_or(stride.x, |_| 0), rings.y.map_or(stride.y, |_| 0));
        let most = (1 << FARTHEST_BITS) / drift.length().max(1);
        let count = i128::try_from(turns).map_or(most, |turns| turns.min(most));
        let (small, step) = (self.solver.small()?, point(step).ok_or_else(too_far)?);
        let starts = Starts { first, stride, count };
        match small.graph().first_illegal(starts, step, small.cancellation())? {
            // With no drift, the squares come round again within the board's area of turns.
            None if *turns > count.into() && drift.length() > 0 => Err(too_far()),
            turn => Ok(turn.map(BigInt::from)),
        }
    }

    /// Whether a square, however far out, is beyond an edge.
    fn is_past_an_edge(&self, square: &Square) -> bool {
        let near = |z: &BigInt| {
            let z = i128::try_from(z).unwrap_or(if z.is_negative() { -FAR } else { FAR });
            z.clamp(-FAR, FAR)
        };
        !self.solver.board().bounds().contains(Point::new(near(&square.x), near(&square.y)))
    }

    /// Whether the piece has this move at all, wherever it may stand.
    fn has_step(&self, step: &Square) -> bool {
        if let AnyPiece::Giant(piece) = self.solver.any_piece() {
            return Piece::new(step.x.clone(), step.y.clone()).as_ref() == Ok(piece);
        }
        self.solver.small().is_ok_and(|small| match point(step) {
            Some(step) => small.graph().has_step(step),
            None => small.graph().rides().iter().any(|ride| {
                let repeats = step.x.abs().max(step.y.abs()) / ride.step.length();
                ride.most.is_none() && ride.step.map(BigInt::from) * repeats == *step
            }),
        })
    }

    /// Why an illegal move is so.
    fn complaint(&self, from: &Square, step: &Square) -> String {
        let (board, landing) = (self.solver.board(), self.landing(from, step));
        let cause = match point(&landing) {
            _ if landing == *from => "does not leave its square",
            _ if !self.has_step(step) => "is no move of this piece",
            Some(square) if board.is_open(square) => "passes a blocked square",
            Some(square) if board.bounds().contains(square) => "lands on a blocked square",
            _ => "leaves the board",
        };
        format!("the move from {} to {} {cause}", self.spell(from), self.spell(&landing))
    }

    pub fn spell(&self, square: &Square) -> String {
        let name = self.solver.board().name(square).filter(|_| self.uses_names);
        name.unwrap_or_else(|| square.to_string())
    }

    fn landing(&self, from: &Square, step: &Square) -> Square {
        wrapped(self.solver.board(), from.clone() + step.clone())
    }
}

/// The square, brought back onto the board along the sides that wrap.
pub fn wrapped(board: &Board, Square { x, y }: Square) -> Square {
    let round = |z: BigInt, ring: Option<i128>| match ring {
        Some(ring) => round_ring(z, board.base().into(), ring.into()),
        None => z,
    };
    Square::new(round(x, board.rings().x), round(y, board.rings().y))
}

fn point(square: &Square) -> Option<Point> {
    square.try_map(|z| i128::try_from(z).ok().filter(|_| z.bits() <= FARTHEST_BITS))
}
