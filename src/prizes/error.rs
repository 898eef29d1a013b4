//! Why prizes are refused.

use super::MAX_PRIZES;
use crate::{GameError, cards::ReadError};

/// A prize that cannot be read or won, or house rules that do not fit the prizes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum PrizeError {
    #[error(transparent)]
    Pattern(#[from] GameError),
    #[error("a prize needs a pattern, such as line or full-house")]
    NoPattern,
    #[error("{0:?} is not one of pays, by, place, need and name, which follow a prize's pattern")]
    UnknownWord(String),
    #[error("{0} is given twice")]
    RepeatedWord(String),
    #[error("{word} must be a whole number from 1{}, not {value:?}", if word == "place" { " or all" } else { "" })]
    BadCount { word: String, value: String },
    #[error("{0:?} is not a plain amount such as 1000 or 2.50, up to 1e10 and to four decimals")]
    BadAmount(String),
    #[error("{0:?} could mean thousands or thousandths; write it as in 1000, 1.5 or 1.1250")]
    AmbiguousAmount(String),
    #[error("the amount {0} is negative")]
    NegativeAmount(String),

    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("no row has the heading pattern, which a table of prizes needs")]
    NoHeadings,
    #[error("{0:?} has no heading above it; is there a comma inside a number or a pattern?")]
    NoHeading(String),
    #[error("{0} looks like one amount that its comma cut in two; write it as in 1000 or 2.50")]
    CutAmount(String),
    #[error("line {line}: {problem}")]
    OnLine { line: usize, problem: Box<Self> },

    #[error("there must be 1 to {MAX_PRIZES} prizes, not {0}")]
    PrizeCount(usize),
    #[error("two prizes are named {0:?}")]
    SameName(String),
    #[error("prize {name:?}: {problem}")]
    InPrize { name: String, problem: Box<Self> },
    #[error("by={by} is past the last turn, {balls}")]
    PastTheLastBall { by: usize, balls: usize },
    #[error("it can never be won by turn {by}, since it takes at least {first}")]
    TooEarly { by: usize, first: usize },
    #[error("place={place} can never be won, since it takes {place} cards and there are {cards}")]
    TooFewCards { place: usize, cards: usize },
    #[error("place={place} can never be won, since every card has finished by place {last}")]
    PastTheLastPlace { place: usize, last: usize },
    #[error("it can never be collected, since a card that wins it also wins the better {0:?}")]
    AlwaysOutdone(String),
    #[error("when only a card's best prize is paid, every prize must have place=all")]
    BestOnlyWithPlaces,
    #[error("a hand of {hand} does not divide the {cards} cards")]
    UnevenHands { hand: usize, cards: usize },
    #[error("the stake must be above 0")]
    NoStake,
    #[error("one game could pay or take over 1e15, which is the limit")]
    TooMuchMoney,
}

impl PrizeError {
    pub(super) fn in_prize(self, name: &str) -> Self {
        Self::InPrize { name: name.into(), problem: Box::new(self) }
    }
}
