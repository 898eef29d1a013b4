//! What stands beside the cards is accounted for, and the reader does what it is told.

use bingosim::{
    Pattern::Blackout,
    Rules,
    cards::{DeckFile, DeckReader, Labels, ReadError, ReadErrorKind::*},
    play::Calls,
};

use crate::support::{data, sized, text};

fn sample(name: &str) -> Vec<u8> {
    data(&format!("decks/accounts/{name}"))
}

/// Each card as its words or numbers, with a slash after each row.
fn cards(file: &DeckFile) -> Vec<String> {
    let game = file.rules.clone().build().unwrap();
    let word = |&ball: &u16| {
        file.labels.as_ref().and_then(|it| it.name(ball)).map_or(ball.to_string(), String::from)
    };
    let row = |row: &[u16]| row.iter().map(word).collect::<Vec<_>>().join(" ") + "/";
    game.deck()
        .unwrap()
        .cards()
        .map(|card| card.chunks(game.size().cols()).map(row).collect())
        .collect()
}

fn told(reader: DeckReader, file: impl Into<Vec<u8>>, rules: Rules) -> DeckFile {
    reader.read(file.into(), rules).unwrap_or_else(|error| panic!("{error}"))
}

fn read(name: &str) -> DeckFile {
    let is_3x3 = name.contains("3x3") || name.contains("col-keys") || name.contains("order");
    told(
        DeckReader::new(),
        sample(name),
        if is_3x3 { Rules::new().balls(40) } else { Rules::new() },
    )
}

fn refusal(file: impl Into<Vec<u8>>, rules: Rules) -> ReadError {
    DeckReader::new().read(file.into(), rules).expect_err("it is refused")
}

fn lists() -> Rules {
    Rules::new().patterns([Blackout]).balls(60)
}

#[test]
fn what_stands_beside_the_cards_is_named_and_not_played() {
    for (name, plain, said) in [
        ("sales-list.csv", "75", "columns 2 (\"Email\"), 3 (\"Date\"), 4 (\"Paid\"), 5 (\"Hall\")"),
        ("sales-list-four-fields.csv", "75", "columns 2 (\"Email\"), 3 (\"Date\"), 4 (\"Paid\")"),
        ("caption-after-dash.csv", "75", ""),
        ("word-in-centre.csv", "75", "\"STAR\" was taken for the free centre"),
        ("serial-in-centre.csv", "75", "\"No.501\" was taken for the free centre"),
        ("row-column-3x3.csv", "3x3", "column 1 (\"Row\")"),
        ("json-col-keys.json", "3x3", ""),
        ("json-rows-out-of-order.json", "3x3", ""),
        ("words-title-of-three-cells.csv", "words", ""),
        ("prizes-sheet.xlsx", "words", "sheet \"Prizes\""),
        ("far-cell.ods", "75", "row 90019 is not a card"),
    ] {
        if cfg!(feature = "workbooks") || !name.ends_with("xlsx") && !name.ends_with("ods") {
            let file = read(name);
            assert_eq!(cards(&file), cards(&read(&format!("expected-{plain}.csv"))), "{name}");
            let all = file.account.note.unwrap_or_default() + &file.warnings.concat();
            assert!(all.contains(said) && all.is_empty() == said.is_empty(), "{name}: {all}");
        }
    }
}

#[test]
fn lines_that_give_their_numbers_are_put_in_order() {
    let card = r#"[{"row": 2, "cells": [1, 3]}, {"row": 1, "cells": [4, 2]}]"#;
    for (key, expected) in [("row", "4 2/1 3/"), ("col", "4 1/2 3/")] {
        let file = format!("[{card}, {card}]").replace("row", key);
        assert_eq!(cards(&told(DeckReader::new(), file, Rules::new())), [expected; 2]);
    }
}

#[test]
fn every_filled_cell_is_counted_once() {
    let file = text("decks/accounts/sales-list.csv");
    let account = told(DeckReader::new(), format!("Friday\n{file}Total,3\n"), Rules::new()).account;
    let counts = (account.balls, account.ids, account.headings, account.passed_over);
    assert_eq!(counts, (3 * 25, 3 * 5, 1 + 10, 3 * 5 * 4 + 2));
}

