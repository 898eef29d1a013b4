//! Looks at the cards that were read for signs of a wrong reading, or of a slip in the file.

use itertools::Itertools;

use super::{
    assembly::Cards,
    candidates::{Candidate, is_blackout},
    layout::Form,
    row::Role,
    vetoes::ids_hide_balls,
};
use crate::{
    Preset,
    cards::{
        Labels,
        ReadErrorKind::{PassedOver, Suspect},
        ReadWarning,
        error::Place,
        source::CHOOSE_SHEETS,
        words::{quoted, says_free},
    },
};

/// The most lines or typing slips that are named.
const LISTED: usize = 5;
/// A row or a column that all cards share is no accident at longer odds than these.
const LONG_ODDS: f64 = 1e5;
/// What random cards would do with a smaller chance than this is worth a warning.
const SUSPICIOUS: f64 = 0.005;

pub(super) fn doubts(by: &Candidate, cards: &Cards) -> Vec<ReadWarning> {
    let mut uses = vec![0_usize; by.game.balls() + 1];
    cards.deck.cards().flatten().for_each(|&ball| uses[usize::from(ball)] += 1);
    let (result, source) = (Checked { by, cards, uses }, by.survey.table.source);
    let signs = [
        result.header_overruled(),
        result.lines_passed_over(),
        result.wide_titles(),
        result.commented_card(),
        result.centre_taken_for_free(),
        result.same_centre().or_else(|| result.same_edge()).or_else(|| result.titles_as_balls()),
        result.free_as_a_word(),
        result.ball_in_the_id(),
        result.ids_as_balls(),
        result.stray_card(),
        result.lines_of_unknown_sort(),
        cards.unplayed_fault.as_ref().map(|fault| source.located(fault.clone())),
        result.numbers_as_labels(),
        result.lists_in_a_named_game(),
        result.unused_balls(),
    ];
    let of_source = source.warnings.iter().map(|warning| source.located(warning.clone()));
    signs.into_iter().flatten().chain(of_source).chain(result.typing_slips()).collect()
}

fn suspect(cause: String, advice: &str) -> Option<ReadWarning> {
    Some(Suspect.because(cause).advise(advice))
}

struct Checked<'c> {
    by: &'c Candidate<'c>,
    cards: &'c Cards,
    /// How many cards hold each ball.
    uses: Vec<usize>,
}

