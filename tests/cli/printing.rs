//! `deal --out X.html`

use crate::support::{Folder, assert_has};

/// The text of each element with this tag, none of which holds another.
fn texts<'p>(page: &'p str, tag: &str) -> Vec<&'p str> {
    let elements = page.split('<').filter_map(|piece| piece.split_once('>'));
    elements.filter(|(open, _)| open.split(' ').next() == Some(tag)).map(|(_, text)| text).collect()
}

#[test]
fn the_page_has_the_cards_of_the_csv_and_every_ball_for_the_caller() {
    let folder = Folder::new();
    for (game, balls, per_sheet) in [
        ("--game 75-ball --cards 9", 75, vec![4, 4, 1]),
        ("--strips 2", 90, vec![6, 6]),
        ("--size 8 --cards 3", 64, vec![1, 1, 1]),
    ] {
        let csv = folder.run(&format!("deal {game} --seed 7")).stdout;
        let said = folder.run(&format!("deal {game} --seed 7 --out cards.HTML"));
        assert_has(&said.stdout, "cards.HTML");
        let page = folder.read("cards.HTML");
        let sheets: Vec<&str> = page.split("<section").skip(1).collect();
        let (callers, sheets) = sheets.split_last().unwrap();

        let (mut printed, cols) = (String::new(), csv.lines().next().unwrap().split(',').count());
        for card in sheets.iter().flat_map(|sheet| sheet.split("<table").skip(1)) {
            let rest = ",".repeat(cols - 1);
            let rows: Vec<String> =
                texts(card, "td").chunks(cols).map(|row| row.join(",")).collect();
            printed +=
                &format!("{}{rest}\n{}\n{rest}\n", texts(card, "caption")[0], rows.join("\n"));
            assert_eq!(texts(card, "th").concat(), if balls == 75 { "BINGO" } else { "" });
        }
        assert_eq!(printed, csv);
        assert!(sheets.iter().map(|sheet| texts(sheet, "caption").len()).eq(per_sheet));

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
fn words_stay_text_and_long_ones_are_smaller() {
    let folder = Folder::new();
    folder.write("words.txt", "<script>\n=1+1\nR&B\nDonaudampfschifffahrtsgesellschaft\n");
    folder.run("deal --size 2 --items words.txt --seed 1 --out cards.htm");
    let page = folder.read("cards.htm");
    let mut words = texts(&page, "td")[..4].to_vec();
    words.sort();
    assert_eq!(words, ["&lt;script&gt;", "=1+1", "Donaudampfschifffahrtsgesellschaft", "R&amp;B"]);
    let font = |word: &str| -> f64 {
        let before = page.split_once(&format!("mm\">{word}")).unwrap().0;
        before.rsplit_once(':').unwrap().1.parse().unwrap()
    };
    assert!(font("Donau") < 0.6 * font("R&amp;B"));
}
