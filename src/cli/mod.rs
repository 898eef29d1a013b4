//! The command line. Nothing outside this folder prints.

mod commands;
mod console;
mod drawing;
mod failure;
mod files;
mod format;
mod help;
mod invocation;
mod job;
mod options;
mod printing;
mod progress;
mod report;
pub mod signals;

use clap::{CommandFactory, FromArgMatches, Parser, error::ContextKind};
use clap_complete::Shell;

use self::{
    commands::{
        copy::CopyCommand, deal::DealCommand, exact::ExactCommand, merge::MergeCommand,
        montecarlo::MontecarloCommand, play::PlayCommand, prizes::PrizesCommand,
        report::ReportCommand, sweep::SweepCommand,
    },
    failure::{Failure, Result},
    files::Output,
};

const EXAMPLES: &str = "\
Examples:
  bingosim montecarlo --trials 1e8            Do rows, columns or diagonals win most?
  bingosim exact --game 75-ball --cards 100   How long does a game with 100 cards take?
  bingosim sweep --vary size=3..8             How does the size of the card matter?

Exit status: 0 done; 1 a file could not be read, understood or written; 2 wrong options;
128 + the signal when stopped.";

/// Fast, unbiased bingo statistics, checked against exact answers.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
enum Cli {
    /// Play random games, and count the turn and location of the first bingo
    Montecarlo(MontecarloCommand),
    /// Compute the true probability of every turn and location
    Exact(ExactCommand),
    /// Compare games: try each value of some options, and give one table
    Sweep(SweepCommand),
    /// Price a night of games: when each prize comes, who wins, and what it all costs
    Prizes(PrizesCommand),
    /// Write random cards or 90-ball strips, to print or to play
    Deal(DealCommand),
    /// Check real calls against a deck, or play a given draw on given boards
    Play(PlayCommand),
    /// Add up the shards of a run, or runs with different seeds
    Merge(MergeCommand),
    /// Show saved runs again, as a summary, a web page or a figure
    Report(ReportCommand),
    #[command(hide = true)]
    Copy(CopyCommand),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(bingosim completions bash)")]
    Completions {
        /// The shell that will load the script
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// Does what the command line asks.
pub fn run() -> Result {
    if *console::IS_SUPERVISED {
        signals::stop_with_supervisor();
    }
    match parse() {
        Ok(cli) => dispatch(cli),
        Err(error) if !*console::IS_SUPERVISED || !error.use_stderr() => error.exit(),
        Err(mut error) => {
            // The usage line and the pointer to --help are of use only in a shell.
            error.remove(ContextKind::Usage);
            let error = error.with_cmd(&clap::Command::new("").disable_help_flag(true));
            Err(Failure::usage(error.to_string().trim_start_matches("error: ").trim_end()))
        }
    }
}

fn parse() -> std::result::Result<Cli, clap::Error> {
    let mut command = Cli::command().mut_subcommands(help::shorten);
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    invocation::remember(&command, &matches);
    Cli::from_arg_matches(&matches)
}

fn dispatch(cli: Cli) -> Result {
    match cli {
        Cli::Montecarlo(command) => command.run(),
        Cli::Exact(command) => command.run(),
        Cli::Sweep(command) => command.run(),
        Cli::Prizes(command) => command.run(),
        Cli::Deal(command) => command.run(),
        Cli::Play(command) => command.run(),
        Cli::Merge(command) => command.run(),
        Cli::Report(command) => command.run(),
        Cli::Copy(command) => command.run(),
        Cli::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "bingosim", &mut script);
            Output::Stdout.write(&|out| out.write_all(&script))
        }
    }
}
