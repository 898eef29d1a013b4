//! JSON and JSON Lines. Each innermost list becomes a line, and the list around it a block.

mod fields;
mod value;
mod walk;

use self::{
    value::{Value, reason},
    walk::Walk,
};
use super::{Place, Stored, printed};
use crate::{
    cards::{ReadError, words::quoted},
    encoding::line_at,
};

pub(super) const TOO_FLAT: &str =
    "expected a card, found a long flat list; --game or --size cuts one into cards";

/// A place is the offset of a value in `text`.
pub(in crate::cards) struct Json {
    text: String,
    /// Whether `text` was translated from printed lists, so that only its lines are the file's.
    is_translated: bool,
    pub(super) stored: Stored,
    pub(super) passed_over: Vec<Place>,
}

impl Json {
    pub(super) fn read(mut text: String, card_cells: Option<usize>) -> Result<Self, ReadError> {
        let is_translated = Value::all(&text).any(|value| !value.is_ok_and(|it| !it.is_plain()));
        if is_translated {
            text = printed::to_json(&text)?;
        }
        let (mut walk, mut end, mut problem) = (Walk::new(&text, card_cells), 0, None);
        for value in Value::all(&text) {
            let value = value.map_err(|error| {
                let problem = match error.is_eof() {
                    true => "expected a closing bracket or quote, but the file ends".into(),
                    false => format!("expected JSON or printed lists: {}", reason(&error)),
                };
                ReadError::at(error.line(), problem)
            })?;
            if text[end..value.offset(&text)].matches('\n').nth(1).is_some() {
                walk.stored.gap();
            }
            end = value.offset(&text) + value.0.len();
            if let Err(found) = walk.visit(value, ["", ""], 1) {
                problem = Some(found);
                break;
            }
        }
        let Walk { stored, passed_over, .. } = walk;
        let passed_over = passed_over.into_iter().map(|(_, place)| place).collect();
        let json = Self { text, is_translated, stored, passed_over };
        match problem {
            Some(problem) => Err(super::Source::Json(json).error(problem)),
            None => Ok(json),
        }
    }

    pub(super) fn locate(&self, place: Place) -> (Option<usize>, String) {
        let (offset, text) = (place.line as usize, &*self.text);
        let line = line_at(text, offset);
        let holds = |value: &Value| offset < value.offset(text) + value.0.len();
        let (mut path, mut outer) = (String::new(), Value::all(text).flatten().find(holds));
        while let Some(value) = outer.filter(|it| it.offset(text) < offset && !self.is_translated) {
            let members = value.members().unwrap_or_default();
            let Some(index) = members.values.iter().position(holds) else { break };
            path += &match members.keys.get(index) {
                Some(key) if key.len() < 40 && key.chars().all(char::is_alphabetic) => {
                    format!(".{key}")
                }
                Some(key) => format!("[{}]", quoted(key)),
                None => format!("[{index}]"),
            };
            outer = Some(members.values[index]);
        }
        let path = if path.is_empty() { path } else { format!(", at ${path}") };
        (Some(line), format!("line {line}{path}"))
    }
}
