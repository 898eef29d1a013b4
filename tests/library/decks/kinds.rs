//! Decks as JSON, lists, words, tickets and workbooks, and what is refused.

use bingosim::{
    Game, Pattern,
    Preset::*,
    Rules,
    cards::{DeckFile, DeckOrder, DeckReader, Labels, START_BYTES},
};
use itertools::Itertools;

use crate::support::{data, preset, sized, text};

fn sample(name: &str) -> Vec<u8> {
    data(&format!("decks/kinds/{name}"))
}

fn read(file: impl Into<Vec<u8>>, rules: Rules) -> DeckFile {
    DeckReader::new().read(file.into(), rules).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(file: impl Into<Vec<u8>>, rules: Rules) -> String {
    DeckReader::new().read(file.into(), rules).expect_err("it is refused").to_string()
}

fn game(file: &DeckFile) -> Game {
    file.rules.clone().build().unwrap()
}

fn cards(file: &DeckFile) -> Vec<Vec<u16>> {
    game(file).deck().unwrap().cards().map(<[u16]>::to_vec).collect()
}

fn ids(file: &DeckFile) -> String {
    game(file).deck().unwrap().ids().join(" ")
}

fn blackout() -> Rules {
    Rules::new().patterns([Pattern::Blackout])
}

#[test]
fn each_kind_of_file_gives_the_cards_of_the_plain_one() {
    let workbooks = [("two-sheets.xlsx", "A1 A2 B1 B2"), ("two-sheets.ods", "A1 A2 B1 B2")];
    let others = [
        ("json-one-line.json", "1 2 3 4"),
        ("json-keyed-strings.json", "501 502 503 504"),
        ("python-lists.txt", "9001 9002 9003 9004"),
        ("side-by-side.csv", "1 2 3 4"),
        ("number-and-label.csv", "No 1 No 2 No 3 No 4"),
        ("ticket-box-drawing.txt", "1 2"),
        ("ticket-quoted-rows.txt", "1 2"),
        ("ticket-numbered-header.csv", "001 002"),
    ];
    for (name, expected) in
        workbooks.into_iter().filter(|_| cfg!(feature = "workbooks")).chain(others)
    {
        let plain = if name.starts_with("ticket") { "expected-90.txt" } else { "expected-75.txt" };
        let file = read(sample(name), Rules::new());
        assert_eq!(game(&file), game(&read(sample(plain), Rules::new())), "{name}");
        assert_eq!((ids(&file), file.warnings), (expected.into(), vec![]), "{name}");
    }
    let tickets = cards(&read(sample("expected-90.txt"), Rules::new()));
    assert_eq!(cards(&read(sample("json-flat-tickets.json"), preset(Ball90))), tickets);
}

#[test]
fn spellings_headers_and_notes_change_no_card() {
    let expected = cards(&read(sample("all-B7.csv"), Rules::new()));
    assert_eq!((expected.len(), &expected[0][..6]), (4, &[4, 30, 32, 54, 69, 10][..]));
    for name in ["first-id-hash.csv", "notes-two-lines.csv", "pandas-no-index.csv"] {
        assert_eq!(cards(&read(sample(name), Rules::new())), expected, "{name}");
    }
    let plain = read(data("decks/row-per-card.csv"), Rules::new());
    assert_eq!(cards(&read(sample("exponent.csv"), Rules::new())), cards(&plain));
    assert_eq!(cards(&read(sample("first-card-B-7.csv"), Rules::new())).len(), 2);

    let titles_like_calls = "B1\n1 2\n3 4\n\nB2\n4 3\n2 1\n";
    assert_eq!(ids(&read(titles_like_calls, Rules::new())), "B1 B2");
    let unnamed_ids = text("decks/id-first.csv").replace("Card ID,", "");
    assert_eq!(ids(&read(unnamed_ids, Rules::new())), "0001 0002 0003 0004");
    let titled = format!("[draft, do not print\n{}", text("decks/row-per-card.csv"));
    assert_eq!(cards(&read(titled, Rules::new())), cards(&plain));
    let notes = text("decks/row-per-card.csv").replacen("O5", "O5,Remarks", 1);
    assert_eq!(ids(&read(notes.replace(",63\n", ",63,torn\n"), Rules::new())), "1 2 3 4");
}

#[test]
fn what_could_be_a_card_is_played_or_reported() {
    let reader = DeckReader::new().order(Some(DeckOrder::Rows));
    let file = reader.read(sample("first-card-in-order.csv"), sized(6, 6)).unwrap();
    assert_eq!(file.warnings, ["line 1 is not a card, and was passed over"]);

    let commented = text("decks/id-first.csv").replace("0003", "# 0003");
    let file = read(commented, Rules::new());
    assert_eq!((ids(&file).as_str(), file.warnings.len()), ("0001 0002 0004", 1));

    let json = r#"{"calls": [9, 8, 7, 6], "cards": [[[1, 2], [3, 4]], [[4, 3], [2, 1]]]}"#;
    let file = read(json, Rules::new());
    assert_eq!(file.warnings, ["line 1, at $.calls is not a card, and was passed over"]);
}

#[test]
fn a_wide_gap_parts_cards_unless_the_size_says_otherwise() {
    let file = read(sample("side-plain.txt"), Rules::new().balls(40));
    assert_eq!((cards(&file).len(), &cards(&file)[1][..4]), (4, &[11, 12, 13, 14][..]));
    assert_eq!(cards(&read(sample("side-plain.txt"), sized(3, 6).balls(40))).len(), 2);
    let either = "1 2    3 4\n5 6    7 8\n";
    assert!(refusal(either, Rules::new().balls(9)).contains("either one card or a row of 2"));
}

#[test]
fn a_ticket_may_have_an_empty_or_unsorted_column() {
    let empty = cards(&read(sample("ticket-empty-column.csv"), Rules::new()));
    assert_eq!(empty[1][..9], [0, 10, 22, 0, 43, 50, 0, 0, 83]);
    assert_eq!(cards(&read(sample("ticket-markdown-empty-column.txt"), Rules::new())), empty[1..]);
    let unsorted = cards(&read(sample("ticket-unsorted-column.csv"), Rules::new()));
    assert_eq!((unsorted[1][0], unsorted[1][18]), (6, 2));
}

#[test]
fn a_blackout_takes_plain_lists_in_any_order() {
    let numbers = |file: &DeckFile| {
        let numbers = |card: Vec<u16>| card.into_iter().filter(|&n| n > 0).sorted().collect_vec();
        cards(file).into_iter().map(numbers).collect_vec()
    };
    let lists = read(sample("ticket-15-no-rows.csv"), blackout().preset(Ball90));
    assert_eq!(numbers(&lists), numbers(&read(sample("expected-90.txt"), Rules::new())));
    assert_eq!(ids(&lists), "T1 T2");

    let five = read(sample("list-five-a-line.txt"), blackout().balls(50));
    assert_eq!((cards(&five).len(), &cards(&five)[1][..]), (5, &[2, 19, 30, 41, 50][..]));
    let words = read(sample("words-a-card-a-line.txt"), blackout());
    assert_eq!((ids(&words).as_str(), game(&words).size().cells()), ("W001 W002 W003", 8));
    assert_eq!(
        cards(&read("1,2,3,4\n2,4,5,6\n", blackout().or(sized(2, 2)).balls(6)))[1],
        [2, 4, 5, 6]
    );

    let named = read("Name,a,b\nAnn,oak,elm\nBob,elm,fir\nCy,oak,fir\n", blackout());
    assert_eq!((ids(&named).as_str(), game(&named).balls()), ("Ann Bob Cy", 3));
    let zero = DeckReader::new().labels(true).read(sample("list-zero-is-a-ball.txt"), blackout());
    assert_eq!(zero.unwrap().labels.unwrap().ball("0"), Some(11));
}

#[test]
fn labels_are_numbered_by_the_items_or_as_they_come() {
    let grids = read(sample("words-grids.csv"), Rules::new());
    assert_eq!((game(&grids).balls(), &cards(&grids)[1][..3]), (20, &[8, 7, 9][..]));
    let songs = read(sample("words-songs-quoted.csv"), Rules::new());
    assert_eq!((game(&songs).size().to_string(), cards(&songs).len()), ("2x3".into(), 3));
    let semicolons =
        text("decks/kinds/words-songs-quoted.csv").replace("\",\"", "\";\"").replace(",,", ";;");
    assert_eq!(cards(&read(semicolons, Rules::new())), cards(&songs));
    assert_eq!(songs.labels.unwrap().names()[0], "Reed, reed – The Sages");

    let items = Labels::read("elm\n\"Ash, white\"\nCafé\nStraße\nfree\noak\n".into()).unwrap();
    let reader = DeckReader::new().items(Some(items));
    let file = " OAK ;cafe\u{301}\nSTRASSE;ash,  white\n\nFree;elm\noak;café\n";
    let deck = reader.read(file.into(), Rules::new()).unwrap();
    assert_eq!((game(&deck).balls(), cards(&deck)), (6, vec![vec![6, 3, 4, 2], vec![5, 1, 6, 3]]));
    let error = reader.read(file.replace("elm", "elms").into(), Rules::new()).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("line 4: card 2: \"elms\" is not in --items (did you mean \"elm\"?)")
    );
    assert!(
        Labels::read("oak\nelm\n Oak\n".into()).unwrap_err().to_string().contains("line 1 already")
    );
}

