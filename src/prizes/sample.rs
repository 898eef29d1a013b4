//! The played nights, weighed so that rare prizes count at their true chance.
//!
//! The trials would show a rare prize too seldom. So each rare prize has a sample of its own, of
//! nights on which a card does finish in time for it. A night belongs to its rarest such prize, and
//! every other sample passes over it. The mean of any score is then the sum, over the samples, of
//! the sample's chance times the mean of the nights that it kept.

use itertools::Itertools;

use super::{
    Night,
    measure::Measure,
    tally::{Counted, Tally},
};

/// The trials, or the nights that were played for one rare prize.
pub(super) struct Sample<'n> {
    pub night: &'n Night,
    /// The rare prize, if these are not the trials.
    pub planted: Option<usize>,
    /// The chance of such a night.
    pub chance: Measure,
    /// The rarer prizes, whose nights are passed over.
    pub left_out: u128,
    pub tally: Tally,
}

/// The values that a count could have had on a night that was not seen.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub least: f64,
    pub most: f64,
    /// It is not taken to pass the largest value seen by more than this. A thousand cards *could*
    /// all win at once, but an interval that allowed for that would say nothing.
    pub step: f64,
}

impl Span {
    /// A count of cards or players, which may be one more than any night had.
    pub fn count(least: usize, most: usize) -> Self {
        Self { least: least as f64, most: most as f64, step: 1.0 }
    }

    /// Any value in this range may have been missed.
    pub fn whole(least: usize, most: usize) -> Self {
        Self { step: f64::INFINITY, ..Self::count(least, most) }
    }

    /// The mean score of these values, each with its nights.
    pub fn mean(self, seen: &[(f64, u64)], score: impl Fn(f64) -> f64) -> Measure {
        Measure::mean(&scored(seen, &score), self.ends(seen).map(score))
    }

    fn ends(self, seen: &[(f64, u64)]) -> [f64; 2] {
        let largest = seen.iter().map(|&(value, _)| value).fold(self.least, f64::max);
        [self.least, self.most.min(largest + self.step)]
    }
}

fn scored(seen: &[(f64, u64)], score: impl Fn(f64) -> f64) -> Vec<(f64, u64)> {
    seen.iter().map(|&(value, nights)| (score(value), nights)).collect()
}

impl Sample<'_> {
    /// Each value of a count with its nights. The nights `set_aside` added nothing to it, and are no
    /// part of it.
    pub fn counts(&self, what: Counted, index: usize, set_aside: u64) -> Vec<(f64, u64)> {
        let mut seen = self.tally.seen(what, index);
        if let zeros @ 1.. = self.tally.nights - set_aside - self.tally.nights_with(what, index) {
            seen.insert(0, (0.0, zeros));
        }
        seen
    }

    /// The most prizes that a night which is kept can pay.
    pub fn most_prizes(&self) -> usize {
        self.night.offers.len() - self.left_out.count_ones() as usize
    }

    /// Whether every night that this sample keeps pays the prize.
    pub fn always_pays(&self, prize: usize) -> bool {
        let offers = &self.night.offers;
        let offer = &offers[prize];
        let is_in_time = self.planted == Some(prize) || offer.by >= *offer.possible_turns.end();
        let jackpot = self.night.jackpot_before(prize, self.left_out);
        let is_consolation = jackpot.is_some_and(|jackpot| offers[jackpot].by == offer.terms.after);
        is_in_time && (offer.needs_only_a_finish || is_consolation)
    }

    /// What some prizes could cost together. An unseen night may pay any one of them once more, and
    /// all those that were never won.
    pub fn span_of_cost(&self, prizes: impl Iterator<Item = usize>) -> Span {
        let mut span = Span::count(0, 0);
        let mut largest = 0;
        // No night that is kept pays a prize that is left out.
        for prize in prizes.filter(|prize| self.left_out >> prize & 1 == 0) {
            let offer = &self.night.offers[prize];
            span.most += self.night.most_paid(offer) as f64;
            if self.tally.nights_with(Counted::WinningCards, prize) == 0 {
                span.step += offer.pays.0 as f64;
            } else {
                largest = largest.max(offer.pays.0);
            }
        }
        span.step += largest as f64;
        span
    }

    /// What a kept night could pay beyond the certain prizes.
    pub fn span_of_extra(&self) -> Span {
        let offers = &self.night.offers;
        let open = offers.iter().positions(|offer| !offer.is_certain);
        let sure = open.clone().filter(|&prize| self.always_pays(prize));
        Span {
            least: sure.map(|prize| offers[prize].pays.0).sum::<u64>() as f64,
            ..self.span_of_cost(open)
        }
    }
}

/// One count of the kept nights of all the samples, from which any mean over nights follows.
pub(super) struct Weighed<'s>(Vec<Part<'s>>);

struct Part<'s> {
    sample: &'s Sample<'s>,
    seen: Vec<(f64, u64)>,
    span: Span,
}

impl<'s> Weighed<'s> {
    /// The trials are the first of `samples`.
    pub fn new(
        samples: &'s [Sample],
        what: Counted,
        index: usize,
        span: impl Fn(&Sample) -> Span,
    ) -> Self {
        let parts = samples.iter().map(|sample| Part {
            sample,
            seen: sample.counts(what, index, sample.tally.passed_over),
            span: span(sample),
        });
        Self(parts.collect())
    }

    /// Each value that was seen, or is at an end of what could have been.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(|Part { seen, span, .. }| {
            seen.iter().map(|&(value, _)| value).chain(span.ends(seen))
        })
    }

    pub fn mean(&self, score: impl Fn(f64) -> f64) -> Measure {
        // Scores are taken from that of an ordinary night, so a night that is passed over scores 0.
        // It then adds no noise that the trials happened to have more or fewer such nights.
        let trials = &self.0[0];
        let ordinary = trials.span.mean(&trials.seen, &score).value;
        let excess = |value| score(value) - ordinary;
        let mut total = Measure::exact(ordinary);
        for Part { sample, seen, span } in &self.0 {
            let mut scores = scored(seen, excess);
            if sample.left_out != 0 {
                scores.push((0.0, sample.tally.passed_over));
            }
            let mean = Measure::mean(&scores, span.ends(seen).map(excess));
            total = total.plus(mean.times(sample.chance));
        }
        total
    }
}
