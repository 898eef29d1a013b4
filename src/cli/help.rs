//! Makes `-h` fit a screen, and leaves the rest to `--help`.

use clap::Command;

/// The options that most people need. `-h` shows those that a command has.
const COMMON: [&str; 25] = [
    "trials", "seed", "out", "resume", "force", "summary", "game", "size", "balls", "pattern",
    "cards", "strips", "deck", "items", "by", "mine", "vary", "aim", "prize", "table", "stake",
    "players", "card", "title", "ends-on",
];

pub fn shorten(command: Command) -> Command {
    let examples = command.get_after_help().cloned().unwrap_or_default();
    command.after_help("--help has every option, and examples.").after_long_help(examples).mut_args(
        |option| {
            let is_rare = option.get_long().is_some_and(|name| !COMMON.contains(&name));
            option.hide_short_help(is_rare)
        },
    )
}
