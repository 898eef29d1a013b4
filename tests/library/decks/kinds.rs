//! Decks as JSON, lists, words and tickets, with what stands beside their cards.

use bingosim::{
    Rules,
    cards::{DeckReader, START_BYTES},
};
use itertools::Itertools;

use super::{assert_refused, cards, game, ids, read, sample};
use crate::support::text;

const LISTS: &str = "--pattern blackout --balls 60";

#[test]
fn each_kind_of_file_gives_the_cards_of_the_plain_one() {
    for (name, plain, expected) in [
        ("json-one-line.json", "75", "1 2 3 4"),
        ("json-keyed-strings.json", "75", "501 502 503 504"),
        ("python-lists.txt", "75", "9001 9002 9003 9004"),
        ("side-by-side.csv", "75", "1 2 3 4"),
        ("number-and-label.csv", "75", "No 1 No 2 No 3 No 4"),
        ("ticket-box-drawing.txt", "90", "1 2"),
        ("ticket-numbered-header.csv", "90", "001 002"),
    ] {
        let file = read(sample(&format!("kinds/{name}")), "");
        assert_eq!(
            game(&file),
            game(&read(sample(&format!("kinds/expected-{plain}.txt")), "")),
            "{name}"
        );
        assert_eq!(ids(&file), expected, "{name}");
    }
    let tickets = cards(&read(sample("kinds/expected-90.txt"), ""));
    for blank in ["#", "?", "_", "■"] {
        let file =
            text("decks/kinds/ticket-quoted-rows.txt").replace(['"', '|'], "").replace('X', blank);
        assert_eq!(cards(&read(file, "")), tickets, "{blank}");
    }
}

#[test]
fn ids_may_be_letters_of_bingo() {
    let keyed = r#"{"A": [[1, 2], [3, 4]], "B": [[4, 2], [1, 3]], "G": [[2, 1], [3, 4]]}"#;
    assert_eq!(ids(&read(keyed, "")), "A B G");
}

#[test]
fn spellings_headers_and_notes_change_no_card() {
    let expected = cards(&read(sample("kinds/all-B7.csv"), ""));
    assert!(expected.len() == 4 && expected[0].starts_with("4 30 32 54 69/10 "));
    for name in ["kinds/notes-two-lines.csv", "kinds/pandas-no-index.csv"] {
        assert_eq!(cards(&read(sample(name), "")), expected, "{name}");
    }
    let plain = cards(&read(sample("row-per-card.csv"), ""));
    assert_eq!(cards(&read(sample("kinds/exponent.csv"), "")), plain);
    assert_eq!(cards(&read(sample("kinds/first-card-B-7.csv"), "")).len(), 2);

    assert_eq!(ids(&read("B1\n1 2\n3 4\n\nB2\n4 3\n2 1\n", "")), "B1 B2");
    let unnamed_ids = text("decks/id-first.csv").replace("Card ID,", "");
    assert_eq!(ids(&read(unnamed_ids, "")), "0001 0002 0003 0004");
    let titled = format!("[draft, do not print\n{}", text("decks/row-per-card.csv"));
    assert_eq!(cards(&read(titled, "")), plain);
    let notes = text("decks/row-per-card.csv").replacen("O5", "O5,Remarks", 1);
    assert_eq!(ids(&read(notes.replace(",63\n", ",63,torn\n"), "")), "1 2 3 4");
    assert_eq!(
        cards(&read("[[ 1.  2.]\n [ 3.  4.]]\n[[ 4.  2.]\n [ 3.  1.]]", "")),
        ["1 2/3 4", "4 2/3 1"]
    );
}

