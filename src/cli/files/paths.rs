//! What a path leads to, and which files belong together.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// The first bytes of a file, which tell whose it is. There are none if it cannot be read.
pub fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        _ = fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).into()
}

/// Whether there is an ordinary file with something in it to lose.
pub fn has_contents(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Where a path leads once links are followed, whether or not a file is there yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    // Links may form a circle. Linux too gives up after 40.
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { break };
        path.set_file_name(target);
    }
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// Whether writing `output` would replace `other`, which is standard input for `-`.
pub fn would_replace(output: &Path, other: &Path) -> bool {
    if output == Path::new("-") {
        false
    } else if !output.is_file() {
        // Only ordinary files are opened to compare them, since opening a pipe may never return.
        !output.exists() && resolve(output) == resolve(other)
    } else if other == Path::new("-") {
        Handle::stdin().is_ok_and(|stdin| Handle::from_path(output).ok() == Some(stdin))
    } else {
        other.is_file() && same_file::is_same_file(output, other).unwrap_or(false)
    }
}

/// The path without this extension, if it has it.
fn strip_extension(path: &Path, extension: &str) -> Option<PathBuf> {
    path.extension()?.eq_ignore_ascii_case(extension).then(|| path.with_extension(""))
}

/// The files that stand beside a run's `X.csv`.
pub struct RunPaths {
    pub record: PathBuf,
    pub winners: PathBuf,
    pub cards: PathBuf,
}

impl RunPaths {
    pub fn beside(csv: &Path) -> Self {
        let stem = strip_extension(csv, "csv").unwrap_or_else(|| csv.into()).into_os_string();
        let [record, winners, cards] = [".json", ".winners.csv", ".cards.csv"].map(|suffix| {
            let mut name = stem.clone();
            name.push(suffix);
            name.into()
        });
        Self { record, winners, cards }
    }

    /// The main CSV, if `path` is named like a file that stands beside one.
    pub fn main_file_of(path: &Path) -> Option<PathBuf> {
        if strip_extension(path, "json").is_some() {
            return Some(path.with_extension("csv"));
        }
        let stem = strip_extension(path, "csv")?;
        let is_side_file =
            strip_extension(&stem, "winners").or(strip_extension(&stem, "cards")).is_some();
        is_side_file.then(|| stem.with_extension("csv"))
    }

    /// The record of the run to which a file belongs.
    pub fn record_of(path: &Path) -> PathBuf {
        match strip_extension(path, "json") {
            Some(_) => path.into(),
            None => Self::beside(Self::main_file_of(path).as_deref().unwrap_or(path)).record,
        }
    }
}
