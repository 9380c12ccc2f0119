//! Surveys of several pieces on several boards.

use rayon::prelude::*;

use crate::error::refuse;
use crate::notation::{piece_range, shape_range};
use crate::pages::{reserve, with_room};
use crate::solver::check_survey_size;
use crate::{Board, Means, Move, Moves, Piece, Progress, Result, Setting, Solver, Survey, limits};

/// Boards up to this size are surveyed several at a time.
const SMALL_BOARD: u64 = 1 << 16;

/// The rows that the threads share at a time.
const ROWS_AT_ONCE: usize = 4096;

/// More than a leaper takes as [`Moves`], and than a listed blocked square takes in a board.
const LEAPER_BYTES: usize = 2 * (8 * size_of::<Move>() + 64);
const BLOCK_BYTES: usize = 128;

/// Surveys each leaper on each board, the boards varying fastest. [`SurveyTable`] takes any piece.
///
/// ```
/// use leapers::{Piece, Progress, Shape, survey};
///
/// let rows = survey(&[Piece::KNIGHT], &[Shape::CHESS.into()], &Progress::default())?;
/// assert_eq!((rows[0].components, rows[0].diameter), (1, 6));
/// # Ok::<(), leapers::Error>(())
/// ```
pub fn survey(pieces: &[Piece], boards: &[Board], progress: &Progress) -> Result<Vec<Survey>> {
    check_rows(pieces.len(), boards.len())?;
    for_each_pair(pieces, boards, progress, |&piece, board, progress| {
        let Survey { shape, components, reason, diameter, farthest, .. } =
            Solver::new(piece, board.clone()).with_progress(progress).survey()?;
        Ok(Survey { piece, shape, components, reason, diameter, farthest })
    })
}

/// Pieces and boards to survey, gathered as a user gives them.
///
/// ```
/// use leapers::{Progress, Setting, SurveyTable};
///
/// let mut table = SurveyTable::new(Setting::default());
/// table.add_pieces("rook")?;
/// table.add_boards("4..12")?;
/// let rows = table.run(false, &Progress::default())?;
/// assert!(rows.len() == 9 && rows.iter().all(|(row, _)| row.diameter == 2));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SurveyTable {
    setting: Setting,
    pieces: Vec<Moves>,
    boards: Vec<Board>,
}

impl SurveyTable {
    /// An empty table. Its boards will get the setting's base, wrapping and blocked squares.
    pub fn new(setting: Setting) -> Self {
        Self { setting, pieces: Vec::new(), boards: Vec::new() }
    }

    /// Adds one piece.
    pub fn add_piece(&mut self, piece: Moves) -> Result<()> {
        check_rows(self.pieces.len() + 1, self.boards.len())?;
        reserve(&mut self.pieces, 1)?;
        self.pieces.push(piece);
        Ok(())
    }

    /// Adds any piece, or the range `..A,B`: every leaper a,b with a <= b, a <= A and b <= B.
    pub fn add_pieces(&mut self, text: &str) -> Result<()> {
        if !text.starts_with("..") {
            return self.add_piece(text.parse()?);
        }
        let range = piece_range(text)?;
        check_rows(self.pieces.len() + range.len(), self.boards.len())?;
        reserve(&mut self.pieces, range.len())?;
        check_memory(range.len(), LEAPER_BYTES)?;
        range.into_iter().try_for_each(|piece| self.add_piece(piece.into()))
    }

    /// Adds one board.
    pub fn add_board(&mut self, board: Board) -> Result<()> {
        check_rows(self.pieces.len(), self.boards.len() + 1)?;
        check_survey_size(&board)?;
        self.setting.board = Some(board);
        reserve(&mut self.boards, 1)?;
        self.boards.push(self.setting.board(&[])?);
        Ok(())
    }

    /// Adds a shape; `4..12`, the square boards of those sides; or `..WxH`, every width <= height
    /// up to those.
    pub fn add_boards(&mut self, text: &str) -> Result<()> {
        let range = shape_range(text)?;
        check_rows(self.pieces.len(), self.boards.len() + range.len())?;
        reserve(&mut self.boards, range.len())?;
        check_memory(range.len(), self.setting.blocks.len() * BLOCK_BYTES)?;
        range.into_iter().try_for_each(|shape| self.add_board(shape.into()))
    }

    /// The boards so far.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// Surveys each piece on each board, the boards varying fastest; with the means if `means`.
    pub fn run(
        &self,
        means: bool,
        progress: &Progress,
    ) -> Result<Vec<(Survey<Moves>, Option<Means>)>> {
        for_each_pair(&self.pieces, &self.boards, progress, |piece, board, progress| {
            let solver = Solver::for_moves(piece.clone(), board.clone());
            let solver = solver.with_method(self.setting.method).with_progress(progress);
            if means {
                solver.survey_with_means().map(|(row, means)| (row, Some(means)))
            } else {
                Ok((solver.survey()?, None))
            }
        })
    }
}

fn check_rows(pieces: usize, boards: usize) -> Result<()> {
    if pieces.max(1).saturating_mul(boards.max(1)) as u64 > limits::SURVEY_ROWS {
        refuse!(TooLarge, "a survey has at most {} rows", limits::SURVEY_ROWS);
    }
    Ok(())
}

/// Fails unless there is memory for so many items. They will take it in small allocations, which
/// would abort the process instead.
fn check_memory(items: usize, bytes_each: usize) -> Result<()> {
    std::hint::black_box(with_room::<u8>(items.saturating_mul(bytes_each))?);
    Ok(())
}

fn for_each_pair<P: Sync, Row: Send>(
    pieces: &[P],
    boards: &[Board],
    progress: &Progress,
    survey: impl Fn(&P, &Board, &Progress) -> Result<Row> + Sync,
) -> Result<Vec<Row>> {
    boards.iter().try_for_each(check_survey_size)?;
    let area = |board: &Board| board.bounds().area();
    progress.begin(boards.iter().map(area).sum::<u64>() * pieces.len() as u64);
    let searches = progress.silent();
    let one = |row: usize| {
        let (piece, board) = (&pieces[row / boards.len()], &boards[row % boards.len()]);
        let row = survey(piece, board, &searches)?;
        progress.advance(area(board)).map(|()| row)
    };
    let count = pieces.len() * boards.len();
    let are_small = boards.iter().all(|board| area(board) <= SMALL_BOARD);
    let at_once = if are_small { ROWS_AT_ONCE.min(count).max(1) } else { 1 };
    let (mut rows, mut latest) = (with_room(count)?, with_room(at_once)?);
    for first in (0..count).step_by(at_once) {
        (first..count.min(first + at_once)).into_par_iter().map(one).collect_into_vec(&mut latest);
        for row in latest.drain(..) {
            rows.push(row?);
        }
    }
    Ok(rows)
}