#[test]
fn what_stands_beside_the_cards_is_noted_and_not_played() {
    for (name, plain, note) in [
        (
            "sales-list.csv",
            "75",
            "passed over column 2 (\"Email\"); column 3 (\"Date\"); column 4 (\"Paid\"); column 5 (\"Hall\")",
        ),
        ("caption-after-dash.csv", "75", ""),
        ("word-in-centre.csv", "75", "\"STAR\" stands for the free centre"),
        ("serial-in-centre.csv", "75", "\"No.503\" stands for the free centre"),
        ("row-column-3x3.csv", "3x3", "passed over column 1 (\"Row\")"),
        ("json-col-keys.json", "3x3", ""),
        ("json-rows-out-of-order.json", "3x3", ""),
    ] {
        let options = if plain == "3x3" { "--balls 40" } else { "" };
        let file = read(sample(&format!("accounts/{name}")), options);
        assert_eq!(
            cards(&file),
            cards(&read(sample(&format!("accounts/expected-{plain}.csv")), options)),
            "{name}"
        );
        assert_eq!(file.notes[1..].concat(), note, "{name}");
    }
    let file = read(text("decks/id-first.csv").replace("0003", "# 0003") + "Total: 4 cards\n", "");
    assert_eq!(ids(&file), "0001 0002 0004");
    assert_eq!(
        file.notes,
        ["rules taken from the cards: --game 75-ball", "passed over line 4; line 6"]
    );
    let json = r#"{"calls": [9, 8, 7, 6], "cards": [[[1, 2], [3, 4]], [[4, 3], [2, 1]]]}"#;
    assert_eq!(read(json, "").notes[1], "passed over field \"calls\"");
}

#[test]
fn a_wide_gap_parts_cards_unless_the_size_says_otherwise() {
    let file = sample("kinds/side-plain.txt");
    assert_eq!(cards(&read(file.clone(), "--balls 40"))[1], "11 12 13/14 15 16/17 18 19");
    assert_eq!(cards(&read(file, "--size 3x6 --balls 40")).len(), 2);
}

#[test]
fn a_ticket_may_have_an_empty_or_unsorted_column() {
    let empty = cards(&read(sample("kinds/ticket-empty-column.csv"), ""));
    assert!(empty[1].starts_with("0 10 22 0 43 50 0 0 83/"));
    assert_eq!(cards(&read(sample("kinds/ticket-markdown-empty-column.txt"), "")), empty[1..]);
    assert!(
        cards(&read(sample("kinds/ticket-unsorted-column.csv"), ""))[1].starts_with("6 0 0 38")
    );
}

#[test]
fn a_blackout_takes_plain_lists_in_any_order() {
    for options in ["--pattern blackout", "--pattern blackout --game 90-ball"] {
        let tickets = read(sample("kinds/ticket-15-no-rows.csv"), options);
        let numbers = game(&tickets).deck().unwrap().card(1).iter().sorted().skip(12).join(" ");
        assert_eq!(numbers, "2 6 10 24 31 38 41 47 50 58 60 66 70 83 90");
        assert_eq!((ids(&tickets).as_str(), game(&tickets).balls()), ("T1 T2", 90));
    }
    assert_eq!(cards(&read(sample("kinds/list-five-a-line.txt"), LISTS))[1], "2 19 30 41 50");
    let words = read(sample("kinds/words-a-card-a-line.txt"), "--pattern blackout --labels");
    assert_eq!((ids(&words).as_str(), game(&words).size().cells()), ("W001 W002 W003", 8));
    assert_eq!(
        cards(&read("1,2,3,4\n2,4,5,6\n", "--pattern blackout --size 2 --balls 6"))[1],
        "2 4/5 6"
    );

    let named = read("Name,a,b\nAnn,oak,elm\nBob,elm,fir\nCy,oak,fir\n", "--pattern blackout");
    assert_eq!((ids(&named).as_str(), game(&named).balls()), ("Ann Bob Cy", 3));
    let zero = read(sample("kinds/list-zero-is-a-ball.txt"), "--pattern blackout --labels");
    assert_eq!(zero.labels.unwrap().ball("0"), Some(11));
}

#[test]
fn a_list_keeps_all_its_numbers_and_joins_no_named_game() {
    for form in [
        "- LIST",
        "Ann->LIST",
        "set:LIST",
        "T ID: LIST",
        "ID. LIST",
        "ID) LIST",
        "Card ID, LIST",
        "ID, SPACED",
        "ID. SPACED",
    ] {
        let lists = ["5, 14, 30, 39", "6, 8, 22, 25", "2, 3, 7, 9"].iter().zip(1..);
        let file = lists.map(|(list, id): (_, u8)| {
            form.replace("ID", &id.to_string())
                .replace("LIST", list)
                .replace("SPACED", &list.replace(',', ""))
        });
        let expected = ["5 14 30 39", "6 8 22 25", "2 3 7 9"];
        assert_eq!(cards(&read(file.format("\n").to_string(), LISTS)), expected, "{form}");
    }
    let like_30_ball = "1,4,9,21,24,30,41,50,58\n3,5,8,22,33,39,44,45,60\n";
    assert_eq!(cards(&read(like_30_ball, LISTS))[0], "1 4 9 21 24 30 41 50 58");
}

