//! Learns from the top of a file how it was written, before any card is tried.

use std::ops::Range;

use itertools::Itertools;

use super::{
    DeckReader,
    cuts::{SHORTEST_RUN, cut_for_numbers, cut_for_words, usual_width},
    header::{is_lettered, lettered_fields, named_fields},
    panels::side_by_side,
    row::{Row, most_common},
    style::Style,
    table::Table,
    titles,
    vocabulary::Vocabulary,
};
use crate::{
    Preset, Size,
    cards::{
        ReadError,
        source::{Source, Split},
        words::{Cell, stem_and_number},
    },
    encoding::{SEPARATORS, cell_reader},
    game::TICKET_ROW,
};

/// The ways to cut a file that its top leaves open, the likelier first: with lists in cells opened
/// or not, and with the cards one below another or side by side. All hold the same sort of ball.
pub(super) fn tables<'s>(
    source: &'s Source,
    told: &DeckReader,
    size: Option<Size>,
) -> Result<Vec<Table<'s>>, ReadError> {
    if let Some((split, width)) = dealt_shape(&source.text, told) {
        let style = Style { is_wordy: true, is_labelled: true, is_dealt: true, ..Style::default() };
        let mut table = Table::new(source, split, Style { card_fields: Some(0..width), ..style });
        table.style.titles.rows = 1;
        table.style.titles.are_given = true;
        return Ok(vec![table]);
    }
    let (of_numbers, of_words) = (cut_for_numbers(source, told), cut_for_words(source));
    let mut is_wordy = is_mostly_words(&of_words)
        && (told.items.is_some() || !has_numbers_among_text(&of_numbers[0]));
    let mut tables = if is_wordy { vec![of_words] } else { of_numbers };
    if !told.columns.is_empty() {
        tables.truncate(1);
        tables[0].keep_columns(&told.columns)?;
        is_wordy = is_mostly_words(&tables[0]);
    }
    tables.iter_mut().for_each(|table| table.learn_style(is_wordy, told));
    if told.columns.is_empty() {
        let parted = tables.iter().filter_map(|table| side_by_side(table, size)).collect_vec();
        tables.extend(parted);
    }
    tables.iter_mut().for_each(|table| titles::learn(table, told.title_rows, size));
    Ok(tables)
}

/// The separator and the width of a file that `deal` wrote for the given items. It starts with a
/// title that is padded to the width of the card, as `Card 1,,` is, above a row of items.
pub(super) fn dealt_shape(text: &str, told: &DeckReader) -> Option<(Split, usize)> {
    let items = told.items.as_ref().filter(|_| told.columns.is_empty())?;
    let after_title = text.strip_prefix("Card 1").or(text.strip_prefix("Ticket 1"))?;
    let (padding, below) = after_title.trim_start_matches('A').split_once('\n')?;
    let separator = padding.bytes().next().unwrap_or(b',');
    let first_row = cell_reader(below, separator).into_records().next()?.ok()?;
    let is_a_cell =
        |word| items.ball(word).is_some() || matches!(Cell::of(word), Cell::Empty | Cell::Free);
    let is_dealt = SEPARATORS.contains(&separator)
        && padding.bytes().eq(std::iter::repeat_n(separator, first_row.len() - 1))
        && first_row.iter().all(is_a_cell)
        && !first_row.as_slice().eq_ignore_ascii_case("bingo")
        && told.title_rows.is_none_or(|rows| rows == 1);
    is_dealt.then_some((Split::Sign(separator), first_row.len()))
}

/// Whether words outnumber numbers, leaving out the rows that are short enough for titles.
fn is_mostly_words(table: &Table) -> bool {
    let top = table.top();
    let width = usual_width(&top, &table.style);
    let rows = top.iter().map(|row| table.style.card_cells(row));
    let cells = rows.filter(|cells| 2 * cells.len() > width).flatten().collect_vec();
    let numbers = cells.iter().filter(|cell| matches!(cell, Cell::Number(_))).count();
    cells.iter().filter(|&&cell| cell == Cell::Text).count() > numbers
}

