//! Surveys of several pieces on several boards.

use leapers::{Means, Moves, Survey, SurveyTable};
use pyo3::exceptions::{PyFileNotFoundError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyRange, PyString, PyTuple};

use crate::arguments::{self, Any, Wanted};
use crate::error::{Label, OrRaise};
use crate::prepare::Arguments;
use crate::solver::check_base;
use crate::values::pair;
use crate::{arrays, memory, threads};

const PIECE: Label = Label::new("piece");
const BOARD: Label = Label::new("board");

const ONE_GRID: &str = "a list holds several boards, so give one grid as [grid]";

/// The limits are checked as each piece and board is added, before the next takes any memory.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "these are Python's keywords")]
pub fn survey<'py>(
    pieces: Any<'_, 'py>,
    boards: Any<'_, 'py>,
    base: Option<Any<'_, 'py>>,
    block: Option<Any<'_, 'py>>,
    wrap: Option<Any<'_, 'py>>,
    wall: Option<Any<'_, 'py>>,
    method: Option<Any<'_, 'py>>,
    means: Any,
) -> PyResult<Bound<'py, PyList>> {
    let (py, means) = (pieces.py(), arguments::truth(means, Label::new("means"))?);
    let rules = Arguments {
        base,
        block,
        wrap,
        wall,
        method,
        ends: Some(&[]),
        has_many_pieces: true,
        ..Arguments::default()
    };
    let (setting, mask) = rules.rules()?;
    let mut table = SurveyTable::new(setting.clone());

    let pieces = &*arguments::unlabelled(pieces, PIECE, Wanted::Pairs)?;
    if arguments::is_entry(pieces)? {
        add_piece(&mut table, pieces, PIECE)?;
    } else {
        arguments::each_item(pieces, PIECE, |piece, label| add_piece(&mut table, piece, label))?;
    }

    let chessboard = 8u8.into_pyobject(py)?.into_any();
    let mut add_board = |board: Any, label: Label| {
        if let Some(range) = range(board, label)?.filter(|_| mask.is_none()) {
            return table.add_boards(range).or_blame(label);
        }
        // Only here may two sides be a list.
        let is_pair =
            board.is_instance_of::<PyList>() && arguments::pair_of_numbers(board)?.is_some();
        let sides = is_pair
            .then(|| board.cast::<PyList>().map(|sides| sides.to_tuple().into_any()))
            .transpose()?;
        let board = sides.as_ref().unwrap_or(if board.is_none() { &chessboard } else { board });
        let mut own = setting.clone();
        let is_array = rules.add_board(&mut own, Some(board), label, mask.as_ref())?;
        check_base(&own, is_array, own.blocks.iter())?;
        own.admit([]).or_raise()?;
        rules.warn_of_notes(py, &own)?;
        own.board.map_or(Ok(()), |board| table.add_board(board)).or_blame(label)
    };
    if holds_boards(boards)? {
        let all = &*arguments::unlabelled(boards, BOARD, Wanted::Boards)?;
        arguments::each_item(all, BOARD, add_board).map_err(|error| with_advice(boards, error))?;
    } else {
        add_board(boards, BOARD)?;
    }

    let rows = threads::run_apart(py, |progress| table.run(means, progress))?.or_raise()?;
    memory::list(py, rows.into_iter().map(|(survey, means)| row(py, survey, means)))
}

fn add_piece(table: &mut SurveyTable, piece: Any, label: Label) -> PyResult<()> {
    match range(piece, label)? {
        Some(range) => table.add_pieces(range),
        None if piece.is_none() => table.add_piece(Moves::default()),
        None => table.add_piece(arguments::piece(piece, label)?.moves().or_blame(label)?.clone()),
    }
    .or_blame(label)
}

/// Whether the argument is several boards: a list, a range, a column, or two columns of sides.
fn holds_boards(value: Any) -> PyResult<bool> {
    if !arguments::is_builtin(value) {
        return Ok(value.is_instance_of::<PyRange>()
            || arrays::is_array(value)?
                && arrays::helper(value.py(), "holds_boards", (value,))?.is_truthy()?);
    }
    let Some(first) = arguments::first_item(value)? else {
        return Ok(value.is_instance_of::<PyList>());
    };
    if value.is_instance_of::<PyTuple>() {
        if arguments::is_scalar(&first) && value.len()? != 2 {
            return Err(BOARD
                .value_error("is (width, height) if it is a tuple: give several sides as a list"));
        }
        let is_grid = first.getattr_opt("ndim")?.map(|axes| axes.eq(2)).transpose()? == Some(true);
        return Ok(is_grid || first.hasattr("to_frame")?);
    }
    // A row of single characters would pass for a grid of one column.
    let is_mark =
        |cell: Bound<PyAny>| cell.is_instance_of::<PyString>() && matches!(cell.len(), Ok(1));
    if arguments::first_item(&first)?.is_some_and(is_mark) {
        return Err(BOARD.value_error(format_args!("holds rows of characters; {ONE_GRID}")));
    }
    Ok(true)
}

/// Adds to a complaint about one of a list of boards, since the list may be the rows of a grid.
fn with_advice(boards: Any, error: PyErr) -> PyErr {
    let py = boards.py();
    let is_complaint = error.value(py).is_exact_instance_of::<PyValueError>()
        || error.is_instance_of::<PyFileNotFoundError>(py);
    if !(is_complaint && boards.is_instance_of::<PyList>()) {
        return error;
    }
    PyErr::from_type(error.get_type(py), format!("{}; {ONE_GRID}", error.value(py)))
}

/// The text, if the value is one such as `..4,5` or `4..12`, and is not the path of a file.
fn range<'a>(value: Any<'a, '_>, label: Label) -> PyResult<Option<&'a str>> {
    if !value.is_instance_of::<PyString>() {
        return Ok(None);
    }
    let text = arguments::text(value, label)?;
    let is_range = |(first, _): (&str, &str)| first.bytes().all(|byte| byte.is_ascii_digit());
    Ok((text.split_once("..").is_some_and(is_range) && !text.contains(['/', '\\', '\n']))
        .then_some(text))
}

fn row(py: Python<'_>, survey: Survey<Moves>, means: Option<Means>) -> PyResult<Bound<'_, PyDict>> {
    let row = PyDict::new(py);
    match survey.piece.leaper() {
        Some(leaper) => row.set_item("piece", (leaper.a(), leaper.b()))?,
        None => row.set_item("piece", survey.piece.to_string())?,
    }
    row.set_item("board", survey.shape.size())?;
    row.set_item("components", survey.components)?;
    row.set_item("reason", survey.reason.map(|reason| reason.label()))?;
    row.set_item("diameter", survey.diameter)?;
    row.set_item("farthest", survey.farthest.map(|(from, to)| (pair(from), pair(to))))?;
    if let Some(means) = means {
        row.set_item("mobility", means.mobility())?;
        row.set_item("total_distance", means.total_distance)?;
        row.set_item("mean_distance", means.mean_distance())?;
    }
    Ok(row)
}
