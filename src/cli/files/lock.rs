//! Keeps two processes from writing one run.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::resolve;
use crate::cli::failure::{Failure, Result};

/// A lock on a hidden file beside the record, which itself is replaced at every checkpoint. The
/// system releases it however the process ends.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Locks the run or sweep that `name` stands for, whose record or table is `guarded`.
    pub fn beside(guarded: &Path, name: &Path) -> Result<Self> {
        let mut hidden = OsString::from(".");
        let guarded = resolve(guarded);
        hidden.extend([guarded.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let path = guarded.with_file_name(hidden);
        match Self::take(&path) {
            Ok(Some(held)) => Ok(Self { path, _held: held }),
            Ok(None) => Err(Failure::in_file(name, "another bingosim is writing it")),
            Err(error) => {
                let (name, lock) = (name.display(), path.display());
                let advice =
                    if path.exists() { "; remove it if no bingosim is running" } else { "" };
                Err(Failure::File(format!("cannot write {name}: its lock {lock}: {error}{advice}")))
            }
        }
    }

    /// Gives `None` if another process holds the lock.
    fn take(path: &Path) -> io::Result<Option<Handle>> {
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
