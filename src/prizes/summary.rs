//! What the nights show, as data.

use serde::Serialize;

use super::{
    Answer, House, Jackpot, Money, Payout, Place,
    knowledge::Knowledge,
    measure::Measure,
    money::UNITS,
    night::{Offer, includes},
    outcomes,
    sample::{Sample, Span, Weighed},
    tally::Counted,
};
use crate::{Spec, stats::Distribution};

/// The figures of a [`Night`](super::Night), with tonight's amounts and limits.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NightSummary {
    /// The cards and balls. Its pattern and need are those of the first prize.
    pub rules: Spec,
    /// How cards are sold and prizes are paid.
    pub house: House,
    /// The nights played. They are the first of the seed.
    pub trials: u64,
    /// The nights asked for, which are more if play was stopped.
    pub trials_asked: u64,
    /// The seed that gives these nights.
    pub seed: u64,
    /// Each game, in the order of their first prizes.
    pub games: Vec<GameFigures>,
    /// The mean number of calls in all the games.
    pub calls: Answer,
    /// Each prize, in the order given.
    pub prizes: Vec<PrizeFigures>,
    /// All that a night pays, unless there is no money in it.
    pub payout: Option<Payout>,
    /// How a player fares who is picked at random.
    pub players: Players,
    /// The same for each size of hand, if the house lists its players.
    pub hands: Vec<Players>,
    /// The chance that some player wins two or more of the prizes.
    pub repeat_winner: Answer,
}

/// One game of the night.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameFigures {
    /// What it is called. A night's only game may have no name.
    pub name: String,
    /// What its cards cost, if there is a stake.
    pub takings: Option<f64>,
    /// The mean that it pays.
    pub cost: Answer,
    /// The mean number of calls until each of its prizes is won or out of reach.
    pub calls: Answer,
}

/// One prize. Its turn, winners and sharing are of the games in which it was won, if any was.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PrizeFigures {
    /// What it is called.
    pub name: String,
    /// Its pattern as it was written, with the words that say who wins.
    pub description: String,
    /// The name of its game.
    pub game: String,
    /// The rules by which a card wins it.
    pub rules: Spec,
    /// The money for it.
    pub pays: Money,
    /// It must come later than this turn.
    pub after: usize,
    /// The last turn on which it can be won.
    pub by: usize,
    /// Which of the cards that finish get it.
    pub place: Place,
    /// The trials in which it was won.
    pub games_won: u64,
    /// Whether it is too rare for the trials to show. Its figures are then exact, or come from
    /// [`rare`](crate::rare).
    pub has_rare_chance: bool,
    /// The chance that it is won.
    pub won: Answer,
    /// The mean that is paid for it in a night.
    pub cost: Answer,
    /// The turn on which it is first won.
    pub mean_turn: Option<Answer>,
    /// How many cards win it.
    pub mean_winners: Option<Answer>,
    /// The chance that they are several.
    pub shared: Option<Answer>,
    /// Its later nights, if it grows or eases.
    pub jackpot: Option<Jackpot>,
}

/// How one of some players fares in a night.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Players {
    /// How many there are.
    pub count: usize,
    /// The cards that each holds, unless they differ.
    pub hand: Option<usize>,
    /// The chance to win any prize.
    pub wins: Answer,
    /// The chance to be paid more than the cards cost, if there is a stake.
    pub profits: Option<Answer>,
    /// The mean winnings less what the cards cost.
    pub gain: Option<Answer>,
}

