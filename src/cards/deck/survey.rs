//! A first look at the rows of a table, before its rules are known.

use itertools::Itertools;

use super::{
    DeckOrder, DeckReader,
    columns::Columns,
    header::lettered_fields,
    row::{Row, block_lengths, most_common},
    table::Table,
};
use crate::{
    Rules,
    cards::{ReadError, error::Place, words::names_a_column},
};

const SAMPLE_ROWS: usize = 300;
/// The most lines that could be a single card, in a file that has no blank line to say so.
pub const MOST_CARD_ROWS: usize = 8;

/// What the top of a table shows, which all its readings share.
pub struct Survey<'s> {
    pub table: Table<'s>,
    pub told: &'s DeckReader,
    pub given: &'s Rules,
    /// The first rows of cards. There is at least one.
    pub sample: Vec<Row>,
    /// The usual number of fields in a row.
    pub width: usize,
    /// The usual number of rows in a block, if the file has blocks.
    pub height: Option<usize>,
    /// The name of each field, if a header gives them.
    pub names: Vec<String>,
    /// The fields that hold the card, if the user or a header such as `B I N G O` said.
    pub card_fields: Option<Vec<usize>>,
    pub is_lettered: bool,
    /// The order that names such as `B1` give.
    pub order: Option<DeckOrder>,
    /// What the columns hold if a card takes one line, and if it takes several.
    columns: [Columns; 2],
}

impl<'s> Survey<'s> {
    /// Surveys the tables that have rows of cards. If none has, the error is that of the first.
    pub fn of_each(
        tables: Vec<Table<'s>>,
        told: &'s DeckReader,
        given: &'s Rules,
    ) -> Result<Vec<Self>, ReadError> {
        let surveys = tables.into_iter().map(|table| Self::of(table, told, given));
        let (surveys, mut errors): (Vec<_>, Vec<_>) = surveys.partition_result();
        if surveys.is_empty() { Err(errors.swap_remove(0)) } else { Ok(surveys) }
    }

    fn of(table: Table<'s>, told: &'s DeckReader, given: &'s Rules) -> Result<Self, ReadError> {
        let (headings, sample) = first_rows(&table)?;
        let Some(width) = most_common(sample.iter().map(|row| row.cells.len())) else {
            let cause = match headings.len() {
                1.. if table.titles.rows > 0 => "only titles; give fewer --deck-title-rows",
                1.. if told.items.is_some() => "no row of the items in --items",
                1.. => {
                    "no row of this game's numbers; to play words, give --items FILE or --labels"
                }
                0 => "nothing",
            };
            let place = headings.first().map_or(Place::default(), Row::place);
            return Err(place.error(format!("expected cards, found {cause}")));
        };
        let blocks = block_lengths(&sample);
        let usual = most_common(blocks.iter().copied()).unwrap_or(1);
        let is_one_card =
            headings.last().is_some_and(Row::starts_with_a_title) && usual <= MOST_CARD_ROWS;
        let has_blocks = usual > 1 && (blocks.len() > 1 || is_one_card) || table.style.is_dealt;

        let header =
            headings.iter().rfind(|row| lettered_fields(row).is_some()).or(headings.last());
        let (lettered, order) = header.and_then(lettered_fields).unzip();
        // pandas and R print no name above their row numbers, so their names start a field too early.
        let header = header.filter(|row| {
            row.cells.len() >= width
                && (lettered.is_some() || row.words().skip(width).all(names_a_column))
        });
        Ok(Self {
            is_lettered: lettered.is_some() && !table.style.is_dealt,
            columns: [false, true]
                .map(|has_lines| Columns::of(&sample, width, &table.style, header, has_lines)),
            names: header.map(Row::owned_words).unwrap_or_default(),
            card_fields: table.style.card_fields.clone().or(header.and(lettered)),
            order: order.flatten().filter(|_| told.columns.is_empty()),
            height: has_blocks.then_some(usual),
            table,
            told,
            given,
            sample,
            width,
        })
    }

    /// An error about the file as a whole, which points at its first card.
    pub fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        self.sample[0].place().error(cause)
    }

    pub fn columns(&self, lines_in_a_card: usize) -> &Columns {
        &self.columns[usize::from(lines_in_a_card > 1)]
    }
}

/// The headings above the first card, and the first rows of cards. A heading between those is kept
/// only as a gap.
fn first_rows(table: &Table) -> Result<(Vec<Row>, Vec<Row>), ReadError> {
    let mut headings = Vec::new();
    let mut sample = Vec::new();
    let mut rows = table.rows();
    let mut row = Row::default();
    let mut after_heading = false;
    while sample.len() < SAMPLE_ROWS && rows.next_into(&mut row)? {
        row.fields.after_blank |= after_heading;
        after_heading = !row.is_card();
        if row.is_card() {
            sample.push(row.clone());
        } else if sample.is_empty() {
            headings.push(row.clone());
        }
    }
    Ok((headings, sample))
}
