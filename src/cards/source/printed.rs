//! Lists as programs print them, such as `9001: [[13, 5], ['FREE', 7]]`, translated into JSON.
//! Every line stays where it was, so that errors name the line of the file.

use std::fmt::Write;

use crate::{
    cards::{
        ReadError,
        limits::{MAX_NESTING, start_of, too_deep},
        words::{Cell, id_in_title},
    },
    encoding::line_at,
};

/// Whether a text starts with a list, or has much of its top in brackets that hold more than a title.
pub(super) fn holds_lists(text: &str) -> Result<bool, ReadError> {
    let top = start_of(text, 1 << 14);
    let mut signs = top.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let starts_as_a_list = match [signs.next(), signs.next()] {
        [Some(b'[' | b'{'), Some(b'[' | b'{' | b'"')] => true,
        [Some(b'['), Some(next)] => !next.is_ascii_alphabetic() && !top.contains(']'),
        _ => false,
    };
    let (mut depth, mut opened, mut listed) = (0_usize, None, 0);
    for (at, bracket) in top.match_indices(['[', '{', ']', '}']) {
        if matches!(bracket, "]" | "}") {
            depth = depth.saturating_sub(1);
            let inside = opened.take().map_or("", |opened| &top[opened..at]);
            let items = inside.split([',', ' ']).filter(|item| !item.trim().is_empty()).count();
            listed += if items > 2 || depth > 0 && items > 1 { solid_bytes(inside) } else { 0 };
        } else if depth == 0 && top[..at].ends_with('"') {
            // This is a cell of a CSV file.
            return Ok(false);
        } else if depth == MAX_NESTING && starts_as_a_list {
            return Err(ReadError::at(line_at(top, at), too_deep()));
        } else {
            (depth, opened) = (depth + 1, Some(at + 1));
        }
    }
    Ok(starts_as_a_list || 3 * listed > solid_bytes(top))
}

fn solid_bytes(text: &str) -> usize {
    text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count()
}

pub(super) fn to_json(text: &str) -> Result<String, ReadError> {
    let mut translation =
        Translation { rest: text, json: String::new(), open: Vec::new(), last: b'[' };
    while !translation.rest.is_empty() {
        let is_named = translation.between_lists();
        while !translation.rest.is_empty() {
            translation.token();
            if translation.open.len() > MAX_NESTING {
                let line = line_at(text, text.len() - translation.rest.len());
                return Err(ReadError::at(line, too_deep()));
            } else if translation.open.is_empty() {
                translation.json += if is_named { "}" } else { "" };
                break;
            }
        }
    }
    Ok(translation.json)
}

struct Translation<'t> {
    rest: &'t str,
    json: String,
    /// The JSON that closes each open bracket. That is nothing for a call such as `array(`.
    open: Vec<&'static str>,
    /// What came last: `[` for any opening, `,`, `:`, or `0` for a value.
    last: u8,
}

impl<'t> Translation<'t> {
    fn take(&mut self, bytes: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn take_until(&mut self, ends: &[char]) -> &'t str {
        self.take(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    fn string(&mut self, text: &str) {
        _ = write!(self.json, "{}", serde_json::Value::from(text));
    }

    /// The text just before a list becomes its key, and other text stands alone. Says whether
    /// there was a key.
    fn between_lists(&mut self) -> bool {
        let is_first = self.json.is_empty();
        let lines: Vec<&str> = (self.take_until(&['[', '{']).split('\n'))
            .map(|line| line.strip_suffix('(').map_or(line, |line| without_last_word(line)))
            .map(|line| {
                line.trim_matches(|sign: char| sign.is_whitespace() || ":=,;)".contains(sign))
            })
            .collect();
        let may_be_a_card = |line: &str| {
            line.split([' ', ',', ';', '\t']).filter(|word| Cell::of(word).is_ball()).count() > 2
        };
        let key = lines.iter().rposition(|line| !line.is_empty()).filter(|&at| {
            let trails_a_list = at == 0 && lines.len() > 1 && !is_first;
            !trails_a_list && !self.rest.is_empty() && !may_be_a_card(lines[at])
        });
        for (at, line) in lines.iter().enumerate() {
            self.json += if at > 0 { "\n" } else { "" };
            if key == Some(at) {
                self.json += "{";
                self.string(id_in_title(line));
                self.json += ":";
            } else if !line.is_empty() {
                self.string(line);
            }
        }
        self.last = b'[';
        key.is_some()
    }

    /// Commas are written before values, so that missing and trailing ones do no harm.
    fn start_value(&mut self) {
        if matches!(std::mem::replace(&mut self.last, b'0'), b'0' | b',') {
            self.json += ",";
        }
    }

    fn token(&mut self) {
        let Some(sign) = self.rest.chars().next() else { return };
        match sign {
            '"' | '\'' => return self.quoted(sign),
            _ if sign == '#' || self.rest.starts_with("//") => {
                self.take_until(&['\n']);
                return;
            }
            '[' | '(' | '{' => {
                let next = self.rest[1..].chars().find(|sign| ":,[]{}".contains(*sign));
                let is_object = sign == '{' && next == Some(':');
                self.start_value();
                self.json += if is_object { "{" } else { "[" };
                self.open.push(if is_object { "}" } else { "]" });
                self.last = b'[';
            }
            ']' | ')' | '}' => {
                self.json += self.open.pop().unwrap_or_default();
                self.last = b'0';
            }
            ',' => {
                if self.last != b'0' {
                    self.start_value();
                    self.json += "null";
                }
                self.last = b',';
            }
            ':' => {
                self.json += ":";
                self.last = b':';
            }
            '\n' => self.json += "\n",
            _ if sign.is_whitespace() => {}
            _ => return self.bare(),
        }
        self.take(sign.len_utf8());
    }

    fn quoted(&mut self, quote: char) {
        let mut is_escaped = false;
        let length = self.rest[1..].find(|sign| {
            let ends = sign == '\n' || sign == quote && !is_escaped;
            is_escaped = sign == '\\' && !is_escaped;
            ends
        });
        self.start_value();
        let Some(length) = length.filter(|&length| self.rest[1 + length..].starts_with(quote))
        else {
            // Left open, the quote gets serde's error.
            self.take_until(&['\n']);
            return self.json += "\"";
        };
        let inside = &self.take(length + 2)[1..=length];
        let unescaped = serde_json::from_str::<String>(&format!("\"{inside}\""));
        self.string(&unescaped.unwrap_or_else(|_| inside.replace("\\'", "'")));
    }

    /// Unquoted text is one word, unless it is numbers with spaces between, as NumPy prints them.
    fn bare(&mut self) {
        let text = self.take_until(&[',', ':', '\n', '[', ']', '(', ')', '{', '}']);
        if self.rest.starts_with('(') && !text.contains(' ') {
            self.take(1);
            return self.open.push("");
        }
        let is_numbers = text.split_whitespace().all(|word| Cell::of(word) != Cell::Text);
        let words = if is_numbers { text.split_whitespace().collect() } else { vec![text.trim()] };
        for word in words {
            self.start_value();
            match word {
                "None" | "null" | "False" | "false" => self.json += "null",
                "True" | "true" => self.json += "true",
                _ => self.string(word),
            }
        }
    }
}

fn without_last_word(line: &str) -> &str {
    line.trim_end_matches(|sign: char| sign.is_alphanumeric() || sign == '.')
}
