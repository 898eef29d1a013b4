//! How many cards fit on a sheet, and what size of type in a cell. Lengths are in millimetres.

use bingosim::{Game, Preset};
use unicode_width::UnicodeWidthChar;

/// The room for cards on both A4 and Letter, within the margins and above the footer.
const SHEET_WIDTH: f64 = 186.0;
const SHEET_HEIGHT: f64 = 250.0;
/// These three are as in `style.css`. The last is a card's head and the gap below the card.
const GAP: f64 = 6.0;
const NARROWEST_HEAD: f64 = 90.0;
const BETWEEN_CARDS: f64 = 16.4;
/// Below this size of type, a long word is broken rather than made smaller.
const SMALL_TYPE: f64 = 2.8;

pub struct Arrangement {
    pub per_sheet: usize,
    pub cell: CellSize,
    /// The room for the title, beside the card's number.
    pub title: CellSize,
}

#[derive(Clone, Copy)]
pub struct CellSize {
    pub width: f64,
    pub height: f64,
}

impl Arrangement {
    pub fn of_cards(game: &Game, has_labels: bool, has_letters: bool) -> Self {
        let rows = (game.size().rows() + usize::from(has_letters)) as f64;
        let cols = game.size().cols() as f64;
        let across = if has_labels || cols > 6.0 { 1.0 } else { 2.0 };
        let width = (((SHEET_WIDTH + GAP) / across - GAP) / cols).min(50.0);
        let wanted_height = match game.preset() {
            // Six tickets fill a sheet, so a strip is never split.
            Preset::Ball90 => 9.0,
            _ if has_labels => 26.0,
            _ => width.clamp(8.0, 22.0),
        };
        let down = (SHEET_HEIGHT / (wanted_height * rows + BETWEEN_CARDS)).round().max(1.0);
        let height = ((SHEET_HEIGHT / down - BETWEEN_CARDS) / rows).min(wanted_height);
        let title = CellSize { width: (width * cols).max(NARROWEST_HEAD) - 25.0, height: 6.0 };
        Self { per_sheet: (across * down) as usize, cell: CellSize { width, height }, title }
    }
}

impl CellSize {
    pub fn for_the_caller(cols: usize) -> Self {
        Self { width: SHEET_WIDTH / cols as f64, height: 14.0 }
    }

    /// The largest type in which `text` fits. Numbers of one length all get the same.
    pub fn style_for(self, text: &str) -> String {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let largest = (0.45 * self.width).min(0.6 * self.height);
        let mut font = largest.min(if is_number { 10.0 } else { 5.5 });
        while !self.holds(text, font) {
            font *= 0.95;
        }
        format!("font-size:{font:.2}mm")
    }

    /// Wraps `text` as a browser would, within the cell's border and padding.
    fn holds(self, text: &str, font: f64) -> bool {
        // Lengths along a line are in ems, which are multiples of `font`.
        let line = (self.width - 0.5) / font - 0.5;
        let mut lines = 1.0;
        let mut used = 0.0;
        for word in text.split_whitespace() {
            let length: f64 = word.chars().map(letter_width).sum();
            if font > SMALL_TYPE && length > line {
                return false;
            }
            if used > 0.0 && used + length > line {
                lines += 1.0;
                used = 0.0;
            }
            for letter in word.chars().map(letter_width) {
                if used + letter > line {
                    lines += 1.0;
                    used = 0.0;
                }
                used += letter;
            }
            used += letter_width(' ');
        }
        lines * 1.15 * font <= 0.92 * self.height
    }
}

/// A generous guess at a letter's width, as a share of the size of type. The fonts are not known.
fn letter_width(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' => 0.35,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.05,
        'A'..='Z' | '&' | '#' | '<' | '>' | '+' | '=' => 0.82,
        _ if letter.is_ascii() => 0.64,
        // An accent, a letter of another alphabet, and a Chinese character.
        _ => [0.0, 0.95, 1.3][letter.width().unwrap_or(0).min(2)],
    }
}
