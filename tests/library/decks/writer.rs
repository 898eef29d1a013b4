//! Deals a deck, and writes it as a person might: in some layout and format, with things added.

use bingosim::{Game, Preset::*, deal};
use itertools::Itertools;
use rand::{prelude::*, rngs::ChaCha8Rng};

use super::zipped::{Sheet, ods, xlsx};
use crate::support::{preset, sized};

type Rows = Vec<Vec<String>>;

const NAMES: [&str; 8] = ["Ann", "Bob", "Cy", "Di", "Ed Fox", "Flo", "Gus", "Hal"];

pub struct Written {
    pub file: Vec<u8>,
    /// The cards as [`cards`](super::cards) gives them, and the number of balls.
    pub cards: Vec<String>,
    pub balls: usize,
    /// The options for what no file of this layout can tell.
    pub options: Vec<String>,
    /// Every other option that the owner of the file could truthfully give.
    pub answers: Vec<String>,
    /// The caller's list of words as an option, for a question that `--labels` does not settle.
    pub list: String,
    /// What was done to it, and how many of those things may be asked about. A plain file has only
    /// a layout, a format and ordinary variants.
    pub traits: Vec<&'static str>,
    pub additions: usize,
}

struct Writer {
    random: ChaCha8Rng,
    game: Game,
    is_wordy: bool,
    is_plain: bool,
    /// A separator, `xlsx`, `ods` or `json`.
    format: &'static str,
    written: Written,
}

/// Words that are never one slip apart, some with a space inside.
fn word(ball: u16, has_spaces: bool) -> String {
    let first = ["bal", "cor", "dun", "fen", "gil", "hop", "jas", "mew"][usize::from(ball % 8)];
    let last =
        ["ton", "wick", "by", "sham", "ford", " lake", "mere", "dale"][usize::from(ball / 8 % 8)];
    format!("{first}{}", if has_spaces { last } else { last.trim() })
}

fn strings<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

fn transposed(grid: &Rows) -> Rows {
    (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col].clone()).collect()).collect()
}