#[test]
fn labels_are_numbered_by_the_items_or_as_they_come() {
    let grids = game(&read(sample("kinds/words-grids.csv"), "--labels"));
    assert_eq!((grids.balls(), &grids.deck().unwrap().card(1)[..3]), (20, &[8, 7, 9][..]));
    let songs = text("decks/kinds/words-songs-quoted.csv");
    let expected = cards(&read(songs.clone(), "--labels"));
    assert!(expected.len() == 3 && expected[0].starts_with("Reed, reed – The Sages Oak"));
    assert_eq!(
        cards(&read(songs.replace("\",\"", "\";\"").replace(",,", ";;"), "--labels")),
        expected
    );

    let items = "--items elm,white_ash,Café,Straße,free,oak";
    let file = " OAK ;cafe\u{301}\nSTRASSE;white  ash\n\nFree;elm\noak;café\n";
    assert_eq!(cards(&read(file, items)), ["oak Café/Straße white ash", "free elm/oak Café"]);
    let expected = "line 5: card 2: \"cafe\" is not in --items (did you mean \"Café\"?)";
    assert_refused(file.replace("café", "cafe"), items, expected);
}

#[test]
fn what_stands_beside_words_is_not_played() {
    for (file, options) in [
        ("For Ann\noak elm ash\nyew fir ivy\n\nFor Bo\nivy box oak\nbay elm fir\n", "--labels"),
        ("Friday night fair\n\noak elm ash\nyew fir ivy\n\nivy box oak\nbay elm fir\n", "--labels"),
        (
            ",0,1,2\n0,oak,elm,ash\n1,yew,fir,ivy\n\n,0,1,2\n0,ivy,box,oak\n1,bay,elm,fir\n",
            "--labels",
        ),
        (
            "Ann,A,Mon\noak,elm,ash\nyew,fir,ivy\n\nBo,B,Mon\nivy,box,oak\nbay,elm,fir\n",
            "--items oak,elm,ash,yew,fir,ivy,box,bay",
        ),
    ] {
        assert_eq!(
            cards(&read(file, options)),
            ["oak elm ash/yew fir ivy", "ivy box oak/bay elm fir"]
        );
    }
    let titled = "# CARD 07\noak elm ash\nyew fir ivy\n\n# CARD 09\nivy ash oak\nyew elm fir\n";
    assert_eq!(ids(&read(titled, "")), "07 09");
    let sorted = "ash,elm,oak\nash,fir,yew\nbox,elm,yew\nbox,fir,oak\n";
    assert_eq!(cards(&read(sorted, "--pattern blackout"))[3], "box fir oak");
    let topics =
        "oak,cat,red\nelm,dog,tan\n\nelm,dog,red\noak,cat,tan\n\noak,dog,tan\nelm,cat,red\n";
    assert_eq!(cards(&read(topics.replace("elm,cat", "elm,pig"), "--labels")).len(), 3);
    let songs = "Card,Email,Song 1,Song 2,Song 3\n4,a@example.org,oak,elm,ash\n9,b@example.org,elm,fir,yew\n";
    assert_eq!(cards(&read(songs, "--pattern blackout --labels")), ["oak elm ash", "elm fir yew"]);
}

#[test]
fn columns_and_title_rows_are_obeyed() {
    let sales = sample("accounts/sales-list.csv");
    let expected = cards(&read(sample("accounts/expected-75.csv"), ""));
    for columns in ["B,i,N,G,O", "6..10", "6,I,8..10"] {
        assert_eq!(cards(&read(sales.clone(), &format!("--deck-columns {columns}"))), expected);
    }
    for column in ["X", "11", "0"] {
        assert_refused(
            sales.clone(),
            &format!("--deck-columns {column}"),
            "or places from 1 to 10",
        );
    }
    for (options, first) in [
        ("--deck-title-rows 2", "adder heron stoat/vole toad crow"),
        (
            "--deck-title-rows 0",
            "Card 1 Table A $2/hare otter mole/adder heron stoat/vole toad crow",
        ),
        ("--deck-title-rows 1 --deck-columns 3,1", "mole hare/stoat adder/crow vole"),
    ] {
        let file =
            read(sample("accounts/words-title-of-three-cells.csv"), &format!("--labels {options}"));
        assert_eq!(cards(&file)[0], first);
    }
    let unparted = "a,b\nc,d\ne,f\nb,a\ne,c\nd,f\n";
    assert_eq!(cards(&read(unparted, "--size 2 --deck-title-rows 1")), ["c d/e f", "e c/d f"]);
    assert_eq!(
        cards(&read("a,b,Ann\nc,d\n\nd,a,Bo\nb,c\n", "--deck-columns 1..2")),
        ["a b/c d", "d a/b c"]
    );
    assert_refused(
        sample("accounts/expected-75.csv"),
        "--deck-title-rows 9",
        "give fewer --deck-title-rows",
    );
}

