//! `deal --out X.html`, and the order of calls that `--ends-on` adds.

use crate::support::{Folder, assert_has};

/// The text that each element with this tag starts with.
fn texts<'p>(page: &'p str, tag: &str) -> Vec<&'p str> {
    let elements = page.split('<').filter_map(|piece| piece.split_once('>'));
    elements.filter(|(open, _)| open.split(' ').next() == Some(tag)).map(|(_, text)| text).collect()
}

#[test]
fn the_page_has_the_cards_of_its_csv_and_every_ball_for_the_caller() {
    for (game, balls, per_sheet) in [
        ("--game 75-ball --cards 9", 75, vec![4, 4, 1]),
        ("--strips 2", 90, vec![6, 6]),
        ("--size 8 --cards 3", 64, vec![1, 1, 1]),
    ] {
        let folder = Folder::new();
        folder.run(&format!("deal {game} --seed 7 --out cards.HTML"));
        assert_eq!(folder.made(), ["cards.HTML", "cards.csv"]);
        let csv = folder.read("cards.csv");
        assert_eq!(csv, folder.run(&format!("deal {game} --seed 7")).stdout);
        let page = folder.read("cards.HTML");
        let sheets: Vec<&str> = page.split("<section").skip(1).collect();
        let (callers, sheets) = sheets.split_last().unwrap();

        let cols = csv.lines().next().unwrap().split(',').count();
        let rest = ",".repeat(cols - 1);
        let mut printed = String::new();
        for card in sheets.iter().flat_map(|sheet| sheet.split("<article").skip(1)) {
            let rows: Vec<String> =
                texts(card, "td").chunks(cols).map(|row| row.join(",")).collect();
            printed += &format!("{}{rest}\n{}\n{rest}\n", texts(card, "h2")[0], rows.join("\n"));
            assert_eq!(texts(card, "th").concat(), if balls == 75 { "BINGO" } else { "" });
        }
        assert_eq!(printed, csv);
        assert!(sheets.iter().map(|sheet| texts(sheet, "h2").len()).eq(per_sheet));

        let mut called: Vec<u16> =
            texts(callers, "td").iter().map(|n| n.parse().unwrap()).collect();
        assert_eq!(called[1], if balls == 75 { 16 } else { 2 });
        called.sort();
        assert!(called.into_iter().eq(1..=balls));
        assert_has(sheets[0], concat!("Seed 7 · bingosim ", env!("CARGO_PKG_VERSION")));
        assert!(!page.contains("//") && !page.contains("url("));
    }
}

#[test]
fn words_and_the_title_stay_text_and_long_words_are_smaller() {
    let folder = Folder::new();
    folder.write("words.txt", "<script>\n=1+1\nR&B\nDonaudampfschifffahrtsgesellschaft\n");
    folder.run("deal --size 2 --items words.txt --seed 1 --title '<i>4B' --out cards.htm");
    let page = folder.read("cards.htm");
    assert_eq!(texts(&page, "h1"), ["&lt;i&gt;4B"; 2]);
    let mut words = texts(&page, "td")[..4].to_vec();
    words.sort();
    assert_eq!(words, ["&lt;script&gt;", "=1+1", "Donaudampfschifffahrtsgesellschaft", "R&amp;B"]);
    let font = |word: &str| -> f64 {
        let before = page.split_once(&format!("mm\">{word}")).unwrap().0;
        before.rsplit_once(':').unwrap().1.parse().unwrap()
    };
    assert!(font("Donau") < 0.6 * font("R&amp;B"));
}

#[test]
fn each_card_shows_what_wins_and_has_room_for_a_name() {
    for (game, sentence, pictures) in [
        ("--size 3", "any row, column or diagonal", "X...X...X XXX...... X..X..X.."),
        ("--size 2 --pattern rows --need 2", "any 2 rows", "XXXX XXXX"),
        ("--size 2x3 --pattern 2-of:top-line", "2-of:top-line", "ooo..."),
        ("--game 90-ball --pattern corners", "corners", "X...X.....X...X"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("deal {game} --out cards.html"));
        let page = folder.read("cards.html");
        assert_eq!(texts(&page, "span")[..2], ["Name", &format!("To win: {sentence}")]);
        let cells = page.split("fill=\"#").skip(1).map(|colour| match &colour[..3] {
            "000" => 'X',
            "fff" => '.',
            _ => 'o',
        });
        assert_eq!(String::from_iter(cells), pictures.replace(' ', ""), "{game}");
    }
}

