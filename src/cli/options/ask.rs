//! The options that put questions to a result, and ask for its summary as a file.

use std::{
    ffi::OsString,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use bingosim::{Game, Summary, exact::Solution, record::Record, summary::Questions};
use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
};

use super::numbers;
use crate::cli::{
    failure::{Failure, Result},
    files::{Form, Output, SummaryFiles},
    summary::Study,
};

#[derive(Args)]
#[command(next_help_heading = "Questions")]
pub struct Ask {
    /// The chance of a bingo within this many balls, or for each of a range such as 48..60
    #[arg(long, value_name = "TURN", value_parser = numbers::turns)]
    by: Option<RangeInclusive<usize>>,
    /// The first turn by which this chance of a bingo is reached, such as 10% or 0.1
    #[arg(long, value_name = "P", value_parser = numbers::chance, allow_hyphen_values = true)]
    chance: Option<f64>,
    /// The chances of a player who holds M of the cards
    #[arg(long, value_name = "M", value_parser = numbers::up_to::<{ Game::MAX_CARDS }>)]
    mine: Option<usize>,
    /// Write the summary to X.csv, X.json, X.html or X.svg, or as CSV to standard output for -.
    /// It may be repeated
    #[arg(long, value_name = "PATH", value_parser = PathBufValueParser::new().try_map(with_form))]
    summary: Vec<(PathBuf, Form)>,
}

fn with_form(path: PathBuf) -> std::result::Result<(PathBuf, Form), String> {
    Form::of(&path).map(|form| (path, form)).ok_or_else(|| format!("it {}", Form::EXPECTED))
}

impl Ask {
    pub fn questions(&self) -> Questions {
        let questions = self.by.clone().into_iter().fold(Questions::default(), Questions::by);
        let questions = self.chance.into_iter().fold(questions, Questions::chance);
        self.mine.into_iter().fold(questions, Questions::mine)
    }

    pub fn check(&self, game: &Game) -> Result {
        self.questions().check(game).map_err(Failure::usage)
    }

    pub fn answer(&self, run: Option<&Record>, exact: Option<&Solution>) -> Result<Summary> {
        Summary::new(run, exact, &self.questions()).map_err(Failure::usage)
    }

    /// The options that no summary of a study had enough balls or cards to answer.
    pub fn unanswered(&self, study: &Study) -> impl Iterator<Item = &'static str> {
        let by = self.by.is_some() && study.summaries().all(|s| s.turns.by.is_empty());
        let mine = self.mine.is_some() && study.summaries().all(|s| s.prize.mine.is_none());
        [by.then_some("--by"), mine.then_some("--mine")].into_iter().flatten()
    }

    /// Checks that the summaries can be written, beside a command's inputs and other outputs.
    pub fn claim(
        &self,
        inputs: &[&Path],
        others: Vec<Output>,
        force: bool,
    ) -> Result<SummaryFiles> {
        let mut files = SummaryFiles::new(inputs, others);
        self.summary.iter().try_for_each(|(path, form)| files.add(path, *form, force))?;
        Ok(files)
    }

    /// The words that ask the same questions again.
    pub fn words(&self) -> Vec<OsString> {
        let turns = |by: &RangeInclusive<usize>| match (by.start(), by.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        };
        let options = [
            self.by.as_ref().map(|by| ["--by".into(), turns(by)]),
            self.chance.map(|chance| ["--chance".into(), chance.to_string()]),
            self.mine.map(|mine| ["--mine".into(), mine.to_string()]),
        ];
        options.into_iter().flatten().flatten().map(OsString::from).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.summary.iter().map(|(path, _)| path.as_path())
    }
}
