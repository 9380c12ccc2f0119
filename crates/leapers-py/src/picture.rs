//! What maps and routes share to be drawn.

use std::path::{Path, PathBuf};

use leapers::big;
use leapers::notation::quoted;
use leapers::picture::{Format, Picture, Size};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{self, Any, Wanted};
use crate::error::{Label, OrRaise};
use crate::solver::ask_apart;

/// How a picture is to be written.
pub struct Style<'a> {
    format: Format,
    title: Option<&'a str>,
    size: Option<Size>,
}

impl<'a> Style<'a> {
    /// The ending of `path` tells the format.
    pub fn new(path: Any, title: Option<Any<'a, '_>>, pixels: Option<Any>) -> PyResult<Self> {
        Ok(Self {
            format: format_of(&file_name(path)?)?,
            title: title.map(|title| arguments::text(title, Label::new("title"))).transpose()?,
            size: pixels.map(size).transpose()?,
        })
    }

    /// The file's contents for the picture that `make` makes.
    pub fn draw<'py>(
        self,
        py: Python<'py>,
        solver: &big::Solver,
        make: impl FnOnce(&leapers::Solver, Format) -> leapers::Result<Picture> + Send,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let Self { format, title, size } = self;
        let bytes = ask_apart(py, solver, |solver| {
            let mut picture = make(solver.small()?, format)?;
            if let Some(title) = title {
                picture = picture.titled(title);
            }
            if let Some(size) = size {
                picture = picture.sized(size);
            }
            picture.to_bytes(format)
        })?;
        // `PyBytes::new` would panic if there were no memory for the copy.
        PyBytes::new_with(py, bytes.len(), |copy| {
            copy.copy_from_slice(&bytes);
            Ok(())
        })
    }
}

/// Writes a file as the command does: whole, or not at all.
#[pyfunction]
pub fn save(path: Any, contents: &[u8]) -> PyResult<()> {
    let name = file_name(path)?;
    path.py().detach(|| leapers_cli::save(&name, contents)).map_err(|error| {
        match error.raw_os_error() {
            // Given the number, Python chooses the subclass.
            Some(number) if cfg!(unix) => {
                PyOSError::new_err((number, error.to_string(), name.into_os_string()))
            }
            _ => error.into(),
        }
    })
}

fn file_name(path: Any) -> PyResult<PathBuf> {
    path.extract().map_err(|_| Label::new("path").type_error("a text or a path", path))
}

fn format_of(file_name: &Path) -> PyResult<Format> {
    Format::of(file_name).ok_or_else(|| {
        let name = quoted(file_name.display());
        Label::new("path").value_error(format_args!("must end in .png, .svg, .txt or .csv: {name}"))
    })
}

fn size(value: Any) -> PyResult<Size> {
    let label = Label::new("size");
    let pixels = |value: Any| arguments::size(value, label);
    match arguments::pair_of_numbers(&*arguments::unlabelled(value, label, Wanted::Pair)?)? {
        Some([width, height]) => Size::exact(pixels(&width)?, pixels(&height)?),
        None => Size::longest(pixels(value)?),
    }
    .or_blame(label)
}
