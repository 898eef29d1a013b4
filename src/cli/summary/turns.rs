//! How long a game takes, and whether the run agrees with the exact answer.

use bingosim::stats::{ChiSquare, Distribution, Estimate};

use super::{
    Findings,
    format::{self, Digits, counted, one_in, significant},
};

/// The mean of a sample with its interval and the exact mean, as far as each is known.
pub(super) fn mean(sampled: Option<&Distribution>, exact: Option<&Distribution>) -> String {
    let Some(sampled) = sampled else {
        return format!("{:.6}", exact.map_or(0.0, Distribution::mean));
    };
    let exact = |digits: Digits| exact.map(|exact| format!("exact {}", digits.plain(exact.mean())));
    let (value, notes) = match sampled.sampled_mean() {
        Some(mean) => {
            let digits = Digits::of(&mean);
            let interval = format!("95% interval {}", digits.interval(&mean));
            (digits.plain(mean.value), [Some(interval), exact(digits.at_least(2))])
        }
        None => (format!("{:.1}", sampled.mean()), [None, exact(Digits::decimals(2))]),
    };
    match notes.into_iter().flatten().collect::<Vec<_>>().join("; ") {
        notes if notes.is_empty() => value,
        notes => format!("{value} ({notes})"),
    }
}

impl Findings<'_> {
    pub fn turn_statistics(&self) -> Vec<String> {
        let Some(turns) = self.turns() else { return Vec::new() };
        let sampled = self.sampled_turns();
        let digits = sampled.as_ref().map_or(Digits::decimals(6), Digits::of_mean);
        let [early, median, late] = [0.05, 0.5, 0.95].map(|share| turns.quantile(share));
        let deviation = digits.plain(turns.standard_deviation());
        let lines = [
            format!("Mean turn {}", mean(sampled.as_ref(), self.exact_turns().as_ref())),
            format!(
                "Standard deviation {deviation}; median {median}; \
                 5th to 95th percentile {early} to {late}"
            ),
        ];
        // One game has no spread.
        lines.into_iter().take(if self.trials() == 1 { 1 } else { 2 }).collect()
    }

    /// The chance of a bingo within `turn` balls.
    pub fn chance_by(&self, turn: usize) -> Vec<String> {
        let title = format!("Bingo within {}", counted(turn, "ball"));
        let sampled = self.counts().map(|counts| {
            let games = counts.turns().take(turn).flatten().sum();
            let share = Estimate::share(games, self.trials());
            if games == 0 {
                let (bound, odds) = (significant(share.high, 2), one_in(share.high, 2));
                return format!(
                    "{title}: none seen, so below {bound}, or {odds} (95% upper bound)"
                );
            }
            let digits = Digits::of(&share);
            let odds = one_in(share.value, (share.value / share.margin()).log10() as i32 + 2);
            let (chance, interval) = (digits.plain(share.value), digits.interval(&share));
            format!("{title}: {chance} (95% interval {interval}), or {odds}")
        });
        let exact = self.exact.zip(self.exact_turns()).map(|(solution, turns)| {
            let title = if sampled.is_some() { "Exactly" } else { &title };
            let fraction = solution.fractions().map(|all| format!("{} = ", all.won_by(turn)));
            match turns.share_up_to(turn) {
                0.0 => format!("{title}: 0; it cannot happen"),
                chance => {
                    let (decimal, odds) = (significant(chance, 6), one_in(chance, 6));
                    format!("{title}: {}{decimal}, or {odds}", fraction.unwrap_or_default())
                }
            }
        });
        sampled.into_iter().chain(exact).collect()
    }

    /// The whole table against the exact one.
    pub fn fit(&self) -> Option<String> {
        let counts = self.counts()?;
        let Some(exact) = self.exact else {
            return Some("No exact answer is cheap enough to test this run against".into());
        };
        let Some(test) = ChiSquare::test(counts.values(), exact.shares().values()) else {
            return Some("Too few trials or outcomes for a chi-square test against exact".into());
        };
        let verdict = match test.p_value {
            0.01.. => "the run agrees",
            1e-4.. => "unusual, so try another seed",
            _ => "the run DISAGREES",
        };
        Some(format!("Against exact: {}; {verdict}", describe(&test)))
    }
}

pub(super) fn describe(test: &ChiSquare) -> String {
    let (statistic, p) = (test.statistic, format::p_value(test.p_value));
    format!("chi-square {statistic:.1} on {} df, {p}", test.degrees_of_freedom)
}
