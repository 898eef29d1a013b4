//! JSON values that are opened one level at a time, so that a large file is never a tree in memory.

use std::{borrow::Cow, fmt};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Room for a million of the largest cards in one flat list.
const MAX_ITEMS: usize = 64_000_000;
const MAX_KEYS: usize = 4_000_000;

/// A piece of a text that is known to be valid JSON.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value<'j>(pub &'j str);

/// What a list or an object holds, in the order of the file. A list has no keys.
#[derive(Debug, Default)]
pub(super) struct Members<'j> {
    pub keys: Vec<String>,
    pub values: Vec<Value<'j>>,
}

impl<'j> Value<'j> {
    pub fn all(text: &'j str) -> impl Iterator<Item = serde_json::Result<Self>> {
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        values.map(|value| value.map(|value| Self(value.get())))
    }

    /// Where this starts in the text that it is a piece of.
    pub fn offset(self, text: &str) -> usize {
        self.0.as_ptr() as usize - text.as_ptr() as usize
    }

    pub fn is_plain(self) -> bool {
        !self.0.starts_with(['[', '{'])
    }

    /// The brackets that it opens with, which are alike for values of one sort.
    pub fn opening(self) -> String {
        let signs = self.0.chars().filter(|sign| !sign.is_whitespace());
        signs.take_while(|sign| matches!(sign, '[' | '{')).take(4).collect()
    }

    /// The text of a plain value. `null` and `false` are empty.
    pub fn word(self) -> Option<Cow<'j, str>> {
        match self.0 {
            _ if !self.is_plain() => None,
            "null" | "false" => Some("".into()),
            text if text.contains('\\') => {
                Some(serde_json::from_str::<String>(text).map_or(text.into(), Cow::Owned))
            }
            text => Some(text.trim_matches('"').into()),
        }
    }

    pub fn members(self) -> Result<Members<'j>, String> {
        serde_json::from_str(self.0).map_err(|error| reason(&error))
    }
}

/// The error without its place, which serde puts last.
pub(super) fn reason(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason).into()
}

impl<'j> Deserialize<'j> for Members<'j> {
    fn deserialize<D: Deserializer<'j>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Members::default())
    }
}

impl<'j> Visitor<'j> for Members<'j> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'j>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(value) = list.next_element::<&RawValue>()? {
            if self.values.len() == MAX_ITEMS {
                return Err(Error::custom(format!("a list holds at most {MAX_ITEMS} values")));
            }
            self.values.push(Value(value.get()));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'j>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            if self.values.len() == MAX_KEYS {
                return Err(Error::custom(format!("an object holds at most {MAX_KEYS} fields")));
            }
            self.keys.push(key);
            self.values.push(Value(value.get()));
        }
        Ok(self)
    }
}
