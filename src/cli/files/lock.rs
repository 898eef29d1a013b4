//! Keeps two processes from writing one path.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::paths::resolve;
use crate::cli::{
    failure::{Failure, Result},
    format,
};

/// The longest file name that file systems commonly allow.
const LONGEST_NAME: usize = 255;

/// A lock on the hidden file `.NAME.lock`. The file itself cannot carry one, since it is replaced
/// by another. The system releases the lock however the process ends.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Locks whatever `target` leads to. This also proves that its folder can be written.
    pub fn take(target: &Path) -> Result<Self> {
        let resolved = resolve(target);
        let mut name = OsString::from(".");
        name.extend([resolved.file_name().unwrap_or_default(), ".lock".as_ref()]);
        if name.len() > LONGEST_NAME {
            name = format!(".{}.lock", format::hash(name.as_encoded_bytes())).into();
        }
        let path = resolved.with_file_name(name);
        match Self::try_to_hold(&path) {
            Ok(Some(held)) => Ok(Self { path, _held: held }),
            Ok(None) => Err(Failure::in_file(target, "another bingosim is writing it")),
            Err(error) if path.exists() => Err(Failure::File(format!(
                "cannot write {}: its lock {}: {error}; remove it if no bingosim is running",
                target.display(),
                path.display()
            ))),
            Err(error) => Err(Failure::writing(target.display(), &error)),
        }
    }

    /// Gives `None` if another process holds the lock.
    fn try_to_hold(path: &Path) -> io::Result<Option<Handle>> {
        loop {
            let file = File::options().create(true).append(true).read(true).open(path);
            // Another user's leftover cannot be written, but can be locked all the same.
            let file = file
                .or_else(|error| File::open(path).ok().filter(|_| path.is_file()).ok_or(error))?;
            // Some cluster file systems have no locks, which is no reason to refuse a run.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The last holder may have removed the file since it was opened here.
            let held = Handle::from_file(file)?;
            if Handle::from_path(path).is_ok_and(|current| current == held) {
                return Ok(Some(held));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
