//! Many distances at once: the columns are read, broadcast, and answered by an `engine` in `slabs`.

mod engine;
mod slabs;

use engine::Engine;
use leapers::notation::Place;
use leapers::{Board, RowError, Setting, Shape, Square, limits};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use slabs::Slabs;

use crate::arguments::{self, Any, within_limit};
use crate::arrays;
use crate::columns::{Boards, Column, common_shape, unravel};
use crate::error::{Label, OrRaise, exception};
use crate::solver::{Solver, note_form};

/// The columns of a call, read but not yet broadcast.
pub struct Request<'py> {
    starts: Column<'py>,
    targets: Column<'py>,
    boards: Option<Boards>,
    /// One square for each way in which squares are written, which settles the default board.
    forms: Vec<Place>,
}

impl<'py> Request<'py> {
    pub fn read(
        solver: &Solver,
        starts: Any<'_, 'py>,
        targets: Any<'_, 'py>,
        boards: Option<Any>,
    ) -> PyResult<Self> {
        let boards = boards.map(Boards::new).transpose()?;
        if boards.is_some() && solver.setting().board.is_some() {
            return Err(Label::new(Boards::NAME).value_error("and board cannot both be given"));
        }
        // A chess name lies alike on all boards with a corner.
        let base = solver.setting().base.unwrap_or(1);
        let corner = boards.as_ref().map(|_| Board::from(Shape::QUADRANT).with_base(base));
        let (corner, mut forms) = (corner.transpose().or_raise()?, Vec::new());
        let mut square = |value: Any, label: Label| {
            let place = arguments::place(value, label)?;
            note_form(&mut forms, &place);
            let square = match (&place, &corner) {
                (Place::Numbers(Square { x, y }), _) => {
                    return Ok([within_limit(x, label.item(0))?, within_limit(y, label.item(1))?]);
                }
                (_, Some(corner)) => place.on_small(corner),
                (_, None) => {
                    let board = solver.for_squares(std::slice::from_ref(&place))?.board();
                    board.locate(&place, "square").and_then(|square| Square::try_from(&square))
                }
            };
            square.map(|Square { x, y }| [x, y]).or_blame(label)
        };
        let starts = Column::new(starts, "starts", &mut square)?;
        let targets = Column::new(targets, "targets", &mut square)?;
        if starts.is_numeric() || targets.is_numeric() {
            note_form(&mut forms, &Place::Numbers(Square::default()));
        }
        if base == 0
            && forms.iter().any(Place::is_name)
            && boards.as_ref().is_some_and(|boards| boards.outlines.contains(&Shape::PLANE))
        {
            let complaint = "holds the plane, where chess names do not count from base=0";
            return Err(Label::new(Boards::NAME).value_error(complaint));
        }
        Ok(Self { starts, targets, boards, forms })
    }

    /// The distances, for the solver's piece or for a column of `pieces`.
    pub fn answer(
        self,
        py: Python<'py>,
        solver: &Solver,
        pieces: Option<Any<'_, 'py>>,
    ) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let (engine, pieces) = if self.boards.is_none() && pieces.is_none() {
            Engine::one(solver.prepared(&self.forms)?.small().or_raise()?)
        } else {
            let has_one_board = self.boards.is_none();
            Engine::many(self.board(solver)?, has_one_board, solver.setting(), pieces)?
        };
        let columns = [&self.starts, &self.targets, &pieces];
        let [starts, targets, piece] = columns.map(|column| (column.name, &column.shape[..]));
        let boards = (Boards::NAME, self.boards.as_ref().map_or(&[][..], |boards| &boards.shape));
        let shape = common_shape(&[starts, targets, piece, boards])?;
        arrays::filled(py, &shape, |out| {
            let in_place = engine.is_arithmetic();
            let slabs = Slabs {
                starts: self.starts.rows(&shape, in_place),
                targets: self.targets.rows(&shape, in_place),
                pieces: pieces.rows(&shape, false),
                boards: self.boards.as_ref().map(|boards| boards.rows(&shape)),
            };
            let Err(RowError { index, error }) = slabs.answer(py, engine, out)? else {
                return Ok(());
            };
            columns.iter().try_for_each(|column| column.check(&shape, index))?;
            let index = if shape.is_empty() { vec![0] } else { unravel(index, &shape) };
            Err(exception(error.at(format_args!("query {index:?}"))))
        })
    }

    /// The board whose base, wrapping and blocked squares hold for all rows.
    fn board(&self, solver: &Solver) -> PyResult<Board> {
        let Some(boards) = &self.boards else {
            return Ok(solver.prepared(&self.forms)?.board().clone());
        };
        let largest = Shape::rectangle(limits::VALUE, limits::VALUE).or_raise()?;
        let first = boards.outlines.first().copied();
        let setting =
            Setting { board: Some(first.unwrap_or(largest).into()), ..solver.setting().clone() };
        setting.board(&self.forms).or_raise()
    }
}