#[test]
fn a_refusal_names_the_cause_and_its_place() {
    let json = text("decks/kinds/json-one-line.json");
    for (file, options, expected) in [
        (json.replace(" 43,", " \"4E\","), "", "line 1, character 221: card 2: expected a whole"),
        (json[..300].into(), "", "expected a closing bracket"),
        ("[{\"a\": [1, 2] [3, 4]}]".into(), "", "each key to have one value"),
        ("[[\"oak, 1],\n[2, 3]]".into(), "", "line 1: expected a closing quote"),
        (text("decks/kinds/json-flat-tickets.json"), "--game 90-ball", "found 54 cells on a line"),
        (text("decks/kinds/ticket-quoted-rows.txt"), "--game 90-ball", "a cell"),
        (
            "1,\"5 14 30 39\",1\n7,\"6 8 22 25\",1\n".into(),
            LISTS,
            "expected a whole number, found \"5 14 30 39\"",
        ),
        ("[".repeat(100_000), "", "at most 32 deep"),
        (
            text("decks/kinds/words-grids.csv").replace("sage", "MINT"),
            "",
            "line 8: card 2: \"mint\" is on the card twice",
        ),
        (text("decks/blocks.txt").replace("\t28\t", "\tl7\t"), "", "found \"l7\""),
        (
            text("decks/kinds/list-mixed-sizes.csv"),
            LISTS,
            "line 3: card 3 (id \"0003\"): expected 14 cells on the line, found 11",
        ),
        (
            text("decks/kinds/ticket-15-no-rows.csv"),
            "--game 90-ball",
            "can play only --pattern blackout",
        ),
        (
            "a,b\nc,d\n\nb,a\ne,c\n\nd,e\na,b\n\nt,u\nv,w\ny,z\np,q\n".into(),
            "",
            "line 12: card 4: expected a gap",
        ),
        ("1,".repeat(600_000), "", "line 1: expected the line to end within 1 MB"),
        ("1,".repeat(20_000), "", "line 1: expected at most 10000 cells"),
    ] {
        assert_refused(file, options, expected);
    }
}

#[test]
fn other_formats_are_refused_by_name() {
    for (file, format) in [
        ("INSERT INTO c VALUES\n(1, 'oak', 'elm'),\n(2, 'elm', 'ash');\n".into(), "SQL"),
        (sample("doubts/rows-in-sql.sql"), "SQL"),
        (sample("accounts/cards.html"), "HTML"),
        ("cards:\n  - id: 1\n    words:\n      - oak\n      - elm\n".into(), "YAML"),
        ("\\begin{tabular}{cc}\noak & elm \\\\\nash & fir \\\\\n\\end{tabular}\n".into(), "LaTeX"),
        ("def deal():\n    return Card(1, 2, 3)\n".into(), "program source"),
    ] {
        for options in ["", LISTS] {
            assert_refused(file.clone(), options, &format!("this looks like {format}"));
        }
    }
    let source = "c = [\n  [[1, 2], [3, 4]],\n  [[4, 3], [2, 1]],\n];\n";
    assert_eq!(cards(&read(source, "")), ["1 2/3 4", "4 3/2 1"]);
}

