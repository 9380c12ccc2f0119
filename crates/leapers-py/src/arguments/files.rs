//! Hands files and long texts to the library's readers, without the GIL, so that Ctrl-C stops them.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use leapers::Error;
use leapers::picture::printable;
use pyo3::prelude::*;

use super::Any;
use crate::error::OrRaise;
use crate::threads::{self, Signals};

/// What `read` makes of the file and its name, and that name as messages show it.
pub fn read_file<T: Send>(
    path: Any,
    read: impl FnOnce(&mut dyn Read, &str) -> leapers::Result<T> + Send,
) -> PyResult<(T, String)> {
    let (py, path) = (path.py(), path.extract::<PathBuf>()?);
    let name = printable(&path.to_string_lossy());
    let contents = threads::run_polling(py, |signals| {
        let inner = File::open(path).map_err(|error| Error::from(error).at(&name))?;
        read(&mut Interruptible { inner, signals }, &name)
    })?;
    Ok((contents.or_raise()?, name))
}

pub fn read_bytes<T: Send>(
    py: Python,
    bytes: &[u8],
    read: impl FnOnce(&mut dyn Read) -> T + Send,
) -> PyResult<T> {
    threads::run_polling(py, |signals| read(&mut Interruptible { inner: bytes, signals }))
}

struct Interruptible<'a, R> {
    inner: R,
    signals: &'a mut Signals,
}

impl<R: Read> Read for Interruptible<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.signals.check().map_err(io::Error::other)?;
        self.inner.read(buffer)
    }
}
