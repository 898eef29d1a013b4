//! Keeps two processes from writing one path.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use same_file::Handle;

use super::{paths::resolve, replacement::Replacement};
use crate::cli::{
    failure::{Failure, Result},
    format, signals,
};

/// The longest file name that file systems commonly allow.
const LONGEST_NAME: usize = 255;

/// Each path that is locked, and its lock.
static HELD: Mutex<Vec<(PathBuf, PathBuf)>> = Mutex::new(Vec::new());

fn held() -> MutexGuard<'static, Vec<(PathBuf, PathBuf)>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the locks and the drafts of a process that is about to end at once.
pub fn remove_temporary_files() {
    let held = held();
    for (target, lock) in held.iter() {
        Replacement::clear_leftover(target);
        _ = fs::remove_file(lock);
    }
    // The mutex stays locked, so that no other thread takes a new lock in the moment that is left.
    std::mem::forget(held);
}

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
        signals::listen()?;
        let mut held = held();
        match Self::try_to_hold(&path) {
            Ok(Some(handle)) => {
                held.push((resolved, path.clone()));
                Ok(Self { path, _held: handle })
            }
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
            let file = match file {
                Err(_) if path.is_file() => File::open(path)?,
                opened => opened?,
            };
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
        let mut held = held();
        held.retain(|(_, lock)| *lock != self.path);
        _ = fs::remove_file(&self.path);
    }
}
