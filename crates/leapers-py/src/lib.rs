//! `leapers._native`: converts Python's values, calls the library, and converts back.
//!
//! A call reads its `arguments`, gets a solver from `prepare`, and puts one of the `questions` to it.
//! `threads` runs the job. `fork` and `memory` keep a child process and a full memory safe.

mod arguments;
mod arrays;
mod check;
mod columns;
mod distances;
mod error;
mod fork;
mod iterators;
mod law;
mod map;
mod memory;
mod pickle;
mod picture;
mod prepare;
mod questions;
mod route;
mod shortest;
mod solver;
mod survey;
mod threads;
mod values;

use std::ffi::OsString;

use pyo3::prelude::*;

use arguments::Any;
use prepare::Arguments;
use solver::Solver;
use values::Int;

/// The least number of moves from `start` to `target`, or None if there is no route.
///
/// A square is a pair of integers or a chess name. `piece` is a pair or a text such as "gnu".
/// `board` is a side, (width, height), a text such as "3xinf", or a grid; without it, chess names
/// mean 8 x 8 and numbers mean the plane. `Solver` describes all the arguments.
///
/// >>> import leapers
/// >>> leapers.distance((4, 5), (1, 1), board=6)
/// 3
/// >>> leapers.distance("a1", "b1", piece="camel") is None
/// True
/// >>> leapers.distance((0, 0), (2 * 10**100, 10**100)) == 10**100
/// True
#[pyfunction]
#[pyo3(
    signature = (start, target, piece=None, board=None, *, base=None, block=None, wrap=None, wall=None, method=None),
    text_signature = "(start, target, piece=None, board=None, *, base=None, block=None, wrap=None, wall=None, method='auto')"
)]
#[expect(clippy::too_many_arguments, reason = "these are Python's keywords")]
fn distance<'py>(
    start: Any<'_, 'py>,
    target: Any<'_, 'py>,
    piece: Option<Any<'_, 'py>>,
    board: Option<Any<'_, 'py>>,
    base: Option<Any<'_, 'py>>,
    block: Option<Any<'_, 'py>>,
    wrap: Option<Any<'_, 'py>>,
    wall: Option<Any<'_, 'py>>,
    method: Option<Any<'_, 'py>>,
) -> PyResult<Option<Int>> {
    let ends = Some(&[start, target][..]);
    let has_many_pieces = false;
    let arguments =
        Arguments { piece, board, base, block, wrap, wall, method, ends, has_many_pieces };
    arguments.solver(start.py())?.get().distance(start, target)
}

/// The solver for these arguments. `ends` are the start and the target if it serves only one call.
#[pyfunction(name = "prepare", signature = (piece, board, base, block, wrap, wall, method, ends, has_many_pieces=false))]
#[expect(clippy::too_many_arguments, reason = "these are Python's keywords")]
fn prepare_solver<'py>(
    py: Python<'py>,
    piece: Option<Any<'_, 'py>>,
    board: Option<Any<'_, 'py>>,
    base: Option<Any<'_, 'py>>,
    block: Option<Any<'_, 'py>>,
    wrap: Option<Any<'_, 'py>>,
    wall: Option<Any<'_, 'py>>,
    method: Option<Any<'_, 'py>>,
    ends: Option<(Bound<'py, PyAny>, Bound<'py, PyAny>)>,
    has_many_pieces: bool,
) -> PyResult<Bound<'py, Solver>> {
    let ends = ends.as_ref().map(|(start, target)| [start, target]);
    let ends = ends.as_ref().map(|both| &both[..]);
    Arguments { piece, board, base, block, wrap, wall, method, ends, has_many_pieces }.solver(py)
}

/// Runs the `leapers` command, and returns its exit status.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| leapers_cli::main(arguments))
}

#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        Solver, arguments::axis_named, arguments::is_single, arrays::prepare_numpy, command,
        distance, fork::after_fork, law::Law, map::MapQuestion, pickle::restore_solver,
        picture::save, prepare_solver, route::Route, survey::survey, values::decimal,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DIGITS: usize = leapers::limits::DIGITS;
    #[pymodule_export]
    const GRID_SQUARES: u64 = leapers::limits::SEARCH_SQUARES;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        super::fork::fill_cells(module.py())
    }
}
