use std::collections::HashSet;

use bingosim::{BingoLocation, Board, Game, sim::replay};
use itertools::Itertools;

#[test]
fn the_masks_are_the_ways_of_the_default_game() {
    let game = Game::default();
    let ways = game.ways().iter().map(|way| (way.location().to_owned(), way.mask()));
    let lines = BingoLocation::ALL.map(|line| (format!("{line:?}"), line.mask().bits()));
    assert_eq!(ways.collect_vec(), lines);
}

#[test]
fn has_bingo_gives_the_first_line() {
    assert_eq!(Board::new(0x1_2345_6789).has_bingo(), None);
    assert_eq!(Board::new(0x3f).has_bingo(), Some(BingoLocation::Row6));
    assert_eq!(Board::FULL.has_bingo(), Some(BingoLocation::Dia1));
    assert_eq!(Board::FULL.bingos().collect_vec(), BingoLocation::ALL);
}

#[test]
fn the_high_bits_do_not_count() {
    assert_eq!(
        HashSet::from([Board::new(5), Board::new(5 | 1 << 36), Board::new(5 | 1 << 63)]).len(),
        1
    );
}

#[test]
fn traced_trials_play_out_the_same_on_a_board() {
    for trial in replay(&Game::default(), 3, 0..5000) {
        let mut board = Board::EMPTY;
        for ball in &trial.draws {
            assert_eq!(board.has_bingo(), None);
            let cell = trial.card.iter().position(|number| number == ball).unwrap();
            board = board.mark(cell / 6, cell % 6);
        }
        assert_eq!(board, Board::new(trial.board));
        let lines = trial.ways.iter().map(|&way| BingoLocation::ALL[way]);
        assert_eq!(board.bingos().collect_vec(), lines.collect_vec());
    }
}

/// 6.29% of 200,000 is 12,580, with a standard error of 109. The bound is four of those.
#[test]
fn one_game_in_sixteen_ends_with_several_lines() {
    let game = Game::default();
    let several = replay(&game, 3, 0..200_000).filter(|trial| trial.ways.len() > 1).count();
    assert!(several.abs_diff(12_580) < 436, "{several}");
}
