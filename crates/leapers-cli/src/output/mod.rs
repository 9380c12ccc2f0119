//! Where answers go, and the forms that several commands share.

mod draft;
mod stream;
mod target;

use std::fmt::Display;
use std::io::{self, BufWriter, Write, stderr};
use std::path::Path;

use leapers::Unreachable;
use leapers::picture::printable;
use same_file::Handle;

use crate::failure::{At, Result, reject};
use stream::Named;
use target::Target;

pub type Out<'a> = BufWriter<&'a mut (dyn Write + Send)>;

/// Lets `job` write to standard output or to a file. A regular file appears whole, or not at all.
pub fn write(path: Option<&Path>, job: impl FnOnce(&mut Out) -> Result<()>) -> Result<()> {
    let path = named_file(path);
    let name = &*path.map(Path::to_string_lossy).unwrap_or_default();
    match path.map_or(Ok(Target::Stdout), Target::open).at(name)? {
        Target::Stdout => buffered(&mut stream::stdout()?, job),
        Target::Stream(writer) => buffered(&mut Named { name, writer }, job),
        Target::File(draft) => {
            buffered(&mut Named { name, writer: draft.file() }, job)?;
            draft.commit().at(name)
        }
    }
}

/// Writes a whole file as safely as `--output` does, for the Python package.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match Target::open(path)? {
        Target::Stdout => stream::stdout()?.write_all(bytes),
        Target::Stream(mut stream) => stream.write_all(bytes),
        Target::File(draft) => {
            draft.file().write_all(bytes)?;
            draft.commit()
        }
    }
}

/// The path, unless it is `-`, which stands for a standard stream.
pub fn named_file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

fn buffered(sink: &mut (dyn Write + Send), job: impl FnOnce(&mut Out) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    let outcome = job(&mut out);
    // If the answers before a bad row were lost, that is the graver failure.
    match out.flush() {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => outcome.and(Err(error.into())),
        flushed => flushed.map_err(Into::into).and(outcome),
    }
}

/// Refuses an output, standard output included, that is the file `input` or the file on standard
/// input.
pub fn protect(input: Option<&Path>, output: Option<&Path>) -> Result<()> {
    // Only a regular file can be lost, and opening a pipe would wait for its other end.
    let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let is_regular = |file: &Handle| file.as_file().metadata().is_ok_and(|file| file.is_file());
    let output = named_file(output);
    let Some(written) = output.map_or_else(|| Handle::stdout().ok().filter(is_regular), regular)
    else {
        return Ok(());
    };
    let read = [named_file(input).and_then(regular), Handle::stdin().ok()];
    match output {
        _ if !read.contains(&Some(written)) => Ok(()),
        Some(path) => {
            reject!("--output {} would replace the input; name another file", path.display())
        }
        None => reject!("standard output goes to the input; send it to another file"),
    }
}

pub fn print(answer: impl Display) -> Result<()> {
    write(None, |out| Ok(writeln!(out, "{answer}")?))
}

/// A remark beside the answer. If it cannot be shown, the answer still stands.
pub fn note(remark: impl Display) {
    _ = stderr().write_all((printable(&remark.to_string()) + "\n").as_bytes());
}

/// A user's text as one cell of a CSV file, which a spreadsheet will not run as a formula.
///
/// A file's name that looks like a formula gets `./` in front, and so still names the file.
pub fn csv_cell(name: &str) -> String {
    let folder = if name.trim_start().starts_with(['=', '+', '-', '@']) { "./" } else { "" };
    let name = printable(name);
    if name.chars().all(|c| c.is_alphanumeric() || "./\\_-".contains(c)) {
        format!("{folder}{name}")
    } else {
        format!("\"{folder}{}\"", name.replace('"', "\"\""))
    }
}

/// Prints `answer`, and the reason on standard error.
pub fn print_unreachable(answer: &str, reason: Unreachable) -> Result<()> {
    note(format_args!("unreachable: {reason}"));
    print(answer)
}
