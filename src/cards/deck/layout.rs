//! The third stage of reading a deck: where the cells and the id of a card lie in the rows.

use super::{DeckOrder, balls::Balls, row::Row, survey::Shape};
use crate::{
    Game,
    cards::{
        source::{Place, Problem},
        words::{Cell, LETTERS},
    },
    game::TICKET_ROW,
};

/// The most fields beside a card's numbers that are believed when nothing shows what they are.
const MOST_EXTRAS: usize = 2;

/// What one line of the file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Row,
    Column,
    Card(DeckOrder),
    /// A card's numbers in any order. The column ranges put them in place, which is enough for a
    /// blackout.
    List,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub form: Form,
    /// The fields before the numbers.
    pub before: usize,
    /// The fields that hold numbers. They are fewer than the cells if blanks are left out.
    pub fields: usize,
    /// The fields after the numbers.
    pub after: usize,
    pub id: Option<usize>,
    /// Whether only a gap shows that rows are a card, as with words, any of which may be a ball.
    pub needs_gaps: bool,
}

/// A card as it is filled in: each cell's ball, or 0, and where that stands in the file.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub balls: Vec<u32>,
    pub places: Vec<Place>,
}

impl Draft {
    pub fn new(game: &Game) -> Self {
        let cells = game.size().cells();
        Self { balls: vec![0; cells], places: vec![Place::default(); cells] }
    }
}

/// Why a line is not a part of a card.
pub(super) enum Misfit {
    Length { expected: usize, found: usize },
    Cell(Problem),
}

