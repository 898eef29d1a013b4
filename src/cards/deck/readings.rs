//! Every pairing of rules and layout that a file of some shape might call for.

use itertools::Itertools;

use super::{
    DeckOrder,
    layout::{Form, Layout},
    sheet::Sheet,
    survey::Shape,
};
use crate::{Game, Pattern, Preset, Rules, Size};

pub(super) struct Reading {
    pub rules: Rules,
    pub game: Game,
    pub layout: Layout,
    /// Whether the cards were taken to be plain lists, whose length gives the size.
    pub of_lists: bool,
}

pub(super) fn is_blackout(game: &Game) -> bool {
    game.patterns() == [Pattern::Blackout]
}

pub(super) fn readings(
    sheet: &Sheet,
    shape: &Shape,
    given: &Rules,
    order: Option<DeckOrder>,
) -> Result<Vec<Reading>, String> {
    let labelled = sheet.look.labelled;
    let (options, lists) = match given.names_a_card() {
        true => (vec![given.clone()], None),
        false => (possible_rules(given, shape, sheet), rules_for_lists(given, shape)),
    };
    let options = options.into_iter().map(|rules| (rules, false)).chain(lists.map(|it| (it, true)));
    let build = |(rules, of_lists): (Rules, bool)| {
        rules.clone().build().map(|game| (rules, game, of_lists))
    };
    let (games, refusals): (Vec<_>, Vec<_>) = options.map(build).partition_result();
    if let ([], [.., refusal]) = (&games[..], &refusals[..]) {
        return Err(refusal.to_string());
    }

    let mut readings = Vec::new();
    for (rules, game, of_lists) in games {
        // A size that was taken from the file means that a block is a card.
        let in_blocks = rules.size != given.size && shape.header.lettered.is_none();
        let by_columns = sheet.source.has_lists() && order == Some(DeckOrder::Cols);
        let is_possible = |layout: &Layout| match layout.form {
            Form::Row => game.has_ranges() || !by_columns || of_lists,
            Form::Column => (game.has_ranges() || by_columns) && !of_lists,
            Form::Card(its) => !in_blocks && order.is_none_or(|given| its == given),
            Form::List => game.has_ranges() && !in_blocks,
        };
        let mut layouts = Layout::candidates(&game, shape);
        layouts.retain(is_possible);
        for layout in &mut layouts {
            layout.needs_gaps = sheet.look.wordy
                && layout.form == Form::Row
                && shape.height == Some(game.size().rows());
        }
        // Any word passes for a label, and any number for one of a list, so a wrong choice of
        // fields would not show.
        if of_lists || labelled && !game.has_tickets() {
            let is_exact = of_lists || layouts.iter().any(|layout| layout.spans_the_balls(shape));
            layouts.retain(|layout| match is_exact {
                true => layout.spans_the_balls(shape),
                false => {
                    shape.balls.start <= layout.before
                        && layout.before + layout.fields <= shape.balls.end
                }
            });
        }
        let reading =
            |layout| Reading { rules: rules.clone(), game: game.clone(), layout, of_lists };
        readings.extend(layouts.into_iter().map(reading));
    }
    Ok(readings)
}

/// The named games, whose column ranges are their evidence, and then cards of the blocks' size.
fn possible_rules(given: &Rules, shape: &Shape, sheet: &Sheet) -> Vec<Rules> {
    let named = [Preset::Ball75, Preset::Ball80, Preset::Ball30, Preset::Ball90];
    // Lists that are the columns of a ticket come in nines.
    let may_be_tickets =
        shape.header.lettered.is_none() && shape.height.is_none_or(|rows| rows % 3 == 0);
    let is_possible = |&preset: &Preset| preset != Preset::Ball90 || may_be_tickets;
    let has_ranges = given.ranges != Some(false) && !sheet.look.labelled;
    let named = named.into_iter().filter(is_possible).filter(|_| has_ranges);
    let width = shape.width - shape.margin;
    let sizes = match (&shape.header.lettered, shape.height) {
        (Some(_), _) => vec![Size::new(5, 5)],
        (None, Some(rows)) if sheet.look.labelled => vec![Size::new(rows, shape.balls.len())],
        (None, Some(rows)) => vec![Size::new(rows, width - 1), Size::new(rows, width)],
        (None, None) => Vec::new(),
    };
    let sized = sizes.into_iter().flatten().map(|size| given.clone().size(size));
    let all = named.map(|preset| given.clone().preset(preset)).chain(sized);
    let frees = given.free.map_or(vec![true, false], |free| vec![free]);
    all.cartesian_product(frees).map(|(rules, free)| rules.free(free)).collect()
}

/// For a blackout, each line may be a card of one row, unless the lines come in blocks.
fn rules_for_lists(given: &Rules, shape: &Shape) -> Option<Rules> {
    let cells = shape.balls.len();
    let has_grids = shape.height.is_some_and(|rows| Size::new(rows, cells).is_ok());
    let is_asked =
        given.goal.as_ref().is_some_and(|goal| *goal == [Pattern::Blackout].into_iter().collect());
    let size = Size::new(1, cells).ok().filter(|_| is_asked && cells > 1 && !has_grids)?;
    shape.header.lettered.is_none().then(|| given.clone().size(size))
}
