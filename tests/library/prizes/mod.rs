//! Nights of prizes, and rare chances.

mod files;
mod intervals;
mod nights;
mod plain;
mod rare;

use std::collections::BTreeMap;

use bingosim::{
    Control, Rules,
    prizes::{Answer, Hands, House, Night, NightSummary, Prize, PrizeError, Turnouts},
};

use crate::support::simulator;

#[derive(Clone)]
struct Case {
    rules: Rules,
    prizes: Vec<Prize>,
    house: House,
}

fn case(rules: Rules, prizes: &str) -> Case {
    let prizes = prizes.split(';').map(|prize| prize.parse().unwrap()).collect();
    Case { rules, prizes, house: House::default() }
}

impl Case {
    fn sold(mut self, stake: &str, hand: usize) -> Self {
        self.house.stake = Some(stake.parse().unwrap());
        self.house.hand = Some(hand);
        self
    }

    fn held(mut self, hands: &[(usize, usize)]) -> Self {
        self.house.hand = None;
        self.house.players =
            hands.iter().map(|&(players, cards)| Hands { players, cards }).collect();
        self
    }

    fn best_only(mut self) -> Self {
        self.house.best_only = true;
        self
    }

    fn check(&self) -> Result<Night, PrizeError> {
        Night::new(self.rules.clone(), &self.prizes, self.house.clone())
    }

    fn summary(&self, seed: u64, trials: u64) -> NightSummary {
        let night = self.check().unwrap();
        night.play(&simulator(2), seed, trials, &Control::default(), None).unwrap().unwrap()
    }
}

/// The rows of the summary table, by their `statistic` and `of`.
fn answers(summary: NightSummary) -> BTreeMap<String, Answer> {
    let mut table = Vec::new();
    Turnouts { nights: vec![summary], are_varied: false }.write_csv(&mut table).unwrap();
    let mut answers = BTreeMap::new();
    for row in csv::Reader::from_reader(&table[..]).into_records().map(Result::unwrap) {
        let [value, low, high, exact] = [3, 4, 5, 6].map(|column| row[column].parse().ok());
        let answer = Answer { value, interval: low.zip(high).map(Into::into), exact };
        answers.insert(format!("{} {}", &row[0], &row[1]).trim().into(), answer);
    }
    answers
}
