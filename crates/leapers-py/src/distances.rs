//! Many distances at once.

use leapers::notation::Place;
use leapers::{Batch, Board, Method, Progress, Queries, RowError, Setting, Shape, Square};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::PyString;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::arguments::{self, Any, within_limit};
use crate::columns::{Boards, Column, Pair, Rows, common_shape, unravel};
use crate::error::{Label, OrRaise, exception};
use crate::solver::{Solver, is_small, note_form};
use crate::{arrays, threads};

/// Rows that stay in a core's cache while they are copied and answered.
const SMALL_SLAB: usize = 1 << 12;

/// Rows that are handed over together where they may share a search.
const LARGE_SLAB: usize = 1 << 19;

/// The columns of a call, read but not yet broadcast.
pub struct Table<'py> {
    starts: Column<'py>,
    targets: Column<'py>,
    boards: Option<Boards>,
    /// One square for each way in which squares are written, which settles the default board.
    forms: Vec<Place>,
}

impl<'py> Table<'py> {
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
                (_, None) => place.on_small(solver.prepared(std::slice::from_ref(&place))?.board()),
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
        let engine = match (&self.boards, pieces) {
            (None, None) => Engine::One(solver.prepared(&self.forms)?.small().or_raise()?.clone()),
            _ => Engine::many(self.board(solver)?, solver.setting().method),
        };
        let pieces = match (&engine, pieces) {
            (Engine::Many { batch, .. }, Some(pieces)) => enlisted(batch, pieces)?,
            (Engine::Many { batch, .. }, None) => {
                let own = solver.setting().piece.clone().unwrap_or_default();
                Column::of_one("piece", batch.enlist(own.moves().or_raise()?))
            }
            (Engine::One(_), _) => Column::of_one("piece", [0, 0]),
        };
        let columns = [&self.starts, &self.targets, &pieces];
        let [starts, targets, piece] = columns.map(|column| (column.name, &column.shape[..]));
        let boards = (Boards::NAME, self.boards.as_ref().map_or(&[][..], |boards| &boards.shape));
        let shape = common_shape(&[starts, targets, piece, boards])?;
        arrays::filled(py, &shape, |out| {
            let slabs = Slabs {
                starts: self.starts.rows(&shape),
                targets: self.targets.rows(&shape),
                pieces: pieces.rows(&shape),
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
        let largest = Shape::rectangle(leapers::limits::VALUE, leapers::limits::VALUE);
        let first = boards.outlines.first().copied().map_or(largest, Ok).or_raise()?;
        let setting = Setting { board: Some(first.into()), ..solver.setting().clone() };
        setting.board(&self.forms).or_raise()
    }
}

/// The column of pieces, each as the batch knows it.
fn enlisted<'py>(batch: &Batch, pieces: Any<'_, 'py>) -> PyResult<Column<'py>> {
    let mut by_text = FxHashMap::<String, Pair>::default();
    Column::new(pieces, "piece", |value, label| {
        let enlist = || Ok(batch.enlist(arguments::piece(value, label)?.moves().or_blame(label)?));
        if !value.is_instance_of::<PyString>() {
            return enlist();
        }
        let text = arguments::text(value, label)?;
        if let Some(&known) = by_text.get(text) {
            return Ok(known);
        }
        enlist().inspect(|&entry| _ = by_text.insert(text.into(), entry))
    })
}

/// What answers the rows: a solver, which keeps what it learns, or a batch of several.
enum Engine {
    One(leapers::Solver),
    Many { batch: Batch, is_empty_plane: bool },
}

impl Engine {
    fn many(board: Board, method: Method) -> Self {
        let is_empty_plane = is_empty_plane(&board);
        Self::Many { batch: Batch::new(board).with_method(method), is_empty_plane }
    }

    fn is_quick(&self, rows: usize) -> bool {
        matches!(self, Self::One(solver) if solver.is_quick(rows))
    }

    fn may_search(&self) -> bool {
        match self {
            Self::One(solver) => {
                let board = solver.board();
                !(is_empty_plane(board) || is_small(board) || solver.is_quick(SMALL_SLAB))
            }
            Self::Many { is_empty_plane, .. } => !is_empty_plane,
        }
    }

    fn with_progress(self, progress: &Progress) -> Self {
        match self {
            Self::One(solver) => Self::One(solver.with_progress(progress)),
            Self::Many { batch, is_empty_plane } => {
                Self::Many { batch: batch.with_progress(progress), is_empty_plane }
            }
        }
    }
}

fn is_empty_plane(board: &Board) -> bool {
    board.shape() == Shape::PLANE && !board.has_blocks()
}

struct Slabs<'a> {
    starts: Rows<'a, Pair>,
    targets: Rows<'a, Pair>,
    pieces: Rows<'a, Pair>,
    boards: Option<Rows<'a, Shape>>,
}

#[derive(Default)]
struct Buffers {
    starts: Vec<Pair>,
    targets: Vec<Pair>,
    pieces: Vec<Pair>,
    boards: Vec<Shape>,
}

impl Slabs<'_> {
    fn answer(
        &self,
        py: Python,
        engine: Engine,
        out: &mut [i64],
    ) -> PyResult<Result<(), RowError>> {
        if out.is_empty() {
            return Ok(Ok(()));
        }
        if out.len() <= SMALL_SLAB && engine.is_quick(out.len()) && threads::may_run_here() {
            return Ok(self.answer_slab(&engine, 0, out, &mut Buffers::default()));
        }
        threads::run_apart(py, |progress| {
            let engine = engine.with_progress(progress);
            if engine.may_search() {
                let buffers = &mut Buffers::default();
                let mut slabs = out.chunks_mut(LARGE_SLAB).zip((0..).step_by(LARGE_SLAB));
                return slabs
                    .try_for_each(|(out, first)| self.answer_slab(&engine, first, out, buffers));
            }
            let slabs = out.par_chunks_mut(SMALL_SLAB).enumerate();
            let outcomes = slabs.map_init(Buffers::default, |buffers, (number, out)| {
                self.answer_slab(&engine, number * SMALL_SLAB, out, buffers)
            });
            outcomes.find_first(Result::is_err).unwrap_or(Ok(()))
        })
    }

    fn answer_slab(
        &self,
        engine: &Engine,
        first: usize,
        out: &mut [i64],
        buffers: &mut Buffers,
    ) -> Result<(), RowError> {
        let starts = self.starts.slab(first, out.len(), &mut buffers.starts);
        let targets = self.targets.slab(first, out.len(), &mut buffers.targets);
        let outcome = match engine {
            Engine::One(solver) => solver.distances(starts, targets, out),
            Engine::Many { batch, .. } => {
                let pieces = self.pieces.slab(first, out.len(), &mut buffers.pieces);
                let boards = self.boards.as_ref();
                let shapes = boards.map(|all| all.slab(first, out.len(), &mut buffers.boards));
                batch.run(Queries { pieces, shapes: shapes.unwrap_or(&[]), starts, targets }, out)
            }
        };
        outcome.map_err(|refused| RowError { index: first + refused.index, ..refused })
    }
}
