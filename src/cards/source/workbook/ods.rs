//! The cells of an `.ods` file. calamine would keep every empty cell up to the farthest filled one,
//! and drop the rows after the 1,048,576th, so the XML is read here.

use std::io::{BufReader, Read};

use quick_xml::{
    XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{NO_VALUE, Workbook, unreadable};
use crate::cards::{
    ReadError, ReadErrorKind,
    limits::MAX_FIELDS,
    words::{DATE, FAULT},
};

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
        let cause = || format!("expected at most {MAX_FIELDS} equal rows or cells, the limit");
        let places = self.first..self.first.saturating_add(self.length);
        let is_whole = places.len() == self.length as usize && places.len() <= MAX_FIELDS;
        is_whole.then_some(places).ok_or_else(|| ReadErrorKind::Limit.because(cause()))
    }
}

pub(super) fn read(content: &mut dyn Read, book: &mut Workbook) -> Result<(), ReadError> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut hidden_styles, mut style) = (Vec::new(), Vec::new(), None);
    let (mut rows, mut cols, mut filled) = (Repeat::default(), Repeat::default(), Vec::new());
    // The cell so far, and whether the text of its paragraphs is a part of that.
    let (mut word, mut takes_text, mut in_paragraph) = (String::new(), false, false);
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
                    (word, takes_text) = value(&tag);
                }
                // These are comments and pictures, whose text is not the cell's.
                name if name == "office:annotation" || name.starts_with("draw:") => {
                    xml.read_to_end_into(tag.name(), &mut Vec::new()).map_err(unreadable)?;
                }
                "text:p" | "text:line-break" if takes_text => {
                    // A formula that gives "" has no type either, but it has a paragraph.
                    if word.ends_with(NO_VALUE) {
                        word.clear();
                    }
                    word += if word.is_empty() || word.starts_with(FAULT) { "" } else { "\n" };
                    in_paragraph = true;
                }
                "text:s" | "text:tab" if in_paragraph => word.push(' '),
                _ => {}
            },
            Event::Text(text) if in_paragraph => word += &text.xml10_content(),
            Event::GeneralRef(name) if in_paragraph => {
                word += &unescape(&format!("&{};", &*name)).map_err(unreadable)?;
            }
            Event::End(tag) => match tag.name().0 {
                "text:p" => in_paragraph = false,
                "table:table-cell" | "table:covered-table-cell" if !word.is_empty() => {
                    filled.push((cols.places()?, std::mem::take(&mut word)));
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

/// What the attributes of a cell say it holds, and whether its text is to be added.
fn value(cell: &BytesStart) -> (String, bool) {
    let get = |name| attribute(cell, name);
    if is(cell, "calcext:value-type", "error") || is(cell, "office:value-type", "error") {
        (format!("{FAULT}the error "), true)
    } else if let Some(number) = get("office:value") {
        (number.parse::<f64>().map_or(number, |number| number.to_string()), false)
    } else if let Some(date) = get("office:date-value").or_else(|| get("office:time-value")) {
        (format!("{DATE}{date}"), false)
    } else if let Some(word) = get("office:string-value").or_else(|| get("office:boolean-value")) {
        (word, false)
    } else if get("office:value-type").is_none() && get("table:formula").is_some() {
        (format!("{FAULT}{NO_VALUE}"), true)
    } else {
        (String::new(), true)
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

fn is(tag: &BytesStart, name: &str, value: &str) -> bool {
    attribute(tag, name).is_some_and(|found| found == value)
}
