//! The one rule for replacing a file: every output against every kind of file that may stand there.

use std::{fs, path::Path, process::Stdio, time::Duration};

use crate::support::{Finished, Folder, assert_has};

/// Each output: a command that ends with its option, the ending of its name, and its kind.
const OUTPUTS: [(&str, &str, &str); 18] = [
    ("montecarlo --size 2 --trials 10 --seed 1 --out", "csv", "run"),
    ("merge saved.csv --out", "csv", "run"),
    ("montecarlo --size 2 --trials 10 --seed 1 --out - --trace", "csv", "trace"),
    ("exact --size 2 --out", "csv", "exact"),
    ("play game.txt --out", "csv", "claims"),
    ("prizes --size 2 --prize line --trials 10 --seed 1 --games", "csv", "games"),
    ("deal --seed 1 --out", "csv", "cards 1"),
    ("deal --seed 2 --out", "csv", "cards 2"),
    ("exact --size 2 --summary", "csv", "summary"),
    ("sweep --vary size=2 --out", "csv", "summary"),
    ("prizes --size 2 --prize line --trials 10 --seed 1 --summary", "csv", "summary"),
    ("report saved.csv --out", "csv", "summary"),
    ("exact --size 2 --summary", "json", "summary"),
    ("exact --size 2 --summary", "svg", "summary"),
    ("report saved.csv --out", "html", "summary"),
    ("prizes --size 2 --prize line --trials 10 --seed 1 --summary", "html", "summary"),
    ("deal --seed 1 --out", "html", "cards 1"),
    ("deal --seed 2 --out", "html", "cards 2"),
];

fn with_a_saved_run() -> Folder {
    let folder = Folder::new();
    folder.run("montecarlo --size 2 --trials 20 --seed 2 --out saved.csv");
    folder
}

/// Every file in the folder, with its contents.
fn contents(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let read = |name: String| (name.clone(), fs::read(folder.path(&name)).unwrap_or_default());
    folder.made().into_iter().map(read).collect()
}

#[track_caller]
fn assert_is_refused_unless_forced(folder: &Folder, command: &str, name: &str) {
    let before = contents(folder);
    folder.fails(command, 1, &format!("{name}: "));
    assert!(contents(folder) == before, "{command}");
    folder.run(&format!("{command} --force"));
}

#[test]
fn an_output_replaces_only_its_own_kind() {
    for (earlier, ending, earlier_kind) in OUTPUTS {
        for (command, _, kind) in OUTPUTS.into_iter().filter(|output| output.1 == ending) {
            let folder = with_a_saved_run();
            folder.run(&format!("{earlier} x.{ending}"));
            let command = format!("{command} x.{ending}");
            if kind == earlier_kind {
                folder.run(&command);
            } else {
                assert_is_refused_unless_forced(&folder, &command, &format!("x.{ending}"));
            }
        }
    }
}

#[test]
fn an_output_replaces_an_empty_file_and_never_a_users_own() {
    for (command, ending, _) in OUTPUTS {
        let name = format!("x.{ending}");
        let command = format!("{command} {name}");
        let folder = with_a_saved_run();
        folder.write(&name, "");
        folder.run(&command);
        // The last is our file, to which the user has added a first line.
        for mine in ["name,paid\nAnn,5\n", "当選者", "\n", &format!("mine,{}", " ".repeat(2000))]
        {
            let ours = folder.read(&name);
            folder
                .write(&name, &if mine.len() > 99 { format!("{mine}{ours}") } else { mine.into() });
            assert_is_refused_unless_forced(&folder, &command, &name);
        }
    }
}

#[test]
fn no_output_replaces_a_file_of_a_run_that_is_long_or_unfinished() {
    for (field, value) in [("/seconds", 61), ("/asked/0/end", 31)] {
        for (command, ending, _) in OUTPUTS {
            if ["csv", "json"].contains(&ending) {
                let folder = with_a_saved_run();
                folder.run("montecarlo --size 2 --trials 30 --seed 3 --out x.csv");
                folder.edit_record("x.json", field, value);
                let name = format!("x.{ending}");
                assert_is_refused_unless_forced(&folder, &format!("{command} {name}"), &name);
            }
        }
    }
}

#[test]
fn the_files_beside_an_output_fall_under_the_rule() {
    for (command, name) in [
        ("montecarlo --deck deck.csv --trials 10 --out x.csv", "x.json"),
        ("montecarlo --deck deck.csv --trials 10 --out x.csv", "x.winners.csv"),
        ("montecarlo --deck deck.csv --trials 10 --out x.csv", "x.cards.csv"),
        ("exact --size 2 --cards 2 --out x.csv", "x.winners.csv"),
        ("deal --seed 1 --out x.html", "x.csv"),
    ] {
        let folder = Folder::new();
        folder.write(name, "mine");
        assert_is_refused_unless_forced(&folder, command, name);
    }
}

