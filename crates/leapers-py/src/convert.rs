//! Python's values as the library's, and the library's errors as exceptions.

use std::fs::File;
use std::path::{Path, PathBuf};

use leapers::big::{self, BigInt};
use leapers::notation::{Place, implied_shape, is_file_name, quoted};
use leapers::{Board, Error, Grid, Method, Piece, Shape, Square};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyString, PyTuple};

pyo3::import_exception!(leapers._errors, LimitError);

pub type Any<'a, 'py> = &'a Bound<'py, PyAny>;

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::TooLarge(message) => LimitError::new_err(message),
        Error::Read(cause) => PyOSError::new_err(cause.message),
        other => PyValueError::new_err(other.to_string()),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for leapers::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

/// The arguments that every question shares.
pub struct Setting<'py> {
    piece: Option<Bound<'py, PyAny>>,
    board: Option<Bound<'py, PyAny>>,
    base: i64,
    blocks: Vec<Place>,
    pub method: Method,
}

impl<'py> FromPyObject<'_, 'py> for Setting<'py> {
    type Error = PyErr;

    fn extract(tuple: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        type Optional<'py> = Option<Bound<'py, PyAny>>;
        let (piece, board, base, block, method): (Optional, Optional, i64, Optional, String) =
            tuple.extract()?;
        Self::new(piece.as_ref(), board.as_ref(), base, block.as_ref(), &method)
    }
}

impl<'py> Setting<'py> {
    pub fn new(
        piece: Option<Any<'_, 'py>>,
        board: Option<Any<'_, 'py>>,
        base: i64,
        block: Option<Any>,
        method: &str,
    ) -> PyResult<Self> {
        Ok(Self {
            piece: piece.cloned(),
            board: board.cloned(),
            base,
            blocks: places(block)?,
            method: method.parse().or_raise()?,
        })
    }

    pub fn piece(&self) -> PyResult<big::Piece> {
        self.piece.as_ref().map_or(Ok(Piece::KNIGHT.into()), piece)
    }

    /// The board for a question about these squares.
    pub fn board(&self, ends: &[Place]) -> PyResult<Board> {
        let board = match &self.board {
            Some(given) => board(given)?,
            // Arrays hold numbers, so a question with no ends of its own is about numbers.
            None => implied_shape(
                ends.iter()
                    .chain(&self.blocks)
                    .map(Place::is_name)
                    .chain(ends.is_empty().then_some(false)),
            )
            .or_raise()?
            .into(),
        };
        board
            .with_base(self.base)
            .and_then(|board| board.with_blocked_places(&self.blocks))
            .or_raise()
    }

    /// The solver for a question about these squares, and where they lie.
    pub fn solver<const N: usize>(
        &self,
        ends: [Any; N],
    ) -> PyResult<(big::Solver, [big::Square; N])> {
        let mut places = std::array::from_fn::<_, N, _>(|_| Place::Numbers(Square::default()));
        for (slot, end) in places.iter_mut().zip(ends) {
            *slot = place(end)?;
        }
        let (board, mut squares) =
            (self.board(&places)?, std::array::from_fn(|_| big::Square::default()));
        for (square, place) in squares.iter_mut().zip(&places) {
            *square = place.on(&board).or_raise()?;
        }
        Ok((big::Solver::new(self.piece()?, board).with_method(self.method), squares))
    }
}

pub fn pair<T>(Square { x, y }: Square<T>) -> (T, T) {
    (x, y)
}

/// An integer, or any other number that is exactly one.
fn integer(value: Any) -> PyResult<BigInt> {
    match value.extract::<i64>() {
        Ok(small) => Ok(small.into()),
        Err(_) => {
            value.py().import("leapers._arrays")?.call_method1("integer", (value,))?.extract()
        }
    }
}

