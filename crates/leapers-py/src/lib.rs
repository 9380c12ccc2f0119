//! `leapers._native`: converts Python's values, calls the library, and converts back.

mod arguments;
mod arrays;
mod check;
mod columns;
mod distances;
mod error;
mod law;
mod map;
mod pickle;
mod picture;
mod prepare;
mod questions;
mod route;
mod routes;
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
    let arguments = Arguments { piece, board, base, block, wrap, wall, method, ends };
    arguments.solver(start.py())?.get().distance(start, target)
}

/// The solver for these arguments. `ends` are the start and the target if it serves only one call.
#[pyfunction(name = "prepare")]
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
) -> PyResult<Bound<'py, Solver>> {
    let ends = ends.as_ref().map(|(start, target)| [start, target]);
    let ends = ends.as_ref().map(|both| &both[..]);
    Arguments { piece, board, base, block, wrap, wall, method, ends }.solver(py)
}

/// Runs the `leapers` command, and returns its exit status.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| leapers_cli::main(arguments))
}

/// Drops what belonged to the parent's threads.
#[pyfunction]
fn after_fork() {
    threads::forget_pools();
    prepare::forget_solvers();
}

#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;
    use pyo3::types::IntoPyDict;

    #[pymodule_export]
    use super::{
        Solver, arguments::is_single, command, distance, law::Law, map::MapQuestion,
        pickle::restore_solver, prepare_solver, route::Route, survey::survey,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DIGITS: usize = leapers::limits::DIGITS;
    #[pymodule_export]
    const GRID_SQUARES: u64 = leapers::limits::SEARCH_SQUARES;

    #[pymodule_init]
    fn watch_forks(module: &Bound<PyModule>) -> PyResult<()> {
        let py = module.py();
        if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
            let hook = [("after_in_child", wrap_pyfunction!(super::after_fork, module)?)];
            register.call((), Some(&hook.into_py_dict(py)?))?;
        }
        Ok(())
    }
}
