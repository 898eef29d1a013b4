//! Random decks, written in random layouts and spellings, give the same cards or a refusal.

use bingosim::{
    Game,
    Preset::*,
    Rules,
    cards::{DeckFile, DeckOrder, DeckReader},
    deal,
};
use itertools::Itertools;
use rand::{prelude::*, rngs::ChaCha8Rng};

use crate::support::{preset, sized};

const CASES: u64 = 500;

/// A card's words, row by row.
type Grid = Vec<Vec<String>>;

struct Writer {
    random: ChaCha8Rng,
    game: Game,
    cards: Vec<Vec<u16>>,
    is_wordy: bool,
}

fn word(ball: u16) -> String {
    let letter = |n: u16| char::from(b'a' + (n % 26) as u8);
    format!("{}o{}ley", letter(ball), letter(ball / 26))
}

fn transposed(grid: &Grid) -> Grid {
    (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col].clone()).collect()).collect()
}

impl Writer {
    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let games = [
            preset(Ball75),
            preset(Ball75).free(false),
            preset(Ball80),
            preset(Ball90),
            sized(3, 3).balls(30).free(true),
            sized(4, 4).balls(40),
            sized(2, 3).balls(20),
        ];
        let rules = games.choose(&mut random).unwrap().clone();
        let game = rules.cards(random.random_range(1..8)).build().unwrap();
        let cards = deal::cards(&game, seed).unwrap().cards().collect();
        Self { is_wordy: !game.has_ranges() && random.random_bool(0.5), random, game, cards }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn grids(&mut self, blanks: &[&str]) -> Vec<Grid> {
        let (blank, cols) = (self.pick(blanks), self.game.size().cols());
        let blank = if self.is_wordy { "FREE" } else { blank };
        let spelling = self.random.random_range(0..10);
        let spell = |(col, &ball): (usize, &u16)| match spelling {
            _ if ball == 0 => blank.into(),
            0 if self.is_wordy => word(ball).to_uppercase(),
            _ if self.is_wordy => word(ball),
            0 => format!("{ball:02}"),
            1 => format!("{ball}.0"),
            2 | 3 if self.game.preset() == Ball75 => {
                format!("{}{}{ball}", &"BINGO"[col..=col], ["-", " "][spelling - 2])
            }
            _ => ball.to_string(),
        };
        let row = |row: &[u16]| row.iter().enumerate().map(spell).collect();
        self.cards.iter().map(|card| card.chunks(cols).map(row).collect()).collect()
    }

    /// The file, and the order that a user would give if asked.
    fn write(&mut self) -> (String, Option<DeckOrder>) {
        match self.random.random_range(0..6) {
            0 | 1 => (self.blocks(), None),
            2 => (self.framed(), None),
            3 => self.lines(),
            _ => self.json(),
        }
    }

    fn blocks(&mut self) -> String {
        let separator = self.pick(&[",", ";", "\t", " ", ", "]);
        let grids =
            self.grids(if separator == " " { &["0", "*"] } else { &["", "0", "FREE SQUARE"] });
        let (across, is_titled) = (self.pick(&[1, 1, 2, 3]), self.random.random_bool(0.5));
        let has_header = self.game.preset() == Ball75 && self.random.random_bool(0.5);
        let gutter = if separator == " " { "      ".into() } else { separator.repeat(2) };
        let block = |(index, mut grid): (usize, Grid)| {
            let cols = grid[0].len();
            if has_header {
                grid.insert(0, "BINGO".chars().map(String::from).collect());
            }
            if is_titled {
                let title = [format!("Card {}", index + 11)].into_iter();
                grid.insert(0, title.pad_using(cols, |_| String::new()).collect());
            }
            grid
        };
        let blocks = grids.into_iter().enumerate().map(block).collect_vec();
        let band = |band: &[Grid]| {
            let line = |row: usize| band.iter().map(|grid| grid[row].join(separator)).join(&gutter);
            (0..band[0].len()).map(line).join("\n")
        };
        blocks.chunks(across).map(band).join("\n\n")
    }

    fn framed(&mut self) -> String {
        let [bar, joint, dash] = self.pick(&[["│", "┼", "─"], ["|", "+", "-"], ["|", "|", "-"]]);
        let rule = format!(
            "{joint}{}\n",
            format!("{}{joint}", dash.repeat(4)).repeat(self.game.size().cols())
        );
        let between = self.pick(&["", &rule]).to_owned();
        let row = |row: &Vec<String>| format!("{bar} {} {bar}\n", row.join(&format!(" {bar} ")));
        let card = |grid: &Grid| format!("{rule}{}{rule}", grid.iter().map(row).join(&between));
        self.grids(&["", "*"]).iter().map(card).join("\n")
    }

    fn lines(&mut self) -> (String, Option<DeckOrder>) {
        let order = self.pick(&[DeckOrder::Rows, DeckOrder::Cols]);
        let id = self.pick(&[None, Some(""), Some("A"), Some("# "), Some("000")]);
        let (has_header, separator) = (self.random.random_bool(0.4), self.pick(&[",", ";", "\t"]));
        let line = |(grid, serial): (Grid, usize)| {
            let grid = if order == DeckOrder::Cols { transposed(&grid) } else { grid };
            id.map(|id| format!("{id}{serial}")).into_iter().chain(grid.concat()).join(separator)
        };
        let names = (1..=self.game.size().cells()).map(|cell| format!("n{cell}"));
        let header =
            has_header.then(|| id.map(|_| "id".into()).into_iter().chain(names).join(separator));
        let lines = self.grids(&["0", "FREE"]).into_iter().zip(1..).map(line);
        (header.into_iter().chain(lines).join("\n"), Some(order))
    }

