//! Marks one card ball by ball, and finds when it wins.

use crate::{Game, Way};

/// How a card won.
pub struct Win {
    pub turn: usize,
    pub board: u64,
    /// The ways that the last ball finished.
    pub ways: Vec<usize>,
}

/// Plays cards one after another, in the same memory.
pub struct Marker<'g> {
    game: &'g Game,
    /// The mask of each way, if masks alone say when ways are finished.
    masks: Option<Vec<u64>>,
    /// By ball, the cells that hold it.
    holding: Vec<u64>,
    /// The board after each turn, from turn 0.
    boards: Vec<u64>,
}

impl<'g> Marker<'g> {
    pub fn new(game: &'g Game) -> Self {
        let masks = game.ways().iter().map(Way::mask);
        let masks = if game.has_simple_ways() { Some(masks.collect()) } else { None };
        let by_ball = vec![0; game.balls() + 1];
        Self { game, masks, holding: by_ball.clone(), boards: by_ball }
    }

    /// How a card with these numbers wins, if it does before the `draws` run out.
    pub fn play(&mut self, card: &[u16], draws: &[u16]) -> Option<Win> {
        let needs_packing = self.masks.is_none() && self.game.has_tickets();
        if needs_packing {
            self.mark(&self.game.packed(card), draws);
        } else {
            self.mark(card, draws);
        }
        // Every board after a winning one wins too, so a binary search finds the first.
        let boards = &self.boards[..=draws.len()];
        let turn = boards.partition_point(|&board| self.finished(board) < self.game.need());
        let board = *boards.get(turn)?;
        let before = boards[turn - 1];
        let mut ways = Vec::with_capacity(2);
        for way in 0..self.game.ways().len() {
            if self.finishes(way, board) & !self.finishes(way, before) {
                ways.push(way);
            }
        }
        if needs_packing {
            self.mark(card, draws);
        }
        Some(Win { turn, board: self.boards[turn], ways })
    }

    /// How many ways a board has finished.
    pub fn finished(&self, board: u64) -> usize {
        match &self.masks {
            Some(masks) => masks.iter().filter(|&mask| mask & !board == 0).count(),
            None => self.game.ways().iter().filter(|way| way.is_finished(board)).count(),
        }
    }

    fn finishes(&self, way: usize, board: u64) -> bool {
        match &self.masks {
            Some(masks) => masks[way] & !board == 0,
            None => self.game.ways()[way].is_finished(board),
        }
    }

    fn mark(&mut self, card: &[u16], draws: &[u16]) {
        let holding = &mut self.holding[..];
        let mut cell = self.game.size().bit(0);
        holding.fill(0);
        for &ball in card {
            holding[usize::from(ball)] |= cell;
            cell >>= 1;
        }
        let mut board = holding[0];
        self.boards[0] = board;
        for (after, &ball) in self.boards[1..].iter_mut().zip(draws) {
            board |= holding[usize::from(ball)];
            *after = board;
        }
    }
}
