//! The caller's list.

use bingosim::cards::{Labels, legacy_encoding};

use super::sample;

#[test]
fn items_take_no_header_bracket_or_weight() {
    for (file, expected) in [
        (sample("accounts/items.json"), "this is JSON"),
        (sample("accounts/items-with-header.csv"), "this is a table"),
        (sample("doubts/weighted-words.csv"), "this is a table"),
        ("a dog barks, 2\nrain starts, 1\n".into(), "this is a table"),
        ("a dog barks\nrain starts\t3\na van parks\n".into(), "this is a table"),
        (",0\n0,oak\n1,elm\n2,ash\n".into(), "this is a table"),
        ("En,Fr\noak,chêne\nelm,orme\n".into(), "this is a table"),
        ("Word\noak\nelm\n".into(), "looks like a heading"),
        ("trees:\n - oak\n - elm\n".into(), "looks like a heading"),
        ("Our trees\n\noak\nelm\n".into(), "looks like a heading"),
        ("oak\nelm\n Oak\n".into(), "line 3: \"Oak\" is in the list already"),
        ("Song Title\nHelp\nJolene\n".into(), "looks like a heading"),
        ("Vocabulary\nOak\nElm\n".into(), "looks like a heading"),
        ("Animal\n=====\nCat\nDog\n".into(), "looks like a heading"),
        ("Animal\ncat\ndog\n".into(), "looks like a heading"),
    ] {
        let error = Labels::read(file).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    for (file, items) in [
        ("<b>\n<table>\nimport duty\n".into(), 3),
        (sample("accounts/items-id.txt"), 12),
        ("\"Your Song\"\nHelp\n".into(), 2),
        ("oak\n\nelm\n\nash\n".into(), 3),
        ("Ash, white\nOak, red\n".into(), 2),
        ("1,000\n2,000\n0,5\n".into(), 3),
        ("\"Word\"\noak,,\nelm,,\n".into(), 3),
    ] {
        assert_eq!(Labels::read(file).unwrap().names().len(), items);
    }
}

#[test]
fn an_older_encoding_is_detected_and_named() {
    let japanese =
        b"\x82\xa2\x82\xca\n\x82\xcb\x82\xb1\n\x82\xa4\x82\xb3\x82\xac\n\x8c\xa2\n\x94\x4c\n";
    for (file, encoding, items, first) in [
        (sample("doubts/items-windows-1250.txt"), "windows-1250", 40, "żaba"),
        (japanese.into(), "Shift_JIS", 5, "いぬ"),
    ] {
        assert_eq!(legacy_encoding(&file), Some(encoding));
        let labels = Labels::read(file).unwrap();
        assert_eq!((labels.names().len(), labels.name(1)), (items, Some(first)));
    }
    // One kana on each line is too little for the detector, and the garbled list has repeats.
    let kana = Labels::read(sample("doubts/items-shift-jis.txt")).unwrap_err();
    assert!(kana.to_string().contains("already"), "{kana}");
    assert_eq!(legacy_encoding("żaba".as_bytes()), None);
    assert_eq!(legacy_encoding(b"\xff\xfea\0"), None);
    let unmarked = Labels::read(b"a\0\n\0b\0".into()).unwrap_err();
    assert!(unmarked.to_string().contains("UTF-16 without a byte order mark"));
}
