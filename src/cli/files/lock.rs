//! Keeps two processes from writing one run.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// A lock on a hidden file beside the record, which itself is replaced at every checkpoint. The
/// system releases it however the process ends.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Gives `None` if another process holds the lock.
    pub fn beside(record: &Path) -> io::Result<Option<Self>> {
        let mut name = OsString::from(".");
        name.extend([record.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let path = record.with_file_name(name);
        loop {
            let file = File::options().create(true).append(true).read(true).open(&path)?;
            // Some cluster file systems have no locks, which is no reason to refuse a run.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The last holder may have removed the file since it was opened here.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Ok(Some(Self { path, _held: held }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
