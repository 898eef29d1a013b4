//! Nested lists and objects, in JSON or in the looser forms that Python, NumPy and C print.

use std::borrow::Cow;

use crate::{
    cards::{
        ReadError,
        limits::{MAX_NESTING, MAX_VALUES},
        words::Cell,
    },
    encoding::line_at,
};

/// One outermost list. Its values stand in the order of the text, each list before what it holds.
/// The colon after a key is a word like any other.
pub struct Tree<'t> {
    text: &'t str,
    nodes: Vec<Node>,
    /// The node of each list that is still open, or nothing for a call such as `array(`, which
    /// only wraps a value.
    open: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
struct Node {
    start: u32,
    /// For a word, the offset of its end. For a list, the index of the first node outside it.
    end: u32,
}

#[derive(Clone, Copy)]
pub struct Value<'t> {
    tree: &'t Tree<'t>,
    index: usize,
}

impl<'t> Tree<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, nodes: Vec::new(), open: Vec::new() }
    }

    pub fn root(&self) -> Value<'_> {
        Value { tree: self, index: 0 }
    }

    /// Reads the list that opens at `at`, and gives the offset after it.
    pub fn parse(&mut self, mut at: usize) -> Result<usize, ReadError> {
        let text = self.text;
        let error = |at, cause: &str| ReadError::on_line(line_at(text, at), cause);
        // The start of a long file ends anywhere, so that must be no fault of a line.
        let cut_short = || ReadError::new("expected a closing bracket before the end of the file");
        let mut has_value = false;
        self.nodes.clear();
        loop {
            let rest = &text.as_bytes()[at..];
            let mut length = 1;
            match *rest.first().ok_or_else(cut_short)? {
                b' ' | b'\n' | b'\t' => {}
                b',' if std::mem::take(&mut has_value) => {}
                b',' => self.push(at, at),
                b'[' | b'(' | b'{' => {
                    self.open.push(Some(self.nodes.len()));
                    self.push(at, at);
                    has_value = false;
                }
                b']' | b')' | b'}' => {
                    if let Some(list) = self.open.pop().flatten() {
                        self.nodes[list].end = self.nodes.len() as u32;
                    }
                    has_value = true;
                }
                b':' => {
                    self.push(at, at + 1);
                    has_value = false;
                }
                b'"' | b'\'' => {
                    length = quoted_length(rest).ok_or_else(cut_short)?;
                    if rest[length - 1] == b'\n' {
                        return Err(error(at, "expected a closing quote"));
                    }
                    self.push(at, at + length);
                    has_value = true;
                }
                _ if rest[0] == b'#' || rest.starts_with(b"//") => {
                    length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
                }
                _ => {
                    length = self.push_numbers(at).unwrap_or_else(|| self.push_bare(at));
                    has_value = true;
                }
            }
            if self.open.is_empty() {
                return Ok(at + length);
            } else if self.open.len() > MAX_NESTING || self.nodes.len() > MAX_VALUES {
                let most = format!("{MAX_NESTING} deep, with {MAX_VALUES} values");
                return Err(error(at, &format!("expected lists at most {most}, the limit")));
            }
            at += length;
        }
    }

    fn push(&mut self, start: usize, end: usize) {
        self.nodes.push(Node { start: start as u32, end: end as u32 });
    }

    /// Most of a large file is runs such as `3, 17, 21`. Gives the length of the one at `start`.
    fn push_numbers(&mut self, start: usize) -> Option<usize> {
        let text = self.text.as_bytes();
        let mut at = start;
        let mut end = None;
        while self.nodes.len() <= MAX_VALUES {
            let after = at + text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            if after == at || !matches!(text.get(after), Some(b',' | b']')) {
                break;
            }
            self.push(at, after);
            end = Some(after);
            if text[after] == b']' {
                break;
            }
            at = after + 1 + usize::from(text.get(after + 1) == Some(&b' '));
        }
        Some(end? - start)
    }

    /// Unquoted text is one word, unless it is numbers with spaces between. Gives its length.
    fn push_bare(&mut self, start: usize) -> usize {
        let rest = &self.text.as_bytes()[start..];
        let length = rest.iter().take_while(|byte| !b",:\n[](){}".contains(byte)).count();
        let bare = &self.text[start..start + length];
        if rest.get(length) == Some(&b'(') && !bare.contains(' ') {
            self.open.push(None);
            return length + 1;
        }
        // NumPy prints 7.0 as `7.`.
        let is_numbers =
            bare.split_whitespace().all(|word| Cell::of(word.trim_end_matches('.')) != Cell::Text);
        for word in bare.split(|c: char| is_numbers && c.is_whitespace()) {
            let at = word.as_ptr() as usize - self.text.as_ptr() as usize;
            if !word.trim().is_empty() {
                let word = if is_numbers { word.trim_end_matches('.') } else { word.trim_end() };
                self.push(at, at + word.len());
            }
        }
        length
    }
}

/// The length of the quoted word that `text` starts with, up to its closing quote or the end of its line.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while ![text[0], b'\n'].contains(text.get(at)?) {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

impl<'t> Value<'t> {
    pub fn offset(self) -> u32 {
        self.tree.nodes[self.index].start
    }

    fn first_byte(self) -> u8 {
        self.tree.text.as_bytes()[self.offset() as usize]
    }

    pub fn is_word(self) -> bool {
        !b"[({".contains(&self.first_byte())
    }

    pub fn is_object(self) -> bool {
        self.items().nth(1).is_some_and(|second| second.first_byte() == b':')
    }

    /// How many values are inside, at any depth.
    pub fn size(self) -> usize {
        if self.is_word() { 0 } else { self.tree.nodes[self.index].end as usize - self.index - 1 }
    }

    /// The values of a list, or the keys, colons and values of an object in turn.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.index + 1 + self.size();
        let at = move |index: usize| (index < end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |item| at(item.index + 1 + item.size()))
    }

    /// The words of a list, if all start with a digit and so stand as they are written.
    pub fn numbers(self) -> Option<impl Iterator<Item = &'t str>> {
        let text = self.tree.text;
        let nodes = self.tree.nodes[self.index + 1..][..self.size()].iter();
        let are_numbers =
            nodes.clone().all(|node| text.as_bytes()[node.start as usize].is_ascii_digit());
        are_numbers.then(|| nodes.map(|node| &text[node.start as usize..node.end as usize]))
    }

    /// The keys and values of an object, if each key has one value.
    pub fn fields(self) -> Option<Vec<(Cow<'t, str>, Self)>> {
        let mut items = self.items();
        let mut fields = Vec::new();
        while let Some(key) = items.next() {
            items.next().filter(|colon| colon.first_byte() == b':')?;
            fields.push((key.word(), items.next()?));
        }
        Some(fields)
    }

    /// The text of a plain value. `null`, `false` and an empty list have none.
    pub fn word(self) -> Cow<'t, str> {
        let Node { start, end } = self.tree.nodes[self.index];
        let text = if self.is_word() { &self.tree.text[start as usize..end as usize] } else { "" };
        match text.as_bytes() {
            [b'"' | b'\'', inside @ .., _] if inside.contains(&b'\\') => {
                let inside = &text[1..text.len() - 1];
                let unescaped = serde_json::from_str(&format!("\"{inside}\""));
                Cow::Owned(unescaped.unwrap_or_else(|_| inside.replace("\\'", "'")))
            }
            [b'"' | b'\'', .., _] => text[1..text.len() - 1].into(),
            b"null" | b"None" | b"false" | b"False" => "".into(),
            _ => text.into(),
        }
    }
}
