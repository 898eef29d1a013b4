//! Every pairing of rules and layout that the rows of a file allow.

use std::ops::Range;

use itertools::Itertools;

use super::{
    DeckOrder, DeckReader,
    balls::Balls,
    columns::{Content, is_steady},
    layout::{Form, Layout},
    survey::Survey,
};
use crate::{
    Game, Pattern, Preset, Rules, Size,
    cards::{ReadError, ReadErrorKind::UnknownRules, source::Format},
    game::{MAX_BALLS, TICKET_ROW},
};

/// The most columns of numbers beside a card that are believed when nothing shows what they are.
const MOST_SKIPPED: usize = 2;

/// One way to read a file.
#[derive(Clone)]
pub(super) struct Candidate<'c> {
    pub survey: &'c Survey<'c>,
    pub told: &'c DeckReader,
    pub rules: Rules,
    pub game: Game,
    pub layout: Layout,
    /// Whether each line is taken for a plain list, whose length gives the size.
    pub is_of_lists: bool,
    /// Whether the user said that the centre is free.
    pub free: Option<bool>,
}

pub(super) fn is_blackout(game: &Game) -> bool {
    game.patterns() == [Pattern::Blackout] && game.ways()[0].is_whole()
}

pub(super) fn list<'c>(
    surveys: &'c [Survey<'c>],
    given: &Rules,
    told: &'c DeckReader,
) -> Result<Vec<Candidate<'c>>, ReadError> {
    let free = given.free.or((given.preset == Some(Preset::Ball75)).then_some(true));
    let (mut candidates, mut refusal, mut has_a_game) = (Vec::new(), None, false);
    let may_be_side_by_side = surveys.iter().any(|survey| survey.table.panels.is_some());
    for survey in surveys {
        let base = with_labels(given, survey, told)?;
        let grids =
            if given.names_a_card() { vec![base.clone()] } else { grid_rules(&base, survey) };
        let lists = list_rules(&base, survey).map(|rules| (rules, true));
        for (rules, is_of_lists) in grids.into_iter().map(|rules| (rules, false)).chain(lists) {
            let game = match rules.clone().build() {
                Ok(game) => game,
                Err(error) => {
                    refusal = Some(UnknownRules.at(survey.sample[0].place(), error.to_string()));
                    continue;
                }
            };
            has_a_game = true;
            // Without given rules or column ranges, two cards side by side would pass for one.
            let is_unsure =
                !given.names_a_card() && rules.preset.is_none() || survey.header.repeats;
            if is_unsure && may_be_side_by_side && survey.table.panels.is_none() {
                continue;
            }
            let base = Candidate {
                survey,
                told,
                rules,
                game,
                layout: Layout::default(),
                is_of_lists,
                free,
            };
            for (form, cells) in base.forms(given) {
                let layouts = base
                    .windows(form, cells, given)
                    .into_iter()
                    .map(|fields| base.layout_of(form, fields));
                candidates.extend(layouts.map(|layout| Candidate { layout, ..base.clone() }));
            }
        }
    }
    refusal.filter(|_| !has_a_game).map_or(Ok(candidates), Err)
}

/// Labels that are numbered as they come follow no ranges, and are counted at the end.
fn with_labels(given: &Rules, survey: &Survey, told: &DeckReader) -> Result<Rules, ReadError> {
    match &told.items {
        Some(items) => Ok(given.clone().balls(items.names().len())),
        None if !survey.table.style.is_labelled => Ok(given.clone()),
        None if given.preset == Some(Preset::Ball90) => {
            let cause = "90-ball tickets of labels do not tell the column of each";
            Err(UnknownRules.at(survey.sample[0].place(), cause).advise("give --items"))
        }
        None => Ok(given.clone().balls(given.balls.unwrap_or(MAX_BALLS)).ranges(false)),
    }
}

/// The named games, whose column ranges are their evidence, and then cards of the blocks' size.
fn grid_rules(given: &Rules, survey: &Survey) -> Vec<Rules> {
    let is_possible = |&preset: &Preset| match preset {
        _ if given.ranges == Some(false) => false,
        // Lists that are the columns of a ticket come in nines.
        Preset::Ball90 => {
            survey.header.lettered.is_none()
                && survey.height.is_none_or(|rows| rows % 3 == 0)
                && (!survey.table.style.is_labelled || survey.width >= 9)
        }
        _ => !survey.table.style.is_labelled,
    };
    let named = [Preset::Ball75, Preset::Ball80, Preset::Ball30, Preset::Ball90];
    let named = named.into_iter().filter(is_possible).map(|preset| given.clone().preset(preset));
    let size = match (&survey.header.lettered, survey.height) {
        (Some(_), _) if !survey.table.style.is_dealt => Size::new(5, 5).ok(),
        (_, Some(rows)) => Size::new(rows, survey.ball_fields(rows).len()).ok(),
        (_, None) => None,
    };
    let all = named.chain(size.map(|size| given.clone().size(size)));
    let frees = given.free.map_or(vec![true, false], |free| vec![free]);
    all.cartesian_product(frees).map(|(rules, free)| rules.free(free)).collect()
}

/// For a blackout, each line may be a card of one row, unless the lines come in blocks.
fn list_rules(given: &Rules, survey: &Survey) -> Option<Rules> {
    let cells = survey.ball_fields(1).len();
    let has_grids = survey.height.is_some_and(|rows| Size::new(rows, cells).is_ok());
    let size = Size::new(1, cells).ok().filter(|_| cells > 1 && !has_grids)?;
    let rules = given.clone().size(size);
    let is_asked = given.goal.is_some()
        && rules.clone().balls(MAX_BALLS).ranges(false).build().is_ok_and(|game| {
            is_blackout(&game) && *game.goal() == [Pattern::Blackout].into_iter().collect()
        });
    (is_asked && !given.names_a_card() && survey.header.lettered.is_none()).then_some(rules)
}

