//! Reading inputs, and writing outputs so that nothing is ever half written or lost.

mod lock;
mod output;
mod results;
mod runs;

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub use self::{
    output::{Output, show},
    results::{Fill, Results},
    runs::{Run, RunPaths},
};
use super::failure::{Failure, Result};

/// The contents of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        false => fs::read(path),
    };
    read.map_err(|error| Failure::reading(path, &error))
}

/// Where a path leads once links are followed, whether or not a file is there yet.
fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { break };
        path.set_file_name(target);
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    match (folder.canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// Refuses outputs that would land on each other or on an input.
pub fn keep_apart(outputs: &[&Path], inputs: &[&Path]) -> Result {
    // Only ordinary files are opened to compare them, since opening a pipe may never return.
    let same = |a: &Path, b: &Path| match a.is_file() && b.is_file() {
        true => same_file::is_same_file(a, b).unwrap_or(false),
        false => !a.exists() && resolve(a) == resolve(b),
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
