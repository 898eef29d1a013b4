//! Plays a run, and keeps its files up to date.

use std::time::{Duration, Instant};

use bingosim::{
    exact::{Effort, ExactError, Solution},
    record::Record,
    sim::{Control, Simulator, TRACE_HEADER},
};

use super::{
    failure::Result,
    files::{Output, RunFiles},
    progress,
};

const CHECKPOINT: Duration = Duration::from_secs(10);
/// A run goes on with old CSVs until it has played this many times as long as writing them took.
const PLAY_TO_WRITE: u32 = 200;
/// Less play than this is not worth saving before the wait for the exact column.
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
pub struct Saved {
    /// Which files were written. There are none without a trial.
    pub written: Option<String>,
    pub exact: Option<Solution>,
    /// Whether a stop left trials unplayed, or the exact column empty.
    pub was_cut_short: bool,
}

impl Job<'_> {
    /// Plays until the run is finished or stopped, saving it as it goes.
    pub fn run(&self, record: &mut Record) -> Result<Saved> {
        let Self { simulator, control, quiet, .. } = *self;
        let game = record.game().clone();
        let trials = record.trials()..record.trials_asked();
        let time_before = record.time_spent();
        progress::play(control, &game, trials, quiet, || self.play(record))?;
        if record.trials() == 0 {
            return Ok(Saved { was_cut_short: true, ..Saved::default() });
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
        let mut written = String::new();
        if let Some(files) = self.files {
            written += &files.write_run(record, exact.as_ref())?;
        }
        if let Some(trace) = self.trace {
            written += &format!("\nWrote the trace to {trace}");
        }
        Ok(Saved { written: Some(written), exact, was_cut_short })
    }

    fn play(&self, record: &mut Record) -> Result {
        let Self { simulator, control, .. } = *self;
        let Some(trace) = self.trace else {
            return self.in_slices(record, |record| {
                record.play_for(CHECKPOINT, simulator, control);
                Ok(())
            });
        };
        let mut draft = trace.draft()?;
        let failure = |error| trace.failure(&error);
        draft.writer().write_all(TRACE_HEADER.as_bytes()).map_err(failure)?;
        self.in_slices(record, |record| {
            record.write_trace_for(CHECKPOINT, simulator, control, draft.writer()).map_err(failure)
        })?;
        draft.commit()
    }

    fn in_slices(
        &self,
        record: &mut Record,
        mut play: impl FnMut(&mut Record) -> Result,
    ) -> Result {
        let mut csvs_are_due = Instant::now();
        loop {
            play(record)?;
            let now = Instant::now();
            if record.is_finished() || self.control.is_stopped() {
                return Ok(());
            }
            let Some(files) = self.files else { continue };
            if now < csvs_are_due || files.is_stream() {
                files.write_record(record)?;
            } else {
                files.write_run(record, None)?;
                csvs_are_due = now + now.elapsed() * PLAY_TO_WRITE;
            }
        }
    }
}
