//! Decks in `.xlsx` and `.ods` files.

use super::{
    assert_refused, cards, game, ids, read, sample,
    zipped::{ods_of, ods_rows},
};

fn card(first: &str) -> String {
    ods_rows(&[vec![first.into(), "2".into()], vec!["3".into(), "4".into()], vec![]])
}

fn table(name: &str, rows: &str) -> String {
    format!("<table:table table:name='{name}' table:style-name='{name}'>{rows}</table:table>")
}

#[test]
fn a_sheet_is_judged_by_what_it_holds() {
    for name in ["kinds/two-sheets.xlsx", "kinds/two-sheets.ods"] {
        let file = read(sample(name), "");
        assert_eq!(game(&file), game(&read(sample("kinds/expected-75.txt"), "")));
        assert_eq!(ids(&file), "A1 A2 B1 B2");
    }
    assert_eq!(cards(&read(sample("doubts/sheets-by-team.xlsx"), "")).len(), 6);

    let calls = table("Cards", &ods_rows(&[vec!["4".into()], vec!["1".into()]]));
    let file = read(ods_of(&(calls + &table("Calls", &card("1").repeat(2)))), "");
    assert_eq!((cards(&file).len(), file.notes[1].as_str()), (2, "passed over sheet \"Cards\""));
    assert_refused(
        sample("accounts/prizes-sheet.xlsx"),
        "",
        "--deck-sheet names the sheets to play",
    );
}

#[test]
fn a_hidden_sheet_is_played_only_if_it_is_named() {
    let file = read(sample("accounts/hidden-sheet.xlsx"), "");
    assert_eq!(cards(&file), cards(&read(sample("accounts/expected-75.csv"), ""))[..2]);
    assert!(file.notes[1].starts_with("passed over sheet"));

    let style = "<style:style style:name='Old'><style:table-properties table:display='false'/></style:style>";
    let file = ods_of(&[style, &table("New", &card("1")), &table("Old", &card("5"))].concat());
    for (sheets, expected) in [
        ("", &["1 2/3 4"][..]),
        ("--deck-sheet old", &["5 2/3 4"]),
        ("--deck-sheet Old --deck-sheet New", &["1 2/3 4", "5 2/3 4"]),
    ] {
        assert_eq!(cards(&read(file.clone(), &format!("--size 2 --balls 6 {sheets}"))), expected);
    }
    assert_refused(file, "--deck-sheet Gone", "--deck-sheet takes \"New\", \"Old\"");
}

#[test]
fn a_cell_with_no_ball_in_it_is_named() {
    let with = |attributes: &str| {
        let odd = card("9").replace("office:value-type='float' office:value='9'", attributes);
        ods_of(&table("S", &(card("1") + &odd)))
    };
    for (file, expected) in [
        (sample("kinds/slip.xlsx"), "sheet \"Friday\", cell J5: card 4: expected a whole number"),
        (
            sample("accounts/formulas-never-calculated.xlsx"),
            "cell A7: card 2: expected a ball, found a formula",
        ),
        (sample("accounts/error-cell.xlsx"), "cell B5: card 2: expected a ball, found #REF!"),
        (with("table:formula='of:=1'"), "cell A4: card 2: expected a ball, found a formula"),
        (with("office:time-value='PT5H'"), "cell A4: card 2: expected a ball, found a date"),
    ] {
        assert_refused(file, "", expected);
    }
}

#[test]
fn a_fault_beside_the_cards_is_refused_unless_their_columns_are_given() {
    let fault = "<table:table-cell table:formula='of:=1'/></table:table-row>";
    let rows = ods_rows(&[vec!["1".into(), "2".into()], vec!["3".into(), "4".into()]]);
    let card = rows.replace("<table:table-cell/></table:table-row>", fault) + &ods_rows(&[vec![]]);
    let file = ods_of(&table("S", &card.repeat(2)));
    assert_refused(file.clone(), "", "cell C1: card 1: expected a ball, found a formula");
    assert_eq!(
        read(file, "--deck-columns 1..2").notes[1..],
        ["passed over column 3 (\"#UNCALCULATED!\")"]
    );
}

#[test]
fn a_cell_holds_what_a_spreadsheet_shows() {
    assert_eq!(game(&read(sample("doubts/fractions.xlsx"), "--labels")).balls(), 9);
    let thirds = ["0.6666666666666666", "0.6666666666666667"]
        .map(|third| card("9").replace("'9'", &format!("'{third}'")));
    assert_eq!(
        cards(&read(ods_of(&table("S", &thirds.concat())), "--labels")),
        ["0.666666666666667 2/3 4"; 2]
    );

    let ruby = "<text:ruby><text:ruby-base>犬</text:ruby-base><text:ruby-text>いぬ</text:ruby-text></text:ruby>";
    let cache = format!(
        "<table:dde-links><table:dde-link>{}</table:dde-link></table:dde-links>",
        table("", &card("7"))
    );
    let file = ods_of(&(table("S", &(card(ruby) + &card("犬"))) + &cache));
    assert_eq!(cards(&read(file, "--labels")), ["犬 2/3 4"; 2]);
}

#[test]
fn far_and_hidden_rows_are_read() {
    let gap = "<table:table-row table:number-rows-repeated='2000000'/>";
    let hidden =
        card("5").replace("<table:table-row>", "<table:table-row table:visibility='collapse'>");
    let file = ods_of(&table("S", &[&card("1"), gap, &hidden].concat()));
    assert_eq!(cards(&read(file, "--balls 6")).len(), 2);
    assert_eq!(
        read(sample("accounts/far-cell.ods"), "").notes[1],
        "passed over sheet \"Cards\", row 90019"
    );
}
