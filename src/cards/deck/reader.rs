//! Reads the cards of a file whose rules and layout are known.

use foldhash::HashSet;
use itertools::Itertools;

use super::{
    balls::Balls,
    layout::{Draft, Form, Layout, Misfit},
    likeness::Likeness,
    row::{Role, Row},
    sheet::Sheet,
};
use crate::{
    Deck, Game,
    cards::{
        source::{Place, Problem},
        words::{id_in_title, quoted},
    },
};

pub(super) struct Cards {
    pub deck: Deck,
    pub balls: Balls,
    /// What was not played, other than headers, titles and the harmless text above the first card.
    pub passed_over: Vec<Place>,
    /// A card that starts with `#` and was played, among others that do not.
    pub commented: Option<Place>,
}

struct Reader<'a> {
    sheet: &'a Sheet<'a>,
    game: &'a Game,
    layout: Layout,
    likeness: Likeness<'a>,
    cards: Cards,
    /// The card being read: its cells, the place of each of its lines so far, and its id.
    card: Draft,
    lines: Vec<Place>,
    id: String,
    /// The lines that the card had when a gap cut in, unless ids show that it went on.
    lines_before_gap: Option<usize>,
    /// The last heading since the card before, and the titles of earlier cards.
    heading: Option<(Place, String)>,
    titles: Vec<Option<String>>,
    /// The sheet that the heading is on, since it titles no card on another.
    heading_block: String,
    first_line: Place,
    has_uncommented_cards: bool,
}

/// Reads and checks up to `limit` cards.
pub(super) fn read(
    sheet: &Sheet,
    game: &Game,
    layout: Layout,
    balls: Balls,
    limit: usize,
) -> Result<Cards, Problem> {
    let mut reader = Reader {
        sheet,
        game,
        layout,
        likeness: Likeness { look: &sheet.look, game, layout },
        cards: Cards { deck: Deck::default(), balls, passed_over: Vec::new(), commented: None },
        card: Draft::new(game),
        lines: Vec::new(),
        id: String::new(),
        lines_before_gap: None,
        heading: None,
        titles: Vec::new(),
        heading_block: String::new(),
        first_line: Place::default(),
        has_uncommented_cards: false,
    };
    let (mut rows, mut row, mut after_gap) = (sheet.rows(), Row::default(), false);
    while rows.next_into(&mut row)? {
        row.check_quotes()?;
        if !reader.is_of_a_card(&row) {
            reader.note_heading(&row);
            after_gap = true;
        } else if reader.titles.len() == limit && reader.is_complete() {
            break;
        } else {
            reader.add_row(&row, std::mem::take(&mut after_gap) || row.fields.after_blank)?;
        }
    }
    if reader.is_complete() {
        reader.finish_card()?;
    } else if reader.lines.is_empty() {
        return Err(Problem::at(row.place(), "expected cards, found none that the rules allow"));
    } else {
        return Err(reader.cut_short());
    }
    Ok(reader.into_cards())
}

