//! `bingosim montecarlo`

mod record;

use std::{
    ffi::OsString,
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
    files::default_name,
    format,
    job::Job,
    options::{Ask, GameOptions, OutputOptions, TieOption, TrialOptions, numbers, words_for},
    signals,
    summary::Study,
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
  bingosim montecarlo --game 90-ball --strips 100 --pattern full-house --mine 6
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
        let path = Path::new(FOLDER).join(default_name(&record) + ".csv");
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
        let mut outputs = self.output.plan(&self.game.deck.inputs())?;
        let results = outputs.run(path)?;
        let trace = self.trace.as_deref().map(|path| outputs.csv("--trace", path)).transpose()?;
        let summaries = self.ask.summary.claim(&mut outputs)?;
        let mut record = self.record_to_play(path, &results, new)?;
        if self.dry_run {
            let described = console::show(&record::describe(&record), "", false);
            return described.map_err(|error| Failure::writing("standard output", &error));
        }

        let (control, quiet) = (&signals::catch()?, self.output.quiet);
        let (trials_before, time_before) = (record.trials(), record.time_spent());
        let job = Job { simulator, control, results: &results, trace: trace.as_ref(), quiet };
        let saved = job.run(&mut record)?;
        let (trials, time) = (record.trials() - trials_before, record.time_spent() - time_before);

        let kept_at = Some(path).filter(|_| !results.is_stream());
        let Some(receipt) = saved.written.map(|written| written + "\n") else {
            return Err(self.stopped(&record, kept_at, "summary"));
        };

        let summary = match quiet && summaries.0.is_empty() {
            // Nobody would see the answers, but the summary also has the warnings.
            true => Summary::of_run(&record).map_err(Failure::usage)?,
            false => simulator
                .install(|| self.ask.answer(Some(&record), saved.exact.as_ref(), control, quiet))?,
        };
        if control.is_stopped() && !saved.was_cut_short {
            _ = outputs.show("", &receipt);
            return Err(self.stopped(&record, kept_at, "summary"));
        }
        let footer = format!("\n{}", pace(simulator, trials, time));
        let mut shown = outputs.present(&Study::of_one(summary), &summaries, &footer, &receipt);
        if quiet && self.out.is_none() {
            shown = shown.and_then(|()| outputs.show_anyway(&path.to_string_lossy(), ""));
        }
        if saved.was_cut_short {
            // Even if showing failed, as when the Ctrl-C also ended a pager, say how to go on.
            _ = shown.map_err(Failure::report);
            return Err(self.stopped(&record, kept_at, "exact column"));
        }
        shown
    }

    /// Says how far the run came and how to go on. `unready` names what was still being made, in
    /// case all the trials were played.
    fn stopped(&self, record: &Record, path: Option<&Path>, unready: &str) -> Failure {
        let [played, asked] = [record.trials(), record.trials_asked()].map(format::count);
        let account = match record.is_finished() {
            true => format!("Stopped after all {played} trials, before the {unready} was ready."),
            false => format!("Stopped after {played} of {asked} trials."),
        };
        match path.filter(|_| record.trials() > 0) {
            Some(path) => {
                let advice = format!("To continue:\n  {}", self.command_to_continue(path));
                super::stopped(&account, true, &advice)
            }
            None => super::stopped(&account, false, "There is no record to continue from."),
        }
    }

    fn command_to_continue(&self, path: &Path) -> String {
        let not_an_option = |path: &Path| match path.as_os_str().as_encoded_bytes() {
            [b'-', _, ..] => Path::new(".").join(path).into_os_string(),
            _ => path.into(),
        };
        let mut words = vec![std::env::args_os().next().unwrap_or_else(|| "bingosim".into())];
        words.extend(["montecarlo", "--resume", "--out"].map(OsString::from));
        words.push(not_an_option(path));
        words.extend(words_for("--threads", self.trials.threads));
        words.extend(self.ask.words());
        for (path, _) in &self.ask.summary.files {
            words.extend(["--summary".into(), not_an_option(path)]);
        }
        format::command(words)
    }
}

fn pace(simulator: &Simulator, trials: u64, time: Duration) -> String {
    if trials == 0 {
        return "No further trials were played".into();
    }
    let rate = format::rate(trials as f64 / time.as_secs_f64().max(1e-9));
    let (threads, simd) = (format::counted(simulator.threads(), "thread"), simulator.simd());
    format!("Played in {} at {rate} trials/s on {threads} with {simd}", format::duration(time))
}
