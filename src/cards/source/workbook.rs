//! `.xlsx` and `.ods` workbooks: the rows of each sheet in turn.

use std::{fmt::Display, io::Cursor};

use calamine::{Data, Ods, Reader, SheetType, Xlsx};

use super::{Place, Stored};
use crate::cards::{
    ReadError,
    limits::MAX_FIELDS,
    words::{is_one_of, quoted},
};

/// A million cards unpack to about 1 GB as `.xlsx`, and 3 GB as `.ods`.
const MAX_UNPACKED: u128 = 8_000_000_000;

/// Words in the names of sheets that hold something else than cards.
const OTHER_SHEETS: [&str; 12] = [
    "call",
    "calls",
    "caller",
    "list",
    "playlist",
    "words",
    "songs",
    "items",
    "notes",
    "readme",
    "instructions",
    "settings",
];
const WHOLE_SHEET: u64 = u32::MAX as u64;

/// A place holds the sheet in its high half, and the row in its low half.
#[derive(Debug, Default)]
pub(in crate::cards) struct Workbook {
    sheets: Vec<String>,
    pub(super) stored: Stored,
    pub(super) passed_over: Vec<Place>,
    /// The row being gathered, from 0, and its words so far.
    row: u32,
    words: Vec<String>,
}

fn unreadable(error: impl Display) -> ReadError {
    ReadError::new(format!(
        "expected an .xlsx or .ods workbook with no password ({}); save it as one, or as CSV",
        error.to_string().escape_debug()
    ))
}

impl Workbook {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        if !bytes.starts_with(b"PK") {
            return Err(unreadable("this is an .xls file, or a locked one"));
        }
        let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let sizes = (0..archive.len()).filter_map(|index| archive.by_index_data(index).ok());
        if sizes.map(|entry| u128::from(entry.size())).sum::<u128>() > MAX_UNPACKED {
            return Err(ReadError::new(
                "expected a workbook that unpacks to at most 8 GB, the limit",
            ));
        }
        let mut workbook = Self::default();
        match archive.index_for_name("content.xml") {
            Some(_) => workbook.read_ods(bytes)?,
            None => workbook.read_xlsx(bytes)?,
        }
        workbook.finish_row()?;
        Ok(workbook)
    }

    fn read_xlsx(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        let mut file = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let sheets = file.sheets_metadata().to_vec();
        let sheets = sheets.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        for name in self.with_cards(sheets.map(|sheet| sheet.name).collect()) {
            let mut cells = file.worksheet_cells_reader(&name).map_err(unreadable)?;
            self.start_sheet(name)?;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                self.add(cell.get_position(), &cell.get_value().clone().into())?;
            }
        }
        Ok(())
    }

    fn read_ods(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        let mut file = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
        for name in self.with_cards(file.sheet_names()) {
            let cells = file.worksheet_range(&name).map_err(unreadable)?;
            let (top, left) = cells.start().unwrap_or_default();
            self.start_sheet(name)?;
            for (row, col, value) in cells.used_cells() {
                self.add((top + row as u32, left + col as u32), value)?;
            }
        }
        Ok(())
    }

    /// Passes over sheets such as `Call list`, unless there are no others.
    fn with_cards(&mut self, names: Vec<String>) -> Vec<String> {
        let has =
            |name: &str, words| name.split([' ', '_', '-']).any(|word| is_one_of(word, words));
        let is_other =
            |name: &&String| has(name, &OTHER_SHEETS) && !has(name, &["card", "cards", "tickets"]);
        let (others, cards): (Vec<_>, Vec<_>) = names.iter().partition(is_other);
        if cards.is_empty() {
            return names;
        }
        for name in others {
            let line = (self.sheets.len() as u64) << 32 | WHOLE_SHEET;
            self.passed_over.push(Place { line, field: None });
            self.sheets.push(name.clone());
        }
        cards.into_iter().cloned().collect()
    }

    fn start_sheet(&mut self, name: String) -> Result<(), ReadError> {
        self.finish_row()?;
        self.sheets.push(name);
        self.stored.gap();
        Ok(())
    }

    fn add(&mut self, (row, col): (u32, u32), value: &Data) -> Result<(), ReadError> {
        let word = match value {
            Data::Empty => return Ok(()),
            // A date is stored as a number, which must not pass for a ball.
            Data::DateTime(_) => format!("date {value}"),
            _ => value.to_string(),
        };
        if row != self.row {
            self.finish_row()?;
            if row.checked_sub(self.row) != Some(1) {
                self.stored.gap();
            }
            self.row = row;
        }
        // One field over the limit is enough to have the row refused.
        let col = (col as usize).min(MAX_FIELDS);
        self.words.resize(self.words.len().max(col + 1), String::new());
        self.words[col] = word;
        Ok(())
    }

    fn finish_row(&mut self) -> Result<(), ReadError> {
        if let Some(name) = self.sheets.last().filter(|_| !self.words.is_empty()) {
            let place = (self.sheets.len() as u64 - 1) << 32 | u64::from(self.row);
            self.stored.push(place, ["", name], &self.words).map_err(ReadError::new)?;
            self.words.clear();
        }
        Ok(())
    }

    pub(super) fn locate(&self, place: Place) -> String {
        let sheet = self.sheets.get((place.line >> 32) as usize).map_or("", String::as_str);
        let (sheet, row) = (quoted(sheet), (place.line & WHOLE_SHEET) + 1);
        match place.field {
            _ if row > WHOLE_SHEET => format!("sheet {sheet}"),
            Some(col) => format!("sheet {sheet}, cell {}{row}", column_name(col)),
            None => format!("sheet {sheet}, row {row}"),
        }
    }
}

/// `A` for 0, and `AA` for 26.
fn column_name(col: usize) -> String {
    let before = (col / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (col % 26) as u8))
}
