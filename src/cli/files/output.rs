//! One place to write to.

use std::{
    fmt,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{paths::resolve, replacement::Replacement};
use crate::cli::failure::{Failure, Result};

/// Writes the contents of one file.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Stdout,
    /// A device or a pipe, which is written to and never replaced.
    Stream(PathBuf),
    /// An ordinary file, which is replaced whole or not at all.
    File(PathBuf),
}

/// An output that is being written. An ordinary file stays as it was until `commit`.
pub struct PendingOutput<'o> {
    output: &'o Output,
    writer: Writer,
}

enum Writer {
    Direct(BufWriter<Box<dyn Write>>),
    Atomic(BufWriter<Replacement>),
}

impl Output {
    /// Finds out what `path` is, and refuses what can be seen not to take a write.
    pub fn new(path: &Path) -> Result<Self> {
        let is_among = |names: [&str; 3]| names.iter().any(|name| path.starts_with(name));
        let unwritable = |error| Err(Failure::writing(path.display(), &error));
        if path == Path::new("-") || is_among(["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]) {
            return Ok(Self::Stdout);
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Failure::in_file(path, "expected a file name, found a folder"));
        }
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => Ok(Self::Stream(path.into())),
            // These may lead to an ordinary file, which the shell has opened and is writing.
            Ok(_) if is_among(["/dev/stderr", "/dev/fd", "/proc/self/fd"]) => {
                Ok(Self::Stream(path.into()))
            }
            Ok(file) if file.permissions().readonly() => {
                unwritable(io::Error::other("it is read-only"))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => unwritable(error),
            _ => Ok(Self::File(path.into())),
        }
    }

    /// The path of an ordinary file.
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(self, error)
    }

    pub fn draft(&self) -> Result<PendingOutput<'_>> {
        let direct = |stream: Box<dyn Write>| Writer::Direct(BufWriter::new(stream));
        let writer = match self {
            Self::Stdout => Ok(direct(Box::new(io::stdout()))),
            Self::Stream(path) => {
                File::options().append(true).open(path).map(|f| direct(Box::new(f)))
            }
            Self::File(path) => Replacement::of(resolve(path))
                .map(|file| Writer::Atomic(BufWriter::with_capacity(1 << 16, file))),
        };
        Ok(PendingOutput { output: self, writer: writer.map_err(|error| self.failure(&error))? })
    }

    /// Writes a whole draft and gets it onto the disk, so that committing it needs no more room.
    pub fn stage(&self, fill: Fill) -> Result<PendingOutput<'_>> {
        let mut draft = self.draft()?;
        let staged = fill(draft.writer()).and_then(|()| draft.writer().flush());
        let synced = staged.and_then(|()| match &draft.writer {
            Writer::Atomic(writer) => writer.get_ref().sync(),
            Writer::Direct(_) => Ok(()),
        });
        synced.map(|()| draft).map_err(|error| self.failure(&error))
    }

    pub fn write(&self, fill: Fill) -> Result {
        self.stage(fill)?.commit()
    }
}

/// Gets all the files onto the disk before any replaces an old one, so a full disk changes nothing.
pub fn write_together(files: &[(Output, Fill)]) -> Result {
    let staged = files.iter().map(|(output, fill)| output.stage(fill));
    staged.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(PendingOutput::commit)
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdout => f.write_str("standard output"),
            Self::Stream(path) | Self::File(path) => path.display().fmt(f),
        }
    }
}

impl PendingOutput<'_> {
    pub fn writer(&mut self) -> &mut dyn Write {
        match &mut self.writer {
            Writer::Direct(writer) => writer,
            Writer::Atomic(writer) => writer,
        }
    }

    pub fn commit(self) -> Result {
        let committed = match self.writer {
            Writer::Direct(mut writer) => writer.flush(),
            Writer::Atomic(writer) => {
                writer.into_inner().map_err(Into::into).and_then(Replacement::commit)
            }
        };
        committed.map_err(|error| self.output.failure(&error))
    }
}
