//! Why prizes are refused.

use super::{MAX_PRIZES, Money, prize::HEADINGS};
use crate::{GameError, cards::ReadError};

/// A prize that cannot be read or won, or house rules that do not fit the prizes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum PrizeError {
    #[error(transparent)]
    Pattern(#[from] GameError),
    #[error("a prize needs a pattern, such as line or full-house")]
    NoPattern,
    #[error("{0:?} is not one of the words that follow a prize's pattern: {words}", words = HEADINGS[1..].join(", "))]
    UnknownWord(String),
    #[error("{0} is given twice")]
    RepeatedWord(String),
    #[error("{word} must be a whole number from {least}{}, not {value:?}", if word == "place" { " or all" } else { "" })]
    BadCount { word: String, least: usize, value: String },
    #[error("{0:?} is not a plain amount such as 1000 or 2.50, up to 1e10 and to four decimals")]
    BadAmount(String),
    #[error("{0:?} could mean thousands or thousandths; write it as in 1000, 1.5 or 1.1250")]
    AmbiguousAmount(String),
    #[error("the amount {0} is negative")]
    NegativeAmount(String),
    #[error("{0:?} is not a share of the takings, from 0% to 100% and to four decimals")]
    BadShare(String),

    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("no row has the heading pattern, which a table of prizes needs")]
    NoHeadings,
    #[error(
        "{0:?} may be part of a prize above the headings; move the row below them, or delete it"
    )]
    AboveHeadings(String),
    #[error(
        "the heading {found:?} looks like a slip for {meant}; write {meant}, or rename the column"
    )]
    SlipInHeading { found: String, meant: &'static str },
    #[error(
        "the column {0:?} holds numbers, and none is headed pays; if they are the prize money, head \
         it pays, and else add an empty column pays"
    )]
    AmountsWithoutPays(String),
    #[error("{0:?} has no heading above it; is there a comma inside a number or a pattern?")]
    NoHeading(String),
    #[error(
        "{amount} looks like one amount that its comma cut in two; write it as in 1000 or \
         2.50, or write {whole}.00 if these are two cells"
    )]
    CutAmount { amount: String, whole: String },
    #[error("line {line}: {problem}")]
    OnLine { line: usize, problem: Box<Self> },

    #[error("there must be 1 to {MAX_PRIZES} prizes, not {0}")]
    PrizeCount(usize),
    #[error("two prizes are named {0:?}")]
    SameName(String),
    #[error("prize {name:?}: {problem}")]
    InPrize { name: String, problem: Box<Self> },
    #[error("it names no game, though other prizes do; give every prize its game, on its own row")]
    NoGame,
    #[error("the games {0:?} and {1:?} differ only in spelling; write them alike, or rename one")]
    SimilarGames(String, String),
    #[error("by={by} is past the last turn, {balls}")]
    PastTheLastBall { by: usize, balls: usize },
    #[error("it can never be won by turn {by}, since it takes at least {first}")]
    TooEarly { by: usize, first: usize },
    #[error("it can never be won after turn {after}, since its last chance is turn {last}")]
    TooLate { after: usize, last: usize },
    #[error("place={place} can never be won, since it takes {place} cards and there are {cards}")]
    TooFewCards { place: usize, cards: usize },
    #[error("place={place} can never be won, since every card has finished by place {last}")]
    PastTheLastPlace { place: usize, last: usize },
    #[error("it can never be collected, since a card that wins it also wins the better {0:?}")]
    AlwaysOutdone(String),
    #[error("after= is only for a first place")]
    AfterWithoutFirstPlace,
    #[error("grows= and eases= are only for a first place with by=")]
    NotAJackpot,
    #[error("when only a card's best prize is paid, every prize must have place=all")]
    BestOnlyWithPlaces,
    #[error("it pays a share of the takings, so its game needs a stake: give --stake or stake=")]
    ShareWithoutStake,
    #[error("its game has two stakes, {0} and {1}")]
    TwoStakes(Money, Money),
    #[error("its game has no stake, though others have; give --stake, or stake=0 for a free game")]
    MissingStake,
    #[error("the stake must be above 0 in some game")]
    NoTakings,
    #[error("--hand: a hand of {hand} does not divide the {cards} cards")]
    UnevenHands { hand: usize, cards: usize },
    #[error("--players: the players hold {held} cards, but there are {cards}")]
    HandsDoNotAddUp { held: usize, cards: usize },
    #[error("prizes are played from the first call of each game")]
    InProgress,
    #[error("one night could pay or take over 1e15, which is the limit")]
    TooMuchMoney,
}

impl PrizeError {
    pub(super) fn in_prize(self, name: &str) -> Self {
        Self::InPrize { name: name.into(), problem: Box::new(self) }
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self::OnLine { line, problem: Box::new(self) }
    }
}
