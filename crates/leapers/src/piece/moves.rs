//! Any piece: a set of leaps, lame leaps and rides.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Piece;
use crate::error::refuse;
use crate::{Result, Square, limits};

/// One way to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Move {
    /// A jump over whatever lies between.
    Leap(Square),
    /// A leap that passes straight squares first, then diagonal ones, all of which must be free.
    Lame(Square),
    /// A step repeated in one move. Every square that it lands on must be free.
    Ride {
        /// The step.
        step: Square,
        /// The most repeats, if there is a limit.
        most: Option<u64>,
    },
}

impl Move {
    /// The change in x and y; for a ride, that of one repeat.
    pub fn step(self) -> Square {
        match self {
            Self::Leap(step) | Self::Lame(step) | Self::Ride { step, .. } => step,
        }
    }

    fn upside_down(mut self) -> Self {
        let (Self::Leap(step) | Self::Lame(step) | Self::Ride { step, .. }) = &mut self;
        step.y = -step.y;
        self
    }

    /// The same move in its plainest form, or `None` if it goes nowhere.
    fn simplified(self) -> Result<Option<Self>> {
        let step = self.step();
        let length = step.x.unsigned_abs().max(step.y.unsigned_abs());
        if length > limits::VALUE as u64 {
            refuse!(TooLarge, "the move {step} is past the limit of 10^18");
        }
        Ok(match self {
            _ if length == 0 => None,
            Self::Lame(_) if length > limits::LAME_LEAP => {
                refuse!(TooLarge, "a lame leap is at most {} long, not {step}", limits::LAME_LEAP)
            }
            Self::Ride { most: Some(most), .. } if most > limits::VALUE as u64 / length => {
                refuse!(TooLarge, "{most} repeats of {step} are past the limit of 10^18")
            }
            Self::Ride { most: Some(0), .. } => None,
            Self::Ride { most: Some(1), .. } => Some(Self::Leap(step)),
            Self::Lame(_) if length == 1 => Some(Self::Leap(step)),
            _ => Some(self),
        })
    }

    /// Of two moves with one step, the one with the greater freedom can do all that the other can.
    fn freedom(self) -> u64 {
        match self {
            Self::Lame(_) => 0,
            Self::Leap(_) => 1,
            Self::Ride { most, .. } => most.unwrap_or(u64::MAX),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Leap(step) => write!(f, "{step}"),
            Self::Lame(step) => write!(f, "{step} (lame)"),
            Self::Ride { step, most: None } => write!(f, "{step} (ridden)"),
            Self::Ride { step, most: Some(most) } => {
                write!(f, "{step} (ridden up to {most} times)")
            }
        }
    }
}

/// Any piece. Cloning is cheap, and two pieces are equal if their moves are.
///
/// [`str::parse`] reads a name, `a,b`, Betza notation, a list after `only`, or a union of those
/// joined by `+`.
///
/// ```
/// use leapers::{Move, Moves, Piece, Square};
///
/// let gnu: Moves = "gnu".parse()?;
/// assert_eq!(gnu, "1,2+camel".parse()?);
/// assert_eq!(gnu.iter().count(), 16);
/// assert_eq!("N".parse::<Moves>()?.leaper(), Some(Piece::KNIGHT));
///
/// let lance = Moves::new([Move::Ride { step: Square::new(0, 1), most: None }])?;
/// assert_eq!(lance.leaper(), None);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moves {
    /// The moves where forward is towards larger y.
    upward: Arc<[Move]>,
    /// The moves where forward is towards smaller y, as on a grid.
    downward: Arc<[Move]>,
    /// The text that the piece was read from.
    text: Option<Arc<str>>,
}

impl Moves {
    /// The piece with exactly these moves: no mirror images and no reverses are added.
    pub fn new(moves: impl IntoIterator<Item = Move>) -> Result<Self> {
        let list = canonical(moves)?;
        Ok(Self { upward: list.clone(), downward: list, text: None })
    }

    /// The same, but with positive y meaning forward, which on a grid is towards the first row.
    pub fn facing_forward(moves: impl IntoIterator<Item = Move>) -> Result<Self> {
        let upward = canonical(moves)?;
        let downward = canonical(upward.iter().map(|one| one.upside_down()))?;
        Ok(Self { upward, downward, text: None })
    }

