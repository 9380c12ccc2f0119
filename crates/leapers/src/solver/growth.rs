//! The law for the number of squares at each distance.

use crate::error::refuse;
use crate::search::growth::Growth;
use crate::solver::plan::growth::{Attempt, attempt};
use crate::{Law, Result, Solver, Square};

impl Solver {
    /// How many squares lie at each distance from `from`, on the plane or the quadrant.
    ///
    /// The law is proved, not fitted. Its proof searches a region that holds the blocked squares
    /// and reaches the edges, so it is refused if those are far from the start.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver};
    ///
    /// let law = Solver::new(Piece::new(2, 3)?, Shape::PLANE).growth((0, 0))?;
    /// assert_eq!((law.formula().as_str(), law.holds_from()), ("68n - 72", 8));
    /// assert_eq!(law.at(1_000_000_000), 67_999_999_928);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn growth(&self, from: impl Into<Square>) -> Result<Law> {
        let start = self.board().admit(from.into(), "start")?;
        let Attempt { squares } = attempt(&self.facts(start))?;
        let growth = Growth::new(self.graph(), start, self.board().bounds())?;
        match growth.law(squares, &self.progress())? {
            Some(law) => Ok(law),
            None => refuse!(
                TooLarge,
                "the proof of this law needs a search of more than {squares} squares, or fewer for a piece with \
                 many moves; it grows with the leaps, and with the way from the start to the edges and the blocked squares"
            ),
        }
    }
}
