//! Dealt cards as a file that a spreadsheet can print and `--deck` can read.

use std::io::{self, Write};

use itertools::Itertools;

use super::Deal;
use crate::csv_file::{Csv, inert};

impl Deal {
    /// What each ball is called, from ball 1: its label, or its number if there are no labels.
    pub fn calls(&self, labels: &[String]) -> Vec<String> {
        let call = |ball: usize| labels.get(ball - 1).cloned().unwrap_or(ball.to_string());
        (1..=self.game.balls()).map(call).collect()
    }

    /// Writes each card as a title, its rows and an empty row, with the balls as their
    /// [`calls`](Self::calls).
    pub fn write_csv(&self, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
        if !labels.iter().all(|label| label.is_ascii()) {
            // Without a byte order mark, Excel takes UTF-8 for a local encoding.
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut words = vec![self.free_mark(labels).to_owned()];
        words.extend(self.calls(labels).iter().map(|call| inert(call).into()));

        let cols = self.game.size().cols();
        let noun = if self.game.has_tickets() { "Ticket" } else { "Card" };
        let mut csv = Csv::headless(out);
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

    /// What stands in the free cell: a mark that no label has, or else nothing, as in a blank.
    fn free_mark(&self, labels: &[String]) -> &'static str {
        let marks: &[&str] = match self.game.size().cols() {
            _ if self.game.has_tickets() => &[],
            // An empty row would end the card, so more marks are tried.
            1 => &["FREE", "*", "**", "***"],
            _ => &["FREE", "*"],
        };
        let is_unused = |mark: &&str| !labels.iter().any(|label| label.eq_ignore_ascii_case(mark));
        marks.iter().copied().find(is_unused).unwrap_or_default()
    }
}
