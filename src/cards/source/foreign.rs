//! Formats that are not read, and the text that gives each away. A `\n` stands for the start or
//! the end of a line.

use crate::cards::{ReadError, limits::start_of};

/// These wrap every cell in text of their own, which could pass for ids and labels.
const MARKUP: [(&str, &str); 6] = [
    ("PDF", "\n%pdf-"),
    ("RTF", "\n{\\rtf"),
    ("HTML", "\n<!doctype html|</html>|</td>|</tr>"),
    ("XML", "\n<?xml|</card>|</row>|</svg>"),
    ("LaTeX", "\n\\documentclass|\n\\begin{|\n\\hline"),
    ("SQL", "\ninsert into |\ncreate table |\ninsert or |\nreplace into "),
];

/// These may hold lists that can be read, so they are named only if that fails.
const PROGRAMS: [(&str, &str); 2] = [
    (
        "YAML",
        "\n%yaml|\n- - |\n- [|\n- id:|\n- name:|\n- card:|\n- grid:|\n- numbers:|\n- b:|\ncards:\n",
    ),
    (
        "program source",
        "};\n|];\n|));\n|) {\n| = [| = {| = (\n| <- c(| <- list(| <- matrix(| := |\n#!/|\n#include|\
         \n<?php|\nimport |\ndef |\nconst |\nfunction |\npackage ",
    ),
];

pub fn refuse_markup(text: &str) -> Result<(), ReadError> {
    refusal(text, &MARKUP).map_or(Ok(()), Err)
}

/// The refusal that names the format of a text, if it looks like YAML or a program.
pub fn foreign_format(text: &str) -> Option<ReadError> {
    refusal(text, &PROGRAMS)
}

fn refusal(text: &str, formats: &[(&str, &str)]) -> Option<ReadError> {
    let lines = start_of(text, 1 << 14).lines().map(|line| line.trim().to_lowercase());
    let top = lines.fold("\n".to_owned(), |top, line| top + &line + "\n");
    let (name, _) =
        formats.iter().find(|(_, clues)| clues.split('|').any(|clue| top.contains(clue)))?;
    Some(ReadError::new(format!(
        "this looks like {name}, which is not read; save the cards as CSV, JSON or .xlsx"
    )))
}
