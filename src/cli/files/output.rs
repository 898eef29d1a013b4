//! One place to write to.

use std::{
    fmt,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{replacement::Replacement, resolve};
use crate::cli::{
    console,
    failure::{Failure, Result},
};

#[derive(Clone, Debug)]
pub enum Output {
    Stdout,
    /// A device or a pipe, which is written to and never replaced.
    Stream(PathBuf),
    /// An ordinary file, which is replaced whole or not at all.
    File(PathBuf),
}

/// An output that is being written. An ordinary file stays as it was until `commit`.
pub struct Draft<'o> {
    output: &'o Output,
    writer: Writer,
}

enum Writer {
    Direct(BufWriter<Box<dyn Write>>),
    Atomic(BufWriter<Replacement>),
}

impl Output {
    /// Finds out what `path` is, and checks that it can be written without changing it.
    pub fn new(path: &Path) -> Result<Self> {
        let is_any_of = |names: &[&str]| names.iter().any(|name| path.starts_with(name));
        let metadata = fs::metadata(path).ok();
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let output = match &metadata {
            _ if ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|n| path == Path::new(n)) => {
                Self::Stdout
            }
            _ if names_a_folder || path.is_dir() => {
                return Err(Failure::in_file(path, "expected a file name, found a folder"));
            }
            Some(metadata) if !metadata.is_file() => Self::Stream(path.into()),
            Some(_) if is_any_of(&["/dev/stderr", "/dev/fd", "/proc/self/fd"]) => {
                Self::Stream(path.into())
            }
            Some(metadata) if metadata.permissions().readonly() => {
                return Err(Failure::writing(path.display(), &io::Error::other("it is read-only")));
            }
            _ => Self::File(path.into()),
        };
        if let Self::File(path) = &output {
            // A name that is too long shows only when it is looked up.
            let probed = match fs::symlink_metadata(resolve(path)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
                _ => Replacement::probe(resolve(path)),
            };
            probed.map_err(|error| output.failure(&error))?;
        }
        Ok(output)
    }

    /// The path of an ordinary file.
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(self, error)
    }

    pub fn draft(&self) -> Result<Draft<'_>> {
        let direct = |stream: Box<dyn Write>| Writer::Direct(BufWriter::new(stream));
        let writer = match self {
            Self::Stdout => Ok(direct(Box::new(io::stdout()))),
            Self::Stream(path) => {
                File::options().append(true).open(path).map(|f| direct(Box::new(f)))
            }
            Self::File(path) => Replacement::of(resolve(path))
                .map(|file| Writer::Atomic(BufWriter::with_capacity(1 << 16, file))),
        };
        Ok(Draft { output: self, writer: writer.map_err(|error| self.failure(&error))? })
    }

    /// Writes a whole draft and gets it onto the disk, so that committing it needs no more room.
    pub fn stage(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Draft<'_>> {
        let mut draft = self.draft()?;
        let staged = fill(draft.writer()).and_then(|()| draft.writer().flush());
        let synced = staged.and_then(|()| match &draft.writer {
            Writer::Atomic(writer) => writer.get_ref().sync(),
            Writer::Direct(_) => Ok(()),
        });
        synced.map(|()| draft).map_err(|error| self.failure(&error))
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        self.stage(fill)?.commit()
    }
}

/// Prints a result, on standard error if standard output is carrying data.
pub fn show(text: &str, stdout_is_taken: bool) -> Result {
    if stdout_is_taken {
        console::note(text.trim_end());
        return Ok(());
    }
    let mut stdout = anstream::stdout();
    let shown = writeln!(stdout, "{}", text.trim_end()).and_then(|()| stdout.flush());
    shown.map_err(|error| Failure::writing("standard output", &error))
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdout => f.write_str("standard output"),
            Self::Stream(path) | Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Draft<'_> {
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
