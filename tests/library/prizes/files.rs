//! Prizes as people write them, and those that are refused.

use bingosim::{
    Preset::*,
    prizes::{Money, Pays, Place, Prize, PrizeError, read_table},
};

use super::case;
use crate::support::{encodings, preset, sized};

#[test]
fn a_prize_is_a_pattern_and_words() {
    let prize: Prize = "Tee=t, line + x  PAYS=2.5 by=45 place=ALL name=Big one".parse().unwrap();
    assert_eq!(prize.pattern.to_string(), "Tee=t,lines+x");
    assert_eq!(prize.pays, Pays::Amount(Money::new(2.5).unwrap()));
    assert_eq!((prize.by, prize.place, &*prize.name), (Some(45), Place::All, "Big one"));
    assert_eq!("33,333 %".parse(), Ok(Pays::Percent(Money::new(33.333).unwrap())));
    for (text, expected) in [
        ("pays=5", "needs a pattern"),
        ("line pay=5", "\"pay\" is not one of"),
        ("line pattern=x", "pattern is given twice"),
        ("line 5", "\"5\" is not one of"),
        ("line by=4 by=5", "by is given twice"),
        ("line place=0", "place must be a whole number from 1 or all"),
        ("line pays=101%", "from 0% to 100%"),
        ("line pays=-5", "-5 is negative"),
    ] {
        let error = text.parse::<Prize>().unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn amounts_are_read_rightly_or_refused() {
    let amount = |text: &str| text.parse().map(Money::amount);
    for (text, expected) in
        [("$5", 5.0), ("2,50 €", 2.5), ("0.125", 0.125), ("1e3", 1000.0), ("1234.567", 1234.567)]
    {
        assert_eq!(amount(text), Ok(expected));
    }
    assert_eq!([amount("1,000.50"), amount("1.000,50 €")], [Ok(1000.5), Ok(1000.5)]);
    for text in ["1,000", "1.000", "£12,500"] {
        assert_eq!(amount(text), Err(PrizeError::AmbiguousAmount(text.into())));
    }
    for text in ["1,00.50", "1 000", "ten", "NaN", "inf", "1e11", "0.00001", "5%", "(5)", ""] {
        assert!(matches!(amount(text), Err(PrizeError::BadAmount(_))), "{text}");
    }
}

#[test]
fn a_table_reads_as_people_save_it() {
    let expected = ["line pays=2.5".parse(), "full-house pays=1000 by=45 name=Jack, pot".parse()];
    let expected = expected.map(Result::<Prize, _>::unwrap);
    for text in [
        "pattern,pays,by,name\nline,2.5,,\nfull-house,1000,45,\"Jack, pot\"\n",
        "Friday, 8 pm\n\n;Name;BY;Pattern;Pays\n;;;line;2,50\n;;;;\n;Jack, pot;45.0;full-house;€1000\n",
        "Notes,pattern,pays,by,name,Donated by\nearly,line,2.5\n,full-house,1000.00,45,\"Jack, pot\",Al\n",
        "pattern\tpays\tby\tname\nline\t$2.50\n\nfull house\t1000\t4.5E+01\tJack, pot\n",
    ] {
        for bytes in encodings(text) {
            assert_eq!(read_table(bytes).unwrap().prizes, expected, "{text}");
        }
    }
}

#[test]
fn an_amount_beside_a_limit_is_read_where_nothing_speaks_for_a_decimal_comma() {
    for text in [
        "pattern,pays,by\nline,2,50\nx,10,50\n",
        "pattern,pays,by\nline,£2.00,50\nx,£10.00,50\n",
        "pattern,pays,by\nline,£2,50\nx,£10,\n",
    ] {
        let first = &read_table(text.into()).unwrap().prizes[0];
        assert_eq!(first, &"line pays=2 by=50".parse().unwrap(), "{text}");
    }
}

#[test]
fn what_is_passed_over_is_listed() {
    let table = read_table("Friday,1.2.2027\npattern,Amount,pays\nline,5,\n".into()).unwrap();
    assert_eq!(table.passed_over, ["Friday 1.2.2027", "Amount"]);
}

#[test]
fn a_table_that_cannot_be_trusted_is_refused_by_line() {
    for (text, expected) in [
        ("line,5\n", "no row has the heading pattern"),
        ("pattern,pay\nline,5\n", "line 1: the heading \"pay\" looks like a slip for pays"),
        ("pattern,Payout (£)\nline,5\n", "slip for pays"),
        ("pattern,pays,gmae\nline,5,1\n", "slip for game"),
        ("Game No,pattern,pays\n1,line,5\n", "slip for game"),
        ("Game name,pattern,pays\nfirst,line,5\n", "slip for game"),
        ("Round,pattern,pays\n1,line,5\n", "slip for game"),
        ("pattern,pays,Max calls\nline,10,\nx,500,45\n", "slip for by"),
        ("pattern;pays;Ticket price\nline;10;0,50\n", "slip for stake"),
        ("line,10\npattern,pays\nx,20\n", "line 1: \"line\" may be part of a prize above"),
        ("Friday\n5;Full House\npays;pattern\n20;x\n", "line 2: \"5\" may be part of a prize"),
        ("Full House\npattern\nx\n", "line 1: \"Full House\" may be part of a prize"),
        ("Jackpot,500\npattern,pays\nx,20\n", "line 1: \"500\" may be part of a prize"),
        ("Jackpot;1.000,00 €\npattern;pays\nx;20\n", "may be part of a prize above"),
        ("pattern,Prize\nline,a ham\nx,£20\n", "line 1: the column \"Prize\" holds numbers"),
        ("pattern,pays,by\nline,£2,50\nx,£10,50\n", "line 2: £2,50 looks like one amount"),
        ("pattern,stake,by\nline,0,50\n", "line 2: 0,50 looks like one amount"),
        ("pattern,pays,name\nline,12,5%\n", "line 2: 12,5% looks like one amount"),
        ("pattern,pays,name\nline,1,250.00\n", "line 2: 1,250.00 looks like one amount"),
        ("pattern,pays,by\nline,£2,50\nx,20\n", "line 2: £2,50 looks like one amount"),
        ("pattern,stake,by\nx,1\nline,0,5\n", "line 3: 0,5 looks like one amount"),
        ("pattern,pays,remarks\nline,2,50 €\n", "line 2: 2,50 € looks like one amount"),
        ("pattern,pays\nline,1,000\n", "line 2: \"000\" has no heading"),
        ("pattern,pays\nline,5\n\nx,\"1,000\"\n", "line 4: \"1,000\" could mean"),
        ("pattern,pays,by\nline,1,050\n", "line 2: 1,050 looks like one amount"),
        ("pattern,pays,name\nline,2,50\n", "line 2: 2,50 looks like one amount"),
        ("pattern,pays\nline,5\n,5\n", "line 3: a prize needs a pattern"),
    ] {
        let error = read_table(text.into()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn what_cannot_be_won_is_refused_before_play() {
    let hall = |prizes: &str| case(preset(Ball90).cards(6), prizes);
    for (case, expected) in [
        (hall("full-house by=14"), "takes at least 15"),
        (hall("two-lines by=10 place=2"), "takes at least 11"),
        (hall("line by=91"), "past the last turn, 90"),
        (case(sized(2, 2).cards(9), "rows place=3"), "has finished by place 2"),
        (hall("line place=7"), "takes 7 cards and there are 6"),
        (hall("line name=a; ambo name=a"), "two prizes are named"),
        (hall(&["line"; 101].join(";")), "1 to 100 prizes"),
        (hall("line").sold("1", 4), "does not divide"),
        (hall("line").sold("0", 1), "above 0"),
        (hall("line").held(&[(2, 2), (1, 1)]), "hold 5 cards, but there are 6"),
        (hall("line pays=40%"), "needs a stake"),
        (hall("line stake=1; corners stake=2"), "two stakes, 1.00 and 2.00"),
        (hall("line game=a stake=1; line game=b"), "has no stake, though others have"),
        (hall("line game=Game 1; corners game=game1."), "differ only in spelling"),
        (hall("line game=a; corners"), "names no game"),
        (hall("line after=40 by=40"), "never be won after turn 40"),
        (hall("line after=40 place=2"), "only for a first place"),
        (hall("line grows=5"), "first place with by="),
        (hall("line").best_only(), "place=all"),
        (hall("line pays=9 place=all; two-lines pays=5 place=all").best_only(), "never be coll"),
        (hall("ambo pays=9 place=all; top-line pays=5 place=all").best_only(), "never be coll"),
    ] {
        let error = case.check().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(hall("line name=a game=1 stake=0; line name=a game=2 stake=1").check().is_ok());
    assert!(hall("line game=caf\u{e9}; corners game=cafe\u{301}").check().is_ok());
    assert!(hall("full-house by=15; line; line").check().is_ok());
}
