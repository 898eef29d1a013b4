//! Dealt cards as a file that a spreadsheet can print and `--deck` can read.

use std::io::{self, Write};

use itertools::Itertools;

use super::Deal;
use crate::csv_file::{Csv, inert};

impl Deal {
    /// Writes each card as a title, its rows and an empty row. Ball `n` is written as
    /// `labels[n - 1]`, or as its number if there is no such label.
    pub fn write_csv(&self, labels: &[String], mut out: impl Write) -> io::Result<()> {
        self.write_cards(labels, &mut out)
    }

    fn write_cards(&self, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
        let (game, cols, words) = (&self.game, self.game.size().cols(), self.words(labels));
        if !labels.iter().all(|label| label.is_ascii()) {
            // Without a byte order mark, Excel takes UTF-8 for a local encoding.
            out.write_all("\u{feff}".as_bytes())?;
        }

        let (mut csv, noun) =
            (Csv::headless(out), if game.has_tickets() { "Ticket" } else { "Card" });
        for (place, card) in self.cards().enumerate() {
            let title = format!("{noun} {}", self.id(place));
            csv.words([title.as_str()].into_iter().pad_using(cols, |_| ""))?;
            for row in card.chunks(cols) {
                csv.words(row.iter().map(|&ball| words[usize::from(ball)].as_str()))?;
            }
            csv.words(std::iter::repeat_n("", cols))?;
        }
        csv.flush()
    }

    /// What is written for each ball. Ball 0 is the free cell, or a ticket's blank.
    fn words(&self, labels: &[String]) -> Vec<String> {
        let game = &self.game;
        // The free cell gets a mark that no label has, or else is left empty. In a card of one
        // column that would end the card, so more marks are tried there.
        let marks = &["FREE", "*", "**", "***"][..if game.size().cols() == 1 { 4 } else { 2 }];
        let is_unused = |word: &&str| !labels.iter().any(|label| label.eq_ignore_ascii_case(word));
        let free = marks.iter().copied().find(is_unused).filter(|_| !game.has_tickets());
        let word = |ball: usize| match ball.checked_sub(1) {
            None => free.unwrap_or_default().into(),
            Some(place) => labels.get(place).map_or(ball.to_string(), |label| inert(label).into()),
        };
        (0..=game.balls()).map(word).collect()
    }
}