pub fn written(seed: u64) -> Written {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let layout =
        *["blocks", "blocks", "rows", "lines", "json", "lists"].choose(&mut random).unwrap();
    let is_wordy = random.random_bool(0.4);
    let games = if layout == "lists" {
        vec![
            sized(1, 6).balls(60),
            sized(1, 9).balls(30),
            sized(1, 15).balls(50),
            sized(1, 10).balls(25),
        ]
    } else if is_wordy || random.random_bool(0.4) {
        let free = [sized(3, 3).balls(30), sized(5, 5).balls(60)].map(|rules| rules.free(true));
        [sized(3, 3).balls(24), sized(4, 4).balls(40), sized(3, 4).balls(20)]
            .into_iter()
            .chain(free)
            .collect()
    } else {
        vec![
            preset(Ball75),
            preset(Ball75).free(false),
            preset(Ball80),
            preset(Ball90),
            preset(Ball30),
        ]
    };
    let count = *[2, 3, 4, 5, 6, 7, 8, 9, 12, 30].choose(&mut random).unwrap();
    let game = games.choose(&mut random).unwrap().clone().cards(count).build().unwrap();
    let formats = [",", ",", ", ", ";", "\t", "|", " ", "xlsx", "ods"];
    let format = if layout == "json" { "json" } else { formats.choose(&mut random).unwrap() };
    let written = Written {
        file: Vec::new(),
        cards: Vec::new(),
        balls: game.balls(),
        options: Vec::new(),
        answers: Vec::new(),
        list: String::new(),
        traits: vec![layout, format],
        additions: 0,
    };
    let is_plain = random.random_bool(0.3);
    let mut writer = Writer { random, game, is_wordy, is_plain, format, written };
    let cards = writer.dealt(seed, layout == "lists");
    writer.tell_the_rules(&cards, layout);
    let grids = writer.grids(&cards);
    writer.written.file = match layout {
        "blocks" => writer.blocks(grids),
        "json" => writer.json(&grids),
        "lines" => writer.lines(grids),
        _ => writer.table(grids),
    };
    writer.written
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    /// Whether to vary the file in a way that must need no option.
    fn varies(&mut self, name: &'static str, chance: f64) -> bool {
        let varies = self.random.random_bool(chance);
        self.written.traits.extend(varies.then_some(name));
        varies
    }

    /// Whether to add something that may be asked about.
    fn adds(&mut self, name: &'static str, chance: f64) -> bool {
        let adds = !self.is_plain && self.varies(name, chance);
        self.written.additions += usize::from(adds);
        adds
    }

    /// Each card's cells, with 0 for a free one or a blank.
    fn dealt(&mut self, seed: u64, are_lists: bool) -> Rows {
        let mut cards = deal::cards(&self.game, seed).unwrap().cards().collect_vec();
        if are_lists && self.varies("sorted", 0.5) {
            cards.iter_mut().for_each(|card| card.sort_unstable());
        }
        let counts_up = !self.is_wordy
            && !self.game.has_ranges()
            && self.adds("first numbers that count up", 0.15);
        if counts_up || !self.game.has_ranges() && self.adds("the same corner on every card", 0.1) {
            for (index, card) in cards.iter_mut().enumerate() {
                let first = if counts_up { index % self.game.balls() + 1 } else { 7 } as u16;
                let other = card.iter().position(|&ball| ball == first).unwrap_or(0);
                card[other] = card[0];
                card[0] = first;
            }
        }
        if are_lists && !counts_up && cards.iter().map(|card| card[0]).eq(1..=cards.len() as u16) {
            self.written.additions += 1;
        }
        let spell = |&ball: &u16| {
            if self.is_wordy && ball > 0 {
                word(ball, self.format != " ")
            } else {
                ball.to_string()
            }
        };
        let cards: Rows = cards.iter().map(|card| card.iter().map(spell).collect()).collect();
        let cols = self.game.size().cols();
        self.written.cards =
            cards.iter().map(|card| card.chunks(cols).map(|row| row.join(" ")).join("/")).collect();
        cards
    }

    fn tell_the_rules(&mut self, cards: &Rows, layout: &str) {
        let items =
            (1..=self.game.balls() as u16).map(|ball| word(ball, self.format != " ")).join(",");
        let items = format!("--items {}", items.replace(' ', "_"));
        self.written.list = items.clone();
        let has_lone_words = cards.iter().flatten().counts().values().contains(&1);
        let has_the_list = self.random.random_bool(0.5);
        let says_labels = self.is_wordy && self.adds("--labels", 0.2);
        let Written { options, answers, additions, .. } = &mut self.written;
        let free = if self.game.free_cell().is_some() { "--free" } else { "--no-free" };
        if self.game.has_ranges() {
            answers.extend([format!("--game {}", self.game.preset()), free.into()]);
            return;
        } else if !self.is_wordy {
            options.push(format!("--balls {}", self.game.balls()));
        } else if says_labels {
            options.push("--labels".into());
        } else if self.is_plain && has_lone_words {
            options.push(items);
        } else {
            *additions += usize::from(has_lone_words);
            answers.push(if has_the_list { items } else { "--labels".into() });
        }
        options.extend((layout == "lists").then(|| "--pattern blackout".into()));
        let card = if matches!(layout, "rows" | "lines") { options } else { answers };
        card.extend([format!("--size {}", self.game.size()), free.into()]);
    }

    fn grids(&mut self, cards: &Rows) -> Vec<Rows> {
        let is_ticket = self.game.preset() == Ball90;
        let is_spaced = self.format == " ";
        let blank = if is_ticket {
            self.pick(&["0", "*", if is_spaced { "." } else { "" }])
        } else if self.game.free_cell().is_some()
            && self.adds("a serial or word in the centre", 0.15)
        {
            self.pick(&["STAR", "No."])
        } else if self.is_wordy {
            "FREE"
        } else {
            self.pick(&["FREE", "Free space", "0", "*"])
        };
        let mut spellings = vec!["{}"; 8];
        if !self.is_wordy {
            spellings.extend(["0{}", "{}.0"]);
            spellings.extend((!is_spaced).then_some("{} - lucky one"));
            spellings.extend((self.game.preset() == Ball75).then_some("B-{}"));
        }
        let spelling = self.pick(&spellings);
        self.written.traits.push(spelling);
        let grid = |(card, serial): (&Vec<String>, usize)| {
            let cell = |(col, word): (usize, &String)| match word.as_str() {
                "0" if blank == "No." => format!("No.{serial}"),
                "0" => blank.into(),
                _ => spelling.replace('B', &"BINGO"[col % 5..=col % 5]).replace("{}", word),
            };
            card.chunks(self.game.size().cols())
                .map(|row| row.iter().enumerate().map(cell).collect())
                .collect()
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
        let cols = self.game.size().cols();
        let is_spaced = self.format == " ";
        let is_framed = self.format == "|" && self.varies("framed", 0.5);
        let across =
            if !is_framed && grids.len() > 3 && self.varies("side by side", 0.2) { 2 } else { 1 };
        let has_header = self.game.preset() == Ball75 && self.varies("a header on each", 0.4);
        let numbers_rows = across == 1 && !is_spaced && self.adds("row numbers", 0.2);
        let has_notes = across == 1 && self.adds("a column of notes", 0.15);
        let title = if !is_spaced && self.adds("titles as wide as the card", 0.3) {
            self.pick(&[2, 3])
        } else {
            usize::from(self.varies("titles", 0.4))
        };
        let first = 1 + usize::from(numbers_rows);
        if across == 1 {
            self.written.answers.push(format!("--deck-columns {first}..{}", first + cols - 1));
        }
        self.written.answers.push(format!("--deck-title-rows {}", title.min(1)));
        for (index, grid) in grids.iter_mut().enumerate() {
            grid[0].extend(has_notes.then(|| "sold".into()));
            if has_header {
                grid.insert(0, self.header(5));
            }
            for (at, row) in grid.iter_mut().enumerate().filter(|_| numbers_rows) {
                row.insert(
                    0,
                    if has_header && at == 0 {
                        String::new()
                    } else {
                        (at + usize::from(!has_header)).to_string()
                    },
                );
            }
            let card = format!("Card {}", index + 1);
            let room = format!("Room {}", index % 3 + 1);
            let titles = [
                vec![card.clone()],
                strings([&card, "Table A", "$2", "blue", "early"]),
                strings([NAMES[index % 8], &room, "Friday", "Spring fair", "north"]),
            ];
            if title > 0 {
                grid.insert(0, titles[title - 1].iter().take(cols).cloned().collect());
            }
        }
        if is_framed {
            let rule = format!("{}+\n", "+----".repeat(cols));
            let between = self.pick(&["", &rule]).to_owned();
            let card = |grid: &Rows| {
                grid.iter().map(|row| format!("| {} |\n", row.join(" | "))).join(&between)
            };
            self.written
                .answers
                .retain(|answer| !answer.contains("title") || between.is_empty() || title > 1);
            return grids
                .iter()
                .map(|grid| format!("{rule}{}{rule}", card(grid)))
                .join("\n")
                .into();
        }
        let mut rows = Vec::new();
        for band in grids.chunks(across) {
            for at in 0..band[0].len() {
                let gutter = if is_spaced { "    " } else { "" };
                let parts = band.iter().map(|grid| {
                    grid[at]
                        .iter()
                        .cloned()
                        .pad_using(if across > 1 { cols + 1 } else { 0 }, |_| gutter.into())
                });
                rows.push(parts.flatten().collect());
            }
            rows.push(Vec::new());
        }
        self.saved(rows)
    }

    fn lines(&mut self, grids: Vec<Rows>) -> Vec<u8> {
        let order = self.pick(&["rows", "cols"]);
        let told = if self.game.has_ranges() {
            &mut self.written.answers
        } else {
            &mut self.written.options
        };
        told.push(format!("--deck-order {order}"));
        let lines = grids
            .into_iter()
            .map(|grid| vec![if order == "cols" { transposed(&grid) } else { grid }.concat()]);
        self.table(lines.collect())
    }

    /// The cards one below another with no gap, and with whatever a sales list has beside them.
    fn table(&mut self, cards: Vec<Rows>) -> Vec<u8> {
        let has_header = self.varies("a header", 0.5);
        let mut before = Vec::new();
        // Nothing tells a bare number before a plain list from a ball.
        let is_a_list = self.game.size().rows() == 1;
        let has_ids = self.varies("ids", 0.6);
        let may_be_bare = !is_a_list || has_header || has_ids && self.adds("bare ids", 0.5);
        let id = if may_be_bare { self.pick(&["", "T", "000"]) } else { "T" };
        before.extend(has_ids.then_some("id"));
        before.extend((cards[0].len() > 1 && self.adds("row numbers", 0.25)).then_some("Row"));
        let texts = if self.format != " " && self.adds("text columns", 0.4) {
            self.random.random_range(1..=5)
        } else {
            0
        };
        // Two or three lists cannot show that a name is none of their words, so `--labels` would be obeyed.
        let is_too_small =
            is_a_list && cards.len() <= 3 && self.written.traits.contains(&"--labels");
        let texts = if is_too_small && !has_header { 0 } else { texts };
        let mut after = Vec::new();
        let side = if self.random.random_bool(0.7) { &mut before } else { &mut after };
        side.extend(["Name", "Email", "Date", "Paid", "Hall"].into_iter().take(texts));
        let cells = cards[0][0].len();
        self.written.answers.push(format!(
            "--deck-columns {}..{}",
            before.len() + 1,
            before.len() + cells
        ));
        self.written.answers.push("--deck-title-rows 0".into());

        let mut rows = Vec::new();
        if has_header {
            let names = before.iter().map(ToString::to_string).chain(self.header(cells));
            rows.push(names.chain(after.iter().map(ToString::to_string)).collect());
        }
        for (card, lines) in cards.into_iter().enumerate() {
            for (line, cells) in lines.into_iter().enumerate() {
                let field = |name: &&str| match *name {
                    "id" => format!("{id}{}", card + 1),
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
        if self.varies("a heading", 0.2) {
            rows.splice(0..0, [strings(["Friday night bingo"]), Vec::new()]);
        }
        if !matches!(self.format, "xlsx" | "ods") {
            return rows.iter().map(|row| row.join(self.format) + "\n").join("").into();
        }
        let mut sheets: Vec<Sheet> = vec![("Friday".into(), rows)];
        if self.adds("an extra sheet", 0.5) {
            let prizes = [
                ["Round", "Prize", "Value"],
                ["first", "mug", "small"],
                ["second", "hamper", "large"],
            ];
            let name = self.pick(&["Prizes", "Sheet2", "Cards"]).into();
            sheets.insert(self.random.random_range(0..2), (name, prizes.map(strings).into()));
            self.written.answers.push("--deck-sheet Friday".into());
        }
        if self.format == "xlsx" { xlsx(&sheets) } else { ods(&sheets) }
    }

    fn json(&mut self, grids: &[Rows]) -> Vec<u8> {
        self.written.answers.extend([
            "--deck-title-rows 0".into(),
            format!("--deck-columns 1..{}", self.game.size().cols()),
        ]);
        let form = self.pick(&["grid", "grid", "by rows", "by columns"]);
        let wrapping = self.pick(&["list", "keyed by id", "records", "json lines", "printed"]);
        self.written.traits.extend([form, wrapping]);
        let owner = if self.varies("other fields", 0.5) {
            "\"owner\": \"Ann\", \"tags\": [\"new\"], "
        } else {
            ""
        };
        let value = |word: &String| {
            word.parse::<u16>().map_or(format!("{word:?}"), |number| number.to_string())
        };
        let list = |row: &Vec<String>| format!("[{}]", row.iter().map(value).join(", "));
        let mut cards = Vec::new();
        for (grid, id) in grids.iter().zip(501..) {
            let (key, lines) = if form == "by columns" {
                ("col", transposed(grid))
            } else {
                ("row", grid.clone())
            };
            let mut fields = lines
                .iter()
                .zip(1..)
                .map(|(line, n): (_, u8)| format!("\"{key}{n}\": {}", list(line)))
                .collect_vec();
            fields.shuffle(&mut self.random);
            let card = match form {
                "grid" => format!("[{}]", grid.iter().map(list).join(", ")),
                _ => format!("{{{owner}{}}}", fields.join(", ")),
            };
            cards.push(match wrapping {
                "list" => card,
                "keyed by id" => format!("\"{id}\": {card}"),
                "printed" => format!("{id}: {}", card.replace('"', "'")),
                _ => format!("{{\"id\": {id}, {owner}\"grid\": {card}}}"),
            });
        }
        let file = match wrapping {
            "list" => format!("[{}]", cards.join(",\n")),
            "keyed by id" => format!("{{{}}}", cards.join(", ")),
            "records" => format!("{{\"event\": \"Fair\", \"cards\": [{}]}}", cards.join(", ")),
            _ => cards.join("\n"),
        };
        file.into()
    }
}
