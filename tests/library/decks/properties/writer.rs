//! Deals a deck, and writes it as a person might: in some layout and format, with things added.

use bingosim::{Game, Preset::*, Rules, cards::DeckOrder, deal};
use itertools::Itertools;
use rand::{prelude::*, rngs::ChaCha8Rng};

use super::workbooks::{Sheet, ods, xlsx};
use crate::support::{preset, sized};

type Rows = Vec<Vec<String>>;

const NAMES: [&str; 8] = ["Ann", "Bob", "Cy", "Di", "Ed Fox", "Flo", "Gus", "Hal"];

pub struct Written {
    pub file: Vec<u8>,
    /// Each card's cells, with nothing for a free one or a blank.
    pub cards: Rows,
    pub game: Game,
    /// What no file of this layout can tell.
    pub rules: Rules,
    pub order: Option<DeckOrder>,
    /// What was done to it. A plain file has only a layout and a format.
    pub traits: Vec<&'static str>,
    pub is_plain: bool,
}

struct Writer {
    random: ChaCha8Rng,
    game: Game,
    is_wordy: bool,
    is_plain: bool,
    traits: Vec<&'static str>,
}

/// Words that are never one slip apart, some with a space inside.
fn word(ball: u16) -> String {
    let part = |parts: [&'static str; 8], digit: u16| parts[usize::from(digit % 8)];
    let first = part(["bal", "cor", "dun", "fen", "gil", "hop", "jas", "mew"], ball);
    let last = part(["ton", "wick", "by", "sham", "ford", " lake", "mere", "dale"], ball / 8);
    format!("{first}{last}")
}

fn strings<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

fn transposed(grid: &Rows) -> Rows {
    (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col].clone()).collect()).collect()
}