#[test]
fn a_reading_that_may_be_wrong_gets_a_warning() {
    let corner = read("words-free-corner.csv");
    assert_eq!(
        (cards(&corner).len(), &*cards(&corner)[0]),
        (12, "FREE wren newt/vole hare toad/stoat mole heron/")
    );
    let tagged = told(DeckReader::new(), "#1,#7\n#12,#30\n\n#7,#9\n#1,#44\n", Rules::new());
    let swallowed = told(DeckReader::new(), "a 2,3,5,7\nb 4,6,9,11\nc 1,6,8,20\n", lists());
    let trailed = told(DeckReader::new(), "2,3,5,7 (Ann)\n4,6,9,11 (Bo)\n", lists());
    let words = |file: String| told(DeckReader::new(), file, Rules::new());
    let (first, second) =
        ("oak,elm,ash\nfir,yew,box\nbay,fig,may\n", "fig,oak,gum\nyew,tea,elm\nbox,ash,asp\n");
    let keyed = r#"[{"x": [1, 2], "y": [3, 4]}, {"x": [4, 2], "y": [1, 3]}]"#;
    for (file, expected) in [
        (trailed, "such as \"7 (Ann)\", has a number that could be a ball"),
        (
            words(format!("{first}\n{second}\nPrize,Value,Donor\nCup,$1,Al\nPen,$2,Bo\n")),
            "card 3, which starts",
        ),
        (words(format!("Ann,Lee,Mon\n{first}\nBo,Ray,Fri\n{second}")), "give --deck-title-rows 1"),
        (
            words(format!("Ann,Lee,Mon\n{first}\nBo,Lee,Mon\n{second}")),
            "--deck-title-rows 0 plays it",
        ),
        (words(keyed.into()), "--deck-order cols reads them as columns"),
        (corner, "\"FREE\" is off the centre"),
        (read("json-repeated-key.json"), "the key \"101\" is there twice"),
        (tagged, "but were read as labels"),
        (swallowed, "has a number that could be a ball"),
    ] {
        assert_eq!(file.doubts[0].kind(), Suspect);
        assert!(file.warnings[0].contains(expected), "{:?}", file.warnings);
    }
}

#[test]
fn a_list_keeps_all_its_numbers_and_joins_no_named_game() {
    let file = told(DeckReader::new(), sample("list-after-a-colon.txt"), lists());
    assert_eq!((cards(&file).len(), &*cards(&file)[0]), (3, "2 3 5 7 11 28 35 39 44 58/"));
    assert_eq!(cards(&told(DeckReader::new(), sample("list-in-sql.sql"), lists())), cards(&file));
    for form in
        ["- LIST", "Ann->LIST", "ID. LIST", "ID,\"LIST\",1", "INSERT INTO c VALUES (10ID, LIST);"]
    {
        let line = |id, list| form.replace("ID", id).replace("LIST", list) + "\n";
        let file =
            line("1", "5, 14, 30, 39") + &line("2", "6, 8, 22, 25") + &line("3", "2, 3, 7, 9");
        let file = if form.starts_with("ID.") { file.replace(',', "") } else { file };
        let expected = ["5 14 30 39/", "6 8 22 25/", "2 3 7 9/"];
        assert_eq!(cards(&told(DeckReader::new(), file, lists())), expected, "{form}");
    }
    let like_30_ball = "1,4,9,21,24,30,41,50,58\n2,5,8,22,33,39,44,45,60\n";
    assert_eq!(
        cards(&told(DeckReader::new(), like_30_ball, lists()))[0],
        "1 4 9 21 24 30 41 50 58/"
    );
    let error = refusal(sample("list-after-a-colon.txt"), Rules::new().patterns([Blackout]));
    assert!(error.advice().unwrap().contains("add --balls 58"), "{error}");
}

