//! What the path given to `--output` leads to.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, is_separator};

use same_file::Handle;

use super::draft::{Draft, folder_of};
use super::stream::leads_to;

/// The symbolic links that Linux follows in one path.
const MOST_LINKS: usize = 40;

pub enum Target {
    Stdout,
    /// A device, a pipe, or a file that the caller holds open. It is never truncated.
    Stream(File),
    File(Draft),
}

impl Target {
    pub fn open(path: &Path) -> io::Result<Self> {
        let links: Vec<_> = follow_links(path).collect();
        let end = links.last().map_or(path, PathBuf::as_path).to_owned();
        // Opening it asks the system the question that `>` would ask.
        let old = match File::options().write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && names_a_file(&end) => {
                return Draft::new(end, None).map(Self::File);
            }
            opened => opened?,
        };
        if leads_to(Handle::stdout(), &old) {
            Ok(Self::Stdout)
        } else if leads_to(Handle::stderr(), &old) {
            Handle::stderr()?.as_file().try_clone().map(Self::Stream)
        } else if !old.metadata()?.is_file() {
            Ok(Self::Stream(old))
        } else if links.iter().any(|link| is_descriptor(link)) {
            File::options().append(true).open(path).map(Self::Stream)
        } else {
            Draft::new(end, Some(&old)).map(Self::File)
        }
    }
}

/// The path, and each that it links to in turn. The last need not exist.
fn follow_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS + 1)
}

/// Whether the path ends in a name: `results/` can only be a folder.
fn names_a_file(path: &Path) -> bool {
    let text = path.to_string_lossy();
    !matches!(text.rsplit(is_separator).next(), None | Some("" | "." | ".."))
}

/// Whether the path stands for an open descriptor, as `/dev/fd/3` does.
fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path)).is_ok_and(|folder| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
    })
}
