//! What the games of an evening show, as data.

use serde::Serialize;

use super::{
    Evening, House, Money, Payout, Place, Tally,
    tally::Histogram,
    truth::{PayTableTruth, Truth},
};
use crate::{Spec, sim::Control, summary::Figure};

/// The figures of an [`Evening`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PrizeSummary {
    /// The cards and balls. Its pattern and need are those of the first prize.
    pub rules: Spec,
    /// How cards are sold and prizes are paid.
    pub house: House,
    /// The games played.
    pub trials: u64,
    /// The games asked for, which are more if play was stopped.
    pub trials_asked: u64,
    /// The seed that gives these games.
    pub seed: u64,
    /// Each prize, in the order given.
    pub prizes: Vec<PrizeFigures>,
    /// All that a game pays, unless no prize is money.
    pub payout: Option<Payout>,
    /// How the players fare.
    pub players: Players,
}

/// One prize. Its turn, winners and sharing are of the games in which it was won, if any was.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PrizeFigures {
    /// What it is called.
    pub name: String,
    /// Its pattern as it was written, with the words that say who wins.
    pub description: String,
    /// The game that a card must win for it.
    pub rules: Spec,
    /// The money for it.
    pub pays: Money,
    /// The last turn on which it can be won.
    pub by: usize,
    /// Which of the cards that finish get it.
    pub place: Place,
    /// The played games in which it was won.
    pub games_won: u64,
    /// Whether `won` and `cost` come from [`rare`](crate::rare), and not from the played games.
    pub has_rare_chance: bool,
    /// The chance that it is won.
    pub won: Figure,
    /// The mean that is paid for it in a game.
    pub cost: Figure,
    /// The turn on which it is first won.
    pub mean_turn: Option<Figure>,
    /// How many cards win it.
    pub mean_winners: Option<Figure>,
    /// The chance that they are several.
    pub shared: Option<Figure>,
}

/// How the players fare in one game. These figures rest on the played games alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Players {
    /// How many there are.
    pub count: usize,
    /// The chance that a player picked at random wins any prize.
    pub wins: Figure,
    /// The chance that such a player is paid more than the hand cost, if there is a stake.
    pub profits: Option<Figure>,
    /// The chance that some player wins two or more of the prizes.
    pub repeat_winner: Figure,
}

impl PrizeSummary {
    /// The summary of what `evening` played, unless that was no game at all. It has the exact
    /// values that are cheap to find, or none if `control` stops the search for them.
    pub fn new(evening: &Evening, tally: &Tally, control: &Control) -> Option<Self> {
        if tally.trials == 0 || tally.prizes.len() != evening.offers.len() {
            return None;
        }
        let truth = Truth::of(evening, control);
        let has_money = evening.offers.iter().any(|offer| offer.pays.0 > 0);
        let prize = |index| PrizeFigures::new(evening, tally, &truth, index);
        Some(Self {
            rules: evening.game().spec(),
            house: evening.house,
            trials: tally.trials,
            trials_asked: tally.trials_asked,
            seed: tally.seed,
            prizes: (0..evening.offers.len()).map(prize).collect(),
            payout: (has_money || evening.house.stake.is_some())
                .then(|| Payout::new(evening, tally, &truth)),
            players: Players::new(evening, tally, truth.table.as_ref()),
        })
    }
}

impl PrizeFigures {
    fn new(evening: &Evening, tally: &Tally, truth: &Truth, index: usize) -> Self {
        let (offer, seen, truth) =
            (&evening.offers[index], &tally.prizes[index], truth.prizes[index]);
        let (game, games_won) = (&evening.games[offer.game], seen.winners.games_from(1));
        let (cards, pays) = (game.cards(), offer.pays.amount());
        let is_paid_to_each = offer.place == Place::All && cards > 1;

        let counted = Figure::share(games_won, tally.trials);
        let is_certain = evening.is_certain(offer);
        let won =
            if is_certain { Figure::certain(1.0) } else { seen.rare_chance.unwrap_or(counted) };
        let times_paid = match (is_paid_to_each, is_certain) {
            (false, _) => won,
            (true, true) => Figure::certain(cards as f64),
            (true, false) => seen.winners.mean_from(0).map(|mean| mean.max(0.0)),
        };
        let cost = if pays == 0.0 { Figure::certain(0.0) } else { times_paid.map(|it| it * pays) };

        // A strip has each ball once, so one ball cannot finish two of its tickets.
        let is_never_shared = cards == 1 || game.strips() == Some(1) && !is_paid_to_each;
        let (mean_winners, shared) = if is_never_shared {
            (Figure::certain(1.0), Figure::certain(0.0))
        } else if is_paid_to_each && is_certain {
            (times_paid, Figure::certain(1.0))
        } else {
            (seen.winners.mean_from(1), Figure::share(seen.winners.games_from(2), games_won.max(1)))
        };
        let if_won = |figure, exact| (games_won > 0).then(|| beside(figure, exact));
        Self {
            name: offer.name.clone(),
            description: offer.description.clone(),
            rules: game.spec(),
            pays: offer.pays,
            by: offer.by,
            place: offer.place,
            games_won,
            has_rare_chance: seen.rare_chance.is_some(),
            won: beside(won, truth.won),
            cost: beside(cost, truth.cost),
            mean_turn: if_won(seen.turns.mean_from(0), truth.mean_turn),
            mean_winners: if_won(mean_winners, truth.mean_winners),
            shared: if_won(shared, truth.shared),
        }
    }
}

impl Players {
    fn new(evening: &Evening, tally: &Tally, truth: Option<&PayTableTruth>) -> Self {
        let count = evening.players();
        // The players of one game share its draw, so each game is one sample of their share.
        let share = |players: &Histogram| match count {
            1 => Figure::share(players.games_from(1), tally.trials),
            _ => players.mean_from(0).map(|mean| (mean / count as f64).clamp(0.0, 1.0)),
        };
        let profits = beside(share(&tally.players_in_profit), truth.map(|it| it.player_profits));
        let repeat_winner = match evening.has_one_prize_each() {
            true => Figure::certain(0.0),
            false => Figure::share(tally.repeat_winners, tally.trials),
        };
        Self {
            count,
            wins: beside(share(&tally.winning_players), truth.map(|it| it.player_wins)),
            profits: evening.house.stake.map(|_| profits),
            repeat_winner: beside(repeat_winner, truth.map(|it| it.repeat_winner)),
        }
    }
}

/// A figure with its exact value, unless it is exact already.
fn beside(figure: Figure, exact: Option<f64>) -> Figure {
    Figure { exact: figure.exact.or(exact), ..figure }
}
