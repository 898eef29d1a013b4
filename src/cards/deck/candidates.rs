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

/// The most columns that look like balls which a reading may skip, if nothing shows it to be right.
const MOST_SKIPPED: usize = 2;

/// One way to read a file.
#[derive(Clone)]
pub(super) struct Candidate<'c> {
    pub survey: &'c Survey<'c>,
    pub given: &'c Rules,
    pub told: &'c DeckReader,
    pub rules: Rules,
    pub game: Game,
    pub layout: Layout,
    /// Whether each line is taken for a card of one row, as long as the line, to play a blackout.
    pub is_of_lists: bool,
}

pub(super) fn is_blackout(game: &Game) -> bool {
    game.goal().is(Pattern::Blackout)
}

/// Finds the possible games, and then the layouts of each. Fails if no rules make a game.
pub(super) fn list<'c>(
    surveys: &'c [Survey<'c>],
    given: &'c Rules,
    told: &'c DeckReader,
) -> Result<Vec<Candidate<'c>>, ReadError> {
    let (mut games, mut refusal) = (Vec::new(), None);
    for survey in surveys {
        let base = with_labels(given, survey, told)?;
        let grids = grid_rules(&base, survey).into_iter().map(|rules| (rules, false));
        let lists = list_rules(&base, survey).map(|rules| (rules, true));
        for (rules, is_of_lists) in grids.chain(lists) {
            match rules.clone().build() {
                Ok(game) => {
                    let layout = Layout::default();
                    games.push(Candidate { survey, given, told, rules, game, layout, is_of_lists });
                }
                Err(error) => refusal = Some(survey.error(UnknownRules, &error.to_string())),
            }
        }
    }
    if let Some(refusal) = refusal.filter(|_| games.is_empty()) {
        return Err(refusal);
    }
    let may_be_side_by_side = surveys.iter().any(|survey| survey.table.panels.is_some());
    games.retain(|it| !(may_be_side_by_side && it.would_join_cards()));
    Ok(games.iter().flat_map(Candidate::in_each_layout).collect())
}

/// The given rules, with room for any labels. Without a list of items, labels are numbered as they
/// come, so they follow no column ranges and their count is known only at the end.
fn with_labels(given: &Rules, survey: &Survey, told: &DeckReader) -> Result<Rules, ReadError> {
    match &told.items {
        Some(items) => Ok(given.clone().balls(items.names().len())),
        None if !survey.table.style.is_labelled => Ok(given.clone()),
        None if given.preset == Some(Preset::Ball90) => {
            let cause = "90-ball tickets of labels do not tell the column of each";
            Err(survey.error(UnknownRules, cause).advise("give --items"))
        }
        None => Ok(given.clone().balls(given.balls.unwrap_or(MAX_BALLS)).ranges(false)),
    }
}

/// The user's game or size, or else each named game and then cards of the size of the blocks.
fn grid_rules(given: &Rules, survey: &Survey) -> Vec<Rules> {
    if given.names_a_card() {
        return vec![given.clone()];
    }
    let named = [Preset::Ball75, Preset::Ball80, Preset::Ball30, Preset::Ball90];
    // Only its column ranges show that a file is of a named game.
    let named = named.into_iter().filter(|&it| given.ranges != Some(false) && may_be(it, survey));
    let named = named.map(|preset| given.clone().preset(preset));
    let size = match (&survey.header.lettered, survey.height) {
        (Some(_), _) if !survey.table.style.is_dealt => Some(Preset::Ball75.size()),
        (_, Some(rows)) => Size::new(rows, survey.ball_fields(rows).len()).ok(),
        (_, None) => None,
    };
    let all = named.chain(size.map(|size| given.clone().size(size)));
    all.cartesian_product(free_or_not(given)).map(|(rules, free)| rules.free(free)).collect()
}

/// The centre is tried both ways, unless the user said which it is.
pub(super) fn free_or_not(given: &Rules) -> Vec<bool> {
    given.free.map_or(vec![true, false], |free| vec![free])
}

fn may_be(preset: Preset, survey: &Survey) -> bool {
    let (is_labelled, size) = (survey.table.style.is_labelled, preset.size());
    if preset != Preset::Ball90 {
        return !is_labelled;
    }
    // A block may be one ticket, a strip of them, or a ticket's nine columns.
    survey.header.lettered.is_none()
        && survey.height.is_none_or(|rows| rows % size.rows() == 0)
        && (!is_labelled || survey.width >= size.cols())
}

/// If just a blackout is asked for, each line may be a card of one row, unless the file has grids.
fn list_rules(given: &Rules, survey: &Survey) -> Option<Rules> {
    let cells = survey.ball_fields(1).len();
    let has_grids = survey.header.lettered.is_some()
        || survey.height.is_some_and(|rows| Size::new(rows, cells).is_ok());
    if given.names_a_card() || given.goal.is_none() || has_grids || cells < 2 {
        return None;
    }
    let rules = given.clone().size(Size::new(1, cells).ok()?);
    let game = rules.clone().balls(MAX_BALLS).ranges(false).build().ok()?;
    let is_asked = is_blackout(&game) && *game.goal() == [Pattern::Blackout].into_iter().collect();
    is_asked.then_some(rules)
}

