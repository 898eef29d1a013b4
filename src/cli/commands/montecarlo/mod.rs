//! `bingosim montecarlo`

mod record;

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use bingosim::{
    Summary,
    record::Record,
    sim::{SimdLevel, Simulator},
};
use clap::{Args, builder::PossibleValuesParser};

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{Content, default_path},
    format, invocation,
    job::Job,
    options::{Ask, GameOptions, OutputOptions, TieOption, TrialOptions, numbers},
    report::Study,
    signals,
};

/// Where a run goes if `--out` is not given.
const FOLDER: &str = "results";

const EXAMPLES: &str = "\
The same rules, seed and trials give the same counts on any CPU, with any --threads, --simd or
--shard split, and after --resume.

Examples:
  bingosim montecarlo --trials 1e8
  bingosim montecarlo --game 75-ball --cards 100 --precision 0.001 --out hall.csv
  bingosim montecarlo --deck cards.csv --seed 7 --summary cards.html
  bingosim montecarlo --strips 100 --pattern full-house --mine 6
  bingosim montecarlo --deck cards.csv --called calls.txt
  bingosim montecarlo --out hall.csv --resume --trials 1e7";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct MontecarloCommand {
    #[command(flatten)]
    trials: TrialOptions,
    #[command(flatten)]
    ties: TieOption,
    /// The CSV file, with the record beside it; - for standard output [default: under results/]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The vector instructions to use
    #[arg(long, value_name = "LEVEL", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = simd_levels())]
    simd: String,
    /// Also write every game to this CSV file, which is slower
    #[arg(long, value_name = "PATH", conflicts_with = "resume")]
    trace: Option<PathBuf>,
    /// Play only part I of N, counting from 0; --trials is the total
    #[arg(long, value_name = "I/N", value_parser = numbers::shard)]
    shard: Option<(u64, u64)>,
    /// Continue or extend the run at --out, or start it if there is none
    #[arg(long)]
    resume: bool,
    /// Check the options and files, describe the run, and play nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ask: Ask,
}

fn simd_levels() -> PossibleValuesParser {
    let levels = SimdLevel::available().into_iter().map(<&str>::from);
    PossibleValuesParser::new(["auto"].into_iter().chain(levels))
}

impl MontecarloCommand {
    pub fn run(self) -> Result {
        let simd = self.simd.parse().unwrap_or_else(|_| SimdLevel::best());
        let simulator = self.trials.simulator(simd)?;
        match &self.out {
            Some(path) if self.resume => self.run_at(path, None, &simulator),
            Some(path) => self.run_at(path, Some(self.new_record()?), &simulator),
            None => self.run_in_default_folder(&simulator),
        }
    }

    fn run_in_default_folder(&self, simulator: &Simulator) -> Result {
        if self.resume && self.trials.seed.is_none() {
            return Err(Failure::usage("--resume needs --out, to know which run to continue"));
        }
        let record = self.new_record()?;
        let path = default_path(Path::new(FOLDER), &record)?;
        let is_new = match fs::create_dir(FOLDER) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => false,
            made => made.map(|()| true).map_err(|error| Failure::writing(FOLDER, &error))?,
        };
        let outcome = self.run_at(&path, Some(record), simulator);
        // A dry run needs the folder for its locks, but must leave nothing behind.
        if is_new && self.dry_run {
            _ = fs::remove_dir(FOLDER);
        }
        outcome
    }

    /// Plays the run whose CSV is `path`. `new` is the run that the options give. With `--resume
    /// --out` there is none yet, since the saved run fills in the options that are left out.
    fn run_at(&self, path: &Path, new: Option<Record>, simulator: &Simulator) -> Result {
        let mut outputs = self.output.plan(&self.game.inputs())?;
        let files = if self.out.is_some() {
            outputs.claim_run(path)?
        } else {
            outputs.claim_unnamed_run(path)?
        };
        let trace =
            self.trace.as_deref().map(|path| outputs.csv(path, Content::Trace)).transpose()?;
        let summaries = self.ask.summary.claim(&mut outputs)?;
        let mut record = self.record_to_play(path, &files, new)?;
        if self.dry_run {
            let described = console::show(&record::describe(&record), "", false);
            return described.map_err(|error| Failure::writing("standard output", &error));
        }

        let control = &signals::catch()?;
        let quiet = self.output.quiet;
        let trials_before = record.trials();
        let time_before = record.time_spent();
        let job = Job { simulator, control, files: Some(&files), trace: trace.as_ref(), quiet };
        let outcome = job.run(&mut record)?;
        let trials = record.trials() - trials_before;
        let time = record.time_spent() - time_before;

        let kept_at = if files.is_stream() { None } else { Some(path) };
        let receipt = outcome.receipt + "\n";
        if record.trials() == 0 {
            return Err(self.stopped(&record, kept_at, "summary"));
        }

        let summary = match quiet && summaries.files.is_empty() {
            // Nobody would see the answers, so only the warnings need a summary.
            true => Summary::of_run(&record).map_err(Failure::usage)?,
            false => simulator.install(|| {
                self.ask.answer(Some(&record), outcome.exact.as_ref(), control, quiet)
            })?,
        };
        if control.is_stopped() && !outcome.was_cut_short {
            _ = outputs.show("", &receipt);
            return Err(self.stopped(&record, kept_at, "summary"));
        }
        let study = Study::of_one(summary);
        let receipt = format!("{}\n{receipt}", pace(simulator, trials, time));
        let mut shown = outputs.present(&study, &study.report(), &summaries, &receipt);
        if quiet && self.out.is_none() {
            shown = shown.and_then(|()| outputs.show_anyway(&path.to_string_lossy(), ""));
        }
        if outcome.was_cut_short {
            // Even if showing failed, as when the Ctrl-C also ended a pager, say how to go on.
            _ = shown.map_err(Failure::report);
            return Err(self.stopped(&record, kept_at, "exact column"));
        }
        shown
    }

    /// Says how far the run came and how to go on. `unready` names what was still being made, in
    /// case all the trials were played.
    fn stopped(&self, record: &Record, path: Option<&Path>, unready: &str) -> Failure {
        let played = format::count(record.trials());
        let asked = format::count(record.trials_asked());
        let account = match record.is_finished() {
            true => format!("Stopped after all {played} trials, before the {unready} was ready."),
            false => format!("Stopped after {played} of {asked} trials."),
        };
        match path {
            Some(path) if record.trials() > 0 => {
                let advice = format!("To continue:\n  {}", command_to_continue(path));
                super::stopped(&account, true, &advice)
            }
            _ => super::stopped(&account, false, "There is no record to continue from."),
        }
    }
}

fn command_to_continue(path: &Path) -> String {
    let program = std::env::args_os().next().unwrap_or_else(|| "bingosim".into());
    let mut words = vec![program, "montecarlo".into(), "--resume".into()];
    words.extend(invocation::spelt("out", Some(path.as_os_str())));
    words.extend(invocation::words_of(&["threads", "by", "chance", "mine", "summary"]));
    format::command(words)
}

fn pace(simulator: &Simulator, trials: u64, time: Duration) -> String {
    if trials == 0 {
        return "No further trials were played".into();
    }
    let rate = format::rate(trials as f64 / time.as_secs_f64().max(1e-9));
    let threads = format::counted(simulator.threads(), "thread");
    let simd = simulator.simd();
    format!("Played in {} at {rate} trials/s on {threads} with {simd}", format::duration(time))
}
