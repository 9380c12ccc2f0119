//! A regular file that appears whole or not at all.
//!
//! The answer goes to a draft, which on Linux has no name and so vanishes however the process
//! ends. The draft then takes the file's place. Where it cannot, or where that would change more
//! than the shell's `>` does, such as who may read the file, the draft is copied into the file.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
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
            None => AtomicWriteFile::options().read(true).open(&target).ok(),
            Some(old) => replacement_for(old, &target).ok(),
        };
        let content = match &replacement {
            Some(replacement) => replacement.as_file().try_clone()?,
            None => match tempfile::tempfile_in(folder_of(&target)) {
                // An old file can be written even if its folder takes no new one.
                Err(_) if old.is_some() => tempfile::tempfile()?,
                draft => draft?,
            },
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
            // Renaming fails for a mounted file, for the longest names and without /proc. If the
            // cause also stops a plain write, the copy below reports it.
            if signals::hold(|| replacement.commit()).is_ok() {
                return Ok(());
            }
        }
        signals::hold(|| copy_into(&self.target, &self.content))?.sync_all()
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A draft with exactly the old file's owner, permissions and extended attributes, which on Linux
/// include its access control list. Fails if the draft cannot stand in for the old file.
#[cfg(target_os = "linux")]
fn replacement_for(old: &File, target: &Path) -> io::Result<AtomicWriteFile> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt as _};

    use atomic_write_file::unix::OpenOptionsExt;
    use xattr::FileExt;

    let attributes = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => names.map(Vec::from_iter),
    };
    let (metadata, kept) = (old.metadata()?, attributes(old)?);
    if metadata.nlink() > 1 {
        return Err(io::ErrorKind::TooManyLinks.into());
    }
    // The draft is private until it has shed the list that its folder gives to every new file.
    let mut options = AtomicWriteFile::options();
    options.read(true).mode(0o600).preserve_mode(false).preserve_owner(true);
    let draft = options.open(target)?;
    let file = draft.as_file();
    for inherited in attributes(file)?.iter().filter(|name| !kept.contains(name)) {
        file.remove_xattr(inherited)?;
    }
    for name in &kept {
        file.set_xattr(name, &old.get_xattr(name)?.unwrap_or_default())?;
    }
    file.set_permissions(metadata.permissions())?;
    Ok(draft)
}

/// Other systems keep access control lists where we cannot copy them, so the old file stays.
#[cfg(not(target_os = "linux"))]
fn replacement_for(_old: &File, _target: &Path) -> io::Result<AtomicWriteFile> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Copies `content` into the file at `target`. If that is new and the copy fails, it is removed.
fn copy_into(target: &Path, content: &File) -> io::Result<File> {
    let (file, is_new) = match File::options().write(true).open(target) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => (File::create_new(target)?, true),
        old => (old?, false),
    };
    let outcome = overwrite(&file, content);
    if outcome.is_err() && is_new {
        _ = fs::remove_file(target);
    }
    outcome.map(|()| file)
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