impl Candidate<'_> {
    pub fn lines_in_a_card(&self) -> usize {
        self.layout.form.lines_in_a_card(&self.game)
    }

    pub fn balls(&self) -> Balls {
        let free = self.given.free.or((self.given.preset == Some(Preset::Ball75)).then_some(true));
        Balls::new(self.told.items.clone(), &self.survey.table.style, free)
    }

    /// The named game, if that was taken from the file.
    pub fn guessed_game(&self) -> Option<Preset> {
        self.rules.preset.filter(|_| !self.given.names_a_card())
    }

    /// Whether the size was taken from the file, with no named game to bear it out.
    pub fn has_guessed_size(&self) -> bool {
        !self.given.names_a_card() && self.rules.preset.is_none()
    }

    /// How many columns this reading treats against their look: balls that it skips, or ids and
    /// notes that it plays.
    pub fn odd_columns(&self) -> usize {
        let (columns, fields) = (self.survey.columns(self.lines_in_a_card()), &self.layout.fields);
        columns.count_outside(Content::Balls, fields)
            + columns.count_outside(Content::Unsure, fields)
            + columns.count_inside(Content::Other, fields)
    }

    /// Whether two cards side by side would pass for one: the lines are not cut between them, and
    /// either the header comes twice or any size would do.
    fn would_join_cards(&self) -> bool {
        self.survey.table.panels.is_none()
            && (self.has_guessed_size() || self.survey.header.repeats)
    }

    fn in_each_layout(&self) -> Vec<Self> {
        let mut candidates = Vec::new();
        for (form, cells) in self.forms() {
            for fields in self.windows(form, cells) {
                candidates.push(Self { layout: self.layout_of(form, fields), ..self.clone() });
            }
        }
        candidates
    }

    /// What a line may hold, with the number of its fields. Free and blank cells may be left out.
    fn forms(&self) -> Vec<(Form, usize)> {
        if self.has_other_balls() && self.survey.is_of_sorted_lists() {
            return Vec::new();
        }
        let (game, size) = (&self.game, self.game.size());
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
        forms.into_iter().dedup().filter(|&(form, _)| self.allows(form)).collect()
    }

    /// Whether this is a guess at a named game against the user's `--balls`, such as 30-ball
    /// bingo with 45 balls. A plain list is never forced into one.
    pub fn has_other_balls(&self) -> bool {
        let Some(preset) = self.guessed_game() else { return false };
        !Rules::new().preset(preset).build().is_ok_and(|own| own.balls() == self.game.balls())
    }

    fn allows(&self, form: Form) -> bool {
        let (survey, source) = (self.survey, self.survey.table.source);
        let (has_ranges, has_letters) = (self.game.has_ranges(), survey.header.lettered.is_some());
        // A size that was taken from the blocks means that a block is a card, so a line is not.
        let in_blocks =
            self.rules.size != self.given.size && !has_letters || survey.table.style.is_dealt;
        let lists_are_columns = source.format == Format::Lists
            && self.told.order == Some(DeckOrder::Cols)
            && !source.has_turned_columns
            && !self.is_of_lists;
        match form {
            Form::Row => has_ranges || !lists_are_columns,
            Form::Column => (has_ranges || lists_are_columns) && !has_letters,
            Form::Card(order) => !in_blocks && self.told.order.is_none_or(|told| told == order),
            Form::List if self.has_guessed_size() || self.has_other_balls() => false,
            Form::List => has_ranges && !in_blocks,
        }
    }

    /// The runs of `cells` fields that may hold the balls.
    fn windows(&self, form: Form, cells: usize) -> Vec<Range<usize>> {
        let (survey, game) = (self.survey, &self.game);
        // The user's columns and `B` to `O` are binding. `Song 1` to `Song 9` is only a hint.
        let is_binding =
            survey.table.style.card_fields.is_some() || survey.header.lettered.is_some();
        match &survey.card_fields {
            Some(fields) if fields.len() == cells => return vec![fields.clone()],
            Some(_) if is_binding => return Vec::new(),
            _ => {}
        }
        let columns = survey.columns(form.lines_in_a_card(game));
        // Every window would skip too many, and trying each on a very wide file is slow.
        if columns.count(Content::Balls) >= 2 * cells + MOST_SKIPPED {
            return Vec::new();
        }
        let may_be_lists = !self.given.names_a_card() && survey.is_of_sorted_lists();
        let most_skipped = if may_be_lists { 0 } else { MOST_SKIPPED };
        let likeliest = columns.likeliest();
        let has_given_ranges = self.given.names_a_card() && game.has_ranges();
        let is_believable = |fields: &Range<usize>| {
            let skipped = columns.count_outside(Content::Balls, fields);
            let is_borne_out = has_given_ranges || *fields == likeliest;
            skipped <= most_skipped || is_borne_out && skipped < cells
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

    /// The id is in the column that the header names, or else in the first that may hold one.
    fn layout_of(&self, form: Form, fields: Range<usize>) -> Layout {
        let (survey, lines) = (self.survey, form.lines_in_a_card(&self.game));
        let mut beside = survey.header.id().into_iter().chain(0..survey.width);
        let id = beside.find(|field| !fields.contains(field) && self.may_hold_ids(*field, lines));
        let needs_gaps = survey.table.style.is_wordy
            && form == Form::Row
            && lines > 1
            && survey.height == Some(lines);
        let (width, is_told) = (survey.width.max(fields.end), !self.told.columns.is_empty());
        Layout { form, width, fields, id, needs_gaps, is_told }
    }

    /// On a card of several lines, the id must stay the same.
    fn may_hold_ids(&self, field: usize, lines: usize) -> bool {
        let survey = self.survey;
        match survey.columns(lines).get(field) {
            _ if survey.header.has_notes_in(field) => false,
            Content::Nothing => false,
            // These may be a part of the card. Taken for ids, they get an error when they change.
            Content::Balls if survey.card_fields.is_none() => true,
            _ => lines == 1 || is_steady(&survey.sample, field),
        }
    }
}
