//! Dealt cards as one page to print, followed by a sheet for the caller.

mod fit;

use std::io::{self, Write};

use bingosim::{Game, Preset, deal::Deal};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::fit::{Arrangement, CellSize};
use super::{drawing, format::capitalised};

/// Writes the cards a sheet at a time. Ball `n` is `labels[n - 1]`, or else its number.
pub fn write(deal: &Deal, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
    let (game, has_words) = (deal.game(), !labels.is_empty());
    let origin = format!("Seed {} · bingosim {}", deal.seed(), env!("CARGO_PKG_VERSION"));
    let words = words(game, labels);
    let mut emit = |markup: Markup| out.write_all((markup.into_string() + "\n").as_bytes());
    emit(html! {
        (DOCTYPE)
        meta charset="utf-8";
        meta name="viewport" content="width=760";
        title { "Bingo cards, seed " (deal.seed()) }
        style { (PreEscaped(include_str!("style.css"))) }
    })?;

    let has_letters = game.preset() == Preset::Ball75;
    let arrangement = Arrangement::of_cards(game, has_words, has_letters);
    let style = TableStyle::new(&words, arrangement.cell, game.size().cols(), has_letters);
    let noun = capitalised(drawing::noun(game));
    for sheet in &deal.cards().enumerate().chunks(arrangement.per_sheet) {
        emit(html! {
            section.cards {
                @for (place, card) in sheet {
                    (style.table(&format!("{noun} {}", deal.id(place)), &card))
                }
                footer { (origin) }
            }
        })?;
    }
    emit(html! { section { (callers_table(game, &words, has_words)) footer { (origin) } } })
}

/// What is printed for each ball, after what is printed for the free cell or a ticket's blank.
fn words(game: &Game, labels: &[String]) -> Vec<String> {
    let free = match game.free_cell() {
        None => "",
        Some(_) if labels.iter().any(|label| label.eq_ignore_ascii_case("free")) => "★",
        Some(_) => "FREE",
    };
    let word = |ball: usize| labels.get(ball - 1).cloned().unwrap_or_else(|| ball.to_string());
    [free.to_owned()].into_iter().chain((1..=game.balls()).map(word)).collect()
}

/// Every ball, to cross off or to cut out and draw. Those of a lettered column stand under it.
fn callers_table(game: &Game, words: &[String], has_words: bool) -> Markup {
    let has_letters = game.preset() == Preset::Ball75 && game.has_ranges();
    let cols = if has_letters || has_words { 5 } else { 10 };
    let mut balls = (1..=game.balls() as u16).collect_vec();
    if has_letters {
        balls.sort_by_key(|&ball| usize::from(ball - 1) % (game.balls() / cols));
    }
    let style = TableStyle::new(words, CellSize::for_the_caller(cols), cols, has_letters);
    style.table("Caller's sheet: cross off each call, or cut these out and draw them", &balls)
}

struct TableStyle {
    /// Each ball's cell, with its type sized to fit.
    cells: Vec<Markup>,
    size: CellSize,
    cols: usize,
    has_letters: bool,
}

impl TableStyle {
    fn new(words: &[String], size: CellSize, cols: usize, has_letters: bool) -> Self {
        let cell = |(ball, word): (usize, &String)| {
            let font = format!("font-size:{:.2}mm", size.font_for(word));
            html! { td.blank[ball == 0] style=(font) { (word) } }
        };
        Self { cells: words.iter().enumerate().map(cell).collect(), size, cols, has_letters }
    }

    fn table(&self, caption: &str, balls: &[u16]) -> Markup {
        let (width, height) = (self.size.width * self.cols as f64, self.size.height);
        html! {
            table style=(format!("width:{width:.2}mm;--row:{height:.2}mm")) {
                caption { (caption) }
                @if self.has_letters { thead { tr { @for letter in "BINGO".chars() { th { (letter) } } } } }
                @for row in balls.chunks(self.cols) {
                    tr { @for &ball in row { (self.cells[usize::from(ball)]) } }
                }
            }
        }
    }
}