    fn json(&mut self) -> (String, Option<DeckOrder>) {
        let quote = self.pick(&["\"", "\"", "'"]);
        let list = |words: &Vec<String>| {
            let value = |word: &String| match word.parse::<u16>() {
                Ok(number) => number.to_string(),
                Err(_) => format!("\"{word}\""),
            };
            format!("[{}]", words.iter().map(value).join(", "))
        };
        let lists = |grid: &Grid| format!("[{}]", grid.iter().map(list).join(", "));
        let (form, wrapping) = (self.random.random_range(0..5), self.random.random_range(0..6));
        let is_lettered = form == 0 && self.game.preset() == Ball75;
        let card = |grid: &Grid| match form {
            _ if is_lettered => {
                let columns = "BINGO".chars().zip(transposed(grid));
                format!(
                    "{{{}}}",
                    columns.map(|(key, it)| format!("\"{key}\": {}", list(&it))).join(", ")
                )
            }
            1 => list(&grid.concat()),
            2 => lists(&transposed(grid)),
            _ => lists(grid),
        };
        let cards = self.grids(&["0", "FREE", ""]).iter().map(card).zip(501..).collect_vec();
        let each = |write: fn(&str, usize) -> String, joint| {
            cards.iter().map(|(it, id)| write(it, *id)).join(joint)
        };
        let record =
            |card: &str, id| format!("{{\"id\": {id}, \"tags\": [\"new\"], \"grid\": {card}}}");
        let file = match wrapping {
            0 => format!("[{}]", each(|card, _| card.into(), ",\n")),
            1 => format!("{{{}}}", each(|card, id| format!("\"{id}\": {card}"), ", ")),
            2 => format!("{{\"event\": \"Fair\", \"cards\": [{}]}}", each(record, ", ")),
            3 => each(record, "\n"),
            4 => each(|card, id| format!("{id}: {card}"), "\n"),
            _ => each(|card, _| card.into(), "\n\n"),
        };
        let order = [None, Some(DeckOrder::Rows), Some(DeckOrder::Cols), None, None][form];
        (file.replace('"', quote), order)
    }

    /// Reads a file with the rules, or with only as many of them as no file can tell.
    fn read(&mut self, file: &str, order: Option<DeckOrder>) -> Result<DeckFile, String> {
        let size = self.game.size();
        let rules = match (self.random.random_bool(0.5), self.game.has_ranges()) {
            (true, true) => preset(self.game.preset()).free(self.game.free_cell().is_some()),
            (true, false) => sized(size.rows(), size.cols()).free(self.game.free_cell().is_some()),
            (false, _) => Rules::new(),
        };
        let needs_balls = !self.game.has_ranges() && !self.is_wordy;
        let rules = if needs_balls { rules.balls(self.game.balls()) } else { rules };
        DeckReader::new().order(order).read(file.into(), rules).map_err(|error| error.to_string())
    }

    fn is_the_same(&self, file: &DeckFile) -> bool {
        let game = file.rules.clone().build().unwrap();
        let same_ball = |(&read, &dealt): (&u16, &u16)| match &file.labels {
            Some(labels) if dealt != 0 => labels.ball(&word(dealt)) == Some(read),
            _ => read == dealt,
        };
        (game.size(), game.cards()) == (self.game.size(), self.cards.len())
            && game
                .deck()
                .unwrap()
                .cards()
                .flatten()
                .zip(self.cards.iter().flatten())
                .all(same_ball)
    }
}

#[test]
fn a_deck_is_read_as_it_was_written_or_refused() {
    let mut refusals = 0;
    for seed in 0..CASES {
        let mut writer = Writer::new(seed);
        let (file, order) = writer.write();
        match writer.read(&file, order) {
            Ok(read) => {
                assert!(writer.is_the_same(&read), "seed {seed}:\n{file}\n{:?}", read.rules)
            }
            Err(_) => refusals += 1,
        }
    }
    // A single plain grid, or a plain card on one line, does not tell its size.
    assert!(refusals < CASES / 6, "{refusals} were refused");
}

#[test]
fn a_damaged_card_is_never_dropped_in_silence() {
    for seed in 0..CASES {
        let mut writer = Writer::new(seed);
        let (mut file, order) = writer.write();
        let starts =
            file.match_indices(|sign: char| sign.is_ascii_alphanumeric()).map(|(at, _)| at);
        let (at, slip) =
            (writer.pick(&starts.collect_vec()), writer.pick(&["l", "?", "", "1,", "\""]));
        file.replace_range(at..=at, slip);
        if let Ok(read) = writer.read(&file, order) {
            let cards = read.rules.clone().build().unwrap().cards();
            assert!(
                cards == writer.cards.len() || !read.warnings.is_empty(),
                "seed {seed}:\n{file}"
            );
        }
    }
}
