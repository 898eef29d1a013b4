//! Text for people. Colour is stripped unless it goes to a terminal that wants it.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::LazyLock,
};

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

pub const BOLD: Style = Style::new().bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// Whether a program, such as the Python package, runs this command. Standard error then carries a
/// JSON object on each line, as `docs/python.md` describes.
pub static IS_SUPERVISED: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("BINGOSIM_SUPERVISED").is_some_and(|value| value == "1"));

/// Tells a supervising program something. People see nothing.
pub fn send(event: &Value) {
    if *IS_SUPERVISED {
        _ = writeln!(io::stderr(), "{event}");
    }
}

/// Writes a message of some kind to standard error, where people see `label` before it.
fn say(kind: &str, label: &str, message: &dyn Display) {
    if *IS_SUPERVISED {
        let text = anstream::adapter::strip_str(&message.to_string()).to_string();
        send(&json!({ "kind": kind, "text": text }));
    } else {
        // A log that has gone away must not end a run.
        _ = writeln!(anstream::stderr(), "{label}{message}");
    }
}

pub fn note(message: impl Display) {
    say("note", "", &message);
}

pub fn warn(message: impl Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    say("warning", &format!("{style}warning:{style:#} "), &message);
}

pub fn error(message: impl Display) {
    let style = AnsiColor::Red.on_default().bold();
    say("error", &format!("{style}error:{style:#} "), &message);
}

/// Prints a command's findings, and then its receipt for the files that it wrote. If data
/// has taken standard output, they go to standard error.
pub fn show(findings: &str, receipt: &str, stdout_is_taken: bool) -> io::Result<()> {
    let mut text = if findings.is_empty() { String::new() } else { format!("{findings}\n") };
    match *IS_SUPERVISED {
        true => say("receipt", "", &receipt),
        false => text += receipt,
    }
    if stdout_is_taken {
        note(text.trim_end());
        return Ok(());
    }
    let mut stdout = anstream::stdout();
    writeln!(stdout, "{}", text.trim_end()).and_then(|()| stdout.flush())
}