impl Checked<'_> {
    fn place(&self, place: Place) -> String {
        self.by.survey.table.source.locate(place).1
    }

    fn count(&self) -> usize {
        self.cards.deck.ids().len()
    }

    /// The labels, unless the user listed them and so vouches for each.
    fn found_labels(&self) -> Option<&Labels> {
        self.cards.balls.labels.as_ref().filter(|_| !self.cards.balls.are_items)
    }

    fn name(&self, ball: u16) -> String {
        let label = self.cards.balls.labels.as_ref().and_then(|labels| labels.name(ball));
        label.map_or(ball.to_string(), quoted)
    }

    fn header_overruled(&self) -> Option<ReadWarning> {
        let (header, order) = self.by.survey.header.order.zip(self.by.layout.form.order())?;
        let cause = format!(
            "the numbers contradict the header, and fit the column ranges when read by {order}"
        );
        (header != order && self.by.told.order.is_none()).then(|| Suspect.because(cause))
    }

    fn lines_passed_over(&self) -> Option<ReadWarning> {
        let lines = self.cards.tally.lines.iter().chain(&self.by.survey.table.source.passed_over);
        let lines = lines.copied().sorted_unstable().dedup().collect_vec();
        let listed = lines.iter().take(LISTED).map(|&line| self.place(line)).join("; ");
        Some(PassedOver.because(match lines.len() {
            0 => return None,
            1 => format!("{listed} is not a card, and was passed over"),
            lines => format!("{lines} lines are not cards, and were passed over, first {listed}"),
        }))
    }

    /// Rows that were guessed to be titles, unless they hardly differ or all say "bingo".
    fn wide_titles(&self) -> Option<ReadWarning> {
        let table = &self.by.survey.table;
        let titles = table.style.titles;
        let top = (titles.rows > 0 && !titles.are_given).then(|| table.top())?;
        let headers = top.iter().filter(|row| row.role == Role::Header).collect_vec();
        let says_bingo = headers.iter().all(|row| row.text().to_lowercase().contains("bingo"));
        // One more may be the file's own header, unless two cards could show no more than that.
        let alike = titles.rows + usize::from(self.count() > 2);
        let differ = headers.iter().map(|row| row.text()).unique().count() > alike;
        let first = headers.first().filter(|_| differ && !says_bingo)?;
        let cause = format!(
            "each card starts with a row like {}, whose words are in no other row, so that was taken for its title",
            quoted(&first.text())
        );
        suspect(cause, "--deck-title-rows 0 plays it")
    }

    fn commented_card(&self) -> Option<ReadWarning> {
        let place = self.place(self.cards.commented?);
        let cause = format!("{place} starts with #, and was played as a card");
        suspect(cause, "delete it if it is none")
    }

    fn centre_taken_for_free(&self) -> Option<ReadWarning> {
        let word = quoted(self.cards.balls.centre_word.as_ref()?);
        Some(Suspect.because(format!("{word} was taken for the free centre")))
    }

    fn is_same_on_every_card(&self, cell: usize) -> bool {
        let ball = self.cards.deck.card(0)[cell];
        ball != 0 && self.cards.deck.cards().all(|card| card[cell] == ball)
    }

    /// A label in the centre of every card may stand for a free cell.
    fn same_centre(&self) -> Option<ReadWarning> {
        let centre = self.by.game.size().centre()?;
        let has_labels = self.cards.balls.labels.is_some();
        if !(has_labels && self.count() > 2 && self.is_same_on_every_card(centre)) {
            return None;
        }
        let name = self.name(self.cards.deck.card(0)[centre]);
        suspect(format!("every card has {name} in its centre"), "--free makes that a free cell")
    }

    /// An edge that all cards share may be a title or a column of notes, unless they are copies.
    fn same_edge(&self) -> Option<ReadWarning> {
        let (cells, cols) = (self.by.game.size().cells(), self.by.game.size().cols());
        let is_told = self.by.told.title_rows.is_some() || self.by.survey.card_fields.is_some();
        let is_same = |cell| self.is_same_on_every_card(cell);
        if is_told || self.by.game.has_ranges() || (0..cells).all(is_same) {
            return None;
        }
        let balls = self.uses.iter().skip(1).filter(|&&uses| uses > 0).count() as f64;
        let odds = |cells: usize| balls.powf((cells * (self.count() - 1)) as f64);
        let edges = [
            ("top row", (0..cols).step_by(1)),
            ("first column", (0..cells).step_by(cols)),
            ("last column", (cols - 1..cells).step_by(cols)),
        ];
        let (name, _) = edges
            .into_iter()
            .find(|(_, edge)| odds(edge.len()) > LONG_ODDS && edge.clone().all(is_same))?;
        let advice = "if it is no part of the card, give --deck-title-rows or --deck-columns";
        suspect(format!("every card has the same {name}, and that was played"), advice)
    }

    /// `FREE` on every card was likely meant as a free cell, wherever it stands.
    fn free_as_a_word(&self) -> Option<ReadWarning> {
        let word = self.found_labels()?.names().iter().position(|name| says_free(name))? as u16 + 1;
        let centre = self.by.game.size().centre();
        let is_off_centre = |card: &[u16]| {
            card.iter().position(|&it| it == word).is_some_and(|at| Some(at) != centre)
        };
        let is_on_all = self.uses[usize::from(word)] == self.count() && self.count() > 1;
        let cause = format!(
            "{} is off the centre, so it is played as a word that must be called",
            self.name(word)
        );
        let is_suspect = is_on_all && self.cards.deck.cards().any(is_off_centre);
        suspect(cause, "only a centre can be free").filter(|_| is_suspect)
    }

    fn ball_in_the_id(&self) -> Option<ReadWarning> {
        let id = quoted(&self.cards.deck.ids()[0]);
        let cause = format!("each id, such as {id}, has a number that could be a ball");
        let advice = "if it is one, give it a cell of its own";
        suspect(cause, advice)
            .filter(|_| self.by.is_of_lists && ids_hide_balls(self.by, self.cards))
    }

    /// Whether a ball is on one card only.
    fn is_lone(&self, ball: u16) -> bool {
        ball > 0 && self.uses[usize::from(ball)] == 1
    }

    /// The chance that some `cells`, which hold lone balls, would all do so by accident. It is
    /// judged by the other cells.
    fn chance_of_lone(&self, cells: usize) -> f64 {
        let lone = self.uses[1..].iter().filter(|&&uses| uses == 1).count();
        let all: usize = self.uses[1..].iter().sum();
        ((lone - cells + 1) as f64 / (all - cells + 1) as f64).powi(cells as i32)
    }

    /// In `Ann,Room 4,Monday`, each word is either on that card alone or there on every card.
    fn titles_as_balls(&self) -> Option<ReadWarning> {
        let (deck, size) = (&self.cards.deck, self.by.game.size());
        let may_have_titles = size.rows() > 2 && self.by.told.title_rows.is_none();
        self.found_labels().filter(|_| may_have_titles && self.count() > 1)?;
        let top_row = || 0..size.cols();
        let lone = top_row().filter(|&at| deck.cards().all(|card| self.is_lone(card[at]))).count();
        let fixed = top_row().filter(|&at| self.is_same_on_every_card(at)).count();
        let is_suspect = lone + fixed == size.cols()
            && (fixed > 1 || self.chance_of_lone(lone * self.count()) < SUSPICIOUS);
        let cause = "the top rows were played, though their words are in no other row".into();
        suspect(cause, "if they are titles, give --deck-title-rows 1").filter(|_| is_suspect)
    }

    /// Balls recur from card to card, but a table of prizes has words of its own.
    fn stray_card(&self) -> Option<ReadWarning> {
        self.found_labels().filter(|_| self.count() > 2)?;
        let (deck, cells) = (&self.cards.deck, self.by.game.size().cells());
        let strays = deck.cards().positions(|card| card.iter().all(|&ball| self.is_lone(ball)));
        let strays = strays.collect_vec();
        let (place, word) = (strays.first()? + 1, self.name(deck.card(strays[0])[0]));
        let cause = format!("card {place}, which starts with {word}, shares no word with another");
        // Unless each card has a sheet, a further sheet is suspect in itself.
        if strays.len() == 1
            && (2..self.count()).contains(&self.by.survey.table.source.sheets_read())
        {
            return suspect(cause, CHOOSE_SHEETS);
        }
        let is_suspect = self.chance_of_lone(cells) * (self.count() as f64) < SUSPICIOUS;
        suspect(cause, "delete it if it is no card").filter(|_| is_suspect)
    }

    /// Lists under keys such as `spalte1` or `x` may as well be columns as rows.
    fn lines_of_unknown_sort(&self) -> Option<ReadWarning> {
        let Candidate { survey, game, layout, told, .. } = self.by;
        let key = quoted(survey.table.source.unknown_line_key.as_ref()?);
        let matters = !game.has_ranges() && !is_blackout(game) && told.order.is_none();
        let cause = format!("the lists under keys such as {key} were read as rows");
        suspect(cause, "--deck-order cols reads them as columns")
            .filter(|_| matters && layout.form == Form::Row && game.size().rows() > 1)
    }

    /// In `Ann,oak,elm`, the name passes for a label, but no other card has it.
    fn ids_as_balls(&self) -> Option<ReadWarning> {
        let deck = &self.cards.deck;
        let is_suspect = self.by.game.size().rows() == 1
            && self.found_labels().is_some()
            && self.count() > 2
            && self.by.survey.card_fields.is_none()
            && deck.cards().all(|card| self.is_lone(card[0]))
            && !deck.cards().flatten().all(|&ball| self.is_lone(ball));
        let cause = format!(
            "each card starts with a label that no other has, such as {}",
            self.name(deck.card(0)[0])
        );
        suspect(cause, "if those are ids, give --deck-columns").filter(|_| is_suspect)
    }

    /// Labels such as `#12` or `12 otter` may be numbers of which only some are on the cards.
    fn numbers_as_labels(&self) -> Option<ReadWarning> {
        let names = self.found_labels().filter(|_| !self.by.told.labels)?.names();
        let numbers = names.iter().filter_map(|name| only_number(name)).collect_vec();
        let is_suspect =
            10 * numbers.len() > 9 * names.len() && numbers.iter().all(|&it| it <= 100);
        let cause = format!(
            "the cells hold numbers, as in {}, but were read as labels, so only the {} on the cards are called",
            quoted(&names[0]),
            names.len()
        );
        let advice = "give --labels if that is right, and else write the bare numbers";
        suspect(cause, advice).filter(|_| is_suspect)
    }

    /// Plain lists may fit a named game by chance, as a few sorted lists of nine fit 30-ball bingo.
    fn lists_in_a_named_game(&self) -> Option<ReadWarning> {
        let preset = self.by.guessed_game().filter(|_| self.by.given.balls.is_none())?;
        let may_be_chance =
            preset == Preset::Ball30 && self.by.survey.is_of_sorted_lists() && self.count() < 5;
        let cause =
            format!("the lists fit --game {preset}, so {} balls are called", self.by.game.balls());
        let advice = "for any other game, give --pattern blackout and --balls";
        suspect(cause, advice).filter(|_| self.by.layout.form == Form::List || may_be_chance)
    }

    /// Whether more balls are on no card than random cards would leave out.
    fn unused_balls(&self) -> Option<ReadWarning> {
        let uses = &self.uses[1..];
        let (balls, unused) = (uses.len(), uses.iter().filter(|&&uses| uses == 0).count());
        let on_a_card = uses.iter().sum::<usize>() as f64 / self.count() as f64;
        // The chance that a ball is on no card, and the standard deviation of the count of such.
        let chance = (1.0 - on_a_card / balls as f64).powi(self.count() as i32);
        let spread = (balls as f64 * chance * (1.0 - chance)).sqrt();
        let is_suspect =
            4 * unused >= balls && unused as f64 > balls as f64 * chance + 3.0 * spread;
        let cause =
            format!("{unused} of the {balls} balls are on no card, and are drawn all the same");
        let advice = "if only the numbers on the cards are called, give --labels and no --balls";
        suspect(cause, advice).filter(|_| is_suspect && self.cards.balls.labels.is_none())
    }

    /// A slip is rare beside the label that was meant.
    fn typing_slips(&self) -> Vec<ReadWarning> {
        let is_a_slip = |&(a, b): &(u16, u16)| {
            let (a, b) = (self.uses[usize::from(a)], self.uses[usize::from(b)]);
            a.min(b) == 1 || 3 * a.min(b) <= a.max(b)
        };
        let twins = self.found_labels().map(Labels::twins).unwrap_or_default();
        let warn = |(a, b)| {
            let cause = format!("{} and {} are played as two balls", self.name(a), self.name(b));
            suspect(cause, "if one is a typing slip, correct it")
        };
        twins.into_iter().filter(is_a_slip).take(LISTED).filter_map(warn).collect()
    }
}

/// The 12 of `#12` or `12 otter`. `img12` and `3 x 4` have none.
fn only_number(label: &str) -> Option<u16> {
    let mut words = label.split(|sign: char| !sign.is_alphanumeric());
    let stands_alone = words.any(|word| word.parse::<u16>().is_ok());
    let digits = label.split(|sign: char| !sign.is_ascii_digit()).filter(|run| !run.is_empty());
    digits.exactly_one().ok()?.parse().ok().filter(|_| stands_alone)
}