#[test]
fn likely_mistakes_get_a_warning() {
    let slip = read("badger,otter\nstoat,vole\n\nbadegr,vole\nmole,otter\n", Rules::new());
    assert_eq!(slip.warnings.len(), 1, "vole and mole are short, and so differ on purpose");
    assert!(slip.warnings[0].starts_with("\"badger\" and \"badegr\" are played as two balls"));

    let products = (2..=10).cartesian_product(2..=10).map(|(a, b)| a * b).unique().collect_vec();
    let card = |from: usize| {
        let cells = products.iter().cycle().skip(5 * from).take(9).collect_vec();
        cells.chunks(3).map(|row| row.iter().join(" ")).join("\n")
    };
    let times = (0..30).map(card).join("\n\n");
    assert!(read(times.clone(), Rules::new().balls(100)).warnings[0].contains("give --labels"));
    let labelled = DeckReader::new().labels(true).read(times.into(), Rules::new()).unwrap();
    assert_eq!((game(&labelled).balls(), labelled.warnings.len()), (37, 0));
}

#[test]
fn a_refusal_names_the_cause_and_its_place() {
    let json = text("decks/kinds/json-one-line.json");
    let words = text("decks/kinds/words-grids.csv");
    let workbook = (
        sample("slip.xlsx"),
        Rules::new(),
        "sheet \"Friday\", cell J5: card 4: expected a whole number",
    );
    let others: [(Vec<u8>, _, _); _] = [
        (
            json.replace(" 43,", " \"4E\",").into(),
            Rules::new(),
            "line 1, at $[1].grid[3]: card 2: expected a whole",
        ),
        (json[..300].into(), Rules::new(), "expected a closing bracket"),
        ("[".repeat(100_000).into(), Rules::new(), "at most 32 deep"),
        (
            words.replace("sage", "MINT").into(),
            Rules::new(),
            "line 8: card 2: \"mint\" is on the card twice",
        ),
        (text("decks/blocks.txt").replace("\t28\t", "\tl7\t").into(), Rules::new(), "found \"l7\""),
        (sample("list-mixed-sizes.csv"), blackout(), "line 3: found 11 cells, and 14 on line 1"),
        (sample("ticket-15-no-rows.csv"), preset(Ball90), "can play only --pattern blackout"),
        (sample("side-plain.txt"), Rules::new(), "--balls sets the limit"),
        ("1 2 3\n4 5 6\n7 8 9\n".into(), blackout().balls(99), "give --size 3 or --size 1x3"),
        ("1,".repeat(600_000).into(), Rules::new(), "line 1: expected the line to end within 1 MB"),
        ("1,".repeat(20_000).into(), Rules::new(), "line 1: expected at most 10000 cells"),
    ];
    for (file, rules, expected) in
        cfg!(feature = "workbooks").then_some(workbook).into_iter().chain(others)
    {
        let error = refusal(file, rules);
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn the_start_of_a_long_input_is_refused_only_for_a_fault_of_its_own() {
    let start = |text: &str| text.bytes().cycle().take(START_BYTES / 64 + 1).collect_vec();
    let check = |text: &str| DeckReader::new().check_start(&start(text), Rules::new());
    assert!(check("hello\n").is_err() && check("1 2 3\n").is_err());
    for name in ["expected-75.txt", "words-songs-quoted.csv", "json-one-line.json"] {
        assert_eq!(check(&(text(&format!("decks/kinds/{name}")) + "\n")), Ok(()), "{name}");
    }
}

#[test]
fn what_stands_beside_words_is_not_played() {
    let plain = read("oak,elm,ash\nyew,fir,ivy\n\nivy,box,oak\nbay,elm,fir\n", Rules::new());
    let cell = |(row, col, word)| format!(r#"{{"row": {row}, "col": {col}, "word": "{word}"}}"#);
    let by_columns = |words: &str| {
        let cells =
            words.split(' ').enumerate().map(|(at, word)| cell((at % 2, at / 2, word.to_owned())));
        format!("[{}]\n", cells.format(", "))
    };
    for file in [
        "Bingo for Ann\noak elm ash\nyew fir ivy\n\nBingo for Bob\nivy box oak\nbay elm fir\n"
            .into(),
        ",0,1,2\n0,oak,elm,ash\n1,yew,fir,ivy\n\n,0,1,2\n0,ivy,box,oak\n1,bay,elm,fir\n".into(),
        by_columns("oak yew elm fir ash ivy") + &by_columns("ivy bay box elm oak fir"),
    ] {
        assert_eq!(cards(&read(file.clone(), Rules::new())), cards(&plain), "{file}");
    }
    let songs = "Card,Email,Song 1,Song 2,Song 3\n4,a@example.org,oak,elm,ash\n9,b@example.org,elm,fir,yew\n";
    assert_eq!(cards(&read(songs, blackout())), [[1, 2, 3], [2, 4, 5]]);
    let with_a_list = "a,b\nc,d\n\nb,a\ne,c\n\nd,e\na,b\n\nt,u\nv,w\ny,z\np,q\n";
    assert!(refusal(with_a_list, Rules::new()).contains("line 12: card 4: expected a gap"));
}
