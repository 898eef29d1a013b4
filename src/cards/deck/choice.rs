//! Chooses among the readings. Of those that give valid cards at the top of the file, the plainest
//! is taken. If another as plain gives other cards, the user is asked.

use itertools::{Itertools, iproduct};

use super::{
    assembly::{self, Cards},
    layout::Form,
    readings::{Reading, Readings},
    survey::Survey,
};
use crate::{
    Pattern, Preset,
    cards::{ReadError, words::Cell},
    game::MAX_BALLS,
};

const SAMPLE_CARDS: usize = 100;

/// What a reading has to assume. The least is best, and an earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Assumptions {
    lacks_balls: bool,
    columns_left_over: usize,
    is_a_last_resort: bool,
    leaves_out_a_word: bool,
    is_unproved_by_ranges: bool,
    is_against_the_header: bool,
}

impl Assumptions {
    fn of(reading: &Reading, cards: &Cards) -> Self {
        let survey = reading.survey;
        Self {
            lacks_balls: reading.least_balls(cards).is_some(),
            columns_left_over: reading.left_over(),
            is_a_last_resort: survey.table.is_a_last_resort,
            leaves_out_a_word: reading.leaves_out_a_word(cards),
            is_unproved_by_ranges: !reading.game.has_ranges() || reading.is_of_sorted_lists(),
            is_against_the_header: survey
                .order
                .is_some_and(|order| reading.form != Form::Card(order)),
        }
    }
}

