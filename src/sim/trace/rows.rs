//! Single trials as CSV.

use std::{
    io::{self, BufWriter, Write},
    sync::LazyLock,
};

use crate::{Game, sim::Trial};

/// Writes a row for each trial that it is given.
#[derive(Debug)]
pub struct TraceWriter<W: Write> {
    game: Game,
    pub(crate) out: BufWriter<W>,
}

impl<W: Write> TraceWriter<W> {
    /// Starts a trace of this game.
    pub fn new(game: &Game, out: W) -> io::Result<Self> {
        let mut out = BufWriter::new(out);
        out.write_all(b"trial,turn,locations,board,card,draws\n")?;
        Ok(Self { game: game.clone(), out })
    }

    /// Adds a trial of the game.
    pub fn write(&mut self, trial: &Trial) -> io::Result<()> {
        let mut row = Vec::new();
        push_row(&mut row, &self.game, trial);
        self.out.write_all(&row)
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A location is one word and the rest is numbers, so no field needs quotes.
pub(super) fn push_row(text: &mut Vec<u8>, game: &Game, trial: &Trial) {
    for number in [trial.index, trial.draws.len() as u64] {
        text.extend(itoa::Buffer::new().format(number).as_bytes());
        text.push(b',');
    }
    for way in trial.ways.iter().filter_map(|&way| game.ways().get(way)) {
        text.extend(way.location().as_bytes());
        text.push(b' ');
    }
    text.pop_if(|last| *last == b' ');
    text.extend(b",0x");
    let digits = (0..=(trial.board | 1).ilog2() / 4).rev();
    text.extend(
        digits.map(|place| b"0123456789abcdef"[(trial.board >> (4 * place)) as usize % 16]),
    );
    text.push(b',');
    push_balls(text, &trial.card);
    text.push(b',');
    push_balls(text, &trial.draws);
    text.push(b'\n');
}

/// Most of a row is balls. Each copies a whole entry of a table, and the next overwrites what was
/// too much, since a branch on a ball's length could not be predicted.
fn push_balls(text: &mut Vec<u8>, balls: &[u16]) {
    let mut end = text.len();
    text.resize(end + 8 * balls.len(), 0);
    let (room, spellings) = (&mut text[..], &SPELLINGS[..]);
    for &ball in balls {
        let (bytes, len) = spellings.get(usize::from(ball)).copied().unwrap_or_else(|| spell(ball));
        room[end..end + 8].copy_from_slice(&bytes);
        end += usize::from(len);
    }
    text.truncate(end - usize::from(!balls.is_empty()));
}

static SPELLINGS: LazyLock<Vec<([u8; 8], u8)>> =
    LazyLock::new(|| (0..=Game::MAX_BALLS as u16).map(spell).collect());

/// A ball's digits and then spaces, and its length with one of those.
#[cold]
fn spell(ball: u16) -> ([u8; 8], u8) {
    let (mut bytes, digits) = ([b' '; 8], ball.to_string());
    bytes[..digits.len()].copy_from_slice(digits.as_bytes());
    (bytes, digits.len() as u8 + 1)
}