impl Candidate<'_> {
    pub fn lines_in_a_card(&self) -> usize {
        self.layout.form.lines_in_a_card(&self.game)
    }

    pub fn balls(&self) -> Balls {
        Balls::new(self.told.items.clone(), &self.survey.table.style, self.free)
    }

    /// How many columns this reading treats against their look: balls that it skips, or ids and
    /// notes that it plays.
    pub fn odd_columns(&self) -> usize {
        let columns = self.survey.columns(self.lines_in_a_card());
        let count = |content| columns.count(content, &self.layout.fields);
        count(Content::Balls).1 + count(Content::Unsure).1 + count(Content::Other).0
    }

    /// What a line may hold, with the number of its fields. Free and blank cells may be left out.
    fn forms(&self, given: &Rules) -> Vec<(Form, usize)> {
        let (game, source, order) = (&self.game, self.survey.table.source, self.told.order);
        let (size, numbers) = (game.size(), game.numbered_cells().count_ones() as usize);
        let (by_rows, by_cols) = (Form::Card(DeckOrder::Rows), Form::Card(DeckOrder::Cols));
        // A size that was taken from the file means that a block is a card.
        let in_blocks = self.rules.size != given.size && self.survey.header.lettered.is_none()
            || self.survey.table.style.is_dealt;
        let lists_are_columns = source.format == Format::Lists
            && order == Some(DeckOrder::Cols)
            && !source.has_turned_columns
            && !self.is_of_lists;
        // A plain list is not forced into a named game that has other balls than those given.
        let has_own_balls = self.rules.preset.is_some_and(|it| {
            Rules::new().preset(it).build().is_ok_and(|it| it.balls() == game.balls())
        });
        let is_possible = |&(form, _): &(Form, usize)| match form {
            Form::Row => game.has_ranges() || !lists_are_columns,
            Form::Column => {
                (game.has_ranges() || lists_are_columns) && self.survey.header.lettered.is_none()
            }
            Form::Card(its) => !in_blocks && order.is_none_or(|given| its == given),
            Form::List => {
                game.has_ranges() && !in_blocks && (given.names_a_card() || has_own_balls)
            }
        };
        let forms = [
            (by_rows, size.cells()),
            (by_rows, numbers),
            (by_cols, size.cells()),
            (Form::Row, size.cols()),
            if game.has_tickets() { (Form::Row, TICKET_ROW) } else { (by_cols, numbers) },
            (Form::Column, size.rows()),
            (Form::List, numbers),
        ];
        let is_forced = !given.names_a_card()
            && self.rules.preset.is_some()
            && !has_own_balls
            && self.survey.is_of_sorted_lists();
        forms.into_iter().dedup().filter(is_possible).filter(|_| !is_forced).collect()
    }

    /// The runs of `cells` fields that may hold the balls.
    fn windows(&self, form: Form, cells: usize, given: &Rules) -> Vec<Range<usize>> {
        let (survey, game) = (self.survey, &self.game);
        let is_fixed = survey.table.style.card_fields.is_some() || survey.header.lettered.is_some();
        if let Some(fields) = survey.card_fields.clone().filter(|it| is_fixed || it.len() == cells)
        {
            return Vec::from_iter((fields.len() == cells).then_some(fields));
        }
        let columns = survey.columns(form.lines_in_a_card(game));
        let (likeliest, balls) = (columns.likeliest(), columns.count(Content::Balls, &(0..0)).1);
        let most_skipped =
            if !given.names_a_card() && survey.is_of_sorted_lists() { 0 } else { MOST_SKIPPED };
        let is_believable = |fields: &Range<usize>| {
            let is_shown = *fields == likeliest || given.names_a_card() && game.has_ranges();
            let skipped = if balls < 2 * cells + MOST_SKIPPED {
                columns.count(Content::Balls, fields).1
            } else {
                usize::MAX
            };
            skipped <= most_skipped || skipped < cells && is_shown
        };
        // A ticket's last cells may be blank, which makes its rows look short.
        let end = survey.width + if game.has_tickets() { cells / 2 } else { 0 };
        let windows = (cells..=end).map(|end| end - cells..end).filter(is_believable);
        match game.has_ranges() {
            true => windows.collect(),
            // Any ball may stand anywhere, so a wrong choice of fields would not show in the cards.
            false => windows.max_set_by_key(|fields| columns.weight(fields.clone())),
        }
    }

    /// The id is in the column that the header names, or else the first beside the card. On a card
    /// of several lines, it must stay the same. So must a column of numbers that nothing explains,
    /// or it may be a part of the card.
    fn layout_of(&self, form: Form, fields: Range<usize>) -> Layout {
        let (survey, lines) = (self.survey, form.lines_in_a_card(&self.game));
        let may_be_the_id = |&field: &usize| match survey.columns(lines).0.get(field) {
            _ if fields.contains(&field) || survey.header.has_notes_in(field) => false,
            None | Some(Content::Nothing) => false,
            Some(Content::Balls) if survey.card_fields.is_none() => true,
            _ => lines == 1 || is_steady(&survey.sample, field),
        };
        let id = survey.header.id().into_iter().chain(0..survey.width).find(may_be_the_id);
        let needs_gaps = survey.table.style.is_wordy
            && form == Form::Row
            && lines > 1
            && survey.height == Some(lines);
        Layout { form, width: survey.width.max(fields.end), fields, id, needs_gaps }
    }
}
