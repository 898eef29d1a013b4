//! Why rules or cards are refused.

use super::{MAX_BALLS, MAX_CARDS, MAX_WAYS, Pattern, Preset, Size};

/// Rules that make no sense or pass a limit. Messages spell the setting at fault as
/// [`Rules::options`](super::Rules::options) does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum GameError {
    #[error("expected a size such as 5 or 3x4, with 1 to 64 cells")]
    BadSize,
    #[error("a drawing is rows of X and . of one length, joined by /, with at least one X")]
    BadDrawing,
    #[error("--game {0} has its own size")]
    FixedSize(Preset),
    #[error(
        "--game 90-ball has a fixed ticket, which wins by rows, corners, the full house or a 3x5 \
         drawing, not {0}"
    )]
    FixedTicket(String),
    #[error("--balls {0} is too many: the limit is {MAX_BALLS}")]
    TooManyBalls(usize),
    #[error("--balls {balls} is too few for a card with {numbers} numbers")]
    TooFewBalls { balls: usize, numbers: usize },
    #[error("--free needs a centre cell, and a {0} card has an even side")]
    NoCentre(Size),
    #[error(
        "--ranges shares the balls equally among the columns, but {balls} balls do not divide by \
         {cols}"
    )]
    UnevenRanges { balls: usize, cols: usize },
    #[error("--pattern {pattern} needs {needs}; this card is {size}")]
    PatternDoesNotFit { pattern: Pattern, size: Size, needs: &'static str },
    #[error("--pattern gives {0} ways to win: the limit is {MAX_WAYS}")]
    TooManyWays(usize),
    #[error("--need {need} must be from 1 to {ways}, the number of ways to win on this card")]
    BadNeed { need: usize, ways: usize },
    #[error("the free cell alone wins this pattern, before the first ball")]
    WonAtOnce,
    #[error("a game has 1 to {MAX_CARDS} cards (--cards, --strips or --deck), not {0}")]
    BadCardCount(usize),
    #[error("--deck gives the cards, so it cannot be used with --cards")]
    DeckAndCards,
    #[error("card {card}: {fault}")]
    BadCard { card: usize, fault: CardFault },
    #[error(
        "there is no pattern {name:?}{} The names are {}, two-lines, three-lines, \
         ambo, terna, quaterna, cinquina and early-five; a drawing is like X.X/.X./X.X",
        nearest.as_ref().map_or(".".into(), |nearest| format!("; did you mean {nearest}?")),
        Pattern::names()
    )]
    UnknownName { name: String, nearest: Option<String> },
    #[error(
        "{0:?} cannot name a pattern: use up to 30 letters, digits, - and _, start with a letter, \
         and avoid row, col, diagonal, custom and free-"
    )]
    BadName(String),
    #[error("anywhere: takes a drawing, such as anywhere:XX/XX")]
    AnywhereNotDrawn,
    #[error("{0} sets --need, so it takes no other pattern and no other --need")]
    SeveralLines(String),
    #[error("--pattern {0} gives over {MAX_WAYS} ways to win, which is the limit")]
    TooManyPlacings(String),
    #[error("--pattern {0} needs a different way of each part, and this card has too few")]
    TooFewToJoin(String),
    #[error("two ways would both be called {0}; choose another name")]
    SameLocation(String),
    #[error(
        "--strips gives the tickets of --game 90-ball, so it takes no other game, no --cards and no --deck"
    )]
    NotForStrips,
    #[error("{0} says twice how many numbers win; give one K-of: or one-away:")]
    HowManyTwice(String),
    #[error("{0} can never be won: no way of that pattern has so many numbers")]
    TooFewNumbers(String),
    #[error("{0} is won before the first ball")]
    NothingToWaitFor(String),
    #[error("--called needs --deck, since it matters which numbers are on the cards")]
    CalledWithoutDeck,
    #[error("--called: {0} is called twice, or is no ball of this game")]
    BadCall(u16),
    #[error("--called: card {0} has won already")]
    WonAlready(usize),
    #[error("--deck-cards {place} is not in the deck, which has {cards} cards")]
    NoSuchCard { place: usize, cards: usize },
}

/// How a given card breaks the rules of its game. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum CardFault {
    #[error("expected {expected} cells, found {found}")]
    WrongLength { expected: usize, found: usize },
    #[error("{number} is on the card twice")]
    Repeated { row: usize, number: u32 },
    #[error("expected a number from 1 to {balls}, found {number}")]
    OutOfPool { row: usize, number: u32, balls: usize },
    #[error("expected {low} to {high} in column {col}, found {number}")]
    OutOfColumn { row: usize, col: usize, number: u32, low: usize, high: usize, optional: bool },
    #[error("expected a free centre, found {number}")]
    CentreNotFree { row: usize, number: u32 },
    #[error("expected a number in row {row}, column {col}")]
    Blank { row: usize, col: usize, centre: bool },
    #[error("expected 5 numbers in row {row} of the ticket, found {found}")]
    TicketRow { row: usize, found: usize },
}

impl CardFault {
    /// The cell of `card` that is at fault, or the first of those that are.
    pub(crate) fn cell(&self, card: &[u32], cols: usize) -> usize {
        match *self {
            Self::Repeated { row, number }
            | Self::OutOfPool { row, number, .. }
            | Self::CentreNotFree { row, number } => {
                card[..row * cols].iter().rposition(|&held| held == number).unwrap_or(0)
            }
            Self::OutOfColumn { row, col, .. } | Self::Blank { row, col, .. } => {
                (row - 1) * cols + col - 1
            }
            Self::TicketRow { row, .. } => (row - 1) * cols,
            Self::WrongLength { .. } => 0,
        }
    }
}
