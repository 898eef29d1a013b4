//! Text for people. Colour is stripped unless it goes to a terminal that wants it.

use std::{fmt::Display, io::Write};

use anstyle::{AnsiColor, Style};

use super::failure::{Failure, Result};

pub const BOLD: Style = Style::new().bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// Prints a result, on standard error if standard output is carrying data.
pub fn show(text: &str, stdout_is_taken: bool) -> Result {
    if stdout_is_taken {
        note(text.trim_end());
        return Ok(());
    }
    let mut stdout = anstream::stdout();
    let shown = writeln!(stdout, "{}", text.trim_end()).and_then(|()| stdout.flush());
    shown.map_err(|error| Failure::writing("standard output", &error))
}

pub fn note(message: impl Display) {
    // A log that has gone away must not end a run.
    _ = writeln!(anstream::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    note(format_args!("{style}warning:{style:#} {message}"));
}

pub fn error(message: impl Display) {
    let style = AnsiColor::Red.on_default().bold();
    note(format_args!("{style}error:{style:#} {message}"));
}