#[test]
fn play_agrees_with_the_callers_sheet_on_a_chosen_order() {
    let words =
        "calls\n7\n=1+1\nRock, Paper\nŻółw\nsay \"hi\" twice\n#1 hit\na;b\npolar bear\nbear\n";
    for (cards, game, turn, balls) in [
        ("--cards 6", "--items words.txt --size 2 --pattern full-house", 7, 10),
        ("--cards 30", "--game 75-ball --pattern two-lines", 33, 75),
        ("--strips 2", "--game 90-ball --pattern corners", 40, 90),
    ] {
        let folder = Folder::new();
        folder.write("words.txt", words);
        let deal = format!("deal {cards} {game} --seed 3 --ends-on {turn} --out a.html");
        folder.run(&deal);
        folder.run(&deal);
        let calls = folder.read("a.calls.txt");
        assert_eq!(std::collections::HashSet::<&str>::from_iter(calls.lines()).len(), balls);

        let claims = folder.run(&format!("play a.calls.txt --deck a.csv {game} --out -")).stdout;
        let claims: Vec<Vec<&str>> = claims.lines().map(|row| row.split(',').collect()).collect();
        assert_eq!(claims[1][2], turn.to_string(), "{game}");
        assert_ne!(claims[2][2], turn.to_string(), "{game}");

        let page = folder.read("a.html");
        let sheet = page.rsplit_once("<section").unwrap().1;
        assert_has(sheet, "chosen and not drawn");
        assert_has(sheet, &format!(" {} wins on call {turn},", claims[1].last().unwrap()));
        let listed = texts(sheet, "li").into_iter().map(|call| call.replace("&quot;", "\""));
        let listed: Vec<String> = listed.collect();
        assert_eq!(listed.len(), balls);
        // On the sheet, a 75-ball call has its letter.
        assert!(listed.iter().zip(calls.lines()).all(|(listed, call)| listed.ends_with(call)));
    }
}

#[test]
fn an_order_or_a_title_that_cannot_be_had_is_refused_and_nothing_is_written() {
    let folder = Folder::new();
    for (options, message) in [
        ("--ends-on 3", "needs --out X.html"),
        ("--ends-on 5 --out a.html", "the game has only 4 calls"),
        ("--title 4B --out a.csv", "needs --out X.html"),
        ("--ends-on 4 --seed 1 --out a.html", "With --seed 1, these calls are within reach: 2..3"),
    ] {
        folder.fails(&format!("deal --size 2 --pattern rows {options}"), 2, message);
        assert_eq!(folder.made(), [""; 0], "{options}");
    }
}

#[test]
fn no_file_of_a_deal_is_replaced_by_another_deal() {
    let deal = "deal --size 3 --cards 2 --ends-on 5 --out a.html --seed";
    for kept in ["a.html", "a.csv", "a.calls.txt"] {
        let first = Folder::new();
        first.run(&format!("{deal} 1"));
        let folder = Folder::new();
        folder.write(kept, &first.read(kept));
        folder.fails(&format!("{deal} 2"), 1, kept);
        assert_eq!((folder.made(), folder.read(kept)), (vec![kept.into()], first.read(kept)));
    }
}

#[test]
fn other_cards_are_never_left_beside_the_old_calls_or_page() {
    let deal = "deal --size 3 --cards 2 --force --seed";
    for (first, second, left) in [
        ("--ends-on 5 --out a.csv", "--out a.csv", "a.calls.txt"),
        ("--ends-on 5 --out a.html", "--out a.html", "a.calls.txt"),
        ("--ends-on 5 --out a.html", "--ends-on 5 --out a.csv", "a.html"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("{deal} 1 {first}"));
        let before = ["a.csv", left].map(|name| folder.read(name));
        folder.fails(&format!("{deal} 2 {second}"), 1, &format!("{left}: it may belong"));
        // The same cards still fit.
        folder.run(&format!("{deal} 1 {second}"));
        assert_eq!(["a.csv", left].map(|name| folder.read(name)), before);

        std::fs::remove_file(folder.path(left)).unwrap();
        folder.run(&format!("{deal} 2 {second}"));
        folder.run(&format!("{deal} 3 {first}"));
        assert_ne!(folder.read("a.csv"), before[0]);
    }
}

#[test]
fn a_deal_leaves_a_users_calls_and_a_report_of_the_same_name() {
    let folder = Folder::new();
    folder.write("a.calls.txt", "1\n2\n");
    folder.run("deal --seed 1 --out a.csv");
    assert_eq!(folder.read("a.calls.txt"), "1\n2\n");

    folder.run("deal --seed 1 --out b.csv");
    folder.run("exact --size 2 --summary b.html");
    let report = folder.read("b.html");
    folder.run("deal --seed 2 --out b.csv --force");
    assert_eq!(folder.read("b.html"), report);
}
