//! A file in memory, whose writes can fail.

use std::io::{self, Write};

use crate::{Error, Progress, Result};

/// A writer that fails when memory runs out or the job is cancelled. It keeps the cause, which an
/// encoder would wrap or, while it is dropped, lose.
pub struct MemoryFile {
    bytes: Result<Vec<u8>>,
    progress: Progress,
}

impl MemoryFile {
    pub fn new(progress: Progress) -> Self {
        Self { bytes: Ok(Vec::new()), progress }
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.progress.check().and(self.bytes)
    }
}

impl Write for MemoryFile {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let bytes = self.bytes.as_mut().map_err(|_| io::ErrorKind::Other)?;
        let room = self.progress.check().and_then(|()| Ok(bytes.try_reserve(more.len())?));
        room.map(|()| bytes.extend_from_slice(more)).map(|()| more.len()).map_err(|cause: Error| {
            self.bytes = Err(cause);
            io::ErrorKind::Other.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
