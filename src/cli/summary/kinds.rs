//! Rows, columns or diagonals?

use bingosim::{Ties, stats::Estimate};

use super::{
    Findings, Kind, TextTable,
    format::{self, Digits, counted},
};

/// Exact shares this close, relatively, differ by rounding alone.
const ROUNDING: f64 = 1e-11;

impl Findings<'_> {
    /// What a way is called: a line, if all of them are lines.
    fn unit(&self) -> &'static str {
        let is_line = |kind: &Kind| matches!(kind.noun, "row" | "column" | "diagonal");
        if self.kinds().iter().all(is_line) { "line" } else { "way" }
    }

    /// The share of games that each kind wins, if there are several kinds.
    pub fn kind_table(&self) -> Option<TextTable> {
        let row = |kind: &Kind| {
            let (ways, exact) = (kind.ways.len(), self.exact_share(&kind.ways));
            let cells = match self.share(&kind.ways) {
                Some(share) => {
                    let digits = Digits::percent_of(&share);
                    let exact = exact.map(|exact| digits.at_least(2).plain(exact) + "%");
                    let per_way = digits.at_least(1).plain(share.per(ways).value) + "%";
                    [
                        format::percent(&share),
                        digits.interval(&share),
                        exact.unwrap_or_default(),
                        per_way,
                    ]
                }
                None => {
                    let share =
                        |ways| format::exact_percent(exact.unwrap_or_default() / ways as f64);
                    [share(1), String::new(), String::new(), share(ways)]
                }
            };
            [counted(ways, kind.noun)].into_iter().chain(cells).collect()
        };
        let (kinds, per_way) = (self.kinds(), format!("Per {}", self.unit()));
        let header = ["Won by", "Share", "95% interval", "Exact", &per_way];
        (kinds.len() > 1).then(|| TextTable::new(&header, kinds.iter().map(row)))
    }

    /// The first kind against each other one, way for way: the figure, and then the verdict.
    pub fn comparisons(&self) -> Vec<[String; 2]> {
        let kinds = self.kinds();
        kinds[1..].iter().map(|other| self.compare(&kinds[0], other)).collect()
    }

    fn compare(&self, first: &Kind, second: &Kind) -> [String; 2] {
        let title = format!("{} - {}, per {}", first.noun, second.noun, self.unit());
        let title = title[..1].to_uppercase() + &title[1..];
        let leads = |difference: f64| {
            let (more, less) = if difference > 0.0 { (first, second) } else { (second, first) };
            format!("{} wins more often than {}", self.one_of(more), self.one_of(less))
        };
        let exact = self.exact_difference(first, second);
        let Some(sampled) = self.difference(first, second, self.ties) else {
            let exact = exact.unwrap_or_default();
            let mut verdict =
                if exact == 0.0 { "they win equally often".into() } else { leads(exact) };
            if self.ties == Ties::Priority {
                verdict += ", under a tie rule that favours the earlier locations";
            }
            let points = Digits::exact_percent(exact).signed(exact);
            return [format!("{title}: {points} points"), format!("So {verdict}.")];
        };

        let digits = Digits::percent_of(&sampled);
        let mut verdict = match (sampled.covers(0.0), exact) {
            (true, Some(0.0)) => "The run shows no difference, and there is exactly none.".into(),
            (true, Some(exact)) => format!("The run is too short to show that {}.", leads(exact)),
            (true, None) => "The run shows no difference.".into(),
            (false, Some(0.0)) => {
                "The run shows a difference, by chance: there is exactly none.".into()
            }
            (false, Some(exact)) if exact * sampled.value < 0.0 => {
                format!("The run shows a difference, by chance: in truth {}.", leads(exact))
            }
            (false, _) => format!("The run shows that {}.", leads(sampled.value)),
        };
        let fair =
            self.difference(first, second, Ties::Fair).filter(|_| self.ties == Ties::Priority);
        if let Some(fair) = fair.filter(|fair| fair.value != sampled.value) {
            let [caused, left] = [sampled.value - fair.value, fair.value].map(|x| digits.signed(x));
            let shows = if fair.covers(0.0) {
                "which shows no difference"
            } else if fair.value * sampled.value < 0.0 {
                "which is a difference the other way round"
            } else {
                "which is still a difference"
            };
            verdict +=
                &format!(" The tie rule itself causes {caused}: fair ties give {left}, {shows}.");
        }
        let [value, low, high] =
            [sampled.value, sampled.low, sampled.high].map(|x| digits.signed(x));
        [format!("{title}: {value} points (95%: {low} to {high})"), verdict]
    }

    /// `a row`, or the name of a kind's only way.
    fn one_of(&self, kind: &Kind) -> String {
        match kind.ways[..] {
            [only] => self.game.ways()[only].location().into(),
            _ => format!("a {}", kind.noun),
        }
    }

    fn difference(&self, first: &Kind, second: &Kind, ties: Ties) -> Option<Estimate> {
        let side = |kind: &Kind| Some((self.count(&kind.ways, ties)?, kind.ways.len()));
        Some(Estimate::difference(side(first)?, side(second)?, self.trials()))
    }

    fn exact_difference(&self, first: &Kind, second: &Kind) -> Option<f64> {
        let per_way = |kind: &Kind| Some(self.exact_share(&kind.ways)? / kind.ways.len() as f64);
        let (first, second) = (per_way(first)?, per_way(second)?);
        Some(if (first - second).abs() <= ROUNDING * first { 0.0 } else { first - second })
    }
}