impl Layout {
    /// Every way in which a file of this shape might hold cards of `game`.
    pub fn candidates(game: &Game, shape: &Shape) -> Vec<Self> {
        let (size, mut layouts) = (game.size(), Vec::new());
        let numbers = game.numbered_cells().count_ones() as usize;
        let (by_rows, by_cols) = (Form::Card(DeckOrder::Rows), Form::Card(DeckOrder::Cols));
        let forms = [
            (by_rows, size.cells()),
            (by_rows, numbers),
            (by_cols, size.cells()),
            (Form::Row, size.cols()),
            if game.has_tickets() { (Form::Row, TICKET_ROW) } else { (by_cols, numbers) },
            (Form::Column, size.rows()),
            (Form::List, numbers),
        ];
        for (form, fields) in forms {
            for before in shape.margin.saturating_sub(1)..=shape.width {
                // A ticket's last cells may be blank, which makes its rows look short.
                let shortfall = if game.has_tickets() { fields / 2 } else { 0 };
                if before + fields <= shape.width + shortfall {
                    let after = shape.width.saturating_sub(before + fields);
                    layouts.extend(
                        Self { form, before, fields, after, id: None, needs_gaps: false }
                            .fitted(shape),
                    );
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
            let same_form = match self.form {
                Form::Row => run.order.is_none(),
                Form::Card(_) | Form::List => run.order.is_some(),
                Form::Column => false,
            };
            return (same_form && (run.first, run.count) == (self.before, self.fields))
                .then_some(layout);
        }
        let mut extras = (shape.margin..self.before).chain(end..shape.width);
        let is_believable =
            extras.clone().nth(MOST_EXTRAS).is_none() || self.spans_the_balls(shape);
        let id = header.id.or_else(|| extras.find(|field| !header.notes.contains(field)));
        let is_apart = |field: &usize| !(self.before..end).contains(field);
        (is_believable && id.iter().chain(&header.notes).all(is_apart))
            .then_some(Self { id, ..self })
    }

    pub fn spans_the_balls(&self, shape: &Shape) -> bool {
        shape.balls == (self.before..self.before + self.fields)
    }

    /// The order of a card that is written on one line.
    pub fn order(&self) -> Option<DeckOrder> {
        if let Form::Card(order) = self.form { Some(order) } else { None }
    }

    pub fn lines_in_a_card(&self, game: &Game) -> usize {
        match self.form {
            Form::Row => game.size().rows(),
            Form::Column => game.size().cols(),
            Form::Card(_) | Form::List => 1,
        }
    }

    /// Writes the balls of a card's line number `line`, from 0, into `card`.
    pub fn read(
        &self,
        game: &Game,
        row: &Row,
        line: usize,
        balls: &mut Balls,
        card: &mut Draft,
    ) -> Result<(), Misfit> {
        let (size, lines) = (game.size(), self.lines_in_a_card(game));
        let (rows, cols, cells) = (size.rows(), size.cols(), size.cells() / lines);
        let cell_at = |spot: usize| match self.form {
            Form::Row => line * cols + spot,
            Form::Column => spot * cols + line,
            Form::Card(DeckOrder::Cols) | Form::List => spot % rows * cols + spot / rows,
            Form::Card(DeckOrder::Rows) => spot,
        };
        let end = self.before + self.fields;
        let free = game.free_cell().filter(|_| line == lines / 2).map(|_| cells / 2);
        let skipped = free.filter(|&centre| {
            let closed_up = row.cells.len() + 1 == end + self.after
                && matches!(row.cell(self.before + centre), Cell::Number(1..) | Cell::Text);
            self.fields < cells || closed_up
        });
        let fields = if skipped.is_some() { cells - 1 } else { self.fields };

        let too_short = !game.has_tickets() && row.cells.len() < self.before + fields;
        if too_short || row.cells.len() > end + self.after {
            let found = (self.before..row.cells.len()).filter(|&f| Some(f) != self.id).count();
            return Err(Misfit::Length { expected: fields, found });
        }
        for cell in (0..cells).map(cell_at) {
            (card.balls[cell], card.places[cell]) = (0, row.place());
        }
        let mut in_order: Vec<usize> = Vec::new();
        if self.form == Form::List {
            in_order.extend(self.before..self.before + fields);
            in_order.sort_by_cached_key(|&field| balls.of(game, row, field, false).unwrap_or(0));
        }
        for index in 0..fields {
            let field = in_order.get(index).copied().unwrap_or(self.before + index);
            let misfit = |problem: String| Misfit::Cell(Problem::at(row.place_of(field), problem));
            let mut cell = cell_at(index + usize::from(skipped.is_some_and(|it| index >= it)));
            let ball = balls.of(game, row, field, Some(cell) == size.centre()).map_err(misfit)?;
            if game.has_tickets() && fields < cells && ball != 0 {
                // Dealing a sorted list to the rows in turn gives each row five numbers.
                let ticket_row =
                    if self.form == Form::List { index % rows } else { line + index / TICKET_ROW };
                cell = ticket_row * cols + (ball as usize / 10).min(cols - 1);
                if card.balls[cell] != 0 {
                    return Err(misfit(self.clash(card.balls[cell], ball)));
                }
            }
            if ball != 0 || fields == cells {
                (card.balls[cell], card.places[cell]) = (ball, row.place_of(field));
            }
        }
        Ok(())
    }

    fn clash(&self, first: u32, second: u32) -> String {
        let advice = match self.form {
            Form::List => "a column holds at most 3; --size 1x15 --balls 90 plays any 15 numbers",
            Form::Row => "a row has one number of each column at most",
            _ => "numbers that are not in rows can play only --pattern blackout",
        };
        format!("{first} and {second} would share a cell of the ticket: {advice}")
    }

    /// The id on a line, or nothing.
    pub fn id<'r>(&self, row: &'r Row) -> &'r str {
        let last = row.cells.len() - 1;
        // A line that leaves its free cell out has its later fields one place earlier.
        let shifted = self.after > 0 && last + 2 == self.before + self.fields + self.after;
        let is_last = |id: usize| id + 1 == self.before + self.fields + self.after;
        match self.id {
            Some(id) if id > self.before && shifted && is_last(id) && self.order().is_some() => {
                row.word(id - 1)
            }
            Some(id)
                if self.form == Form::Column
                    && row.word(id).starts_with(|sign| LETTERS.contains(sign))
                    && row.word(id).len() <= 2 =>
            {
                ""
            }
            Some(id) => row.word(id),
            None => "",
        }
    }
}