    /// The piece with these moves where rows run up, and those where they run down.
    pub(crate) fn from_lists(
        upward: impl IntoIterator<Item = Move>,
        downward: impl IntoIterator<Item = Move>,
    ) -> Result<Self> {
        Ok(Self { upward: canonical(upward)?, downward: canonical(downward)?, text: None })
    }

    /// The piece that moves as any of these does.
    pub fn union(pieces: &[Self]) -> Result<Self> {
        let all = |down| pieces.iter().flat_map(move |piece| piece.oriented(down).iter().copied());
        Self::from_lists(all(false), all(true))
    }

    /// The moves in a fixed order, with forward towards larger y.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        self.upward.iter().copied()
    }

    /// The (a,b) leaper that has these moves, if there is one.
    pub fn leaper(&self) -> Option<Piece> {
        leaper_of(&self.upward).filter(|_| self.upward == self.downward)
    }

    /// The leaper that makes the longest step.
    pub(crate) fn longest_leaper(&self) -> Piece {
        let leapers = self.iter().filter_map(|one| Piece::new(one.step().x, one.step().y).ok());
        leapers.max_by_key(|piece| (piece.b(), piece.a())).unwrap_or(Piece::STILL)
    }

    /// The moves on a board whose rows run up, or down.
    pub fn oriented(&self, rows_run_down: bool) -> &[Move] {
        if rows_run_down { &self.downward } else { &self.upward }
    }

    /// Remembers how the piece was written.
    pub(crate) fn written(self, text: &str) -> Self {
        // A leaper's signs mean nothing, and a spreadsheet would take a leading one for a formula.
        Self { text: Some(text.trim_start_matches(['+', '-']).into()), ..self }
    }
}

/// One move for each step, in an order that depends on the set alone.
fn canonical(moves: impl IntoIterator<Item = Move>) -> Result<Arc<[Move]>> {
    let (mut list, mut steps) = (Vec::new(), FxHashSet::default());
    for one in moves {
        if let Some(one) = one.simplified()? {
            list.push(one);
            steps.insert(one.step());
        }
        if steps.len() > limits::MOVES {
            refuse!(TooLarge, "a piece has at most {} moves", limits::MOVES);
        }
    }
    list.sort_unstable_by_key(|one| (one.step(), std::cmp::Reverse(one.freedom())));
    list.dedup_by_key(|one| one.step());
    let lame = list.iter().filter(|one| matches!(one, Move::Lame(_)));
    if lame.map(|one| one.step().map(i128::from).length()).sum::<i128>()
        > limits::LAME_SQUARES.into()
    {
        refuse!(
            TooLarge,
            "a piece's lame leaps pass at most {} squares in all",
            limits::LAME_SQUARES
        );
    }
    Ok(match leaper_of(&list) {
        Some(piece) => piece.moves().map(Move::Leap).collect(),
        None => list.into(),
    })
}

/// The leaper that has just these moves, which must differ.
fn leaper_of(list: &[Move]) -> Option<Piece> {
    let is_leap = |one: &Move| matches!(one, Move::Leap(_));
    Piece::with_steps(list.iter().map(|one| one.step())).filter(|_| list.iter().all(is_leap))
}

impl From<Piece> for Moves {
    fn from(piece: Piece) -> Self {
        let list: Arc<[Move]> = piece.moves().map(Move::Leap).collect();
        Self { upward: list.clone(), downward: list, text: None }
    }
}

impl Default for Moves {
    /// The knight.
    fn default() -> Self {
        Piece::KNIGHT.into()
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.upward == other.upward && self.downward == other.downward
    }
}

impl Eq for Moves {}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.upward.hash(state);
    }
}

impl fmt::Display for Moves {
    /// One leaper is `a,b`. Any other piece is the text that it was read from, or a list.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.leaper(), &self.text) {
            (Some(piece), _) => piece.fmt(f),
            (None, Some(text)) => f.write_str(text),
            (None, None) => {
                f.write_str("only")?;
                self.iter().try_for_each(|one| write!(f, " {one}"))
            }
        }
    }
}
