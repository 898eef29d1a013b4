//! How like a card a heading is, once the rules and the layout are known.

use super::{
    balls::Balls,
    header::{Counting, Header},
    layout::{Draft, Layout},
    role::Look,
    row::{Role, Row},
};
use crate::{
    Game,
    cards::{source::Place, words::Cell},
};

pub(super) struct Likeness<'a> {
    pub look: &'a Look,
    pub game: &'a Game,
    pub layout: Layout,
}

impl Likeness<'_> {
    /// Whether the rules would allow this as the first line of a card.
    pub fn could_start_a_card(&self, row: &Row) -> bool {
        if self.look.labelled {
            return row.filled().count() >= self.layout.fields;
        }
        let (game, mut card) = (self.game, Draft::new(self.game));
        let line = self.layout.read(game, row, 0, &mut Balls::default(), &mut card);
        let is_allowed = |cell: usize| {
            let is_on_a_later_line = card.places[cell] == Place::default();
            is_on_a_later_line || game.check_cell(cell, card.balls[cell]).is_ok()
        };
        line.is_ok()
            && (0..card.balls.len()).all(is_allowed)
            && (self.layout.lines_in_a_card(game) > 1 || game.check_playable(&card.balls).is_ok())
    }

    /// Whether a heading names the columns, and so is no title.
    pub fn is_a_header(&self, row: &Row) -> bool {
        let is_a_letter = |word: &str| word.chars().nth(1).is_none();
        let is_a_banner = match self.look.wordy {
            true => self.look.is_a_banner(row),
            false => row.filled().count() > 2 && row.numbers() == 0 && row.words().all(is_a_letter),
        };
        is_a_banner || Header::is_lettered(row) || Counting::of(row).is_some()
    }

    /// Whether a heading has enough of a card in it for the user to be told, wherever it stands.
    pub fn may_be_a_lost_card(&self, row: &Row) -> bool {
        let wordy = self.look.wordy;
        if let Some(counting) = Counting::of(row) {
            // Among words, only a row such as `img1,img2,img3` could be a card.
            let is_suspect = !wordy || counting.fields.start == 0 && row.cell(0) == Cell::Text;
            return is_suspect && self.could_start_a_card(row) && !Header::is_lettered(row);
        }
        let has_two_digits =
            |word: &str| word.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_digit));
        let may_be_a_ball = |word: &&str| Cell::of(word).is_ball() || has_two_digits(word);
        // A card that was saved with another separator is one long word.
        let balls = match wordy {
            true => row.filled().count(),
            false => row
                .words()
                .flat_map(|it| it.split([',', ';', '|', '\t']))
                .filter(may_be_a_ball)
                .count(),
        };
        let is_half_a_line = balls >= 3 && 2 * balls >= self.layout.fields.min(15);
        (is_half_a_line || row.role == Role::Doubtful)
            && !self.is_a_header(row)
            && !(wordy && Header::of(row).id.is_some())
    }
}
