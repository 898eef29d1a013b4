//! The cells of an `.ods` file. calamine would keep every empty cell up to the farthest filled one,
//! and drop the rows after the 1,048,576th, so the XML is read here.

use std::io::{BufReader, Read};

use quick_xml::{
    XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{Workbook, as_shown, unreadable};
use crate::cards::{
    ReadError,
    limits::MAX_FIELDS,
    words::{Cell, DATE, OTHER_ERROR, UNCALCULATED},
};

/// Comments, the reading aids above Japanese words, and the cached cells of links to other files.
const NOT_CELL_TEXT: [&str; 3] = ["office:annotation", "text:ruby-text", "table:dde-links"];

/// One element stands for a run of equal cells or rows.
#[derive(Default)]
struct Repeat {
    first: u32,
    length: u32,
}

impl Repeat {
    fn advance(&mut self, tag: &BytesStart, repeats: &str) {
        self.first = self.first.saturating_add(self.length);
        self.length = attribute(tag, repeats).and_then(|count| count.parse().ok()).unwrap_or(1);
    }

    fn places(&self) -> Result<std::ops::Range<u32>, ReadError> {
        match self.first.checked_add(self.length) {
            Some(end) if self.length as usize <= MAX_FIELDS => Ok(self.first..end),
            _ => Err(ReadError::new(format!(
                "expected at most {MAX_FIELDS} equal rows or cells, the limit"
            ))),
        }
    }
}

pub fn read(content: &mut dyn Read, book: &mut Workbook) -> Result<(), ReadError> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut style = None;
    let mut hidden_styles = Vec::new();
    let mut rows = Repeat::default();
    let mut cols = Repeat::default();
    let mut filled = Vec::new();
    let mut cell = Content::default();
    let mut in_paragraph = false;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) => match tag.name().0 {
                "style:style" => style = attribute(&tag, "style:name"),
                "style:table-properties" if is(&tag, "table:display", "false") => {
                    hidden_styles.push(style.take());
                }
                "table:table" => {
                    let is_hidden = hidden_styles.contains(&attribute(&tag, "table:style-name"));
                    book.start_sheet(&attribute(&tag, "table:name").unwrap_or_default(), is_hidden);
                    rows = Repeat::default();
                }
                "table:table-row" => {
                    rows.advance(&tag, "table:number-rows-repeated");
                    cols = Repeat::default();
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    cols.advance(&tag, "table:number-columns-repeated");
                    cell = Content::of(&tag);
                }
                name if name.starts_with("draw:") || NOT_CELL_TEXT.contains(&name) => {
                    xml.read_to_end_into(tag.name(), &mut Vec::new()).map_err(unreadable)?;
                }
                "text:p" | "text:line-break" if cell.value.is_none() => {
                    // A formula that gives "" has no type either, but it has a paragraph.
                    cell.is_uncalculated = false;
                    cell.text += if cell.text.is_empty() { "" } else { "\n" };
                    in_paragraph = true;
                }
                "text:s" | "text:tab" if in_paragraph => cell.text.push(' '),
                _ => {}
            },
            Event::Text(text) if in_paragraph => cell.text += &text.xml10_content(),
            Event::GeneralRef(name) if in_paragraph => {
                cell.text += &unescape(&format!("&{};", &*name)).map_err(unreadable)?;
            }
            Event::End(tag) => match tag.name().0 {
                "text:p" => in_paragraph = false,
                "table:table-cell" | "table:covered-table-cell" => {
                    let word = std::mem::take(&mut cell).into_word();
                    if !word.is_empty() {
                        filled.push((cols.places()?, word));
                    }
                }
                "table:table-row" if !filled.is_empty() => {
                    for (row, (cols, word)) in itertools::iproduct!(rows.places()?, &filled) {
                        cols.clone().try_for_each(|col| book.add((row, col), word))?;
                    }
                    filled.clear();
                }
                _ => {}
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// What a cell holds.
#[derive(Default)]
struct Content {
    /// What its attributes say, which counts for more than the text that is shown.
    value: Option<String>,
    text: String,
    is_an_error: bool,
    is_uncalculated: bool,
}

impl Content {
    fn of(cell: &BytesStart) -> Self {
        let get = |name| attribute(cell, name);
        if is(cell, "calcext:value-type", "error") || is(cell, "office:value-type", "error") {
            return Self { is_an_error: true, ..Self::default() };
        }
        let value = if let Some(number) = get("office:value") {
            Some(number.parse().map_or(number, as_shown))
        } else if get("office:date-value").or_else(|| get("office:time-value")).is_some() {
            Some(DATE.into())
        } else {
            get("office:string-value").or_else(|| get("office:boolean-value"))
        };
        let is_uncalculated = get("office:value-type").is_none() && get("table:formula").is_some();
        Self { value, is_uncalculated, ..Self::default() }
    }

    fn into_word(self) -> String {
        match self.value {
            Some(value) => value,
            None if self.is_uncalculated => UNCALCULATED.into(),
            None if self.is_an_error && Cell::of(&self.text) != Cell::Fault => OTHER_ERROR.into(),
            None => self.text,
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

fn is(tag: &BytesStart, name: &str, value: &str) -> bool {
    attribute(tag, name).is_some_and(|found| found == value)
}
