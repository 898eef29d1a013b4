//! Plays a run, and keeps its files up to date.

use std::time::{Duration, Instant};

use bingosim::{
    Control,
    exact::{Effort, ExactError, Solution},
    record::Record,
    sim::{Simulator, TRACE_HEADER},
};

use super::{
    failure::Result,
    files::{Output, RunFiles},
    progress,
};

/// How long a run plays between two saves.
const CHECKPOINT: Duration = Duration::from_secs(10);
/// The CSVs of a large deck are slow to write. So a checkpoint writes only the record, until the
/// run has played this many times as long as the CSVs last took.
const PLAY_TO_WRITE: u32 = 200;
/// A run that played longer is saved before its exact solution is computed, which may be slow.
const WORTH_SAVING: Duration = Duration::from_secs(1);

pub struct Job<'a> {
    pub simulator: &'a Simulator,
    pub control: &'a Control,
    /// Where the run is kept, if it is.
    pub files: Option<&'a RunFiles>,
    pub trace: Option<&'a Output>,
    pub quiet: bool,
}

#[derive(Default)]
pub struct JobOutcome {
    /// Which files were written. There are none without a trial.
    pub receipt: String,
    pub exact: Option<Solution>,
    /// Whether a stop left trials unplayed, or the exact column empty.
    pub was_cut_short: bool,
}

impl Job<'_> {
    /// Plays until the run is finished or stopped, saving it as it goes.
    pub fn run(&self, record: &mut Record) -> Result<JobOutcome> {
        let Self { simulator, control, quiet, .. } = *self;
        let game = record.game().clone();
        let trials = record.trials()..record.trials_asked();
        let time_before = record.time_spent();
        progress::play(control, &game, trials, quiet, || self.play(record))?;
        if record.trials() == 0 {
            return Ok(JobOutcome { was_cut_short: true, ..JobOutcome::default() });
        }
        let exact = if record.is_finished() {
            if let Some(files) = self.files
                && record.time_spent() - time_before > WORTH_SAVING
            {
                files.write_record(record)?;
            }
            simulator
                .install(|| progress::solve(&game, record.ties(), Effort::Cheap, control, quiet))
        } else {
            Err(ExactError::Stopped)
        };
        let was_cut_short = matches!(exact, Err(ExactError::Stopped));
        let exact = exact.ok();
        let mut receipt = String::new();
        if let Some(files) = self.files {
            receipt += &files.write_run(record, exact.as_ref())?;
        }
        if let Some(trace) = self.trace {
            receipt += &format!("\nWrote the trace to {trace}");
        }
        Ok(JobOutcome { receipt, exact, was_cut_short })
    }

    fn play(&self, record: &mut Record) -> Result {
        let Self { simulator, control, .. } = *self;
        let mut trace = self.trace.map(Output::draft).transpose()?;
        if let Some(trace) = &mut trace {
            trace.append(|out| out.write_all(TRACE_HEADER.as_bytes()))?;
        }
        let mut csvs_are_due = Instant::now();
        loop {
            match &mut trace {
                Some(trace) => trace
                    .append(|out| record.write_trace_for(CHECKPOINT, simulator, control, out))?,
                None => record.play_for(CHECKPOINT, simulator, control),
            }
            if record.is_finished() || control.is_stopped() {
                return trace.map_or(Ok(()), |trace| trace.commit());
            }
            let Some(files) = self.files else { continue };
            let now = Instant::now();
            if now < csvs_are_due || files.is_stream() {
                files.write_record(record)?;
            } else {
                files.write_run(record, None)?;
                csvs_are_due = now + now.elapsed() * PLAY_TO_WRITE;
            }
        }
    }
}
