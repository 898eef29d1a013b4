//! The smallest `.xlsx` and `.ods` files that hold some sheets of cells.

use std::io::{Cursor, Write};

use itertools::Itertools;
use zip::{CompressionMethod::Stored, ZipWriter, write::SimpleFileOptions};

/// A sheet's name and rows.
pub type Sheet = (String, Vec<Vec<String>>);

fn zipped(parts: Vec<(String, String)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_method(Stored)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |word: &String| match word.parse::<u32>() {
        Ok(_) => format!("<c><v>{word}</v></c>"),
        Err(_) => format!("<c t='inlineStr'><is><t>{word}</t></is></c>"),
    };
    let link = |id: usize, kind: &str, target: &str| {
        let types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!("<Relationship Id='r{id}' Type='{types}/{kind}' Target='{target}'/>")
    };
    let (mut parts, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for ((name, rows), id) in sheets.iter().zip(1..) {
        let rows = rows.iter().map(|row| format!("<row>{}</row>", row.iter().map(cell).join("")));
        let sheet = format!("<worksheet><sheetData>{}</sheetData></worksheet>", rows.format(""));
        parts.push((format!("xl/worksheets/{id}.xml"), sheet));
        names += &format!("<sheet name='{name}' sheetId='{id}' r:id='r{id}'/>");
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    parts.extend([
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
    ]);
    zipped(parts)
}

/// An `.ods` file around the XML of its styles and tables.
pub fn ods_of(content: &str) -> Vec<u8> {
    zipped(vec![
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!("<office:document-content>{content}</office:document-content>"),
        ),
    ])
}

pub fn ods_rows(rows: &[Vec<String>]) -> String {
    let cell = |word: &String| match word.parse::<u32>() {
        Ok(_) => format!("<table:table-cell office:value-type='float' office:value='{word}'/>"),
        Err(_) if word.is_empty() => "<table:table-cell/>".into(),
        Err(_) => format!(
            "<table:table-cell office:value-type='string'><text:p>{word}</text:p></table:table-cell>"
        ),
    };
    let row = |row: &Vec<String>| {
        format!(
            "<table:table-row>{}<table:table-cell/></table:table-row>",
            row.iter().map(cell).join("")
        )
    };
    rows.iter().map(row).join("")
}

pub fn ods(sheets: &[Sheet]) -> Vec<u8> {
    let table = |(name, rows): &Sheet| {
        format!("<table:table table:name='{name}'>{}</table:table>", ods_rows(rows))
    };
    ods_of(&sheets.iter().map(table).join(""))
}
