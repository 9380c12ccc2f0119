//! Any piece: a set of moves, kept in one canonical form so that equal pieces compare equal.

use std::cmp::Reverse;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Move, Piece};
use crate::error::refuse;
use crate::{Result, limits};

/// Any piece. Cloning is cheap, and two pieces are equal if their moves are.
///
/// [`str::parse`] reads a name, `a,b`, a leap with `via`, Betza notation, a list after `only`, or
/// a union of those joined by `+`. What `Display` writes reads back as the same piece.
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
        if let [piece] = pieces {
            return Ok(piece.clone());
        }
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

    /// The moves on a board whose rows run up, or down.
    #[doc(hidden)]
    pub fn oriented(&self, rows_run_down: bool) -> &[Move] {
        if rows_run_down { &self.downward } else { &self.upward }
    }

    /// Remembers how the piece was written.
    pub(crate) fn written(self, text: &str) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// The moves as lists after `only` and `forward`, which together make the piece.
    fn listed(&self) -> Vec<String> {
        let (mut fixed, mut facing) = (Vec::new(), Vec::new());
        for rows_run_down in [false, true] {
            // A move that the piece has whichever way the rows run does not turn with them.
            let mut others = self.oriented(!rows_run_down).to_vec();
            others.sort_by_key(|other| other.step());
            for &one in self.oriented(rows_run_down) {
                let first = others.partition_point(|other| other.step() < one.step());
                let mut alike = others[first..].iter().take_while(|o| o.step() == one.step());
                if alike.any(|other| other.covers(one)) {
                    fixed.push(one);
                } else {
                    facing.push(if rows_run_down { one.upside_down() } else { one });
                }
            }
        }
        let mut lists = Vec::new();
        for (word, mut moves) in [("only", fixed), ("forward", facing)] {
            moves.sort_unstable();
            moves.dedup();
            // `via` takes all the squares after it, so each such leap is a list of its own.
            let is_one_list = |_: &Move, next: &Move| !matches!(next, Move::Via(_));
            for list in moves.chunk_by(is_one_list) {
                lists
                    .push(list.iter().fold(word.to_owned(), |text, one| text + &format!(" {one}")));
            }
        }
        lists
    }
}

/// The moves in their plainest forms and with none to spare, in an order that depends on the set
/// alone.
fn canonical(moves: impl IntoIterator<Item = Move>) -> Result<Arc<[Move]>> {
    let mut list = Vec::new();
    for one in moves {
        list.extend(one.simplified()?);
        // The moves may be endless, so they are counted on the way.
        if list.len() > 2 * limits::MOVES {
            list = uncovered(list)?;
        }
    }
    let list = uncovered(list)?;
    Ok(match leaper_of(&list) {
        Some(piece) => piece.moves().map(Move::Leap).collect(),
        None => list.into(),
    })
}

/// The moves that no other one covers, sorted. Those with one step stand together, and there are
/// several only if each needs other squares free.
fn uncovered(mut all: Vec<Move>) -> Result<Vec<Move>> {
    // In this order a move comes before all that it covers.
    let rank = |one: &Move| (one.step(), Reverse(one.most_repeats()), one.passed_count());
    all.sort_unstable_by(|one, other| rank(one).cmp(&rank(other)).then_with(|| one.cmp(other)));
    let mut list: Vec<Move> = Vec::with_capacity(all.len());
    for alike in all.chunk_by(|one, next| one.step() == next.step()) {
        let first = list.len();
        for &one in alike {
            if !list[first..].iter().any(|kept| kept.covers(one)) {
                list.push(one);
            }
            if list.len() - first > limits::VIA_CHOICES {
                refuse!(TooLarge, "a leap has at most {} choices of via", limits::VIA_CHOICES);
            }
        }
    }
    if list.len() > limits::MOVES {
        refuse!(TooLarge, "a piece has at most {} moves", limits::MOVES);
    }
    if list.iter().map(|one| one.passed_count()).sum::<u64>() > limits::LAME_SQUARES {
        refuse!(TooLarge, "a piece's leaps pass at most {} squares in all", limits::LAME_SQUARES);
    }
    Ok(list)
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
            (None, None) => f.write_str(&self.listed().join(" + ")),
        }
    }
}
