//! Every pairing of a game and a layout that the rows of a file allow.

use itertools::Itertools;

use super::{
    DeckOrder,
    columns::{Content, is_steady, spells_bingo},
    layout::Form,
    row::Row,
    survey::Survey,
};
use crate::{
    Game, GameError, Pattern,
    Preset::{Ball30, Ball75, Ball80, Ball90},
    Rules, Size,
    cards::{
        source::Format,
        words::{Cell, rank_as_id},
    },
    game::{MAX_BALLS, TICKET_ROW},
};

/// Fewer numbers than this, if they are sorted, may fit the ranges of a named game by chance.
const TELLING_NUMBERS: usize = 30;

/// One way to read a file.
#[derive(Clone)]
pub struct Reading<'r> {
    pub survey: &'r Survey<'r>,
    pub rules: Rules,
    pub game: Game,
    pub form: Form,
    /// The fields that hold balls. They are fewer than the cells if blanks are left out.
    pub fields: Vec<usize>,
}

/// The readings of one table, and why the last rules that were tried make no game, if they do not.
#[derive(Default)]
pub struct Readings<'r> {
    pub all: Vec<Reading<'r>>,
    pub refusal: Option<GameError>,
}

impl<'r> Readings<'r> {
    /// Adds the readings of a table. If its cards could stand side by side, it is `uncut`, and only
    /// a known size can then show that they do not.
    pub fn add(&mut self, survey: &'r Survey<'r>, is_uncut: bool) {
        let Survey { given, told, table, .. } = survey;
        let mut base = (*given).clone();
        match &told.items {
            Some(items) => base.balls = Some(items.names().len()),
            // Labels are numbered as they come, so they follow no ranges.
            None if table.style.is_labelled => base.ranges = Some(false),
            None => {}
        }
        if is_uncut && survey.is_lettered {
            return;
        } else if given.names_a_card() {
            return self.add_game(survey, base, None);
        }
        // Only its column ranges show that a file is of a named game.
        for (preset, balls) in [(Ball75, 75), (Ball80, 80), (Ball30, 30), (Ball90, 90)] {
            let has_blanks = preset == Ball90 && survey.width > TICKET_ROW;
            let has_its_balls = base.balls.is_none_or(|given| given == balls);
            if base.ranges != Some(false)
                && has_its_balls
                && (has_blanks || !table.style.is_labelled)
            {
                self.add_game(survey, base.clone().preset(preset), None);
            }
        }
        self.refusal = None;
        if is_uncut {
            return;
        }
        let grid = survey
            .height
            .and_then(|rows| Size::new(rows, survey.columns(rows).of_balls().len()).ok());
        if survey.is_lettered && grid.is_none_or(|size| size.rows() >= 5 || survey.order.is_some())
        {
            self.add_game(survey, base.size(Ball75.size()), None);
        } else if let Some(rows) =
            survey.height.filter(|_| grid.is_some() || survey.card_fields.is_some())
        {
            self.add_sizes(survey, &base, rows);
        } else if given.goal.as_ref().is_some_and(|goal| goal.is(Pattern::Blackout)) {
            // For a blackout, each line may be a card of one row.
            self.add_sizes(survey, &base, 1);
        }
    }

    /// Adds cards of so many lines, as wide as the lines are.
    fn add_sizes(&mut self, survey: &'r Survey<'r>, base: &Rules, lines: usize) {
        let spans = match &survey.card_fields {
            Some(fields) => vec![fields.clone()],
            None => survey.columns(lines).spans().map(Vec::from_iter).collect(),
        };
        for fields in
            spans.into_iter().filter(|fields| fields.len() > 1 || survey.table.style.is_dealt)
        {
            let (form, size) = if lines > 1 && survey.lines_are_columns() {
                (Form::Column, Size::new(fields.len(), lines))
            } else {
                (Form::Row, Size::new(lines, fields.len()))
            };
            match size {
                Ok(size) => self.add_game(survey, base.clone().size(size), Some((form, fields))),
                Err(error) => self.refusal = Some(error),
            }
        }
    }

    /// Adds a game in one `layout`, or else in each that the rows allow.
    fn add_game(
        &mut self,
        survey: &'r Survey<'r>,
        mut rules: Rules,
        layout: Option<(Form, Vec<usize>)>,
    ) {
        // Unless ranges need the number of balls, it is settled once all the cards are known.
        if rules.ranges != Some(true) && rules.preset.is_none() || survey.table.style.is_labelled {
            rules.balls.get_or_insert(MAX_BALLS);
        }
        let is_a_list = layout.is_some() && rules.size.is_some_and(|size| size.rows() == 1);
        let is_settled = survey.given.names_a_card()
            || rules.free.is_some()
            || is_a_list && !survey.table.style.is_dealt;
        for free in if is_settled { vec![rules.free] } else { vec![Some(true), Some(false)] } {
            rules.free = free;
            let game = match rules.clone().build() {
                Ok(game) => game,
                Err(error) => {
                    self.refusal = Some(error);
                    continue;
                }
            };
            let layouts =
                layout.clone().map_or_else(|| survey.layouts(&game), |layout| vec![layout]);
            for (form, fields) in layouts {
                let reading =
                    Reading { survey, rules: rules.clone(), game: game.clone(), form, fields };
                if reading.is_possible() {
                    self.all.push(reading);
                }
            }
        }
    }
}

