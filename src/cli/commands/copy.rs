//! `bingosim copy`, with which the Python package saves a result that has no record. It puts a
//! file that bingosim wrote in another place, under the one rule for replacing files.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use clap::Args;

use crate::cli::{
    failure::{Failure, Result},
    files::{Content, FileFormat, Fill, RunPaths, remove_outdated, write_together},
    options::OutputOptions,
};

const CONTENTS: [Content; 7] = [
    Content::ExactTable,
    Content::Claims,
    Content::Summary(FileFormat::Csv),
    Content::Summary(FileFormat::Json),
    Content::Summary(FileFormat::Html),
    Content::Summary(FileFormat::Svg),
    Content::Seed,
];

#[derive(Args)]
pub struct CopyCommand {
    from: PathBuf,
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    output: OutputOptions,
}

impl CopyCommand {
    pub fn run(self) -> Result {
        let content = CONTENTS.into_iter().find(|content| content.is_in(&self.from));
        let content = content.ok_or_else(|| Failure::in_file(&self.from, "expected a result"))?;
        let mut outputs = self.output.plan(&[&self.from])?;
        let main = match content {
            Content::ExactTable | Content::Claims => outputs.csv(&self.out, content)?,
            _ => outputs.claim(&self.out, content)?,
        };
        let winners_from = RunPaths::beside(&self.from).winners;
        let winners_to = RunPaths::beside(&self.out).winners;
        let has_side_file = matches!(content, Content::ExactTable) && main.file().is_some();

        let contents = copier(&self.from);
        let mut files = vec![(main, &contents as Fill)];
        let winners = copier(&winners_from);
        if has_side_file && winners_from.exists() {
            files.push((outputs.claim(&winners_to, Content::ExactWinners)?, &winners));
        } else if has_side_file {
            remove_outdated(&winners_to, Content::ExactWinners)?;
        }
        outputs.show("", &write_together(&files)?)
    }
}

fn copier(from: &Path) -> impl Fn(&mut dyn io::Write) -> io::Result<()> {
    move |out| io::copy(&mut File::open(from)?, out).map(drop)
}
