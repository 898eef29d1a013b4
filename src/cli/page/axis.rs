//! Where values fall on an axis, and which are labelled.

use itertools::Itertools;

use crate::cli::format;

/// About how many ticks an axis has.
const TICKS: f64 = 6.0;

#[derive(Clone)]
pub enum Scale {
    /// From zero, as bars need.
    FromZero,
    /// Only as wide as the values, to show how they differ.
    Close,
    /// As `Close`, with ticks at whole numbers.
    Whole,
    Logarithmic,
    /// Logarithmic, with a chance of 0.01 labelled `1 in 100`.
    Odds,
    /// Names for 0, 1, 2...
    Names(Vec<String>),
}

pub struct Axis {
    ends: [f64; 2],
    is_logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis that holds all the values, with a little room at each end.
    pub fn new(scale: &Scale, values: impl Iterator<Item = f64>) -> Self {
        let is_logarithmic = matches!(scale, Scale::Logarithmic | Scale::Odds);
        let placed = values.map(|value| if is_logarithmic { value.log10() } else { value });
        let (least, most) =
            placed.filter(|at| at.is_finite()).minmax().into_option().unwrap_or((0.0, 1.0));
        // Values that differ by rounding alone must not be spread over the whole axis.
        let width =
            if most - least > 1e-9 * most.abs() { most - least } else { most.abs().max(1.0) };
        let ends = match scale {
            Scale::FromZero => [0.0, if most > 0.0 { 1.12 * most } else { 1.0 }],
            Scale::Close => [least - 0.12 * width, most + 0.14 * width],
            Scale::Whole => {
                [least - 0.6 - 0.02 * (most - least), most + 0.6 + 0.02 * (most - least)]
            }
            Scale::Logarithmic | Scale::Odds => [least - 0.05 * width, most + 0.05 * width],
            Scale::Names(names) => [-0.5, names.len() as f64 - 0.5],
        };
        let step = round_step((ends[1] - ends[0]) / TICKS);
        let multiples = |step: f64| {
            ((ends[0] / step).ceil() as i64..=(ends[1] / step).floor() as i64)
                .map(move |n| n as f64 * step)
        };
        let ticks = match scale {
            Scale::Names(names) => (0..).map(f64::from).zip(names.iter().cloned()).collect(),
            Scale::Logarithmic | Scale::Odds => {
                // Powers of ten alone would be too few on a short axis.
                let factors = if ends[1] - ends[0] < 2.5 { &[1.0, 2.0, 5.0][..] } else { &[1.0] };
                let step = step.max(1.0);
                let powers = multiples(step).chain([(ends[0] / step).floor() * step]);
                let values = powers.cartesian_product(factors);
                let values = values.map(|(power, factor)| factor * 10_f64.powf(power));
                let is_shown = |value: &f64| {
                    (ends[0]..=ends[1]).contains(&value.log10())
                        && (*value <= 1.0 || matches!(scale, Scale::Logarithmic))
                };
                let values = values.filter(is_shown).sorted_by(f64::total_cmp).dedup();
                values.map(|value| (value, round_label(scale, value))).collect()
            }
            Scale::Whole => {
                let step = if most - least < 2.0 * TICKS { 1.0 } else { step };
                let ticks = multiples(step).filter(|tick| (least - 0.5..most + 0.5).contains(tick));
                ticks.map(|tick| (tick, format::count(tick as u64))).collect()
            }
            Scale::FromZero | Scale::Close => multiples(step)
                .map(|tick| (tick, format!("{tick:.0$}", format::decimals(step, 1))))
                .collect(),
        };
        Self { ends, is_logarithmic, ticks }
    }

    /// How far along the axis a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let at = if self.is_logarithmic { value.log10() } else { value };
        ((at - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(0.0, 1.0)
    }

    /// The letters in the longest label.
    pub fn longest_label(&self) -> usize {
        self.ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0)
    }
}

/// The nearest of 1, 2 or 5 times a power of ten.
fn round_step(step: f64) -> f64 {
    let power = 10_f64.powf(step.log10().floor());
    power
        * match step / power {
            ..1.5 => 1.0,
            ..3.2 => 2.0,
            ..7.0 => 5.0,
            _ => 10.0,
        }
}

/// The label of a round value on a logarithmic axis.
fn round_label(scale: &Scale, value: f64) -> String {
    let round = |value: f64| match value.round() {
        whole @ ..1e6 => format::count(whole as u64),
        whole @ ..1e9 => format!("{} million", whole / 1e6),
        whole => format!("{whole:.0e}"),
    };
    match scale {
        Scale::Odds if value == 1.0 => "certain".into(),
        Scale::Odds => format!("1 in {}", round(1.0 / value)),
        _ => round(value),
    }
}