#[test]
fn columns_and_title_rows_are_obeyed() {
    let expected = cards(&read("expected-75.csv"));
    for columns in [&["B", "i", "N", "G", "O"][..], &["6..10"], &["6", "I..O"]] {
        let reader = DeckReader::new().columns(columns.iter().copied());
        assert_eq!(cards(&told(reader, sample("sales-list.csv"), Rules::new())), expected);
    }
    let words = |reader| {
        cards(&told(reader, sample("words-title-of-three-cells.csv"), Rules::new())).remove(0)
    };
    assert_eq!(words(DeckReader::new().title_rows(Some(2))), "adder heron stoat/vole toad crow/");
    assert!(words(DeckReader::new().title_rows(Some(0))).starts_with("Card 1 Table A $2/hare"));
    assert_eq!(
        words(DeckReader::new().columns(["3", "1"]).title_rows(Some(1))),
        "mole hare/stoat adder/crow vole/"
    );
    let unparted = "a,b\nc,d\ne,f\nb,a\ne,c\nd,f\n";
    assert_eq!(
        cards(&told(DeckReader::new().title_rows(Some(1)), unparted, sized(2, 2))),
        ["c d/e f/", "e c/d f/"]
    );
    let named = "a,b,Ann\nc,d\n\nd,a,Bo\nb,c\n";
    assert_eq!(
        cards(&told(DeckReader::new().columns(["1..2"]), named, Rules::new())),
        ["a b/c d/", "d a/b c/"]
    );
    let error = DeckReader::new().title_rows(Some(9)).read(sample("expected-75.csv"), Rules::new());
    assert_eq!(error.unwrap_err().advice(), Some("give fewer --deck-title-rows"));
    for column in ["X", "11", "0"] {
        let error =
            DeckReader::new().columns([column]).read(sample("sales-list.csv"), Rules::new());
        assert_eq!(error.unwrap_err().kind(), NotFound);
    }
}

#[test]
fn advice_keeps_the_game_that_was_guessed() {
    let file = text("decks/no-header-row-major.csv").replace("0002,14,", "0002,80,");
    let error = refusal(file.clone(), Rules::new());
    assert!(
        error.to_string().contains("add --game 75-ball --no-ranges --deck-order rows --balls 80"),
        "{error}"
    );
    let rules = Rules::new().preset(bingosim::Preset::Ball75).ranges(false).balls(80);
    let reader = DeckReader::new().order(Some(bingosim::cards::DeckOrder::Rows));
    assert!(cards(&told(reader, file, rules))[1].starts_with("80 27 37 58 61/"));
}

#[test]
fn other_formats_are_refused_by_name() {
    for (file, format) in [
        ("INSERT INTO c VALUES\n(1, 'oak', 'elm'),\n(2, 'elm', 'ash');\n".into(), "SQL"),
        (sample("cards.html"), "HTML"),
        ("cards:\n  - id: 1\n    words:\n      - oak\n      - elm\n".into(), "YAML"),
        ("\\begin{tabular}{cc}\noak & elm \\\\\nash & fir \\\\\n\\end{tabular}\n".into(), "LaTeX"),
        ("def deal():\n    return Card(1, 2, 3)\n".into(), "program source"),
    ] {
        for rules in [Rules::new(), lists()] {
            let error = refusal(file.clone(), rules);
            assert!(error.kind() == Format && error.cause().contains(format), "{error}");
        }
    }
    let source = "c = [\n  [[1, 2], [3, 4]],\n  [[4, 3], [2, 1]],\n];\n";
    assert_eq!(cards(&told(DeckReader::new(), source, Rules::new())), ["1 2/3 4/", "4 3/2 1/"]);
}

#[test]
fn items_and_calls_take_no_header_bracket_or_counter() {
    for file in [sample("items.json"), sample("items-with-header.csv"), "Word\noak\nelm\n".into()] {
        assert_eq!(Labels::read(file).unwrap_err().kind(), Format);
    }
    for file in [
        ",0\n0,oak\n1,elm\n2,ash\n",
        "En,Fr\noak,chêne\nelm,orme\nash,frêne\n",
        "trees:\n - oak\n - elm\n",
    ] {
        assert_eq!(Labels::read(file.into()).unwrap_err().kind(), Format, "{file}");
    }
    assert_eq!(Labels::read("<b>\n<table>\nimport duty\n".into()).unwrap().names().len(), 3);
    assert_eq!(Labels::read(sample("items-id.txt")).unwrap().names().len(), 12);
    assert_eq!(Labels::read("Ash, white\nOak, red\n".into()).unwrap().names().len(), 2);
    let game = read("expected-75.csv").rules.build().unwrap();
    for file in [
        sample("calls-numbered.txt"),
        "1,12,2,25,3,31".into(),
        "1 2 3\n12 25 31".into(),
        "3. 12\n2. 25\n1. 31".into(),
    ] {
        assert_eq!(Calls::read(file, &game, None).unwrap_err().kind(), Ambiguous);
    }
}

