//! Tells the rows of cards from titles, headers and notes.

use itertools::Itertools;

use super::{
    header::{counted_fields, lettered_fields},
    row::{Role, Row, most_common, pieces},
};
use crate::{cards::words::Cell, game::MAX_BALLS};

const WIDEST_GRID: usize = 6;

/// What the cards of a file look like, beside which a heading stands out.
#[derive(Clone, Default)]
pub struct Style {
    /// Whether any word may be a ball. Otherwise only numbers may, or only the given items.
    pub is_wordy: bool,
    /// Whether the balls are labels, as words always are.
    pub is_labelled: bool,
    /// Whether `deal` wrote the file. Only its place then tells a title, since a label can be anything.
    pub is_dealt: bool,
    /// The usual number of filled cells in a row.
    pub width: usize,
    /// The fields that hold the card, if the user said.
    pub card_fields: Option<Vec<usize>>,
    /// The words of each header that would otherwise pass for a row of a card.
    pub headers: Vec<Vec<String>>,
    /// Whether a row that starts with `#` is a heading. If all rows do, that is how their ids are written.
    has_comments: bool,
    /// Whether the user said how many rows are titles, so that no other full row is one.
    pub has_given_titles: bool,
}

impl Style {
    /// Learns how wide the rows are, and how they start.
    pub fn learn_rows(&mut self, top: &[Row]) {
        let widths = top.iter().map(|row| self.card_cells(row).len());
        self.width = most_common(widths.filter(|&width| width > 1)).unwrap_or(1);
        self.has_comments =
            top.iter().any(|row| self.role(row) == Role::Card && !row.is_commented());
    }

    pub fn role(&self, row: &Row) -> Role {
        // Nearly all rows of a large file are settled at once.
        let is_plain = matches!(row.cells[..], [Cell::Number(2..), Cell::Number(_), ..])
            && !row.cells.contains(&Cell::Text);
        if is_plain && !self.is_wordy || self.is_dealt {
            return Role::Card;
        } else if self.headers.iter().any(|header| row.words().eq(header))
            || lettered_fields(row).is_some()
        {
            return Role::Header;
        }
        let cells = self.card_cells(row);
        // A wide row may be a whole card with a cell missing, but a narrow one that opens a block is
        // a title. The `#` of `# CARD 7` does not make it wider.
        let opens_a_grid = row.fields.after_blank && self.width <= WIDEST_GRID && self.is_wordy;
        let is_short = 2 * cells.len() <= self.width
            || opens_a_grid && cells.len() < self.width + usize::from(row.word(0) == "#");
        let is_of_a_card = if self.is_wordy || self.is_labelled && self.has_given_titles {
            !is_short
        } else {
            self.has_balls(row, &cells)
        };
        if !is_of_a_card {
            // `L U C K Y` and `n1,n2,n3` name the columns, and not the card below them.
            let is_letters = cells.len() > 2 && row.is_lettered_from(0);
            let is_a_banner =
                is_letters || counted_fields(row).is_some() || self.is_labelled && !is_short;
            if is_a_banner { Role::Header } else { Role::Title }
        } else if self.has_comments && row.is_commented() {
            Role::Comment
        } else {
            Role::Card
        }
    }

    /// The filled cells of a row, without those that are known to stand beside the card.
    pub fn card_cells(&self, row: &Row) -> Vec<Cell> {
        let mut cells = match &self.card_fields {
            Some(fields) => fields.iter().map(|&field| row.cell(field)).collect(),
            None => row.cells.clone(),
        };
        cells.retain(|&cell| cell != Cell::Empty);
        cells
    }

    /// Whether a cell could be a ball. One that a spreadsheet failed to work out could be anything.
    pub fn may_be_a_ball(&self, cell: Cell) -> bool {
        match cell {
            Cell::Number(number) => {
                self.is_labelled || (1..=MAX_BALLS).contains(&(number as usize))
            }
            Cell::Text => self.is_wordy,
            _ => cell == Cell::Fault,
        }
    }

    /// Whether a row among numbers or items has enough of them to be a part of a card.
    fn has_balls(&self, row: &Row, cells: &[Cell]) -> bool {
        let balls = |cells: &[Cell]| cells.iter().filter(|&&cell| self.may_be_a_ball(cell)).count();
        let texts = |cells: &[Cell]| cells.iter().filter(|&&cell| cell == Cell::Text).count();
        if texts(cells) == 0 {
            // A number on its own is a title, unless it is all that a row has room for.
            return cells.len() > 1
                || cells.len() == 1 && self.width <= 2 && row.fields.words.len() >= self.width;
        }
        // In a sales list, the text beside the numbers may outnumber them.
        let has_a_run =
            cells.split(|&cell| cell == Cell::Text).any(|run| run.len() > 2 && balls(run) > 1);
        // Among labels, only the first row of a block can be a full row and yet a title.
        let is_full = cells.len() == self.width
            && (balls(cells) > 1
                || self.is_labelled && (balls(cells) > 0 || !row.fields.after_blank));
        if balls(cells) > texts(cells) || has_a_run || is_full {
            return true;
        }
        // A card that was saved with another separator is one long word.
        let parts = row
            .words()
            .flat_map(pieces)
            .flat_map(str::split_whitespace)
            .map(Cell::of_plain)
            .collect_vec();
        balls(&parts) > 2 * texts(&parts).max(1)
    }
}
