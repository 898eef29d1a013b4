//! What the name of a file says of its format.

use std::path::Path;

use crate::cli::failure::{Failure, Result};

/// The endings that tell other programs to expect something other than CSV.
const NOT_CSV: &str = "pdf ps eps doc docx odt rtf pages ppt pptx odp md tex epub \
    xls xlsx xlsm xlsb ods numbers tsv html htm xhtml xml json jsonl ndjson yaml yml toml ipynb \
    svg png jpg jpeg gif bmp tif tiff webp parquet feather arrow orc avro h5 hdf5 nc npy npz pkl \
    pickle mat rds rda rdata sav dta sql db sqlite zip gz tgz bz2 xz zst 7z rar tar";

/// The formats of a summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Csv,
    Json,
    Html,
    Svg,
}

impl FileFormat {
    pub const EXPECTED: &str = "must end in .csv, .json, .html or .svg";

    /// The format that a name asks for. Standard output gets the table.
    pub fn of(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            _ if path == Path::new("-") => Some(Self::Csv),
            _ => None,
        }
    }

    /// The same, for an `--out` that must name one.
    pub fn of_out(path: &Path) -> Result<Self> {
        Self::of(path)
            .ok_or_else(|| Failure::Usage(format!("--out {} {}", path.display(), Self::EXPECTED)))
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses to write CSV under a name that promises something else.
pub fn check_csv_name(path: &Path) -> Result {
    let extension = extension(path);
    if !NOT_CSV.split(' ').any(|other| other == extension) {
        return Ok(());
    }
    Err(Failure::usage(format!(
        "{} would hold CSV, and not what .{extension} promises. Name it X.csv, which spreadsheets \
         open. `deal --out X.html` writes cards to print or to save as PDF, and --summary writes \
         .csv, .json, .html and .svg",
        path.display()
    )))
}