impl NightSummary {
    /// The first sample is the trials. `counted` has the prizes whose cost only those can tell.
    pub(super) fn new(
        known: &Knowledge,
        samples: &[Sample],
        counted: u128,
        seed: u64,
        trials_asked: u64,
    ) -> Self {
        let night = known.night;
        let trials = &samples[0];
        let mut games = Vec::new();
        let mut calls = Measure::default();
        let mut counted_cost = Measure::default();
        let mut other_cost = Measure::default();
        for (index, game) in night.games.iter().enumerate() {
            // Prizes of one game depend on each other, so those that are counted are counted together.
            let (together, apart): (Vec<usize>, _) =
                game.prizes.iter().partition(|&prize| counted >> prize & 1 == 1);
            let seen = trials.counts(Counted::GameCost, index, 0);
            let together = trials.span_of_cost(together.into_iter()).mean(&seen, |cost| cost);
            let apart = apart.into_iter().map(|prize| cost(known, samples, prize));
            let apart = apart.fold(Measure::default(), Measure::plus);
            counted_cost = counted_cost.plus_independent(together);
            other_cost = other_cost.plus(apart);

            let game_calls = calls_of(known, trials, index);
            calls = calls.plus_independent(game_calls);
            games.push(GameFigures {
                name: game.name.clone(),
                takings: game.stake.map(|it| Money(it.0 * night.holders.len() as u64).amount()),
                cost: together.plus(apart).answer(|cost| cost / UNITS),
                calls: game_calls.number(),
            });
        }

        let exact = outcomes::of_the_night(known);
        let mut payout = None;
        if night.stake().is_some() || night.most_paid_in_all() > 0 {
            payout =
                Some(Payout::new(night, samples, counted_cost.plus(other_cost), exact.as_ref()));
        }
        let profit = payout.as_ref().and_then(|payout| payout.profit);
        let mut players = Players::new(samples, 0, profit);
        let repeats = Weighed::new(samples, Counted::RepeatWinner, 0, |sample| {
            let is_possible = night.allows_repeat_winners() && sample.most_prizes() > 1;
            Span::count(night.ensures_a_repeat_winner().into(), is_possible.into())
        });
        let mut repeat_winner = repeats.mean(|repeat| repeat).chance();
        // A lone player wins all that the night pays.
        if let (1, Some(exact)) = (players.count, &exact) {
            let chance = |happens: &dyn Fn(u64, u32) -> bool| {
                Answer::exact(outcomes::mean(exact, |(extra, won)| happens(extra, won).into()))
            };
            players.wins = chance(&|_, prizes| prizes > 0);
            players.profits = payout.as_ref().and_then(|payout| payout.house_loses);
            repeat_winner = chance(&|_, prizes| prizes > 1);
        }
        let hands = match night.hands.len() {
            _ if night.house.players.is_empty() => Vec::new(),
            1 => vec![players],
            sizes => (1..=sizes).map(|group| Players::new(samples, group, profit)).collect(),
        };
        let prizes = (0..night.offers.len()).map(|prize| PrizeFigures::new(known, samples, prize));
        Self {
            rules: night.cards().spec(),
            house: night.house.clone(),
            trials: trials.tally.nights,
            trials_asked,
            seed,
            games,
            calls: calls.number(),
            prizes: prizes.collect(),
            payout,
            players,
            hands,
            repeat_winner,
        }
    }
}

/// The mean number of calls until each prize of a game is won or out of reach.
fn calls_of(known: &Knowledge, trials: &Sample, index: usize) -> Measure {
    let night = known.night;
    let game = &night.games[index];
    let mut fewest = 0;
    for &prize in &game.prizes {
        let last = &night.offers[prize];
        fewest = fewest.max(*last.possible_turns.start());
        // A game of a line, two lines and a house ends with the first house.
        if last.by == game.limit
            && game.prizes.iter().all(|&other| night.offers[other].terms.place == Place::FIRST)
            && game.patterns.iter().all(|other| includes(night.pattern(last), other))
            && let Some(turns) = known.first_turns(prize)
        {
            return Measure::exact(turns.mean_of(|turn| turn.min(last.by) as f64));
        }
    }
    let seen = trials.counts(Counted::CallsSpared, index, 0);
    Span::whole(0, game.limit - fewest).mean(&seen, |spared| game.limit as f64 - spared)
}

/// The sample that shows a prize best: its own if it is rare, and else the trials.
fn sample_of<'s>(samples: &'s [Sample], prize: usize) -> &'s Sample<'s> {
    samples.iter().find(|sample| sample.planted == Some(prize)).unwrap_or(&samples[0])
}

/// The mean of a prize's winning cards over all nights, counting up to `most` of them.
fn winning_cards(samples: &[Sample], prize: usize, most: usize) -> Measure {
    let sample = sample_of(samples, prize);
    let mut chance = sample.chance;
    let mut too_early = 0;
    // A consolation divides up the nights that its rare jackpot leaves, so that the two add up.
    if let Some(jackpot) = sample.night.jackpot_before(prize, sample.left_out) {
        chance = chance.minus(sample_of(samples, jackpot).chance);
        for (turn, nights) in sample.tally.seen(Counted::FirstFinish, prize) {
            if turn as usize <= sample.night.offers[jackpot].by {
                too_early += nights;
            }
        }
    }
    let seen = sample.counts(Counted::WinningCards, prize, too_early);
    let span = Span::count(sample.always_pays(prize).into(), most);
    span.mean(&seen, |cards| cards.min(most as f64)).times(chance)
}

/// The mean that a night pays for a prize, in ten-thousandths.
fn cost(known: &Knowledge, samples: &[Sample], prize: usize) -> Measure {
    let offer = &known.night.offers[prize];
    let payments = match known.payments(prize) {
        Some(payments) => Measure::exact(payments),
        None => winning_cards(samples, prize, known.night.most_payments(offer)),
    };
    payments.times(Measure::exact(offer.pays.0 as f64))
}

