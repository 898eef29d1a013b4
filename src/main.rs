//! The `bingosim` command.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let status =
        cli::Cli::parse().run().map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS);
    cli::signals::pass_on_ctrl_c();
    status
}
