//! Turns the options into a new or resumed run, checking everything before any file changes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bingosim::{
    Rules, Ties,
    record::{Record, Shard},
};

use super::Montecarlo;
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{Output, Results, RunPaths},
    options::check_by,
    summary::format,
};

const DEFAULT_TRIALS: u64 = 1_000_000;
const FOLDER: &str = "results";

pub struct Plan {
    pub record: Record,
    pub results: Results,
    pub path: PathBuf,
    pub trace: Option<Output>,
}

impl Plan {
    pub fn new(options: &Montecarlo) -> Result<Self> {
        let trace = options.trace.as_deref().map(Output::new).transpose()?;
        let (path, fresh) = match &options.out {
            Some(path) if options.resume => (path.clone(), None),
            Some(path) => (path.clone(), Some(fresh_record(options)?)),
            None if options.resume && options.seed.is_none() => {
                return Err(Failure::usage("--resume needs --out, to know which run to continue"));
            }
            None => {
                let record = fresh_record(options)?;
                fs::create_dir_all(FOLDER).map_err(|error| Failure::writing(FOLDER, &error))?;
                (Path::new(FOLDER).join(file_name(&record)), Some(record))
            }
        };
        let trace_file = trace.as_ref().and_then(Output::file);
        let results = Results::claim(&path, trace_file, options.game.deck().as_slice())?;
        if results.is_stdout() && matches!(trace, Some(Output::Stdout)) {
            return Err(Failure::usage("--trace and --out cannot both go to standard output"));
        } else if trace_file.is_some_and(|file| RunPaths::main_file_of(file).is_some()) {
            let problem =
                "--trace must not end in .json, .winners.csv or .cards.csv, as runs' files do";
            return Err(Failure::usage(problem));
        } else if options.resume && results.is_stream() {
            return Err(Failure::usage(
                "--resume needs --out to be an ordinary file, with a record",
            ));
        }

        let existing = if options.resume { results.existing()? } else { None };
        let record = match existing {
            Some((path, Ok(record))) => resumed(options, record, path)?,
            Some((path, Err(error))) if !options.force => {
                return Err(Failure::in_file(path, format!("{error}; --force starts afresh")));
            }
            _ => {
                let record = fresh.map_or_else(|| fresh_record(options), Ok)?;
                if options.resume {
                    console::note(format_args!(
                        "{}: no run to resume; starting afresh",
                        path.display()
                    ));
                } else if !options.force {
                    results
                        .guard(Some(&record), "--resume continues it, and --force replaces it")?;
                }
                if options.seed.is_none() && options.quiet {
                    console::note(format_args!("seed {}", record.asked()[0].seed));
                }
                record
            }
        };
        Ok(Self { record, results, path, trace })
    }
}

fn fresh_record(options: &Montecarlo) -> Result<Record> {
    if options.shard.is_some() && options.seed.is_none() {
        return Err(Failure::usage("--shard needs --seed, so that all shards belong to one run"));
    }
    let game = options.game.game(Rules::new(), options.quiet)?;
    check_by(options.by, &game)?;
    let trials = options.trials.or(options.precision).unwrap_or(DEFAULT_TRIALS);
    let seed = options.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let record = match options.shard {
        None => Record::new(game, seed, trials),
        Some((index, count)) => {
            let problem = format!("--shard {index}/{count} needs --trials of at least {count}");
            Record::of_shard(
                game,
                seed,
                Shard::new(index, count, trials).ok_or(Failure::Usage(problem))?,
            )
        }
    };
    let mut record = record.map_err(Failure::usage)?;
    record.set_ties(options.ties.unwrap_or_default());
    Ok(record)
}

fn resumed(options: &Montecarlo, mut record: Record, path: &Path) -> Result<Record> {
    let conflict =
        |problem: String| Failure::usage(format!("cannot resume {}: {problem}", path.display()));
    let recorded = record.game().name_with_cards();
    let game = options.game.game(record.game().rules(), true).map_err(|failure| match failure {
        Failure::Usage(problem) => conflict(format!("it plays {recorded}, and {problem}")),
        other => other,
    })?;
    check_by(options.by, &game)?;

    let shard = record.shard().map(|shard| (shard.index, shard.count));
    let (ties, first_seed) = (record.ties(), record.asked()[0].seed);
    let seed = options.seed.unwrap_or(first_seed);
    if game != *record.game() {
        return Err(conflict(format!("it plays {recorded}, not {}", game.name_with_cards())));
    } else if record.asked().iter().all(|part| part.seed != seed) {
        return Err(conflict(format!("it has --seed {first_seed}, not {seed}")));
    } else if let Some(other) = options.ties.filter(|&other| other != ties) {
        return Err(conflict(format!(
            "it has --ties {ties}, not {other}; `merge --ties` writes a copy under another rule"
        )));
    } else if let Some((index, count)) = options.shard.filter(|_| options.shard != shard) {
        return Err(conflict(format!("it is not --shard {index}/{count}")));
    }
    if let Some(trials) = options.trials.or(options.precision) {
        let refused = |error| conflict(format!("--trials {trials} does not fit: {error}"));
        record.resize(seed, trials).map_err(refused)?;
    }
    Ok(record)
}

fn trials_of_all_shards(record: &Record) -> u64 {
    record.shard().map_or(record.trials_asked(), |shard| shard.total)
}

/// One line that differs whenever the results would, however the options were spelled.
pub fn describe(record: &Record) -> String {
    let (game, seed, ties) =
        (record.game().name_with_cards(), record.asked()[0].seed, record.ties());
    let trials = format::counted(trials_of_all_shards(record), "trial");
    format!("{game}: {trials}, seed {seed}, {ties} ties{}", format::shard_clause(record.shard()))
}

/// A name such as `6x6-1e8-seed42.csv`, which differs whenever the results would.
fn file_name(record: &Record) -> String {
    let name = record.game().name_with_cards();
    let mut rules = name.replace(" --", "-").replace(' ', "").replace(',', "+");
    if rules.contains(['/', '.']) || rules.len() > 100 {
        let hash =
            name.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(1_000_003) ^ u64::from(byte));
        rules = format!("{}-rules{hash:016x}", record.game().preset());
    }
    let trials = format::power(trials_of_all_shards(record));
    let ties =
        if record.ties() == Ties::Fair { String::new() } else { format!("-{}", record.ties()) };
    let shard = record.shard().map(|shard| format!("-shard{}of{}", shard.index, shard.count));
    format!(
        "{rules}-{trials}-seed{}{ties}{}.csv",
        record.asked()[0].seed,
        shard.unwrap_or_default()
    )
}
