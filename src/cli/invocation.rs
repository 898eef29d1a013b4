//! The options as the user typed them, for commands that are printed to be run again.

use std::{
    ffi::{OsStr, OsString},
    path::Path,
    sync::OnceLock,
};

use clap::{ArgMatches, Command, parser::ValueSource};

use super::format;

/// The options that change no figure.
const NOT_REPEATED: [&str; 8] =
    ["out", "summary", "games", "trace", "force", "quiet", "threads", "dry-run"];
/// The options that name a file to read.
const INPUTS: [&str; 4] = ["deck", "items", "called", "table"];

static TYPED: OnceLock<Invocation> = OnceLock::new();

struct Invocation {
    subcommand: String,
    /// Each option by its long name, with a value unless it is a switch.
    options: Vec<(String, Option<OsString>)>,
}

/// Keeps what was typed, which `matches` has parsed by the definitions in `command`.
pub fn remember(command: &Command, matches: &ArgMatches) {
    let Some((subcommand, matches)) = matches.subcommand() else { return };
    let defined = command.find_subcommand(subcommand).expect("it was parsed");
    let mut options = Vec::new();
    for id in matches.ids() {
        // Some ids are those of groups, or of arguments that have no `--name`.
        let Some(option) = defined.get_arguments().find(|option| option.get_id() == id) else {
            continue;
        };
        let Some(name) = option.get_long() else { continue };
        if matches.value_source(id.as_str()) != Some(ValueSource::CommandLine) {
            continue;
        }
        for value in matches.get_raw(id.as_str()).into_iter().flatten() {
            options.push((name.into(), option.get_action().takes_values().then(|| value.into())));
        }
    }
    TYPED.get_or_init(|| Invocation { subcommand: subcommand.into(), options });
}

fn typed() -> &'static Invocation {
    TYPED.get().expect("the command line is parsed first")
}

/// Whether the option with this long name was typed.
pub fn has(name: &str) -> bool {
    typed().options.iter().any(|(typed, _)| typed == name)
}

/// The words for an option. A value that starts with a dash is joined to it by `=`, since it would
/// else pass for another option.
pub fn spelt(name: &str, value: Option<&OsStr>) -> Vec<OsString> {
    let option = OsString::from(format!("--{name}"));
    match value {
        None => vec![option],
        Some(value) if value != "-" && value.as_encoded_bytes().starts_with(b"-") => {
            vec![[&option, value].join(OsStr::new("="))]
        }
        Some(value) => vec![option, value.into()],
    }
}

/// The words that were typed for these options.
pub fn words_of(names: &[&str]) -> Vec<OsString> {
    let wanted = typed().options.iter().filter(|(name, _)| names.contains(&name.as_str()));
    wanted.flat_map(|(name, value)| spelt(name, value.as_deref())).collect()
}

/// The user's command without its outputs, for a page that may be sent to others. So files appear
/// without their folders. Each of `changes` replaces that option, or with no value drops it.
pub fn again(changes: &[(&str, Option<String>)]) -> String {
    let mut words = vec![OsString::from("bingosim"), typed().subcommand.clone().into()];
    for (name, value) in &typed().options {
        let name = name.as_str();
        let mut value = value.as_deref();
        if NOT_REPEATED.contains(&name) || changes.iter().any(|&(changed, _)| changed == name) {
            continue;
        } else if INPUTS.contains(&name) {
            value = value.and_then(|path| Path::new(path).file_name());
        }
        words.extend(spelt(name, value));
    }
    for (name, value) in changes {
        if let Some(value) = value {
            words.extend(spelt(name, Some(value.as_ref())));
        }
    }
    format::command(words)
}
