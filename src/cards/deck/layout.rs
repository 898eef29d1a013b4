//! Where the cells and the id of a card lie in the rows.

use std::ops::Range;

use super::{DeckOrder, balls::Balls, row::Row};
use crate::{
    Game,
    cards::{
        ReadError,
        ReadErrorKind::{BadEntry, Malformed},
        error::Place,
        words::{Cell, DATE, FAULT},
    },
    game::TICKET_ROW,
};

/// What one line of the file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Row,
    Column,
    Card(DeckOrder),
    /// A card's numbers in any order. The column ranges put them in place, which is enough for a
    /// blackout.
    List,
}

impl Form {
    pub fn lines_in_a_card(self, game: &Game) -> usize {
        match self {
            Self::Row => game.size().rows(),
            Self::Column => game.size().cols(),
            Self::Card(_) | Self::List => 1,
        }
    }

    fn cells_in_a_line(self, game: &Game) -> usize {
        match self {
            Self::Row => game.size().cols(),
            Self::Column => game.size().rows(),
            Self::Card(_) | Self::List => game.size().cells(),
        }
    }

    /// The order of a card that is written on one line.
    pub fn order(self) -> Option<DeckOrder> {
        if let Self::Card(order) = self { Some(order) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub form: Form,
    /// The fields that hold balls. They are fewer than the cells if blanks are left out.
    pub fields: Range<usize>,
    /// The fields of a whole line.
    pub width: usize,
    pub id: Option<usize>,
    /// Whether only a gap shows that rows are a card, as with words, any of which may be a ball.
    pub needs_gaps: bool,
    /// Whether the user chose the fields, so that anything may stand beside them.
    pub is_told: bool,
}

/// A card as it is filled in: each cell's ball, or 0, and where that stands in the file.
#[derive(Clone, Debug)]
pub(super) struct FilledCells {
    pub balls: Vec<u32>,
    pub places: Vec<Place>,
}

impl FilledCells {
    pub fn new(game: &Game) -> Self {
        let cells = game.size().cells();
        Self { balls: vec![0; cells], places: vec![Place::default(); cells] }
    }
}

impl Layout {
    /// Writes the balls of a card's line number `line`, from 0, into `card`. Gives the fields that
    /// held them.
    pub fn read(
        &self,
        game: &Game,
        row: &Row,
        line: usize,
        balls: &mut Balls,
        card: &mut FilledCells,
    ) -> Result<Range<usize>, ReadError> {
        let (size, lines) = (game.size(), self.form.lines_in_a_card(game));
        let (rows, cols) = (size.rows(), size.cols());
        let cells = self.form.cells_in_a_line(game);
        let cell_at = |spot: usize| match self.form {
            Form::Row => line * cols + spot,
            Form::Column => spot * cols + line,
            Form::Card(DeckOrder::Cols) | Form::List => spot % rows * cols + spot / rows,
            Form::Card(DeckOrder::Rows) => spot,
        };
        let start = self.fields.start;
        let free = game.free_cell().filter(|_| line == lines / 2).map(|_| cells / 2);
        let left_out = free.filter(|&centre| {
            let is_closed_up = row.cells.len() + 1 == self.width
                && (row.cell(start + centre).is_ball() || balls.labels.is_some())
                && !matches!(row.cell(start + centre), Cell::Empty | Cell::Free | Cell::Number(0));
            self.fields.len() < cells || is_closed_up
        });
        let fields =
            if left_out.is_some() { start..start + cells - 1 } else { self.fields.clone() };
        self.check_length(
            row,
            &fields,
            game.has_tickets() || free == Some(0),
            balls.labels.is_some(),
        )?;

        if fields.len() < cells {
            for cell in (0..cells).map(cell_at) {
                (card.balls[cell], card.places[cell]) = (0, row.place());
            }
        }
        let mut in_order = Vec::new();
        if self.form == Form::List {
            in_order.extend(fields.clone());
            in_order.sort_by_cached_key(|&field| {
                balls.of(game, row, field, false).unwrap_or(0) as usize
            });
        }
        for index in 0..fields.len() {
            let field = in_order.get(index).copied().unwrap_or(start + index);
            let mut cell = cell_at(index + usize::from(left_out.is_some_and(|it| index >= it)));
            let ball = balls.of(game, row, field, Some(cell) == size.centre())?;
            if game.has_tickets() && fields.len() < cells && ball != 0 {
                // Dealing a sorted list to the rows in turn gives each row five numbers.
                let ticket_row =
                    if self.form == Form::List { index % rows } else { line + index / TICKET_ROW };
                cell = ticket_row * cols + (ball as usize / 10).min(cols - 1);
                if card.balls[cell] != 0 {
                    return Err(self.clash(row.place_of(field), card.balls[cell], ball));
                }
            }
            if ball != 0 || fields.len() == cells {
                (card.balls[cell], card.places[cell]) = (ball, row.place_of(field));
            }
        }
        Ok(fields)
    }

    /// A line may have a remark beyond its usual end, if that cannot be taken for a ball.
    fn check_length(
        &self,
        row: &Row,
        fields: &Range<usize>,
        may_be_short: bool,
        has_labels: bool,
    ) -> Result<(), ReadError> {
        let is_a_remark = |field: usize| match row.cell(field) {
            Cell::Empty | Cell::Date => true,
            Cell::Text if row.cell(field - 1) == Cell::Empty => true,
            Cell::Text => !has_labels && !row.word(field).contains(char::is_numeric),
            _ => false,
        };
        if (may_be_short || row.cells.len() >= fields.end)
            && (self.is_told || (self.width..row.cells.len()).all(is_a_remark))
        {
            return Ok(());
        }
        let found = (fields.start..row.cells.len()).filter(|&field| Some(field) != self.id).count();
        let cause = format!("expected {} cells on the line, found {found}", fields.len());
        Err(Malformed
            .at(row.place(), cause)
            .advise("--deck-columns names the columns that hold the card"))
    }

    fn clash(&self, place: Place, first: u32, second: u32) -> ReadError {
        let cause = format!("{first} and {second} would share a cell of the ticket");
        BadEntry.at(place, cause).advise(match self.form {
            Form::List => "a column holds at most 3; without --game, --size 1x15 --balls 90 plays any 15 numbers",
            Form::Row => "a row has one number of each column at most",
            _ => "numbers that are not in rows can play only --pattern blackout",
        })
    }

    /// The id on a line, or nothing.
    pub fn id<'r>(&self, row: &'r Row) -> &'r str {
        let is_short = row.cells.len() + 1 == self.width && self.form.order().is_some();
        let field = self.id.map(|id| if is_short && id + 1 == self.width { id - 1 } else { id });
        field.map_or("", |field| row.word(field).trim_start_matches([DATE, FAULT]))
    }
}
