use crate::support::{Folder, assert_has};

#[test]
fn wrong_options_exit_with_2_name_the_cause_and_change_nothing() {
    let folder = Folder::new();
    for (arguments, message) in [
        ("montecarlo --trials 0", "from 1 to 1e18"),
        ("montecarlo --trials -1e3", "from 1 to 1e18"),
        ("montecarlo --trials 2.5", "a whole number"),
        ("montecarlo --trials 2e18", "from 1 to 1e18"),
        ("montecarlo --trials 5 --precision 0.1", "cannot be used with"),
        ("montecarlo --precision 0", "expected a share"),
        ("montecarlo --threads 0", "--threads"),
        ("montecarlo --seed -1", "--seed"),
        ("montecarlo --simd mmx", "auto, scalar"),
        ("montecarlo --ties coin", "fair, priority, all"),
        ("montecarlo --by 37", "from 1 to 36"),
        ("montecarlo --shard 0/2", "needs --seed"),
        ("montecarlo --shard 2/2 --seed 1", "from 0 to N - 1"),
        ("montecarlo --shard 0/9 --seed 1 --trials 8", "each shard needs a trial"),
        ("montecarlo --resume", "needs --out"),
        ("montecarlo --resume --out -", "an ordinary file"),
        ("montecarlo --resume --out a.csv --trace t.csv", "cannot be used with"),
        ("montecarlo --out a.cards.csv", "kept for the files beside"),
        ("montecarlo --out a.csv --trace ./a.csv", "another output"),
        ("montecarlo --out - --trace -", "cannot both"),
        ("montecarlo --deck deck.csv --cards 2", "cannot be used with"),
        ("montecarlo --game 75-ball --size 4", "its own size"),
        ("montecarlo --pattern zigzag", "six-pack"),
        ("exact --size 9", "1 to 64 cells"),
        ("exact --game 90-ball --cards 6 --out a.csv", "montecarlo"),
        ("exact --deck deck.csv", "only a deck of one card"),
        ("report a.csv --out a.pdf", ".html or .svg"),
    ] {
        folder.fails(arguments, 2, message);
        assert_eq!(folder.made(), [""; 0], "{arguments}");
    }
}

#[test]
fn files_that_cannot_be_used_exit_with_1_before_the_run() {
    let folder = Folder::new();
    folder.fails("montecarlo --trials 1e18 --out missing/a.csv", 1, "cannot write missing/a.csv");
    folder.fails("montecarlo --trials 1e18 --out .", 1, "found a folder");
    folder.fails("montecarlo --trials 1e18 --out a.csv --trace missing/t.csv", 1, "cannot write");
    folder.fails("montecarlo --deck missing.csv", 1, "cannot read missing.csv");
    folder.fails("play deck.csv", 1, "deck.csv: line 1: expected a whole number");
    folder.fails("merge deck.csv --out a.csv", 1, "expected the run record deck.json");
    assert_eq!(folder.made(), [""; 0]);
}

#[test]
fn names_are_read_in_any_case() {
    let folder = Folder::new();
    let lower = "exact --game 75-ball --pattern six-pack,x --ties priority";
    let upper = "exact --game 75-BALL --pattern Six-Pack,X --ties PRIORITY";
    assert_eq!(folder.run(lower).stdout, folder.run(upper).stdout);
}

#[test]
fn a_dry_run_checks_and_describes_but_writes_nothing() {
    let folder = Folder::new();
    let run =
        folder.run("montecarlo --cards 2 --trials 1T --seed 1 --shard 1/8 --out a.csv --dry-run");
    assert_eq!(
        run.stdout,
        "6x6 --cards 2: 1,000,000,000,000 trials, seed 1, fair ties, shard 1/8\n"
    );
    folder.fails("montecarlo --out missing/a.csv --dry-run", 1, "cannot write");
    assert_eq!(folder.made(), [""; 0]);
}

#[test]
fn precision_chooses_the_trials() {
    assert_has(&Folder::new().run("montecarlo --precision 0.01").stdout, "9,604 trials");
}

#[test]
fn short_help_fits_a_screen() {
    let folder = Folder::new();
    for command in "montecarlo exact sweep prizes deal play merge report".split(' ') {
        let short = folder.command(&format!("{command} -h")).env("COLUMNS", "80").output().unwrap();
        let short = String::from_utf8(short.stdout).unwrap();
        assert!(short.lines().count() <= 40 && !short.contains("--quiet"), "{short}");
        assert_has(&folder.run(&format!("{command} --help")).stdout, "--quiet");
    }
}

#[test]
fn each_shell_gets_its_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&Folder::new().run(&format!("completions {shell}")).stdout, "deck-order");
    }
}

#[test]
fn far_more_threads_than_cores_are_not_started() {
    let most = 4 * std::thread::available_parallelism().unwrap().get();
    let run = Folder::new().run("montecarlo --size 2 --trials 10 --threads 4096");
    assert_has(&run.stdout, &format!("on {} threads", most.min(4096)));
}
