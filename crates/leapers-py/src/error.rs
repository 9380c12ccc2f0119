//! The library's errors as exceptions, and the names of arguments in their messages.

use std::ffi::CString;
use std::fmt::{self, Display};

use leapers::Error;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(leapers._errors, LimitError);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::TooLarge(message) => LimitError::new_err(message),
        Error::OutOfMemory(message) => PyMemoryError::new_err(message),
        Error::Read(cause) => std::io::Error::new(cause.kind, cause.message).into(),
        Error::NeedsOption { lead, option } => PyValueError::new_err(format!("{lead} {option}=")),
        Error::Internal(_) => PyRuntimeError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Tells the user what was passed over in a file.
pub fn warn(py: Python, note: &str) -> PyResult<()> {
    let note = CString::new(note.replace('\0', " "))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &note, 1)
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;

    /// Raises with the argument that is at fault in front of the message.
    fn or_blame(self, argument: impl Display) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.into()))
    }

    #[inline]
    fn or_blame(self, argument: impl Display) -> PyResult<T> {
        self.map_err(|error| exception(error.into().at(argument)))
    }
}

/// An argument, or a part of one, as messages name it: `target` or `targets[3, 1]`.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    name: &'a str,
    /// The label of which this is an item, and the item's index.
    within: Option<(&'a Label<'a>, usize)>,
}

impl<'a> Label<'a> {
    pub const fn new(name: &'a str) -> Self {
        Self { name, within: None }
    }

    pub fn item(&'a self, index: usize) -> Self {
        Self { name: self.name, within: Some((self, index)) }
    }

    pub fn value_error(self, complaint: impl Display) -> PyErr {
        PyValueError::new_err(format!("{self} {complaint}"))
    }

    pub fn type_error(self, expected: &str, value: &Bound<PyAny>) -> PyErr {
        let kind = value.get_type().name().map_or_else(|_| "that".into(), |name| name.to_string());
        PyTypeError::new_err(format!("{self} must be {expected}, not {kind}"))
    }

    /// Puts the label in front of a complaint that Python code raised. Any other exception, such
    /// as `KeyboardInterrupt`, passes unchanged.
    pub fn blame(self, py: Python, error: PyErr) -> PyErr {
        let message = format!("{self}: {}", error.value(py));
        if error.is_instance_of::<LimitError>(py) {
            LimitError::new_err(message)
        } else if error.is_instance_of::<PyValueError>(py) {
            PyValueError::new_err(message)
        } else if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(message)
        } else {
            error
        }
    }
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps = std::iter::successors(self.within, |(outer, _)| outer.within);
        let mut indices: Vec<_> = steps.map(|(_, index)| index).collect();
        indices.reverse();
        f.write_str(self.name)?;
        if indices.is_empty() { Ok(()) } else { write!(f, "{indices:?}") }
    }
}
