//! `.xlsx` and `.ods` workbooks, a filled cell at a time.

mod ods;

use std::{fmt::Display, io::Cursor};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use itertools::Itertools;

use super::{Format, Source, Stored};
use crate::cards::{
    ReadError,
    limits::{MAX_FIELDS, MAX_UNPACKED_BYTES},
    words::{DATE, UNCALCULATED, quoted},
};

fn unreadable(error: impl Display) -> ReadError {
    let error = error.to_string().escape_debug().to_string();
    ReadError::new(format!(
        "expected an .xlsx or .ods workbook with no password ({error}); save it as one, or as CSV"
    ))
}

/// Reads the sheets that are `wanted`. If none is named, that is all but the hidden ones.
pub fn read(bytes: &[u8], wanted: &[String]) -> Result<Source, ReadError> {
    if !bytes.starts_with(b"PK") {
        return Err(unreadable("this is an .xls file, or a locked one"));
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let entries = (0..archive.len()).filter_map(|index| archive.by_index_data(index).ok());
    if entries.map(|entry| u128::from(entry.size())).sum::<u128>() > MAX_UNPACKED_BYTES {
        let cause = "expected a workbook that unpacks to at most 8 GB, the limit";
        return Err(ReadError::new(cause));
    }
    let mut book = Workbook { wanted, ..Workbook::default() };
    match archive.index_for_name("content.xml") {
        Some(index) => ods::read(&mut archive.by_index(index).map_err(unreadable)?, &mut book)?,
        None => read_xlsx(bytes, &mut book)?,
    }
    let Workbook { sheets, stored, .. } = book;
    let missing = wanted.iter().find(|name| !sheets.iter().any(|sheet| is_named(sheet, name)));
    let cause = match missing {
        Some(name) => format!("there is no sheet {}", quoted(name)),
        None if sheets.is_empty() => return Err(unreadable("it has no sheet")),
        None => {
            return Ok(Source { format: Format::Workbook, sheets, stored, ..Source::default() });
        }
    };
    let names = sheets.iter().take(20).map(|sheet| quoted(sheet)).join(", ");
    Err(ReadError::new(cause).advise(format!("--deck-sheet takes {names}")))
}

fn is_named(sheet: &str, name: &str) -> bool {
    sheet.trim().eq_ignore_ascii_case(name.trim())
}

/// A number to the 15 digits that a spreadsheet shows, so that 2/3 is one label however it was
/// worked out.
fn as_shown(number: f64) -> String {
    if number == f64::from(number as u32) {
        return (number as u32).to_string();
    }
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

fn read_xlsx(bytes: &[u8], book: &mut Workbook) -> Result<(), ReadError> {
    let mut file = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    for sheet in file.sheets_metadata().to_vec() {
        book.start_sheet(&sheet.name, sheet.visible != SheetVisible::Visible);
        if sheet.typ != SheetType::WorkSheet || !book.is_read {
            continue;
        }
        let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            // A formula that gives "" has a value, which calamine reports as an empty string.
            let word = match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => UNCALCULATED.into(),
                Data::DateTime(_) | Data::DateTimeIso(_) => DATE.into(),
                Data::Float(number) => as_shown(number),
                value => value.to_string(),
            };
            book.add(cell.pos, &word)?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Workbook<'w> {
    wanted: &'w [String],
    sheets: Vec<String>,
    stored: Stored,
    /// Whether this sheet is to be read.
    is_read: bool,
    /// The row and column, from 0, of the last filled cell of this sheet.
    last_cell: Option<(u32, u32)>,
}

impl Workbook<'_> {
    fn start_sheet(&mut self, name: &str, is_hidden: bool) {
        self.is_read = match self.wanted {
            [] => !is_hidden,
            wanted => wanted.iter().any(|wanted| is_named(name, wanted)),
        };
        self.stored.sheet = self.sheets.len() as u32;
        self.sheets.push(name.into());
        self.last_cell = None;
    }

    fn add(&mut self, (row, col): (u32, u32), word: &str) -> Result<(), ReadError> {
        if !self.is_read || word.is_empty() {
            return Ok(());
        }
        let lines = &mut self.stored;
        // One field over the limit is enough to have the row refused.
        let col = col.min(MAX_FIELDS as u32);
        let first_empty = match self.last_cell.replace((row, col)) {
            Some(last) if last.0 == row && last.1 < col => last.1 + 1,
            Some(last) if last.0 == row && col < MAX_FIELDS as u32 => {
                return Err(unreadable("the cells of a row are out of order"));
            }
            Some(last) if last.0 == row => return Ok(()),
            last => {
                if last.is_none_or(|last| row.checked_sub(last.0) != Some(1)) {
                    lines.gap();
                }
                lines
                    .start_line(row.saturating_add(1), ["", &self.sheets[lines.sheet as usize]])?;
                0
            }
        };
        for _ in first_empty..col {
            lines.push("")?;
        }
        lines.push(word)
    }
}
