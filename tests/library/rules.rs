use bingosim::{Game, GameError, Pattern, Preset::*, Rules, Way};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{deck, preset, seeded, sized, small_games};

fn on_75_ball(patterns: &str) -> Game {
    preset(Ball75).patterns(patterns.split(',').map(|name| name.parse().unwrap())).build().unwrap()
}

fn picture(game: &Game, way: &Way) -> String {
    let sign = |cell| if way.mask() & game.size().bit(cell) == 0 { '.' } else { 'X' };
    (0..25).map(sign).chunks(5).into_iter().map(String::from_iter).join("/")
}

#[test]
fn patterns_have_their_ways_and_cells() {
    for (pattern, ways, location, cells) in [
        ("lines", 12, "Dia2", "....X/...X./..X../.X.../X...."),
        ("hardway", 8, "Col4", "...X./...X./...X./...X./...X."),
        ("corners", 1, "Corners", "X...X/...../...../...../X...X"),
        ("frame", 1, "Frame", "XXXXX/X...X/X...X/X...X/XXXXX"),
        ("x", 1, "X", "X...X/.X.X./..X../.X.X./X...X"),
        ("plus", 1, "Plus", "..X../..X../XXXXX/..X../..X.."),
        ("postage-stamp", 4, "PostageStamp2", "...XX/...XX/...../...../....."),
        ("six-pack", 24, "SixPack2", ".XXX./.XXX./...../...../....."),
        ("six-pack", 24, "SixPack13", "XX.../XX.../XX.../...../....."),
        ("nine-pack", 9, "NinePack9", "...../...../..XXX/..XXX/..XXX"),
        ("x...x/.x.x./..x../...../.....", 1, "Custom1", "X...X/.X.X./..X../...../....."),
    ] {
        let game = on_75_ball(pattern);
        let way = game.ways().iter().find(|way| way.location() == location).unwrap();
        assert_eq!((game.ways().len(), picture(&game, way)), (ways, cells.into()), "{pattern}");
    }
}

#[test]
fn the_order_typed_and_repeats_do_not_matter() {
    let typed = on_75_ball("corners,cols,X...X/...../...../...../X...X,rows,diagonals,rows");
    assert_eq!(typed, on_75_ball("lines,corners"));
    assert_eq!(typed.name(), "75-ball --pattern lines,corners");
}

#[test]
fn rules_that_make_no_sense_name_the_conflict() {
    let drawing: Pattern = "X./.X".parse().unwrap();
    for (rules, expected) in [
        (Rules::new().balls(35), "--balls 35 is too few"),
        (Rules::new().balls(1001), "the limit is 1000"),
        (Rules::new().free(true), "even side"),
        (Rules::new().need(15), "--need 15 must be from 1 to 14"),
        (Rules::new().balls(40).ranges(true), "do not divide by 6"),
        (Rules::new().patterns([drawing]), "a card of its own size"),
        (Rules::new().patterns([Pattern::Hardway]), "a free cell"),
        (Rules::new().cards(1_000_001), "1 to 1000000 cards"),
        (sized(3, 4).patterns([Pattern::Diagonals]), "a square card"),
        (sized(1, 3).free(true), "before the first ball"),
        (
            sized(8, 8).patterns([Pattern::SixPack, Pattern::NinePack, Pattern::Lines]),
            "the limit is 128",
        ),
        (sized(5, 5).preset(Ball75), "its own size"),
        (preset(Ball90).patterns([Pattern::Cols]), "not --pattern cols"),
        (sized(1, 2).deck(deck(&[&[1, 2], &[2, 2]])), "card 2: 2 is on the card twice"),
    ] {
        let error: GameError = rules.build().unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_game_is_rebuilt_from_its_rules(game in small_games()) {
        prop_assert_eq!(game.rules().build().unwrap(), game);
    }
}
