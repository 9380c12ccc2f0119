//! From what a user wrote to a solver, in the same way for every front end.

use std::fmt::Display;
use std::io::Read;

use crate::big::{self, AnyPiece};
use crate::notation::{GridFile, OptionName, Place, Remarks, implied_shape, read_places, used};
use crate::{Board, Method, Result, Shape, Wrap};

/// The piece, the board and the rules of a question, as far as the user gave them.
///
/// ```
/// use leapers::Setting;
/// use leapers::notation::places;
///
/// let setting =
///     Setting { piece: Some("horse".parse()?), blocks: places("e2 d4")?, ..Setting::default() };
/// let (solver, [from, to]) = setting.pose(&["e1".parse()?, "c2".parse()?])?;
/// assert_eq!(solver.board().shape().to_string(), "8x8");
/// assert_eq!(solver.answer(&from, &to)?.distance, Ok(1.into()));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// By default the knight.
    pub piece: Option<AnyPiece>,
    /// A shape or a grid. By default chess names mean 8 x 8, and numbers mean the plane.
    pub board: Option<Board>,
    /// Where a board with an edge starts counting: 0 or 1. By default the board's own, which is 1.
    pub base: Option<i64>,
    /// Further blocked squares.
    pub blocks: Vec<Place>,
    /// The sides that wrap round. By default the board's own.
    pub wrap: Option<Wrap>,
    /// How to find answers.
    pub method: Method,
    /// What the files behind the board and the blocked squares left open.
    #[doc(hidden)]
    pub remarks: Remarks,
}

impl Setting {
    /// Makes a grid file the board. Later errors and the note call the file `name`.
    #[doc(hidden)]
    pub fn set_grid(&mut self, file: GridFile, name: &str) {
        self.board = Some(file.grid.into());
        self.remarks.add(file.remarks, name);
    }

    /// Blocks the squares that a file lists. Errors and the note call the file `name`.
    #[doc(hidden)]
    pub fn add_block_file(&mut self, reader: impl Read, name: &str) -> Result<()> {
        let (places, remarks) = read_places(reader).map_err(|error| error.at(name))?;
        self.blocks.extend(places);
        self.remarks.add(remarks, name);
        Ok(())
    }

    /// Decides whether the setting's files can be trusted for a question about these squares.
    ///
    /// They cannot if a title speaks of an option that is not given, or if the grid holds a letter
    /// that may be a wall, and that neither the ends nor the blocked squares name. So what is
    /// admitted with no ends is admitted with any.
    #[doc(hidden)]
    #[inline]
    pub fn admit<'a>(&self, ends: impl IntoIterator<Item = &'a Place> + Clone) -> Result<()> {
        self.remarks.settle(|doubt| match (doubt.letter.map(Place::Letter), doubt.option) {
            (Some(letter), _) => {
                ends.clone().into_iter().any(|end| *end == letter) || self.blocks.contains(&letter)
            }
            (None, OptionName::Piece) => self.piece.is_some(),
            (None, OptionName::Board) => self.board.is_some(),
            (None, OptionName::Base) => self.base.is_some(),
            (None, OptionName::Block) => !self.blocks.is_empty(),
            (None, OptionName::Wrap) => self.wrap.is_some(),
            // Every question has a start, and the grid reader has settled the walls.
            (None, OptionName::From | OptionName::Wall) => true,
        })
    }

    /// The one note on what was passed over in the setting's files, if anything was.
    #[doc(hidden)]
    pub fn note(&self, start: impl Display) -> Option<String> {
        let passed = self.remarks.notes().join("; ");
        (!passed.is_empty()).then(|| {
            let piece = self.piece.as_ref().map_or("knight".into(), ToString::to_string);
            // Without a board, the file is one of blocked squares, and those imply it.
            let implied = || implied_shape(self.blocks.iter().map(Place::is_name)).ok();
            let shape = self.board.as_ref().map(Board::shape).or_else(implied);
            format!("{passed}; {}", used(piece, shape.unwrap_or(Shape::PLANE), start))
        })
    }

    /// The board for a question about these squares, with its base, wrapping and blocked squares.
    pub fn board(&self, ends: &[Place]) -> Result<Board> {
        let written = || ends.iter().chain(&self.blocks);
        let board = match &self.board {
            Some(board) => board.clone(),
            None => implied_shape(written().map(Place::is_name))?.into(),
        };
        board.check_notation(written())?;
        let base = self.base.unwrap_or(board.base());
        let wrap = self.wrap.unwrap_or(board.wrap());
        board.with_base(base)?.with_wrap(wrap)?.with_blocked_places(&self.blocks)
    }

    /// The solver for a question about these squares. They settle only the default board.
    pub fn solver(&self, ends: &[Place]) -> Result<big::Solver> {
        let piece = self.piece.clone().unwrap_or_default();
        Ok(big::Solver::for_piece(piece, self.board(ends)?).with_method(self.method))
    }

    /// The solver for a question about a start, or a start and a target, and where those lie.
    pub fn pose<const N: usize>(
        &self,
        ends: &[Place; N],
    ) -> Result<(big::Solver, [big::Square; N])> {
        self.admit(ends)?;
        let (solver, mut squares) = (self.solver(ends)?, [const { big::ORIGIN }; N]);
        for (index, (square, place)) in squares.iter_mut().zip(ends).enumerate() {
            *square = solver.board().locate(place, if index == 0 { "start" } else { "target" })?;
        }
        Ok((solver, squares))
    }

    /// The solver for a question about several starts and targets, and where those lie.
    #[doc(hidden)]
    pub fn pose_all(
        &self,
        starts: &[Place],
        targets: &[Place],
    ) -> Result<(big::Solver, [Vec<big::Square>; 2])> {
        let ends = [starts, targets].concat();
        self.admit(&ends)?;
        let solver = self.solver(&ends)?;
        let board = solver.board();
        let squares = [board.locate_all(starts, "start")?, board.locate_all(targets, "target")?];
        Ok((solver, squares))
    }
}
