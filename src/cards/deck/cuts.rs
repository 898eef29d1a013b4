//! Learns from the top of a file how its lines are cut into cells, and what sort of ball they hold.

use itertools::Itertools;

use super::{
    DeckReader,
    header::{counted_fields, named_fields},
    panels::Panels,
    row::{Row, most_common},
    style::Style,
    table::{Table, Titles},
};
use crate::{
    Preset, Rules,
    cards::{
        ReadError,
        limits::start_of,
        source::{Source, Split},
        words::{Cell, names_a_column, stem},
    },
    encoding::{SEPARATORS, rows_cut_at},
    game::TICKET_ROW,
};

/// The ways to cut a file that its top leaves open. All hold the same sort of ball.
pub fn tables<'s>(
    source: &'s Source,
    told: &'s DeckReader,
    given: &Rules,
) -> Result<Vec<Table<'s>>, ReadError> {
    let mut table = Table {
        source,
        items: told.items.as_ref(),
        split: Split::SPACE,
        parts_ids: false,
        is_ruled: false,
        panels: None,
        style: Style::default(),
        titles: Titles::default(),
        is_a_last_resort: false,
    };
    table.style.has_given_titles = told.title_rows.is_some() && told.items.is_none();
    table.style.is_labelled = told.labels || told.items.is_some() || given.labelled;
    if is_dealt(&source.text, told) {
        table.split = Split::Sign(b',');
        table.style.is_dealt = true;
        table.titles.rows = 1;
        return Ok(vec![table]);
    }

    // A game that the user gave is one of numbers, whatever the file holds.
    let is_of_numbers =
        given.preset.is_some() || given.balls.is_some() || given.ranges == Some(true);
    let may_be_wordy = told.items.is_none() && (table.style.is_labelled || !is_of_numbers);
    let for_words = cut_evenly(&table);
    table = cut_for_balls(&table);
    let is_wordy = may_be_wordy && is_mostly_words(&for_words) && !has_numbers_among_text(&table);
    if is_wordy {
        table = for_words;
    }
    if !told.columns.is_empty() {
        let (fields, header) = named_fields(&told.columns, &table.top(), table.margin())?;
        table.style.card_fields = Some(fields);
        table.style.headers.extend(header);
    }
    table.style.is_wordy = is_wordy && is_mostly_words(&table);
    table.style.is_labelled |= table.style.is_wordy;
    table.learn_rows();

    let mut tables = vec![table];
    if told.columns.is_empty() {
        tables.extend(side_by_side(&tables[0], told));
    }
    // A table that is added gets its turn too, since a header may stand below the file's heading.
    let mut index = 0;
    while let Some(table) = tables.get_mut(index) {
        if let Some(rows) = told.title_rows {
            let size = given.size.or(given.preset.map(Preset::size));
            table.titles = Titles::find(&table.top(), rows, size);
        }
        let other = table.learn_header();
        tables.extend(other);
        index += 1;
    }
    Ok(tables)
}

/// Whether `deal` wrote a file for the given items. It starts with a title that is padded to the
/// width of the card, as `Card 1,,` is, above a row of items.
pub fn is_dealt(text: &str, told: &DeckReader) -> bool {
    let Some(items) = &told.items else { return false };
    let [(1, title), (2, row), ..] = &rows_cut_at(b',', start_of(text, 1 << 17))[..] else {
        return false;
    };
    ["Card 1", "Ticket 1", "Ticket 1A"].contains(&&*title.concat())
        && title.len() == row.len()
        && row.iter().all(|word| items.ball(word).is_some() || Cell::of(word).is_blank())
        && !row.concat().eq_ignore_ascii_case("bingo")
        && told.columns.is_empty()
        && told.title_rows.is_none_or(|rows| rows == 1)
}

/// The table with each split. Of those that do equally well, the last is taken.
fn with_each_split<'s>(table: &Table<'s>) -> impl Iterator<Item = Table<'s>> {
    let splits = [Split::SPACE, Split::WIDE_SPACE].into_iter().chain(SEPARATORS.map(Split::Sign));
    splits.map(|split| Table { split, ..table.clone() })
}

/// The cut that finds the most numbers, or items, in rows that have several.
fn cut_for_balls<'s>(table: &Table<'s>) -> Table<'s> {
    let balls =
        |table: &Table| table.top().iter().map(Row::balls).filter(|&balls| balls > 1).collect_vec();
    // Spaces also split ids and titles, so they must find half as many again as a sign.
    let merit = |table: &Table| {
        balls(table).iter().sum::<usize>() * if let Split::Sign(_) = table.split { 3 } else { 2 }
    };
    let plain = with_each_split(table).max_by_key(merit).expect("there are splits");
    // An id is parted from a number only if that finds more in a usual row.
    let parted = with_each_split(table).skip(2).map(|table| Table { parts_ids: true, ..table });
    parted.chain([plain]).max_by_key(|table| most_common(balls(table))).expect("there are splits")
}

