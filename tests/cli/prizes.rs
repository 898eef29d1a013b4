//! The `prizes` command. The library's tests check its figures.

use crate::support::{Folder, assert_has};

const HALL: &str = "prizes --strips 2 --stake 1 --trials 2000 --seed 1";

fn rows(text: &str) -> Vec<Vec<String>> {
    let records = csv::Reader::from_reader(text.as_bytes()).into_records();
    records.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn the_games_file_adds_up_to_the_summary() {
    let folder = Folder::new();
    let prizes = "--prize 'line pays=3' --prize 'full-house by=75 pays=10 name=early'";
    folder.run(&format!("{HALL} {prizes} --games games.csv --summary s.csv"));
    assert_eq!(folder.made(), ["games.csv", "s.csv"]);
    assert!(folder.read("games.csv").starts_with("trial,prize,turn,card,paid,game\n0,line,"));

    let games = rows(&folder.read("games.csv"));
    let summary = rows(&folder.read("s.csv"));
    let paid: f64 = games.iter().map(|row| row[4].parse::<f64>().unwrap()).sum();
    let row = |statistic: &str, of: &str| {
        summary.iter().find(|row| row[0] == statistic && row[1] == of).unwrap()
    };
    assert!((row("payout_mean", "")[3].parse::<f64>().unwrap() - paid / 2000.0).abs() < 1e-9);
    assert_eq!(row("prize_cost", "line")[3..7], ["3.0", "", "", "3.0"]);
    assert_eq!(row("prize_won", "early")[12..], ["blackout", "1", "12", "", "2000", "1"]);
    assert!(games.iter().all(|row| (1..=12).contains(&row[3].parse().unwrap())));
}

#[test]
fn names_stay_text_in_every_output() {
    let folder = Folder::new();
    folder.write("t.csv", "pattern,name\nline,=1+1<b>\n");
    let files = "--games g.csv --summary s.csv --summary s.html --summary s.svg --summary s.json";
    let text = folder.run(&format!("{HALL} --table t.csv {files}")).stdout;
    assert_has(&text, "=1+1<b> is for line");
    assert_has(&folder.read("g.csv"), "0,'=1+1<b>,");
    assert_has(&folder.read("s.csv"), "prize_won,'=1+1<b>,");
    for page in ["s.html", "s.svg"].map(|name| folder.read(name)) {
        assert!(page.contains("=1+1&lt;b&gt;") && !page.contains("1<b>"));
    }
    assert_eq!(folder.record("s.json")["evening"]["prizes"][0]["name"], "=1+1<b>");
}

#[test]
fn a_rare_prize_is_estimated_and_an_unseen_one_leaves_bounds() {
    let folder = Folder::new();
    let jackpot = |place| {
        let prize = format!("full-house by=40 pays=1e6 name=big place={place}");
        folder.run(&format!("{HALL} --prize '{prize}' --summary s.csv")).stdout
    };
    assert_has(&jackpot("all"), "rare-event estimate");
    assert_has(&folder.read("s.csv"), "rare_chance_by,big,40,");
    assert_has(&jackpot("2"), "95% bounds");
    assert_has(&folder.read("s.csv"), "payout_mean,,,,0.0,");
}

const NIGHT: &str = "\
game,pattern,pays,by,after,grows,eases,remarks
first,line,10,,,,,
first,full-house,40%,,,,,
last,full-house,500,45,,50,1,snowball
last,full-house,60,,45,,,
";

#[test]
fn a_night_is_reported_to_an_organiser() {
    let folder = Folder::new();
    folder.write("night.csv", NIGHT);
    let night = "prizes --game 90-ball --stake 0.50 --table night.csv --trials 2000 --seed 1";
    let played = folder.run(&format!("{night} --players 20x3,5x18 --summary s.html"));
    assert_has(&played.stderr, "passed over as no part of a prize: remarks");
    insta::assert_snapshot!("a_night", played.stdout);
    assert_has(&folder.read("s.html"), "The risk of the night");

    let varied = format!("{night} --vary cards=60..180:60 --summary v.csv --summary v.svg");
    assert_has(&folder.run(&format!("{varied} --dry-run")).stdout, "4 prizes in 2 games");
    assert_eq!(folder.made(), ["night.csv", "s.html"]);
    insta::assert_snapshot!("turnouts", folder.run(&varied).stdout);
    assert_has(&folder.read("v.csv"), "break_even,,,120.0,");
    assert_has(&folder.read("v.svg"), "Profit by turnout");

    // A turnout that is given too is one of those compared, once.
    for turnouts in ["--cards 120 --vary cards=60,180", "--cards 120 --vary cards=60..180:60"] {
        let table = folder.run(&format!("{night} {turnouts} --summary -")).stdout;
        assert!(table == folder.read("v.csv"), "{turnouts}");
    }
}

#[test]
fn prizes_that_are_the_same_event_are_pointed_out() {
    let prizes = "--prize 'line by=20 name=game5' --prize 'line by=20 name=game10";
    let text = |end| Folder::new().run(&format!("{HALL} {prizes}{end}")).stdout;
    assert_has(&text("'"), "game5 and game10 share one draw");
    assert!(!text(" place=all'").contains("same event"));
}

#[test]
fn the_page_shows_no_folder() {
    let folder = Folder::new();
    let deck = folder.path("deck.csv");
    let deck = deck.display();
    folder.run(&format!("prizes --deck '{deck}' --prize line --trials 10 --summary s.html"));
    assert_has(&folder.read("s.html"), "--deck deck.csv");
}

#[test]
fn no_money_is_shown_if_no_prize_pays() {
    let text =
        Folder::new().run("prizes --deck deck.csv --prize line --prize x --trials 100").stdout;
    assert_has(&text, "2 prizes on one draw");
    assert!(!text.contains("Pays") && !text.contains("paid"), "{text}");
}

#[test]
fn mistakes_are_refused_before_any_file_is_made() {
    let folder = Folder::new();
    folder.write("t.csv", "pattern,pays\nline,\"1,000\"\n");
    for (options, status, message) in [
        ("--table t.csv", 1, "t.csv: line 2: \"1,000\" could mean thousands"),
        ("--prize 'line pays=-1'", 2, "negative"),
        ("--prize 'line by=5'", 2, "takes at least 6"),
        ("--prize line --pattern x", 2, "takes no --pattern"),
        ("--prize line --cards 7 --players 2x3", 2, "--players: the players hold 6 cards"),
        ("--prize line --players 6", 2, "such as 20x3"),
        ("--prize 'line pays=40%'", 2, "needs a stake"),
        ("--prize line --cards 7 --hand 2", 2, "--hand: a hand of 2 does not divide"),
    ] {
        folder.fails(&format!("prizes {options} --games g.csv"), status, message);
        assert_eq!(folder.made(), ["t.csv"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_reports_the_games_played_so_far() {
    use crate::{process::Running, support::Finished};

    let folder = Folder::new();
    let prizes = "prizes --cards 300 --prize 'line place=2' --seed 1";
    let mut endless = folder.command(&format!("{prizes} --trials 1e17 --summary stopped.csv"));
    let stopped =
        Finished::from(Running::start(&mut endless).until_it_plays().send(libc::SIGINT).output());
    assert_eq!(stopped.status, Some(130));
    assert_has(&stopped.stderr, "Stopped after");
    let trials = &rows(&folder.read("stopped.csv"))[0][16];
    folder.run(&format!("{prizes} --trials {trials} --summary whole.csv"));
    assert_eq!(folder.read("stopped.csv"), folder.read("whole.csv"));
}
