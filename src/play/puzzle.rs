//! A file with a draw and boards, played as it is read so that no board is kept.

use std::{
    io::{self, Write},
    ops::Range,
};

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    Winner,
    grids::Grids,
    turns::{NEVER, Turns},
};
use crate::{
    cards::{
        Card, ReadError,
        limits::{MAX_BOARD_LINE, check_lines, unless_cut},
    },
    csv_file::{Csv, spaced},
    encoding::decode,
};

/// The bytes of boards that one thread takes at a time.
const PIECE: usize = 1 << 20;

/// A line of drawn numbers, then boards of one size between blank lines.
#[derive(Debug)]
pub struct Puzzle {
    text: String,
    draw: Vec<u32>,
    turns: Turns,
    first_board: usize,
    shape: (usize, usize),
}

/// The winners of a [`Puzzle`].
#[derive(Debug)]
pub struct Outcome<'p> {
    puzzle: &'p Puzzle,
    diagonals: bool,
    /// The turn on which each board wins, and where it starts in the text.
    boards: Vec<(usize, usize)>,
}

impl Puzzle {
    /// Reads the draw and the first board. [`play`](Self::play) reads the others.
    pub fn read(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        check_lines(&text, MAX_BOARD_LINE)?;
        let mut grids = Grids::new(&text, 0);
        let mut draw = Vec::new();
        let mut numbers = Vec::new();
        while draw.is_empty() && grids.skip_blanks() {
            grids.read_row(&mut draw)?;
        }
        let after_draw = grids.offset();
        if draw.is_empty() {
            return Err(ReadError::on_line(
                1,
                "expected a line of drawn numbers, but the file is empty",
            ));
        } else if grids.read_row(&mut numbers)? > 0 {
            let problem = "expected a blank line: the drawn numbers come first, all on one line";
            return Err(grids.error_at(after_draw, problem));
        }
        while grids.skip_blanks() {
            let first_board = grids.offset();
            if let shape @ (1.., _) = grids.read_grid(None, &mut numbers)? {
                return Ok(Self { turns: Turns::new(&draw), text, draw, first_board, shape });
            }
        }
        Err(grids.error_at(after_draw, "expected a board after the drawn numbers"))
    }

    /// Refuses a long input by its first [`START_BYTES`](crate::cards::START_BYTES), if they show
    /// that it is no puzzle.
    pub fn check_start(start: &[u8]) -> Result<(), ReadError> {
        // The draw may go on past the start, and then nothing is known of the boards.
        let Some(end) = memchr::memrchr(b'\n', start) else {
            return Ok(decode(start.into()).map(drop)?);
        };
        let read = Self::read(start[..end].into());
        unless_cut(start, read.and_then(|puzzle| puzzle.play(false).map(drop)))
    }

    /// The numbers, in the order drawn.
    pub fn draw(&self) -> &[u32] {
        &self.draw
    }

    /// The rows and columns of every board.
    pub fn shape(&self) -> (usize, usize) {
        self.shape
    }

    /// Plays every board. Diagonals, if asked for, win on square boards only.
    pub fn play(&self, diagonals: bool) -> Result<Outcome<'_>, ReadError> {
        // Knowing the usual shape lets the compiler unroll the loops over a board.
        let play = |piece: &Range<usize>| match self.shape {
            (5, 5) => self.play_piece(piece, (5, 5), diagonals),
            shape => self.play_piece(piece, shape, diagonals),
        };
        let pieces: Vec<_> = match &self.pieces()[..] {
            [only] => vec![play(only)],
            many => many.par_iter().map(play).collect(),
        };
        let mut boards = Vec::new();
        for piece in pieces {
            boards.extend(piece?);
        }
        Ok(Outcome { puzzle: self, diagonals, boards })
    }

    fn pieces(&self) -> Vec<Range<usize>> {
        let mut pieces = Vec::new();
        let mut start = self.first_board;
        while start < self.text.len() {
            let mut grids = Grids::new(&self.text, self.text.len().min(start + PIECE));
            grids.skip_to_next_grid();
            pieces.push(start..grids.offset());
            start = grids.offset();
        }
        pieces
    }

    #[inline(always)]
    fn play_piece(
        &self,
        piece: &Range<usize>,
        shape @ (rows, cols): (usize, usize),
        diagonals: bool,
    ) -> Result<Vec<(usize, usize)>, ReadError> {
        let mut grids = Grids::new(&self.text[..piece.end], piece.start);
        let mut boards = Vec::new();
        let mut numbers = Vec::new();
        let mut columns = vec![0; cols];
        while grids.skip_blanks() {
            let start = grids.offset();
            numbers.resize(rows * cols, 0);
            if grids.read_aligned_grid(cols, &mut numbers[..rows * cols])
                || grids.read_grid(Some(shape), &mut numbers)? == shape
            {
                let turn =
                    self.turns.of_board(&numbers[..rows * cols], diagonals, &mut columns[..cols]);
                boards.push((turn, start));
            }
        }
        Ok(boards)
    }
}

impl Outcome<'_> {
    /// The number of boards played.
    pub fn boards(&self) -> usize {
        self.boards.len()
    }

    /// The places in the file, from 0, of the boards that win on a turn.
    pub fn winning_on(&self, turn: usize) -> Vec<usize> {
        self.boards.iter().positions(|&(won, _)| won == turn).collect()
    }

    /// The number of boards that never win.
    pub fn without_a_win(&self) -> usize {
        self.boards.len() - self.wins().count()
    }

    /// Every board that wins, by turn and then by place in the file.
    pub fn winners(&self) -> impl Iterator<Item = Winner> {
        self.wins().sorted_unstable().map(|win| self.winner(win))
    }

    /// The first of the [`winners`](Self::winners).
    pub fn first(&self) -> Option<Winner> {
        self.wins().min().map(|win| self.winner(win))
    }

    /// The last of the [`winners`](Self::winners).
    pub fn last(&self) -> Option<Winner> {
        self.wins().max().map(|win| self.winner(win))
    }

    /// Writes a row for each winning board, by turn and then by place in the file.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = Csv::new("rank,board,turn,number,locations,unmarked,score", out)?;
        for (winner, rank) in self.winners().zip(1_usize..) {
            let Winner { index, turn, number, lines, unmarked, score, .. } = winner;
            csv.row((rank, index + 1, turn, number, spaced(&lines), unmarked, score))?;
        }
        csv.flush()
    }

    /// The turn and the place of each board that wins.
    fn wins(&self) -> impl Iterator<Item = (usize, usize)> {
        self.boards.iter().map(|&(turn, _)| turn).zip(0..).filter(|&(turn, _)| turn != NEVER)
    }

    fn winner(&self, (turn, index): (usize, usize)) -> Winner {
        let Puzzle { text, draw, turns, shape, .. } = self.puzzle;
        let mut numbers = Vec::with_capacity(shape.0 * shape.1);
        let read = Grids::new(text, self.boards[index].1).read_grid(Some(*shape), &mut numbers);
        let card = read.ok().and_then(|_| Card::new(shape.1, numbers)).expect("it was read before");
        let mut card = card.with_diagonals(self.diagonals);
        card.mark_if(|number| turns.of(number) <= turn);
        Winner::new(index, turn, draw[turn - 1], card)
    }
}
