//! A solver as plain values, which later versions must go on reading.

use leapers::notation::{Doubt, Remarks, stored_piece};
use leapers::{Board, Grid, Square, Standing};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::arguments::{self, Any, each_item};
use crate::error::{Label, OrRaise};
use crate::prepare::Arguments;
use crate::solver::Solver;
use crate::{memory, values};

/// The solver's arguments. A grid is packed under `grid`, and a mask on any other board under `mask`.
pub fn state<'py>(py: Python<'py>, solver: &Solver) -> PyResult<Bound<'py, PyDict>> {
    let (state, setting) = (PyDict::new(py), solver.setting());
    state.set_item("piece", setting.piece.as_ref().map(ToString::to_string))?;
    match &setting.board {
        Some(board) if board.rows_run_down() => state.set_item("grid", pack(py, board, solver)?)?,
        Some(board) => {
            state.set_item("board", board.shape().to_string())?;
            state
                .set_item("mask", board.is_grid().then(|| pack(py, board, solver)).transpose()?)?;
        }
        None => {}
    }
    state.set_item("base", setting.base)?;
    state.set_item("block", values::written(py, &setting.blocks)?)?;
    state.set_item("wrap", setting.wrap.map(|wrap| wrap.to_string()))?;
    state.set_item("method", setting.method.name())?;
    let doubts = setting.remarks.doubts().iter();
    let doubts = doubts.map(|doubt| Ok((doubt.option.to_string(), doubt.letter, &doubt.lead)));
    state.set_item("doubts", memory::list(py, doubts)?)?;
    Ok(state)
}

/// Any key may be absent. Version 2 has no `mask` and no `doubts`.
#[pyfunction]
pub fn restore_solver(state: &Bound<PyDict>) -> PyResult<Solver> {
    let get = |key| Ok::<_, PyErr>(state.get_item(key)?.filter(|value| !value.is_none()));
    let (piece, base, block) = (get("piece")?, get("base")?, get("block")?);
    let (wrap, method) = (get("wrap")?, get("method")?);
    let arguments = Arguments {
        base: base.as_ref(),
        block: block.as_ref(),
        wrap: wrap.as_ref(),
        method: method.as_ref(),
        ..Arguments::default()
    };
    let (mut setting, _) = arguments.rules()?;
    if let Some(piece) = piece {
        let label = Label::new("piece");
        setting.piece = Some(stored_piece(arguments::text(&piece, label)?).or_blame(label)?);
    }
    let mask = get("mask")?.map(|mask| unpack(&mask)).transpose()?;
    let mut is_array = arguments.add_board(
        &mut setting,
        get("board")?.as_ref(),
        Label::new("board"),
        mask.as_ref(),
    )?;
    if let Some(grid) = get("grid")? {
        setting.board = Some(unpack(&grid)?.into());
        is_array = grid.get_item("is_array")?.is_truthy()?;
    }
    if let Some(doubts) = get("doubts")? {
        setting.remarks = Remarks::from_doubts(each_item(&doubts, Label::new("doubts"), doubt)?);
    }
    Solver::new(setting, is_array)
}

fn doubt(entry: Any, label: Label) -> PyResult<Doubt> {
    let (option, letter, lead): (Bound<PyAny>, _, _) = entry.extract()?;
    Ok(Doubt { option: arguments::parsed(&option, label)?, letter, lead })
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
    let letters = board.letters().iter().map(|&(letter, at)| Ok((letter, at.x, at.y)));
    let packed = PyDict::new(py);
    packed.set_item("width", width)?;
    packed.set_item("height", height)?;
    packed.set_item("blocked", blocked)?;
    packed.set_item("letters", memory::list(py, letters)?)?;
    packed.set_item("is_array", solver.is_array)?;
    Ok(packed)
}

fn unpack(packed: Any) -> PyResult<Grid> {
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
    grid.and_then(|grid| grid.with_letters(letters)).or_raise()
}
