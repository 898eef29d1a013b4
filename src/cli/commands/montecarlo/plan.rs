//! Turns the options into a new or resumed run, checking everything before any file changes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bingosim::{
    Rules,
    record::{Record, Shard},
    sweep::DEFAULT_TRIALS,
};

use super::Montecarlo;
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{Output, Results, RunPaths, SummaryFiles, default_name},
    format,
    options::random_seed,
};

const FOLDER: &str = "results";

pub struct Plan {
    pub record: Record,
    pub results: Results,
    pub trace: Option<Output>,
    pub summaries: SummaryFiles,
}

/// Where the CSV goes, and the new run unless one may be resumed from there.
pub fn destination(options: &Montecarlo) -> Result<(PathBuf, Option<Record>)> {
    match &options.out {
        Some(path) if options.resume => Ok((path.clone(), None)),
        Some(path) => Ok((path.clone(), Some(fresh_record(options)?))),
        None if options.resume && options.seed.is_none() => {
            Err(Failure::usage("--resume needs --out, to know which run to continue"))
        }
        None => {
            let record = fresh_record(options)?;
            Ok((Path::new(FOLDER).join(default_name(&record) + ".csv"), Some(record)))
        }
    }
}

/// Makes every check that leaves no trace, and gives the run that would be played.
pub fn rehearse(options: &Montecarlo) -> Result<Record> {
    match destination(options)? {
        (_, Some(fresh)) if options.out.is_none() && !Path::new(FOLDER).exists() => {
            let others = [Path::new(FOLDER)].into_iter().chain(options.trace.as_deref());
            let others = others.map(Output::new).collect::<Result<_>>()?;
            options.ask.claim(&options.game.inputs(), others, options.force).map(|_| fresh)
        }
        (path, fresh) => Ok(Plan::new(options, &path, fresh)?.record),
    }
}

impl Plan {
    pub fn new(options: &Montecarlo, path: &Path, fresh: Option<Record>) -> Result<Self> {
        if options.out.is_none() {
            fs::create_dir_all(FOLDER).map_err(|error| Failure::writing(FOLDER, &error))?;
        }
        let trace = options.trace.as_deref().map(Output::new).transpose()?;
        let (trace_file, inputs) = (trace.as_ref().and_then(Output::file), options.game.inputs());
        let results = Results::claim(path, trace_file, &inputs)?;
        let outputs = [results.outputs(), Vec::from_iter(trace.clone())].concat();
        if outputs.iter().filter(|output| matches!(output, Output::Stdout)).count() > 1 {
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
        let summaries = options.ask.claim(&inputs, outputs, options.force)?;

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
        if !options.force {
            results.guard_side_files(record.game(), true)?;
        }
        Ok(Self { record, results, trace, summaries })
    }
}

fn fresh_record(options: &Montecarlo) -> Result<Record> {
    if options.shard.is_some() && options.seed.is_none() {
        return Err(Failure::usage("--shard needs --seed, so that all shards belong to one run"));
    }
    let seed = options.seed.unwrap_or_else(random_seed);
    let game = options.game.game(Rules::new(), seed, options.quiet && !options.dry_run)?;
    options.ask.check(&game)?;
    let trials = options.trials.or(options.precision).unwrap_or(DEFAULT_TRIALS);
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
    let (ties, first_seed) = (record.ties(), record.asked()[0].seed);
    let seed = options.seed.unwrap_or(first_seed);
    let recorded = record.game().name_with_cards();
    let game =
        options.game.game(record.game().rules(), seed, !options.dry_run).map_err(|failure| {
            match failure {
                Failure::Usage(problem) => conflict(format!("it plays {recorded}, and {problem}")),
                other => other,
            }
        })?;
    options.ask.check(&game)?;

    let shard = record.shard().map(|shard| (shard.index, shard.count));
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
    record.take_ids(&game);
    Ok(record)
}

/// One line that differs whenever the results would, however the options were spelled.
pub fn describe(record: &Record) -> String {
    let (game, seed, ties) =
        (record.game().name_with_cards(), record.asked()[0].seed, record.ties());
    let trials =
        format::counted(record.shard().map_or(record.trials_asked(), |shard| shard.total), "trial");
    format!("{game}: {trials}, seed {seed}, {ties} ties{}", format::shard_clause(record.shard()))
}
