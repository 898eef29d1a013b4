//! Replaces a file whole or not at all.
//!
//! `tempfile` is not used, since its drafts have names: a killed `--trace` would leave a hidden file
//! of gigabytes. Nor does it sync, or keep the old file's owner and mode.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::paths::folder_of;
use crate::cli::format;

/// The new contents of a file, which take its place by a rename once they are all on the disk.
pub struct Replacement {
    pub file: File,
    target: PathBuf,
    /// The name that the contents have before the rename.
    draft: PathBuf,
    /// Whether `draft` is the name of `file` now. Where the system allows, the file has no name
    /// until the last moment, so a kill leaves nothing.
    has_name: bool,
}

/// The name of a draft. It is the same each time, so that what a killed process left is found, and
/// is short however long the name of the target.
fn draft_of(target: &Path) -> PathBuf {
    let hash = format::hash(target.file_name().unwrap_or_default().as_encoded_bytes());
    target.with_file_name(format!(".bingosim-{hash}.tmp"))
}

impl Replacement {
    pub fn of(target: PathBuf) -> io::Result<Self> {
        Self::clear_leftover(&target);
        let draft = draft_of(&target);
        let (file, has_name) = match unnamed::create(folder_of(&target)) {
            Some(file) => (file, false),
            None => (File::create_new(&draft)?, true),
        };
        // Not every file system has owners and modes, or lets them be set.
        if let Ok(old) = fs::metadata(&target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            }
            _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, target, draft, has_name })
    }

    pub fn clear_leftover(target: &Path) {
        _ = fs::remove_file(draft_of(target));
    }

    pub fn sync(&self) -> io::Result<()> {
        unless_unsupported(self.file.sync_all())
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        if !self.has_name {
            unnamed::link(&self.file, &self.draft)?;
            self.has_name = true;
        } else if Handle::from_path(&self.draft).ok()
            != Some(Handle::from_file(self.file.try_clone()?)?)
        {
            // Only on a file system without locks can another have taken the name.
            self.has_name = false;
            return Err(io::Error::other("another bingosim is writing it"));
        }
        fs::rename(&self.draft, &self.target)?;
        self.has_name = false;
        sync_folder(folder_of(&self.target))
    }
}

/// A rename is on the disk once its folder is. Not every system can open a folder.
fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder).map_or(Ok(()), |folder| unless_unsupported(folder.sync_all()))
}

/// Some network file systems refuse to sync, though the write itself has worked.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        // On macOS this differs from the EOPNOTSUPP that Rust calls `Unsupported`.
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENOTSUP) => Ok(()),
        synced => synced,
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if self.has_name {
            _ = fs::remove_file(&self.draft);
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::{
        fs::File,
        io,
        os::fd::AsRawFd,
        path::{Path, PathBuf},
    };

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        // Without `/proc`, the file could never be given a name.
        if in_proc(&file).exists() { Some(file) } else { None }
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, in_proc(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// `/proc` answers EINVAL, as some CIFS mounts do.
    #[test]
    fn a_folder_that_cannot_be_synced_is_no_failure() {
        assert!(File::open("/proc").unwrap().sync_all().is_err());
        sync_folder(Path::new("/proc")).unwrap();
    }

    #[test]
    fn the_draft_of_a_killed_process_goes_with_the_next_write() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a.csv");
        fs::write(draft_of(&target), "half").unwrap();
        Replacement::of(target.clone()).unwrap().commit().unwrap();
        assert!(target.exists() && !draft_of(&target).exists());
    }
}
