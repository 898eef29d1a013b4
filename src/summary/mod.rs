//! What a run or an exact solution shows, as data: numbers and verdicts, and no sentences.
//!
//! ```
//! use bingosim::{Game, Kind, Summary, Ties, exact::Solution, summary::Verdict};
//!
//! let summary = Summary::of_solution(&Solution::new(&Game::default(), Ties::Fair)?);
//! assert_eq!(summary.kinds[0].kind, Kind::Row);
//! assert_eq!(summary.differences[0].name(), "row-col");
//! assert_eq!(summary.differences[0].verdict, Verdict::EqualBySymmetry);
//! assert_eq!(summary.turns.median.value, 23.0);
//! # Ok::<(), bingosim::exact::ExactError>(())
//! ```

mod deck;
mod difference;
mod figure;
mod fit;
mod json;
mod prize;
mod questions;
mod run;
mod shares;
pub(crate) mod table;
mod turns;

use serde::Serialize;

pub use self::{
    deck::{CardName, CardShare, DeckSummary},
    difference::{Difference, Evidence, Verdict},
    figure::Figure,
    fit::{Agreement, Fit, Residual},
    json::write_json,
    prize::{Mine, Prize},
    questions::{QuestionError, Questions},
    run::Run,
    shares::{Group, GroupShare, KindShare, WayShare},
    table::write_csv,
    turns::{ChanceBy, TurnForChance, Turns},
};
use crate::{Game, Spec, Ties, exact::Solution, record::Record};

/// Why there is no summary.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum SummaryError {
    #[error("the run has no trials yet")]
    NoTrials,
    #[error("the run and the solution differ in their rules or their tie rule")]
    Mismatch,
    #[error(transparent)]
    Question(#[from] QuestionError),
}

/// The findings of a run, of an exact solution, or of both.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game.
    pub rules: Spec,
    /// The tie rule of the shares. Under [`Ties::All`] they overlap, and add up to more than 1.
    pub ties: Ties,
    /// The trials behind the figures, unless these are all exact.
    pub run: Option<Run>,
    /// Rows, columns, diagonals, and then the other kinds. Each drawing is a kind of its own.
    pub kinds: Vec<KindShare>,
    /// Each way, in location order.
    pub ways: Vec<WayShare>,
    /// The first kind against each other one, like with like.
    pub differences: Vec<Difference>,
    /// How long a game takes.
    pub turns: Turns,
    /// How many cards win.
    pub prize: Prize,
    /// How the given cards compare, if there are several.
    pub deck: Option<DeckSummary>,
    /// The run against the exact solution, if there are both.
    pub fit: Option<Fit>,
}

/// What a summary is made from. There is a run with at least one trial, a solution, or both.
#[derive(Clone, Copy)]
struct Sources<'a> {
    game: &'a Game,
    ties: Ties,
    run: Option<&'a Record>,
    exact: Option<&'a Solution>,
}

impl Summary {
    /// The summary of a run, of a solution or of both, with the answers to some questions.
    pub fn new(
        run: Option<&Record>,
        exact: Option<&Solution>,
        questions: &Questions,
    ) -> Result<Self, SummaryError> {
        let (played, solved) = (
            run.map(|run| (run.game(), run.ties())),
            exact.map(|exact| (exact.game(), exact.ties())),
        );
        if played.zip(solved).is_some_and(|(played, solved)| played != solved) {
            return Err(SummaryError::Mismatch);
        }
        let run = run.filter(|run| run.trials() > 0);
        let (game, ties) = solved.or(run.and(played)).ok_or(SummaryError::NoTrials)?;
        questions.check(game)?;
        Ok(Sources { game, ties, run, exact }.summary(questions))
    }

    /// The summary of a run alone.
    pub fn of_run(run: &Record) -> Result<Self, SummaryError> {
        Self::new(Some(run), None, &Questions::default())
    }

    /// The summary of an exact solution.
    pub fn of_solution(exact: &Solution) -> Self {
        Sources { game: exact.game(), ties: exact.ties(), run: None, exact: Some(exact) }
            .summary(&Questions::default())
    }
}

impl Sources<'_> {
    fn summary(&self, questions: &Questions) -> Summary {
        let kinds = self.kinds();
        Summary {
            rules: self.game.spec(),
            ties: self.ties,
            run: self.run.map(Run::of),
            ways: self.ways(),
            differences: self.differences(&kinds),
            kinds,
            turns: self.turns(questions),
            prize: self.prize(questions.mine),
            deck: self.run.and_then(DeckSummary::of),
            fit: self.run.zip(self.exact).map(|(run, exact)| Fit::of(run, exact)),
        }
    }
}
