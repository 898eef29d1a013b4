//! From a goal to its list of ways, and to its shortest spelling.

use itertools::Itertools;

use super::{
    Drawing, GameError, Goal, Kind, MAX_WAYS, Pattern, Size, Way,
    goal::{Choice, Part},
    placing::{capitalised, lines, masks_of_part, ways_of_pattern},
};

/// The ways of `choices`, and one spelling for them, so that equal rules get equal names.
pub(super) fn expand(
    mut choices: Vec<Choice>,
    size: Size,
    free: u64,
) -> Result<(Goal, Vec<Way>), GameError> {
    let rank = |choice: &Choice| choice.plain().map_or(usize::MAX, |pattern| pattern.rank());
    choices.sort_by_key(rank);
    let expanded =
        |choice: Choice| Ok((unnumbered_ways(&choice, size, free)?, without_stars(choice)));
    let mut choices: Vec<(Vec<Way>, Choice)> = choices.into_iter().map(expanded).try_collect()?;
    let listed = |choices: &[(Vec<Way>, Choice)]| {
        in_location_order(choices.iter().flat_map(|(ways, _)| ways), size)
    };
    let mut ways = listed(&choices);
    if ways.len() > MAX_WAYS {
        return Err(GameError::TooManyWays(ways.len()));
    }

    let others = choices.iter().filter(|(_, choice)| rank(choice) > Pattern::Hardway.rank());
    let with_lines = [(lines(size), Pattern::Lines.into())].into_iter().chain(others.cloned());
    choices = Some(with_lines.collect_vec()).filter(|with| listed(with) == ways).unwrap_or(choices);
    for index in (0..choices.len()).rev() {
        let dropped = choices.remove(index);
        if listed(&choices) != ways {
            choices.insert(index, dropped);
        }
    }

    number_the_drawn_and_named(&mut ways)?;
    let choices = choices.into_iter().map(|(_, choice)| choice).collect();
    Ok((Goal { choices, lines: None }, ways))
}

/// A `*` that is known to lie on the free cell says no more than an `X`.
fn without_stars(mut choice: Choice) -> Choice {
    for part in choice.parts.iter_mut().filter(|part| !part.anywhere) {
        if let Pattern::Custom(drawing) = part.pattern {
            part.pattern = Pattern::Custom(Drawing { stars: 0, ..drawing });
        }
    }
    choice
}

fn unnumbered_ways(choice: &Choice, size: Size, free: u64) -> Result<Vec<Way>, GameError> {
    let (parts, choice) = (&choice.parts, without_stars(choice.clone()));
    // This also checks the stars.
    let masks = parts.iter().map(|&part| masks_of_part(part, size, free)).try_collect()?;
    if let Some(pattern) = choice.plain() {
        return ways_of_pattern(pattern, size, free);
    }
    let word = |part: &Part| match (part.crazy, part.anywhere) {
        (true, true) => "crazy-anywhere".into(),
        (false, true) => "anywhere".into(),
        (true, false) => format!("crazy-{}", part.pattern.name()),
        (false, false) => part.pattern.name().to_owned(),
    };
    let stem = choice.name.clone().unwrap_or_else(|| parts.iter().map(word).join("-"));
    let kind = Kind::Named(choice.name.clone().unwrap_or_else(|| choice.to_string()));
    let way = |mask| Way { location: capitalised(&stem), kind: kind.clone(), mask };
    Ok(joined(masks, &choice)?.into_iter().map(way).collect())
}

/// Every union of one mask from each part. A mask serves once, so `rows+rows` is two rows.
fn joined(parts: Vec<Vec<u64>>, choice: &Choice) -> Result<Vec<u64>, GameError> {
    let mut sets = vec![Vec::new()];
    for masks in parts {
        let pairs = sets.iter().cartesian_product(masks).filter(|(set, mask)| !set.contains(mask));
        let longer = pairs.map(|(set, mask)| set.iter().copied().chain([mask]).sorted().collect());
        // Giving up at each step keeps a long chain of parts from multiplying out.
        sets = longer.unique().take(MAX_WAYS + 1).collect();
        match sets.len() {
            0 => return Err(GameError::TooFewToJoin(choice.to_string())),
            1..=MAX_WAYS => {}
            _ => return Err(GameError::TooManyPlacings(choice.to_string())),
        }
    }
    Ok(sets.iter().map(|set| set.iter().fold(0, |union, mask| union | mask)).collect())
}

/// Lines come first. Of two ways with the same cells, only the first is kept.
fn in_location_order<'w>(ways: impl Iterator<Item = &'w Way>, size: Size) -> Vec<Way> {
    let lines = lines(size);
    let place = |way: &&Way| lines.iter().position(|line| line == *way).unwrap_or(lines.len());
    ways.sorted_by_cached_key(place).unique_by(|way| way.mask).cloned().collect()
}

fn number_the_drawn_and_named(ways: &mut [Way]) -> Result<(), GameError> {
    let stems = ways.iter().map(|way| way.location.clone()).collect_vec();
    for (index, way) in ways.iter_mut().enumerate() {
        let count = |stems: &[String]| stems.iter().filter(|stem| **stem == way.location).count();
        let (number, total) = (count(&stems[..=index]), count(&stems));
        if let (Kind::Pattern(Pattern::Custom(_)), _) | (Kind::Named(_), 2..) = (&way.kind, total) {
            let gap = if way.location.ends_with(char::is_numeric) { "-" } else { "" };
            way.location += &format!("{gap}{number}");
        }
    }
    match ways.iter().map(|way| &way.location).duplicates().next() {
        Some(location) => Err(GameError::SameLocation(location.clone())),
        None => Ok(()),
    }
}
