//! `bingosim report`

use std::path::{Path, PathBuf};

use bingosim::{Game, exact::Solution};
use clap::Args;
use itertools::{Itertools, izip};

use crate::cli::{
    console::BOLD,
    failure::{Failure, Result},
    files::{self, Output, Run},
    options::{check_by, numbers::up_to},
    page,
    summary::{self, Findings, Named},
};

const EXAMPLES: &str = "\
Examples:
  bingosim report results/6x6-1e8-seed42.csv
  bingosim report hall-1.csv hall-10.csv hall-100.csv --out halls.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Report {
    /// Any file of each run; several runs are compared side by side
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// Write a self-contained page (X.html) or the main figure (X.svg)
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Also give the chance of a bingo within this many balls
    #[arg(long, value_name = "TURN", value_parser = up_to::<{ Game::MAX_BALLS }>)]
    by: Option<usize>,
}

type Render = fn(&[Named], Option<usize>) -> String;

impl Report {
    pub fn run(self) -> Result {
        let runs = Run::all_of(&self.runs);
        let output = self.out.as_deref().map(|path| self.output(path)).transpose()?;
        let records: Vec<_> = runs.iter().map(Run::load).try_collect()?;
        records.iter().try_for_each(|record| check_by(self.by, record.game()))?;
        let solutions =
            records.iter().map(|r| Solution::if_cheap(r.game(), r.ties())).collect_vec();

        let mut named = Vec::new();
        for (run, record, exact) in izip!(&runs, &records, &solutions) {
            if record.trials() == 0 {
                return Err(Failure::in_file(&run.record, "the run has no trials yet"));
            }
            let file = run.record.file_stem().unwrap_or_default().to_string_lossy();
            named.push((file.into_owned(), Findings::of_run(record, exact.as_ref())));
        }
        let named = Named::all(named);

        let Some((output, render)) = output else {
            return crate::cli::files::show(&self.text(&named), false);
        };
        output.write(|out| out.write_all(render(&named, self.by).as_bytes()))?;
        crate::cli::files::show(&format!("Wrote {output}"), output.file().is_none())
    }

    fn output(&self, path: &Path) -> Result<(Output, Render)> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let output = Output::new(path)?;
        let render: Render = match extension.to_str() {
            Some("svg") => |runs, _| page::figure(runs),
            Some("html" | "htm") => page::html,
            _ if output.file().is_none() => page::html,
            _ => {
                let problem = format!("--out {} must end in .html or .svg", path.display());
                return Err(Failure::usage(problem));
            }
        };
        let inputs = self.runs.iter().map(PathBuf::as_path).collect_vec();
        files::keep_apart(output.file().as_slice(), &inputs)?;
        Ok((output, render))
    }

    fn text(&self, runs: &[Named]) -> String {
        if let [only] = runs {
            return summary::text(&only.findings, self.by);
        }
        let each = runs.iter().map(|run| {
            format!("{BOLD}== {} =={BOLD:#}\n{}", run.file, summary::text(&run.findings, self.by))
        });
        each.chain([summary::side_by_side(runs).to_string()]).join("\n")
    }
}
