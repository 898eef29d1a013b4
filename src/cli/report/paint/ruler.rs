//! Where values fall along an axis, and which of them are labelled.

use itertools::Itertools;

use crate::cli::{format, report::Scale};

/// About how many ticks an axis has.
const TICKS: f64 = 6.0;

pub struct Ruler {
    /// The values at its ends, or their logarithms.
    ends: [f64; 2],
    is_logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Ruler {
    /// A ruler that holds all the values, with a little room at each end.
    pub fn new(scale: &Scale, values: impl Iterator<Item = f64>) -> Self {
        let is_logarithmic = matches!(scale, Scale::Logarithmic | Scale::Odds);
        let placed = values.map(|value| if is_logarithmic { value.log10() } else { value });
        let finite = placed.filter(|at| at.is_finite());
        let (least, most) = finite.minmax().into_option().unwrap_or_default();
        let room = 0.1 + 0.03 * (most - least);
        let ends = match scale {
            Scale::Number | Scale::Percent if least == 0.0 && most == 0.0 => [0.0, 1.0],
            Scale::Number | Scale::Percent => [1.12 * least.min(0.0), 1.12 * most.max(0.0)],
            Scale::Whole => [least - room, most + room],
            // Out to powers of ten, which are the only ticks.
            Scale::Logarithmic | Scale::Odds => [least.floor() - room, most.ceil() + room],
            Scale::Names(names) => [-0.5, names.len() as f64 - 0.5],
        };
        let step = round_step((ends[1] - ends[0]) / TICKS);
        let step = match scale {
            Scale::Number | Scale::Percent => step,
            Scale::Names(_) => 1.0,
            _ => step.max(1.0),
        };
        let multiples = (ends[0] / step).ceil() as i64..=(ends[1] / step).floor() as i64;
        let ticks = multiples.map(|multiple| tick(scale, multiple as f64 * step, step)).collect();
        Self { ends, is_logarithmic, ticks }
    }

    /// How far along it a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let at = if self.is_logarithmic { value.log10() } else { value };
        ((at - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(0.0, 1.0)
    }

    /// The letters in the longest label.
    pub fn longest_label(&self) -> usize {
        self.ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0)
    }
}

/// The value and the label at a place on a ruler.
fn tick(scale: &Scale, at: f64, step: f64) -> (f64, String) {
    let power = 10_f64.powf(at);
    match scale {
        Scale::Number | Scale::Whole => (at, number(at, step)),
        Scale::Percent => (at, number(100.0 * at, 100.0 * step)),
        Scale::Names(names) => (at, names[at as usize].clone()),
        Scale::Logarithmic => (power, power_of_ten(at)),
        Scale::Odds if at < 0.0 => (power, format!("1 in {}", power_of_ten(-at))),
        Scale::Odds => (power, if at == 0.0 { "certain" } else { "" }.into()),
    }
}

fn number(value: f64, step: f64) -> String {
    match format::decimals(step, 1) {
        decimals @ ..=5 => format::grouped(value, decimals),
        _ => format::significant(value, 2),
    }
}

fn power_of_ten(exponent: f64) -> String {
    if exponent < 7.0 { format::grouped(10_f64.powf(exponent), 0) } else { format!("1e{exponent}") }
}

/// The nearest of 1, 2 or 5 times a power of ten.
fn round_step(step: f64) -> f64 {
    let power = 10_f64.powf(step.log10().floor());
    let factor = match step / power {
        ..1.5 => 1.0,
        ..3.2 => 2.0,
        ..7.0 => 5.0,
        _ => 10.0,
    };
    factor * power
}
