//! What maps and routes share to be drawn.

use std::path::Path;

use leapers::big;
use leapers::notation::quoted;
use leapers::picture::{Format, Picture, Size};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{self, Any};
use crate::error::{Label, OrRaise};
use crate::solver::ask_apart;

/// How a picture is to be written, as `leapers._pictures.Style` gives it.
#[derive(FromPyObject)]
pub struct Style<'py> {
    file_name: std::path::PathBuf,
    title: Option<Bound<'py, PyAny>>,
    size: Option<Bound<'py, PyAny>>,
}

impl<'py> Style<'py> {
    /// The file's contents for the picture that `make` makes.
    pub fn draw(
        &self,
        py: Python<'py>,
        solver: &big::Solver,
        make: impl FnOnce(&leapers::Solver, Format) -> leapers::Result<Picture> + Send,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let format = format_of(&self.file_name)?;
        let title = self.title.as_ref().map(|title| arguments::text(title, Label::new("title")));
        let (title, size) = (title.transpose()?, self.size.as_ref().map(size).transpose()?);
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

fn format_of(file_name: &Path) -> PyResult<Format> {
    Format::of(file_name).ok_or_else(|| {
        let name = quoted(file_name.display());
        Label::new("path").value_error(format_args!("must end in .png, .svg, .txt or .csv: {name}"))
    })
}

fn size(value: Any) -> PyResult<Size> {
    let label = Label::new("size");
    let pixels = |value: Any| arguments::size(value, label);
    match arguments::pair_of_numbers(value)? {
        Some([width, height]) => Size::exact(pixels(&width)?, pixels(&height)?),
        None => Size::longest(pixels(value)?),
    }
    .or_blame(label)
}
