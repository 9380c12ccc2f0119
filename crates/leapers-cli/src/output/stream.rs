//! Output that is written as it comes: the standard streams, devices and pipes.

use std::fs::File;
use std::io::{self, Write};

use same_file::Handle;

/// Standard output, unbuffered. [`io::Stdout`] would hide the failure of a read-only descriptor.
#[cfg(unix)]
pub fn stdout() -> io::Result<File> {
    use std::os::fd::AsFd;
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

#[cfg(not(unix))]
pub fn stdout() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}

/// Whether a standard stream is connected to the file.
pub fn leads_to(stream: io::Result<Handle>, file: &File) -> bool {
    let file = file.try_clone().and_then(Handle::from_file);
    stream.is_ok_and(|stream| file.is_ok_and(|file| file == stream))
}

/// A writer whose errors name it. A named pipe that closes early is thus a failure too.
pub struct Named<'a, W> {
    pub name: &'a str,
    pub writer: W,
}

impl<W> Named<'_, W> {
    fn blame(&self, error: io::Error) -> io::Error {
        match error.kind() {
            io::ErrorKind::Interrupted => error,
            _ => io::Error::other(format!("{}: {error}", self.name)),
        }
    }
}

impl<W: Write> Write for Named<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.blame(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.blame(error))
    }
}
