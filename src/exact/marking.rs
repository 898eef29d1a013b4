//! The chances of the sets of cells that a draw may have marked.

/// By its size, the chance that a given set of a card's `cells` is marked and the rest are not,
/// once `out` of the `balls` are drawn. For one of two cells, with 3 of 10 out, that is 3/10 * 7/9.
pub(crate) fn chances_of_a_set(cells: usize, balls: usize, out: usize) -> Vec<f64> {
    let chance = |marks: usize| {
        let marked = (0..marks).map(|i| out.saturating_sub(i));
        let unmarked = (0..cells - marks).map(|i| (balls - out).saturating_sub(i));
        let places = marked.chain(unmarked).zip(0..);
        places.map(|(places, taken)| places as f64 / (balls - taken) as f64).product()
    };
    (0..=cells).map(chance).collect()
}
