//! Reading inputs, and writing outputs so that nothing is ever half written or lost.

mod guard;
mod input;
mod lock;
mod output;
mod replacement;
mod results;
mod runs;
mod summaries;

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use same_file::Handle;

pub use self::{
    input::{one_from_stdin, read},
    lock::Lock,
    output::{Output, show},
    results::{Fill, Results},
    runs::{Run, RunPaths, default_name},
    summaries::{Form, SummaryFiles},
};
use super::failure::{Failure, Result};

/// The first bytes of a file, which tell whose it is. There are none if it cannot be read.
fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        _ = fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    }
    // UTF-16 has a zero beside each ASCII letter.
    start.retain(|byte| (1..128).contains(byte));
    String::from_utf8_lossy(&start).into()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Where a path leads once links are followed, whether or not a file is there yet.
fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { break };
        path.set_file_name(target);
    }
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// Refuses outputs that would land on each other or on an input, which is standard input for `-`.
pub fn keep_apart(outputs: &[&Path], inputs: &[&Path]) -> Result {
    // Only ordinary files are opened to compare them, since opening a pipe may never return.
    let same = |a: &Path, b: &Path| match a.is_file() && b.is_file() {
        true if b != Path::new("-") => same_file::is_same_file(a, b).unwrap_or(false),
        _ if b == Path::new("-") => {
            a.is_file()
                && Handle::stdin().is_ok_and(|stdin| Handle::from_path(a).ok() == Some(stdin))
        }
        _ => !a.exists() && resolve(a) == resolve(b),
    };
    for (index, output) in outputs.iter().enumerate() {
        let clash =
            |paths: &[&Path], what| paths.iter().any(|path| same(output, path)).then_some(what);
        if let Some(what) = clash(inputs, "an input").or(clash(&outputs[..index], "another output"))
        {
            let output = output.display();
            return Err(Failure::usage(format!(
                "{output} would replace {what}; choose another name"
            )));
        }
    }
    Ok(())
}
