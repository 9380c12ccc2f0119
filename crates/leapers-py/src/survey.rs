//! Surveys of several pieces on several boards.

use leapers::{Means, Moves, Survey, SurveyTable};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::arguments::{self, Any};
use crate::error::{Label, OrRaise};
use crate::prepare::Arguments;
use crate::solver::check_base;
use crate::threads;
use crate::values::pair;

/// The limits are checked as each piece and board is added, before the next takes any memory.
#[pyfunction]
pub fn survey<'py>(
    pieces: Any<'_, 'py>,
    boards: Any<'_, 'py>,
    base: Option<Any<'_, 'py>>,
    block: Option<Any<'_, 'py>>,
    wrap: Option<Any<'_, 'py>>,
    wall: Option<Any<'_, 'py>>,
    means: Any,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let means = arguments::truth(means, Label::new("means"))?;
    let (py, rules) = (
        pieces.py(),
        Arguments { base, block, wrap, wall, ends: Some(&[]), ..Arguments::default() },
    );
    let (setting, marks) = (rules.setting()?, rules.marks()?);
    let mut table = SurveyTable::new(setting.clone());
    let pieces = &*arguments::pairs(pieces, Label::new("piece"))?;
    each(pieces, Label::new("piece"), |piece, label| {
        match range(piece, label)? {
            Some(range) => table.add_pieces(range),
            None if piece.is_none() => table.add_piece(Moves::default()),
            None => {
                table.add_piece(arguments::piece(piece, label)?.moves().or_blame(label)?.clone())
            }
        }
        .or_blame(label)
    })?;
    let boards = &*arguments::arranged(boards, Label::new("board"), true)?;
    each(boards, Label::new("board"), |board, label| {
        match range(board, label)? {
            Some(range) => table.add_boards(range),
            None if board.is_none() => table.add_board(leapers::Shape::CHESS.into()),
            None if wall.is_none() && arguments::pair_of_numbers(board)?.is_some() => {
                table.add_board(arguments::shape(board, label)?.into())
            }
            None => {
                let given = arguments::board(board, label, marks)?;
                check_base(&setting, given.is_array, setting.blocks.iter())?;
                table.add_board(given.board)
            }
        }
        .or_blame(label)
    })?;
    let rows = threads::run_apart(py, |progress| table.run(means, progress))?.or_raise()?;
    rows.into_iter().map(|(survey, means)| row(py, survey, means)).collect()
}

/// Adds each item. One that is alone in a tuple is the argument itself, and errors name it so.
fn each(items: Any, label: Label, mut add: impl FnMut(Any, Label) -> PyResult<()>) -> PyResult<()> {
    match items.cast::<PyTuple>() {
        Ok(tuple) if tuple.len() == 1 => add(&tuple.get_item(0)?, label),
        _ => arguments::each_item(items, label, add).map(drop),
    }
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
    py.check_signals()?;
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
