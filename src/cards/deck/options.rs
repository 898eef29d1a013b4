//! What a user can tell the reader.

use crate::cards::Labels;

/// How a card that is written on one line is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum DeckOrder {
    /// The top row, then the second row, and so on.
    Rows,
    /// The left column, then the second column, and so on.
    Cols,
}

/// [`read_deck`](super::read_deck) with more choices. What is given is obeyed.
///
/// ```
/// use bingosim::{Rules, cards::DeckReader};
///
/// let times_table = b"4 6\n9 12\n\n6 20\n4 25\n".to_vec();
/// let file = DeckReader::new().labels(true).read(times_table, Rules::new())?;
/// assert_eq!(file.rules.build()?.balls(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DeckReader {
    pub(super) order: Option<DeckOrder>,
    pub(super) labels: bool,
    pub(super) items: Option<Labels>,
    pub(super) columns: Vec<String>,
    pub(super) title_rows: Option<usize>,
    pub(super) sheets: Vec<String>,
}

impl DeckReader {
    /// A reader that takes all it can from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The order of a card that is written on one line, or as a JSON list of lists.
    pub fn order(self, order: Option<DeckOrder>) -> Self {
        Self { order, ..self }
    }

    /// Whether numbers are labels too, so that only those on the cards are called.
    pub fn labels(self, labels: bool) -> Self {
        Self { labels, ..self }
    }

    /// Everything that may be called. Cells are then labels, and there is a ball for each item.
    pub fn items(self, items: Option<Labels>) -> Self {
        Self { items, ..self }
    }

    /// The only columns that hold the card, in its order. Each is a heading, a place from 1, or a
    /// range of either, such as `5..9`.
    pub fn columns(self, columns: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), ..self }
    }

    /// How many rows at the top of each card are its title.
    pub fn title_rows(self, title_rows: Option<usize>) -> Self {
        Self { title_rows, ..self }
    }

    /// The only sheets of a workbook to read, hidden or not.
    pub fn sheets(self, sheets: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { sheets: sheets.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn has_labels(&self) -> bool {
        self.labels || self.items.is_some()
    }
}
