//! What a run or an exact solution shows, as data: numbers and verdicts, and no sentences.
//!
//! ```
//! use bingosim::{Control, Game, Kind, Summary, Ties, exact::Solution, summary::*};
//!
//! let exact = Solution::new(&Game::default(), Ties::Fair)?;
//! let summary = Summary::new(None, Some(&exact), &Questions::default(), &Control::default())?;
//! assert_eq!(summary.kinds[0].kind, Kind::Row);
//! assert_eq!(summary.differences[0].name(), "row-col");
//! assert_eq!(summary.differences[0].verdict, Verdict::EqualBySymmetry);
//! assert_eq!(summary.turns.median.value, 23.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod deck;
mod difference;
mod figure;
mod fit;
mod json;
mod prize;
mod questions;
mod shares;
pub(crate) mod table;
mod turns;
mod ways;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(crate) use self::{answers::is_thin, figure::chance, json::JSON_FORMAT};
pub use self::{
    answers::{ChanceBy, TooFewTrials, TurnForChance},
    deck::{CardName, CardShare, DeckSummary},
    difference::{Difference, Evidence, Verdict},
    figure::Figure,
    fit::{Agreement, Fit, Residual},
    json::{read_json, write_json},
    prize::{Mine, PrizeSharing},
    questions::{QuestionError, Questions},
    shares::{Group, GroupShare, KindShare, ShareOnTurn},
    table::{COLUMNS, write_csv},
    turns::GameLength,
    ways::{Outlook, Portion, WayShare},
};
use crate::{
    Game, Spec, Ties,
    control::Control,
    exact::Solution,
    record::{Record, RunPart, Shard},
    sim::STREAM_VERSION,
};

/// Why there is no summary.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The game.
    pub rules: Spec,
    /// The tie rule of the shares. Under [`Ties::All`] they overlap, and add up to more than 1.
    pub ties: Ties,
    /// The trials behind the figures, unless these are all exact.
    pub run: Option<Run>,
    /// Rows, columns, diagonals, and then the other kinds. Each drawing is a kind of its own.
    /// Where several ways are needed, a game is credited to the one that was finished last.
    pub kinds: Vec<KindShare>,
    /// Each way, in location order.
    pub ways: Vec<WayShare>,
    /// For each cell in reading order, the share of games in which it is part of the credited way.
    /// Each game counts once.
    #[serde(default)]
    pub cells: Vec<Figure>,
    /// The first kind against each other one, like with like.
    pub differences: Vec<Difference>,
    /// How long a game takes.
    pub turns: GameLength,
    /// How many cards win.
    pub prize: PrizeSharing,
    /// How the given cards compare, if there are several.
    pub deck: Option<DeckSummary>,
    /// The run against the exact solution, if there are both.
    pub fit: Option<Fit>,
}

/// What a summary is made from. There is a run with at least one trial, a solution, or both.
#[derive(Clone, Copy)]
struct Basis<'a> {
    game: &'a Game,
    ties: Ties,
    run: Option<&'a Record>,
    exact: Option<&'a Solution>,
    /// For each way, whether the rules let it win.
    outlooks: &'a [Outlook],
}

impl Summary {
    /// The summary of a run, of a solution or of both, with the answers to some questions.
    ///
    /// `control` watches any [rare-event estimates](crate::rare). If it stops them, the summary has
    /// the run's own counts in their place.
    pub fn new(
        run: Option<&Record>,
        exact: Option<&Solution>,
        questions: &Questions,
        control: &Control,
    ) -> Result<Self, SummaryError> {
        let played = run.map(|run| (run.game(), run.ties()));
        let solved = exact.map(|exact| (exact.game(), exact.ties()));
        if played.is_some() && solved.is_some() && played != solved {
            return Err(SummaryError::Mismatch);
        }
        let run = run.filter(|run| run.trials() > 0);
        let source = if run.is_some() { played } else { solved };
        let (game, ties) = source.ok_or(SummaryError::NoTrials)?;
        questions.check(game)?;
        let outlooks = game.ways().iter().map(|way| Outlook::of(way, game)).collect_vec();
        Ok(Basis { game, ties, run, exact, outlooks: &outlooks }.summary(questions, control))
    }

    /// The summary of a run alone.
    pub fn of_run(run: &Record) -> Result<Self, SummaryError> {
        Self::new(Some(run), None, &Questions::default(), &Control::default())
    }

    /// The kinds that the rules let win.
    pub fn contenders(&self) -> impl Iterator<Item = &KindShare> + Clone {
        self.kinds.iter().filter(|kind| kind.outlook != Outlook::Never)
    }

    /// The differences that are worth telling: each side has a way that can win without a tie.
    pub fn findings(&self) -> impl Iterator<Item = &Difference> {
        let can_win =
            |group: &Group| group.ways.iter().any(|&way| self.ways[way].outlook == Outlook::Open);
        self.differences.iter().filter(move |pair| can_win(&pair.first) && can_win(&pair.second))
    }

    /// Whether the tie rule matters. It does not if no two ways that can win share a number.
    pub fn can_tie(&self) -> bool {
        let is_free = |cell: usize| self.rules.free && cell == self.rules.size.cells() / 2;
        let ways = self.ways.iter().filter(|way| way.outlook != Outlook::Never);
        !ways.flat_map(|way| &way.cells).filter(|&&cell| !is_free(cell)).all_unique()
    }

    /// Whether a game may count for several ways, so that the shares are not those of games won.
    pub fn shares_overlap(&self) -> bool {
        self.ties == Ties::All && self.can_tie()
    }
}

impl Basis<'_> {
    fn summary(&self, questions: &Questions, control: &Control) -> Summary {
        let kinds = self.kinds();
        let mut turns = self.turns();
        self.answer_questions(&mut turns, questions, control);
        Summary {
            rules: self.game.spec(),
            ties: self.ties,
            run: self.run.map(Run::of),
            ways: self.ways(),
            differences: self.differences(&kinds),
            kinds,
            cells: self.cells(),
            prize: self.sharing(questions.mine, &turns.by),
            turns,
            deck: self.run.and_then(DeckSummary::of),
            fit: self.run.zip(self.exact).map(|(run, exact)| Fit::of(run, exact)),
        }
    }
}

/// The trials behind a summary, and what it takes to play them again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The trials played.
    pub trials: u64,
    /// The trials asked for, which are more if the run is unfinished.
    pub trials_asked: u64,
    /// Each seed, with the shortest run or shard of it that holds all that was played.
    pub parts: Vec<RunPart>,
    /// Which shard this is, if it is one.
    pub shard: Option<Shard>,
    /// Whether some trials of `parts` have not been played.
    pub has_gaps: bool,
    /// Whether some trials came from another version of the random stream.
    pub has_other_stream: bool,
}

impl Run {
    fn of(record: &Record) -> Self {
        let shortest = |asked: &RunPart| {
            let played = record.covered().iter().rfind(|played| played.seed == asked.seed)?;
            Some(RunPart {
                end: if record.shard().is_some() { asked.end } else { played.end },
                ..*asked
            })
        };
        let parts = record.asked().iter().filter_map(shortest).collect_vec();
        Self {
            trials: record.trials(),
            trials_asked: record.trials_asked(),
            has_gaps: parts.iter().map(|part| part.end - part.start).sum::<u64>() > record.trials(),
            parts,
            shard: record.shard(),
            has_other_stream: record.covered().iter().any(|part| part.stream != STREAM_VERSION),
        }
    }

    /// The seed, unless several are pooled.
    pub fn seed(&self) -> Option<u64> {
        self.parts.iter().exactly_one().ok().map(|part| part.seed)
    }
}