#[test]
fn an_input_is_not_replaced_even_by_force() {
    let folder = with_a_saved_run();
    folder.write("calls.csv", "1 2");
    folder.write("prizes.csv", "pattern\nline\n");
    let before = contents(&folder);
    for command in [
        "montecarlo --deck deck.csv --out deck.csv",
        "montecarlo --deck deck.csv --called calls.csv --trace calls.csv --out -",
        "prizes --table prizes.csv --games prizes.csv",
        "play game.txt --out game.txt",
        "report saved.csv --out saved.json",
    ] {
        folder.fails(&format!("{command} --force"), 1, "would replace an input");
    }
    assert!(contents(&folder) == before);
}

#[test]
fn an_added_column_or_a_lost_record_makes_a_csv_the_users() {
    let folder = with_a_saved_run();
    let run = "montecarlo --size 2 --trials 20 --seed 2 --out saved.csv";
    folder.write("saved.csv", &folder.read("saved.csv").replacen('\n', ",remark\n", 1));
    assert_is_refused_unless_forced(&folder, &format!("{run} --resume"), "saved.csv");
    fs::remove_file(folder.path("saved.json")).unwrap();
    assert_is_refused_unless_forced(&folder, run, "saved.csv");
}

#[test]
fn repeating_a_long_run_keeps_it() {
    let folder = with_a_saved_run();
    folder.edit_record("saved.json", "/seconds", 3600);
    let again = folder.run("montecarlo --size 2 --trials 20 --seed 2 --out saved.csv");
    assert_has(&again.stdout, "No further trials were played");
    assert_eq!(folder.record("saved.json")["seconds"], 3600.0);
}

#[test]
fn a_trace_that_took_long_is_not_cheap() {
    let folder = Folder::new();
    let command = "montecarlo --size 2 --trials 10 --out - --trace t.csv";
    folder.run(command);
    let trace = fs::File::options().append(true).open(folder.path("t.csv")).unwrap();
    // Not every file system knows when a file was made.
    if let Ok(started) = trace.metadata().unwrap().created() {
        trace.set_modified(started + Duration::from_secs(61)).unwrap();
        assert_is_refused_unless_forced(&folder, command, "t.csv");
    }
}

#[test]
fn other_commands_leave_the_record_of_a_run_alone() {
    let folder = with_a_saved_run();
    for command in ["deal", "exact --size 2", "play game.txt"] {
        folder.run(&format!("{command} --out saved.csv --force"));
        assert_eq!(folder.made(), ["saved.csv", "saved.json"]);
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::new();
    for command in [
        "deal --out cards.pdf",
        "deal --out book.XLSX",
        "exact --out a.html",
        "montecarlo --out a.json",
        "montecarlo --out a.csv --trace t.csv.gz",
        "prizes --prize line --games g.parquet",
    ] {
        folder.fails(command, 2, "Name it X.csv");
    }
    assert_eq!(folder.made(), [""; 0]);
    for name in ["cards.CSV", "cards.txt", "cards", "cards.v2", "-"] {
        assert_eq!(folder.run(&format!("deal --seed 1 --out {name}")).stderr, "");
    }
}

#[test]
fn a_named_file_is_written_though_a_pipe_closes() {
    let folder = Folder::new();
    for (command, name) in [
        ("montecarlo --size 2 --trials 1e4 --trace - --out", "run.csv"),
        ("exact --out - --summary", "exact.csv"),
        ("prizes --size 2 --prize line --trials 1e4 --games - --summary", "prizes.csv"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("{command} {name}"));
        let ended = Finished::from(command.stdout(writer).stderr(Stdio::piped()).output().unwrap());
        assert_eq!(ended.status, Some(0), "{}", ended.stderr);
        assert!(folder.read(name).lines().count() > 5);
    }
}

#[test]
fn decks_that_differ_only_in_their_ids_get_two_default_names() {
    let folder = Folder::new();
    folder.write("other.csv", &folder.read("deck.csv").replace("0002", "Ann"));
    let run =
        |deck| folder.run(&format!("montecarlo --deck {deck} --trials 10 --seed 1 -q")).stdout;
    let names = ["deck.csv", "other.csv"].map(run);
    assert_eq!(["deck.csv", "other.csv"].map(run), names);
    for (name, id) in names.iter().zip(["0002", "Ann"]) {
        let cards = Path::new(name.trim()).with_extension("cards.csv");
        assert_has(&folder.read(cards.to_str().unwrap()), &format!("2,{id},"));
    }
}