/// The cut that gives the most rows of one width. A sign counts double, since labels have spaces.
fn cut_evenly<'s>(table: &Table<'s>) -> Table<'s> {
    let start = start_of(&table.source.text, 1 << 14).as_bytes();
    let merit = |table: &Table| {
        let top = table.top();
        let widths = top.iter().map(|row| row.filled().count()).filter(|&width| width > 1);
        let even = widths.counts().into_values().max().unwrap_or(0);
        match table.split {
            // A sign between quoted cells, as in `"oak";"elm"`, proves that it parts them.
            Split::Sign(sign) => (start.windows(3).contains(&[b'"', sign, b'"'][..]), 2 * even),
            Split::WIDE_SPACE if are_rows_of_cards(&top) => (false, 0),
            _ => (false, even),
        }
    };
    with_each_split(table).max_by_key(merit).expect("there are splits")
}

/// Whether cells that wide gaps part are really the rows of cards side by side: they all have one
/// number of words. Names have two words each, but those come again on other cards.
fn are_rows_of_cards(top: &[Row]) -> bool {
    let rows = top.iter().filter(|row| row.cells.len() > 1 && !row.starts_with_a_title());
    let mut cells = rows.flat_map(Row::words);
    let words = cells.clone().map(|cell| cell.split(' ').count()).all_equal_value();
    words.is_ok_and(|words| words > 2 || cells.all_unique())
}

/// Whether words outnumber numbers, leaving out the rows that are short enough for titles.
fn is_mostly_words(table: &Table) -> bool {
    let rows = table.top().iter().map(|row| table.style.card_cells(row)).collect_vec();
    let width = most_common(rows.iter().map(Vec::len).filter(|&width| width > 1)).unwrap_or(1);
    let cells = rows.into_iter().filter(|cells| 2 * cells.len() > width).concat();
    cells.iter().filter(|&&cell| cell == Cell::Text).count()
        > cells.iter().filter(|cell| cell.is_ball()).count()
}

/// Whether most rows have three numbers together, as in a sales list, or are a ticket's.
fn has_numbers_among_text(table: &Table) -> bool {
    let rows = table.top().into_iter().filter(|row| row.filled().count() > 2);
    let with_numbers = rows.clone().filter(|row| {
        row.cells.windows(3).any(|three| three.iter().all(|cell| cell.is_ball()))
            || row.balls() == TICKET_ROW && !row.cells.contains(&Cell::Text)
    });
    2 * with_numbers.count() > rows.count()
}

/// The table with its cards put one below another, if they could stand side by side.
fn side_by_side<'s>(table: &Table<'s>, told: &DeckReader) -> Option<Table<'s>> {
    let mut at_gaps = None;
    if let Split::Spaces { cells, .. } = table.split {
        // The narrowest gap that cuts the lines evenly is taken.
        let mut tables =
            (3..=12).map(|cards| Table { split: Split::Spaces { cells, cards }, ..table.clone() });
        at_gaps = tables.find(|table| Panels::are_at_gaps(&table.top()));
    }
    let mut table = match at_gaps {
        Some(table) => Table { panels: Some(Panels::AtGaps), ..table },
        None => Table { panels: Some(Panels::find(&table.top())?), ..table.clone() },
    };
    // An order is given for cards that have a line each.
    table.is_a_last_resort = told.order.is_some();
    table.style.learn_rows(&table.top());
    Some(table)
}

impl Table<'_> {
    /// 1 if each line starts with the bar of a frame, which makes an empty field that no user counts.
    pub fn margin(&self) -> usize {
        let is_framed =
            self.top().iter().all(|row| row.cells.len() == 1 || row.cell(0) == Cell::Empty);
        usize::from(self.split == Split::Sign(b'|') && is_framed)
    }

    fn learn_rows(&mut self) {
        self.style.learn_rows(&self.top());
        // If nearly every row follows a gap, the gaps are the lines of a frame, and end no card.
        let cards = self.top().into_iter().filter(Row::is_card).collect_vec();
        self.is_ruled =
            4 * cards.iter().filter(|row| row.fields.after_blank).count() > 3 * cards.len();
    }

    /// Notes a header that would pass for the first row of a card, such as `id,1,2,3`,
    /// `word1,word2,word3` or `Name,A,B`. Others may be either: a bare `1,2,3`, a row of words with
    /// a gap below, and one that starts with the name of a column, as `date,fig,plum` does. Then
    /// this gives a second table, which has it for a header.
    fn learn_header(&mut self) -> Option<Self> {
        let top = self.top();
        let (first, next) = top.iter().filter(|row| row.is_card()).next_tuple()?;
        let counted = counted_fields(first);
        let has_a_corner = (names_a_column(first.word(0)) || first.word(0).is_empty())
            && first.word(0) != next.word(0);
        let is_headed = match &counted {
            // pandas heads its columns 0, 1, 2.
            Some(fields) => {
                has_a_corner
                    || first.word(0) == "0"
                    || stem(first.word(fields.start)) != stem(next.word(fields.start))
            }
            None => {
                has_a_corner
                    && self.style.is_wordy
                    && first.is_lettered_from(1)
                    && !next.is_lettered_from(1)
            }
        };
        let header = first.owned_words();
        if is_headed {
            self.style.headers.push(header);
            return None;
        } else if !self.style.headers.is_empty() {
            return None;
        }
        let mut headed = Self { is_a_last_resort: true, ..self.clone() };
        headed.style.headers.push(header);
        let stands_out = has_a_corner || top[0].is_card() && top[1].fields.after_blank;
        (counted.is_some() || self.style.is_wordy && stands_out).then_some(headed)
    }
}