impl Survey<'_> {
    /// Whether the user, or a letter before each line, says that each line is a column of a card.
    fn lines_are_columns(&self) -> bool {
        let source = self.table.source;
        let is_told = source.format == Format::Lists && self.told.order == Some(DeckOrder::Cols);
        is_told && !source.has_turned_columns || spells_bingo(&self.sample, 0)
    }

    /// What a line may hold in a game, and in which fields. Free and blank cells may be left out.
    fn layouts(&self, game: &Game) -> Vec<(Form, Vec<usize>)> {
        let size = game.size();
        let numbers = game.numbered_cells().count_ones() as usize;
        let by_rows = Form::Card(DeckOrder::Rows);
        let by_cols = Form::Card(DeckOrder::Cols);
        let forms = [
            (Form::Row, size.cols()),
            (Form::Column, size.rows()),
            (by_rows, size.cells()),
            (by_rows, numbers),
            (by_cols, size.cells()),
            if game.has_tickets() { (Form::Row, TICKET_ROW) } else { (by_cols, numbers) },
            (Form::List, numbers),
        ];
        let forms = forms.into_iter().dedup().filter(|&(form, _)| match form {
            Form::Row => game.has_ranges() || !self.lines_are_columns(),
            // Only a program's lists are as often columns as rows.
            Form::Column => {
                self.table.source.format == Format::Lists && game.has_ranges()
                    || self.lines_are_columns()
            }
            Form::Card(order) => {
                !self.table.style.is_dealt && self.told.order.is_none_or(|told| told == order)
            }
            Form::List => game.has_ranges() && game.goal().is(Pattern::Blackout),
        });
        // A ticket's last cells may be blank, which makes its rows look short.
        let width = self.width + if game.has_tickets() { 4 } else { 0 };
        let mut layouts = Vec::new();
        for (form, cells) in forms {
            if let Some(fields) = self.card_fields.clone() {
                layouts.extend((fields.len() == cells).then_some((form, fields)));
                continue;
            }
            let balls = self.columns(form.lines_in_a_card(size)).of_balls();
            let ends = balls.end.saturating_sub(2).max(cells)..=width.min(balls.start + 2 + cells);
            layouts.extend(ends.map(|end| (form, (end - cells..end).collect())));
        }
        layouts
    }
}

impl Reading<'_> {
    pub fn lines_in_a_card(&self) -> usize {
        self.form.lines_in_a_card(self.game.size())
    }

    /// Whether this is a named game that the user did not give.
    pub fn is_of_a_guessed_game(&self) -> bool {
        !self.survey.given.names_a_card() && self.rules.preset.is_some()
    }

    /// Whether the size was taken from the blocks or the lines, with no named game to bear it out.
    pub fn is_of_a_guessed_size(&self) -> bool {
        !self.survey.given.names_a_card() && self.rules.preset.is_none()
    }

    /// How many columns that could be balls are not played.
    pub fn left_over(&self) -> usize {
        match self.survey.card_fields {
            Some(_) => 0,
            None => self.survey.columns(self.lines_in_a_card()).left_over(&self.fields),
        }
    }

    /// The numbers in the fields of a row.
    pub fn numbers(&self, row: &Row) -> Vec<u32> {
        self.fields.iter().map(|&field| row.number(field)).collect()
    }

    /// Whether the rows could be plain lists that fit a guessed game only by being put in order.
    pub fn is_of_sorted_lists(&self) -> bool {
        let is_sorted = self.survey.sample.iter().all(|row| self.numbers(row).is_sorted());
        self.is_of_a_guessed_game()
            && !self.survey.is_lettered
            && (is_sorted || self.form == Form::List)
            && (self.lines_in_a_card() == 1 || self.is_short())
    }

    fn is_short(&self) -> bool {
        self.survey.sample.len() * self.fields.len() < TELLING_NUMBERS
    }

    fn is_possible(&self) -> bool {
        let survey = self.survey;
        let is_one_line = self.lines_in_a_card() == 1;
        if is_one_line && self.is_of_sorted_lists() {
            // A ticket has a number from 80 up, which lists from fewer balls lack.
            let are_whole = !self.game.has_tickets()
                || survey.sample.iter().all(|row| self.numbers(row).iter().any(|&ball| ball >= 80));
            let is_asked = self.form != Form::List || survey.given.goal.is_some();
            return are_whole
                && is_asked
                && self.left_over() == 0
                && !self.is_short()
                && survey.given.balls.is_none();
        }
        // Any word is a valid label, so no later check would find a column of ids among them.
        let columns = survey.columns(self.lines_in_a_card());
        let has_ids_inside = survey.table.style.is_wordy
            && survey.card_fields.is_none()
            && columns.get(self.fields[0]) == Content::Other;
        // On a card of several lines, a column of ids would repeat itself, and so not look like balls.
        !has_ids_inside && self.left_over() <= usize::from(is_one_line)
    }

    /// The id is in the column that the header names, or else in the first that may hold one.
    pub fn id_field(&self) -> Option<usize> {
        let Survey { names, sample, width, .. } = self.survey;
        let beside = (0..names.len().max(*width)).filter(|field| {
            !self.fields.contains(field)
                && sample.iter().any(|row| matches!(row.cell(*field), Cell::Number(_) | Cell::Text))
                && (self.lines_in_a_card() == 1 || is_steady(sample, *field))
        });
        let ranked = beside.filter_map(|field| {
            Some((rank_as_id(names.get(field).map_or("", String::as_str))?, field))
        });
        ranked.min().map(|(_, field)| field)
    }
}