#[test]
fn the_start_of_a_long_input_is_refused_only_for_a_fault_of_its_own() {
    let check = |text: &str| {
        let start = text.bytes().cycle().take(START_BYTES / 64 + 1).collect_vec();
        DeckReader::default().check_start(&start, &Rules::new())
    };
    assert!(check("[").is_err());
    assert!(check("hello\n").is_err() && check("3 2 1\n").is_err());
    for name in ["expected-75.txt", "words-songs-quoted.csv", "json-one-line.json"] {
        assert_eq!(check(&(text(&format!("decks/kinds/{name}")) + "\n")), Ok(()), "{name}");
    }
    let json = format!("[{}", "[[\"oak\", 12], [\"elm\", 7]], ".repeat(9));
    for end in 20..json.len() {
        assert_eq!(
            DeckReader::default().check_start(&json.as_bytes()[..end], &Rules::new()),
            Ok(())
        );
    }
    // A later card may have the lone word again.
    assert_eq!(
        check(&format!("a,b\nc,lone\n\n{}", "a,b\nc,d\n\nd,c\nb,a\n\n".repeat(2000))),
        Ok(())
    );
}

#[test]
fn a_word_that_could_name_a_column_is_played() {
    for word in
        "date name ticket card number email phone table note row seat price no id".split(' ')
    {
        let cards_of = |row_end: &str, card_end: &str, options: &str| {
            let file = "WORD,7up/total,elm;elm,total/WORD,7up;7up,WORD/elm,total;";
            cards(&read(
                file.replace('/', row_end).replace(';', card_end).replace("WORD", word),
                options,
            ))
        };
        let expected = cards_of("\n", "\n\n", "");
        assert_eq!((expected.len(), &expected[0]), (3, &format!("{word} 7up/total elm")));
        assert_eq!(cards_of("\n", "\n", "--size 2"), expected);
        assert_eq!(cards_of(",", "\n", "--size 2 --deck-order rows"), expected);
        assert_eq!(cards_of(",", "\n", "--pattern blackout").len(), 3);
        let json = format!(
            r#"[[["{word}", "7up"], ["total", "elm"]], [["elm", "total"], ["7up", "{word}"]]]"#
        );
        assert_eq!(cards(&read(json, ""))[0], expected[0]);
    }
    let headed = "Card,First,Second\nA,oak,elm\nA,ash,fir\nB,fir,oak\nB,elm,ash\n";
    assert_eq!(cards(&read(headed, "--size 2")), ["oak elm/ash fir", "fir oak/elm ash"]);
    let lists = "Name,First,Second\noak,elm,ash\nfir,yew,box\n";
    assert_refused(lists, "--pattern blackout --labels", "\"Name\" starts a block");
}

#[test]
fn a_line_for_each_letter_is_a_column() {
    let card = "B: 4 10 9 3 6\nI: 30 25 23 26 29\nN: 32 40 FREE 44 31\nG: 54 46 60 47 50\nO: 69 61 75 62 70\n\n";
    for file in [
        card.into(),
        card.replace(" FREE", ""),
        card.replace(':', ""),
        card.replace(": ", ",").replace(' ', ","),
        card.replace(' ', ", ").replace(":,", ":"),
    ] {
        for options in ["", "--game 75-ball", "--size 5 --free --balls 90"] {
            assert!(
                cards(&read(file.repeat(2), options))[1]
                    .starts_with("4 30 32 54 69/10 25 40 46 61/9 23 0 ")
            );
        }
    }
    let words = "B,ant,bee\nI,cat,dog\nN,elk,fox\nG,gnu,hen\nO,owl,pig\n\nB,pig,owl\nI,hen,gnu\nN,ant,cat\nG,bee,dog\nO,fox,elk\n";
    assert_eq!(cards(&read(words, ""))[0], "ant cat elk gnu owl/bee dog fox hen pig");
}

#[test]
fn the_word_that_the_size_leaves_over_is_the_one_on_no_card() {
    for file in
        ["Ann,cat,dog,elk,fox\nBo,fox,elk,cat,dog\n", "cat,dog,elk,fox,Ann\nfox,elk,cat,dog,Bo\n"]
    {
        let file = read(file, "--size 2 --deck-order rows");
        assert_eq!((cards(&file)[0].as_str(), ids(&file).as_str()), ("cat dog/elk fox", "Ann Bo"));
    }
    let unclear = "Ann,cat,dog,elk,fox\nBo,dog,cat,owl,hen\n";
    assert_refused(unclear, "--size 2 --deck-order rows --labels", "--deck-columns 2..5");
}

#[test]
fn other_balls_than_a_named_games_make_a_plain_game() {
    let file = read(sample("doubts/captions-100-balls.csv"), "--balls 100");
    assert_eq!(file.notes[0], "rules taken from the cards: --size 5x5");
}
