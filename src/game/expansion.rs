//! From a goal to its list of ways, and to its shortest spelling.

use itertools::Itertools;

use super::{
    DrawnShape, GameError, Kind, MAX_WAYS, Pattern, Quota, Size, Way,
    goal::{Choice, Term},
    placing::{BlankCard, capitalised, lines, quotas_of_term, ways_of_pattern},
};

type ChoiceWithWays = (Vec<Way>, Choice);

/// The ways of `choices`, and one spelling for them, so that equal rules get equal names.
pub(super) fn expand(
    mut choices: Vec<Choice>,
    card: BlankCard,
) -> Result<(Vec<Choice>, Vec<Way>), GameError> {
    let size = card.size;
    choices.sort_by_cached_key(rank);
    let expanded = |choice: Choice| Ok((unnumbered_ways(&choice, card)?, without_stars(choice)));
    let mut choices: Vec<ChoiceWithWays> = choices.into_iter().map(expanded).try_collect()?;
    let mut ways = all_ways(&choices, size);
    if ways.len() > MAX_WAYS {
        return Err(GameError::TooManyWays(ways.len()));
    }

    // Say `lines` in place of `rows,cols,diagonals` and the like, if that gives the same ways.
    // The patterns up to `hardway` are those that are made of lines.
    let mut with_lines = choices.clone();
    with_lines.retain(|(_, choice)| rank(choice) > Pattern::Hardway.rank());
    with_lines.insert(0, (lines(size), Pattern::Lines.into()));
    if all_ways(&with_lines, size) == ways {
        choices = with_lines;
    }
    // Drop each choice that adds no way.
    for index in (0..choices.len()).rev() {
        let dropped = choices.remove(index);
        if all_ways(&choices, size) != ways {
            choices.insert(index, dropped);
        }
    }

    number_the_drawn_and_named(&mut ways)?;
    Ok((choices.into_iter().map(|(_, choice)| choice).collect(), ways))
}

/// Plain patterns are listed in their own order, and then the rest as they were typed.
fn rank(choice: &Choice) -> usize {
    choice.plain().map_or(usize::MAX, |pattern| pattern.rank())
}

/// A `*` that is known to lie on the free cell says no more than an `X`.
fn without_stars(mut choice: Choice) -> Choice {
    for term in choice.terms.iter_mut().filter(|term| !term.anywhere) {
        if let Pattern::Custom(drawing) = term.pattern {
            term.pattern = Pattern::Custom(DrawnShape { stars: 0, ..drawing });
        }
    }
    choice
}

/// The ways of one choice. Those that are drawn or named may share a location, until
/// [`number_the_drawn_and_named`] tells them apart.
fn unnumbered_ways(choice: &Choice, card: BlankCard) -> Result<Vec<Way>, GameError> {
    let terms = &choice.terms;
    let choice = without_stars(choice.clone());
    // This also checks the stars.
    let quotas = terms.iter().map(|&term| quotas_of_term(term, card)).try_collect()?;
    if let Some(pattern) = choice.plain() {
        return ways_of_pattern(pattern, card);
    }
    let kind = Kind::Named(choice.name.clone().unwrap_or_else(|| choice.to_string()));
    if let [term] = terms[..]
        && choice.name.is_none()
        && term.stays_in_place()
    {
        // A way of `2-of:rows` is called after its row: 2OfRow1.
        let in_part = |way: Way| {
            let location = capitalised(&format!("{}{}", term.how_many, way.location));
            Some(Way::joining(location, kind.clone(), &[card.quota(term, way.mask())?]))
        };
        return Ok(ways_of_pattern(term.pattern, card)?.into_iter().filter_map(in_part).collect());
    }
    let stem = choice.name.clone().unwrap_or_else(|| terms.iter().map(stem_of).join("-"));
    let way = |quotas: &Vec<Quota>| Way::joining(capitalised(&stem), kind.clone(), quotas);
    Ok(joined(quotas, &choice)?.iter().map(way).collect())
}

/// A term as it is spelt, but with a word in place of a drawing.
fn stem_of(term: &Term) -> String {
    let crazy = if term.crazy { "crazy-" } else { "" };
    let pattern = if term.anywhere { "anywhere" } else { term.pattern.name() };
    format!("{}{crazy}{pattern}", term.how_many)
}

/// Every set of one quota from each term.
///
/// Two terms may not take the same cells, so `rows+rows` is two different rows. That is allowed
/// only if it leaves no set at all and the terms ask different things: `one-away:corners+corners`.
fn joined(terms: Vec<Vec<Quota>>, choice: &Choice) -> Result<Vec<Vec<Quota>>, GameError> {
    let mut sets: Vec<Vec<Quota>> = vec![Vec::new()];
    for quotas in terms {
        let pairs = sets.iter().cartesian_product(quotas);
        let (apart, together): (Vec<_>, Vec<_>) = pairs
            .filter(|(set, quota)| !set.contains(quota))
            .partition(|(set, quota)| set.iter().all(|held| held.mask != quota.mask));
        let pairs = if apart.is_empty() { together } else { apart };
        let longer = pairs
            .into_iter()
            .map(|(set, quota)| set.iter().copied().chain([quota]).sorted_unstable().collect());
        // Giving up at each step keeps a long chain of terms from multiplying out.
        sets = longer.unique().take(MAX_WAYS + 1).collect();
        match sets.len() {
            0 => return Err(GameError::TooFewToJoin(choice.to_string())),
            1..=MAX_WAYS => {}
            _ => return Err(GameError::TooManyPlacings(choice.to_string())),
        }
    }
    Ok(sets)
}

/// The ways in location order, in which lines come first. Of two ways that need the same, only the first is kept.
fn all_ways(choices: &[ChoiceWithWays], size: Size) -> Vec<Way> {
    let ways = choices.iter().flat_map(|(ways, _)| ways);
    let lines = lines(size);
    let place = |way: &&Way| lines.iter().position(|line| line == *way).unwrap_or(lines.len());
    ways.sorted_by_cached_key(place).unique_by(|way| &way.quotas).cloned().collect()
}

/// Makes `Custom1` of every drawing, and `Tee1`, `Tee2`... of a name that several ways have.
fn number_the_drawn_and_named(ways: &mut [Way]) -> Result<(), GameError> {
    let stems = ways.iter().map(|way| way.location.clone()).collect_vec();
    for (index, way) in ways.iter_mut().enumerate() {
        let count = |stems: &[String]| stems.iter().filter(|stem| **stem == way.location).count();
        let number = count(&stems[..=index]);
        let needs_a_number = match way.kind {
            Kind::Pattern(Pattern::Custom(_)) => true,
            Kind::Named(_) => count(&stems) > 1,
            _ => false,
        };
        if needs_a_number {
            let gap = if way.location.ends_with(char::is_numeric) { "-" } else { "" };
            way.location += &format!("{gap}{number}");
        }
    }
    match ways.iter().map(|way| &way.location).duplicates().next() {
        Some(location) => Err(GameError::SameLocation(location.clone())),
        None => Ok(()),
    }
}
