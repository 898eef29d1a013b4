//! One place to write to.

use std::{
    fmt,
    fs::{self, File},
    io::{self, BufWriter, ErrorKind::BrokenPipe, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use itertools::Itertools;

use super::{paths::resolve, replacement::Replacement};
use crate::cli::failure::{Failure, Result};

/// Writes the contents of one file.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

static OUTLIVES_READERS: AtomicBool = AtomicBool::new(false);

/// Sets whether the command goes on once the reader of a pipe has gone, as `head` does when it has
/// seen enough. It must if it has a named file to write.
pub(super) fn outlive_readers(goes_on: bool) {
    OUTLIVES_READERS.store(goes_on, Relaxed);
}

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
    writer: BufWriter<PipeTolerant>,
    /// What `writer` fills, if the output is an ordinary file.
    replacement: Option<Replacement>,
}

/// A writer that discards its data once a pipe is closed, if [`outlive_readers`] says so.
struct PipeTolerant(Box<dyn Write>);

impl PipeTolerant {
    /// Does `action`, and again into nothing if the reader has gone and the command goes on.
    fn attempt<T>(&mut self, action: impl Fn(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        match action(&mut self.0) {
            Err(error) if error.kind() == BrokenPipe && OUTLIVES_READERS.load(Relaxed) => {
                self.0 = Box::new(io::sink());
                action(&mut self.0)
            }
            outcome => outcome,
        }
    }
}

impl Write for PipeTolerant {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|stream| stream.flush())
    }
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

    /// Starts to write. This is for an output that is made bit by bit.
    pub fn draft(&self) -> Result<PendingOutput<'_>> {
        self.open().map_err(|error| self.failure(&error))
    }

    fn open(&self) -> io::Result<PendingOutput<'_>> {
        let mut replacement = None;
        let target: Box<dyn Write> = match self {
            Self::Stdout => Box::new(io::stdout()),
            Self::Stream(path) => Box::new(File::options().append(true).open(path)?),
            Self::File(path) => {
                let replacement = replacement.insert(Replacement::of(resolve(path))?);
                Box::new(replacement.file.try_clone()?)
            }
        };
        let writer = BufWriter::with_capacity(1 << 16, PipeTolerant(target));
        Ok(PendingOutput { output: self, writer, replacement })
    }

    /// Writes a whole draft and gets it onto the disk, so that committing it needs no more room.
    pub fn stage(&self, fill: Fill) -> Result<PendingOutput<'_>> {
        let mut draft = self.draft()?;
        draft.append(fill)?;
        draft.append(|out| out.flush())?;
        if let Some(replacement) = &draft.replacement {
            replacement.sync().map_err(|error| self.failure(&error))?;
        }
        Ok(draft)
    }

    pub fn write(&self, fill: Fill) -> Result {
        self.stage(fill)?.commit()
    }
}

/// Writes a file and those that stand beside it, and gives the receipt.
///
/// All are on the disk before any replaces an old one, so a full disk changes nothing. The first
/// is replaced last, so that it never stands without the others.
pub fn write_together(files: &[(Output, Fill)]) -> Result<String> {
    let staged: Vec<_> = files.iter().map(|(output, fill)| output.stage(fill)).try_collect()?;
    staged.into_iter().rev().try_for_each(PendingOutput::commit)?;

    let Output::File(first) = &files[0].0 else {
        return Ok(format!("Wrote the CSV to {}", files[0].0));
    };
    let others = files[1..].iter().filter_map(|(output, _)| output.file()?.file_name());
    let others = others.map(|name| name.display()).join(", ");
    let and = if others.is_empty() { "" } else { " and " };
    Ok(format!("Wrote {}{and}{others}", first.display()))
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
        &mut self.writer
    }

    pub fn append(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        fill(&mut self.writer).map_err(|error| self.output.failure(&error))
    }

    pub fn commit(mut self) -> Result {
        self.append(|out| out.flush())?;
        let Some(replacement) = self.replacement else { return Ok(()) };
        replacement.commit().map_err(|error| self.output.failure(&error))
    }
}
