//! A solver as plain values, which later versions must go on reading.

use leapers::{Board, Grid, Square, Standing};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::arguments::{Any, GivenBoard};
use crate::error::{Label, OrRaise};
use crate::prepare::Arguments;
use crate::solver::Solver;
use crate::values;

/// A grid, one bit a square, row by row from the low bit of each row's first byte.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct PackedGrid<'py> {
    width: usize,
    height: usize,
    blocked: Bound<'py, PyBytes>,
    letters: Vec<(char, usize, usize)>,
    is_array: bool,
}

/// The solver's arguments, with a grid packed under `grid`.
pub fn state<'py>(py: Python<'py>, solver: &Solver) -> PyResult<Bound<'py, PyDict>> {
    let (state, setting) = (PyDict::new(py), solver.setting());
    state.set_item("piece", setting.piece.as_ref().map(ToString::to_string))?;
    match &setting.board {
        Some(board) if board.is_grid() => state.set_item("grid", pack(py, board, solver)?)?,
        board => state.set_item("board", board.as_ref().map(|board| board.shape().to_string()))?,
    }
    state.set_item("base", setting.base)?;
    state.set_item("block", values::written(py, &setting.blocks)?)?;
    state.set_item("wrap", setting.wrap.unwrap_or_default().to_string())?;
    state.set_item("method", setting.method.name())?;
    Ok(state)
}

#[pyfunction]
pub fn restore_solver<'py>(state: &Bound<'py, PyDict>) -> PyResult<Bound<'py, Solver>> {
    let get = |key| Ok::<_, PyErr>(state.get_item(key)?.filter(|value| !value.is_none()));
    let (piece, board, base) = (get("piece")?, get("board")?, get("base")?);
    let (block, wrap, method) = (get("block")?, get("wrap")?, get("method")?);
    let arguments = Arguments {
        piece: piece.as_ref(),
        board: board.as_ref(),
        base: base.as_ref(),
        block: block.as_ref().filter(|block| block.is_truthy().unwrap_or(true)),
        wrap: wrap.as_ref(),
        method: method.as_ref(),
        ..Arguments::default()
    };
    match get("grid")? {
        Some(grid) => {
            Bound::new(state.py(), Solver::new(arguments.setting()?, Some(unpack(&grid)?))?)
        }
        None => arguments.solver(state.py()),
    }
}

fn pack<'py>(py: Python<'py>, board: &Board, solver: &Solver) -> PyResult<PackedGrid<'py>> {
    let (width, height) = board.shape().size().unwrap_or_default();
    let (width, height, origin) = (width as usize, height as usize, board.origin());
    let blocked = PyBytes::new_with(py, width.div_ceil(8) * height, |bytes| {
        for (y, row) in (0..).zip(bytes.chunks_mut(width.div_ceil(8))) {
            py.check_signals()?;
            for x in 0..width {
                let standing = board.standing(origin + Square::new(x as i64, y));
                row[x / 8] |= u8::from(standing == Standing::Blocked) << (x % 8);
            }
        }
        Ok(())
    })?;
    let letters = solver.letters.iter().map(|&(letter, at)| (letter, at.x, at.y)).collect();
    Ok(PackedGrid { width, height, blocked, letters, is_array: solver.is_array })
}

fn unpack(packed: Any) -> PyResult<GivenBoard> {
    let PackedGrid { width, height, blocked, letters, is_array } = packed.extract()?;
    let (bytes, across) = (blocked.as_bytes(), width.div_ceil(8));
    if across.checked_mul(height) != Some(bytes.len()) {
        return Err(Label::new("the pickled grid").value_error("is damaged"));
    }
    let letters = letters.into_iter().map(|(letter, x, y)| (letter, Square::new(x, y))).collect();
    let grid = Grid::from_fn(width, height, |x, y| bytes[y * across + x / 8] >> (x % 8) & 1 == 1);
    let grid = grid.and_then(|grid| grid.with_letters(letters)).or_raise()?;
    Ok(GivenBoard { is_array, ..grid.into() })
}