/// The fields between two texts that hold the most numbers, if those could be a row of a card.
pub(super) fn run_of_numbers(row: &Row) -> Option<Range<usize>> {
    let (mut start, mut best, mut most_balls) = (0, None, SHORTEST_RUN - 1);
    for run in row.cells.split(|cell| matches!(cell, Cell::Text | Cell::Date)) {
        let fields = start..start + run.len();
        start = fields.end + 1;
        let balls = run.iter().filter(|cell| cell.is_ball()).count();
        // The `x` of `3 x 4` looks like a blank, so such signs must be few, except on a ticket.
        let is_a_sign = |at: &usize| row.cell(*at) == Cell::Free && row.word(*at).len() < 3;
        let has_few_signs = 3 * fields.clone().filter(is_a_sign).count() < balls;
        let is_of_a_ticket = run.len() == Preset::Ball90.size().cols() && balls == TICKET_ROW;
        if balls > most_balls && (has_few_signs || is_of_a_ticket) {
            (best, most_balls) = (Some(fields), balls);
        }
    }
    best
}

/// Whether a file that is mostly words has cards of numbers all the same: beside names and dates
/// as in a sales list, or below a long text. Words that move between columns are balls themselves.
fn has_numbers_among_text(table: &Table) -> bool {
    let top = table.top();
    let from_first = top.iter().skip_while(|row| run_of_numbers(row).is_none());
    let (mut rows, mut with_runs, mut starts) = (0, Vec::new(), Vec::new());
    for row in from_first.filter(|row| row.filled().count() >= SHORTEST_RUN) {
        rows += 1;
        if let Some(run) = run_of_numbers(row) {
            with_runs.push(row);
            starts.push(run.start);
        }
    }
    // Most rows, and at least two, must have their numbers start in one column.
    let usual = most_common(starts.iter().copied());
    let in_place = starts.iter().filter(|&&start| Some(start) == usual).count();
    2 * in_place > rows.max(2) && !Vocabulary::by_columns(with_runs).has_moving_words()
}

impl Table<'_> {
    /// Moves these fields together, as the card's: `[3, 1]` turns `a b c d` into `a c d b`.
    fn gather(&mut self, fields: Vec<usize>) {
        let end = fields.iter().max().map_or(0, |last| last + 1);
        self.style.card_fields = Some(end - fields.len()..end);
        self.order =
            (0..end).filter(|field| !fields.contains(field)).chain(fields.clone()).collect();
        if self.order.is_sorted() {
            self.order.clear();
        }
    }

    /// Obeys `--deck-columns`.
    fn keep_columns(&mut self, names: &[String]) -> Result<(), ReadError> {
        let top = self.top();
        let (fields, header) = named_fields(names, &top, self.margin(&top))?;
        self.gather(fields);
        let header = self.top().into_iter().find(|row| Some(row.place()) == header);
        self.style.header = header.iter().flat_map(Row::words).map(String::from).collect();
        Ok(())
    }

    /// 1 if each line starts with the bar of a frame, which makes an empty field that no user counts.
    pub fn margin(&self, rows: &[Row]) -> usize {
        let is_framed = |row: &Row| row.cells.len() == 1 || row.cell(0) == Cell::Empty;
        usize::from(self.split == Split::Sign(b'|') && rows.iter().all(is_framed))
    }

    fn learn_style(&mut self, is_wordy: bool, told: &DeckReader) {
        let (top, style) = (self.top(), &mut self.style);
        (style.is_wordy, style.is_labelled) = (is_wordy, is_wordy || told.has_labels());
        style.titles.are_given = told.title_rows.is_some();
        let words = top.iter().flat_map(Row::words);
        let numbered =
            words.clone().filter_map(stem_and_number).filter(|(stem, _)| !stem.is_empty());
        style.has_numbered_labels = is_wordy && 4 * numbered.count() > 3 * words.count();
        style.width = match is_wordy {
            true => usual_width(&top, style),
            false => top.iter().map(Row::numbers).max().unwrap_or(0),
        };
        let runs = top.iter().filter_map(run_of_numbers).collect_vec();
        let (starts, ends) = (runs.iter().map(|run| run.start), runs.iter().map(|run| run.end));
        style.number_fields = most_common(starts).unwrap_or(0)..most_common(ends).unwrap_or(0);

        // The style decides the roles of the rows, so they are read again.
        let top = self.top();
        let cards = || top.iter().filter(|row| !row.is_heading());
        // If nearly every row follows a gap, the gaps are the lines of a frame, and end no card.
        self.is_ruled =
            4 * cards().filter(|row| row.fields.after_blank).count() > 3 * cards().count();
        // Columns under `B` to `O` that stand apart or out of order are brought together.
        let mut headings = top.iter().take_while(|row| row.is_heading());
        let shuffled = headings.find_map(|row| lettered_fields(row).filter(|_| !is_lettered(row)));
        if let Some(fields) = shuffled.filter(|_| told.columns.is_empty()) {
            self.gather(fields);
        }
    }
}
