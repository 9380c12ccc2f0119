//! A regular file that appears whole or not at all.
//!
//! The answer goes to a draft, which on Linux has no name and so vanishes however the process
//! ends. The draft then takes the file's place. Where that would change more than the shell's `>`
//! does, such as the file's owner or its other hard links, the draft is copied into the file.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::signals;

pub struct Draft {
    target: PathBuf,
    content: File,
    /// Gives `content` the target's name. Without it, `content` is copied.
    replacement: Option<AtomicWriteFile>,
}

impl Draft {
    /// `target` must not be a symbolic link, and `old` is the file that is there now.
    pub fn new(target: PathBuf, old: Option<&File>) -> io::Result<Self> {
        let replacement = match old {
            None => Some(AtomicWriteFile::options().read(true).open(&target)?),
            Some(old) => replacement_for(old, &target).ok(),
        };
        let content = match &replacement {
            Some(replacement) => replacement.as_file().try_clone()?,
            None => tempfile::tempfile_in(folder_of(&target)).or_else(|_| tempfile::tempfile())?,
        };
        Ok(Self { target, content, replacement })
    }

    pub fn file(&self) -> &File {
        &self.content
    }

    /// Puts the draft in the target's place, and on the disk.
    pub fn commit(self) -> io::Result<()> {
        if let Some(replacement) = self.replacement {
            // This is the slow part, so Ctrl-C still works during it.
            self.content.sync_all()?;
            match signals::hold(|| replacement.commit()) {
                // A mounted file cannot be replaced, and the longest names leave none for a draft.
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::ResourceBusy | ErrorKind::InvalidFilename
                    ) => {}
                outcome => return outcome,
            }
        }
        let file = File::options().write(true).create(true).truncate(false).open(&self.target)?;
        signals::hold(|| overwrite(&file, &self.content))?;
        file.sync_all()
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A draft with the old file's owner, permissions and attributes, if it can stand in for it.
#[cfg(unix)]
fn replacement_for(old: &File, target: &Path) -> io::Result<AtomicWriteFile> {
    use std::os::unix::fs::MetadataExt;

    use atomic_write_file::unix::OpenOptionsExt;
    use xattr::FileExt;

    if old.metadata()?.nlink() > 1 {
        return Err(ErrorKind::TooManyLinks.into());
    }
    let draft = AtomicWriteFile::options().read(true).preserve_owner(true).open(target)?;
    // Access control lists are among these. Some file systems have none to list.
    for name in old.list_xattr().into_iter().flatten() {
        draft.as_file().set_xattr(&name, &old.get_xattr(&name)?.unwrap_or_default())?;
    }
    Ok(draft)
}

#[cfg(not(unix))]
fn replacement_for(_old: &File, target: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::options().read(true).open(target)
}

/// Copies `content` over `file`. The part past the old end goes first, so that a full disk is met
/// before any old byte is lost.
fn overwrite(mut file: &File, mut content: &File) -> io::Result<()> {
    let (old_len, new_len) = (file.metadata()?.len(), content.metadata()?.len());
    let mut copy = |start: u64, len: u64| {
        file.seek(SeekFrom::Start(start))?;
        content.seek(SeekFrom::Start(start))?;
        io::copy(&mut content.take(len), &mut file)
    };
    match copy(old_len, new_len.saturating_sub(old_len)) {
        Ok(_) => copy(0, old_len).and_then(|_| file.set_len(new_len)),
        Err(error) => file.set_len(old_len).and(Err(error)),
    }
}
