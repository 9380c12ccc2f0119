//! A solver as plain values, which later versions must go on reading.

use leapers::{Board, Grid, Square, Standing};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::arguments::{Any, GivenBoard, each_item};
use crate::error::{Label, OrRaise};
use crate::prepare::Arguments;
use crate::solver::Solver;
use crate::{memory, values};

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

/// A grid, one bit a square, row by row from the low bit of each row's first byte.
fn pack<'py>(py: Python<'py>, board: &Board, solver: &Solver) -> PyResult<Bound<'py, PyDict>> {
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
    let letters = solver.letters.iter().map(|&(letter, at)| Ok((letter, at.x, at.y)));
    let packed = PyDict::new(py);
    packed.set_item("width", width)?;
    packed.set_item("height", height)?;
    packed.set_item("blocked", blocked)?;
    packed.set_item("letters", memory::list(py, letters)?)?;
    packed.set_item("is_array", solver.is_array)?;
    Ok(packed)
}

fn unpack(packed: Any) -> PyResult<GivenBoard> {
    let (width, height): (usize, usize) =
        (packed.get_item("width")?.extract()?, packed.get_item("height")?.extract()?);
    let blocked = packed.get_item("blocked")?.cast_into::<PyBytes>()?;
    let (bytes, across) = (blocked.as_bytes(), width.div_ceil(8));
    if across.checked_mul(height) != Some(bytes.len()) {
        return Err(Label::new("the pickled grid").value_error("is damaged"));
    }
    let letters = each_item(&packed.get_item("letters")?, Label::new("letters"), |entry, _| {
        let (letter, x, y) = entry.extract()?;
        Ok((letter, Square::new(x, y)))
    })?;
    let grid = Grid::from_fn(width, height, |x, y| bytes[y * across + x / 8] >> (x % 8) & 1 == 1);
    let grid = grid.and_then(|grid| grid.with_letters(letters)).or_raise()?;
    Ok(GivenBoard { is_array: packed.get_item("is_array")?.is_truthy()?, ..grid.into() })
}
