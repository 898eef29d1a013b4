//! Ways to lose a file, or a run, that must stay closed.

use std::{fs::File, os::unix::fs::symlink, process::Command};

use crate::support::{Finished, Folder, assert_has};

#[test]
fn a_deck_on_standard_input_is_not_replaced() {
    let folder = Folder::new();
    let mut command = folder.command("montecarlo --deck - --trials 10 --out deck.csv");
    let run = command.stdin(File::open(folder.path("deck.csv")).unwrap()).output().unwrap();
    assert_has(&Finished::from(run).stderr, "deck.csv would replace an input");
    assert_eq!(folder.read("deck.csv"), Folder::new().read("deck.csv"));
}

#[test]
fn a_page_does_not_replace_a_record_through_a_link() {
    let folder = Folder::new();
    for name in ["a", "long"] {
        folder.run(&format!("montecarlo --size 2 --trials 10 --out {name}.csv"));
    }
    folder.edit_record("long.json", "/seconds", 3600);
    symlink("long.json", folder.path("record.html")).unwrap();
    folder.fails("report a.csv --out record.html", 1, "it is not a summary");
    symlink("long.csv", folder.path("table.html")).unwrap();
    folder.fails("report a.csv --out table.html", 1, "it is not a summary");
    assert_eq!(folder.record("long.json")["seconds"], 3600);
}

#[test]
fn a_dry_run_makes_no_results_folder() {
    let folder = Folder::new();
    folder.run("montecarlo --dry-run --summary s.csv");
    assert_eq!(folder.made(), [""; 0]);
}

#[test]
fn a_huge_file_beside_the_output_is_judged_by_its_start() {
    let folder = Folder::new();
    File::create(folder.path("big.json")).unwrap().set_len(1 << 28).unwrap();
    folder.fails("montecarlo --out big.csv --resume", 1, "it does not start as one");
    folder.fails("montecarlo --out big.csv", 1, "it is not a run record");
}

#[test]
fn a_long_name_works_or_is_refused_before_the_run() {
    let (folder, name) = (Folder::new(), "n".repeat(236));
    folder.run(&format!("montecarlo --deck deck.csv --trials 10 --out {name}.csv"));
    folder.fails(&format!("montecarlo --trials 1e18 --out {name}-too-long.csv"), 1, "cannot write");
    assert_eq!(folder.made().len(), 4);
}

#[test]
fn a_lock_that_cannot_be_taken_is_named() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path(".a.json.lock")).unwrap();
    folder.fails("montecarlo --out a.csv", 1, ".a.json.lock");
}

#[test]
fn an_id_cannot_turn_the_text_after_it_around() {
    let folder = Folder::new();
    folder.write("deck.csv", &folder.read("deck.csv").replace("000", "a\u{202e}"));
    let text = folder.run("montecarlo --deck deck.csv --trials 10 --out a.csv").stdout;
    assert!(text.contains("(id a") && !text.contains('\u{202e}'), "{text}");
}

#[test]
fn a_failed_write_leaves_the_old_summary_whole() {
    let folder = Folder::new();
    folder.run("exact --size 2 --summary s.csv");
    let (before, mut limited) = (folder.read("s.csv"), Command::new("sh"));
    let script = "ulimit -f 2; trap '' XFSZ; exec \"$0\" exact --summary s.csv";
    limited.args(["-c", script, env!("CARGO_BIN_EXE_bingosim")]).current_dir(folder.path(""));
    assert_has(&Finished::from(limited.output().unwrap()).stderr, "cannot write s.csv");
    assert_eq!((folder.made(), folder.read("s.csv")), (vec!["s.csv".into()], before));
}