pub fn written(seed: u64) -> Written {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let named = [
        preset(Ball75),
        preset(Ball75).free(false),
        preset(Ball80),
        preset(Ball90),
        preset(Ball30),
    ];
    let plain = [
        sized(3, 3).balls(24),
        sized(3, 3).balls(30).free(true),
        sized(4, 4).balls(40),
        sized(5, 5).balls(60).free(true),
        sized(3, 4).balls(20),
    ];
    let is_wordy = random.random_bool(0.4);
    let rules = if is_wordy || random.random_bool(0.4) { &plain } else { &named }
        .choose(&mut random)
        .unwrap();
    let game =
        rules.clone().cards(*[2, 3, 4, 6, 12, 30].choose(&mut random).unwrap()).build().unwrap();
    let is_plain = random.random_bool(0.25);
    let mut writer = Writer { random, game: game.clone(), is_wordy, is_plain, traits: Vec::new() };

    let mut cards = deal::cards(&game, seed).unwrap().cards().collect_vec();
    if !game.has_ranges() && writer.adds("the same corner on every card", 0.1) {
        let corner = cards[0][0];
        for card in &mut cards {
            let other = card.iter().position(|&ball| ball == corner).unwrap_or(0);
            (card[other], card[0]) = (card[0], corner);
        }
    }
    let spell = |&ball: &u16| match ball {
        0 => String::new(),
        _ if is_wordy => word(ball),
        _ => ball.to_string(),
    };
    let cards = cards.iter().map(|card| card.iter().map(spell).collect()).collect_vec();
    let grids = writer.grids(&cards);
    let (file, needs_size, order) =
        match writer.pick(&["blocks", "blocks", "rows", "lines", "json"]) {
            "blocks" => (writer.blocks(grids), false, None),
            "rows" => (writer.table(grids), true, None),
            "lines" => {
                let order = writer.pick(&[DeckOrder::Rows, DeckOrder::Cols]);
                let line = |grid| {
                    vec![if order == DeckOrder::Cols { transposed(&grid) } else { grid }.concat()]
                };
                (writer.table(grids.into_iter().map(line).collect()), true, Some(order))
            }
            _ => (writer.json(&grids), false, None),
        };
    let mut rules = Rules::new();
    if !game.has_ranges() {
        rules = if needs_size {
            rules.size(game.size()).free(game.free_cell().is_some())
        } else {
            rules
        };
        rules = if is_wordy { rules } else { rules.balls(game.balls()) };
    }
    let order = order.filter(|_| !game.has_ranges());
    Written { file, cards, game, rules, order, traits: writer.traits, is_plain }
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn adds(&mut self, name: &'static str, chance: f64) -> bool {
        let adds = !self.is_plain && self.random.random_bool(chance);
        self.traits.extend(adds.then_some(name));
        adds
    }

    fn grids(&mut self, cards: &Rows) -> Vec<Rows> {
        let (is_ticket, cols) = (self.game.preset() == Ball90, self.game.size().cols());
        let has_serial =
            !self.is_wordy && !is_ticket && self.adds("a serial or word in the centre", 0.15);
        let blank = match () {
            _ if has_serial => self.pick(&["STAR", "No."]),
            _ if is_ticket => self.pick(&["", "0"]),
            _ if self.is_wordy => "FREE",
            _ => self.pick(&["FREE", "0", "*"]),
        };
        let has_captions = !self.is_wordy && self.adds("captions", 0.08);
        let mark = self.pick(&[" - ", "- ", ": ", ". "]);
        let grid = |(card, serial): (&Vec<String>, usize)| {
            let cell = |word: &String| match word.as_str() {
                "" if blank == "No." => format!("No.{serial}"),
                "" => blank.into(),
                _ if has_captions => format!("{word}{mark}lucky one"),
                _ => word.clone(),
            };
            card.chunks(cols).map(|row| row.iter().map(cell).collect()).collect()
        };
        cards.iter().zip(501..).map(grid).collect()
    }

    fn header(&self, cells: usize) -> Vec<String> {
        match cells {
            5 if self.game.preset() == Ball75 => strings(["B", "I", "N", "G", "O"]),
            _ => (1..=cells).map(|cell| format!("c{cell}")).collect(),
        }
    }

    fn blocks(&mut self, mut grids: Vec<Rows>) -> Vec<u8> {
        self.traits.push("blocks");
        let cols = self.game.size().cols();
        let across = if self.adds("side by side", 0.15) { 2 } else { 1 };
        let has_header = self.game.preset() == Ball75 && self.adds("a header on each", 0.4);
        let numbers_rows = across == 1 && self.adds("row numbers", 0.2);
        let has_notes = across == 1 && self.adds("a column of notes", 0.15);
        let title = match () {
            _ if self.adds("titles", 0.35) => 1,
            _ if self.adds("wide titles", 0.3) => self.pick(&[2, 3]),
            _ => 0,
        };
        for (index, grid) in grids.iter_mut().enumerate() {
            for (at, row) in grid.iter_mut().enumerate() {
                row.extend(has_notes.then(|| if at == 0 { "sold".into() } else { String::new() }));
                row.splice(0..0, numbers_rows.then(|| (at + 1).to_string()));
            }
            if has_header {
                grid.insert(
                    0,
                    numbers_rows.then(String::new).into_iter().chain(self.header(5)).collect(),
                );
            }
            let (card, name) = (format!("Card {}", index + 1), NAMES[index % 8]);
            let titles = [
                vec![card.clone()],
                strings([&card, "Table A", "$2"]),
                strings([name, "Friday", "Spring fair"]),
            ];
            grid.splice(0..0, (title > 0).then(|| titles[title - 1].clone()));
        }
        let band = |band: &[Rows]| {
            let padded = |row: &Vec<String>| {
                row.iter().cloned().pad_using(cols + 1, |_| String::new()).collect_vec()
            };
            let line = |at: usize| match band {
                [only] => only[at].clone(),
                _ => band.iter().flat_map(|grid| padded(&grid[at])).collect(),
            };
            (0..band[0].len()).map(line).chain([Vec::new()]).collect_vec()
        };
        self.saved(grids.chunks(across).flat_map(band).collect())
    }

    /// The cards one below another with no gap, and with whatever a sales list has beside them.
    fn table(&mut self, cards: Vec<Rows>) -> Vec<u8> {
        self.traits.push(if cards[0].len() == 1 { "lines" } else { "rows" });
        let mut before = Vec::new();
        before.extend((self.random.random_bool(0.6)).then_some("id"));
        before.extend((cards[0].len() > 1 && self.adds("row numbers", 0.25)).then_some("Row"));
        let texts =
            if self.adds("text columns", 0.5) { self.random.random_range(1..=5) } else { 0 };
        let texts = ["Name", "Email", "Date", "Paid", "Hall"].into_iter().take(texts);
        let mut after = Vec::new();
        if self.random.random_bool(0.7) { &mut before } else { &mut after }.extend(texts);

        let mut rows = Vec::new();
        if self.random.random_bool(0.6) {
            let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect_vec();
            rows.push([names(&before), self.header(cards[0][0].len()), names(&after)].concat());
        } else {
            self.traits.push("no header");
        }
        for (card, lines) in cards.into_iter().enumerate() {
            for (line, cells) in lines.into_iter().enumerate() {
                let field = |name: &&str| match *name {
                    "id" => (card + 1).to_string(),
                    "Row" => (line + 1).to_string(),
                    "Name" => NAMES[card % 8].into(),
                    "Email" => format!("b{}@example.org", card % 8),
                    "Date" => format!("2026-03-0{}", card % 3 + 1),
                    "Paid" => ["yes", "no"][card % 3 % 2].into(),
                    _ => "north".into(),
                };
                rows.push(
                    before.iter().map(field).chain(cells).chain(after.iter().map(field)).collect(),
                );
            }
        }
        self.saved(rows)
    }

    fn saved(&mut self, mut rows: Rows) -> Vec<u8> {
        if self.adds("a heading", 0.2) {
            rows.splice(0..0, [strings(["Friday night bingo"]), Vec::new()]);
        }
        let format = self.pick(&[",", ",", ";", "\t", "|", "xlsx", "ods"]);
        self.traits.push(format);
        if format.len() == 1 {
            return rows.iter().map(|row| row.join(format) + "\n").join("").into();
        }
        let mut sheets: Vec<Sheet> = vec![("Friday".into(), rows)];
        if self.adds("an extra sheet", 0.5) {
            let prizes = [
                ["Round", "Prize", "Value"],
                ["first", "mug", "small"],
                ["second", "hamper", "large"],
            ];
            let name = self.pick(&["Prizes", "Sheet2", "Info"]).into();
            sheets.insert(self.random.random_range(0..2), (name, prizes.map(strings).into()));
        }
        if format == "xlsx" { xlsx(&sheets) } else { ods(&sheets) }
    }

    fn json(&mut self, grids: &[Rows]) -> Vec<u8> {
        let form = self.pick(&["json grids", "json records", "json by rows", "json by columns"]);
        self.traits.push(form);
        let has_owner = self.adds("other fields", 0.5);
        let value =
            |word: &String| word.parse::<u16>().map_or(format!("{word:?}"), |it| it.to_string());
        let list = |row: &Vec<String>| format!("[{}]", row.iter().map(value).join(", "));
        let mut keyed = |stem: &str, lines: &Rows| {
            let mut fields = lines
                .iter()
                .zip(1..)
                .map(|(line, n)| format!("\"{stem}{n}\": {}", list(line)))
                .collect_vec();
            fields.shuffle(&mut self.random);
            fields.join(", ")
        };
        let card = |(grid, id): (&Rows, usize)| {
            let (lists, owner) = (
                grid.iter().map(list).join(", "),
                if has_owner { "\"owner\": \"Ann\", " } else { "" },
            );
            match form {
                "json grids" => format!("[{lists}]"),
                "json records" => format!("{{\"id\": {id}, {owner}\"grid\": [{lists}]}}"),
                "json by rows" => format!("{{{owner}{}}}", keyed("row", grid)),
                _ => format!("{{{owner}{}}}", keyed("col", &transposed(grid))),
            }
        };
        format!("[{}]", grids.iter().zip(1..).map(card).join(",\n")).into()
    }
}