#[cfg(feature = "workbooks")]
mod workbooks {
    use super::*;
    use crate::decks::properties::workbooks::{ods_of, ods_rows};

    fn card(first: &str) -> String {
        ods_rows(&[vec![first.into(), "2".into()], vec!["3".into(), "4".into()], vec![]])
    }

    fn table(name: &str, rows: &str) -> String {
        format!("<table:table table:name='{name}' table:style-name='{name}'>{rows}</table:table>")
    }

    #[test]
    fn a_hidden_sheet_is_played_only_if_it_is_named() {
        let file = read("hidden-sheet.xlsx");
        assert_eq!(cards(&file), cards(&read("expected-75.csv"))[..2]);
        assert!(file.warnings[0].contains("is hidden"));

        let style = "<style:style style:name='Old'><style:table-properties table:display='false'/></style:style>";
        let file = ods_of(&[style, &table("New", &card("1")), &table("Old", &card("5"))].concat());
        let sheets = |names: &[&str]| {
            DeckReader::new().sheets(names.iter().copied()).read(file.clone(), sized(2, 2).balls(6))
        };
        assert_eq!(cards(&sheets(&[]).unwrap()), ["1 2/3 4/"]);
        assert_eq!(cards(&sheets(&["old"]).unwrap()), ["5 2/3 4/"]);
        assert_eq!(cards(&sheets(&["Old", "New"]).unwrap()).len(), 2);
        assert_eq!(
            sheets(&["Gone"]).unwrap_err().advice(),
            Some("--deck-sheet takes \"New\", \"Old\"")
        );
    }

    #[test]
    fn a_cell_with_no_ball_in_it_is_named() {
        let with = |attributes: &str| {
            let odd = card("9").replace("office:value-type='float' office:value='9'", attributes);
            ods_of(&table("S", &(card("1") + &odd)))
        };
        for (file, expected) in [
            (
                sample("formulas-never-calculated.xlsx"),
                "cell A7: card 2: expected a ball, found a formula",
            ),
            (sample("error-cell.xlsx"), "cell B5: card 2: expected a ball, found the error #REF!"),
            (with("table:formula='of:=1'"), "cell A4: card 2: expected a ball, found a formula"),
            (with("office:time-value='PT5H'"), "cell A4: card 2: expected a ball, found a date"),
        ] {
            let error = refusal(file, Rules::new()).to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn a_fault_beside_the_cards_is_refused_unless_their_size_is_given() {
        let fault = "<table:table-cell table:formula='of:=1'/></table:table-row>";
        let rows = ods_rows(&[vec!["1".into(), "2".into()], vec!["3".into(), "4".into()]]);
        let card =
            rows.replace("<table:table-cell/></table:table-row>", fault) + &ods_rows(&[vec![]]);
        let file = ods_of(&table("S", &card.repeat(2)));
        assert!(
            refusal(file.clone(), Rules::new()).to_string().contains("cell C1: found a formula")
        );
        let read = told(DeckReader::new(), file, sized(2, 2));
        assert!(read.warnings[0].contains("cell C1: found a formula"), "{:?}", read.warnings);
    }

    #[test]
    fn rows_past_a_spreadsheets_last_are_read() {
        let gap = "<table:table-row table:number-rows-repeated='2000000'/>";
        let file = ods_of(&table("S", &[&card("1"), gap, &card("5")].concat()));
        assert_eq!(cards(&told(DeckReader::new(), file, Rules::new().balls(6))).len(), 2);
    }
}
