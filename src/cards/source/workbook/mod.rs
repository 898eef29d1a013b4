//! `.xlsx` and `.ods` workbooks, a filled cell at a time.

mod ods;

use std::{fmt::Display, io::Cursor};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use itertools::Itertools;

use super::{CHOOSE_SHEETS, Format, Sheet, Source, Stored};
use crate::cards::{
    ReadError, ReadErrorKind,
    limits::{MAX_FIELDS, MAX_UNPACKED_BYTES},
    words::{DATE, FAULT, is_one_of, quoted},
};

const NO_VALUE: &str = "a formula with no stored value";

fn unreadable(error: impl Display) -> ReadError {
    let error = error.to_string().escape_debug().to_string();
    let cause = format!("expected an .xlsx or .ods workbook with no password ({error})");
    ReadErrorKind::Format.because(cause).advise("save it as one, or as CSV")
}

/// Reads the sheets that are `wanted`, or else those that are not hidden.
pub(super) fn read(bytes: &[u8], wanted: &[String]) -> Result<Source, ReadError> {
    if !bytes.starts_with(b"PK") {
        return Err(unreadable("this is an .xls file, or a locked one"));
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let entries = (0..archive.len()).filter_map(|index| archive.by_index_data(index).ok());
    if entries.map(|entry| u128::from(entry.size())).sum::<u128>() > MAX_UNPACKED_BYTES {
        let cause = "expected a workbook that unpacks to at most 8 GB, the limit";
        return Err(ReadErrorKind::Limit.because(cause));
    }
    let source = Source { format: Format::Workbook, ..Source::default() };
    let mut book = Workbook { source, wanted, last_cell: None, bytes: 0 };
    match archive.index_for_name("content.xml") {
        Some(index) => ods::read(&mut archive.by_index(index).map_err(unreadable)?, &mut book)?,
        None => read_xlsx(bytes, &mut book)?,
    }
    let sheets = &book.source.sheets;
    let missing = wanted.iter().find(|name| !sheets.iter().any(|it| is_named(&it.name, name)));
    let cause = match missing {
        Some(name) => format!("there is no sheet {}", quoted(name)),
        None if sheets.iter().any(|sheet| sheet.lines.is_some()) => return Ok(book.source),
        None => "the workbook has no sheet that is not hidden".into(),
    };
    let names = sheets.iter().take(20).map(|sheet| quoted(&sheet.name)).join(", ");
    Err(ReadErrorKind::NotFound.because(cause).advise(format!("--deck-sheet takes {names}")))
}

fn is_named(sheet: &str, name: &str) -> bool {
    is_one_of(sheet.trim(), &[name.trim()])
}

fn read_xlsx(bytes: &[u8], book: &mut Workbook) -> Result<(), ReadError> {
    let mut file = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    for sheet in file.sheets_metadata().to_vec() {
        let is_hidden = sheet.visible != SheetVisible::Visible;
        if sheet.typ != SheetType::WorkSheet || !book.start_sheet(&sheet.name, is_hidden) {
            continue;
        }
        let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            // A formula that gives "" has a value, which calamine reports as an empty string.
            let word = match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => format!("{FAULT}{NO_VALUE}"),
                Data::Error(error) => format!("{FAULT}the error {error}"),
                date @ (Data::DateTime(_) | Data::DateTimeIso(_)) => format!("{DATE}date {date}"),
                value => value.to_string(),
            };
            book.add(cell.pos, &word)?;
        }
    }
    Ok(())
}

struct Workbook<'w> {
    source: Source,
    wanted: &'w [String],
    /// The row and column, from 0, of the last filled cell of this sheet.
    last_cell: Option<(u32, u32)>,
    bytes: usize,
}

impl Workbook<'_> {
    /// Says whether the sheet is to be read.
    fn start_sheet(&mut self, name: &str, is_hidden: bool) -> bool {
        let is_read = match self.wanted {
            [] => !is_hidden,
            wanted => wanted.iter().any(|wanted| is_named(name, wanted)),
        };
        if is_hidden && self.wanted.is_empty() {
            let cause = format!("sheet {} is hidden, and was passed over", quoted(name));
            let warning = ReadErrorKind::PassedOver.because(cause);
            self.source.warnings.push(warning.advise(CHOOSE_SHEETS));
        }
        let lines = is_read.then(|| Stored::new(self.source.sheets.len(), self.bytes));
        self.source.sheets.push(Sheet { name: name.into(), lines });
        self.last_cell = None;
        is_read
    }

    fn add(&mut self, (row, col): (u32, u32), word: &str) -> Result<(), ReadError> {
        let sheet = self.source.sheets.last_mut().filter(|_| !word.is_empty());
        let Some(Sheet { name, lines: Some(lines) }) = sheet else { return Ok(()) };
        // One field over the limit is enough to have the row refused.
        let col = col.min(MAX_FIELDS as u32);
        match self.last_cell.replace((row, col)) {
            Some(last) if last.0 == row && last.1 < col => lines.push_empty(col - last.1 - 1),
            Some(last) if last.0 == row && col < MAX_FIELDS as u32 => {
                return Err(unreadable("the cells of a row are out of order"));
            }
            Some(last) if last.0 == row => return Ok(()),
            last => {
                if last.is_some_and(|last| row.checked_sub(last.0) != Some(1)) {
                    lines.gap();
                }
                lines.start_line(row.saturating_add(1), ["", name])?;
                lines.push_empty(col);
            }
        }
        lines.push(word)?;
        self.bytes = lines.bytes();
        Ok(())
    }
}
