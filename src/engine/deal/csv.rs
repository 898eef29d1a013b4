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
        let (game, cols) = (&self.game, self.game.size().cols());
        let is_unused = |word: &&str| !labels.iter().any(|label| label.eq_ignore_ascii_case(word));
        // An empty centre is the last resort, except in one column, where it would end the card.
        let marks = &["FREE", "*", "**", "***"][..if cols == 1 { 4 } else { 2 }];
        let free = marks.iter().copied().find(|word| !game.has_tickets() && is_unused(word));
        let word = |ball: usize| {
            labels.get(ball - 1).map_or(ball.to_string(), |label| inert(label).into())
        };
        let words = [free.unwrap_or_default().into()]
            .into_iter()
            .chain((1..=game.balls()).map(word))
            .collect_vec();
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
}
