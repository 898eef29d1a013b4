//! Reads a user's file, unless its size or its start shows that this would be in vain.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use bingosim::cards::{MAX_FILE_BYTES, ReadError, START_BYTES, legacy_encoding};

use crate::cli::{
    console,
    failure::{Failure, Result},
    invocation,
};

/// The contents of a file, or of standard input for `-`. If there is more than the start,
/// `check_start` sees that first.
pub fn read(
    path: &Path,
    check_start: impl FnOnce(&[u8]) -> std::result::Result<(), ReadError>,
) -> Result<Vec<u8>> {
    let unreadable = |error| Failure::reading(path, &error);
    let too_large = || Failure::in_file(path, "expected at most 2 GB, the limit for a file");
    let (mut input, size): (Box<dyn Read>, u64) = match path == Path::new("-") {
        true => (Box::new(io::stdin()), 0),
        false => {
            let file = File::open(path).map_err(unreadable)?;
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            (Box::new(file), size)
        }
    };
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize).map_err(|error| unreadable(error.into()))?;
    let start = START_BYTES as u64;
    if input.by_ref().take(start).read_to_end(&mut bytes).map_err(unreadable)? == START_BYTES {
        // The last character may have been cut in two.
        let whole = bytes.iter().rposition(u8::is_ascii).map_or(START_BYTES, |last| last + 1);
        check_start(&bytes[..whole]).map_err(|error| Failure::in_file(path, error))?;
        input.take(MAX_FILE_BYTES + 1 - start).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    if let Some(encoding) = legacy_encoding(&bytes)
        && !invocation::has("quiet")
    {
        let advice = "if that garbles it, save it as UTF-8";
        console::note(format_args!("{}: read as {encoding}; {advice}", path.display()));
    }
    Ok(bytes)
}

/// What `parse` makes of a file that is small unless it is wrong, so that its start is parsed first.
pub fn read_with<T>(
    path: &Path,
    parse: impl Fn(Vec<u8>) -> std::result::Result<T, ReadError>,
) -> Result<T> {
    let bytes = read(path, |start| parse(start.into()).map(drop))?;
    parse(bytes).map_err(|error| Failure::in_file(path, error))
}

pub fn one_from_stdin(inputs: &[&Path]) -> Result {
    match inputs.iter().filter(|&&path| path == Path::new("-")).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::usage("only one input can be -, which is standard input")),
    }
}