fn two<'py>(value: Any<'_, 'py>, what: &str) -> PyResult<[Bound<'py, PyAny>; 2]> {
    if let Ok(tuple) = value.cast::<PyTuple>()
        && tuple.len() == 2
    {
        return Ok([tuple.get_item(0)?, tuple.get_item(1)?]);
    }
    let message = || {
        Ok::<_, PyErr>(format!(
            "{what} is a pair of integers or a text, not {}",
            quoted(value.repr()?)
        ))
    };
    // A set has no order. A row of a data frame has one, but its labels need not be 0 and 1.
    let is_sequence = value.hasattr("__getitem__")?
        && !value.is_instance_of::<PyBytes>()
        && !value.is_instance_of::<PyDict>();
    let items: Option<Vec<_>> =
        is_sequence.then(|| value.try_iter().ok()?.take(3).collect::<PyResult<_>>().ok()).flatten();
    match items.map(<[_; 2]>::try_from) {
        Some(Ok(pair)) => Ok(pair),
        Some(_) => Err(PyValueError::new_err(message()?)),
        None => Err(PyTypeError::new_err(message()?)),
    }
}

pub fn place(value: Any) -> PyResult<Place> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str()?.parse().or_raise();
    }
    let [x, y] = two(value, "a square")?;
    Ok(Place::Numbers(Square::new(integer(&x)?, integer(&y)?)))
}

pub fn places(values: Option<Any>) -> PyResult<Vec<Place>> {
    match values {
        None => Ok(Vec::new()),
        Some(one) if one.is_instance_of::<PyString>() => Ok(vec![place(one)?]),
        Some(many) => many.try_iter()?.map(|value| place(&value?)).collect(),
    }
}

pub fn piece(value: Any) -> PyResult<big::Piece> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str()?.parse().or_raise();
    }
    let [a, b] = two(value, "a piece")?;
    big::Piece::new(integer(&a)?, integer(&b)?).or_raise()
}

fn machine(value: Any, what: &str) -> PyResult<i64> {
    big::small(&integer(value)?)
        .ok_or_else(|| LimitError::new_err(format!("{what} is past the limit of 10^18")))
}

pub fn size(value: Option<Bound<PyAny>>, name: &str) -> PyResult<Option<u64>> {
    let size = |value| {
        machine(&value, name)?
            .try_into()
            .map_err(|_| PyValueError::new_err(format!("{name} is negative")))
    };
    value.map(size).transpose()
}

/// Whether a board is given as the name of a grid file.
#[pyfunction]
pub fn is_grid_file(value: Any) -> PyResult<bool> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(is_file_name(&text.to_string_lossy(), Path::exists)),
        Err(_) => value.hasattr("__fspath__"),
    }
}

pub fn board(value: Any) -> PyResult<Board> {
    let side = |value: Any| {
        let endless = value.is_none()
            || value.cast::<PyFloat>().is_ok_and(|side| side.value() == f64::INFINITY);
        if endless { Ok(None) } else { machine(value, "a side of the board").map(Some) }
    };
    let square = |value: Any| side(value).map(|side| Shape::new(side, side));
    let is_scalar = |value: Any| value.is_instance_of::<PyInt>() || value.len().is_err();
    let shape = if value.is_instance_of::<PyInt>() {
        square(value)?
    } else if is_grid_file(value)? {
        let path: PathBuf = value.extract()?;
        let named = |error: std::io::Error| {
            std::io::Error::new(error.kind(), format!("{}: {error}", path.display()))
        };
        let file = File::open(&path).map_err(named)?;
        return value
            .py()
            .detach(|| Grid::read(file))
            .map(Board::from)
            .map_err(|error| exception(error.at(path.display())));
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_str()?.parse()
    } else if let Ok(contents) = value.cast::<PyBytes>() {
        return Grid::read(contents.as_bytes()).map(Board::from).or_raise();
    } else if is_scalar(value) {
        square(value)?
    } else if !value.hasattr("columns")?
        && let Ok([width, height]) = two(value, "a board")
        && is_scalar(&width)
    {
        Shape::new(side(&width)?, side(&height)?)
    } else {
        return grid(value).map(Board::from);
    };
    shape.map(Board::from).or_raise()
}

fn grid(value: Any) -> PyResult<Grid> {
    let array = value.py().import("leapers._arrays")?.call_method1("blocked_squares", (value,))?;
    let array: PyReadonlyArray2<u8> = array.extract()?;
    let ((height, width), bytes) = (array.as_array().dim(), array.as_slice()?);
    value.py().detach(|| Grid::from_fn(width, height, |x, y| bytes[y * width + x] != 0)).or_raise()
}
