//! A piece's moves on a board: the one place that knows what a legal move is.
//!
//! A [`Graph`] sorts the moves into leaps, lame leaps and rides, and lists where they land.
//! `legal` tests given moves without walking them, and `traits` tells which shortcuts are safe.

mod legal;
mod traits;

use std::sync::OnceLock;

pub use legal::Starts;
pub use traits::Traits;

use crate::board::Rect;
use crate::error::refuse;
use crate::square::Point;
use crate::{Board, Move, Moves, Result, Run, Square, limits};

/// A board counts as a strip if it is at most so wide, and at least so many times as long.
const STRIP: i128 = 1024;

/// A lame leap or a `via` leap: one that needs free squares on its way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lame {
    pub step: Point,
    /// The squares passed, measured from the start. They lie in the rectangle of the two ends.
    pub path: Vec<Point>,
}

impl Lame {
    fn new(one: Move) -> Self {
        let wide = |square: Square| square.map(i128::from);
        Self { step: wide(one.step()), path: one.passed().into_iter().map(wide).collect() }
    }

    fn reversed(&self) -> Self {
        Self { step: -self.step, path: self.path.iter().rev().map(|&p| p - self.step).collect() }
    }
}

/// A step that is repeated in one move, until an edge or a blocked square stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ride {
    pub step: Point,
    /// The most repeats, from 2 up, if there is a limit.
    pub most: Option<u64>,
    /// The most repeats that can ever be played: `most`, or on a narrow strip as many as fit
    /// across it. A ride with a span can be treated as so many leaps.
    pub span: Option<u64>,
}

impl Ride {
    fn new(step: Point, most: Option<u64>, board: &Board) -> Self {
        let (bounds, is_flat) = (board.bounds(), board.is_flat());
        let across = |step: i128, width: i128, length: i128| {
            let is_strip = is_flat && width <= STRIP.min(length / STRIP);
            (is_strip && step != 0).then(|| ((width - 1) / step.abs()) as u64)
        };
        let fitting = across(step.x, bounds.width(), bounds.height())
            .or(across(step.y, bounds.height(), bounds.width()))
            .filter(|&repeats| repeats <= limits::VALUE as u64 / step.length() as u64);
        Self { step, most, span: most.or(fitting) }
    }
}

/// All the moves of a graph, by kind. Code that must handle every kind takes this apart with no
/// `..`, so that it does not compile once there is a new one.
#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub leaps: &'a [Point],
    pub lame: &'a [Lame],
    pub rides: &'a [Ride],
}

impl<'a> Lists<'a> {
    /// The step of each move, once.
    fn steps(self) -> impl Iterator<Item = Point> + Clone + 'a {
        let Self { leaps, lame, rides } = self;
        let is_first = |&index: &usize| index == 0 || lame[index - 1].step != lame[index].step;
        let lame = (0..lame.len()).filter(is_first).map(|index| lame[index].step);
        leaps.iter().copied().chain(lame).chain(rides.iter().map(|ride| ride.step))
    }
}

/// The squares of a board, joined by a piece's legal moves.
///
/// No two of its moves have one step, except lame leaps that pass different squares. Those stand
/// together in their list, and are one move, which is legal if any of their paths is free.
#[derive(Debug)]
pub struct Graph {
    board: Board,
    moves: Moves,
    leaps: Vec<Point>,
    lame: Vec<Lame>,
    rides: Vec<Ride>,
    traits: Traits,
    reversed: OnceLock<Box<Graph>>,
}