impl Reader<'_> {
    fn is_complete(&self) -> bool {
        self.lines.len() == self.layout.lines_in_a_card(self.game)
    }

    fn is_of_a_card(&self, row: &Row) -> bool {
        match row.role {
            Role::Card => true,
            Role::Heading => false,
            // Below ordinary cards, a `#` is there to take a card out.
            Role::Doubtful if row.is_commented() && self.has_uncommented_cards => false,
            Role::Doubtful => {
                !self.lines.is_empty() && !self.is_complete()
                    || self.likeness.could_start_a_card(row)
            }
        }
    }

    fn note_heading(&mut self, row: &Row) {
        if self.likeness.may_be_a_lost_card(row) {
            self.cards.passed_over.push(row.place());
        }
        if self.likeness.is_a_header(row) {
            return;
        }
        // A form may fill the unused cells before a title with zeros.
        let words = row.words().skip_while(|&word| word == "0" && row.texts() > 0);
        self.heading_block.clone_from(&row.fields.block_name);
        let text = words.filter(|word| !word.is_empty()).join(" ");
        if let Some((place, _)) = self.heading.replace((row.place(), text)) {
            self.pass_over(place);
        }
    }

    fn pass_over(&mut self, place: Place) {
        if !self.lines.is_empty() {
            self.cards.passed_over.push(place);
        }
    }

    fn add_row(&mut self, row: &Row, after_gap: bool) -> Result<(), Problem> {
        let id = self.layout.id(row);
        if self.lines.len() == 1 && !self.is_complete() && (self.id.as_str(), id) == ("0", "1") {
            // These are the row numbers that pandas writes.
            self.id.clear();
        }
        if self.lines.is_empty() {
            self.first_line = row.place();
            self.start_card(id, row);
        } else if self.is_complete() && !after_gap && self.layout.needs_gaps {
            let problem = "expected a gap after its last row, as other cards have; delete whatever \
                           is not a card";
            return Err(self.problem(row.place(), problem));
        } else if self.is_complete() && (after_gap || self.lines_before_gap.is_none()) {
            self.finish_card()?;
            self.start_card(id, row);
        } else if self.is_complete() || !id.is_empty() && !self.id.is_empty() && id != self.id {
            return Err(self.cut_short());
        } else if after_gap && id.is_empty() {
            self.lines_before_gap.get_or_insert(self.lines.len());
        }
        let (line, balls) = (self.lines.len(), &mut self.cards.balls);
        match self.layout.read(self.game, row, line, balls, &mut self.card) {
            Ok(()) => self.lines.push(row.place()),
            Err(Misfit::Cell(problem)) => return Err(self.problem(problem.place, &problem.text)),
            Err(Misfit::Length { expected, found }) => {
                let mut problem = format!("expected {expected} cells on the line, found {found}");
                if self.titles.len() > 1 {
                    let (_, first) = self.sheet.source.locate(self.first_line);
                    problem += &format!("; every card must be the size of the first ({first})");
                }
                return Err(self.problem(row.place(), &problem));
            }
        }
        Ok(())
    }

    /// Only a block can have a title. Other headings are passed over, and reported.
    fn start_card(&mut self, id: &str, row: &Row) {
        let is_a_block = matches!(self.layout.form, Form::Row | Form::Column);
        let is_one_line = self.layout.lines_in_a_card(self.game) == 1;
        let name = if is_one_line { &row.fields.name } else { &row.fields.block_name };
        let title = match self.heading.take() {
            Some((_, text))
                if is_a_block
                    && row.fields.name.is_empty()
                    && self.heading_block == row.fields.block_name =>
            {
                Some(id_in_title(&text).into())
            }
            other => {
                other.into_iter().for_each(|(place, _)| self.pass_over(place));
                Some(id_in_title(name).to_owned()).filter(|name| !name.is_empty())
            }
        };
        match row.is_commented() {
            true => _ = self.cards.commented.get_or_insert(row.place()),
            false => self.has_uncommented_cards = true,
        }
        self.lines.clear();
        self.lines_before_gap = None;
        self.id = id.into();
        self.titles.push(title);
    }

    fn finish_card(&mut self) -> Result<(), Problem> {
        if let Err(fault) = self.game.check_playable(&self.card.balls) {
            let place = self.card.places[fault.cell(&self.card.balls, self.game.size().cols())];
            return Err(self.problem(place, &self.cards.balls.explain(&fault)));
        }
        let mut numbers = [0; 64];
        numbers.iter_mut().zip(&self.card.balls).for_each(|(short, &ball)| *short = ball as u16);
        self.cards.deck.push(std::mem::take(&mut self.id), &numbers[..self.card.balls.len()]);
        Ok(())
    }

    fn problem(&self, place: Place, problem: &str) -> Problem {
        // What follows a gap was probably the next card, so the gap is the cause.
        if self.lines_before_gap.is_some() {
            return self.cut_short();
        }
        Problem::at(place, format!("{}: {problem}", self.card_name()))
    }

    fn cut_short(&self) -> Problem {
        let found = self.lines_before_gap.unwrap_or(self.lines.len());
        let lines = self.layout.lines_in_a_card(self.game);
        let noun = if self.layout.form == Form::Column { "columns" } else { "rows" };
        let problem = format!("{}: expected {lines} {noun}, found {found}", self.card_name());
        Problem::at(self.lines[found - 1], problem)
    }

    fn card_name(&self) -> String {
        match self.id.as_str() {
            "" => format!("card {}", self.titles.len()),
            id => format!("card {} (id {})", self.titles.len(), quoted(id)),
        }
    }

    /// Cards without an id take their titles if each has its own, and else their places.
    fn into_cards(mut self) -> Cards {
        // With text after the last card, the headings may stand below their cards and not above.
        let footer = self.heading.take().inspect(|&(place, _)| self.pass_over(place));
        let all_titled = (footer.is_none() || self.sheet.source.has_lists())
            && self.titles.iter().all(Option::is_some)
            && self.titles.iter().collect::<HashSet<_>>().len() == self.titles.len();
        let ids = self.cards.deck.ids_mut().iter_mut();
        for ((id, title), place) in ids.zip(self.titles).zip(1_usize..) {
            if id.is_empty() {
                *id = title.filter(|_| all_titled).unwrap_or_else(|| place.to_string());
            }
        }
        self.cards.commented.take_if(|_| !self.has_uncommented_cards);
        self.cards
    }
}