pub fn choose<'r>(surveys: &'r [Survey<'r>]) -> Result<Reading<'r>, ReadError> {
    let mut readings = Readings::default();
    let has_panels = surveys.iter().any(|survey| survey.table.panels.is_some());
    for survey in surveys {
        readings.add(survey, has_panels && survey.table.panels.is_none());
    }
    let mut fits = Vec::new();
    let mut misfits = Vec::new();
    for reading in readings.all {
        match assembly::read(&reading, SAMPLE_CARDS) {
            Ok(cards) => fits.push((reading, cards)),
            // A named game is worth reporting only if nearly all the numbers follow its ranges.
            Err(_) if reading.is_of_a_guessed_game() && !reading.is_nearly_right() => {}
            Err(error) => misfits.push((reading, error)),
        }
    }
    let closest = misfits.into_iter().max_by_key(|(reading, error)| {
        (reading.is_of_a_guessed_game(), reading.cells_in_place(), error.place)
    });
    let best = fits.into_iter().min_set_by_key(|(reading, cards)| Assumptions::of(reading, cards));
    let rivals =
        best.iter().unique_by(|(reading, cards)| what_is_played(reading, cards)).collect_vec();
    let mut error = match (&rivals[..], closest) {
        // Any numbers are valid cards of a plain game, so that must not hide a slip in a named one.
        ([(plain, cards), ..], Some((named, error)))
            if named.is_of_a_guessed_game()
                && plain.is_of_a_guessed_size()
                && (plain.least_balls(cards).is_some()
                    || plain.lines_in_a_card() < named.lines_in_a_card()) =>
        {
            error
        }
        ([(only, _)], _) => return Ok(only.clone()),
        ([], Some((_, error))) => error,
        ([], None) => {
            readings.refusal.map_or_else(|| no_layout(&surveys[0]), |error| surveys[0].error(error))
        }
        _ => ask_which(&rivals),
    };
    // What would be asked next is asked now, so that one more try is enough.
    let Survey { table, told, .. } = &surveys[0];
    if table.style.is_wordy && !told.labels && !told.is_for_play {
        error = error
            .advise("unless every word is on several cards, also give --items FILE or --labels");
    }
    Err(error)
}

/// The cards as far as they decide a game. In a blackout, it does not matter where a ball stands.
fn what_is_played(reading: &Reading, cards: &Cards) -> Vec<Vec<String>> {
    let mut played = Vec::new();
    for card in cards.deck.cards() {
        let names = card.iter().map(|&ball| cards.balls.name(reading, ball));
        played.push(match reading.game.goal().is(Pattern::Blackout) {
            true => names.filter(|name| name != "0").sorted().collect(),
            false => names.chain([reading.game.size().to_string()]).collect(),
        });
    }
    played
}

/// Gives the options that select each reading.
fn ask_which(rivals: &[&(Reading, Cards)]) -> ReadError {
    let mut choices = rivals.iter().map(|(reading, _)| {
        [reading.game_options(), reading.order_option(), reading.columns_option()]
            .join(" ")
            .split_whitespace()
            .join(" ")
    });
    let (reading, cards) = rivals[0];
    let mut error = reading.survey.error(format!(
        "the cards can be read in more than one way, with other columns, order or size; give {}",
        choices.join(", or ")
    ));
    if rivals.iter().any(|(reading, _)| reading.survey.table.panels.is_some()) {
        error = error.advise("if the cards stand side by side, put them one below another");
    }
    match reading.least_balls(cards) {
        Some(_) => error.advise("also give --balls"),
        None => error,
    }
}

/// The error where no reading came close, or there was none.
fn no_layout(survey: &Survey) -> ReadError {
    let cells = survey.card_fields.as_ref().map_or(survey.width, Vec::len);
    if cells == 1 {
        return survey
            .error("found 1 cell on a line; write a line for each card or for each of its rows, with a cell for each ball");
    }
    let advice = if survey.given.names_a_card() {
        "expected a card of the given size or a row of one; give --deck-columns to name its columns \
         (with --deck-order if the card is on one line), and part cards that stand side by side with an empty column"
    } else {
        "the file does not tell the rules; give --game, or --size (with --free for a free centre, and --deck-order \
         if a card is on one line), or --pattern blackout if each line is a plain list; numbers need --balls unless the game is named"
    };
    survey.error(format!("found {cells} cells on a line; {advice}"))
}

impl Reading<'_> {
    /// The fewest balls that the cards need, if the user must say how many there are.
    pub fn least_balls(&self, cards: &Cards) -> Option<u16> {
        let is_open = self.survey.given.balls.is_none()
            && self.rules.balls.is_some()
            && !self.survey.table.style.is_labelled;
        let largest = if is_open { cards.deck.cards().flatten().max().copied() } else { None };
        largest.filter(|&largest| u32::from(largest) > self.game.numbered_cells().count_ones())
    }

    /// Whether a word beside the cards is also on one of them, as an id would not be.
    fn leaves_out_a_word(&self, cards: &Cards) -> bool {
        let Survey { table, sample, width, .. } = self.survey;
        let Some(labels) = &cards.balls.found else { return false };
        let beside = (0..*width).filter(|field| !self.fields.contains(field));
        table.style.is_wordy
            && iproduct!(sample, beside).any(|(row, field)| labels.ball(row.word(field)).is_some())
    }

    /// The options that name this game, other than its balls.
    pub fn game_options(&self) -> String {
        let card = match self.rules.preset {
            _ if self.survey.given.names_a_card() => return String::new(),
            Some(preset) => format!("--game {preset}"),
            None => format!("--size {}", self.game.size()),
        };
        match (self.rules.preset == Some(Preset::Ball75), self.game.free_cell()) {
            (true, None) => card + " --no-free",
            (false, Some(_)) => card + " --free",
            _ => card,
        }
    }

    fn order_option(&self) -> String {
        match self.form {
            Form::Card(order) => format!("--deck-order {order}"),
            Form::Column => "--deck-order cols".into(),
            _ => String::new(),
        }
    }

    pub fn columns_option(&self) -> String {
        let margin = self.survey.table.margin();
        let last = self.fields[self.fields.len() - 1];
        format!(
            "--deck-columns {}..{}",
            (self.fields[0] + 1).saturating_sub(margin),
            last + 1 - margin
        )
    }

    /// How to play the cards as they stand, though `number` is not where the game allows it.
    pub fn advice_for_any_number(&self, number: u32) -> String {
        let largest =
            self.survey.sample.iter().flat_map(|row| self.numbers(row)).fold(number, u32::max);
        if largest as usize > MAX_BALLS {
            return "give --labels if the numbers are only names".into();
        } else if self.form == Form::List {
            return format!("give --size 1x{} and --balls in place of a game", self.fields.len());
        }
        let mut options = Vec::new();
        if self.game.has_ranges() {
            options = vec![self.game_options(), "--no-ranges".into(), self.order_option()];
        }
        if largest as usize > self.game.balls() {
            options.push(format!("--balls {largest} (or more, if more are called)"));
        }
        options.retain(|option| !option.is_empty());
        format!("to play the cards as they stand, give {}", options.join(" "))
    }

    /// How many cells of the sample this puts where the rules allow them. Numbers that are placed
    /// by their value prove little, so they count half.
    fn cells_in_place(&self) -> usize {
        let sample = &self.survey.sample;
        if self.places_by_value() {
            return sample.len() * self.fields.len() / 2;
        }
        let mut cells = self.form.cells(self.game.size());
        if self.fields.len() * self.lines_in_a_card() < cells.len() {
            cells.remove(cells.len() / 2);
        }
        let placed = iproduct!(sample, &self.fields).zip(cells.iter().cycle());
        let in_place = placed.filter(|&((row, &field), &cell)| match row.cell(field) {
            Cell::Text => self.survey.table.style.is_wordy && Some(cell) != self.game.free_cell(),
            _ => self.game.check_cell(cell, row.number(field)).is_ok(),
        });
        in_place.count()
    }

    fn is_nearly_right(&self) -> bool {
        let survey = self.survey;
        let lines = self.lines_in_a_card();
        let has_its_height = survey.height.is_none_or(|height| height + 1 >= lines);
        // A row of one cell was saved with another separator, and tells nothing.
        let rows = survey.sample.iter().filter(|row| row.cells.len() > 1).count();
        has_its_height && 10 * self.cells_in_place() >= 9 * rows * self.fields.len()
    }
}
