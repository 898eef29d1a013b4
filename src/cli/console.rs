//! Text for people. Colour is stripped unless it goes to a terminal that wants it.

use std::{fmt::Display, io::Write};

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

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
