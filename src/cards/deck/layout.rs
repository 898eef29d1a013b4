//! Where the numbers and the id of a card lie in the rows of a file.

use super::{
    DeckOrder,
    sheet::{Cell, Row},
    survey::Shape,
};
use crate::{Game, cards::text::quoted, game::TICKET_ROW};

/// The most fields beside a card's numbers that are believed without a header.
const MOST_EXTRAS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// The order of a whole card on one line, or `None` for a line for each row.
    pub order: Option<DeckOrder>,
    /// The fields before the numbers.
    pub before: usize,
    /// The fields that hold numbers. They are fewer than the cells if blanks are left out.
    pub fields: usize,
    /// The fields after the numbers.
    pub after: usize,
    pub id: Option<usize>,
}

impl Layout {
    /// Every way in which a file of this shape might hold cards of `game`.
    pub fn candidates(game: &Game, shape: &Shape) -> Vec<Self> {
        let (size, mut layouts) = (game.size(), Vec::new());
        let numbers = game.numbered_cells().count_ones() as usize;
        let mut forms =
            vec![(Some(DeckOrder::Rows), size.cells()), (Some(DeckOrder::Rows), numbers)];
        forms.extend([(Some(DeckOrder::Cols), size.cells()), (None, size.cols())]);
        forms.push(if game.has_tickets() {
            (None, TICKET_ROW)
        } else {
            (Some(DeckOrder::Cols), numbers)
        });
        for (order, fields) in forms {
            for before in shape.margin.saturating_sub(1)..=shape.width {
                // A ticket's last cells may be blank, which makes its rows look short.
                let shortfall = if game.has_tickets() { fields / 2 } else { 0 };
                if before + fields <= shape.width + shortfall {
                    let after = shape.width.saturating_sub(before + fields);
                    layouts.extend(Self { order, before, fields, after, id: None }.fitted(shape));
                }
            }
        }
        layouts
    }

    /// This layout with its id, unless the header or the number of other fields rules it out.
    fn fitted(self, shape: &Shape) -> Option<Self> {
        let (header, end) = (&shape.header, self.before + self.fields);
        if let Some(run) = &header.lettered {
            let layout = Self { id: header.id, after: header.width.saturating_sub(end), ..self };
            let same_form = run.order.is_some() == self.order.is_some();
            return (same_form && (run.first, run.count) == (self.before, self.fields))
                .then_some(layout);
        }
        let leading = self.before.saturating_sub(shape.margin);
        let guess = if leading > 0 { Some(shape.margin) } else { (self.after > 0).then_some(end) };
        let id = header.id.or(guess);
        let id_is_apart = id.is_none_or(|id| !(self.before..end).contains(&id));
        (id_is_apart && leading + self.after <= MOST_EXTRAS).then_some(Self { id, ..self })
    }

    /// The rows of a card that one line holds.
    pub fn rows_in_a_line(&self, game: &Game) -> usize {
        if self.order.is_some() { game.size().rows() } else { 1 }
    }

    /// Writes the numbers of a line into `card`, starting with its row `first_row`.
    pub fn read(
        &self,
        game: &Game,
        row: &Row,
        first_row: usize,
        card: &mut [u32],
    ) -> Result<(), String> {
        let (rows, cols) = (game.size().rows(), game.size().cols());
        let (start, cells) = (first_row * cols, self.rows_in_a_line(game) * cols);
        let centre =
            game.free_cell().and_then(|cell| cell.checked_sub(start)).filter(|&c| c < cells);
        let end = self.before + self.fields;
        let skipped = centre.filter(|&centre| {
            let closed_up = row.cells.len() + 1 == end + self.after
                && matches!(row.cell(self.before + centre), Cell::Number(1..));
            self.fields < cells || closed_up
        });
        let fields = if skipped.is_some() { cells - 1 } else { self.fields };

        let too_short = !game.has_tickets() && row.cells.len() < self.before + fields;
        if too_short || row.cells.len() > end + self.after {
            let found = (self.before..row.cells.len()).filter(|&f| Some(f) != self.id).count();
            return Err(format!("expected {fields} cells on the line, found {found}"));
        }
        card[start..start + cells].fill(0);
        for index in 0..fields {
            let number = match row.cell(self.before + index) {
                Cell::Number(number) => number,
                Cell::Empty | Cell::Free => continue,
                Cell::Text => {
                    let word = quoted(row.word(self.before + index));
                    return Err(format!("expected a whole number, found {word}"));
                }
            };
            let place = index + usize::from(skipped.is_some_and(|centre| index >= centre));
            let cell = match self.order {
                _ if game.has_tickets() && fields < cells => {
                    index / TICKET_ROW * cols + (number as usize / 10).min(cols - 1)
                }
                Some(DeckOrder::Cols) => place % rows * cols + place / rows,
                _ => place,
            };
            card[start + cell] = number;
        }
        Ok(())
    }

    /// The id on a line, or nothing.
    pub fn id<'r>(&self, row: &'r Row) -> &'r str {
        let last = row.cells.len() - 1;
        // A line that leaves its free cell out has its later fields one place earlier.
        let shifted = self.after > 0 && last + 2 == self.before + self.fields + self.after;
        match self.id {
            Some(id) if id > self.before && shifted && self.order.is_some() => row.word(id - 1),
            Some(id) => row.word(id),
            None => "",
        }
    }
}
