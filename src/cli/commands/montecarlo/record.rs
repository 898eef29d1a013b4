//! Turns the options into a new or resumed record, checking everything before any file changes.

use std::path::Path;

use bingosim::{
    Rules,
    record::{Record, Shard},
};

use super::MontecarloCommand;
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::RunFiles,
    format,
    options::{DEFAULT_TRIALS, random_seed},
};

impl MontecarloCommand {
    /// The run at `path` if it is to be resumed, or else a new one that may take its place.
    pub fn record_to_play(
        &self,
        path: &Path,
        files: &RunFiles,
        new: Option<Record>,
    ) -> Result<Record> {
        if self.resume && files.is_stream() {
            let problem = "--resume needs --out to be an ordinary file, with a record";
            return Err(Failure::usage(problem));
        }
        let existing = if self.resume { files.existing()? } else { None };
        match existing {
            Some((path, Ok(saved))) => {
                let record = self.resumed(saved, path)?;
                files.check(&record)?;
                return Ok(record);
            }
            Some((path, Err(error))) if !self.output.force => {
                return Err(Failure::in_file(path, format!("{error}; --force starts afresh")));
            }
            _ => {}
        }

        let record = new.map_or_else(|| self.new_record(), Ok)?;
        if !self.output.force
            && self.trace.is_none()
            && let Some(same) = files.same_long_run(&record)?
        {
            // Playing it again would put it at risk, and give the same counts.
            files.check(&same)?;
            return Ok(same);
        }
        files.check(&record)?;
        if self.resume {
            console::note(format!("{}: no run to resume; starting afresh", path.display()));
        }
        if self.trials.seed.is_none() && self.output.quiet {
            console::note(format_args!("seed {}", record.asked()[0].seed));
        }
        Ok(record)
    }

    pub fn new_record(&self) -> Result<Record> {
        if self.shard.is_some() && self.trials.seed.is_none() {
            let problem = "--shard needs --seed, so that all shards belong to one run";
            return Err(Failure::usage(problem));
        }
        let seed = self.trials.seed.unwrap_or_else(random_seed);
        let game = self.game.game(Rules::new(), self.output.quiet && !self.dry_run)?;
        self.ask.check(&game)?;
        let trials = self.trials.count().unwrap_or(DEFAULT_TRIALS);
        let record = match self.shard {
            None => Record::new(game, seed, trials),
            Some((index, count)) => {
                Record::of_shard(game, seed, Shard { index, count, total: trials })
            }
        };
        let mut record = record.map_err(Failure::usage)?;
        record.set_ties(self.ties.rule.unwrap_or_default());
        Ok(record)
    }

    /// The saved run, once the options are seen to agree with it, with the trials that they ask.
    fn resumed(&self, mut record: Record, path: &Path) -> Result<Record> {
        let conflict =
            |problem| Err(Failure::usage(format!("cannot resume {}: {problem}", path.display())));
        let ties = record.ties();
        let first_seed = record.asked()[0].seed;
        let seed = self.trials.seed.unwrap_or(first_seed);
        let recorded = record.game().name_with_cards();
        let game = match self.game.game(record.game().rules(), !self.dry_run) {
            Err(Failure::Usage(problem)) => {
                return conflict(format!("it plays {recorded}, and {problem}"));
            }
            game => game?,
        };
        self.ask.check(&game)?;

        let shard = record.shard().map(|shard| (shard.index, shard.count));
        if game != *record.game() {
            return conflict(format!("it plays {recorded}, not {}", game.name_with_cards()));
        } else if record.asked().iter().all(|part| part.seed != seed) {
            return conflict(format!("it has --seed {first_seed}, not {seed}"));
        } else if let Some(other) = self.ties.rule.filter(|&other| other != ties) {
            let advice = "`merge --ties` writes a copy under another rule";
            return conflict(format!("it has --ties {ties}, not {other}; {advice}"));
        } else if let Some((index, count)) = self.shard
            && self.shard != shard
        {
            return conflict(format!("it is not --shard {index}/{count}"));
        }
        if let Some(trials) = self.trials.count()
            && let Err(error) = record.resize(seed, trials)
        {
            return conflict(format!("--trials {trials} does not fit: {error}"));
        }
        record.take_ids(&game);
        Ok(record)
    }
}

/// One line that differs whenever the results would, however the options were spelled.
pub fn describe(record: &Record) -> String {
    let game = record.game().name_with_cards();
    let seed = record.asked()[0].seed;
    let ties = record.ties();
    let trials =
        format::counted(record.shard().map_or(record.trials_asked(), |shard| shard.total), "trial");
    format!("{game}: {trials}, seed {seed}, {ties} ties{}", format::shard_clause(record.shard()))
}
