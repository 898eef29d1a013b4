//! The `bingosim` command.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    let status = cli::run().map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS);
    cli::signals::before_exit();
    status
}
