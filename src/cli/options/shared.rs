//! Small groups of options. A command whose help must differ changes it with `mut_arg`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
};

use bingosim::{
    Ties,
    sim::{SimdLevel, Simulator, SimulatorError},
};
use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
};

use super::{numbers, one_of};
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{FileFormat, Outputs, SummaryFiles},
};

/// The games that are played unless the options say otherwise.
pub const DEFAULT_TRIALS: u64 = 1_000_000;
/// More threads than this for each core only get in each other's way.
const THREADS_PER_CORE: usize = 4;

#[derive(Args)]
pub struct TrialOptions {
    /// The number of games, such as 1e8 or 100M [default: 1e6]
    #[arg(long, value_name = "N", value_parser = numbers::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// Play enough games to know every share of them to within E, with 95% confidence
    #[arg(long, value_name = "E", conflicts_with = "trials")]
    #[arg(value_parser = numbers::trials_for_precision, allow_hyphen_values = true)]
    precision: Option<u64>,
    /// Fixes the games played [default: random, and printed]
    #[arg(long, value_name = "S", value_parser = numbers::seed)]
    pub seed: Option<u64>,
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", value_parser = numbers::up_to::<4096>)]
    pub threads: Option<usize>,
}

impl TrialOptions {
    /// The number that `--trials` or `--precision` asks for.
    pub fn count(&self) -> Option<u64> {
        self.trials.or(self.precision)
    }

    pub fn simulator(&self, simd: SimdLevel) -> Result<Simulator> {
        let most = THREADS_PER_CORE * thread::available_parallelism().map_or(1, usize::from);
        if let Some(threads) = self.threads.filter(|&threads| threads > most) {
            console::warn(format!("--threads {threads} would swamp this machine; using {most}"));
        }
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.min(most)));
        Simulator::with(threads, simd).map_err(|error| match error {
            SimulatorError::Threads(_) => Failure::usage(format!("{error}; lower --threads")),
            _ => Failure::usage(error),
        })
    }
}

#[derive(Args)]
pub struct TieOption {
    /// How to credit a ball that finishes several ways on the winning card [default: fair]
    #[arg(id = "ties", long, value_name = "RULE", ignore_case = true)]
    #[arg(value_parser = one_of::<Ties>())]
    pub rule: Option<Ties>,
}

#[derive(Args)]
pub struct OutputOptions {
    /// Replace any file but an input
    ///
    /// Without this, only bingosim's own output of the same kind is
    /// replaced, and never dealt cards or a run that is unfinished or took over a minute
    #[arg(long)]
    pub force: bool,
    /// Print only warnings, errors, and anything that was chosen for you, such as a seed
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputOptions {
    /// Starts the plan of a command that reads these files.
    pub fn plan(&self, inputs: &[&Path]) -> Result<Outputs> {
        Outputs::new(inputs, self.force, self.quiet)
    }
}

#[derive(Args)]
pub struct SummaryOption {
    /// Write the summary to X.csv, X.json, X.html or X.svg
    ///
    /// With -, it goes to standard output as CSV. It may be repeated
    #[arg(id = "summary", long, value_name = "PATH")]
    #[arg(value_parser = PathBufValueParser::new().try_map(with_format))]
    pub files: Vec<(PathBuf, FileFormat)>,
}

fn with_format(path: PathBuf) -> std::result::Result<(PathBuf, FileFormat), String> {
    FileFormat::of(&path)
        .map(|format| (path, format))
        .ok_or_else(|| format!("it {}", FileFormat::EXPECTED))
}

impl SummaryOption {
    pub fn claim(&self, outputs: &mut Outputs) -> Result<SummaryFiles> {
        let mut summaries = SummaryFiles::default();
        for (path, format) in &self.files {
            summaries.claim(path, *format, outputs)?;
        }
        Ok(summaries)
    }
}
