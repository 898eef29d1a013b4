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
    pub fn new(scale: &Scale, values: &[f64]) -> Self {
        let is_logarithmic = matches!(scale, Scale::Logarithmic | Scale::Odds);
        let placed = values.iter().map(|&value| if is_logarithmic { value.log10() } else { value });
        let finite = placed.filter(|at| at.is_finite());
        let (least, most) = finite.minmax().into_option().unwrap_or_default();
        let width = (most - least).max(1.0);
        let ends = match scale {
            Scale::Number | Scale::Percent if least == 0.0 && most == 0.0 => [0.0, 1.0],
            Scale::Number | Scale::Percent => [1.12 * least.min(0.0), 1.12 * most.max(0.0)],
            Scale::Whole => [least - 0.2 - 0.02 * width, most + 0.2 + 0.02 * width],
            Scale::Logarithmic | Scale::Odds => [least - 0.05 * width, most + 0.05 * width],
            Scale::Names(names) => [-0.5, names.len() as f64 - 0.5],
        };
        let mut ruler = Self { ends, is_logarithmic, ticks: Vec::new() };
        let step = round_step((ends[1] - ends[0]) / TICKS);
        ruler.ticks = match scale {
            Scale::Number => ruler.even_ticks(step, 1.0),
            Scale::Percent => ruler.even_ticks(step, 100.0),
            Scale::Whole => ruler.even_ticks(step.max(1.0), 1.0),
            Scale::Logarithmic | Scale::Odds => ruler.logarithmic_ticks(scale, step.max(1.0)),
            Scale::Names(names) => (0..).map(f64::from).zip(names.clone()).collect(),
        };
        ruler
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

    /// The multiples of `step`, from the last one that is not above the start.
    fn multiples(&self, step: f64) -> impl Iterator<Item = f64> {
        let [first, last] = self.ends.map(|end| (end / step).floor() as i64);
        (first..=last).map(move |multiple| multiple as f64 * step)
    }

    fn even_ticks(&self, step: f64, factor: f64) -> Vec<(f64, String)> {
        let decimals = format::decimals(factor * step, 1);
        let ticks = self.multiples(step).filter(|&tick| tick >= self.ends[0]);
        ticks.map(|tick| (tick, format::grouped(factor * tick, decimals))).collect()
    }

    fn logarithmic_ticks(&self, scale: &Scale, step: f64) -> Vec<(f64, String)> {
        let [start, end] = self.ends;
        // Powers of ten alone would be too few on a short axis.
        let factors = if end - start < 2.5 { &[1.0, 2.0, 5.0][..] } else { &[1.0] };
        let mut ticks = Vec::new();
        for (power, factor) in self.multiples(step).cartesian_product(factors) {
            let value = factor * 10_f64.powf(power);
            let label = match scale {
                _ if !(start..=end).contains(&value.log10()) => continue,
                Scale::Odds if value > 1.0 => continue,
                Scale::Odds if value == 1.0 => "certain".into(),
                Scale::Odds => format!("1 in {}", round_number(1.0 / value)),
                _ => round_number(value),
            };
            ticks.push((value, label));
        }
        ticks
    }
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

fn round_number(value: f64) -> String {
    match value.round() {
        whole @ ..1e6 => format::grouped(whole, 0),
        whole @ ..1e9 => format!("{} million", whole / 1e6),
        whole => format!("{whole:.0e}"),
    }
}