impl Graph {
    pub fn new(moves: Moves, board: Board) -> Self {
        let list = moves.oriented(board.rows_run_down());
        let (mut leaps, mut lame, mut rides) =
            (Vec::with_capacity(list.len()), Vec::new(), Vec::new());
        for &one in list {
            let step = one.step().map(i128::from);
            match one {
                Move::Ride { most, .. } => rides.push(Ride::new(step, most, &board)),
                Move::Leap(_) => leaps.push(step),
                Move::Lame(_) | Move::Via(_) if board.has_blocks() => lame.push(Lame::new(one)),
                // A path keeps to the rectangle of its ends, so only a blocked square can stop it.
                Move::Lame(_) | Move::Via(_) if leaps.last() != Some(&step) => leaps.push(step),
                Move::Lame(_) | Move::Via(_) => {}
            }
        }
        let traits = Traits::new(&board, Lists { leaps: &leaps, lame: &lame, rides: &rides });
        Self { board, moves, leaps, lame, rides, traits, reversed: OnceLock::new() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece as it was given. The three lists say how it moves in this graph.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    pub fn leaps(&self) -> &[Point] {
        &self.leaps
    }

    /// Empty on a board with no blocked square, where lame moves count as leaps.
    pub fn lame(&self) -> &[Lame] {
        &self.lame
    }

    pub fn rides(&self) -> &[Ride] {
        &self.rides
    }

    #[inline]
    pub fn lists(&self) -> Lists<'_> {
        // Every field is named, so that a new list cannot be forgotten here.
        let Self { leaps, lame, rides, board: _, moves: _, traits: _, reversed: _ } = self;
        Lists { leaps, lame, rides }
    }

    /// All the moves, if each is a plain leap: one that needs only a free square to land on.
    /// Code that knows no other kind of move must ask this, and stand aside if it is `None`.
    pub fn plain_leaps(&self) -> Option<&[Point]> {
        let Lists { leaps, lame, rides } = self.lists();
        (lame.is_empty() && rides.is_empty()).then_some(leaps)
    }

    pub fn traits(&self) -> Traits {
        self.traits
    }

    /// The step of every leap, lame leap and ride, once each.
    pub fn steps(&self) -> impl Iterator<Item = Point> + Clone {
        self.lists().steps()
    }

    /// The same without the rides.
    pub fn single_steps(&self) -> impl Iterator<Item = Point> {
        Lists { rides: &[], ..self.lists() }.steps()
    }

    /// The different leaps that the piece has once the blocked squares are taken away.
    /// `None` if a ride has no `span`, or they are more than a piece may have.
    pub fn as_leaps(&self) -> Option<Vec<Point>> {
        self.leaps_within(|ride| ride.span)
    }

    /// The same, leaving out the rides that have no limit.
    pub fn limited_moves(&self) -> Option<Vec<Point>> {
        self.leaps_within(|ride| ride.most.or(Some(0)))
    }

    fn leaps_within(&self, most: fn(&Ride) -> Option<u64>) -> Option<Vec<Point>> {
        let mut leaps: Vec<_> = self.single_steps().collect();
        for ride in &self.rides {
            let most = most(ride)?;
            if leaps.len() as u64 + most > limits::MOVES as u64 {
                return None;
            }
            leaps.extend((1..=most).map(|repeats| ride.step * repeats.into()));
        }
        if !self.rides.is_empty() {
            leaps.sort_unstable();
            leaps.dedup();
        }
        Some(leaps)
    }

    /// The graph with every move turned round: itself, if it is undirected.
    pub fn reversed(&self) -> &Self {
        if self.traits.undirected {
            return self;
        }
        self.reversed.get_or_init(|| {
            Box::new(Self {
                board: self.board.clone(),
                moves: self.moves.clone(),
                leaps: self.leaps.iter().map(|&step| -step).collect(),
                lame: self.lame.iter().map(Lame::reversed).collect(),
                rides: self.rides.iter().map(|ride| Ride { step: -ride.step, ..*ride }).collect(),
                traits: self.traits,
                reversed: OnceLock::new(),
            })
        })
    }

    /// The free square that `step` leads to from `from`, if there is one.
    #[inline(always)]
    pub fn landing(&self, from: Point, step: Point) -> Option<Point> {
        Some(self.board.wrapped(from + step)).filter(|&square| self.board.is_open(square))
    }

    /// The same for a lame leap, whose path must be free too.
    #[inline]
    pub fn lame_landing(&self, from: Point, lame: &Lame) -> Option<Point> {
        let is_clear = || lame.path.iter().all(|&passed| self.landing(from, passed).is_some());
        self.landing(from, lame.step).filter(|_| is_clear())
    }

    /// The free squares that let a lame leap be played from `from`, if there are such.
    pub fn free_path(&self, from: Point, step: Point) -> Option<&[Point]> {
        let mut choices = self.lame.iter().filter(|lame| lame.step == step);
        choices.find(|lame| self.lame_landing(from, lame).is_some()).map(|lame| &lame.path[..])
    }

    /// Visits where each legal move lands, with the move before wrapping. A square may come up more
    /// than once, and so may `from`. There are up to `Traits::degree` moves, so check that first.
    #[inline]
    pub fn landings(&self, from: Point, mut visit: impl FnMut(Point, Point)) {
        let Lists { leaps, lame, rides } = self.lists();
        for &step in leaps {
            if let Some(square) = self.landing(from, step) {
                visit(square, step);
            }
        }
        for choices in lame.chunk_by(|one, next| one.step == next.step) {
            if let Some(square) = choices.iter().find_map(|lame| self.lame_landing(from, lame)) {
                visit(square, choices[0].step);
            }
        }
        for ride in rides {
            let mut here = from;
            for repeats in 1..=ride.most.unwrap_or(u64::MAX) {
                // On a wrapped board a ride may come back to its start.
                let Some(next) = self.landing(here, ride.step).filter(|&next| next != from) else {
                    break;
                };
                visit(next, ride.step * repeats.into());
                here = next;
            }
        }
    }

    /// The route through these squares, each of which must be one move from the last.
    pub fn runs_through(&self, squares: impl IntoIterator<Item = Point>) -> Result<Vec<Run>> {
        let (mut squares, mut is_joined) = (squares.into_iter(), true);
        let Some(mut here) = squares.next() else { return Ok(Vec::new()) };
        let moves = squares.map_while(|next| {
            let step = self.step_between(std::mem::replace(&mut here, next), next);
            is_joined &= step.is_some();
            step
        });
        let runs = Run::pack(moves).collect();
        if !is_joined {
            refuse!(Internal, "no move joins two squares of a route");
        }
        Ok(runs)
    }

    /// The move, before wrapping, between squares that are one move apart.
    fn step_between(&self, from: Point, to: Point) -> Option<Point> {
        if self.board.is_flat() {
            return Some(to - from);
        }
        let mut shortest: Option<Point> = None;
        self.landings(from, |square, step| {
            if square == to && shortest.is_none_or(|known| step.length() < known.length()) {
                shortest = Some(step);
            }
        });
        shortest
    }

    /// A part of the board that holds all that so many moves can reach from `starts`.
    pub fn reach(&self, starts: Rect, moves: u64) -> Rect {
        let (bounds, rings) = (self.board.bounds(), self.board.rings());
        let mut rect = starts.grown(self.traits.longest.saturating_mul(moves.into()), bounds);
        if rings.x.is_some() && (rect.min.x == bounds.min.x || rect.max.x == bounds.max.x) {
            (rect.min.x, rect.max.x) = (bounds.min.x, bounds.max.x);
        }
        if rings.y.is_some() && (rect.min.y == bounds.min.y || rect.max.y == bounds.max.y) {
            (rect.min.y, rect.max.y) = (bounds.min.y, bounds.max.y);
        }
        rect
    }

    /// A lower bound on the distance, from how far one move can go.
    pub fn least_moves(&self, from: Point, to: Point) -> i128 {
        let shorter_way =
            |gap: i128, ring: Option<i128>| ring.map_or(gap, |ring| gap.min(ring - gap));
        let (gap, rings) = ((to - from).map(i128::abs), self.board.rings());
        let gap = shorter_way(gap.x, rings.x).max(shorter_way(gap.y, rings.y));
        num_integer::Integer::div_ceil(&gap, &self.traits.longest.max(1))
    }
}
