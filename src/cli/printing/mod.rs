//! Dealt cards as one page to print, followed by a sheet for the caller.

mod fit;
mod pattern;

use std::io::{self, Write};

use bingosim::{
    Preset,
    deal::{Deal, Order},
};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::{
    fit::{Arrangement, CellSize},
    pattern::PatternKey,
};
use super::{drawing, format::capitalised};

pub struct Printout<'p> {
    deal: &'p Deal,
    title: Option<&'p str>,
    /// What is printed for each ball, by its number. Ball 0 is the free cell or a ticket's blank.
    words: Vec<String>,
    has_labels: bool,
    has_letters: bool,
    arrangement: Arrangement,
    key: PatternKey,
}

impl<'p> Printout<'p> {
    /// Ball `n` is `labels[n - 1]`, or its number if there are no labels.
    pub fn new(deal: &'p Deal, labels: &[String], title: Option<&'p str>) -> Self {
        let game = deal.game();
        let free = match game.free_cell() {
            None => "",
            Some(_) if labels.iter().any(|label| label.eq_ignore_ascii_case("free")) => "★",
            Some(_) => "FREE",
        };
        let mut words = vec![free.to_owned()];
        words.extend(deal.calls(labels));
        let has_labels = !labels.is_empty();
        let has_letters = game.preset() == Preset::Ball75;
        let arrangement = Arrangement::of_cards(game, has_labels, has_letters);
        Self {
            deal,
            title,
            words,
            has_labels,
            has_letters,
            arrangement,
            key: PatternKey::new(game),
        }
    }

    /// Writes a sheet at a time, so that a million cards need little memory.
    pub fn write(&self, order: Option<&Order>, out: &mut dyn Write) -> io::Result<()> {
        let seed = self.deal.seed();
        let footer = html! { footer { "Seed " (seed) " · bingosim " (env!("CARGO_PKG_VERSION")) } };
        let mut emit = |markup: Markup| writeln!(out, "{}", markup.0);
        emit(html! {
            (DOCTYPE)
            meta charset="utf-8";
            meta name="viewport" content="width=760";
            title { (self.title.unwrap_or("Bingo cards")) ", seed " (seed) }
            style { (PreEscaped(include_str!("style.css"))) }
            (self.key.pictures)
        })?;

        let cols = self.deal.game().size().cols();
        let grid = PrintedGrid::new(&self.words, self.arrangement.cell, cols, self.has_letters);
        let name = html! { span.name { "Name" } };
        for sheet in &self.deal.cards().enumerate().chunks(self.arrangement.per_sheet) {
            emit(html! {
                section.cards {
                    @for (place, card) in sheet {
                        article { (self.head(&self.name_of(place), &name)) (grid.table(&card, &[])) }
                    }
                    (footer)
                }
            })?;
        }
        let for_the_caller = match order {
            Some(order) => self.chosen_calls(order, &grid),
            None => self.all_calls(),
        };
        emit(html! { section { (for_the_caller) (footer) } })
    }

    /// What the caller must know of an order that was chosen.
    pub fn notice(&self, order: &Order) -> String {
        format!(
            "This order of calls was chosen and not drawn, so it is not a fair draw.\n\
            {} wins on call {}, and no other does by then.",
            self.name_of(order.winner),
            order.turn
        )
    }

    fn name_of(&self, place: usize) -> String {
        format!("{} {}", capitalised(drawing::noun(self.deal.game())), self.deal.id(place))
    }

    /// Two lines: the title and what this is, and then `text` and the pattern.
    fn head(&self, what: &str, text: &Markup) -> Markup {
        html! {
            header {
                div {
                    @if let Some(title) = self.title {
                        h1 style=(self.arrangement.title.style_for(title)) { (title) }
                    }
                    h2 { (what) }
                }
                div { (text) (self.key.on_a_card) }
            }
        }
    }

    /// Every ball, to cross off or to cut out and draw. Those of a lettered column stand under it.
    fn all_calls(&self) -> Markup {
        let game = self.deal.game();
        let has_letters = self.has_letters && game.has_ranges();
        let cols = if has_letters || self.has_labels { 5 } else { 10 };
        let mut balls = (1..=game.balls() as u16).collect_vec();
        if has_letters {
            balls.sort_by_key(|&ball| usize::from(ball - 1) % (game.balls() / cols));
        }
        let grid = PrintedGrid::new(&self.words, CellSize::for_the_caller(cols), cols, has_letters);
        let advice = html! { span { "Cross off each call, or cut these out and draw them." } };
        html! { (self.head("Caller's sheet", &advice)) (grid.table(&balls, &[])) }
    }

    /// The calls in the order that was chosen, and the card that wins with its marks.
    fn chosen_calls(&self, order: &Order, grid: &PrintedGrid) -> Markup {
        html! {
            (self.head("Caller's sheet", &html! { span { "Read the calls in this order." } }))
            p { b { (self.notice(order)) } }
            ol {
                @for (&ball, turn) in order.calls.iter().zip(1..) {
                    li.wins[turn == order.turn] {
                        @if self.has_labels {
                            (self.words[usize::from(ball)])
                        } @else {
                            (drawing::call(self.deal.game(), ball, None))
                        }
                    }
                }
            }
            article {
                h2 { (self.name_of(order.winner)) " after call " (order.turn) }
                (grid.table(&order.card, &order.calls[..order.turn]))
            }
        }
    }
}

/// Cells of one size, for a card or for the caller.
struct PrintedGrid<'g> {
    words: &'g [String],
    /// For each word, the size of type in which it fits.
    fonts: Vec<String>,
    cell: CellSize,
    cols: usize,
    has_letters: bool,
}

impl<'g> PrintedGrid<'g> {
    fn new(words: &'g [String], cell: CellSize, cols: usize, has_letters: bool) -> Self {
        let fonts = words.iter().map(|word| cell.style_for(word)).collect();
        Self { words, fonts, cell, cols, has_letters }
    }

    fn table(&self, balls: &[u16], marked: &[u16]) -> Markup {
        let width = self.cell.width * self.cols as f64;
        html! {
            table style=(format!("width:{width:.2}mm;--row:{:.2}mm", self.cell.height)) {
                @if self.has_letters { thead { tr { @for letter in "BINGO".chars() { th { (letter) } } } } }
                @for row in balls.chunks(self.cols) {
                    tr {
                        @for &ball in row {
                            td.blank[ball == 0].marked[marked.contains(&ball)] style=(self.fonts[usize::from(ball)]) {
                                (self.words[usize::from(ball)])
                            }
                        }
                    }
                }
            }
        }
    }
}