impl PrizeFigures {
    fn new(known: &Knowledge, samples: &[Sample], prize: usize) -> Self {
        let offer = &known.night.offers[prize];
        let terms = &offer.terms;
        let sample = sample_of(samples, prize);
        let won = known.won(prize).map_or_else(|| winning_cards(samples, prize, 1), Measure::exact);
        let mut figures = Self {
            name: offer.name.clone(),
            description: terms.description(),
            game: terms.game.clone(),
            rules: known.night.pattern(offer).spec(),
            pays: offer.pays,
            after: terms.after,
            by: offer.by,
            place: terms.place,
            games_won: samples[0].tally.nights_with(Counted::WinningCards, prize),
            has_rare_chance: sample.planted.is_some(),
            won: won.chance(),
            cost: cost(known, samples, prize).answer(|cost| cost / UNITS),
            mean_turn: None,
            mean_winners: None,
            shared: None,
            jackpot: terms.is_progressive().then(|| Jackpot::new(known, &samples[0], prize)),
        };
        let turns = sample.tally.seen(Counted::Turn, prize);
        if !turns.is_empty() {
            let span = Span::whole(*offer.possible_turns.start(), offer.by);
            figures.mean_turn = Some(span.mean(&turns, |turn| turn).number());

            // A strip has each ball once, so one ball cannot finish two of its tickets.
            let is_one_strip = figures.rules.strips == Some(1) && terms.place != Place::All;
            let most = if is_one_strip { 1 } else { figures.rules.cards };
            let least = if offer.goes_to_every_card() { most } else { 1 };
            let span = Span::count(least, most);
            let cards = sample.tally.seen(Counted::WinningCards, prize);
            figures.mean_winners = Some(span.mean(&cards, |cards| cards).number());
            figures.shared = Some(span.mean(&cards, |cards| f64::from(cards > 1.0)).chance());
            figures.take_exact_values(known, prize);
        }
        figures
    }

    /// The solver knows the first cards to finish, and nothing of what else those have won.
    fn take_exact_values(&mut self, known: &Knowledge, prize: usize) {
        let (Some(won), false) = (self.won.exact, known.night.house.best_only) else { return };
        if let (Place::All, Some(payments)) = (self.place, known.payments(prize)) {
            self.mean_winners = Some(Answer::exact(payments / won));
        }
        let Some(turns) = known.first_turns(prize) else { return };
        let if_won = |turn| if self.after < turn && turn <= self.by { turn as f64 } else { 0.0 };
        self.mean_turn = Some(Answer::exact(turns.mean_of(if_won) / won));
        // It counts the winners of all games, and not of the early or late ones alone.
        if won == 1.0
            && self.place == Place::FIRST
            && let Some(solution) = known.solution(prize)
        {
            let cards = Distribution::new(solution.all_winners().iter().copied());
            self.mean_winners = Some(Answer::exact(cards.mean()));
            self.shared = Some(Answer::exact(cards.mean_of(|cards| f64::from(cards > 1))));
        }
    }
}

impl Players {
    /// Group 0 is everybody, and then come the sizes of hand. `profit` is that of the house.
    fn new(samples: &[Sample], group: usize, profit: Option<Answer>) -> Self {
        let night = samples[0].night;
        let hands = if group == 0 { &night.hands[..] } else { &night.hands[group - 1..group] };
        let count: usize = hands.iter().map(|hands| hands.players).sum();
        let cards: usize = hands.iter().map(|hands| hands.players * hands.cards).sum();
        let stakes = (night.stake().unwrap_or(0) * cards as u64) as f64;

        // The players of one night share its draws, so each night is one sample of their share.
        let share = |what, least, most| {
            let span = |sample: &Sample| {
                Span::count(least, if sample.most_prizes() > 0 { most } else { 0 })
            };
            let players = Weighed::new(samples, what, group, span).mean(|players| players);
            players.answer(|players| (players / count as f64).min(1.0))
        };
        let mut sure_winners = 0;
        if night.offers.iter().any(Offer::goes_to_every_card) {
            sure_winners = count;
        } else if group == 0 && night.offers.iter().any(|offer| offer.is_certain) {
            sure_winners = 1;
        }
        let wins = share(Counted::WinningPlayers, sure_winners, count);
        let most_in_profit =
            if night.most_paid_in_all() > night.stake().unwrap_or(0) { count } else { 0 };
        let profits = share(Counted::PlayersInProfit, 0, most_in_profit);

        // Any random card is as good as another, so each bears the same part of the house's profit.
        let part = cards as f64 / night.holders.len() as f64;
        let mut gain = profit.map(|profit| profit.map(|profit| 0.0 - profit * part / count as f64));
        if gain.is_some() && group > 0 && night.cards().deck().is_some() {
            let span = |sample: &Sample| sample.span_of_cost(0..night.offers.len());
            let paid = Weighed::new(samples, Counted::Winnings, group, span).mean(|paid| paid);
            gain = Some(paid.number().map(|paid| (paid - stakes) / count as f64 / UNITS));
        }
        let hand = if let [hands] = hands { Some(hands.cards) } else { None };
        Self { count, hand, wins, profits: gain.and(Some(profits)), gain }
    }
}
