//! Formats that are not read, and the signs that give each away.

use crate::cards::{ReadError, ReadErrorKind, limits::start_of};

/// Each format with text that it contains, and text that its lines start with.
const FORMATS: [(&str, &str, &str); 8] = [
    ("PDF", "", "%pdf-"),
    ("RTF", "", "{\\rtf"),
    ("HTML", "<!doctype html|<html|<table|</td>|</tr>|</div>|</p>|</li>", ""),
    ("XML", "<?xml|</card>|</row>|</svg>", ""),
    ("LaTeX", "\\documentclass|\\begin{|\\hline|\\\\\n", ""),
    ("SQL", "insert into |create table |insert or |replace into ", "values ("),
    ("YAML", "", "%yaml|- - |- [|- id:|- name:|- card:|- grid:|- numbers:|- rows:|- b:"),
    (
        "program source",
        "};\n|];\n|));\n|) {\n| = [| = {| = (\n| <- c(| <- list(| <- matrix(| := ",
        "#!/|#include|<?php|import |def |const |function |package ",
    ),
];

/// The refusal that names the format of a text, if it looks like one that is not read.
pub(in crate::cards) fn foreign_format(text: &str) -> Option<ReadError> {
    let cause = format!("this looks like {}, which is not read", foreign_name(text)?);
    Some(ReadErrorKind::Format.because(cause).advise("save the cards as CSV, JSON or .xlsx"))
}

pub(in crate::cards) fn foreign_name(text: &str) -> Option<&'static str> {
    let top = start_of(text, 1 << 14);
    let lower = top.to_lowercase() + "\n";
    let is_in = |&&(_, inside, starts): &&(&str, &str, &str)| {
        let starts_a_line = |sign| lower.lines().any(|line| line.trim_start().starts_with(sign));
        inside.split_terminator('|').any(|sign| lower.contains(sign))
            || starts.split_terminator('|').any(starts_a_line)
    };
    let named = FORMATS.iter().find(is_in).map(|format| format.0);
    named.or_else(|| is_an_outline(top).then_some("YAML"))
}

/// Whether a `key:` on a line of its own has `- item` or an indented `key: value` under it.
fn is_an_outline(text: &str) -> bool {
    let is_a_member = |line: &str| {
        let is_an_item = line.trim_start().starts_with("- ") && line.matches("- ").count() == 1;
        is_an_item || line.starts_with(' ') && line.contains(':') && !line.contains('"')
    };
    let mut pairs = text.lines().zip(text.lines().skip(1));
    pairs.any(|(key, member)| key.trim_end().ends_with(':') && is_a_member(member))
}
